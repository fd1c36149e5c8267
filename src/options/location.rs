//! Parses locations in their common forms: records with any of the usual keys, and GeoJSON.

use super::parse::Hint;
use super::schema::{Kind, Unit};
use super::value::Value;
use crate::error::Error;
use crate::geometry::location::Location;
use crate::keyword::find_keyword;

pub(super) const LATITUDE: Kind = Kind::number(-90.0, 90.0, Unit::Degrees);
pub(super) const LONGITUDE: Kind = Kind::number(-360.0, 360.0, Unit::Degrees);

impl Value {
    /// Returns the first entry of a record whose key matches one of `keys` in any letter case, or
    /// [`Value::Unset`]. The `properties` and `geometry` of a GeoJSON feature count as its entries.
    #[must_use]
    pub fn get_entry(&self, keys: &[&str]) -> &Self {
        let mut nested = &Self::Unset;
        if let Self::Record(entries) = self {
            for (key, value) in entries {
                if find_keyword(key, keys).is_some() && !matches!(value, Self::Unset) {
                    return value;
                }
                if matches!(nested, Self::Unset) && (key == "properties" || key == "geometry") {
                    nested = value.get_entry(keys);
                }
            }
        }
        nested
    }

    /// Parses the `altitude` entry of a record, in sea-level radii. It is 0 if there is none.
    ///
    /// # Errors
    ///
    /// If it is not a number from 0 to 10.
    pub fn get_altitude(&self) -> Result<f32, Error> {
        match self.get_entry(&["altitude"]) {
            Self::Unset => Ok(0.0),
            value => parse_entry("altitude", value, Kind::number(0.0, 10.0, Unit::Fraction)),
        }
    }
}

/// Parses the entry `name` of a record, which must be a number of `kind`.
#[inline(never)]
pub(super) fn parse_entry(name: &'static str, value: &Value, kind: Kind) -> Result<f32, Error> {
    let number = kind.parse_number(value).ok_or_else(|| {
        let Hint(hint) = match value {
            _ if name == "latitude" && LONGITUDE.parse_number(value).is_some() => {
                Hint("; latitude and longitude may be swapped")
            }
            Value::Text(text) => Hint::for_number(text),
            _ => Hint::NONE,
        };
        Error::invalid(name, format_args!("{value}{hint}"), kind)
    })?;
    Ok(number as f32)
}

impl Location {
    /// Parses a record with `latitude` or `lat`, and `longitude`, `lng`, `lon` or `long`; or a
    /// GeoJSON point, or a feature with one. Numbers may be text.
    ///
    /// # Errors
    ///
    /// If a coordinate is missing or out of range. A bare pair is rejected, because both orders are
    /// in common use.
    pub fn parse(value: &Value) -> Result<Self, Error> {
        if !matches!(value, Value::Record(_)) {
            let expected = "{ latitude, longitude } or a GeoJSON point";
            return Err(Error::invalid("location", value, expected));
        }
        match value.get_entry(&["coordinates"]) {
            Value::List(pair) if pair.len() >= 2 => Self::parse_pair(&pair[1], &pair[0]),
            _ => Self::parse_pair(
                value.get_entry(&["latitude", "lat"]),
                value.get_entry(&["longitude", "lng", "lon", "long"]),
            ),
        }
    }

    fn parse_pair(latitude: &Value, longitude: &Value) -> Result<Self, Error> {
        Ok(Self {
            latitude: parse_entry("latitude", latitude, LATITUDE)?,
            longitude: parse_entry("longitude", longitude, LONGITUDE)?,
        })
    }
}
