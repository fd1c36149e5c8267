//! Scan conversion of flat-shaded polygons that do not overlap, by signed-area accumulation.
//!
//! Along a scanline the colour changes only at an edge, by the difference between the polygons on
//! its two sides. Each edge adds that difference to an accumulation buffer, weighted by exact
//! coverage, and a prefix sum along each row gives the pixels. The cost follows the length of the
//! edges, not the area, and shared edges have no conflation artefacts (seams).
//!
//! This extends to RGBA the coverage accumulation of libart and FreeType, which Raph Levien
//! describes in "Inside the fastest font renderer in the world" (2016).

use std::hint::black_box;
use std::ops::Range;

use bytemuck::cast;
use wide::{f32x4, u32x4};

use super::aligned_buffer::AlignedBuffer;
use super::backdrop::Backdrop;
use super::binning::Binner;
use super::composite::{LayerBlender, Quad, is_opaque, pack_pixels};
use super::dirty_mask::DirtyMask;
use super::edge_scan::{EdgeList, accumulate_edges, bin_edges};
use super::target::{OVERRUN_QUADS, Target};
use crate::math::simd::{splat, splat_bits};

/// The number of quads that [`fill_span`] writes in one iteration.
const FILL_UNROLL: usize = OVERRUN_QUADS - 1;

/// The accumulation buffer of one band, in row-major order. Each element is one pixel: the RGBA
/// difference from the pixel to its left. All are zero between bands.
#[derive(Default)]
pub struct ColorDeltaBuffer {
    deltas: AlignedBuffer<f32x4>,
    dirty_mask: DirtyMask,
}

impl ColorDeltaBuffer {
    /// Composites the polygons of `edges`, which lie within `rows`, as one group.
    /// Calls `finish_band` with the index of each band, while its pixels are still in the cache.
    #[inline(never)]
    pub fn fill(
        &mut self,
        edges: &EdgeList,
        rows: Range<usize>,
        binner: &mut Binner,
        target: &mut Target,
        finish_band: &mut dyn FnMut(usize, &mut Target),
    ) {
        let capacity = edges.shared_edges.len() + edges.outline_edges.len();
        let length = binner
            .begin(target, rows, capacity, size_of::<f32x4>())
            .buffer_length();
        self.deltas.ensure_length(length);
        // An earlier primitive may have flagged the zeros that it added to its spare rows.
        self.dirty_mask.flags_mut()[..length / 4].fill(0);
        bin_edges(edges, binner);

        let backdrop = target.pending_backdrop.take();
        let mut blender = LayerBlender::new(edges.opacity, edges.next_opacity);
        for band_index in 0..binner.finish() {
            let (band, indices) = binner.get_band(band_index);
            accumulate_edges(
                &mut self.deltas[..length],
                self.dirty_mask.flags_mut(),
                band,
                edges,
                indices,
            );
            for row in 0..band.row_count {
                let image_row = band.first_row + row;
                let mut scanline = Scanline {
                    deltas: self.deltas[row * band.stride..].as_chunks_mut().0,
                    quads: target.row_mut(image_row),
                    span_start: 0,
                    color: f32x4::ZERO,
                };
                let dirty_quads = self.dirty_mask.drain_row(row, band.stride / 4);
                scanline.composite(dirty_quads, backdrop.as_deref(), image_row, &mut blender);
            }
            finish_band(band_index, target);
        }
    }
}

/// The prefix sum along one scanline, which zeroes the deltas as it composites.
struct Scanline<'a> {
    deltas: &'a mut [[f32x4; 4]],
    quads: &'a mut [Quad],
    /// The first quad that has not been composited.
    span_start: usize,
    /// The sum so far: the colour from `span_start` up to the next dirty quad.
    color: f32x4,
}

