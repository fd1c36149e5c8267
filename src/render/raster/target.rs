//! The render target: the part of the image that a frame can change.

use std::ops::Range;

use super::backdrop::Backdrop;
use super::composite::Quad;
use crate::image::Color;

/// The number of quads past the end of a row that compositing may access.
pub const OVERRUN_QUADS: usize = 9;

/// A rectangle of an image with straight alpha.
///
/// Rows are not padded, so the last quad of a row can extend into the next. Primitives are clipped
/// to have no coverage there.
pub struct Target<'a> {
    /// The whole image, followed by three spare rows and [`OVERRUN_QUADS`].
    pub pixels: &'a mut [Color],
    /// The width of the image.
    pub stride: usize,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// `Some` until it has been written into the rectangle. A mesh that is drawn first does that in
    /// its own pass, which writes each pixel once.
    pub pending_backdrop: Option<&'a mut Backdrop>,
}

impl Target<'_> {
    /// Returns the width of the rectangle in quads.
    #[inline(always)]
    pub fn quad_count(&self) -> usize {
        (self.columns.end - self.columns.start).div_ceil(4)
    }

    /// Returns the quads of the image's scanline `row` from the left side of the rectangle, and
    /// [`OVERRUN_QUADS`] more.
    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [Quad] {
        let length = self.quad_count() + OVERRUN_QUADS;
        &mut self.pixels[row * self.stride + self.columns.start..]
            .as_chunks_mut()
            .0[..length]
    }

    /// Writes the backdrop into the rectangle, if that is still pending.
    #[inline(never)]
    pub fn flush_backdrop(&mut self) {
        if let Some(backdrop) = self.pending_backdrop.take() {
            let quad_count = self.quad_count();
            for row in self.rows.clone() {
                backdrop.fill(self.row_mut(row), 0..quad_count, row);
            }
        }
    }
}

/// Returns the quad that starts at `pixels[start]`.
#[inline(always)]
pub fn get_quad(pixels: &mut [Color], start: usize) -> &mut Quad {
    &mut pixels[start..start + 4].as_chunks_mut().0[0]
}
