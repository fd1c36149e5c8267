//! Compares meshes with independently computed figures. See `data/README.md`.

#![cfg(feature = "toolkit")]

use lowpoly_sphere::{Mesh, Method, Options, Value};

#[test]
fn every_reference_row_matches() {
    let rows: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("data/mesh-figures.json")).unwrap();
    assert_eq!(rows.len(), 53);
    for row in rows {
        let mut options = Options::default();
        for (name, value) in row["options"].as_object().unwrap() {
            let text = value.to_string().replace('"', "");
            options.set(name, &Value::Text(text), &|_| None).unwrap();
        }
        let actual = Mesh::new(&options).unwrap().measure();
        // Differences of f32 positions lose precision as the edges get shorter.
        let min_edge_tolerance = if options.frequency >= 12 { 1e-4 } else { 1e-5 };
        for (name, value, tolerance) in [
            ("vertices", f64::from(actual.vertices), 0.0),
            ("triangles", f64::from(actual.triangles), 0.0),
            ("area", actual.area, 1e-5),
            ("volume", actual.volume, 1e-5),
            ("maxEdge", actual.max_edge, 1e-5),
            ("minEdge", actual.min_edge, min_edge_tolerance),
            ("areaRatio", actual.area_ratio, min_edge_tolerance),
        ] {
            let expected = row[name].as_f64().unwrap();
            assert!(
                (value / expected - 1.0).abs() <= tolerance,
                "{name} of {} is {value}, not {expected}",
                row["options"]
            );
        }
    }
}

/// Returns the distinct edge lengths of an icosphere, shortest first.
fn chord_factors(method: Method, frequency: u32) -> Vec<f32> {
    let mesh = Mesh::new(&Options {
        method,
        frequency,
        ..Options::default()
    })
    .unwrap();
    let mut lengths = Vec::new();
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
        lengths.extend([a.distance(b), b.distance(c), c.distance(a)]);
    }
    lengths.sort_by(f32::total_cmp);
    lengths.dedup_by(|a, b| (*a - *b).abs() < 1e-5);
    lengths
}

#[test]
fn published_chord_factors_match() {
    let published: [(Method, u32, &[f32]); 3] = [
        (Method::Projected, 3, &[0.34862, 0.40355, 0.41241]),
        (
            Method::Projected,
            4,
            &[0.25318, 0.29453, 0.29524, 0.29859, 0.31287, 0.32492],
        ),
        (
            Method::Recursive,
            4,
            &[0.27590, 0.28547, 0.31287, 0.32124, 0.32492],
        ),
    ];
    for (method, frequency, expected) in published {
        let actual = chord_factors(method, frequency);
        assert_eq!(actual.len(), expected.len(), "{actual:?}");
        for (actual, expected) in actual.iter().zip(expected) {
            assert!(
                (actual - expected).abs() < 6e-6,
                "{actual} is not {expected}"
            );
        }
    }
}
