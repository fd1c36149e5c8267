//! Binary glTF 2.0: the surface, and a node for each thing that is drawn on it.

mod document;
mod image;
mod projection;
mod solids;

use glam::{Vec2, Vec3};

use super::params::ExportParams;
use super::surface::Surface;
use crate::geometry::facet::FacetKind;
use crate::geometry::mesh::Mesh;
use crate::geometry::shape::Shape;
use crate::geometry::vertex_split::VertexSplitter;
use crate::image::Color;
use crate::shading::decal::compute_decal_size;
use crate::shading::material::Shading;
use document::{Document, PbrMaterial, Primitive};
use image::Image;
use projection::{build_decal, build_labels};
use solids::{add_overlays, add_scaffold};

/// The spacing of the layers above the surface, as a fraction of the radius. Prevents z-fighting.
const LAYER_OFFSET: f32 = 0.001;

pub(super) fn write_glb(mesh: &Mesh, params: &ExportParams) -> Vec<u8> {
    let mut document = Document::default();
    // In some viewers an invisible surface would still hide the far edges.
    if params.material.opacity > 0.0 || params.edge_color.is_none() {
        add_surface(&mut document, mesh, params);
    }
    if let Some(color) = params.edge_color {
        let scale = if params.material.opacity > 0.0 {
            1.0 + 4.0 * LAYER_OFFSET
        } else {
            1.0
        };
        let lines = Primitive {
            positions: mesh
                .positions
                .iter()
                .map(|position| position * scale)
                .collect(),
            indices: mesh
                .find_outline_edges()
                .iter()
                .flat_map(|edge| edge.vertices)
                .collect(),
            is_line_list: true,
            ..Primitive::default()
        };
        document.add_node(
            "edges",
            lines,
            &PbrMaterial {
                color,
                opacity: color.opacity(),
                is_unlit: true,
                image: None,
            },
        );
    }
    if let Some(annotations) = &params.annotations {
        let scale = annotations.model.bounding_radius;
        add_overlays(&mut document, &annotations.overlays, scale);
        if let Some(radius) = annotations.scaffold_radius {
            add_scaffold(&mut document, radius * scale);
        }
    }
    document.into_bytes()
}

fn add_surface(document: &mut Document, mesh: &Mesh, params: &ExportParams) {
    let (material, albedo) = (params.material, &params.material.albedo);
    let create_material = |image| PbrMaterial {
        color: Color::WHITE,
        opacity: material.opacity,
        is_unlit: material.shading == Shading::None,
        image,
    };
    let is_base = |triangle| mesh.get_kind(triangle) == FacetKind::Base;
    let has_texture = material.shading == Shading::Smooth
        && (albedo.to_procedural_pattern().is_some() || albedo.get_color_map().is_some());
    let mut overlay = has_texture.then(|| {
        // Every shape but the box has equirectangular coordinates.
        let surface = Surface::new(mesh, material, Some(Shape::Uvsphere));
        let get_tint = |triangle| {
            let source = surface.get_source(triangle);
            (!is_base(source)).then(|| albedo.variation.apply(Color::WHITE, mesh.face_of[source]))
        };
        (
            build_primitive(&surface, &get_tint),
            Image::bake(albedo, &surface.arrays),
        )
    });

    // The vertex colours under a translucent texture must not contain the colour map too.
    let mut underlay = material.clone();
    underlay.albedo.color_map.take_if(|_| has_texture);
    let surface = Surface::new(mesh, &underlay, params.has_uvs.then_some(params.shape));
    let covers_surface = |(_, image): &mut (Primitive, Image)| {
        image.is_opaque()
            && !(0..mesh.triangles.len()).any(is_base)
            && !(params.has_uvs && params.shape == Shape::Box)
    };
    let (primitive, image) = match overlay.take_if(covers_surface) {
        Some((primitive, image)) => (primitive, Some(image)),
        None => (
            build_primitive(&surface, &|triangle| Some(surface.get_color(triangle))),
            None,
        ),
    };
    let decal = material.decal.as_ref().map(|texture| {
        let half_extent = mesh.positions.iter().fold(Vec2::ZERO, |max, position| {
            max.max(position.truncate().abs())
        });
        (
            build_decal(
                &surface,
                compute_decal_size(texture, half_extent.min_element()),
            ),
            Image::from_texture(texture),
        )
    });
    let labels = params.annotations.as_ref().and_then(|annotations| {
        let (model, labels) = (annotations.model, annotations.labels);
        let font = labels.font.filter(|_| material.has_labels)?;
        Some(build_labels(&surface, model, labels, font))
    });
    drop(surface);
    document.add_node("lowpoly-sphere", primitive, &create_material(image));

    for (name, layer, offset) in [
        ("texture", overlay, LAYER_OFFSET),
        ("decal", decal, 2.0 * LAYER_OFFSET),
        ("labels", labels, 3.0 * LAYER_OFFSET),
    ] {
        if let Some((mut primitive, image)) = layer {
            for (position, normal) in primitive.positions.iter_mut().zip(&primitive.normals) {
                // Scaling leaves no cracks between facets, but does not move a wall off its plane.
                let is_wall = normal.dot(position.normalize()) < 0.01;
                *position += offset
                    * if is_wall {
                        *position + normal * position.length()
                    } else {
                        *position
                    };
            }
            document.add_node(name, primitive, &create_material(Some(image)));
        }
    }
}

/// Builds the triangles of `surface` for which `get_color` returns a colour.
fn build_primitive(surface: &Surface, get_color: &dyn Fn(usize) -> Option<Color>) -> Primitive {
    let arrays = &surface.arrays;
    // Normals and colours are vertex attributes, so facets that differ in either share no vertex.
    let mut splitter = VertexSplitter::new(arrays.positions.len());
    let mut indices = Vec::with_capacity(3 * arrays.triangles.len());
    for (triangle, vertices) in arrays.triangles.iter().enumerate() {
        if let Some(Color { r, g, b, .. }) = get_color(triangle) {
            indices.extend(vertices.map(|vertex| {
                splitter.get_or_insert(vertex, (surface.get_normal(triangle, vertex), [r, g, b]))
            }));
        }
    }
    let mut uvs = if arrays.uvs.is_empty() {
        Vec::new()
    } else {
        splitter.remap_attribute(&arrays.uvs)
    };
    for uv in &mut uvs {
        uv.y = 1.0 - uv.y;
    }
    Primitive {
        positions: splitter.remap_attribute(&arrays.positions),
        // A vertex that no triangle uses has no normal, but glTF requires unit length.
        normals: splitter
            .values
            .iter()
            .map(|&(normal, _)| {
                if normal == Vec3::ZERO {
                    Vec3::Y
                } else {
                    normal
                }
            })
            .collect(),
        colors: splitter
            .values
            .iter()
            .map(|&(_, [r, g, b])| Color::rgb(r, g, b))
            .collect(),
        uvs,
        indices,
        is_line_list: false,
    }
}
