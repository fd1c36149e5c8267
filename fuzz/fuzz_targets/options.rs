//! Checks that any value of any option is either rejected without a change, or round-trips, and that
//! the scene can then be rendered, queried, animated and exported.

#![no_main]

mod input;

use std::hint::black_box;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use lowpoly_sphere::options::{Kind, TABLE};
use lowpoly_sphere::{
    AnimationTime, Animator, Counts, Format, FrameBuffers, Location, MeshData, Options, Raster,
    Scene, Texture, Timing, Value, Vec2, Vec3, Vertex, Viewport, export, svg,
};

use input::{decode_country_colors, decode_fraction, decode_overlays, decode_text, decode_value};

/// Larger meshes reach no further code and reduce throughput.
const MAX_TRIANGLES: usize = 1500;

fuzz_target!(|bytes: &[u8]| {
    // An error only means that the input has run out.
    _ = exercise_scene(&mut Unstructured::new(bytes));
});

fn exercise_scene(input: &mut Unstructured) -> Result<()> {
    let viewport = Viewport::new(input.int_in_range(1..=40)?, input.int_in_range(1..=40)?).unwrap();
    let action: u8 = input.arbitrary()?;
    let mut options = Options::default();
    let mut start_options = options.clone();
    for index in 0..24 {
        if input.is_empty() || set_option(&mut options, input).is_err() {
            break;
        }
        if index == action / 16 {
            start_options = options.clone();
        }
    }
    let Some(mut scene) = create_small_scene(&options) else {
        return Ok(());
    };
    render_scene(&scene, viewport);
    match action % 16 {
        0 => {
            let text = svg::write(&scene.frame(viewport, &mut FrameBuffers::default()), "");
            // Odd pieces are attribute values. Embedded images and marker ids may spell "NaN".
            let pieces: Vec<_> = text.split('"').collect();
            for [name, value] in pieces.as_chunks().0 {
                let is_free_text = name.ends_with("href=") || name.ends_with("data-id=");
                assert!(is_free_text || !value.contains("NaN"), "{name}{value}");
            }
        }
        1 => query_scene(&scene, viewport),
        2 => {
            scene.set_time(Some(AnimationTime {
                elapsed: 700.0,
                loop_duration: 3000.0,
            }));
            render_scene(&scene, viewport);
        }
        3 => {
            if let Some(mut scene) = create_small_scene(&start_options) {
                let (mut animator, timing) = (Animator::default(), Timing::default());
                animator
                    .animate_to(&mut scene, options, &timing, 1)
                    .unwrap();
                animator.seek(&mut scene, f64::from(timing.duration) / 3.0);
                render_scene(&scene, viewport);
            }
        }
        4 => _ = black_box(export(Format::Obj, &options)),
        5 => _ = black_box(export(Format::Stl, &options)),
        6 => _ = black_box(export(Format::Glb, &options)),
        7 => _ = black_box((MeshData::new(&options), Vertex::buffer(&options))),
        8 => {
            let (mut animator, timing) = (Animator::default(), Timing::default());
            animator.turn_to(&mut scene, Vec3::Y, &timing, 1, 1);
            animator.seek(&mut scene, f64::from(timing.duration) / 3.0);
            render_scene(&scene, viewport);
        }
        _ => {}
    }
    Ok(())
}

