//! Face inset: shrinks each face towards its centre, and fills the gap with a ring of the base.
//!
//! The new triangles lie on the old surface, so a convex mesh stays convex and needs no sorting.

use glam::Vec3;

use super::facet::{Facet, FacetKind};
use super::mesh::Mesh;

/// A facet is left whole if its ring or its inner polygon would be narrower than this fraction of
/// its distance from the origin, because their triangles would be degenerate in `f32`.
const MIN_WIDTH: f32 = 2e-6;

/// Returns `source` with each surface facet scaled by `1 − inset` about its centre. If
/// `is_land_only`, sea facets stay whole and become part of the base.
pub fn inset_faces(source: &Mesh, inset: f32, is_land_only: bool) -> Mesh {
    let mut mesh = Mesh {
        positions: source.positions.clone(),
        face_count: source.face_count,
        face_directions: source.compute_face_directions(),
        heights: source.heights.clone(),
        has_hard_edges: source.has_hard_edges,
        sides: source.sides.clone(),
        ..Mesh::default()
    };
    // The new index of each source triangle that begins a facet.
    let mut new_indices = vec![0; source.triangles.len() + 1];
    let mut polygon = Vec::new();
    source.for_each_facet(&mut |facet| {
        let first = facet.triangles.start;
        let (face, height) = (source.face_of[first], source.get_height(first));
        let mut kind = source.get_kind(first);
        if kind == FacetKind::Surface && is_land_only && height <= 0.0 {
            kind = FacetKind::Base;
        }
        polygon.clear();
        source.for_each_corner(facet.triangles.clone(), |vertex| {
            polygon.push(vertex as u32)
        });
        // Gives the newest triangles the sort plane of the `index`th source triangle of the facet.
        let copy_sort_plane = |mesh: &mut Mesh, index: usize, end: usize| {
            if let Some(&plane) = source
                .sort_planes
                .get((first + index).min(facet.triangles.end - 1))
            {
                mesh.sort_planes.resize(end, plane);
            }
        };
        if kind == FacetKind::Surface && is_wide_enough(source, &facet, &polygon, inset) {
            let (first_inner, corner_count) = (mesh.positions.len(), polygon.len());
            let center = find_surface_center(source, &facet, &polygon);
            for corner in 0..corner_count {
                let next = (corner + 1) % corner_count;
                mesh.positions
                    .push(source.positions[polygon[corner] as usize].lerp(center, inset));
                let quad = [
                    polygon[corner],
                    polygon[next],
                    (first_inner + next) as u32,
                    (first_inner + corner) as u32,
                ];
                let start = mesh.triangles.len();
                mesh.add_fan(&quad, face, FacetKind::Base, height);
                // The ring is one facet, so that it is lit like the face and has no inner edges.
                mesh.tags[start].is_first = corner == 0;
                copy_sort_plane(&mut mesh, corner.saturating_sub(1), start + 2);
            }
            for (vertex, inner) in polygon.iter_mut().zip(first_inner as u32..) {
                *vertex = inner;
            }
        }
        let start = mesh.triangles.len();
        mesh.add_fan(&polygon, face, kind, height);
        for index in 0..facet.triangles.len() {
            copy_sort_plane(&mut mesh, index, start + index + 1);
        }
        new_indices[facet.triangles.end] = mesh.triangles.len() as u32;
    });
    for mut partition in source.partitions.iter().copied() {
        for bound in &mut partition.bounds {
            *bound = new_indices[*bound as usize];
        }
        // The diagonal of a quad that is one facet no longer separates two ranges.
        if partition.bounds[1] != 0 {
            mesh.partitions.push(partition);
        }
    }
    mesh
}

/// Returns whether the distance from the centre of `facet` to each of its sides leaves room for
/// both the ring and the inner polygon.
fn is_wide_enough(mesh: &Mesh, facet: &Facet, polygon: &[u32], inset: f32) -> bool {
    let min_distance = MIN_WIDTH * facet.center.length() / inset.min(1.0 - inset);
    let mut from = mesh.positions[polygon[polygon.len() - 1] as usize];
    polygon.iter().all(|&vertex| {
        let to = mesh.positions[vertex as usize];
        let inward = facet.normal.cross(to - std::mem::replace(&mut from, to));
        inward.dot(facet.center - to) > min_distance * inward.length()
    })
}

/// Returns the centre of `facet`. The mean of a non-planar quad is off its surface, so there it
/// returns the midpoint of the diagonal, which keeps each new triangle inside an old one.
fn find_surface_center(mesh: &Mesh, facet: &Facet, polygon: &[u32]) -> Vec3 {
    if let [a, _, c, _] = *polygon {
        let midpoint = mesh.positions[a as usize].midpoint(mesh.positions[c as usize]);
        if facet.normal.dot(midpoint - facet.center).abs() > MIN_WIDTH / 8.0 * midpoint.length() {
            return midpoint;
        }
    }
    facet.center
}
