//! Face labels: text that lies in the plane of a face and is part of its albedo.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::Vec3;
use wide::f32x4;

use crate::geometry::facet::FacetKind;
use crate::geometry::prepared_mesh::{PreparedMesh, gather_corners};
use crate::image::Color;
use crate::image::mip_level::{MipLevel, WrapMode};
use crate::image::texture::Texture;
use crate::math::simd::{Vec3x4, splat};

/// The CSS font of labels, apart from its size.
pub const FONT_WEIGHT: &str = "bold";
pub const FONT_FAMILY: &str = "system-ui,sans-serif";
/// The baseline lies this many ems below the centre: half the height of a capital letter.
pub const BASELINE_OFFSET: f32 = 0.36;
/// The font size of a label of one or two letters, in label radii.
const MAX_FONT_SIZE: f32 = 1.15;
const DARK_TEXT: Color = Color::rgb(17, 17, 17);
/// The range of the side of a label's texture, in pixels.
const MIN_TEXTURE_SIZE: u32 = 16;
const MAX_TEXTURE_SIZE: u32 = 1024;

/// The text that a [`Font`] is to rasterise, centred horizontally in a transparent square.
#[derive(Clone, Copy, Debug)]
pub struct TextRun<'a> {
    /// One line of text.
    pub text: &'a str,
    /// The width and height of the image, in pixels.
    pub image_size: u32,
    /// The em size in pixels, for a bold sans-serif typeface.
    pub font_size: f32,
    /// The distance of the baseline from the top of the image, in pixels.
    pub baseline: f32,
    /// The fill colour.
    pub color: Color,
}

/// A text rasteriser, for [`Scene::set_font`](crate::Scene::set_font).
pub type Font = fn(TextRun) -> Option<Texture>;

/// The text of one face, and its placement in mesh space.
pub struct Label {
    pub text: Arc<str>,
    pub center: Vec3,
    /// The text's axes. Their length, the label radius, is that of the facet's inscribed circle.
    pub right: Vec3,
    pub up: Vec3,
    /// The facet that it lies on.
    triangles: Range<usize>,
    textures: OnceLock<Box<CachedTexture>>,
}

/// A linked list of a label's textures, which grows through a shared reference.
struct CachedTexture {
    key: (u32, Color),
    texture: Option<Texture>,
    next: OnceLock<Box<CachedTexture>>,
}

/// Places each of `texts` on the largest facet of its face. The top of a label points north.
pub fn place_labels(texts: &[Arc<str>], model: &PreparedMesh) -> Vec<Label> {
    let mesh = &model.mesh;
    let mut labels = Vec::new();
    for text in texts {
        let (text, textures) = (text.clone(), OnceLock::new());
        labels.push(Label {
            text,
            center: Vec3::ZERO,
            right: Vec3::ZERO,
            up: Vec3::ZERO,
            triangles: 0..0,
            textures,
        });
    }
    if labels.is_empty() {
        return labels;
    }
    mesh.for_each_facet(&mut |facet| {
        let first = facet.triangles.start;
        let Some(label) = labels.get_mut(mesh.face_of[first] as usize) else {
            return;
        };
        // The boundary of a fan is its first edge, the outer edge of each triangle, and its last edge.
        let [hub, mut previous, _] = gather_corners(mesh, &mesh.positions, first);
        let get_distance = |from: Vec3, to: Vec3| {
            (facet.center - from).cross(to - from).length() / from.distance(to)
        };
        let mut radius = get_distance(hub, previous);
        for triangle in facet.triangles.clone() {
            let next = gather_corners(mesh, &mesh.positions, triangle)[2];
            (radius, previous) = (radius.min(get_distance(previous, next)), next);
        }
        radius = radius.min(get_distance(previous, hub));
        if mesh.get_kind(first) == FacetKind::Surface
            && radius > label.up.length()
            && !label.text.is_empty()
        {
            // At a pole, where north is undefined, the label reads from the front.
            let east = Vec3::Y.cross(facet.normal);
            let right = if east.length() < 1e-3 {
                Vec3::X
            } else {
                east.normalize()
            } * radius;
            (label.center, label.right, label.up) =
                (facet.center, right, facet.normal.cross(right));
            label.triangles = facet.triangles;
        }
    });
    labels
}

/// The labels of a mesh, one a face or none, and the font that rasterises them.
#[derive(Clone, Copy, Default)]
pub struct Labels<'a> {
    pub labels: &'a [Label],
    pub font: Option<Font>,
}

