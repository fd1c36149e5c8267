//! Binning of primitives into bands: groups of scanlines whose accumulation buffer fits in the cache.

use std::ops::Range;

use glam::Vec2;
use wide::f32x4;

use super::dirty_mask::{MAX_QUAD_COUNT, QUADS_PER_WORD};
use super::target::Target;
use crate::math::counting_sort::CountingSortBuckets;
use crate::math::simd::{clamp, first_lane_to_index, splat};

/// The maximum size of the accumulation buffer of a band, which fits in the L2 cache. Twice as much
/// makes a frame of few faces an eighth slower.
const MAX_BAND_BYTES: usize = 320 * 1024;
/// Scan conversion handles four scanlines at a time, and may add zeros to this many past a band.
const SPARE_ROWS: usize = 4;

/// Consecutive scanlines of the [`Target`], at its full width.
#[derive(Clone, Copy, Default)]
pub struct Band {
    /// The index of the first scanline in the image.
    pub first_row: usize,
    pub row_count: usize,
    /// The pixels in one row of an accumulation buffer, including padding. A multiple of four.
    pub stride: usize,
    /// The top left corner, in image coordinates.
    pub origin: Vec2,
}

impl Band {
    /// Returns the number of pixels that an accumulation buffer needs for this band.
    pub fn buffer_length(&self) -> usize {
        self.stride * (self.row_count + SPARE_ROWS)
    }

    /// Converts `point` from image to band coordinates, with x and y each broadcast to four lanes.
    #[inline(always)]
    pub fn to_local(self, point: Vec2) -> [f32x4; 2] {
        [
            splat(point.x - self.origin.x),
            splat(point.y - self.origin.y),
        ]
    }
}

/// A primitive and the inclusive range of bands that it overlaps.
#[derive(Clone, Copy)]
struct Entry {
    primitive: u32,
    first_band: u16,
    last_band: u16,
}

/// Sorts primitive indices into bands.
#[derive(Default)]
pub struct Binner {
    /// All the scanlines to bin, as one band.
    region: Band,
    band_height_log2: u32,
    /// The y of the first and of the last scanline, broadcast.
    row_bounds: [f32x4; 2],
    entries: Vec<Entry>,
    bins: CountingSortBuckets,
}

impl Binner {
    /// Starts binning at most `capacity` primitives over the non-empty scanline range `rows`.
    /// Returns the tallest band, for sizing an accumulation buffer of `bytes_per_pixel`.
    pub fn begin(
        &mut self,
        target: &Target,
        rows: Range<usize>,
        capacity: usize,
        bytes_per_pixel: usize,
    ) -> Band {
        debug_assert!(self.entries.is_empty() && !rows.is_empty());
        // One more quad takes the edges on the right boundary. The padding keeps rows from being a
        // power of two apart, where they would compete for the same cache sets.
        let stride = 4 * ((target.quad_count() + 1).next_multiple_of(QUADS_PER_WORD) + 4);
        self.band_height_log2 = (MAX_BAND_BYTES / (stride * bytes_per_pixel)).max(8).ilog2();
        debug_assert!(stride * ((1 << self.band_height_log2) + SPARE_ROWS) <= 4 * MAX_QUAD_COUNT);
        self.row_bounds = [splat(rows.start as f32), splat((rows.end - 1) as f32)];
        self.region = Band {
            first_row: rows.start,
            row_count: rows.len(),
            stride,
            origin: Vec2::new(target.columns.start as f32, rows.start as f32),
        };
        self.entries.reserve(capacity);
        Band {
            row_count: 1 << self.band_height_log2,
            ..self.region
        }
    }

    /// Adds `primitive` to every band between the y coordinates `top` and `bottom`, both broadcast.
    /// They are vectors because browsers compile a scalar minimum or maximum to a branch.
    #[inline(always)]
    pub fn insert(&mut self, primitive: usize, top: f32x4, bottom: f32x4) {
        let [first_row, last_row] = self.row_bounds;
        let to_band_index = |y: f32x4| {
            let row = clamp(y, first_row, last_row).floor() - first_row;
            (first_lane_to_index(row) >> self.band_height_log2) as u16
        };
        self.entries.push(Entry {
            primitive: primitive as u32,
            first_band: to_band_index(top),
            last_band: to_band_index(bottom),
        });
    }

    /// Sorts the inserted primitives into their bands. Returns the number of bands.
    #[inline(never)]
    pub fn finish(&mut self) -> usize {
        let band_count = self.region.row_count.div_ceil(1 << self.band_height_log2);
        self.bins.rebuild(band_count, &mut |bins| {
            for entry in &self.entries {
                for band_index in usize::from(entry.first_band)..usize::from(entry.last_band) + 1 {
                    bins.insert(band_index, entry.primitive);
                }
            }
        });
        self.entries.clear();
        band_count
    }

    /// Returns a band, counted from the top, and its primitives in insertion order.
    #[inline(never)]
    pub fn get_band(&self, band_index: usize) -> (Band, &[u32]) {
        let row_offset = band_index << self.band_height_log2;
        let mut band = self.region;
        band.first_row += row_offset;
        band.row_count = (band.row_count - row_offset).min(1 << self.band_height_log2);
        band.origin.y += row_offset as f32;
        (band, self.bins.get(band_index))
    }
}
