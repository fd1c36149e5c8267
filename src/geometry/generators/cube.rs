//! The cube sphere and the box: the lattice on a cube, with each cell as one face.

use glam::Vec3;

use super::lattice::Lattice;
use super::solid::CUBE;
use crate::geometry::mesh::Mesh;
use crate::geometry::shape::Method;

/// Back, front, left, right, top and bottom.
const SIDE_NORMALS: [Vec3; 6] = [
    Vec3::NEG_Z,
    Vec3::Z,
    Vec3::NEG_X,
    Vec3::X,
    Vec3::Y,
    Vec3::NEG_Y,
];

#[inline(never)]
pub(super) fn generate_cube_sphere(frequency: u32, roundness: f32) -> Mesh {
    let mut mesh = Lattice::new(&CUBE, frequency).build_mesh(Method::Projected, roundness);
    let n = frequency as usize;
    for (index, cell) in mesh.triangles.as_chunks_mut().0.iter_mut().enumerate() {
        // A quad is convex only if split along the diagonal that points to the centre of its side.
        let (row, column) = (index / n % n, index % n);
        if (row < n / 2) == (column < n / 2) {
            let [[right, top, left], [_, _, bottom]] = *cell;
            *cell = [[top, left, bottom], [top, bottom, right]];
        }
    }
    for face in &mut mesh.face_of {
        *face /= 2;
    }
    mesh.face_count /= 2;
    mesh.sides = SIDE_NORMALS.to_vec();
    mesh
}

pub(super) fn generate_box(size: Vec3) -> Mesh {
    let mut mesh = generate_cube_sphere(1, 0.0);
    for corner in &mut mesh.positions {
        *corner = (size / 2.0).copysign(*corner);
    }
    mesh.has_hard_edges = true;
    mesh
}
