//! Per-pixel shading: smooth lighting, procedural patterns, textures and labels. The back ends
//! interpolate the vertex attributes; this module is the fragment shader that colours them.

use glam::Vec3;
use wide::f32x4;

use super::color_map::ColorMap;
use super::decal::Decal;
use super::label::{Label, LabelSampler, Labels, get_text_color};
use super::light::Light;
use super::material::{Material, Shading};
use super::pattern::ProceduralPattern;
use super::variation::ColorVariation;
use crate::geometry::facet::FacetKind;
use crate::geometry::prepared_mesh::{PreparedMesh, gather_corners};
use crate::image::Color;
use crate::image::packing::pack_opaque;
use crate::math::simd::{LANE_INDICES, Vec3x4, splat};
use crate::view::camera::Camera;

/// The uniforms for shading one side of a mesh in one frame.
#[derive(Clone, Copy)]
pub struct SurfaceShader<'a> {
    model: &'a PreparedMesh,
    /// One a triangle.
    albedo: &'a [Color],
    light: &'a Light,
    pub is_smooth: bool,
    /// `None` where faces keep their own normal.
    vertex_normals: Option<&'a [Vec3]>,
    /// −1 for back faces, which are lit from inside.
    normal_sign: f32,
    pattern: Option<ProceduralPattern>,
    variation: ColorVariation,
    color_map: Option<ColorMap<'a>>,
    decal: Option<Decal<'a>>,
    labels: Labels<'a>,
    eye: Vec3,
    /// The image scale at the point of the bounding sphere that is nearest to the eye.
    pixels_per_unit: f32,
}

/// A [`SurfaceShader`] specialised for one triangle.
#[derive(Clone, Copy)]
pub struct TriangleShader<'a> {
    /// The vertex attributes, in mesh space.
    pub positions: [Vec3; 3],
    pub normals: [Vec3; 3],
    /// `None` where the pattern is constant over the triangle.
    pub pattern: Option<&'a ProceduralPattern>,
    /// See [`ProceduralPattern::inverse_filter_width`]. Unfiltered until a back end sets it.
    pub inverse_filter_width: f32x4,
    albedo: Vec3x4,
    /// The colour variation, which `albedo` already includes.
    gain: f32x4,
    color_map: Option<ColorMap<'a>>,
    decal: Option<Decal<'a>>,
    label: Option<LabelSampler<'a>>,
    light: &'a Light,
    /// The centre of the face, if lighting is flat.
    flat_position: Option<Vec3x4>,
}

impl<'a> SurfaceShader<'a> {
    /// Returns `None` if `material` gives every face one colour.
    pub fn new(
        model: &'a PreparedMesh,
        albedo: &'a [Color],
        material: &'a Material,
        labels: Labels<'a>,
        light: &'a Light,
        camera: &Camera,
        normal_sign: f32,
    ) -> Option<Self> {
        let is_smooth = material.shading == Shading::Smooth;
        let pixels_per_unit = camera.scale * camera.perspective_scale(camera.eye);
        let radius = model.half_extent.min_element();
        material.is_per_pixel().then(|| Self {
            model,
            albedo,
            light,
            is_smooth,
            vertex_normals: (is_smooth && !model.mesh.has_hard_edges)
                .then(|| model.vertex_normals()),
            normal_sign,
            variation: material.albedo.variation,
            color_map: material
                .albedo
                .get_color_map()
                .filter(|_| is_smooth)
                .map(|texture| ColorMap::new(texture, pixels_per_unit)),
            labels,
            eye: camera.eye,
            pattern: material
                .albedo
                .to_procedural_pattern()
                .filter(|_| is_smooth),
            decal: material
                .decal
                .as_ref()
                .map(|texture| Decal::new(texture, radius, pixels_per_unit)),
            pixels_per_unit,
        })
    }

    /// Returns whether there is a decal or a per-pixel colour map.
    pub fn has_textures(&self) -> bool {
        self.decal.is_some() || self.color_map.is_some()
    }

