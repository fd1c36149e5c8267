//! Eases the light or the mesh towards a pointer that is not pressed, and back when it leaves.

use glam::Vec2;

use super::orbit::{MAX_ANGLE, Pose, wrap_angle};
use crate::keyword::keyword_enum;

/// The light's angle from the viewer when the pointer is at the border of the image, in degrees.
const MAX_LIGHT_ANGLE: f32 = 70.0;
/// The mesh's extra yaw and pitch when the pointer is at the border of the image, in degrees.
const MAX_OBJECT_ANGLE: f32 = 25.0;
/// The time constant of the exponential approach.
const SMOOTHING_TIME_MS: f32 = 120.0;
/// An angle within this many degrees of its target snaps to it, which ends the motion.
const SNAP_ANGLE: f32 = 0.02;

keyword_enum! {
    /// What follows the pointer without a drag.
    Hover for "hover" {
        /// Nothing.
        None = "none",
        /// The light.
        Light = "light",
        /// The mesh.
        Object = "object",
    }
}

#[derive(Clone, Copy, Default)]
struct HoverAngle {
    rest: f32,
    offset: f32,
}

impl HoverAngle {
    /// Returns `rest + offset`, clamped so that the options stay valid.
    fn get_angle(self) -> f32 {
        (self.rest + self.offset).clamp(-MAX_ANGLE, MAX_ANGLE)
    }
}

/// The offsets that hovering adds to the yaw, the pitch and the two angles of the light.
#[derive(Default)]
pub struct HoverOffsets {
    /// From −1 to 1 across the image, with y down.
    pub pointer: Option<Vec2>,
    angles: [HoverAngle; 4],
}

impl HoverOffsets {
    /// Restores `pose` to its rest angles. One that was changed since `apply` is the new rest angle.
    pub fn remove(&mut self, pose: &mut Pose) {
        for (state, angle) in self.angles.iter_mut().zip(pose.get_angles_mut()) {
            if *angle == state.get_angle() {
                *angle = state.rest;
            } else {
                state.offset = 0.0;
            }
        }
    }

    /// Advances the offsets by `step` milliseconds and adds them to the rest angles `pose`. Returns
    /// whether they have yet to reach their targets.
    pub fn apply(&mut self, hover: Hover, step: f32, pose: &mut Pose) -> bool {
        let mut targets = [0.0; 4];
        match (hover, self.pointer) {
            (Hover::Object, Some(pointer)) => {
                [targets[0], targets[1]] = (pose.unroll(pointer) * MAX_OBJECT_ANGLE).to_array();
            }
            (Hover::Light, Some(pointer)) => {
                targets[2] = wrap_angle(pointer.x * MAX_LIGHT_ANGLE - pose.light_azimuth);
                targets[3] = -pointer.y * MAX_LIGHT_ANGLE - pose.light_elevation;
            }
            _ => {}
        }
        let mut is_moving = false;
        for (index, (state, angle)) in self
            .angles
            .iter_mut()
            .zip(pose.get_angles_mut())
            .enumerate()
        {
            // A backward Euler step, which is stable for any `step`.
            let error = (state.offset - targets[index]) / (1.0 + step / SMOOTHING_TIME_MS);
            let is_far = error.abs() > SNAP_ANGLE;
            is_moving |= is_far;
            state.offset = targets[index] + if is_far { error } else { 0.0 };
            state.rest = *angle;
            *angle = state.get_angle();
        }
        is_moving
    }
}
