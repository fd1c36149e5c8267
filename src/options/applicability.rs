//! Finds options that are set but have no effect, from [`Spec::applies_when`].

use std::fmt::Write;

use super::schema::Spec;
use super::table::{Options, TABLE};
use super::value::Value;

/// Splits a condition into the option's name, whether it is negated, and its keywords if it has any.
pub(super) fn parse_condition(condition: &str) -> (&str, bool, Option<&str>) {
    let Some((name, keywords)) = condition.split_once('=') else {
        return (condition, false, None);
    };
    let negated_name = name.strip_suffix('!');
    (
        negated_name.unwrap_or(name),
        negated_name.is_some(),
        Some(keywords),
    )
}

impl Options {
    /// Returns one message for each option that [`set`](Self::set) has changed from its default but
    /// that has no effect, such as `palette has no effect while pattern is "solid"`.
    #[must_use]
    pub fn describe_ignored(&self) -> Vec<String> {
        let defaults = Self::create_defaults(self.preset.get());
        let mut messages = Vec::new();
        for (index, spec) in TABLE.iter().enumerate() {
            // The alpha of `color` applies under every pattern.
            let is_opacity = spec.name == "color" && self.color.a < 255;
            if self.preset.is_explicit[index]
                && !is_opacity
                && let Some(message) = self.describe_unmet_conditions(spec)
                && self.fields()[index].to_value() != defaults.fields()[index].to_value()
            {
                messages.push(message);
            }
        }
        messages
    }

    /// Returns `None` if the option `spec` has an effect.
    fn describe_unmet_conditions(&self, spec: &Spec) -> Option<String> {
        let mut message = String::new();
        for condition in spec.applies_when.split_ascii_whitespace() {
            let (name, is_negated, keywords) = parse_condition(condition);
            let value = self.get(name);
            let is_met = match keywords {
                Some(keywords) => {
                    keywords
                        .split('|')
                        .any(|keyword| value.as_text() == Some(keyword))
                        != is_negated
                }
                None => !matches!(
                    value,
                    Value::Unset | Value::Boolean(false) | Value::Number(0.0)
                ),
            };
            if is_met {
                return None;
            }
            let conjunction = if message.is_empty() { "while" } else { "and" };
            let _ = write!(message, " {conjunction} {name} is {value}");
        }
        (!message.is_empty()).then(|| format!("{} has no effect{message}", spec.name))
    }
}
