//! The scan stage of the [edge fill](super::edge_fill): turns edges into colour deltas.

use std::hint::black_box;

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, u32x4};

use super::binning::{Band, Binner};
use super::coverage::{EdgeRowSegment, ScanEdge};
use super::dirty_mask::{DIRTY, DirtyFlags, MAX_QUAD_COUNT};
use super::visibility::{OutlineEdge, SECOND_LAYER_ALPHA};
use crate::geometry::mesh::Edge;
use crate::image::Color;
use crate::math::simd::{LANE_INDICES, LoopConstants, flip_sign, max_zero, splat, splat_bits};

/// A colour delta of up to this many levels in the final image goes to the nearest pixel without anti-aliasing. The
/// error is at most one level, and on a dense mesh nearly every delta is this small.
const MAX_ALIASED_DELTA: f32 = 2.0;

/// Each lane selects one channel of a colour. One bit of alpha tells transparent from opaque.
const CHANNEL_MASKS: u32x4 = u32x4::from_array([0xff, 0xff << 8, 0xff << 16, 1 << 30]);
/// Scales the masked channels to the range from 0 to 255.
const CHANNEL_SCALES: f32x4 =
    f32x4::from_array([1.0, 1.0 / 256.0, 1.0 / 65_536.0, 255.0 / (1 << 30) as f32]);

/// Polygons that lie inside the target, in one or two layers. Those of a layer do not overlap.
#[derive(Default)]
pub struct EdgeList<'a> {
    /// Edges between two triangles, which index `points` and `colors`.
    pub shared_edges: &'a [Edge],
    pub points: &'a [Vec2],
    /// One a triangle; transparent for a triangle that is not drawn.
    pub colors: &'a [Color],
    /// The edges of polygons that share none.
    pub outline_edges: &'a [OutlineEdge],
    /// The factor of the colours, which is negative if the polygons wind clockwise in the image.
    pub weight: f32,
    /// The same for the colours whose alpha is [`SECOND_LAYER_ALPHA`].
    pub second_layer_weight: f32,
    /// The opacity with which the result is composited.
    pub opacity: f32,
    /// The opacity of a later layer that has the same silhouette, or 0.
    pub next_opacity: f32,
}

/// Bins the edges that have a colour delta. Outline edges are numbered after the shared ones.
#[inline(never)]
pub fn bin_edges(edges: &EdgeList, binner: &mut Binner) {
    const CHUNK_LENGTH: usize = 256;
    let EdgeList {
        shared_edges,
        points,
        colors,
        ..
    } = *edges;
    // Whether an edge has a delta is unpredictable, so select them by branchless stream compaction.
    let mut selected = [0_u8; CHUNK_LENGTH];
    for (chunk_index, chunk) in shared_edges.chunks(CHUNK_LENGTH).enumerate() {
        let mut selected_count = 0;
        for (offset, edge) in chunk.iter().enumerate() {
            let [left, right] = edge.triangles;
            selected[selected_count % CHUNK_LENGTH] = offset as u8;
            selected_count +=
                usize::from(colors[left as usize].to_bits() != colors[right as usize].to_bits());
        }
        for &offset in &selected[..selected_count] {
            let index = chunk_index * CHUNK_LENGTH + usize::from(offset);
            let [from, to] = shared_edges[index].vertices;
            let (from_y, to_y) = (splat(points[from as usize].y), splat(points[to as usize].y));
            binner.insert(index, from_y.fast_min(to_y), from_y.fast_max(to_y));
        }
    }
    for (index, edge) in edges.outline_edges.iter().enumerate() {
        let (from_y, to_y) = (splat(edge.from.y), splat(edge.to.y));
        binner.insert(
            shared_edges.len() + index,
            from_y.fast_min(to_y),
            from_y.fast_max(to_y),
        );
    }
}

/// Accumulates the edges with `indices` into the `deltas` and `dirty_flags` of `band`.
#[inline(never)]
pub fn accumulate_edges(
    deltas: &mut [f32x4],
    dirty_flags: &mut DirtyFlags,
    band: Band,
    edges: &EdgeList,
    indices: &[u32],
) {
    let EdgeList {
        shared_edges,
        points,
        colors,
        outline_edges,
        weight,
        second_layer_weight,
        opacity,
        ..
    } = *edges;
    let mut accumulator = Accumulator {
        deltas,
        dirty_flags,
        max_aliased_delta: splat(MAX_ALIASED_DELTA / opacity),
        constants: LoopConstants::new(),
    };
    let weights = [
        CHANNEL_SCALES * splat(second_layer_weight),
        CHANNEL_SCALES * splat(weight),
    ];
    // V8 would rebuild a visible constant for every edge.
    let masks = black_box(CHANNEL_MASKS);
    let weigh_color = |color: Color| {
        let channels = f32x4::from_i32x4(cast(splat_bits(color.to_bits()) & masks));
        channels * weights[usize::from(color.a != SECOND_LAYER_ALPHA)]
    };
    for &index in indices {
        let (from, to, color_delta) = if let Some(edge) = shared_edges.get(index as usize) {
            let ([from, to], [left, right]) = (edge.vertices, edge.triangles);
            let color_delta =
                weigh_color(colors[left as usize]) - weigh_color(colors[right as usize]);
            (points[from as usize], points[to as usize], color_delta)
        } else {
            let edge = &outline_edges[index as usize - shared_edges.len()];
            (edge.from, edge.to, weigh_color(edge.color))
        };
        accumulator.accumulate_edge(band, from, to, color_delta);
    }
}

