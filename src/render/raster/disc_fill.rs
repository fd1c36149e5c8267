//! Anti-aliased discs. Coverage is a linear ramp of the distance from a pixel's centre to the circle.

use glam::Vec2;
use wide::f32x4;

use super::composite::SolidColorBlender;
use super::target::Target;
use crate::frame::primitive::Disc;
use crate::math::simd::{LANE_INDICES, saturate, splat};

/// Composites `disc` over `target`, which has no pending backdrop.
pub fn fill_disc(disc: &Disc, target: &mut Target) {
    let blender = SolidColorBlender::new(disc.color);
    let center = disc.center - Vec2::new(target.columns.start as f32, 0.0);
    // A disc smaller than a pixel is drawn at that size, with its coverage scaled by its area.
    let radius = disc.radius.max(0.5) + 0.5;
    let max_coverage = saturate(splat(4.0 * disc.radius * disc.radius));
    let (min, max) = (center - radius, center + radius + 1.0);
    let column_count = target.columns.len();
    for row in (min.y as usize).max(target.rows.start)..(max.y as usize).min(target.rows.end) {
        let (quads, y) = (target.row_mut(row), splat(row as f32 + 0.5 - center.y));
        let end = (max.x as usize).min(column_count).div_ceil(4);
        for (quad_index, quad) in quads[..end].iter_mut().enumerate().skip(min.x as usize / 4) {
            let columns = LANE_INDICES + splat(4.0 * quad_index as f32 + 0.5);
            let x = columns - splat(center.x);
            let coverage: f32x4 = saturate(splat(radius) - (x * x + y * y).sqrt()) * max_coverage;
            // The last quad can extend into the next row.
            blender.blend(quad, coverage & columns.simd_lt(splat(column_count as f32)));
        }
    }
}
