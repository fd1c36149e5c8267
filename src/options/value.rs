//! A dynamically typed, unvalidated option value.

use std::fmt;
use std::sync::Arc;

use crate::error::Quoted;
use crate::image::Color;
use crate::image::texture::Texture;
use crate::math::decimal::GeneralFormat;
use crate::overlay::{GeoArc, Marker};

/// A dynamically typed value for [`Options::set`](super::Options::set), as JavaScript or an
/// attribute provides it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// No value: restores the default.
    Unset,
    /// True or false.
    Boolean(bool),
    /// A number.
    Number(f64),
    /// Text, parsed according to the option: `"30deg"`, `"50%"`, `"red, blue"`.
    Text(String),
    /// An array.
    List(Vec<Value>),
    /// A byte array.
    Bytes(Vec<u8>),
    /// A `Float32Array`.
    Numbers(Arc<[f32]>),
    /// The keys and values of a plain object.
    Record(Vec<(String, Value)>),
    /// A decoded image.
    Image(Arc<Texture>),
    /// Parsed markers.
    Markers(Arc<[Marker]>),
    /// Parsed arcs.
    Arcs(Arc<[GeoArc]>),
    /// Parsed colours by key.
    ColorTable(Arc<[(String, Color)]>),
    /// A value of a type that no option takes, described for the error message: "a function".
    Other(String),
}

impl Value {
    /// Returns the text, if this is [`Value::Text`].
    #[must_use]
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

/// Formats the value for an error message.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => formatter.write_str("null"),
            Self::Boolean(boolean) => formatter.write_str(if *boolean { "true" } else { "false" }),
            Self::Number(number) => GeneralFormat(*number).fmt(formatter),
            Self::Text(text) => Quoted(text).fmt(formatter),
            Self::List(items) => write!(formatter, "a list of {}", items.len()),
            Self::Bytes(bytes) => write!(formatter, "{} bytes", bytes.len()),
            Self::Numbers(numbers) => write!(formatter, "a list of {}", numbers.len()),
            Self::Record(_) | Self::ColorTable(_) => formatter.write_str("an object"),
            Self::Markers(_) | Self::Arcs(_) => formatter.write_str("a list"),
            Self::Image(_) => formatter.write_str("an image"),
            Self::Other(description) => formatter.write_str(description),
        }
    }
}
