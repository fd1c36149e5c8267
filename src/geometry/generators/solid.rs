//! The three base solids, each with a vertex at either pole and unfolded into strips of diamonds.
//!
//! A diamond is two triangles that share an edge, or one side of the cube. A strip runs from the
//! north pole to the south pole, and the strips are ordered counter-clockwise seen from the north.

use glam::{Mat3, Vec3, vec3};

use crate::geometry::mesh::plane_through;

/// A Platonic solid inscribed in the unit sphere.
pub(super) struct Solid {
    pub pole: Vec3,
    /// The vertices adjacent to the pole. Each starts one strip.
    ring: &'static [Vec3],
    pub diamonds_per_strip: u32,
}

/// 1/√5: the height of the icosahedron's upper ring.
const RING_HEIGHT: f32 = 0.447_213_6;
/// 1/√3: half the cube's edge.
const HALF_EDGE_LENGTH: f32 = 0.577_350_26;

pub(super) const ICOSAHEDRON: Solid = Solid {
    pole: Vec3::Y,
    ring: &[
        vec3(0.0, RING_HEIGHT, 2.0 * RING_HEIGHT),
        vec3(0.850_650_8, RING_HEIGHT, 0.276_393_2),
        vec3(0.525_731_1, RING_HEIGHT, -0.723_606_8),
        vec3(-0.525_731_1, RING_HEIGHT, -0.723_606_8),
        vec3(-0.850_650_8, RING_HEIGHT, 0.276_393_2),
    ],
    diamonds_per_strip: 2,
};

pub(super) const OCTAHEDRON: Solid = Solid {
    pole: Vec3::Y,
    ring: &[Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X],
    diamonds_per_strip: 1,
};

pub(super) const CUBE: Solid = Solid {
    pole: Vec3::splat(HALF_EDGE_LENGTH),
    ring: &[
        vec3(-HALF_EDGE_LENGTH, HALF_EDGE_LENGTH, HALF_EDGE_LENGTH),
        vec3(HALF_EDGE_LENGTH, -HALF_EDGE_LENGTH, HALF_EDGE_LENGTH),
        vec3(HALF_EDGE_LENGTH, HALF_EDGE_LENGTH, -HALF_EDGE_LENGTH),
    ],
    diamonds_per_strip: 2,
};

impl Solid {
    pub fn strip_count(&self) -> u32 {
        self.ring.len() as u32
    }

    pub fn diamond_count(&self) -> u32 {
        self.strip_count() * self.diamonds_per_strip
    }

    /// Returns `m` of the plane `m·x = 1` of each triangular face.
    #[inline(never)]
    pub fn face_planes(&self) -> Vec<Vec3> {
        let mut planes = vec![Vec3::ZERO; 2 * self.diamond_count() as usize];
        for (index, plane) in planes.iter_mut().enumerate() {
            let face = self.diamond_faces(index as u32 / 2)[index % 2];
            *plane = plane_through(&[face.x_axis, face.y_axis, face.z_axis], [0, 1, 2]);
        }
        planes
    }

    /// Returns the two triangles of `diamond`, which is indexed strip by strip. The columns of a
    /// matrix are the corners, counter-clockwise from the one that is not shared.
    #[inline(never)]
    pub fn diamond_faces(&self, diamond: u32) -> [Mat3; 2] {
        let strip = diamond / self.diamonds_per_strip;
        let upper = |step: u32| self.ring[((strip + step) % self.strip_count()) as usize];
        // The solids are centrally symmetric, so the lower ring is the negated upper ring.
        let lower = |step: u32| -upper(step + self.strip_count().div_ceil(2));
        let [top, left, right, bottom] =
            match (self.diamonds_per_strip, diamond % self.diamonds_per_strip) {
                (1, _) => [self.pole, upper(0), upper(1), -self.pole],
                (_, 0) => [self.pole, upper(0), upper(1), lower(0)],
                _ => [upper(1), lower(0), lower(1), -self.pole],
            };
        [
            Mat3::from_cols(top, left, right),
            Mat3::from_cols(bottom, right, left),
        ]
    }
}
