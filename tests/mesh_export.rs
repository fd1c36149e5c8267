//! Reads GLB files back, ray-casts them, and compares the colours with the rendered image.

#![cfg(feature = "toolkit")]

use std::io::Cursor;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use lowpoly_sphere::{
    Error, Format, FrameBuffers, Mesh, Options, Raster, Scene, TextRun, Texture, Value, Viewport,
    export,
};
use serde_json::Value as Json;

const IMAGE_SIZE: usize = 160;

struct Glb {
    json: Json,
    binary: Vec<u8>,
}

/// One node, with its attributes decoded. Colours and texels are sRGB, from 0 to 1.
struct Node {
    positions: Vec<Vec3>,
    colors: Vec<Vec3>,
    uvs: Vec<Vec2>,
    indices: Vec<u32>,
    image: Option<(png::OutputInfo, Vec<u8>)>,
}

impl Glb {
    fn new(options: &Options) -> Self {
        let file = create_scene(options).export(Format::Glb).unwrap();
        let json_end = 20 + u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
        Self {
            json: serde_json::from_slice(&file[20..json_end]).unwrap(),
            binary: file[json_end + 8..].to_vec(),
        }
    }

    fn get(&self, array: &str, index: &Json) -> &Json {
        &self.json[array][index.as_u64().map_or(usize::MAX, |index| index as usize)]
    }

    fn get_view(&self, owner: &Json) -> &[u8] {
        let view = self.get("bufferViews", &owner["bufferView"]);
        let [offset, length] =
            ["byteOffset", "byteLength"].map(|name| view[name].as_u64().unwrap_or(0) as usize);
        &self.binary[offset..offset + length]
    }

    fn read_nodes(&self) -> Vec<Node> {
        let meshes = self.json["meshes"].as_array().unwrap().iter();
        let nodes = meshes.map(|mesh| {
            let primitive = &mesh["primitives"][0];
            let read =
                |name: &str| self.get_view(self.get("accessors", &primitive["attributes"][name]));
            let encode = |value: u16| match f32::from(value) / 65535.0 {
                linear @ ..0.003_130_8 => 12.92 * linear,
                linear => 1.055 * linear.powf(1.0 / 2.4) - 0.055,
            };
            let colors: Vec<[u16; 4]> = bytemuck::pod_collect_to_vec(read("COLOR_0"));
            let material = &self.get("materials", &primitive["material"])["pbrMetallicRoughness"];
            let texture = self.get("textures", &material["baseColorTexture"]["index"]);
            Node {
                positions: bytemuck::pod_collect_to_vec(read("POSITION")),
                colors: colors
                    .iter()
                    .map(|&[r, g, b, _]| Vec3::from([r, g, b].map(encode)))
                    .collect(),
                uvs: bytemuck::pod_collect_to_vec(read("TEXCOORD_0")),
                indices: bytemuck::pod_collect_to_vec(
                    self.get_view(self.get("accessors", &primitive["indices"])),
                ),
                image: texture.is_object().then(|| {
                    let file = self.get_view(self.get("images", &texture["source"]));
                    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
                    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
                    (reader.next_frame(&mut bytes).unwrap(), bytes)
                }),
            }
        });
        nodes.collect()
    }
}

impl Node {
    /// Returns the z and the colour of the nearest point at `point`, looking along −z.
    fn cast_ray(&self, point: Vec2) -> Option<(f32, Vec4)> {
        let hits = self
            .indices
            .as_chunks::<3>()
            .0
            .iter()
            .filter_map(|triangle| {
                let vertices = triangle.map(|vertex| vertex as usize);
                let [a, b, c] = vertices.map(|vertex| self.positions[vertex].truncate() - point);
                let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
                let weights = areas / areas.element_sum();
                let z = weights.dot(Vec3::from(vertices.map(|vertex| self.positions[vertex].z)));
                (areas.min_element() >= 0.0 && areas.element_sum() > 0.0)
                    .then_some((z, vertices, weights))
            });
        let (z, vertices, weights) = hits.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let mut color = self
            .colors
            .get(vertices[0])
            .map_or(Vec4::ONE, |rgb| rgb.extend(1.0));
        if let Some((info, bytes)) = &self.image {
            let uv: Vec2 = (0..3)
                .map(|corner| self.uvs[vertices[corner]] * weights[corner])
                .sum();
            let (x, y) = (
                (uv.x * info.width as f32) as u32,
                (uv.y * info.height as f32) as u32,
            );
            let texel = bytes.as_chunks::<4>().0
                [(y.min(info.height - 1) * info.width + x % info.width) as usize];
            color *= Vec4::from(texel.map(f32::from)) / 255.0;
        }
        Some((z, color))
    }
}

/// Creates a scene whose font draws the digit n as quadrant n mod 4 of the label's square.
fn create_scene(options: &Options) -> Scene {
    let mut scene = Scene::new(options.clone()).unwrap();
    scene.set_font(
        |TextRun {
             text,
             image_size,
             color,
             ..
         }| {
            let quadrant = text.parse::<u32>().unwrap_or(0) % 4;
            let pixels = (0..image_size * image_size).flat_map(|index| {
                let [x, y] =
                    [index % image_size, index / image_size].map(|offset| 2 * offset / image_size);
                [
                    color.r,
                    color.g,
                    color.b,
                    if x + 2 * y == quadrant { 255 } else { 0 },
                ]
            });
            Texture::new(image_size, image_size, &pixels.collect::<Vec<_>>()).ok()
        },
    );
    scene
}

fn parse_options(text: &str) -> Options {
    let mut options = Options::default();
    for (name, value) in text
        .split_whitespace()
        .map(|pair| pair.split_once('=').unwrap())
    {
        options.set(name, &Value::from(value), &|_| None).unwrap();
    }
    options
}

