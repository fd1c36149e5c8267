//! The indexed triangle mesh, and its grouping into faces and facets.

use std::ops::Range;

use glam::Vec3;

use super::facet::{Facet, FacetKind, FacetTag};
use crate::math::counting_sort::CountingSortBuckets;

/// A closed triangle mesh around the origin, wound counter-clockwise seen from outside.
///
/// ```
/// use lowpoly_sphere::{Mesh, Options, Shape};
///
/// let ball = Mesh::new(&Options { shape: Shape::Hexsphere, frequency: 2, ..Options::default() })?;
/// assert_eq!((ball.face_count, ball.positions.len()), (42, 80));
/// # Ok::<(), lowpoly_sphere::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// The vertex positions, scaled by `radius`.
    pub positions: Vec<Vec3>,
    /// Vertex indices. Faces are in order, and each polygon is a triangle fan: (a, b, c), (a, c, d),
    /// and so on. The walls of a hexsphere follow all its tiles.
    pub triangles: Vec<[u32; 3]>,
    /// The face index of each triangle. The wall of a hexsphere belongs to the higher of its two tiles.
    pub face_of: Vec<u32>,
    /// The number of faces.
    pub face_count: usize,
    /// The facet attributes of each triangle. Empty if each face is one facet.
    pub(crate) tags: Vec<FacetTag>,
    /// If there are `tags`, the unit direction to the centre of each face.
    pub(super) face_directions: Vec<Vec3>,
    /// The planes that order the triangles which share a sort plane.
    pub(crate) partitions: Vec<Partition>,
    /// For each triangle, `m` of its convex base plane `m·x = 1`. Empty if the mesh is convex.
    pub(crate) sort_planes: Vec<Vec3>,
    /// For each face: −1 is the deepest sea, 0 the shore, 1 the highest land. Filled for terrain
    /// and for the `height` pattern (which works at relief 0 too), otherwise empty.
    pub(crate) heights: Vec<f32>,
    /// Whether smooth shading must keep the faces flat: a box, or a hexsphere's columns.
    pub(crate) has_hard_edges: bool,
    /// Whether the vertex normals are radial: on an undisplaced or a terraced sphere.
    pub(crate) has_radial_normals: bool,
    /// An outward normal for each face of the base solid. On a box or a cube sphere: back, front,
    /// left, right, top, bottom.
    pub(crate) sides: Vec<Vec3>,
}

/// An edge and its two adjacent triangles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub vertices: [u32; 2],
    /// The first has the half-edge from `vertices[0]` to `vertices[1]`, the second its twin.
    pub triangles: [u32; 2],
}

/// A plane through the origin that separates two ranges of triangles: a node of a BSP tree (Fuchs,
/// Kedem and Naylor, 1980). Partitions are nested or disjoint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Partition {
    pub normal: Vec3,
    /// The limits of three consecutive ranges: behind the plane, in it, and in front of it.
    pub bounds: [u32; 4],
}

impl Mesh {
    /// Creates a mesh in which each face is one fan. `face_of` must be non-decreasing.
    pub(crate) fn from_faces(
        positions: Vec<Vec3>,
        triangles: Vec<[u32; 3]>,
        face_of: Vec<u32>,
    ) -> Self {
        Self {
            face_count: face_of.last().map_or(0, |&last| last as usize + 1),
            positions,
            triangles,
            face_of,
            ..Self::default()
        }
    }

    /// Returns a unit normal for each vertex: radial on an undisplaced or terraced sphere, and
    /// otherwise the mean of the normals of the adjacent facets.
    pub fn vertex_normals(&self) -> Vec<Vec3> {
        if self.has_radial_normals {
            return normalize_all(&self.positions);
        }
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        self.for_each_facet(&mut |facet| {
            // A cliff is a crease: it is shaded flat, and does not bend the normals next to it.
            if self.has_hard_edges || !self.is_wall(facet.triangles.start) {
                self.for_each_corner(facet.triangles, |vertex| sums[vertex] += facet.normal);
            }
        });
        normalize_all(&sums)
    }

