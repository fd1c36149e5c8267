//! The geometry stage: projects, culls, clips, lights and sorts a mesh into a draw list.
//!
//! Every back end consumes the same list, so none of them contains geometry or lighting code.

pub mod clip;
pub mod culled_faces;
mod depth_sort;
mod draw_list;
pub mod edges;
pub mod glow;
mod hidden_lines;
pub mod overlays;
pub mod primitive;
pub mod scaffold;
pub mod tessellate;

use glam::{Vec2, Vec3};

use crate::geometry::prepared_mesh::PreparedMesh;
use crate::image::Color;
use crate::shading::label::Labels;
use crate::shading::light::{Light, LightParams};
use crate::shading::material::Material;
use crate::shading::surface::SurfaceShader;
use crate::view::camera::Camera;
use crate::view::viewport::Viewport;
use clip::ClipRect;
use culled_faces::{CulledFaces, Facing};
use depth_sort::DepthSorter;
use draw_list::{Command, DrawList, GUARD_BAND};
use edges::{EdgeStyle, collect_edges};
use glow::Glow;
use hidden_lines::Occluders;
use overlays::{OverlayParams, OverlayPass, PULSE_RADIUS};
use primitive::{Discs, Lines, MeshLayer, Polygon, Primitive};
use scaffold::{Pass, push_scaffold};

/// The inputs of one frame.
#[derive(Clone)]
pub struct FrameParams<'a> {
    pub model: &'a PreparedMesh,
    /// One a triangle, padded to a multiple of four.
    pub albedo: &'a [Color],
    pub material: Material,
    pub labels: Labels<'a>,
    pub light: LightParams,
    pub camera: Camera,
    pub viewport: Viewport,
    pub background: Color,
    /// The thickness of the glow, as a fraction of the sea-level radius.
    pub atmosphere: f32,
    pub atmosphere_color: Color,
    pub edge_style: EdgeStyle,
    /// The distance of the scaffold's corners in bounding radii, if it is drawn.
    pub scaffold_radius: Option<f32>,
    pub overlays: OverlayParams<'a>,
}

/// The storage behind a [`Frame`]. Reuse one for any number of scenes: once it has grown, building a
/// frame does not allocate.
#[derive(Default)]
pub struct FrameBuffers {
    /// The projected vertices of the mesh.
    points: Vec<Vec2>,
    /// Indexed by [`Facing`].
    faces: [CulledFaces; 2],
    sorter: DepthSorter,
    occluders: Occluders,
    draw_list: DrawList,
}

