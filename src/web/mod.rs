//! The JavaScript bindings: the only code that imports wasm-bindgen, js-sys or web-sys.
//!
//! Each Cargo feature gives a wasm module, so that an import pays only for what it uses:
//! `web` draws, `web-mesh` returns mesh data, `web-export` writes mesh files, and `web-schema`
//! describes the options to the build. `www/lib` calls them.
//!
//! No call runs a user's listener, so none is re-entered.

mod allocator;
#[cfg(feature = "web")]
mod canvas;
mod error;
#[cfg(feature = "web-export")]
mod export;
#[cfg(any(feature = "web", feature = "web-export"))]
mod font;
#[cfg(feature = "web")]
mod headless;
#[cfg(feature = "web")]
mod input;
#[cfg(feature = "web-mesh")]
mod mesh;
#[cfg(feature = "web")]
mod motion;
#[cfg(feature = "web")]
mod queries;
#[cfg(feature = "web")]
mod scene;
#[cfg(feature = "web-schema")]
mod schema;
#[cfg(feature = "web")]
mod scratch;
#[cfg(any(feature = "web", feature = "web-export"))]
mod text_contrast;
#[cfg(any(feature = "web", feature = "web-mesh"))]
mod values;

#[cfg(feature = "web")]
use scratch::scratch;

/// Logs panic messages to the console. Release builds strip the messages.
#[cfg(feature = "panic-messages")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn install_panic_hook() {
    console_error_panic_hook::set_once();
}
