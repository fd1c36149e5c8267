//! The geometry pipeline: generator, jitter, height field, inset.

use super::generators::{generate_base_mesh, goldberg};
use super::inset::inset_faces;
use super::jitter::jitter_vertices;
use super::mesh::{Mesh, normalize_all, plane_through};
use super::params::MeshParams;
use super::shape::Shape;
use super::terrain::contours::cut_contours;
use super::terrain::displacement::displace_vertices;

/// The sort planes of a quad are treated as one if they are nearer to each other than this.
const COPLANAR_DISTANCE: f32 = 1e-4;

/// Generates the mesh for validated `params`.
pub fn generate_mesh(params: &MeshParams) -> Mesh {
    let (shape, roundness, profile) = (params.base.shape, params.base.roundness, params.profile);
    let (mut mesh, heights) = sample_base_mesh(params);
    let is_sphere = roundness == 1.0 && shape != Shape::Box;
    let has_relief = profile.relief > 0.0 && shape != Shape::Box;
    let is_terraced = params.is_cut() && profile.terraces > 0;

    if shape == Shape::Hexsphere {
        mesh = goldberg::build_dual(mesh, heights, profile, roundness);
    } else {
        // Between `roundness` 0 and 1 the surface is concave next to the solid's corners.
        if has_relief || !is_sphere && shape != Shape::Box {
            add_sort_planes(&mut mesh);
        }
        if params.is_cut() {
            // An inset needs planar polygons.
            let is_spherical = is_sphere && has_relief && is_terraced && params.face_inset == 0.0;
            mesh = cut_contours(mesh, heights, profile, is_spherical);
        } else if !heights.is_empty() {
            displace_vertices(
                &mut mesh,
                &heights,
                if has_relief { profile.relief } else { 0.0 },
            );
        }
    }
    if params.face_inset > 0.0 {
        mesh = inset_faces(&mesh, params.face_inset, params.is_inset_land_only);
    }
    mesh.has_radial_normals = is_sphere && (!has_relief || is_terraced);
    if params.radius != 1.0 {
        for position in &mut mesh.positions {
            *position *= params.radius;
        }
    }
    mesh
}

/// Returns the jittered base mesh and the height at each of its vertices, if there is a source.
pub fn sample_base_mesh(params: &MeshParams) -> (Mesh, Vec<f32>) {
    let mut mesh = generate_base_mesh(&params.base);
    if params.jitter > 0.0 && params.base.shape != Shape::Box {
        jitter_vertices(&mut mesh, params.jitter, params.jitter_seed);
    }
    let heights = match &params.height_source {
        None => Vec::new(),
        Some(source) if params.base.shape == Shape::Hexsphere => source.sample(&mesh.positions),
        Some(source) => source.sample(&normalize_all(&mesh.positions)),
    };
    (mesh, heights)
}

/// Stores the plane of each triangle after projection onto the unit sphere, where it is convex.
fn add_sort_planes(mesh: &mut Mesh) {
    let directions = normalize_all(&mesh.positions);
    mesh.sort_planes.reserve_exact(mesh.triangles.len());
    for triangle in 0..mesh.triangles.len() {
        let mut plane = plane_through(&directions, mesh.triangles[triangle]);
        // The keys of coplanar triangles differ only by rounding. Make them equal, and let the
        // plane of the diagonal decide the order.
        if mesh.continues_fan(triangle) {
            let previous = mesh.sort_planes[triangle - 1];
            if plane.distance_squared(previous) < COPLANAR_DISTANCE * COPLANAR_DISTANCE {
                let ([a, c, _], middle) = (mesh.triangles[triangle], triangle as u32);
                mesh.add_partition([a, c], [middle - 1, middle, middle, middle + 1]);
                plane = previous;
            }
        }
        mesh.sort_planes.push(plane);
    }
}
