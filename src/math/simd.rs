//! Four-lane SIMD helpers on top of `wide`, and a structure-of-arrays 3D vector.
//!
//! Every function is `inline(always)`: the wasm is optimised for size, which would otherwise leave
//! calls that cost more than their bodies.

use std::ops::{Add, Mul, Sub};

use bytemuck::{Pod, Zeroable, cast};
use glam::Vec3;
use wide::{f32x4, i16x8, i32x4, u32x4};

/// The index of each lane.
pub const LANE_INDICES: f32x4 = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);

/// 1.5 × 2²³. Adding it rounds to nearest and leaves the integer in the low mantissa bits.
const ROUNDING_BIAS: f32x4 = splat(12_582_912.0);

/// Four 3D vectors, or four RGB colours from 0 to 255, in structure-of-arrays layout.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vec3x4 {
    pub x: f32x4,
    pub y: f32x4,
    pub z: f32x4,
}

impl Vec3x4 {
    #[inline(always)]
    pub fn new(x: f32x4, y: f32x4, z: f32x4) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn splat(vector: Vec3) -> Self {
        Self::new(splat(vector.x), splat(vector.y), splat(vector.z))
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        let extract = |lanes: &f32x4| lanes.as_array()[lane % 4];
        Vec3::new(extract(&self.x), extract(&self.y), extract(&self.z))
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, vector: Vec3) {
        self.x.as_mut_array()[lane % 4] = vector.x;
        self.y.as_mut_array()[lane % 4] = vector.y;
        self.z.as_mut_array()[lane % 4] = vector.z;
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * (f32x4::ONE / self.dot(self).sqrt())
    }

    /// Limits each component to `max`.
    #[inline(always)]
    pub fn min(self, max: f32x4) -> Self {
        Self::new(
            self.x.fast_min(max),
            self.y.fast_min(max),
            self.z.fast_min(max),
        )
    }

    /// Clamps each channel to the range 0 to 255.
    #[inline(always)]
    pub fn clamp_rgb(self) -> Self {
        Self::new(max_zero(self.x), max_zero(self.y), max_zero(self.z)).min(splat(255.0))
    }

    #[inline(always)]
    pub fn lerp(self, other: Self, t: f32x4) -> Self {
        self + (other - self) * t
    }
}

impl Add for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y, self.z * other.z)
    }
}

impl Mul<f32x4> for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32x4) -> Self {
        Self::new(self.x * scale, self.y * scale, self.z * scale)
    }
}

/// Broadcasts `value` to all four lanes.
///
/// `f32x4::splat`, which `vector * 2.0` also calls, compiles to a loop at `opt-level = "s"` and makes
/// a frame four times slower.
#[inline(always)]
pub const fn splat(value: f32) -> f32x4 {
    f32x4::from_array([value, value, value, value])
}

/// Broadcasts `bits` to all four lanes; see [`splat`].
#[inline(always)]
pub const fn splat_bits(bits: u32) -> u32x4 {
    u32x4::from_array([bits, bits, bits, bits])
}

/// Clamps each lane to the range `min` to `max`. No lane may be NaN.
#[inline(always)]
pub fn clamp(value: f32x4, min: f32x4, max: f32x4) -> f32x4 {
    value.fast_max(min).fast_min(max)
}

/// Returns `max(value, 0)`. The bits of a negative float are a negative integer, and the integer
/// maximum is one instruction where `fast_max` compiles to two.
#[inline(always)]
pub fn max_zero(value: f32x4) -> f32x4 {
    cast(cast::<_, i32x4>(value).max(i32x4::ZERO))
}

/// Negates the lanes of `value` where `sign` has its sign bit set. wide's `flipsign` calls its `splat`.
#[inline(always)]
pub fn flip_sign(value: f32x4, sign: f32x4) -> f32x4 {
    value ^ (sign & splat(-0.0))
}

/// Clamps each lane to the range 0 to 1.
#[inline(always)]
pub fn saturate(value: f32x4) -> f32x4 {
    max_zero(value).fast_min(f32x4::ONE)
}

/// Rounds each lane to the nearest integer, wrapping if negative. Requires `|value| < 2²²`.
#[inline(always)]
pub fn round_to_u32(value: f32x4) -> u32x4 {
    cast::<_, u32x4>(value + ROUNDING_BIAS) - cast::<_, u32x4>(ROUNDING_BIAS)
}

/// Constants for a hot loop, hidden from the compilers. V8 rebuilds a visible vector constant at each
/// use, in three instructions.
#[derive(Clone, Copy)]
pub struct LoopConstants {
    pub one: f32x4,
    rounding_bias: f32x4,
}

impl LoopConstants {
    #[inline(always)]
    pub fn new() -> Self {
        std::hint::black_box(Self {
            one: f32x4::ONE,
            rounding_bias: ROUNDING_BIAS,
        })
    }

    /// Does what [`round_to_u32`] does.
    #[inline(always)]
    pub fn round_to_u32(self, value: f32x4) -> u32x4 {
        cast::<_, u32x4>(value + self.rounding_bias) - cast::<_, u32x4>(self.rounding_bias)
    }

    /// Rounds two vectors and truncates each lane to 16 bits. The saturating conversion in `wide`
    /// takes three times as many instructions.
    #[inline(always)]
    pub fn round_to_i16x8(self, first: f32x4, second: f32x4) -> i16x8 {
        let [a, _, b, _, c, _, d, _]: [i16; 8] = cast(first + self.rounding_bias);
        let [e, _, f, _, g, _, h, _]: [i16; 8] = cast(second + self.rounding_bias);
        i16x8::from_array([a, b, c, d, e, f, g, h])
    }
}

/// Converts lane 0, which must hold a non-negative integer, to an index.
#[inline(always)]
pub fn first_lane_to_index(lanes: f32x4) -> usize {
    round_to_u32(lanes).to_array()[0] as usize
}

/// Broadcasts the horizontal minimum.
#[inline(always)]
pub fn reduce_min(lanes: f32x4) -> f32x4 {
    reduce(lanes, f32x4::fast_min)
}

/// Broadcasts the horizontal maximum.
#[inline(always)]
pub fn reduce_max(lanes: f32x4) -> f32x4 {
    reduce(lanes, f32x4::fast_max)
}

#[inline(always)]
fn reduce(lanes: f32x4, combine: impl Fn(f32x4, f32x4) -> f32x4) -> f32x4 {
    let [a, b, c, d] = lanes.to_array();
    let pairs = combine(lanes, f32x4::from_array([b, a, d, c]));
    let [a, b, c, d] = pairs.to_array();
    combine(pairs, f32x4::from_array([c, d, a, b]))
}
