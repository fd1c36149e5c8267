//! Deterministic trigonometry from IEEE 754 basic operations.
//!
//! The standard library's results differ in the last bit between platforms, which would change
//! seeded terrain, and its implementation adds kilobytes to the wasm.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::Vec3;
use wide::f32x4;

use super::simd::{flip_sign, splat};

/// Returns the sine and cosine of `radians`, with an absolute error below 2e-7 for `|radians| ≤ π`.
#[inline(never)]
pub fn sin_cos(radians: f32) -> (f32, f32) {
    let quarter_turns = (radians / FRAC_PI_2 + 0.5).floor();
    let x = radians - quarter_turns * FRAC_PI_2;
    // After range reduction `|x| ≤ π/4`, where these Taylor series reach `f32` precision.
    let x2 = x * x;
    let sin = x + x * x2 * (-1. / 6. + x2 * (1. / 120. + x2 * (-1. / 5040. + x2 / 362_880.)));
    let cos = 1. + x2 * (-0.5 + x2 * (1. / 24. + x2 * (-1. / 720. + x2 / 40_320.)));
    match quarter_turns as i32 & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

/// Returns the sine and cosine of `degrees`, which may span any number of turns.
pub fn sin_cos_degrees(degrees: f32) -> (f32, f32) {
    sin_cos(wrap_degrees(degrees).to_radians())
}

/// Converts spherical coordinates in degrees to a unit vector. `azimuth` runs from +z towards +x,
/// and `elevation` from the xz plane towards +y; they are also a longitude and a latitude.
pub fn spherical_to_direction(azimuth: f32, elevation: f32) -> Vec3 {
    let (sin_azimuth, cos_azimuth) = sin_cos_degrees(azimuth);
    let (sin_elevation, cos_elevation) = sin_cos_degrees(elevation);
    Vec3::new(
        cos_elevation * sin_azimuth,
        sin_elevation,
        cos_elevation * cos_azimuth,
    )
}

/// Wraps `degrees` to the range from −180 inclusive to 180 exclusive.
pub fn wrap_degrees(degrees: f32) -> f32 {
    degrees - 360.0 * (degrees / 360.0 + 0.5).floor()
}

/// Returns the four-quadrant arctangent of `y / x`, from −π to π, with an absolute error below 5e-7.
/// The result is 0 if both arguments are.
#[inline(never)]
pub fn atan2(y: f32, x: f32) -> f32 {
    const COEFFICIENTS: [f32; 8] = [
        1. / 15.,
        1. / 13.,
        1. / 11.,
        1. / 9.,
        1. / 7.,
        1. / 5.,
        1. / 3.,
        1.,
    ];
    let is_steep = y.abs() > x.abs();
    let slope = if is_steep { x / y } else { y / x }.abs();
    if slope.is_nan() {
        return 0.0;
    }
    // Gregory's series converges quickly near 0, so slopes above tan(π/8) are reduced by π/4.
    let (base, t) = if slope > 0.4142 {
        (FRAC_PI_4, (slope - 1.0) / (slope + 1.0))
    } else {
        (0.0, slope)
    };
    let series = COEFFICIENTS
        .iter()
        .fold(0.0, |series, coefficient| coefficient - t * t * series);
    let angle = base + t * series;
    let angle = if is_steep { FRAC_PI_2 - angle } else { angle };
    if x < 0.0 { PI - angle } else { angle }.copysign(y)
}

/// Approximates [`atan2`] in four lanes, with an absolute error below 2e-5, for texture coordinates.
#[inline(always)]
pub fn approximate_atan2(y: f32x4, x: f32x4) -> f32x4 {
    let (abs_x, abs_y) = (x.abs(), y.abs());
    let slope = abs_x.fast_min(abs_y) / (abs_x.fast_max(abs_y) + splat(1e-30));
    // Abramowitz and Stegun (1964), formula 4.4.47, in Estrin's scheme for a short dependency chain.
    let square = slope * slope;
    let low = splat(0.999_866) - splat(0.330_299_5) * square;
    let high =
        splat(0.180_141) - splat(0.085_133) * square + splat(0.020_835_1) * (square * square);
    let angle = slope * (low + high * (square * square));
    let angle = abs_y.simd_gt(abs_x).select(splat(FRAC_PI_2) - angle, angle);
    flip_sign(x.simd_lt(f32x4::ZERO).select(splat(PI) - angle, angle), y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_library() {
        for step in -3140..=3140 {
            let angle = step as f32 / 1000.0;
            let (sin, cos) = sin_cos(angle);
            let (expected_sin, expected_cos) = f64::from(angle).sin_cos();
            assert!((f64::from(sin) - expected_sin).abs() < 2e-7, "sin {angle}");
            assert!((f64::from(cos) - expected_cos).abs() < 2e-7, "cos {angle}");
            let round_trip = atan2(3.0 * expected_sin as f32, 3.0 * expected_cos as f32);
            assert!((round_trip - angle).abs() < 5e-7, "atan2 {angle}");
            let approximation = approximate_atan2(splat(3.0 * sin), splat(3.0 * cos)).to_array()[0];
            assert!(
                (approximation - angle).abs() < 2e-5,
                "approximate_atan2 {angle}"
            );
        }
    }
}
