//! Converts validation errors for JavaScript.

use js_sys::Array;
use wasm_bindgen::JsValue;

use crate::error::Error;

/// Converts to `[code, message, option?]`, from which `www/lib/wasm/runtime.ts` makes the error.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let parts = Array::new();
        let message = format!("{error}");
        for part in [error.code(), &message, error.option().unwrap_or_default()] {
            parts.push(&part.into());
        }
        parts.into()
    }
}
