//! The types that describe an option, and the validation of a value against them.

use std::fmt;

use super::parse::{self, Hint};
use super::value::Value;
use crate::error::Error;
use crate::geometry::counts::MAX_TRIANGLES;
use crate::keyword::{Keyword, OneOf, find_keyword, trim};
use crate::math::decimal::Decimal;
use crate::math::hash::hash_text;

pub use super::parse::Unit;

/// The maximum length of a text value, in bytes.
pub(super) const MAX_TEXT_LENGTH: usize = 10_000;

/// The maximum number of labels, and the maximum length of each in bytes.
pub(super) const MAX_LABEL_COUNT: usize = 100_000;
pub(super) const MAX_LABEL_LENGTH: usize = 100;

/// The range of a length in mesh space.
pub(super) const LENGTH: Kind = Kind::number(1e-6, 1e6, Unit::None);

/// One row of the option schema.
#[derive(Debug)]
pub struct Spec {
    /// The name in JavaScript.
    pub name: &'static str,
    /// The type and range of its values.
    pub kind: Kind,
    /// How an animation changes it.
    pub interpolation: Interpolation,
    /// The conditions under which it has an effect, separated by spaces. Any one suffices, and none
    /// means always. `name` holds if that option is set and not zero; `name=a|b` and `name!=a`
    /// compare its keyword.
    pub applies_when: &'static str,
}

/// The documentation of one row of the option schema.
#[derive(Debug)]
pub struct SpecDocs {
    /// The section that lists it.
    pub group: Group,
    /// A one-line description in Markdown.
    pub summary: &'static str,
}

/// A section of the option reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The base mesh.
    Shape,
    /// The output of `createMesh` and the exports.
    Mesh,
    /// The height field.
    Terrain,
    /// The material and the wireframe.
    Paint,
    /// Markers, arcs and other data on the surface.
    Globe,
    /// The lighting.
    Light,
    /// The camera.
    View,
    /// Input, scheduling and accessibility on a page.
    Host,
}

/// How an animation changes an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// It switches once.
    Discrete,
    /// Numbers and colour channels are interpolated linearly.
    Linear,
    /// An angle is interpolated along the shorter arc.
    Angular,
    /// The height fields of the two values are cross-faded.
    Morph,
}

/// The type and range of an option's values.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// True or false.
    Boolean,
    /// An integer in an inclusive range.
    Integer {
        /// The minimum.
        min: u32,
        /// The maximum, or `None` if only the triangle limit bounds it.
        max: Option<u32>,
    },
    /// A number in an inclusive range.
    Number {
        /// The minimum.
        min: f32,
        /// The maximum.
        max: f32,
        /// The suffixes that its text may have.
        unit: Unit,
    },
    /// Any `u32`, or text that is not a number, which is hashed to one.
    Seed,
    /// One of these keywords.
    Choice(&'static [&'static str]),
    /// A colour.
    Color,
    /// A list of opaque colours.
    Colors,
    /// Three lengths.
    Size,
    /// An image, or text that the host renders to one.
    Decal,
    /// An image.
    Image,
    /// A list of numbers from −1 to 1.
    Numbers,
    /// A list of records.
    Records,
    /// A record whose values are colours.
    ColorTable,
    /// Short text.
    Text,
    /// A list of labels.
    Texts,
}

impl Kind {
    pub(super) const fn number(min: f32, max: f32, unit: Unit) -> Self {
        Self::Number { min, max, unit }
    }

    pub(super) const fn integer(min: u32, max: u32) -> Self {
        Self::Integer {
            min,
            max: Some(max),
        }
    }

    pub(super) const fn at_least(min: u32) -> Self {
        Self::Integer { min, max: None }
    }

    pub(super) const fn choice<T: Keyword>() -> Self {
        Self::Choice(T::KEYWORDS)
    }

