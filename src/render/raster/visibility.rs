//! Viewport clipping and hidden-surface removal, both exact and ahead of scan conversion.
//!
//! The result is a set of polygons that lie inside the image and do not overlap, so their coverage
//! can simply be summed. Most triangles are entirely visible and keep their shared edges. The rest
//! are replaced by the outlines of their visible parts.

use glam::Vec2;
use wide::f32x4;

use super::clip::{Clipper, HalfPlanes};
use super::horizon::{Horizon, Occluder, PolarBounds};
use crate::frame::culled_faces::{CulledFaces, Facing};
use crate::frame::primitive::{MeshLayer, Polygon};
use crate::geometry::prepared_mesh::gather_corners;
use crate::image::Color;
use crate::math::simd::splat;

/// The rounding error of `f32` geometry, relative to the magnitude of its coordinates.
const RELATIVE_EPSILON: f32 = 1e-6;
/// Back faces have no horizon, so each is an occluder, and the index is also divided by radius.
const MIN_BACK_FACE_RING_COUNT: usize = 64;

/// The flag of a triangle that is not entirely inside the image.
const CROSSES_BOUNDARY: u8 = 1 << 3;

/// Tags the colours of a second layer, which are otherwise opaque.
pub const SECOND_LAYER_ALPHA: u8 = 254;

/// One edge of a convex polygon.
#[derive(Clone, Copy)]
pub struct OutlineEdge {
    pub from: Vec2,
    pub to: Vec2,
    /// The polygon's last vertex. With `from` and `to` it forms one triangle of a fan.
    pub apex: Vec2,
    pub color: Color,
    /// The index of the mesh triangle that the polygon is part of.
    pub triangle: u32,
}

/// The visible parts of one primitive.
#[derive(Default)]
pub struct VisibleSet {
    /// One a triangle of the mesh; transparent unless the triangle is entirely visible.
    pub colors: Vec<Color>,
    /// The visible parts of the other triangles.
    pub outline_edges: Vec<OutlineEdge>,
    /// One a triangle: [`CROSSES_BOUNDARY`], and bit `i` if the edge from corner `i` is a silhouette.
    flags: Vec<u8>,
    image_size: Vec2,
    /// The tolerance of clipping against occluders, in pixels.
    epsilon: f32,
    horizon: Horizon,
    /// The occluders that overlap the current triangle.
    overlapping: Vec<HalfPlanes>,
    clipper: Clipper,
}

impl VisibleSet {
    fn reset(&mut self, image_size: Vec2) {
        self.outline_edges.clear();
        self.overlapping.clear();
        self.image_size = image_size;
        self.epsilon = RELATIVE_EPSILON * (image_size.x + image_size.y) / 2.0;
    }

    /// Replaces `outline_edges` with the part of `polygon` that lies in the image.
    pub fn set_polygon(&mut self, polygon: &Polygon, image_size: Vec2) {
        self.reset(image_size);
        self.push_visible_parts(polygon.points, true, polygon.color.opaque(), 0);
    }

