//! Seeded tangential displacement of vertices, bounded so that the mesh stays convex.
//!
//! The depth sort and the hexsphere's dual both need a convex base mesh, which on the sphere is the
//! Delaunay condition. Offsets that would violate it are relaxed until none does.

use glam::Vec3;

use super::mesh::{Edge, Mesh, normalize_all};
use crate::math::hash::hash_to_signed_unit;

/// The greatest offset at `jitter` 1, as a fraction of the shortest edge at the vertex.
const MAX_OFFSET: f32 = 0.3;
/// Each edge keeps this fraction of its convexity, so that no edge of the dual is degenerate.
const MIN_CONVEXITY_FRACTION: f32 = 0.15;
/// Each relaxation shortens an offset by this fraction of its original length.
const RELAXATION_STEP: f32 = 0.25;

/// Moves the vertices of `mesh`, whose faces are triangles or quads, along their spheres.
pub fn jitter_vertices(mesh: &mut Mesh, jitter: f32, seed: u32) {
    let directions = normalize_all(&mesh.positions);
    let mut edges = mesh.edges();
    edges.retain(|edge| {
        mesh.face_of[edge.triangles[0] as usize] != mesh.face_of[edge.triangles[1] as usize]
    });
    let mut min_edge_lengths = vec![1.0_f32; directions.len()];
    for edge in &edges {
        let [from, to] = [edge.vertices[0] as usize, edge.vertices[1] as usize];
        let length = directions[from].distance(directions[to]);
        for vertex in [from, to] {
            min_edge_lengths[vertex] = min_edge_lengths[vertex].min(length);
        }
    }
    let move_vertex = |vertex: usize, weight: f32| {
        let direction = directions[vertex];
        // Inverting the seed decorrelates the offsets from the colour variation.
        let get_component = |axis: u32| hash_to_signed_unit(!seed, 3 * vertex as u32 + axis);
        let random = Vec3::new(get_component(0), get_component(1), get_component(2));
        let tangent = (random - direction * random.dot(direction)).clamp_length_max(1.0);
        // The poles stay on the axis, where the texture coordinates expect them.
        let length = if direction.y.abs() == 1.0 {
            0.0
        } else {
            MAX_OFFSET * min_edge_lengths[vertex]
        };
        (direction + tangent * (length * jitter * weight)).normalize()
    };

    let mut weights = vec![1.0_f32; directions.len()];
    let mut moved = directions.clone();
    for (vertex, position) in moved.iter_mut().enumerate() {
        *position = move_vertex(vertex, 1.0);
    }
    // An edge is tested again only if one of its faces had a vertex move in the previous pass.
    let mut last_changes = vec![0; directions.len()];
    let (mut pass, mut last_change) = (0, 0);
    while last_change == pass {
        pass += 1;
        for edge in &edges {
            let [from, to] = edge.vertices;
            // Every corner of the two faces is tested, so that a quad may take either diagonal.
            for_each_opposite_corner(mesh, edge, 0, &mut |left| {
                for_each_opposite_corner(mesh, edge, 1, &mut |right| {
                    let hinge = [from, to, left, right];
                    if hinge
                        .iter()
                        .all(|&vertex| last_changes[vertex as usize] + 1 < pass)
                        || measure_convexity(&moved, hinge)
                            >= MIN_CONVEXITY_FRACTION * measure_convexity(&directions, hinge)
                    {
                        return;
                    }
                    for vertex in hinge {
                        let vertex = vertex as usize;
                        if weights[vertex] > 0.0 {
                            weights[vertex] -= RELAXATION_STEP;
                            moved[vertex] = move_vertex(vertex, weights[vertex]);
                            (last_changes[vertex], last_change) = (pass, pass);
                        }
                    }
                });
            });
        }
    }

    for triangle in 1..mesh.triangles.len() {
        let ([a, b, c], [_, _, d]) = (mesh.triangles[triangle - 1], mesh.triangles[triangle]);
        if mesh.continues_fan(triangle) && measure_convexity(&moved, [c, a, b, d]) < 0.0 {
            (mesh.triangles[triangle - 1], mesh.triangles[triangle]) = ([b, c, d], [b, d, a]);
        }
    }
    for (position, direction) in mesh.positions.iter_mut().zip(moved) {
        *position = direction * position.length();
    }
}

/// Visits the corners of the face on `side` of `edge` that are not on that edge.
#[inline(always)]
fn for_each_opposite_corner(mesh: &Mesh, edge: &Edge, side: usize, visit: &mut impl FnMut(u32)) {
    let triangle = edge.triangles[side] as usize;
    let start = triangle - usize::from(mesh.continues_fan(triangle));
    let [a, b, c] = mesh.triangles[start];
    let d = mesh.triangles[start + usize::from(mesh.continues_fan(start + 1))][2];
    for &vertex in &[a, b, c, d][..3 + usize::from(c != d)] {
        if !edge.vertices.contains(&vertex) {
            visit(vertex);
        }
    }
}

/// Returns six times the volume of the tetrahedron on the edge `from`–`to` and the vertices to its
/// `left` and `right`. It is positive if the edge is convex.
#[inline(never)]
fn measure_convexity(points: &[Vec3], [from, to, left, right]: [u32; 4]) -> f32 {
    let get_offset = |vertex: u32| points[vertex as usize] - points[from as usize];
    get_offset(left)
        .cross(get_offset(to))
        .dot(get_offset(right))
}
