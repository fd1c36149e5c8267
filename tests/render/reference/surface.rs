//! A mesh in `f64`, scaled to a bounding radius of 1, with independently computed normals.

use glam::DVec3;
use lowpoly_sphere::{Mesh, Options, Shape};

use super::{View, compute_barycentric};

/// The unit of flat shading: a face, a terrace's polygon or wall, or one wall triangle of a
/// hexsphere's column.
pub struct Facet {
    pub corners: Vec<u32>,
    pub normal: DVec3,
    pub center: DVec3,
    /// Whether it lies in a plane through the origin. Walls are always shaded flat.
    is_wall: bool,
}

pub struct Surface {
    pub mesh: Mesh,
    /// The distance of the farthest vertex before scaling.
    pub bounding_radius: f64,
    pub positions: Vec<DVec3>,
    pub facets: Vec<Facet>,
    pub facet_indices: Vec<usize>,
    /// Empty if smooth shading keeps the edges hard.
    vertex_normals: Vec<DVec3>,
}

impl Surface {
    pub fn new(options: &Options) -> Self {
        let mesh = Mesh::new(options).unwrap();
        let positions = mesh.positions.iter().map(|position| position.as_dvec3());
        let bounding_radius = positions.clone().map(DVec3::length).fold(0.0, f64::max);
        let positions: Vec<_> = positions
            .map(|position| position / bounding_radius)
            .collect();

        let mut polygons: Vec<Vec<u32>> = Vec::new();
        let mut facet_indices = Vec::new();
        let mut previous = None;
        for (&[a, b, c], &face) in mesh.triangles.iter().zip(&mesh.face_of) {
            let is_radial = |from: u32, to: u32| {
                let [from, to] = [from, to].map(|vertex| positions[vertex as usize].normalize());
                from.distance(to) < 2e-7
            };
            let is_wall = is_radial(a, b) || is_radial(b, c) || is_radial(c, a);
            let is_same_facet = previous.replace((face, is_wall)) == Some((face, is_wall))
                && !(is_wall && options.shape == Shape::Hexsphere);
            match polygons.last_mut() {
                Some(fan) if is_same_facet && fan[0] == a && fan.last() == Some(&b) => fan.push(c),
                _ => polygons.push(vec![a, b, c]),
            }
            facet_indices.push(polygons.len() - 1);
        }
        let facets: Vec<_> = polygons
            .into_iter()
            .map(|corners| create_facet(corners, &positions))
            .collect();

        let mut vertex_normals = vec![DVec3::ZERO; positions.len()];
        if options.shape == Shape::Box || options.shape == Shape::Hexsphere && options.relief > 0.0
        {
            vertex_normals.clear();
        } else if (options.relief == 0.0 || options.terraces > 0) && options.roundness == 1.0 {
            vertex_normals.clone_from(&positions);
        } else {
            for facet in facets.iter().filter(|facet| !facet.is_wall) {
                for &corner in &facet.corners {
                    vertex_normals[corner as usize] += facet.normal;
                }
            }
        }
        Self {
            mesh,
            bounding_radius,
            positions,
            facets,
            facet_indices,
            vertex_normals,
        }
    }

    pub fn get_corners(&self, triangle: usize) -> [DVec3; 3] {
        self.mesh.triangles[triangle].map(|vertex| self.positions[vertex as usize])
    }

    pub fn interpolate_position(&self, triangle: usize, barycentric: DVec3) -> DVec3 {
        interpolate(self.get_corners(triangle), barycentric)
    }

    /// Returns whether the ray from the view-space `point` to the eye is unoccluded.
    pub fn is_visible(&self, view: &View, point: DVec3) -> bool {
        (0..self.mesh.triangles.len()).all(|triangle| {
            let [a, b, c] = self.get_corners(triangle).map(|corner| view.rotate(corner));
            let normal = (b - a).cross(c - a);
            let distance = normal.dot(a - point) / normal.dot(view.get_view_direction(point));
            distance < 1e-6
                || compute_barycentric(
                    [a, b, c].map(|corner| view.project(corner)),
                    view.project(point),
                )
                .is_none()
        })
    }

    /// Returns the unit normal for smooth shading.
    pub fn interpolate_normal(&self, triangle: usize, barycentric: DVec3) -> DVec3 {
        let facet = &self.facets[self.facet_indices[triangle]];
        if self.vertex_normals.is_empty() || facet.is_wall {
            return facet.normal;
        }
        let normals = self.mesh.triangles[triangle]
            .map(|vertex| self.vertex_normals[vertex as usize].normalize());
        interpolate(normals, barycentric).normalize()
    }
}

fn interpolate([a, b, c]: [DVec3; 3], barycentric: DVec3) -> DVec3 {
    a * barycentric.x + b * barycentric.y + c * barycentric.z
}

fn create_facet(corners: Vec<u32>, positions: &[DVec3]) -> Facet {
    let get_position = |index: usize| positions[corners[index % corners.len()] as usize];
    // Newell's method, which also handles non-planar quads.
    let area: DVec3 = (0..corners.len())
        .map(|index| get_position(index).cross(get_position(index + 1)))
        .sum();
    let center = (0..corners.len()).map(get_position).sum::<DVec3>() / corners.len() as f64;
    Facet {
        is_wall: area.normalize().dot(center).abs() < 0.01,
        corners,
        normal: area.normalize(),
        center,
    }
}
