//! Invariants of every mesh, checked in `f64` independently of the generators.

#![cfg(feature = "toolkit")]

use std::collections::{HashMap, HashSet};

use glam::DVec3;
use lowpoly_sphere::{Counts, Mesh, MeshData, Method, Options, Pattern, Shape, Vec2, Vec3};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

prop_compose! {
    fn undisplaced_options()(
        shape in select(Shape::ALL),
        method in select(Method::ALL),
        frequency in 1..=13_u32,
        sides in prop::option::of(3..40_u32),
        segments in prop::option::of(2..20_u32),
        size in prop::array::uniform3(0.1..10.0_f32),
        radius in select(&[1.0, 1.0, 2.5, 1e-6, 1e6][..]),
    ) -> Options {
        let frequency = if method == Method::Recursive { frequency.next_power_of_two() } else { frequency };
        let size = Vec3::from(size);
        Options { shape, method, frequency, sides, segments, size, radius, ..Options::default() }
    }
}

prop_compose! {
    fn any_options()(
        options in undisplaced_options(),
        roundness in prop_oneof![Just(1.0), Just(0.0), 0.0..1.0_f32],
        relief in prop_oneof![Just(0.0), Just(0.5), Just(1e-6), 0.0..0.5_f32],
        seed in any::<u32>(),
        sea_level in prop_oneof![Just(0.0), Just(1.0), 0.0..1.0_f32],
        terraces in select(&[0, 0, 0, 1, 5, 40][..]),
        (contours, pattern) in (any::<bool>(), select(&[Pattern::Solid, Pattern::Height][..])),
        jitter in select(&[0.0, 0.0, 0.4, 1.0][..]),
        face_inset in select(&[0.0, 0.0, 0.0, 0.0, 1e-7, 0.2, 0.9][..]),
    ) -> Options {
        Options {
            roundness, relief, seed, sea_level, terraces, contours, pattern, jitter, face_inset,
            ..options
        }
    }
}

fn corners(positions: &[Vec3], triangle: [u32; 3]) -> [DVec3; 3] {
    triangle.map(|vertex| positions[vertex as usize].as_dvec3())
}

fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}

fn volume(positions: &[Vec3], triangles: &[[u32; 3]]) -> f64 {
    let tetrahedron_volume = |[a, b, c]: [DVec3; 3]| a.dot(b.cross(c)) / 6.0;
    triangles
        .iter()
        .map(|&triangle| tetrahedron_volume(corners(positions, triangle)))
        .sum()
}

/// Returns the triangle of each half-edge. Asserts that no half-edge is duplicated.
fn half_edges(mesh: &Mesh) -> HashMap<(u32, u32), usize> {
    let mut owners = HashMap::new();
    for (index, &[a, b, c]) in mesh.triangles.iter().enumerate() {
        for edge in [(a, b), (b, c), (c, a)] {
            assert_eq!(owners.insert(edge, index), None, "{edge:?} is duplicated");
        }
    }
    owners
}

