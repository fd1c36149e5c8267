//! Clipping of convex polygons against half-planes and against other convex polygons.

use std::ops::Range;

use glam::{Vec2, Vec3};
use wide::f32x4;

use crate::math::simd::{Vec3x4, splat};

/// A triangle as the intersection of three half-planes. Each lane holds the coefficients of one
/// signed distance `x * point.x + y * point.y + z`, which is positive inside. The last lane repeats
/// the first.
#[derive(Clone, Copy)]
pub struct HalfPlanes(Vec3x4);

impl HalfPlanes {
    /// Takes corners that are counter-clockwise in the image.
    #[inline(never)]
    pub fn from_triangle([a, b, c]: [Vec2; 3]) -> Self {
        let (x, y) = (
            f32x4::from_array([a.x, b.x, c.x, a.x]),
            f32x4::from_array([a.y, b.y, c.y, a.y]),
        );
        let normal_x = f32x4::from_array([b.y, c.y, a.y, b.y]) - y;
        let normal_y = x - f32x4::from_array([b.x, c.x, a.x, b.x]);
        let offset = f32x4::ZERO - (normal_x * x + normal_y * y);
        let length = (normal_x * normal_x + normal_y * normal_y + splat(1e-30)).sqrt();
        Self(Vec3x4::new(normal_x, normal_y, offset) * (f32x4::ONE / length))
    }

    #[inline(always)]
    pub fn signed_distances(&self, point: Vec2) -> f32x4 {
        self.0.x * splat(point.x) + self.0.y * splat(point.y) + self.0.z
    }
}

/// The indices of a convex polygon's vertices in a [`Clipper`].
pub type PolygonRange = Range<usize>;

/// An arena for the polygons that clipping produces.
#[derive(Default)]
pub struct Clipper {
    vertices: Vec<Vec2>,
    /// Polygons that [`subtract`](Self::subtract) has yet to test, each with its first occluder.
    stack: Vec<(PolygonRange, usize)>,
}

impl Clipper {
    /// Discards all polygons and stores `vertices` as the first.
    pub fn reset(&mut self, vertices: &[Vec2]) -> PolygonRange {
        self.vertices.clear();
        self.vertices.reserve(1024);
        self.vertices.extend_from_slice(vertices);
        0..vertices.len()
    }

    /// Returns the part of `polygon` in the rectangle from the origin to `size`.
    pub fn clip_to_viewport(&mut self, mut polygon: PolygonRange, size: Vec2) -> PolygonRange {
        for half_plane in [
            Vec3::X,
            Vec3::Y,
            Vec3::new(-1.0, 0.0, size.x),
            Vec3::new(0.0, -1.0, size.y),
        ] {
            polygon = self.clip(polygon, half_plane);
        }
        for vertex in &mut self.vertices[polygon.clone()] {
            // Removes the rounding error of the intersections.
            *vertex = vertex.max(Vec2::ZERO).min(size);
        }
        polygon
    }

    /// Visits disjoint convex polygons whose union is `polygon` minus all `occluders`. Overlaps and
    /// remainders that are narrower than `epsilon` are ignored.
    #[inline(never)]
    pub fn subtract(
        &mut self,
        polygon: PolygonRange,
        occluders: &[HalfPlanes],
        epsilon: f32,
        visit: &mut dyn FnMut(&[Vec2]),
    ) {
        self.stack.reserve(64);
        self.stack.push((polygon, 0));
        'polygons: while let Some((mut polygon, first_occluder)) = self.stack.pop() {
            for (index, occluder) in occluders.iter().enumerate().skip(first_occluder) {
                let (mut min, mut max) = (splat(f32::MAX), splat(f32::MIN));
                for &vertex in &self.vertices[polygon.clone()] {
                    let distances = occluder.signed_distances(vertex);
                    (min, max) = (min.fast_min(distances), max.fast_max(distances));
                }
                if max.simd_le(splat(epsilon)).any() {
                    continue;
                }
                // Split off the part outside each half-plane. What is left lies inside all three.
                let mut crossed_lanes = min.simd_lt(splat(-epsilon)).to_bitmask() & 0b111;
                while crossed_lanes != 0 {
                    let half_plane = occluder.0.lane(crossed_lanes.trailing_zeros() as usize);
                    let outside = self.clip(polygon.clone(), -half_plane);
                    self.stack.push((outside, index + 1));
                    crossed_lanes &= crossed_lanes - 1;
                    if crossed_lanes != 0 {
                        polygon = self.clip(polygon, half_plane);
                    }
                }
                continue 'polygons;
            }
            if polygon.len() >= 3 {
                visit(&self.vertices[polygon]);
            }
        }
    }

    /// Returns the part of `polygon` where `half_plane · (x, y, 1)` is positive (Sutherland and
    /// Hodgman 1974).
    #[inline(never)]
    fn clip(&mut self, polygon: PolygonRange, half_plane: Vec3) -> PolygonRange {
        let start = self.vertices.len();
        let mut from = self.vertices[polygon.clone()]
            .last()
            .copied()
            .unwrap_or_default();
        let mut from_distance = half_plane.dot(from.extend(1.0));
        for index in polygon {
            let to = self.vertices[index];
            let to_distance = half_plane.dot(to.extend(1.0));
            if (from_distance > 0.0) != (to_distance > 0.0) {
                self.vertices
                    .push(from + (to - from) * (from_distance / (from_distance - to_distance)));
            }
            if to_distance > 0.0 {
                self.vertices.push(to);
            }
            (from, from_distance) = (to, to_distance);
        }
        start..self.vertices.len()
    }
}
