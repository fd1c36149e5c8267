//! The SVG back end.

mod image;
mod mesh;
mod writer;

use glam::Vec2;

use super::backend::{Backend, submit_frame};
use crate::frame::Frame;
use crate::frame::glow::Glow;
use crate::frame::primitive::{Discs, Lines, MeshLayer, Polygon};
use crate::math::decimal::Decimal;
use crate::view::viewport::Viewport;
use mesh::append_mesh_layer;
use writer::{Escaped, Paint, SvgWriter};

/// Faces with a smaller radius, in pixels, get two decimal places instead of one.
const SMALL_FACE_RADIUS: f32 = 8.0;

/// Writes `frame` as an SVG document, which is also valid inline in HTML. An empty `title` marks it
/// as decorative.
///
/// ```
/// use lowpoly_sphere::{FrameBuffers, Options, Scene, Viewport, svg};
///
/// let scene = Scene::new(Options::default())?;
/// let mut buffers = FrameBuffers::default();
/// let text = svg::write(&scene.frame(Viewport::new(300, 300)?, &mut buffers), "Salt & pepper");
/// assert!(text.contains("<title>Salt &#38; pepper</title>"));
/// # Ok::<(), lowpoly_sphere::Error>(())
/// ```
#[must_use]
pub fn write(frame: &Frame, title: &str) -> String {
    let is_dense = frame.max_face_radius() < SMALL_FACE_RADIUS;
    let mut writer = SvgWriter::new(if is_dense { 2 } else { 1 });
    let Viewport { width, height, .. } = frame.viewport;
    writer.append(format_args!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linejoin="round""#
    ));
    if title.is_empty() {
        writer.text += r#" aria-hidden="true">"#;
    } else {
        writer.append(format_args!(
            r#" role="img"><title>{}</title>"#,
            Escaped(title)
        ));
    }
    if frame.background.a > 0 {
        let fill = Paint("fill", frame.background);
        writer.append(format_args!(
            r#"<rect width="{width}" height="{height}"{fill}/>"#
        ));
    }
    let mut backend = SvgBackend {
        writer,
        frame,
        has_style: false,
    };
    submit_frame(frame, &mut backend);
    backend.writer.append(format_args!("</svg>"));
    backend.writer.text
}

struct SvgBackend<'a> {
    writer: SvgWriter,
    frame: &'a Frame<'a>,
    has_style: bool,
}

impl Backend for SvgBackend<'_> {
    fn fill_glow(&mut self, glow: &Glow) {
        // Inline SVGs share a page's ids, so the id is a function of the gradient's contents.
        let (color, start) = (
            glow.color.to_bits(),
            (1e4 * glow.inner_radius / glow.outer_radius) as u32,
        );
        self.writer.append(format_args!(
            r#"<radialGradient id="lowpoly-glow-{color}-{start}">"#
        ));
        glow.for_each_stop(&mut |offset, color| {
            let (offset, opacity) = (Decimal(offset, 4), Decimal(color.opacity(), 3));
            self.writer.append(format_args!(
                r#"<stop offset="{offset}" stop-color="{}" stop-opacity="{opacity}"/>"#,
                color.opaque()
            ));
        });
        let [x, y, radius] =
            [glow.center.x, glow.center.y, glow.outer_radius].map(|length| Decimal(length, 2));
        self.writer.append(format_args!(
            r#"</radialGradient><circle cx="{x}" cy="{y}" r="{radius}" fill="url(#lowpoly-glow-{color}-{start})"/>"#
        ));
    }

    fn fill_mesh(&mut self, layer: &MeshLayer) {
        // A stroke in the fill colour hides the anti-aliasing seams between faces. It must stay one
        // pixel wide at any scale.
        if !std::mem::replace(&mut self.has_style, true) {
            self.writer.append(format_args!(
                "<style>.lowpoly-faces path{{vector-effect:non-scaling-stroke}}</style>"
            ));
        }
        append_mesh_layer(&mut self.writer, self.frame, layer);
    }

    fn fill_polygon(&mut self, polygon: &Polygon) {
        self.writer
            .begin_path(format_args!("{}", Paint("fill", polygon.color)));
        self.writer.append_subpath(polygon.points);
    }

    fn fill_discs(&mut self, batch: &Discs) {
        for disc in batch.discs {
            let (x, y) = (Decimal(disc.center.x, 2), Decimal(disc.center.y, 2));
            let (radius, fill) = (Decimal(disc.radius, 2), Paint("fill", disc.color));
            self.writer.append(format_args!(
                r#"<circle cx="{x}" cy="{y}" r="{radius}"{fill}"#
            ));
            let id = disc
                .marker
                .map_or("", |index| &batch.markers[index as usize].id);
            if !id.is_empty() {
                self.writer
                    .append(format_args!(r#" data-id="{}""#, Escaped(id)));
            }
            self.writer.append(format_args!("/>"));
        }
    }

    fn stroke_lines(&mut self, lines: &Lines) {
        // Group opacity keeps the paths of a long stroke from being blended twice where they meet.
        let (opacity, width) = (Decimal(lines.color.opacity(), 3), Decimal(lines.width, 3));
        let stroke = Paint("stroke", lines.color.opaque());
        self.writer
            .append(format_args!(r#"<g opacity="{opacity}">"#));
        let mut current_point = Vec2::NAN;
        for (index, &[from, to]) in lines.segments.iter().enumerate() {
            if !self.writer.can_extend_path() {
                self.writer.begin_path(format_args!(
                    r#" fill="none"{stroke} stroke-width="{width}" stroke-linecap="round""#
                ));
                current_point = Vec2::NAN;
            }
            // Orients each segment to continue a polyline, which saves a pen plotter a move.
            let next_shares_start = lines
                .segments
                .get(index + 1)
                .is_some_and(|next| next.contains(&from));
            let is_reversed = to == current_point || from != current_point && next_shares_start;
            let (from, to) = if is_reversed { (to, from) } else { (from, to) };
            if from != current_point {
                self.writer.append_point('M', from);
            }
            self.writer.append_point(' ', to);
            current_point = to;
        }
        self.writer.append(format_args!("</g>"));
    }
}