    /// Returns every edge once, diagonals included, by pairing each half-edge with its twin.
    pub(crate) fn edges(&self) -> Vec<Edge> {
        // The index of a half-edge is that of its origin in the index buffer.
        let corners = self.triangles.as_flattened();
        let endpoints = |half_edge: u32| {
            [
                corners[half_edge as usize],
                corners[next_corner(half_edge) as usize],
            ]
        };
        // Bucketing by the lower vertex index keeps buckets small, because the poles come last.
        let mut by_vertex = CountingSortBuckets::default();
        by_vertex.rebuild(self.positions.len(), &mut |buckets| {
            for half_edge in 0..corners.len() as u32 {
                let [from, to] = endpoints(half_edge);
                if from > to {
                    buckets.insert(to as usize, half_edge);
                }
            }
        });
        let mut edges = Vec::with_capacity(corners.len() / 2);
        for half_edge in 0..corners.len() as u32 {
            let [from, to] = endpoints(half_edge);
            if from < to {
                let twins = by_vertex.get(from as usize);
                if let Some(twin) = twins.iter().find(|&&twin| corners[twin as usize] == to) {
                    edges.push(Edge {
                        vertices: [from, to],
                        triangles: [half_edge / 3, twin / 3],
                    });
                }
            }
        }
        edges
    }

    /// Visits the facets in triangle order.
    pub(crate) fn for_each_facet(&self, visit: &mut dyn FnMut(Facet)) {
        let mut first = 0;
        while first < self.triangles.len() {
            let facet = self.compute_facet(first);
            first = facet.triangles.end;
            visit(facet);
        }
    }

    /// Visits the triangle range of each polygon.
    pub(crate) fn for_each_fan(&self, visit: &mut dyn FnMut(Range<usize>)) {
        let mut start = 0;
        for end in 1..=self.triangles.len() {
            if !self.continues_fan(end) {
                visit(start..end);
                start = end;
            }
        }
    }

    /// Returns whether `triangle` belongs to the same polygon as the triangle before it.
    #[inline]
    pub(crate) fn continues_fan(&self, triangle: usize) -> bool {
        self.continues_facet(triangle)
            && self.triangles[triangle][0] == self.triangles[triangle - 1][0]
    }

    #[inline]
    fn continues_facet(&self, triangle: usize) -> bool {
        match self.tags.get(triangle) {
            Some(tag) => !tag.is_first,
            None => {
                triangle > 0
                    && self.face_of.get(triangle) == Some(&self.face_of[triangle - 1])
                    && self.tags.is_empty()
            }
        }
    }

    #[inline]
    pub(crate) fn get_kind(&self, triangle: usize) -> FacetKind {
        self.tags
            .get(triangle)
            .map_or(FacetKind::Surface, |tag| tag.kind)
    }

    /// Returns whether `triangle` is part of a radial wall.
    #[inline]
    pub(crate) fn is_wall(&self, triangle: usize) -> bool {
        self.get_kind(triangle) == FacetKind::Wall
    }

    /// Returns the height of the facet of `triangle`, or 0 if the mesh has no heights.
    pub(crate) fn get_height(&self, triangle: usize) -> f32 {
        match self.tags.get(triangle) {
            Some(tag) => tag.height,
            None => self
                .heights
                .get(self.face_of[triangle] as usize)
                .map_or(0.0, |height| *height),
        }
    }

    /// Appends a convex `polygon` as one facet of `face`. Every earlier triangle must have a tag.
    #[inline(never)]
    pub(super) fn add_fan(&mut self, polygon: &[u32], face: u32, kind: FacetKind, height: f32) {
        for corner in 2..polygon.len() {
            self.triangles
                .push([polygon[0], polygon[corner - 1], polygon[corner]]);
            self.face_of.push(face);
            self.tags.push(FacetTag {
                kind,
                is_first: corner == 2,
                height,
            });
        }
    }

    /// Adds the plane through the origin and two vertices. Seen from outside, the last range of
    /// `bounds` lies to the left of the line from the first vertex to the second.
    #[inline(never)]
    pub(super) fn add_partition(&mut self, [from, to]: [u32; 2], bounds: [u32; 4]) {
        let (from, to) = (self.positions[from as usize], self.positions[to as usize]);
        self.partitions.push(Partition {
            normal: from.cross(to - from),
            bounds,
        });
    }

    /// Returns the index of the half-edge of `edge` in its triangle `side`, which is 0 or 1.
    pub(crate) fn find_half_edge(&self, edge: &Edge, side: usize) -> usize {
        let triangle = edge.triangles[side] as usize;
        let is_origin =
            |corner: usize| usize::from(self.triangles[triangle][corner] == edge.vertices[side]);
        3 * triangle + is_origin(1) + 2 * is_origin(2)
    }