/// Returns a red and green gradient that is translucent in its lower half if `has_alpha`.
fn create_gradient(has_alpha: bool) -> Option<Arc<Texture>> {
    let pixels = (0..256 * 128).flat_map(|index| {
        let (x, y) = ((index % 256) as u8, (index / 256) as u8);
        [x, 2 * y, 40, if has_alpha && y >= 64 { 100 } else { 255 }]
    });
    Some(
        Texture::new(256, 128, &pixels.collect::<Vec<_>>())
            .unwrap()
            .into(),
    )
}

#[test]
fn glb_shows_the_colors_of_the_canvas() {
    let with_decal = |text| Options {
        decal: create_gradient(true),
        ..parse_options(text)
    };
    let with_map = |text, has_alpha| Options {
        color_map: create_gradient(has_alpha),
        ..parse_options(text)
    };
    for (index, options) in [
        parse_options("frequency=6 relief=0.2 pattern=height contours=true terraces=5"),
        parse_options("shape=hexsphere pattern=sides faceInset=0.3 colorVariation=0.3"),
        parse_options("frequency=1 shading=smooth pattern=beachball"),
        parse_options("shape=box shading=smooth pattern=beachball uv=true"),
        with_decal("frequency=3 pattern=sides radius=7"),
        with_decal("shape=box size=1,2,3"),
        parse_options("shape=box size=3,2,1 color=#fff faceLabels=0,1,2,3,4,5"),
        parse_options("shape=octasphere frequency=1 radius=5 faceLabels=1,2,3,4,5,6,7,8"),
        with_map("frequency=4", false),
        with_map("frequency=2 shading=smooth", false),
        with_map(
            "shape=cubesphere frequency=3 shading=smooth pattern=sides faceInset=0.2",
            true,
        ),
    ]
    .into_iter()
    .enumerate()
    {
        let unlit = Options {
            ambient: 1.0,
            diffuse: 0.0,
            projection: "orthographic".parse().unwrap(),
            ..options
        };
        let viewport = Viewport::new(IMAGE_SIZE as u32, IMAGE_SIZE as u32).unwrap();
        let pixels = Raster::default()
            .draw(&create_scene(&unlit).frame(viewport, &mut FrameBuffers::default()))
            .to_vec();
        let get_pixel =
            |index: usize| Vec4::from(pixels.as_chunks::<4>().0[index].map(f32::from)) / 255.0;
        let radius = Mesh::new(&unlit)
            .unwrap()
            .positions
            .iter()
            .map(|position| position.length())
            .fold(0.0, f32::max);
        let nodes = Glb::new(&unlit).read_nodes();
        let (mut sample_count, mut mismatch_count) = (0, 0);
        for pixel in (IMAGE_SIZE..IMAGE_SIZE * (IMAGE_SIZE - 1)).step_by(7) {
            let expected = get_pixel(pixel);
            let is_similar = |other: usize| get_pixel(other).abs_diff_eq(expected, 0.04);
            if expected.w < 1.0
                || ![pixel - 1, pixel + 1, pixel - IMAGE_SIZE, pixel + IMAGE_SIZE]
                    .into_iter()
                    .all(is_similar)
            {
                continue;
            }
            let offset = Vec2::new((pixel % IMAGE_SIZE) as f32, (pixel / IMAGE_SIZE) as f32) + 0.5
                - IMAGE_SIZE as f32 / 2.0;
            let point = offset * Vec2::new(1.0, -1.0) * radius / (0.45 * IMAGE_SIZE as f32);
            let mut hits: Vec<_> = nodes
                .iter()
                .filter_map(|node| node.cast_ray(point))
                .collect();
            hits.sort_by(|a, b| a.0.total_cmp(&b.0));
            let actual = hits.iter().fold(Vec3::ZERO, |below, (_, color)| {
                below.lerp(color.truncate(), color.w)
            });
            sample_count += 1;
            mismatch_count += usize::from(!actual.abs_diff_eq(expected.truncate(), 0.03));
        }
        // A facet narrower than a pixel can be hit by the ray and yet barely show in the image.
        assert!(
            sample_count > 200 && mismatch_count <= sample_count / 200,
            "case {index}: {mismatch_count} of {sample_count}"
        );
    }
}

#[test]
fn glb_with_labels_needs_a_font() {
    let options = parse_options("shape=box faceLabels=1,2,3,4,5,6");
    assert_eq!(export(Format::Glb, &options), Err(Error::MissingFont));
    assert!(export(Format::Stl, &options).is_ok());
}

#[test]
fn glb_opacity_includes_the_alpha_of_color() {
    let material = &Glb::new(&parse_options("color=#ff000033 opacity=0.5")).json["materials"][0];
    assert_eq!(material["alphaMode"], "BLEND");
    assert!(
        (material["pbrMetallicRoughness"]["baseColorFactor"][3]
            .as_f64()
            .unwrap()
            - 0.1)
            .abs()
            < 1e-6
    );
}

#[test]
fn glb_has_the_edges_as_lines() {
    for (text, node_count) in [("edges=all opacity=0", 1), ("edges=visible", 2)] {
        let glb = Glb::new(&parse_options(&format!(
            "shape=box edgeColor=#ff0000 {text}"
        )));
        let nodes = glb.read_nodes();
        assert_eq!(
            (nodes.len(), nodes[node_count - 1].indices.len()),
            (node_count, 2 * 12),
            "{text}"
        );
        let primitive = &glb.json["meshes"][node_count - 1]["primitives"][0];
        assert_eq!(primitive["mode"], 1);
        let material = glb.get("materials", &primitive["material"]);
        assert_eq!(
            material["pbrMetallicRoughness"]["baseColorFactor"],
            serde_json::json!([1, 0, 0, 1])
        );
    }
}
