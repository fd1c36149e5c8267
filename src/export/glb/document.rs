//! A glTF 2.0 document under construction, and its binary container (GLB).

use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use super::image::Image;
use crate::image::Color;
use crate::math::decimal::RoundTripFormat;

// glTF identifies component types, buffer targets, modes and wrap modes by their OpenGL values.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const LINES: u32 = 1;
const TRIANGLES: u32 = 4;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;

/// The bytes of a position, a normal, a colour and a texture coordinate.
const VERTEX_SIZE: usize = 12 + 12 + 8 + 8;
const JSON_CAPACITY: usize = 8192;

/// An indexed list of triangles or lines. Attributes other than `positions` may be empty.
#[derive(Default)]
pub struct Primitive {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub colors: Vec<Color>,
    /// With v = 0 at the top of the image.
    pub uvs: Vec<Vec2>,
    pub indices: Vec<u32>,
    pub is_line_list: bool,
}

/// A matt material.
pub struct PbrMaterial {
    /// The RGB factor. Its alpha is ignored.
    pub color: Color,
    pub opacity: f32,
    pub is_unlit: bool,
    pub image: Option<Image>,
}

/// The binary chunk, and the JSON objects that describe its layout.
#[derive(Default)]
pub struct Document {
    bytes: Vec<u8>,
    nodes: Vec<String>,
    meshes: Vec<String>,
    materials: Vec<String>,
    textures: Vec<String>,
    samplers: Vec<String>,
    images: Vec<String>,
    accessors: Vec<String>,
    buffer_views: Vec<String>,
    has_unlit_material: bool,
}

