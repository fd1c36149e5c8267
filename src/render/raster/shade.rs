//! The per-pixel shading pass.
//!
//! The edge fill has already written the coverage and a base colour of every face. This pass adds
//! the difference between the shader's colour and that base colour, weighted by coverage, so it
//! visits only the triangles whose colour varies.

use glam::Vec2;
use wide::f32x4;

use super::binning::{Band, Binner};
use super::coarse_shading::{CoarseGrid, MIN_COARSE_RADIUS};
use super::interpolation::Interpolant;
use super::target::Target;
use super::triangle_fill::{StripBuffer, scan_triangle};
use super::visibility::VisibleSet;
use crate::frame::primitive::MeshLayer;
use crate::geometry::prepared_mesh::gather_corners;
use crate::image::Color;
use crate::math::simd::{Vec3x4, splat};
use crate::shading::surface::SurfaceShader;

/// The usual base colour of smooth-shaded faces. Being equal, the faces have no deltas to accumulate.
pub const SMOOTH_BASE_COLOR: Color = Color::rgb(0, 0, 0);
/// The maximum number of columns that pass through the stages of shading together.
const BATCH_LENGTH: usize = 16;

/// The values that pass between those stages.
#[derive(Default)]
struct Batch {
    /// For a decal on a flat face, these are positions first.
    colors: [Vec3x4; BATCH_LENGTH],
    positions: [Vec3x4; BATCH_LENGTH],
    normals: [Vec3x4; BATCH_LENGTH],
}

/// A mesh triangle, or one triangle of the fan of a visible part of it.
struct VisibleTriangle {
    corners: [Vec2; 3],
    /// The index of the mesh triangle.
    index: usize,
    /// The colour that the edge fill drew.
    base_color: Color,
}

/// Returns a mesh triangle, or for a greater `index` the fan triangle of an outline edge.
#[inline(always)]
fn get_triangle(layer: &MeshLayer, visible: &VisibleSet, index: usize) -> VisibleTriangle {
    if let Some(&base_color) = visible.colors.get(index) {
        return VisibleTriangle {
            corners: gather_corners(&layer.model.mesh, layer.points, index),
            index,
            base_color,
        };
    }
    let edge = &visible.outline_edges[index - visible.colors.len()];
    VisibleTriangle {
        corners: [edge.apex, edge.from, edge.to],
        index: edge.triangle as usize,
        base_color: edge.color,
    }
}

/// The buffers of the shading pass.
#[derive(Default)]
pub struct ShadingPass {
    binner: Binner,
    strips: StripBuffer,
    coarse_grid: CoarseGrid,
}

impl ShadingPass {
    /// Shades the coarse grid, and bins the `visible` triangles that need more than that.
    #[inline(never)]
    pub fn prepare(
        &mut self,
        layer: &MeshLayer,
        shader: &SurfaceShader,
        visible: &VisibleSet,
        target: &Target,
    ) {
        self.coarse_grid.reset();
        if layer.camera.radius >= MIN_COARSE_RADIUS
            && let Some(shader) = shader.specialize_for_sphere()
        {
            self.coarse_grid.shade(layer, &shader, target);
        }
        let triangle_count = visible.colors.len() + visible.outline_edges.len();
        // The same bands as those of the edge fill.
        let band = self.binner.begin(
            target,
            target.rows.clone(),
            triangle_count,
            size_of::<f32x4>(),
        );
        self.strips.ensure_capacity(&band);
        for index in 0..triangle_count {
            if visible.colors.get(index).is_none_or(|color| color.a != 0) {
                let VisibleTriangle {
                    corners: [a, b, c],
                    index: triangle,
                    ..
                } = get_triangle(layer, visible, index);
                if a != b
                    && a != c
                    && shader.may_vary_over(triangle)
                    && !self.coarse_grid.covers([a, b, c])
                {
                    let (a, b, c) = (splat(a.y), splat(b.y), splat(c.y));
                    self.binner
                        .insert(index, a.fast_min(b).fast_min(c), a.fast_max(b).fast_max(c));
                }
            }
        }
        self.binner.finish();
    }

