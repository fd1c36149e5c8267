//! Resolves [`Options`] into the parameter struct of each pipeline stage.

use glam::{Vec2, Vec3};

use super::table::Options;
use crate::frame::edges::EdgeStyle;
use crate::geometry::counts::count_faces;
use crate::geometry::params::MeshParams;
use crate::geometry::shape::ShapeParams;
use crate::geometry::terrain::height_source::HeightSource;
use crate::geometry::terrain::procedural::NoiseParams;
use crate::geometry::terrain::profile::Profile;
use crate::image::Color;
use crate::shading::earth;
use crate::shading::light::LightParams;
use crate::shading::material::{AlbedoParams, Material, Shading};
use crate::shading::pattern::{Pattern, height};
use crate::shading::variation::ColorVariation;
use crate::view::camera::CameraParams;

impl Options {
    pub(crate) fn to_mesh_params(&self) -> MeshParams {
        let is_colored_by_height = self.pattern == Pattern::Height;
        MeshParams {
            base: ShapeParams {
                shape: self.shape,
                frequency: self.frequency,
                method: self.method,
                roundness: self.roundness,
                sides: self.sides,
                segments: self.segments,
                size: self.size,
            },
            radius: self.radius,
            height_source: (self.relief > 0.0
                || is_colored_by_height
                || !self.heights.is_empty()
                || self.uses_earth())
            .then(|| self.to_height_source()),
            profile: Profile {
                relief: self.relief,
                terraces: self.terraces,
                contours: self.contours,
                color_band_count: match self.palette.len() {
                    _ if !(is_colored_by_height && self.contours) => 0,
                    0 if self.uses_earth() => earth::DEFAULT_PALETTE.len(),
                    _ => height::resolve_palette(&self.palette).len(),
                },
                is_land_uncut: self.uses_earth(),
            },
            jitter: self.jitter,
            jitter_seed: if self.jitter > 0.0 { self.seed } else { 0 },
            face_inset: self.face_inset,
            is_inset_land_only: self.face_inset > 0.0
                && is_colored_by_height
                && self.face_colors.is_empty()
                && (self.uses_earth()
                    || height::is_sea_uniform(&self.palette, self.color.opaque())),
        }
    }

    pub(crate) fn to_height_source(&self) -> HeightSource {
        let sea_level = self.sea_level;
        if !self.heights.is_empty() {
            HeightSource::Array(self.heights.clone())
        } else if let Some(texture) = self.height_map.clone() {
            HeightSource::Map { texture, sea_level }
        } else if self.uses_earth() {
            HeightSource::Earth
        } else {
            HeightSource::Noise(NoiseParams {
                seed: self.seed,
                sea_level,
                scale: self.noise_scale,
                phase: self.noise_phase,
            })
        }
    }

    #[inline(never)]
    pub(crate) fn count_faces(&self) -> usize {
        count_faces(&self.to_mesh_params().base)
    }

    pub(crate) fn to_albedo_params(&self) -> AlbedoParams {
        AlbedoParams {
            color: self.color,
            pattern: self.pattern,
            palette: self.palette.clone(),
            face_colors: self.face_colors.clone(),
            color_map: self.color_map.clone(),
            is_earth: self.uses_earth(),
            country_colors: self.country_colors.clone(),
            variation: ColorVariation {
                amount: self.color_variation,
                seed: self.seed,
            },
        }
    }

    /// Returns the albedo that the renderer caches. Smooth shading composites the colour map per pixel,
    /// so the face means of a translucent map must not show through it.
    pub(crate) fn to_cached_albedo_params(&self) -> AlbedoParams {
        let mut params = self.to_albedo_params();
        params
            .color_map
            .take_if(|texture| self.shading == Shading::Smooth && !texture.is_opaque());
        params
    }

    pub(crate) fn to_material(&self) -> Material {
        Material {
            albedo: self.to_albedo_params(),
            decal: self.decal.clone(),
            has_labels: !self.face_labels.is_empty(),
            shading: self.shading,
            opacity: self.opacity * self.color.opacity(),
        }
    }

    pub(crate) fn to_light_params(&self) -> LightParams {
        let to_intensity = |color: Color| color.to_rgb() / 255.0 * color.opacity();
        let (ambient, diffuse, specular) = match self.shading {
            Shading::None => (Vec3::ONE, Vec3::ZERO, 0.0),
            _ => (
                to_intensity(self.ambient_color) * self.ambient,
                to_intensity(self.diffuse_color) * self.diffuse,
                self.specular,
            ),
        };
        LightParams {
            azimuth: self.light_azimuth,
            elevation: self.light_elevation,
            distance: self.light_distance,
            ambient,
            diffuse,
            wrap: self.wrap,
            specular,
            specular_color: self.light_color,
            shininess: self.shininess,
            rim: self.rim_light,
            rim_color: self.atmosphere_color,
        }
    }

    pub(crate) fn to_camera_params(&self) -> CameraParams {
        CameraParams {
            yaw: self.yaw,
            pitch: self.pitch,
            roll: self.roll,
            projection: self.projection,
            distance: self.camera_distance,
            fit: self.fit,
            zoom: self.zoom,
            offset: Vec2::new(self.offset_x, self.offset_y),
        }
    }

    pub(crate) fn to_edge_style(&self) -> EdgeStyle {
        EdgeStyle {
            edges: self.edges,
            color: self.edge_color,
            width: self.edge_width,
        }
    }
}
