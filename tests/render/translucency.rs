//! Translucent shapes, and the scaffold inside them.

use glam::{DVec2, DVec3};
use lowpoly_sphere::{Facing, FrameBuffers, Primitive, Scene};

use crate::reference::{Reference, Surface, View, compute_barycentric};
use crate::support::*;

const IMAGE_SIZE: usize = 200;

#[test]
fn back_faces_show_through_front_faces() {
    let mut random = Random(5);
    for shape in SPHERE_SHAPES.into_iter().chain(["box"]) {
        for material in [
            "opacity=0.5",
            "opacity=0.2 background=#fff",
            "color=#ff000080 opacity=0.9",
            "opacity=0.7 shading=smooth",
        ] {
            let text = format!("shape={shape} {material} {}", random.next_view());
            let tolerance = if material.contains("smooth") {
                TRANSLUCENT
            } else {
                FLAT
            };
            assert_matches_reference(&text, &with_random_face_colors(&text), [64, 64], tolerance);
        }
    }
}

#[test]
fn translucent_faces_have_no_seams() {
    for frequency in [1, 4, 64] {
        let options = parse_options(&format!("frequency={frequency} opacity=0.5 yaw=15"));
        let (image, reference) = (
            Image::render(&options, 96, 96),
            Reference::new(&options, 96, 96),
        );
        for (x, y) in image
            .coordinates()
            .filter(|&(x, y)| reference.is_covered(x, y))
        {
            // Two layers of opacity 0.5 composite to 0.75.
            assert!(
                image.get_pixel(x, y)[3].abs_diff(191) <= 1,
                "frequency {frequency} at ({x}, {y})"
            );
        }
    }
}

#[test]
fn zero_opacity_draws_only_the_background() {
    let image = Image::render_square("opacity=0 background=#123456", 33);
    assert!(
        image
            .pixels
            .iter()
            .all(|&pixel| pixel == [0x12, 0x34, 0x56, 255])
    );
}

struct ScaffoldPolygon {
    points: Vec<DVec2>,
    normal: DVec3,
    center: DVec3,
    dominant_channel: usize,
}

/// Returns the scaffold's polygons in painter's order, and the facing of each primitive that is a mesh.
fn get_scaffold(text: &str) -> (Vec<ScaffoldPolygon>, Vec<Option<Facing>>) {
    let scene = Scene::new(parse_options(text)).unwrap();
    let mut buffers = FrameBuffers::default();
    let frame = scene.frame(create_viewport(IMAGE_SIZE, IMAGE_SIZE), &mut buffers);
    let mut polygons = Vec::new();
    let mut facings = Vec::new();
    frame.for_each_primitive(&mut |primitive| match primitive {
        Primitive::Mesh(layer) => facings.push(Some(layer.facing)),
        Primitive::Polygon(polygon) => {
            facings.push(None);
            let rgb = [polygon.color.r, polygon.color.g, polygon.color.b];
            polygons.push(ScaffoldPolygon {
                points: polygon
                    .points
                    .iter()
                    .map(|point| point.as_dvec2())
                    .collect(),
                normal: polygon.normal.as_dvec3(),
                center: polygon.center.as_dvec3(),
                dominant_channel: (0..3).max_by_key(|&channel| rgb[channel]).unwrap(),
            });
        }
        _ => {}
    });
    (polygons, facings)
}

