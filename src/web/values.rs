//! Converts option values from and to JavaScript.

use std::sync::Arc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::error::Error;
use crate::geometry::earth::Earth;
use crate::image::Color;
use crate::image::texture::Texture;
use crate::options::{Options, TABLE, Value};

#[wasm_bindgen]
extern "C" {
    /// Options to apply; see `createOptionSource` in `www/lib/wasm/values.ts`.
    #[wasm_bindgen(typescript_type = "object")]
    pub type OptionSource;
    #[wasm_bindgen(method, getter)]
    pub fn names(this: &OptionSource) -> Array;
    #[wasm_bindgen(method, getter)]
    fn values(this: &OptionSource) -> Array;
    /// Returns a CSS colour of option `index` as `0xrrggbbaa`, or -1 if it is invalid.
    #[wasm_bindgen(method, js_name = resolveColor)]
    fn resolve_color(this: &OptionSource, index: u32, text: &str) -> f64;

    /// The contents of `data/earth.bin`, if `lowpoly-sphere/earth` has been imported.
    #[wasm_bindgen(method, getter, js_name = earthData)]
    fn earth_data(this: &OptionSource) -> Option<Uint8Array>;

    /// What `serializeValue` makes of an object: `{ bytes, isFloat32? }`,
    /// `{ width, height, bytes }`, a record `{ names, values }`, or `{ description }`.
    type SerializedObject;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &SerializedObject) -> JsValue;
    #[wasm_bindgen(method, getter = isFloat32)]
    fn is_float32(this: &SerializedObject) -> bool;
    #[wasm_bindgen(method, getter)]
    fn width(this: &SerializedObject) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn height(this: &SerializedObject) -> u32;
    #[wasm_bindgen(method, getter)]
    fn description(this: &SerializedObject) -> JsValue;
}

impl OptionSource {
    /// Parses each value into `options`. After an error, `options` is partly assigned.
    pub fn assign_to(&self, options: &mut Options) -> Result<(), Error> {
        let (names, values) = (self.names(), self.values());
        for index in 0..names.length() {
            let resolve_color = |text: &str| {
                let rgba = self.resolve_color(index, text);
                let [r, g, b, a] = (rgba as u32).to_be_bytes();
                (rgba >= 0.0).then_some(Color { r, g, b, a })
            };
            let name = names.get(index).as_string().unwrap_or_default();
            let value = read_value(&values.get(index));
            let spec = TABLE.iter().find(|spec| spec.name == name);
            let value =
                value.map_err(|error| error.with_option(spec.map_or("image", |spec| spec.name)))?;
            options.set(&name, &value, &resolve_color)?;
        }
        if options.uses_earth()
            && Earth::get().is_none()
            && let Some(bytes) = self.earth_data()
        {
            Earth::install(&bytes.to_vec());
        }
        Ok(())
    }
}

/// Converts the result of `serializeValue`.
pub fn read_value(value: &JsValue) -> Result<Value, Error> {
    Ok(if value.is_null() {
        Value::Unset
    } else if let Some(boolean) = value.as_bool() {
        Value::Boolean(boolean)
    } else if let Some(number) = value.as_f64() {
        Value::Number(number)
    } else if let Some(text) = value.as_string() {
        Value::Text(text)
    } else if Array::is_array(value) {
        let list: &Array = value.unchecked_ref();
        let mut items = Vec::new();
        for index in 0..list.length() {
            items.push(read_value(&list.get(index))?);
        }
        Value::List(items)
    } else {
        read_object(value.unchecked_ref())?
    })
}

fn read_object(object: &SerializedObject) -> Result<Value, Error> {
    if let Some(description) = object.description().as_string() {
        return Ok(Value::Other(description));
    }
    let bytes = object.bytes();
    if bytes.is_undefined() {
        // A record has the same two properties as an option source.
        let record: &OptionSource = object.unchecked_ref();
        let (names, values) = (record.names(), record.values());
        let mut entries = Vec::new();
        for index in 0..names.length() {
            let name = names.get(index).as_string().unwrap_or_default();
            entries.push((name, read_value(&values.get(index))?));
        }
        return Ok(Value::Record(entries));
    }
    let bytes = bytes.unchecked_ref::<Uint8Array>().to_vec();
    Ok(match object.width().as_f64() {
        Some(width) => Value::Image(Arc::new(Texture::new(
            width as u32,
            object.height(),
            &bytes,
        )?)),
        None if object.is_float32() => Value::Numbers(bytemuck::pod_collect_to_vec(&bytes).into()),
        None => Value::Bytes(bytes),
    })
}

/// Converts a value for JavaScript. An image becomes null, because JavaScript keeps its source.
#[cfg(feature = "web")]
pub fn write_value(value: &Value) -> JsValue {
    match value {
        Value::Boolean(boolean) => (*boolean).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::Bytes(bytes) => Uint8Array::from(&bytes[..]).into(),
        Value::List(items) => {
            let list = Array::new();
            for item in items {
                list.push(&write_value(item));
            }
            list.into()
        }
        _ => JsValue::NULL,
    }
}

/// Reads the argument `name`, which must be an integer from `min` to `max`.
#[cfg(feature = "web")]
pub fn read_integer(name: &'static str, value: &Value, min: u32, max: u32) -> Result<u32, Error> {
    match *value {
        Value::Number(number) if f64::from((number as u32).max(min).min(max)) == number => {
            Ok(number as u32)
        }
        _ => Err(Error::invalid(
            name,
            value,
            format_args!("an integer from {min} to {max}"),
        )),
    }
}
