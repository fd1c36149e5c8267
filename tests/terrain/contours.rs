//! Terraces and contours: their geometry, colours and size limit.

use lowpoly_sphere::{Color, Counts, Error, Mesh, Options, Pattern, Shape};

use crate::{RELIEF, classify_triangles, compute_heights, create_height_map, planet_options};

#[test]
fn terraces_are_level_steps() {
    let mut vertex_counts = [0; 5];
    for height in compute_heights(&Options {
        terraces: 4,
        ..planet_options(1)
    }) {
        assert!((4.0 * height - (4.0 * height).round()).abs() < 1e-4);
        vertex_counts[(4.0 * height).round() as usize] += 1;
    }
    assert!(!vertex_counts.contains(&0), "{vertex_counts:?}");
}

#[test]
fn terraces_keep_the_base_vertices_and_add_radial_walls() {
    for shape in [Shape::Icosphere, Shape::Cubesphere, Shape::Uvsphere] {
        let continuous = Options {
            shape,
            frequency: 9,
            ..planet_options(5)
        };
        let terraced = Mesh::new(&Options {
            terraces: 6,
            ..continuous.clone()
        })
        .unwrap();
        let base = Mesh::new(&continuous).unwrap();
        for (base_position, position) in base.positions.iter().zip(&terraced.positions) {
            let (direction, radius) = base_position.normalize_and_length();
            let terrace = ((radius - 1.0) / RELIEF * 6.0 - 1e-4).ceil();
            assert!(position.distance(direction * (1.0 + RELIEF * terrace / 6.0)) < 1e-6);
        }
        assert_eq!(terraced.face_count, base.face_count);
        assert!(terraced.face_of.is_sorted());
        for (radii, is_wall) in classify_triangles(&terraced) {
            let expected = if is_wall { RELIEF / 6.0 } else { 0.0 };
            assert!((radii.max_element() - radii.min_element() - expected).abs() < 1e-6);
        }
    }
}

#[test]
fn contours_raise_the_coast_by_a_cliff() {
    let mesh = Mesh::new(&Options {
        contours: true,
        frequency: 12,
        ..planet_options(2)
    })
    .unwrap();
    assert!(classify_triangles(&mesh).any(|(_, is_wall)| is_wall));
    for (radii, is_wall) in classify_triangles(&mesh) {
        let (min, max) = (radii.min_element(), radii.max_element());
        if is_wall {
            assert!((max - min - 0.012).abs() < 0.0015, "{radii}");
        } else {
            assert!(
                max < 1.0 + 1e-6 || min > 1.01 && max < 1.0 + RELIEF + 1e-6,
                "{radii}"
            );
        }
    }
}

#[cfg(feature = "toolkit")]
#[test]
fn contours_color_each_piece_by_its_band() {
    // With the height equal to y, each band is a zone of latitude.
    let options = Options {
        frequency: 3,
        pattern: Pattern::Height,
        ..Options::default()
    };
    let heights = Mesh::new(&options)
        .unwrap()
        .positions
        .iter()
        .map(|position| position.y)
        .collect();
    let palette = (0..9).map(|band| Color::rgb(band, 0, 0)).collect();
    let vertices = lowpoly_sphere::Vertex::buffer(&Options {
        heights,
        palette,
        contours: true,
        ..options
    })
    .unwrap();
    let mut ranges = [(f32::MAX, f32::MIN); 9];
    for vertex in vertices {
        let (min, max) = &mut ranges[usize::from(vertex.color[0])];
        (*min, *max) = (min.min(vertex.position[1]), max.max(vertex.position[1]));
    }
    assert!(ranges[3].0.abs() < 0.005, "{ranges:?}");
    for [lower, upper] in ranges.array_windows() {
        assert!((lower.1 - upper.0).abs() < 1e-6, "{ranges:?}");
    }
}

#[test]
fn heights_on_a_level_produce_no_degenerate_triangle() {
    let heights = (0..42)
        .map(|vertex| [0.0, 0.25, 1.0, -1.0, 0.5][vertex % 5])
        .collect();
    let mesh = Mesh::new(&Options {
        heights,
        terraces: 4,
        contours: true,
        relief: RELIEF,
        ..Options::default()
    })
    .unwrap();
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
        assert!((b - a).cross(c - a).length() > 1e-7);
    }
}

#[test]
fn cuts_count_towards_the_triangle_limit() {
    // The worst case of this mesh exceeds the limit, but its actual size does not.
    assert!(
        Options {
            frequency: 40,
            terraces: 256,
            ..planet_options(1)
        }
        .check()
        .is_ok()
    );

    let checkerboard =
        create_height_map(|u, v| ((u * 128.0) as u32 + (v * 64.0) as u32) as f32 % 2.0);
    let options = Options {
        frequency: 40,
        terraces: 256,
        height_map: checkerboard,
        ..planet_options(1)
    };
    let Err(Error::LimitExceeded {
        option: "frequency",
        max,
        ..
    }) = options.check()
    else {
        panic!("the mesh was not rejected");
    };
    assert!(
        Counts::of(&Options {
            frequency: max,
            ..options
        })
        .is_ok()
    );
}