#[test]
fn scaffold_corners_are_icosahedron_vertices() {
    let mut random = Random(6);
    for radius in [1, 1, 30] {
        let text = format!(
            "frequency=1 scaffold=true opacity=0.3 radius={radius} {}",
            random.next_view()
        );
        let (view, surface) = (
            View::new(&parse_options(&text), IMAGE_SIZE, IMAGE_SIZE),
            Surface::new(&parse_options(&text)),
        );
        let (polygons, _) = get_scaffold(&text);
        let (quadrants, dots): (Vec<_>, Vec<_>) = polygons
            .iter()
            .partition(|polygon| polygon.points.len() == 4);
        assert_eq!((quadrants.len(), dots.len()), (12, 12));
        for &corner in &surface.positions {
            let is_at_corner =
                |point: &DVec2| point.distance(view.project(view.rotate(corner))) < 0.01;
            let get_centroid =
                |dot: &ScaffoldPolygon| dot.points.iter().sum::<DVec2>() / dot.points.len() as f64;
            assert!(
                dots.iter().any(|dot| is_at_corner(&get_centroid(dot))),
                "{text}"
            );
            assert!(
                quadrants
                    .iter()
                    .any(|quadrant| quadrant.points.iter().any(is_at_corner)),
                "{text}"
            );
        }
        for first in &quadrants {
            for second in &quadrants {
                let alignment = first.normal.dot(second.normal).abs();
                assert!(
                    (alignment - f64::from(first.dominant_channel == second.dominant_channel))
                        .abs()
                        < 1e-5,
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn scaffold_quadrants_are_sorted_back_to_front() {
    let mut random = Random(7);
    let (mut overlap_count, mut seam_count) = (0, 0);
    for _ in 0..40 {
        let text = format!(
            "scaffold=true opacity=0.3 cameraDistance=3 {}",
            random.next_view()
        );
        let (polygons, _) = get_scaffold(&text);
        let scale = View::new(&parse_options(&text), IMAGE_SIZE, IMAGE_SIZE).get_scale(DVec3::ZERO);
        for _ in 0..500 {
            let target = DVec2::new(
                random.next_in_range(-1.0, 1.0),
                random.next_in_range(-1.0, 1.0),
            );
            let pixel =
                DVec2::splat(IMAGE_SIZE as f64 / 2.0) + DVec2::new(target.x, -target.y) * scale;
            let (eye, ray) = (DVec3::Z * 3.0, target.extend(-3.0));
            let hits: Vec<_> = polygons
                .iter()
                .filter(|polygon| match polygon.points[..] {
                    [a, b, c, d] => compute_barycentric([a, b, c], pixel)
                        .or(compute_barycentric([a, c, d], pixel))
                        .is_some(),
                    _ => false,
                })
                .collect();
            // The quadrants of a rectangle overlap by a fraction of a pixel, which hides their
            // seam.
            let same_rectangle = |a: usize, b: usize| hits[a].normal == hits[b].normal;
            if (0..hits.len()).any(|a| (0..a).any(|b| same_rectangle(a, b))) {
                seam_count += 1;
                continue;
            }
            let distances: Vec<_> = hits
                .iter()
                .map(|polygon| polygon.normal.dot(polygon.center - eye) / polygon.normal.dot(ray))
                .collect();
            assert!(
                distances.is_sorted_by(|far, near| far + 1e-4 >= *near),
                "{text} at {pixel}"
            );
            overlap_count += usize::from(distances.len() > 1);
        }
    }
    assert!(overlap_count > 1000);
    assert!(seam_count < 200, "{seam_count} of 20,000 points");
}

#[test]
fn scaffold_lies_between_back_and_front_faces() {
    let (polygons, layers) = get_scaffold("frequency=1 scaffold=true opacity=0.3 yaw=20 pitch=10");
    assert_eq!(layers[0], Some(Facing::Back));
    let front = layers
        .iter()
        .position(|&layer| layer == Some(Facing::Front))
        .unwrap();
    let on_top = &polygons[front - 1..];
    assert!(!on_top.is_empty());
    assert!(
        on_top
            .iter()
            .all(|dot| dot.points.len() > 4 && dot.center.z > 0.0)
    );
}

#[test]
fn scaffold_has_three_colors() {
    let image = Image::render_square("scaffold=true opacity=0 yaw=35 pitch=20", IMAGE_SIZE);
    for dominant_channel in 0..3 {
        let is_dominant = |pixel: &&[u8; 4]| {
            (0..3).all(|other| {
                other == dominant_channel || pixel[other] < pixel[dominant_channel] / 2
            })
        };
        assert!(
            image.pixels.iter().filter(is_dominant).count() > 500,
            "channel {dominant_channel}"
        );
    }
}
