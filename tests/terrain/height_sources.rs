//! The sources of heights: arrays, maps and the noise options.

use std::f32::consts::TAU;

use lowpoly_sphere::{Mesh, Options, Shape, Value, Vec3};

use crate::{RELIEF, classify_triangles, compute_heights, create_height_map, planet_options};

#[test]
fn heights_replace_the_noise_and_keep_the_topology() {
    let options = Options {
        frequency: 2,
        ..planet_options(1)
    };
    let heights: Vec<f32> = (0..42).map(|vertex| vertex as f32 / 20.5 - 1.0).collect();
    let with_heights = Options {
        heights: heights[..].into(),
        ..options.clone()
    };
    for (actual, expected) in compute_heights(&with_heights).iter().zip(&heights) {
        assert!((actual - expected.max(0.0)).abs() < 1e-5);
    }
    assert_eq!(
        Mesh::new(&with_heights).unwrap().triangles,
        Mesh::new(&options).unwrap().triangles
    );

    let centers = Mesh::new(&Options::default()).unwrap().positions;
    let columns = Mesh::new(&Options {
        shape: Shape::Hexsphere,
        ..with_heights
    })
    .unwrap();
    for (triangle, &tile) in columns
        .triangles
        .iter()
        .zip(&columns.face_of)
        .take(4 * 42 - 12)
    {
        let radius = columns.positions[triangle[0] as usize].dot(centers[tile as usize]);
        assert!((radius - 1.0 - RELIEF * heights[tile as usize].max(0.0)).abs() < 1e-4);
    }
}

#[test]
fn invalid_heights_are_rejected() {
    for heights in [
        vec![0.0; 41],
        vec![0.0; 43],
        vec![f32::NAN; 42],
        vec![1.5; 42],
    ] {
        for relief in [0.0, RELIEF] {
            let options = Options {
                heights: heights[..].into(),
                relief,
                ..Options::default()
            };
            let error = options.check().unwrap_err();
            assert_eq!(
                (error.code(), error.option()),
                ("invalid-value", Some("heights"))
            );
        }
    }
}

#[test]
fn heights_parse_from_text() {
    for text in ["0.5 -1 0", "0.5,-1,0", " [0.5, -1, 0] "] {
        let mut options = Options::default();
        options
            .set("heights", &Value::from(text), &|_| None)
            .unwrap();
        assert_eq!(*options.heights, [0.5, -1.0, 0.0], "{text}");
    }
}

#[test]
fn height_map_is_equirectangular_with_sea_below_sea_level() {
    // The grey level is linear in the direction, so it is smooth at the seam and the poles.
    let axis = Vec3::new(0.48, 0.6, -0.64);
    let height_map = create_height_map(|u, v| {
        let (longitude, latitude) = ((u - 0.5) * TAU, (0.5 - v) * TAU / 2.0);
        let direction = Vec3::new(
            latitude.cos() * longitude.sin(),
            latitude.sin(),
            latitude.cos() * longitude.cos(),
        );
        0.5 + 0.5 * direction.dot(axis)
    });
    let options = Options {
        height_map,
        sea_level: 0.3,
        frequency: 16,
        ..planet_options(1)
    };
    for (position, actual) in Mesh::new(&options)
        .unwrap()
        .positions
        .iter()
        .zip(compute_heights(&options))
    {
        let expected = ((0.5 + 0.5 * position.normalize().dot(axis) - 0.3) / 0.7).max(0.0);
        assert!(
            (actual - expected).abs() < 0.015,
            "{position}: {actual} is not {expected}"
        );
    }
}

#[test]
fn noise_phase_is_continuous_and_periodic() {
    let compute_difference = |from: f32, to: f32| {
        let [from, to] = [from, to].map(|noise_phase| {
            compute_heights(&Options {
                noise_phase,
                frequency: 12,
                ..planet_options(3)
            })
        });
        from.iter()
            .zip(&to)
            .map(|(a, b)| (a - b).abs())
            .fold(0.0, f32::max)
    };
    for phase in [0.0, 49.999, 7777.0] {
        assert!(compute_difference(phase, phase + 0.002) < 0.05, "{phase}");
        assert!(compute_difference(phase, phase + 1.0) > 0.5, "{phase}");
    }
    assert!(compute_difference(3.0, 103.0) < 0.01);
}

#[test]
fn noise_scale_sets_the_feature_size() {
    let count_coast_triangles = |noise_scale| {
        let mesh = Mesh::new(&Options {
            noise_scale,
            ..planet_options(3)
        })
        .unwrap();
        classify_triangles(&mesh)
            .filter(|(radii, _)| {
                radii.min_element() < 1.0 + 1e-6 && radii.max_element() > 1.0 + 1e-6
            })
            .count()
    };
    let [small, default, large] = [0.5, 1.0, 2.0].map(count_coast_triangles);
    assert!(
        4 * small > 5 * default && 4 * default > 5 * large,
        "{small} {default} {large}"
    );
}
