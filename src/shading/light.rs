//! The Phong reflection model (Phong 1975) for one point light, with wrapped Lambert diffuse
//! and a rim light. Flat and smooth shading both call [`Light::shade`].

use glam::Vec3;
use wide::f32x4;

use crate::image::Color;
use crate::math::simd::{Vec3x4, max_zero, saturate, splat};
use crate::math::trigonometry::spherical_to_direction;
use crate::view::camera::Camera;

/// The highlight fades out as N·L falls from this value to 0.
const SPECULAR_FADE_COSINE: f32 = 0.1;

/// The light in view space. Each field has the meaning and range of the corresponding option.
#[derive(Clone, Copy)]
pub struct LightParams {
    pub azimuth: f32,
    pub elevation: f32,
    pub distance: f32,
    /// The intensity of each channel.
    pub ambient: Vec3,
    /// The intensity of each channel.
    pub diffuse: Vec3,
    pub wrap: f32,
    pub specular: f32,
    pub specular_color: Color,
    pub shininess: f32,
    pub rim: f32,
    pub rim_color: Color,
}

/// The uniforms of the lighting equation for one frame: in mesh space, and broadcast to four lanes.
#[derive(Clone, Copy)]
pub struct Light {
    position: Vec3x4,
    eye_direction: Vec3x4,
    inverse_eye_distance: f32x4,
    specular_color: Vec3x4,
    ambient: Vec3x4,
    /// `diffuse / (1 + wrap)`.
    diffuse_gain: Vec3x4,
    wrap: f32x4,
    specular: f32,
    /// Fixed point with 8 fraction bits.
    shininess: u32,
    rim: f32,
    rim_color: Vec3x4,
}

impl Light {
    pub fn new(params: &LightParams, camera: &Camera) -> Self {
        let view_direction = spherical_to_direction(params.azimuth, params.elevation);
        Self {
            position: Vec3x4::splat(camera.rotation.transpose() * view_direction * params.distance),
            eye_direction: Vec3x4::splat(camera.eye),
            inverse_eye_distance: splat(camera.inverse_distance),
            specular_color: Vec3x4::splat(params.specular_color.to_rgb()),
            ambient: Vec3x4::splat(params.ambient),
            diffuse_gain: Vec3x4::splat(params.diffuse / (1.0 + params.wrap)),
            wrap: splat(params.wrap),
            specular: params.specular * params.specular_color.opacity(),
            shininess: (params.shininess * 256.0 + 0.5) as u32,
            rim: params.rim * params.rim_color.opacity(),
            rim_color: Vec3x4::splat(params.rim_color.to_rgb()),
        }
    }

    /// Lights four surface points. `normal` need not have unit length.
    #[inline(always)]
    pub fn shade(&self, albedo: Vec3x4, normal: Vec3x4, position: Vec3x4) -> Vec3x4 {
        let to_light = self.position - position;
        // Dividing a dot product by both lengths takes one square root; normalising takes two.
        let (normal_length_squared, light_distance_squared) =
            (normal.dot(normal), to_light.dot(to_light));
        let n_dot_l = normal.dot(to_light);
        let cosine = n_dot_l / (normal_length_squared * light_distance_squared).sqrt();
        let brightness = self.ambient + self.diffuse_gain * max_zero(cosine + self.wrap);
        let mut color = albedo * brightness.min(f32x4::ONE);
        if self.specular > 0.0 && n_dot_l.simd_gt(f32x4::ZERO).any() {
            let reflection = normal * ((n_dot_l + n_dot_l) / normal_length_squared) - to_light;
            let to_eye = self.get_eye_direction(position);
            let r_dot_v = reflection.dot(to_eye);
            if r_dot_v.simd_gt(f32x4::ZERO).any() || self.shininess == 0 {
                let r_dot_v = r_dot_v / (light_distance_squared * to_eye.dot(to_eye)).sqrt();
                // Smoothstep; without it, a light behind the mesh would glint on the silhouette.
                let fade = saturate(cosine * splat(1.0 / SPECULAR_FADE_COSINE));
                let fade = fade * fade * (splat(3.0) - fade - fade);
                let highlight = pow_fixed_point(saturate(r_dot_v), self.shininess) * fade;
                color = color.lerp(self.specular_color, highlight * splat(self.specular));
            }
        }
        if self.rim > 0.0 {
            color = color.lerp(self.rim_color, self.get_rim_weight(position));
        }
        color
    }

    /// Returns `rim · (1 − P·V)³`, a Fresnel-like term. It uses the direction P of `position` instead
    /// of the normal, so that the haze follows the limb and not each slope.
    #[inline(always)]
    fn get_rim_weight(&self, position: Vec3x4) -> f32x4 {
        let to_eye = self.get_eye_direction(position);
        let p_dot_v = position.dot(to_eye) / (position.dot(position) * to_eye.dot(to_eye)).sqrt();
        let grazing = f32x4::ONE - saturate(p_dot_v);
        grazing * grazing * grazing * splat(self.rim)
    }

    #[inline(always)]
    fn get_eye_direction(&self, position: Vec3x4) -> Vec3x4 {
        self.eye_direction - position * self.inverse_eye_distance
    }
}

/// Raises `base` to `exponent / 256`: exponentiation by squaring for the integer bits, and by
/// repeated square roots for the fraction bits.
#[inline(always)]
fn pow_fixed_point(base: f32x4, exponent: u32) -> f32x4 {
    // Below one colour level. The clamp avoids subnormal floats, which are 100 times slower.
    const MIN_VALUE: f32x4 = splat(1e-4);
    let mut result = f32x4::ONE;
    let (mut square, mut bits) = (base, exponent >> 8);
    while bits != 0 {
        square = square.fast_max(MIN_VALUE);
        if bits & 1 != 0 {
            result = (result * square).fast_max(MIN_VALUE);
        }
        (square, bits) = (square * square, bits >> 1);
    }
    let (mut root, mut bits) = (base, exponent as u8);
    while bits != 0 {
        root = root.sqrt();
        if bits & 128 != 0 {
            result *= root;
        }
        bits <<= 1;
    }
    result
}
