//! The storage of a draw list: commands that index shared vertex buffers.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::clip::ClipRect;
use super::culled_faces::Facing;
use super::glow::Glow;
use super::primitive::{Disc, Polygon};
use crate::image::Color;
use crate::view::viewport::Viewport;

/// The margin around the viewport for filled primitives, in pixels. It hides their seam strokes.
pub const GUARD_BAND: f32 = 2.0;

/// A [`Primitive`](super::Primitive) that holds indices instead of references, so that its buffers
/// can be reused.
pub enum Command {
    Glow(Glow),
    Mesh(Facing),
    Polygon {
        vertices: Range<usize>,
        color: Color,
        normal: Vec3,
        center: Vec3,
    },
    Lines {
        segments: Range<usize>,
        width: f32,
        color: Color,
        is_overlay: bool,
    },
    Discs(Range<usize>),
}

/// Commands in back-to-front order. Polygons and lines are clipped as they are added.
#[derive(Default)]
pub struct DrawList {
    pub commands: Vec<Command>,
    pub vertices: Vec<Vec2>,
    pub segments: Vec<[Vec2; 2]>,
    pub discs: Vec<Disc>,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.commands.clear();
        self.vertices.clear();
        self.segments.clear();
        self.discs.clear();
    }

    /// Appends the part of `polygon` that lies in `viewport`.
    #[inline(never)]
    pub fn push_polygon(&mut self, polygon: &Polygon, viewport: Viewport) {
        ClipRect::new(viewport, GUARD_BAND).clip_polygon(polygon.points, &mut |points| {
            let start = self.vertices.len();
            self.vertices.extend_from_slice(points);
            self.commands.push(Command::Polygon {
                vertices: start..self.vertices.len(),
                color: polygon.color,
                normal: polygon.normal,
                center: polygon.center,
            });
        });
    }

    /// Appends one stroke of the segments that `emit_segments` pushes, clipped to `viewport`.
    #[inline(never)]
    pub fn push_lines(
        &mut self,
        width: f32,
        color: Color,
        viewport: Viewport,
        emit_segments: &mut dyn FnMut(&mut Vec<[Vec2; 2]>),
    ) {
        let start = self.segments.len();
        emit_segments(&mut self.segments);
        if let Some(segments) = self.clip_segments(start, width, viewport) {
            self.commands.push(Command::Lines {
                segments,
                width,
                color,
                is_overlay: false,
            });
        }
    }

    /// Clips the segments from index `start` on, and returns the range of those that remain, if any.
    #[inline(never)]
    pub fn clip_segments(
        &mut self,
        start: usize,
        width: f32,
        viewport: Viewport,
    ) -> Option<Range<usize>> {
        let clip_rect = ClipRect::new(viewport, width / 2.0 + GUARD_BAND);
        let mut end = start;
        for index in start..self.segments.len() {
            let mut segment @ [from, to] = self.segments[index];
            let is_inside = clip_rect.contains(from, from) & clip_rect.contains(to, to);
            if is_inside || clip_rect.clip_segment(&mut segment) {
                self.segments[end] = segment;
                end += 1;
            }
        }
        self.segments.truncate(end);
        (end > start).then_some(start..end)
    }
}
