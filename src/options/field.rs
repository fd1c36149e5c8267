//! Conversions between each type of option field and a [`Value`].

use std::sync::Arc;

use glam::Vec3;

use super::parse::{has_ambiguous_commas, split_list};
use super::schema::{MAX_LABEL_COUNT, MAX_LABEL_LENGTH, MAX_TEXT_LENGTH, Spec};
use super::value::Value;
use crate::error::Error;
use crate::image::Color;
use crate::image::texture::Texture;
use crate::keyword::{Keyword, trim};
use crate::math::decimal::to_shortest_f64;

/// A parser for CSS colours that are not hex. It returns `None` if the text is not a colour.
pub type ResolveColor<'a> = &'a dyn Fn(&str) -> Option<Color>;

/// The type of a field of `Options`.
pub trait Field {
    fn to_value(&self) -> Value;
    /// Parses `value` into the field. On an error the field is unchanged.
    fn assign(
        &mut self,
        value: &Value,
        spec: &Spec,
        resolve_color: ResolveColor,
    ) -> Result<(), Error>;
}

impl Field for bool {
    fn to_value(&self) -> Value {
        Value::Boolean(*self)
    }

    fn assign(&mut self, value: &Value, spec: &Spec, _: ResolveColor) -> Result<(), Error> {
        *self = match value {
            Value::Boolean(boolean) => *boolean,
            // As in HTML, a boolean attribute is true if it is empty or repeats its name.
            _ => spec.parse_keyword(value, &["false", "true", "", spec.name])? > 0,
        };
        Ok(())
    }
}

impl Field for u32 {
    fn to_value(&self) -> Value {
        Value::Number((*self).into())
    }

    fn assign(&mut self, value: &Value, spec: &Spec, _: ResolveColor) -> Result<(), Error> {
        *self = spec.parse_number(value)? as u32;
        Ok(())
    }
}

impl Field for Option<u32> {
    fn to_value(&self) -> Value {
        self.map_or(Value::Unset, |integer| integer.to_value())
    }

    fn assign(&mut self, value: &Value, spec: &Spec, _: ResolveColor) -> Result<(), Error> {
        *self = match value {
            Value::Unset => None,
            _ => Some(spec.parse_number(value)? as u32),
        };
        Ok(())
    }
}

impl Field for f32 {
    fn to_value(&self) -> Value {
        Value::Number(to_shortest_f64(*self))
    }

    fn assign(&mut self, value: &Value, spec: &Spec, _: ResolveColor) -> Result<(), Error> {
        *self = spec.parse_number(value)? as f32;
        Ok(())
    }
}

impl<T: Keyword> Field for T {
    fn to_value(&self) -> Value {
        T::KEYWORDS[self.to_index()].into()
    }

    fn assign(&mut self, value: &Value, spec: &Spec, _: ResolveColor) -> Result<(), Error> {
        *self = T::VARIANTS[spec.parse_keyword(value, T::KEYWORDS)?];
        Ok(())
    }
}

impl Field for Vec3 {
    fn to_value(&self) -> Value {
        Value::List(vec![
            self.x.to_value(),
            self.y.to_value(),
            self.z.to_value(),
        ])
    }

    fn assign(&mut self, value: &Value, spec: &Spec, _: ResolveColor) -> Result<(), Error> {
        let parse_length = |value: &Value| spec.parse_number(value).map(|number| number as f32);
        let lengths = match value {
            Value::Text(text) if has_ambiguous_commas(text) => return Err(spec.reject(value)),
            Value::Text(text) => &split_list(text)[..],
            Value::List(items) => items,
            Value::Numbers(numbers) if numbers.len() == 3 => {
                &[0, 1, 2].map(|axis| numbers[axis].to_value())
            }
            _ => std::slice::from_ref(value),
        };
        *self = match lengths {
            [x, y, z] => Self::new(parse_length(x)?, parse_length(y)?, parse_length(z)?),
            [side] => Self::splat(parse_length(side)?),
            _ => return Err(spec.reject(value)),
        };
        Ok(())
    }
}

impl Field for Color {
    fn to_value(&self) -> Value {
        Value::Text(format!("{self}"))
    }

    fn assign(
        &mut self,
        value: &Value,
        spec: &Spec,
        resolve_color: ResolveColor,
    ) -> Result<(), Error> {
        let text = value
            .as_text()
            .filter(|text| text.len() <= MAX_TEXT_LENGTH)
            .map(trim);
        *self = text
            .and_then(|text| Self::from_hex(text).or_else(|| resolve_color(text)))
            .ok_or_else(|| spec.reject(value))?;
        Ok(())
    }
}

