//! The vertex arrays of an exported surface, with the attributes of each corner.

use glam::Vec3;

use crate::geometry::mesh::Mesh;
use crate::geometry::shape::Shape;
use crate::geometry::uv::UvMesh;
use crate::image::Color;
use crate::shading::material::{Material, Shading};

pub struct Surface<'a> {
    pub mesh: &'a Mesh,
    pub arrays: UvMesh,
    /// Whether any triangle is shaded with vertex normals.
    pub is_smooth: bool,
    /// One for each triangle of `mesh`.
    colors: Vec<Color>,
    facet_normals: Vec<Vec3>,
}

impl<'a> Surface<'a> {
    /// Prepares `mesh`, with the texture coordinates of `uv_shape` if there is one.
    pub fn new(mesh: &'a Mesh, material: &Material, uv_shape: Option<Shape>) -> Self {
        let mut facet_normals = Vec::with_capacity(mesh.triangles.len());
        mesh.for_each_facet(&mut |facet| facet_normals.resize(facet.triangles.end, facet.normal));
        Self {
            mesh,
            arrays: uv_shape.map_or_else(
                || UvMesh::without_uvs(mesh),
                |shape| UvMesh::new(mesh, shape),
            ),
            is_smooth: material.shading == Shading::Smooth && !mesh.has_hard_edges,
            colors: material.albedo.compute_triangle_colors(mesh),
            facet_normals,
        }
    }

    /// Returns the index in `mesh` of `triangle`, which is an index in `arrays`.
    pub fn get_source(&self, triangle: usize) -> usize {
        self.arrays.source_triangles[triangle] as usize
    }

    pub fn get_color(&self, triangle: usize) -> Color {
        self.colors[self.get_source(triangle)]
    }

    /// Returns the normal of `triangle` if it is shaded flat.
    pub fn get_flat_normal(&self, triangle: usize) -> Option<Vec3> {
        let source = self.get_source(triangle);
        (!self.is_smooth || self.mesh.is_wall(source)).then(|| self.facet_normals[source])
    }

    /// Returns the shading normal of `triangle` at its corner `vertex`.
    pub fn get_normal(&self, triangle: usize, vertex: u32) -> Vec3 {
        self.get_flat_normal(triangle)
            .unwrap_or(self.arrays.normals[vertex as usize])
    }
}
