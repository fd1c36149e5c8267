//! The subdivision grid shared by the icosphere, the octasphere and the cube sphere.
//!
//! Each strip of a [`Solid`] is a grid `n` cells wide, so a vertex index has a closed form
//! and no vertex is duplicated. A strip owns its vertices except those on its first column and
//! last row, which lie on the next strip's first row and last column. The poles come last.

use glam::{Mat3A, Vec3};

use super::patch::Patch;
use super::solid::Solid;
use crate::geometry::mesh::Mesh;
use crate::geometry::shape::Method;

pub(super) struct Lattice {
    solid: &'static Solid,
    frequency: u32,
}

impl Lattice {
    pub fn new(solid: &'static Solid, frequency: u32) -> Self {
        Self { solid, frequency }
    }

    /// Builds the mesh in which each triangle is a face.
    #[inline(never)]
    pub fn build_mesh(&self, method: Method, roundness: f32) -> Mesh {
        let triangles = self.build_triangles();
        let face_of = (0..triangles.len() as u32).collect();
        let mut mesh = Mesh::from_faces(
            self.compute_positions(method, roundness),
            triangles,
            face_of,
        );
        mesh.sides = self.solid.face_planes();
        mesh
    }

    /// Returns the vertices, interpolated by `roundness` from the flat solid to the unit sphere.
    #[inline(never)]
    pub fn compute_positions(&self, method: Method, roundness: f32) -> Vec<Vec3> {
        let n = self.frequency as usize;
        let patch = Patch::new(self.solid.diamond_faces(0)[0], self.frequency, method)
            .with_roundness(roundness);
        let north_pole_index = self.north_pole_index() as usize;
        let mut positions = vec![Vec3::ZERO; north_pole_index + 2];
        for diamond in 0..self.solid.diamond_count() {
            let [top, bottom] = self.solid.diamond_faces(diamond).map(Mat3A::from);
            for row in 0..n {
                let points = &mut positions[(diamond as usize * n + row) * n..][..n];
                let (upper, lower) = points.split_at_mut(n - row);
                for (column, point) in (1..).zip(upper) {
                    *point = top * patch.get(column, row);
                }
                for (from_end, point) in lower.iter_mut().rev().enumerate() {
                    *point = bottom * patch.get(from_end, n - row);
                }
            }
        }
        positions[north_pole_index] = self.solid.pole;
        positions[north_pole_index + 1] = -self.solid.pole;
        positions
    }

    /// Returns a fan of two triangles for each cell, diamond by diamond and row by row.
    fn build_triangles(&self) -> Vec<[u32; 3]> {
        let n = self.frequency;
        let mut triangles = vec![[0; 3]; 2 * self.north_pole_index() as usize];
        let mut cells = triangles.as_chunks_mut::<2>().0.iter_mut();
        for strip in 0..self.solid.strip_count() {
            for row in 0..self.solid.diamonds_per_strip * n {
                let (mut top, mut right) = (
                    self.vertex_index(strip, row, 0),
                    self.vertex_index(strip, row + 1, 0),
                );
                let mut left = self.vertex_index(strip, row, 1);
                let last_row = row + 1 == self.solid.diamonds_per_strip * n;
                for (column, cell) in (0..n).zip(&mut cells) {
                    let bottom = if last_row {
                        self.vertex_index(strip, row + 1, column + 1)
                    } else {
                        left + n
                    };
                    *cell = [[right, top, left], [right, left, bottom]];
                    (top, right, left) = (left, bottom, left + 1);
                }
            }
        }
        triangles
    }

    fn north_pole_index(&self) -> u32 {
        self.solid.diamond_count() * self.frequency * self.frequency
    }

    #[inline(never)]
    fn vertex_index(&self, strip: u32, row: u32, column: u32) -> u32 {
        let n = self.frequency;
        let row_count = self.solid.diamonds_per_strip * n;
        let owned_index =
            |strip: u32, row: u32, column: u32| (strip * row_count + row) * n + column - 1;
        if row < row_count && column > 0 {
            return owned_index(strip, row, column);
        }
        let next_strip = (strip + 1) % self.solid.strip_count();
        match row + column {
            0 => self.north_pole_index(),
            steps if steps <= n => owned_index(next_strip, 0, steps),
            steps if steps < row_count + n => owned_index(next_strip, steps - n, n),
            _ => self.north_pole_index() + 1,
        }
    }
}
