//! The model-view rotation and the projection, from mesh space to pixels.

use glam::{Mat3, Vec2, Vec3};
use wide::f32x4;

use super::viewport::Viewport;
use crate::keyword::keyword_enum;
use crate::math::simd::{Vec3x4, splat};
use crate::math::trigonometry::sin_cos_degrees;

/// The diameter of the fitted silhouette at a zoom of 1, as a fraction of the image's shorter side.
pub const FILL_FRACTION: f32 = 0.9;

keyword_enum! {
    /// The projection from view space to the image.
    Projection for "projection" {
        /// Size is inversely proportional to depth.
        Perspective = "perspective",
        /// Size is independent of depth.
        Orthographic = "orthographic",
    }
}

keyword_enum! {
    /// The sphere that is fitted to the image.
    Fit for "fit" {
        /// The sphere that contains everything that is drawn.
        Bounds = "bounds",
        /// The sea-level sphere, so that the scale does not depend on the relief.
        Radius = "radius",
    }
}

/// The view. Each field has the meaning and range of the corresponding option.
#[derive(Clone, Copy)]
pub struct CameraParams {
    pub yaw: f32,
    pub pitch: f32,
    pub roll: f32,
    pub projection: Projection,
    pub distance: f32,
    pub fit: Fit,
    pub zoom: f32,
    pub offset: Vec2,
}

/// The sizes that [`Fit`] chooses from.
#[derive(Clone, Copy)]
pub struct Extents {
    /// In bounding radii.
    pub sea_level_radius: f32,
    /// The thickness of the glow, as a fraction of the sea-level silhouette's radius.
    pub atmosphere: f32,
    /// The distance of the farthest point of an arc or a bar, in bounding radii.
    pub overlay_radius: f32,
}

/// The view of a mesh with a bounding radius of 1, for one frame.
///
/// Culling and lighting run in mesh space. That transforms two vectors a frame, the eye and the
/// light, instead of one normal a face.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// From mesh space to view space.
    pub rotation: Mat3,
    /// The unit direction from the origin to the eye, in mesh space.
    pub eye: Vec3,
    /// One over the distance to the eye; 0 for an orthographic projection.
    pub inverse_distance: f32,
    /// The projection of the origin, in pixels.
    pub center: Vec2,
    /// The radius of the bounding sphere's silhouette, in pixels.
    pub radius: f32,
    /// The radius of the sea-level sphere's silhouette, in pixels.
    pub sea_level_radius: f32,
    /// Pixels per unit of length at the depth of the origin.
    pub scale: f32,
}

impl Camera {
    pub fn new(params: &CameraParams, extents: Extents, viewport: Viewport) -> Self {
        let rotation = roll_matrix(params.roll) * rotation_matrix(params.yaw, params.pitch);
        let inverse_distance = match params.projection {
            Projection::Perspective => 1.0 / params.distance,
            Projection::Orthographic => 0.0,
        };
        let sea_level_ratio = get_silhouette_ratio(extents.sea_level_radius, inverse_distance);
        // A sphere that contains the eye has no silhouette, so the fit stops halfway to the eye.
        let overlay_radius = extents.overlay_radius.min(0.5 + 0.5 / inverse_distance);
        let mesh_and_overlay_ratio =
            get_silhouette_ratio(overlay_radius, inverse_distance).max(1.0);
        let fitted_ratio = match params.fit {
            Fit::Bounds => {
                (sea_level_ratio * (1.0 + extents.atmosphere)).max(mesh_and_overlay_ratio)
            }
            Fit::Radius => sea_level_ratio,
        };
        let radius =
            FILL_FRACTION / 2.0 * viewport.size().min_element() * params.zoom / fitted_ratio;
        Self {
            rotation,
            eye: rotation.row(2),
            inverse_distance,
            center: viewport.size() * (params.offset + 0.5),
            radius,
            sea_level_radius: radius * sea_level_ratio,
            scale: radius * (1.0 - inverse_distance * inverse_distance).sqrt(),
        }
    }

