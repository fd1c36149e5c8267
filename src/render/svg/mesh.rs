//! A mesh layer as SVG: paths for faces, gradients for smooth shading, and text for labels.

use glam::Vec2;

use super::image::append_texture_overlay;
use super::writer::{Escaped, SvgWriter};
use crate::frame::Frame;
use crate::frame::primitive::MeshLayer;
use crate::frame::tessellate::{LinearGradient, REGION_COUNT, tessellate};
use crate::image::Color;
use crate::math::decimal::Decimal;
use crate::math::hash::hash_text;
use crate::shading::label::{BASELINE_OFFSET, FONT_FAMILY, FONT_WEIGHT};

/// The label radius in the text's own coordinates. A large one avoids minimum font sizes.
const LABEL_UNITS: f32 = 100.0;

struct MeshWriter<'a> {
    writer: &'a mut SvgWriter,
    layer: &'a MeshLayer<'a>,
    /// The colour of the open path, and whether it is stroked.
    path_style: (Color, bool),
    /// A triangle of each labelled facet whose text has not been written yet.
    pending_labels: Vec<usize>,
    /// Whether labels must be written in depth order, between the faces.
    interleaves_labels: bool,
}

pub fn append_mesh_layer(writer: &mut SvgWriter, frame: &Frame, layer: &MeshLayer) {
    writer.append(format_args!(r#"<g class="lowpoly-faces""#));
    if layer.opacity < 1.0 {
        writer.append(format_args!(r#" opacity="{}""#, Decimal(layer.opacity, 3)));
    }
    writer.text += ">";
    let has_textures = layer.shader.is_some_and(|shader| shader.has_textures());
    let mut mesh_writer = MeshWriter {
        writer,
        layer,
        path_style: (Color::TRANSPARENT, false),
        pending_labels: Vec::new(),
        interleaves_labels: layer.model.can_self_occlude() && !has_textures,
    };
    match layer.shader.filter(|shader| shader.is_smooth) {
        Some(shader) => {
            let shader = shader.without_textures();
            // Seam strokes shift a boundary by half a pixel. Where the order is free, drawing region
            // by region shifts all of it the same way, which keeps it smooth.
            let is_by_region = shader.has_pattern_boundaries() && !layer.model.can_self_occlude();
            for region in 0..if is_by_region { REGION_COUNT } else { 1 } {
                layer.faces.for_each_triangle(&mut |triangle| {
                    if region == 0 {
                        mesh_writer.begin_triangle(triangle);
                    }
                    if let Some(shader) = shader.specialize(triangle) {
                        tessellate(
                            layer,
                            &shader,
                            is_by_region.then_some(region),
                            &mut |points, gradient| {
                                mesh_writer.append_gradient(
                                    points,
                                    gradient,
                                    layer.needs_seam_stroke(triangle),
                                );
                            },
                        );
                    }
                });
            }
        }
        None => layer.for_each_outline(&mut |triangle, points| {
            mesh_writer.begin_triangle(triangle);
            mesh_writer.append_solid(
                points,
                layer.faces.colors[triangle],
                layer.needs_seam_stroke(triangle),
            );
        }),
    }
    if has_textures {
        append_texture_overlay(mesh_writer.writer, frame, layer.facing);
    }
    mesh_writer.flush_labels();
    writer.append(format_args!("</g>"));
}

impl MeshWriter<'_> {
    /// Consecutive polygons of one style share a path.
    fn append_solid(&mut self, points: &[Vec2], color: Color, is_stroked: bool) {
        let previous_style = std::mem::replace(&mut self.path_style, (color, is_stroked));
        if previous_style != self.path_style || !self.writer.can_extend_path() {
            self.begin_path(&color, is_stroked);
        }
        self.writer.append_subpath(points);
    }

    fn append_gradient(&mut self, points: &[Vec2], gradient: LinearGradient, is_stroked: bool) {
        let LinearGradient {
            points: [start, end],
            colors: [start_color, end_color],
        } = gradient;
        if start_color == end_color {
            return self.append_solid(points, start_color, is_stroked);
        }
        let [x1, y1, x2, y2] = [start.x, start.y, end.x, end.y].map(|length| Decimal(length, 2));
        let definition = format!(
            r#"gradientUnits="userSpaceOnUse" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"><stop stop-color="{start_color}"/><stop offset="1" stop-color="{end_color}"/>"#
        );
        // Inline SVGs share a page's ids. The hash separates documents, and the offset gradients.
        let id = format!("g{:x}-{:x}", hash_text(&definition), self.writer.text.len());
        self.writer.append(format_args!(
            r#"<linearGradient id="{id}" {definition}</linearGradient>"#
        ));
        self.begin_path(&format_args!("url(#{id})"), is_stroked);
        self.writer.append_subpath(points);
        self.path_style.0 = Color::TRANSPARENT;
    }

    fn begin_path(&mut self, paint: &dyn std::fmt::Display, is_stroked: bool) {
        let stroke = if is_stroked { paint } else { &"none" };
        self.writer
            .begin_path(format_args!(r#" fill="{paint}" stroke="{stroke}""#));
    }

    /// Queues the label of `triangle`, which is written once its facet is complete.
    fn begin_triangle(&mut self, triangle: usize) {
        let Some(shader) = &self.layer.shader else {
            return;
        };
        let get_key = |triangle| shader.find_label(triangle).map(std::ptr::from_ref);
        let key = get_key(triangle);
        if self
            .pending_labels
            .last()
            .and_then(|&pending| get_key(pending))
            != key
        {
            if self.interleaves_labels {
                self.flush_labels();
            }
            if key.is_some() {
                self.pending_labels.push(triangle);
            }
        }
    }

    fn flush_labels(&mut self) {
        for triangle in std::mem::take(&mut self.pending_labels) {
            let Some((label, color)) = self
                .layer
                .shader
                .and_then(|shader| shader.shade_label(triangle))
            else {
                continue;
            };
            // The affine map that is closest to the perspective one at the centre of the label.
            let camera = self.layer.camera;
            let get_axis = |axis| {
                (camera.project(label.center + axis) - camera.project(label.center - axis))
                    / (2.0 * LABEL_UNITS)
            };
            self.writer
                .append(format_args!(r#"<text transform="matrix("#));
            for column in [
                get_axis(label.right),
                get_axis(-label.up),
                camera.project(label.center),
            ] {
                self.writer.append(format_args!(
                    " {} {}",
                    Decimal(column.x, 4),
                    Decimal(column.y, 4)
                ));
            }
            let size = label.get_font_size() * LABEL_UNITS;
            self.writer.append(format_args!(
                r#")" y="{}" font-size="{}" font-family="{FONT_FAMILY}" font-weight="{FONT_WEIGHT}" text-anchor="middle" fill="{color}">{}</text>"#,
                Decimal(BASELINE_OFFSET * size, 1),
                Decimal(size, 1),
                Escaped(&label.text),
            ));
        }
    }
}
