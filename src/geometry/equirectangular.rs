//! The equirectangular projection, with longitude 0 facing +z.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use crate::math::trigonometry::atan2;

/// Returns the longitude of `position`, from 0 to 1 eastwards, and its latitude, from 0 to 1
/// northwards.
#[inline(never)]
pub fn to_equirectangular(position: Vec3) -> Vec2 {
    let u = 0.5 + atan2(position.x, position.z) / TAU;
    let v = 0.5 + atan2(position.y, position.xz().length()) / PI;
    vec2(u, v)
}
