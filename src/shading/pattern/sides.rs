//! The `sides` pattern: one colour for each face of the base solid.

use super::palette::{BLUE, GREEN, RED, YELLOW, get_entry};
use crate::image::Color;

/// Back, front, left, right, top and bottom of a box, then five more for the icosahedron.
pub const DEFAULT_PALETTE: [Color; 11] = [
    RED,
    GREEN,
    BLUE,
    Color::rgb(255, 0, 255),
    Color::rgb(0, 255, 255),
    YELLOW,
    Color::rgb(255, 128, 0),
    Color::rgb(128, 64, 255),
    Color::WHITE,
    Color::rgb(0, 160, 128),
    Color::rgb(0, 128, 255),
];

/// Returns the colour of face `side_index` of the base solid.
pub fn get_color(side_index: usize, palette: &[Color]) -> Color {
    get_entry(palette, &DEFAULT_PALETTE, side_index)
}
