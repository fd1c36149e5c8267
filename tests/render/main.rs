//! Compares the renderer with a naive reference implementation of the documented formulas. The
//! modules form one test binary, which is linked once.

mod allocation;
mod buffer_reuse;
mod color_map;
mod decal;
mod edges;
mod flat;
mod framing;
mod golden;
mod lighting;
mod locations;
mod options;
mod overlay_parsing;
mod overlays;
mod reference;
mod smooth;
mod support;
mod translucency;
mod visibility;
