//! Seeded variation of the brightness of each face.

use crate::image::Color;
use crate::image::packing::pack_opaque;
use crate::math::hash::hash_to_signed_unit;

/// The maximum relative change in brightness at an `amount` of 1.
const MAX_DEVIATION: f32 = 0.35;

#[derive(Clone, Copy, PartialEq)]
pub struct ColorVariation {
    /// From 0 to 1.
    pub amount: f32,
    pub seed: u32,
}

impl ColorVariation {
    /// Returns the factor that scales the albedo of `face`.
    pub fn get_gain(self, face: u32) -> f32 {
        1.0 + self.amount * MAX_DEVIATION * hash_to_signed_unit(self.seed, face)
    }

    /// Scales the opaque `color` by the gain of `face`.
    pub fn apply(self, color: Color, face: u32) -> Color {
        if self.amount == 0.0 {
            return color;
        }
        pack_opaque(color.to_rgb() * self.get_gain(face))
    }
}
