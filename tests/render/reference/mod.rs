//! A naive reference renderer: `f64`, a depth buffer and 64 samples per pixel. It shares only the
//! mesh with the renderer under test, and uses neither depth sorting nor analytic coverage.

mod formulas;
mod surface;
pub mod textures;

use glam::{DVec2, DVec3, DVec4};
use lowpoly_sphere::{Color, Options, Shading};

pub use formulas::{View, compute_lit_color, evaluate_pattern};
pub use surface::Surface;

/// The supersampling factor in x and in y.
pub const SAMPLES_PER_AXIS: usize = 8;

/// The nearest triangle at one sample.
#[derive(Clone, Copy)]
struct Fragment {
    triangle: usize,
    z: f64,
    /// Perspective-correct barycentric coordinates.
    barycentric: DVec3,
}

pub struct Reference {
    pub view: View,
    pub surface: Surface,
    options: Options,
    column_count: usize,
    row_count: usize,
    /// One a face, premultiplied. Empty without a colour map.
    color_map_means: Vec<DVec4>,
    /// Half the shorter side of the mesh, seen along z.
    decal_radius: f64,
    front: Vec<Option<Fragment>>,
    /// Empty unless the shape is translucent.
    back: Vec<Option<Fragment>>,
}

impl Reference {
    pub fn new(options: &Options, width: usize, height: usize) -> Self {
        let surface = Surface::new(options);
        let half_extent = surface
            .positions
            .iter()
            .fold(DVec3::ZERO, |max, position| max.max(position.abs()));
        let mut reference = Self {
            color_map_means: options
                .color_map
                .iter()
                .flat_map(|_| integrate_color_map(&surface))
                .collect(),
            decal_radius: half_extent.x.min(half_extent.y),
            view: View::new(options, width, height),
            surface,
            options: options.clone(),
            column_count: width * SAMPLES_PER_AXIS,
            row_count: height * SAMPLES_PER_AXIS,
            front: Vec::new(),
            back: Vec::new(),
        };
        reference.front = reference.render_depth_buffer(true);
        if reference.get_opacity() < 1.0 {
            reference.back = reference.render_depth_buffer(false);
        }
        reference
    }

    /// Returns the premultiplied mean of the pixel's samples (a box filter).
    pub fn get_color(&self, x: usize, y: usize) -> DVec4 {
        let sum: DVec4 = self
            .get_sample_indices(x, y, 0)
            .map(|sample| self.get_sample_color(sample))
            .sum();
        sum / (SAMPLES_PER_AXIS * SAMPLES_PER_AXIS) as f64
    }

    /// Returns the mean of the four samples nearest the pixel's centre, where shaders are
    /// evaluated.
    pub fn get_center_color(&self, x: usize, y: usize) -> DVec4 {
        let last = (y * SAMPLES_PER_AXIS + SAMPLES_PER_AXIS / 2) * self.column_count
            + x * SAMPLES_PER_AXIS
            + SAMPLES_PER_AXIS / 2;
        let samples = [
            last,
            last - 1,
            last - self.column_count,
            last - self.column_count - 1,
        ];
        samples
            .map(|sample| self.get_sample_color(sample))
            .iter()
            .sum::<DVec4>()
            / 4.0
    }

    /// Returns the fraction of the pixel that the mesh covers.
    pub fn get_coverage(&self, x: usize, y: usize) -> f64 {
        let covered = self
            .get_sample_indices(x, y, 0)
            .filter(|&sample| self.front[sample].is_some());
        covered.count() as f64 / (SAMPLES_PER_AXIS * SAMPLES_PER_AXIS) as f64
    }

    /// Returns whether the mesh covers the pixel and a margin of two samples.
    pub fn is_covered(&self, x: usize, y: usize) -> bool {
        self.get_sample_indices(x, y, 2)
            .all(|sample| self.front[sample].is_some())
    }

