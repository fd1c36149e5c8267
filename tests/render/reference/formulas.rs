//! Direct transcriptions of the camera, lighting and pattern formulas.

use glam::{DMat3, DVec2, DVec3};
use lowpoly_sphere::{Fit, Mesh, Options, Pattern, Projection, Shading, Shape};

use super::to_rgb;

pub struct View {
    rotation: DMat3,
    /// `None` for an orthographic camera.
    distance: Option<f64>,
    /// The projection of the origin.
    center: DVec2,
    /// Pixels per unit length at the depth of the origin.
    scale: f64,
    /// The radius of the sea-level sphere's silhouette, in pixels.
    sea_level_radius: f64,
}

impl View {
    pub fn new(options: &Options, width: usize, height: usize) -> Self {
        let yaw = DMat3::from_rotation_y(f64::from(options.yaw).to_radians());
        let pitch = DMat3::from_rotation_x(f64::from(options.pitch).to_radians());
        let roll = DMat3::from_rotation_z(f64::from(options.roll).to_radians());
        let distance = (options.projection == Projection::Perspective)
            .then_some(f64::from(options.camera_distance));
        // The tangent cone from the eye to a sphere, cut at the depth of the origin.
        let to_silhouette =
            |radius: f64| distance.map_or(radius, |d| d * (radius / d).asin().tan());
        let sea_level = to_silhouette(get_sea_level(options));
        let fitted_radius = match options.fit {
            Fit::Bounds => {
                to_silhouette(1.0).max(sea_level * (1.0 + f64::from(options.atmosphere)))
            }
            Fit::Radius => sea_level,
        };
        let size = DVec2::new(width as f64, height as f64);
        let scale = 0.45 * size.min_element() * f64::from(options.zoom) / fitted_radius;
        Self {
            rotation: roll * pitch * yaw,
            distance,
            center: size * (DVec2::new(options.offset_x.into(), options.offset_y.into()) + 0.5),
            scale,
            sea_level_radius: sea_level * scale,
        }
    }

    /// Transforms `point` from model space to view space, which the other methods take.
    pub fn rotate(&self, point: DVec3) -> DVec3 {
        self.rotation * point
    }

    /// Returns the pixels per unit length at the depth of `point`.
    pub fn get_scale(&self, point: DVec3) -> f64 {
        self.scale * self.distance.map_or(1.0, |d| d / (d - point.z))
    }

    pub fn project(&self, point: DVec3) -> DVec2 {
        self.center + DVec2::new(point.x, -point.y) * self.get_scale(point)
    }

    pub fn get_view_direction(&self, point: DVec3) -> DVec3 {
        self.distance
            .map_or(DVec3::Z, |d| (DVec3::Z * d - point).normalize())
    }

    pub fn is_front_facing(&self, [a, b, c]: [DVec3; 3]) -> bool {
        (b - a).cross(c - a).dot(self.get_view_direction(a)) > 0.0
    }
}

/// Returns the radius of the undisplaced sphere, in bounding radii.
fn get_sea_level(options: &Options) -> f64 {
    if options.shape == Shape::Box || options.atmosphere == 0.0 && options.fit == Fit::Bounds {
        return 1.0;
    }
    let positions = Mesh::new(options).unwrap().positions;
    let bounding_radius = positions
        .iter()
        .map(|position| position.length())
        .fold(0.0, f32::max);
    f64::from(options.radius / bounding_radius).min(1.0)
}

/// Returns the opacity of the atmosphere's glow at `pixel`.
pub fn compute_glow_opacity(options: &Options, view: &View, pixel: DVec2) -> f64 {
    if options.atmosphere == 0.0 {
        return 0.0;
    }
    let t =
        (pixel.distance(view.center) / view.sea_level_radius - 1.0) / f64::from(options.atmosphere);
    0.6 * (1.0 - t.clamp(0.0, 1.0)).powi(3) * f64::from(options.atmosphere_color.a) / 255.0
}

/// Evaluates the lighting model at `point` with the unit `normal`, both in view space.
pub fn compute_lit_color(
    options: &Options,
    view: &View,
    base: DVec3,
    normal: DVec3,
    point: DVec3,
) -> DVec3 {
    let grazing = 1.0
        - point
            .normalize()
            .dot(view.get_view_direction(point))
            .max(0.0);
    let rim = f64::from(options.rim_light) * grazing.powi(3);
    let add_rim = |color: DVec3| color.lerp(to_rgb(options.atmosphere_color), rim);
    if options.shading == Shading::None {
        return add_rim(base);
    }
    let [a, e] =
        [options.light_azimuth, options.light_elevation].map(|angle| f64::from(angle).to_radians());
    let light = DVec3::new(e.cos() * a.sin(), e.sin(), e.cos() * a.cos())
        * f64::from(options.light_distance);
    let [ambient, diffuse, wrap, specular, shininess] = [
        options.ambient,
        options.diffuse,
        options.wrap,
        options.specular,
        options.shininess,
    ]
    .map(f64::from);

    let to_light = (light - point).normalize();
    let cosine = normal.dot(to_light);
    let ambient = ambient * to_rgb(options.ambient_color) / 255.0;
    let diffuse = diffuse * to_rgb(options.diffuse_color) / 255.0;
    let brightness =
        (ambient + diffuse * ((cosine + wrap) / (1.0 + wrap)).max(0.0)).min(DVec3::ONE);
    let reflected = 2.0 * cosine * normal - to_light;
    let fade = (cosine / 0.1).clamp(0.0, 1.0);
    let highlight = specular
        * reflected
            .dot(view.get_view_direction(point))
            .max(0.0)
            .powf(shininess)
        * (3.0 * fade.powi(2) - 2.0 * fade.powi(3));
    add_rim((base * brightness).lerp(to_rgb(options.light_color), highlight))
}

/// Returns the beach ball region of the model-space `point`: 0 to 5 for panels, 6 for the caps.
pub fn get_panel_index(options: &Options, point: DVec3) -> usize {
    let p = point.normalize();
    match options.pattern {
        Pattern::Beachball if p.x * p.x + p.y * p.y < 0.03 => 6,
        Pattern::Beachball => ((p.y.atan2(p.x).to_degrees() + 390.0) / 60.0) as usize % 6,
        _ => 0,
    }
}

/// Returns the base colour at the model-space `point`.
pub fn evaluate_pattern(options: &Options, point: DVec3) -> DVec3 {
    const WHITE: DVec3 = DVec3::ONE;
    const YELLOW: DVec3 = DVec3::new(1.0, 1.0, 0.0);
    let panel_colors = [WHITE, DVec3::Y, WHITE, DVec3::X, WHITE, DVec3::Z, YELLOW];
    match options.pattern {
        Pattern::Solid => to_rgb(options.color),
        Pattern::Position => (point.normalize() * 0.5 + 0.5) * 255.0,
        Pattern::Beachball if options.palette.is_empty() => {
            panel_colors[get_panel_index(options, point)] * 255.0
        }
        Pattern::Beachball => {
            to_rgb(options.palette[get_panel_index(options, point) % options.palette.len()])
        }
        other => panic!("the reference has no {other:?} pattern"),
    }
}
