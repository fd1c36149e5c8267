//! Describes the options and limits to the build, which generates TypeScript from them.

use wasm_bindgen::prelude::*;

use crate::geometry::counts::MAX_TRIANGLES;
use crate::image::texture::MAX_TEXTURE_SIZE;
use crate::options;
use crate::view::tween::EASING_SEGMENT_COUNT;
use crate::view::viewport::MAX_SIDE;

/// Returns the option table as JSON.
#[wasm_bindgen(js_name = getOptionTable)]
pub fn get_option_table() -> String {
    options::table_json()
}

/// Returns, as JSON, the limits that JavaScript applies before it copies a value into wasm.
#[wasm_bindgen(js_name = getLimits)]
pub fn get_limits() -> String {
    // The longest valid value is `faceColors` as RGB bytes.
    let max_value_length = 3 * MAX_TRIANGLES;
    format!(
        r#"{{"MAX_SIDE":{MAX_SIDE},"MAX_IMAGE_SIDE":{MAX_TEXTURE_SIZE},"MAX_VALUE_LENGTH":{max_value_length},"EASING_SEGMENT_COUNT":{EASING_SEGMENT_COUNT}}}"#
    )
}
