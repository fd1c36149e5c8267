//! Colours and textures.

mod color;
pub mod equirectangular;
pub mod mip_level;
pub mod packing;
pub mod png;
pub mod texture;
pub mod uniformity;

pub use color::Color;
