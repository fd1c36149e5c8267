//! Helpers that build options, render images and compare them with the reference renderer.

use glam::DVec4;
use lowpoly_sphere::{
    Color, Counts, Frame, FrameBuffers, Options, Polygon, Primitive, Raster, Scene, Value, Viewport,
};

use crate::reference::Reference;

pub const SPHERE_SHAPES: [&str; 5] = [
    "icosphere",
    "octasphere",
    "cubesphere",
    "uvsphere",
    "hexsphere",
];

/// Parses `text` such as `shape=box yaw=30`. Failure messages print that text, to reproduce them.
pub fn parse_options(text: &str) -> Options {
    let mut options = Options::default();
    for pair in text.split_whitespace() {
        let (name, value) = pair.split_once('=').unwrap();
        options.set(name, &Value::from(value), &|_| None).unwrap();
    }
    options
}

/// Parses `text` and assigns a seeded random colour to each face.
pub fn with_random_face_colors(text: &str) -> Options {
    let mut options = parse_options(text);
    let mut random = Random(7);
    let mut next_channel = || random.next_in_range(0.0, 256.0) as u8;
    let face_count = Counts::of(&options).unwrap().faces;
    options.face_colors = (0..face_count)
        .map(|_| Color::rgb(next_channel(), next_channel(), next_channel()))
        .collect();
    options
}

pub fn create_viewport(width: usize, height: usize) -> Viewport {
    Viewport::new(width as u32, height as u32).unwrap()
}

/// A seeded linear congruential generator (the multiplier of Knuth's MMIX).
pub struct Random(pub u64);

impl Random {
    pub fn next_in_range(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        low + (high - low) * (self.0 >> 40) as f64 / f64::from(1 << 24)
    }

    /// Returns a random yaw and pitch, as text for [`parse_options`].
    pub fn next_view(&mut self) -> String {
        let (yaw, pitch) = (
            self.next_in_range(-180.0, 180.0),
            self.next_in_range(-180.0, 180.0),
        );
        format!("yaw={yaw:.1} pitch={pitch:.1}")
    }
}

/// Output of the rasteriser: RGBA with straight alpha, in row-major order.
pub struct Image {
    pub width: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn render(options: &Options, width: usize, height: usize) -> Self {
        let scene = Scene::new(options.clone()).unwrap();
        let (mut buffers, mut raster) = (FrameBuffers::default(), Raster::default());
        let bytes = raster.draw(&scene.frame(create_viewport(width, height), &mut buffers));
        assert_eq!(bytes.len(), width * height * 4);
        Self {
            width,
            pixels: bytes.as_chunks().0.to_vec(),
        }
    }

    pub fn render_square(text: &str, size: usize) -> Self {
        Self::render(&parse_options(text), size, size)
    }

    pub fn get_pixel(&self, x: usize, y: usize) -> [u8; 4] {
        self.pixels[y * self.width + x]
    }

    /// Returns the pixel with premultiplied alpha, which weights colour errors by their visibility.
    pub fn get_premultiplied(&self, x: usize, y: usize) -> DVec4 {
        let [r, g, b, a] = self.get_pixel(x, y).map(f64::from);
        DVec4::new(r * a / 255.0, g * a / 255.0, b * a / 255.0, a)
    }

    /// Iterates over the `(x, y)` of every pixel.
    pub fn coordinates(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let width = self.width;
        (0..self.pixels.len()).map(move |index| (index % width, index / width))
    }
}

/// Permitted per-channel error against the reference, in 8-bit levels.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// Maximum for pixels that one face and one pattern region cover fully.
    pub max_interior: f64,
    /// Maximum for edge pixels, which are all the others.
    pub max_edge: f64,
    /// Maximum of the mean over the edge pixels.
    pub mean_edge: f64,
}

/// The reference's supersampling has a coverage error of up to 1/12, or 20 levels.
pub const FLAT: Tolerance = Tolerance {
    max_interior: 2.0,
    max_edge: 20.0,
    mean_edge: 3.0,
};
/// Pattern borders are antialiased by signed distance, which only approximates area coverage.
pub const SMOOTH: Tolerance = Tolerance {
    max_interior: 3.0,
    max_edge: 64.0,
    mean_edge: 4.0,
};

/// Back and front faces share one silhouette. On a convex mesh with smooth shading, they are
/// composited by coverage separately, which overestimates alpha by up to `opacity² / 4` (conflation).
pub const TRANSLUCENT: Tolerance = Tolerance {
    max_edge: 64.0,
    mean_edge: 10.0,
    ..FLAT
};

/// Renders `options` with both renderers and compares every pixel. `label` identifies the case.
#[track_caller]
pub fn assert_matches_reference(
    label: &str,
    options: &Options,
    [width, height]: [usize; 2],
    tolerance: Tolerance,
) {
    let image = Image::render(options, width, height);
    let reference = Reference::new(options, width, height);
    let (mut edge_pixel_count, mut error_sum) = (0, 0.0);
    for (x, y) in image.coordinates() {
        let is_interior = reference.is_interior(x, y);
        let (expected, max_error) = if is_interior {
            (reference.get_center_color(x, y), tolerance.max_interior)
        } else {
            (reference.get_color(x, y), tolerance.max_edge)
        };
        let actual = image.get_premultiplied(x, y);
        let error = (actual - expected).abs().max_element();

        assert!(
            error <= max_error,
            "{label} at {width}x{height}: pixel ({x}, {y}) is {actual:.0}, not within {max_error} of {expected:.1}"
        );
        if !is_interior {
            (edge_pixel_count, error_sum) = (edge_pixel_count + 1, error_sum + error);
        }
    }
    // The lower bound on the count keeps a few pixels from dominating the mean.
    let mean = error_sum / f64::from(edge_pixel_count.max(50));
    assert!(
        mean <= tolerance.mean_edge,
        "{label}: the mean error of edge pixels is {mean:.2} levels"
    );
}

#[track_caller]
pub fn assert_scene_matches(text: &str, size: usize, tolerance: Tolerance) {
    assert_matches_reference(text, &parse_options(text), [size, size], tolerance);
}

/// Visits the polygons of every mesh layer, back to front.
pub fn for_each_face(frame: &Frame, visit: &mut dyn FnMut(Polygon)) {
    frame.for_each_primitive(&mut |primitive| {
        if let Primitive::Mesh(layer) = primitive {
            layer.for_each_polygon(visit);
        }
    });
}
