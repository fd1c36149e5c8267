//! Scan conversion of triangles whose colour varies from pixel to pixel.
//!
//! The four SIMD lanes are four scanlines, called a strip. A span is the part of a triangle that
//! lies in one strip.

use std::ops::Range;

use bytemuck::cast;
use glam::Vec2;
use wide::f32x4;

use super::aligned_buffer::AlignedBuffer;
use super::binning::Band;
use super::composite::{Quad, add_premultiplied};
use super::coverage::{EdgeRowSegment, ScanEdge};
use super::dirty_mask::{DIRTY, DirtyMask, MAX_QUAD_COUNT};
use super::target::{Target, get_quad};
use crate::image::Color;
use crate::math::simd::{
    LANE_INDICES, LoopConstants, Vec3x4, first_lane_to_index, reduce_max, reduce_min, splat,
};

/// The part of a triangle that lies in one strip.
pub struct TriangleSpan {
    edges: [EdgeRowSegment; 3],
    /// The top of each scanline, in band coordinates.
    pub rows: f32x4,
    pub strip: usize,
    pub columns: Range<usize>,
}

impl TriangleSpan {
    /// Returns the area of the triangle left of `x` in each scanline.
    #[inline(always)]
    fn area_up_to(&self, x: f32x4) -> f32x4 {
        let [a, b, c] = &self.edges;
        a.area_up_to(x) + b.area_up_to(x) + c.area_up_to(x)
    }
}

/// Visits the spans of the triangle `corners`, in image coordinates, that lie in `band`.
#[inline(never)]
pub fn scan_triangle(band: &Band, [a, b, c]: [Vec2; 3], visit: &mut dyn FnMut(&TriangleSpan)) {
    let winding = splat((c - a).perp_dot(b - a));
    let [a, b, c] = [band.to_local(a), band.to_local(b), band.to_local(c)];
    // A left edge adds the area to its right, and a right edge subtracts it.
    let edges = [
        ScanEdge::new(a, b).with_winding((b[1] - a[1]) ^ winding),
        ScanEdge::new(b, c).with_winding((c[1] - b[1]) ^ winding),
        ScanEdge::new(c, a).with_winding((a[1] - c[1]) ^ winding),
    ];
    let top = edges[0].top.fast_min(c[1]).fast_max(f32x4::ZERO);
    let bottom = edges[0]
        .bottom
        .fast_max(c[1])
        .fast_min(splat(band.row_count as f32));

    let mut rows = (top * splat(0.25)).floor() * splat(4.0) + LANE_INDICES;
    while rows.simd_lt(bottom).any() {
        let next_rows = rows + f32x4::ONE;
        let edges = [
            edges[0].clip_to_rows(rows, next_rows),
            edges[1].clip_to_rows(rows, next_rows),
            edges[2].clip_to_rows(rows, next_rows),
        ];
        let [a, b, c] = [
            get_x_range(&edges[0]),
            get_x_range(&edges[1]),
            get_x_range(&edges[2]),
        ];
        let left = reduce_min(a[0].fast_min(b[0]).fast_min(c[0])).floor();
        let right = reduce_max(a[1].fast_max(b[1]).fast_max(c[1])).ceil();
        if left.simd_lt(right).any() {
            let columns = first_lane_to_index(left)..first_lane_to_index(right);
            visit(&TriangleSpan {
                edges,
                rows,
                strip: first_lane_to_index(rows) / 4,
                columns,
            });
        }
        rows += splat(4.0);
    }
}

/// Returns the minimum and maximum x of `segment`, as an inverted range where it is empty.
#[inline(always)]
fn get_x_range(segment: &EdgeRowSegment) -> [f32x4; 2] {
    let empty_offset = segment.height.simd_eq(f32x4::ZERO) & splat(1e9);
    [
        segment.left + empty_offset,
        segment.left + segment.width - empty_offset,
    ]
}