impl<'a> Labels<'a> {
    /// Returns the label that lies on `triangle`.
    #[inline(always)]
    pub fn find(self, model: &PreparedMesh, triangle: usize) -> Option<&'a Label> {
        let label = self.labels.get(model.mesh.face_of[triangle] as usize)?;
        label.triangles.contains(&triangle).then_some(label)
    }
}

/// Returns near-black or white, whichever contrasts more with `albedo`.
pub fn get_text_color(albedo: Color) -> Color {
    let luma = albedo.to_rgb().dot(Vec3::new(0.3, 0.6, 0.1));
    if luma > 160.0 {
        DARK_TEXT
    } else {
        Color::WHITE
    }
}

impl Label {
    /// Returns the em size, in label radii, at which the text fits the inscribed circle. It estimates
    /// the width, so that SVG, which cannot measure text, gets the same size as the rasteriser.
    pub fn get_font_size(&self) -> f32 {
        let get_advance = |character| match character {
            // Combining marks, joiners, variation selectors and skin tones.
            '\u{300}'..='\u{36f}' | '\u{200d}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}' => 0.0,
            // Symbols, ideographs and emoji.
            '\u{2190}'.. => 1.25,
            'M' | 'W' | 'm' | 'w' | '%' | '@' => 1.05,
            _ => 0.72,
        };
        let half_width = self.text.chars().map(get_advance).sum::<f32>() / 2.0;
        (0.95 / (half_width * half_width + BASELINE_OFFSET * BASELINE_OFFSET).sqrt())
            .min(MAX_FONT_SIZE)
    }

    /// Lays the text out in a square of `image_size` pixels, to be drawn over `albedo`.
    pub fn to_text_run(&self, image_size: u32, albedo: Color) -> TextRun<'_> {
        let radius = image_size as f32 / 2.0;
        let font_size = self.get_font_size() * radius;
        TextRun {
            text: &self.text,
            image_size,
            font_size,
            baseline: radius + BASELINE_OFFSET * font_size,
            color: get_text_color(albedo),
        }
    }

    /// Returns a sampler for the label over `albedo`, rasterising it with `font` if it has not been
    /// drawn at this size before. `foreshortening` is the cosine of the viewing angle.
    #[inline(never)]
    pub fn create_sampler(
        &self,
        font: Font,
        albedo: Color,
        pixels_per_unit: f32,
        foreshortening: f32,
    ) -> Option<LabelSampler<'_>> {
        let diameter = 2.0 * self.up.length() * pixels_per_unit;
        let image_size = (diameter as u32)
            .clamp(MIN_TEXTURE_SIZE, MAX_TEXTURE_SIZE)
            .next_power_of_two();
        let key = (image_size, get_text_color(albedo));
        let mut slot = &self.textures;
        let texture = loop {
            let cached = slot.get_or_init(|| {
                let texture = font(self.to_text_run(image_size, albedo));
                Box::new(CachedTexture {
                    key,
                    texture,
                    next: OnceLock::new(),
                })
            });
            if cached.key == key {
                break cached.texture.as_ref()?;
            }
            slot = &cached.next;
        };
        let scale = 0.5 / self.up.length_squared();
        Some(LabelSampler {
            mip_level: texture.select_mip_level(diameter * foreshortening.abs().sqrt()),
            center: self.center,
            u_gradient: self.right * scale,
            v_gradient: self.up * -scale,
        })
    }
}

/// The texture of a label, with its planar mapping.
#[derive(Clone, Copy)]
pub struct LabelSampler<'a> {
    mip_level: &'a MipLevel,
    center: Vec3,
    u_gradient: Vec3,
    v_gradient: Vec3,
}

impl LabelSampler<'_> {
    /// Composites the label over `albedo` at four mesh-space positions.
    #[inline(always)]
    pub fn composite_over(&self, albedo: Vec3x4, position: Vec3x4) -> Vec3x4 {
        let offset = position - Vec3x4::splat(self.center);
        let (u, v) = (
            offset.dot(Vec3x4::splat(self.u_gradient)),
            offset.dot(Vec3x4::splat(self.v_gradient)),
        );
        let is_inside = u.abs().fast_max(v.abs()).simd_lt(f32x4::HALF);
        if is_inside.none() {
            return albedo;
        }
        let (rgb, alpha) =
            self.mip_level
                .sample_bilinear(u + f32x4::HALF, v + f32x4::HALF, WrapMode::Clamp);
        let coverage = is_inside & f32x4::ONE;
        albedo * (f32x4::ONE - alpha * coverage * splat(1.0 / 255.0)) + rgb * coverage
    }
}
