//! A non-indexed, flat-shaded vertex buffer.

use bytemuck::{Pod, Zeroable};

use super::mesh::Mesh;
use crate::image::Color;

/// One vertex of a flat-shaded triangle list, ready to upload to a GPU: 28 bytes, no padding.
///
/// ```
/// use lowpoly_sphere::{Options, Pattern, Vertex};
///
/// let planet = Options { frequency: 4, relief: 0.1, pattern: Pattern::Height, ..Options::default() };
/// let vertices = Vertex::buffer(&planet)?;
/// assert_eq!(vertices.len(), 3 * 320);
/// assert_eq!(vertices[0].normal, vertices[2].normal);
///
/// let bytes: &[u8] = bytemuck::cast_slice(&vertices);
/// assert_eq!(bytes.len(), 28 * vertices.len());
/// # Ok::<(), lowpoly_sphere::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// The position, scaled by `radius`.
    pub position: [f32; 3],
    /// The unit normal of the face.
    pub normal: [f32; 3],
    /// The unlit sRGB colour of the face, with straight alpha.
    pub color: [u8; 4],
}

/// Returns three vertices for each triangle. `colors` has one entry for each triangle.
pub fn build_vertex_buffer(mesh: &Mesh, colors: &[Color], opacity: f32) -> Vec<Vertex> {
    let alpha = (opacity * 255.0).round() as u8;
    let mut vertices = Vec::with_capacity(3 * mesh.triangles.len());
    mesh.for_each_facet(&mut |facet| {
        for triangle in facet.triangles {
            let Color { r, g, b, .. } = colors[triangle];
            vertices.extend(mesh.triangles[triangle].map(|vertex| Vertex {
                position: mesh.positions[vertex as usize].to_array(),
                normal: facet.normal.to_array(),
                color: [r, g, b, alpha],
            }));
        }
    });
    vertices
}
