//! Mesh sizes, so that an oversized mesh is rejected before it is allocated.

use super::params::MeshParams;
use super::pipeline::sample_base_mesh;
use super::shape::{Method, Shape, ShapeParams};
use super::terrain::height_source::HeightSource;
use super::terrain::levels::Levels;
use crate::error::Error;

/// The maximum triangle count of a mesh.
pub const MAX_TRIANGLES: usize = 5_242_880;

/// The size of a mesh, known before it is built.
///
/// `vertices` and `triangles` are upper bounds in two cases: a hexsphere with `relief` needs no
/// wall between tiles of equal height, and `face_inset` may leave some facets whole.
///
/// ```
/// use lowpoly_sphere::{Counts, Options};
///
/// let counts = Counts::of(&Options { frequency: 3, ..Options::default() })?;
/// assert_eq!((counts.vertices, counts.triangles), (92, 180));
/// # Ok::<(), lowpoly_sphere::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    /// The vertex count.
    pub vertices: usize,
    /// The triangle count.
    pub triangles: usize,
    /// The face count.
    pub faces: usize,
}

impl Counts {
    /// Computes the size of the mesh that `params` describe. Counting contour cuts samples the
    /// height field on the base mesh; all else is in closed form.
    ///
    /// # Errors
    ///
    /// As [`check_mesh_params`].
    pub(crate) fn from_params(params: &MeshParams) -> Result<Self, Error> {
        check_base_mesh(params)?;
        let triangles = count_triangles_with_cuts(params)? as usize;
        // Euler's formula for a closed triangle mesh of genus 0.
        Ok(Self {
            vertices: triangles / 2 + 2,
            triangles,
            faces: count_faces(&params.base),
        })
    }
}

/// Validates `params`. Samples the height field only if the worst case would exceed the limit.
///
/// # Errors
///
/// If the mesh would exceed [`MAX_TRIANGLES`], `method` does not support `frequency`, or an array
/// of heights has the wrong length.
pub fn check_mesh_params(params: &MeshParams) -> Result<(), Error> {
    check_base_mesh(params)?;
    if params.is_cut() {
        // At most two edges of a triangle cross each level.
        let levels = Levels::new(params.profile);
        let max_added_count = f64::from(2 * levels.count_vertices_below(levels.levels.len()));
        let base_count = count_base_elements(&params.base).0;
        if count_triangles(params, &params.base, base_count * max_added_count)
            > MAX_TRIANGLES as f64
        {
            count_triangles_with_cuts(params)?;
        }
    }
    Ok(())
}

/// Returns the number of faces of a valid shape.
pub fn count_faces(params: &ShapeParams) -> usize {
    count_base_elements(params).1 as usize
}

fn check_base_mesh(params: &MeshParams) -> Result<(), Error> {
    let base = &params.base;
    if count_triangles(params, base, 0.0) > MAX_TRIANGLES as f64 {
        return Err(create_limit_error(params, MAX_TRIANGLES as f64));
    }
    if is_recursive(base) && !base.frequency.is_power_of_two() {
        let expected = "a power of two when method is recursive";
        return Err(Error::invalid("frequency", base.frequency, expected));
    }
    if let Some(HeightSource::Array(heights)) = &params.height_source {
        let (triangle_count, face_count) = count_base_elements(base);
        let (count, unit) = match base.shape {
            Shape::Hexsphere => (face_count as usize, "tiles"),
            _ => (triangle_count as usize / 2 + 2, "vertices"),
        };
        if heights.len() != count {
            return Err(Error::invalid(
                "heights",
                format_args!("{} numbers", heights.len()),
                format_args!("one number for each of the {count} {unit}"),
            ));
        }
    }
    Ok(())
}

