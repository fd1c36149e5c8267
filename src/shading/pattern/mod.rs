//! Patterns: albedo as a function of the position on the mesh.

mod beachball;
pub mod height;
mod palette;
pub mod sides;

use glam::Vec3;
use wide::f32x4;

use crate::image::Color;
use crate::keyword::keyword_enum;
use crate::math::simd::{Vec3x4, splat};
use beachball::Beachball;
use palette::{BLUE, GREEN, RED, splat_entries};

keyword_enum! {
    /// The function that gives each face its albedo.
    Pattern for "pattern" {
        /// One colour.
        Solid = "solid",
        /// Six panels and two caps.
        Beachball = "beachball",
        /// One colour for each face of the base solid.
        Sides = "sides",
        /// Red, green and blue from x, y and z.
        Position = "position",
        /// Elevation bands from deep sea to snow.
        Height = "height",
    }
}

impl Pattern {
    /// Returns the colours that the pattern uses when `palette` is empty.
    #[must_use]
    pub fn default_palette(self) -> &'static [Color] {
        match self {
            Self::Solid => &[],
            Self::Beachball => &beachball::DEFAULT_PALETTE,
            Self::Sides => &sides::DEFAULT_PALETTE,
            Self::Position => &AXIS_COLORS,
            Self::Height => &height::DEFAULT_PALETTE,
        }
    }
}

/// The default palette of the `position` pattern.
const AXIS_COLORS: [Color; 3] = [RED, GREEN, BLUE];

/// A pattern that is a function of the direction from the centre, so it can be evaluated per pixel.
#[derive(Clone, Copy)]
#[allow(
    clippy::large_enum_variant,
    reason = "a box would allocate in every frame"
)]
pub enum ProceduralPattern {
    Beachball(Beachball),
    /// The colours that x, y and z each contribute.
    Position([Vec3x4; 3]),
}

impl ProceduralPattern {
    /// The `inverse_filter_width` that turns anti-aliasing off.
    pub const UNFILTERED: f32x4 = splat(1e9);

    /// Returns `None` for the patterns that are defined per face.
    pub fn new(pattern: Pattern, palette: &[Color]) -> Option<Self> {
        match pattern {
            Pattern::Beachball => Some(Self::Beachball(Beachball::new(palette))),
            Pattern::Position => Some(Self::Position(splat_entries(palette, &AXIS_COLORS))),
            _ => None,
        }
    }

    /// Returns whether the colour is piecewise constant, instead of continuous.
    pub fn has_boundaries(&self) -> bool {
        matches!(self, Self::Beachball(_))
    }

    /// Returns the signed distances from `position` to up to four boundaries, where the colour is
    /// discontinuous, measured on the unit sphere.
    #[inline(never)]
    pub fn boundary_distances(&self, position: Vec3) -> f32x4 {
        match self {
            Self::Beachball(_) => {
                let direction = Vec3x4::splat(position).normalize();
                f32x4::transpose(beachball::boundary_distances(direction))[0]
            }
            Self::Position(_) => f32x4::ONE,
        }
    }

    /// Returns whether the colour is constant within `radius` of `position`.
    pub fn is_constant_near(&self, position: Vec3, radius: f32) -> bool {
        let min_distance = splat(radius * position.length_recip());
        self.has_boundaries()
            && self
                .boundary_distances(position)
                .abs()
                .simd_gt(min_distance)
                .all()
    }

    /// Returns one over the screen-space gradient of each boundary distance, like `1 / fwidth` in
    /// GLSL. `ddx` and `ddy` are the derivatives of `position` per pixel.
    pub fn inverse_filter_width(&self, position: Vec3, ddx: Vec3, ddy: Vec3) -> f32x4 {
        let distances = self.boundary_distances(position);
        let ddx = self.boundary_distances(position + ddx) - distances;
        let ddy = self.boundary_distances(position + ddy) - distances;
        f32x4::ONE / (ddx * ddx + ddy * ddy + splat(1e-12)).sqrt()
    }

    /// Evaluates the albedo in four unit directions, with boundaries anti-aliased over one pixel.
    #[inline(always)]
    pub fn evaluate(&self, direction: Vec3x4, inverse_filter_width: f32x4) -> Vec3x4 {
        match self {
            Self::Beachball(ball) => ball.evaluate(direction, inverse_filter_width),
            Self::Position([x, y, z]) => {
                let weights = direction * f32x4::HALF + Vec3x4::splat(Vec3::splat(0.5));
                (*x * weights.x + *y * weights.y + *z * weights.z).clamp_rgb()
            }
        }
    }
}
