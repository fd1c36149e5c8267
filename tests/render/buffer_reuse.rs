//! Caches and buffers that persist between frames do not affect the output.

use lowpoly_sphere::{FrameBuffers, Raster, Scene};

use crate::support::*;

const OPTION_VARIANTS: [&[&str]; 15] = [
    &[
        "shape=icosphere",
        "shape=hexsphere",
        "shape=box",
        "shape=uvsphere",
        "shape=cubesphere",
    ],
    &["frequency=1", "frequency=3", "frequency=12"],
    &["relief=0", "relief=0", "relief=0.4"],
    &[
        "seed=1",
        "seed=2",
        "seaLevel=0.1",
        "terraces=3",
        "roundness=0.3",
    ],
    &[
        "pattern=solid",
        "pattern=height",
        "pattern=beachball",
        "pattern=sides",
    ],
    &["color=#f00", "color=#00ff0080"],
    &["palette=", "palette=#123,#fed"],
    &["opacity=1", "opacity=0.5", "opacity=0"],
    &["background=#0000", "background=#fff", "background=#00f8"],
    &["edges=none", "edges=visible", "edges=all edgeWidth=100"],
    &[
        "atmosphere=0",
        "atmosphere=0.3",
        "atmosphere=0.3 atmosphereColor=#f00",
    ],
    &[
        "zoom=1",
        "zoom=1.3 offsetX=0.2",
        "offsetX=-0.4",
        "offsetX=3",
    ],
    &["scaffold=false", "scaffold=true"],
    &["shading=flat", "shading=smooth"],
    &["yaw=0", "yaw=77 pitch=20", "cameraDistance=1.01"],
];
const SIZES: [[usize; 2]; 8] = [
    [1, 1],
    [3, 7],
    [64, 64],
    [64, 64],
    [63, 64],
    [130, 41],
    [41, 130],
    [200, 200],
];

#[test]
fn reused_scene_and_raster_match_new_instances() {
    let mut random = Random(11);
    let mut choose_index = |count: usize| random.next_in_range(0.0, count as f64) as usize;
    let mut chosen = OPTION_VARIANTS.map(|choices| choices[0]);
    let [mut width, mut height] = SIZES[0];
    let mut scene = Scene::new(parse_options("")).unwrap();
    let (mut buffers, mut raster) = (FrameBuffers::default(), Raster::default());
    for step in 0..1500 {
        let group_index = choose_index(OPTION_VARIANTS.len() + 3);
        match OPTION_VARIANTS.get(group_index) {
            Some(choices) => chosen[group_index] = choices[choose_index(choices.len())],
            None => [width, height] = SIZES[choose_index(SIZES.len())],
        }
        let text = chosen.join(" ");
        scene.set(parse_options(&text)).unwrap();
        let frame = scene.frame(create_viewport(width, height), &mut buffers);
        let expected = Image::render(scene.options(), width, height);
        assert!(
            raster.draw(&frame) == expected.pixels.as_flattened(),
            "step {step}: {text} at {width}x{height}"
        );

        let [left, top, right, bottom] = frame.bounds().map(|side| side as usize);
        let color = frame.background;
        for (x, y) in expected.coordinates() {
            let is_in_bounds = (left..right).contains(&x) && (top..bottom).contains(&y);
            assert!(
                is_in_bounds || expected.get_pixel(x, y) == [color.r, color.g, color.b, color.a],
                "{text}"
            );
        }
    }
}

#[test]
fn rejected_update_leaves_the_scene_unchanged() {
    let mut scene = Scene::new(parse_options("frequency=3")).unwrap();
    assert!(
        scene
            .set(parse_options("color=#f00 frequency=3 method=recursive"))
            .is_err()
    );
    assert_eq!(*scene.options(), parse_options("frequency=3"));
}
