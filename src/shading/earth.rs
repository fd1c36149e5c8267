//! Colours a mesh by the Earth's land cover and sea depth.

use glam::Vec3;

use crate::geometry::earth::Earth;
use crate::geometry::earth::heights::get_spacing;
use crate::geometry::location::Location;
use crate::geometry::terrain::bands::count_sea_bands;
use crate::image::Color;
use crate::image::packing::pack_opaque;

/// Forest, grassland, steppe, desert, tundra and ice.
const LAND_COVER_COUNT: usize = 6;
const ICE: u8 = 5;
/// The heights between which snow comes to cover the land.
const SNOW_LINE: f32 = 0.62;
const FULL_SNOW_HEIGHT: f32 = 0.95;
const SEA_GRADIENT_WEIGHT: f32 = 0.7;

/// Three sea colours from deep to shallow, then one for each class of land cover.
pub const DEFAULT_PALETTE: [Color; 9] = [
    Color::rgb(0x14, 0x58, 0xd0),
    Color::rgb(0x1f, 0x8c, 0xf0),
    Color::rgb(0x50, 0xdc, 0xf0),
    Color::rgb(0x28, 0xa0, 0x58),
    Color::rgb(0x88, 0xd4, 0x4c),
    Color::rgb(0xdc, 0xd0, 0x60),
    Color::rgb(0xff, 0xcc, 0x80),
    Color::rgb(0xc0, 0xb4, 0xa0),
    Color::rgb(0xf8, 0xfc, 0xff),
];

/// A palette, split into the colours of the sea and those of the land.
pub struct EarthPalette<'a> {
    /// From deep to shallow.
    sea: &'a [Color],
    /// Spread evenly over the classes of land cover.
    land: &'a [Color],
}

impl<'a> EarthPalette<'a> {
    /// The first third of `palette` is sea. A single colour is land, on a sea of `base_color`.
    pub fn new(palette: &'a [Color], base_color: &'a Color) -> Self {
        let (sea, land) = match palette {
            [] => DEFAULT_PALETTE.split_at(3),
            [_] => (std::slice::from_ref(base_color), palette),
            _ => palette.split_at(count_sea_bands(palette.len())),
        };
        Self { sea, land }
    }

    /// Returns the mean colour of the land cover of a face at `position`, with snow if it is high.
    pub fn get_land_color(
        &self,
        earth: &Earth,
        position: Vec3,
        height: f32,
        face_count: usize,
    ) -> Color {
        let radius = get_spacing(face_count).max(1.0);
        let to_rgb =
            |class| self.land[usize::from(class) * self.land.len() / LAND_COVER_COUNT].to_rgb();
        let rgb = earth
            .land_cover
            .filter(Location::from_direction(position), radius, &to_rgb);
        let snow_cover = ((height - SNOW_LINE) / (FULL_SNOW_HEIGHT - SNOW_LINE)).clamp(0.0, 1.0);
        pack_opaque(rgb.lerp(to_rgb(ICE), snow_cover))
    }

    /// Returns the colour of the sea at `height`, from −1 to 0. It blends the colour of its band,
    /// which shows the contours, with a gradient, which shows the facets of the sea floor.
    pub fn get_sea_color(&self, height: f32) -> Color {
        let get_rgb = |band: f32| self.sea[(band as usize).min(self.sea.len() - 1)].to_rgb();
        let band = (1.0 + height) * (1.0 + height) * self.sea.len() as f32;
        let offset = (band - 0.5).max(0.0);
        let gradient = get_rgb(offset).lerp(get_rgb(offset + 1.0), offset - offset.floor());
        pack_opaque(get_rgb(band).lerp(gradient, SEA_GRADIENT_WEIGHT))
    }
}
