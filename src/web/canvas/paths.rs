//! The Canvas 2D path back end: one path a face, which most browsers fill on the GPU.

use glam::Vec2;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, OffscreenCanvas};

use super::style_cache::StyleCache;
use crate::frame::Frame;
use crate::frame::glow::Glow;
use crate::frame::primitive::{Discs, Lines, MeshLayer, Polygon};
use crate::image::Color;
use crate::render::backend::{Backend, submit_frame};
use crate::view::viewport::Viewport;

// web-sys's `add_color_stop` would decode a string for each stop.
#[wasm_bindgen]
extern "C" {
    type GradientContext;
    #[wasm_bindgen(method, js_name = createRadialGradient)]
    fn create_radial_gradient(
        this: &GradientContext,
        x0: f64,
        y0: f64,
        r0: f64,
        x1: f64,
        y1: f64,
        r1: f64,
    ) -> Gradient;

    type Gradient;
    #[wasm_bindgen(method, js_name = addColorStop)]
    fn add_color_stop(this: &Gradient, offset: f32, color: &JsValue);
}

/// The JavaScript objects that all canvases reuse between frames.
#[derive(Default)]
pub struct PathCache {
    styles: StyleCache,
    /// The offscreen target for group opacity.
    layer_canvas: Option<(OffscreenCanvas, Context)>,
}

struct PathBackend<'a> {
    context: &'a Context,
    viewport: Viewport,
    cache: &'a mut PathCache,
    /// Holds the last exception that the canvas threw.
    result: Result<(), JsValue>,
}

pub fn draw_frame(context: &Context, frame: &Frame, cache: &mut PathCache) -> Result<(), JsValue> {
    let viewport @ Viewport { width, height, .. } = frame.viewport;
    let mut backend = PathBackend {
        context,
        viewport,
        cache,
        result: Ok(()),
    };
    context.clear_rect(0.0, 0.0, width.into(), height.into());
    if frame.background.a > 0 {
        backend.set_color(context, frame.background);
        context.fill_rect(0.0, 0.0, width.into(), height.into());
    }
    submit_frame(frame, &mut backend);
    backend.result
}

impl Backend for PathBackend<'_> {
    fn fill_glow(&mut self, glow: &Glow) {
        let (context, [x, y]) = (self.context, glow.center.to_array().map(f64::from));
        let radius = f64::from(glow.outer_radius);
        let gradient = context
            .unchecked_ref::<GradientContext>()
            .create_radial_gradient(x, y, 0.0, x, y, radius);
        glow.for_each_stop(&mut |offset, color| {
            gradient.add_color_stop(offset, self.cache.styles.get(color))
        });
        #[expect(deprecated, reason = "shares the import of `set_color`")]
        context.set_fill_style(&gradient);
        context.fill_rect(x - radius, y - radius, 2.0 * radius, 2.0 * radius);
    }

    fn fill_mesh(&mut self, layer: &MeshLayer) {
        if layer.opacity >= 1.0 {
            self.fill_faces(self.context, layer);
        } else if let Err(exception) = self.composite_layer(layer) {
            self.result = Err(exception);
        }
    }

    fn fill_polygon(&mut self, polygon: &Polygon) {
        self.set_color(self.context, polygon.color);
        fill_outline(self.context, polygon.points);
    }

    fn fill_discs(&mut self, discs: &Discs) {
        for disc in discs.discs {
            let (context, [x, y]) = (self.context, disc.center.to_array().map(f64::from));
            self.set_color(context, disc.color);
            context.begin_path();
            // `arc` throws only for a negative radius.
            let _ = context.arc(x, y, disc.radius.into(), 0.0, std::f64::consts::TAU);
            context.fill();
        }
    }

    fn stroke_lines(&mut self, lines: &Lines) {
        let context = self.context;
        self.set_color(context, lines.color);
        context.set_line_width(lines.width.into());
        context.set_line_cap("round");
        context.begin_path();
        for [from, to] in lines.segments {
            context.move_to(from.x.into(), from.y.into());
            context.line_to(to.x.into(), to.y.into());
        }
        context.stroke();
    }
}

impl PathBackend<'_> {
    fn fill_faces(&mut self, context: &Context, layer: &MeshLayer) {
        // Adjacent anti-aliased fills leave a seam (conflation artefact), which a one-pixel stroke
        // in the fill colour covers. Round joins prevent mitre spikes.
        context.set_line_width(1.0);
        context.set_line_join("round");
        // In Chromium, round caps reduce the coverage of a thin stroke.
        context.set_line_cap("butt");
        let mut current_color = None;
        layer.for_each_outline(&mut |triangle, points| {
            let color = layer.faces.colors[triangle];
            if current_color.replace(color) != Some(color) {
                self.set_color(context, color);
            }
            fill_outline(context, points);
            if layer.needs_seam_stroke(triangle) {
                context.stroke();
            }
        });
    }

    /// Draws `layer` opaque on the layer canvas, then composites that with the layer's opacity.
    fn composite_layer(&mut self, layer: &MeshLayer) -> Result<(), JsValue> {
        let (canvas, layer_context) = self.take_layer_canvas()?;
        self.fill_faces(&layer_context, layer);
        self.context.set_global_alpha(layer.opacity.into());
        let result = self
            .context
            .draw_image_with_offscreen_canvas(&canvas, 0.0, 0.0);
        self.context.set_global_alpha(1.0);
        self.cache.layer_canvas = Some((canvas, layer_context));
        result
    }

    /// Returns a cleared canvas of at least the viewport's size.
    fn take_layer_canvas(&mut self) -> Result<(OffscreenCanvas, Context), JsValue> {
        let Viewport { width, height, .. } = self.viewport;
        // Clearing and compositing cost by the area, so a much larger canvas is not reused.
        let fits =
            |available: u32, needed: u32| (needed..=needed + needed / 2).contains(&available);
        if let Some((canvas, context)) = self.cache.layer_canvas.take() {
            if !fits(canvas.width(), width) || !fits(canvas.height(), height) {
                canvas.set_width(width);
                canvas.set_height(height);
            }
            // A full clear lets the browser discard the old contents without copying them.
            context.clear_rect(0.0, 0.0, canvas.width().into(), canvas.height().into());
            return Ok((canvas, context));
        }
        let canvas = OffscreenCanvas::new(width, height)?;
        // `OffscreenCanvasRenderingContext2D` has the same drawing methods.
        let context = JsValue::from(canvas.get_context("2d")?).unchecked_into();
        Ok((canvas, context))
    }

    #[expect(
        deprecated,
        reason = "the `_str` setters would decode the string again on every call"
    )]
    fn set_color(&mut self, context: &Context, color: Color) {
        let style = self.cache.styles.get(color);
        context.set_fill_style(style);
        context.set_stroke_style(style);
    }
}

/// Fills the polygon `points`, and leaves it as the current path.
fn fill_outline(context: &Context, points: &[Vec2]) {
    context.begin_path();
    for point in points {
        context.line_to(point.x.into(), point.y.into());
    }
    context.close_path();
    context.fill();
}
