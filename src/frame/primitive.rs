//! The primitives of a draw list. Coordinates are device pixels from the top left corner.

use glam::{Vec2, Vec3};

use super::clip::ClipRect;
use super::culled_faces::{CulledFaces, Facing};
use super::glow::Glow;
use crate::geometry::prepared_mesh::{PreparedMesh, gather_corners};
use crate::image::Color;
use crate::overlay::Marker;
use crate::shading::surface::SurfaceShader;
use crate::view::camera::Camera;

/// One entry of a draw list, composited source-over onto the entries before it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Primitive<'a> {
    /// A radial gradient sprite. It comes first in a draw list.
    Glow(Glow),
    /// The front faces or the back faces of the mesh.
    Mesh(&'a MeshLayer<'a>),
    /// One convex polygon.
    Polygon(Polygon<'a>),
    /// Stroked line segments.
    Lines(Lines<'a>),
    /// Arcs or bars, as segments in order along each line.
    Polylines(Lines<'a>),
    /// The dots and pulses of markers, and the heads of animated arcs.
    Discs(Discs<'a>),
}

/// The faces of a mesh that have one [`Facing`]. They are drawn opaque and then composited as a
/// group, so that the seams between translucent faces are not blended twice.
#[derive(Clone, Copy)]
pub struct MeshLayer<'a> {
    /// The orientation of the faces.
    pub facing: Facing,
    /// The group opacity, from 0 to 1.
    pub opacity: f32,
    pub(crate) model: &'a PreparedMesh,
    pub(crate) camera: &'a Camera,
    /// The projected vertices. Triangles that cross the viewport's boundary keep their vertices
    /// outside it; the rasteriser scissors them.
    pub(crate) points: &'a [Vec2],
    pub(crate) faces: &'a CulledFaces,
    /// The faces of the next primitive, if that is the mesh's front layer.
    pub(crate) next_faces: Option<&'a CulledFaces>,
    /// `None` if the colours in `faces` are exact.
    pub(crate) shader: Option<SurfaceShader<'a>>,
    pub(crate) clip_rect: ClipRect,
}

/// A convex polygon with one colour.
#[derive(Clone, Copy, Debug)]
pub struct Polygon<'a> {
    /// The vertices, clipped to the viewport.
    pub points: &'a [Vec2],
    /// The lit colour. It is opaque within a [`MeshLayer`].
    pub color: Color,
    /// The index of the mesh face that it is part of, if any.
    pub face: Option<u32>,
    /// The unit normal in view space.
    pub normal: Vec3,
    /// The centre in view space, in bounding radii.
    pub center: Vec3,
}

/// Line segments with round caps, stroked as one path so that overlaps are not blended twice.
#[derive(Clone, Copy, Debug)]
pub struct Lines<'a> {
    /// The endpoints of each segment, after hidden-line removal and clipping.
    pub segments: &'a [[Vec2; 2]],
    /// The stroke width in device pixels.
    pub width: f32,
    /// The stroke colour.
    pub color: Color,
}

/// A batch of circular sprites, composited in order.
#[derive(Clone, Copy, Debug)]
pub struct Discs<'a> {
    /// Those that intersect the viewport.
    pub discs: &'a [Disc],
    /// The markers that [`Disc::marker`] indexes.
    pub markers: &'a [Marker],
}

/// A filled circle.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    /// The centre.
    pub center: Vec2,
    /// The radius in device pixels.
    pub radius: f32,
    /// The fill colour.
    pub color: Color,
    /// The index of the marker whose dot this is, if any.
    pub marker: Option<u32>,
}

impl MeshLayer<'_> {
    /// Visits the faces back to front, flat-shaded.
    pub fn for_each_polygon(&self, visit: &mut dyn FnMut(Polygon)) {
        let (model, rotation) = (self.model, self.camera.rotation);
        self.for_each_outline(&mut |triangle, points| {
            visit(Polygon {
                points,
                color: self.faces.colors[triangle],
                face: Some(model.mesh.face_of[triangle]),
                normal: rotation * model.facet_normal(triangle),
                center: rotation * model.facet_center(triangle),
            });
        });
    }

    /// Visits the clipped outline of each facet back to front, with the index of its first triangle.
    pub(crate) fn for_each_outline(&self, visit: &mut dyn FnMut(usize, &[Vec2])) {
        self.faces
            .for_each_fan(&self.model.mesh, self.points, &mut |triangle, outline| {
                self.clip_rect
                    .clip_polygon(outline, &mut |points| visit(triangle, points));
            });
    }

    /// Returns whether a vector back end must stroke the facet of `triangle` to hide its seams. A wall
    /// that is nearly edge-on is not stroked, which would widen it into a dark crack.
    pub(crate) fn needs_seam_stroke(&self, triangle: usize) -> bool {
        const MIN_WALL_THICKNESS: f32 = 2.0;
        let [a, b, c] = gather_corners(&self.model.mesh, self.points, triangle);
        let extent = (a.max(b).max(c) - a.min(b).min(c)).length();
        !self.model.mesh.is_wall(triangle)
            || (b - a).perp_dot(c - a).abs() > MIN_WALL_THICKNESS * extent
    }
}
