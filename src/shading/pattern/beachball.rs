//! The `beachball` pattern: six 60° panels around the z axis, and a cap at each end of it.

use wide::f32x4;

use super::palette::{BLUE, GREEN, RED, YELLOW, splat_entries};
use crate::image::Color;
use crate::math::simd::{Vec3x4, saturate, splat};

const WHITE: Color = Color::WHITE;
/// The panels counter-clockwise from +x, then the caps.
pub const DEFAULT_PALETTE: [Color; 7] = [WHITE, GREEN, WHITE, RED, WHITE, BLUE, YELLOW];
/// The caps are the directions with x² + y² below this value.
const CAP_RADIUS_SQUARED: f32 = 0.03;
const COS_30: f32 = 0.866_025_4;

#[derive(Clone, Copy)]
pub struct Beachball {
    colors: [Vec3x4; 7],
}

impl Beachball {
    pub fn new(palette: &[Color]) -> Self {
        Self {
            colors: splat_entries(palette, &DEFAULT_PALETTE),
        }
    }

    /// Evaluates the albedo in four unit directions. Lane `i` of `inverse_filter_width` converts
    /// boundary distance `i` to pixels, which gives the coverage on each side of that boundary.
    #[inline(always)]
    pub fn evaluate(&self, direction: Vec3x4, inverse_filter_width: f32x4) -> Vec3x4 {
        let [a, b, c, cap] = boundary_distances(direction);
        let scales = inverse_filter_width.to_array();
        let a = saturate(a * splat(scales[0]) + f32x4::HALF);
        let b = saturate(b * splat(scales[1]) + f32x4::HALF);
        let c = saturate(c * splat(scales[2]) + f32x4::HALF);
        let cap = saturate(cap * splat(scales[3]) + f32x4::HALF);
        let colors = &self.colors;
        let upper_half = colors[0].lerp(colors[1], b).lerp(colors[2], c);
        let lower_half = colors[5].lerp(colors[4], c).lerp(colors[3], b);
        lower_half.lerp(upper_half, a).lerp(colors[6], cap)
    }
}

/// Returns the signed distances to the planes at −30°, 30° and 90° from +x, and to the caps' rim.
#[inline(always)]
pub fn boundary_distances(direction: Vec3x4) -> [f32x4; 4] {
    let Vec3x4 { x, y, .. } = direction;
    let cap = splat(CAP_RADIUS_SQUARED.sqrt()) - (x * x + y * y).sqrt();
    let (y_term, x_term) = (y * splat(COS_30), x * f32x4::HALF);
    [y_term + x_term, y_term - x_term, -x, cap]
}
