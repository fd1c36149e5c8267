//! Suggestions for an unknown option name.

use super::table::TABLE;
use crate::keyword::matches_keyword;

/// The names that three.js and globe.gl use, each with the equivalent option.
const FOREIGN_NAMES: [(&str, &str); 8] = [
    ("wireframe", "edges"),
    ("detail", "frequency"),
    ("widthSegments", "sides"),
    ("heightSegments", "segments"),
    ("flatShading", "shading"),
    ("transparent", "opacity"),
    ("backgroundColor", "background"),
    ("autoRotate", "spin"),
];

/// Longer than every option name. It bounds the cost of [`edit_distance`].
const MAX_NAME_LENGTH: usize = 24;

/// Returns the option that `name` is a foreign name or a near misspelling of.
pub fn suggest_option(name: &str) -> Option<&'static str> {
    if let Some((_, option)) = FOREIGN_NAMES
        .iter()
        .find(|entry| matches_keyword(name, entry.0))
    {
        return Some(option);
    }
    // One edit for every four letters, and two from five letters on, since a transposition is two.
    let mut max_distance = if name.len() < 5 {
        1
    } else {
        (name.len() / 4).max(2)
    };
    let mut suggestion = None;
    for spec in TABLE.iter().rev() {
        let distance = edit_distance(name, spec.name);
        if distance <= max_distance.min(spec.name.len() / 2) {
            (suggestion, max_distance) = (Some(spec.name), distance);
        }
    }
    suggestion
}

/// Computes the case-insensitive Levenshtein distance by the single-row Wagner–Fischer algorithm.
fn edit_distance(text: &str, name: &str) -> usize {
    let mut row: [usize; MAX_NAME_LENGTH] = std::array::from_fn(|column| column + 1);
    let mut distance = name.len();
    for (row_index, letter) in text.bytes().take(MAX_NAME_LENGTH).enumerate() {
        let mut diagonal = row_index;
        distance = row_index + 1;
        for (above, expected) in row.iter_mut().zip(name.bytes()) {
            let substitution = diagonal + usize::from(!letter.eq_ignore_ascii_case(&expected));
            distance = substitution.min(*above + 1).min(distance + 1);
            diagonal = std::mem::replace(above, distance);
        }
    }
    distance
}
