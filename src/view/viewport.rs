//! The size of an image.

use glam::Vec2;

use crate::error::Error;

/// The maximum width and height of an image, in device pixels.
pub const MAX_SIDE: u32 = 8192;

/// The size of an image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// In device pixels, from 1 to [`MAX_SIDE`].
    pub width: u32,
    /// In device pixels, from 1 to [`MAX_SIDE`].
    pub height: u32,
    /// Device pixels per CSS pixel. Scales every length that is given in CSS pixels.
    pub pixel_ratio: f32,
}

impl Viewport {
    /// Creates a viewport with a pixel ratio of 1.
    ///
    /// # Errors
    ///
    /// If `width` or `height` is outside 1 to [`MAX_SIDE`].
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        for (name, size) in [("width", width), ("height", height)] {
            if !(1..=MAX_SIDE).contains(&size) {
                let expected = format_args!("an integer from 1 to {MAX_SIDE}");
                return Err(Error::invalid(name, size, expected));
            }
        }
        Ok(Self {
            width,
            height,
            pixel_ratio: 1.0,
        })
    }

    /// Returns the width and height in device pixels.
    #[must_use]
    pub fn size(self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }
}
