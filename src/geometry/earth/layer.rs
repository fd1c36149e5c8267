//! An equirectangular raster of bytes, and its filtering.

use glam::Vec3;

use crate::geometry::location::Location;
use crate::math::trigonometry::sin_cos_degrees;

/// The filter takes at most this many samples on each side of its centre, along each axis.
const MAX_STEP_COUNT: i32 = 4;

/// Rows run from north to south, and columns east from 180° W.
pub struct Layer {
    pub width: usize,
    pub cells: Vec<u8>,
}

impl Layer {
    /// Returns the cell that contains `location`. Longitude wraps, and latitude is clamped.
    #[inline(never)]
    pub fn sample(&self, location: Location) -> u8 {
        self.get_row(location.latitude)[self.find_column(location.longitude)]
    }

    #[inline(always)]
    fn get_row(&self, latitude: f32) -> &[u8] {
        let row = ((90.0 - latitude) * (self.width as f32 / 360.0)) as usize;
        &self.cells[row.min(self.width / 2 - 1) * self.width..]
    }

    fn find_column(&self, longitude: f32) -> usize {
        ((longitude + 540.0) * (self.width as f32 / 360.0)) as usize % self.width
    }

    /// Returns the weighted mean of `to_value` of the cells within `radius` degrees of `center`.
    #[inline(never)]
    pub fn filter(&self, center: Location, radius: f32, to_value: &dyn Fn(u8) -> Vec3) -> Vec3 {
        let (mut sum, mut total_weight) = (Vec3::ZERO, 0.0);
        self.for_each_sample(center, radius, |cell, weight| {
            sum += to_value(cell) * weight;
            total_weight += weight;
        });
        sum / total_weight
    }

    /// Visits a grid of samples within `radius` degrees of `center`, about one a cell, with the
    /// weights of the biweight kernel `(1 − d²)²`. The sample at `center` has a weight of 1.
    #[inline(always)]
    pub fn for_each_sample(&self, center: Location, radius: f32, mut visit: impl FnMut(u8, f32)) {
        // A degree of longitude shrinks with the cosine of the latitude.
        let longitude_radius = (radius / sin_cos_degrees(center.latitude).1.abs()).min(180.0);
        let step_count = ((radius * self.width as f32 / 360.0) as i32).clamp(1, MAX_STEP_COUNT);
        let step = 1.0 / (step_count as f32 + 0.8);
        // The squared offset and the column of each step, which all rows share.
        let mut columns = [(0.0, 0); 2 * MAX_STEP_COUNT as usize + 1];
        let columns = &mut columns[..2 * step_count as usize + 1];
        for (index, column) in (-step_count..).zip(&mut *columns) {
            let x = index as f32 * step;
            *column = (
                x * x,
                self.find_column(center.longitude + x * longitude_radius),
            );
        }
        for index in -step_count..step_count + 1 {
            let y = index as f32 * step;
            let row = self.get_row(center.latitude + y * radius);
            for &(x_squared, column) in &*columns {
                let weight = 1.0 - x_squared - y * y;
                if weight > 0.1 {
                    visit(row[column], weight * weight);
                }
            }
        }
    }
}