fn has_columns(options: &Options) -> bool {
    options.shape == Shape::Hexsphere && options.relief > 0.0
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn is_a_closed_sphere_of_the_counted_size(options in any_options()) {
        let mesh = Mesh::new(&options).unwrap();
        let edges = half_edges(&mesh);
        prop_assert!(edges.keys().all(|&(from, to)| edges.contains_key(&(to, from))));
        prop_assert_eq!(mesh.positions.len() + mesh.triangles.len(), edges.len() / 2 + 2);

        let unique_positions: HashSet<_> =
            mesh.positions.iter().map(|p| (p + 0.0).to_array().map(f32::to_bits)).collect();
        let used: HashSet<_> = mesh.triangles.as_flattened().iter().collect();
        prop_assert_eq!((unique_positions.len(), used.len()), (mesh.positions.len(), mesh.positions.len()));

        let counts = Counts::of(&options).unwrap();
        let faces: HashSet<_> = mesh.face_of.iter().copied().collect();
        prop_assert_eq!(faces, (0..counts.faces as u32).collect::<HashSet<_>>());
        prop_assert_eq!((mesh.face_count, mesh.face_of.len()), (counts.faces, mesh.triangles.len()));
        if has_columns(&options) || options.face_inset > 0.0 {
            prop_assert!(mesh.triangles.len() <= counts.triangles);
        } else {
            prop_assert_eq!((unique_positions.len(), mesh.triangles.len()), (counts.vertices, counts.triangles));
        }
    }

    #[test]
    fn triangles_are_non_degenerate_and_outward(options in any_options()) {
        let mesh = Mesh::new(&options).unwrap();
        let radius = f64::from(options.radius);
        // Cuts and insets produce triangles that are far smaller than their faces.
        let is_divided = options.terraces > 0 || options.contours || options.face_inset > 0.0;
        let min_area = if is_divided { 1e-12 } else { 1e-7 } * radius * radius;
        for &triangle in &mesh.triangles {
            let corners = corners(&mesh.positions, triangle);
            let area = area_vector(corners);
            prop_assert!(area.length() > min_area);
            // A wall has a radial edge. Its orientation follows from the mesh being closed.
            let [a, b, c] = corners.map(DVec3::normalize);
            let is_wall = a.distance(b).min(b.distance(c)).min(c.distance(a)) < 2e-7;
            prop_assert!(is_wall || area.normalize().dot(a) > 0.001);
        }
    }

    #[test]
    fn undisplaced_shapes_are_convex(options in undisplaced_options(), flat in any::<bool>(), jitter in 0.0..=1.0_f32, seed in any::<u32>()) {
        let roundness = if flat && options.shape != Shape::Hexsphere { 0.0 } else { 1.0 };
        let jitter = if flat { 0.0 } else { (2.0 * jitter - 1.0).max(0.0) };
        // The short edges of jittered tiles amplify the rounding error of a triangle's normal.
        let tolerance = if jitter > 0.0 { 1e-5 } else { 2e-6 };
        let mesh = Mesh::new(&Options { roundness, jitter, seed, ..options }).unwrap();
        let edges = half_edges(&mesh);
        for (&(from, to), &owner) in &edges {
            let own = corners(&mesh.positions, mesh.triangles[owner]);
            let normal = area_vector(own).normalize();
            for point in corners(&mesh.positions, mesh.triangles[edges[&(to, from)]]) {
                prop_assert!(normal.dot(point - own[0]) < tolerance * point.length());
            }
        }
    }

    #[test]
    fn normals_are_unit_and_radial_on_a_sphere(options in prop_oneof![undisplaced_options(), any_options()]) {
        let data = MeshData::new(&options).unwrap();
        let is_sphere = options.shape != Shape::Box && options.roundness == 1.0 && options.relief == 0.0;
        prop_assert_eq!(data.normals().len(), data.positions.len());
        for (normal, position) in data.normals().iter().zip(&data.positions) {
            let outward = position.as_dvec3().normalize().as_vec3();
            prop_assert!((normal.length() - 1.0).abs() < 1e-6);
            prop_assert!(normal.dot(outward) > 0.0);
            prop_assert!(!is_sphere || normal.distance(outward) < 1e-6);
        }
    }

    #[test]
    fn neighbors_are_in_boundary_order(options in any_options()) {
        let data = MeshData::new(&Options { neighbors: true, uv: true, ..options.clone() }).unwrap();
        let undisplaced = Mesh::new(&Options { relief: 0.0, terraces: 0, contours: false, face_inset: 0.0, ..options }).unwrap();
        let edges = half_edges(&undisplaced);
        let shared_edges: HashMap<_, _> = edges
            .iter()
            .map(|(&(from, to), &own)| ((undisplaced.face_of[own], undisplaced.face_of[edges[&(to, from)]]), (from, to)))
            .filter(|((own, other), _)| own != other)
            .collect();
        let neighbors = data.neighbors.unwrap();
        prop_assert_eq!(neighbors.iter().map(<[u32]>::len).sum::<usize>(), shared_edges.len());
        for (face, others) in (0..).zip(neighbors.iter()) {
            for (other, next) in others.iter().zip(others.iter().cycle().skip(1)) {
                prop_assert_eq!(shared_edges[&(face, *other)].1, shared_edges[&(face, *next)].0);
            }
        }
    }

    #[test]
    fn a_texture_wraps_the_sphere_once(options in prop_oneof![undisplaced_options(), any_options()]) {
        prop_assume!(options.shape != Shape::Box);
        let welded = Mesh::new(&options).unwrap();
        let data = MeshData::new(&Options { uv: true, ..options.clone() }).unwrap();
        let uvs = data.uvs.as_ref().unwrap();
        prop_assert_eq!((uvs.len(), data.face_of.len()), (data.normals().len(), data.triangles.len()));
        prop_assert!(data.normals().iter().all(|normal| normal.is_normalized()));
        let ratio = volume(&data.positions, &data.triangles) / volume(&welded.positions, &welded.triangles);
        // Off its centre, the polygon around a pole may be non-planar and have an edge near the pole.
        let is_irregular = options.jitter > 0.0 || options.terraces > 0 || options.contours || options.face_inset > 0.0;
        let (max_volume_error, max_span) = if is_irregular { (0.02, 0.5001) } else { (1e-5, 0.4) };
        prop_assert!((ratio - 1.0).abs() < max_volume_error);

        for (uv, position) in uvs.iter().zip(&data.positions) {
            let (longitude, latitude) = ((uv.x - 0.5) * 360.0, (uv.y - 0.5) * 180.0);
            let [(sin_longitude, cos_longitude), (y, ring)] = [longitude, latitude].map(|angle| angle.to_radians().sin_cos());
            let mapped = Vec3::new(ring * sin_longitude, y, ring * cos_longitude);
            prop_assert!(mapped.distance(position.normalize()) < 1e-5);
        }
        for triangle in &data.triangles {
            let [a, b, c] = triangle.map(|vertex| uvs[vertex as usize]);
            prop_assert!(a.max(b).max(c).x - a.min(b).min(c).x < max_span, "spans the seam: {a} {b} {c}");
            for [pole, b, c] in [[a, b, c], [b, c, a], [c, a, b]] {
                let is_pole = pole.y == 0.0 || pole.y == 1.0;
                prop_assert!(!is_pole || (pole.x - Vec2::midpoint(b, c).x).abs() < 1e-6, "sheared at the pole");
            }
        }
    }
}

