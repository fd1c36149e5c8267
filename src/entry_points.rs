//! The public functions that take [`Options`]. Each validates them, resolves them into parameter
//! structs and calls one pipeline stage, so that no stage depends on `Options`.

use crate::error::Error;
#[cfg(feature = "toolkit")]
use crate::export::Format;
use crate::frame::FrameBuffers;
use crate::geometry::counts::Counts;
use crate::geometry::mesh::Mesh;
#[cfg(feature = "toolkit")]
use crate::geometry::mesh_data::MeshData;
use crate::geometry::pipeline::generate_mesh;
#[cfg(feature = "toolkit")]
use crate::geometry::vertex_buffer::{Vertex, build_vertex_buffer};
use crate::options::Options;
use crate::render::raster::Raster;
use crate::render::svg;
use crate::scene::Scene;
use crate::view::viewport::Viewport;

/// Renders one image as row-major RGBA bytes with straight alpha.
///
/// # Errors
///
/// If [`Options::check`] rejects `options`, or [`Viewport::new`] rejects the size. `face_labels`
/// need a [`Scene`] with a font.
pub fn render_pixels(options: &Options, width: u32, height: u32) -> Result<Vec<u8>, Error> {
    let (viewport, scene) = (Viewport::new(width, height)?, Scene::new(options.clone())?);
    scene.check_font()?;
    let mut buffers = FrameBuffers::default();
    Ok(Raster::default()
        .draw(&scene.frame(viewport, &mut buffers))
        .to_vec())
}

/// Renders one image as an SVG document, with `options.alt` as its title.
///
/// # Errors
///
/// If [`Options::check`] rejects `options`, or [`Viewport::new`] rejects the size.
pub fn render_svg(options: &Options, width: u32, height: u32) -> Result<String, Error> {
    let (viewport, scene) = (Viewport::new(width, height)?, Scene::new(options.clone())?);
    let mut buffers = FrameBuffers::default();
    Ok(svg::write(
        &scene.frame(viewport, &mut buffers),
        &options.alt,
    ))
}

pub mod pattern {
    //! The albedo (unlit colour) of each face.

    use crate::error::Error;
    use crate::geometry::mesh::Mesh;
    use crate::image::Color;
    use crate::options::Options;

    /// Computes the albedo of each face of `mesh`: `face_colors` if it is set, or else the pattern at
    /// the centre of the face.
    ///
    /// # Errors
    ///
    /// If `face_colors` does not have one colour a face, or `pattern` is `height` and `mesh` was
    /// generated without a height field.
    pub fn face_colors(mesh: &Mesh, options: &Options) -> Result<Vec<Color>, Error> {
        options.check_face_count(mesh.face_count)?;
        if options.to_mesh_params().height_source.is_some() && mesh.heights.is_empty() {
            return Err(Error::invalid(
                "mesh",
                "one without heights",
                "generated from the same options",
            ));
        }
        Ok(options.to_albedo_params().compute_face_colors(mesh))
    }
}

impl Mesh {
    /// Generates the mesh that `options` describe.
    ///
    /// # Errors
    ///
    /// If [`Options::check`] rejects `options`, before anything is allocated for the mesh.
    pub fn new(options: &Options) -> Result<Self, Error> {
        options.check()?;
        Ok(generate_mesh(&options.to_mesh_params()))
    }
}

impl Counts {
    /// Computes the size of the mesh that `options` describe, without generating it.
    ///
    /// # Errors
    ///
    /// If the mesh would exceed the triangle limit, or `method` does not support `frequency`.
    pub fn of(options: &Options) -> Result<Self, Error> {
        Self::from_params(&options.to_mesh_params())
    }
}

#[cfg(feature = "toolkit")]
impl MeshData {
    /// Generates the vertex and index arrays that `options` describe.
    ///
    /// # Errors
    ///
    /// If [`Options::check`] rejects `options`.
    pub fn new(options: &Options) -> Result<Self, Error> {
        options.check()?;
        Ok(Self::generate(
            &options.to_mesh_params(),
            options.uv,
            options.neighbors,
        ))
    }
}

#[cfg(feature = "toolkit")]
impl Vertex {
    /// Generates a flat-shaded, coloured triangle list: three vertices for each triangle.
    ///
    /// # Errors
    ///
    /// If [`Options::check`] rejects `options`.
    pub fn buffer(options: &Options) -> Result<Vec<Self>, Error> {
        let mesh = Mesh::new(options)?;
        let opacity = options.to_material().opacity;
        Ok(build_vertex_buffer(
            &mesh,
            &options.to_albedo_params().compute_triangle_colors(&mesh),
            opacity,
        ))
    }
}

/// Returns the bytes of a file that holds the mesh that `options` describe.
///
/// ```
/// use lowpoly_sphere::{Format, Options, export};
///
/// let file = export(Format::Stl, &Options::default())?;
/// assert_eq!(file.len(), 84 + 50 * 80);
/// # Ok::<(), lowpoly_sphere::Error>(())
/// ```
///
/// # Errors
///
/// If [`Options::check`] rejects `options`. In a GLB, `face_labels` need a [`Scene`] with a font.
#[cfg(feature = "toolkit")]
pub fn export(format: Format, options: &Options) -> Result<Vec<u8>, Error> {
    Scene::new(options.clone())?.export(format)
}
