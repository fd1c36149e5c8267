//! The inputs of the geometry pipeline.

use super::earth::heights::COAST_HEIGHT;
use super::shape::{Shape, ShapeParams};
use super::terrain::height_source::HeightSource;
use super::terrain::profile::Profile;

/// Everything that determines a mesh, and therefore the key of the mesh cache. An undocumented
/// field has the meaning and range of the option with the same name.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshParams {
    /// The undisplaced shape.
    pub base: ShapeParams,
    pub radius: f32,
    /// `None` if neither the geometry nor the material reads heights.
    pub height_source: Option<HeightSource>,
    pub profile: Profile,
    pub jitter: f32,
    pub jitter_seed: u32,
    pub face_inset: f32,
    /// Whether sea faces stay whole, because they have the colour of the base.
    pub is_inset_land_only: bool,
}

impl MeshParams {
    /// Returns the distance from the origin to the Earth's coastal land, or 0 for another terrain.
    pub fn get_coast_radius(&self) -> f32 {
        if !matches!(self.height_source, Some(HeightSource::Earth)) || self.profile.relief == 0.0 {
            return 0.0;
        }
        self.radius
            * (1.0
                + self
                    .profile
                    .get_elevation(self.profile.quantize(COAST_HEIGHT)))
    }

    /// Returns whether faces are cut along contour lines. The tiles of a hexsphere stay whole.
    pub fn is_cut(&self) -> bool {
        self.height_source.is_some()
            && (self.profile.terraces > 0 || self.profile.contours)
            && !matches!(self.base.shape, Shape::Hexsphere | Shape::Box)
    }
}
