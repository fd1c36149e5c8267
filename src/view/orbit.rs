//! Orbit controls: how time and the pointer rotate the mesh and the light.
//!
//! Times are milliseconds on any monotonic clock, and points are CSS pixels with y down.

use glam::{Vec2, Vec3};

use crate::keyword::keyword_enum;
use crate::math::trigonometry::{atan2, sin_cos_degrees};

/// The largest magnitude of an angle option, in degrees.
pub(crate) const MAX_ANGLE: f32 = 1e6;
/// A press that moves at most this many pixels is a click.
const CLICK_SLOP: f32 = 4.0;
/// The number of `pointermove` events that a browser delivers before it treats a swipe as a scroll.
const MOVES_BEFORE_SCROLL: u32 = 2;
/// The light stays 0.1 rad from the poles, where its azimuth is singular.
const MAX_ELEVATION: f32 = 90.0 - 0.1_f32.to_degrees();
/// The time constant of the exponential decay of the angular velocity.
const DAMPING_TIME_MS: f32 = 180.0;
/// A pointer that was stationary for longer than this before its release imparts no inertia.
const INERTIA_TIMEOUT_MS: f32 = 80.0;
/// Inertia stops below this speed, in degrees per millisecond.
const MIN_ANGULAR_SPEED: f32 = 0.002;
/// Limits the speed of a flick, in degrees per millisecond.
const MAX_ANGULAR_SPEED: f32 = 1.0;

keyword_enum! {
    /// The target of dragging and of the arrow keys.
    Drag for "drag" {
        /// The light.
        Light = "light",
        /// The mesh.
        Object = "object",
        /// Nothing.
        None = "none",
    }
}

/// The angles that auto-rotation and dragging change, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The rotation of the mesh about y.
    pub yaw: f32,
    /// The rotation of the mesh about x, after `yaw`.
    pub pitch: f32,
    /// The angle of the light to the right of the viewer.
    pub light_azimuth: f32,
    /// The angle of the light above the viewer.
    pub light_elevation: f32,
    /// The counter-clockwise rotation of the mesh about the view axis, after `pitch`.
    pub roll: f32,
}

impl Pose {
    /// Returns the angles in declaration order.
    pub fn get_angles_mut(&mut self) -> [&mut f32; 5] {
        [
            &mut self.yaw,
            &mut self.pitch,
            &mut self.light_azimuth,
            &mut self.light_elevation,
            &mut self.roll,
        ]
    }

    /// Converts a vector in the image, with y down, to the axes that yaw and pitch move along.
    #[inline(never)]
    pub(crate) fn unroll(&self, vector: Vec2) -> Vec2 {
        let (sin, cos) = sin_cos_degrees(self.roll);
        Vec2::new(cos, sin).rotate(vector)
    }
}

/// Returns the yaw and the pitch that point the mesh-space `direction` at the viewer.
pub(crate) fn get_facing_angles(direction: Vec3) -> (f32, f32) {
    let horizontal_length = Vec2::new(direction.x, direction.z).length();
    // Yaw is singular at the poles. There, 0 leaves a face label upright.
    let yaw = if horizontal_length < 1e-5 {
        0.0
    } else {
        atan2(-direction.x, direction.z).to_degrees()
    };
    (yaw, atan2(direction.y, horizontal_length).to_degrees())
}

/// The motion state of one sphere: auto-rotation, the active drag and inertia.
#[derive(Default)]
pub struct Orbit {
    press: Option<Press>,
    /// Angular velocity in yaw and pitch, in degrees per millisecond.
    velocity: Vec2,
}

struct Press {
    drag: Drag,
    point: Vec2,
    time: f64,
    /// The number of moves since the pointer exceeded `CLICK_SLOP`.
    move_count: u32,
    start: Pose,
}

impl Orbit {
    /// Starts a drag of the target `drag` at `point`, and stops any inertia.
    pub fn press(&mut self, drag: Drag, point: Vec2, time: f64, pose: Pose) {
        self.velocity = Vec2::ZERO;
        self.press = Some(Press {
            drag,
            point,
            time,
            move_count: 0,
            start: pose,
        });
    }

    /// Moves the pressed pointer to `point`. A distance of `shape_width` rotates by 180°.
    pub fn drag(&mut self, point: Vec2, time: f64, shape_width: f32, pose: &mut Pose) {
        let Some(press) = &mut self.press else { return };
        let displacement = point - press.point;
        if press.move_count == 0 && displacement.length() <= CLICK_SLOP {
            return;
        }
        let degrees = displacement * (180.0 / shape_width);
        // Events can have equal time stamps; 4 ms is the interval of a 250 Hz mouse.
        let elapsed = ((time - press.time) as f32).max(4.0);
        let drag = press.drag;
        (press.point, press.time) = (point, time);
        press.move_count += 1;
        if drag == Drag::Object {
            let velocity = self.velocity.lerp(pose.unroll(degrees) / elapsed, 0.5);
            self.velocity = velocity * (MAX_ANGULAR_SPEED / velocity.length()).min(1.0);
        }
        self.rotate_by(drag, degrees, pose);
    }