impl Document {
    /// Adds a node called `name`, with its own mesh and material, unless `primitive` is empty.
    pub fn add_node(&mut self, name: &str, primitive: Primitive, material: &PbrMaterial) {
        let Primitive {
            positions,
            normals,
            colors,
            uvs,
            indices,
            is_line_list,
        } = primitive;
        if indices.is_empty() {
            return;
        }
        let has_vertex_alpha = colors.iter().any(|color| color.a < u8::MAX);
        let material = self.add_material(material, has_vertex_alpha);
        let count = positions.len();
        // The largest file is 700 MB, and growing to that by doubling would nearly fill wasm memory.
        self.bytes
            .reserve_exact(VERTEX_SIZE * count + 4 * indices.len() + JSON_CAPACITY);

        let [min, max] = [Vec3::min, Vec3::max].map(|select| {
            let bound = positions.iter().copied().fold(positions[0], select);
            format_vector(&bound.to_array())
        });
        let layout = format!(r#"{FLOAT},"type":"VEC3","min":{min},"max":{max}"#);
        let accessor = self.add_accessor(
            bytemuck::cast_slice(&positions),
            count,
            ARRAY_BUFFER,
            &layout,
        );
        let mut attributes = format!(r#""POSITION":{accessor}"#);
        let colors: Vec<[u16; 4]> = colors.into_iter().map(to_linear).collect();
        for (name, bytes, layout) in [
            (
                "NORMAL",
                bytemuck::cast_slice(&normals),
                format!(r#"{FLOAT},"type":"VEC3""#),
            ),
            (
                "COLOR_0",
                bytemuck::cast_slice(&colors),
                format!(r#"{UNSIGNED_SHORT},"type":"VEC4","normalized":true"#),
            ),
            (
                "TEXCOORD_0",
                bytemuck::cast_slice::<_, u8>(&uvs),
                format!(r#"{FLOAT},"type":"VEC2""#),
            ),
        ] {
            if !bytes.is_empty() {
                let accessor = self.add_accessor(bytes, count, ARRAY_BUFFER, &layout);
                attributes += &format!(r#","{name}":{accessor}"#);
            }
        }
        let layout = format!(r#"{UNSIGNED_INT},"type":"SCALAR""#);
        let indices = self.add_accessor(
            bytemuck::cast_slice(&indices),
            indices.len(),
            ELEMENT_ARRAY_BUFFER,
            &layout,
        );
        let mode = if is_line_list { LINES } else { TRIANGLES };
        let primitive = format!(
            r#"{{"attributes":{{{attributes}}},"indices":{indices},"material":{material},"mode":{mode}}}"#
        );
        let mesh = push_object(&mut self.meshes, &format!(r#""primitives":[{primitive}]"#));
        push_object(
            &mut self.nodes,
            &format!(r#""name":"{name}","mesh":{mesh}"#),
        );
    }

    /// Returns the GLB file: a header, the JSON chunk and the binary chunk.
    pub fn into_bytes(mut self) -> Vec<u8> {
        const HEADERS_SIZE: usize = 12 + 8 + 8;
        let node_indices: Vec<_> = (0..self.nodes.len())
            .map(|index| index.to_string())
            .collect();
        let mut json = format!(
            r#"{{"asset":{{"version":"2.0","generator":"lowpoly-sphere"}},"scene":0,"scenes":[{{"nodes":[{}]}}]"#,
            node_indices.join(",")
        );
        for (name, objects) in [
            ("nodes", &self.nodes),
            ("meshes", &self.meshes),
            ("materials", &self.materials),
            ("textures", &self.textures),
            ("samplers", &self.samplers),
            ("images", &self.images),
            ("accessors", &self.accessors),
            ("bufferViews", &self.buffer_views),
        ] {
            if !objects.is_empty() {
                json += &format!(r#","{name}":[{}]"#, objects.join(","));
            }
        }
        if self.has_unlit_material {
            json += r#","extensionsUsed":["KHR_materials_unlit"]"#;
        }
        json += &format!(r#","buffers":[{{"byteLength":{}}}]}}"#, self.bytes.len());
        let mut json = json.into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');

        let to_word = |number: usize| (number as u32).to_le_bytes();
        let file_size = HEADERS_SIZE + json.len() + self.bytes.len();
        let json_header = [
            *b"glTF",
            to_word(2),
            to_word(file_size),
            to_word(json.len()),
            *b"JSON",
        ]
        .concat();
        let binary_header = [to_word(self.bytes.len()), *b"BIN\0"].concat();
        self.bytes
            .splice(..0, [json_header, json, binary_header].concat());
        self.bytes
    }

    fn add_material(&mut self, material: &PbrMaterial, has_vertex_alpha: bool) -> usize {
        let [r, g, b, _] = to_linear(material.color).map(|channel| f32::from(channel) / 65535.0);
        let mut members = format!(
            r#""pbrMetallicRoughness":{{"baseColorFactor":{},"metallicFactor":0"#,
            format_vector(&[r, g, b, material.opacity])
        );
        if let Some(image) = &material.image {
            members += &format!(
                r#","baseColorTexture":{{"index":{}}}"#,
                self.add_texture(image)
            );
        }
        members += "}";
        if material.opacity < 1.0 {
            members += r#","alphaMode":"BLEND","doubleSided":true"#;
        } else if has_vertex_alpha
            || material
                .image
                .as_ref()
                .is_some_and(|image| !image.is_opaque())
        {
            members += r#","alphaMode":"BLEND""#;
        }
        if material.is_unlit {
            members += r#","extensions":{"KHR_materials_unlit":{}}"#;
            self.has_unlit_material = true;
        }
        push_object(&mut self.materials, &members)
    }

    fn add_texture(&mut self, image: &Image) -> usize {
        let view = self.add_buffer_view(&image.encode_png(), "");
        let source = push_object(
            &mut self.images,
            &format!(r#""mimeType":"image/png","bufferView":{view}"#),
        );
        let wrap_s = if image.is_repeating {
            REPEAT
        } else {
            CLAMP_TO_EDGE
        };
        let sampler = format!(
            r#""magFilter":{LINEAR},"minFilter":{LINEAR_MIPMAP_LINEAR},"wrapS":{wrap_s},"wrapT":{CLAMP_TO_EDGE}"#
        );
        let sampler = push_object(&mut self.samplers, &sampler);
        push_object(
            &mut self.textures,
            &format!(r#""source":{source},"sampler":{sampler}"#),
        )
    }

    /// Appends an array of `count` elements. `layout` is the JSON that follows `"componentType":`.
    fn add_accessor(&mut self, bytes: &[u8], count: usize, target: u32, layout: &str) -> usize {
        let view = self.add_buffer_view(bytes, &format!(r#","target":{target}"#));
        push_object(
            &mut self.accessors,
            &format!(r#""bufferView":{view},"count":{count},"componentType":{layout}"#),
        )
    }

    fn add_buffer_view(&mut self, bytes: &[u8], extra_members: &str) -> usize {
        let (offset, length) = (self.bytes.len(), bytes.len());
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        push_object(
            &mut self.buffer_views,
            &format!(r#""buffer":0,"byteOffset":{offset},"byteLength":{length}{extra_members}"#),
        )
    }
}

/// Appends the JSON object with `members` to `objects`, and returns its index.
fn push_object(objects: &mut Vec<String>, members: &str) -> usize {
    objects.push(format!("{{{members}}}"));
    objects.len() - 1
}

/// Formats a JSON array. Each number parses back to the same `f32`, which accessor bounds require.
fn format_vector(components: &[f32]) -> String {
    let texts: Vec<_> = components
        .iter()
        .map(|&component| RoundTripFormat(component).to_string())
        .collect();
    format!("[{}]", texts.join(","))
}

/// Decodes sRGB to the linear values of glTF, in 16 bits to prevent banding in dark colours.
fn to_linear(color: Color) -> [u16; 4] {
    static LEVELS: LazyLock<[u16; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| {
            let linear = match level as f64 / 255.0 {
                value @ ..=0.04045 => value / 12.92,
                value => ((value + 0.055) / 1.055).powf(2.4),
            };
            (linear * 65535.0).round() as u16
        })
    });
    let decode = |level: u8| LEVELS[usize::from(level)];
    [
        decode(color.r),
        decode(color.g),
        decode(color.b),
        257 * u16::from(color.a),
    ]
}
