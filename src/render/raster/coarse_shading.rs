//! Adaptive coarse pixel shading (after Vaidyanathan et al. 2014) for smooth spheres.
//!
//! The shader runs on a grid with one sample for each tile of 4 × 4 pixels. Where the second
//! differences of those samples are small, a tile is their bilinear interpolation. The other tiles,
//! along the silhouette, pattern borders and sharp highlights, are left to per-pixel shading.

use std::ops::Range;

use bytemuck::{cast, cast_slice, pod_read_unaligned};
use glam::{Vec2, Vec3};
use wide::{f32x4, i16x8, u8x16};

use super::aligned_buffer::AlignedBuffer;
use super::binning::Band;
use super::composite::{Quad, add_premultiplied};
use super::target::{Target, get_quad};
use crate::frame::primitive::MeshLayer;
use crate::geometry::prepared_mesh::gather_corners;
use crate::image::packing::unpack_colors;
use crate::math::simd::{
    LANE_INDICES, LoopConstants, Vec3x4, clamp, max_zero, round_to_u32, splat,
};
use crate::shading::surface::TriangleShader;

/// Below this radius in pixels, the sharpest highlight could fall between two samples.
pub const MIN_COARSE_RADIUS: f32 = 128.0;
/// The fraction bits of a sample's channels.
const FRACTION_BITS: u32 = 6;
/// In 8-bit levels. The interpolation error of a smooth function is an eighth of this on each axis.
const MAX_SECOND_DIFFERENCE: i16 = 3;

/// RGBA in fixed point. Alpha is 255, or 0 if the sample misses the mesh.
type Sample = [i16; 4];

/// The sample grid, in row-major order. It starts one sample above and to the left of the target,
/// and sample (1, 1) is the centre of the target's first pixel.
#[derive(Default)]
pub struct CoarseGrid {
    /// A multiple of four.
    width: usize,
    /// The position of sample (0, 0), in image coordinates.
    origin: Vec2,
    /// The first scanline of the target.
    first_row: usize,
    /// The view-space z/w of each sample, or zero if it misses the mesh. All are zero between frames.
    depths: AlignedBuffer<f32>,
    samples: AlignedBuffer<Sample>,
    /// One a sample: whether it is on the mesh and has small second differences.
    is_smooth: AlignedBuffer<u8>,
    /// One a tile, in rows of `width`: whether it has been interpolated. Empty if the grid is unused.
    is_interpolated: Vec<bool>,
}

impl CoarseGrid {
    /// Marks every tile for per-pixel shading.
    pub fn reset(&mut self) {
        self.is_interpolated.clear();
    }

    /// Returns whether every tile under the bounding box of the triangle `corners` is interpolated.
    #[inline(always)]
    pub fn covers(&self, [a, b, c]: [Vec2; 3]) -> bool {
        if self.is_interpolated.is_empty() {
            return false;
        }
        let to_tile = |point: Vec2| {
            let offset = point - self.origin - 3.5;
            max_zero(f32x4::from_array([offset.x, offset.y, 0.0, 0.0]) * splat(0.25)).floor()
        };
        let (a, b, c) = (to_tile(a), to_tile(b), to_tile(c));
        let [left, top, ..] = round_to_u32(a.fast_min(b).fast_min(c)).to_array();
        let [right, bottom, ..] = round_to_u32(a.fast_max(b).fast_max(c)).to_array();
        (top..bottom + 1).all(|strip| {
            let flags = &self.is_interpolated[strip as usize * self.width..];
            flags[left as usize..right as usize + 1]
                .iter()
                .all(|&is_interpolated| is_interpolated)
        })
    }

    /// Returns the first run of `columns` that still needs shading, in the strip whose
    /// top is the image's scanline `row`.
    #[inline(always)]
    pub fn find_unshaded_run(&self, columns: &Range<usize>, row: usize) -> Option<Range<usize>> {
        let (mut start, mut end) = (columns.start, columns.end);
        if !self.is_interpolated.is_empty() {
            let flags = &self.is_interpolated[(row - self.first_row) / 4 * self.width..];
            let skip_tiles = |mut column: usize, is_interpolated: bool| {
                while column < columns.end && flags[column / 4] == is_interpolated {
                    column = (column | 3) + 1;
                }
                column.min(columns.end)
            };
            start = skip_tiles(start, true);
            end = skip_tiles(start, false);
        }
        (start < end).then_some(start..end)
    }

