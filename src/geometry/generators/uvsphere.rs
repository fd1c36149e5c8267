//! The UV sphere: rings of latitude between two poles. Its flat solid is a bipyramid, which is
//! the octahedron when there are four sides.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};

use super::solid::OCTAHEDRON;
use crate::geometry::mesh::Mesh;
use crate::geometry::shape::ShapeParams;
use crate::math::trigonometry::sin_cos;

pub(super) fn generate_uv_sphere(params: &ShapeParams) -> Mesh {
    let sides = params.sides.unwrap_or_else(|| 4 * params.frequency);
    let segments = params.segments.unwrap_or_else(|| 2 * params.frequency);
    let north_pole_index = sides * (segments - 1);
    let vertex_index = |ring: u32, side: u32| match ring {
        0 => north_pole_index,
        _ if ring == segments => north_pole_index + 1,
        _ => (ring - 1) * sides + side % sides,
    };

    let mut positions = vec![Vec3::ZERO; north_pole_index as usize + 2];
    let mut triangles = Vec::with_capacity(2 * north_pole_index as usize);
    let mut face_of = Vec::with_capacity(2 * north_pole_index as usize);
    for ring in 0..segments {
        let (ring_radius, y) = compute_ring(ring, segments, params.roundness);
        for side in 0..sides {
            let [a, d] = [vertex_index(ring, side), vertex_index(ring, side + 1)];
            let [b, c] = [
                vertex_index(ring + 1, side),
                vertex_index(ring + 1, side + 1),
            ];
            let (sin, cos) = sin_cos(TAU * (side as f32 / sides as f32));
            positions[a as usize] = vec3(ring_radius * sin, y, ring_radius * cos);
            // At a pole two corners of the quad coincide, so one triangle is degenerate.
            for (triangle, has_area) in [([a, b, c], b != c), ([a, c, d], a != d)] {
                if has_area {
                    triangles.push(triangle);
                    face_of.push(ring * sides + side);
                }
            }
        }
    }
    positions[north_pole_index as usize] = Vec3::Y;
    positions[north_pole_index as usize + 1] = Vec3::NEG_Y;
    let mut mesh = Mesh::from_faces(positions, triangles, face_of);
    mesh.sides = OCTAHEDRON.face_planes();
    mesh
}

/// Returns the radius and the y coordinate of `ring`.
fn compute_ring(ring: u32, segments: u32, roundness: f32) -> (f32, f32) {
    // Measured from the nearer pole, to preserve the precision of the smallest rings.
    let from_pole = ring.min(segments - ring) as f32 / segments as f32;
    let (sin, cos) = sin_cos(PI * from_pole);
    let lerp = |flat: f32, round: f32| flat * (1.0 - roundness) + round * roundness;
    let height = lerp(1.0 - 2.0 * from_pole, cos);
    (
        lerp(2.0 * from_pole, sin),
        if 2 * ring > segments { -height } else { height },
    )
}
