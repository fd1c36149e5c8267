//! Times this crate's rasteriser and vello_cpu, on one thread, filling the same polygons.
//!
//! Projection, lighting and the construction of vello_cpu's paths are outside the timed region.

use std::hint::black_box;
use std::time::Instant;

use lowpoly_sphere::{Frame, FrameBuffers, Options, Pose, Primitive, Raster, Scene, Viewport};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::BezPath;
use vello_cpu::{Pixmap, RenderContext, Resources};

const IMAGE_SIZE: u16 = 1024;
const FRAME_COUNT: usize = 41;
/// 80, 1,280, 20,480 and 327,680 faces.
const FREQUENCIES: [u32; 4] = [2, 8, 32, 128];
const TARGET_RATIO: f64 = 3.0;

fn main() {
    println!("Median milliseconds per frame at {IMAGE_SIZE} x {IMAGE_SIZE}, interleaved");
    println!(
        "{:>8}{:>16}{:>12}{:>8}",
        "faces", "lowpoly-sphere", "vello_cpu", "ratio"
    );
    for frequency in FREQUENCIES {
        let [raster_ms, vello_ms] = measure_frames(frequency);
        let (face_count, ratio) = (20 * frequency * frequency, vello_ms / raster_ms);
        let verdict = if ratio >= TARGET_RATIO {
            "meets"
        } else {
            "misses"
        };
        println!(
            "{face_count:>8}{raster_ms:>16.3}{vello_ms:>12.3}{ratio:>8.1}  {verdict} {TARGET_RATIO}x"
        );
    }
}

/// Returns the median milliseconds of the rasteriser and of vello_cpu on a rotating icosphere.
fn measure_frames(frequency: u32) -> [f64; 2] {
    let mut scene = Scene::new(Options {
        frequency,
        pitch: 15.0,
        ..Options::default()
    })
    .unwrap();
    let viewport = Viewport::new(IMAGE_SIZE.into(), IMAGE_SIZE.into()).unwrap();
    let (mut buffers, mut raster) = (FrameBuffers::default(), Raster::default());
    let (mut context, mut resources) =
        (RenderContext::new(IMAGE_SIZE, IMAGE_SIZE), Resources::new());
    let mut pixmap = Pixmap::new(IMAGE_SIZE, IMAGE_SIZE);
    let mut durations_ms = [Vec::new(), Vec::new()];
    for frame_index in 0..FRAME_COUNT {
        scene.set_pose(Pose {
            yaw: frame_index as f32,
            ..scene.pose()
        });
        let frame = scene.frame(viewport, &mut buffers);
        let paths = collect_paths(&frame);
        durations_ms[0].push(measure_ms(|| _ = black_box(raster.draw(&frame))));
        durations_ms[1].push(measure_ms(|| {
            context.reset();
            for (path, color) in &paths {
                context.set_paint(*color);
                context.fill_path(path);
            }
            context.flush();
            context.render(&mut pixmap, &mut resources);
        }));
        if frame_index == FRAME_COUNT - 1 {
            assert_same_silhouette(raster.draw(&frame), pixmap.data_as_u8_slice());
        }
    }
    durations_ms.map(|mut durations| {
        durations.sort_by(f64::total_cmp);
        durations[FRAME_COUNT / 2]
    })
}

fn collect_paths(frame: &Frame) -> Vec<(BezPath, AlphaColor<Srgb>)> {
    let mut paths = Vec::new();
    frame.for_each_primitive(&mut |primitive| {
        let Primitive::Mesh(layer) = primitive else {
            return;
        };
        layer.for_each_polygon(&mut |polygon| {
            let mut points = polygon
                .points
                .iter()
                .map(|point| (f64::from(point.x), f64::from(point.y)));
            let mut path = BezPath::new();
            path.move_to(points.next().unwrap());
            points.for_each(|point| path.line_to(point));
            path.close_path();
            paths.push((
                path,
                AlphaColor::from_rgb8(polygon.color.r, polygon.color.g, polygon.color.b),
            ));
        });
    });
    paths
}

fn measure_ms(operation: impl FnOnce()) -> f64 {
    let start = Instant::now();
    operation();
    start.elapsed().as_secs_f64() * 1e3
}

/// Checks that both renderers did the work. Only the silhouette is comparable, because vello_cpu
/// composites each polygon separately, which leaves translucent seams.
fn assert_same_silhouette(actual: &[u8], expected: &[u8]) {
    let alphas = actual.iter().zip(expected).skip(3).step_by(4);
    let mismatch_count = alphas.filter(|&(&a, &b)| (a > 64) != (b > 64)).count();
    assert!(
        mismatch_count < 2000,
        "{mismatch_count} pixels differ in coverage"
    );
}
