//! The back ends that need no browser: a software rasteriser and an SVG writer.

pub mod backend;
pub mod raster;
pub mod svg;

use crate::keyword::keyword_enum;

keyword_enum! {
    /// The back end that draws on a canvas.
    Renderer for "renderer" {
        /// Paths for a small number of opaque, flat-shaded faces, otherwise pixels.
        Auto = "auto",
        /// One Canvas 2D path a face.
        Paths = "paths",
        /// The software rasteriser, then one `putImageData`.
        Pixels = "pixels",
    }
}
