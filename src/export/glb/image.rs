//! The images that a GLB embeds.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use wide::f32x4;

use crate::geometry::location::Location;
use crate::geometry::uv::UvMesh;
use crate::image::Color;
use crate::image::png::encode_png;
use crate::image::texture::Texture;
use crate::math::simd::{Vec3x4, splat};
use crate::shading::material::AlbedoParams;
use crate::shading::pattern::Pattern;

/// The width of a baked image, unless the colour map is wider.
const MIN_BAKED_WIDTH: usize = 2048;

/// Row-major pixels with straight alpha.
pub struct Image {
    width: usize,
    pixels: Vec<Color>,
    /// Whether it wraps around horizontally.
    pub is_repeating: bool,
}

impl Image {
    /// Creates a transparent square.
    pub fn new(width: usize) -> Self {
        Self {
            width,
            pixels: vec![Color::TRANSPARENT; width * width],
            is_repeating: false,
        }
    }

    /// Copies the text `texture`, scaled to a square of `size`, with its top left corner at `[x, y]`.
    /// Transparent texels take `text_color`, so that filtering does not darken the outlines.
    pub fn copy_text(
        &mut self,
        texture: &Texture,
        [x, y]: [usize; 2],
        size: usize,
        text_color: Color,
    ) {
        let level = texture.select_mip_level(texture.size().max_element());
        for row in 0..size {
            let texels = level.get_row(row * level.height / size);
            for column in 0..size {
                let texel = texels[column * level.width / size];
                self.pixels[(y + row) * self.width + x + column] = match texel.a {
                    0 => Color { a: 0, ..text_color },
                    alpha => unpremultiply(texel.to_rgb(), alpha.into()),
                };
            }
        }
    }

    /// Copies `texture`. A transparent texel takes the colour of the nearest mip level that has
    /// one (pull-push), because filtering with straight alpha would otherwise darken the outlines.
    pub fn from_texture(texture: &Texture) -> Self {
        let size = texture.size();
        let levels = std::iter::successors(Some(size.max_element()), |&size| {
            (size > 1.0).then_some(size / 2.0)
        });
        let levels: Vec<_> = levels.map(|size| texture.select_mip_level(size)).collect();
        let (width, height) = (levels[0].width, levels[0].height);
        let pixels = (0..width * height).map(|index| {
            let mut texels = levels.iter().map(|level| {
                level.get_row(index / width * level.height / height)
                    [index % width * level.width / width]
            });
            let texel = texels
                .find(|texel| texel.a > 0)
                .unwrap_or(Color::TRANSPARENT);
            Color {
                a: levels[0].get_row(index / width)[index % width].a,
                ..unpremultiply(texel.to_rgb(), texel.a.into())
            }
        });
        Self {
            width,
            pixels: pixels.collect(),
            is_repeating: false,
        }
    }

    /// Bakes the pattern and the colour map of `albedo` into the texture space of `mesh`. Where the
    /// pattern goes by face, the image has only the map, with its alpha.
    ///
    /// Texture coordinates are linear within a triangle, so each texel is evaluated at the point of
    /// the mesh that samples it, not at its longitude and latitude.
    pub fn bake(albedo: &AlbedoParams, mesh: &UvMesh) -> Self {
        let map = albedo.get_color_map();
        let width = map
            .map_or(0, |map| map.size().x as usize)
            .next_multiple_of(4)
            .max(MIN_BAKED_WIDTH);
        let size = vec2(width as f32, (width / 2) as f32);
        let mut positions: Vec<Vec3> = (0..width * width / 2)
            .map(|index| {
                to_direction((vec2((index % width) as f32, (index / width) as f32) + 0.5) / size)
            })
            .collect();
        // The first pass dilates the triangles into the gaps between them at the poles.
        for margin in [2.0, 0.0] {
            for triangle in &mesh.triangles {
                let corners = triangle.map(|vertex| mesh.positions[vertex as usize]);
                let points = triangle
                    .map(|vertex| mesh.uvs[vertex as usize])
                    .map(|uv| vec2(uv.x, 1.0 - uv.y) * size);
                rasterize_triangle(points, margin, size.y, |x, y, weights| {
                    let position =
                        corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
                    positions[y * width + x.rem_euclid(width as isize) as usize] = position;
                });
            }
        }

        let (pattern, level) = (
            albedo.to_procedural_pattern(),
            map.map(|map| map.select_spherical_level(size.x)),
        );
        let mut pixels = Vec::with_capacity(positions.len());
        for quad in positions.as_chunks::<4>().0 {
            let mut direction = Vec3x4::splat(Vec3::ZERO);
            for (lane, position) in quad.iter().enumerate() {
                direction.set_lane(lane, position.normalize_or(Vec3::Y));
            }
            let (mut rgb, mut alpha) = match &pattern {
                Some(pattern) => (
                    pattern.evaluate(direction, splat(size.x / TAU)),
                    splat(255.0),
                ),
                None if albedo.pattern == Pattern::Solid => {
                    (Vec3x4::splat(albedo.color.to_rgb()), splat(255.0))
                }
                None => (Vec3x4::splat(Vec3::ZERO), f32x4::ZERO),
            };
            if let Some(level) = level {
                let mut samples = [Default::default()];
                level.sample_all(&[direction], &mut samples);
                let [(map_rgb, map_alpha)] = samples;
                let transmittance = f32x4::ONE - map_alpha / splat(255.0);
                (rgb, alpha) = (
                    rgb * transmittance + map_rgb,
                    alpha * transmittance + map_alpha,
                );
            }
            pixels.extend((0..4).map(|lane| unpremultiply(rgb.lane(lane), alpha.as_array()[lane])));
        }
        Self {
            width,
            pixels,
            is_repeating: true,
        }
    }

    pub fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel.a == u8::MAX)
    }

    pub fn encode_png(&self) -> Vec<u8> {
        encode_png(&self.pixels, self.width)
    }
}

/// Converts premultiplied channels from 0 to 255 to a colour with straight alpha.
fn unpremultiply(rgb: Vec3, alpha: f32) -> Color {
    let [r, g, b] = (rgb * (255.0 / alpha.max(1e-3))).round().to_array();
    Color::rgba(r as u8, g as u8, b as u8, alpha.round() as u8)
}

/// Returns the direction at equirectangular coordinates `uv`, with v = 0 at the north pole.
fn to_direction(uv: Vec2) -> Vec3 {
    Location::new(90.0 - 180.0 * uv.y, 360.0 * uv.x - 180.0).to_direction()
}

/// Visits each texel whose centre is within `margin` of the triangle `points`, with its barycentric
/// weights. Rows are clipped to `height`. A wall has no area in texture space and visits none.
fn rasterize_triangle(
    [a, b, c]: [Vec2; 3],
    margin: f32,
    height: f32,
    mut visit: impl FnMut(isize, usize, Vec3),
) {
    let area = (b - a).perp_dot(c - a);
    if area.abs() < 1.0 {
        return;
    }
    let min_weights =
        -margin * vec3(b.distance(c), c.distance(a), a.distance(b)) / area.abs() - 1e-5;
    let (min, max) = (a.min(b).min(c) - margin, a.max(b).max(c) + margin);
    for y in min.y as usize..max.y.ceil().min(height) as usize {
        for x in min.x.floor() as isize..max.x.ceil() as isize {
            let [a, b, c] = [a, b, c].map(|point| point - vec2(x as f32 + 0.5, y as f32 + 0.5));
            let weights = vec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            if weights.cmpge(min_weights).all() {
                visit(x, y, weights);
            }
        }
    }
}
