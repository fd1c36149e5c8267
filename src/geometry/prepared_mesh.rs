//! A mesh with the view-independent data that every frame needs, precomputed in SIMD layout.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable, zeroed_vec};
use glam::{Vec2, Vec3};
use wide::f32x4;

use super::bvh::{Bvh, Query};
use super::earth::Earth;
use super::mesh::{Edge, Mesh};
use crate::math::simd::Vec3x4;

/// The planes `normal·x = offset` of four triangles, for back-face culling.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Planes {
    pub normal: Vec3x4,
    pub offset: f32x4,
}

/// The facet normal and facet centre of four triangles, for flat shading.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Facets {
    pub normal: Vec3x4,
    pub center: Vec3x4,
}

/// A point on a triangle of the mesh.
#[derive(Clone, Copy, Default)]
pub struct SurfacePoint {
    pub position: Vec3,
    pub triangle: usize,
}

pub struct PreparedMesh {
    /// Scaled so that its farthest vertex is at 1.
    pub mesh: Mesh,
    /// The distance of that vertex before scaling.
    pub bounding_radius: f32,
    /// Half the width and height of the scaled mesh.
    pub half_extent: Vec2,
    /// The greatest distance from the centre of a facet to one of its corners.
    pub max_face_radius: f32,
    /// The distance of the Earth's coastal land, or 0 for another terrain.
    pub coast_radius: f32,
    pub planes: Vec<Planes>,
    pub facets: Vec<Facets>,
    bvh: OnceLock<Bvh>,
    edges: OnceLock<Vec<Edge>>,
    outline_edges: OnceLock<Vec<Edge>>,
    normals: OnceLock<Vec<Vec3>>,
    face_directions: OnceLock<Vec<Vec3>>,
}

impl PreparedMesh {
    pub fn new(mut mesh: Mesh) -> Self {
        let mut bounding_radius = 0.0_f32;
        let mut half_extent = Vec2::ZERO;
        for position in &mesh.positions {
            bounding_radius = bounding_radius.max(position.length_squared());
            half_extent = half_extent.max(position.truncate().abs());
        }
        bounding_radius = bounding_radius.sqrt();
        for position in &mut mesh.positions {
            *position /= bounding_radius;
        }

        let mut planes: Vec<Planes> = zeroed_vec(mesh.triangles.len().div_ceil(4));
        let mut facets: Vec<Facets> = zeroed_vec(planes.len());
        let mut max_face_radius = 0.0_f32;
        mesh.for_each_facet(&mut |facet| {
            for triangle in facet.triangles {
                let [a, b, c] = gather_corners(&mesh, &mesh.positions, triangle);
                let normal = (b - a).cross(c - a);
                let (planes, facets) = (&mut planes[triangle / 4], &mut facets[triangle / 4]);
                planes.normal.set_lane(triangle, normal);
                planes.offset.as_mut_array()[triangle % 4] = normal.dot(a);
                facets.normal.set_lane(triangle, facet.normal);
                facets.center.set_lane(triangle, facet.center);
                for corner in [a, b, c] {
                    let distance = corner.distance_squared(facet.center);
                    max_face_radius = if distance > max_face_radius {
                        distance
                    } else {
                        max_face_radius
                    };
                }
            }
        });
        Self {
            mesh,
            bounding_radius,
            half_extent: half_extent / bounding_radius,
            max_face_radius: max_face_radius.sqrt(),
            planes,
            facets,
            coast_radius: 0.0,
            bvh: OnceLock::new(),
            edges: OnceLock::new(),
            outline_edges: OnceLock::new(),
            normals: OnceLock::new(),
            face_directions: OnceLock::new(),
        }
    }

    /// Returns whether front faces can occlude one another.
    pub fn can_self_occlude(&self) -> bool {
        !self.mesh.sort_planes.is_empty()
    }

    pub fn edges(&self) -> &[Edge] {
        self.edges.get_or_init(|| self.mesh.edges())
    }

    pub fn vertex_normals(&self) -> &[Vec3] {
        self.normals.get_or_init(|| self.mesh.vertex_normals())
    }

    #[inline(never)]
    pub fn bvh(&self) -> &Bvh {
        self.bvh.get_or_init(|| Bvh::new(&self.mesh))
    }

    /// Returns a point beyond `min_distance` at which a ray leaves the mesh.
    #[inline(never)]
    pub fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        min_distance: f32,
        query: Query,
    ) -> Option<SurfacePoint> {
        let hit = self
            .bvh()
            .find_exit(&self.mesh, origin, direction, min_distance, query)?;
        Some(SurfacePoint {
            position: origin + direction * hit.distance,
            triangle: hit.triangle,
        })
    }

    /// Returns the point of the surface in the unit `direction` from the origin.
    pub fn find_surface(&self, direction: Vec3) -> SurfacePoint {
        self.cast_ray(Vec3::ZERO, direction, 0.0, Query::Radial)
            .unwrap_or_default()
    }

    /// Returns the distance in the unit `direction` to a point that is above the surface by more
    /// than the rounding error, so that the surface under it does not occlude it.
    #[inline(never)]
    pub fn find_anchor_radius(&self, direction: Vec3) -> f32 {
        let surface = self.find_surface(direction);
        // A coastal city can fall on a face of the sea, where the cliff next to it would hide it.
        if self.coast_radius > 0.0
            && self.mesh.get_height(surface.triangle) <= 0.0
            && Earth::get().is_some_and(|earth| earth.is_near_land(direction))
        {
            return self.coast_radius;
        }
        surface.position.dot(direction) + 1e-5
    }

    /// Returns the normal of the facet that contains `triangle`.
    pub fn facet_normal(&self, triangle: usize) -> Vec3 {
        self.facets[triangle / 4].normal.lane(triangle)
    }

    /// Returns the centre of the facet that contains `triangle`.
    pub fn facet_center(&self, triangle: usize) -> Vec3 {
        self.facets[triangle / 4].center.lane(triangle)
    }

    /// Returns the unit direction to the centre of each face.
    pub fn face_directions(&self) -> &[Vec3] {
        self.face_directions
            .get_or_init(|| self.mesh.compute_face_directions())
    }

    /// Returns the edges that a wireframe shows.
    pub fn outline_edges(&self) -> &[Edge] {
        self.outline_edges
            .get_or_init(|| self.mesh.find_outline_edges())
    }
}

/// Returns the attribute `per_vertex` at the three corners of `triangle`.
#[inline(always)]
pub fn gather_corners<T: Copy>(mesh: &Mesh, per_vertex: &[T], triangle: usize) -> [T; 3] {
    let [a, b, c] = mesh.triangles[triangle];
    [
        per_vertex[a as usize],
        per_vertex[b as usize],
        per_vertex[c as usize],
    ]
}
