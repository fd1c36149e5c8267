//! A bounding volume hierarchy (BVH) for ray casts against a mesh that surrounds the origin.
//!
//! The tree is a complete quadtree over directions, so it needs no child pointers and is built in
//! linear time: a counting sort assigns each triangle to the leaf that contains the direction of its
//! centroid, and the bounding boxes are then merged bottom-up. A ray cast visits O(log n) nodes, and
//! tests the four boxes of a node at once.

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use wide::f32x4;

use super::mesh::Mesh;
use crate::math::counting_sort::CountingSortBuckets;
use crate::math::simd::{reduce_max, splat};

/// Enlarges each box by more than the rounding error of the slab test.
const BOX_PADDING: f32 = 2e-6;

/// The boxes of the four children of a node: the maxima of x, y and z, then of −x, −y and −z.
type ChildBoxes = [f32x4; 6];

pub struct Bvh {
    /// The inner nodes. The children of node `i` are `4i + 1` to `4i + 4`; the leaves come last.
    nodes: Vec<ChildBoxes>,
    /// The triangles of each leaf.
    leaves: CountingSortBuckets,
    /// The number of levels below the root.
    depth: u32,
    /// The radius of a sphere around the origin that is inside the mesh.
    pub inner_radius: f32,
}

/// The intersection of a ray with a triangle.
#[derive(Clone, Copy)]
pub struct Hit {
    pub triangle: usize,
    /// The signed distance from the origin of the ray.
    pub distance: f32,
}

/// Which of the points where a ray leaves the mesh to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Query {
    /// The farthest. For a ray towards the eye, that is the nearest front face.
    Last,
    /// Any, as for a shadow ray.
    Any,
    /// The only one of a ray from the origin. Walls are parallel to such a ray, and are skipped.
    Radial,
}

/// The state of one ray cast.
struct Traversal<'a> {
    bvh: &'a Bvh,
    mesh: &'a Mesh,
    origin: Vec3,
    inverse_direction: Vec3,
    /// A right-handed orthonormal basis whose last vector is the direction of the ray.
    basis: [Vec3; 3],
    query: Query,
    hit: Option<Hit>,
    /// Only hits beyond this distance count. It is infinite once the query is answered.
    min_distance: f32,
}

impl Bvh {
    /// Builds the hierarchy of `mesh`, with 2 to 8 triangles a leaf on average.
    pub fn new(mesh: &Mesh) -> Self {
        let depth = (mesh.triangles.len() / 2).max(4).ilog2() / 2;
        let leaf_count = 1 << (2 * depth);
        let mut nodes = vec![[splat(f32::MIN); 6]; leaf_count / 3];
        let first_leaf = nodes.len();
        let mut leaf_indices = vec![0; mesh.triangles.len()];
        let mut inner_radius_squared = f32::MAX;
        for (triangle, leaf_index) in leaf_indices.iter_mut().enumerate() {
            let [a, b, c] = get_corners(mesh, triangle);
            let centroid = (a + b + c) / 3.0;
            *leaf_index = find_leaf(centroid, depth);
            let (max, min) = (a.max(b).max(c), a.min(b).min(c));
            let slot = first_leaf + *leaf_index as usize - 1;
            let extents = [max.x, max.y, max.z, -min.x, -min.y, -min.z];
            for (lanes, extent) in nodes[slot / 4].iter_mut().zip(extents) {
                let lane = &mut lanes.as_mut_array()[slot % 4];
                if extent + BOX_PADDING > *lane {
                    *lane = extent + BOX_PADDING;
                }
            }
            // The triangle lies beyond the plane, normal to `centroid`, through its lowest corner.
            let offset = Vec3::new(a.dot(centroid), b.dot(centroid), c.dot(centroid)).min_element();
            let radius_squared = offset * offset.abs() / centroid.length_squared();
            if radius_squared < inner_radius_squared {
                inner_radius_squared = radius_squared;
            }
        }
        for slot in (0..first_leaf - 1).rev() {
            for side in 0..6 {
                let extent = reduce_max(nodes[slot + 1][side]).as_array()[0];
                nodes[slot / 4][side].as_mut_array()[slot % 4] = extent;
            }
        }
        let mut leaves = CountingSortBuckets::default();
        leaves.rebuild(leaf_count, &mut |buckets| {
            for (triangle, &leaf_index) in leaf_indices.iter().enumerate() {
                buckets.insert(leaf_index as usize, triangle as u32);
            }
        });
        Self {
            nodes,
            leaves,
            depth,
            inner_radius: inner_radius_squared.max(0.0).sqrt(),
        }
    }