    /// Replaces the contents with the visible parts of `layer`, whose colours are ANDed with
    /// `color_mask`, and of `second_layer`, the other faces of a convex mesh.
    #[inline(never)]
    pub fn set_mesh(
        &mut self,
        layer: &MeshLayer,
        second_layer: Option<&CulledFaces>,
        color_mask: Color,
        image_size: Vec2,
    ) {
        let (mesh, camera) = (&layer.model.mesh, layer.camera);
        self.reset(image_size);
        self.colors.clone_from(&layer.faces.colors);
        let colors = bytemuck::cast_slice_mut::<_, u32>(&mut self.colors);
        if color_mask != Color::WHITE {
            for bits in colors.iter_mut() {
                *bits &= color_mask.to_bits();
            }
        }
        if let Some(faces) = second_layer {
            for (bits, color) in colors.iter_mut().zip(&faces.colors) {
                *bits |= color.to_bits()
                    & Color {
                        a: SECOND_LAYER_ALPHA,
                        ..Color::WHITE
                    }
                    .to_bits();
            }
        }
        let is_inside = |point: Vec2| (point.cmpge(Vec2::ZERO) & point.cmple(image_size)).all();
        let needs_clipping =
            !(is_inside(camera.center - camera.radius) && is_inside(camera.center + camera.radius));
        let can_self_occlude = layer.model.can_self_occlude();
        if !needs_clipping && !can_self_occlude {
            return;
        }
        self.outline_edges.reserve(self.colors.len() / 2 + 256);
        self.overlapping.reserve(64);
        // Every back face is an occluder.
        self.flags.clear();
        self.flags
            .resize(self.colors.len(), u8::from(layer.facing == Facing::Back));
        if needs_clipping {
            for triangle in 0..self.colors.len() {
                if self.colors[triangle].a != 0 {
                    let corners = gather_corners(mesh, layer.points, triangle);
                    if !corners.iter().all(|&corner| is_inside(corner)) {
                        self.flags[triangle] |= CROSSES_BOUNDARY;
                        if !can_self_occlude {
                            let color = std::mem::take(&mut self.colors[triangle]);
                            self.push_visible_parts(&corners, true, color, triangle);
                        }
                    }
                }
            }
        }
        if can_self_occlude {
            self.flag_silhouettes(layer);
            self.remove_hidden_surfaces(layer);
        }
    }

    /// Flags the edges between a kept and a culled triangle.
    #[inline(never)]
    fn flag_silhouettes(&mut self, layer: &MeshLayer) {
        let colors = &self.colors[..];
        for edge in layer.model.edges() {
            let [left, right] = edge.triangles;
            if colors[left as usize].a != colors[right as usize].a {
                let side = usize::from(colors[left as usize].a == 0);
                let (triangle, from) = (edge.triangles[side] as usize, edge.vertices[side]);
                let [_, b, c] = layer.model.mesh.triangles[triangle];
                self.flags[triangle] |= 1 << (u8::from(from == b) + 2 * u8::from(from == c));
            }
        }
    }

    /// Tests the triangles against the horizon from front to back, and raises it.
    #[inline(never)]
    fn remove_hidden_surfaces(&mut self, layer: &MeshLayer) {
        let (mesh, camera) = (&layer.model.mesh, layer.camera);
        let ring_count = if layer.facing == Facing::Front {
            1
        } else {
            // Rings as wide as a face keep the length of each list independent of the face count.
            MIN_BACK_FACE_RING_COUNT.max((2.0 / layer.model.max_face_radius) as usize)
        };
        self.horizon
            .reset(camera.center, camera.radius, self.colors.len(), ring_count);
        let mut corners = [[Vec2::ZERO; 3]; 4];
        for triangles in layer.faces.order.rchunks(4) {
            for (corners, &triangle) in corners.iter_mut().zip(triangles) {
                *corners = gather_corners(mesh, layer.points, triangle as usize);
            }
            let bounds = self.horizon.compute_bounds(&corners);
            for lane in (0..triangles.len().min(4)).rev() {
                let triangle = triangles[lane] as usize;
                if !(self.horizon.is_clear(&bounds, lane) & (self.flags[triangle] == 0))
                    && self.clip_triangle(layer, triangle, &corners[lane], &bounds, lane)
                {
                    self.insert_occluders(layer, triangle, &corners[lane]);
                }
            }
        }
    }

