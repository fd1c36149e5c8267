//! Equirectangular colour maps: box-filtered over each face, or bilinear at each pixel.

use std::f32::consts::TAU;

use glam::Vec3;
use wide::f32x4;

use crate::geometry::mesh::Mesh;
use crate::geometry::prepared_mesh::gather_corners;
use crate::image::Color;
use crate::image::equirectangular::SphericalLevel;
use crate::image::packing::pack_opaque;
use crate::image::texture::Texture;
use crate::math::simd::{LANE_INDICES, Vec3x4, splat};

/// The selected mip level has at least this many texels for each pixel or sample.
const MIN_TEXEL_DENSITY: f32 = 0.8;
/// The number of four-lane vectors that are sampled together.
const BATCH_LENGTH: usize = 8;
/// The approximate number of samples for the face means of a whole mesh.
const SAMPLE_BUDGET: f32 = 500_000.0;

/// One mip level of a colour map.
#[derive(Clone, Copy)]
pub struct ColorMap<'a>(&'a SphericalLevel);

impl<'a> ColorMap<'a> {
    /// Selects the mip level for `samples_per_radian` along the surface.
    pub fn new(texture: &'a Texture, samples_per_radian: f32) -> Self {
        Self(texture.select_spherical_level(TAU * samples_per_radian * MIN_TEXEL_DENSITY))
    }

    /// Composites the map, scaled by `gain`, over `albedos` at the mesh-space `positions`.
    #[inline(never)]
    pub fn composite_over(self, albedos: &mut [Vec3x4], positions: &[Vec3x4], gain: f32x4) {
        let mut samples = [Default::default(); BATCH_LENGTH];
        for (albedos, positions) in albedos
            .chunks_mut(BATCH_LENGTH)
            .zip(positions.chunks(BATCH_LENGTH))
        {
            self.0.sample_all(positions, &mut samples);
            for (albedo, &(rgb, alpha)) in albedos.iter_mut().zip(&samples) {
                *albedo = *albedo * (f32x4::ONE - alpha * splat(1.0 / 255.0)) + rgb * gain;
            }
        }
    }
}

/// The mean of a colour map over each face: premultiplied RGBA and the total weight.
pub struct FaceMeans(Vec<(f32x4, f32)>);

impl FaceMeans {
    /// Integrates `texture` over the surface facets of `mesh` by stratified sampling.
    pub fn new(texture: &Texture, mesh: &Mesh) -> Self {
        // Each triangle is sampled on a square grid, whose side is a multiple of the four lanes.
        let triangle_count = mesh.triangles.len() as f32;
        let grid_size = 4.0 * ((SAMPLE_BUDGET / triangle_count).sqrt() / 4.0).ceil();
        let ColorMap(level) =
            ColorMap::new(texture, grid_size * (triangle_count / (2.0 * TAU)).sqrt());
        let mut grid = Vec::new();
        for row in 0..grid_size as u32 {
            // The square root maps the unit square onto the triangle with uniform density.
            let t = splat(((row as f32 + 0.5) / grid_size).sqrt());
            for quad_index in 0..grid_size as u32 / 4 {
                let s = (splat(4.0 * quad_index as f32 + 0.5) + LANE_INDICES) / splat(grid_size);
                grid.push([s, t]);
            }
        }
        let mut positions = vec![Vec3x4::default(); grid.len()];
        let mut samples = vec![Default::default(); grid.len()];
        // Scaling to about unit size keeps the areas within the range of `f32`.
        let scale = mesh.positions[0].length_recip();
        let mut sums = vec![(f32x4::ZERO, f32::MIN_POSITIVE); mesh.face_count];
        for triangle in (0..mesh.triangles.len()).filter(|&triangle| !mesh.is_wall(triangle)) {
            let [a, b, c] =
                gather_corners(mesh, &mesh.positions, triangle).map(|corner| corner * scale);
            let area = (b - a).cross(c - a).length();
            let (a, b, c) = (Vec3x4::splat(a), Vec3x4::splat(b), Vec3x4::splat(c));
            let (sum, total_weight) = &mut sums[mesh.face_of[triangle] as usize];
            for (position, &[s, t]) in positions.iter_mut().zip(&grid) {
                *position = a.lerp(b.lerp(c, s), t);
            }
            level.sample_all(&positions, &mut samples);
            for &(rgb, alpha) in &samples {
                let [a, b, c, d] = f32x4::transpose([rgb.x, rgb.y, rgb.z, alpha]);
                *sum += (a + b + c + d) * splat(area);
                *total_weight += 4.0 * area;
            }
        }
        Self(sums)
    }

    /// Composites the mean of `face` over the opaque `color`.
    pub fn composite_over(&self, color: Color, face: usize) -> Color {
        let (sum, total_weight) = self.0[face];
        let [r, g, b, alpha] = (sum / splat(total_weight)).to_array();
        pack_opaque(color.to_rgb() * (1.0 - alpha / 255.0) + Vec3::new(r, g, b))
    }
}
