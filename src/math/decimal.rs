//! Decimal formatting and parsing. The standard library's would add a third to the size of the wasm.

use std::fmt;

/// The fraction digits of the least positive `f32`.
const MAX_PRECISION: u32 = 45;

/// Formats field 0 with at most field 1 fraction digits and no trailing zeros. Requires a result of
/// at most 19 digits.
pub struct Decimal<T>(pub T, pub u32);

impl<T: Copy + Into<f64>> fmt::Display for Decimal<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_decimal(formatter, self.0.into(), self.1)
    }
}

fn write_decimal(formatter: &mut fmt::Formatter<'_>, value: f64, precision: u32) -> fmt::Result {
    let scaled = value.abs() * f64::from(10_u32.pow(precision)) + 0.5;
    write_digits(
        formatter,
        value < 0.0 && scaled >= 1.0,
        scaled as u64,
        precision,
    )
}

/// Writes `digits / 10^precision` with no trailing zeros.
fn write_digits(
    formatter: &mut fmt::Formatter<'_>,
    is_negative: bool,
    mut digits: u64,
    precision: u32,
) -> fmt::Result {
    let mut text = [0; MAX_PRECISION as usize + 2];
    let mut start = text.len();
    if is_negative {
        formatter.write_str("-")?;
    }
    for position in 0.. {
        let digit = (digits % 10) as u8;
        digits /= 10;
        if position == precision && start < text.len() {
            start -= 1;
            text[start] = b'.';
        }
        if digit != 0 || position >= precision || start < text.len() {
            start -= 1;
            text[start] = b'0' + digit;
        }
        if digits == 0 && position >= precision {
            break;
        }
    }
    text[start..]
        .iter()
        .try_for_each(|&byte| fmt::Write::write_char(formatter, byte.into()))
}

/// Formats any `f64`, in exponent notation where it is very large or small.
pub struct GeneralFormat(pub f64);

impl fmt::Display for GeneralFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(mut value) = *self;
        if !value.is_finite() {
            let sign = if value < 0.0 { "-" } else { "" };
            formatter.write_str(sign)?;
            return formatter.write_str(if value.is_nan() { "NaN" } else { "Infinity" });
        }
        if value == 0.0 || (1e-6..1e10).contains(&value.abs()) {
            return write_decimal(formatter, value, 9);
        }
        let (sign, factor) = if value.abs() < 1.0 {
            ("-", 10.0)
        } else {
            ("", 0.1)
        };
        let mut exponent = 0_u32;
        while !(0.999_999..9.999_999).contains(&value.abs()) {
            (value, exponent) = (value * factor, exponent + 1);
        }
        write!(formatter, "{}e{sign}{exponent}", Decimal(value, 6))
    }
}

/// Formats an `f32` with the fewest fraction digits that parse back to it. Requires a magnitude
/// below 10¹⁹.
#[cfg(feature = "toolkit")]
pub struct RoundTripFormat(pub f32);

#[cfg(feature = "toolkit")]
impl fmt::Display for RoundTripFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digits, _, precision) = find_shortest_digits(self.0);
        write_digits(formatter, self.0 < 0.0, digits.abs() as u64, precision)
    }
}

/// Parses a numeric prefix such as `-1.5` or `2e3`, and returns it with the remaining text.
pub fn parse_prefix(text: &str) -> Option<(f64, &str)> {
    let (sign, unsigned) = split_sign(text);
    let (integer, integer_digit_count, rest) = read_digits(0.0, unsigned);
    let (digits, precision, mut rest) = match rest.strip_prefix('.') {
        Some(fraction) => read_digits(integer, fraction),
        None => (integer, 0, rest),
    };
    if integer_digit_count + precision == 0 {
        return None;
    }
    let mut exponent = -f64::from(precision);
    if let Some(after_e) = rest.strip_prefix(['e', 'E']) {
        let (sign, unsigned) = split_sign(after_e);
        if let (power, 1.., after) = read_digits(0.0, unsigned) {
            exponent += sign * power;
            rest = after;
        }
    }
    let scale = (0..exponent.abs().min(308.0) as u32).fold(1.0, |scale, _| scale * 10.0);
    let magnitude = if exponent < 0.0 {
        digits / scale
    } else {
        digits * scale
    };
    Some((sign * magnitude, rest))
}

fn split_sign(text: &str) -> (f64, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Accumulates the leading digits of `text` onto `number`. Returns the result, the digit count and
/// the remaining text.
fn read_digits(mut number: f64, mut text: &str) -> (f64, u32, &str) {
    let mut count = 0;
    while let Some(digit @ b'0'..=b'9') = text.bytes().next() {
        number = number * 10.0 + f64::from(digit - b'0');
        count += 1;
        text = text.get(1..).unwrap_or_default();
    }
    (number, count, text)
}

/// Converts `value` to the shortest decimal that round-trips: 0.3, not 0.30000001192.
pub fn to_shortest_f64(value: f32) -> f64 {
    let (digits, scale, _) = find_shortest_digits(value);
    digits / scale
}

/// Returns the integer `digits`, the least `scale` at which `digits / scale` rounds to `value`, and
/// the exponent of that power of ten.
fn find_shortest_digits(value: f32) -> (f64, f64, u32) {
    let (mut scale, mut precision) = (1.0, 0);
    loop {
        let digits = (f64::from(value) * scale + 0.5).floor();
        if (digits / scale) as f32 == value || precision == MAX_PRECISION {
            return (digits, scale, precision);
        }
        (scale, precision) = (scale * 10.0, precision + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_and_parses_like_the_standard_library() {
        for step in -2000..2000 {
            let value = f64::from(step) * 0.731_9;
            let fixed = format!("{value:.4}");
            let expected = fixed.trim_end_matches('0').trim_end_matches('.');
            assert_eq!(Decimal(value, 4).to_string(), expected);
            assert_eq!(
                parse_prefix(expected),
                Some((expected.parse().unwrap(), ""))
            );
            let single = value as f32;
            assert_eq!(to_shortest_f64(single) as f32, single);
            assert_eq!(
                to_shortest_f64(single).to_string().len(),
                single.to_string().len()
            );
        }
    }

    #[test]
    #[cfg(feature = "toolkit")]
    fn round_trip_format_is_exact_and_as_short_as_the_standard_library() {
        for bits in (0..1e18_f32.to_bits()).step_by(7919) {
            let value = f32::from_bits(bits | bits << 31);
            let text = RoundTripFormat(value).to_string();
            assert_eq!(text.parse(), Ok(value));
            assert!(text.len() <= value.to_string().len(), "{text}");
        }
    }

    #[test]
    fn formats_extreme_values() {
        let extremes = [-1e-12, 2.5e300, f64::NEG_INFINITY, f64::NAN];
        let printed = extremes.map(|number| GeneralFormat(number).to_string());
        assert_eq!(printed, ["-1e-12", "2.5e300", "-Infinity", "NaN"]);
        assert_eq!(Decimal(-0.001, 2).to_string(), "0");
    }

    #[test]
    fn returns_the_unit_suffix() {
        assert_eq!(parse_prefix("+.5E1em"), Some((5.0, "em")));
        assert_eq!(parse_prefix("−2em"), Some((-2.0, "em")));
        assert_eq!(parse_prefix("-.deg"), None);
    }
}
