//! The bindings of the mesh module: mesh data and measures. All results are copies.

use bytemuck::cast_slice;
use js_sys::{Array, Float32Array, Object, Reflect, Uint32Array};
use wasm_bindgen::prelude::*;

use super::values::OptionSource;
use crate::error::Error;
use crate::geometry::mesh::Mesh;
use crate::geometry::mesh_data::MeshData;
use crate::options::Options;

pub fn read_options(source: &OptionSource) -> Result<Options, Error> {
    let mut options = Options::default();
    source.assign_to(&mut options)?;
    Ok(options)
}

/// Returns the `MeshData` of `www/lib/headless/mesh.ts`.
#[wasm_bindgen(js_name = createMesh)]
pub fn create_mesh(source: &OptionSource) -> Result<JsValue, JsValue> {
    let mesh = MeshData::new(&read_options(source)?)?;
    let data = Object::new();
    let set_property = |name: &str, value: &JsValue| Reflect::set(&data, &name.into(), value);
    set_property(
        "positions",
        &Float32Array::from(cast_slice(&mesh.positions)),
    )?;
    set_property("normals", &Float32Array::from(cast_slice(mesh.normals())))?;
    set_property("indices", &Uint32Array::from(cast_slice(&mesh.triangles)))?;
    set_property("faceOf", &Uint32Array::from(&mesh.face_of[..]))?;
    if let Some(uvs) = &mesh.uvs {
        set_property("uvs", &Float32Array::from(cast_slice(uvs)))?;
    }
    if let Some(neighbors) = &mesh.neighbors {
        let to_array = |faces: &[u32]| {
            faces
                .iter()
                .map(|&face| JsValue::from(face))
                .collect::<Array>()
        };
        set_property(
            "neighbors",
            &neighbors.iter().map(to_array).collect::<Array>(),
        )?;
    }
    Ok(data.into())
}

/// Returns the `MeshMeasures` of `www/lib/headless/mesh.ts`.
#[wasm_bindgen(js_name = measureMesh)]
pub fn measure_mesh(source: &OptionSource) -> Result<JsValue, JsValue> {
    let measures = Mesh::new(&read_options(source)?)?.measure();
    let data = Object::new();
    for (name, value) in [
        ("vertices", measures.vertices.into()),
        ("triangles", measures.triangles.into()),
        ("faces", measures.faces.into()),
        ("edges", measures.edges.into()),
        ("area", measures.area),
        ("volume", measures.volume),
        ("minEdge", measures.min_edge),
        ("maxEdge", measures.max_edge),
        ("minArea", measures.min_area),
        ("maxArea", measures.max_area),
        ("areaRatio", measures.area_ratio),
    ] {
        Reflect::set(&data, &name.into(), &value.into())?;
    }
    Ok(data.into())
}
