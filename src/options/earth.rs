//! Parses and validates the options that need the Earth data.

use std::sync::Arc;

use super::field::{Field, ResolveColor};
use super::schema::{Kind, Spec};
use super::table::Options;
use super::value::Value;
use crate::error::{Error, Quoted};
use crate::geometry::earth::Earth;
use crate::geometry::terrain::height_source::Terrain;
use crate::image::Color;

impl Field for Arc<[(String, Color)]> {
    fn to_value(&self) -> Value {
        if self.is_empty() {
            Value::Unset
        } else {
            Value::ColorTable(self.clone())
        }
    }

    fn assign(
        &mut self,
        value: &Value,
        spec: &Spec,
        resolve_color: ResolveColor,
    ) -> Result<(), Error> {
        let entries = match value {
            Value::ColorTable(table) => {
                self.clone_from(table);
                return Ok(());
            }
            Value::Unset => &[][..],
            Value::Record(entries) => entries,
            _ => return Err(spec.reject(value)),
        };
        let color_spec = Spec {
            name: "color",
            kind: Kind::Color,
            ..*spec
        };
        let mut table = Vec::new();
        for (key, value) in entries {
            let mut color = Color::TRANSPARENT;
            if !matches!(value, Value::Unset) {
                let result = color.assign(value, &color_spec, resolve_color);
                result.map_err(|error| error.in_item(spec.name, &Quoted(key), None))?;
            }
            table.push((key.clone(), color));
        }
        *self = table.into();
        Ok(())
    }
}

impl Options {
    /// Returns whether the terrain is the Earth.
    pub(crate) fn uses_earth(&self) -> bool {
        self.terrain == Terrain::Earth || !self.country_colors.is_empty()
    }

    /// Validates that the Earth data is present if it is needed, and that it has each country code.
    pub(super) fn check_earth(&self) -> Result<(), Error> {
        if !self.uses_earth() {
            return Ok(());
        }
        let option = if self.terrain != Terrain::Earth {
            "countryColors"
        } else if self
            .preset
            .get()
            .is_some_and(|preset| preset.name().starts_with("earth"))
        {
            "preset"
        } else {
            "terrain"
        };
        let earth = Earth::get().ok_or(Error::MissingEarthData { option })?;
        for (code, _) in self.country_colors.iter() {
            if earth.find_country(code).is_none() {
                let expected = "keyed by ISO 3166-1 codes, such as GB or GBR";
                return Err(Error::invalid("countryColors", Quoted(code), expected));
            }
        }
        Ok(())
    }
}
