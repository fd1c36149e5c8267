use glam::Vec3;

use super::mesh::find_nearest_side;
use crate::{Mesh, Method, Options, Shape};

/// The depth sort is exact if `sort_planes` bound a convex solid. Then, at the vertices of each
/// triangle, `m·x` of its own plane is at least that of each adjacent triangle.
#[test]
fn sort_planes_bound_a_convex_solid() {
    for (&shape, &method) in Shape::ALL[..5]
        .iter()
        .flat_map(|s| Method::ALL.iter().map(move |m| (s, m)))
    {
        for (frequency, roundness) in [1, 2, 3, 4, 7, 16]
            .into_iter()
            .flat_map(|n| [0.0, 0.1, 0.5, 0.9, 1.0].map(|r| (n, r)))
        {
            let options = Options {
                shape,
                method,
                frequency,
                roundness,
                relief: 0.5,
                ..Options::default()
            };
            let Ok(mesh) = Mesh::new(&options) else {
                assert_eq!(method, Method::Recursive);
                continue;
            };
            for edge in mesh.edges() {
                let [first, second] = edge.triangles.map(|triangle| triangle as usize);
                for (own, other) in [(first, second), (second, first)] {
                    for vertex in mesh.triangles[own] {
                        let difference = (mesh.sort_planes[own] - mesh.sort_planes[other])
                            .dot(mesh.positions[vertex as usize]);
                        assert!(
                            difference > -3e-6,
                            "{shape:?} {method:?} {frequency} {roundness}: {difference}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn box_sides_are_in_documented_order() {
    let size = Vec3::new(9.0, 1.0, 0.1);
    let mesh = Mesh::new(&Options {
        shape: Shape::Box,
        size,
        ..Options::default()
    })
    .unwrap();
    let expected = [-Vec3::Z, Vec3::Z, -Vec3::X, Vec3::X, Vec3::Y, -Vec3::Y];
    let directions = mesh.compute_face_directions();
    mesh.for_each_facet(&mut |facet| {
        let face = mesh.face_of[facet.triangles.start] as usize;
        assert_eq!(
            facet.normal,
            expected[find_nearest_side(&mesh.sides, directions[face])]
        );
        assert_eq!(facet.center, facet.normal * size / 2.0);
    });
}

#[test]
fn base_sides_have_equal_face_counts() {
    for (shape, sides) in [
        (Shape::Icosphere, 20),
        (Shape::Octasphere, 8),
        (Shape::Cubesphere, 6),
        (Shape::Uvsphere, 8),
    ] {
        let mesh = Mesh::new(&Options {
            shape,
            frequency: 9,
            ..Options::default()
        })
        .unwrap();
        let directions = mesh.compute_face_directions();
        let mut face_counts = vec![0; sides];
        (0..mesh.face_count)
            .for_each(|face| face_counts[find_nearest_side(&mesh.sides, directions[face])] += 1);
        assert_eq!(face_counts, vec![81; sides], "{shape:?}");
    }
}
