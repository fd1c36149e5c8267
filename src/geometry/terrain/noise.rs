//! Seeded gradient noise (Perlin, "An Image Synthesizer", 1985) and its fractal sum.
//!
//! Uses only integer arithmetic and the float operations that IEEE 754 rounds exactly, so every
//! platform computes the same bits.

use glam::Vec3;
use wide::{f32x4, i32x4};

use crate::math::simd::splat;

/// Odd multipliers of the spatial hash, one for each lattice coordinate.
const HASH_MULTIPLIERS: [i32; 3] = [0x2c1b_3c6d, 0x297a_2d39, 0x4f1b_bcdd];
/// 2³² divided by the golden ratio (Fibonacci hashing). Decorrelates consecutive seeds.
const SEED_MULTIPLIER: u32 = 0x9e37_79b9;
/// Frequency ratio of consecutive octaves. Not exactly 2, so that their lattices never align.
const LACUNARITY: f32 = 2.03;
/// Amplitude ratio of consecutive octaves.
const GAIN: f32 = 0.46;
/// Translation of each octave's domain, which moves its lattice off the origin.
const OCTAVE_OFFSET: Vec3 = Vec3::new(0.37, 0.61, 0.19);

/// Returns fractional Brownian motion (fBm): the sum of `octave_count` octaves of gradient noise.
#[inline(never)]
pub(super) fn fbm(mut point: Vec3, octave_count: u32, seed: u32) -> f32 {
    let (mut amplitude, mut sum) = (1.0, 0.0);
    for octave in 0..octave_count {
        // Permuting the axes and translating decorrelates the octaves.
        point = Vec3::new(point.y, point.z, point.x) + OCTAVE_OFFSET;
        let octave_seed = seed.wrapping_mul(SEED_MULTIPLIER).wrapping_add(octave);
        sum += amplitude * gradient_noise(point, octave_seed);
        (point, amplitude) = (point * LACUNARITY, amplitude * GAIN);
    }
    sum
}

/// Returns gradient noise on the unit lattice, in about −1 to 1.
fn gradient_noise(point: Vec3, seed: u32) -> f32 {
    let cell = point.floor();
    let fraction = point - cell;
    let [x, y, z] = [cell.x as i32, cell.y as i32, cell.z as i32];

    // The SIMD lanes hold the four cell corners that share a z coordinate.
    let corner_x = i32x4::from_array([0, 1, 0, 1]);
    let corner_y = i32x4::from_array([0, 0, 1, 1]);
    let xy_hash = ((corner_x + splat_integer(x)) * splat_integer(HASH_MULTIPLIERS[0]))
        ^ ((corner_y + splat_integer(y)) * splat_integer(HASH_MULTIPLIERS[1]))
        ^ splat_integer(seed as i32);
    let dx = splat(fraction.x) - corner_x.round_float();
    let dy = splat(fraction.y) - corner_y.round_float();
    let dot_gradients = |corner_z: i32| {
        let z_hash = (z + corner_z).wrapping_mul(HASH_MULTIPLIERS[2]);
        let hash = mix_bits(xy_hash ^ splat_integer(z_hash));
        let gradient = |shift: i32| (hash << shift).round_float();
        gradient(0) * dx + gradient(8) * dy + gradient(16) * splat(fraction.z - corner_z as f32)
    };

    // Trilinear interpolation with smoothstep weights.
    let weight = fraction * fraction * (3.0 - 2.0 * fraction);
    let (z0, z1): (f32x4, f32x4) = (dot_gradients(0), dot_gradients(1));
    let [a, b, c, d] = (z0 + (z1 - z0) * splat(weight.z)).to_array();
    let (y0, y1) = (a + (b - a) * weight.x, c + (d - c) * weight.x);
    (y0 + (y1 - y0) * weight.y) * (1.5 / i32::MAX as f32)
}

/// Broadcasts `value`. In a size-optimised build, `wide`'s own broadcast is a loop through memory.
#[inline(always)]
fn splat_integer(value: i32) -> i32x4 {
    i32x4::from_array([value, value, value, value])
}

/// Applies an xorshift-multiply finaliser, so that every input bit affects every output bit.
fn mix_bits(bits: i32x4) -> i32x4 {
    let bits = (bits ^ (bits >> 15)) * splat_integer(0x6d2b_79f5);
    let bits = (bits ^ (bits >> 13)) * splat_integer(0x5bd1_e995);
    bits ^ (bits >> 16)
}