    /// Releases the pointer. Returns `true` for a click and `false` for a drag.
    pub fn release(&mut self, time: f64) -> bool {
        let Some(press) = self.press.take() else {
            return false;
        };
        if (time - press.time) as f32 > INERTIA_TIMEOUT_MS {
            self.velocity = Vec2::ZERO;
        }
        press.move_count == 0
    }

    /// Ends a drag without a click or inertia. Reverts it if it may have been the start of a scroll.
    pub fn cancel(&mut self, pose: &mut Pose) {
        self.velocity = Vec2::ZERO;
        let Some(Press {
            drag,
            move_count: 1..=MOVES_BEFORE_SCROLL,
            start,
            ..
        }) = self.press.take()
        else {
            return;
        };
        *pose = match drag {
            Drag::Object => start,
            // Auto-rotation continued during the drag.
            _ => Pose {
                light_azimuth: start.light_azimuth,
                light_elevation: start.light_elevation,
                ..*pose
            },
        };
    }

    /// Rotates the target `drag` by `degrees`, to the right and down.
    pub fn rotate_by(&mut self, drag: Drag, degrees: Vec2, pose: &mut Pose) {
        match drag {
            Drag::Light => {
                pose.light_azimuth = remove_full_turns(pose.light_azimuth + degrees.x);
                pose.light_elevation = add_clamped(pose.light_elevation, -degrees.y, MAX_ELEVATION);
            }
            Drag::Object => rotate_object(pose.unroll(degrees), pose),
            Drag::None => {}
        }
    }

    /// Returns whether a pointer is down.
    pub fn is_pressed(&self) -> bool {
        self.press.is_some()
    }

    /// Returns the target of the drag, once the pointer has moved too far for a click.
    pub fn get_active_drag(&self) -> Drag {
        match &self.press {
            Some(press) if press.move_count > 0 => press.drag,
            _ => Drag::None,
        }
    }

    /// Stops any inertia.
    pub fn stop(&mut self) {
        self.velocity = Vec2::ZERO;
    }

    /// Advances `pose` by `step` milliseconds, auto-rotating at `spin` degrees per second. Returns
    /// whether the motion needs another frame.
    pub fn advance(&mut self, step: f32, spin: f32, pose: &mut Pose) -> bool {
        if matches!(&self.press, Some(press) if press.drag == Drag::Object) {
            return false;
        }
        self.apply_inertia(step, spin, pose);
        spin != 0.0 || self.velocity != Vec2::ZERO
    }

    fn apply_inertia(&mut self, step: f32, spin: f32, pose: &mut Pose) {
        // A backward Euler step of exponential decay: the total rotation is
        // `velocity * DAMPING_TIME_MS` at any frame rate.
        self.velocity /= 1.0 + step / DAMPING_TIME_MS;
        let degrees = (self.velocity + Vec2::new(spin / 1000.0, 0.0)) * step;
        if degrees != Vec2::ZERO {
            rotate_object(degrees, pose);
        }
        if self.velocity.length() < MIN_ANGULAR_SPEED {
            self.velocity = Vec2::ZERO;
        }
    }
}

/// Clamps the pitch to ±90°; past the poles, horizontal drags would be inverted.
fn rotate_object(degrees: Vec2, pose: &mut Pose) {
    pose.yaw = remove_full_turns(pose.yaw + degrees.x);
    pose.pitch = add_clamped(pose.pitch, degrees.y, 90.0);
}

/// Removes multiples of 360°, so that continuous rotation does not lose precision.
fn remove_full_turns(degrees: f32) -> f32 {
    degrees - (degrees / 360.0).trunc() * 360.0
}

/// Wraps an angle to the range from −180° to 180°.
#[inline(never)]
pub(crate) fn wrap_angle(degrees: f32) -> f32 {
    degrees - (degrees / 360.0 + 0.5).floor() * 360.0
}

/// Adds `delta` and clamps to ±`limit`, or to ±`degrees` if that is already outside the limit.
fn add_clamped(degrees: f32, delta: f32, limit: f32) -> f32 {
    let limit = limit.max(degrees.abs());
    (degrees + delta).max(-limit).min(limit)
}
