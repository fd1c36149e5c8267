//! One sphere's scene, motion and canvas state, as JavaScript holds it.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::canvas::CanvasRenderer;
use super::font::rasterize_text;
use super::scratch::scratch;
use super::text_contrast::measure_light_fraction;
use super::values::write_value;
use crate::options::Options;
use crate::render::Renderer;
use crate::scene::Scene;
use crate::scene::animator::Animator;
use crate::view::hover::HoverOffsets;
use crate::view::orbit::Orbit;
use crate::view::tween::FrameClock;
use crate::view::viewport::Viewport;

/// A scene with its viewport, motion and canvas renderer. Its methods are grouped by module.
#[wasm_bindgen]
pub struct WasmScene {
    pub(super) scene: Scene,
    pub(super) viewport: Viewport,
    pub(super) animator: Animator,
    pub(super) orbit: Orbit,
    pub(super) hover: HoverOffsets,
    pub(super) clock: FrameClock,
    /// The pointer that is down. Others are ignored until it is released.
    pub(super) active_pointer: Option<i32>,
    canvas_renderer: CanvasRenderer,
}

#[wasm_bindgen]
impl WasmScene {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsValue> {
        let mut scene = Scene::new(Options::default())?;
        scene.set_font(rasterize_text);
        Ok(Self {
            scene,
            viewport: Viewport::new(1, 1)?,
            animator: Animator::default(),
            orbit: Orbit::default(),
            hover: HoverOffsets::default(),
            clock: FrameClock::default(),
            active_pointer: None,
            canvas_renderer: CanvasRenderer::default(),
        })
    }

    /// Returns the fraction of the faces under the decal that are light.
    #[wasm_bindgen(js_name = getLightFraction)]
    pub fn get_light_fraction(&self) -> f32 {
        measure_light_fraction(&self.scene)
    }

    /// Returns the value in effect of option `name`, or null.
    pub fn get(&self, name: &str) -> JsValue {
        write_value(&self.scene.options().get(name))
    }

    /// Returns a message for each option that is set but has no effect.
    #[wasm_bindgen(js_name = describeIgnored, unchecked_return_type = "string[]")]
    pub fn describe_ignored(&self) -> Array {
        let messages = Array::new();
        for message in self.scene.options().describe_ignored() {
            messages.push(&message.into());
        }
        messages
    }

    /// Sets the image size in device pixels, and the device pixels per CSS pixel.
    pub fn resize(&mut self, width: u32, height: u32, pixel_ratio: f32) -> Result<(), JsValue> {
        self.viewport = Viewport {
            pixel_ratio,
            ..Viewport::new(width, height)?
        };
        Ok(())
    }

    /// Draws, and returns the canvas's exception, if any. Without `needs_full_redraw`, the canvas
    /// must still hold this scene's previous frame.
    pub fn draw(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "object")] context: &CanvasRenderingContext2d,
        needs_full_redraw: bool,
    ) -> JsValue {
        if needs_full_redraw {
            self.canvas_renderer.invalidate();
        }
        self.canvas_renderer
            .render(context, &self.scene, self.viewport, &mut scratch())
            .err()
            .unwrap_or(JsValue::UNDEFINED)
    }

    /// Returns the face count without building the mesh.
    #[wasm_bindgen(js_name = getFaceCount)]
    pub fn get_face_count(&self) -> u32 {
        self.scene.options().count_faces() as u32
    }

    /// Returns whether the renderer in effect is canvas paths.
    #[wasm_bindgen(js_name = usesPaths)]
    pub fn uses_paths(&self) -> bool {
        self.scene.renderer(self.viewport) == Renderer::Paths
    }
}
