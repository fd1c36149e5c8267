//! RGBA8 colours.

use std::fmt;
use std::str::FromStr;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::error::{Error, Quoted};
use crate::keyword::trim;

/// An sRGB colour with straight alpha, laid out like one pixel of an `ImageData`.
///
/// It parses from CSS hex notation and formats as it, omitting an alpha of 255.
///
/// ```
/// use lowpoly_sphere::Color;
///
/// assert_eq!(" #F80".parse(), Ok(Color::rgb(255, 136, 0)));
/// assert_eq!(Color::rgb(74, 144, 226).to_string(), "#4a90e2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is transparent, 255 opaque.
    pub a: u8,
}

impl Color {
    /// Transparent black.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// Creates an opaque colour.
    #[must_use]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// Creates a colour with straight alpha.
    #[must_use]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Parses `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    #[must_use]
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.as_bytes().strip_prefix(b"#")?;
        let digits_per_channel = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return None,
        };
        let nibble = |digit: u8| char::from(digit).to_digit(16);
        let mut channels = [255; 4];
        for (channel, pair) in channels.iter_mut().zip(digits.chunks(digits_per_channel)) {
            *channel = (nibble(*pair.first()?)? * 16 + nibble(*pair.last()?)?) as u8;
        }
        Some(bytemuck::cast(channels))
    }

    /// Returns this colour with an alpha of 255.
    #[must_use]
    pub const fn opaque(self) -> Self {
        Self { a: 255, ..self }
    }

    /// Returns the alpha as a fraction from 0 to 1.
    #[must_use]
    pub fn opacity(self) -> f32 {
        f32::from(self.a) / 255.0
    }

    /// Returns red, green and blue, each from 0 to 255.
    pub(crate) fn to_rgb(self) -> Vec3 {
        Vec3::new(self.r.into(), self.g.into(), self.b.into())
    }

    /// Reinterprets the four bytes as one integer, for comparison and hashing.
    pub(crate) fn to_bits(self) -> u32 {
        bytemuck::cast(self)
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_hex(trim(text)).ok_or_else(|| {
            Error::invalid("color", Quoted(text), "#rgb, #rgba, #rrggbb or #rrggbbaa")
        })
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.a == 255 { 6 } else { 8 };
        let bits = self.to_bits().swap_bytes() >> (32 - 4 * digits);
        write!(formatter, "#{bits:0digits$x}")
    }
}
