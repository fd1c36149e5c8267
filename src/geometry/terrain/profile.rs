//! The elevation profile: the mapping from a height to a distance from the centre.

/// The height of the coastal cliff of `contours`, as a fraction of the radius.
const MAX_CLIFF_HEIGHT: f32 = 0.012;
/// The greatest fraction of `relief` that the cliff takes.
const MAX_CLIFF_FRACTION: f32 = 0.25;

/// How heights displace and cut a mesh. An undocumented field has the meaning and range of the
/// option with the same name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Profile {
    pub relief: f32,
    pub terraces: u32,
    pub contours: bool,
    /// The number of colour bands that `contours` cuts along. At 0 it cuts only the shoreline.
    pub color_band_count: usize,
    /// Whether `contours` cuts along the colour bands of the sea only.
    pub is_land_uncut: bool,
}

impl Profile {
    /// Returns the index of the terrace of a land `height`, from 1 to `terraces`.
    pub fn find_terrace(&self, height: f32) -> f32 {
        (height * self.terraces as f32).ceil()
    }

    /// Rounds a land `height` up to its terrace, if there are terraces.
    pub fn quantize(&self, height: f32) -> f32 {
        if self.terraces == 0 || height <= 0.0 {
            return height;
        }
        self.find_terrace(height) / self.terraces as f32
    }

    /// Returns the height that colours a quantised `height`. With `contours` that is the bottom of
    /// its terrace, so that the lowest terrace has the colour of the shore.
    pub fn get_color_height(&self, height: f32) -> f32 {
        if self.terraces == 0 || height <= 0.0 || !self.contours {
            return height;
        }
        height - 0.99 / self.terraces as f32
    }

    /// Returns the elevation above the sea of a quantised `height`, as a fraction of the radius.
    pub fn get_elevation(&self, height: f32) -> f32 {
        if height > 0.0 {
            self.get_land_elevation(height)
        } else {
            0.0
        }
    }

    /// Returns the elevation of land at a quantised `height` from 0 to 1.
    pub fn get_land_elevation(&self, height: f32) -> f32 {
        if !self.contours || self.terraces > 0 {
            return self.relief * height;
        }
        // Interpolating the reciprocal of the radius keeps the land of each triangle planar.
        let cliff_height = MAX_CLIFF_HEIGHT.min(MAX_CLIFF_FRACTION * self.relief);
        let (at_shore, at_peak) = (1.0 / (1.0 + cliff_height), 1.0 / (1.0 + self.relief));
        1.0 / (at_shore + (at_peak - at_shore) * height) - 1.0
    }
}
