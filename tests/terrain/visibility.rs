//! Compares the painter's order, picking and hidden-line removal of cut and jittered terrain with
//! ray casting in `f64`.

use std::collections::BTreeMap;

use glam::{DQuat, DVec2, DVec3};
use lowpoly_sphere::{
    Edges, FrameBuffers, Mesh, Options, Pattern, Primitive, Projection, Scene, Shape, Viewport,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const IMAGE_SIZE: u32 = 2000;

prop_compose! {
    fn planet_options()(
        (shape, frequency) in (select(&Shape::ALL[..5]), 1..=7_u32),
        relief in 0.1..0.5_f32,
        seed in any::<u32>(),
        sea_level in 0.0..0.6_f32,
        (terraces, contours) in (select(&[0, 1, 4, 9][..]), any::<bool>()),
        jitter in select(&[0.0, 0.5, 1.0][..]),
        face_inset in select(&[0.0, 0.0, 0.0, 0.3][..]),
        (yaw, pitch) in (0.0..360.0_f32, -90.0..90.0_f32),
        (projection, camera_distance) in (select(Projection::ALL), 1.3..8.0_f32),
    ) -> Options {
        Options {
            shape, frequency, relief, seed, sea_level, terraces, contours, jitter, face_inset, yaw,
            pitch, projection, camera_distance, pattern: Pattern::Height, ..Options::default()
        }
    }
}

/// A mesh with each vertex as its pixel position and its perspective scale, which is linear in the
/// image and increases towards the eye.
struct ProjectedMesh {
    mesh: Mesh,
    points: Vec<DVec3>,
}

impl ProjectedMesh {
    fn new(options: &Options) -> Self {
        let mesh = Mesh::new(options).unwrap();
        let radius = mesh
            .positions
            .iter()
            .map(|position| position.length())
            .fold(0.0, f32::max);
        let rotation = DQuat::from_rotation_x(f64::from(options.pitch).to_radians())
            * DQuat::from_rotation_y(f64::from(options.yaw).to_radians());
        let (size, distance) = (f64::from(IMAGE_SIZE), f64::from(options.camera_distance));
        let points = mesh.positions.iter().map(|position| {
            let point = rotation * position.as_dvec3() / f64::from(radius);
            let (scale, depth) = match options.projection {
                Projection::Orthographic => (1.0, point.z),
                _ => (
                    (distance * distance - 1.0).sqrt() / (distance - point.z),
                    distance * distance / (distance - point.z),
                ),
            };
            (size / 2.0 + 0.45 * size * scale * DVec2::new(point.x, -point.y)).extend(depth)
        });
        Self {
            points: points.collect(),
            mesh,
        }
    }

    fn get_corners(&self, triangle: usize) -> [DVec3; 3] {
        self.mesh.triangles[triangle].map(|vertex| self.points[vertex as usize])
    }

    /// Returns the nearest triangle at `pixel` and its depth, or `None` for the background.
    fn cast_ray(&self, pixel: DVec2, is_front: bool) -> Option<(usize, f64)> {
        let hits = (0..self.mesh.triangles.len()).filter_map(|triangle| {
            let [a, b, c] = self.get_corners(triangle);
            let corners = if is_front { [a, b, c] } else { [a, c, b] };
            let weights = compute_barycentric(corners.map(DVec3::truncate), pixel)?;
            Some((
                triangle,
                weights.dot(DVec3::from(corners.map(|corner| corner.z))),
            ))
        });
        hits.max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// Returns the barycentric weights of `pixel`, if it is inside a counter-clockwise triangle.
fn compute_barycentric(corners: [DVec2; 3], pixel: DVec2) -> Option<DVec3> {
    let [a, b, c] = corners.map(|corner| corner - pixel);
    let areas = DVec3::new(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
    (areas.min_element() > 0.0).then(|| areas / areas.element_sum())
}

fn distance_to_segment(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let t = (point - from).dot(to - from) / from.distance_squared(to).max(1e-18);
    point.distance(from.lerp(to, t.clamp(0.0, 1.0)))
}

/// Returns the centroids of about 300 triangles that are at least a pixel wide. Those of hidden
/// triangles probe exactly the places where the order matters.
fn select_probes(projected: &ProjectedMesh) -> Vec<DVec2> {
    let count = projected.mesh.triangles.len();
    let probes = (0..count).step_by(count / 300 + 1).filter_map(|triangle| {
        let [a, b, c] = projected.get_corners(triangle).map(DVec3::truncate);
        let centroid = (a + b + c) / 3.0;
        [[a, b], [b, c], [c, a]]
            .iter()
            .all(|&side| distance_to_segment(centroid, side) > 0.3)
            .then_some(centroid)
    });
    probes.collect()
}

/// Returns the first edge whose drawn visibility differs from that of a ray cast.
fn find_wrong_edge(options: &Options) -> Option<[DVec3; 2]> {
    let projected = ProjectedMesh::new(options);
    let collect_lines = |edges| {
        let (scene, mut buffers) = (
            Scene::new(Options {
                edges,
                ..options.clone()
            })
            .unwrap(),
            FrameBuffers::default(),
        );
        let frame = scene.frame(Viewport::new(IMAGE_SIZE, IMAGE_SIZE).unwrap(), &mut buffers);
        let mut segments = Vec::new();
        frame.for_each_primitive(&mut |primitive| {
            if let Primitive::Lines(lines) = primitive {
                segments.extend(
                    lines
                        .segments
                        .iter()
                        .map(|line| line.map(|end| end.as_dvec2())),
                );
            }
        });
        segments
    };
    let (visible_lines, all_lines) = (collect_lines(Edges::Visible), collect_lines(Edges::All));
    let mut edges = BTreeMap::new();
    for &[a, b, c] in &projected.mesh.triangles {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            edges.insert(
                [from.min(to), from.max(to)],
                [from, to].map(|vertex| projected.points[vertex as usize]),
            );
        }
    }
    let step = edges.len() / 250 + 1;
    edges.into_values().step_by(step).find(|&[from, to]| {
        let (edge, point) = (
            [from.truncate(), to.truncate()],
            from.lerp(to, 0.43).truncate(),
        );
        let count_lines = |lines: &[[DVec2; 2]]| {
            let is_on_edge = |line: &&[DVec2; 2]| {
                distance_to_segment(point, **line) < 0.01
                    && line
                        .iter()
                        .all(|&end| distance_to_segment(end, edge) < 0.01)
            };
            lines.iter().filter(is_on_edge).count()
        };
        if edge[0].distance(edge[1]) < 10.0 || count_lines(&all_lines) != 1 {
            return false;
        }
        let visibility = [0.40, 0.43, 0.46].map(|t| {
            let sample = from.lerp(to, t);
            projected
                .cast_ray(sample.truncate(), true)
                .is_none_or(|(_, depth)| depth < sample.z + 1e-7)
        });
        visibility == [visibility[0]; 3] && visibility[0] != (count_lines(&visible_lines) > 0)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn last_polygon_drawn_is_the_nearest_on_both_sides(options in planet_options()) {
        let projected = ProjectedMesh::new(&options);
        let scene = Scene::new(Options { opacity: 0.5, ..options }).unwrap();
        let mut buffers = FrameBuffers::default();
        let frame = scene.frame(Viewport::new(IMAGE_SIZE, IMAGE_SIZE).unwrap(), &mut buffers);
        let mut layers = Vec::new();
        frame.for_each_primitive(&mut |primitive| {
            if let Primitive::Mesh(layer) = primitive {
                let mut polygons: Vec<Vec<DVec2>> = Vec::new();
                layer.for_each_polygon(&mut |polygon| {
                    polygons.push(polygon.points.iter().map(|point| point.as_dvec2()).collect());
                });
                layers.push(polygons);
            }
        });
        prop_assert_eq!(layers.len(), 2);
        for (polygons, is_front) in layers.iter().zip([false, true]) {
            for pixel in select_probes(&projected) {
                let contains_pixel = |polygon: &&Vec<DVec2>| {
                    polygon[1..].array_windows().any(|&[b, c]| {
                        compute_barycentric(if is_front { [polygon[0], b, c] } else { [polygon[0], c, b] }, pixel).is_some()
                    })
                };
                let (triangle, _) = projected.cast_ray(pixel, is_front).unwrap();
                let corners = projected.get_corners(triangle).map(DVec3::truncate);
                if (0..3).any(|side| distance_to_segment(pixel, [corners[side], corners[(side + 1) % 3]]) < 0.05) {
                    continue;
                }
                let drawn = polygons.iter().rfind(contains_pixel).unwrap();
                let is_drawn = |corner: &DVec2| drawn.iter().any(|point| point.distance(*corner) < 0.02);
                prop_assert!(corners.iter().all(is_drawn), "at {pixel}, is_front {is_front}");
            }
        }
    }

    #[test]
    fn pick_returns_the_nearest_face(options in planet_options()) {
        let projected = ProjectedMesh::new(&options);
        let scene = Scene::new(options).unwrap();
        for pixel in select_probes(&projected) {
            let get_face = |offset: DVec2| projected.cast_ray(pixel + offset * 0.05, true).map(|(triangle, _)| projected.mesh.face_of[triangle]);
            let actual = scene.pick(pixel.as_vec2(), Viewport::new(IMAGE_SIZE, IMAGE_SIZE).unwrap());
            let is_expected = [DVec2::ZERO, DVec2::X, DVec2::Y, -DVec2::ONE].into_iter().any(|offset| get_face(offset) == actual);
            prop_assert!(is_expected, "at {pixel}");
        }
    }

    #[test]
    fn visible_edges_match_ray_casting(options in planet_options()) {
        prop_assert_eq!(find_wrong_edge(&options), None);
    }
}

#[test]
fn visible_edges_of_a_stretched_uv_sphere_match_ray_casting() {
    for (sides, segments) in [(360, 4), (3, 400)] {
        let options = Options {
            shape: Shape::Uvsphere,
            sides: Some(sides),
            segments: Some(segments),
            relief: 0.1,
            yaw: 20.0,
            pitch: 30.0,
            ..Options::default()
        };
        assert_eq!(find_wrong_edge(&options), None, "{sides} by {segments}");
    }
}
