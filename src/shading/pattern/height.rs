//! The `height` pattern: hypsometric tints, in bands from deep sea to snow.

use crate::geometry::terrain::bands::{count_sea_bands, find_band};
use crate::image::Color;

pub const DEFAULT_PALETTE: [Color; 12] = [
    Color::rgb(0x24, 0x6d, 0xd0),
    Color::rgb(0x27, 0x7a, 0xda),
    Color::rgb(0x2e, 0x93, 0xe6),
    Color::rgb(0x4f, 0xc6, 0xee),
    Color::rgb(0xfb, 0xe7, 0xa6),
    Color::rgb(0x9a, 0xd9, 0x5f),
    Color::rgb(0x66, 0xc4, 0x5a),
    Color::rgb(0x42, 0xab, 0x5c),
    Color::rgb(0x2f, 0x8c, 0x62),
    Color::rgb(0xa9, 0xa6, 0xb8),
    Color::rgb(0xf2, 0xf7, 0xff),
    Color::WHITE,
];

/// Returns `palette`, or the default if it is empty.
pub fn resolve_palette(palette: &[Color]) -> &[Color] {
    if palette.is_empty() {
        &DEFAULT_PALETTE
    } else {
        palette
    }
}

/// Returns the colour at `height`, from −1 (the deepest sea) through 0 (the shore) to 1.
pub fn get_color(height: f32, palette: &[Color]) -> Color {
    let palette = resolve_palette(palette);
    palette[find_band(height, palette.len())]
}

/// Returns whether every sea band of `palette` is `color`.
pub fn is_sea_uniform(palette: &[Color], color: Color) -> bool {
    let palette = resolve_palette(palette);
    palette[..count_sea_bands(palette.len())]
        .iter()
        .all(|&sea| sea == color)
}
