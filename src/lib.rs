//! Lit low-poly spheres for the web, with no WebGL. Natively, the same crate generates meshes and
//! renders them to pixels and SVG.
//!
//! ```
//! use lowpoly_sphere::{Options, Pattern, render_pixels, render_svg};
//!
//! let planet = Options { frequency: 12, relief: 0.15, pattern: Pattern::Height, ..Options::default() };
//! assert_eq!(render_pixels(&planet, 400, 300)?.len(), 400 * 300 * 4);
//! assert!(render_svg(&planet, 400, 300)?.starts_with("<svg"));
//! # Ok::<(), lowpoly_sphere::Error>(())
//! ```
//!
//! For animation, keep the scene and the buffers, so that a frame allocates nothing:
//!
//! ```
//! use lowpoly_sphere::{FrameBuffers, Options, Pose, Raster, Scene, Viewport, svg};
//!
//! let mut scene = Scene::new(Options::default())?;
//! let (mut buffers, mut raster) = (FrameBuffers::default(), Raster::default());
//! for yaw in [0.0, 10.0, 20.0] {
//!     scene.set_pose(Pose { yaw, ..scene.pose() });
//!     let frame = scene.frame(Viewport::new(400, 300)?, &mut buffers);
//!     assert_eq!(raster.draw(&frame).len(), 400 * 300 * 4);
//!     assert!(svg::write(&frame, "A sphere").starts_with("<svg"));
//! }
//! # Ok::<(), lowpoly_sphere::Error>(())
//! ```
//!
//! # The pipeline
//!
//! [`Options`] describe a [`Mesh`], its material, the light and the camera. A [`Scene`] caches the
//! mesh, and builds a [`Frame`] for each image: a draw list of projected, culled, clipped, lit and
//! sorted primitives. A [`Backend`] consumes it: [`Raster`] for pixels, [`svg`] for text, and with
//! the `web` feature, Canvas 2D paths.
//!
//! # Conventions
//!
//! - Space is right-handed, with y up and the viewer on +z, looking at the origin.
//! - Triangles wind counter-clockwise seen from outside.
//! - Angles are degrees. The mesh rotates by `yaw` about y, then by `pitch` about x.
//! - The distances of the light and the camera are in bounding radii: the farthest vertex is at 1.
//! - Image coordinates are device pixels from the top left corner, with y down.
//! - Lighting is computed on sRGB-encoded values, as a canvas blends them.

mod entry_points;
mod error;
#[cfg(feature = "toolkit")]
mod export;
mod frame;
mod geometry;
mod image;
mod keyword;
mod math;
pub mod options;
mod overlay;
mod render;
mod scene;
mod shading;
mod view;
#[cfg(all(target_arch = "wasm32", feature = "bindings"))]
mod web;

pub use glam::{Vec2, Vec3};

pub use entry_points::{pattern, render_pixels, render_svg};
pub use error::Error;
pub use frame::culled_faces::Facing;
pub use frame::glow::Glow;
pub use frame::primitive::{Disc, Discs, Lines, MeshLayer, Polygon, Primitive};
pub use frame::{Frame, FrameBuffers};
pub use geometry::counts::{Counts, MAX_TRIANGLES};
pub use geometry::location::Location;
pub use geometry::mesh::Mesh;
#[cfg(feature = "toolkit")]
pub use geometry::{
    measure::Measures, mesh_data::MeshData, neighbors::Neighbors, vertex_buffer::Vertex,
};
pub use image::Color;
pub use image::texture::{MAX_TEXTURE_SIZE, Texture};
pub use options::{
    Drag, Edges, Fit, Hover, Method, Options, Pattern, Preset, Projection, Renderer, Shading,
    Shape, Terrain, Value,
};
pub use overlay::{AnimationTime, ArcEnd, GeoArc, MAX_ARC_COUNT, MAX_MARKER_COUNT, Marker};
pub use render::backend::{Backend, submit_frame};
pub use render::raster::Raster;
pub use render::svg;
pub use scene::Scene;
pub use scene::animator::Animator;
pub use scene::queries::{PickedLocation, Projected, ProjectedLocation};
pub use shading::label::{Font, TextRun};
pub use view::hover::HoverOffsets;
pub use view::orbit::{Orbit, Pose};
pub use view::tween::{Easing, FrameClock, Timing};
pub use view::viewport::{MAX_SIDE, Viewport};
#[cfg(feature = "toolkit")]
pub use {entry_points::export, export::Format};

/// Makes `cargo test` run the Rust examples of the manual.
#[cfg(all(doctest, feature = "toolkit"))]
#[doc = include_str!("../docs/meshes.md")]
struct Manual;
