//! Golden-image regression tests. The Node tests compare the wasm build with the same files.
//!
//! `UPDATE_GOLDEN=1 cargo test --test render golden` regenerates them.

use std::fs::File;
use std::io::BufReader;

use lowpoly_sphere::{Options, Texture, Value};
use serde_json::Value as Json;

use crate::support::Image;

const IMAGE_SIZE: usize = 96;
/// In 8-bit levels: permits rounding differences, but no visible change.
const MAX_ERROR: f64 = 2.0;

#[test]
fn scenes_match_golden_images() {
    let scenes: Json = serde_json::from_str(include_str!("../data/scenes.json")).unwrap();
    let mut changed_names = Vec::new();
    for (name, scene) in scenes.as_object().unwrap() {
        let mut options = Options::default();
        for (option, json) in scene.as_object().unwrap() {
            options.set(option, &to_value(json), &|_| None).unwrap();
        }
        let actual = Image::render(&options, IMAGE_SIZE, IMAGE_SIZE);
        let path = format!(
            "{}/tests/data/golden/{name}.png",
            env!("CARGO_MANIFEST_DIR")
        );
        if std::env::var_os("UPDATE_GOLDEN").is_some() {
            save_png(&actual, &path);
        }
        let expected = load_png(&path);
        if actual.coordinates().any(|(x, y)| {
            !actual
                .get_premultiplied(x, y)
                .abs_diff_eq(expected.get_premultiplied(x, y), MAX_ERROR)
        }) {
            changed_names.push(name);
        }
    }
    assert!(
        changed_names.is_empty(),
        "{changed_names:?} changed; if that is intended, run this with UPDATE_GOLDEN=1"
    );
}

fn to_value(json: &Json) -> Value {
    let to_u32 = |json: &Json| json.as_u64().unwrap() as u32;
    match json {
        Json::Null => Value::Unset,
        Json::Bool(boolean) => Value::Boolean(*boolean),
        Json::Number(number) => Value::Number(number.as_f64().unwrap()),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(to_value).collect()),
        Json::Object(image) => {
            let rgba: Vec<u8> = serde_json::from_value(image["data"].clone()).unwrap();
            Value::Image(
                Texture::new(to_u32(&image["width"]), to_u32(&image["height"]), &rgba)
                    .unwrap()
                    .into(),
            )
        }
    }
}

fn save_png(image: &Image, path: &str) {
    let mut encoder = png::Encoder::new(
        File::create(path).unwrap(),
        IMAGE_SIZE as u32,
        IMAGE_SIZE as u32,
    );
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(image.pixels.as_flattened())
        .unwrap();
}

fn load_png(path: &str) -> Image {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![[0; 4]; IMAGE_SIZE * IMAGE_SIZE];
    reader.next_frame(pixels.as_flattened_mut()).unwrap();
    Image {
        width: IMAGE_SIZE,
        pixels,
    }
}
