//! Validation errors.

use std::fmt;

/// A rejected input. The call that returns one has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An option or argument has a value outside its type or range.
    InvalidValue {
        /// The name of the option in JavaScript.
        option: &'static str,
        /// The rejected value, truncated if it is long.
        value: String,
        /// The valid values, as a phrase: "a number from 0 to 1".
        expected: String,
    },
    /// One item of a list or record option is invalid.
    InvalidItem {
        /// The name of the option in JavaScript.
        option: &'static str,
        /// The index or key of the item in brackets, then its id if it has one.
        item: String,
        /// The message for the invalid entry of the item.
        cause: String,
    },
    /// A value is valid alone, but the result would exceed a documented size limit.
    LimitExceeded {
        /// The name of the option in JavaScript.
        option: &'static str,
        /// The rejected value, or its length if it is a list.
        value: u32,
        /// The greatest value that fits, with the other options unchanged.
        max: u32,
        /// What `max` counts or applies to, as a phrase that follows it: "for this shape".
        scope: &'static str,
    },
    /// Face labels cannot be rasterised, because the scene has no font.
    MissingFont,
    /// An option needs the Earth data, and this build does not have it.
    MissingEarthData {
        /// The name of the option in JavaScript.
        option: &'static str,
    },
    /// No option has this name.
    UnknownOption {
        /// The name, quoted, and truncated if it is long.
        name: String,
        /// The option that was probably meant, if there is one.
        suggestion: Option<&'static str>,
    },
}

impl Error {
    pub(crate) fn invalid(
        option: &'static str,
        value: impl fmt::Display,
        expected: impl fmt::Display,
    ) -> Self {
        Self::format_invalid(option, &value, &expected)
    }

    /// Takes trait objects, so that the wasm holds one copy of the formatting code.
    #[inline(never)]
    fn format_invalid(
        option: &'static str,
        value: &dyn fmt::Display,
        expected: &dyn fmt::Display,
    ) -> Self {
        Self::InvalidValue {
            option,
            value: format!("{value}"),
            expected: format!("{expected}"),
        }
    }

    /// Attributes an invalid value to `name`, for a caller that knows which option it was for.
    #[must_use]
    pub fn with_option(mut self, name: &'static str) -> Self {
        if let Self::InvalidValue { option, .. } = &mut self {
            *option = name;
        }
        self
    }

    /// Attributes this error to the item of `option` that has the index or key `key`.
    #[inline(never)]
    pub(crate) fn in_item(
        self,
        option: &'static str,
        key: &dyn fmt::Display,
        id: Option<&str>,
    ) -> Self {
        Self::InvalidItem {
            option,
            item: match id {
                Some(id) => format!("[{key}] ({})", Quoted(id)),
                None => format!("[{key}]"),
            },
            cause: format!("{self}"),
        }
    }

    /// Returns a stable identifier of the variant: the `code` of the error in JavaScript.
    #[must_use]
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidValue { .. } | Self::InvalidItem { .. } => "invalid-value",
            Self::LimitExceeded { .. } => "limit-exceeded",
            Self::MissingFont => "unsupported-environment",
            Self::MissingEarthData { .. } => "missing-import",
            Self::UnknownOption { .. } => "unknown-option",
        }
    }

    /// Returns the JavaScript name of the option or argument whose value was rejected.
    #[must_use]
    pub fn option(&self) -> Option<&'static str> {
        match self {
            Self::InvalidValue { option, .. }
            | Self::InvalidItem { option, .. }
            | Self::MissingEarthData { option }
            | Self::LimitExceeded { option, .. } => Some(option),
            Self::MissingFont => Some("faceLabels"),
            Self::UnknownOption { .. } => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidValue {
                option,
                value,
                expected,
            } => {
                write!(formatter, "{option} must be {expected}, not {value}")
            }
            Self::LimitExceeded {
                option,
                value,
                max,
                scope,
            } => write!(
                formatter,
                "{option} must be at most {max} {scope}, not {value}"
            ),
            Self::MissingFont => formatter.write_str("faceLabels need a font to rasterise with, and there is none outside a browser; omit them or render SVG"),
            Self::InvalidItem {
                option,
                item,
                cause,
            } => write!(formatter, "{option}{item}: {cause}"),
            Self::MissingEarthData { option } => {
                let remedy = if cfg!(all(target_arch = "wasm32", feature = "bindings")) {
                    "import 'lowpoly-sphere/earth', or load lowpoly-earth.min.js"
                } else {
                    "enable the earth feature of lowpoly-sphere"
                };
                write!(formatter, "{option} needs the Earth data; {remedy}")
            }
            Self::UnknownOption { name, suggestion } => {
                write!(formatter, "{name} is not an option")?;
                suggestion.map_or(Ok(()), |option| {
                    write!(formatter, "; did you mean {option}?")
                })
            }
        }
    }
}

impl std::error::Error for Error {}

/// Formats user text for an error message: in double quotes, truncated to 60 bytes.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_LENGTH: usize = 60;
        let prefix = self
            .0
            .get(..self.0.floor_char_boundary(MAX_LENGTH))
            .unwrap_or_default();
        let ellipsis = if prefix.len() < self.0.len() {
            "…"
        } else {
            ""
        };
        write!(formatter, "\"{prefix}{ellipsis}\"")
    }
}
