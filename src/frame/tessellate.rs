//! Approximates per-pixel shading with vector graphics, by adaptive subdivision.
//!
//! A triangle is split along the boundaries of its pattern, then subdivided until one linear gradient
//! matches its colours.

use glam::{Vec2, Vec3};
use wide::f32x4;

use super::primitive::MeshLayer;
use crate::image::Color;
use crate::image::packing::pack_opaque;
use crate::math::simd::Vec3x4;
use crate::shading::surface::TriangleShader;

/// The maximum error of a gradient at its sample points, in levels of 255.
const COLOR_TOLERANCE: f32 = 2.5;
/// The maximum distance between a curved pattern boundary and its chords, in pixels.
const BOUNDARY_TOLERANCE: f32 = 0.15;
/// Triangles whose edges are all shorter than this many pixels are not subdivided.
const MIN_EDGE_LENGTH: f32 = 3.0;
/// Bounds the output at 4⁷ pieces a triangle, at any zoom.
const MAX_DEPTH: u32 = 7;

/// A region is a bit mask of the pattern boundaries on whose positive side it lies.
pub const REGION_COUNT: u32 = 16;

/// A linear gradient between two points. It is a solid colour if both stops have the same one.
#[derive(Clone, Copy)]
pub struct LinearGradient {
    pub points: [Vec2; 2],
    pub colors: [Color; 2],
}

#[derive(Clone, Copy)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
}

impl Vertex {
    #[inline(never)]
    fn lerp(&self, other: &Self, t: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, t),
            normal: self.normal.lerp(other.normal, t),
        }
    }
}

struct Tessellator<'a> {
    layer: &'a MeshLayer<'a>,
    region: Option<u32>,
    visit: &'a mut dyn FnMut(&[Vec2], LinearGradient),
}

/// Visits convex polygons, clipped to the viewport, that approximate the triangle of `shader`.
/// `region` selects the part on one side of each pattern boundary; see [`REGION_COUNT`].
pub fn tessellate(
    layer: &MeshLayer,
    shader: &TriangleShader,
    region: Option<u32>,
    visit: &mut dyn FnMut(&[Vec2], LinearGradient),
) {
    let vertices = [0, 1, 2].map(|corner| Vertex {
        position: shader.positions[corner],
        normal: shader.normals[corner],
    });
    Tessellator {
        layer,
        region,
        visit,
    }
    .split_at_boundary(shader, &vertices, 0, 0);
}

