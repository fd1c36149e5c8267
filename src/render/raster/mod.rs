//! The SIMD software rasteriser, with exact analytic coverage.
//!
//! A mesh passes through these stages:
//!
//! 1. [`visibility`] clips it to the image and removes hidden surfaces, with [`clip`] and [`horizon`].
//! 2. [`binning`] sorts its edges into bands of scanlines that fit in the cache.
//! 3. [`edge_fill`] scan-converts the flat colours by signed-area accumulation.
//! 4. [`composite`] blends each band into the [`target`].
//! 5. [`shade`] adds per-pixel shading, if there is any, through [`coarse_shading`] and [`triangle_fill`].
//!
//! Within a primitive, coverage is summed and never blended. Adjacent faces therefore have no seams,
//! and faces smaller than a pixel contribute their exact area. Lines are drawn by [`stroke`].

mod aligned_buffer;
mod backdrop;
mod binning;
mod clip;
mod coarse_shading;
mod composite;
mod coverage;
mod dirty_mask;
mod disc_fill;
mod edge_fill;
mod edge_scan;
mod horizon;
mod interpolation;
mod shade;
mod stroke;
mod target;
mod triangle_fill;
mod visibility;

use glam::Vec2;

use super::backend::{Backend, submit_frame};
use crate::frame::Frame;
use crate::frame::culled_faces::Facing;
use crate::frame::glow::Glow;
use crate::frame::primitive::{Discs, Lines, MeshLayer, Polygon};
use crate::image::Color;
use crate::view::viewport::Viewport;
use aligned_buffer::AlignedBuffer;
use backdrop::Backdrop;
use binning::Binner;
use edge_fill::ColorDeltaBuffer;
use edge_scan::EdgeList;
use shade::{SMOOTH_BASE_COLOR, ShadingPass};
use stroke::CoverageBuffer;
use target::{OVERRUN_QUADS, Target};
use visibility::VisibleSet;

/// Renders frames to pixels. Reuse one for any number of scenes: once its buffers have grown,
/// drawing does not allocate.
///
/// ```
/// use lowpoly_sphere::{FrameBuffers, Options, Raster, Scene, Viewport};
///
/// let scene = Scene::new(Options::default())?;
/// let (mut buffers, mut raster) = (FrameBuffers::default(), Raster::default());
/// let rgba = raster.draw(&scene.frame(Viewport::new(64, 48)?, &mut buffers));
/// assert_eq!(rgba.len(), 64 * 48 * 4);
/// # Ok::<(), lowpoly_sphere::Error>(())
/// ```
#[derive(Default)]
#[doc(alias = "Rasterizer")]
pub struct Raster {
    pixels: AlignedBuffer<Color>,
    /// The viewport, bounds and background of the last frame. While they stay the same, the pixels
    /// outside the bounds need no clearing.
    cleared_for: Option<(Viewport, [u32; 4], Color)>,
    stages: Stages,
}

/// The working memory of each stage.
#[derive(Default)]
struct Stages {
    visible: VisibleSet,
    binner: Binner,
    color_deltas: ColorDeltaBuffer,
    shading: ShadingPass,
    line_coverage: CoverageBuffer,
}

impl Raster {
    /// Renders `frame`. Returns row-major RGBA bytes with straight alpha, as in an `ImageData`.
    pub fn draw(&mut self, frame: &Frame) -> &[u8] {
        let (width, height) = (
            frame.viewport.width as usize,
            frame.viewport.height as usize,
        );
        let bounds = frame.bounds();
        let key = Some((frame.viewport, bounds, frame.background));
        if std::mem::replace(&mut self.cleared_for, key) != key {
            // The last tile of the shading pass can extend three rows below the image.
            let length = width * (height + 3) + 4 * (OVERRUN_QUADS + 1);
            self.pixels.ensure_length(length);
            self.pixels[..length].fill(frame.background);
        }

        let [left, top, right, bottom] = bounds;
        if left < right && top < bottom {
            let columns = left as usize / 4 * 4..right as usize;
            let mut backdrop = Backdrop::new(frame.background, columns.clone());
            let mut backend = RasterBackend {
                stages: &mut self.stages,
                has_drawn_next_layer: false,
                image_size: frame.viewport.size(),
                target: Target {
                    pixels: &mut self.pixels,
                    stride: width,
                    columns,
                    rows: top as usize..bottom as usize,
                    pending_backdrop: Some(&mut backdrop),
                },
            };
            submit_frame(frame, &mut backend);
            backend.target.flush_backdrop();
        }
        bytemuck::cast_slice(&self.pixels[..width * height])
    }
}

