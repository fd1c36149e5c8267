//! Source-over compositing (Porter and Duff 1984) onto pixels with straight alpha, a quad at a time.

use std::hint::black_box;

use bytemuck::cast;
use wide::{f32x4, i16x8, u8x16, u16x8, u32x4};

use crate::image::Color;
use crate::image::packing::{pack_colors, unpack_colors};
use crate::math::simd::{LoopConstants, Vec3x4, round_to_u32, splat, splat_bits};

/// Four horizontally adjacent pixels, which fill one SIMD register.
pub type Quad = [Color; 4];

/// Alpha below this value rounds to zero.
const MIN_ALPHA: f32 = 0.5 / 255.0;

/// Composites `rgb` over `quad`, with one `alpha` from 0 to 1 for each pixel.
#[inline(always)]
pub fn composite_quad(quad: &mut Quad, rgb: Vec3x4, alpha: f32x4) {
    let (backdrop_rgb, backdrop_alpha) = unpack_colors(*quad);
    let (source_weight, result_alpha) = compute_source_over(alpha, backdrop_alpha);
    *quad = pack_colors(backdrop_rgb.lerp(rgb, source_weight), result_alpha);
}

/// Returns the weight of the source in the resulting colour, and the resulting alpha. `alpha` and
/// the weight are from 0 to 1; `backdrop_alpha` and the resulting alpha are from 0 to 255.
#[inline(always)]
fn compute_source_over(alpha: f32x4, backdrop_alpha: f32x4) -> (f32x4, f32x4) {
    // A pixel that stays transparent must keep its colour.
    let alpha = alpha & alpha.simd_gt(splat(MIN_ALPHA));
    let source_alpha = alpha * splat(255.0);
    let result_alpha = backdrop_alpha * (f32x4::ONE - alpha) + source_alpha;
    (
        source_alpha / result_alpha.fast_max(splat(1e-6)),
        result_alpha,
    )
}

#[inline(always)]
pub fn is_opaque(quad: Quad) -> bool {
    const ALPHA_BITS: u32 = 0x8888;
    cast::<_, u8x16>(quad)
        .simd_eq(cast::<_, u8x16>(splat_bits(u32::MAX)))
        .to_bitmask()
        & ALPHA_BITS
        == ALPHA_BITS
}

/// Rounds four RGBA vectors, one a pixel, and packs them with saturation.
#[inline(always)]
pub fn pack_pixels([a, b, c, d]: [f32x4; 4], constants: LoopConstants) -> Quad {
    cast(u8x16::narrow_i16x8(
        constants.round_to_i16x8(a, b),
        constants.round_to_i16x8(c, d),
    ))
}

/// Linear interpolation of packed pixels in 8.8 fixed point, eight channels an instruction.
#[derive(Clone, Copy)]
struct FixedPointLerp {
    low_byte_mask: u16x8,
    rounding_bias: u16x8,
}

impl FixedPointLerp {
    fn new() -> Self {
        // V8 would rebuild a visible constant in every iteration of a loop.
        let [low_byte_mask, rounding_bias] =
            black_box(cast([splat_bits(0x00ff_00ff), splat_bits(0x0080_0080)]));
        Self {
            low_byte_mask,
            rounding_bias,
        }
    }

    /// Takes weights from 0 to 256: one vector for red and blue, and one for green and alpha.
    #[inline(always)]
    fn lerp(self, from: Quad, to: Quad, [even_weights, odd_weights]: [u16x8; 2]) -> Quad {
        let (from, to): (u16x8, u16x8) = (cast(from), cast(to));
        let (from_even, from_odd) = (from & self.low_byte_mask, from >> 8);
        // The products wrap, which does not affect the byte that is kept.
        let even_step = ((to & self.low_byte_mask) - from_even) * even_weights + self.rounding_bias;
        let odd_step = ((to >> 8) - from_odd) * odd_weights + self.rounding_bias;
        let high_byte_mask = !self.low_byte_mask;
        cast(
            (from_even + (even_step >> 8)) & self.low_byte_mask
                | ((from & high_byte_mask) + odd_step) & high_byte_mask,
        )
    }
}

