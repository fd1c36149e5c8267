//! Hypsometric bands: the division of heights among the colours of a palette.
//!
//! The first third of the bands, rounded up, is sea. Bands are narrowest at the shore, where most
//! of the surface lies: the band index is quadratic in the height.

/// The land band index is proportional to `height · (LAND_SLOPE − LAND_CURVATURE · height)`.
const LAND_SLOPE: f32 = 1.8;
const LAND_CURVATURE: f32 = 0.8;

/// Returns how many of `band_count` bands are sea.
pub fn count_sea_bands(band_count: usize) -> usize {
    band_count.div_ceil(3)
}

/// Returns the band of `height`, out of `band_count` bands. A height of 0 is sea.
pub fn find_band(height: f32, band_count: usize) -> usize {
    let sea_count = count_sea_bands(band_count);
    if height <= 0.0 {
        let fraction = (1.0 + height) * (1.0 + height);
        return ((fraction * sea_count as f32) as usize).min(sea_count - 1);
    }
    let fraction = height * (LAND_SLOPE - LAND_CURVATURE * height);
    (sea_count + (fraction * (band_count - sea_count) as f32) as usize).min(band_count - 1)
}

/// Returns the height at which `band` begins: the inverse of [`find_band`].
pub fn get_lower_limit(band: usize, band_count: usize) -> f32 {
    let sea_count = count_sea_bands(band_count);
    if band <= sea_count {
        return (band as f32 / sea_count as f32).sqrt() - 1.0;
    }
    let fraction = (band - sea_count) as f32 / (band_count - sea_count) as f32;
    let discriminant = LAND_SLOPE * LAND_SLOPE - 4.0 * LAND_CURVATURE * fraction;
    (LAND_SLOPE - discriminant.sqrt()) / (2.0 * LAND_CURVATURE)
}
