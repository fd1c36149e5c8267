//! Mipmapped RGBA textures with bilinear filtering.

use std::sync::OnceLock;

use glam::Vec2;

use super::color::Color;
use super::equirectangular::SphericalLevel;
use super::mip_level::MipLevel;
use super::uniformity::UniformityMap;
use crate::error::Error;

/// The maximum width and height of a [`Texture`], in pixels.
pub const MAX_TEXTURE_SIZE: u32 = 4096;

/// An image, prepared for sampling.
///
/// ```
/// use lowpoly_sphere::{Options, Texture};
///
/// let red_square = Texture::new(1, 1, &[255, 0, 0, 255])?;
/// let options = Options { decal: Some(red_square.into()), ..Options::default() };
/// # Ok::<(), lowpoly_sphere::Error>(())
/// ```
#[derive(Debug)]
#[doc(alias = "Decal", alias = "Image")]
pub struct Texture {
    /// Mipmap chain from full size down to 1 × 1; prevents minification aliasing.
    /// Each level has data for spherical and for planar mapping, which is derived on first use.
    mip_levels: Vec<(MipLevel, OnceLock<SphericalLevel>, OnceLock<UniformityMap>)>,
    is_opaque: bool,
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        self.mip_levels[0].0 == other.mip_levels[0].0
    }
}

impl Eq for Texture {}

impl Texture {
    /// Creates a texture from row-major RGBA bytes with straight alpha, as in an `ImageData`.
    ///
    /// # Errors
    ///
    /// If `width` or `height` is outside 1 to [`MAX_TEXTURE_SIZE`], or `rgba` has another length
    /// than `4 * width * height`.
    pub fn new(width: u32, height: u32, rgba: &[u8]) -> Result<Self, Error> {
        let is_valid = |size| (1..=MAX_TEXTURE_SIZE).contains(&size);
        if !is_valid(width) || !is_valid(height) || rgba.len() != (width * height * 4) as usize {
            return Err(Error::invalid(
                "image",
                format_args!("{width} by {height} in {} bytes", rgba.len()),
                format_args!("1 to {MAX_TEXTURE_SIZE} pixels a side, at 4 bytes a pixel"),
            ));
        }
        let (width, mut min_alpha) = (width as usize, u8::MAX);
        let mut next = Some(MipLevel::new(
            width,
            height as usize,
            &mut |row_index, row| {
                for (texel, &[r, g, b, a]) in row
                    .iter_mut()
                    .zip(rgba[4 * width * row_index..].as_chunks().0)
                {
                    let premultiply =
                        |channel: u8| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8;
                    *texel = Color::rgba(premultiply(r), premultiply(g), premultiply(b), a);
                    min_alpha = min_alpha.min(a);
                }
            },
        ));
        let mut mip_levels = Vec::new();
        while let Some(level) = next {
            next = (level.width * level.height > 1).then(|| level.downsample());
            mip_levels.push((level, OnceLock::new(), OnceLock::new()));
        }
        Ok(Self {
            mip_levels,
            is_opaque: min_alpha == u8::MAX,
        })
    }

    /// Returns the width and height in pixels.
    #[must_use]
    pub fn size(&self) -> Vec2 {
        let level = &self.mip_levels[0].0;
        Vec2::new(level.width as f32, level.height as f32)
    }

    pub(crate) fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// Returns the smallest mip level whose longer side has at least `min_size` texels, or level 0.
    pub(crate) fn select_mip_level(&self, min_size: f32) -> &MipLevel {
        &self.mip_levels[self.find_level_index(min_size)].0
    }

    /// Returns the same level as [`select_mip_level`](Self::select_mip_level), for a sphere.
    pub(crate) fn select_spherical_level(&self, min_size: f32) -> &SphericalLevel {
        let (level, spherical_level, _) = &self.mip_levels[self.find_level_index(min_size)];
        spherical_level.get_or_init(|| SphericalLevel::new(level))
    }

    /// Returns the uniform regions of the level that [`select_mip_level`](Self::select_mip_level) returns.
    pub(crate) fn select_uniformity_map(&self, min_size: f32) -> &UniformityMap {
        let (level, _, map) = &self.mip_levels[self.find_level_index(min_size)];
        map.get_or_init(|| UniformityMap::new(level))
    }

    fn find_level_index(&self, min_size: f32) -> usize {
        let mut levels = self.mip_levels.iter();
        levels
            .rposition(|(level, ..)| level.width.max(level.height) as f32 >= min_size)
            .unwrap_or(0)
    }
}
