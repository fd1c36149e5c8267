//! Interpolates the value of one option, as its row of the schema specifies.

use super::schema::{Interpolation, Kind};
use super::table::{Options, TABLE};
use super::value::Value;
use crate::image::Color;
use crate::shading::pattern::Pattern;
use crate::view::orbit::wrap_angle;

/// The change of one option in an animation.
pub struct Track {
    /// The option's index in [`TABLE`].
    pub index: usize,
    from: Value,
    /// Has the type and length of `from`. An angle is unwrapped.
    to: Value,
    /// The value at the end, which may be unset.
    target: Value,
}

impl Track {
    /// Creates the track of option `index`. An angle takes the shorter arc, plus `revolutions`.
    #[inline(never)]
    pub fn new(index: usize, start: &Options, end: &Options, revolutions: f32) -> Self {
        let target = end.get_by_index(index);
        let (mut from, mut to) = (start.get_by_index(index), target.clone());
        let spec = &TABLE[index];
        if spec.kind == Kind::Colors {
            let is_palette = spec.name == "palette";
            (from, to) = (
                start.fill_in_colors(from, is_palette),
                end.fill_in_colors(to, is_palette),
            );
            if let (Value::Bytes(from), Value::Bytes(to)) = (&mut from, &mut to) {
                let length = if is_palette {
                    to.len() / 3
                } else {
                    end.count_faces()
                };
                resample_colors(from, length);
                resample_colors(to, length);
            }
        } else if let (Interpolation::Angular, &Value::Number(from), Value::Number(to)) =
            (spec.interpolation, &from, &mut to)
        {
            let arc = wrap_angle((*to - from) as f32);
            *to = from + f64::from(arc + (360.0 * revolutions).copysign(arc));
        }
        Self {
            index,
            from,
            to,
            target,
        }
    }

    /// Assigns the value at `progress`, or with `None` the final value, to `options`.
    #[inline(never)]
    pub fn apply(&self, options: &mut Options, progress: Option<f32>) {
        let spec = &TABLE[self.index];
        let value = progress.and_then(|t| interpolate(&self.from, &self.to, t, spec.kind));
        // Only an overshooting `size` can be out of range, and it then keeps its last value.
        let _ = options.fields_mut()[self.index].assign(
            value.as_ref().unwrap_or(&self.target),
            spec,
            &|_| None,
        );
    }
}

impl Options {
    /// Returns the value of row `index` of [`TABLE`].
    #[inline(never)]
    pub(crate) fn get_by_index(&self, index: usize) -> Value {
        self.fields()[index].to_value()
    }

    /// Replaces an unset `palette` or `faceColors` by the colours that are drawn in its absence.
    fn fill_in_colors(&self, value: Value, is_palette: bool) -> Value {
        let colors = match self.pattern {
            _ if value != Value::Unset => return value,
            Pattern::Solid => &[self.color],
            pattern if is_palette => pattern.default_palette(),
            _ => return value,
        };
        let mut bytes = Vec::new();
        for color in colors {
            bytes.extend_from_slice(&[color.r, color.g, color.b]);
        }
        Value::Bytes(bytes)
    }
}

/// Resamples RGB `bytes` to `length` colours, by nearest neighbour.
#[inline(never)]
fn resample_colors(bytes: &mut Vec<u8>, length: usize) {
    let colors = std::mem::take(bytes);
    let colors: &[[u8; 3]] = colors.as_chunks().0;
    for index in 0..length as u64 {
        bytes.extend_from_slice(&colors[(index * colors.len() as u64 / length as u64) as usize]);
    }
}

/// Interpolates linearly. Returns `None` for values that can only switch.
fn interpolate(from: &Value, to: &Value, t: f32, kind: Kind) -> Option<Value> {
    Some(match (from, to) {
        (&Value::Number(from), &Value::Number(to)) => {
            let number = lerp(from as f32, to as f32, t);
            Value::Number(match kind {
                Kind::Number { min, max, .. } => number.max(min).min(max).into(),
                _ => number.into(),
            })
        }
        (Value::Text(from), Value::Text(to)) => {
            let color = interpolate_color(Color::from_hex(from)?, Color::from_hex(to)?, t);
            Value::Text(format!("{color}"))
        }
        (Value::Bytes(from), Value::Bytes(to)) => {
            let mut bytes = from.clone();
            for (byte, &to) in bytes.iter_mut().zip(to) {
                *byte = lerp_channel(*byte, to, t);
            }
            Value::Bytes(bytes)
        }
        (Value::List(from), Value::List(to)) => {
            let mut items = Vec::new();
            for (from, to) in from.iter().zip(to) {
                items.push(interpolate(from, to, t, kind)?);
            }
            Value::List(items)
        }
        _ => return None,
    })
}

/// Interpolates with premultiplied alpha, as CSS does, so that a transparent end adds no hue.
fn interpolate_color(from: Color, to: Color, t: f32) -> Color {
    let alpha = lerp(from.a.into(), to.a.into(), t);
    let weight = t * f32::from(to.a) / alpha.max(1e-3);
    Color::rgba(
        lerp_channel(from.r, to.r, weight),
        lerp_channel(from.g, to.g, weight),
        lerp_channel(from.b, to.b, weight),
        lerp_channel(from.a, to.a, t),
    )
}

#[inline(never)]
fn lerp_channel(from: u8, to: u8, t: f32) -> u8 {
    (lerp(from.into(), to.into(), t) + 0.5) as u8
}

fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}
