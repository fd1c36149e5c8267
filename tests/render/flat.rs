//! Flat shading: face colours, silhouettes and accumulated coverage.

use std::collections::BTreeSet;

use glam::{DVec3, DVec4};
use lowpoly_sphere::{Color, Mesh, Options, pattern};

use crate::reference::{Reference, Surface, evaluate_pattern, to_rgb};
use crate::support::*;

/// 20, 80, 1,280, 20,480, 81,920 and 327,680 faces.
const FREQUENCIES: [u32; 6] = [1, 2, 8, 32, 64, 128];

#[test]
fn icosphere_matches_reference_at_every_frequency() {
    for frequency in FREQUENCIES {
        assert_scene_matches(&format!("frequency={frequency} yaw=23 pitch=11"), 128, FLAT);
    }
}

#[test]
fn every_shape_matches_reference_from_random_views() {
    let mut random = Random(1);
    for shape in SPHERE_SHAPES.into_iter().chain(["box size=1,2,3"]) {
        for material in [
            "",
            "projection=orthographic background=#1e3c72",
            "roundness=0.4 radius=250 background=#ff000080",
            "specular=0.8 shininess=7.5 lightColor=#ffd080 lightAzimuth=-20 lightDistance=2",
            "ambient=0.2 diffuse=0.8 wrap=1 pattern=position",
            "diffuse=3 lightElevation=-70 cameraDistance=2",
            "shading=none specular=1",
        ] {
            assert_scene_matches(
                &format!(
                    "shape={shape} frequency=3 {} {material}",
                    random.next_view()
                ),
                64,
                FLAT,
            );
        }
    }
}

#[test]
fn axis_aligned_edges_match_reference() {
    for shape in ["box", "octasphere", "cubesphere", "uvsphere"] {
        for view in [
            "yaw=0",
            "yaw=90",
            "yaw=45",
            "pitch=90",
            "pitch=0.001",
            "pitch=180",
        ] {
            let text = format!("shape={shape} {view} projection=orthographic");
            assert_matches_reference(&text, &with_random_face_colors(&text), [40, 40], FLAT);
        }
    }
}

#[test]
fn coverage_is_full_inside_and_zero_outside() {
    const IMAGE_SIZE: usize = 1024;
    for frequency in FREQUENCIES {
        // An icosahedron's faces come within 0.79 of its centre.
        let inradius = if frequency <= 2 { 0.78 } else { 0.99 };
        for shading in ["flat", "smooth"] {
            let text = format!("frequency={frequency} shading={shading} yaw=40 pitch=25");
            let image = Image::render(&with_random_face_colors(&text), IMAGE_SIZE, IMAGE_SIZE);
            for (x, y) in image.coordinates() {
                let radius =
                    (x as f64 - 511.5).hypot(y as f64 - 511.5) / (0.45 * IMAGE_SIZE as f64);
                let alpha = image.get_pixel(x, y)[3];
                assert!(
                    radius > inradius || alpha == 255,
                    "{text}: incomplete coverage at ({x}, {y})"
                );
                assert!(
                    radius < 1.002 || alpha == 0,
                    "{text}: nonzero alpha at ({x}, {y})"
                );
            }
        }
    }
}

#[test]
fn silhouette_alpha_equals_coverage_and_preserves_color() {
    let options = parse_options("shading=none color=#ff8000 yaw=10 pitch=5");
    let (image, reference) = (
        Image::render(&options, 200, 200),
        Reference::new(&options, 200, 200),
    );
    let mut alphas = BTreeSet::new();
    for (x, y) in image.coordinates() {
        let [r, g, b, a] = image.get_pixel(x, y);
        assert!((f64::from(a) - 255.0 * reference.get_coverage(x, y)).abs() <= 16.0);
        // Premultiplied colour that is read as straight alpha would show as a dark fringe.
        assert!(
            a < 16 || r >= 253 && g.abs_diff(128) <= 2 && b <= 2,
            "{:?}",
            [r, g, b, a]
        );
        alphas.insert(a);
    }
    assert!(alphas.len() > 150, "only {} levels of alpha", alphas.len());
}

#[test]
fn subpixel_faces_average_correctly() {
    // Each output pixel is the mean of 4 × 4 reference pixels.
    const IMAGE_SIZE: usize = 32;
    for shape in [
        "frequency=32",
        "frequency=128",
        "shape=hexsphere frequency=40",
        "frequency=32 shading=smooth",
    ] {
        let options = with_random_face_colors(&format!("{shape} yaw=7 pitch=31"));
        let image = Image::render(&options, IMAGE_SIZE, IMAGE_SIZE);
        let reference = Reference::new(&options, 4 * IMAGE_SIZE, 4 * IMAGE_SIZE);
        for (x, y) in image.coordinates() {
            let subpixels =
                (0..16).map(|index| reference.get_color(4 * x + index % 4, 4 * y + index / 4));
            let (actual, mean) = (
                image.get_premultiplied(x, y),
                subpixels.sum::<DVec4>() / 16.0,
            );
            assert!(
                actual.abs_diff_eq(mean, 5.0),
                "{shape}: ({x}, {y}) is {actual:.0}, not {mean:.1}"
            );
        }
    }
}