/// Composites a layer with a group opacity.
///
/// Where the layer covers a quad whose alpha is uniform, source-over is a linear interpolation with
/// constant weights. They are cached, because that alpha seldom changes along a scanline.
pub struct LayerBlender {
    is_opaque: bool,
    /// The backdrop of [`overwrite`](Self::overwrite).
    uniform_backdrop: u32x4,
    opacity: f32x4,
    next_opacity: f32x4,
    /// The backdrop alpha that `weights` are for.
    backdrop_alpha: u32x4,
    weights: [u16x8; 2],
    fixed_point: FixedPointLerp,
    pub constants: LoopConstants,
}

impl LayerBlender {
    /// `next_opacity`, which is below 1, is that of a later layer with the same silhouette, or 0.
    pub fn new(opacity: f32, next_opacity: f32) -> Self {
        Self {
            is_opaque: opacity == 1.0,
            uniform_backdrop: u32x4::ZERO,
            opacity: splat(opacity),
            next_opacity: splat(next_opacity),
            backdrop_alpha: splat_bits(u32::MAX),
            weights: [u16x8::ZERO; 2],
            fixed_point: FixedPointLerp::new(),
            constants: LoopConstants::new(),
        }
    }

    /// Composites four RGBA vectors over `quad`. Their alpha is the coverage, from 0 to 255, and
    /// premultiplies their colour. `packed` is [`pack_pixels`] of them.
    #[inline(always)]
    pub fn blend(&mut self, quad: &mut Quad, [a, b, c, d]: [f32x4; 4], packed: Quad) {
        if is_opaque(packed) && self.select_weights(*quad) {
            *quad = self.fixed_point.lerp(*quad, packed, self.weights);
        } else {
            // A new array keeps the stores to the stack in this branch.
            self.blend_partial_coverage(quad, &[a, b, c, d]);
        }
    }

    /// Composites one RGBA vector, as [`blend`](Self::blend) takes them, over all of `span`.
    #[inline(never)]
    pub fn blend_span(&mut self, span: &mut [Quad], color: f32x4) {
        let colors = [color, color, color, color];
        let packed = pack_pixels(colors, self.constants);
        let (coverage, mut rest) = (packed[0].a, span);
        while coverage != 0
            && let Some(first) = rest.first_mut()
        {
            let mut blended_count = 0;
            if coverage == u8::MAX && self.select_weights(*first) {
                // Local copies, so that the terms of `packed` are hoisted out of the loop.
                let Self {
                    backdrop_alpha,
                    weights,
                    fixed_point,
                    ..
                } = *self;
                for quad in rest.iter_mut() {
                    if cast::<_, u32x4>(*quad) >> 24 != backdrop_alpha {
                        break;
                    }
                    *quad = fixed_point.lerp(*quad, packed, weights);
                    blended_count += 1;
                }
            } else {
                self.blend_partial_coverage(first, &colors);
                blended_count = 1;
            }
            rest = &mut rest[blended_count..];
        }
    }

    /// Returns whether [`overwrite`](Self::overwrite) applies to a backdrop. `uniform_bits` are those
    /// of all its pixels, if they are equal. Until the next call, `blend` must get no other backdrop.
    #[inline(always)]
    pub fn prepare_overwrite(&mut self, uniform_bits: Option<u32>) -> bool {
        let Some(bits) = uniform_bits else {
            return self.is_opaque;
        };
        self.uniform_backdrop = splat_bits(bits);
        self.select_weights(cast(self.uniform_backdrop))
    }

    /// Returns the result for a fully covered quad, without reading the pixels under it.
    #[inline(always)]
    pub fn overwrite(&self, packed: Quad) -> Quad {
        if self.is_opaque {
            packed
        } else {
            self.fixed_point
                .lerp(cast(self.uniform_backdrop), packed, self.weights)
        }
    }

    /// Makes `weights` valid for `backdrop`. Returns `false` if its alpha is not uniform.
    #[inline(always)]
    fn select_weights(&mut self, backdrop: Quad) -> bool {
        let alpha = cast::<_, u32x4>(backdrop) >> 24;
        alpha == self.backdrop_alpha || self.update_weights(alpha)
    }

