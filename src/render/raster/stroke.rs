//! Anti-aliased lines. The coverage of all segments is accumulated before compositing, so that
//! translucent lines are blended once where they meet.

use glam::Vec2;
use wide::f32x4;

use super::aligned_buffer::AlignedBuffer;
use super::binning::{Band, Binner};
use super::composite::SolidColorBlender;
use super::dirty_mask::{DIRTY, DirtyMask};
use super::target::Target;
use crate::frame::primitive::Lines;
use crate::math::simd::{
    LANE_INDICES, clamp, first_lane_to_index, flip_sign, max_zero, saturate, splat,
};

/// Several lines up to this width can share a pixel, so their coverage is summed, and they have butt
/// caps. Wider lines have round caps, and a pixel takes their maximum coverage.
const MAX_HAIRLINE_WIDTH: f32 = 2.0;

/// The accumulation buffer of one band, in row-major order. Each element is the coverage of one
/// pixel, and may exceed 1. All are zero between bands.
#[derive(Default)]
pub struct CoverageBuffer {
    coverage: AlignedBuffer<f32>,
    dirty_mask: DirtyMask,
}

impl CoverageBuffer {
    /// Composites `lines` over `target`.
    pub fn stroke(&mut self, lines: &Lines, binner: &mut Binner, target: &mut Target) {
        let length = binner
            .begin(
                target,
                target.rows.clone(),
                lines.segments.len(),
                size_of::<f32>(),
            )
            .buffer_length();
        self.coverage.ensure_length(length);
        let half_width = lines.width / 2.0;
        let radius = splat(half_width + 0.5);
        for (index, [from, to]) in lines.segments.iter().enumerate() {
            let (from_y, to_y) = (splat(from.y), splat(to.y));
            binner.insert(
                index,
                from_y.fast_min(to_y) - radius,
                from_y.fast_max(to_y) + radius,
            );
        }
        for band_index in 0..binner.finish() {
            let (band, indices) = binner.get_band(band_index);
            for &index in indices {
                let [from, to] = lines.segments[index as usize];
                self.accumulate_line_coverage(
                    &band,
                    target.columns.len(),
                    from - band.origin,
                    to - band.origin,
                    half_width,
                );
            }
            let blender = SolidColorBlender::new(lines.color);
            let row_count = if indices.is_empty() {
                0
            } else {
                band.row_count
            };
            for row in 0..row_count {
                let coverage = self.coverage[row * band.stride..].as_chunks_mut().0;
                let quads = target.row_mut(band.first_row + row);
                for &quad_index in self.dirty_mask.drain_row(row, band.stride / 4) {
                    let quad_index = usize::from(quad_index);
                    let coverage =
                        f32x4::from_array(std::mem::replace(&mut coverage[quad_index], [0.0; 4]));
                    blender.blend(&mut quads[quad_index], coverage.fast_min(f32x4::ONE));
                }
            }
        }
    }

    /// Accumulates the segment `from`–`to`, in band coordinates, within the first `column_count`
    /// columns. Coverage is a function of the distance from a pixel's centre to the segment (Gupta
    /// and Sproull 1981, with a box filter).
    #[inline(never)]
    fn accumulate_line_coverage(
        &mut self,
        band: &Band,
        column_count: usize,
        from: Vec2,
        to: Vec2,
        half_width: f32,
    ) {
        let (center, half_vector) = ((from + to) / 2.0, (to - from) / 2.0);
        let half_length = (half_vector.length_squared() + 1e-12).sqrt();
        let (cos, sin) = (
            splat(half_vector.x / half_length),
            splat(half_vector.y / half_length),
        );
        let radius = splat(half_width + 0.5);
        let max_normal_coverage = saturate(splat(2.0 * half_width));
        let max_tangent_coverage = saturate(splat(2.0 * half_length));

        // Every scanline gets a span of the same length, which keeps the loop branches predictable.
        let abs_sin = sin.abs().fast_max(splat(1e-6));
        let (dx_dy, half_span) = (flip_sign(cos, sin) / abs_sin, radius / abs_sin);
        let half_extent_x = splat(half_vector.x.abs()) + radius;
        let span_length =
            first_lane_to_index((half_span.fast_min(half_extent_x) * splat(2.0)).ceil())
                .min(column_count);
        let min_start = (splat(center.x + 0.5) - half_extent_x).fast_max(f32x4::ZERO);
        let max_start = splat((column_count - span_length) as f32);
        let center_start = splat(center.x + 0.5) - half_span;

        let (row_count, half_extent_y) = (
            splat(band.row_count as f32),
            splat(half_vector.y.abs()) + radius,
        );
        let top = clamp(
            splat(center.y + 0.5) - half_extent_y,
            f32x4::ZERO,
            row_count,
        )
        .floor();
        let bottom = clamp(
            splat(center.y + 0.5) + half_extent_y,
            f32x4::ZERO,
            row_count,
        )
        .floor();
        let (buffer, stride) = (&mut *self.coverage, band.stride);
        let dirty_flags = self.dirty_mask.flags_mut();
        // Scanlines are the inner loop, because a span is usually one or two quads.
        for span_offset in (0..span_length).step_by(4) {
            let last_lane = (span_length - span_offset).min(4) - 1;
            let lane_mask = LANE_INDICES.simd_le(splat(last_lane as f32));
            let x_offsets = LANE_INDICES + splat(span_offset as f32 + 0.5 - center.x);
            let mut y = top + splat(0.5 - center.y);
            for row in first_lane_to_index(top)..first_lane_to_index(bottom) {
                let start = clamp(center_start + y * dx_dy, min_start, max_start).floor();
                let x = start + x_offsets;
                let pixel_index = row * stride + span_offset + first_lane_to_index(start);
                let tangent_distance = (x * cos + y * sin).abs();
                let normal_distance = (x * sin - y * cos).abs();
                let pixels = &mut buffer[pixel_index..pixel_index + 4].as_chunks_mut().0[0];
                let mut coverage = f32x4::from_array(*pixels);
                if half_width > MAX_HAIRLINE_WIDTH / 2.0 {
                    let cap_distance = max_zero(tangent_distance - splat(half_length));
                    let distance =
                        (cap_distance * cap_distance + normal_distance * normal_distance).sqrt();
                    coverage = coverage.fast_max(lane_mask & (radius - distance));
                } else {
                    let normal_coverage = max_zero(radius - normal_distance)
                        .fast_min(lane_mask & max_normal_coverage);
                    let tangent_coverage = max_zero(splat(half_length + 0.5) - tangent_distance);
                    coverage += normal_coverage * tangent_coverage.fast_min(max_tangent_coverage);
                }
                *pixels = coverage.to_array();
                dirty_flags[pixel_index / 4] = DIRTY;
                dirty_flags[(pixel_index + last_lane) / 4] = DIRTY;
                y += f32x4::ONE;
            }
        }
    }
}
