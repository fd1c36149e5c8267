//! Parses the timing arguments of `animateTo` and `turnTo`.

use super::location::parse_entry;
use super::parse::{Unit, split_list};
use super::schema::Kind;
use super::value::Value;
use crate::error::Error;
use crate::keyword::{OneOf, find_keyword};
use crate::view::tween::{EASING_SEGMENT_COUNT, Easing, Timing};

const DURATION: Kind = Kind::number(0.0, 1e7, Unit::Milliseconds);
const EASING_VALUE: Kind = Kind::number(-100.0, 100.0, Unit::None);

/// The keywords of CSS Easing Functions Level 1, and their control points.
const EASING_KEYWORDS: [&str; 5] = ["linear", "ease", "ease-in", "ease-out", "ease-in-out"];
const EASING_CURVES: [[f32; 4]; 5] = [
    [0.0, 0.0, 1.0, 1.0],
    [0.25, 0.1, 0.25, 1.0],
    [0.42, 0.0, 1.0, 1.0],
    [0.0, 0.0, 0.58, 1.0],
    [0.42, 0.0, 0.58, 1.0],
];

impl Timing {
    /// Parses a `duration` in milliseconds, and an `easing`: a CSS keyword, `cubic-bezier(…)`, its
    /// four numbers, or 65 evenly spaced samples. An unset value takes the default.
    ///
    /// # Errors
    ///
    /// If either is outside its type or range.
    pub fn parse(duration: &Value, easing: &Value) -> Result<Self, Error> {
        let mut timing = Self::default();
        if *duration != Value::Unset {
            timing.duration = parse_entry("duration", duration, DURATION)?;
        }
        if *easing != Value::Unset {
            timing.easing = parse_easing(easing).ok_or_else(|| {
                let keywords = OneOf(&EASING_KEYWORDS);
                let expected = format_args!("a function, cubic-bezier(…) or {keywords}");
                Error::invalid("easing", easing, expected)
            })?;
        }
        Ok(timing)
    }
}

fn parse_easing(value: &Value) -> Option<Easing> {
    let items = match value {
        Value::Text(text) => {
            if let Some(index) = find_keyword(text, &EASING_KEYWORDS) {
                return Some(Easing::from_cubic_bezier(EASING_CURVES[index]));
            }
            let open = text.bytes().position(|byte| byte == b'(')?;
            find_keyword(text.get(..open)?, &["cubic-bezier"])?;
            &split_list(text.get(open + 1..)?.trim_ascii().strip_suffix(")")?)
        }
        Value::List(items) => items,
        _ => return None,
    };
    let mut numbers = Vec::new();
    for item in items {
        numbers.push(EASING_VALUE.parse_number(item)? as f32);
    }
    match numbers[..] {
        [x1 @ 0.0..=1.0, y1, x2 @ 0.0..=1.0, y2] => {
            Some(Easing::from_cubic_bezier([x1, y1, x2, y2]))
        }
        _ => (numbers.len() == EASING_SEGMENT_COUNT + 1).then(|| {
            Easing::from_function(&|x| numbers[(x * EASING_SEGMENT_COUNT as f32) as usize])
        }),
    }
}