    #[inline(never)]
    fn update_weights(&mut self, alpha: u32x4) -> bool {
        if alpha != splat_bits(alpha.to_array()[0]) {
            return false;
        }
        let (rgb_weight, _) = compute_source_over(self.opacity, f32x4::from_i32x4(cast(alpha)));
        let rgb_weight = round_to_u32(rgb_weight * splat(256.0));
        let alpha_weight = round_to_u32(self.opacity * splat(256.0));
        self.weights = [
            cast(rgb_weight | rgb_weight << 16),
            cast(rgb_weight | alpha_weight << 16),
        ];
        self.backdrop_alpha = alpha;
        true
    }

    #[inline(never)]
    fn blend_partial_coverage(&self, quad: &mut Quad, colors: &[f32x4; 4]) {
        let [red, green, blue, alpha] = f32x4::transpose(*colors);
        let coverage = alpha * splat(1.0 / 255.0);
        let rgb = Vec3x4::new(red, green, blue) * (f32x4::ONE / coverage.fast_max(splat(1e-6)));
        // Source-over assumes independent coverages (conflation), but the next layer covers the same
        // part of the pixel. This is the covered fraction of what that layer leaves visible.
        let coverage = coverage.fast_min(f32x4::ONE);
        let hidden = coverage * self.next_opacity;
        let visible_coverage = (coverage - hidden) / (f32x4::ONE - hidden);
        composite_quad(quad, rgb.clamp_rgb(), visible_coverage * self.opacity);
    }
}

/// Composites one colour through a coverage mask.
pub struct SolidColorBlender {
    rgb: Vec3x4,
    opacity: f32x4,
    opaque_quad: Quad,
    fixed_point: FixedPointLerp,
    constants: LoopConstants,
}

impl SolidColorBlender {
    pub fn new(color: Color) -> Self {
        Self {
            rgb: Vec3x4::splat(color.to_rgb()),
            opacity: splat(color.opacity()),
            opaque_quad: cast(splat_bits(color.opaque().to_bits())),
            fixed_point: FixedPointLerp::new(),
            constants: LoopConstants::new(),
        }
    }

    /// Composites the colour over `quad`, with a `coverage` from 0 to 1 for each pixel.
    #[inline(always)]
    pub fn blend(&self, quad: &mut Quad, coverage: f32x4) {
        let alpha = coverage * self.opacity;
        if !is_opaque(*quad) {
            return composite_quad(quad, self.rgb, alpha);
        }
        let weight = alpha * splat(256.0);
        let [a, b, c, d, ..] = self.constants.round_to_i16x8(weight, weight).to_array();
        let weights = cast([a, a, b, b, c, c, d, d]);
        *quad = self
            .fixed_point
            .lerp(*quad, self.opaque_quad, [weights, weights]);
    }
}

/// Adds the premultiplied, signed `rgb`, scaled by `opacity`, to `pixels`. Alpha does not change.
#[inline(always)]
pub fn add_premultiplied(
    pixels: [Color; 4],
    rgb: Vec3x4,
    opacity: f32x4,
    constants: LoopConstants,
) -> [Color; 4] {
    let alpha = f32x4::from_i32x4(cast(cast::<_, u32x4>(pixels) >> 24));
    let scale = alpha.simd_gt(f32x4::ZERO) & (opacity * splat(255.0) / alpha);
    let [red, green, blue] = [
        constants.round_to_u32(rgb.x * scale),
        constants.round_to_u32(rgb.y * scale),
        constants.round_to_u32(rgb.z * scale),
    ];
    // Two channels a lane, in 16 bits each.
    let (low_half, low_bytes): (u32x4, i16x8) = (splat_bits(0xffff), cast(splat_bits(0x00ff_00ff)));
    let pairs: u16x8 = cast(pixels);
    let even =
        (cast::<_, i16x8>(pairs) & low_bytes) + cast::<_, i16x8>(red & low_half | blue << 16);
    let odd = cast::<_, i16x8>(pairs >> 8) + cast::<_, i16x8>(green & low_half);
    cast(even.max(i16x8::ZERO).min(low_bytes) | odd.max(i16x8::ZERO).min(low_bytes) << 8)
}
