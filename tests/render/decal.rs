//! Texture projection, lighting and filtering.

use glam::DVec3;
use lowpoly_sphere::{MAX_TEXTURE_SIZE, Options, Texture};

use crate::reference::View;
use crate::reference::textures::create_decal;
use crate::support::*;

const IMAGE_SIZE: usize = 128;
const QUADRANT_COLORS: [[u8; 4]; 4] = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
    [255, 255, 0, 255],
];

fn with_decal(
    text: &str,
    [width, height]: [usize; 2],
    color: impl Fn(usize, usize) -> [u8; 4],
) -> Options {
    let rgba: Vec<_> = (0..width * height)
        .flat_map(|index| color(index % width, index / width))
        .collect();
    let decal = Texture::new(width as u32, height as u32, &rgba).unwrap();
    Options {
        decal: Some(decal.into()),
        ..parse_options(text)
    }
}

#[test]
fn decal_is_upright_unmirrored_and_rotates_with_the_mesh() {
    for view in [
        "",
        "yaw=35",
        "pitch=-30 yaw=-20",
        "shading=smooth yaw=10 cameraDistance=3",
    ] {
        let text = format!("frequency=8 ambient=1 {view}");
        let options = with_decal(&text, [64, 64], |x, y| QUADRANT_COLORS[y / 32 * 2 + x / 32]);
        let (image, view) = (
            Image::render(&options, IMAGE_SIZE, IMAGE_SIZE),
            View::new(&options, IMAGE_SIZE, IMAGE_SIZE),
        );
        for (color, (x, y)) in
            QUADRANT_COLORS
                .into_iter()
                .zip([(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)])
        {
            for depth in [3.0, 15.0] {
                let position = view.project(view.rotate(DVec3::new(x, y, depth).normalize()));
                assert_eq!(
                    image.get_pixel(position.x as usize, position.y as usize),
                    color,
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn decal_matches_reference() {
    for scene in [
        "frequency=2 yaw=20 pitch=-15",
        "frequency=8 specular=0.8 shininess=5 rimLight=0.6 ambientColor=#48f pattern=position yaw=30",
        "shape=box cameraDistance=2 yaw=25 roll=20",
        "frequency=7 relief=0.4 pitch=20 zoom=1.6 offsetX=0.3",
        "frequency=4 opacity=0.6 background=#fff yaw=170",
        "frequency=5 shading=smooth yaw=-20",
    ] {
        let options = Options {
            decal: Some(create_decal()),
            ..parse_options(scene)
        };
        assert_matches_reference(scene, &options, [IMAGE_SIZE, IMAGE_SIZE], SMOOTH);
    }
}

#[test]
fn decal_preserves_aspect_ratio() {
    let options = with_decal(
        "frequency=8 shading=none projection=orthographic",
        [90, 30],
        |_, _| [255; 4],
    );
    let image = Image::render(&options, IMAGE_SIZE, IMAGE_SIZE);
    let width = (0..IMAGE_SIZE)
        .filter(|&x| image.get_pixel(x, IMAGE_SIZE / 2)[0] > 165)
        .count();
    let height = (0..IMAGE_SIZE)
        .filter(|&y| image.get_pixel(IMAGE_SIZE / 2, y)[0] > 165)
        .count();
    assert!(
        width > IMAGE_SIZE / 2 && width.abs_diff(3 * height) <= 3,
        "{width} by {height}"
    );
}

#[test]
fn decal_is_lit_like_the_surface() {
    for shape in [
        "frequency=2",
        "shading=smooth specular=0.6",
        "shape=box",
        "shape=hexsphere",
        "relief=0.3 frequency=5",
    ] {
        let text = format!("{shape} yaw=15 pitch=10");
        let options = with_decal(&text, [8, 8], |_, _| [255, 128, 0, 255]);
        let (decal, solid) = (
            Image::render(&options, IMAGE_SIZE, IMAGE_SIZE),
            Image::render_square(&format!("{text} color=#ff8000"), IMAGE_SIZE),
        );
        for (x, y) in decal
            .coordinates()
            .filter(|&(x, y)| x.abs_diff(74) < 8 && y.abs_diff(72) < 8)
        {
            assert!(
                decal
                    .get_premultiplied(x, y)
                    .abs_diff_eq(solid.get_premultiplied(x, y), 2.0),
                "{text} at ({x}, {y})"
            );
        }
    }
}

#[test]
fn back_side_and_transparent_texels_leave_the_surface_unchanged() {
    for (text, alpha) in [
        ("yaw=180", 255),
        ("yaw=180 shape=box", 255),
        ("yaw=20", 0),
        ("shading=smooth", 0),
    ] {
        let options = with_decal(text, [8, 8], |_, _| [255, 0, 0, alpha]);
        let (decal, plain) = (
            Image::render(&options, IMAGE_SIZE, IMAGE_SIZE),
            Image::render_square(text, IMAGE_SIZE),
        );
        for (x, y) in decal.coordinates() {
            assert!(
                decal
                    .get_premultiplied(x, y)
                    .abs_diff_eq(plain.get_premultiplied(x, y), 2.0),
                "{text} at ({x}, {y})"
            );
        }
    }
}

#[test]
fn minified_decal_does_not_alias() {
    for size in [[1024, 1024], [1000, 333], [4096, 64]] {
        let get_stripe_color = |x: usize, _| {
            if x.is_multiple_of(2) {
                [255; 4]
            } else {
                [0, 0, 0, 255]
            }
        };
        let image = Image::render(
            &with_decal(
                "frequency=8 shading=none color=#808080",
                size,
                get_stripe_color,
            ),
            IMAGE_SIZE,
            IMAGE_SIZE,
        );
        for x in 40..88 {
            assert!(
                image.get_pixel(x, IMAGE_SIZE / 2)[0].abs_diff(128) <= 8,
                "{size:?} at {x}"
            );
        }
    }
}

#[test]
fn invalid_decal_dimensions_are_rejected() {
    let oversize = MAX_TEXTURE_SIZE + 1;
    for (width, height, byte_count) in [
        (0, 0, 0),
        (2, 2, 15),
        (2, 2, 17),
        (oversize, 1, 4 * oversize),
        (1 << 16, 1 << 16, 0),
    ] {
        let error = Texture::new(width, height, &vec![0; byte_count as usize]).unwrap_err();
        assert_eq!(error.option(), Some("image"), "{error}");
    }
    assert!(Texture::new(MAX_TEXTURE_SIZE, 1, &vec![0; 4 * MAX_TEXTURE_SIZE as usize]).is_ok());
}

#[test]
fn uniform_regions_match_filtered_texels() {
    // Single texels on a transparent, a translucent and an opaque stripe, which reaches the border.
    let get_color = |x: usize, y: usize| match y / 50 {
        _ if x % 37 == 8 && y % 29 == 3 => [255, 255, 255, 255],
        0 => [200, 40, 0, 255],
        3 => [0, 200, 90, 128],
        _ => [0; 4],
    };
    // Dithering the alpha leaves no region uniform.
    let get_dithered_color = |x: usize, y: usize| {
        let [r, g, b, a]: [u8; 4] = get_color(x, y);
        [r, g, b, a ^ u8::from((x + y) % 2 == 1)]
    };
    for scene in [
        "frequency=2 yaw=20",
        "frequency=17 yaw=-65 pitch=30",
        "frequency=9 relief=0.3 roll=40 cameraDistance=2",
        "shape=box yaw=30 pitch=25",
    ] {
        let actual = Image::render(&with_decal(scene, [250, 250], get_color), 400, 400);
        let expected = Image::render(&with_decal(scene, [250, 250], get_dithered_color), 400, 400);
        for (x, y) in actual.coordinates() {
            let [actual, expected] =
                [&actual, &expected].map(|image| image.get_premultiplied(x, y));
            assert!(
                actual.abs_diff_eq(expected, 3.0),
                "{scene} at {x}, {y}: {actual} != {expected}"
            );
        }
    }
}
