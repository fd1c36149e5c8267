//! The methods of [`WasmScene`] that change it: options, animations and the passage of time.

use wasm_bindgen::prelude::*;

use super::scene::WasmScene;
use super::values::{OptionSource, read_integer, read_value};
use crate::error::Error;
use crate::options::Value;
use crate::overlay::AnimationTime;
use crate::view::orbit::{Drag, Orbit, Pose};
use crate::view::tween::Timing;

/// The indices in the view of the two clocks, after the angles of the pose.
const ANIMATOR_TIME: usize = 5;
/// The clock of pulses and arcs, which `pause` stops. It is negative for a still image.
const OVERLAY_TIME: usize = 6;
const MAX_REVOLUTIONS: u32 = 100;

fn parse_timing(record: &Value) -> Result<Timing, Error> {
    Timing::parse(
        record.get_entry(&["duration"]),
        record.get_entry(&["easing"]),
    )
}

#[wasm_bindgen]
impl WasmScene {
    /// Applies all the options of `source`, or none. With a `timing` record, animates to them as
    /// animation `id`.
    pub fn set(
        &mut self,
        source: &OptionSource,
        #[wasm_bindgen(unchecked_optional_param_type = "unknown")] timing: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] id: u32,
    ) -> Result<(), JsValue> {
        let timing = if timing.is_undefined() {
            None
        } else {
            Some(parse_timing(&read_value(timing)?)?)
        };
        let mut target = self.animator.get_target(&self.scene);
        source.assign_to(&mut target)?;
        target.check()?;
        let pose = self.scene.pose();
        if (pose.yaw, pose.pitch) != (target.yaw, target.pitch) {
            self.orbit.stop();
        }
        // An option that is named is taken over, even by the value that it was heading for.
        let names = source.names();
        for index in 0..names.length() {
            self.animator
                .stop(&names.get(index).as_string().unwrap_or_default());
        }
        Ok(match timing {
            Some(timing) => self
                .animator
                .animate_to(&mut self.scene, target, &timing, id),
            None => self.animator.set(&mut self.scene, target),
        }?)
    }

    /// Starts animation `id`, which turns a face or a location towards the viewer.
    #[wasm_bindgen(js_name = turnTo)]
    pub fn turn_to(&mut self, target: &JsValue, timing: &JsValue, id: u32) -> Result<(), JsValue> {
        let location = self.read_location_or_face(&read_value(target)?)?;
        let record = read_value(timing)?;
        let revolutions = match record.get_entry(&["revolutions"]) {
            Value::Unset => 0,
            value => read_integer("revolutions", value, 0, MAX_REVOLUTIONS)?,
        };
        let (direction, timing) = (location.to_direction(), parse_timing(&record)?);
        self.orbit.stop();
        self.animator
            .turn_to(&mut self.scene, direction, &timing, revolutions, id);
        Ok(())
    }

    /// Returns whether animation `id` arrived, or nothing while it runs.
    #[wasm_bindgen(js_name = takeOutcome)]
    pub fn take_outcome(&mut self, id: u32) -> Option<bool> {
        self.animator.take_outcome(id)
    }

    #[wasm_bindgen(js_name = isAnimating)]
    pub fn is_animating(&self, name: &str) -> bool {
        self.animator.is_animating(name)
    }

    /// Advances all motion to the time `now`, and returns whether it continues. Frames are about
    /// `expected_interval` apart. Without `can_animate`, transitions end at once.
    pub fn advance(
        &mut self,
        now: f64,
        expected_interval: f32,
        can_spin: bool,
        can_animate: bool,
    ) -> bool {
        let step = self.clock.tick(now, expected_interval);
        // Tested before `seek`, so that an animation's last frame is exactly its target.
        let is_turning = self.animator.is_animating("yaw");
        if let Some(end_time) = self.animator.get_end_time() {
            let time = self.animator.time() + f64::from(step);
            self.animator
                .seek(&mut self.scene, if can_animate { time } else { end_time });
        }

        let (options, mut pose) = (self.scene.options(), self.scene.pose());
        // Hovering holds still during a press, so that a click hits the face that it aimed at.
        let hover_step = match (self.orbit.is_pressed(), can_animate) {
            (true, _) => 0.0,
            (false, true) => step,
            (false, false) => f32::INFINITY,
        };
        if !can_animate {
            self.orbit.stop();
        }
        self.hover.remove(&mut pose);
        let spin = if can_spin { options.spin } else { 0.0 };
        let mut is_moving =
            self.orbit
                .advance(if is_turning { 0.0 } else { step }, spin, &mut pose);
        is_moving |=
            self.hover.apply(options.hover, hover_step, &mut pose) && !self.orbit.is_pressed();
        self.scene.set_pose(pose);

        if can_spin && self.scene.is_animated() {
            let elapsed = self.scene.time().map_or(0.0, |time| time.elapsed);
            self.set_loop_time(elapsed + f64::from(step), 0.0);
            is_moving = true;
        } else if !can_animate {
            self.scene.set_time(None);
        }
        is_moving |= self.animator.get_end_time().is_some();
        if !is_moving {
            self.clock.reset();
        }
        is_moving
    }

    /// Sets the clock of pulses and arcs; see [`AnimationTime`]. A negative time gives a still image.
    #[wasm_bindgen(js_name = setLoopTime)]
    pub fn set_loop_time(&mut self, elapsed: f64, loop_duration: f64) {
        let time = AnimationTime {
            elapsed,
            loop_duration,
        };
        self.scene.set_time((elapsed >= 0.0).then_some(time));
    }

    /// Returns one component of the view, which is the state that motion changes: the angles of
    /// [`Pose`], then two clocks. Reading by index allocates nothing.
    #[wasm_bindgen(js_name = getView)]
    pub fn get_view(&self, index: usize) -> Option<f64> {
        match self.scene.pose().get_angles_mut().get(index) {
            Some(angle) => Some(f64::from(**angle)),
            None if index == ANIMATOR_TIME => Some(self.animator.time()),
            None => {
                (index == OVERLAY_TIME).then(|| self.scene.time().map_or(-1.0, |time| time.elapsed))
            }
        }
    }

    /// Sets one component of the view, which is how a worker or a new instance follows the page.
    /// The time moves animated angles, so it must be set first.
    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, index: usize, value: f64) {
        if index == ANIMATOR_TIME {
            self.animator.seek(&mut self.scene, value);
        } else if index == OVERLAY_TIME {
            self.set_loop_time(value, 0.0);
        }
        self.update_pose(&mut |_, pose| {
            if let Some(angle) = pose.get_angles_mut().get_mut(index) {
                **angle = value as f32;
            }
        });
    }
}

impl WasmScene {
    /// Lets `update` change the pose through the orbit controls.
    #[inline(never)]
    pub(super) fn update_pose(&mut self, update: &mut dyn FnMut(&mut Orbit, &mut Pose)) {
        let mut pose = self.scene.pose();
        update(&mut self.orbit, &mut pose);
        self.scene.set_pose(pose);
    }

    /// Stops the animations of the angles that `drag` controls.
    #[inline(never)]
    pub(super) fn interrupt_animations(&mut self, drag: Drag) {
        for name in match drag {
            Drag::Light => ["lightAzimuth", "lightElevation"],
            Drag::Object => ["yaw", "pitch"],
            Drag::None => return,
        } {
            self.animator.stop(name);
        }
    }
}
