//! The inputs of the shape generators.

use glam::Vec3;

use crate::keyword::keyword_enum;

keyword_enum! {
    /// The kind of sphere.
    Shape for "shape" {
        /// A subdivided icosahedron: the most uniform triangles.
        Icosphere = "icosphere",
        /// A subdivided octahedron, with an equator and two meridians.
        Octasphere = "octasphere",
        /// A subdivided cube, made of quads.
        Cubesphere = "cubesphere",
        /// Lines of latitude and longitude.
        Uvsphere = "uvsphere",
        /// A Goldberg polyhedron: hexagons and twelve pentagons.
        Hexsphere = "hexsphere",
        /// A cuboid.
        Box = "box",
    }
}

keyword_enum! {
    /// How vertices are distributed over a face of the base solid.
    Method for "method" {
        /// The mean of the three geodesic positions: the most uniform.
        Even = "even",
        /// Recursive midpoint subdivision, normalised at each level.
        Recursive = "recursive",
        /// Linear subdivision of the flat face, normalised once.
        Projected = "projected",
        /// Equal steps along great circles (slerp).
        Geodesic = "geodesic",
    }
}

/// The undisplaced shape. Each field has the meaning and range of the option with the same name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeParams {
    pub shape: Shape,
    pub frequency: u32,
    pub method: Method,
    pub roundness: f32,
    pub sides: Option<u32>,
    pub segments: Option<u32>,
    pub size: Vec3,
}