    /// Runs `shader` on the grid over `target`, and selects the tiles to interpolate.
    #[inline(never)]
    pub fn shade(&mut self, layer: &MeshLayer, shader: &TriangleShader, target: &Target) {
        self.width = (target.quad_count() + 7).next_multiple_of(4);
        self.origin = Vec2::new(target.columns.start as f32, target.rows.start as f32) - 3.5;
        self.first_row = target.rows.start;
        let height = target.rows.len() / 4 + 4;
        let sample_count = self.width * height;
        self.depths.ensure_length(sample_count);
        self.samples.ensure_length(sample_count);
        self.is_smooth.ensure_length(sample_count);
        self.is_interpolated.resize(sample_count, false);

        self.rasterize_depths(layer, height);
        self.shade_samples(layer, shader, height);
        self.classify_samples(sample_count);
        // A tile is interpolated if it is complete and its four corner samples are smooth.
        let (width, tile_count) = (self.width, target.columns.len() / 4);
        for strip in 0..target.rows.len() / 4 {
            let is_smooth = &self.is_smooth[(strip + 1) * width + 1..];
            let mut is_left_smooth = is_smooth[0] & is_smooth[width];
            for (quad_index, flag) in self.is_interpolated[strip * width..][..tile_count]
                .iter_mut()
                .enumerate()
            {
                let is_right_smooth = is_smooth[quad_index + 1] & is_smooth[quad_index + 1 + width];
                *flag =
                    std::mem::replace(&mut is_left_smooth, is_right_smooth) & is_right_smooth != 0;
            }
        }
    }

    /// Point-samples the triangles with edge functions (Pineda 1988).
    #[inline(never)]
    fn rasterize_depths(&mut self, layer: &MeshLayer, height: usize) {
        let (mesh, camera, width) = (&layer.model.mesh, layer.camera, self.width);
        let depths = &mut self.depths[..width * height];
        let origin =
            f32x4::from_array([self.origin.x, self.origin.y, self.origin.x, self.origin.y]);
        // The margin keeps the last vector of a row inside it.
        let limits = f32x4::from_array([(width - 3) as f32, height as f32, 0.0, 0.0]);
        for (triangle, _) in layer
            .faces
            .colors
            .iter()
            .enumerate()
            .filter(|(_, color)| color.a != 0)
        {
            let to_grid = |point: Vec2| {
                (f32x4::from_array([point.x, point.y, point.x, point.y]) - origin) * splat(0.25)
            };
            let [a, b, c] = gather_corners(mesh, layer.points, triangle);
            let (a, b, c) = (to_grid(a), to_grid(b), to_grid(c));
            let to_indices =
                |corner: f32x4| round_to_u32(clamp(corner.ceil(), f32x4::ZERO, limits)).to_array();
            let [left, top, ..] = to_indices(a.fast_min(b).fast_min(c));
            let [right, bottom, ..] = to_indices(a.fast_max(b).fast_max(c));
            if left == right || top == bottom {
                continue;
            }

            let ([ax, ay, ..], [bx, by, ..], [cx, cy, ..]) =
                (a.to_array(), b.to_array(), c.to_array());
            let (ab, ac) = (Vec2::new(bx - ax, by - ay), Vec2::new(cx - ax, cy - ay));
            let inverse_area = 1.0 / ab.perp_dot(ac);
            let (ab, ac) = (ab * inverse_area, ac * inverse_area);
            let get_depth = |position: Vec3| {
                splat(camera.eye.dot(position) * camera.perspective_scale(position))
            };
            let [a, b, c] = gather_corners(mesh, &mesh.positions, triangle);
            let (depth, b_depth, c_depth) = (get_depth(a), get_depth(b), get_depth(c));
            for column in (left..right).step_by(4) {
                let x = LANE_INDICES + splat(column as f32 - ax);
                let y = splat(top as f32 - ay);
                // The barycentric coordinates of the second and third corner.
                let (mut u, mut v) = (
                    x * splat(ac.y) - y * splat(ac.x),
                    y * splat(ab.x) - x * splat(ab.y),
                );
                for row in top..bottom {
                    let index = row as usize * width + column as usize;
                    let depths = &mut depths[index..index + 4].as_chunks_mut().0[0];
                    // The tolerance closes the cracks that rounding leaves between triangles.
                    let is_inside = u
                        .fast_min(v)
                        .fast_min(f32x4::ONE - u - v)
                        .simd_gt(splat(-1e-4));
                    let depth = depth + (b_depth - depth) * u + (c_depth - depth) * v;
                    *depths = is_inside
                        .select(depth, f32x4::from_array(*depths))
                        .to_array();
                    (u, v) = (u - splat(ac.x), v + splat(ab.x));
                }
            }
        }
    }

    /// Unprojects and shades the samples, and zeroes `depths`.
    #[inline(never)]
    fn shade_samples(&mut self, layer: &MeshLayer, shader: &TriangleShader, height: usize) {
        let camera = layer.camera;
        let (ddx, ddy) = (
            camera.rotation.row(0) / camera.scale,
            camera.rotation.row(1) / -camera.scale,
        );
        let (ddx, ddy, eye) = (
            Vec3x4::splat(ddx),
            Vec3x4::splat(ddy),
            Vec3x4::splat(camera.eye),
        );
        let (origin, constants) = (self.origin - camera.center, LoopConstants::new());
        let depths = self.depths.as_chunks_mut().0;
        let samples: &mut [[i16x8; 2]] = bytemuck::cast_slice_mut(&mut self.samples);
        for row in 0..height {
            let row_start = ddy * splat(origin.y + 4.0 * row as f32);
            let mut x = LANE_INDICES * splat(4.0) + splat(origin.x);
            for index in row * self.width / 4..(row + 1) * self.width / 4 {
                let depth = f32x4::from_array(std::mem::take(&mut depths[index]));
                let is_hit = depth.simd_ne(f32x4::ZERO);
                samples[index] = [i16x8::ZERO; 2];
                if is_hit.any() {
                    let inverse_w = f32x4::ONE + depth * splat(camera.inverse_distance);
                    let position = (row_start + ddx * x + eye * depth) * (f32x4::ONE / inverse_w);
                    let scale = splat((1 << FRACTION_BITS) as f32);
                    let rgb = shader.shade(position, position * splat(layer.facing.normal_sign()))
                        * scale;
                    let [a, b, c, d] = f32x4::transpose([
                        max_zero(rgb.x),
                        max_zero(rgb.y),
                        max_zero(rgb.z),
                        is_hit & (splat(255.0) * scale),
                    ]);
                    samples[index] = [
                        constants.round_to_i16x8(a, b),
                        constants.round_to_i16x8(c, d),
                    ];
                }
                x += splat(16.0);
            }
        }
    }