impl Tessellator<'_> {
    /// Splits along each boundary of the pattern from index `boundary` on (marching triangles).
    fn split_at_boundary(
        &mut self,
        shader: &TriangleShader,
        vertices: &[Vertex; 3],
        boundary: usize,
        depth: u32,
    ) {
        let centroid = get_centroid(vertices).position;
        let Some(pattern) = shader.pattern.filter(|pattern| pattern.has_boundaries()) else {
            if self.region.is_none_or(|region| region == 0) {
                self.fit_gradient(shader, vertices, depth);
            }
            return;
        };
        if boundary == 4 {
            let signs = pattern
                .boundary_distances(centroid)
                .simd_gt(f32x4::ZERO)
                .to_bitmask();
            if self.region.is_none_or(|region| region == signs) {
                self.fit_gradient(&shader.with_pattern_at(centroid), vertices, depth);
            }
            return;
        }
        // Scaling by the length makes the distance to a planar boundary linear in the position.
        let get_distance = |position: Vec3| {
            pattern.boundary_distances(position).to_array()[boundary] * position.length()
        };
        let distances = vertices.map(|vertex| get_distance(vertex.position));
        let mean_distance = (distances[0] + distances[1] + distances[2]) / 3.0;
        let is_near = vertices
            .iter()
            .any(|vertex| vertex.position.distance(centroid) > get_distance(centroid).abs());
        let is_curved = (get_distance(centroid) - mean_distance).abs() * self.layer.camera.scale
            > BOUNDARY_TOLERANCE;
        if is_near && is_curved && depth < MAX_DEPTH {
            for part in &subdivide(vertices) {
                self.split_at_boundary(shader, part, boundary, depth + 1);
            }
            return;
        }
        let is_positive = |corner: usize| distances[corner % 3] > 0.0;
        let Some(apex) = (0..3).find(|&corner| {
            is_positive(corner) != is_positive(corner + 1)
                && is_positive(corner) != is_positive(corner + 2)
        }) else {
            return self.split_at_boundary(shader, vertices, boundary + 1, depth);
        };
        let (next, last) = ((apex + 1) % 3, (apex + 2) % 3);
        let intersect = |corner: usize| {
            vertices[apex].lerp(
                &vertices[corner],
                distances[apex] / (distances[apex] - distances[corner]),
            )
        };
        let (p, q) = (intersect(next), intersect(last));
        for part in &[
            [vertices[apex], p, q],
            [p, vertices[next], vertices[last]],
            [p, vertices[last], q],
        ] {
            self.split_at_boundary(shader, part, boundary + 1, depth);
        }
    }

    /// Emits the triangle with the gradient through its corner colours, or subdivides it if the
    /// gradient misses the colour of a corner, an edge midpoint or the centroid.
    fn fit_gradient(&mut self, shader: &TriangleShader, vertices: &[Vertex; 3], depth: u32) {
        let parts = subdivide(vertices);
        let [[a, ab, ca], [_, b, bc], [.., c], _] = parts;
        let samples = [a, b, c, ab, bc, ca, get_centroid(vertices)].map(|vertex| {
            let color = shader.shade(Vec3x4::splat(vertex.position), Vec3x4::splat(vertex.normal));
            (
                self.layer.camera.project(vertex.position),
                color.clamp_rgb().lane(0),
            )
        });
        let [
            (a, color_a),
            (b, color_b),
            (c, color_c),
            ..,
            (_, centroid_color),
        ] = samples;
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        // A sliver of under a hundredth of a pixel lies along a boundary, where its colour is arbitrary.
        let size = (max - min).max_element();
        if !self.layer.clip_rect.intersects(min, max)
            || (b - a).perp_dot(c - a).abs() <= 0.01 * size.min(1.0) * size
        {
            return;
        }

        // The gradient's axis is the screen-space gradient of the sum of the channels.
        let axis = ((b - a) * (color_c - color_a).element_sum()
            - (c - a) * (color_b - color_a).element_sum())
        .perp();
        let axis = axis.normalize_or(Vec2::X);
        let (mut start, mut end) = (samples[0], samples[0]);
        for &sample in &samples[1..3] {
            start = if axis.dot(sample.0 - start.0) < 0.0 {
                sample
            } else {
                start
            };
            end = if axis.dot(sample.0 - end.0) > 0.0 {
                sample
            } else {
                end
            };
        }
        let length = axis.dot(end.0 - start.0);
        let (mut gradient_error, mut solid_error) = (0.0_f32, 0.0_f32);
        for (point, color) in samples {
            let approximation = start.1.lerp(end.1, axis.dot(point - start.0) / length);
            gradient_error = gradient_error.max((color - approximation).abs().max_element());
            solid_error = solid_error.max((color - centroid_color).abs().max_element());
        }
        if solid_error <= COLOR_TOLERANCE || size < MIN_EDGE_LENGTH {
            (start.1, end.1) = (centroid_color, centroid_color);
        } else if gradient_error > COLOR_TOLERANCE && depth < MAX_DEPTH {
            return parts
                .iter()
                .for_each(|part| self.fit_gradient(shader, part, depth + 1));
        }
        let gradient = LinearGradient {
            points: [start.0, start.0 + axis * length],
            colors: [start.1, end.1].map(pack_opaque),
        };
        self.layer
            .clip_rect
            .clip_polygon(&[a, b, c], &mut |points| (self.visit)(points, gradient));
    }
}

#[inline(never)]
fn get_centroid([a, b, c]: &[Vertex; 3]) -> Vertex {
    a.lerp(&b.lerp(c, 0.5), 2.0 / 3.0)
}

/// Splits a triangle into four at its edge midpoints: the corner triangles, then the central one.
#[inline(never)]
fn subdivide(&[a, b, c]: &[Vertex; 3]) -> [[Vertex; 3]; 4] {
    let (ab, bc, ca) = (a.lerp(&b, 0.5), b.lerp(&c, 0.5), c.lerp(&a, 0.5));
    [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
}
