//! The contract between a draw list and its back ends.

use crate::frame::Frame;
use crate::frame::glow::Glow;
use crate::frame::primitive::{Discs, Lines, MeshLayer, Polygon, Primitive};

/// A render target that already holds the frame's background. Each method composites one primitive
/// over what was drawn before.
pub trait Backend {
    /// Fills the radial gradient `glow`.
    fn fill_glow(&mut self, glow: &Glow);
    /// Fills the faces of `layer` without seams, and composites them with its opacity.
    fn fill_mesh(&mut self, layer: &MeshLayer);
    /// Fills `polygon` with its colour.
    fn fill_polygon(&mut self, polygon: &Polygon);
    /// Strokes `lines` as one path.
    fn stroke_lines(&mut self, lines: &Lines);
    /// Fills each of `discs` in order.
    fn fill_discs(&mut self, discs: &Discs);
}

/// Submits the primitives of `frame` to `backend`, back to front.
pub fn submit_frame(frame: &Frame, backend: &mut dyn Backend) {
    frame.for_each_primitive(&mut |primitive| match primitive {
        Primitive::Glow(glow) => backend.fill_glow(&glow),
        Primitive::Mesh(layer) => backend.fill_mesh(layer),
        Primitive::Polygon(polygon) => backend.fill_polygon(&polygon),
        Primitive::Lines(lines) | Primitive::Polylines(lines) => backend.stroke_lines(&lines),
        Primitive::Discs(discs) => backend.fill_discs(&discs),
    });
}