#[test]
fn the_steepest_terraces_have_distinct_vertices_and_no_zero_area() {
    for (shape, relief) in [
        (Shape::Icosphere, 0.5),
        (Shape::Uvsphere, 0.004),
        (Shape::Cubesphere, 0.001),
    ] {
        let options = Options {
            shape,
            frequency: 3,
            relief,
            terraces: 256,
            contours: true,
            pattern: Pattern::Height,
            ..Options::default()
        };
        let vertex_count = Counts::of(&Options {
            terraces: 0,
            contours: false,
            ..options.clone()
        })
        .unwrap()
        .vertices;
        // Extreme slopes, between heights that lie exactly on levels.
        let heights = (0..vertex_count)
            .map(|vertex| [-1.0, 1.0, 0.0, 255.0 / 256.0, 1.0 / 256.0][vertex * 7 % 5])
            .collect();
        let mesh = Mesh::new(&Options { heights, ..options }).unwrap();
        let unique_positions: HashSet<_> = mesh
            .positions
            .iter()
            .map(|position| position.to_array().map(f32::to_bits))
            .collect();
        assert_eq!(unique_positions.len(), mesh.positions.len(), "{shape:?}");
        assert_eq!(
            half_edges(&mesh).len(),
            2 * (mesh.positions.len() + mesh.triangles.len() - 2)
        );
        assert!(mesh.measure().min_area > 0.0, "{shape:?}");
    }
}