impl Field for Arc<[Color]> {
    fn to_value(&self) -> Value {
        if self.is_empty() {
            return Value::Unset;
        }
        let mut bytes = Vec::with_capacity(self.len() * 3);
        for color in self.iter() {
            bytes.extend_from_slice(&[color.r, color.g, color.b]);
        }
        Value::Bytes(bytes)
    }

    fn assign(
        &mut self,
        value: &Value,
        spec: &Spec,
        resolve_color: ResolveColor,
    ) -> Result<(), Error> {
        let mut colors = Vec::new();
        match value {
            Value::Unset => {}
            Value::Text(text) => {
                return self.assign(&Value::List(split_list(text)), spec, resolve_color);
            }
            Value::Bytes(bytes) if bytes.len() % 3 == 0 => {
                for &[r, g, b] in bytes.as_chunks().0 {
                    colors.push(Color::rgb(r, g, b));
                }
            }
            Value::List(items) => {
                for item in items {
                    let mut color = Color::TRANSPARENT;
                    color.assign(item, spec, resolve_color)?;
                    if color.a < 255 {
                        return Err(spec.reject(item));
                    }
                    colors.push(color);
                }
            }
            _ => return Err(spec.reject(value)),
        }
        *self = colors.into();
        Ok(())
    }
}

impl Field for Arc<[f32]> {
    fn to_value(&self) -> Value {
        if self.is_empty() {
            Value::Unset
        } else {
            Value::Numbers(self.clone())
        }
    }

    fn assign(&mut self, value: &Value, spec: &Spec, _: ResolveColor) -> Result<(), Error> {
        *self = match value {
            Value::Unset => Self::default(),
            Value::Text(text) if !has_ambiguous_commas(text) => {
                return self.assign(&Value::List(split_list(text)), spec, &|_| None);
            }
            Value::Numbers(numbers) => spec.check_range(value).map(|()| numbers.clone())?,
            Value::List(items) => {
                let mut numbers = Vec::new();
                for item in items {
                    numbers.push(spec.parse_number(item)? as f32);
                }
                numbers.into()
            }
            _ => return Err(spec.reject(value)),
        };
        Ok(())
    }
}

impl Field for Option<Arc<Texture>> {
    fn to_value(&self) -> Value {
        self.clone().map_or(Value::Unset, Value::Image)
    }

    fn assign(&mut self, value: &Value, spec: &Spec, _: ResolveColor) -> Result<(), Error> {
        *self = match value {
            Value::Unset => None,
            Value::Image(texture) => Some(texture.clone()),
            _ => return Err(spec.reject(value)),
        };
        Ok(())
    }
}

impl Field for Arc<[Arc<str>]> {
    fn to_value(&self) -> Value {
        if self.is_empty() {
            return Value::Unset;
        }
        Value::List(self.iter().map(Field::to_value).collect())
    }

    fn assign(&mut self, value: &Value, spec: &Spec, _: ResolveColor) -> Result<(), Error> {
        let mut texts: Vec<Arc<str>> = Vec::new();
        match value {
            Value::Unset => {}
            // A malformed JSON array is an error, and not a list of labels with brackets.
            Value::Text(text) if !trim(text).starts_with('[') => {
                let items = if text.contains(',') {
                    text.split(',').map(Value::from).collect()
                } else {
                    split_list(text)
                };
                return self.assign(&Value::List(items), spec, &|_| None);
            }
            Value::List(items) if items.len() <= MAX_LABEL_COUNT => {
                for item in items {
                    let text = match item {
                        Value::Unset => "",
                        Value::Number(number) if number.is_finite() => &format!("{item}"),
                        Value::Text(text) if text.len() <= MAX_LABEL_LENGTH => trim(text),
                        _ => return Err(spec.reject(item)),
                    };
                    texts.push(text.into());
                }
            }
            _ => return Err(spec.reject(value)),
        }
        *self = texts.into();
        Ok(())
    }
}

impl Field for Arc<str> {
    fn to_value(&self) -> Value {
        Value::from(&**self)
    }

    fn assign(&mut self, value: &Value, spec: &Spec, _: ResolveColor) -> Result<(), Error> {
        *self = match value {
            Value::Text(text) if text.len() <= MAX_TEXT_LENGTH => text.as_str().into(),
            _ => return Err(spec.reject(value)),
        };
        Ok(())
    }
}
