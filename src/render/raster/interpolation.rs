//! Perspective-correct interpolation of vertex attributes: attribute/w and 1/w are affine in screen
//! space (Heckbert and Moreton 1991).

use glam::{Vec2, Vec3};
use wide::f32x4;

use crate::math::simd::{Vec3x4, flip_sign, splat};

/// A lower bound on 1/w, which is at least 0.5 on the mesh but is extrapolated beyond its edges.
const MIN_INVERSE_W: f32 = 0.25;

/// A vertex attribute at four pixels, in homogeneous form.
#[derive(Clone, Copy)]
pub struct Homogeneous {
    /// The attribute divided by w.
    pub xyz: Vec3x4,
    inverse_w: f32x4,
}

impl Homogeneous {
    /// Broadcasts each lane of `components` to one field.
    #[inline(always)]
    fn broadcast(components: f32x4) -> Self {
        let [x, y, z, inverse_w] = components.to_array();
        Self {
            xyz: Vec3x4::new(splat(x), splat(y), splat(z)),
            inverse_w: splat(inverse_w),
        }
    }
}

/// A homogeneous attribute as an affine function of the pixel position.
pub struct Interpolant {
    /// The value at the triangle's centroid.
    pub value: Homogeneous,
    pub ddx: Homogeneous,
    pub ddy: Homogeneous,
}

impl Interpolant {
    /// Fits the plane through `values` at `corners`, whose perspective scales are `inverse_ws`.
    #[inline(never)]
    pub fn new(corners: &[Vec2; 3], values: &[Vec3; 3], inverse_ws: &[f32; 3]) -> Self {
        let (ab, ac) = (corners[1] - corners[0], corners[2] - corners[0]);
        let determinant = splat(ab.perp_dot(ac));
        // A pixel centre can lie far outside a sliver, relative to its width. Treating the sliver as
        // half a pixel wide bounds the extrapolation.
        let min_determinant = 0.5 * (ab.length_squared() + ac.length_squared() + 1e-6).sqrt();
        let scale = f32x4::ONE
            / flip_sign(
                determinant.abs().fast_max(splat(min_determinant)),
                determinant,
            );
        let to_homogeneous = |value: Vec3, inverse_w: f32| {
            f32x4::from_array([value.x, value.y, value.z, 1.0]) * splat(inverse_w)
        };
        let a = to_homogeneous(values[0], inverse_ws[0]);
        let ab_delta = to_homogeneous(values[1], inverse_ws[1]) - a;
        let ac_delta = to_homogeneous(values[2], inverse_ws[2]) - a;
        Self {
            value: Homogeneous::broadcast(a + (ab_delta + ac_delta) * splat(1.0 / 3.0)),
            ddx: Homogeneous::broadcast((ab_delta * splat(ac.y) - ac_delta * splat(ab.y)) * scale),
            ddy: Homogeneous::broadcast((ac_delta * splat(ab.x) - ab_delta * splat(ac.x)) * scale),
        }
    }

    /// Evaluates the attribute at the offsets `x`, `y` from the centroid for the first element of
    /// `values`, and one pixel further right for each next one.
    #[inline(never)]
    pub fn interpolate(&self, values: &mut [Vec3x4], x: f32, y: &f32x4) {
        let (Self { value, ddx, ddy }, x) = (self, splat(x));
        let mut xyz = value.xyz + ddx.xyz * x + ddy.xyz * *y;
        let mut inverse_w = value.inverse_w + ddx.inverse_w * x + ddy.inverse_w * *y;
        for value in values {
            *value = xyz * (f32x4::ONE / inverse_w.fast_max(splat(MIN_INVERSE_W)));
            (xyz, inverse_w) = (xyz + ddx.xyz, inverse_w + ddx.inverse_w);
        }
    }
}
