//! The option schema as JSON, from which the build generates types, docs and controls.

use super::applicability::parse_condition;
use super::schema::{Interpolation, Kind, Spec, SpecDocs, Unit};
use super::table::{Options, TABLE, TABLE_DOCS};
use super::value::Value;
use crate::math::decimal::Decimal;
use crate::shading::earth;
use crate::shading::pattern::Pattern;

/// Returns a JSON array with one object an option: `name`, `group`, `kind`, `default`, `doc` and
/// `interpolates`, and where they exist `min`, `max`, `choices`, `acceptsText`,
/// `appliesWhen` and `patternDefaults`.
#[must_use]
pub fn table_json() -> String {
    let defaults = Options::default();
    format_array(
        TABLE
            .iter()
            .zip(&TABLE_DOCS)
            .map(|(spec, docs)| format_row(spec, docs, &defaults.get(spec.name))),
    )
}

fn format_row(spec: &Spec, docs: &SpecDocs, default: &Value) -> String {
    let mut members = vec![
        ("name", format_string(spec.name)),
        (
            "group",
            format_string(&format!("{:?}", docs.group).to_lowercase()),
        ),
        ("kind", format_string(get_kind_name(spec.kind))),
    ];
    match spec.kind {
        Kind::Integer { min, max } => {
            members.push(("min", min.to_string()));
            members.extend(max.map(|max| ("max", max.to_string())));
        }
        Kind::Number { min, max, .. } => {
            members.extend([
                ("min", Decimal(min, 6).to_string()),
                ("max", Decimal(max, 6).to_string()),
            ]);
        }
        Kind::Seed => members.extend([
            ("min", "0".into()),
            ("max", u32::MAX.to_string()),
            ("acceptsText", "true".into()),
        ]),
        Kind::Choice(keywords) => {
            members.push(("choices", format_strings(keywords.iter().copied())))
        }
        _ => {}
    }
    members.push(("default", format_value(default)));
    members.push(("doc", format_string(docs.summary)));
    members.push((
        "interpolates",
        (spec.interpolation != Interpolation::Discrete).to_string(),
    ));
    if !spec.applies_when.is_empty() {
        members.push((
            "appliesWhen",
            format_array(spec.applies_when.split(' ').map(format_condition)),
        ));
    }
    if spec.name == "palette" {
        let patterns = Pattern::ALL
            .iter()
            .map(|pattern| (pattern.name(), pattern.default_palette()));
        let palettes = patterns
            .chain([("earth", &earth::DEFAULT_PALETTE[..])])
            .map(|(name, colors)| {
                let colors = colors.iter().map(|color| format_string(&color.to_string()));
                (name, format_array(colors))
            });
        members.push(("patternDefaults", format_object(palettes)));
    }
    format_object(members)
}

/// Returns the `kind` that `optionTable` publishes.
fn get_kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Boolean => "flag",
        Kind::Integer { .. } | Kind::Seed => "whole",
        Kind::Number {
            unit: Unit::Degrees,
            ..
        } => "angle",
        Kind::Number { .. } => "number",
        Kind::Choice(_) => "choice",
        Kind::Color => "color",
        Kind::Colors => "colors",
        Kind::Size => "size",
        Kind::Decal => "decal",
        Kind::Image => "image",
        Kind::Numbers => "numbers",
        Kind::Texts => "texts",
        Kind::Records => "records",
        Kind::ColorTable => "map",
        Kind::Text => "text",
    }
}

/// Formats one condition of [`Spec::applies_when`] as `{ option }` or `{ option, values }`.
fn format_condition(condition: &str) -> String {
    let (option, is_negated, Some(keywords)) = parse_condition(condition) else {
        return format_object([("option", format_string(condition))]);
    };
    let Some(&Spec {
        kind: Kind::Choice(choices),
        ..
    }) = TABLE.iter().find(|spec| spec.name == option)
    else {
        panic!("the condition {condition} must name an option with keywords");
    };
    let values = choices
        .iter()
        .copied()
        .filter(|choice| keywords.split('|').any(|keyword| keyword == *choice) != is_negated);
    format_object([
        ("option", format_string(option)),
        ("values", format_strings(values)),
    ])
}

fn format_value(value: &Value) -> String {
    match value {
        Value::Text(text) => format_string(text),
        Value::List(items) => format_array(items.iter().map(format_value)),
        _ => value.to_string(),
    }
}

fn format_string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

fn format_strings<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    format_array(texts.map(format_string))
}

fn format_array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn format_object<'a>(members: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let members: Vec<_> = members
        .into_iter()
        .map(|(key, value)| format!("\"{key}\":{value}"))
        .collect();
    format!("{{{}}}", members.join(","))
}