    /// Sets `is_smooth`, two samples at a time.
    #[inline(never)]
    fn classify_samples(&mut self, sample_count: usize) {
        let (samples, width) = (&self.samples[..sample_count], self.width);
        let limit = MAX_SECOND_DIFFERENCE << FRACTION_BITS;
        let limit = i16x8::from_array([limit, limit, limit, limit, limit, limit, limit, limit]);
        for index in (width..sample_count - width).step_by(2) {
            let center = load_pair(samples, index);
            let horizontal =
                load_pair(samples, index - 1) + load_pair(samples, index + 1) - center - center;
            let vertical = load_pair(samples, index - width) + load_pair(samples, index + width)
                - center
                - center;
            let exceeds_limit = horizontal.abs().max(vertical.abs()).simd_gt(limit);
            let [first, second]: [u64; 2] = cast(exceeds_limit);
            self.is_smooth[index] = u8::from((first == 0) & (samples[index][3] != 0));
            self.is_smooth[index + 1] = u8::from((second == 0) & (samples[index + 1][3] != 0));
        }
    }

    /// Adds the interpolated tiles of `band`, scaled by `opacity`, to `target`, where they are black.
    #[inline(never)]
    pub fn interpolate_tiles(&self, band: &Band, opacity: f32, target: &mut Target) {
        if self.is_interpolated.is_empty() {
            return;
        }
        let (width, stride, is_opaque) = (
            self.width,
            target.stride,
            opacity.to_bits() == 1_f32.to_bits(),
        );
        for row in (band.first_row..band.first_row + band.row_count).step_by(4) {
            let strip = (row - self.first_row) / 4;
            let samples = &self.samples[(strip + 1) * width + 1..];
            let pixels = &mut target.pixels[row * stride + target.columns.start..];
            for (quad_index, &is_interpolated) in self.is_interpolated[strip * width..][..width]
                .iter()
                .enumerate()
            {
                if !is_interpolated {
                    continue;
                }
                let [mut left, mut right] = interpolate_row(load_pair(samples, quad_index));
                let [bottom_left, bottom_right] =
                    interpolate_row(load_pair(samples, quad_index + width));
                let (left_step, right_step) =
                    ((bottom_left - left) >> 2, (bottom_right - right) >> 2);
                let mut next_row = || -> Quad {
                    let colors = u8x16::narrow_i16x8(left >> FRACTION_BITS, right >> FRACTION_BITS);
                    (left, right) = (left + left_step, right + right_step);
                    cast(colors)
                };
                let (a, b, c, d, start) = (
                    next_row(),
                    next_row(),
                    next_row(),
                    next_row(),
                    4 * quad_index,
                );
                if is_opaque {
                    *get_quad(pixels, start) = a;
                    *get_quad(pixels, start + stride) = b;
                    *get_quad(pixels, start + 2 * stride) = c;
                    *get_quad(pixels, start + 3 * stride) = d;
                } else {
                    for (row, &colors) in [a, b, c, d].iter().enumerate() {
                        let quad = get_quad(pixels, start + row * stride);
                        *quad = add_premultiplied(
                            *quad,
                            unpack_colors(colors).0,
                            splat(opacity),
                            LoopConstants::new(),
                        );
                    }
                }
            }
        }
    }
}

/// Loads `samples[index]` and the next one.
#[inline(always)]
fn load_pair(samples: &[Sample], index: usize) -> i16x8 {
    pod_read_unaligned(cast_slice(&samples[index..index + 2]))
}

/// Interpolates a `pair` of samples at 0, 1/4, 1/2 and 3/4, and adds the bias for rounding.
#[inline(always)]
fn interpolate_row(pair: i16x8) -> [i16x8; 2] {
    const BIAS: i16x8 = i16x8::from_array([1 << (FRACTION_BITS - 1); 8]);
    let [first, second]: [u64; 2] = cast(pair);
    let (first, second): (i16x8, i16x8) = (cast([first, first]), cast([second, second]));
    let difference = second - first;
    let left = first + BIAS + ((difference >> 2) & cast::<_, i16x8>([0, u64::MAX]));
    [left, left + (difference >> 1)]
}
