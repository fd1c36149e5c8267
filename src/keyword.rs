//! Enums that are written as keywords, in attributes, JavaScript and [`FromStr`](std::str::FromStr).

use std::fmt;

use crate::error::{Error, Quoted};

/// An enum with one lower-case keyword for each variant. Declare one with [`keyword_enum`].
pub trait Keyword: Copy + 'static {
    const VARIANTS: &[Self];
    /// In the order of `VARIANTS`.
    const KEYWORDS: &[&str];

    fn to_index(self) -> usize;
}

/// Declares an enum, the option that it belongs to, and the keyword of each variant.
macro_rules! keyword_enum {
    ($(#[$attribute:meta])* $name:ident for $option:literal {
        $($(#[$variant_attribute:meta])* $variant:ident = $keyword:literal,)*
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$variant_attribute])* $variant,)*
        }

        impl $name {
            /// Every variant, in declaration order.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Returns the keyword that JavaScript and attributes use for this variant.
            #[must_use]
            pub fn name(self) -> &'static str {
                <Self as $crate::keyword::Keyword>::KEYWORDS[self as usize]
            }
        }

        impl $crate::keyword::Keyword for $name {
            const VARIANTS: &[Self] = Self::ALL;
            const KEYWORDS: &[&str] = &[$($keyword,)*];

            fn to_index(self) -> usize {
                self as usize
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::keyword::parse_keyword($option, text)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }
    };
}
pub(crate) use keyword_enum;

/// Parses `text` as a variant of `T`. An error names `option`.
pub fn parse_keyword<T: Keyword>(option: &'static str, text: &str) -> Result<T, Error> {
    match find_keyword(text, T::KEYWORDS) {
        Some(index) => Ok(T::VARIANTS[index]),
        None => Err(Error::invalid(option, Quoted(text), OneOf(T::KEYWORDS))),
    }
}

/// Returns the index of the keyword that `text` matches.
pub fn find_keyword(text: &str, keywords: &[&str]) -> Option<usize> {
    keywords
        .iter()
        .position(|keyword| matches_keyword(text, keyword))
}

/// Compares `text` with `keyword`, ignoring case, spaces, hyphens and underscores.
pub fn matches_keyword(text: &str, keyword: &str) -> bool {
    fn normalize(text: &str) -> impl Iterator<Item = u8> {
        let letters = text
            .bytes()
            .filter(|byte| !matches!(byte, b' ' | b'-' | b'_'));
        letters.map(|byte| byte.to_ascii_lowercase())
    }
    normalize(trim(text)).eq(normalize(keyword))
}

/// Strips surrounding whitespace, and the byte order mark that pasted text may carry.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}')
}

/// Formats keywords for an error message: `one of a, b, c`.
pub struct OneOf<'a>(pub &'a [&'a str]);

impl fmt::Display for OneOf<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut prefix = "one of";
        for keyword in self.0 {
            write!(formatter, "{prefix} {keyword}")?;
            prefix = ",";
        }
        Ok(())
    }
}
