//! Edge selection, line width and hidden-line removal.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use lowpoly_sphere::{FrameBuffers, Options, Primitive, Scene, Viewport};

use crate::reference::{Reference, SAMPLES_PER_AXIS, Surface, View, premultiply};
use crate::support::*;

/// Returns the frame's line segments and their width in device pixels.
fn get_lines(options: &Options, viewport: Viewport) -> (Vec<[DVec2; 2]>, f64) {
    let scene = Scene::new(options.clone()).unwrap();
    let mut buffers = FrameBuffers::default();
    let frame = scene.frame(viewport, &mut buffers);
    let mut stroke = (Vec::new(), 0.0);
    frame.for_each_primitive(&mut |primitive| {
        if let Primitive::Lines(lines) = primitive {
            let segments = lines
                .segments
                .iter()
                .map(|line| line.map(|end| end.as_dvec2()));
            stroke = (segments.collect(), lines.width.into());
        }
    });
    stroke
}

/// Returns the view-space endpoints of each facet edge, and the indices of its two facets.
fn collect_facet_edges(surface: &Surface, view: &View) -> Vec<([DVec3; 2], Vec<usize>)> {
    let mut edges: BTreeMap<[u32; 2], Vec<usize>> = BTreeMap::new();
    for (index, facet) in surface.facets.iter().enumerate() {
        for (&from, &to) in facet
            .corners
            .iter()
            .zip(facet.corners.iter().cycle().skip(1))
        {
            edges
                .entry([from.min(to), from.max(to)])
                .or_default()
                .push(index);
        }
    }
    let get_view_position = |vertex| view.rotate(surface.positions[vertex as usize]);
    edges
        .into_iter()
        .map(|(endpoints, facets)| (endpoints.map(get_view_position), facets))
        .collect()
}

fn distance_to_segment(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let fraction = (point - from).dot(to - from) / from.distance_squared(to).max(1e-18);
    point.distance(from.lerp(to, fraction.clamp(0.0, 1.0)))
}

#[test]
fn each_edge_is_drawn_once_without_diagonals() {
    for (shape, count) in [
        ("icosphere", 270),
        ("octasphere", 108),
        ("cubesphere", 108),
        ("uvsphere", 132),
        ("hexsphere", 270),
        ("box", 12),
    ] {
        let options = parse_options(&format!(
            "shape={shape} frequency=3 edges=all yaw=17 pitch=29"
        ));
        let view = View::new(&options, 300, 300);
        let (lines, _) = get_lines(&options, create_viewport(300, 300));
        assert_eq!(lines.len(), count, "{shape}");
        for (endpoints, _) in collect_facet_edges(&Surface::new(&options), &view) {
            let matches_edge = |line: &&[DVec2; 2]| {
                endpoints.iter().all(|&end| {
                    line.iter()
                        .any(|point| point.distance(view.project(end)) < 0.01)
                })
            };
            assert_eq!(lines.iter().filter(matches_edge).count(), 1, "{shape}");
        }
    }
}

#[test]
fn visible_box_edges_belong_to_front_faces() {
    for (view, count) in [("yaw=0", 4), ("yaw=30", 7), ("yaw=30 pitch=30", 9)] {
        let options = parse_options(&format!("shape=box edges=visible {view}"));
        assert_eq!(
            get_lines(&options, create_viewport(100, 100)).0.len(),
            count,
            "{view}"
        );
    }
}

#[test]
fn hidden_line_removal_matches_ray_casting() {
    const IMAGE_SIZE: usize = 2000;
    let mut random = Random(8);
    for shape in SPHERE_SHAPES {
        for (seed, relief) in [(1, 0.0), (2, 0.5), (3, 0.5), (4, 0.2)] {
            let text = format!(
                "shape={shape} frequency=6 relief={relief} seed={seed} seaLevel=0.2 edges=visible {}",
                random.next_view()
            );
            let options = parse_options(&text);
            let (surface, view) = (
                Surface::new(&options),
                View::new(&options, IMAGE_SIZE, IMAGE_SIZE),
            );
            let (lines, _) = get_lines(&options, create_viewport(IMAGE_SIZE, IMAGE_SIZE));
            for ([from, to], facets) in collect_facet_edges(&surface, &view) {
                let [first, second] = [0, 1].map(|side| surface.facets[facets[side]].normal);
                let is_wall_diagonal =
                    facets[1] >= surface.mesh.face_count && first.dot(second) > 0.9;
                let is_short = view.project(from).distance(view.project(to)) < 10.0;
                let fraction = random.next_in_range(0.1, 0.9);
                let visibility = [-0.03, 0.0, 0.03]
                    .map(|step| surface.is_visible(&view, from.lerp(to, fraction + step)));
                if is_wall_diagonal || is_short || visibility != [visibility[0]; 3] {
                    continue;
                }
                // Other lines may cross `point`, but only a segment of `edge` has both endpoints on
                // it.
                let (point, edge) = (
                    view.project(from.lerp(to, fraction)),
                    [view.project(from), view.project(to)],
                );
                let is_drawn = lines.iter().any(|&line| {
                    distance_to_segment(point, line) < 0.01
                        && line
                            .iter()
                            .all(|&end| distance_to_segment(end, edge) < 0.01)
                });
                assert_eq!(
                    is_drawn, visibility[0],
                    "{text}: at {point:.1} of {IMAGE_SIZE}"
                );
            }
        }
    }
}

