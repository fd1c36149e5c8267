//! Radial displacement of a mesh by a height field.

use crate::geometry::mesh::Mesh;

/// The face count at which one land corner outweighs three sea corners of equal magnitude.
const COARSE_FACE_COUNT: f32 = 300.0;

/// Scales each land vertex by `1 + relief · height`, and stores the height of each face.
pub fn displace_vertices(mesh: &mut Mesh, heights: &[f32], relief: f32) {
    mesh.heights = compute_face_heights(mesh, heights);
    for (position, &height) in mesh.positions.iter_mut().zip(heights) {
        *position *= 1.0 + relief * height.max(0.0);
    }
}

/// Returns the height of each face of an uncut `mesh`, from the `heights` of its vertices.
pub fn compute_face_heights(mesh: &Mesh, heights: &[f32]) -> Vec<f32> {
    let mut face_heights = vec![0.0; mesh.face_count];
    // On a fine mesh one land corner makes a face land, so that no sloping face has a sea colour.
    // That rule would leave a coarse mesh no sea, so the weight grows with the face count.
    let density = mesh.face_count as f32 / COARSE_FACE_COUNT;
    let land_weight = 2.0 + density * density;
    mesh.for_each_fan(&mut |fan| {
        let face = mesh.face_of[fan.start] as usize;
        let corner_count = (fan.len() + 2) as f32;
        let (mut land_sum, mut sea_sum) = (0.0, 0.0);
        mesh.for_each_corner(fan, |vertex| {
            land_sum += heights[vertex].max(0.0);
            sea_sum += heights[vertex].min(0.0);
        });
        let is_land = land_sum * land_weight > -sea_sum;
        face_heights[face] = if is_land {
            land_sum
        } else {
            land_sum + sea_sum
        } / corner_count;
    });
    face_heights
}
