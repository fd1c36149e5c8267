//! Decals: a texture applied to the front half of the mesh by planar projection along z.

use glam::{Vec2, Vec3};
use wide::f32x4;

use crate::image::Color;
use crate::image::mip_level::{MipLevel, SUBTEXEL_STEPS, WrapMode};
use crate::image::texture::Texture;
use crate::image::uniformity::{BLOCK_SIZE, UniformityMap};
use crate::math::simd::{Vec3x4, max_zero, round_to_u32, saturate, splat};

/// The distance from the centre of the decal to its corners, as a fraction of the mesh's radius.
const HALF_DIAGONAL: f32 = 0.8;
/// The selected mip level has at least this many texels for each pixel.
const MIN_TEXEL_DENSITY: f32 = 0.8;

/// Returns the width and height of `texture` as a decal on a mesh of `radius`.
pub fn compute_decal_size(texture: &Texture, radius: f32) -> Vec2 {
    texture.size().normalize() * (2.0 * HALF_DIAGONAL * radius)
}

/// A decal with its mip level selected for one frame.
#[derive(Clone, Copy)]
pub struct Decal<'a> {
    mip_level: &'a MipLevel,
    uniformity: &'a UniformityMap,
    /// In mesh space.
    half_size: Vec2,
    pixels_per_unit: f32,
}

impl<'a> Decal<'a> {
    /// Centres `texture` on a mesh of `radius` that is drawn at `pixels_per_unit`.
    pub fn new(texture: &'a Texture, radius: f32, pixels_per_unit: f32) -> Self {
        let size = compute_decal_size(texture, radius);
        let min_size = size.max_element() * pixels_per_unit * MIN_TEXEL_DENSITY;
        Self {
            mip_level: texture.select_mip_level(min_size),
            uniformity: texture.select_uniformity_map(min_size),
            half_size: size / 2.0,
            pixels_per_unit,
        }
    }

    /// Tests the bounding box of a mesh-space triangle against the projection volume.
    pub fn intersects(&self, [a, b, c]: [Vec3; 3]) -> bool {
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        let axis_distance = min.truncate().max(-max.truncate());
        max.z > 0.0
            && axis_distance
                .cmplt(self.half_size + 1.0 / self.pixels_per_unit)
                .all()
    }

    /// Returns whether the decal is transparent on a mesh-space triangle and within a pixel of it.
    pub fn is_transparent_on(&self, [a, b, c]: [Vec3; 3]) -> bool {
        let margin = 1.0 / self.pixels_per_unit;
        let (min, max) = (a.min(b).min(c) - margin, a.max(b).max(c) + margin);
        self.find_uniform_color(&Vec3x4::splat(min), &Vec3x4::splat(max))
            .is_some_and(|color| color.a == 0)
    }

    /// Returns the colour of the decal, if it is the same throughout the bounding box of the
    /// mesh-space positions in `first` and `last`. It is premultiplied.
    #[inline(never)]
    pub fn find_uniform_color(&self, first: &Vec3x4, last: &Vec3x4) -> Option<Color> {
        // How far the box extends to the left, top, right and bottom of the decal's centre.
        let [a, b, c, d] = f32x4::transpose([
            -first.x.fast_min(last.x),
            first.y.fast_max(last.y),
            first.x.fast_max(last.x),
            -first.y.fast_min(last.y),
        ]);
        let extents = a.fast_max(b).fast_max(c.fast_max(d));
        let Vec2 { x, y } = self.half_size;
        let half_size = f32x4::from_array([x, y, x, y]);
        let (x, y) = (self.mip_level.width as f32, self.mip_level.height as f32);
        let size = f32x4::from_array([x, y, x, y]);
        let coordinates =
            f32x4::HALF + extents * f32x4::from_array([-0.5, -0.5, 0.5, 0.5]) / half_size;
        let texels = round_to_u32(max_zero(coordinates * size - f32x4::HALF).floor())
            .min(round_to_u32(size - f32x4::ONE));
        if !self
            .uniformity
            .is_uniform((texels >> BLOCK_SIZE.ilog2()).to_array())
        {
            return None;
        }
        let [column, row, ..] = texels.to_array();
        let color = self.mip_level.get_row(row as usize)[column as usize];
        let inset = (half_size - extents).fast_min(first.z.fast_min(last.z));
        (color.a == 0
            || (inset * splat(self.pixels_per_unit))
                .simd_gt(f32x4::HALF)
                .all())
        .then_some(color)
    }

    /// Replaces each mesh-space position in `fragments` with what compositing the decal adds to `albedo`
    /// there, multiplied by `gain`. Returns `false` if all of that is zero.
    ///
    /// Two short loops overlap their iterations in the processor, which one long loop does not.
    #[inline(never)]
    pub fn compute_changes(
        &self,
        fragments: &mut [Vec3x4],
        albedo: &Vec3x4,
        gain: &Vec3x4,
    ) -> bool {
        let size =
            Vec2::new(self.mip_level.width as f32, self.mip_level.height as f32) * SUBTEXEL_STEPS;
        let (scale, center) = (size / (2.0 * self.half_size), (size - SUBTEXEL_STEPS) / 2.0);
        for fragment in fragments.iter_mut() {
            let Vec3x4 { x, y, z } = *fragment;
            let inset =
                (splat(self.half_size.x) - x.abs()).fast_min(splat(self.half_size.y) - y.abs());
            let border_coverage =
                saturate(inset.fast_min(z) * splat(self.pixels_per_unit) + f32x4::HALF);
            *fragment = Vec3x4::new(
                splat(center.x) + x * splat(scale.x),
                splat(center.y) - y * splat(scale.y),
                border_coverage * splat(1.0 / SUBTEXEL_STEPS),
            );
        }
        let (sampler, albedo) = (
            self.mip_level.create_sampler(WrapMode::Clamp),
            *albedo * splat(1.0 / 255.0),
        );
        let mut has_changes = false;
        for fragment in fragments {
            let Vec3x4 { x, y, z: weight } = *fragment;
            if weight.simd_gt(f32x4::ZERO).any()
                && let Some((rgb, alpha)) = sampler.sample(x, y)
            {
                *fragment = (rgb - albedo * alpha) * *gain * weight;
                has_changes = true;
            } else {
                *fragment = Vec3x4::default();
            }
        }
        has_changes
    }

    /// Composites the decal, with an anti-aliased border, over `albedo` at four mesh-space positions.
    #[inline(always)]
    pub fn composite_over(&self, albedo: Vec3x4, position: Vec3x4) -> Vec3x4 {
        let mut fragments = [position];
        self.compute_changes(&mut fragments, &albedo, &Vec3x4::splat(Vec3::ONE));
        albedo + fragments[0]
    }
}
