//! Times the scenes of the JavaScript benchmark's `wide` suite natively: `cargo bench --bench
//! draw --features earth`.

use std::hint::black_box;
use std::time::Instant;

use lowpoly_sphere::{FrameBuffers, Options, Pose, Raster, Scene, Texture, Value, Viewport};
use serde_json::{Map, Value as Json};

const FRAME_COUNT: usize = 31;
const SIZES: [(u32, u32); 3] = [(96, 96), (1024, 1024), (3840, 2160)];

fn parse_options(scene_json: &Json) -> Options {
    let mut options = Options::default();
    for (name, value) in scene_json.as_object().unwrap() {
        let value = match value {
            // A text decal needs the font rasteriser of a browser, so substitute an image.
            _ if name == "decal" => {
                Value::Image(Texture::new(512, 512, &[200; 1 << 20]).unwrap().into())
            }
            Json::String(text) => Value::Text(text.clone()),
            other => Value::Text(other.to_string()),
        };
        options.set(name, &value, &|_| None).unwrap();
    }
    options
}

fn main() {
    let scenes: Map<String, Json> =
        serde_json::from_str(include_str!("../bench/scenes.json")).unwrap();
    let (mut buffers, mut raster) = (FrameBuffers::default(), Raster::default());
    println!("Median milliseconds per frame at {SIZES:?}");
    for (name, scene_json) in scenes
        .iter()
        .filter(|(_, scene_json)| scene_json["renderer"] != "paths")
    {
        let mut scene = Scene::new(parse_options(scene_json)).unwrap();
        print!("{name:<24}");
        for (width, height) in SIZES {
            let viewport = Viewport::new(width, height).unwrap();
            let mut durations_ms: [f64; FRAME_COUNT] = std::array::from_fn(|frame| {
                let yaw = frame as f32;
                scene.set_pose(Pose {
                    yaw,
                    ..scene.pose()
                });
                let start = Instant::now();
                black_box(raster.draw(&scene.frame(viewport, &mut buffers)));
                start.elapsed().as_secs_f64() * 1e3
            });
            durations_ms.sort_by(f64::total_cmp);
            print!("{:9.3}", durations_ms[FRAME_COUNT / 2]);
        }
        println!();
    }
}
