//! The hexsphere: a Goldberg polyhedron (Goldberg, 1937), built as the polar dual of an icosphere.
//! It has a tile for each vertex of the icosphere, and a corner for each triangle.
//!
//! A tile lies in the tangent plane at its vertex, so it is exactly planar. Terrain extrudes each
//! tile as a column, and walls close the gaps between columns.

use glam::Vec3;

use crate::geometry::facet::{FacetKind, FacetTag};
use crate::geometry::mesh::{Mesh, find_nearest_side, next_corner, plane_through};
use crate::geometry::terrain::profile::Profile;
use crate::math::counting_sort::CountingSortBuckets;

/// Column heights are multiples of this fraction of the radius, so that no wall is degenerate.
const HEIGHT_QUANTUM: f32 = 1.0 / 16_384.0;

/// Builds the dual of the unit icosphere `base`. `heights` has one entry for each tile, or none.
pub fn build_dual(base: Mesh, mut heights: Vec<f32>, profile: Profile, roundness: f32) -> Mesh {
    let mut levels = vec![0; base.positions.len()];
    for (level, height) in levels.iter_mut().zip(&mut heights) {
        let quantized = profile.quantize(*height);
        *level = (profile.get_elevation(quantized) / HEIGHT_QUANTUM) as u32;
        *height = profile.get_color_height(quantized);
    }
    let mut mesh = Mesh {
        heights,
        ..Mesh::default()
    };
    let vertex_indices = add_corners(&mut mesh, &base, &levels, roundness);

    let tile_indices = base.triangles.as_flattened();
    let mut by_tile = CountingSortBuckets::default();
    by_tile.rebuild(levels.len(), &mut |buckets| {
        for (incidence, &tile) in tile_indices.iter().enumerate() {
            buckets.insert(tile as usize, incidence as u32);
        }
    });
    let mut walls = Mesh::default();
    for tile in 0..levels.len() as u32 {
        // An incidence of a tile and a corner is an offset into the index buffer of `base`.
        let incidences = by_tile.get(tile as usize);
        let vertex = |incidence: u32| vertex_indices[incidence as usize];
        let mut from = incidences[0];
        for edge in 0..incidences.len() {
            // The edge to the next corner borders the tile that both corners share.
            let neighbor_from = next_corner(next_corner(from));
            let neighbor = tile_indices[neighbor_from as usize];
            let is_shared =
                |&incidence: &u32| tile_indices[next_corner(incidence) as usize] == neighbor;
            let to = incidences.iter().copied().find(is_shared).unwrap_or(from);
            if edge > 0 && to != incidences[0] {
                add_triangle(
                    &mut mesh,
                    tile,
                    [vertex(incidences[0]), vertex(from), vertex(to)],
                );
            }
            // The wall down to a lower neighbour. It includes the vertex of the third tile where
            // that is at an intermediate level, to avoid a T-junction.
            let (bottom_from, bottom_to) = (vertex(neighbor_from), vertex(next_corner(to)));
            for below in bottom_from..vertex(from) {
                add_triangle(&mut walls, tile, [vertex(to), below + 1, below]);
            }
            for below in bottom_to..vertex(to) {
                add_triangle(&mut walls, tile, [below + 1, bottom_from, below]);
            }
            from = to;
        }
    }
    mesh.face_count = levels.len();
    if !walls.triangles.is_empty() {
        mesh.face_directions = mesh.compute_face_directions();
        let tile_tags = (0..mesh.triangles.len()).map(|triangle| FacetTag {
            kind: FacetKind::Surface,
            is_first: !mesh.continues_fan(triangle),
            height: mesh.get_height(triangle),
        });
        mesh.tags = tile_tags.collect();
        for (triangle, &tile) in walls.triangles.iter().zip(&walls.face_of) {
            mesh.add_fan(triangle, tile, FacetKind::Wall, mesh.heights[tile as usize]);
        }
    }
    mesh.has_hard_edges = profile.relief > 0.0;
    if mesh.has_hard_edges || roundness < 1.0 {
        mesh.sort_planes = mesh
            .face_of
            .iter()
            .map(|&tile| base.positions[tile as usize])
            .collect();
    }
    mesh.sides = base.sides;
    mesh
}

/// Adds a vertex for each level that meets at each corner, lowest first, and returns the vertex
/// index of every incidence.
fn add_corners(mesh: &mut Mesh, base: &Mesh, levels: &[u32], roundness: f32) -> Vec<u32> {
    let mut vertex_indices = vec![0; 3 * base.triangles.len()];
    for (&tiles, vertices) in base
        .triangles
        .iter()
        .zip(vertex_indices.as_chunks_mut::<3>().0)
    {
        let mut corner = plane_through(&base.positions, tiles);
        if roundness < 1.0 {
            corner = project_onto_solid(corner, &base.sides).lerp(corner, roundness);
        }
        let mut pending_levels = tiles.map(|tile| levels[tile as usize]);
        while pending_levels != [u32::MAX; 3] {
            let lowest = pending_levels[0]
                .min(pending_levels[1])
                .min(pending_levels[2]);
            for (level, vertex) in pending_levels.iter_mut().zip(&mut *vertices) {
                if *level == lowest {
                    (*level, *vertex) = (u32::MAX, mesh.positions.len() as u32);
                }
            }
            mesh.positions
                .push(corner * (1.0 + lowest as f32 * HEIGHT_QUANTUM));
        }
    }
    vertex_indices
}

/// Projects `point` radially onto the flat icosahedron.
fn project_onto_solid(point: Vec3, sides: &[Vec3]) -> Vec3 {
    point / sides[find_nearest_side(sides, point)].dot(point)
}

#[inline(never)]
fn add_triangle(mesh: &mut Mesh, face: u32, triangle: [u32; 3]) {
    mesh.triangles.push(triangle);
    mesh.face_of.push(face);
}
