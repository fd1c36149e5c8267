//! Texture coordinates: equirectangular on a sphere, the whole image on each side of a box.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::equirectangular::to_equirectangular;
use super::mesh::Mesh;
use super::shape::Shape;
use super::vertex_split::VertexSplitter;

/// The rounding error tolerated at the seam, in turns, and at the poles, in radians.
const EPSILON: f32 = 1e-6;
/// A triangle around the axis has an edge that subtends an angle with at least this sine.
const MIN_WINDING: f32 = 1e-4;

/// The vertex and index arrays that texture mapping rewrites.
pub struct UvMesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle, the triangle of the input mesh whose face and facet it belongs to.
    pub source_triangles: Vec<u32>,
}

impl UvMesh {
    /// Copies `mesh` without texture coordinates.
    pub fn without_uvs(mesh: &Mesh) -> Self {
        Self {
            positions: mesh.positions.clone(),
            normals: mesh.vertex_normals(),
            uvs: Vec::new(),
            triangles: mesh.triangles.clone(),
            source_triangles: (0..mesh.triangles.len() as u32).collect(),
        }
    }

    /// Computes the texture coordinates of `mesh`, duplicating vertices where they are discontinuous.
    pub fn new(mesh: &Mesh, shape: Shape) -> Self {
        let mut uv_mesh = Self::without_uvs(mesh);
        uv_mesh.triangles.clear();
        uv_mesh.source_triangles.clear();
        let is_box = shape == Shape::Box;
        mesh.for_each_fan(&mut |fan| {
            let triangle_count = uv_mesh.triangles.len();
            if is_box || !uv_mesh.split_at_pole(mesh, fan.clone()) {
                uv_mesh.triangles.extend(&mesh.triangles[fan.clone()]);
            }
            let added = triangle_count..uv_mesh.triangles.len();
            uv_mesh
                .source_triangles
                .extend(added.map(|_| fan.start as u32));
        });
        if is_box {
            uv_mesh.map_box();
        } else {
            uv_mesh.map_sphere();
        }
        uv_mesh
    }

    /// Wraps an equirectangular map around the y axis, with its centre facing +z.
    fn map_sphere(&mut self) {
        let vertex_uvs: Vec<Vec2> = self.positions.iter().map(|&p| compute_uv(p)).collect();
        let mut splitter = VertexSplitter::new(vertex_uvs.len());
        let poles: Vec<bool> = self.positions.iter().map(|&p| is_pole(p)).collect();
        for triangle in &mut self.triangles {
            let (a, b, c) = (
                triangle[0] as usize,
                triangle[1] as usize,
                triangle[2] as usize,
            );
            let uvs = [vertex_uvs[a], vertex_uvs[b], vertex_uvs[c]];
            let uvs = fix_uv_seam(uvs, [poles[a], poles[b], poles[c]]);
            for (vertex, &uv) in triangle.iter_mut().zip(&uvs) {
                *vertex = splitter.get_or_insert(*vertex, uv);
            }
        }
        self.normals = splitter.remap_attribute(&self.normals);
        self.positions = splitter.remap_attribute(&self.positions);
        self.uvs = splitter.values;
    }

    /// Gives each side of a box four vertices of its own, with the side's normal.
    fn map_box(&mut self) {
        let mut splitter = VertexSplitter::new(self.positions.len());
        for triangle in &mut self.triangles {
            let [a, b, c] = triangle.map(|vertex| self.positions[vertex as usize].signum());
            let normal = (b - a).cross(c - a) / 4.0;
            let up = if normal.y == 0.0 {
                Vec3::Y
            } else {
                Vec3::NEG_Z * normal.y
            };
            *triangle = triangle.map(|vertex| {
                let corner = self.positions[vertex as usize].signum();
                let uv = vec2(corner.dot(up.cross(normal)), corner.dot(up)) * 0.5 + 0.5;
                splitter.get_or_insert(vertex, (normal, uv))
            });
        }
        self.positions = splitter.remap_attribute(&self.positions);
        (self.normals, self.uvs) = splitter.values.into_iter().unzip();
    }

