//! Per-pixel lighting and patterns.

use crate::reference::Reference;
use crate::support::*;

#[test]
fn smooth_shading_matches_reference_from_random_views() {
    let mut random = Random(2);
    for shape in SPHERE_SHAPES.into_iter().chain(["box size=3,2,2"]) {
        for material in [
            "frequency=1 specular=0.5",
            "frequency=8 specular=0.7 shininess=20 lightColor=#ffe0c0",
            "frequency=3 pattern=position wrap=0.5 projection=orthographic",
            "frequency=3 roundness=0.5 cameraDistance=1.5 lightDistance=2",
        ] {
            let text = format!(
                "shape={shape} shading=smooth {material} {}",
                random.next_view()
            );
            assert_scene_matches(&text, 96, SMOOTH);
        }
    }
}

#[test]
fn specular_highlight_matches_reference_at_any_shininess() {
    for shininess in [1.0, 1.5, 2.0, 5.0, 12.3, 64.0, 200.0] {
        assert_scene_matches(
            &format!("shading=smooth frequency=4 specular=1 shininess={shininess}"),
            200,
            SMOOTH,
        );
    }
}

/// Above a radius of 128 pixels, most tiles are interpolated from coarse samples.
#[test]
fn coarse_shading_matches_reference() {
    let mut random = Random(17);
    for scene in [
        "frequency=1 specular=1 shininess=1000",
        "frequency=7 specular=0.7 rimLight=0.5 zoom=3 offsetX=0.4 roll=40",
        "shape=hexsphere frequency=4 pattern=position projection=orthographic",
        "shape=cubesphere frequency=5 pattern=beachball specular=0.5 cameraDistance=1.5",
        "frequency=3 opacity=0.6 background=#fff wrap=0",
    ] {
        let text = format!("shading=smooth {scene} {}", random.next_view());
        assert_matches_reference(&text, &parse_options(&text), [302, 299], SMOOTH);
    }
}

#[test]
fn light_is_fixed_in_view_space() {
    let material = "shading=smooth frequency=16 specular=0.8 shininess=10";
    let expected = Image::render_square(material, 96);
    let mut random = Random(3);
    for _ in 0..8 {
        let view = random.next_view();
        let rotated = Image::render_square(&format!("{material} {view}"), 96);
        for (x, y) in expected
            .coordinates()
            .filter(|&(x, y)| (x as f64 - 47.5).hypot(y as f64 - 47.5) < 41.0)
        {
            assert!(
                expected
                    .get_premultiplied(x, y)
                    .abs_diff_eq(rotated.get_premultiplied(x, y), 2.0),
                "{view} at ({x}, {y})"
            );
        }
    }
}

#[test]
fn back_light_leaves_no_specular_on_the_limb() {
    for shading in ["flat", "smooth"] {
        for azimuth in [180, 170, -168] {
            let text = format!(
                "shading={shading} frequency=8 color=#000 specular=1 shininess=1 lightAzimuth={azimuth} lightElevation=0"
            );
            let image = Image::render_square(&text, 128);
            assert_eq!(image.get_pixel(64, 64), [0, 0, 0, 255]);
            assert!(
                image.pixels.iter().all(|pixel| pixel[..3] == [0; 3]),
                "{text}"
            );
        }
    }
}

#[test]
fn smooth_beach_ball_matches_reference() {
    let mut random = Random(4);
    for material in [
        "frequency=8 specular=0.6",
        "frequency=2",
        "frequency=40",
        "shape=cubesphere frequency=5 palette=#f80,#08f,#fff",
    ] {
        for _ in 0..3 {
            assert_scene_matches(
                &format!(
                    "shading=smooth pattern=beachball {material} {}",
                    random.next_view()
                ),
                128,
                SMOOTH,
            );
        }
    }
}

#[test]
fn beach_ball_borders_are_antialiased() {
    let options =
        parse_options("shading=smooth pattern=beachball ambient=1 frequency=8 yaw=25 pitch=20");
    let (image, reference) = (
        Image::render(&options, 128, 128),
        Reference::new(&options, 128, 128),
    );
    let is_mixed = |level: f64, margin: f64| margin < level && level < 255.0 - margin;
    let mut border_pixel_count = 0;
    for (x, y) in image
        .coordinates()
        .filter(|&(x, y)| reference.is_covered(x, y))
    {
        if reference
            .get_color(x, y)
            .to_array()
            .iter()
            .any(|&level| is_mixed(level, 64.0))
        {
            border_pixel_count += 1;
            assert!(
                image
                    .get_pixel(x, y)
                    .iter()
                    .any(|&level| is_mixed(level.into(), 16.0)),
                "aliasing at ({x}, {y})"
            );
        }
    }
    assert!(border_pixel_count > 100);
}

#[test]
fn face_colors_keep_hard_edges_under_smooth_shading() {
    let text = "shading=smooth pattern=beachball shape=hexsphere frequency=3 yaw=12";
    assert_matches_reference(text, &with_random_face_colors(text), [96, 96], SMOOTH);
}
