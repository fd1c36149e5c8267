//! The pointer and key handlers. Pointer events cover mouse, touch and pen alike.

use glam::Vec2;
use wasm_bindgen::prelude::*;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::scene::WasmScene;
use crate::options::Drag;
use crate::view::orbit::Orbit;

const DEGREES_PER_KEY: f32 = 10.0;
/// The shape's diameter, as a fraction of the canvas's shorter side.
const DIAMETER_FRACTION: f32 = 0.9;

/// What JavaScript must do about an event. It runs the user's listeners, after this call returns.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum InputAction {
    None = "none",
    Hover = "hover",
    Leave = "leave",
    /// A press that may become a drag. `Click`, `DragEnd` or `Cancel` ends it.
    Grab = "grab",
    DragEnd = "drag-end",
    Cancel = "cancel",
    Click = "click",
    TogglePause = "toggle-pause",
}

#[wasm_bindgen]
impl WasmScene {
    /// Handles a pointer or `keydown` event on `canvas`, at (`x`, `y`) CSS pixels in the image.
    #[wasm_bindgen(js_name = handleEvent)]
    pub fn handle_event(
        &mut self,
        event: &PointerEvent,
        canvas: &Element,
        x: f32,
        y: f32,
    ) -> InputAction {
        let point = Vec2::new(x, y);
        let action = match event.type_().as_str() {
            "keydown" => self.handle_key(event.unchecked_ref()),
            event_type => self.handle_pointer(event_type, event, canvas, point),
        };
        match action {
            InputAction::Hover => {
                let fraction = point * self.viewport.pixel_ratio / self.viewport.size();
                self.hover.pointer = Some(fraction.max(Vec2::ZERO).min(Vec2::ONE) * 2.0 - 1.0);
            }
            InputAction::Leave => self.hover.pointer = None,
            _ => {}
        }
        action
    }
}

impl WasmScene {
    fn handle_pointer(
        &mut self,
        event_type: &str,
        event: &PointerEvent,
        canvas: &Element,
        point: Vec2,
    ) -> InputAction {
        let (pointer_id, time) = (event.pointer_id(), event.time_stamp());
        let is_primary_button_down = event.buttons() & 1 == 1;

        if event_type == "pointerdown" {
            // Removing a canvas from the document releases its capture with no event on it.
            let is_free = self
                .active_pointer
                .is_none_or(|active| active == pointer_id || !canvas.has_pointer_capture(active));
            if is_free && is_primary_button_down {
                // Capture delivers a release outside the canvas. It fails only for a synthetic
                // event, whose pointer cannot leave.
                let _ = canvas.set_pointer_capture(pointer_id);
                self.active_pointer = Some(pointer_id);
                let drag = self.scene.options().drag;
                self.orbit.press(drag, point, time, self.scene.pose());
                if drag != Drag::None {
                    return InputAction::Grab;
                }
            }
            return InputAction::None;
        }
        if self.active_pointer != Some(pointer_id) {
            return match event_type {
                "pointermove" if self.active_pointer.is_none() => InputAction::Hover,
                "pointerleave" => InputAction::Leave,
                _ => InputAction::None,
            };
        }

        if event_type == "pointermove" && is_primary_button_down {
            let shorter_side = self.viewport.width.min(self.viewport.height) as f32;
            let diameter = shorter_side / self.viewport.pixel_ratio
                * DIAMETER_FRACTION
                * self.scene.options().zoom;
            self.update_pose(&mut |orbit, pose| orbit.drag(point, time, diameter, pose));
            self.interrupt_animations(self.orbit.get_active_drag());
            return InputAction::Hover;
        }
        self.active_pointer = None;
        if event_type != "pointerup" {
            self.update_pose(&mut Orbit::cancel);
        } else if self.orbit.release(time) {
            return InputAction::Click;
        } else if self.scene.options().drag != Drag::None {
            return InputAction::DragEnd;
        }
        InputAction::Cancel
    }

    fn handle_key(&mut self, event: &KeyboardEvent) -> InputAction {
        // Shortcuts such as Alt+Left stay the browser's.
        if event.alt_key() || event.ctrl_key() || event.meta_key() {
            return InputAction::None;
        }
        let options = self.scene.options();
        let drag = options.drag;
        let direction = match event.key().as_str() {
            " " if options.spin != 0.0 || self.scene.is_animated() => {
                event.prevent_default();
                return if event.repeat() {
                    InputAction::None
                } else {
                    InputAction::TogglePause
                };
            }
            "Enter" => return InputAction::Click,
            _ if drag == Drag::None => return InputAction::None,
            "ArrowLeft" => Vec2::NEG_X,
            "ArrowRight" => Vec2::X,
            "ArrowUp" => Vec2::NEG_Y,
            "ArrowDown" => Vec2::Y,
            _ => return InputAction::None,
        };
        event.prevent_default();
        self.update_pose(&mut |orbit, pose| {
            orbit.rotate_by(drag, direction * DEGREES_PER_KEY, pose)
        });
        self.interrupt_animations(drag);
        InputAction::None
    }
}
