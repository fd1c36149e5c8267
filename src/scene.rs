//! A scene: validated options, and the caches of the data that is derived from them.

pub mod animator;
#[cfg(feature = "toolkit")]
mod export;
mod morph;
mod overlays;
pub mod queries;

use std::sync::{Arc, OnceLock};

use glam::Vec3;

use self::morph::Morph;
use crate::error::Error;
use crate::frame::{Frame, FrameBuffers, FrameParams};
use crate::geometry::counts::count_faces;
use crate::geometry::pipeline::generate_mesh;
use crate::geometry::prepared_mesh::PreparedMesh;
use crate::geometry::shape::Shape;
use crate::image::Color;
use crate::options::Options;
use crate::overlay::AnimationTime;
use crate::overlay::layout::OverlayLayout;
use crate::render::Renderer;
use crate::shading::label::{Font, Label, Labels, TextRun, place_labels};
use crate::view::camera::{Camera, Extents};
use crate::view::orbit::Pose;
use crate::view::viewport::Viewport;

/// Up to this face count, `auto` selects canvas paths, which the browser may fill on a GPU.
const MAX_FACES_FOR_PATHS: usize = 400;
/// With more markers and arcs than this, `auto` selects the rasteriser.
const MAX_OVERLAYS_FOR_PATHS: usize = 50;
/// Paths cost per face and the rasteriser per pixel, so it is faster on a canvas below this size.
const MIN_SIZE_FOR_PATHS: u32 = 128;

/// A mesh with its material, light and camera. The mesh is generated on first use.
///
/// ```
/// use lowpoly_sphere::{Options, Scene, Vec2, Viewport};
///
/// let scene = Scene::new(Options::default())?;
/// let viewport = Viewport::new(200, 200)?;
/// assert!(scene.pick(Vec2::new(100.0, 100.0), viewport).is_some());
/// assert!(scene.pick(Vec2::new(5.0, 5.0), viewport).is_none());
/// # Ok::<(), lowpoly_sphere::Error>(())
/// ```
pub struct Scene {
    options: Options,
    morph: Option<Morph>,
    /// Keyed by `MeshParams`.
    model: OnceLock<PreparedMesh>,
    /// One a triangle. Keyed by `MeshParams` and `AlbedoParams`.
    albedo: OnceLock<Vec<Color>>,
    /// Keyed by `MeshParams` and the texts.
    labels: OnceLock<Vec<Label>>,
    font: Option<Font>,
    /// Keyed by `MeshParams`, `markers` and `arcs`.
    overlay_layout: OnceLock<OverlayLayout>,
    time: Option<AnimationTime>,
}

impl Scene {
    /// Creates a scene.
    ///
    /// # Errors
    ///
    /// If [`Options::check`] rejects `options`.
    pub fn new(options: Options) -> Result<Self, Error> {
        options.check()?;
        Ok(Self {
            options,
            morph: None,
            model: OnceLock::new(),
            albedo: OnceLock::new(),
            labels: OnceLock::new(),
            font: None,
            overlay_layout: OnceLock::new(),
            time: None,
        })
    }

    /// Returns the current options.
    #[must_use]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Replaces the options, and invalidates only the caches whose keys change.
    ///
    /// # Errors
    ///
    /// If [`Options::check`] rejects `options`. The scene is then unchanged.
    pub fn set(&mut self, options: Options) -> Result<(), Error> {
        options.check()?;
        self.replace(options, None);
        Ok(())
    }

    /// Replaces the options, which must be valid, and the morph.
    #[inline(never)]
    fn replace(&mut self, options: Options, morph: Option<Morph>) {
        let (old_mesh, old_albedo) = (self.get_mesh_params(), self.get_albedo_params());
        let has_new_labels = options.face_labels != self.options.face_labels;
        let has_new_overlays = !Arc::ptr_eq(&options.markers, &self.options.markers)
            || !Arc::ptr_eq(&options.arcs, &self.options.arcs);
        (self.options, self.morph) = (options, morph);
        let has_new_mesh = self.get_mesh_params() != old_mesh;
        if has_new_mesh {
            self.model.take();
        }
        if has_new_mesh || self.get_albedo_params() != old_albedo {
            self.albedo.take();
        }
        if has_new_mesh || has_new_labels {
            self.labels.take();
        }
        if has_new_mesh || has_new_overlays {
            self.overlay_layout.take();
        }
    }

    /// Sets the text rasteriser for `face_labels`. [`Raster`](crate::Raster) draws no labels without
    /// one; SVG needs none.
    pub fn set_font(&mut self, font: Font) {
        self.font = Some(font);
        self.labels.take();
    }

    /// Checks that the labels, if there are any, can be rasterised.
    ///
    /// # Errors
    ///
    /// [`Error::MissingFont`] if there is no font, or it returns no image.
    pub fn check_font(&self) -> Result<(), Error> {
        let probe = TextRun {
            text: "",
            image_size: 1,
            font_size: 1.0,
            baseline: 1.0,
            color: Color::WHITE,
        };
        if self.options.face_labels.is_empty() || self.font.and_then(|font| font(probe)).is_some() {
            return Ok(());
        }
        Err(Error::MissingFont)
    }

