//! Terrain: the documented effect of each option, and the stability of seeds.

mod contours;
mod height_sources;
mod visibility;

use std::sync::Arc;

use lowpoly_sphere::{Color, Mesh, Method, Options, Pattern, Shape, Texture, Value, Vec3, pattern};

const RELIEF: f32 = 0.25;

fn planet_options(seed: u32) -> Options {
    Options {
        frequency: 32,
        relief: RELIEF,
        seed,
        ..Options::default()
    }
}

/// Returns the height of each vertex as a fraction of the relief.
fn compute_heights(options: &Options) -> Vec<f32> {
    let mesh = Mesh::new(options).unwrap();
    mesh.positions
        .iter()
        .map(|p| (p.length() / options.radius - 1.0) / RELIEF)
        .collect()
}

fn sea_fraction(heights: &[f32]) -> f32 {
    heights.iter().filter(|&&height| height < 5e-6).count() as f32 / heights.len() as f32
}

/// `tests/node/mesh.test.js` checks the same hashes on wasm.
#[test]
fn seeded_vertex_hashes_are_stable() {
    let expected: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../data/planets.json")).unwrap();
    let mut actual = expected.clone();
    for row in &mut actual {
        let mut options = Options::default();
        for (name, value) in row["options"].as_object().unwrap() {
            options
                .set(
                    name,
                    &Value::Text(value.to_string().replace('"', "")),
                    &|_| None,
                )
                .unwrap();
        }
        let mesh = Mesh::new(&options).unwrap();
        let words = mesh
            .positions
            .iter()
            .flat_map(|p| p.to_array().map(f32::to_bits));
        row["hash"] = words
            .fold(0_u32, |hash, word| hash.wrapping_mul(31).wrapping_add(word))
            .into();
    }
    assert!(actual == expected, "{}", serde_json::Value::from(actual));
}

#[test]
fn land_rises_from_the_radius_to_the_relief() {
    for seed in [0, 1, 2, 3, 77, u32::MAX] {
        let heights = compute_heights(&Options {
            radius: 3.0,
            ..planet_options(seed)
        });
        assert!(
            heights
                .iter()
                .all(|height| (-1e-5..1.0 + 1e-5).contains(height))
        );
        assert!(
            heights.iter().any(|&height| height > 0.95),
            "seed {seed} has no peak"
        );
    }
}

#[test]
fn sea_level_is_the_fraction_of_sea() {
    for seed in 1..6 {
        let fraction_at = |sea_level| {
            sea_fraction(&compute_heights(&Options {
                sea_level,
                ..planet_options(seed)
            }))
        };
        assert_eq!((fraction_at(0.0), fraction_at(1.0)), (0.0, 1.0));
        for sea_level in [0.1, 0.6, 0.9] {
            assert!((fraction_at(sea_level) - sea_level).abs() < 0.03);
        }
    }
}

#[test]
fn seeds_differ() {
    let (first, second) = (
        compute_heights(&planet_options(1)),
        compute_heights(&planet_options(2)),
    );
    let differing = first
        .iter()
        .zip(&second)
        .filter(|(a, b)| (*a - *b).abs() > 0.01);
    assert!(differing.count() > first.len() / 3);
}

#[test]
fn continents_are_the_same_at_any_frequency() {
    for shape in [
        Shape::Icosphere,
        Shape::Octasphere,
        Shape::Cubesphere,
        Shape::Uvsphere,
    ] {
        let build = |frequency| {
            Mesh::new(&Options {
                shape,
                frequency,
                method: Method::Projected,
                ..planet_options(4)
            })
            .unwrap()
        };
        let (coarse, fine) = (build(5), build(15));
        assert!(
            coarse
                .positions
                .iter()
                .any(|position| position.length() > 1.05)
        );
        for position in &coarse.positions {
            assert!(
                fine.positions
                    .iter()
                    .any(|other| other.distance(*position) < 1e-4)
            );
        }
    }
}

#[test]
fn tiles_are_planar_at_the_height_of_their_centers() {
    let options = Options {
        frequency: 9,
        ..planet_options(3)
    };
    let centers = Mesh::new(&options).unwrap().positions;
    let columns = Mesh::new(&Options {
        shape: Shape::Hexsphere,
        ..options
    })
    .unwrap();
    let tile_triangle_count = 4 * centers.len() - 12;
    assert!(
        columns.triangles.len() > tile_triangle_count,
        "there are no walls"
    );
    for (triangle, &tile) in columns.triangles[..tile_triangle_count]
        .iter()
        .zip(&columns.face_of)
    {
        let (up, height) = centers[tile as usize].normalize_and_length();
        for &vertex in triangle {
            assert!((columns.positions[vertex as usize].dot(up) - height).abs() < 1e-4);
        }
    }
}

#[test]
fn a_box_has_no_terrain() {
    let undisplaced = Options {
        shape: Shape::Box,
        ..Options::default()
    };
    let displaced = Options {
        relief: 0.5,
        sea_level: 0.0,
        ..undisplaced.clone()
    };
    assert_eq!(
        Mesh::new(&undisplaced).unwrap().positions,
        Mesh::new(&displaced).unwrap().positions
    );
}

#[test]
fn the_first_third_of_a_palette_is_the_sea() {
    let palette: Vec<Color> = (0..6).map(|band| Color::rgb(band, 0, 0)).collect();
    for (frequency, relief) in [(2, RELIEF), (32, RELIEF), (32, 0.0)] {
        let options = Options {
            frequency,
            relief,
            pattern: Pattern::Height,
            palette: palette[..].into(),
            ..planet_options(1)
        };
        let colors = pattern::face_colors(&Mesh::new(&options).unwrap(), &options).unwrap();
        let sea = colors
            .iter()
            .filter(|color| palette[..2].contains(color))
            .count();
        assert!(
            (0.4..0.7).contains(&(sea as f32 / colors.len() as f32)),
            "{sea} at {frequency}"
        );
        assert!(frequency == 2 || palette.iter().all(|color| colors.contains(color)));
    }
}

/// Returns the radii of the three corners of each triangle, and whether it has a radial edge.
fn classify_triangles(mesh: &Mesh) -> impl Iterator<Item = (Vec3, bool)> {
    mesh.triangles.iter().map(|triangle| {
        let corners = triangle.map(|vertex| mesh.positions[vertex as usize]);
        let [a, b, c] = corners.map(Vec3::normalize);
        let is_wall = a.distance(b).min(b.distance(c)).min(c.distance(a)) < 3e-7;
        (Vec3::from(corners.map(Vec3::length)), is_wall)
    })
}

/// Returns an equirectangular image whose grey level is `get_grey(u, v)`, with v running south.
fn create_height_map(get_grey: impl Fn(f32, f32) -> f32) -> Option<Arc<Texture>> {
    let pixels = (0..256 * 128).flat_map(|index| {
        let (u, v) = ((index % 256) as f32 + 0.5, (index / 256) as f32 + 0.5);
        let grey = (255.0 * get_grey(u / 256.0, v / 128.0)).round() as u8;
        [grey, grey, grey, 255]
    });
    Some(
        Texture::new(256, 128, &pixels.collect::<Vec<_>>())
            .unwrap()
            .into(),
    )
}
