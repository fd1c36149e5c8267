//! Zoom, offset and roll, and clipping to the viewport.

use lowpoly_sphere::{Options, Texture};

use crate::support::*;

/// One scene for each route through the rasteriser.
const ROUTES: [&str; 16] = [
    "frequency=1",
    "frequency=9 pattern=position background=#123",
    "shape=box pattern=sides",
    "frequency=4 opacity=0.5",
    "frequency=7 relief=0.5 seaLevel=0.1 pattern=height",
    "shape=hexsphere frequency=5 relief=0.4 pattern=height",
    "frequency=6 relief=0.4 pattern=height opacity=0.6",
    "frequency=3 shading=smooth specular=0.7",
    "frequency=5 shading=smooth pattern=beachball opacity=0.7",
    "frequency=6 relief=0.4 shading=smooth",
    "frequency=3 decal",
    "frequency=5 relief=0.3 terraces=3 pattern=height atmosphere=0.3",
    "shape=hexsphere frequency=3 faceInset=0.3 pattern=position",
    "frequency=2 edges=all edgeWidth=1",
    "frequency=4 relief=0.3 edges=visible edgeWidth=5 edgeColor=#f008",
    "frequency=1 opacity=0.3 scaffold=true",
];

fn create_options(text: &str) -> Options {
    let mut options = parse_options(&text.replace(" decal", ""));
    if text.contains(" decal") {
        let rgba: Vec<u8> = (0..64)
            .flat_map(|index| [index * 4, index % 8 * 32, 0, 200])
            .collect();
        options.decal = Some(Texture::new(8, 8, &rgba).unwrap().into());
    }
    options
}

#[test]
fn zoomed_and_offset_image_equals_a_crop_of_a_larger_image() {
    const FULL_SIZE: usize = 240;
    let mut random = Random(12);
    for route in ROUTES {
        let text = format!("{route} {}", random.next_view());
        let full = Image::render(&create_options(&text), FULL_SIZE, FULL_SIZE);
        // The interior, each side, a corner that is empty, and widths that are no multiple of 4.
        for [left, top, width, height] in [
            [90, 100, 64, 48],
            [0, 60, 61, 90],
            [171, 70, 69, 47],
            [75, 0, 90, 33],
            [50, 190, 130, 50],
            [0, 0, 32, 32],
            [118, 30, 13, 180],
            [5, 117, 230, 13],
        ] {
            let zoom = FULL_SIZE as f64 / width.min(height) as f64;
            let offset = |start: usize, size: usize| {
                ((FULL_SIZE / 2) as f64 - start as f64) / size as f64 - 0.5
            };
            let text = format!(
                "{text} zoom={zoom} offsetX={} offsetY={}",
                offset(left, width),
                offset(top, height)
            );
            let crop = Image::render(&create_options(&text), width, height);
            for (x, y) in crop.coordinates() {
                let (actual, expected) = (
                    crop.get_premultiplied(x, y),
                    full.get_premultiplied(left + x, top + y),
                );
                assert!(
                    actual.abs_diff_eq(expected, 2.0),
                    "{text} at {width}x{height}: ({x}, {y}) is {actual:.0}, not {expected:.0}"
                );
            }
        }
    }
}

#[test]
fn framing_matches_reference() {
    let mut random = Random(15);
    for framing in [
        "roll=35",
        "zoom=0.3 offsetX=-0.3 roll=-120",
        "zoom=2.5 offsetX=0.6 offsetY=0.7",
        "zoom=20 cameraDistance=1.2",
        "zoom=6 offsetY=2 projection=orthographic",
        "fit=radius",
    ] {
        for (mesh, tolerance) in [
            ("frequency=6", FLAT),
            ("frequency=9 relief=0.5 seaLevel=0.1", FLAT),
            ("shape=hexsphere frequency=6 relief=0.4", FLAT),
            ("frequency=5 shading=smooth specular=0.4", SMOOTH),
        ] {
            let text = format!("{mesh} {framing} {}", random.next_view());
            assert_matches_reference(&text, &with_random_face_colors(&text), [71, 58], tolerance);
        }
    }
}

#[test]
fn shape_outside_the_viewport_leaves_the_background() {
    for route in ROUTES {
        for offset in [
            "offsetX=1.5",
            "offsetX=-1.5",
            "offsetY=1.5",
            "offsetY=-1.5",
            "offsetX=0.9 offsetY=0.9",
        ] {
            let text = format!("{route} {offset} background=#123456");
            let image = Image::render(&create_options(&text), 50, 50);
            assert!(
                image
                    .pixels
                    .iter()
                    .all(|&pixel| pixel == [0x12, 0x34, 0x56, 255]),
                "{text}"
            );
        }
    }
}
