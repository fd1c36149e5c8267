//! Face adjacency, in compressed sparse row layout.

use super::mesh::Mesh;

/// For each face, the faces across its edges, counter-clockwise seen from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbors {
    /// Prefix sums: the neighbours of face `f` are `faces[offsets[f]..offsets[f + 1]]`.
    offsets: Vec<u32>,
    faces: Vec<u32>,
}

impl Neighbors {
    /// Returns the neighbours of `face`.
    ///
    /// # Panics
    ///
    /// If `face` is out of range.
    pub fn of(&self, face: usize) -> &[u32] {
        &self.faces[self.offsets[face] as usize..self.offsets[face + 1] as usize]
    }

    /// Iterates over the neighbours of each face, in face order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.offsets.len() - 1).map(|face| self.of(face))
    }

    /// Computes the adjacency. Each face of `mesh` must be one facet.
    pub(super) fn new(mesh: &Mesh) -> Self {
        // The face across each half-edge.
        let mut adjacent_faces = vec![[0; 3]; mesh.triangles.len()];
        for edge in mesh.edges() {
            for side in 0..2 {
                adjacent_faces.as_flattened_mut()[mesh.find_half_edge(&edge, side)] =
                    mesh.face_of[edge.triangles[1 - side] as usize];
            }
        }
        // In a fan, the edges that are not diagonals are already in boundary order.
        let (mut offsets, mut faces) = (vec![0; mesh.face_count + 1], Vec::new());
        for (adjacent, &face) in adjacent_faces.iter().zip(&mesh.face_of) {
            faces.extend(adjacent.iter().filter(|&&other| other != face));
            offsets[face as usize + 1] = faces.len() as u32;
        }
        Self { offsets, faces }
    }
}