    /// Converts `value` to a number, if it is one and is in range.
    pub(super) fn parse_number(self, value: &Value) -> Option<f64> {
        let unit = match self {
            Self::Number { unit, .. } => unit,
            _ => Unit::None,
        };
        let number = match value {
            Value::Number(number) => *number,
            Value::Text(text) => match parse::parse_number(text, unit) {
                None if self == Self::Seed && (1..=MAX_TEXT_LENGTH).contains(&trim(text).len()) => {
                    hash_text(trim(text)).into()
                }
                number => number?,
            },
            _ => return None,
        };
        let is_in_range = match self {
            Self::Integer { min, max } => {
                let max = max.unwrap_or(u32::MAX).into();
                number.floor() == number && (min.into()..=max).contains(&number)
            }
            Self::Number { min, max, .. } => (min..=max).contains(&(number as f32)),
            Self::Seed => f64::from(number as u32) == number,
            Self::Numbers => number.abs() <= 1.0,
            _ => return LENGTH.parse_number(value),
        };
        is_in_range.then_some(number)
    }
}

/// Describes the valid values, as a phrase that follows "must be".
impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Boolean => formatter.write_str("true or false"),
            Self::Integer { min, max: None } => write!(
                formatter,
                "an integer of at least {min}, for at most {MAX_TRIANGLES} triangles"
            ),
            Self::Integer {
                min,
                max: Some(max),
            } => write!(formatter, "an integer from {min} to {max}"),
            Self::Number { min, max, .. } => {
                let (min, max) = (Decimal(min, 6), Decimal(max, 6));
                write!(formatter, "a number from {min} to {max}")
            }
            Self::Seed => write!(
                formatter,
                "an integer from 0 to {}, or non-numeric text",
                u32::MAX
            ),
            Self::Choice(keywords) => OneOf(keywords).fmt(formatter),
            Self::Color => formatter.write_str("a CSS colour"),
            Self::Colors => formatter.write_str("a list of opaque CSS colours, or RGB bytes"),
            Self::Size => write!(formatter, "one length or three, each {LENGTH}"),
            Self::Decal => formatter.write_str("an image, its URL, or short text"),
            Self::Image => formatter.write_str("an image or its URL"),
            Self::Numbers => formatter.write_str("a list of numbers from -1 to 1"),
            Self::Texts => write!(
                formatter,
                "a list of up to {MAX_LABEL_COUNT} texts, each of up to {MAX_LABEL_LENGTH} bytes"
            ),
            Self::Records => formatter.write_str("a list of objects"),
            Self::ColorTable => formatter.write_str("an object of CSS colours"),
            Self::Text => write!(formatter, "text of up to {MAX_TEXT_LENGTH} bytes"),
        }
    }
}

impl Spec {
    /// Creates the error for an invalid `value`, with the likely cause if it is a common mistake.
    pub(super) fn reject(&self, value: &Value) -> Error {
        let hint = match (value, self.kind) {
            (Value::Text(text), Kind::Color | Kind::Colors) => Hint::for_color(text),
            (
                Value::Text(text),
                Kind::Number { .. } | Kind::Integer { .. } | Kind::Size | Kind::Numbers,
            ) => Hint::for_number(text),
            (Value::Bytes(_), Kind::Colors) => Hint::RGBA_BYTES,
            _ => Hint::NONE,
        };
        self.reject_with_hint(value, hint)
    }

    #[inline(never)]
    pub(super) fn reject_with_hint(&self, value: &Value, Hint(hint): Hint) -> Error {
        Error::invalid(self.name, format_args!("{value}{hint}"), self.kind)
    }

    /// Converts `value` to a number within this option's range.
    pub(super) fn parse_number(&self, value: &Value) -> Result<f64, Error> {
        self.kind
            .parse_number(value)
            .ok_or_else(|| self.reject(value))
    }

    /// Returns the index of `value` in `keywords`.
    pub(super) fn parse_keyword(&self, value: &Value, keywords: &[&str]) -> Result<usize, Error> {
        value
            .as_text()
            .and_then(|text| find_keyword(text, keywords))
            .ok_or_else(|| self.reject(value))
    }

    /// Validates the range of a numeric field that was assigned directly.
    pub(super) fn check_range(&self, value: &Value) -> Result<(), Error> {
        match value {
            Value::Unset => Ok(()),
            Value::List(items) => items.iter().try_for_each(|item| self.check_range(item)),
            Value::Numbers(numbers) => match numbers
                .iter()
                .find(|number| !(-1.0..=1.0).contains(*number))
            {
                Some(number) => Err(self.reject(&Value::Number((*number).into()))),
                None => Ok(()),
            },
            _ => self.parse_number(value).map(drop),
        }
    }
}
