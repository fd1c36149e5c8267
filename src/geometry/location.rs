//! Geographic coordinates.

use glam::{Vec3, Vec3Swizzles};

use crate::math::trigonometry::{atan2, spherical_to_direction};

/// A point on the sphere. The north pole is on +y, and longitude 0 faces +z.
///
/// ```
/// use lowpoly_sphere::{Location, Vec3};
///
/// let direction = Location::new(0.0, 90.0).to_direction();
/// assert!(direction.abs_diff_eq(Vec3::X, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Location {
    /// Degrees north of the equator, from −90 to 90.
    pub latitude: f32,
    /// Degrees east of the prime meridian, from −360 to 360.
    pub longitude: f32,
}

impl Location {
    /// Creates a location from degrees north and degrees east.
    #[must_use]
    pub const fn new(latitude: f32, longitude: f32) -> Self {
        Self {
            latitude,
            longitude,
        }
    }

    /// Returns the location in `direction` from the origin, with a longitude from −180 to 180.
    #[must_use]
    #[inline(never)]
    pub fn from_direction(direction: Vec3) -> Self {
        Self {
            latitude: atan2(direction.y, direction.xz().length()).to_degrees(),
            longitude: atan2(direction.x, direction.z).to_degrees(),
        }
    }

    /// Returns the unit direction from the origin, in mesh space.
    #[must_use]
    pub fn to_direction(self) -> Vec3 {
        spherical_to_direction(self.longitude, self.latitude)
    }
}
