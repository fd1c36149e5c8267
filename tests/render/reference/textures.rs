//! Analytic stand-ins for the decal and the colour map. Tests sample them into textures, and the
//! reference evaluates them directly, so it shares no filter with the renderer under test.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::{DVec2, DVec3, DVec4};
use lowpoly_sphere::Texture;

/// The width and height of the decal's texture.
const DECAL_SIZE: [u32; 2] = [160, 120];

/// Returns the colour map's straight RGBA, from 0 to 255, in the direction of `point`.
pub fn evaluate_color_map(point: DVec3) -> DVec4 {
    let DVec3 { x, y, z } = point.normalize();
    DVec4::new(
        x,
        (3.0 * y).sin() * 0.5 + z * 0.5,
        x * y - z * 0.5,
        0.6 + 0.4 * y,
    ) * 127.0
        + 128.0
}

/// Returns the decal's straight RGBA at `offset` from its centre, where its sides are at ±1 and y is
/// up. It is transparent along its border and in its left part.
fn evaluate_decal(offset: DVec2) -> DVec4 {
    let window = (DVec2::ONE - offset * offset)
        .max(DVec2::ZERO)
        .element_product()
        .powi(2);
    let alpha = window * ((offset.x + 0.4).clamp(0.0, 1.0) * PI / 2.0).sin().powi(2);
    DVec4::new(
        0.5 + offset.x / 2.0,
        0.5 + offset.y / 2.0,
        offset.length_squared() / 2.0,
        alpha,
    ) * 255.0
}

/// Returns the decal's straight RGBA at the model-space `point` of a mesh with this `radius`.
pub fn project_decal(point: DVec3, radius: f64) -> DVec4 {
    let half_size = DVec2::from(DECAL_SIZE.map(f64::from)).normalize() * 0.8 * radius;
    if point.z > 0.0 {
        evaluate_decal(point.truncate() / half_size)
    } else {
        DVec4::ZERO
    }
}

pub fn create_decal() -> Arc<Texture> {
    sample_texture(DECAL_SIZE, |uv| {
        evaluate_decal(DVec2::new(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y))
    })
}

pub fn create_color_map() -> Arc<Texture> {
    sample_texture([256, 128], |uv| {
        let (longitude, latitude) = (TAU * (uv.x - 0.5), PI * (0.5 - uv.y));
        evaluate_color_map(DVec3::new(
            latitude.cos() * longitude.sin(),
            latitude.sin(),
            latitude.cos() * longitude.cos(),
        ))
    })
}

fn sample_texture([width, height]: [u32; 2], evaluate: impl Fn(DVec2) -> DVec4) -> Arc<Texture> {
    let size = DVec2::new(width.into(), height.into());
    let rgba: Vec<_> = (0..width * height)
        .map(|index| (DVec2::new((index % width).into(), (index / width).into()) + 0.5) / size)
        .flat_map(|uv| evaluate(uv).round().to_array().map(|channel| channel as u8))
        .collect();
    Texture::new(width, height, &rgba).unwrap().into()
}