/// The slices of a [`ColorDeltaBuffer`](super::edge_fill::ColorDeltaBuffer), held in registers.
struct Accumulator<'a> {
    deltas: &'a mut [f32x4],
    dirty_flags: &'a mut DirtyFlags,
    /// [`MAX_ALIASED_DELTA`] before the opacity is applied.
    max_aliased_delta: f32x4,
    constants: LoopConstants,
}

impl Accumulator<'_> {
    /// Accumulates `color_delta` along the edge `from`–`to`, weighted by coverage: positive if the
    /// edge points down. Handles four scanlines at a time.
    #[inline(always)]
    fn accumulate_edge(&mut self, band: Band, from: Vec2, to: Vec2, color_delta: f32x4) {
        let (from, to) = (band.to_local(from), band.to_local(to));
        let mut edge = ScanEdge::new(from, to);
        edge.top = max_zero(edge.top);
        edge.bottom = edge.bottom.fast_min(splat(band.row_count as f32));
        let color_delta = flip_sign(color_delta, to[1] - from[1]);
        let is_aliased = color_delta.abs().simd_gt(self.max_aliased_delta).none();

        let (stride, constants) = (band.stride as u32, self.constants);
        let two = constants.one + constants.one;
        let mut rows = edge.top.floor() + LANE_INDICES;
        let mut row_offsets = splat_bits(constants.round_to_u32(rows).to_array()[0] * stride)
            + u32x4::from_array([0, stride, 2 * stride, 3 * stride]);
        while rows.fast_max(edge.top).simd_lt(edge.bottom).any() {
            let segments = edge.clip_to_rows(rows, rows + constants.one);
            if is_aliased {
                let nearest_column =
                    constants.round_to_u32(segments.left + segments.width * f32x4::HALF);
                self.add_to_rows(row_offsets + nearest_column, color_delta, [segments.height]);
            } else {
                self.distribute_coverage(row_offsets, &segments, color_delta);
            }
            rows += two + two;
            row_offsets += splat_bits(4 * stride);
        }
    }

    /// Distributes `color_delta` by area over the pixels that an edge crosses in four scanlines.
    /// One iteration advances by two pixels, which is all that a steep edge crosses in a scanline.
    #[inline(always)]
    fn distribute_coverage(
        &mut self,
        row_offsets: u32x4,
        segments: &EdgeRowSegment,
        color_delta: f32x4,
    ) {
        let mut x = segments.left.floor();
        let mut pixel_indices = row_offsets + self.constants.round_to_u32(x);
        let right = segments.left + segments.width;
        let (mut area, mut coverage) = (f32x4::ZERO, f32x4::ZERO);
        loop {
            x += self.constants.one;
            let first_area = segments.area_up_to(x);
            x += self.constants.one;
            let second_area = segments.area_up_to(x);
            let (first, second) = (first_area - area, second_area - first_area);
            // The third pixel receives the rest of the delta; a further iteration corrects it.
            self.add_to_rows(
                pixel_indices,
                color_delta,
                [first - coverage, second - first, segments.height - second],
            );
            if x.simd_lt(right).none() {
                return;
            }
            (area, coverage) = (second_area, segments.height);
            pixel_indices += splat_bits(2);
        }
    }

    /// Adds `color_delta`, scaled by `weights`, to `N` adjacent pixels in each of four scanlines.
    #[inline(always)]
    fn add_to_rows<const N: usize>(
        &mut self,
        pixel_indices: u32x4,
        color_delta: f32x4,
        weights: [f32x4; N],
    ) {
        let indices = pixel_indices.to_array();
        self.add_to_row(indices[0] as usize, color_delta, &weights, 0);
        self.add_to_row(indices[1] as usize, color_delta, &weights, 1);
        self.add_to_row(indices[2] as usize, color_delta, &weights, 2);
        self.add_to_row(indices[3] as usize, color_delta, &weights, 3);
    }

    #[inline(always)]
    fn add_to_row<const N: usize>(
        &mut self,
        pixel_index: usize,
        color_delta: f32x4,
        weights: &[f32x4; N],
        lane: usize,
    ) {
        // The remainder has no effect, but lets the compiler drop all bounds checks but one.
        let pixel_index = pixel_index % (4 * MAX_QUAD_COUNT);
        let deltas = &mut self.deltas[pixel_index..pixel_index + N];
        deltas[0] += color_delta * splat(weights[0].to_array()[lane]);
        self.dirty_flags[pixel_index / 4] = DIRTY;
        if N == 3 {
            deltas[1] += color_delta * splat(weights[1].to_array()[lane]);
            deltas[2] += color_delta * splat(weights[2].to_array()[lane]);
            self.dirty_flags[(pixel_index + 2) / 4] = DIRTY;
        }
    }
}
