//! The subdivision methods, applied to one base face. All base faces are congruent, so one patch of
//! weights serves for the whole sphere.

use glam::{Mat3, Vec3, vec3};

use crate::geometry::shape::Method;
use crate::math::trigonometry::{atan2, sin_cos};

/// A triangular grid of points on a face ABC, each stored as barycentric weights.
/// The point (b, c) is b steps from A towards B and c steps towards C.
pub(super) struct Patch {
    face: Mat3,
    frequency: usize,
    weights: Vec<Vec3>,
}

impl Patch {
    /// Subdivides `face` with `method` and projects the points onto the unit sphere.
    pub fn new(face: Mat3, frequency: u32, method: Method) -> Self {
        let n = frequency as usize;
        let flat = Self::flat(face, n);
        match method {
            Method::Projected => flat.map(&|b, c| flat.normalize(flat.get(b, c))),
            Method::Recursive => flat.subdivide_recursively(),
            Method::Geodesic => flat.subdivide_geodesically(),
            Method::Even => {
                let geodesic = flat.subdivide_geodesically();
                geodesic.map(&|b, c| {
                    let a = n - b - c;
                    let (from_b, from_c) = (geodesic.get(c, a), geodesic.get(a, b));
                    let sum = geodesic.get(b, c)
                        + vec3(from_b.z, from_b.x, from_b.y)
                        + vec3(from_c.y, from_c.z, from_c.x);
                    geodesic.normalize(sum)
                })
            }
        }
    }

    /// Interpolates each point linearly between the flat face (0) and the sphere (1).
    pub fn with_roundness(self, roundness: f32) -> Self {
        if roundness == 1.0 {
            return self;
        }
        self.map(&|b, c| barycentric_weights(self.frequency, b, c).lerp(self.get(b, c), roundness))
    }

    #[inline]
    pub fn get(&self, b: usize, c: usize) -> Vec3 {
        self.weights[grid_index(b, c)]
    }

    fn flat(face: Mat3, frequency: usize) -> Self {
        let empty = Self {
            face,
            frequency,
            weights: Vec::new(),
        };
        empty.map(&|b, c| barycentric_weights(frequency, b, c))
    }

    /// Returns a patch on the same face whose weights are `point(b, c)`.
    #[inline(never)]
    fn map(&self, point: &dyn Fn(usize, usize) -> Vec3) -> Self {
        let mut weights = vec![Vec3::ZERO; grid_index(self.frequency + 1, 0)];
        for row in 0..=self.frequency {
            for c in 0..row + 1 {
                weights[grid_index(row - c, c)] = point(row - c, c);
            }
        }
        Self { weights, ..*self }
    }

    #[inline(never)]
    fn normalize(&self, weights: Vec3) -> Vec3 {
        weights / (self.face * weights).length()
    }

    /// Returns the angle between two unit vectors by Kahan's formula, which is accurate for small
    /// angles, unlike `acos` of the dot product.
    fn angle_between(&self, from: Vec3, to: Vec3) -> f32 {
        let (from, to) = (self.face * from, self.face * to);
        2.0 * atan2((from - to).length(), (from + to).length())
    }

    /// Splits every edge at its midpoint and projects that onto the sphere, once for each level.
    fn subdivide_recursively(mut self) -> Self {
        let mut size = self.frequency;
        while size > 1 {
            let half = size / 2;
            let cell_count = self.frequency / size;
            for i in 0..cell_count {
                for j in 0..cell_count - i {
                    let (b, c) = (i * size, j * size);
                    for (midpoint, from, to) in [
                        (
                            grid_index(b + half, c),
                            grid_index(b, c),
                            grid_index(b + size, c),
                        ),
                        (
                            grid_index(b, c + half),
                            grid_index(b, c),
                            grid_index(b, c + size),
                        ),
                        (
                            grid_index(b + half, c + half),
                            grid_index(b + size, c),
                            grid_index(b, c + size),
                        ),
                    ] {
                        self.weights[midpoint] =
                            self.normalize(self.weights[from] + self.weights[to]);
                    }
                }
            }
            size = half;
        }
        self
    }

    /// Divides the arcs AB and AC equally, then each arc that joins corresponding points.
    fn subdivide_geodesically(mut self) -> Self {
        let n = self.frequency;
        let edge = self.angle_between(Vec3::X, Vec3::Y);
        for row in 1..n + 1 {
            let left = self.slerp(Vec3::X, Vec3::Y, edge, row as f32 / n as f32);
            let right = vec3(left.x, 0.0, left.y);
            let width = self.angle_between(left, right);
            // The face is mirror-symmetric, so half a row determines the other half.
            for c in 0..row / 2 + 1 {
                let point = self.slerp(left, right, width, c as f32 / row as f32);
                self.weights[grid_index(row - c, c)] = point;
                self.weights[grid_index(c, row - c)] = vec3(point.x, point.z, point.y);
            }
        }
        self
    }

    /// Returns the spherical linear interpolation (slerp; Shoemake, 1985) at `t` between two
    /// points that are `angle` radians apart.
    fn slerp(&self, from: Vec3, to: Vec3, angle: f32, t: f32) -> Vec3 {
        self.normalize(from * sin_cos(angle * (1.0 - t)).0 + to * sin_cos(angle * t).0)
    }
}

/// Returns the storage index of point (b, c). Rows run from A to the edge BC.
#[inline]
fn grid_index(b: usize, c: usize) -> usize {
    (b + c) * (b + c + 1) / 2 + c
}

fn barycentric_weights(n: usize, b: usize, c: usize) -> Vec3 {
    vec3((n - b - c) as f32, b as f32, c as f32) / n as f32
}