    /// Returns a point beyond `min_distance` at which a ray leaves `mesh`. `direction` must have unit
    /// length.
    #[inline(never)]
    pub fn find_exit(
        &self,
        mesh: &Mesh,
        origin: Vec3,
        direction: Vec3,
        min_distance: f32,
        query: Query,
    ) -> Option<Hit> {
        let (right, up) = direction.any_orthonormal_pair();
        let mut traversal = Traversal {
            bvh: self,
            mesh,
            origin,
            // The offset keeps the inverse finite, so that the slab test never computes 0 × ∞.
            inverse_direction: (direction + 1e-20).recip(),
            basis: [right, up, direction],
            query,
            hit: None,
            min_distance,
        };
        // A radial ray usually hits a triangle of the leaf that contains its direction.
        if query == Query::Radial {
            traversal.visit_node(self.nodes.len() + find_leaf(direction, self.depth) as usize);
        }
        if traversal.hit.is_none() {
            traversal.visit_node(0);
        }
        traversal.hit
    }
}

impl Traversal<'_> {
    fn visit_node(&mut self, node: usize) {
        let Some(boxes) = self.bvh.nodes.get(node) else {
            for &triangle in self.bvh.leaves.get(node - self.bvh.nodes.len()) {
                self.intersect_triangle(triangle as usize);
            }
            return;
        };
        // The slab test (Kay and Kajiya, 1986).
        let (mut entry, mut exit) = (splat(self.min_distance), splat(f32::MAX));
        for axis in 0..3 {
            let (origin, inverse) = (splat(self.origin[axis]), self.inverse_direction[axis]);
            let at_max = (boxes[axis] - origin) * splat(inverse);
            let at_min = (-boxes[axis + 3] - origin) * splat(inverse);
            let (near, far) = if inverse > 0.0 {
                (at_min, at_max)
            } else {
                (at_max, at_min)
            };
            (entry, exit) = (entry.fast_max(near), exit.fast_min(far));
        }
        // The child that the ray leaves last comes first, because a hit in it culls the others.
        let mut exits = entry.simd_le(exit).select(exit, splat(f32::NEG_INFINITY));
        for _ in 0..4 {
            let last_exit = reduce_max(exits);
            if !last_exit.simd_gt(splat(self.min_distance)).any() {
                return;
            }
            let child = exits.simd_eq(last_exit).to_bitmask().trailing_zeros() as usize % 4;
            exits.as_mut_array()[child] = f32::NEG_INFINITY;
            self.visit_node(4 * node + 1 + child);
        }
    }

    /// Tests by edge functions in the basis of the ray. Adjacent triangles compute the same value
    /// for their common edge, so no ray passes between them (Woop, Benthin and Wald, 2013).
    fn intersect_triangle(&mut self, triangle: usize) {
        let mut corners = get_corners(self.mesh, triangle);
        let [right, up, forward] = self.basis;
        for corner in &mut corners {
            let offset = *corner - self.origin;
            *corner = Vec3::new(offset.dot(right), offset.dot(up), offset.dot(forward));
        }
        let [a, b, c] = corners;
        let barycentric = Vec3::new(
            b.xy().perp_dot(c.xy()),
            c.xy().perp_dot(a.xy()),
            a.xy().perp_dot(b.xy()),
        );
        let distance = barycentric.dot(Vec3::new(a.z, b.z, c.z)) / barycentric.element_sum();
        if barycentric.cmpge(Vec3::ZERO).all()
            && distance > self.min_distance
            && !(self.query == Query::Radial && self.mesh.is_wall(triangle))
        {
            self.hit = Some(Hit { triangle, distance });
            self.min_distance = if self.query == Query::Last {
                distance
            } else {
                f32::INFINITY
            };
        }
    }
}

#[inline]
fn get_corners(mesh: &Mesh, triangle: usize) -> [Vec3; 3] {
    let ([a, b, c], positions) = (mesh.triangles[triangle], &mesh.positions);
    [
        positions[a as usize],
        positions[b as usize],
        positions[c as usize],
    ]
}

/// Returns the Morton code of `direction` on an octahedral map (Cigolle et al., 2014) of
/// `2^depth` × `2^depth` cells.
fn find_leaf(direction: Vec3, depth: u32) -> u32 {
    let mut point = direction.xz() / direction.abs().element_sum();
    if direction.y < 0.0 {
        point = (1.0 - point.yx().abs()).copysign(point);
    }
    let cell: Vec2 = (point + 1.0) * 32_767.0;
    let (x, y) = (cell.x as u32, cell.y as u32);
    (16 - depth..16).rev().fold(0, |code, bit| {
        code << 2 | (y >> bit & 1) << 1 | x >> bit & 1
    })
}