fn set_option(options: &mut Options, input: &mut Unstructured) -> Result<()> {
    // An index past the end of `TABLE` selects an arbitrary name.
    let spec = TABLE.get(input.choose_index(TABLE.len() + 1)?);
    let name = match spec {
        Some(spec) => spec.name.to_owned(),
        None => decode_text(input)?,
    };
    // Most values are drawn from the option's own range, so that most scenes are valid.
    let value = match (spec.map(|spec| spec.kind), input.arbitrary::<u8>()?) {
        (Some(Kind::Choice(keywords)), 1..200) => Value::from(*input.choose(keywords)?),
        (Some(Kind::Integer { min, .. }), step @ 1..200) => {
            Value::Number(f64::from(min + u32::from(step % 9)))
        }
        (Some(Kind::Number { min, max, .. }), step @ 1..200) => {
            let (min, max) = (f64::from(min.max(-180.0)), f64::from(max.min(180.0)));
            Value::Number(min + (max - min) * f64::from(step - 1) / 198.0)
        }
        (Some(Kind::Records), 1..200) => decode_overlays(input)?,
        (Some(Kind::ColorTable), 1..200) => decode_country_colors(input)?,
        (Some(kind @ (Kind::Numbers | Kind::Texts | Kind::Colors)), 1..100) => {
            decode_mesh_list(kind, options, input)?
        }
        _ => decode_value(input, 0)?,
    };
    let before = options.clone();
    match options.set(&name, &value, &|_| None) {
        Ok(()) => {
            let (mut copy, stored) = (before, options.get(&name));
            // An empty list reads back as `Unset`, which `set` takes to mean the preset's list.
            let is_emptied = stored == Value::Unset && name == "palette";
            copy.set(&name, if is_emptied { &value } else { &stored }, &|_| None)
                .unwrap();
            assert_eq!(copy.get(&name), stored, "{name}");
        }
        Err(error) => {
            assert!(error.to_string().len() < 600, "{error}");
            assert_eq!(*options, before);
        }
    }
    Ok(())
}

/// Decodes a list of `kind` with one item for each face, or for heights each vertex, of the mesh.
fn decode_mesh_list(kind: Kind, options: &Options, input: &mut Unstructured) -> Result<Value> {
    let Some(counts) = count_small_mesh(options) else {
        return Ok(Value::Unset);
    };
    let mut pattern = Vec::new();
    for _ in 0..input.int_in_range(1..=7)? {
        pattern.push(match kind {
            Kind::Numbers => Value::Number(2.0 * decode_fraction(input)? - 1.0),
            Kind::Texts => Value::Text(decode_text(input)?),
            _ => Value::from(*input.choose(&["#f80", "#000", "#fff"])?),
        });
    }
    let length = *input.choose(&[counts.faces, counts.vertices])?;
    Ok(Value::List(
        pattern.into_iter().cycle().take(length).collect(),
    ))
}

fn count_small_mesh(options: &Options) -> Option<Counts> {
    // Counting the triangles of a contoured mesh samples its heights, so bound the base mesh first.
    let base_sizes = [Some(options.frequency), options.sides, options.segments];
    if base_sizes.iter().flatten().any(|&size| size > 16) {
        return None;
    }
    Counts::of(options)
        .ok()
        .filter(|counts| counts.triangles <= MAX_TRIANGLES)
}

fn create_small_scene(options: &Options) -> Option<Scene> {
    count_small_mesh(options)?;
    let mut scene = Scene::new(options.clone()).ok()?;
    scene.set_font(|_| Texture::new(1, 1, &[200; 4]).ok());
    Some(scene)
}

fn render_scene(scene: &Scene, viewport: Viewport) {
    let (mut buffers, mut raster) = (FrameBuffers::default(), Raster::default());
    let rgba = raster.draw(&scene.frame(viewport, &mut buffers));
    assert_eq!(rgba.len(), 4 * (viewport.width * viewport.height) as usize);
}

fn query_scene(scene: &Scene, viewport: Viewport) {
    let point = Vec2::new(viewport.width as f32, viewport.height as f32) * 0.45;
    assert_eq!(
        scene.pick(point, viewport),
        scene
            .pick_location(point, viewport)
            .map(|picked| picked.face)
    );
    black_box((
        scene.pick_marker(point, viewport),
        scene.project_marker(0, viewport),
    ));
    let location = Location {
        latitude: 90.0,
        longitude: 0.0,
    };
    assert!(scene.face_location(scene.face_at(location)).is_ok());
    black_box(scene.project_location(location, 0.0, viewport));
}
