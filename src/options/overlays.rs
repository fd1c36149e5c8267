//! Parses and validates the options `markers` and `arcs`. An error names the item at fault.

use std::sync::Arc;

use super::field::{Field, ResolveColor};
use super::location::{LATITUDE, LONGITUDE, parse_entry};
use super::schema::{Interpolation, Kind, Spec, Unit};
use super::value::Value;
use crate::error::{Error, Quoted};
use crate::geometry::location::Location;
use crate::image::Color;
use crate::overlay::marker_index::MarkerIndex;
use crate::overlay::{ArcEnd, GeoArc, MAX_ARC_COUNT, MAX_MARKER_COUNT, Marker};

const SIZE: Kind = Kind::number(0.0, 200.0, Unit::Pixels);
const ALTITUDE: Kind = Kind::number(0.0, 2.0, Unit::Fraction);
/// In milliseconds. The minimum rejects a number of seconds, which would flicker.
const DURATION: Kind = Kind::number(100.0, 1e6, Unit::None);

impl Field for Arc<[Marker]> {
    fn to_value(&self) -> Value {
        if self.is_empty() {
            Value::Unset
        } else {
            Value::Markers(self.clone())
        }
    }

    fn assign(
        &mut self,
        value: &Value,
        spec: &Spec,
        resolve_color: ResolveColor,
    ) -> Result<(), Error> {
        if let Value::Markers(markers) = value {
            self.clone_from(markers);
            return Ok(());
        }
        let mut markers = Vec::new();
        for_each_record(value, spec, MAX_MARKER_COUNT, &mut |record| {
            let mut marker = Marker::new(Location::parse(record)?);
            marker.id = parse_id(record.get_entry(&["id"]))?;
            marker.color = parse_color(record, resolve_color)?;
            marker.size = parse_optional(record, "size", SIZE)?.unwrap_or(marker.size);
            marker.altitude = parse_optional(record, "altitude", ALTITUDE)?.unwrap_or(0.0);
            assign_entry(
                &mut marker.pulse,
                record,
                "pulse",
                Kind::Boolean,
                resolve_color,
            )?;
            markers.push(marker);
            Ok(())
        })?;
        *self = markers.into();
        Ok(())
    }
}

impl Field for Arc<[GeoArc]> {
    fn to_value(&self) -> Value {
        if self.is_empty() {
            Value::Unset
        } else {
            Value::Arcs(self.clone())
        }
    }

    fn assign(
        &mut self,
        value: &Value,
        spec: &Spec,
        resolve_color: ResolveColor,
    ) -> Result<(), Error> {
        if let Value::Arcs(arcs) = value {
            self.clone_from(arcs);
            return Ok(());
        }
        let mut arcs = Vec::new();
        for_each_record(value, spec, MAX_ARC_COUNT, &mut |record| {
            let mut arc = GeoArc::new(parse_end(record, "from")?, parse_end(record, "to")?);
            arc.color = parse_color(record, resolve_color)?;
            arc.width = parse_optional(record, "width", SIZE)?.unwrap_or(arc.width);
            arc.altitude = parse_optional(record, "altitude", ALTITUDE)?;
            if !matches!(record.get_entry(&["duration"]), Value::Number(0.0)) {
                arc.duration = parse_optional(record, "duration", DURATION)?;
            }
            arcs.push(arc);
            Ok(())
        })?;
        *self = arcs.into();
        Ok(())
    }
}

/// Visits the items of a list or of a GeoJSON feature collection, if there are at most `max_count`.
#[inline(never)]
fn for_each_record(
    value: &Value,
    spec: &Spec,
    max_count: usize,
    visit: &mut dyn FnMut(&Value) -> Result<(), Error>,
) -> Result<(), Error> {
    let records = match (value, value.get_entry(&["features"])) {
        (Value::Unset, _) => return Ok(()),
        (Value::List(records), _) | (_, Value::List(records)) => records,
        _ => return Err(spec.reject(value)),
    };
    check_count(spec.name, records.len(), max_count)?;
    for (index, record) in records.iter().enumerate() {
        visit(record).map_err(|error| {
            error.in_item(spec.name, &index, record.get_entry(&["id"]).as_text())
        })?;
    }
    Ok(())
}

fn check_count(option: &'static str, count: usize, max_count: usize) -> Result<(), Error> {
    if count <= max_count {
        return Ok(());
    }
    Err(Error::LimitExceeded {
        option,
        value: count as u32,
        max: max_count as u32,
        scope: "items",
    })
}

