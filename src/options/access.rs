//! Reading, writing and validating [`Options`] by their JavaScript names.

use super::field::ResolveColor;
use super::overlays::check_overlays;
use super::parse::{Hint, may_be_rgba};
use super::preset_state::PresetState;
use super::presets::Preset;
use super::schema::Kind;
use super::suggest::suggest_option;
use super::table::{Options, TABLE};
use super::value::Value;
use crate::error::{Error, Quoted};
use crate::geometry::counts::{check_mesh_params, count_faces};

/// Returns the index in [`TABLE`] of the option called `name`.
pub(super) fn find_option(name: &str) -> Result<usize, Error> {
    let index = TABLE.iter().position(|spec| spec.name == name);
    index.ok_or_else(|| Error::UnknownOption {
        name: format!("{}", Quoted(name)),
        suggestion: suggest_option(name),
    })
}

impl Options {
    /// Sets the option with the JavaScript name `name`. Text is parsed tolerantly, and
    /// [`Value::Unset`] restores the default, or the value of the preset. Setting `preset` replaces
    /// every field that this method has not set. `resolve_color` parses colours that are not hex.
    ///
    /// ```
    /// use lowpoly_sphere::{Options, Value};
    ///
    /// let mut options = Options::default();
    /// options.set("yaw", &Value::from(" 0.25turn "), &|_| None)?;
    /// assert_eq!(options.yaw, 90.0);
    /// # Ok::<(), lowpoly_sphere::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no option has this name, or `value` is outside its type or range.
    pub fn set(
        &mut self,
        name: &str,
        value: &Value,
        resolve_color: ResolveColor,
    ) -> Result<(), Error> {
        let index = find_option(name)?;
        let (spec, old_preset) = (&TABLE[index], self.preset.get());
        let is_explicit = *value != Value::Unset;
        let value = match value {
            Value::Unset if name != "preset" => {
                &Self::create_defaults(old_preset).fields()[index].to_value()
            }
            // The face count disambiguates `faceColors`, but a palette can have any length.
            Value::Bytes(bytes) if name == "palette" && may_be_rgba(bytes) => {
                return Err(spec.reject_with_hint(value, Hint::RGBA_BYTES));
            }
            _ => value,
        };
        self.fields_mut()[index].assign(value, spec, resolve_color)?;
        self.preset.is_explicit[index] = is_explicit;
        if self.preset.get() != old_preset {
            self.apply_preset(old_preset)?;
        }
        Ok(())
    }

    /// Returns the options of `preset`. Override fields with struct update syntax.
    ///
    /// ```
    /// use lowpoly_sphere::{Options, Preset};
    ///
    /// let options = Options { seed: 7, ..Options::from_preset(Preset::Lava) };
    /// assert!(options.relief > 0.0);
    /// ```
    #[must_use]
    pub fn from_preset(preset: Preset) -> Self {
        Self::create_defaults(Some(preset))
    }

    #[inline(never)]
    pub(super) fn create_defaults(preset: Option<Preset>) -> Self {
        let mut options = Self::default();
        if let Some(preset) = preset {
            for declarations in preset.get_declarations() {
                for (name, text) in declarations
                    .split_ascii_whitespace()
                    .filter_map(|pair| pair.split_once('='))
                {
                    let result = options.set(name, &text.into(), &|_| None);
                    debug_assert!(result.is_ok(), "{result:?}");
                }
            }
            options.preset = PresetState::new(Some(preset));
        }
        options
    }

    /// Gives each option that was not set explicitly the value of the selected preset.
    fn apply_preset(&mut self, old_preset: Option<Preset>) -> Result<(), Error> {
        let (defaults, old_yaw) = (Self::create_defaults(self.preset.get()), self.yaw);
        let is_explicit = self.preset.is_explicit;
        for (index, field) in self.fields_mut().into_iter().enumerate() {
            if !is_explicit[index] {
                field.assign(&defaults.fields()[index].to_value(), &TABLE[index], &|_| {
                    None
                })?;
            }
        }
        // Auto-rotation continues without a jump, unless a preset faces a particular longitude.
        if defaults.yaw == Self::create_defaults(old_preset).yaw {
            self.yaw = old_yaw;
        }
        Ok(())
    }

    /// Returns the option with the JavaScript name `name`, or [`Value::Unset`] if there is none.
    #[must_use]
    pub fn get(&self, name: &str) -> Value {
        match find_option(name).map_or(Value::Unset, |index| self.fields()[index].to_value()) {
            // `set` would reject these bytes as ambiguous.
            Value::Bytes(bytes) if name == "palette" && may_be_rgba(&bytes) => {
                let mut colors = Vec::new();
                for color in self.palette.iter() {
                    colors.push(Value::Text(format!("{color}")));
                }
                Value::List(colors)
            }
            value => value,
        }
    }

    /// Validates the range of each option, and the constraints between options.
    ///
    /// # Errors
    ///
    /// On the first violation.
    pub fn check(&self) -> Result<(), Error> {
        for (spec, field) in TABLE.iter().zip(self.fields()) {
            if let Kind::Integer { .. } | Kind::Number { .. } | Kind::Size | Kind::Numbers =
                spec.kind
            {
                spec.check_range(&field.to_value())?;
            }
        }
        self.check_earth()?;
        let mesh_params = self.to_mesh_params();
        check_mesh_params(&mesh_params)?;
        check_overlays(&self.markers, &self.arcs)?;
        self.check_face_count(count_faces(&mesh_params.base))
    }

    /// Validates the options that have one item a face.
    pub(crate) fn check_face_count(&self, face_count: usize) -> Result<(), Error> {
        for (name, count) in [
            ("faceColors", self.face_colors.len()),
            ("faceLabels", self.face_labels.len()),
        ] {
            if count != 0 && count != face_count {
                let expected =
                    format_args!("a list with one item for each of the {face_count} faces");
                return Err(Error::invalid(
                    name,
                    format_args!("{count} items"),
                    expected,
                ));
            }
        }
        Ok(())
    }
}
