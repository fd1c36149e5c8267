//! The option schema: one row for each option.

use std::sync::Arc;

use glam::Vec3;

use super::field::Field;
use super::preset_state::{MAX_OPTION_COUNT, PresetState};
use super::presets::Preset;
use super::schema::{Group, Interpolation, Kind, LENGTH, Spec, SpecDocs, Unit};
use crate::frame::edges::Edges;
use crate::geometry::shape::{Method, Shape};
use crate::geometry::terrain::height_source::Terrain;
use crate::image::Color;
use crate::image::texture::Texture;
use crate::overlay::{GeoArc, Marker};
use crate::render::Renderer;
use crate::shading::material::Shading;
use crate::shading::pattern::Pattern;
use crate::view::camera::{Fit, Projection};
use crate::view::hover::Hover;
use crate::view::orbit::{Drag, MAX_ANGLE};

/// Expands each row into a field of [`Options`], its default, and entries of [`TABLE`] and
/// [`TABLE_DOCS`]. See [`Spec::applies_when`] for the syntax after `when`.
macro_rules! options {
    ($(
        #[doc = $doc:literal]
        $field:ident: $type:ty = $default:expr
            => ($name:literal, $group:ident, $kind:expr, $interpolation:ident) $(when $condition:literal)?,
    )*) => {
        /// The description of a mesh and of how to draw it. Angles are degrees, and distances are in
        /// bounding radii: the mesh's farthest vertex is at 1.
        ///
        /// ```
        /// use lowpoly_sphere::{Options, Shape};
        ///
        /// let options = Options { shape: Shape::Hexsphere, frequency: 6, ..Options::default() };
        /// assert!(options.check().is_ok());
        /// ```
        #[derive(Clone, Debug, PartialEq)]
        pub struct Options {
            $(#[doc = $doc] pub $field: $type,)*
        }

        impl Default for Options {
            #[inline(never)]
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        /// The number of options.
        pub(super) const OPTION_COUNT: usize = [$($name,)*].len();

        /// The name, type and range of every option.
        pub static TABLE: [Spec; OPTION_COUNT] = [$(Spec {
            name: $name,
            kind: $kind,
            interpolation: Interpolation::$interpolation,
            applies_when: concat!($($condition)?),
        },)*];

        /// The documentation of each row of [`TABLE`]. It is a separate table so that the linker
        /// drops it from programs that only draw.
        pub static TABLE_DOCS: [SpecDocs; OPTION_COUNT] = [$(SpecDocs {
            group: Group::$group,
            summary: $doc.trim_ascii(),
        },)*];

        impl Options {
            /// Returns the fields in the order of [`TABLE`].
            #[inline(never)]
            pub(super) fn fields(&self) -> [&dyn Field; OPTION_COUNT] {
                [$(&self.$field,)*]
            }

            #[inline(never)]
            pub(super) fn fields_mut(&mut self) -> [&mut dyn Field; OPTION_COUNT] {
                [$(&mut self.$field,)*]
            }
        }
    };
}

const _: () = assert!(OPTION_COUNT <= MAX_OPTION_COUNT);

const FRACTION: Kind = Kind::number(0.0, 1.0, Unit::Fraction);
const ANGLE: Kind = Kind::number(-MAX_ANGLE, MAX_ANGLE, Unit::Degrees);
const OFFSET: Kind = Kind::number(-10.0, 10.0, Unit::Fraction);
/// A distance from the centre that is outside the bounding sphere.
const OUTER_DISTANCE: Kind = Kind::number(1.01, 1e4, Unit::None);

options! {
    /// A named set of defaults. Other options override it in any order, and `null` restores its value.
    preset: PresetState = PresetState::new(None) => ("preset", Shape, Kind::choice::<Preset>(), Discrete),
    /// The base mesh. `hexsphere` is a Goldberg polyhedron.
    shape: Shape = Shape::Icosphere => ("shape", Shape, Kind::choice::<Shape>(), Discrete),
    /// The number of segments that each base edge is subdivided into. An icosphere has 20 n² faces.
    frequency: u32 = 2 => ("frequency", Shape, Kind::at_least(1), Discrete) when "shape!=box",
    /// The subdivision method of an icosphere, octasphere or hexsphere. `recursive` needs a power of two.
    method: Method = Method::Even => ("method", Shape, Kind::choice::<Method>(), Discrete) when "shape=icosphere|octasphere|hexsphere",
    /// Interpolates between the flat subdivided solid (0) and the sphere (1).
    roundness: f32 = 1.0 => ("roundness", Shape, FRACTION, Linear) when "shape!=box",
    /// Scales the mesh. The image is still fitted to the canvas.
    radius: f32 = 1.0 => ("radius", Shape, LENGTH, Linear),
    /// The number of meridians of a UV sphere; 4 × `frequency` unless set.
    sides: Option<u32> = None => ("sides", Shape, Kind::at_least(3), Discrete) when "shape=uvsphere",
    /// The number of rows of a UV sphere from pole to pole; 2 × `frequency` unless set.
    segments: Option<u32> = None => ("segments", Shape, Kind::at_least(2), Discrete) when "shape=uvsphere",
    /// The width, height and depth of a box.
    size: Vec3 = Vec3::ONE => ("size", Shape, Kind::Size, Linear) when "shape=box",
    /// Moves the vertices irregularly along the sphere, according to `seed`.
    jitter: f32 = 0.0 => ("jitter", Shape, FRACTION, Linear) when "shape!=box",
    /// Shrinks each face towards its centre by this fraction, over a base of `color`.
    face_inset: f32 = 0.0 => ("faceInset", Shape, Kind::number(0.0, 0.9, Unit::Fraction), Linear),

    /// Adds texture coordinates to meshes and exports, splitting the vertices of the seam and the poles.
    uv: bool = false => ("uv", Mesh, Kind::Boolean, Discrete),
    /// Adds face adjacency to a mesh: each face's neighbours, in order around its boundary.
    neighbors: bool = false => ("neighbors", Mesh, Kind::Boolean, Discrete),

    /// `earth` replaces the noise with the Earth, and the `height` pattern with its land cover. It needs `lowpoly-sphere/earth`.
    terrain: Terrain = Terrain::Noise => ("terrain", Terrain, Kind::choice::<Terrain>(), Morph) when "relief pattern=height",
    /// The maximum terrain displacement, as a fraction of the radius.
    relief: f32 = 0.0 => ("relief", Terrain, Kind::number(0.0, 0.5, Unit::Fraction), Linear) when "shape!=box",
    /// Seeds the noise: an integer, or non-numeric text. It gives the same continents on every platform, at any frequency.
    seed: u32 = 1 => ("seed", Terrain, Kind::Seed, Morph) when "relief pattern=height colorVariation jitter",
    /// The fraction of the surface that is sea: 0 leaves no sea, 1 no land.
    sea_level: f32 = 0.6 => ("seaLevel", Terrain, FRACTION, Linear) when "relief pattern=height",
    /// The size of the continents and mountains, relative to the default.
    noise_scale: f32 = 1.0 => ("noiseScale", Terrain, Kind::number(0.1, 10.0, Unit::Fraction), Linear) when "relief pattern=height",
    /// Moves through the noise, so that the terrain flows. It repeats every 100.
    noise_phase: f32 = 0.0 => ("noisePhase", Terrain, Kind::number(-1e6, 1e6, Unit::None), Linear) when "relief pattern=height",
    /// Replaces the noise with heights from −1 to 1: one a tile on a hexsphere, or else one a vertex of the undisplaced mesh.
    heights: Arc<[f32]> = Arc::default() => ("heights", Terrain, Kind::Numbers, Morph) when "relief pattern=height",
    /// Replaces the noise with an equirectangular image, in which grey below `seaLevel` is sea.
    height_map: Option<Arc<Texture>> = None => ("heightMap", Terrain, Kind::Image, Morph) when "relief pattern=height",
    /// Cuts faces along the shoreline and the height bands, and lifts the coast by a low cliff.
    contours: bool = false => ("contours", Terrain, Kind::Boolean, Discrete) when "relief pattern=height",
    /// Cuts the land along contour lines into this many level steps; 0 leaves it continuous.
    terraces: u32 = 0 => ("terraces", Terrain, Kind::integer(0, 256), Discrete) when "relief pattern=height",

    /// The colour of the `solid` pattern, and of the base under `faceInset`. Its alpha multiplies `opacity`.
    color: Color = Color::rgb(0x4a, 0x90, 0xe2) => ("color", Paint, Kind::Color, Linear) when "pattern=solid faceInset",
    /// The function that colours the faces.
    pattern: Pattern = Pattern::Solid => ("pattern", Paint, Kind::choice::<Pattern>(), Discrete),
    /// Opaque colours that replace the pattern's own.
    palette: Arc<[Color]> = Arc::default() => ("palette", Paint, Kind::Colors, Linear) when "pattern!=solid",
    /// One opaque colour a face; overrides the pattern.
    face_colors: Arc<[Color]> = Arc::default() => ("faceColors", Paint, Kind::Colors, Linear),
    /// An equirectangular image that colours the shape, over the pattern. Its middle faces the viewer.
    color_map: Option<Arc<Texture>> = None => ("colorMap", Paint, Kind::Image, Discrete),
    /// One short text a face, which lies on it and is lit with it. An empty text leaves a face blank.
    face_labels: Arc<[Arc<str>]> = Arc::default() => ("faceLabels", Paint, Kind::Texts, Discrete),
    /// Varies the brightness of each face at random, by up to 35% at 1.
    color_variation: f32 = 0.0 => ("colorVariation", Paint, FRACTION, Linear),
    /// An image, its URL, or short text, projected onto the front of the shape.
    decal: Option<Arc<Texture>> = None => ("decal", Paint, Kind::Decal, Discrete),
    /// Below 1, the back faces show through the front faces.
    opacity: f32 = 1.0 => ("opacity", Paint, FRACTION, Linear),
    /// The colour behind the shape.
    background: Color = Color::TRANSPARENT => ("background", Paint, Kind::Color, Linear),
    /// Draws a wireframe: `visible` removes hidden lines, `all` keeps them.
    edges: Edges = Edges::None => ("edges", Paint, Kind::choice::<Edges>(), Discrete),
    /// The colour of the edges.
    edge_color: Color = Color::rgba(0, 0, 0, 89) => ("edgeColor", Paint, Kind::Color, Linear) when "edges!=none",
    /// The width of the edges in CSS pixels, limited to 14% of the width of a face.
    edge_width: f32 = 1.0 => ("edgeWidth", Paint, Kind::number(0.0, 100.0, Unit::Pixels), Linear) when "edges!=none",
    /// Shows the icosahedron's three golden rectangles and twelve vertices, inside a translucent shape.
    scaffold: bool = false => ("scaffold", Paint, Kind::Boolean, Discrete),

    /// Dots, bars and pulses on the surface: `{ id?, latitude, longitude, color?, size?, altitude?, pulse? }`.
    markers: Arc<[Marker]> = Arc::default() => ("markers", Globe, Kind::Records, Discrete),
    /// Great-circle arcs between marker ids or locations: `{ from, to, color?, width?, altitude?, duration? }`.
    arcs: Arc<[GeoArc]> = Arc::default() => ("arcs", Globe, Kind::Records, Discrete),
    /// The colour of the markers and arcs that have none of their own.
    marker_color: Color = Color::rgb(0xff, 0x4d, 0x6d) => ("markerColor", Globe, Kind::Color, Linear) when "markers arcs",
    /// Colours countries by ISO 3166-1 code: `{ FR: 'tomato', JPN: 'gold' }`. It implies the `earth` terrain.
    country_colors: Arc<[(String, Color)]> = Arc::default() => ("countryColors", Globe, Kind::ColorTable, Discrete),

    /// `flat` lights each face once, `smooth` each pixel (Phong shading), and `none` leaves it unlit.
    shading: Shading = Shading::Flat => ("shading", Light, Kind::choice::<Shading>(), Discrete),
    /// The intensity of the ambient light, which reaches every face.
    ambient: f32 = 0.3 => ("ambient", Light, FRACTION, Linear) when "shading!=none",
    /// The colour of the ambient light, which tints the shadows.
    ambient_color: Color = Color::WHITE => ("ambientColor", Light, Kind::Color, Linear) when "shading!=none",
    /// The intensity of the diffuse (Lambert) light on a face that points at the light.
    diffuse: f32 = 0.7 => ("diffuse", Light, Kind::number(0.0, 4.0, Unit::Fraction), Linear) when "shading!=none",
    /// The colour of the diffuse light.
    diffuse_color: Color = Color::WHITE => ("diffuseColor", Light, Kind::Color, Linear) when "shading!=none",
    /// Wrap lighting: how far the diffuse light extends past the terminator.
    wrap: f32 = 0.0 => ("wrap", Light, FRACTION, Linear) when "shading!=none",
    /// The intensity of the specular (Phong) highlight.
    specular: f32 = 0.0 => ("specular", Light, FRACTION, Linear) when "shading!=none",
    /// The specular exponent: higher values give a smaller, sharper highlight.
    shininess: f32 = 5.0 => ("shininess", Light, Kind::number(0.0, 1000.0, Unit::None), Linear) when "specular",
    /// The colour of the specular highlight.
    light_color: Color = Color::WHITE => ("lightColor", Light, Kind::Color, Linear) when "specular",
    /// The angle of the light to the right of the viewer.
    light_azimuth: f32 = 30.0 => ("lightAzimuth", Light, ANGLE, Angular),
    /// The angle of the light above the viewer.
    light_elevation: f32 = 30.0 => ("lightElevation", Light, Kind::number(-90.0, 90.0, Unit::Degrees), Linear),
    /// The distance of the light from the centre.
    light_distance: f32 = 5.0 => ("lightDistance", Light, OUTER_DISTANCE, Linear) when "shading!=none",
    /// Blends the surface towards `atmosphereColor` at the limb (a Fresnel term).
    rim_light: f32 = 0.0 => ("rimLight", Light, FRACTION, Linear),
    /// The thickness of the glow around the shape, as a fraction of the radius.
    atmosphere: f32 = 0.0 => ("atmosphere", Light, Kind::number(0.0, 0.5, Unit::Fraction), Linear),
    /// The colour of the glow and of the rim light.
    atmosphere_color: Color = Color::rgb(0x6d, 0xb4, 0xff) => ("atmosphereColor", Light, Kind::Color, Linear) when "atmosphere rimLight",

    /// Rotates the shape about its vertical axis.
    yaw: f32 = 0.0 => ("yaw", View, ANGLE, Angular),
    /// Tilts the top of the shape towards the viewer.
    pitch: f32 = 0.0 => ("pitch", View, ANGLE, Angular),
    /// Rotates the shape counter-clockwise about the view axis, after `pitch`. The light stays.
    roll: f32 = 0.0 => ("roll", View, ANGLE, Angular),
    /// The auto-rotate speed, in degrees of yaw per second.
    spin: f32 = 17.0 => ("spin", View, Kind::number(-3600.0, 3600.0, Unit::Degrees), Linear),
    /// With `orthographic`, size does not depend on depth.
    projection: Projection = Projection::Perspective => ("projection", View, Kind::choice::<Projection>(), Discrete),
    /// The distance of the camera from the centre. It stays outside the shape.
    camera_distance: f32 = 6.0 => ("cameraDistance", View, OUTER_DISTANCE, Linear) when "projection=perspective",
    /// What fills 90% of the shorter side: `bounds` is all that is drawn, `radius` the sea-level sphere.
    fit: Fit = Fit::Bounds => ("fit", View, Kind::choice::<Fit>(), Discrete),
    /// Scales the image about the centre of the shape.
    zoom: f32 = 1.0 => ("zoom", View, Kind::number(0.1, 20.0, Unit::Fraction), Linear),
    /// Moves the centre of the shape right, as a fraction of the width.
    offset_x: f32 = 0.0 => ("offsetX", View, OFFSET, Linear),
    /// Moves the centre of the shape down, as a fraction of the height.
    offset_y: f32 = 0.0 => ("offsetY", View, OFFSET, Linear),

    /// What dragging and the arrow keys rotate.
    drag: Drag = Drag::Light => ("drag", Host, Kind::choice::<Drag>(), Discrete),
    /// What eases towards the pointer without a drag, and back when the pointer leaves.
    hover: Hover = Hover::None => ("hover", Host, Kind::choice::<Hover>(), Discrete),
    /// The maximum frame rate of auto-rotation and animations. Their speed does not change.
    max_fps: Option<u32> = None => ("maxFps", Host, Kind::integer(1, 1000), Discrete),
    /// The canvas back end: Canvas 2D paths or the software rasteriser. Smooth shading, decals and labels always use the rasteriser.
    renderer: Renderer = Renderer::Auto => ("renderer", Host, Kind::choice::<Renderer>(), Discrete),
    /// Draws in a Web Worker, off the main thread.
    worker: bool = false => ("worker", Host, Kind::Boolean, Discrete),
    /// The accessible name for screen readers, and the title of the SVG.
    alt: Arc<str> = "A low-poly sphere".into() => ("alt", Host, Kind::Text, Discrete),
}
