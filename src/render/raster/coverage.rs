//! Analytic anti-aliasing: the exact area of a pixel that lies to the right of an edge.

use wide::f32x4;

use crate::math::simd::{clamp, flip_sign, max_zero, splat};

/// A line segment prepared for scan conversion, with each field broadcast to four lanes.
#[derive(Clone, Copy)]
pub struct ScanEdge {
    x: f32x4,
    y: f32x4,
    dx_dy: f32x4,
    /// `|dx_dy|`, bounded away from zero.
    abs_dx_dy: f32x4,
    /// `0.5 / abs_dx_dy`, with the sign of the winding.
    area_scale: f32x4,
    pub top: f32x4,
    pub bottom: f32x4,
}

impl ScanEdge {
    #[inline(always)]
    pub fn new([x, y]: [f32x4; 2], [end_x, end_y]: [f32x4; 2]) -> Self {
        let (top, bottom) = (y.fast_min(end_y), y.fast_max(end_y));
        let dx_dy = top.simd_lt(bottom) & ((end_x - x) / (end_y - y));
        let abs_dx_dy = dx_dy.abs().fast_max(splat(1e-9));
        Self {
            x,
            y,
            dx_dy,
            abs_dx_dy,
            area_scale: f32x4::HALF / abs_dx_dy,
            top,
            bottom,
        }
    }

    /// Negates the areas if the sign bit of `winding` is set.
    #[inline(always)]
    pub fn with_winding(mut self, winding: f32x4) -> Self {
        self.area_scale = flip_sign(self.area_scale, winding);
        self
    }

    /// Clips the edge to each of the four scanlines that run from y = `rows` to `next_rows`.
    #[inline(always)]
    pub fn clip_to_rows(&self, rows: f32x4, next_rows: f32x4) -> EdgeRowSegment {
        let top = clamp(rows, self.top, self.bottom);
        let height = clamp(next_rows, self.top, self.bottom) - top;
        let top_x = self.x + (top - self.y) * self.dx_dy;
        EdgeRowSegment {
            // Rounding can put an edge on the left boundary just outside it.
            left: max_zero(top_x + (height * self.dx_dy).fast_min(f32x4::ZERO)),
            width: height * self.abs_dx_dy,
            height,
            area_scale: self.area_scale,
        }
    }
}

/// The bounding box of the part of an edge that lies in one scanline, for one scanline a lane.
#[derive(Clone, Copy)]
pub struct EdgeRowSegment {
    pub left: f32x4,
    pub width: f32x4,
    /// Zero if the edge does not cross the scanline.
    pub height: f32x4,
    area_scale: f32x4,
}

impl EdgeRowSegment {
    /// Returns the signed area between the segment and a vertical line at `x` to its right. The
    /// difference between `x + 1` and `x` is the coverage of that pixel.
    #[inline(always)]
    pub fn area_up_to(&self, x: f32x4) -> f32x4 {
        let distance = max_zero(x - self.left);
        let triangle_width = distance.fast_min(self.width);
        triangle_width * self.area_scale * (distance + distance - triangle_width)
    }
}