    pub fn has_pattern_boundaries(&self) -> bool {
        self.pattern
            .as_ref()
            .is_some_and(ProceduralPattern::has_boundaries)
    }

    /// Returns the part of the shading that vector graphics can express.
    pub fn without_textures(mut self) -> Self {
        (self.color_map, self.decal, self.labels.font) = (None, None, None);
        self
    }

    pub fn find_label(&self, triangle: usize) -> Option<&'a Label> {
        self.labels.find(self.model, triangle)
    }

    /// Returns the label on `triangle`, and the lit colour of its text at its centre.
    pub fn shade_label(&self, triangle: usize) -> Option<(&'a Label, Color)> {
        let label = self.find_label(triangle)?;
        let normal = self.model.facet_normal(triangle) * self.normal_sign;
        let albedo = Vec3x4::splat(get_text_color(self.albedo[triangle]).to_rgb());
        let shader = TriangleShader::from_albedo(self.light, albedo);
        let color = shader.shade(Vec3x4::splat(label.center), Vec3x4::splat(normal));
        Some((label, pack_opaque(color.lane(0))))
    }

    /// Returns one shader for the whole mesh, if the mesh is convex, its normals are its positions, and
    /// the colour depends on nothing else. Patterns are unfiltered.
    pub fn specialize_for_sphere(&self) -> Option<TriangleShader<'_>> {
        let mesh = &self.model.mesh;
        let is_sphere = self.vertex_normals.is_some()
            && mesh.has_radial_normals
            && mesh.tags.is_empty()
            && !self.model.can_self_occlude();
        let albedo = &self.albedo[..mesh.triangles.len()];
        let is_continuous = match self.pattern {
            Some(_) => self.variation.amount == 0.0,
            None => albedo
                .iter()
                .all(|color| color.to_bits() == albedo[0].to_bits()),
        };
        let shader = self.specialize(0).filter(|_| {
            is_sphere && is_continuous && !self.has_textures() && self.labels.labels.is_empty()
        })?;
        Some(TriangleShader {
            pattern: self.pattern.as_ref(),
            ..shader
        })
    }

    /// Returns `false` if the flat-shaded colour of `triangle` is exact.
    #[inline(never)]
    pub fn may_vary_over(&self, triangle: usize) -> bool {
        let mesh = &self.model.mesh;
        self.is_smooth
            || self.find_label(triangle).is_some()
            || self.decal.is_some_and(|decal| {
                let corners = gather_corners(mesh, &mesh.positions, triangle);
                decal.intersects(corners) && !decal.is_transparent_on(corners)
            })
    }

    /// Gathers the inputs for `triangle`. Returns `None` if its flat-shaded colour is exact.
    #[inline(never)]
    pub fn specialize(&self, triangle: usize) -> Option<TriangleShader<'_>> {
        let model = self.model;
        let positions = gather_corners(&model.mesh, &model.mesh.positions, triangle);
        let decal = self.decal.filter(|decal| decal.intersects(positions));
        let label = self.labels.font.and_then(|font| {
            let foreshortening = model.facet_normal(triangle).dot(self.eye);
            self.find_label(triangle)?.create_sampler(
                font,
                self.albedo[triangle],
                self.pixels_per_unit,
                foreshortening,
            )
        });
        if !self.is_smooth && decal.is_none() && label.is_none() {
            return None;
        }
        let [a, b, c] = match self
            .vertex_normals
            .filter(|_| !model.mesh.is_wall(triangle))
        {
            Some(normals) => gather_corners(&model.mesh, normals, triangle),
            None => [model.facet_normal(triangle); 3],
        };
        let center = model.facet_center(triangle);
        let filter_radius = model.max_face_radius + 1.0 / self.pixels_per_unit;
        Some(TriangleShader {
            positions,
            normals: [
                a * self.normal_sign,
                b * self.normal_sign,
                c * self.normal_sign,
            ],
            pattern: self.pattern.as_ref().filter(|pattern| {
                model.mesh.get_kind(triangle) != FacetKind::Base
                    && !pattern.is_constant_near(center, filter_radius)
            }),
            inverse_filter_width: ProceduralPattern::UNFILTERED,
            albedo: Vec3x4::splat(self.albedo[triangle].to_rgb()),
            gain: splat(self.variation.get_gain(model.mesh.face_of[triangle])),
            color_map: self
                .color_map
                .filter(|_| model.mesh.get_kind(triangle) != FacetKind::Base),
            decal,
            label,
            light: self.light,
            flat_position: (!self.is_smooth).then(|| Vec3x4::splat(center)),
        })
    }
}

