//! Hit testing by ray casts: the point under a pixel, and the visibility of a point.

use glam::{Vec2, Vec3};

use super::camera::Camera;
use crate::geometry::bvh::Query;
use crate::geometry::prepared_mesh::{PreparedMesh, SurfacePoint, gather_corners};

/// Defines the near plane. It is ten times nearer to the eye than any point of the mesh can be.
const MAX_PERSPECTIVE_SCALE: f32 = 1010.0;

/// Returns the nearest point of the mesh that projects to `pixel`.
pub fn pick_surface(model: &PreparedMesh, camera: &Camera, pixel: Vec2) -> Option<SurfacePoint> {
    let origin = camera.unproject(pixel);
    // No point of the mesh is farther than this from `origin`.
    let max_distance = origin.length() + 1.0;
    let direction = camera.to_eye(origin).try_normalize()?;
    model.cast_ray(origin, direction, -max_distance, Query::Last)
}

/// The outcome of a visibility test.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    /// The ray to the eye misses the bounding sphere.
    Clear,
    /// The ray enters the bounding sphere, but misses the mesh.
    Visible,
    /// The ray hits the mesh.
    Occluded,
    /// The ray hits the inscribed sphere.
    Blocked,
    /// The point is not in front of the eye, so it has no projection.
    BehindEye,
}

impl Visibility {
    pub fn is_visible(self) -> bool {
        matches!(self, Self::Clear | Self::Visible)
    }
}

/// Tests whether the mesh occludes `point`, by more than `depth_bias` along the ray to the eye.
#[inline(never)]
pub fn test_visibility(
    model: &PreparedMesh,
    camera: &Camera,
    point: Vec3,
    depth_bias: f32,
) -> Visibility {
    let direction = camera.to_eye(point).normalize();
    let closest_approach = (point + direction * (-point.dot(direction)).max(depth_bias)).length();
    if !(0.0..MAX_PERSPECTIVE_SCALE).contains(&camera.perspective_scale(point)) {
        Visibility::BehindEye
    } else if closest_approach < model.bvh().inner_radius {
        Visibility::Blocked
    } else if closest_approach > 1.0 {
        Visibility::Clear
    } else if model
        .cast_ray(point, direction, depth_bias, Query::Any)
        .is_some()
    {
        Visibility::Occluded
    } else {
        Visibility::Visible
    }
}

/// Returns whether `point` is visible. It may be slightly below the surface, as computed or rounded
/// coordinates are.
pub fn is_visible_near_surface(model: &PreparedMesh, camera: &Camera, point: Vec3) -> bool {
    let point = snap_quad_center(model, point).unwrap_or(point);
    test_visibility(model, camera, point, 0.1 * model.max_face_radius + 1e-5).is_visible()
}

/// Returns the midpoint of a quad's diagonal if `point` is the mean of its corners. On a non-planar
/// quad the mean lies below the surface, but it is the usual anchor for a label.
fn snap_quad_center(model: &PreparedMesh, point: Vec3) -> Option<Vec3> {
    let mesh = &model.mesh;
    // Only the uncut faces of a cube sphere or a UV sphere are quads that may not be planar.
    if !(mesh.face_count + 1..=2 * mesh.face_count).contains(&mesh.triangles.len()) {
        return None;
    }
    let triangle = model.find_surface(point.normalize()).triangle;
    let first = triangle - usize::from(mesh.continues_fan(triangle));
    let is_quad = !mesh.continues_fan(first)
        && mesh.continues_fan(first + 1)
        && !mesh.continues_fan(first + 2);
    let is_center = model.facet_center(first).distance(point) <= 0.01 * model.max_face_radius;
    (is_quad && is_center).then(|| {
        let [from, _, to] = gather_corners(mesh, &mesh.positions, first);
        from.midpoint(to)
    })
}