fn count_triangles_with_cuts(params: &MeshParams) -> Result<f64, Error> {
    let mut added_count = 0.0;
    if params.is_cut() {
        let (mesh, heights) = sample_base_mesh(params);
        added_count = Levels::new(params.profile).count_added_triangles(&mesh, &heights);
    }
    let count = count_triangles(params, &params.base, added_count);
    if count <= MAX_TRIANGLES as f64 {
        return Ok(count);
    }
    // Cuts grow linearly with the frequency and the base mesh quadratically.
    let ratio = MAX_TRIANGLES as f64 / count;
    Err(create_limit_error(
        params,
        count_triangles(params, &params.base, 0.0) * ratio * ratio,
    ))
}

/// Returns the triangle and face counts of the plain shape, as `f64` to prevent overflow.
#[inline(never)]
fn count_base_elements(params: &ShapeParams) -> (f64, f64) {
    let n = f64::from(params.frequency);
    let cell_count = n * n;
    match params.shape {
        Shape::Icosphere => (20.0 * cell_count, 20.0 * cell_count),
        Shape::Octasphere => (8.0 * cell_count, 8.0 * cell_count),
        Shape::Cubesphere => (12.0 * cell_count, 6.0 * cell_count),
        Shape::Box => (12.0, 6.0),
        Shape::Hexsphere => (40.0 * cell_count - 4.0, 10.0 * cell_count + 2.0),
        Shape::Uvsphere => {
            let sides = params.sides.map_or(4.0 * n, f64::from);
            let segments = params.segments.map_or(2.0 * n, f64::from);
            (2.0 * sides * (segments - 1.0), sides * segments)
        }
    }
}

/// Returns the triangle count of `params` on the shape `base`, if cuts add `added_count`.
#[inline(never)]
fn count_triangles(params: &MeshParams, base: &ShapeParams, added_count: f64) -> f64 {
    let (base_count, face_count) = count_base_elements(base);
    let mut count = base_count + added_count;
    if params.face_inset > 0.0 {
        // Each corner of a facet adds two triangles. A cut mesh has at most one facet a triangle.
        count += 2.0 * (count + 2.0 * if params.is_cut() { count } else { face_count });
    }
    if base.shape == Shape::Hexsphere && params.profile.relief > 0.0 {
        count += 2.0 * (base_count + 4.0);
    }
    count
}

fn is_recursive(params: &ShapeParams) -> bool {
    params.method == Method::Recursive
        && matches!(
            params.shape,
            Shape::Icosphere | Shape::Octasphere | Shape::Hexsphere
        )
}

/// Reports the largest resolution option. Finds by binary search its greatest value at which the
/// uncut mesh has at most `max_triangle_count` triangles.
fn create_limit_error(params: &MeshParams, max_triangle_count: f64) -> Error {
    /// The options that determine the size, each with its minimum.
    const RESOLUTION_OPTIONS: [(&str, u32); 3] = [("frequency", 1), ("sides", 3), ("segments", 2)];
    let base = params.base;
    let mut resolution = [Some(base.frequency), base.sides, base.segments];
    let mut index = 0;
    if base.shape == Shape::Uvsphere {
        let larger = if resolution[1] >= resolution[2] { 1 } else { 2 };
        let uses_frequency = resolution[1].is_none() || resolution[2].is_none();
        if !uses_frequency || resolution[larger] > resolution[0] {
            index = larger;
        }
    }
    let (option, mut max) = RESOLUTION_OPTIONS[index];
    let value = resolution[index].unwrap_or(max);
    for bit in (0..MAX_TRIANGLES.ilog2() + 1).rev() {
        resolution[index] = Some(max + (1 << bit));
        let [frequency, sides, segments] = resolution;
        let candidate = ShapeParams {
            frequency: frequency.unwrap_or(1),
            sides,
            segments,
            ..base
        };
        if count_triangles(params, &candidate, 0.0) <= max_triangle_count {
            max += 1 << bit;
        }
    }
    if is_recursive(&base) {
        max = 1 << max.ilog2();
    }
    Error::LimitExceeded {
        option,
        value,
        max,
        scope: "for this shape, to stay within 5242880 triangles",
    }
}
