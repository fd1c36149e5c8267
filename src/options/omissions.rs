//! Finds the content that a mesh file format cannot hold.

use super::table::Options;
use crate::export::Format;
use crate::frame::edges::Edges;

impl Options {
    /// Returns a message that names the options which an image shows and `format` omits, if any.
    #[must_use]
    pub fn describe_omitted(&self, format: Format) -> Option<String> {
        let content = [
            ("edges", self.has_edges()),
            ("decal", self.decal.is_some()),
            ("faceLabels", !self.face_labels.is_empty()),
            ("markers", !self.markers.is_empty()),
            ("arcs", !self.arcs.is_empty()),
            ("scaffold", self.scaffold),
        ];
        let names: Vec<_> = content
            .iter()
            .filter_map(|&(name, is_shown)| is_shown.then_some(name))
            .collect();
        (format != Format::Glb && !names.is_empty())
            .then(|| format!("obj and stl omit {}; use glb", names.join(", ")))
    }

    pub(crate) fn has_edges(&self) -> bool {
        self.edges != Edges::None && self.edge_width > 0.0
    }
}
