//! Face culling and flat shading, four triangles at a time.

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, u32x4};

use super::clip::ClipRect;
use super::depth_sort::DepthSorter;
use crate::geometry::mesh::Mesh;
use crate::geometry::prepared_mesh::{PreparedMesh, gather_corners};
use crate::image::Color;
use crate::image::packing::{pack_colors, unpack_colors};
use crate::math::simd::{splat, splat_bits};
use crate::shading::light::Light;
use crate::view::camera::Camera;

/// The maximum vertex count of a face: a hexagon.
const MAX_FACE_VERTICES: usize = 6;

/// The orientation of a face relative to the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    /// Its outside is visible.
    Front,
    /// Its inside is visible, through a translucent mesh.
    Back,
}

impl Facing {
    /// Returns the factor that turns outward normals towards the eye.
    pub(crate) fn normal_sign(self) -> f32 {
        if self == Self::Front { 1.0 } else { -1.0 }
    }
}

/// The triangles of one [`Facing`] that remain after culling, with their flat-shaded colours.
#[derive(Default)]
pub struct CulledFaces {
    /// One a triangle of the mesh: lit and opaque, or transparent if the triangle is culled.
    pub colors: Vec<Color>,
    /// The remaining triangles, back to front. Empty for a convex mesh, which needs no order.
    pub order: Vec<u32>,
}

impl CulledFaces {
    /// Keeps the triangles that have `facing`, and lights their `albedo` at the face centre.
    #[inline(never)]
    pub(super) fn cull_and_light(
        &mut self,
        model: &PreparedMesh,
        albedo: &[Color],
        camera: &Camera,
        light: &Light,
        facing: Facing,
    ) {
        self.colors.resize(albedo.len(), Color::TRANSPARENT);
        let (quads, albedo) = (self.colors.as_chunks_mut().0, albedo.as_chunks().0);
        let inversion = splat_bits(if facing == Facing::Front { 0 } else { u32::MAX });
        let normal_sign = splat(facing.normal_sign());
        for (quad_index, (colors, planes)) in quads.iter_mut().zip(&model.planes).enumerate() {
            let mask = cast::<_, u32x4>(camera.front_facing_mask(planes.normal, planes.offset))
                ^ inversion;
            *colors = [Color::TRANSPARENT; 4];
            if cast::<_, f32x4>(mask).any() {
                let (facets, (rgb, alpha)) =
                    (&model.facets[quad_index], unpack_colors(albedo[quad_index]));
                let lit = light.shade(rgb, facets.normal * normal_sign, facets.center);
                *colors = cast(cast::<_, u32x4>(pack_colors(lit.clamp_rgb(), alpha)) & mask);
            }
        }
        self.colors.truncate(model.mesh.triangles.len());
    }

    /// View-frustum culling: removes the triangles whose bounding box lies outside `clip_rect`.
    pub(super) fn cull_outside(&mut self, mesh: &Mesh, points: &[Vec2], clip_rect: &ClipRect) {
        for (triangle, color) in self.colors.iter_mut().enumerate() {
            if color.a != 0 {
                let [a, b, c] = gather_corners(mesh, points, triangle);
                if !clip_rect.intersects(a.min(b).min(c), a.max(b).max(c)) {
                    *color = Color::TRANSPARENT;
                }
            }
        }
    }

    pub(super) fn sort_by_depth(
        &mut self,
        model: &PreparedMesh,
        camera: &Camera,
        sorter: &mut DepthSorter,
    ) {
        if model.can_self_occlude() {
            let colors = &self.colors[..];
            sorter.update_keys(&model.mesh, camera.eye, false);
            sorter.sort(&mut self.order, |triangle| colors[triangle].a != 0);
        } else {
            self.order.clear();
        }
    }

    #[inline(always)]
    pub fn contains(&self, triangle: usize) -> bool {
        self.colors[triangle].a != 0
    }

    /// Visits the triangles back to front.
    pub fn for_each_triangle(&self, visit: &mut dyn FnMut(usize)) {
        for &triangle in &self.order {
            visit(triangle as usize);
        }
        if self.order.is_empty() {
            (0..self.colors.len())
                .filter(|&triangle| self.contains(triangle))
                .for_each(visit);
        }
    }

    /// Merges consecutive triangles of a fan into one outline. Visits each outline back to front,
    /// with the index of its first triangle.
    pub(super) fn for_each_fan(
        &self,
        mesh: &Mesh,
        points: &[Vec2],
        visit: &mut dyn FnMut(usize, &[Vec2]),
    ) {
        let mut outline = [Vec2::ZERO; MAX_FACE_VERTICES];
        let (mut first, mut length) = (0, 0);
        self.for_each_triangle(&mut |triangle| {
            let [a, b, c] = gather_corners(mesh, points, triangle);
            let continues_fan =
                length > 0 && triangle == first + length - 2 && mesh.continues_fan(triangle);
            if !continues_fan {
                if length > 0 {
                    visit(first, &outline[..length]);
                }
                (outline[0], outline[1], first, length) = (a, b, triangle, 2);
            }
            outline[length] = c;
            length += 1;
        });
        if length > 0 {
            visit(first, &outline[..length]);
        }
    }
}
