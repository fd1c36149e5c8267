//! The atmosphere's glow: a radial gradient sprite behind the mesh.

use glam::Vec2;

use crate::image::Color;

/// The opacity of the glow at the sea-level silhouette.
const PEAK_OPACITY: f32 = 0.6;
/// A gradient with this many linear segments is within one level of the cubic falloff.
const GRADIENT_SEGMENT_COUNT: u32 = 12;

/// A disc of one colour whose opacity falls off between two radii.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    /// In device pixels from the top left corner.
    pub center: Vec2,
    /// The opacity is constant within this radius.
    pub inner_radius: f32,
    /// The opacity is zero beyond this radius, which is greater than `inner_radius`.
    pub outer_radius: f32,
    /// The colour. Its alpha scales the opacity.
    pub color: Color,
}

impl Glow {
    /// Returns the opacity at `t`, which runs from 0 at `inner_radius` to 1 at `outer_radius`.
    #[must_use]
    pub fn opacity_at(&self, t: f32) -> f32 {
        PEAK_OPACITY * self.color.opacity() * (1.0 - t) * (1.0 - t) * (1.0 - t)
    }

    /// Visits the stops of an equivalent gradient: each offset, as a fraction of `outer_radius`, and
    /// its colour.
    pub fn for_each_stop(&self, visit: &mut dyn FnMut(f32, Color)) {
        let start = self.inner_radius / self.outer_radius;
        for index in 0..GRADIENT_SEGMENT_COUNT + 1 {
            let t = index as f32 / GRADIENT_SEGMENT_COUNT as f32;
            let a = (self.opacity_at(t) * 255.0 + 0.5) as u8;
            visit(1.0 - (1.0 - start) * (1.0 - t), Color { a, ..self.color });
        }
    }
}