/// The draw list of one image: a background, then [`Primitive`]s in back-to-front order.
#[doc(alias = "DrawList")]
pub struct Frame<'a> {
    /// The size of the image.
    pub viewport: Viewport,
    /// The clear colour.
    pub background: Color,
    params: FrameParams<'a>,
    light: Light,
    /// The radius in pixels of a circle around `camera.center` that contains every primitive.
    bounding_radius: f32,
    /// If set, the draw list is reduced to this mesh layer.
    isolated_layer: Option<Facing>,
    buffers: &'a FrameBuffers,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(params: FrameParams<'a>, buffers: &'a mut FrameBuffers) -> Self {
        let FrameParams {
            model,
            albedo,
            ref camera,
            viewport,
            edge_style,
            ..
        } = params;
        let FrameBuffers {
            points,
            faces,
            sorter,
            occluders,
            draw_list,
        } = buffers;
        let light = Light::new(&params.light, camera);
        let opacity = params.material.opacity;
        let edge_width = edge_style.stroke_width(model, camera, viewport.pixel_ratio);
        let clip_rect = ClipRect::new(viewport, edge_width / 2.0 + GUARD_BAND);
        let needs_clipping =
            !clip_rect.contains(camera.center - camera.radius, camera.center + camera.radius);

        project_vertices(camera, &model.mesh.positions, points);
        let mut push_mesh = |draw_list: &mut DrawList, facing: Facing| {
            let faces = &mut faces[facing as usize];
            faces.cull_and_light(model, albedo, camera, &light, facing);
            if needs_clipping {
                faces.cull_outside(&model.mesh, points, &clip_rect);
            }
            faces.sort_by_depth(model, camera, sorter);
            if opacity > 0.0 {
                draw_list.commands.push(Command::Mesh(facing));
            }
        };
        let push_scaffold_pass = |draw_list: &mut DrawList, pass| {
            if let Some(radius) = params.scaffold_radius {
                push_scaffold(draw_list, pass, radius, camera, viewport);
            }
        };

        let overlays = &params.overlays;
        let push_overlays = |draw_list: &mut DrawList, is_front| {
            OverlayPass {
                overlays,
                model,
                camera,
                viewport,
                is_front,
            }
            .push_all(draw_list);
        };

        draw_list.clear();
        let glow_radius = camera.sea_level_radius * (1.0 + params.atmosphere);
        if glow_radius > camera.sea_level_radius {
            draw_list.commands.push(Command::Glow(Glow {
                center: camera.center,
                inner_radius: camera.sea_level_radius,
                outer_radius: glow_radius,
                color: params.atmosphere_color,
            }));
        }
        if opacity < 1.0 {
            if opacity > 0.0 {
                push_mesh(draw_list, Facing::Back);
            }
            push_overlays(draw_list, false);
            push_scaffold_pass(draw_list, Pass::FarDots);
            push_scaffold_pass(draw_list, Pass::Quadrants);
        }
        push_mesh(draw_list, Facing::Front);
        push_scaffold_pass(draw_list, Pass::NearDots);
        if edge_width > 0.0 {
            let front = &faces[Facing::Front as usize];
            draw_list.push_lines(edge_width, edge_style.color, viewport, &mut |segments| {
                collect_edges(
                    edge_style.edges,
                    model,
                    camera,
                    points,
                    front,
                    occluders,
                    segments,
                );
            });
        }
        push_overlays(draw_list, true);

        let overlay_radius = camera
            .get_silhouette_radius(overlays.layout.bounding_radius)
            .max(camera.radius)
            + PULSE_RADIUS * overlays.layout.max_size * viewport.pixel_ratio;
        let dot_radius = params.scaffold_radius.map_or(0.0, |_| scaffold::DOT_RADIUS);
        Self {
            viewport,
            background: params.background,
            bounding_radius: glow_radius
                .max(overlay_radius)
                .max(camera.radius * (1.0 + dot_radius) + edge_width / 2.0),
            params,
            light,
            isolated_layer: None,
            buffers,
        }
    }

    /// Visits the primitives back to front.
    pub fn for_each_primitive(&self, visit: &mut dyn FnMut(Primitive)) {
        if let Some(facing) = self.isolated_layer {
            return visit(Primitive::Mesh(&self.get_mesh_layer(facing)));
        }
        let draw_list = &self.buffers.draw_list;
        for (index, command) in draw_list.commands.iter().enumerate() {
            match *command {
                Command::Glow(glow) => visit(Primitive::Glow(glow)),
                Command::Mesh(facing) => {
                    let mut layer = self.get_mesh_layer(facing);
                    if let Some(&Command::Mesh(next)) = draw_list.commands.get(index + 1) {
                        layer.next_faces = Some(&self.buffers.faces[next as usize]);
                    }
                    visit(Primitive::Mesh(&layer));
                }
                Command::Polygon {
                    ref vertices,
                    color,
                    normal,
                    center,
                } => visit(Primitive::Polygon(Polygon {
                    points: &draw_list.vertices[vertices.clone()],
                    color,
                    face: None,
                    normal,
                    center,
                })),
                Command::Lines {
                    ref segments,
                    width,
                    color,
                    is_overlay,
                } => {
                    let lines = Lines {
                        segments: &draw_list.segments[segments.clone()],
                        width,
                        color,
                    };
                    visit(if is_overlay {
                        Primitive::Polylines(lines)
                    } else {
                        Primitive::Lines(lines)
                    });
                }
                Command::Discs(ref discs) => visit(Primitive::Discs(Discs {
                    discs: &draw_list.discs[discs.clone()],
                    markers: self.params.overlays.markers,
                })),
            }
        }
    }

    /// Returns the left, top, right and bottom of a pixel rectangle outside which the image is all
    /// background. It does not depend on the rotation of the mesh or the light, and may be empty.
    #[must_use]
    pub fn bounds(&self) -> [u32; 4] {
        let (center, radius) = (self.params.camera.center, self.bounding_radius + 1.0);
        let min = (center - radius).min(self.viewport.size());
        let max = (center + radius + 1.0).min(self.viewport.size());
        [min.x as u32, min.y as u32, max.x as u32, max.y as u32]
    }

    /// Returns the maximum distance from the centre of a face to its corners, in pixels.
    pub(crate) fn max_face_radius(&self) -> f32 {
        self.params.model.max_face_radius * self.params.camera.radius
    }

    /// Builds a frame of only the faces of `facing`: opaque, unlabelled, at `scale` times the
    /// resolution, and with or without the decal and the per-pixel colour map.
    pub(crate) fn isolate_mesh_layer<'b>(
        &'b self,
        facing: Facing,
        scale: f32,
        has_textures: bool,
        buffers: &'b mut FrameBuffers,
    ) -> Frame<'b> {
        let mut params = self.params.clone();
        let size = (self.viewport.size() * scale).ceil();
        (params.viewport.width, params.viewport.height) = (size.x as u32, size.y as u32);
        params.camera.scale_image(scale);
        (params.background, params.atmosphere, params.labels) =
            (Color::TRANSPARENT, 0.0, Labels::default());
        params.edge_style.width = 0.0;
        if !has_textures {
            (params.material.decal, params.material.albedo.color_map) = (None, None);
        }
        let mut frame = Frame::new(params, buffers);
        (frame.isolated_layer, frame.params.material.opacity) = (Some(facing), 1.0);
        frame
    }

    fn get_mesh_layer(&self, facing: Facing) -> MeshLayer<'_> {
        let FrameParams {
            model,
            albedo,
            material,
            camera,
            ..
        } = &self.params;
        MeshLayer {
            facing,
            opacity: material.opacity,
            model,
            camera,
            points: &self.buffers.points,
            faces: &self.buffers.faces[facing as usize],
            next_faces: None,
            shader: SurfaceShader::new(
                model,
                albedo,
                material,
                self.params.labels,
                &self.light,
                camera,
                facing.normal_sign(),
            ),
            clip_rect: ClipRect::new(self.viewport, GUARD_BAND),
        }
    }
}

#[inline(never)]
fn project_vertices(camera: &Camera, positions: &[Vec3], points: &mut Vec<Vec2>) {
    // A local copy cannot alias `points`, so its fields stay in registers.
    let camera = *camera;
    points.resize(positions.len(), Vec2::ZERO);
    for (point, &position) in points.iter_mut().zip(positions) {
        *point = camera.project(position);
    }
}