#[test]
fn unusual_viewport_sizes_match_reference() {
    for size in [
        [1, 1],
        [2, 2],
        [3, 7],
        [7, 3],
        [5, 5],
        [17, 64],
        [65, 33],
        [8192, 1],
        [1, 8192],
        [2, 900],
    ] {
        for text in [
            "yaw=20",
            "background=#102030 frequency=9",
            "shape=box pitch=30",
        ] {
            assert_matches_reference(text, &parse_options(text), size, FLAT);
        }
        assert_matches_reference(
            "opacity=0.5",
            &parse_options("opacity=0.5"),
            size,
            TRANSLUCENT,
        );
    }
}

#[test]
fn extreme_cameras_and_lights_match_reference() {
    for extreme in [
        "cameraDistance=1.01",
        "cameraDistance=1.01 pitch=90",
        "cameraDistance=1.01 frequency=30",
        "cameraDistance=10000",
        "lightDistance=1.01 specular=1",
        "lightDistance=10000 lightElevation=90",
        "yaw=1000000 pitch=-999999",
        "radius=0.000001",
        "radius=1000000",
        "shape=box size=1000000,0.000001,1000000 pitch=40",
        "shape=box size=0.000001 radius=0.000001 yaw=30",
        "shape=box size=1000000 radius=1000000 yaw=30",
        "shape=uvsphere sides=3 segments=2 yaw=10",
        "shape=uvsphere sides=2000 segments=2 pitch=20",
        "shape=uvsphere sides=3 segments=2000 yaw=10",
        "specular=1 shininess=0",
        "specular=1 shininess=1000 frequency=20",
    ] {
        assert_scene_matches(extreme, 64, FLAT);
    }
}

#[test]
fn flat_beach_ball_samples_each_face_center() {
    const EPSILON: f64 = 1e-5;
    let mut border_face_count = 0;
    for shape in SPHERE_SHAPES {
        for frequency in [1, 2, 3, 6] {
            for palette in ["", "palette=#f80,#08f,#fff"] {
                let text =
                    format!("shape={shape} frequency={frequency} pattern=beachball {palette}");
                let options = parse_options(&text);
                let surface = Surface::new(&options);
                let colors = pattern::face_colors(&surface.mesh, &options).unwrap();
                assert_eq!(colors.len(), surface.facets.len(), "{text}");
                for (facet, &color) in surface.facets.iter().zip(&colors) {
                    // A centre on a pattern border may take the colour of either side.
                    let expected = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y]
                        .map(|offset| evaluate_pattern(&options, facet.center + EPSILON * offset));
                    assert!(
                        expected.contains(&to_rgb(color)),
                        "{text}: {color:?} at {}",
                        facet.center
                    );
                    border_face_count += usize::from(expected != [expected[0]; 4]);
                }
                // The image must use those colours, on the borders too.
                let with_face_colors = Options {
                    face_colors: colors.into_iter().collect(),
                    ..options.clone()
                };
                assert!(
                    Image::render(&options, 48, 48).pixels
                        == Image::render(&with_face_colors, 48, 48).pixels,
                    "{text}"
                );
            }
        }
    }
    assert!(border_face_count > 100, "{border_face_count}");
    let text = "shape=uvsphere sides=22 segments=12 pattern=beachball yaw=25";
    assert_scene_matches(text, 96, FLAT);
}

#[test]
fn box_sides_have_documented_colors() {
    for (view, color) in [
        ("yaw=180", [255, 0, 0]),
        ("yaw=0", [0, 255, 0]),
        ("yaw=90", [0, 0, 255]),
        ("yaw=-90", [255, 0, 255]),
        ("pitch=90", [0, 255, 255]),
        ("pitch=-90", [255, 255, 0]),
    ] {
        let image =
            Image::render_square(&format!("shape=box pattern=sides shading=none {view}"), 32);
        assert_eq!(image.get_pixel(16, 16)[..3], color, "{view}");
    }
}

#[test]
fn palette_colors_each_base_face_equally() {
    for (shape, sides) in [("icosphere", 20), ("octasphere", 8), ("cubesphere", 6)] {
        let mut options = parse_options(&format!("shape={shape} frequency=5 pattern=sides"));
        options.palette = (0..sides).map(|side| Color::rgb(side, 0, 0)).collect();
        let colors = pattern::face_colors(&Mesh::new(&options).unwrap(), &options).unwrap();
        for side in options.palette.iter() {
            assert_eq!(
                colors.iter().filter(|&color| color == side).count(),
                25,
                "{shape}"
            );
        }
    }
}
