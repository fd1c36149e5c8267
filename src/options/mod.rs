//! Options: the schema, parsing of user input, and resolution into each stage's parameters.
//!
//! Attributes, TypeScript types, the docs, sandbox controls and command-line flags are generated
//! from [`TABLE`], so a new option is one row in `table.rs` and one line in `resolve.rs`.

mod access;
mod applicability;
mod earth;
mod field;
pub(crate) mod interpolate;
mod location;
#[cfg(feature = "toolkit")]
mod omissions;
mod overlays;
mod parse;
mod preset_state;
mod presets;
mod resolve;
mod schema;
#[cfg(feature = "schema")]
mod schema_json;
mod suggest;
mod table;
mod timing;
mod value;

pub use crate::frame::edges::Edges;
pub use crate::geometry::shape::{Method, Shape};
pub use crate::geometry::terrain::height_source::Terrain;
pub use crate::render::Renderer;
pub use crate::shading::material::Shading;
pub use crate::shading::pattern::Pattern;
pub use crate::view::camera::{Fit, Projection};
pub use crate::view::hover::Hover;
pub use crate::view::orbit::Drag;
pub use field::ResolveColor;
pub use preset_state::PresetState;
pub use presets::Preset;
pub use schema::{Group, Interpolation, Kind, Spec, SpecDocs, Unit};
#[cfg(feature = "schema")]
pub use schema_json::table_json;
pub use table::{Options, TABLE, TABLE_DOCS};
pub use value::Value;