    /// Visits the corners of consecutive triangle fans, each fan counter-clockwise.
    #[inline]
    pub(crate) fn for_each_corner(&self, fan: Range<usize>, mut visit: impl FnMut(usize)) {
        let mut apex = u32::MAX;
        for &[a, b, c] in &self.triangles[fan] {
            if std::mem::replace(&mut apex, a) != a {
                visit(a as usize);
                visit(b as usize);
            }
            visit(c as usize);
        }
    }

    /// Returns the unit direction to the centre of each face.
    pub(crate) fn compute_face_directions(&self) -> Vec<Vec3> {
        let mut directions = self.face_directions.clone();
        if directions.is_empty() {
            self.for_each_facet(&mut |facet| directions.push(facet.center.normalize()));
        }
        directions
    }

    /// Returns the edges that a wireframe shows: the boundaries of faces and walls, but neither
    /// diagonals nor the borders of colour bands. An inset face is outlined at its inner polygon.
    pub(crate) fn find_outline_edges(&self) -> Vec<Edge> {
        /// Wall triangles of one face whose normals have a lower cosine form a crease.
        const MAX_CREASE_COSINE: f32 = 0.99;
        let compute_normal = |mut triangle: usize| {
            while self.continues_facet(triangle) {
                triangle -= 1;
            }
            self.compute_facet(triangle).normal
        };
        let mut edges = self.edges();
        edges.retain(|edge| {
            let (first, second) = (edge.triangles[0] as usize, edge.triangles[1] as usize);
            match self.get_kind(first) {
                kind if kind != self.get_kind(second) => true,
                FacetKind::Base => false,
                _ if self.face_of[first] != self.face_of[second] => true,
                FacetKind::Surface => false,
                FacetKind::Wall => {
                    compute_normal(first).dot(compute_normal(second)) < MAX_CREASE_COSINE
                }
            }
        });
        edges
    }

    #[inline(never)]
    fn compute_facet(&self, first: usize) -> Facet {
        let (mut area, mut sum, mut corner_count) = (Vec3::ZERO, Vec3::ZERO, 0);
        let (mut end, mut apex) = (first, u32::MAX);
        while end == first || self.continues_facet(end) {
            let triangle = self.triangles[end];
            let get_corner = |corner: usize| self.positions[triangle[corner] as usize];
            let (a, b, c) = (get_corner(0), get_corner(1), get_corner(2));
            if std::mem::replace(&mut apex, triangle[0]) != triangle[0] {
                (sum, corner_count) = (sum + (a + b), corner_count + 2);
            }
            area += (b - a).cross(c - b);
            (sum, corner_count, end) = (sum + c, corner_count + 1, end + 1);
        }
        Facet {
            triangles: first..end,
            // Prescaled, because the squared length can underflow or overflow an f32.
            normal: (area / area.abs().element_sum()).normalize_or(Vec3::Y),
            center: sum / corner_count as f32,
        }
    }
}

/// Returns the next corner of the same triangle. Corners are offsets into the index buffer.
pub(crate) fn next_corner(corner: u32) -> u32 {
    if corner % 3 == 2 {
        corner - 2
    } else {
        corner + 1
    }
}

/// Returns `vectors` scaled to unit length.
#[inline(never)]
pub(crate) fn normalize_all(vectors: &[Vec3]) -> Vec<Vec3> {
    vectors
        .iter()
        .map(|vector| vector.normalize_or(Vec3::Y))
        .collect()
}

/// Returns `m` of the plane `m·x = 1` through the indexed `points`.
#[inline(never)]
pub(crate) fn plane_through(points: &[Vec3], [a, b, c]: [u32; 3]) -> Vec3 {
    let [a, b, c] = [points[a as usize], points[b as usize], points[c as usize]];
    let normal = (b - a).cross(c - b);
    normal / normal.dot(a)
}

/// Returns the index of the normal in `sides` that has the greatest dot product with `point`.
#[inline(never)]
pub(crate) fn find_nearest_side(sides: &[Vec3], point: Vec3) -> usize {
    // Ties go to the lower index, regardless of rounding error.
    const TIE_MARGIN: f32 = 1.000_01;
    let (mut nearest, mut threshold) = (0, 0.0);
    for (index, side) in sides.iter().enumerate() {
        if side.dot(point) > threshold {
            (nearest, threshold) = (index, side.dot(point) * TIE_MARGIN);
        }
    }
    nearest
}