    /// Replaces `triangle` with its visible parts, unless it is entirely visible. Returns whether it
    /// can raise the horizon.
    #[inline(never)]
    fn clip_triangle(
        &mut self,
        layer: &MeshLayer,
        triangle: usize,
        corners: &[Vec2; 3],
        bounds: &PolarBounds,
        lane: usize,
    ) -> bool {
        let (epsilon, mut is_visible) = (splat(self.epsilon), true);
        self.overlapping.clear();
        self.horizon.query(bounds, lane, |occluder| {
            let half_planes = &occluder.half_planes;
            let a = half_planes.signed_distances(corners[0]);
            let b = half_planes.signed_distances(corners[1]);
            let c = half_planes.signed_distances(corners[2]);
            if a.fast_max(b).fast_max(c).simd_le(epsilon).any() {
                return true;
            }
            // Within one cone of the depth sort, a wall may follow a silhouette that lies behind it.
            if let Some(normal) = occluder.depth_plane {
                let mesh = &layer.model.mesh;
                let is_behind =
                    |&vertex: &u32| normal.dot(mesh.positions[vertex as usize]) > RELATIVE_EPSILON;
                if !mesh.triangles[triangle].iter().any(is_behind) {
                    return true;
                }
            }
            self.overlapping.push(*half_planes);
            is_visible = (a.fast_min(b).fast_min(c) + epsilon)
                .simd_lt(f32x4::ZERO)
                .any();
            is_visible
        });
        let flags = self.flags[triangle];
        let crosses_boundary = flags & CROSSES_BOUNDARY != 0;
        if crosses_boundary || !self.overlapping.is_empty() {
            let color = std::mem::take(&mut self.colors[triangle]);
            // A part outside the image can still be the horizon of what is inside.
            is_visible = is_visible
                && self.push_visible_parts(corners, crosses_boundary, color, triangle)
                    | crosses_boundary;
        }
        is_visible && flags & !CROSSES_BOUNDARY != 0
    }

    /// Adds what `triangle` hides to the horizon.
    #[inline(never)]
    fn insert_occluders(
        &mut self,
        layer: &MeshLayer,
        triangle: usize,
        corners @ &[a, b, c]: &[Vec2; 3],
    ) {
        let bounds = self
            .horizon
            .compute_bounds(&[[a, b, b], [b, c, c], [c, a, a], *corners]);
        if layer.facing == Facing::Back {
            let half_planes = HalfPlanes::from_triangle([a, c, b]);
            return self.horizon.insert(
                Occluder {
                    half_planes,
                    depth_plane: None,
                },
                &bounds,
                3,
            );
        }
        let (mesh, center) = (&layer.model.mesh, layer.camera.center);
        let positions = gather_corners(mesh, &mesh.positions, triangle);
        for from in 0..3 {
            let to = (from + 1) % 3;
            let (a, b) = (corners[from], corners[to]);
            // The solid contains the triangle between the edge and the origin. Only an edge on the
            // outer side of its face raises the horizon.
            if self.flags[triangle] >> from & 1 != 0 && (b - a).perp_dot(center - a) < 0.0 {
                let normal = (positions[to] - positions[from]).cross(positions[from]);
                let occluder = Occluder {
                    half_planes: HalfPlanes::from_triangle([a, b, center]),
                    depth_plane: Some(normal.normalize()),
                };
                self.horizon.insert(occluder, &bounds, from);
            }
        }
    }

    /// Appends the outlines of the polygon `vertices` minus `overlapping`. Returns whether there are any.
    #[inline(never)]
    fn push_visible_parts(
        &mut self,
        vertices: &[Vec2],
        crosses_boundary: bool,
        color: Color,
        triangle: usize,
    ) -> bool {
        let edge_count = self.outline_edges.len();
        let mut polygon = self.clipper.reset(vertices);
        if crosses_boundary {
            polygon = self.clipper.clip_to_viewport(polygon, self.image_size);
        }
        self.clipper
            .subtract(polygon, &self.overlapping, self.epsilon, &mut |vertices| {
                let apex = vertices[vertices.len() - 1];
                let mut from = apex;
                for &to in vertices {
                    self.outline_edges.push(OutlineEdge {
                        from,
                        to,
                        apex,
                        color,
                        triangle: triangle as u32,
                    });
                    from = to;
                }
            });
        self.outline_edges.len() > edge_count
    }
}
