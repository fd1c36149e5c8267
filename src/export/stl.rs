//! Binary STL: unindexed triangles, each with its own normal.

use crate::geometry::mesh::Mesh;

const HEADER_SIZE: usize = 80;
const TRIANGLE_SIZE: usize = 50;

pub(super) fn write_stl(mesh: &Mesh) -> Vec<u8> {
    let mut file = Vec::with_capacity(HEADER_SIZE + 4 + TRIANGLE_SIZE * mesh.triangles.len());
    // Readers interpret a header that starts with "solid" as ASCII STL.
    file.extend(b"lowpoly-sphere");
    file.resize(HEADER_SIZE, b' ');
    file.extend((mesh.triangles.len() as u32).to_le_bytes());
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
        let normal = (b - a)
            .as_dvec3()
            .cross((c - a).as_dvec3())
            .normalize()
            .as_vec3();
        for vector in [normal, a, b, c] {
            file.extend(vector.to_array().map(f32::to_le_bytes).as_flattened());
        }
        file.extend([0, 0]);
    }
    file
}
