//! The shape generators. Each produces its shape at radius 1, without terrain.

mod cube;
pub mod goldberg;
mod lattice;
mod patch;
mod solid;
mod uvsphere;

use glam::Vec3;

use super::mesh::Mesh;
use super::shape::{Method, Shape, ShapeParams};
use lattice::Lattice;
use solid::{ICOSAHEDRON, OCTAHEDRON};

/// Generates the mesh at whose vertices heights are sampled. For a hexsphere that is the
/// icosphere, of which [`goldberg::build_dual`] then takes the dual.
pub fn generate_base_mesh(params: &ShapeParams) -> Mesh {
    let &ShapeParams {
        frequency,
        method,
        roundness,
        ..
    } = params;
    match params.shape {
        Shape::Icosphere => Lattice::new(&ICOSAHEDRON, frequency).build_mesh(method, roundness),
        Shape::Octasphere => Lattice::new(&OCTAHEDRON, frequency).build_mesh(method, roundness),
        Shape::Hexsphere => Lattice::new(&ICOSAHEDRON, frequency).build_mesh(method, 1.0),
        Shape::Cubesphere => cube::generate_cube_sphere(frequency, roundness),
        Shape::Uvsphere => uvsphere::generate_uv_sphere(params),
        Shape::Box => cube::generate_box(params.size),
    }
}

/// Returns the `10 · frequency² + 2` vertices of a unit icosphere.
pub fn generate_icosphere_vertices(frequency: u32) -> Vec<Vec3> {
    Lattice::new(&ICOSAHEDRON, frequency).compute_positions(Method::Projected, 1.0)
}