    /// Returns whether no edge or pattern border lies within three samples of the pixel.
    pub fn is_interior(&self, x: usize, y: usize) -> bool {
        let get_region = |fragments: &[Option<Fragment>], sample: usize| {
            let fragment = (*fragments.get(sample)?)?;
            let point = self
                .surface
                .interpolate_position(fragment.triangle, fragment.barycentric);
            Some(match self.options.shading {
                Shading::Smooth => (
                    fragment.triangle,
                    formulas::get_panel_index(&self.options, point),
                ),
                _ => (self.surface.facet_indices[fragment.triangle], 0),
            })
        };
        let mut regions = self.get_sample_indices(x, y, 3).map(|sample| {
            (
                get_region(&self.front, sample),
                get_region(&self.back, sample),
            )
        });
        let first = regions.next();
        regions.all(|other| Some(other) == first)
    }

    /// Returns the index of the face at the pixel's centre.
    pub fn get_face(&self, x: usize, y: usize) -> Option<u32> {
        let fragment = self.front[(y * SAMPLES_PER_AXIS + SAMPLES_PER_AXIS / 2)
            * self.column_count
            + x * SAMPLES_PER_AXIS
            + SAMPLES_PER_AXIS / 2]?;
        Some(self.surface.mesh.face_of[fragment.triangle])
    }

    fn get_opacity(&self) -> f64 {
        f64::from(self.options.opacity) * f64::from(self.options.color.a) / 255.0
    }

    fn get_sample_indices(&self, x: usize, y: usize, margin: usize) -> impl Iterator<Item = usize> {
        let get_range = move |pixel: usize, end: usize| {
            (pixel * SAMPLES_PER_AXIS).saturating_sub(margin)
                ..end.min((pixel + 1) * SAMPLES_PER_AXIS + margin)
        };
        get_range(y, self.row_count).flat_map(move |row| {
            get_range(x, self.column_count).map(move |column| row * self.column_count + column)
        })
    }

    fn render_depth_buffer(&self, is_front: bool) -> Vec<Option<Fragment>> {
        let mut fragments: Vec<Option<Fragment>> = vec![None; self.column_count * self.row_count];
        for triangle in 0..self.surface.mesh.triangles.len() {
            let corners = self
                .surface
                .get_corners(triangle)
                .map(|corner| self.view.rotate(corner));
            if self.view.is_front_facing(corners) != is_front {
                continue;
            }
            let [a, b, c] =
                corners.map(|corner| self.view.project(corner) * SAMPLES_PER_AXIS as f64);
            let (min, max) = (a.min(b).min(c), a.max(b).max(c));
            let scales = DVec3::from(corners.map(|corner| self.view.get_scale(corner)));
            let depths = DVec3::from(corners.map(|corner| corner.z));
            for row in min.y as usize..self.row_count.min(max.y as usize + 1) {
                for column in min.x as usize..self.column_count.min(max.x as usize + 1) {
                    let Some(screen_barycentric) =
                        compute_barycentric([a, b, c], get_sample_position(column, row))
                    else {
                        continue;
                    };
                    let barycentric = screen_barycentric * scales / screen_barycentric.dot(scales);
                    let z = barycentric.dot(depths);
                    let nearest = &mut fragments[row * self.column_count + column];
                    if nearest.is_none_or(|other| z > other.z) {
                        *nearest = Some(Fragment {
                            triangle,
                            z,
                            barycentric,
                        });
                    }
                }
            }
        }
        fragments
    }

    fn get_sample_color(&self, sample: usize) -> DVec4 {
        let [x, y] = [sample % self.column_count, sample / self.column_count];
        let pixel = DVec2::new((x / SAMPLES_PER_AXIS) as f64, (y / SAMPLES_PER_AXIS) as f64) + 0.5;
        let glow_opacity = formulas::compute_glow_opacity(&self.options, &self.view, pixel);
        let glow_color = to_rgb(self.options.atmosphere_color).extend(255.0);
        let mut color = premultiply(self.options.background).lerp(glow_color, glow_opacity);
        for (fragments, normal_sign) in [(&self.back, -1.0), (&self.front, 1.0)] {
            if let Some(&Some(fragment)) = fragments.get(sample) {
                color = color.lerp(
                    self.shade_fragment(fragment, normal_sign).extend(255.0),
                    self.get_opacity(),
                );
            }
        }
        color
    }

