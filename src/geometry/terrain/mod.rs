//! Height fields, and the stages that apply one to a mesh.

pub mod bands;
pub mod contours;
pub mod displacement;
pub mod height_source;
pub mod levels;
mod noise;
pub mod procedural;
pub mod profile;
