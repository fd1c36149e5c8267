//! Measures the base colours under a text decal, so that its colour can contrast with them.

use crate::image::Color;
use crate::options::Pattern;
use crate::scene::Scene;

const MAX_SAMPLE_COUNT: usize = 1024;
/// Just under the normal's z at the decal's corners, 0.6, and on an octahedron, 0.577.
const MIN_NORMAL_Z: f32 = 0.55;

/// Tests whether the approximate Rec. 601 luma exceeds 160 of 255.
fn is_light(color: Color) -> bool {
    let [red, green, blue] = [color.r, color.g, color.b].map(u32::from);
    3 * red + 6 * green + blue > 1600
}

/// Returns the fraction of the faces under the decal that are light, rounded to quarters.
pub fn measure_light_fraction(scene: &Scene) -> f32 {
    let options = scene.options();
    // A solid colour needs no mesh, which a page that draws in the worker may never build.
    let has_own_colors = !options.face_colors.is_empty() || options.color_map.is_some();
    if options.pattern == Pattern::Solid && !has_own_colors {
        return f32::from(is_light(options.color));
    }
    let (model, albedo) = (scene.get_model(), scene.get_albedo());
    let triangle_count = model.mesh.triangles.len();
    let (mut light_count, mut sample_count) = (0, 0);
    for triangle in (0..triangle_count).step_by((triangle_count / MAX_SAMPLE_COUNT) | 1) {
        if model.facet_normal(triangle).z > MIN_NORMAL_Z {
            light_count += u32::from(is_light(albedo[triangle]));
            sample_count += 1;
        }
    }
    ((4 * light_count + sample_count / 2) / sample_count.max(1)) as f32 / 4.0
}
