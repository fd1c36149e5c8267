//! SIMD conversions between packed RGBA8 pixels and floating-point channels from 0 to 255.

use bytemuck::cast;
use glam::Vec3;
use wide::{f32x4, u32x4};

use super::Color;
use crate::math::simd::{Vec3x4, round_to_u32, splat, splat_bits};

/// Rounds and packs four colours. Every lane of `rgb` and `alpha` must be from 0 to 255.
#[inline(always)]
pub fn pack_colors(rgb: Vec3x4, alpha: f32x4) -> [Color; 4] {
    let red_green = round_to_u32(rgb.x) | round_to_u32(rgb.y) << 8;
    cast(red_green | round_to_u32(rgb.z) << 16 | round_to_u32(alpha) << 24)
}

/// Clamps, rounds and packs one opaque colour.
#[inline(never)]
pub fn pack_opaque(rgb: Vec3) -> Color {
    pack_colors(Vec3x4::splat(rgb).clamp_rgb(), splat(255.0))[0]
}

/// Unpacks four colours into RGB and alpha, one colour a lane.
#[inline(always)]
pub fn unpack_colors(colors: [Color; 4]) -> (Vec3x4, f32x4) {
    let bits: u32x4 = cast(colors);
    let rgb = Vec3x4::new(
        low_byte_to_f32(bits),
        low_byte_to_f32(bits >> 8),
        low_byte_to_f32(bits >> 16),
    );
    (rgb, low_byte_to_f32(bits >> 24))
}

#[inline(always)]
fn low_byte_to_f32(bits: u32x4) -> f32x4 {
    f32x4::from_i32x4(cast(bits & splat_bits(255)))
}

/// Unpacks one colour into red, green, blue and alpha, one channel a lane.
#[inline(always)]
pub fn unpack_channels(color: Color) -> f32x4 {
    // Each lane masks its own byte and rescales it, because widening compiles to ten instructions.
    // Alpha is shifted right by one to keep the sign bit clear.
    const MASKS: u32x4 = u32x4::from_array([0xff, 0xff << 8, 0xff << 16, 0xff << 23]);
    const SCALES: f32x4 = f32x4::from_array([1.0, 1.0 / 256.0, 1.0 / 65_536.0, 1.0 / 8_388_608.0]);
    let bits = color.to_bits();
    let bytes = u32x4::from_array([bits, bits, bits, bits >> 1]) & MASKS;
    f32x4::from_i32x4(cast(bytes)) * SCALES
}
