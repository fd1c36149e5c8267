//! The colour of a surface point: albedo from the material, then lighting.

mod color_map;
mod countries;
pub mod decal;
pub mod earth;
pub mod label;
pub mod light;
pub mod material;
pub mod pattern;
pub mod surface;
pub mod variation;
