//! Mesh generation: from [`params::MeshParams`] to a closed triangle mesh and its derived data.

pub mod bvh;
pub mod counts;
pub mod earth;
pub mod equirectangular;
pub mod facet;
pub mod generators;
mod inset;
mod jitter;
pub mod location;
#[cfg(feature = "toolkit")]
pub mod measure;
pub mod mesh;
#[cfg(feature = "toolkit")]
pub mod mesh_data;
#[cfg(feature = "toolkit")]
pub mod neighbors;
pub mod params;
pub mod pipeline;
pub mod prepared_mesh;
pub mod shape;
pub mod terrain;
#[cfg(test)]
mod tests;
#[cfg(feature = "toolkit")]
pub mod uv;
#[cfg(feature = "toolkit")]
pub mod vertex_buffer;
#[cfg(feature = "toolkit")]
pub mod vertex_split;
