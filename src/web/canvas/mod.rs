//! Draws a scene on a Canvas 2D context, as paths or as rasterised pixels.

mod paths;
mod style_cache;

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, ImageData};

use crate::frame::FrameBuffers;
use crate::image::Color;
use crate::render::Renderer;
use crate::render::raster::Raster;
use crate::scene::Scene;
use crate::view::viewport::Viewport;
use paths::PathCache;

/// The working memory of the back ends. Spheres draw one at a time, so they all share one.
#[derive(Default)]
pub struct RenderResources {
    pub buffers: FrameBuffers,
    pub raster: Raster,
    path_cache: PathCache,
}

/// Draws on one canvas, and tracks its contents so that only the dirty rectangle is uploaded.
#[derive(Default)]
pub struct CanvasRenderer {
    /// The bounds of the previous frame, and the background that fills the canvas outside them.
    previous_frame: Option<([u32; 4], Color)>,
}

impl CanvasRenderer {
    /// Makes the next frame redraw the whole canvas.
    pub fn invalidate(&mut self) {
        self.previous_frame = None;
    }

    pub fn render(
        &mut self,
        context: &Context,
        scene: &Scene,
        viewport: Viewport,
        resources: &mut RenderResources,
    ) -> Result<(), JsValue> {
        let previous_frame = self.previous_frame.take();
        let frame = scene.frame(viewport, &mut resources.buffers);
        if scene.renderer(viewport) == Renderer::Paths {
            return paths::draw_frame(context, &frame, &mut resources.path_cache);
        }
        self.previous_frame = Some((frame.bounds(), frame.background));
        let dirty_rect = if self.previous_frame == previous_frame {
            frame.bounds()
        } else {
            [0, 0, viewport.width, viewport.height]
        };
        upload_pixels(
            context,
            resources.raster.draw(&frame),
            viewport.width,
            dirty_rect,
        )
    }
}

/// The `ImageData` is a view of wasm memory, which `memory.grow` would detach, so nothing may
/// allocate between its construction and `putImageData`.
fn upload_pixels(
    context: &Context,
    rgba: &[u8],
    width: u32,
    dirty_rect: [u32; 4],
) -> Result<(), JsValue> {
    let [left, top, right, bottom] = dirty_rect.map(f64::from);
    let image = ImageData::new_with_u8_clamped_array(Clamped(rgba), width)?;
    context.put_image_data_with_dirty_x_and_dirty_y_and_dirty_width_and_dirty_height(
        &image,
        0.0,
        0.0,
        left,
        top,
        right - left,
        bottom - top,
    )
}