    /// Shades one band of `target`, after [`prepare`](Self::prepare) and the edge fill of that band.
    #[inline(never)]
    pub fn shade_band(
        &mut self,
        band_index: usize,
        layer: &MeshLayer,
        shader: &SurfaceShader,
        visible: &VisibleSet,
        target: &mut Target,
    ) {
        let (band, indices) = self.binner.get_band(band_index);
        self.coarse_grid
            .interpolate_tiles(&band, layer.opacity, target);
        let mut batch = Batch::default();
        for &index in indices {
            let triangle = get_triangle(layer, visible, index as usize);
            shade_triangle(
                &mut batch,
                &mut self.strips,
                &self.coarse_grid,
                &band,
                layer,
                shader,
                &triangle,
            );
        }
        self.strips.composite(&band, layer.opacity, target);
    }
}

#[inline(never)]
fn shade_triangle(
    batch: &mut Batch,
    strips: &mut StripBuffer,
    coarse_grid: &CoarseGrid,
    band: &Band,
    layer: &MeshLayer,
    shader: &SurfaceShader,
    triangle: &VisibleTriangle,
) {
    let Some(mut shader) = shader.specialize(triangle.index) else {
        return;
    };
    let points = gather_corners(&layer.model.mesh, layer.points, triangle.index);
    let [a, b, c] = shader.positions;
    let camera = layer.camera;
    let inverse_ws = [
        camera.perspective_scale(a),
        camera.perspective_scale(b),
        camera.perspective_scale(c),
    ];
    let positions = Interpolant::new(&points, &shader.positions, &inverse_ws);
    // Relative to the centre of the band's first pixel.
    let centroid = (points[0] + points[1] + points[2]) / 3.0 - band.origin - 0.5;

    if let Some(pattern) = shader.pattern {
        let Interpolant { value, ddx, ddy } = &positions;
        shader.inverse_filter_width =
            pattern.inverse_filter_width(value.xyz.lane(0), ddx.xyz.lane(0), ddy.xyz.lane(0));
    }
    let normals = Interpolant::new(&points, &shader.normals, &inverse_ws);
    let flat_decal = shader.get_flat_decal();
    let base_color = Vec3x4::splat(triangle.base_color.to_rgb());

    scan_triangle(band, triangle.corners, &mut |span| {
        let (mut remaining, row) = (span.columns.clone(), band.first_row + 4 * span.strip);
        let y = span.rows - splat(centroid.y);
        while let Some(columns) = coarse_grid.find_unshaded_run(&remaining, row) {
            let length = columns.len().min(BATCH_LENGTH);
            remaining.start = columns.start + length;
            let (fragments, x) = (
                &mut batch.colors[..length],
                columns.start as f32 - centroid.x,
            );
            if let Some((decal, albedo, gain)) = &flat_decal {
                positions.interpolate(fragments, x, &y);
                match decal.find_uniform_color(&fragments[0], &fragments[length - 1]) {
                    Some(Color { a: 0, .. }) => continue,
                    Some(color) => {
                        let change = (Vec3x4::splat(color.to_rgb())
                            - *albedo * splat(color.opacity()))
                            * *gain;
                        for fragment in fragments.iter_mut() {
                            *fragment = change;
                        }
                    }
                    None if decal.compute_changes(fragments, albedo, gain) => {}
                    None => continue,
                }
            } else {
                normals.interpolate(&mut batch.normals[..length], x, &y);
                positions.interpolate(&mut batch.positions[..length], x, &y);
                shader.shade_all(fragments, &batch.positions, &batch.normals);
                if triangle.base_color.to_bits() != SMOOTH_BASE_COLOR.to_bits() {
                    for color in fragments.iter_mut() {
                        *color = *color - base_color;
                    }
                }
            }
            strips.accumulate_span(band, span, columns.start, fragments);
        }
    });
}
