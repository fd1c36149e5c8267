//! Equirectangular colour maps, compared with the function that they were sampled from.

use lowpoly_sphere::Options;

use crate::reference::textures::create_color_map;
use crate::support::*;

/// The views face the centre of the map, its seam and both poles.
#[test]
fn color_map_matches_reference() {
    for view in ["yaw=10", "yaw=180", "pitch=90", "pitch=-80 yaw=50"] {
        for (mesh, tolerance) in [
            ("frequency=2", FLAT),
            ("shape=hexsphere frequency=3", FLAT),
            (
                "shape=cubesphere frequency=4 shading=none pattern=position",
                FLAT,
            ),
            ("frequency=4 shading=smooth specular=0.4", SMOOTH),
        ] {
            let text = format!("{mesh} {view}");
            let options = Options {
                color_map: Some(create_color_map()),
                ..parse_options(&text)
            };
            assert_matches_reference(&text, &options, [96, 96], tolerance);
        }
    }
}
