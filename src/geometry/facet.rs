//! Facets: the groups of consecutive triangles that flat shading lights as one.
//!
//! On a plain mesh a facet is a face. Walls, contour cuts and insets divide a face into several.

use std::ops::Range;

use glam::Vec3;

/// The role of a facet within its face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FacetKind {
    /// The face itself, or its part within one height band.
    Surface,
    /// A radial wall: the side of a column, a terrace or a cliff.
    Wall,
    /// The base that shows between inset faces.
    Base,
}

/// The facet attributes of one triangle.
#[derive(Clone, Copy, Debug)]
pub struct FacetTag {
    pub kind: FacetKind,
    /// Whether this is the first triangle of its facet.
    pub is_first: bool,
    /// The height that determines the colour of the facet, from −1 to 1.
    pub height: f32,
}

/// The geometry of one facet.
pub struct Facet {
    pub triangles: Range<usize>,
    /// The unit normal, area-weighted if the facet is not planar.
    pub normal: Vec3,
    /// The mean of its corners.
    pub center: Vec3,
}
