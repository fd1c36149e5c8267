//! Cuts a mesh along contour lines, by marching triangles.
//!
//! Heights are interpolated linearly over each base triangle, so a level cuts it along a straight
//! line. The part between two cuts is a convex polygon, which is moved radially to its elevation. A
//! radial wall joins two polygons whose elevations differ. Adjacent triangles share the cut
//! vertices on their common edge, so the mesh stays closed.

use super::displacement::compute_face_heights;
use super::levels::Levels;
use super::profile::Profile;
use crate::geometry::facet::FacetKind;
use crate::geometry::mesh::Mesh;

/// Returns `base` cut along the levels of `profile` and displaced. The vertices of `base` keep
/// their indices, and every triangle keeps the face index of its base triangle.
///
/// If `is_spherical`, cut vertices are projected onto the unit sphere before they are displaced, so
/// that all vertices of a terrace are equally far from the centre.
pub fn cut_contours(base: Mesh, heights: Vec<f32>, profile: Profile, is_spherical: bool) -> Mesh {
    let mut cutter = Cutter {
        mesh: Mesh {
            face_count: base.face_count,
            face_directions: base.compute_face_directions(),
            sides: base.sides.clone(),
            ..Mesh::default()
        },
        levels: Levels::new(profile),
        profile,
        is_spherical,
        bands: Vec::new(),
        heights,
        first_cut_vertices: vec![0; 3 * base.triangles.len()],
        base,
    };
    cutter.add_base_vertices();
    cutter.add_cut_vertices();
    let mut first = 0;
    while first < cutter.base.triangles.len() {
        let is_quad = cutter.base.face_of.get(first + 1) == Some(&cutter.base.face_of[first]);
        if is_quad {
            cutter.cut_quad(first);
        } else {
            cutter.cut_triangle(first);
        }
        first += 1 + usize::from(is_quad);
    }
    cutter.mesh
}

struct Cutter {
    base: Mesh,
    mesh: Mesh,
    levels: Levels,
    profile: Profile,
    is_spherical: bool,
    /// The band of each base vertex.
    bands: Vec<u32>,
    /// The height of each vertex of `mesh`.
    heights: Vec<f32>,
    /// For each half-edge of `base`, the index to which a level's `vertex_offsets` are added,
    /// with wrapping, to give its cut vertices on that edge.
    first_cut_vertices: Vec<u32>,
}

impl Cutter {
    fn add_base_vertices(&mut self) {
        let mut quantized_heights = self.heights.clone();
        for (vertex, quantized) in quantized_heights.iter_mut().enumerate() {
            let band = self.levels.find_band(*quantized);
            let clamped = self.levels.clamp_to_band(*quantized, band);
            *quantized = if self.profile.terraces > 0 {
                self.profile.quantize(*quantized)
            } else {
                clamped
            };
            self.heights[vertex] = clamped;
            self.bands.push(band as u32);
            let scale = 1.0 + self.profile.get_elevation(*quantized);
            self.mesh
                .positions
                .push(self.base.positions[vertex] * scale);
        }
        self.mesh.heights = compute_face_heights(&self.base, &quantized_heights);
    }

    fn add_cut_vertices(&mut self) {
        for edge in self.base.edges() {
            let [from, to] = [edge.vertices[0] as usize, edge.vertices[1] as usize];
            let (from_band, to_band) = (self.bands[from] as usize, self.bands[to] as usize);
            let crossed = from_band.min(to_band)..from_band.max(to_band);
            let first_vertex = (self.mesh.positions.len() as u32)
                .wrapping_sub(self.levels.count_vertices_below(crossed.start));
            for side in 0..2 {
                self.first_cut_vertices[self.base.find_half_edge(&edge, side)] = first_vertex;
            }
            for level in &self.levels.levels[crossed] {
                let t =
                    (level.height - self.heights[from]) / (self.heights[to] - self.heights[from]);
                let point = self.base.positions[from]
                    + (self.base.positions[to] - self.base.positions[from]) * t;
                let point = if self.is_spherical {
                    point.normalize()
                } else {
                    point
                };
                let [lower, upper] = level.vertex_offsets;
                for scale in &level.scales[usize::from(lower == upper)..] {
                    self.mesh.positions.push(point * *scale);
                    self.heights.push(level.height);
                }
            }
        }
    }

