//! The selected preset, and the options that override it.

use super::field::{Field, ResolveColor};
use super::presets::Preset;
use super::schema::Spec;
use super::value::Value;
use crate::error::Error;

/// The capacity of the override table.
pub(super) const MAX_OPTION_COUNT: usize = 80;

/// The preset that some options are based on. Select one with
/// [`Options::from_preset`](super::Options::from_preset) or [`Options::set`](super::Options::set).
#[derive(Clone, Copy, Debug)]
pub struct PresetState {
    preset: Option<Preset>,
    /// For each row of the schema, whether `Options::set` has given it a value.
    pub(super) is_explicit: [bool; MAX_OPTION_COUNT],
}

impl PresetState {
    pub(super) const fn new(preset: Option<Preset>) -> Self {
        Self {
            preset,
            is_explicit: [false; MAX_OPTION_COUNT],
        }
    }

    /// Returns the selected preset.
    #[must_use]
    pub fn get(&self) -> Option<Preset> {
        self.preset
    }
}

/// Compares only the preset: options with equal values are equal, however they were set.
impl PartialEq for PresetState {
    fn eq(&self, other: &Self) -> bool {
        self.preset == other.preset
    }
}

impl Field for PresetState {
    fn to_value(&self) -> Value {
        self.preset
            .map_or(Value::Unset, |preset| preset.name().into())
    }

    fn assign(
        &mut self,
        value: &Value,
        spec: &Spec,
        resolve_color: ResolveColor,
    ) -> Result<(), Error> {
        self.preset = if *value == Value::Unset {
            None
        } else {
            let mut preset = Preset::Planet;
            preset.assign(value, spec, resolve_color)?;
            Some(preset)
        };
        Ok(())
    }
}
