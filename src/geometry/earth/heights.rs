//! Samples the Earth's heights at the resolution of a mesh.

use glam::Vec3;

use super::{Earth, SEA};
use crate::geometry::location::Location;
use crate::geometry::terrain::procedural::sample_all;
use crate::math::hash::hash_to_signed_unit;

/// The elevation levels of the highest land and of the deepest sea.
const MAX_LEVEL: f32 = 15.0;
const MIN_LEVEL: f32 = -7.0;
/// The radii of the two filters of the land mask, in vertex spacings.
const FINE_RADIUS: f32 = 0.8;
const COARSE_RADIUS: f32 = 2.0;
/// The strength of the unsharp mask, which keeps peninsulas and straits narrower than a face.
const SHARPENING: f32 = 0.7;
/// Widens the land slightly, so that islands survive the filter.
const LAND_BIAS: f32 = 0.05;
/// The magnitude of the height one vertex away from the coast, on either side.
pub const COAST_HEIGHT: f32 = 0.16;
/// The amplitude of the noise that stands in for relief finer than the data, relative to the height.
const ROUGHNESS: f32 = 0.14;

/// Returns the mean distance in degrees between `count` evenly spaced points on the sphere.
pub fn get_spacing(count: usize) -> f32 {
    // The sphere has 41,253 square degrees, and a cell of a hexagonal lattice √3/2 spacings squared.
    (41_253.0 / 0.866 / count as f32).sqrt()
}

impl Earth {
    /// Returns the height at each of the evenly spaced unit `directions`.
    pub fn sample_heights(&self, directions: &[Vec3]) -> Vec<f32> {
        let spacing = get_spacing(directions.len());
        sample_all(directions, &|direction| {
            self.sample_height(direction, spacing)
        })
    }

    /// Returns whether `direction` is on land, or within a cell of it.
    pub fn is_near_land(&self, direction: Vec3) -> bool {
        self.filter_land_mask(Location::from_direction(direction), 0.0) > -0.999
    }

    /// Returns −1 for open sea and 1 for inland, filtered over at least half a degree.
    #[inline(never)]
    fn filter_land_mask(&self, location: Location, radius: f32) -> f32 {
        let to_sign = |region| Vec3::splat(if region == SEA { -1.0 } else { 1.0 });
        self.regions.filter(location, radius.max(0.5), &to_sign).x
    }

    /// Near a coast the height is proportional to the filtered land mask, with the same slope on both
    /// sides, so that its linear interpolation along an edge crosses zero at the true coast. The
    /// elevation and the depth fade in farther away.
    fn sample_height(&self, direction: Vec3, spacing: f32) -> f32 {
        let location = Location::from_direction(direction);
        let filter_mask = |radius: f32| self.filter_land_mask(location, radius * spacing);
        let (fine, coarse) = (filter_mask(FINE_RADIUS), filter_mask(COARSE_RADIUS));
        let mask = (fine + SHARPENING * (fine - coarse) + LAND_BIAS).clamp(-1.0, 1.0);
        let to_level = |cell: u8| Vec3::splat(cell.cast_signed().into());
        let level = self
            .elevation
            .filter(location, (FINE_RADIUS * spacing).max(1.0), &to_level)
            .x;
        let square = |value: f32| value.max(0.0) * value.max(0.0);
        let magnitude = if mask > 0.0 {
            let elevation = (level / MAX_LEVEL).max(0.0);
            let noise = hash_to_signed_unit(direction.x.to_bits(), direction.y.to_bits());
            let fade = square(square(fine)) * coarse.max(0.0).sqrt();
            (elevation + ROUGHNESS * (0.3 + elevation) * noise) * fade
        } else {
            square(level / MIN_LEVEL) * square(square(square(-coarse)))
        };
        mask * (COAST_HEIGHT + (1.0 - COAST_HEIGHT) * magnitude.clamp(0.0, 1.0))
    }
}
