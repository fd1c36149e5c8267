//! Adds markers and arcs to a draw list, with their hidden parts removed by ray casts.

use glam::{Vec2, Vec3};

use super::clip::ClipRect;
use super::draw_list::{Command, DrawList, GUARD_BAND};
use super::primitive::Disc;
use crate::geometry::prepared_mesh::PreparedMesh;
use crate::image::Color;
use crate::overlay::layout::{OverlayLayout, Polyline};
use crate::overlay::{AnimationTime, Marker};
use crate::view::camera::Camera;
use crate::view::picking::{Visibility, test_visibility};
use crate::view::viewport::Viewport;

/// The period of a pulse in milliseconds.
const PULSE_PERIOD: f32 = 2000.0;
/// The final radius of a pulse, in marker sizes. No disc is larger.
pub const PULSE_RADIUS: f32 = 1.75;
/// The phase at which a still image shows a pulse.
const STILL_PULSE_PHASE: f32 = 0.3;
/// The length of the tail of an animated arc, as a fraction of the arc.
const TAIL_LENGTH: f32 = 0.6;
/// The number of nested translucent strokes that approximate the gradient of a tail.
const TAIL_LAYER_COUNT: u32 = 7;
/// Each of those strokes is wider than the one before by this fraction of the arc's width.
const TAIL_TAPER: f32 = 0.07;
/// The opacity of an animated arc outside its tail.
const TRACK_OPACITY: f32 = 0.5;
/// A segment near the terrain is tested at this spacing in pixels, down to an eighth of its length.
const SAMPLE_SPACING: f32 = 3.0;
/// A change of visibility is located by bisection to this distance in pixels.
const BISECTION_TOLERANCE: f32 = 0.1;

/// The overlays of one frame.
#[derive(Clone, Copy)]
pub struct OverlayParams<'a> {
    pub layout: &'a OverlayLayout,
    pub markers: &'a [Marker],
    /// The colour of the overlays that have none.
    pub default_color: Color,
    /// `None` for a still image.
    pub time: Option<AnimationTime>,
}

/// One pass over the overlays.
pub struct OverlayPass<'a> {
    pub overlays: &'a OverlayParams<'a>,
    pub model: &'a PreparedMesh,
    pub camera: &'a Camera,
    pub viewport: Viewport,
    /// Selects the parts in front of the mesh, or those that show through it if it is translucent.
    pub is_front: bool,
}

/// A point of a polyline, with the results of its projection and visibility test.
#[derive(Clone, Copy)]
struct Sample {
    position: Vec3,
    point: Vec2,
    visibility: Visibility,
}

