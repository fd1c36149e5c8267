//! Markers and arcs, compared with ray casts against every triangle.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use lowpoly_sphere::{
    AnimationTime, Color, Disc, FrameBuffers, GeoArc, Location, MAX_ARC_COUNT, MAX_MARKER_COUNT,
    Marker, Options, Primitive, Raster, Scene, Value, Vec2, Viewport, render_svg,
};

use crate::locations::{find_surface_point, generate_location, generate_scenes, to_direction};
use crate::reference::{Surface, View};
use crate::support::*;

const IMAGE_SIZE: usize = 400;
const RED: Color = Color::rgb(255, 0, 0);

fn create_scene(text: &str, markers: &[Marker], arcs: &[GeoArc]) -> Scene {
    Scene::new(Options {
        markers: markers.into(),
        arcs: arcs.into(),
        ..parse_options(text)
    })
    .unwrap()
}

fn get_viewport() -> Viewport {
    create_viewport(IMAGE_SIZE, IMAGE_SIZE)
}

/// Returns the segments and the discs of a frame.
fn collect_overlays(scene: &Scene) -> (Vec<[Vec2; 2]>, Vec<Disc>) {
    let (mut segments, mut discs) = (Vec::new(), Vec::new());
    scene
        .frame(get_viewport(), &mut FrameBuffers::default())
        .for_each_primitive(&mut |primitive| match primitive {
            Primitive::Polylines(lines) => segments.extend(lines.segments),
            Primitive::Discs(batch) => discs.extend(batch.discs),
            _ => {}
        });
    (segments, discs)
}

fn render_scene(scene: &Scene) -> Vec<u8> {
    Raster::default()
        .draw(&scene.frame(get_viewport(), &mut FrameBuffers::default()))
        .to_vec()
}

fn compute_distance(segments: &[[Vec2; 2]], point: DVec2) -> f64 {
    let distances = segments.iter().map(|segment| {
        let [from, to] = segment.map(|end| end.as_dvec2());
        let t = (point - from).dot(to - from) / (from.distance_squared(to) + 1e-12);
        point.distance(from.lerp(to, t.clamp(0.0, 1.0)))
    });
    distances.fold(f64::MAX, f64::min)
}

#[test]
fn marker_visibility_matches_ray_cast() {
    let mut random = Random(2);
    for text in generate_scenes() {
        let markers: Vec<_> = (0..100)
            .map(|_| Marker::new(generate_location(&mut random)))
            .collect();
        let scene = create_scene(&text, &markers, &[]);
        let surface = Surface::new(scene.options());
        let view = View::new(scene.options(), IMAGE_SIZE, IMAGE_SIZE);
        let (_, discs) = collect_overlays(&scene);
        for (index, marker) in markers.iter().enumerate() {
            let direction = to_direction(marker.location);
            let point = view.rotate(find_surface_point(&surface, direction).0 + direction * 1e-5);
            let disc = discs.iter().find(|disc| disc.marker == Some(index as u32));
            assert_eq!(
                disc.is_some(),
                surface.is_visible(&view, point),
                "{text}: {marker:?}"
            );
            if let Some(disc) = disc {
                assert!(disc.center.as_dvec2().distance(view.project(point)) < 0.05);
                assert_eq!(scene.pick_marker(disc.center, get_viewport()), Some(index));
            }
        }
    }
}

#[test]
fn arc_visibility_matches_ray_cast() {
    const STEP_COUNT: usize = 100;
    let mut random = Random(3);
    let (mut visible_count, mut hidden_count) = (0, 0);
    for text in generate_scenes()
        .iter()
        .filter(|text| text.contains("relief"))
    {
        for _ in 0..6 {
            let ends = [0; 2].map(|_| generate_location(&mut random));
            let arc = GeoArc {
                altitude: Some(0.35),
                ..GeoArc::new(ends[0], ends[1])
            };
            let scene = create_scene(text, &[], &[arc]);
            let surface = Surface::new(scene.options());
            let view = View::new(scene.options(), IMAGE_SIZE, IMAGE_SIZE);
            let (segments, _) = collect_overlays(&scene);
            // The reference fits the mesh alone, so its image is larger by a constant factor.
            let anchor = to_direction(ends[0]);
            let center = DVec2::splat(IMAGE_SIZE as f64 / 2.0);
            let projected =
                scene.project((anchor * surface.bounding_radius).as_vec3(), get_viewport());
            let scale = projected.point.as_dvec2().distance(center)
                / view.project(view.rotate(anchor)).distance(center);

            let [from, to] = ends.map(to_direction);
            let radii = [from, to].map(|end| find_surface_point(&surface, end).0.length());
            let altitude = 0.35 * f64::from(scene.options().radius) / surface.bounding_radius;
            let samples: Vec<_> = (0..=STEP_COUNT)
                .map(|step| {
                    let t = step as f64 / STEP_COUNT as f64;
                    let direction = from.slerp(to, t);
                    let radius = radii[0] + (radii[1] - radii[0]) * t + altitude * (PI * t).sin();
                    let clearance = radius - find_surface_point(&surface, direction).0.length();
                    let point: DVec3 = view.rotate(direction * radius);
                    let pixel = center + (view.project(point) - center) * scale;
                    (pixel, surface.is_visible(&view, point), clearance > 0.02)
                })
                .collect();
            for window in samples.windows(5) {
                let (pixel, is_visible, _) = window[2];
                if window
                    .iter()
                    .all(|sample| sample.1 == is_visible && sample.2)
                {
                    let distance = compute_distance(&segments, pixel);
                    let is_near_visible_part = samples
                        .iter()
                        .any(|sample| (sample.1 || !sample.2) && sample.0.distance(pixel) < 6.0);
                    if is_visible {
                        assert!(distance < 0.5, "{text}: {ends:?} at {pixel}: {distance}");
                        visible_count += 1;
                    } else if !is_near_visible_part {
                        assert!(distance > 1.0, "{text}: {ends:?} at {pixel}");
                        hidden_count += 1;
                    }
                }
            }
        }
    }
    assert!(
        visible_count > 1000 && hidden_count > 500,
        "{visible_count}, {hidden_count}"
    );
}

