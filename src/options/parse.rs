//! Tolerant parsing of numbers and lists: any letter case, surrounding spaces and unit suffixes.

use super::value::Value;
use crate::keyword::trim;
use crate::math::decimal::parse_prefix;

/// The quantity that a number measures, which determines its valid suffixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// No suffix.
    None,
    /// A fraction: `50%` is 0.5.
    Fraction,
    /// An angle: `deg`, `°`, `rad`, `grad` or `turn`.
    Degrees,
    /// CSS pixels: `px`.
    Pixels,
    /// A duration: `ms` or `s`.
    Milliseconds,
}

/// Each suffix with its unit and its conversion factor.
const SUFFIXES: [(&str, Unit, f64); 11] = [
    ("%", Unit::Fraction, 0.01),
    ("px", Unit::Pixels, 1.0),
    ("ms", Unit::Milliseconds, 1.0),
    ("s", Unit::Milliseconds, 1000.0),
    ("°", Unit::Degrees, 1.0),
    ("deg", Unit::Degrees, 1.0),
    ("degrees", Unit::Degrees, 1.0),
    ("deg/s", Unit::Degrees, 1.0),
    ("rad", Unit::Degrees, 180.0 / std::f64::consts::PI),
    ("grad", Unit::Degrees, 0.9),
    ("turn", Unit::Degrees, 360.0),
];

/// Parses a number with an optional suffix of `unit`.
pub fn parse_number(text: &str, unit: Unit) -> Option<f64> {
    let (number, suffix) = parse_prefix(trim(text))?;
    if suffix.is_empty() {
        return Some(number);
    }
    let (.., factor) = SUFFIXES
        .iter()
        .find(|entry| entry.1 == unit && trim(suffix).eq_ignore_ascii_case(entry.0))?;
    Some(number * factor)
}

/// Splits `red, rgb(0, 0, 255)`, `1 2 3` or `["red", "blue"]` at separators outside parentheses.
pub fn split_list(text: &str) -> Vec<Value> {
    let mut items = Vec::new();
    let mut item = String::new();
    let mut depth = 0_i32;
    for character in text.chars().chain([' ']) {
        depth += i32::from(character == '(') - i32::from(character == ')');
        let is_separator = matches!(character, ',' | ';' | '[' | ']' | '"' | '\'' | '\u{feff}')
            || character.is_whitespace();
        if depth > 0 || !is_separator {
            item.push(character);
        } else if !item.is_empty() {
            items.push(Value::Text(std::mem::take(&mut item)));
        }
    }
    if !item.is_empty() {
        items.push(Value::Text(item));
    }
    items
}

/// Returns whether a comma stands directly between two digits, as a decimal comma does.
fn has_comma_between_digits(text: &str) -> bool {
    text.as_bytes()
        .array_windows()
        .any(|window| matches!(window, [b'0'..=b'9', b',', b'0'..=b'9']))
}

/// Returns whether a list of numbers may use decimal commas: `1,5 2` is two numbers or three.
pub fn has_ambiguous_commas(text: &str) -> bool {
    let items = text.trim_matches(|character: char| !character.is_ascii_digit());
    !items.contains('.')
        && has_comma_between_digits(items)
        && items.bytes().any(|byte| byte == b';' || byte <= b' ')
}

/// Returns whether `bytes` read as opaque RGBA too, and give other colours that way than as RGB.
pub fn may_be_rgba(bytes: &[u8]) -> bool {
    let (pixels, remainder) = bytes.as_chunks::<4>();
    remainder.is_empty()
        && pixels.iter().all(|pixel| pixel[3] == 255)
        && bytes.iter().any(|&byte| byte != 255)
}

/// The likely cause of an invalid value, as a suffix of the error message.
#[derive(Clone, Copy)]
pub struct Hint(pub &'static str);

impl Hint {
    pub const NONE: Self = Self("");
    pub const RGBA_BYTES: Self =
        Self("; that may be RGBA, so give 3 bytes a colour, or CSS colours");
    const DECIMAL_COMMA: Self = Self("; write decimals with a point, and no comma within a number");

    pub fn for_number(text: &str) -> Self {
        if has_comma_between_digits(text) {
            Self::DECIMAL_COMMA
        } else {
            Self::NONE
        }
    }

    pub fn for_color(text: &str) -> Self {
        let text = trim(text);
        let digits = text.strip_prefix("0x").unwrap_or(text);
        if digits.len() >= 3 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            Self("; a hex colour starts with #")
        } else {
            Self::NONE
        }
    }
}
