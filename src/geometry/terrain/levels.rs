//! The contour levels that a mesh is cut along, and the bands between them.

use super::bands::{count_sea_bands, get_lower_limit};
use super::profile::Profile;
use crate::geometry::mesh::Mesh;

/// Palettes with more colours are cut along this many bands.
const MAX_COLOR_BAND_COUNT: usize = 256;
/// A lower wall, as a fraction of the radius, would be degenerate in `f32` and is omitted.
const MIN_WALL_HEIGHT: f32 = 1.0 / 65_536.0;
/// Vertex heights keep this distance from every level, so that no cut passes through a vertex.
const MAX_MARGIN: f32 = 0.004;
/// In a narrow band, the margin is this fraction of its width.
const MARGIN_FRACTION: f32 = 0.2;

/// One contour level.
pub struct Level {
    pub height: f32,
    /// The scale of a cut point on the lower and on the upper side. They differ at a wall.
    pub scales: [f32; 2],
    /// Where the vertices of this level begin and end, among those of an edge that crosses all
    /// levels. A wall has two vertices on an edge, any other cut has one.
    pub vertex_offsets: [u32; 2],
}

/// Ascending contour levels. Band `b` lies between levels `b − 1` and `b`.
pub struct Levels {
    pub levels: Vec<Level>,
    profile: Profile,
    /// The index of the level at height 0.
    shore_index: usize,
}

impl Levels {
    pub fn new(profile: Profile) -> Self {
        let band_count = if profile.contours {
            profile.color_band_count.min(MAX_COLOR_BAND_COUNT)
        } else {
            0
        };
        let shore_index = count_sea_bands(band_count).max(1) - 1;
        let level_count = match profile.terraces {
            0 if profile.is_land_uncut => shore_index + 1,
            0 => band_count.max(2) - 1,
            terrace_count => shore_index + terrace_count as usize,
        };
        let mut levels = Vec::new();
        let mut vertex_count = 0;
        for index in 0..level_count {
            let (height, elevations) = if index < shore_index {
                (get_lower_limit(index + 1, band_count), [0.0; 2])
            } else if profile.terraces > 0 {
                let get_height = |index| (index - shore_index) as f32 / profile.terraces as f32;
                let (height, next_height) = (get_height(index), get_height(index + 1));
                (
                    height,
                    [
                        profile.get_elevation(height),
                        profile.get_elevation(next_height),
                    ],
                )
            } else {
                let height = if index == shore_index {
                    0.0
                } else {
                    get_lower_limit(index + 1, band_count)
                };
                (
                    height,
                    [
                        profile.get_elevation(height),
                        profile.get_land_elevation(height),
                    ],
                )
            };
            let first_vertex = vertex_count;
            vertex_count += 1 + u32::from(elevations[1] - elevations[0] >= MIN_WALL_HEIGHT);
            levels.push(Level {
                height,
                scales: [1.0 + elevations[0], 1.0 + elevations[1]],
                vertex_offsets: [first_vertex, vertex_count - 1],
            });
        }
        Self {
            levels,
            profile,
            shore_index,
        }
    }

    /// Returns the band of `height`. A height on a level belongs to the band below it.
    pub fn find_band(&self, height: f32) -> usize {
        if self.profile.terraces > 0 && height > 0.0 {
            return self.shore_index + self.profile.find_terrace(height) as usize;
        }
        self.levels
            .iter()
            .take_while(|level| level.height < height)
            .count()
    }

    /// Moves `height`, which lies in `band`, away from the two levels that bound that band.
    pub fn clamp_to_band(&self, height: f32, band: usize) -> f32 {
        let get_height = |index| self.levels.get(index).map(|level: &Level| level.height);
        let (lower, upper) = (get_height(band.wrapping_sub(1)), get_height(band));
        let margin =
            MAX_MARGIN.min(MARGIN_FRACTION * (upper.unwrap_or(1.0) - lower.unwrap_or(-1.0)));
        height
            .max(lower.map_or(-1.0, |lower| lower + margin))
            .min(upper.map_or(1.0, |upper| upper - margin))
    }

    /// Returns the number of cut vertices on an edge from the lowest band to `band`.
    pub fn count_vertices_below(&self, band: usize) -> u32 {
        self.levels
            .get(band.wrapping_sub(1))
            .map_or(0, |level| level.vertex_offsets[1] + 1)
    }

    /// Returns the number of triangles that cutting `mesh` adds, given the height of each vertex.
    ///
    /// By Euler's formula each new vertex adds two triangles, which is one for each half-edge.
    pub fn count_added_triangles(&self, mesh: &Mesh, heights: &[f32]) -> f64 {
        let mut count = 0.0;
        for triangle in &mesh.triangles {
            let get_offset = |corner: usize| {
                self.count_vertices_below(self.find_band(heights[triangle[corner] as usize]))
            };
            let [a, b, c] = [get_offset(0), get_offset(1), get_offset(2)];
            count += f64::from(a.abs_diff(b) + b.abs_diff(c) + c.abs_diff(a));
        }
        count
    }
}