    /// Scales the image by `factor` about its top left corner.
    pub fn scale_image(&mut self, factor: f32) {
        self.center *= factor;
        self.radius *= factor;
        self.sea_level_radius *= factor;
        self.scale *= factor;
    }

    /// Returns the radius in pixels of the silhouette of a sphere of `radius` around the origin. It
    /// exceeds any image if the sphere contains the eye.
    pub fn get_silhouette_radius(&self, radius: f32) -> f32 {
        // `min` discards the NaN of a negative square root.
        (self.radius * get_silhouette_ratio(radius, self.inverse_distance)).min(1e6)
    }

    /// Returns the perspective divide 1/w at `position`, normalised to 1 at the depth of the origin.
    #[inline(always)]
    pub fn perspective_scale(&self, position: Vec3) -> f32 {
        1.0 / (1.0 - self.eye.dot(position) * self.inverse_distance)
    }

    /// Projects a mesh-space `position` to pixels from the top left corner.
    #[inline(always)]
    pub fn project(&self, position: Vec3) -> Vec2 {
        let view_position = self.rotation * position;
        let scale = self.scale * self.perspective_scale(position);
        self.center + Vec2::new(view_position.x, -view_position.y) * scale
    }

    /// Returns the mesh-space position at the depth of the origin that projects to `pixel`.
    pub fn unproject(&self, pixel: Vec2) -> Vec3 {
        let offset = (pixel - self.center) / self.scale;
        self.rotation.transpose() * Vec3::new(offset.x, -offset.y, 0.0)
    }

    /// Returns the direction from `position` to the eye, not normalised.
    pub fn to_eye(self, position: Vec3) -> Vec3 {
        self.eye - position * self.inverse_distance
    }

    /// Returns the cosine of the angle between the zenith at `position` and the eye, or 0 if negative.
    #[inline(never)]
    pub fn compute_facing(&self, position: Vec3) -> f32 {
        let to_eye = self.to_eye(position);
        (position.dot(to_eye) / (position.length_squared() * to_eye.length_squared()).sqrt())
            .max(0.0)
    }

    /// Back-face test for four planes `normal·x = offset`: sets the lanes that face the eye.
    #[inline(always)]
    pub fn front_facing_mask(&self, normal: Vec3x4, offset: f32x4) -> f32x4 {
        normal
            .dot(Vec3x4::splat(self.eye))
            .simd_gt(offset * splat(self.inverse_distance))
    }
}

/// Returns the silhouette radius of a sphere of `radius`, relative to that of the unit sphere. In
/// perspective, the tangent cone touches a sphere in front of its centre.
fn get_silhouette_ratio(radius: f32, inverse_distance: f32) -> f32 {
    let inverse_distance_squared = inverse_distance * inverse_distance;
    radius
        * ((1.0 - inverse_distance_squared) / (1.0 - radius * radius * inverse_distance_squared))
            .sqrt()
}

/// Returns the counter-clockwise rotation by `roll` degrees about the view axis.
fn roll_matrix(roll: f32) -> Mat3 {
    let (sin, cos) = sin_cos_degrees(roll);
    Mat3::from_cols(Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z)
}

/// Returns the rotation by `yaw` degrees about y, followed by `pitch` degrees about x.
fn rotation_matrix(yaw: f32, pitch: f32) -> Mat3 {
    let (sin_yaw, cos_yaw) = sin_cos_degrees(yaw);
    let (sin_pitch, cos_pitch) = sin_cos_degrees(pitch);
    // Each column is the image of one basis vector.
    Mat3::from_cols(
        Vec3::new(cos_yaw, sin_yaw * sin_pitch, -sin_yaw * cos_pitch),
        Vec3::new(0.0, cos_pitch, sin_pitch),
        Vec3::new(sin_yaw, -cos_yaw * sin_pitch, cos_yaw * cos_pitch),
    )
}
