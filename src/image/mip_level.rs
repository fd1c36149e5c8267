//! One level of a mipmap chain, and its bilinear filter.

use bytemuck::{cast, cast_slice, pod_read_unaligned};
use wide::{f32x4, i32x4, u16x8, u32x4, u64x2};

use super::color::Color;
use super::packing::pack_colors;
use crate::math::simd::{LANE_INDICES, Vec3x4, round_to_u32, splat, splat_bits};

/// One level of a mipmap chain.
#[derive(Debug, PartialEq, Eq)]
pub struct MipLevel {
    pub width: usize,
    pub height: usize,
    /// Row-major with premultiplied alpha, so that transparent texels do not bleed their colour.
    /// Each row is followed by a copy of its first texel, and the last row by a spare row, so
    /// that every texel has a right and a lower neighbour.
    texels: Vec<Color>,
}

/// How a texture coordinate `u` outside 0 to 1 is addressed. `v` is always clamped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WrapMode {
    Clamp,
    Repeat,
}

impl MipLevel {
    /// Creates a level whose rows are written by `fill_row`, which receives the index of each.
    #[inline(never)]
    pub fn new(width: usize, height: usize, fill_row: &mut dyn FnMut(usize, &mut [Color])) -> Self {
        let mut texels = vec![Color::TRANSPARENT; (width + 1) * (height + 1)];
        for row_index in 0..height {
            let row = &mut texels[row_index * (width + 1)..];
            fill_row(row_index, &mut row[..width]);
            row[width] = row[0];
        }
        Self {
            width,
            height,
            texels,
        }
    }

    pub fn get_row(&self, index: usize) -> &[Color] {
        &self.texels[index * (self.width + 1)..][..self.width]
    }

    /// Halves both dimensions, rounding up. On even sizes the bilinear filter is a 2 × 2 box filter.
    pub fn downsample(&self) -> Self {
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        Self::new(width, height, &mut |row_index, row| {
            let v = splat((row_index as f32 + 0.5) / height as f32);
            for (quad_index, quad) in row.chunks_mut(4).enumerate() {
                let u = (splat(4.0 * quad_index as f32 + 0.5) + LANE_INDICES) / splat(width as f32);
                let (rgb, alpha) = self.sample_bilinear(u, v, WrapMode::Clamp);
                quad.copy_from_slice(&pack_colors(rgb, alpha)[..quad.len()]);
            }
        })
    }

    /// Samples four texture coordinates, with (0, 0) at the top left corner and (1, 1) at the bottom
    /// right. Returns premultiplied RGB and alpha, from 0 to 255.
    #[inline(never)]
    pub fn sample_bilinear(&self, u: f32x4, v: f32x4, wrap_mode: WrapMode) -> (Vec3x4, f32x4) {
        let sampler = self.create_sampler(wrap_mode);
        let (width, height) = (splat(self.width as f32), splat(self.height as f32));
        let mut x = u * width - f32x4::HALF;
        if wrap_mode == WrapMode::Repeat {
            x -= (x / width).floor() * width;
        }
        let y = v * height - f32x4::HALF;
        let (rgb, alpha) = sampler
            .sample(x * splat(SUBTEXEL_STEPS), y * splat(SUBTEXEL_STEPS))
            .unwrap_or_default();
        (
            rgb * splat(1.0 / SUBTEXEL_STEPS),
            alpha * splat(1.0 / SUBTEXEL_STEPS),
        )
    }

    #[inline(always)]
    pub fn create_sampler(&self, wrap_mode: WrapMode) -> BilinearSampler<'_> {
        // A position past the last texel blends it with the copy of the first.
        let overhang = if wrap_mode == WrapMode::Repeat {
            255
        } else {
            0
        };
        BilinearSampler {
            texels: &self.texels,
            stride: self.width + 1,
            max_x: cast(splat_bits((self.width as u32 - 1) << 8_u32 | overhang)),
            max_y: cast(splat_bits((self.height as u32 - 1) << 8_u32)),
        }
    }
}

