//! Decodes fuzzer bytes into option values.

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use lowpoly_sphere::{Texture, Value};

/// The keys and keywords of markers, arcs, GeoJSON, countries and easings, which random mutation
/// would rarely produce.
const KEYWORDS: &str = "id latitude longitude lat lng lon color size altitude pulse from to width \
    duration features geometry coordinates properties type Point FR JPN linear ease ease-in-out \
    cubic-bezier( #f80 #1234 40N 73.5W 50% 30deg 2s";
const MAX_DEPTH: u32 = 3;

/// Decodes a value of any type, nested `depth` levels deep so far.
pub fn decode_value(input: &mut Unstructured, depth: u32) -> Result<Value> {
    let variant_count = if depth < MAX_DEPTH { 11 } else { 9 };
    Ok(match input.choose_index(variant_count)? {
        0 => Value::Text(decode_text(input)?),
        1 => Value::Number(f64::from(input.arbitrary::<i8>()?)),
        2 => Value::Number(f64::from(input.arbitrary::<u8>()?) / 255.0),
        3 => Value::Number(input.arbitrary()?),
        4 => Value::Boolean(input.arbitrary()?),
        5 => Value::Unset,
        6 => Value::Bytes(decode_bytes(input)?.to_vec()),
        7 => Value::Numbers(
            decode_bytes(input)?
                .iter()
                .map(|&byte| f32::from(byte) / 127.0 - 1.0)
                .collect(),
        ),
        8 => Value::Image(decode_texture(input)?.into()),
        9 => Value::List(decode_list(input, |input| decode_value(input, depth + 1))?),
        _ => Value::Record(decode_list(input, |input| {
            Ok((decode_text(input)?, decode_value(input, depth + 1)?))
        })?),
    })
}

/// Decodes a list of records that are mostly valid both as markers and as arcs.
pub fn decode_overlays(input: &mut Unstructured) -> Result<Value> {
    let decode_overlay = |input: &mut Unstructured| {
        let mut entries = decode_location_entries(input)?;
        for key in ["id", "from", "to"] {
            let value = if key == "id" || input.ratio(1, 4)? {
                Value::from(*input.choose(&["a", "b"])?)
            } else {
                Value::Record(decode_location_entries(input)?)
            };
            entries.push((key.to_owned(), value));
        }
        for (key, max) in [
            ("size", 200.0),
            ("width", 200.0),
            ("altitude", 2.0),
            ("duration", 1e5),
        ] {
            if input.arbitrary()? {
                entries.push((key.to_owned(), Value::Number(max * decode_fraction(input)?)));
            }
        }
        entries.push(("pulse".to_owned(), Value::Boolean(input.arbitrary()?)));
        Ok(Value::Record(entries))
    };
    decode_list(input, decode_overlay).map(Value::List)
}

/// Decodes a record of colours by country code.
pub fn decode_country_colors(input: &mut Unstructured) -> Result<Value> {
    let decode_entry = |input: &mut Unstructured| {
        let code = *input.choose(&["FR", "jpn", "RU", "AQ", "VA", "FJ", "XK"])?;
        Ok((
            code.to_owned(),
            Value::from(*input.choose(&["#f80", "#1234"])?),
        ))
    };
    decode_list(input, decode_entry).map(Value::Record)
}

/// Decodes a number from 0 to 1, in steps that include 0.5.
pub fn decode_fraction(input: &mut Unstructured) -> Result<f64> {
    Ok(f64::from(input.int_in_range(0..=240_u8)?) / 240.0)
}

fn decode_location_entries(input: &mut Unstructured) -> Result<Vec<(String, Value)>> {
    let mut decode_angle = |key: &str, max: f64| {
        let angle = max * (2.0 * decode_fraction(input)? - 1.0);
        Ok((key.to_owned(), Value::Number(angle)))
    };
    Ok(vec![
        decode_angle("lat", 90.0)?,
        decode_angle("lng", 360.0)?,
    ])
}

/// Decodes one of [`KEYWORDS`], arbitrary text, or both.
pub fn decode_text(input: &mut Unstructured) -> Result<String> {
    let selector = usize::from(input.arbitrary::<u8>()?);
    let mut text = KEYWORDS
        .split(' ')
        .nth(selector / 2 % 64)
        .unwrap_or_default()
        .to_owned();
    if selector % 2 == 1 {
        text += &String::from_utf8_lossy(decode_bytes(input)?);
    }
    Ok(text)
}

fn decode_bytes<'a>(input: &mut Unstructured<'a>) -> Result<&'a [u8]> {
    let length = usize::from(input.arbitrary::<u8>()?);
    input.bytes(length.min(input.len()))
}

fn decode_list<T>(
    input: &mut Unstructured,
    mut decode_item: impl FnMut(&mut Unstructured) -> Result<T>,
) -> Result<Vec<T>> {
    (0..input.int_in_range(0..=6)?)
        .map(|_| decode_item(input))
        .collect()
}

fn decode_texture(input: &mut Unstructured) -> Result<Texture> {
    let (width, height) = (input.int_in_range(1..=9)?, input.int_in_range(1..=9)?);
    let pattern: [u8; 7] = input.arbitrary()?;
    let rgba: Vec<_> = pattern
        .into_iter()
        .cycle()
        .take(4 * (width * height) as usize)
        .collect();
    Ok(Texture::new(width, height, &rgba).unwrap())
}
