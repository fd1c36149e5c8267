//! The methods of [`WasmScene`] that convert between CSS pixels, mesh positions and locations.

use glam::{Vec2, Vec3};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::scene::WasmScene;
use super::values::{read_integer, read_value};
use crate::error::Error;
use crate::geometry::location::Location;
use crate::math::decimal::to_shortest_f64;
use crate::options::Value;

/// Converts `numbers` to an array, each with the fewest digits that identify it.
#[inline(never)]
fn to_array(numbers: &[f32]) -> Array {
    let array = Array::new();
    for &number in numbers {
        array.push(&to_shortest_f64(number).into());
    }
    array
}

#[wasm_bindgen]
impl WasmScene {
    /// Returns the face under a point.
    pub fn pick(&self, x: f32, y: f32) -> Option<u32> {
        self.scene.pick(self.to_device_pixels(x, y), self.viewport)
    }

    /// Projects a point in mesh coordinates to `[x, y, visible]`.
    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub fn project(&self, x: f32, y: f32, z: f32) -> Array {
        let projected = self.scene.project(Vec3::new(x, y, z), self.viewport);
        let point = projected.point / self.viewport.pixel_ratio;
        to_array(&[point.x, point.y, projected.visible.into()])
    }

    /// Projects an anchor to `[x, y, visible, facing]`. It is a location with an optional
    /// `altitude`, the index of a face, or as text the id of a marker.
    #[wasm_bindgen(js_name = projectAnchor, unchecked_return_type = "number[]")]
    pub fn project_anchor(&self, anchor: &JsValue) -> Result<Array, JsValue> {
        let anchor = read_value(anchor)?;
        let projected = if let Value::Text(id) = &anchor {
            let index = self.scene.find_marker(id);
            index
                .and_then(|index| self.scene.project_marker(index, self.viewport))
                .ok_or_else(|| Error::invalid("marker", &anchor, "the id of a marker"))?
        } else {
            let (location, altitude) =
                (self.read_location_or_face(&anchor)?, anchor.get_altitude()?);
            self.scene
                .project_location(location, altitude, self.viewport)
        };
        let point = projected.point / self.viewport.pixel_ratio;
        Ok(to_array(&[
            point.x,
            point.y,
            projected.visible.into(),
            projected.facing,
        ]))
    }

    /// Returns `[latitude, longitude, face, country]` under a point, or an empty array.
    #[wasm_bindgen(js_name = pickLocation, unchecked_return_type = "[number, number, number, string?] | []")]
    pub fn pick_location(&self, x: f32, y: f32) -> Array {
        let point = self.to_device_pixels(x, y);
        let Some(picked) = self.scene.pick_location(point, self.viewport) else {
            return Array::new();
        };
        let array = to_array(&[picked.location.latitude, picked.location.longitude]);
        array.push(&picked.face.into());
        if let Some(country) = picked.country {
            array.push(&country.into());
        }
        array
    }

    /// Returns the index of the marker under a point.
    #[wasm_bindgen(js_name = pickMarker)]
    pub fn pick_marker(&self, x: f32, y: f32) -> Option<usize> {
        self.scene
            .pick_marker(self.to_device_pixels(x, y), self.viewport)
    }

    #[wasm_bindgen(js_name = getFaceAt)]
    pub fn get_face_at(&self, location: &JsValue) -> Result<u32, JsValue> {
        Ok(self.scene.face_at(Location::parse(&read_value(location)?)?))
    }

    /// Returns `[latitude, longitude]` of the centre of `face`.
    #[wasm_bindgen(js_name = getFaceLocation, unchecked_return_type = "number[]")]
    pub fn get_face_location(&self, face: &JsValue) -> Result<Array, JsValue> {
        let location = self.read_location_or_face(&read_value(face)?)?;
        Ok(to_array(&[location.latitude, location.longitude]))
    }
}

impl WasmScene {
    fn to_device_pixels(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x, y) * self.viewport.pixel_ratio
    }

    /// Reads a location, or the index of a face, which stands for its centre.
    #[inline(never)]
    pub(super) fn read_location_or_face(&self, value: &Value) -> Result<Location, Error> {
        if let Value::Record(_) | Value::List(_) = value {
            return Location::parse(value);
        }
        let face = read_integer("face", value, 0, self.get_face_count() - 1)?;
        self.scene.face_location(face)
    }
}
