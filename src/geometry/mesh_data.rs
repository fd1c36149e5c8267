//! A mesh as the vertex and index arrays of a graphics library.

use glam::{Vec2, Vec3};

use super::neighbors::Neighbors;
use super::params::MeshParams;
use super::pipeline::generate_mesh;
use super::shape::Shape;
use super::terrain::profile::Profile;
use super::uv::UvMesh;

/// A [`Mesh`](crate::Mesh) with normals, and with texture coordinates and neighbours if the options enable them.
///
/// ```
/// use lowpoly_sphere::{MeshData, Options};
///
/// let data = MeshData::new(&Options { uv: true, neighbors: true, ..Options::default() })?;
/// assert_eq!(data.normals().len(), data.positions.len());
/// assert_eq!(data.uvs.unwrap().len(), data.positions.len());
/// assert_eq!(data.neighbors.unwrap().of(0).len(), 3);
/// # Ok::<(), lowpoly_sphere::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MeshData {
    /// The vertex positions. With `uv`, those on the seam and the poles are duplicated.
    pub positions: Vec<Vec3>,
    /// Three vertex indices for each triangle, counter-clockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// The face index of each triangle.
    pub face_of: Vec<u32>,
    /// With `uv`, the texture coordinates of each vertex. v runs north from 0 to 1. u runs east
    /// from 0, and exceeds 1 on triangles that cross the seam, so the texture must repeat.
    pub uvs: Option<Vec<Vec2>>,
    /// With `neighbors`, the faces adjacent to each face.
    pub neighbors: Option<Neighbors>,
    /// `None` on the unit sphere, whose positions are its normals.
    normals: Option<Vec<Vec3>>,
}

impl MeshData {
    /// Generates the arrays for validated `params`.
    pub(crate) fn generate(params: &MeshParams, with_uv: bool, with_neighbors: bool) -> Self {
        let mesh = generate_mesh(params);
        let neighbors = with_neighbors.then(|| {
            if mesh.tags.is_empty() {
                return Neighbors::new(&mesh);
            }
            // Walls and cuts hide the adjacency of the faces, so take that of the plain shape.
            Neighbors::new(&generate_mesh(&MeshParams {
                height_source: None,
                profile: Profile::default(),
                face_inset: 0.0,
                ..params.clone()
            }))
        });
        if with_uv {
            let uv_mesh = UvMesh::new(&mesh, params.base.shape);
            let sources = uv_mesh.source_triangles.iter();
            return Self {
                face_of: sources
                    .map(|&source| mesh.face_of[source as usize])
                    .collect(),
                positions: uv_mesh.positions,
                triangles: uv_mesh.triangles,
                uvs: Some(uv_mesh.uvs),
                normals: Some(uv_mesh.normals),
                neighbors,
            };
        }
        let is_unit_sphere = mesh.has_radial_normals
            && mesh.tags.is_empty()
            && params.radius == 1.0
            && params.base.shape != Shape::Hexsphere;
        Self {
            normals: (!is_unit_sphere).then(|| mesh.vertex_normals()),
            positions: mesh.positions,
            triangles: mesh.triangles,
            face_of: mesh.face_of,
            uvs: None,
            neighbors,
        }
    }

    /// Returns a unit normal for each vertex: see [`Mesh::vertex_normals`](crate::Mesh::vertex_normals).
    /// With `uv`, each side of a box has four vertices of its own, with the normal of that side.
    pub fn normals(&self) -> &[Vec3] {
        self.normals.as_ref().unwrap_or(&self.positions)
    }
}