/// Parses the entry `name` of `record` into `field`. Returns whether there is such an entry.
#[inline(never)]
fn assign_entry(
    field: &mut dyn Field,
    record: &Value,
    name: &'static str,
    kind: Kind,
    resolve_color: ResolveColor,
) -> Result<bool, Error> {
    let spec = Spec {
        name,
        kind,
        interpolation: Interpolation::Discrete,
        applies_when: "",
    };
    match record.get_entry(&[name]) {
        Value::Unset => Ok(false),
        value => field.assign(value, &spec, resolve_color).map(|()| true),
    }
}

#[inline(never)]
fn parse_optional(record: &Value, name: &'static str, kind: Kind) -> Result<Option<f32>, Error> {
    let mut number = 0.0;
    Ok(assign_entry(&mut number, record, name, kind, &|_| None)?.then_some(number))
}

fn parse_color(record: &Value, resolve_color: ResolveColor) -> Result<Option<Color>, Error> {
    let mut color = Color::TRANSPARENT;
    Ok(assign_entry(&mut color, record, "color", Kind::Color, resolve_color)?.then_some(color))
}

#[inline(never)]
fn parse_id(value: &Value) -> Result<String, Error> {
    match value {
        Value::Unset => Ok(String::new()),
        Value::Text(text) => Ok(text.clone()),
        // Larger numbers are formatted with fewer digits than they have.
        Value::Number(number) if number.abs() < 1e10 => Ok(format!("{value}")),
        _ => Err(Error::invalid("id", value, "text, or a number below 1e10")),
    }
}

#[inline(never)]
fn parse_end(record: &Value, name: &'static str) -> Result<ArcEnd, Error> {
    match record.get_entry(&[name]) {
        value @ (Value::Text(_) | Value::Number(_)) => parse_id(value).map(ArcEnd::Marker),
        value @ Value::Record(_) => Location::parse(value).map(ArcEnd::Location),
        value => Err(reject_end(name, value)),
    }
}

fn reject_end(name: &'static str, value: impl std::fmt::Display) -> Error {
    Error::invalid(
        name,
        value,
        "the id of a marker, or { latitude, longitude }",
    )
}

/// Validates that the ends of `arcs` exist, and the ranges of overlays that were built as structs.
pub(super) fn check_overlays(markers: &[Marker], arcs: &[GeoArc]) -> Result<(), Error> {
    // Every value from JavaScript has been parsed.
    if !cfg!(all(target_arch = "wasm32", feature = "bindings")) {
        check_ranges(markers, arcs)?;
    }
    if arcs.is_empty() {
        return Ok(());
    }
    let marker_index = MarkerIndex::new(markers);
    for (index, arc) in arcs.iter().enumerate() {
        for (name, end) in [("from", &arc.from), ("to", &arc.to)] {
            if let Err(id) = marker_index.resolve(markers, end) {
                return Err(reject_end(name, Quoted(id)).in_item("arcs", &index, None));
            }
        }
    }
    Ok(())
}

fn check_ranges(markers: &[Marker], arcs: &[GeoArc]) -> Result<(), Error> {
    let check_number =
        |name, number: f32, kind| parse_entry(name, &f64::from(number).into(), kind).map(drop);
    let check_location = |location: Location| {
        check_number("latitude", location.latitude, LATITUDE)?;
        check_number("longitude", location.longitude, LONGITUDE)
    };
    let check_marker = |marker: &Marker| {
        check_location(marker.location)?;
        check_number("size", marker.size, SIZE)?;
        check_number("altitude", marker.altitude, ALTITUDE)
    };
    let check_arc = |arc: &GeoArc| {
        for end in [&arc.from, &arc.to] {
            if let ArcEnd::Location(location) = end {
                check_location(*location)?;
            }
        }
        check_number("width", arc.width, SIZE)?;
        check_number("altitude", arc.altitude.unwrap_or(0.0), ALTITUDE)?;
        arc.duration.map_or(Ok(()), |duration| {
            check_number("duration", duration, DURATION)
        })
    };
    check_count("markers", markers.len(), MAX_MARKER_COUNT)?;
    check_count("arcs", arcs.len(), MAX_ARC_COUNT)?;
    for (index, marker) in markers.iter().enumerate() {
        let id = Some(&marker.id[..]).filter(|id| !id.is_empty());
        check_marker(marker).map_err(|error| error.in_item("markers", &index, id))?;
    }
    for (index, arc) in arcs.iter().enumerate() {
        check_arc(arc).map_err(|error| error.in_item("arcs", &index, None))?;
    }
    Ok(())
}
