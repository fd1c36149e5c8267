//! The sources of heights. A height is −1 at the deepest sea, 0 at the shore and 1 at the highest
//! land.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec3;

use super::procedural::{NoiseParams, ProceduralTerrain, sample_all};
use crate::geometry::earth::Earth;
use crate::geometry::equirectangular::to_equirectangular;
use crate::image::mip_level::WrapMode;
use crate::image::texture::Texture;
use crate::keyword::keyword_enum;
use crate::math::simd::splat;

/// The Rec. 709 luma coefficients, for channels from 0 to 255.
const LUMA: Vec3 = Vec3::new(0.2126 / 255.0, 0.7152 / 255.0, 0.0722 / 255.0);

keyword_enum! {
    /// The built-in source of the terrain.
    Terrain for "terrain" {
        /// Seeded noise.
        Noise = "noise",
        /// The Earth. It needs the `earth` feature.
        Earth = "earth",
    }
}

/// A height field over the sphere.
#[derive(Clone, Debug, PartialEq)]
pub enum HeightSource {
    /// Seeded fBm continents.
    Noise(NoiseParams),
    /// The Earth's coasts, elevation and sea depth.
    Earth,
    /// One height for each direction that is sampled.
    Array(Arc<[f32]>),
    /// An equirectangular image, in which luma below `sea_level` is sea.
    Map {
        texture: Arc<Texture>,
        sea_level: f32,
    },
    /// The linear interpolation at `t` between two sources.
    Blend { sources: Arc<[Self; 2]>, t: f32 },
}

impl HeightSource {
    /// Returns the height at each of the unit `directions`: the vertices of the undisplaced mesh,
    /// or the tile centres of a hexsphere.
    pub fn sample(&self, directions: &[Vec3]) -> Vec<f32> {
        match self {
            Self::Noise(params) => {
                let terrain = ProceduralTerrain::new(*params);
                sample_all(directions, &|direction| terrain.sample(direction))
            }
            // Validation rejects this source if there is no data, but `Counts::of` does not validate.
            Self::Earth => match Earth::get() {
                Some(earth) => earth.sample_heights(directions),
                None => vec![0.0; directions.len()],
            },
            Self::Array(heights) => {
                let mut heights = heights.to_vec();
                // The lengths differ only in a blend between meshes of different resolution.
                heights.resize(directions.len(), 0.0);
                heights
            }
            Self::Map { texture, sea_level } => sample_map(texture, *sea_level, directions),
            Self::Blend { sources, t } => {
                let mut heights = sources[0].sample(directions);
                for (height, target) in heights.iter_mut().zip(sources[1].sample(directions)) {
                    // An easing function may overshoot.
                    *height = (*height * (1.0 - t) + target * t).clamp(-1.0, 1.0);
                }
                heights
            }
        }
    }
}

/// Samples the mip level that has about two texels between adjacent directions.
fn sample_map(texture: &Texture, sea_level: f32, directions: &[Vec3]) -> Vec<f32> {
    let samples_on_equator = (PI * directions.len() as f32).sqrt();
    let mip_level = texture.select_mip_level(2.0 * samples_on_equator);
    sample_all(directions, &|direction| {
        let uv = to_equirectangular(direction);
        let (rgb, _) = mip_level.sample_bilinear(splat(uv.x), splat(1.0 - uv.y), WrapMode::Repeat);
        let offset = rgb.lane(0).dot(LUMA) - sea_level;
        // The tolerance keeps a grey that equals `sea_level` on land, whatever the rounding.
        if offset < -1e-5 {
            (offset / sea_level).max(-1.0)
        } else {
            (offset / (1.0 - sea_level).max(1e-3)).clamp(1e-4, 1.0)
        }
    })
}
