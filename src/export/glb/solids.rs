//! Unlit solids for what an image draws in screen space: balls for dots, and tubes for lines.

use glam::Vec3;

use super::document::{Document, PbrMaterial, Primitive};
use crate::frame::overlays::OverlayParams;
use crate::frame::scaffold::{self, DOT_RADIUS};
use crate::geometry::generators::generate_base_mesh;
use crate::geometry::mesh::Mesh;
use crate::geometry::shape::{Method, Shape, ShapeParams};
use crate::image::Color;
use crate::math::trigonometry::sin_cos_degrees;

/// Sizes in CSS pixels convert as in an image where the bounding radius is this many pixels.
const PIXELS_PER_RADIUS: f32 = 150.0;
/// More markers or polylines than this get the coarsest solids, which bounds the file size.
const MAX_DETAILED_COUNT: usize = 1000;

/// Adds the markers, bars and arcs. `scale` is the bounding radius, the unit of their layout.
pub fn add_overlays(document: &mut Document, overlays: &OverlayParams, scale: f32) {
    let to_radius = |size: f32| size / (2.0 * PIXELS_PER_RADIUS);
    let (layout, mut solids) = (overlays.layout, Solids::new(scale));
    let is_detailed = overlays.markers.len().max(layout.polylines.len()) <= MAX_DETAILED_COUNT;
    let (frequency, side_count) = if is_detailed { (3, 6) } else { (1, 3) };
    for polyline in &layout.polylines {
        let (points, style) = (&layout.points[polyline.points.clone()], polyline.style);
        let color = style.color.unwrap_or(overlays.default_color);
        solids.add_tube(points, to_radius(style.width), side_count, color);
    }
    let ball = generate_ball(frequency);
    for (marker, &[_, top]) in overlays.markers.iter().zip(&layout.anchors) {
        let color = marker.color.unwrap_or(overlays.default_color);
        solids.add_ball(&ball, top, to_radius(marker.size), color);
    }
    solids.write(document, "overlays");
}

/// Adds the golden rectangles, with a ball on each corner at `radius` from the origin.
pub fn add_scaffold(document: &mut Document, radius: f32) {
    let (ball, mut dots) = (generate_ball(3), Solids::new(radius));
    for (sides, color) in (0..3).map(scaffold::get_rectangle) {
        // Viewers sort translucent nodes and not triangles, so each quadrant is a node.
        for signs in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
            let (short_side, long_side) = (sides[0] * signs[0], sides[1] * signs[1]);
            let corners = [Vec3::ZERO, short_side, short_side + long_side, long_side];
            let both_sides = [[0, 1, 2], [0, 2, 3], [0, 2, 1], [0, 3, 2]];
            let mut quadrant = Solids::new(radius);
            quadrant.add_mesh(&corners, &both_sides, color);
            quadrant.write(document, "scaffold");
            dots.add_ball(&ball, corners[2], DOT_RADIUS, color.opaque());
        }
    }
    dots.write(document, "scaffold");
}

fn generate_ball(frequency: u32) -> Mesh {
    generate_base_mesh(&ShapeParams {
        shape: Shape::Icosphere,
        frequency,
        method: Method::Projected,
        roundness: 1.0,
        sides: None,
        segments: None,
        size: Vec3::ONE,
    })
}

struct Solids {
    scale: f32,
    /// The opaque solids, then the translucent ones, which viewers draw without writing depth.
    primitives: [Primitive; 2],
}

impl Solids {
    fn new(scale: f32) -> Self {
        Self {
            scale,
            primitives: Default::default(),
        }
    }

    fn add_mesh(&mut self, positions: &[Vec3], triangles: &[[u32; 3]], color: Color) {
        let primitive = &mut self.primitives[usize::from(color.a < u8::MAX)];
        let first = primitive.positions.len() as u32;
        for &position in positions {
            primitive.positions.push(position * self.scale);
            primitive.colors.push(color);
        }
        for vertex in triangles.as_flattened() {
            primitive.indices.push(first + vertex);
        }
    }

    fn add_ball(&mut self, ball: &Mesh, center: Vec3, radius: f32, color: Color) {
        if radius > 0.0 {
            let positions = ball.positions.iter().map(|&unit| center + unit * radius);
            self.add_mesh(&positions.collect::<Vec<_>>(), &ball.triangles, color);
        }
    }

    /// Sweeps a regular polygon along `points`. Parallel transport keeps it from twisting.
    fn add_tube(&mut self, points: &[Vec3], radius: f32, side_count: u32, color: Color) {
        if radius <= 0.0 {
            return;
        }
        let (mut positions, mut triangles) = (Vec::new(), Vec::new());
        let (mut tangent, mut normal) = (Vec3::Y, Vec3::ZERO);
        for (index, &point) in points.iter().enumerate() {
            let next = points[(index + 1).min(points.len() - 1)];
            tangent = (next - points[index.saturating_sub(1)]).normalize_or(tangent);
            normal = normal
                .reject_from_normalized(tangent)
                .normalize_or(tangent.any_orthonormal_vector());
            let ring = positions.len() as u32;
            for side in 0..side_count {
                let (sin, cos) = sin_cos_degrees((360 * side / side_count) as f32);
                positions.push(point + (normal * cos + tangent.cross(normal) * sin) * radius);
                let [a, b] = [ring + side, ring + (side + 1) % side_count];
                if index > 0 {
                    triangles.push([a - side_count, b - side_count, b]);
                    triangles.push([a - side_count, b, a]);
                }
            }
        }
        let last_ring = positions.len() as u32 - side_count;
        for side in 2..side_count {
            triangles.push([0, side, side - 1]);
            triangles.push([0, side - 1, side].map(|vertex| last_ring + vertex));
        }
        self.add_mesh(&positions, &triangles, color);
    }

    fn write(self, document: &mut Document, name: &str) {
        for (primitive, suffix) in self.primitives.into_iter().zip(["", "-translucent"]) {
            let material = PbrMaterial {
                color: Color::WHITE,
                opacity: 1.0,
                is_unlit: true,
                image: None,
            };
            document.add_node(&format!("{name}{suffix}"), primitive, &material);
        }
    }
}
