//! Materials, and the albedo (unlit colour) that they give each face.

use std::sync::Arc;

use glam::Vec3;

use super::color_map::FaceMeans;
use super::countries::CountryPainter;
use super::earth::EarthPalette;
use super::pattern::{Pattern, ProceduralPattern, height, sides};
use super::variation::ColorVariation;
use crate::geometry::earth::Earth;
use crate::geometry::facet::FacetKind;
use crate::geometry::mesh::{Mesh, find_nearest_side};
use crate::image::Color;
use crate::image::packing::pack_opaque;
use crate::image::texture::Texture;
use crate::keyword::keyword_enum;
use crate::math::simd::Vec3x4;

keyword_enum! {
    /// The rate at which lighting is evaluated.
    Shading for "shading" {
        /// Once a face, with the face normal.
        Flat = "flat",
        /// Once a pixel, with interpolated vertex normals (Phong shading).
        Smooth = "smooth",
        /// Unlit: the albedo is the final colour.
        None = "none",
    }
}

/// The surface properties of a mesh.
#[derive(Clone)]
pub struct Material {
    pub albedo: AlbedoParams,
    pub decal: Option<Arc<Texture>>,
    pub has_labels: bool,
    pub shading: Shading,
    /// From 0 to 1, including the alpha of `color`.
    pub opacity: f32,
}

/// Everything that determines the albedo of a mesh's faces, and therefore the key of their cache.
/// Each field has the meaning of the option with the same name.
#[derive(Clone, PartialEq)]
pub struct AlbedoParams {
    pub color: Color,
    pub pattern: Pattern,
    pub palette: Arc<[Color]>,
    pub face_colors: Arc<[Color]>,
    pub color_map: Option<Arc<Texture>>,
    pub variation: ColorVariation,
    /// Whether the terrain is the Earth, whose land cover replaces the height bands.
    pub is_earth: bool,
    pub country_colors: Arc<[(String, Color)]>,
}

impl Material {
    /// Returns whether the colour can vary within a face.
    pub fn is_per_pixel(&self) -> bool {
        self.shading == Shading::Smooth || self.decal.is_some() || self.has_labels
    }
}

impl AlbedoParams {
    /// Returns the pattern, if it is in use and can be evaluated at any point.
    pub fn to_procedural_pattern(&self) -> Option<ProceduralPattern> {
        ProceduralPattern::new(self.pattern, &self.palette).filter(|_| self.face_colors.is_empty())
    }

    /// Returns the colour map, unless `face_colors` overrides it.
    pub fn get_color_map(&self) -> Option<&Texture> {
        self.color_map
            .as_deref()
            .filter(|_| self.face_colors.is_empty())
    }

    /// Computes `face_colors`, or else the pattern at the centre of each face.
    fn compute_pattern_colors(&self, mesh: &Mesh) -> Vec<Color> {
        if !self.face_colors.is_empty() {
            return self.face_colors.to_vec();
        }
        let mut colors = vec![self.color.opaque(); mesh.face_count];
        if self.pattern == Pattern::Height {
            let directions = if self.is_earth {
                mesh.compute_face_directions()
            } else {
                Vec::new()
            };
            for (face, (color, &height)) in colors.iter_mut().zip(&mesh.heights).enumerate() {
                *color = self.get_height_color(height, directions.get(face).copied(), mesh);
            }
        } else if self.pattern != Pattern::Solid {
            let pattern = self.to_procedural_pattern();
            for (color, direction) in colors.iter_mut().zip(mesh.compute_face_directions()) {
                *color = match &pattern {
                    Some(pattern) => {
                        // The bias breaks ties consistently for centres on a pattern boundary.
                        let direction = Vec3x4::splat(direction + Vec3::splat(1e-5));
                        pack_opaque(
                            pattern
                                .evaluate(direction, ProceduralPattern::UNFILTERED)
                                .lane(0),
                        )
                    }
                    None => {
                        sides::get_color(find_nearest_side(&mesh.sides, direction), &self.palette)
                    }
                };
            }
        }
        colors
    }

