//! Depth sorting, picking and projection, compared with a depth buffer.

use glam::DVec3;
use lowpoly_sphere::{FrameBuffers, Scene, Vec2, Vec3};

use crate::reference::{Reference, Surface, View, compute_barycentric};
use crate::support::*;

const IMAGE_SIZE: usize = 112;

/// Returns option text for terrain of maximum relief on every shape, from random views.
fn generate_terrain_scenes() -> Vec<String> {
    let mut random = Random(9);
    let mut scenes = Vec::new();
    for shape in SPHERE_SHAPES {
        for material in [
            "frequency=3 seaLevel=0",
            "frequency=8 seaLevel=0 cameraDistance=1.5",
            "frequency=12 projection=orthographic",
            "frequency=7 terraces=4 radius=20",
            "frequency=6 roundness=0.5 seaLevel=0.2",
            "frequency=5 roundness=0 seaLevel=0",
        ] {
            let seed = random.next_in_range(0.0, 1e6) as u32;
            scenes.push(format!(
                "shape={shape} {material} relief=0.5 seed={seed} {}",
                random.next_view()
            ));
        }
    }
    scenes
}

#[test]
fn terrain_matches_depth_buffer() {
    for text in generate_terrain_scenes() {
        assert_matches_reference(
            &text,
            &with_random_face_colors(&text),
            [IMAGE_SIZE, IMAGE_SIZE],
            FLAT,
        );
    }
}

#[test]
fn translucent_terrain_shows_the_nearest_back_face() {
    for text in generate_terrain_scenes().iter().step_by(4) {
        for opacity in [0.4, 0.95] {
            let text = format!("{text} opacity={opacity}");
            assert_matches_reference(&text, &with_random_face_colors(&text), [80, 80], FLAT);
        }
    }
}

#[test]
fn smooth_translucent_terrain_has_an_exact_silhouette() {
    let tolerance = Tolerance {
        max_edge: 32.0,
        ..SMOOTH
    };
    for background in ["#0000", "#000", "#fff"] {
        let text = format!(
            "frequency=8 relief=0.3 shading=smooth opacity=0.95 color=#fc8 background={background}"
        );
        assert_scene_matches(&text, 80, tolerance);
    }
}

#[test]
fn contours_and_terraces_match_reference() {
    let mut random = Random(16);
    for shape in SPHERE_SHAPES {
        for (surface, tolerance) in [
            ("contours=true relief=0.3", FLAT),
            ("contours=true relief=0.5 jitter=1 cameraDistance=1.5", FLAT),
            ("terraces=6 relief=0.5 jitter=0.7 seaLevel=0.1", FLAT),
            ("terraces=3 relief=0.3 shading=smooth", SMOOTH),
        ] {
            let seed = random.next_in_range(0.0, 1e6) as u32;
            // The public mesh does not say which triangles of a cut quad are lit as one facet.
            let shading = if matches!(shape, "cubesphere" | "uvsphere") {
                "shading=none"
            } else {
                ""
            };
            let text = format!(
                "shape={shape} frequency=5 {surface} {shading} seed={seed} {}",
                random.next_view()
            );
            assert_matches_reference(
                &text,
                &with_random_face_colors(&text),
                [IMAGE_SIZE, IMAGE_SIZE],
                tolerance,
            );
        }
    }
}

#[test]
fn terrain_has_no_cracks() {
    for text in generate_terrain_scenes() {
        let options = parse_options(&text);
        let image = Image::render(&options, IMAGE_SIZE, IMAGE_SIZE);
        let reference = Reference::new(&options, IMAGE_SIZE, IMAGE_SIZE);
        for (x, y) in image
            .coordinates()
            .filter(|&(x, y)| reference.is_covered(x, y))
        {
            assert_eq!(image.get_pixel(x, y)[3], 255, "{text} at ({x}, {y})");
        }
    }
}

#[test]
fn smooth_terrain_matches_reference() {
    for shape in SPHERE_SHAPES {
        assert_scene_matches(
            &format!("shape={shape} frequency=5 relief=0.4 shading=smooth yaw=50"),
            160,
            SMOOTH,
        );
    }
}

