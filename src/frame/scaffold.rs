//! The scaffold: three perpendicular golden rectangles whose corners are the icosahedron's vertices.

use glam::{Mat3, Vec2, Vec3};

use super::draw_list::DrawList;
use super::primitive::Polygon;
use crate::image::Color;
use crate::math::trigonometry::sin_cos_degrees;
use crate::view::camera::Camera;
use crate::view::viewport::Viewport;

/// The radius of the dot on each corner, as a fraction of the silhouette's radius.
pub const DOT_RADIUS: f32 = 0.03;
const DOT_VERTEX_COUNT: usize = 24;
/// Adjacent quadrants overlap by this many pixels, which cancels the anti-aliasing seam.
const SEAM_OVERLAP: f32 = 0.14;
/// The half sides of a golden rectangle inscribed in the unit sphere.
const HALF_SHORT_SIDE: f32 = 0.525_731_1;
const HALF_LONG_SIDE: f32 = 0.850_650_8;
const COLORS: [Color; 3] = [
    Color::rgba(255, 48, 48, 190),
    Color::rgba(32, 200, 64, 190),
    Color::rgba(48, 96, 255, 190),
];
/// The normals of the rectangles, rotated so that one corner is on +y and the next is above +z.
const AXES: Mat3 = Mat3::from_cols(
    Vec3::X,
    Vec3::new(0.0, HALF_SHORT_SIDE, -HALF_LONG_SIDE),
    Vec3::new(0.0, HALF_LONG_SIDE, HALF_SHORT_SIDE),
);

/// Returns the two half sides and the colour of rectangle `plane`, from 0 to 2.
#[cfg(feature = "toolkit")]
pub fn get_rectangle(plane: usize) -> ([Vec3; 2], Color) {
    let short_side = AXES.col((plane + 1) % 3) * HALF_SHORT_SIDE;
    let long_side = AXES.col((plane + 2) % 3) * HALF_LONG_SIDE;
    ([short_side, long_side], COLORS[plane])
}

/// The passes in back-to-front order. Corners lie on the bounding sphere, so each dot is either
/// behind all the quadrants or in front of the whole mesh.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    FarDots,
    Quadrants,
    NearDots,
}

/// Appends the polygons of `pass` back to front, with the corners at `radius` from the origin.
pub fn push_scaffold(
    draw_list: &mut DrawList,
    pass: Pass,
    radius: f32,
    camera: &Camera,
    viewport: Viewport,
) {
    // The rectangles intersect, so they are split into quadrants, as in a BSP tree. On each axis a
    // quadrant is on the far side (−1), in the plane (0) or on the near side (1). Counting through
    // these in base 3 traverses the tree back to front.
    for index in 0..27 {
        let signs = [index / 9 - 1, index / 3 % 3 - 1, index % 3 - 1];
        let Some(plane) = signs.iter().position(|&sign| sign == 0) else {
            continue;
        };
        let get_side = |axis_offset: usize, length: f32| {
            let axis = (plane + axis_offset) % 3;
            let direction = AXES.col(axis);
            direction * (signs[axis] as f32 * radius * length.copysign(direction.dot(camera.eye)))
        };
        let (short_side, long_side) = (get_side(1, HALF_SHORT_SIDE), get_side(2, HALF_LONG_SIDE));
        if short_side == Vec3::ZERO || long_side == Vec3::ZERO {
            continue;
        }
        let corner = short_side + long_side;
        let mut points = [Vec2::ZERO; DOT_VERTEX_COUNT];
        let (vertex_count, color, normal, center) = if pass == Pass::Quadrants {
            // The upper limit keeps the overlap inside the mesh on a tiny image.
            let overlap = (SEAM_OVERLAP / camera.scale).min(0.01);
            let short_start = short_side * (-overlap / HALF_SHORT_SIDE);
            let long_start = long_side * (-overlap / HALF_LONG_SIDE);
            let outline = [
                short_start + long_start,
                short_side + long_start,
                corner,
                short_start + long_side,
            ];
            for (point, position) in points.iter_mut().zip(outline) {
                *point = camera.project(position);
            }
            (outline.len(), COLORS[plane], AXES.col(plane), corner / 2.0)
        } else if (corner.dot(camera.to_eye(corner)) > 0.0) == (pass == Pass::NearDots) {
            for (vertex, point) in points.iter_mut().enumerate() {
                let (sin, cos) = sin_cos_degrees((vertex * 360 / DOT_VERTEX_COUNT) as f32);
                *point =
                    camera.project(corner) + Vec2::new(sin, cos) * (DOT_RADIUS * camera.radius);
            }
            (DOT_VERTEX_COUNT, COLORS[plane].opaque(), camera.eye, corner)
        } else {
            continue;
        };
        let polygon = Polygon {
            points: &points[..vertex_count],
            color,
            face: None,
            normal: camera.rotation * normal,
            center: camera.rotation * center,
        };
        draw_list.push_polygon(&polygon, viewport);
    }
}
