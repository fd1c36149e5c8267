//! Shape-specific properties, and size limits.

#![cfg(feature = "toolkit")]

use lowpoly_sphere::{
    Color, Counts, Error, MAX_TRIANGLES, Mesh, MeshData, Method, Options, Pattern, Shape, Vec2,
    Vec3, Vertex,
};

fn options(shape: Shape, frequency: u32) -> Options {
    Options {
        shape,
        frequency,
        ..Options::default()
    }
}

#[test]
fn roundness_zero_is_the_flat_solid() {
    let icosahedron = 2.536_150_7;
    let solids = [
        (Shape::Icosphere, icosahedron),
        (Shape::Octasphere, 4.0 / 3.0),
        (Shape::Cubesphere, (2.0 / 3.0_f64.sqrt()).powi(3)),
        (
            Shape::Uvsphere,
            2.0 / 3.0 * 12.0 * 15_f64.to_radians().sin(),
        ),
    ];
    for (shape, volume) in solids {
        let flat = Mesh::new(&Options {
            roundness: 0.0,
            ..options(shape, 6)
        })
        .unwrap();
        assert!((flat.measure().volume - volume).abs() < 1e-5, "{shape:?}");
    }
    // Its corners lie on the icosahedron, and its tiles cut across the edges.
    let tiled = Mesh::new(&Options {
        roundness: 0.0,
        ..options(Shape::Hexsphere, 40)
    })
    .unwrap();
    assert!((0.99..1.0).contains(&(tiled.measure().volume / icosahedron)));
}

#[test]
fn roundness_interpolates_vertices_linearly() {
    for &shape in Shape::ALL {
        let positions_at = |roundness| {
            Mesh::new(&Options {
                roundness,
                ..options(shape, 5)
            })
            .unwrap()
            .positions
        };
        for ((flat, round), between) in positions_at(0.0)
            .into_iter()
            .zip(positions_at(1.0))
            .zip(positions_at(0.3))
        {
            assert!(flat.lerp(round, 0.3).distance(between) < 1e-6, "{shape:?}");
        }
    }
}

#[test]
fn tiles_are_planar_and_tangent_to_the_sphere() {
    for &method in Method::ALL {
        let base = Options {
            method,
            radius: 2.0,
            neighbors: true,
            ..options(Shape::Icosphere, 8)
        };
        let centers = Mesh::new(&base).unwrap().positions;
        let tiles = MeshData::new(&Options {
            shape: Shape::Hexsphere,
            ..base
        })
        .unwrap();
        for (triangle, &tile) in tiles.triangles.iter().zip(&tiles.face_of) {
            for &vertex in triangle {
                let plane_distance =
                    tiles.positions[vertex as usize].dot(centers[tile as usize] / 2.0);
                assert!((plane_distance - 2.0).abs() < 2e-6);
            }
        }
        let neighbors = tiles.neighbors.unwrap();
        let count_with_degree = |count| {
            neighbors
                .iter()
                .filter(|others| others.len() == count)
                .count()
        };
        assert_eq!((count_with_degree(5), count_with_degree(6)), (12, 630));
    }
}

#[test]
fn a_box_has_its_three_sizes_and_a_whole_texture_on_each_side() {
    let size = Vec3::new(2.0, 3.0, 5.0);
    let cuboid = Options {
        size,
        uv: true,
        ..options(Shape::Box, 7)
    };
    let measures = Mesh::new(&cuboid).unwrap().measure();
    assert_eq!(
        (measures.vertices, measures.area, measures.volume),
        (8, 62.0, 30.0)
    );

    let data = MeshData::new(&cuboid).unwrap();
    assert_eq!(data.positions.len(), 24);
    for triangle in &data.triangles {
        let [a, b, c] = triangle.map(|vertex| data.positions[vertex as usize]);
        let [u, v, w]: [Vec2; 3] =
            triangle.map(|vertex| data.uvs.as_ref().unwrap()[vertex as usize]);
        assert_eq!((a.abs(), (v - u).perp_dot(w - u)), (size / 2.0, 1.0));
        for &vertex in triangle {
            assert!(
                data.normals()[vertex as usize].distance((b - a).cross(c - a).normalize()) < 1e-6
            );
        }
    }
}

