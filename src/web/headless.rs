//! Renders a [`WasmScene`] with no canvas: to pixels, to SVG, or to a list of polygons.

use bytemuck::cast_slice;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::scene::WasmScene;
use super::scratch;
use super::values::{read_integer, read_value};
use crate::error::Error;
use crate::frame::culled_faces::Facing;
use crate::frame::primitive::{Polygon, Primitive};
use crate::geometry::counts::Counts;
use crate::math::decimal;
use crate::options::Value;
use crate::render::svg;
use crate::view::viewport::MAX_SIDE;

/// Many more would exceed JavaScript's maximum string length, or its heap as objects.
const MAX_LISTED_TRIANGLES: usize = 1_310_720;

#[wasm_bindgen]
extern "C" {
    /// Copies a frame into JavaScript objects, one primitive at a time.
    #[wasm_bindgen(typescript_type = "object")]
    pub type FrameVisitor;
    /// `face` is -1 for a polygon that belongs to no face.
    #[wasm_bindgen(method, js_name = visitPolygon)]
    fn visit_polygon(
        this: &FrameVisitor,
        face: i32,
        rgb: u32,
        opacity: f32,
        is_front: bool,
        normal_and_center: &[f32],
        points: &[f32],
    );
    #[wasm_bindgen(method, js_name = visitLine)]
    fn visit_line(this: &FrameVisitor, endpoints: &[f32]);
}

/// Reads an image's width or height: a number, or text with an optional `px`.
#[wasm_bindgen(js_name = parseSide)]
pub fn parse_side(is_height: bool, value: &JsValue) -> Result<u32, JsValue> {
    let mut value = read_value(value)?;
    if let Value::Text(text) = &value
        && let Some((number, unit)) = decimal::parse_prefix(text.trim_ascii())
        && (unit.is_empty() || unit.trim_ascii().eq_ignore_ascii_case("px"))
    {
        value = Value::Number(number);
    }
    let name = if is_height { "height" } else { "width" };
    Ok(read_integer(name, &value, 1, MAX_SIDE)?)
}

#[wasm_bindgen]
impl WasmScene {
    /// Returns a copy of the frame's RGBA8 pixels.
    #[wasm_bindgen(js_name = renderPixels)]
    pub fn render_pixels(&self) -> Result<Uint8Array, JsValue> {
        self.scene.check_font()?;
        let scratch = &mut *scratch();
        let frame = self.scene.frame(self.viewport, &mut scratch.buffers);
        Ok(scratch.raster.draw(&frame).into())
    }

    /// Returns the frame as SVG text.
    #[wasm_bindgen(js_name = renderSvg, unchecked_return_type = "string")]
    pub fn render_svg(&self) -> Result<JsValue, JsValue> {
        self.check_listable()?;
        let scratch = &mut *scratch();
        let frame = self.scene.frame(self.viewport, &mut scratch.buffers);
        Ok(svg::write(&frame, self.scene.alt()).into())
    }

    /// Passes the frame's polygons, then its lines, to `visitor`. Returns the line width.
    #[wasm_bindgen(js_name = visitFrame)]
    pub fn visit_frame(&self, visitor: &FrameVisitor) -> Result<f32, JsValue> {
        self.check_listable()?;
        let scratch = &mut *scratch();
        let frame = self.scene.frame(self.viewport, &mut scratch.buffers);
        let mut line_width = 0.0;
        let visit_polygon = |polygon: Polygon, opacity, is_front| {
            let color = polygon.color;
            visitor.visit_polygon(
                polygon.face.map_or(-1, u32::cast_signed),
                u32::from_be_bytes([0, color.r, color.g, color.b]),
                opacity,
                is_front,
                cast_slice(&[polygon.normal, polygon.center]),
                cast_slice(polygon.points),
            );
        };
        frame.for_each_primitive(&mut |primitive| match primitive {
            Primitive::Glow(_) | Primitive::Polylines(_) | Primitive::Discs(_) => {}
            Primitive::Mesh(layer) => layer.for_each_polygon(&mut |polygon| {
                visit_polygon(polygon, layer.opacity, layer.facing == Facing::Front);
            }),
            Primitive::Polygon(polygon) => visit_polygon(polygon, polygon.color.opacity(), false),
            Primitive::Lines(lines) => {
                line_width = lines.width;
                for endpoints in lines.segments {
                    visitor.visit_line(cast_slice(endpoints));
                }
            }
        });
        Ok(line_width)
    }

    /// Rejects a mesh with too many triangles to convert one by one.
    fn check_listable(&self) -> Result<(), Error> {
        let options = self.scene.options();
        let triangle_count = Counts::of(options)?.triangles;
        if triangle_count <= MAX_LISTED_TRIANGLES {
            return Ok(());
        }
        // The count is quadratic in the frequency.
        let scale = (MAX_LISTED_TRIANGLES as f64 / triangle_count as f64).sqrt();
        Err(Error::LimitExceeded {
            option: "frequency",
            value: options.frequency,
            max: (f64::from(options.frequency) * scale + 1e-6) as u32,
            scope: "for an SVG or a list of faces (1310720 triangles)",
        })
    }
}
