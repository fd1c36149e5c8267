//! Clipping of polygons and line segments to the viewport.

use glam::Vec2;

use crate::view::viewport::Viewport;

/// The capacity of a [`ConvexPolygon`]. Clipping adds at most one vertex for each boundary.
const MAX_VERTEX_COUNT: usize = 32;

/// A small convex polygon on the stack.
#[derive(Clone, Copy, Default)]
pub struct ConvexPolygon {
    vertices: [Vec2; MAX_VERTEX_COUNT],
    vertex_count: usize,
}

impl ConvexPolygon {
    pub fn new(vertices: &[Vec2]) -> Self {
        let mut polygon = Self::default();
        for &vertex in vertices {
            polygon.push(vertex);
        }
        polygon
    }

    pub fn vertices(&self) -> &[Vec2] {
        &self.vertices[..self.vertex_count]
    }

    pub fn push(&mut self, vertex: Vec2) {
        self.vertices[self.vertex_count] = vertex;
        self.vertex_count += 1;
    }

    /// One step of Sutherland–Hodgman clipping: keeps the part where `signed_distance` is at least 0.
    #[inline(never)]
    pub fn clip(&self, signed_distance: &dyn Fn(Vec2) -> f32) -> Self {
        let mut clipped = Self::default();
        let mut from = self.vertices().last().copied().unwrap_or_default();
        let mut from_distance = signed_distance(from);
        for &to in self.vertices() {
            let to_distance = signed_distance(to);
            if (from_distance < 0.0) != (to_distance < 0.0) {
                clipped.push(from.lerp(to, from_distance / (from_distance - to_distance)));
            }
            if to_distance >= 0.0 {
                clipped.push(to);
            }
            (from, from_distance) = (to, to_distance);
        }
        clipped
    }
}

/// An axis-aligned clipping rectangle, in pixels.
#[derive(Clone, Copy)]
pub struct ClipRect {
    min: Vec2,
    max: Vec2,
}

impl ClipRect {
    /// Creates the rectangle of `viewport` plus a `guard_band` on each side, which keeps the strokes
    /// along a clipped boundary out of the image.
    pub fn new(viewport: Viewport, guard_band: f32) -> Self {
        Self {
            min: Vec2::splat(-guard_band),
            max: viewport.size() + guard_band,
        }
    }

    /// Returns whether the box from `min` to `max` lies inside.
    #[inline(always)]
    pub fn contains(&self, min: Vec2, max: Vec2) -> bool {
        (min.cmpge(self.min) & max.cmple(self.max)).all()
    }

    /// Returns whether the box from `min` to `max` overlaps the rectangle.
    #[inline(always)]
    pub fn intersects(&self, min: Vec2, max: Vec2) -> bool {
        self.contains(max, min)
    }

    /// Returns the signed distance of `point` from one of the four boundaries, positive inside.
    fn signed_distance(&self, point: Vec2, boundary: usize) -> f32 {
        [point - self.min, self.max - point][boundary / 2 % 2][boundary % 2]
    }

    /// Visits the part of the convex polygon `vertices` that lies inside, unless it is empty.
    #[inline(never)]
    pub fn clip_polygon(&self, vertices: &[Vec2], visit: &mut dyn FnMut(&[Vec2])) {
        if vertices.iter().all(|&vertex| self.contains(vertex, vertex)) {
            return visit(vertices);
        }
        let mut polygon = ConvexPolygon::new(vertices);
        for boundary in 0..4 {
            polygon = polygon.clip(&|point| self.signed_distance(point, boundary));
        }
        if polygon.vertex_count >= 3 {
            visit(polygon.vertices());
        }
    }

    /// Clips `segment` in place. Returns `false` if it lies outside.
    #[inline(never)]
    pub fn clip_segment(&self, segment: &mut [Vec2; 2]) -> bool {
        for boundary in 0..4 {
            let [from, to] = *segment;
            let (from_distance, to_distance) = (
                self.signed_distance(from, boundary),
                self.signed_distance(to, boundary),
            );
            match (from_distance < 0.0, to_distance < 0.0) {
                (true, true) => return false,
                (false, false) => {}
                (_, is_end_outside) => {
                    segment[usize::from(is_end_outside)] =
                        from.lerp(to, from_distance / (from_distance - to_distance));
                }
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    fn create_rect() -> ClipRect {
        ClipRect::new(Viewport::new(4, 2).unwrap(), 0.0)
    }

    #[test]
    fn clips_a_polygon_on_all_four_sides() {
        let mut area = 0.0;
        create_rect().clip_polygon(
            &[vec2(-9.0, -1.0), vec2(19.0, -1.0), vec2(2.0, 30.0)],
            &mut |vertices| {
                for (index, vertex) in vertices.iter().enumerate() {
                    area += vertex.perp_dot(vertices[(index + 1) % vertices.len()]) / 2.0;
                }
            },
        );
        assert!((area - 8.0).abs() < 1e-4, "{area}");
        create_rect().clip_polygon(
            &[vec2(5.0, 0.0), vec2(6.0, 0.0), vec2(5.0, 1.0)],
            &mut |_| panic!("outside"),
        );
    }

    #[test]
    fn clips_both_ends_of_a_segment() {
        let mut segment = [vec2(-2.0, 0.0), vec2(6.0, 2.0)];
        assert!(create_rect().clip_segment(&mut segment));
        assert!(
            segment[0].abs_diff_eq(vec2(0.0, 0.5), 1e-6)
                && segment[1].abs_diff_eq(vec2(4.0, 1.5), 1e-6)
        );
        assert!(!create_rect().clip_segment(&mut [vec2(3.0, -2.0), vec2(6.0, 1.0)]));
    }
}