impl Scanline<'_> {
    /// Composites the scanline over `backdrop`, or without one over the pixels in `quads`.
    #[inline(never)]
    fn composite(
        &mut self,
        mut dirty_quads: &[u16],
        backdrop: Option<&Backdrop>,
        image_row: usize,
        blender: &mut LayerBlender,
    ) {
        let quad_count = self.quads.len() - OVERRUN_QUADS;
        let uniform_bits = backdrop.and_then(Backdrop::get_uniform_bits);
        // Whether a covered pixel is a function of its colour alone.
        let is_write_only = backdrop.is_some() && blender.prepare_overwrite(uniform_bits);
        while let [quad_index, rest @ ..] = dirty_quads {
            dirty_quads = rest;
            let colors = integrate_quad(
                self.color,
                std::mem::take(&mut self.deltas[usize::from(*quad_index)]),
            );
            // Edges on the right boundary can flag quads beyond it.
            let quad_index = quad_count.min(usize::from(*quad_index));
            let span_start = self.span_start.min(quad_index);
            match (uniform_bits, backdrop) {
                (Some(bits), _) if span_start == quad_index => {
                    self.quads[quad_index] = cast(splat_bits(bits))
                }
                (_, Some(backdrop)) => {
                    backdrop.fill(self.quads, span_start..quad_index + 1, image_row)
                }
                _ => {}
            }
            if span_start < quad_index {
                blender.blend_span(&mut self.quads[span_start..quad_index], self.color);
            }
            let packed = pack_pixels(colors, blender.constants);
            blender.blend(&mut self.quads[quad_index], colors, packed);
            (self.span_start, self.color) = (quad_index + 1, colors[3]);
            if is_write_only && packed[3].a == u8::MAX {
                dirty_quads = self.overwrite_covered_quads(dirty_quads, blender);
            }
        }
        debug_assert!(
            self.color.abs().simd_lt(splat(2.0)).all(),
            "the outlines are not closed"
        );
        if let Some(backdrop) = backdrop {
            // This also repairs what `fill_span` overran.
            backdrop.fill(self.quads, self.span_start..self.quads.len(), image_row);
        }
    }

    /// Writes the scanline up to the first of `dirty_quads` that is not fully covered, and returns the
    /// rest of them. This is the hot loop: it has no calls, around which V8 would spill registers.
    #[inline(never)]
    fn overwrite_covered_quads<'a>(
        &mut self,
        mut dirty_quads: &'a [u16],
        blender: &LayerBlender,
    ) -> &'a [u16] {
        let (deltas, quads) = (&mut *self.deltas, &mut *self.quads);
        let (mut span_start, mut color) = (self.span_start, self.color);
        // An opaque zero is stored directly; a visible one becomes a slower `memory.fill`.
        let zero = black_box(f32x4::ZERO);
        let mut span_value = splat_bits(quads[span_start - 1][3].to_bits());
        while let [quad_index, rest @ ..] = dirty_quads {
            let quad_index = usize::from(*quad_index);
            fill_span(quads, span_start..quad_index, cast(span_value));
            span_start = quad_index;
            let colors = integrate_quad(color, deltas[quad_index]);
            let packed = pack_pixels(colors, blender.constants);
            if !is_opaque(packed) {
                break;
            }
            let quad = blender.overwrite(packed);
            (deltas[quad_index], quads[quad_index]) = ([zero, zero, zero, zero], quad);
            span_value = splat_bits(cast::<_, u32x4>(quad).to_array()[3]);
            (span_start, color, dirty_quads) = (quad_index + 1, colors[3], rest);
        }
        (self.span_start, self.color) = (span_start, color);
        dirty_quads
    }
}

/// Returns the prefix sums of four deltas, starting from `color`.
#[inline(always)]
fn integrate_quad(color: f32x4, [a, b, c, d]: [f32x4; 4]) -> [f32x4; 4] {
    let second = color + (a + b);
    // Only one addition depends on `color`, which shortens the loop-carried dependency.
    [color + a, second, second + c, color + ((a + b) + (c + d))]
}

/// Sets `span` of `quads` to `value`, and up to [`FILL_UNROLL`] quads after it. Most spans are
/// shorter than that, so the loop's branch is predictable.
#[inline(always)]
fn fill_span(quads: &mut [Quad], span: Range<usize>, value: Quad) {
    // The narrow type lets the compiler drop the overflow checks.
    let mut start = span.start as u16;
    loop {
        let first = usize::from(start);
        let [a, b, c, d, e, f, g, h] = &mut quads[first..first + FILL_UNROLL].as_chunks_mut().0[0];
        [*a, *b, *c, *d, *e, *f, *g, *h] = [value, value, value, value, value, value, value, value];
        start += FILL_UNROLL as u16;
        if usize::from(start) >= span.end {
            return;
        }
    }
}
