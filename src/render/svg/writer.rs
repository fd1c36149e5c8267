//! Formatting of SVG markup.

use std::fmt::{self, Write};

use glam::Vec2;

use crate::image::Color;
use crate::math::decimal::Decimal;

/// The length at which path data is split, in bytes. libxml2 rejects an attribute above 10 MB.
const MAX_PATH_LENGTH: usize = 1 << 20;

pub struct SvgWriter {
    pub text: String,
    /// The number of decimal places in coordinates.
    precision: u32,
    /// The offset of the `d` attribute's value, while a `<path>` is open.
    path_start: Option<usize>,
}

impl SvgWriter {
    pub fn new(precision: u32) -> Self {
        Self {
            text: String::new(),
            precision,
            path_start: None,
        }
    }

    /// Closes any open path, and appends `markup`.
    pub fn append(&mut self, markup: fmt::Arguments) {
        if let Some(start) = self.path_start.take() {
            self.end_element(start);
        }
        // Writing to a `String` is infallible.
        let _ = self.text.write_fmt(markup);
    }

    /// Closes an attribute that begins at offset `start`, and its empty element.
    pub fn end_element(&mut self, start: usize) {
        self.text += "\"/>";
        // libxml2 2.9 discards parsed input only between elements, near the end of a 4,000-byte read,
        // and fails once it holds 10 MB. Whitespace after a long attribute guarantees such a point.
        if self.text.len() - start > MAX_PATH_LENGTH / 16 {
            for _ in 0..4096 {
                self.text.push(' ');
            }
        }
    }

    /// Opens a `<path>` with `attributes`, each of which has a leading space.
    pub fn begin_path(&mut self, attributes: fmt::Arguments) {
        self.append(format_args!(r#"<path{attributes} d=""#));
        self.path_start = Some(self.text.len());
    }

    /// Returns whether a path is open and has room for more data.
    pub fn can_extend_path(&self) -> bool {
        self.path_start
            .is_some_and(|start| self.text.len() - start < MAX_PATH_LENGTH)
    }

    pub fn append_point(&mut self, command: char, point: Vec2) {
        let (x, y) = (
            Decimal(point.x, self.precision),
            Decimal(point.y, self.precision),
        );
        let _ = write!(self.text, "{command}{x} {y}");
    }

    pub fn append_subpath(&mut self, points: &[Vec2]) {
        for (index, &point) in points.iter().enumerate() {
            self.append_point(if index == 0 { 'M' } else { ' ' }, point);
        }
        self.text += "z";
    }
}

/// Formats a `fill` or `stroke` attribute. Alpha is a separate attribute, because many editors do
/// not parse `#rrggbbaa`.
pub struct Paint(pub &'static str, pub Color);

impl fmt::Display for Paint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(name, color) = *self;
        write!(formatter, r#" {name}="{}""#, color.opaque())?;
        if color.a < 255 {
            write!(
                formatter,
                r#" {name}-opacity="{}""#,
                Decimal(color.opacity(), 3)
            )?;
        }
        Ok(())
    }
}

/// Formats user text as XML character data or as an attribute value.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' | '>' | '&' | '"' | '\'' => write!(formatter, "&#{};", u32::from(character)),
            // XML 1.0 cannot represent most of these, even as character references.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => formatter.write_char(' '),
            _ => formatter.write_char(character),
        })
    }
}
