//! Palette lookup, and the primary colours that the default palettes share.

use crate::image::Color;
use crate::math::simd::Vec3x4;

pub const RED: Color = Color::rgb(255, 0, 0);
pub const GREEN: Color = Color::rgb(0, 255, 0);
pub const BLUE: Color = Color::rgb(0, 0, 255);
pub const YELLOW: Color = Color::rgb(255, 255, 0);

/// Returns entry `index` of `palette`, or of `default` if `palette` is empty. Indices wrap.
pub fn get_entry(palette: &[Color], default: &[Color], index: usize) -> Color {
    let palette = if palette.is_empty() { default } else { palette };
    palette[index % palette.len()]
}

/// Broadcasts each of the first `N` entries to four lanes.
pub fn splat_entries<const N: usize>(palette: &[Color], default: &[Color; N]) -> [Vec3x4; N] {
    std::array::from_fn(|index| Vec3x4::splat(get_entry(palette, default, index).to_rgb()))
}
