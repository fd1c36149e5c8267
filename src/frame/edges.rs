//! Selects the mesh edges to stroke, and their width.

use std::f32::consts::PI;

use glam::Vec2;

use super::culled_faces::CulledFaces;
use super::hidden_lines::Occluders;
use crate::geometry::prepared_mesh::PreparedMesh;
use crate::image::Color;
use crate::keyword::keyword_enum;
use crate::view::camera::Camera;

/// The maximum line width, as a fraction of the mean face width. Lines then cover at most a third of
/// the surface, so a dense mesh keeps its colour.
const MAX_RELATIVE_WIDTH: f32 = 0.14;

keyword_enum! {
    /// The edges that are stroked.
    Edges for "edges" {
        /// No edges.
        None = "none",
        /// Hidden-line wireframe: the edges that no face occludes.
        Visible = "visible",
        /// See-through wireframe: every edge.
        All = "all",
    }
}

/// The wireframe overlay.
#[derive(Clone, Copy)]
pub struct EdgeStyle {
    pub edges: Edges,
    pub color: Color,
    /// In CSS pixels.
    pub width: f32,
}

impl EdgeStyle {
    /// Returns the stroke width in device pixels, or 0 if no edge is drawn.
    pub fn stroke_width(&self, model: &PreparedMesh, camera: &Camera, pixel_ratio: f32) -> f32 {
        if self.edges == Edges::None {
            return 0.0;
        }
        let face_width = camera.radius * (4.0 * PI / model.mesh.face_count as f32).sqrt();
        (self.width * pixel_ratio).min(MAX_RELATIVE_WIDTH * face_width)
    }
}

/// Appends the face boundaries that `mode` selects to `segments`. `points` are the projected
/// vertices.
pub fn collect_edges(
    mode: Edges,
    model: &PreparedMesh,
    camera: &Camera,
    points: &[Vec2],
    front: &CulledFaces,
    occluders: &mut Occluders,
    segments: &mut Vec<[Vec2; 2]>,
) {
    let edges = model.outline_edges();
    segments.reserve(edges.len());
    if mode == Edges::Visible && model.can_self_occlude() {
        return occluders.collect_visible_edges(model, camera, points, front, segments);
    }
    for edge in edges {
        let ([first, second], [from, to]) = (edge.triangles, edge.vertices);
        if mode == Edges::All || front.contains(first as usize) || front.contains(second as usize) {
            segments.push([points[from as usize], points[to as usize]]);
        }
    }
}
