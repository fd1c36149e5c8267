//! Sampling of equirectangular images: longitude along u with 0° in the middle, north at the top.

use std::f32::consts::{PI, TAU};

use wide::f32x4;

use super::color::Color;
use super::mip_level::{MipLevel, SUBTEXEL_STEPS, WrapMode};
use super::packing::{pack_colors, unpack_channels};
use crate::math::simd::{Vec3x4, max_zero, splat};
use crate::math::trigonometry::{approximate_atan2, sin_cos};

/// The width of the row filter, relative to the one that is exactly isotropic. The bilinear filter
/// provides the rest.
const ROW_FILTER_SCALE: f32 = 0.7;
/// The maximum radius of the cap in which colours converge to that of the pole, as a range of v.
const MAX_CAP_RADIUS: f32 = 0.03;

/// A mip level that is prefiltered for a sphere, so that it does not pinch at the poles.
#[derive(Debug)]
pub struct SphericalLevel {
    /// Each row is box-filtered over a width that grows as 1 / cos(latitude).
    level: MipLevel,
    /// The mean RGBA of the first and of the last row.
    pole_colors: [f32x4; 2],
}

impl SphericalLevel {
    pub fn new(source: &MipLevel) -> Self {
        let (width, height) = (source.width, source.height);
        let get_row = |index: usize| source.get_row(index);
        let level = MipLevel::new(width, height, &mut |index, row| {
            row.copy_from_slice(get_row(index));
            let cos_latitude = sin_cos(PI * (index as f32 + 0.5) / height as f32).0;
            let anisotropy = width as f32 / (2.0 * height as f32 * cos_latitude);
            let window =
                ((ROW_FILTER_SCALE * anisotropy.min(1.0 / cos_latitude)) as usize | 1).min(width);
            if window > 1 {
                filter_row(row, get_row(index), window);
            }
        });
        Self {
            level,
            pole_colors: [0, height - 1]
                .map(|index| sum_texels(get_row(index)) / splat(width as f32)),
        }
    }

    /// Samples the directions of `positions`, with +z at the centre of the image and +y at its top.
    /// Writes premultiplied RGB and alpha, from 0 to 255, to `samples`.
    ///
    /// Two short loops overlap their iterations in the processor, which one long loop does not.
    #[inline(never)]
    pub fn sample_all(&self, positions: &[Vec3x4], samples: &mut [(Vec3x4, f32x4)]) {
        let sampler = self.level.create_sampler(WrapMode::Repeat);
        let width = splat(self.level.width as f32 * SUBTEXEL_STEPS);
        let height = splat(self.level.height as f32 * SUBTEXEL_STEPS);
        let half_texel = splat(SUBTEXEL_STEPS / 2.0);
        // Beyond the centre of the last row, the next sample is the pole itself.
        let inverse_cap_radius = splat((2.0 * self.level.height as f32).max(1.0 / MAX_CAP_RADIUS));
        for (&Vec3x4 { x, y, z }, (coordinates, _)) in positions.iter().zip(&mut *samples) {
            let u = f32x4::HALF + approximate_atan2(x, z) * splat(1.0 / TAU);
            let latitude = approximate_atan2(y, (x * x + z * z).sqrt()) * splat(1.0 / PI);
            let column = u * width - half_texel;
            *coordinates = Vec3x4::new(
                column + (column.simd_lt(f32x4::ZERO) & width),
                (f32x4::HALF - latitude) * height - half_texel,
                max_zero(f32x4::ONE - (f32x4::HALF - latitude.abs()) * inverse_cap_radius),
            );
        }
        let scale = splat(1.0 / SUBTEXEL_STEPS);
        for (position, sample) in positions.iter().zip(samples) {
            let Vec3x4 {
                x,
                y,
                z: pole_weight,
            } = sample.0;
            let (rgb, alpha) = sampler.sample(x, y).unwrap_or_default();
            let (mut rgb, mut alpha) = (rgb * scale, alpha * scale);
            if pole_weight.simd_gt(f32x4::ZERO).any() {
                let is_south = position.y.to_array()[0] < 0.0;
                let [r, g, b, a] = self.pole_colors[usize::from(is_south)].to_array();
                rgb = rgb.lerp(Vec3x4::new(splat(r), splat(g), splat(b)), pole_weight);
                alpha += (splat(a) - alpha) * pole_weight;
            }
            *sample = (rgb, alpha);
        }
    }
}

fn sum_texels(texels: &[Color]) -> f32x4 {
    texels
        .iter()
        .fold(f32x4::ZERO, |sum, &texel| sum + unpack_channels(texel))
}

/// Applies a cyclic box filter of `window` texels to `source`, with a running sum.
fn filter_row(output: &mut [Color], source: &[Color], window: usize) {
    let (width, mut sum) = (source.len(), sum_texels(&source[..window]));
    for start in 0..width {
        let [r, g, b, a] = (sum / splat(window as f32)).to_array();
        output[(start + window / 2) % width] =
            pack_colors(Vec3x4::new(splat(r), splat(g), splat(b)), splat(a))[0];
        sum += unpack_channels(source[(start + window) % width]) - unpack_channels(source[start]);
    }
}
