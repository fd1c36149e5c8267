//! Wavefront OBJ: text, with shared vertices.

use std::fmt::{self, Write};

use glam::Vec3;

use super::params::ExportParams;
use super::surface::Surface;
use crate::geometry::mesh::Mesh;
use crate::math::decimal::{Decimal, RoundTripFormat};

/// Writes `mesh`. Omits normals under flat shading, so that readers use the geometric normals.
pub(super) fn write_obj(mesh: &Mesh, params: &ExportParams) -> Vec<u8> {
    let surface = Surface::new(
        mesh,
        params.material,
        params.has_uvs.then_some(params.shape),
    );
    let mut file = String::new();
    write_lines(&mut file, &surface).expect("writing to a String cannot fail");
    file.into_bytes()
}

fn write_lines(file: &mut String, surface: &Surface) -> fmt::Result {
    let arrays = &surface.arrays;
    writeln!(file, "o lowpoly-sphere")?;
    let colors = compute_vertex_colors(surface);
    for (vertex, position) in arrays.positions.iter().enumerate() {
        write_numbers(file, "v", &position.to_array())?;
        if let Some(rgb) = colors.get(vertex) {
            let [r, g, b] = rgb.to_array().map(|channel| Decimal(channel, 3));
            write!(file, " {r} {g} {b}")?;
        }
        writeln!(file)?;
    }
    for uv in &arrays.uvs {
        write_numbers(file, "vt", &uv.to_array())?;
        writeln!(file)?;
    }
    let get_wall_normal = |triangle| {
        surface
            .get_flat_normal(triangle)
            .filter(|_| surface.is_smooth)
    };
    if surface.is_smooth {
        let wall_normals = (0..arrays.triangles.len()).filter_map(get_wall_normal);
        for normal in arrays.normals.iter().copied().chain(wall_normals) {
            write_numbers(file, "vn", &normal.to_array())?;
            writeln!(file)?;
        }
    }
    writeln!(file, "s {}", if surface.is_smooth { "1" } else { "off" })?;
    let mut normal_count = arrays.normals.len() as u32;
    for (triangle, vertices) in arrays.triangles.iter().enumerate() {
        let is_wall = get_wall_normal(triangle).is_some();
        normal_count += u32::from(is_wall);
        write!(file, "f")?;
        for index in vertices.map(|vertex| vertex + 1) {
            let normal_index = if is_wall { normal_count } else { index };
            match (!arrays.uvs.is_empty(), surface.is_smooth) {
                (false, false) => write!(file, " {index}"),
                (true, false) => write!(file, " {index}/{index}"),
                (false, true) => write!(file, " {index}//{normal_index}"),
                (true, true) => write!(file, " {index}/{index}/{normal_index}"),
            }?;
        }
        writeln!(file)?;
    }
    Ok(())
}

fn write_numbers(file: &mut String, keyword: &str, numbers: &[f32]) -> fmt::Result {
    file.push_str(keyword);
    numbers
        .iter()
        .try_for_each(|&number| write!(file, " {}", RoundTripFormat(number)))
}

/// Returns the mean sRGB colour, from 0 to 1, of the triangles at each vertex. Duplicating vertices
/// instead would open the mesh. Returns no colours if all triangles have the same.
fn compute_vertex_colors(surface: &Surface) -> Vec<Vec3> {
    let triangles = &surface.arrays.triangles;
    if (0..triangles.len()).all(|triangle| surface.get_color(triangle) == surface.get_color(0)) {
        return Vec::new();
    }
    let mut sums = vec![(Vec3::ZERO, 0.0); surface.arrays.positions.len()];
    for (triangle, vertices) in triangles.iter().enumerate() {
        for &vertex in vertices {
            let (sum, count) = &mut sums[vertex as usize];
            (*sum, *count) = (*sum + surface.get_color(triangle).to_rgb(), *count + 1.0);
        }
    }
    sums.into_iter()
        .map(|(sum, count)| sum / (255.0 * count))
        .collect()
}