    /// Adds the polygon `fan` as a new fan around a pole vertex, and returns true, if the y axis
    /// passes through it. Such a polygon spans every longitude, so it cannot be mapped as it is.
    fn split_at_pole(&mut self, mesh: &Mesh, fan: Range<usize>) -> bool {
        let position = |vertex: u32| mesh.positions[vertex as usize];
        let triangles = &mesh.triangles[fan.clone()];
        let first = position(triangles[0][0]);
        // Nearly every polygon lies clearly on one side of a plane through the axis.
        let (direction, margin) = (first.xz(), MIN_WINDING * first.length_squared());
        let is_on_one_side = |&vertex: &u32| position(vertex).xz().dot(direction) > margin;
        if triangles.as_flattened().iter().all(is_on_one_side) {
            return false;
        }
        // The winding of the edge around the axis, as the sine of the angle that it subtends.
        let winding = |from: u32, to: u32| {
            let [from, to] = [from, to].map(|vertex| position(vertex).zx().normalize_or_zero());
            from.perp_dot(to) * first.y.signum()
        };
        let is_hit = |&&[a, b, c]: &&[u32; 3]| {
            let windings = Vec3::new(winding(a, b), winding(b, c), winding(c, a));
            windings.min_element() > -EPSILON && windings.max_element() > MIN_WINDING
        };
        let has_pole_vertex = || {
            triangles
                .as_flattened()
                .iter()
                .any(|&v| is_pole(position(v)))
        };
        let Some(hit) = triangles.iter().find(is_hit) else {
            return false;
        };
        if mesh.is_wall(fan.start) || has_pole_vertex() {
            return false;
        }
        let [a, b, c] = hit.map(|vertex| position(vertex).as_dvec3());
        let normal = (b - a).cross(c - a);
        let pole = self.positions.len() as u32;
        self.positions
            .push(Vec3::Y * (normal.dot(a) / normal.y) as f32);
        self.normals.push(Vec3::Y * first.y.signum());
        let mut corners = Vec::new();
        mesh.for_each_corner(fan, |vertex| corners.push(vertex as u32));
        corners.push(corners[0]);
        for &[from, to] in corners.array_windows() {
            // An edge through the pole would give a degenerate triangle.
            if winding(from, to) > EPSILON {
                self.triangles.push([pole, from, to]);
            }
        }
        true
    }
}

fn is_pole(position: Vec3) -> bool {
    position.xz().length() < EPSILON * position.y.abs()
}

/// Returns the texture coordinates of `position`, with u from 0 up to but not including 1.
fn compute_uv(position: Vec3) -> Vec2 {
    let Vec2 { x: u, y: v } = to_equirectangular(position);
    vec2(
        if u > 1.0 - EPSILON { 0.0 } else { u.max(0.0) },
        v.clamp(0.0, 1.0),
    )
}

/// Unwraps the u coordinates of a triangle that crosses the seam, so that they exceed 1. A pole
/// has no longitude, so it takes that of the midpoint of the opposite edge.
fn fix_uv_seam(mut uvs: [Vec2; 3], poles: [bool; 3]) -> [Vec2; 3] {
    // Fast path: a triangle that spans at most half a turn and has no pole needs no change.
    let is_near = |a: Vec2, b: Vec2| (a.x - b.x).abs() <= 0.25;
    if poles == [false; 3] && is_near(uvs[0], uvs[1]) && is_near(uvs[0], uvs[2]) {
        return uvs;
    }
    let non_poles = || (0..3).filter(|&corner| !poles[corner]);
    let max_u = non_poles().map(|corner| uvs[corner].x).fold(0.0, f32::max);
    for corner in non_poles() {
        if max_u - uvs[corner].x > 0.5 {
            uvs[corner].x += 1.0;
        }
    }
    let mean_u = non_poles().map(|corner| uvs[corner].x).sum::<f32>() / 2.0;
    for corner in (0..3).filter(|&corner| poles[corner]) {
        uvs[corner].x = mean_u;
    }
    uvs
}
