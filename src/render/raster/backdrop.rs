//! The pixels under the first primitive: the background colour and the glow.
//!
//! They are generated span by span, only where the mesh does not cover them.

use std::ops::Range;

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, u32x4};

use super::composite::{Quad, composite_quad};
use crate::frame::glow::Glow;
use crate::image::Color;
use crate::math::simd::{LANE_INDICES, Vec3x4, clamp, max_zero, round_to_u32, splat, splat_bits};

/// The number of entries in the glow's colour ramp. Adjacent ones differ by half a level at most.
const RAMP_LENGTH: usize = 1024;

/// A generator of the pixels in `columns` of an image.
pub struct Backdrop {
    background: Quad,
    columns: Range<usize>,
    glow: Option<GlowRamp>,
}

/// A radial gradient, composited over the background.
struct GlowRamp {
    /// Relative to the centre of the first column's pixel in row 0.
    center: Vec2,
    inner_radius: f32,
    outer_radius: f32,
    entries_per_pixel: f32,
    /// From the inner radius to the outer.
    colors: [Quad; RAMP_LENGTH / 4],
}

impl Backdrop {
    pub fn new(background: Color, columns: Range<usize>) -> Self {
        Self {
            background: cast(splat_bits(background.to_bits())),
            columns,
            glow: None,
        }
    }

    /// Returns the bits of every pixel, if they are all equal.
    #[inline(always)]
    pub fn get_uniform_bits(&self) -> Option<u32> {
        self.glow.is_none().then_some(self.background[0].to_bits())
    }

    pub fn set_glow(&mut self, glow: &Glow) {
        let last_entry = (RAMP_LENGTH - 1) as f32;
        let ramp = self.glow.insert(GlowRamp {
            center: glow.center - Vec2::new(self.columns.start as f32, 0.0) - 0.5,
            inner_radius: glow.inner_radius,
            outer_radius: glow.outer_radius,
            entries_per_pixel: last_entry / (glow.outer_radius - glow.inner_radius),
            colors: [self.background; RAMP_LENGTH / 4],
        });
        let mut opacity = [0.0; 4];
        for (quad_index, quad) in ramp.colors.iter_mut().enumerate() {
            for (lane, opacity) in opacity.iter_mut().enumerate() {
                *opacity = glow.opacity_at((4 * quad_index + lane) as f32 / last_entry);
            }
            composite_quad(
                quad,
                Vec3x4::splat(glow.color.to_rgb()),
                f32x4::from_array(opacity),
            );
        }
    }

    /// Writes `span` of `quads`, which start at the first column of the image's scanline `row`.
    /// Pixels past the last column get the background.
    #[inline(never)]
    pub fn fill(&self, quads: &mut [Quad], span: Range<usize>, row: usize) {
        fill_quads(&mut quads[span.clone()], self.background);
        let Some(glow) = &self.glow else {
            return;
        };
        // Only the chord of the outer circle differs from the background.
        let y = row as f32 - glow.center.y;
        let half_chord = max_zero(splat(glow.outer_radius * glow.outer_radius - y * y)).sqrt();
        let chord = splat(glow.center.x) + half_chord * f32x4::from_array([-1.0, 1.0, 0.0, 0.0]);
        let [first, last, ..] = round_to_u32(max_zero(chord)).to_array();
        let start = span.start.max(first as usize / 4);
        let quads = quads
            .get_mut(start..span.end.min(last as usize / 4 + 1))
            .unwrap_or_default();

        let mut columns = LANE_INDICES + splat((4 * start) as f32);
        let (center_x, y) = (splat(glow.center.x), splat(y));
        let (inner_radius, scale) = (splat(glow.inner_radius), splat(glow.entries_per_pixel));
        let (column_count, last_entry) = (
            splat(self.columns.len() as f32),
            splat((RAMP_LENGTH - 1) as f32),
        );
        let colors = glow.colors.as_flattened();
        for quad in quads {
            let x = columns - center_x;
            let position = ((x * x + y * y).sqrt() - inner_radius) * scale;
            let min_position = columns.simd_ge(column_count) & last_entry;
            let [a, b, c, d] = round_to_u32(clamp(position, min_position, last_entry)).to_array();
            let look_up = |index: u32| colors[index as usize % RAMP_LENGTH].to_bits();
            *quad = cast(u32x4::from_array([
                look_up(a),
                look_up(b),
                look_up(c),
                look_up(d),
            ]));
            columns += splat(4.0);
        }
    }
}

/// Sets all `quads` to `value`, with one SIMD store each.
#[inline(always)]
fn fill_quads(quads: &mut [Quad], value: Quad) {
    let value: u32x4 = cast(value);
    for quad in quads {
        *quad = cast(value);
    }
}