#[test]
fn bar_is_cut_at_the_silhouette() {
    let marker = Marker {
        altitude: 1.0,
        ..Marker::new(Location::new(0.0, 135.0))
    };
    let scene = create_scene("frequency=32 projection=orthographic", &[marker], &[]);
    let (segments, discs) = collect_overlays(&scene);
    // The bar's top is at radius 2, which the fit maps to 180 px.
    let (start, end) = (segments[0][0], segments.last().unwrap()[1]);
    assert!(start.distance(Vec2::new(290.0, 200.0)) < 0.2, "{start}");
    assert!(end.distance(Vec2::new(200.0 + 180.0 * 0.5_f32.sqrt(), 200.0)) < 0.2);
    assert_eq!(discs[0].center, end);
    assert_eq!(scene.project_marker(0, get_viewport()).unwrap().point, end);
    assert_eq!(
        scene.pick_marker(Vec2::new(305.0, 202.0), get_viewport()),
        Some(0)
    );
    assert_eq!(
        scene.pick_marker(Vec2::new(270.0, 200.0), get_viewport()),
        None
    );
}

#[test]
fn arcs_cross_the_date_line_and_the_poles() {
    // The last location is the midpoint of the arc, and faces the viewer.
    for [from, to, middle] in [
        [(0.0, 170.0), (0.0, -170.0), (0.0, 180.0)],
        [(60.0, 10.0), (60.0, 190.0), (90.0, 0.0)],
        [(-70.0, -90.0), (-70.0, 90.0), (-90.0, 0.0)],
        [(0.0, 30.0), (0.0, -150.0), (90.0, 0.0)],
        [(90.0, 0.0), (-90.0, 0.0), (0.0, 0.0)],
        [(20.0, 30.0), (20.0, 30.0), (20.0, 30.0)],
    ] {
        let arc = GeoArc::new(Location::new(from.0, from.1), Location::new(to.0, to.1));
        let text = format!("frequency=8 yaw={} pitch={}", -middle.1, middle.0);
        let (segments, _) = collect_overlays(&create_scene(&text, &[], &[arc]));
        assert!(
            compute_distance(&segments, DVec2::splat(200.0)) < 0.2,
            "{text}"
        );
        assert!(
            segments
                .as_flattened()
                .iter()
                .all(|point| point.is_finite())
        );
        assert!(
            segments.windows(2).all(|pair| pair[0][1] == pair[1][0]),
            "{text}"
        );
    }
}

#[test]
fn disc_has_its_area_and_color() {
    for (size, pixel_ratio) in [(0.5, 1.0), (4.0, 1.0), (4.0, 3.0)] {
        let marker = Marker {
            size,
            color: Some(RED),
            ..Marker::new(Location::new(3.0, 4.0))
        };
        let scene = create_scene("opacity=0", &[marker], &[]);
        let (mut buffers, mut raster) = (FrameBuffers::default(), Raster::default());
        let rgba = raster.draw(&scene.frame(
            Viewport {
                pixel_ratio,
                ..get_viewport()
            },
            &mut buffers,
        ));
        let pixels = rgba.as_chunks::<4>().0.iter().filter(|pixel| pixel[3] > 0);
        assert!(pixels.clone().all(|pixel| pixel[..3] == [255, 0, 0]));
        let area: f64 = pixels.map(|pixel| f64::from(pixel[3]) / 255.0).sum();
        let expected = PI / 4.0 * f64::from(size * pixel_ratio).powi(2);
        assert!(
            (area - expected).abs() < 0.03 * expected + 0.1,
            "{area}, not {expected}"
        );
    }
}

