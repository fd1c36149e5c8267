//! Writes a scene as a mesh file.

use super::Scene;
use crate::error::Error;
use crate::export::params::{Annotations, ExportParams};
use crate::export::{Format, write_mesh};
use crate::geometry::pipeline::generate_mesh;

impl Scene {
    /// Returns the bytes of a file that holds the scene.
    ///
    /// # Errors
    ///
    /// [`Error::MissingFont`] if a GLB would have labels and there is no font.
    pub fn export(&self, format: Format) -> Result<Vec<u8>, Error> {
        let options = &self.options;
        let has_annotations = options.scaffold
            || !(options.face_labels.is_empty()
                && options.markers.is_empty()
                && options.arcs.is_empty());
        // Only annotations need the prepared mesh, which takes several times the memory.
        let annotations = if format == Format::Glb && has_annotations {
            self.check_font()?;
            Some(Annotations {
                model: self.get_model(),
                labels: self.get_labels(),
                overlays: self.get_overlay_params(),
                scaffold_radius: self.get_scaffold_radius(),
            })
        } else {
            None
        };
        let params = ExportParams {
            shape: options.shape,
            material: &options.to_material(),
            edge_color: options.has_edges().then_some(options.edge_color),
            has_uvs: options.uv,
            annotations,
        };
        let mesh = generate_mesh(&self.get_mesh_params());
        Ok(write_mesh(format, &mesh, &params))
    }
}