impl<'a> TriangleShader<'a> {
    /// Creates a shader that only lights `albedo`, and has no vertex attributes.
    #[inline(never)]
    fn from_albedo(light: &'a Light, albedo: Vec3x4) -> Self {
        Self {
            positions: [Vec3::ZERO; 3],
            normals: [Vec3::ZERO; 3],
            pattern: None,
            inverse_filter_width: ProceduralPattern::UNFILTERED,
            albedo,
            gain: f32x4::ONE,
            color_map: None,
            decal: None,
            label: None,
            light,
            flat_position: None,
        }
    }

    /// Returns this shader with the pattern replaced by its colour at `position`.
    pub fn with_pattern_at(mut self, position: Vec3) -> Self {
        if let Some(pattern) = self.pattern.take() {
            let direction = Vec3x4::splat(position).normalize();
            self.albedo = pattern.evaluate(direction, ProceduralPattern::UNFILTERED) * self.gain;
        }
        self
    }

    /// If the decal is all that varies over the triangle, returns it, the albedo under it, and the
    /// derivative of the lit colour with respect to the albedo.
    pub fn get_flat_decal(&self) -> Option<(&Decal<'_>, Vec3x4, Vec3x4)> {
        let (decal, position) = (
            self.decal.as_ref().filter(|_| self.label.is_none())?,
            self.flat_position?,
        );
        // Lighting is affine in the albedo, so one black and one unit albedo give its slope.
        let probe = Self::from_albedo(
            self.light,
            Vec3x4::new(LANE_INDICES, LANE_INDICES, LANE_INDICES),
        );
        let colors = probe.shade(position, Vec3x4::splat(self.normals[0]));
        Some((
            decal,
            self.albedo,
            Vec3x4::splat(colors.lane(1) - colors.lane(0)),
        ))
    }

    /// Returns the lit colour of four fragments from their interpolated attributes.
    #[inline(always)]
    pub fn shade(&self, position: Vec3x4, normal: Vec3x4) -> Vec3x4 {
        let mut colors = [self.albedo];
        self.shade_all(&mut colors, &[position], &[normal]);
        colors[0]
    }

    /// Writes the lit colour of each fragment to `colors`. Each stage has its own short loop, whose
    /// iterations overlap in the processor.
    #[inline(never)]
    pub fn shade_all(&self, colors: &mut [Vec3x4], positions: &[Vec3x4], normals: &[Vec3x4]) {
        for (albedo, position) in colors.iter_mut().zip(positions) {
            *albedo = match self.pattern {
                Some(pattern) => {
                    pattern.evaluate(position.normalize(), self.inverse_filter_width) * self.gain
                }
                None => self.albedo,
            };
        }
        if let Some(color_map) = self.color_map {
            color_map.composite_over(colors, positions, self.gain);
        }
        if let Some(decal) = &self.decal {
            for (albedo, &position) in colors.iter_mut().zip(positions) {
                *albedo = decal.composite_over(*albedo, position);
            }
        }
        if let Some(label) = &self.label {
            for (albedo, &position) in colors.iter_mut().zip(positions) {
                *albedo = label.composite_over(*albedo, position);
            }
        }
        for ((color, &position), &normal) in colors.iter_mut().zip(positions).zip(normals) {
            *color = self
                .light
                .shade(*color, normal, self.flat_position.unwrap_or(position));
        }
    }
}
