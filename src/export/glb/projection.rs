//! Planar projection of an image onto the surface, for the decal and the face labels.

use glam::{Vec2, Vec3, vec2};

use super::document::Primitive;
use super::image::Image;
use crate::export::surface::Surface;
use crate::geometry::prepared_mesh::PreparedMesh;
use crate::shading::label::{Font, Labels};

/// The greatest side of the label atlas, and of one label in it, in pixels.
const MAX_ATLAS_SIZE: usize = 4096;
const MAX_LABEL_SIZE: usize = 256;

/// A rectangle in mesh space, and the region of the texture that it shows.
struct Projector {
    center: Vec3,
    /// Its half width and half height.
    axes: [Vec3; 2],
    uv_center: Vec2,
    /// The offset in the texture of the corner at `center + axes[0] + axes[1]`.
    uv_extent: Vec2,
}

/// Builds the part of `surface` that a decal of `size` is projected onto, along z.
pub fn build_decal(surface: &Surface, size: Vec2) -> Primitive {
    let projector = Projector {
        center: Vec3::ZERO,
        axes: [Vec3::X * size.x / 2.0, Vec3::Y * size.y / 2.0],
        uv_center: Vec2::splat(0.5),
        uv_extent: vec2(0.5, -0.5),
    };
    let mut decal = Primitive::default();
    for triangle in 0..surface.arrays.triangles.len() {
        let front = clip_polygon(&get_corners(surface, triangle), Vec3::NEG_Z, 0.0);
        projector.append_polygon(&mut decal, front);
    }
    decal
}

/// Builds the parts of `surface` that have a label, and an atlas with a square cell for each label.
pub fn build_labels(
    surface: &Surface,
    model: &PreparedMesh,
    labels: Labels,
    font: Font,
) -> (Primitive, Image) {
    let label_count = labels
        .labels
        .iter()
        .filter(|label| !label.text.is_empty())
        .count();
    let column_count = label_count.saturating_sub(1).isqrt() + 1;
    let cell_size = (MAX_ATLAS_SIZE / column_count).min(MAX_LABEL_SIZE);
    let mut atlas = Image::new(column_count * cell_size);
    let mut cell_of_face = vec![None; labels.labels.len()];
    let (mut primitive, mut cell_count) = (Primitive::default(), 0);
    for triangle in 0..surface.arrays.triangles.len() {
        let source = surface.get_source(triangle);
        let Some(label) = labels.find(model, source) else {
            continue;
        };
        let face = surface.mesh.face_of[source] as usize;
        let [column, row] = *cell_of_face[face].get_or_insert_with(|| {
            let cell = [cell_count % column_count, cell_count / column_count];
            cell_count += 1;
            let run = label.to_text_run(cell_size as u32, surface.get_color(triangle));
            if let Some(texture) = font(run) {
                let corner = cell.map(|index| index * cell_size);
                atlas.copy_text(&texture, corner, cell_size, run.color);
            }
            cell
        });
        let projector = Projector {
            center: label.center * model.bounding_radius,
            axes: [label.right, label.up].map(|axis| axis * model.bounding_radius),
            uv_center: (vec2(column as f32, row as f32) + 0.5) / column_count as f32,
            uv_extent: vec2(0.5, -0.5) / column_count as f32,
        };
        projector.append_polygon(&mut primitive, get_corners(surface, triangle).into());
    }
    (primitive, atlas)
}

/// A position and its shading normal.
type Corner = [Vec3; 2];

fn get_corners(surface: &Surface, triangle: usize) -> [Corner; 3] {
    surface.arrays.triangles[triangle].map(|vertex| {
        [
            surface.arrays.positions[vertex as usize],
            surface.get_normal(triangle, vertex),
        ]
    })
}

impl Projector {
    /// Appends the part of the convex `polygon` that projects into the rectangle.
    fn append_polygon(&self, primitive: &mut Primitive, mut polygon: Vec<Corner>) {
        let [x, y] = self.axes.map(|axis| axis / axis.length_squared());
        for gradient in [x, -x, y, -y] {
            polygon = clip_polygon(&polygon, gradient, 1.0 + gradient.dot(self.center));
        }
        let first = primitive.positions.len() as u32;
        for corner in 2..polygon.len() as u32 {
            primitive
                .indices
                .extend([first, first + corner - 1, first + corner]);
        }
        for [position, normal] in polygon {
            let offset = position - self.center;
            primitive.positions.push(position);
            primitive.normals.push(normal.normalize_or(Vec3::Z));
            primitive
                .uvs
                .push(self.uv_center + vec2(offset.dot(x), offset.dot(y)) * self.uv_extent);
        }
    }
}

/// Sutherland–Hodgman clipping: keeps the part of `polygon` where `normal·x < offset`.
fn clip_polygon(polygon: &[Corner], normal: Vec3, offset: f32) -> Vec<Corner> {
    let mut clipped = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (from_distance, to_distance) =
            (normal.dot(from[0]) - offset, normal.dot(to[0]) - offset);
        if from_distance < 0.0 {
            clipped.push(*from);
        }
        if (from_distance < 0.0) != (to_distance < 0.0) {
            let t = from_distance / (from_distance - to_distance);
            clipped.push([0, 1].map(|attribute| from[attribute].lerp(to[attribute], t)));
        }
    }
    clipped
}