/// The resolution of sample positions and of filter weights.
pub const SUBTEXEL_STEPS: f32 = 256.0;

/// A bilinear filter in 8.8 fixed point, which handles eight channels an instruction.
#[derive(Clone, Copy)]
pub struct BilinearSampler<'a> {
    texels: &'a [Color],
    stride: usize,
    /// The limits of the sample positions.
    max_x: i32x4,
    max_y: i32x4,
}

impl BilinearSampler<'_> {
    /// Samples four positions, given in subtexel steps from the centre of the first texel and clamped
    /// to the level. Returns premultiplied RGB and alpha scaled by [`SUBTEXEL_STEPS`], or `None` if all
    /// the texels are transparent.
    #[inline(always)]
    pub fn sample(&self, x: f32x4, y: f32x4) -> Option<(Vec3x4, f32x4)> {
        let x: u32x4 = cast(
            cast::<_, i32x4>(round_to_u32(x))
                .max(i32x4::ZERO)
                .min(self.max_x),
        );
        let y: u32x4 = cast(
            cast::<_, i32x4>(round_to_u32(y))
                .max(i32x4::ZERO)
                .min(self.max_y),
        );
        let [a, b, c, d] =
            u32x4::to_array((y >> 8_u32) * splat_bits(self.stride as u32) + (x >> 8_u32));
        let rows = [self.fetch(a), self.fetch(b), self.fetch(c), self.fetch(d)];
        if cast::<_, u32x4>(rows[0] | rows[1] | rows[2] | rows[3]) == u32x4::ZERO {
            return None;
        }
        let [top_left, top_right, bottom_left, bottom_right]: [u16x8; 4] =
            cast(f32x4::transpose(rows));

        // Each fraction is repeated in both halves of its lane. The four weights sum to 256.
        let (x, y) = (repeat_low_byte(x), repeat_low_byte(y));
        let bottom_right_weight = (x * y) >> 8_u32;
        let (top_right_weight, bottom_left_weight) =
            (x - bottom_right_weight, y - bottom_right_weight);
        let top_left_weight = cast::<_, u16x8>(splat_bits(0x0100_0100)) - x - bottom_left_weight;
        let green_alpha = (top_left >> 8_u32) * top_left_weight
            + (top_right >> 8_u32) * top_right_weight
            + (bottom_left >> 8_u32) * bottom_left_weight
            + (bottom_right >> 8_u32) * bottom_right_weight;
        // Multiplying whole byte pairs adds the sum above, shifted, to that of the low bytes.
        let red_blue = top_left * top_left_weight
            + top_right * top_right_weight
            + bottom_left * bottom_left_weight
            + bottom_right * bottom_right_weight
            - (green_alpha << 8_u32);
        let ([red, blue], [green, alpha]) = (split_halves(red_blue), split_halves(green_alpha));
        Some((Vec3x4::new(red, green, blue), alpha))
    }

    /// Loads the bits of the 2 × 2 texels at `index`.
    #[inline(always)]
    fn fetch(&self, index: u32) -> f32x4 {
        // The remainders have no effect, but let the compiler merge the bounds checks.
        let (top, stride) = (index as usize % (1 << 25), self.stride % (1 << 13));
        let bottom: u64 =
            pod_read_unaligned(cast_slice(&self.texels[top + stride..top + stride + 2]));
        let top: u64 = pod_read_unaligned(cast_slice(&self.texels[top..top + 2]));
        cast(u64x2::from_array([top, bottom]))
    }
}

/// Copies the low byte of each lane to both of its 16-bit halves.
#[inline(always)]
fn repeat_low_byte(bits: u32x4) -> u16x8 {
    let high_byte = bits << 24;
    cast(high_byte >> 8 | high_byte >> 24)
}

/// Converts the low and the high half of each lane to floating point.
#[inline(always)]
fn split_halves(pairs: u16x8) -> [f32x4; 2] {
    let bits: u32x4 = cast(pairs);
    [
        f32x4::from_i32x4(cast(bits & splat_bits(0xffff))),
        f32x4::from_i32x4(cast(bits >> 16)),
    ]
}