/// The accumulation buffer of one band, strip by strip. Each element is one column of a strip: the
/// sum of colour × coverage for four vertically adjacent pixels. Four columns form a tile. All are
/// zero between bands.
#[derive(Default)]
pub struct StripBuffer {
    columns: AlignedBuffer<Vec3x4>,
    /// One flag a tile, and one row of flags a strip.
    dirty_mask: DirtyMask,
}

impl StripBuffer {
    pub fn ensure_capacity(&mut self, band: &Band) {
        self.columns.ensure_length(band.buffer_length() / 4);
        self.dirty_mask.flags_mut();
    }

    /// Accumulates `colors`, one a column, in `span` from `first_column` on.
    #[inline(never)]
    pub fn accumulate_span(
        &mut self,
        band: &Band,
        span: &TriangleSpan,
        first_column: usize,
        colors: &[Vec3x4],
    ) {
        let start = span.strip * band.stride + first_column;
        let dirty_flags = self.dirty_mask.flags_mut();
        for tile_index in start / 4..(start + colors.len()).div_ceil(4) {
            // The remainder replaces a bounds check, and keeps the compiler from calling `memset`.
            dirty_flags[tile_index % MAX_QUAD_COUNT] = DIRTY;
        }
        let (mut x, one) = (splat(first_column as f32), LoopConstants::new().one);
        let mut previous_area = f32x4::ZERO;
        if first_column != span.columns.start {
            previous_area = span.area_up_to(x);
        }
        for (sum, &color) in self.columns[start..start + colors.len()]
            .iter_mut()
            .zip(colors)
        {
            x += one;
            let area = span.area_up_to(x);
            *sum = *sum + color * (area - previous_area);
            previous_area = area;
        }
    }

    /// Adds the accumulated colours, scaled by `opacity`, to `target`, and zeroes them.
    #[inline(never)]
    pub fn composite(&mut self, band: &Band, opacity: f32, target: &mut Target) {
        let (tiles, stride) = (self.columns.as_chunks_mut::<4>().0, target.stride);
        for strip in 0..band.row_count.div_ceil(4) {
            let pixels =
                &mut target.pixels[(band.first_row + 4 * strip) * stride + target.columns.start..];
            let tiles = &mut tiles[strip * band.stride / 4..];
            for &quad_index in self.dirty_mask.drain_row(strip, band.stride / 4) {
                let quad_index = usize::from(quad_index);
                composite_tile(
                    &mut tiles[quad_index],
                    &mut pixels[4 * quad_index..],
                    stride,
                    splat(opacity),
                );
            }
        }
    }
}

/// Adds `tile` to the 4 × 4 pixels at the start of `pixels`, whose rows are `stride` apart.
#[inline(always)]
fn composite_tile(tile: &mut [Vec3x4; 4], pixels: &mut [Color], stride: usize, opacity: f32x4) {
    let constants = LoopConstants::new();
    let [a, b, c, d] = transpose([
        *get_quad(pixels, 0),
        *get_quad(pixels, stride),
        *get_quad(pixels, 2 * stride),
        *get_quad(pixels, 3 * stride),
    ]);
    let [a, b, c, d] = transpose([
        add_premultiplied(a, std::mem::take(&mut tile[0]), opacity, constants),
        add_premultiplied(b, std::mem::take(&mut tile[1]), opacity, constants),
        add_premultiplied(c, std::mem::take(&mut tile[2]), opacity, constants),
        add_premultiplied(d, std::mem::take(&mut tile[3]), opacity, constants),
    ]);
    // In this order, each row overwrites what the one before it wrote past its end.
    *get_quad(pixels, 0) = a;
    *get_quad(pixels, stride) = b;
    *get_quad(pixels, 2 * stride) = c;
    *get_quad(pixels, 3 * stride) = d;
}

#[inline(always)]
fn transpose(tile: [Quad; 4]) -> [Quad; 4] {
    cast(f32x4::transpose(cast(tile)))
}