#[test]
fn line_coverage_matches_a_round_capped_stroke() {
    const IMAGE_SIZE: usize = 72;
    for material in [
        "edges=all opacity=0 edgeColor=#000",
        "edges=all opacity=0 edgeColor=#ff000080 edgeWidth=3",
        "edges=visible edgeWidth=0.4 edgeColor=#fff background=#000",
        "edges=visible",
    ] {
        for shape in [
            "frequency=1 yaw=17 pitch=29",
            "shape=box",
            "shape=box yaw=45",
        ] {
            let options = parse_options(&format!("{shape} {material}"));
            let (lines, width) = get_lines(&options, create_viewport(IMAGE_SIZE, IMAGE_SIZE));
            assert_eq!(width, f64::from(options.edge_width));
            let (image, reference) = (
                Image::render(&options, IMAGE_SIZE, IMAGE_SIZE),
                Reference::new(&options, IMAGE_SIZE, IMAGE_SIZE),
            );
            let line_color = premultiply(options.edge_color);
            for (x, y) in image.coordinates() {
                let corner = DVec2::new(x as f64, y as f64);
                let nearby_lines: Vec<_> = lines
                    .iter()
                    .filter(|&&line| distance_to_segment(corner + 0.5, line) < width / 2.0 + 1.0)
                    .collect();
                let covered_samples = (0..SAMPLES_PER_AXIS * SAMPLES_PER_AXIS).filter(|sample| {
                    let offset = DVec2::new(
                        (sample % SAMPLES_PER_AXIS) as f64,
                        (sample / SAMPLES_PER_AXIS) as f64,
                    ) + 0.5;
                    nearby_lines.iter().any(|&&line| {
                        distance_to_segment(corner + offset / SAMPLES_PER_AXIS as f64, line)
                            <= width / 2.0
                    })
                });
                let fraction =
                    covered_samples.count() as f64 / (SAMPLES_PER_AXIS * SAMPLES_PER_AXIS) as f64;
                let expected = reference.get_color(x, y) * (1.0 - fraction * line_color.w / 255.0)
                    + line_color * fraction;
                // Coverage does not determine the overlap of several lines in one pixel.
                let max_error = [2.0, 40.0, 128.0][nearby_lines.len().min(2)];
                let actual = image.get_premultiplied(x, y);
                assert!(
                    actual.abs_diff_eq(expected, max_error),
                    "{shape} {material}: ({x}, {y}) is {actual:.0}, not {expected:.0}"
                );
            }
        }
    }
}

#[test]
fn translucent_lines_composite_once_at_joins() {
    let image = Image::render_square("edges=all opacity=0 edgeColor=#00000080 edgeWidth=4", 200);
    assert_eq!(image.pixels.iter().map(|pixel| pixel[3]).max(), Some(128));
}

#[test]
fn edge_width_is_in_css_pixels() {
    let high_dpi_viewport = Viewport {
        pixel_ratio: 2.0,
        ..create_viewport(600, 600)
    };
    assert_eq!(
        get_lines(
            &parse_options("edges=visible edgeWidth=1.5"),
            high_dpi_viewport
        )
        .1,
        3.0
    );
    assert!(
        get_lines(
            &parse_options("edges=visible edgeWidth=0"),
            high_dpi_viewport
        )
        .0
        .is_empty()
    );
}

#[test]
fn dense_wireframe_does_not_saturate() {
    for (edges, min_mean) in [("visible", 150.0), ("all", 75.0)] {
        for shape in SPHERE_SHAPES {
            let text = format!(
                "shape={shape} frequency=64 edges={edges} edgeColor=#000 color=#fff shading=none yaw=10 pitch=10"
            );
            let image = Image::render_square(&text, 128);
            let center_levels = (0..1600)
                .map(|index| f64::from(image.get_pixel(44 + index % 40, 44 + index / 40)[0]));
            let mean = center_levels.sum::<f64>() / 1600.0;
            assert!(
                min_mean < mean && mean < 250.0,
                "{text}: the mean level is {mean:.0}"
            );
        }
    }
}
