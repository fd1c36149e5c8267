//! The inputs of the file writers.

use crate::frame::overlays::OverlayParams;
use crate::geometry::prepared_mesh::PreparedMesh;
use crate::geometry::shape::Shape;
use crate::image::Color;
use crate::shading::label::Labels;
use crate::shading::material::Material;

/// The appearance of an exported mesh.
pub struct ExportParams<'a> {
    pub shape: Shape,
    pub material: &'a Material,
    /// The colour of the wireframe, if there is one.
    pub edge_color: Option<Color>,
    pub has_uvs: bool,
    pub annotations: Option<Annotations<'a>>,
}

/// What is placed on the mesh, in bounding radii.
pub struct Annotations<'a> {
    pub model: &'a PreparedMesh,
    pub labels: Labels<'a>,
    pub overlays: OverlayParams<'a>,
    pub scaffold_radius: Option<f32>,
}