#[test]
fn limit_error_reports_the_maximum_frequency() {
    for (shape, relief, expected_max) in [
        (Shape::Icosphere, 0.0, 512),
        (Shape::Octasphere, 0.0, 809),
        (Shape::Cubesphere, 0.0, 660),
        (Shape::Uvsphere, 0.0, 572),
        (Shape::Hexsphere, 0.0, 362),
        (Shape::Hexsphere, 0.1, 209),
    ] {
        let count = |frequency| {
            Counts::of(&Options {
                relief,
                ..options(shape, frequency)
            })
        };
        assert!(count(expected_max).unwrap().triangles <= MAX_TRIANGLES);
        for value in [expected_max + 1, 1 << 16, u32::MAX] {
            assert!(
                matches!(count(value), Err(Error::LimitExceeded { option: "frequency", value: reported, max, .. }) if (reported, max) == (value, expected_max))
            );
        }
    }
}

#[test]
fn uv_sphere_limit_error_names_the_oversized_option() {
    let get_limit = |frequency, sides, segments| match Mesh::new(&Options {
        sides,
        segments,
        ..options(Shape::Uvsphere, frequency)
    }) {
        Err(Error::LimitExceeded { option, max, .. }) => (option, max),
        _ => panic!("{sides:?} by {segments:?} was not rejected"),
    };
    assert_eq!(get_limit(1, Some(u32::MAX), None), ("sides", 2_621_440));
    assert_eq!(
        get_limit(u32::MAX, Some(1024), Some(9999)),
        ("segments", 2561)
    );
    assert_eq!(get_limit(u32::MAX, Some(1024), None), ("frequency", 1280));
}

#[test]
fn recursive_needs_a_power_of_two_only_where_it_applies() {
    let recursive = |shape| {
        Mesh::new(&Options {
            method: Method::Recursive,
            ..options(shape, 3)
        })
    };
    let error = recursive(Shape::Hexsphere).unwrap_err();
    assert_eq!(
        (error.code(), error.option()),
        ("invalid-value", Some("frequency"))
    );
    assert!(recursive(Shape::Cubesphere).is_ok());
}

#[test]
fn jitter_moves_vertices_along_the_sphere_according_to_the_seed() {
    for shape in [
        Shape::Icosphere,
        Shape::Octasphere,
        Shape::Cubesphere,
        Shape::Uvsphere,
    ] {
        let generate = |jitter, seed| {
            Mesh::new(&Options {
                jitter,
                seed,
                ..options(shape, 8)
            })
            .unwrap()
        };
        let (regular, jittered) = (generate(0.0, 1), generate(1.0, 1));
        assert_eq!(regular.face_of, jittered.face_of);
        assert_ne!(jittered.positions, generate(1.0, 2).positions);
        let measures = regular.measure();
        let mut offset_sum = 0.0;
        for (from, to) in regular.positions.iter().zip(&jittered.positions) {
            assert!((to.length() - 1.0).abs() < 1e-6);
            assert!(f64::from(from.distance(*to)) < 0.3 * measures.max_edge);
            offset_sum += f64::from(from.distance(*to));
        }
        assert!(
            offset_sum > 0.04 * measures.max_edge * f64::from(measures.vertices),
            "{shape:?}"
        );
    }
}

#[test]
fn face_inset_shrinks_each_face_over_the_base_color() {
    for &shape in Shape::ALL {
        let plain = Options {
            pattern: Pattern::Sides,
            ..options(shape, 5)
        };
        let inset = Options {
            face_inset: 0.25,
            ..plain.clone()
        };
        let mut areas = [0.0; 2];
        for triangle in Vertex::buffer(&inset).unwrap().as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|vertex| Vec3::from(vertex.position).as_dvec3());
            let is_base = triangle[0].color == [inset.color.r, inset.color.g, inset.color.b, 255];
            areas[usize::from(is_base)] += (b - a).cross(c - a).length() / 2.0;
        }
        let total = Mesh::new(&plain).unwrap().measure().area;
        assert!((areas[0] / total - 0.75 * 0.75).abs() < 1e-5, "{shape:?}");
        assert!(
            ((areas[0] + areas[1]) / total - 1.0).abs() < 1e-5,
            "{shape:?}"
        );
    }
}

#[test]
fn face_inset_leaves_a_sea_of_the_base_color_whole() {
    let (sea, land) = (Color::rgb(0, 0, 80), Color::WHITE);
    let heights = (0..42)
        .map(|tile| if tile < 10 { 0.5 } else { -0.5 })
        .collect();
    let globe = Options {
        heights,
        pattern: Pattern::Height,
        palette: [sea, land].into(),
        face_inset: 0.2,
        ..options(Shape::Hexsphere, 2)
    };
    let count_inset_faces = |color| {
        let mesh = Mesh::new(&Options {
            color,
            ..globe.clone()
        })
        .unwrap();
        mesh.face_of
            .chunk_by(u32::eq)
            .filter(|triangles| triangles.len() > 4)
            .count()
    };
    assert_eq!((count_inset_faces(sea), count_inset_faces(land)), (10, 42));
}
