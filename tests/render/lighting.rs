//! Coloured light, the rim light and the atmosphere's glow.

use crate::support::*;

const LIGHTS: [&str; 4] = [
    "ambient=0.85 ambientColor=#4a50a0 diffuse=0.8 diffuseColor=#fff4de wrap=0.25",
    "rimLight=0.8 atmosphereColor=#ff4080 specular=0.5",
    "rimLight=0.45 projection=orthographic diffuseColor=#0f0 diffuse=3",
    "rimLight=1 cameraDistance=1.5 ambientColor=#f00",
];

#[test]
fn colored_light_and_rim_light_match_reference() {
    let mut random = Random(13);
    for light in LIGHTS {
        for (mesh, tolerance) in [
            ("frequency=3", FLAT),
            ("shape=hexsphere relief=0.3", FLAT),
            ("frequency=4 shading=smooth", SMOOTH),
            ("shading=none", FLAT),
        ] {
            assert_scene_matches(
                &format!("{mesh} {light} {}", random.next_view()),
                80,
                tolerance,
            );
        }
    }
}

#[test]
fn glow_matches_reference() {
    let mut random = Random(14);
    for (scene, tolerance) in [
        ("atmosphere=0.2", FLAT),
        (
            "atmosphere=0.5 background=#0b1026 atmosphereColor=#ff8000",
            FLAT,
        ),
        (
            "atmosphere=0.3 background=#ffffff80 atmosphereColor=#00f8 shape=box",
            FLAT,
        ),
        (
            "atmosphere=0.25 relief=0.5 frequency=6 cameraDistance=2",
            FLAT,
        ),
        ("atmosphere=0.3 relief=0.2 frequency=5 fit=radius", FLAT),
        ("atmosphere=0.4 zoom=1.7 offsetX=0.3 offsetY=-0.2", FLAT),
        ("atmosphere=0.4 offsetX=0.45", FLAT),
        ("atmosphere=0.3 opacity=0", FLAT),
        ("atmosphere=0.3 opacity=0.5", TRANSLUCENT),
        ("atmosphere=0.3 shading=smooth frequency=5", SMOOTH),
    ] {
        let text = format!("{scene} {}", random.next_view());
        assert_matches_reference(&text, &parse_options(&text), [125, 110], tolerance);
    }
}
