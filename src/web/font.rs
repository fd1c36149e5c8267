//! Rasterises text with the fonts of the browser, on a page or in a worker.

use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, OffscreenCanvas};

use crate::image::texture::Texture;
use crate::math::decimal::Decimal;
use crate::shading::label::{FONT_FAMILY, FONT_WEIGHT, TextRun};

/// A [`Font`](crate::Font) that draws on an `OffscreenCanvas`. Returns `None` where there is none.
pub fn rasterize_text(run: TextRun) -> Option<Texture> {
    let size = f64::from(run.image_size);
    let canvas = OffscreenCanvas::new(run.image_size, run.image_size).ok()?;
    // `OffscreenCanvasRenderingContext2D` has the same drawing methods.
    let context: Context = canvas.get_context("2d").ok()??.unchecked_into();
    context.set_font(&format!(
        "{FONT_WEIGHT} {}px {FONT_FAMILY}",
        Decimal(run.font_size, 2)
    ));
    context.set_text_align("center");
    #[expect(deprecated, reason = "shares the import of the path back end")]
    context.set_fill_style(&format!("{}", run.color).into());
    context
        .fill_text(run.text, size / 2.0, run.baseline.into())
        .ok()?;
    let rgba = context.get_image_data(0.0, 0.0, size, size).ok()?.data();
    Texture::new(run.image_size, run.image_size, &rgba).ok()
}