    /// Computes the opaque albedo of each triangle, padded with transparent to a multiple of four.
    pub fn compute_triangle_colors(&self, mesh: &Mesh) -> Vec<Color> {
        let face_colors = self.compute_pattern_colors(mesh);
        let map_means = self
            .get_color_map()
            .map(|texture| FaceMeans::new(texture, mesh));
        let is_colored_by_height = self.pattern == Pattern::Height && self.face_colors.is_empty();
        let mut colors = vec![Color::TRANSPARENT; mesh.triangles.len().next_multiple_of(4)];
        for (triangle, (color, &face)) in colors.iter_mut().zip(&mesh.face_of).enumerate() {
            *color = match mesh.tags.get(triangle) {
                // The gaps between the Earth's tiles show its sea, so that `palette` recolours both.
                Some(tag)
                    if tag.kind == FacetKind::Base && self.is_earth && is_colored_by_height =>
                {
                    self.get_height_color(tag.height.min(0.0), None, mesh)
                }
                Some(tag) if tag.kind == FacetKind::Base => self.color.opaque(),
                // All the land of a face has the same land cover.
                Some(tag)
                    if is_colored_by_height
                        && !(self.is_earth
                            && tag.height > 0.0
                            && mesh.heights[face as usize] > 0.0) =>
                {
                    let color = self.get_height_color(
                        tag.height,
                        Some(mesh.positions[mesh.triangles[triangle][0] as usize]),
                        mesh,
                    );
                    self.finish_color(color, face, map_means.as_ref())
                }
                _ => self.finish_color(face_colors[face as usize], face, map_means.as_ref()),
            };
        }
        if !self.country_colors.is_empty()
            && let Some(earth) = Earth::get()
        {
            let countries = CountryPainter::new(earth, mesh, &self.country_colors);
            for (triangle, (color, &face)) in colors.iter_mut().zip(&mesh.face_of).enumerate() {
                let height = mesh.get_height(triangle);
                // The gap around an inset face keeps the colour of the sea.
                if height <= 0.0 || mesh.get_kind(triangle) != FacetKind::Base {
                    countries.paint(color, face as usize, height);
                }
            }
        }
        colors
    }

    /// Computes the opaque albedo of each face.
    pub fn compute_face_colors(&self, mesh: &Mesh) -> Vec<Color> {
        let mut colors = self.compute_pattern_colors(mesh);
        let map_means = self
            .get_color_map()
            .map(|texture| FaceMeans::new(texture, mesh));
        for (face, color) in (0..).zip(&mut colors) {
            *color = self.finish_color(*color, face, map_means.as_ref());
        }
        if !self.country_colors.is_empty()
            && let Some(earth) = Earth::get()
        {
            let countries = CountryPainter::new(earth, mesh, &self.country_colors);
            for (face, color) in colors.iter_mut().enumerate() {
                countries.paint(color, face, mesh.heights[face]);
            }
        }
        colors
    }

    /// Returns the colour of the `height` pattern. Only the Earth's land depends on `position`.
    #[inline(never)]
    fn get_height_color(&self, height: f32, position: Option<Vec3>, mesh: &Mesh) -> Color {
        if !self.is_earth {
            return height::get_color(height, &self.palette);
        }
        let palette = EarthPalette::new(&self.palette, &self.color);
        match (position, Earth::get()) {
            (Some(position), Some(earth)) if height > 0.0 => {
                palette.get_land_color(earth, position, height, mesh.face_count)
            }
            _ => palette.get_sea_color(height),
        }
    }

    /// Applies the colour map and then the variation to the pattern's `color` on `face`.
    #[inline]
    fn finish_color(&self, color: Color, face: u32, map_means: Option<&FaceMeans>) -> Color {
        let color = map_means.map_or(color.opaque(), |means| {
            means.composite_over(color, face as usize)
        });
        self.variation.apply(color, face)
    }
}