    /// Cuts the two triangles of the quad that begins at triangle `first`.
    fn cut_quad(&mut self, first: usize) {
        let ([a, b, c], [_, _, d]) = (self.base.triangles[first], self.base.triangles[first + 1]);
        let get_band = |vertex: u32| self.bands[vertex as usize];
        let start = self.count_triangles();
        let mut middle = start + 1;
        if [get_band(b), get_band(c), get_band(d)] == [get_band(a); 3] {
            self.add_surface(first, &[a, b, c, d]);
            if let Some(plane) = self.mesh.sort_planes.last_mut() {
                *plane = self.base.sort_planes[first + 1];
            }
        } else {
            self.cut_triangle(first);
            middle = self.count_triangles();
            self.cut_triangle(first + 1);
        }
        self.mesh
            .add_partition([a, c], [start, middle, middle, self.count_triangles()]);
    }

    /// Adds the polygons and walls of `triangle`, from its lowest band to its highest.
    fn cut_triangle(&mut self, triangle: usize) {
        let corners = self.base.triangles[triangle];
        let get_band = |corner: usize| self.bands[corners[corner] as usize] as usize;
        let bands = [get_band(0), get_band(1), get_band(2), get_band(0)];
        let (min_band, max_band) = (
            bands[0].min(bands[1]).min(bands[2]),
            bands[0].max(bands[1]).max(bands[2]),
        );
        let mut start = self.count_triangles();
        // Each cut vertex on the boundary adds one triangle.
        let end = start
            + 1
            + 2 * (self.levels.count_vertices_below(max_band)
                - self.levels.count_vertices_below(min_band));
        for band in min_band..max_band + 1 {
            // Walk the boundary of the triangle, and collect the vertices that belong to `band`.
            let (mut polygon, mut length) = ([0; 5], 0);
            let mut add_vertex = |vertex| {
                polygon[length] = vertex;
                length += 1;
            };
            // The wall under this band: its bottom on the descending and on the ascending edge,
            // then its top on the ascending and on the descending edge.
            let mut wall = [0; 4];
            for corner in 0..3 {
                let (from, to) = (bands[corner], bands[corner + 1]);
                if from == band {
                    add_vertex(corners[corner]);
                }
                let is_ascending = from < to;
                for is_lower_limit in [is_ascending, !is_ascending] {
                    let level = band.wrapping_sub(usize::from(is_lower_limit));
                    if !(from.min(to)..from.max(to)).contains(&level) {
                        continue;
                    }
                    let first_vertex = self.first_cut_vertices[3 * triangle + corner];
                    let [bottom, top] = self.levels.levels[level].vertex_offsets;
                    let (bottom, top) = (
                        first_vertex.wrapping_add(bottom),
                        first_vertex.wrapping_add(top),
                    );
                    add_vertex(if is_lower_limit { top } else { bottom });
                    if is_lower_limit {
                        let index = usize::from(is_ascending);
                        (wall[index], wall[3 - index]) = (bottom, top);
                    }
                }
            }
            let polygon = &polygon[..length];
            let wall_start = self.count_triangles();
            if wall[0] != wall[3] {
                self.add_facet(
                    triangle,
                    FacetKind::Wall,
                    &wall,
                    self.compute_height(polygon),
                );
            }
            // Bands without a wall between them are coplanar, unless they follow the sphere.
            if wall[0] != wall[3] || self.is_spherical && wall_start > start {
                let wall_end = self.count_triangles();
                self.mesh
                    .add_partition([wall[0], wall[1]], [start, wall_start, wall_end, end]);
                start = wall_end;
            }
            self.add_surface(triangle, polygon);
            for corner in 2..if self.is_spherical { length - 1 } else { 0 } {
                let (first, last) = (start + corner as u32 - 2, self.count_triangles());
                self.mesh.add_partition(
                    [polygon[0], polygon[corner]],
                    [first, first + 1, first + 1, last],
                );
            }
        }
    }

    /// Returns the height that determines the colour of `polygon`.
    fn compute_height(&self, polygon: &[u32]) -> f32 {
        let sum: f32 = polygon
            .iter()
            .map(|&vertex| self.heights[vertex as usize])
            .sum();
        self.profile
            .get_color_height(self.profile.quantize(sum / polygon.len() as f32))
    }

    fn add_surface(&mut self, base_triangle: usize, polygon: &[u32]) {
        self.add_facet(
            base_triangle,
            FacetKind::Surface,
            polygon,
            self.compute_height(polygon),
        );
    }

    fn add_facet(&mut self, base_triangle: usize, kind: FacetKind, polygon: &[u32], height: f32) {
        self.mesh
            .add_fan(polygon, self.base.face_of[base_triangle], kind, height);
        if let Some(&plane) = self.base.sort_planes.get(base_triangle) {
            self.mesh
                .sort_planes
                .resize(self.mesh.triangles.len(), plane);
        }
    }

    fn count_triangles(&self) -> u32 {
        self.mesh.triangles.len() as u32
    }
}