#[test]
fn last_polygon_drawn_is_the_nearest_face() {
    for text in generate_terrain_scenes() {
        let scene = Scene::new(parse_options(&text)).unwrap();
        let reference = Reference::new(scene.options(), IMAGE_SIZE, IMAGE_SIZE);
        let mut buffers = FrameBuffers::default();
        let frame = scene.frame(create_viewport(IMAGE_SIZE, IMAGE_SIZE), &mut buffers);
        let mut face_buffer = vec![None; IMAGE_SIZE * IMAGE_SIZE];
        for_each_face(&frame, &mut |polygon| {
            for pair in polygon.points[1..].windows(2) {
                let [a, b, c] = [polygon.points[0], pair[0], pair[1]].map(|point| point.as_dvec2());
                let (min, max) = (a.min(b).min(c), a.max(b).max(c));
                for y in min.y as usize..=max.y as usize {
                    for x in min.x as usize..=max.x as usize {
                        if compute_barycentric([a, b, c], get_pixel_center(x, y).as_dvec2())
                            .is_some()
                        {
                            face_buffer[y * IMAGE_SIZE + x] = polygon.face;
                        }
                    }
                }
            }
        });
        for (x, y) in get_interior_pixels(&reference) {
            assert_eq!(
                face_buffer[y * IMAGE_SIZE + x],
                reference.get_face(x, y),
                "{text} at ({x}, {y})"
            );
        }
    }
}

#[test]
fn pick_returns_the_nearest_face() {
    let convex_scenes = [
        "shape=box size=1,2,3 yaw=30 pitch=20",
        "cameraDistance=1.01",
        "shape=hexsphere opacity=0.5",
        "frequency=1",
    ];
    for text in generate_terrain_scenes()
        .into_iter()
        .chain(convex_scenes.map(String::from))
    {
        let scene = Scene::new(parse_options(&text)).unwrap();
        let reference = Reference::new(scene.options(), IMAGE_SIZE, IMAGE_SIZE);
        let mut hit_count = 0;
        for (x, y) in get_interior_pixels(&reference) {
            let picked = scene.pick(
                get_pixel_center(x, y),
                create_viewport(IMAGE_SIZE, IMAGE_SIZE),
            );
            assert_eq!(picked, reference.get_face(x, y), "{text} at ({x}, {y})");
            hit_count += usize::from(picked.is_some());
        }
        assert!(hit_count > 0, "{text}");
    }
}

#[test]
fn pick_on_an_edge_or_vertex_returns_a_face() {
    for shape in SPHERE_SHAPES {
        let scene = Scene::new(parse_options(&format!("shape={shape} frequency=4"))).unwrap();
        for step in 20..180 {
            for point in [Vec2::new(100.0, step as f32), Vec2::new(step as f32, 100.0)] {
                assert!(
                    scene.pick(point, create_viewport(200, 200)).is_some(),
                    "{shape} at {point}"
                );
            }
        }
    }
}

#[test]
fn pick_outside_the_viewport_returns_none() {
    let scene = Scene::new(parse_options("")).unwrap();
    for coordinate in [f32::NAN, f32::INFINITY, f32::MAX, -1e20, 1e9, -1.0] {
        for point in [Vec2::new(coordinate, 50.0), Vec2::splat(coordinate)] {
            assert_eq!(
                scene.pick(point, create_viewport(100, 100)),
                None,
                "{point}"
            );
        }
    }
}

#[test]
fn projection_and_occlusion_match_reference() {
    let mut random = Random(10);
    for text in generate_terrain_scenes()
        .into_iter()
        .chain(["shape=box yaw=30".into(), "frequency=1".into()])
    {
        let scene = Scene::new(parse_options(&text)).unwrap();
        let (surface, view) = (
            Surface::new(scene.options()),
            View::new(scene.options(), 300, 200),
        );

        for _ in 0..60 {
            let direction =
                DVec3::from([0; 3].map(|_| random.next_in_range(-1.0, 1.0))).normalize();
            let point = direction * random.next_in_range(1.2, 1.3);
            let projected = scene.project(
                (point * surface.bounding_radius).as_vec3(),
                create_viewport(300, 200),
            );
            let view_point = view.rotate(point);
            assert!(
                projected
                    .point
                    .as_dvec2()
                    .distance(view.project(view_point))
                    < 0.01,
                "{text}: {point}"
            );
            assert_eq!(
                projected.visible,
                surface.is_visible(&view, view_point),
                "{text}: {point}"
            );
        }
        assert!(
            !scene.project(Vec3::ZERO, create_viewport(300, 200)).visible,
            "{text}"
        );
    }
}