impl OverlayPass<'_> {
    /// Appends the polylines, then the discs.
    #[inline(never)]
    pub fn push_all(&self, draw_list: &mut DrawList) {
        let first_disc = draw_list.discs.len();
        let mut first_index = 0;
        for batch in self
            .overlays
            .layout
            .polylines
            .chunk_by(|a, b| a.style == b.style)
        {
            self.push_polylines(draw_list, batch, first_index);
            first_index += batch.len();
        }
        for (index, marker) in self.overlays.markers.iter().enumerate() {
            self.push_marker(&mut draw_list.discs, marker, index);
        }
        if draw_list.discs.len() > first_disc {
            draw_list
                .commands
                .push(Command::Discs(first_disc..draw_list.discs.len()));
        }
    }

    /// Appends polylines of one style. An animated one is a faint track, under strokes that all end
    /// at its head and are successively shorter, so that their opacity accumulates towards it.
    fn push_polylines(&self, draw_list: &mut DrawList, batch: &[Polyline], first_index: usize) {
        let style = batch[0].style;
        let color = style.color.unwrap_or(self.overlays.default_color);
        let time = self.overlays.time.filter(|_| style.is_animated);
        let layer_count = if time.is_some() {
            TAIL_LAYER_COUNT + 1
        } else {
            1
        };
        for layer in 0..if style.width > 0.0 { layer_count } else { 0 } {
            // Compositing 1/n, then 1/(n − 1), and so on raises the opacity in equal steps.
            let remaining_count = (layer_count - layer) as f32;
            let opacity = if layer == 0 && time.is_some() {
                TRACK_OPACITY
            } else {
                1.0 / remaining_count
            };
            let width = style.width * self.viewport.pixel_ratio * (1.0 + TAIL_TAPER * layer as f32);
            let discs = &mut draw_list.discs;
            let start = draw_list.segments.len();
            for (index, polyline) in (first_index..).zip(batch) {
                let (mut tail, mut head) = (0.0, 1.0);
                if let Some(time) = time.filter(|_| layer > 0) {
                    head = time.get_phase(polyline.period, index) * (1.0 + TAIL_LENGTH);
                    tail = head - remaining_count * (TAIL_LENGTH / TAIL_LAYER_COUNT as f32);
                }
                let end = self.emit_polyline(&mut draw_list.segments, polyline, tail, head);
                if let Some(end) = end.filter(|_| layer == TAIL_LAYER_COUNT && head < 1.0) {
                    self.push_disc(discs, end, 1.1 * width, color, None);
                }
            }
            if let Some(segments) = draw_list.clip_segments(start, width, self.viewport) {
                let color = fade_color(color, opacity);
                draw_list.commands.push(Command::Lines {
                    segments,
                    width,
                    color,
                    is_overlay: true,
                });
            }
        }
    }

    /// Emits the part of `polyline` between the parameters `from` and `to`, which are clamped to
    /// the range 0 to 1. Returns its last point, if that belongs to this pass.
    #[inline(never)]
    fn emit_polyline(
        &self,
        segments: &mut Vec<[Vec2; 2]>,
        polyline: &Polyline,
        from: f32,
        to: f32,
    ) -> Option<Vec2> {
        let points = &self.overlays.layout.points[polyline.points.clone()];
        let segment_count = (points.len() - 1) as f32;
        let (mut offset, end) = (from.max(0.0) * segment_count, to.min(1.0) * segment_count);
        let mut previous = None;
        loop {
            let index = (offset as usize).min(points.len() - 2);
            let sample =
                self.create_sample(points[index].lerp(points[index + 1], offset - index as f32));
            if let Some(previous) = &previous {
                self.emit_segment(segments, previous, &sample, 0);
            }
            if offset >= end {
                return self.is_in_pass(&sample).then_some(sample.point);
            }
            (previous, offset) = (Some(sample), end.min(index as f32 + 1.0));
        }
    }

    /// Emits the parts of a segment that belong to this pass, by adaptive subdivision.
    fn emit_segment(&self, segments: &mut Vec<[Vec2; 2]>, from: &Sample, to: &Sample, depth: u32) {
        let (is_from_in_pass, is_to_in_pass) = (self.is_in_pass(from), self.is_in_pass(to));
        let length = from.point.distance(to.point);
        let needs_split = if is_from_in_pass == is_to_in_pass {
            let is_certain = from.visibility == to.visibility
                && matches!(to.visibility, Visibility::Clear | Visibility::Blocked);
            !is_certain && length > SAMPLE_SPACING && depth < 3
        } else {
            length > BISECTION_TOLERANCE && depth < 16
        };
        if needs_split {
            let middle = self.create_sample(from.position.midpoint(to.position));
            let start = segments.len();
            self.emit_segment(segments, from, &middle, depth + 1);
            self.emit_segment(segments, &middle, to, depth + 1);
            // The two halves are collinear, so adjoining parts merge.
            if let Some(&[[first, first_end], [second_start, last]]) = segments.get(start..)
                && first_end == second_start
            {
                segments.pop();
                segments[start] = [first, last];
            }
        } else if is_from_in_pass && is_to_in_pass {
            segments.push([from.point, to.point]);
        }
    }

    /// Appends the pulse, the outline and the dot of `marker`, if its centre belongs to this pass.
    fn push_marker(&self, discs: &mut Vec<Disc>, marker: &Marker, index: usize) {
        let sample = self.create_sample(self.overlays.layout.anchors[index][1]);
        if !self.is_in_pass(&sample) {
            return;
        }
        let color = marker.color.unwrap_or(self.overlays.default_color);
        // A dot on the surface shrinks to half near the limb, so that it does not vanish abruptly.
        let mut scale = self.viewport.pixel_ratio;
        if marker.altitude == 0.0 {
            scale *= (0.5 + 2.0 * self.camera.compute_facing(sample.position)).min(1.0);
        }
        let size = marker.size * scale;
        if marker.pulse {
            let phase = self.overlays.time.map_or(STILL_PULSE_PHASE, |time| {
                time.get_phase(PULSE_PERIOD, index)
            });
            // Quadratic ease-out.
            let remainder = (1.0 - phase) * (1.0 - phase);
            let radius = size * (PULSE_RADIUS - (PULSE_RADIUS - 0.5) * remainder);
            self.push_disc(
                discs,
                sample.point,
                radius,
                fade_color(color, 0.7 * remainder),
                None,
            );
        }
        // A small dot has no room for an outline, and the outline would show through a translucent one.
        let outline_width = (0.25 * marker.size - 1.0).min(1.5) * scale;
        let mut radius = size / 2.0;
        if outline_width > 0.0 && color.a == 255 {
            self.push_disc(discs, sample.point, radius, Color::WHITE, None);
            radius -= outline_width;
        }
        self.push_disc(discs, sample.point, radius, color, Some(index as u32));
    }

    #[inline(never)]
    fn push_disc(
        &self,
        discs: &mut Vec<Disc>,
        center: Vec2,
        radius: f32,
        color: Color,
        marker: Option<u32>,
    ) {
        if radius > 0.0
            && ClipRect::new(self.viewport, GUARD_BAND).intersects(center - radius, center + radius)
        {
            discs.push(Disc {
                center,
                radius,
                color,
                marker,
            });
        }
    }

    #[inline(never)]
    fn create_sample(&self, position: Vec3) -> Sample {
        Sample {
            position,
            point: self.camera.project(position),
            visibility: test_visibility(self.model, self.camera, position, 0.0),
        }
    }

    fn is_in_pass(&self, sample: &Sample) -> bool {
        sample.visibility != Visibility::BehindEye
            && sample.visibility.is_visible() == self.is_front
    }
}

/// Multiplies the alpha of `color` by `opacity`.
fn fade_color(color: Color, opacity: f32) -> Color {
    Color {
        a: (f32::from(color.a) * opacity + 0.5) as u8,
        ..color
    }
}
