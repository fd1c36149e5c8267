//! Queries that convert between pixels, mesh positions, locations and faces.

use glam::{Vec2, Vec3};

use super::Scene;
use crate::error::Error;
use crate::geometry::earth::Earth;
use crate::geometry::location::Location;
use crate::view::picking::{is_visible_near_surface, pick_surface, test_visibility};
use crate::view::viewport::Viewport;

/// The projection of a point of the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projected {
    /// In device pixels from the top left corner.
    pub point: Vec2,
    /// Whether no face occludes it.
    pub visible: bool,
}

/// The projection of a location.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectedLocation {
    /// In device pixels from the top left corner.
    pub point: Vec2,
    /// Whether no face occludes it.
    pub visible: bool,
    /// The cosine of the angle between its zenith and the eye: 1 head-on, 0 at the limb and behind.
    pub facing: f32,
}

/// The point of the surface under a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PickedLocation {
    /// Its coordinates, with a longitude from −180 to 180.
    pub location: Location,
    /// The index of its face.
    pub face: u32,
    /// The ISO 3166-1 alpha-2 code of its country, if the terrain is the Earth.
    pub country: Option<&'static str>,
}

impl Scene {
    /// Returns the face at `point`, in device pixels from the top left corner.
    #[must_use]
    #[doc(alias = "hit_test", alias = "raycast")]
    pub fn pick(&self, point: Vec2, viewport: Viewport) -> Option<u32> {
        let model = self.get_model();
        let surface = pick_surface(model, &self.create_camera(viewport), point)?;
        Some(model.mesh.face_of[surface.triangle])
    }

    /// Returns the location at `point`, in device pixels from the top left corner.
    #[must_use]
    pub fn pick_location(&self, point: Vec2, viewport: Viewport) -> Option<PickedLocation> {
        let model = self.get_model();
        let surface = pick_surface(model, &self.create_camera(viewport), point)?;
        let location = Location::from_direction(surface.position);
        let earth = self.options.uses_earth().then(Earth::get).flatten();
        Some(PickedLocation {
            location,
            country: earth.and_then(|earth| earth.get_country_code(location)),
            face: model.mesh.face_of[surface.triangle],
        })
    }

    /// Projects `position`, in the units of [`Mesh::positions`](crate::Mesh::positions).
    #[must_use]
    pub fn project(&self, position: Vec3, viewport: Viewport) -> Projected {
        let (model, camera) = (self.get_model(), self.create_camera(viewport));
        let position = position / model.bounding_radius;
        Projected {
            point: camera.project(position),
            visible: is_visible_near_surface(model, &camera, position),
        }
    }

    /// Projects the point that is `altitude` sea-level radii above the surface at `location`.
    ///
    /// ```
    /// use lowpoly_sphere::{Location, Options, Scene, Viewport};
    ///
    /// let scene = Scene::new(Options { yaw: -36.8, pitch: -1.3, ..Options::default() })?;
    /// let nairobi = scene.project_location(Location::new(-1.3, 36.8), 0.0, Viewport::new(200, 200)?);
    /// assert!(nairobi.visible && nairobi.point.distance([100.0, 100.0].into()) < 0.01);
    /// # Ok::<(), lowpoly_sphere::Error>(())
    /// ```
    #[must_use]
    pub fn project_location(
        &self,
        location: Location,
        altitude: f32,
        viewport: Viewport,
    ) -> ProjectedLocation {
        let direction = location.to_direction();
        let radius =
            self.get_model().find_anchor_radius(direction) + altitude * self.get_base_radius();
        self.project_anchor(direction * radius, viewport)
    }

    /// Projects `position`, in bounding radii, with an exact visibility test.
    #[inline(never)]
    pub(super) fn project_anchor(&self, position: Vec3, viewport: Viewport) -> ProjectedLocation {
        let (model, camera) = (self.get_model(), self.create_camera(viewport));
        ProjectedLocation {
            point: camera.project(position),
            visible: test_visibility(model, &camera, position, 0.0).is_visible(),
            facing: camera.compute_facing(position),
        }
    }

    /// Returns the face that contains `location`.
    #[must_use]
    pub fn face_at(&self, location: Location) -> u32 {
        let model = self.get_model();
        model.mesh.face_of[model.find_surface(location.to_direction()).triangle]
    }

    /// Returns the location of the centre of `face`.
    ///
    /// # Errors
    ///
    /// If the mesh has no such face.
    pub fn face_location(&self, face: u32) -> Result<Location, Error> {
        self.face_direction(face).map(Location::from_direction)
    }
}
