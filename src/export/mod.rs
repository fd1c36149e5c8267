//! Mesh file writers.

mod glb;
mod obj;
pub mod params;
mod stl;
mod surface;

use std::str::FromStr;

use crate::error::{Error, Quoted};
use crate::geometry::mesh::Mesh;
use params::ExportParams;

/// A mesh file format. Parses from its file extension, ignoring case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Wavefront OBJ: text with shared vertices and vertex colours, and normals if shading is smooth.
    Obj,
    /// Binary STL: triangles only, for 3D printing.
    Stl,
    /// Binary glTF: normals, colours, textures, edges, labels, markers, arcs and the scaffold.
    Glb,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text
            .trim()
            .trim_start_matches('.')
            .to_ascii_lowercase()
            .as_str()
        {
            "obj" => Ok(Self::Obj),
            "stl" => Ok(Self::Stl),
            "glb" => Ok(Self::Glb),
            _ => Err(Error::invalid("format", Quoted(text), "obj, stl or glb")),
        }
    }
}

/// Serialises `mesh` in `format`.
pub fn write_mesh(format: Format, mesh: &Mesh, params: &ExportParams) -> Vec<u8> {
    match format {
        Format::Stl => stl::write_stl(mesh),
        Format::Obj => obj::write_obj(mesh, params),
        Format::Glb => glb::write_glb(mesh, params),
    }
}