    /// Returns the angles of the mesh and the light.
    #[must_use]
    pub fn pose(&self) -> Pose {
        let Options {
            yaw,
            pitch,
            light_azimuth,
            light_elevation,
            roll,
            ..
        } = self.options;
        Pose {
            yaw,
            pitch,
            light_azimuth,
            light_elevation,
            roll,
        }
    }

    /// Sets the angles of the mesh and the light, without validation or cache invalidation.
    pub fn set_pose(&mut self, pose: Pose) {
        self.options.yaw = pose.yaw;
        self.options.pitch = pose.pitch;
        self.options.light_azimuth = pose.light_azimuth;
        self.options.light_elevation = pose.light_elevation;
        self.options.roll = pose.roll;
    }

    /// Returns the accessible name.
    #[must_use]
    pub fn alt(&self) -> &str {
        &self.options.alt
    }

    /// Returns the canvas back end for `viewport`, with [`Renderer::Auto`] resolved. Colours that
    /// vary within a face always need [`Renderer::Pixels`].
    #[must_use]
    pub fn renderer(&self, viewport: Viewport) -> Renderer {
        let prefers_paths = viewport.width.min(viewport.height) >= MIN_SIZE_FOR_PATHS && {
            let params = self.options.to_mesh_params();
            let is_wireframe = self.options.opacity == 0.0 && !self.options.scaffold;
            // A gradient or a blended layer costs the browser more than a whole rasterised frame.
            (self.options.opacity == 1.0 || is_wireframe)
                && self.options.atmosphere == 0.0
                && !params.is_cut()
                && count_faces(&params.base) <= MAX_FACES_FOR_PATHS
                && self.options.markers.len() + self.options.arcs.len() <= MAX_OVERLAYS_FOR_PATHS
        };
        match self.options.renderer {
            _ if self.options.to_material().is_per_pixel() => Renderer::Pixels,
            Renderer::Auto if prefers_paths => Renderer::Paths,
            Renderer::Auto => Renderer::Pixels,
            renderer => renderer,
        }
    }

    /// Builds the draw list for `viewport` in `buffers`.
    pub fn frame<'a>(&'a self, viewport: Viewport, buffers: &'a mut FrameBuffers) -> Frame<'a> {
        let (options, model) = (&self.options, self.get_model());
        let params = FrameParams {
            model,
            albedo: self.get_albedo(),
            material: options.to_material(),
            labels: self.get_labels(),
            light: options.to_light_params(),
            camera: self.create_camera(viewport),
            viewport,
            background: options.background,
            atmosphere: options.atmosphere,
            atmosphere_color: options.atmosphere_color,
            edge_style: options.to_edge_style(),
            scaffold_radius: self.get_scaffold_radius(),
            overlays: self.get_overlay_params(),
        };
        Frame::new(params, buffers)
    }

    /// Returns the unit direction from the origin to the centre of `face`.
    ///
    /// # Errors
    ///
    /// If the mesh has no such face.
    pub fn face_direction(&self, face: u32) -> Result<Vec3, Error> {
        let directions = self.get_model().face_directions();
        directions.get(face as usize).copied().ok_or_else(|| {
            let max_face = directions.len() - 1;
            Error::invalid(
                "face",
                face,
                format_args!("an integer from 0 to {max_face}"),
            )
        })
    }

    #[inline(never)]
    pub(crate) fn get_model(&self) -> &PreparedMesh {
        self.model.get_or_init(|| {
            let params = self.get_mesh_params();
            let mut model = PreparedMesh::new(generate_mesh(&params));
            model.coast_radius = params.get_coast_radius() / model.bounding_radius;
            model
        })
    }

    pub(crate) fn get_albedo(&self) -> &[Color] {
        self.albedo.get_or_init(|| {
            let params = self.get_albedo_params();
            params.compute_triangle_colors(&self.get_model().mesh)
        })
    }

    fn get_labels(&self) -> Labels<'_> {
        Labels {
            labels: self
                .labels
                .get_or_init(|| place_labels(&self.options.face_labels, self.get_model())),
            font: self.font,
        }
    }

    fn get_scaffold_radius(&self) -> Option<f32> {
        self.options.scaffold.then(|| self.get_base_radius())
    }

    #[inline(never)]
    fn create_camera(&self, viewport: Viewport) -> Camera {
        let options = &self.options;
        // A box has no sea level, so its bounding sphere stands in.
        let sea_level_radius = if options.shape == Shape::Box {
            1.0
        } else {
            self.get_base_radius()
        };
        let extents = Extents {
            sea_level_radius,
            atmosphere: options.atmosphere,
            overlay_radius: self.get_overlay_layout().bounding_radius,
        };
        Camera::new(&options.to_camera_params(), extents, viewport)
    }

    /// Returns the radius of the undisplaced sphere in bounding radii.
    fn get_base_radius(&self) -> f32 {
        (self.options.radius / self.get_model().bounding_radius).min(1.0)
    }
}