struct RasterBackend<'a> {
    stages: &'a mut Stages,
    image_size: Vec2,
    target: Target<'a>,
    /// Whether the last mesh layer was merged with the one that follows it.
    has_drawn_next_layer: bool,
}

impl Backend for RasterBackend<'_> {
    fn fill_glow(&mut self, glow: &Glow) {
        debug_assert!(
            self.target.pending_backdrop.is_some(),
            "the glow must be the first primitive"
        );
        if let Some(backdrop) = &mut self.target.pending_backdrop {
            backdrop.set_glow(glow);
        }
    }

    fn fill_mesh(&mut self, layer: &MeshLayer) {
        let Stages {
            visible,
            binner,
            color_deltas,
            shading,
            ..
        } = self.stages;
        let is_smooth = layer.shader.as_ref().is_some_and(|shader| shader.is_smooth);
        // The shading pass does not correct for the front layer, so it must add little to the base
        // colours. A smooth convex mesh keeps its faster uniform base, and its conflation.
        let corrects_coverage =
            layer.facing == Facing::Back && (!is_smooth || layer.model.can_self_occlude());
        let color_mask = if is_smooth && !corrects_coverage {
            SMOOTH_BASE_COLOR
        } else {
            Color::WHITE
        };
        // The back and the front of a convex mesh cover the same pixels, so with flat colours their
        // source-over is a weighted sum, which takes one pass.
        let front_faces = layer
            .next_faces
            .filter(|_| layer.shader.is_none() && !layer.model.can_self_occlude());
        if std::mem::replace(&mut self.has_drawn_next_layer, front_faces.is_some()) {
            return;
        }
        let (mut opacity, mut weight, mut second_layer_weight) =
            (layer.opacity, layer.facing.normal_sign(), 0.0);
        if front_faces.is_some() {
            second_layer_weight = 1.0 / (2.0 - opacity);
            weight *= 1.0 - second_layer_weight;
            opacity /= second_layer_weight;
        }
        visible.set_mesh(layer, front_faces, color_mask, self.image_size);
        let edges = EdgeList {
            shared_edges: layer.model.edges(),
            points: layer.points,
            colors: &visible.colors,
            outline_edges: &visible.outline_edges,
            weight,
            second_layer_weight,
            opacity,
            next_opacity: if corrects_coverage && front_faces.is_none() {
                opacity
            } else {
                0.0
            },
        };
        if let Some(shader) = &layer.shader {
            shading.prepare(layer, shader, visible, &self.target);
        }
        color_deltas.fill(
            &edges,
            self.target.rows.clone(),
            binner,
            &mut self.target,
            &mut |band_index, target| {
                if let Some(shader) = &layer.shader {
                    shading.shade_band(band_index, layer, shader, visible, target);
                }
            },
        );
    }

    fn fill_polygon(&mut self, polygon: &Polygon) {
        let Stages {
            visible,
            binner,
            color_deltas,
            ..
        } = self.stages;
        visible.set_polygon(polygon, self.image_size);
        let (mut top, mut bottom, mut signed_area) = (usize::MAX, 0, 0.0);
        for edge in &visible.outline_edges {
            let row = edge.to.y as usize;
            (top, bottom) = (top.min(row), bottom.max(row + 1));
            signed_area += (edge.from - edge.apex).perp_dot(edge.to - edge.apex);
        }
        let rows = top.max(self.target.rows.start)..bottom.min(self.target.rows.end);
        if !rows.is_empty() {
            self.target.flush_backdrop();
            let edges = EdgeList {
                outline_edges: &visible.outline_edges,
                weight: -1_f32.copysign(signed_area),
                opacity: polygon.color.opacity(),
                ..EdgeList::default()
            };
            color_deltas.fill(&edges, rows, binner, &mut self.target, &mut |_, _| {});
        }
    }

    fn fill_discs(&mut self, discs: &Discs) {
        self.target.flush_backdrop();
        for disc in discs.discs {
            disc_fill::fill_disc(disc, &mut self.target);
        }
    }

    fn stroke_lines(&mut self, lines: &Lines) {
        self.target.flush_backdrop();
        self.stages
            .line_coverage
            .stroke(lines, &mut self.stages.binner, &mut self.target);
    }
}