#[test]
fn overlays_stay_within_the_image_and_the_frame_bounds() {
    let mut random = Random(5);
    let markers: Vec<_> = (0..40)
        .map(|_| Marker {
            altitude: 0.8,
            pulse: true,
            ..Marker::new(generate_location(&mut random))
        })
        .collect();
    for text in [
        "cameraDistance=3",
        "cameraDistance=1.01",
        "fit=radius zoom=0.3",
    ] {
        let scene = create_scene(text, &markers, &[]);
        let bounds = scene
            .frame(get_viewport(), &mut FrameBuffers::default())
            .bounds()
            .map(|side| side as f32);
        let (segments, discs) = collect_overlays(&scene);
        assert!(!segments.is_empty() && !render_scene(&scene).is_empty());
        for disc in discs {
            let min = (disc.center - disc.radius).max(Vec2::ZERO);
            let max = (disc.center + disc.radius).min(Vec2::splat(IMAGE_SIZE as f32));
            assert!(
                min.x >= bounds[0]
                    && min.y >= bounds[1]
                    && max.x <= bounds[2]
                    && max.y <= bounds[3],
                "{text}"
            );
            assert!(
                text != "cameraDistance=3" || disc.center.distance(Vec2::splat(200.0)) <= 180.01
            );
        }
    }
}

#[test]
fn animation_moves_and_loops_and_a_still_image_shows_whole_arcs() {
    let still_arc = GeoArc::new(Location::new(0.0, -40.0), Location::new(20.0, 40.0));
    let arc = GeoArc {
        duration: Some(1300.0),
        ..still_arc.clone()
    };
    let marker = Marker {
        pulse: true,
        ..Marker::new(Location::default())
    };
    let still_scene = create_scene("", &[], &[still_arc]);
    assert!(!still_scene.is_animated());
    assert!(
        render_scene(&still_scene)
            == render_scene(&create_scene("", &[], std::slice::from_ref(&arc)))
    );
    for mut scene in [
        create_scene("", &[], &[arc]),
        create_scene("", &[marker], &[]),
    ] {
        assert!(scene.is_animated());
        let mut render_at = |elapsed, loop_duration| {
            scene.set_time(Some(AnimationTime {
                elapsed,
                loop_duration,
            }));
            render_scene(&scene)
        };
        assert!(render_at(500.0, 0.0) != render_at(3500.0, 0.0));
        assert!(render_at(500.0, 3000.0) == render_at(3500.0, 3000.0));
    }
}

#[test]
fn translucent_mesh_shows_the_far_side() {
    let markers = [Marker::new(Location::new(0.0, 180.0))];
    let is_changed = |text| {
        render_scene(&create_scene(text, &markers, &[]))
            != render_scene(&create_scene(text, &[], &[]))
    };
    assert!(!is_changed("opacity=1"));
    assert!(is_changed("opacity=0.5"));
}

#[test]
fn marker_id_stays_text_in_svg() {
    let marker = Marker {
        id: r#""/><script>&"#.into(),
        ..Marker::new(Location::default())
    };
    let svg = render_svg(
        &Options {
            markers: [marker].into(),
            ..Options::default()
        },
        100,
        100,
    )
    .unwrap();
    assert!(
        svg.contains(r#"data-id="&#34;/&#62;&#60;script&#62;&#38;""#),
        "{svg}"
    );
}

#[test]
fn limits_are_inclusive() {
    let mut random = Random(6);
    let markers: Vec<_> = (0..MAX_MARKER_COUNT)
        .map(|index| Marker {
            id: index.to_string(),
            size: 2.0,
            ..Marker::new(generate_location(&mut random))
        })
        .collect();
    let arcs: Vec<_> = (0..MAX_ARC_COUNT)
        .map(|index| {
            GeoArc::new(
                &*markers[index].id,
                &*markers[MAX_MARKER_COUNT - 1 - index].id,
            )
        })
        .collect();
    let scene = create_scene("frequency=8", &markers, &arcs);
    assert_eq!(scene.find_marker("99999"), Some(99_999));
    let (segments, discs) = collect_overlays(&scene);
    assert!(segments.len() > MAX_ARC_COUNT && discs.len() > MAX_MARKER_COUNT / 3);
    for (name, count) in [("markers", MAX_MARKER_COUNT), ("arcs", MAX_ARC_COUNT)] {
        let value = Value::List(vec![Value::Unset; count + 1]);
        let error = Options::default().set(name, &value, &|_| None).unwrap_err();
        assert_eq!(
            (error.code(), error.option()),
            ("limit-exceeded", Some(name))
        );
    }
}
