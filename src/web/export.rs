//! The binding of the export module, which writes mesh files.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::font::rasterize_text;
use super::mesh::read_options;
use super::text_contrast::measure_light_fraction;
use super::values::{OptionSource, read_value};
use crate::options::Value;
use crate::scene::Scene;

/// Returns the contents of a file in `format`, and a message if it omits content.
#[wasm_bindgen(js_name = exportMesh, unchecked_return_type = "[Uint8Array<ArrayBuffer>, string?]")]
pub fn export_mesh(format: &JsValue, source: &OptionSource) -> Result<Array, JsValue> {
    let format = match read_value(format)? {
        Value::Text(text) => text.parse()?,
        other => other.to_string().parse()?,
    };
    let mut scene = Scene::new(read_options(source)?)?;
    scene.set_font(rasterize_text);
    let bytes = Uint8Array::from(&scene.export(format)?[..]);
    let warning = scene.options().describe_omitted(format);
    Ok(Array::of2(&bytes, &warning.into()))
}

/// Returns the fraction of the faces under the decal that are light.
#[wasm_bindgen(js_name = measureLightFraction)]
pub fn measure_source_light_fraction(source: &OptionSource) -> Result<f32, JsValue> {
    Ok(measure_light_fraction(&Scene::new(read_options(source)?)?))
}