#[test]
fn point_on_a_face_is_visible_if_front_facing() {
    for shape in SPHERE_SHAPES {
        let scene = Scene::new(parse_options(&format!(
            "shape={shape} frequency=3 yaw=33 pitch=12"
        )))
        .unwrap();
        let (surface, view) = (
            Surface::new(scene.options()),
            View::new(scene.options(), IMAGE_SIZE, IMAGE_SIZE),
        );

        for triangle in 0..surface.mesh.triangles.len() {
            let is_visible = |point: DVec3| {
                scene
                    .project(
                        (point * surface.bounding_radius).as_vec3(),
                        create_viewport(IMAGE_SIZE, IMAGE_SIZE),
                    )
                    .visible
            };
            let corners = surface.get_corners(triangle);
            let is_front = view.is_front_facing(corners.map(|corner| view.rotate(corner)));
            let center = surface.interpolate_position(triangle, DVec3::splat(1.0 / 3.0));
            assert_eq!(is_visible(center), is_front, "{shape}: {center}");
            assert!(
                !is_front || corners.into_iter().all(is_visible),
                "{shape}: {corners:?}"
            );
        }
    }
}

#[test]
fn non_planar_quad_centroid_is_visible_if_front_facing() {
    let mut random = Random(4);
    for frequency in [2, 3, 4, 7] {
        for _ in 0..20 {
            let (yaw, pitch) = (
                random.next_in_range(0.0, 360.0),
                random.next_in_range(-90.0, 90.0),
            );
            let text = format!("shape=cubesphere frequency={frequency} yaw={yaw} pitch={pitch}");
            let scene = Scene::new(parse_options(&text)).unwrap();
            let surface = Surface::new(scene.options());
            let view = View::new(scene.options(), IMAGE_SIZE, IMAGE_SIZE);
            for quad in 0..surface.mesh.triangles.len() / 2 {
                let halves = [2 * quad, 2 * quad + 1].map(|half| surface.get_corners(half));
                let [first, second] =
                    halves.map(|half| view.is_front_facing(half.map(|corner| view.rotate(corner))));
                let mean = (halves[0].iter().sum::<DVec3>() + halves[1][2]) / 4.0;
                let point = (mean * surface.bounding_radius).as_vec3();
                let visible = scene
                    .project(point, create_viewport(IMAGE_SIZE, IMAGE_SIZE))
                    .visible;
                assert!(first != second || visible == first, "{text}: quad {quad}");
            }
        }
    }
}

#[test]
fn face_direction_points_at_the_face_center() {
    for shape in SPHERE_SHAPES {
        let scene = Scene::new(parse_options(&format!("shape={shape} relief=0.3"))).unwrap();
        let surface = Surface::new(scene.options());
        let face_count = surface.mesh.face_count;
        for (face, facet) in surface.facets[..face_count].iter().enumerate() {
            let direction = scene.face_direction(face as u32).unwrap().as_dvec3();
            assert!(
                direction.abs_diff_eq(facet.center.normalize(), 1e-5),
                "{shape}: face {face}"
            );
        }
        assert!(scene.face_direction(face_count as u32).is_err());
    }
}

fn get_pixel_center(x: usize, y: usize) -> Vec2 {
    Vec2::new(x as f32, y as f32) + 0.5
}

fn get_interior_pixels(reference: &Reference) -> impl Iterator<Item = (usize, usize)> {
    (0..IMAGE_SIZE * IMAGE_SIZE)
        .map(|index| (index % IMAGE_SIZE, index / IMAGE_SIZE))
        .filter(|&(x, y)| reference.is_interior(x, y))
}