    fn shade_fragment(&self, fragment: Fragment, normal_sign: f64) -> DVec3 {
        let (options, surface) = (&self.options, &self.surface);
        let facet = &surface.facets[surface.facet_indices[fragment.triangle]];
        let face = surface.mesh.face_of[fragment.triangle] as usize;
        let (point, normal) = match options.shading {
            Shading::Smooth => (
                surface.interpolate_position(fragment.triangle, fragment.barycentric),
                surface.interpolate_normal(fragment.triangle, fragment.barycentric),
            ),
            _ => (facet.center, facet.normal),
        };
        let mut base = match options.face_colors.get(face) {
            Some(&color) => to_rgb(color),
            None => evaluate_pattern(options, point),
        };
        let composite =
            |base: DVec3, source: DVec4| base * (1.0 - source.w / 255.0) + source.truncate();
        if options.color_map.is_some() && options.face_colors.is_empty() {
            let source = match options.shading {
                Shading::Smooth => premultiply_rgba(textures::evaluate_color_map(point)),
                _ => self.color_map_means[face],
            };
            base = composite(base, source);
        }
        if options.decal.is_some() {
            let position = surface.interpolate_position(fragment.triangle, fragment.barycentric);
            base = composite(
                base,
                premultiply_rgba(textures::project_decal(position, self.decal_radius)),
            );
        }
        compute_lit_color(
            options,
            &self.view,
            base,
            self.view.rotate(normal) * normal_sign,
            self.view.rotate(point),
        )
    }
}

/// Returns a sample's position in grid cells. The N-rooks pattern gives every sample of a pixel its
/// own x and y, so axis-aligned edges are resolved as finely as others.
fn get_sample_position(column: usize, row: usize) -> DVec2 {
    let offset = |other: usize| {
        ((other * 3 + 7) % SAMPLES_PER_AXIS) as f64 / SAMPLES_PER_AXIS as f64
            + 0.5 / SAMPLES_PER_AXIS as f64
    };
    DVec2::new(column as f64 + offset(row), row as f64 + offset(column))
}

/// Returns the barycentric coordinates of `point`, or `None` if it is outside the triangle.
pub fn compute_barycentric([a, b, c]: [DVec2; 3], point: DVec2) -> Option<DVec3> {
    let [a, b, c] = [a - point, b - point, c - point];
    let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let screen_barycentric = areas / areas.element_sum();
    (screen_barycentric.is_finite() && screen_barycentric.min_element() >= 0.0)
        .then_some(screen_barycentric)
}

pub fn to_rgb(color: Color) -> DVec3 {
    DVec3::new(color.r.into(), color.g.into(), color.b.into())
}

pub fn premultiply(color: Color) -> DVec4 {
    to_rgb(color).extend(255.0) * f64::from(color.a) / 255.0
}

fn premultiply_rgba(rgba: DVec4) -> DVec4 {
    (rgba.truncate() * rgba.w / 255.0).extend(rgba.w)
}

/// Returns the premultiplied mean of the colour map over each face, by the midpoint rule.
fn integrate_color_map(surface: &Surface) -> Vec<DVec4> {
    const STEP_COUNT: u32 = 24;
    let mut sums = vec![(DVec4::ZERO, 0.0); surface.mesh.face_count];
    for (triangle, &face) in surface.mesh.face_of.iter().enumerate() {
        let [a, b, c] = surface.get_corners(triangle);
        let area = (b - a).cross(c - a).length();
        for index in 0..STEP_COUNT * STEP_COUNT {
            let cell = DVec2::new((index % STEP_COUNT).into(), (index / STEP_COUNT).into());
            let mut uv = (cell + 1.0 / 3.0) / f64::from(STEP_COUNT);
            // Folds the far half of the unit square onto the triangle.
            if uv.element_sum() > 1.0 {
                uv = 1.0 - uv;
            }
            let (sum, total_area) = &mut sums[face as usize];
            *sum += premultiply_rgba(textures::evaluate_color_map(
                a + (b - a) * uv.x + (c - a) * uv.y,
            )) * area;
            *total_area += area;
        }
    }
    sums.iter()
        .map(|&(sum, total_area)| sum / total_area)
        .collect()
}
