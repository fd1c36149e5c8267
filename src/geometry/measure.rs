//! Mesh statistics, accumulated in `f64` to limit the rounding error over millions of terms.

use super::mesh::Mesh;
use super::prepared_mesh::gather_corners;

/// The result of [`Mesh::measure`]. Edges and areas are those of triangles, so a quad's diagonal
/// counts as an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    /// The number of vertices.
    pub vertices: u32,
    /// The number of triangles.
    pub triangles: u32,
    /// The number of faces: triangles, quads or tiles.
    pub faces: u32,
    /// The number of edges between triangles.
    pub edges: u32,
    /// The area of the surface.
    pub area: f64,
    /// The volume inside the surface.
    pub volume: f64,
    /// The length of the shortest edge.
    pub min_edge: f64,
    /// The length of the longest edge.
    pub max_edge: f64,
    /// The area of the smallest triangle.
    pub min_area: f64,
    /// The area of the largest triangle.
    pub max_area: f64,
    /// `max_area / min_area`: 1 when all triangles are the same size.
    pub area_ratio: f64,
}

impl Mesh {
    /// Measures the mesh. The volume is a sum of signed tetrahedra (the divergence theorem).
    ///
    /// ```
    /// use lowpoly_sphere::{Mesh, Options};
    ///
    /// let measures = Mesh::new(&Options { frequency: 32, ..Options::default() })?.measure();
    /// assert!((measures.area - 4.0 * std::f64::consts::PI).abs() < 0.01);
    /// assert!(measures.area_ratio < 1.12);
    /// # Ok::<(), lowpoly_sphere::Error>(())
    /// ```
    pub fn measure(&self) -> Measures {
        let (mut area, mut volume) = (0.0, 0.0);
        let [mut squared_edges, mut areas] = [[f64::INFINITY, 0.0]; 2];
        for triangle in 0..self.triangles.len() {
            let [a, b, c] = gather_corners(self, &self.positions, triangle);
            let (a, b, c) = (a.as_dvec3(), b.as_dvec3(), c.as_dvec3());
            let normal = (b - a).cross(c - a);
            let triangle_area = normal.length() / 2.0;
            area += triangle_area;
            volume += normal.dot(a) / 6.0;
            extend_range(&mut areas, triangle_area);
            extend_range(&mut squared_edges, a.distance_squared(b));
            extend_range(&mut squared_edges, b.distance_squared(c));
            extend_range(&mut squared_edges, c.distance_squared(a));
        }
        let ([min_edge, max_edge], [min_area, max_area]) = (squared_edges.map(f64::sqrt), areas);
        let triangles = self.triangles.len() as u32;
        Measures {
            vertices: self.positions.len() as u32,
            triangles,
            faces: self.face_count as u32,
            edges: triangles * 3 / 2,
            area,
            volume,
            min_edge,
            max_edge,
            min_area,
            max_area,
            area_ratio: max_area / min_area,
        }
    }
}

/// Extends `[min, max]` to include `value`. `f64::min` and `max` are function calls in wasm.
#[inline(always)]
fn extend_range([min, max]: &mut [f64; 2], value: f64) {
    *min = if value < *min { value } else { *min };
    *max = if value > *max { value } else { *max };
}
