//! The Earth presets against well-known geography.

use std::collections::{HashMap, HashSet};

use lowpoly_sphere::{
    Color, FrameBuffers, Location, Mesh, Options, Pose, Preset, Primitive, Scene, Shading, Vec2,
    Viewport, render_pixels,
};

const PRESETS: [Preset; 3] = [Preset::Earth, Preset::EarthHex, Preset::EarthHexLight];
const BLACK: Color = Color::rgb(0, 0, 0);

/// Returns the options of `preset` with unlit white land on a black sea.
fn create_mask_options(preset: Preset) -> Options {
    Options {
        palette: [BLACK, Color::WHITE].into(),
        shading: Shading::None,
        color_variation: 0.0,
        rim_light: 0.0,
        atmosphere: 0.0,
        ..Options::from_preset(preset)
    }
}

fn turn_to_location(scene: &mut Scene, location: Location) {
    scene.set_pose(Pose {
        yaw: -location.longitude,
        pitch: location.latitude,
        ..scene.pose()
    });
}

/// Returns the colours of the polygons of the face that contains `location`.
fn get_face_colors(scene: &mut Scene, location: Location) -> Vec<Color> {
    turn_to_location(scene, location);
    let (face, mut colors) = (scene.face_at(location), Vec::new());
    let mut buffers = FrameBuffers::default();
    scene
        .frame(Viewport::new(64, 64).unwrap(), &mut buffers)
        .for_each_primitive(&mut |primitive| {
            if let Primitive::Mesh(layer) = primitive {
                layer.for_each_polygon(&mut |polygon| {
                    if polygon.face == Some(face) {
                        colors.push(polygon.color);
                    }
                });
            }
        });
    colors
}

/// The land of a region, seen from above with north up.
struct LandMask {
    scene: Scene,
    /// For each pixel, the index of its connected component of land, or `None` at sea.
    components: Vec<Option<usize>>,
}

impl LandMask {
    const SIZE: usize = 400;

    fn new(preset: Preset, center: Location) -> Self {
        let options = Options {
            yaw: -center.longitude,
            pitch: center.latitude,
            zoom: 4.0,
            face_inset: 0.0,
            ..create_mask_options(preset)
        };
        let rgba = render_pixels(&options, Self::SIZE as u32, Self::SIZE as u32).unwrap();
        let mut components = vec![None; Self::SIZE * Self::SIZE];
        for seed in 0..components.len() {
            let mut stack = vec![seed];
            while let Some(pixel) = stack.pop() {
                if components.get(pixel) == Some(&None) && rgba[4 * pixel] > 127 {
                    components[pixel] = Some(seed);
                    stack.extend([
                        pixel + 1,
                        pixel.wrapping_sub(1),
                        pixel + Self::SIZE,
                        pixel.wrapping_sub(Self::SIZE),
                    ]);
                }
            }
        }
        Self {
            scene: Scene::new(options).unwrap(),
            components,
        }
    }

    fn get_component(&self, (latitude, longitude): (f32, f32)) -> Option<usize> {
        let viewport = Viewport::new(Self::SIZE as u32, Self::SIZE as u32).unwrap();
        let point = self
            .scene
            .project_location(Location::new(latitude, longitude), 0.0, viewport)
            .point;
        self.components[point.y as usize * Self::SIZE + point.x as usize]
    }
}

#[test]
fn islands_and_peninsulas_keep_their_shape() {
    type Points = &'static [(f32, f32)];
    // Points on one connected piece of land, then points that are not on it.
    let regions: [(&str, Points, Points); 5] = [
        (
            "Britain",
            &[(52.2, -1.0), (54.2, -1.8), (56.7, -4.0)],
            &[(49.0, 2.0), (53.0, -13.0), (55.5, 3.0)],
        ),
        (
            "Italy",
            &[(45.3, 10.0), (42.9, 12.4), (41.2, 15.2)],
            &[(42.7, 16.0), (39.8, 12.0), (37.5, 19.0)],
        ),
        (
            "Japan",
            &[(35.0, 134.0), (36.0, 138.0), (39.3, 140.9)],
            &[(36.5, 128.0), (40.0, 135.0), (33.0, 141.0)],
        ),
        (
            "Madagascar",
            &[(-15.5, 48.6), (-19.5, 46.7), (-23.5, 45.6)],
            &[(-15.0, 39.0), (-19.0, 41.0), (-20.0, 51.0)],
        ),
        (
            "New Zealand",
            &[(-45.2, 169.0), (-43.3, 171.6)],
            &[(-39.0, 176.0), (-41.0, 168.0), (-46.0, 174.0)],
        ),
    ];
    for preset in [Preset::Earth, Preset::EarthHex] {
        for (name, inside, outside) in regions {
            let mask = LandMask::new(preset, Location::new(inside[1].0, inside[1].1));
            let component = mask.get_component(inside[0]);
            assert!(component.is_some(), "{preset}: {name}");
            for &point in inside {
                assert_eq!(
                    mask.get_component(point),
                    component,
                    "{preset}: {name} at {point:?}"
                );
            }
            for &point in outside {
                assert_ne!(
                    mask.get_component(point),
                    component,
                    "{preset}: {name} at {point:?}"
                );
            }
        }
        assert!(
            LandMask::new(preset, Location::new(-39.0, 176.0))
                .get_component((-39.0, 175.8))
                .is_some()
        );
    }
}

#[test]
fn straits_and_isthmuses_keep_their_topology() {
    for (name, first, second, is_connected) in [
        ("Gibraltar", (38.5, -4.0), (33.5, -5.0), false),
        ("Irish Sea", (52.2, -1.0), (53.0, -8.0), false),
        ("Panama", (10.2, -84.0), (6.5, -75.5), true),
    ] {
        let mask = LandMask::new(Preset::Earth, Location::new(first.0, first.1));
        let components = [first, second].map(|point| mask.get_component(point).unwrap());
        assert_eq!(components[0] == components[1], is_connected, "{name}");
    }
}

#[test]
fn coastal_cities_are_visible_from_every_side() {
    let (mut scene, viewport) = (
        Scene::new(Options::from_preset(Preset::Earth)).unwrap(),
        Viewport::new(100, 100).unwrap(),
    );
    for (name, latitude, longitude) in [
        ("Stockholm", 59.33, 18.07),
        ("New York", 40.71, -74.01),
        ("Sydney", -33.87, 151.21),
        ("Mumbai", 19.08, 72.88),
        ("Tokyo", 35.68, 139.69),
        ("Singapore", 1.35, 103.82),
        ("Lisbon", 38.72, -9.14),
        ("Cape Town", -33.92, 18.42),
        ("San Francisco", 37.77, -122.42),
        ("Dubai", 25.2, 55.27),
        ("Hong Kong", 22.32, 114.17),
        ("Rio", -22.91, -43.17),
    ] {
        for (north, east) in [(45.0, 0.0), (-45.0, 0.0), (0.0, 50.0), (0.0, -50.0)] {
            turn_to_location(
                &mut scene,
                Location::new(latitude + north, longitude + east),
            );
            let projected =
                scene.project_location(Location::new(latitude, longitude), 0.0, viewport);
            assert!(projected.visible, "{name} from {north}, {east}");
        }
    }
}

#[test]
fn arctic_is_sea_and_antarctica_is_land() {
    for preset in PRESETS {
        let [north, south] =
            [90.0, -90.0].map(|pole| LandMask::new(preset, Location::new(pole, 0.0)));
        for longitude in (-180..180).step_by(10).map(|degrees| degrees as f32) {
            for latitude in [86.0, 88.0, 90.0] {
                assert_eq!(north.get_component((latitude, longitude)), None, "{preset}");
                assert!(
                    south.get_component((-latitude - 1.0, longitude)).is_some(),
                    "{preset}"
                );
            }
        }
    }
}

#[test]
fn palette_replaces_every_color() {
    for preset in PRESETS {
        let palette = [Color::rgb(90, 0, 0), Color::rgb(255, 0, 0)].into();
        let rgba = render_pixels(
            &Options {
                palette,
                ..create_mask_options(preset)
            },
            200,
            200,
        )
        .unwrap();
        let pixels = rgba
            .as_chunks::<4>()
            .0
            .iter()
            .filter(|pixel| pixel[3] == 255);
        assert!(
            pixels
                .clone()
                .all(|pixel| pixel[0] >= 89 && pixel[1] <= 1 && pixel[2] <= 1),
            "{preset}"
        );
        assert!(
            pixels.filter(|pixel| pixel[0] > 150).count() > 2000,
            "{preset}"
        );
    }
}

/// Returns the alpha-2 codes of the data file's country table.
fn list_country_codes() -> Vec<String> {
    let data = include_bytes!("../data/earth.bin");
    let count = usize::from(data[0]);
    (1..=count)
        .map(|index| String::from_utf8(vec![data[index], data[index + count]]).unwrap())
        .collect()
}

#[test]
fn every_country_shows_when_all_are_colored() {
    let codes = list_country_codes();
    let country_colors = (0..)
        .zip(&codes)
        .map(|(index, code)| (code.clone(), Color::rgb(index, 1, 2)));
    for (preset, frequency) in [
        (Preset::Earth, 40),
        (Preset::Earth, 8),
        (Preset::EarthHex, 48),
    ] {
        let options = Options {
            frequency,
            country_colors: country_colors.clone().collect(),
            ..create_mask_options(preset)
        };
        let colors: HashSet<_> =
            lowpoly_sphere::pattern::face_colors(&Mesh::new(&options).unwrap(), &options)
                .unwrap()
                .iter()
                .map(|color| (color.r, color.g, color.b))
                .collect();
        for (index, code) in (0..).zip(&codes) {
            assert!(
                colors.contains(&(index, 1, 2)),
                "{preset} at {frequency}: {code}"
            );
        }
    }
}

#[test]
fn country_colors_cover_their_country_only() {
    let (red, gold) = (Color::rgb(255, 0, 0), Color::rgb(255, 215, 0));
    for preset in [Preset::Earth, Preset::EarthHex] {
        let country_colors = [("fr", red), (" JPN", gold), ("SG", gold)]
            .map(|(code, color)| (code.into(), color))
            .into();
        let mut scene = Scene::new(Options {
            country_colors,
            ..create_mask_options(preset)
        })
        .unwrap();
        for (latitude, longitude, expected) in [
            (47.0, 2.5, red),
            (36.3, 138.5, gold),
            (51.0, 10.5, Color::WHITE),
            (45.0, -20.0, BLACK),
        ] {
            let colors = get_face_colors(&mut scene, Location::new(latitude, longitude));
            assert!(
                colors.contains(&expected),
                "{preset}: {latitude}, {longitude}"
            );
            assert!(
                colors
                    .iter()
                    .all(|&color| color == expected || color == BLACK)
            );
        }
        let near_singapore = [
            (1.36, 103.8),
            (2.0, 103.8),
            (0.7, 103.8),
            (1.36, 103.1),
            (1.36, 104.5),
        ];
        assert!(near_singapore.iter().any(|&(latitude, longitude)| {
            get_face_colors(&mut scene, Location::new(latitude, longitude)).contains(&gold)
        }));
    }
}

#[test]
fn unknown_country_code_is_named() {
    for code in ["UK", "France", "", "É"] {
        let error = Options {
            country_colors: [(code.into(), BLACK)].into(),
            ..Options::default()
        }
        .check()
        .unwrap_err();
        assert_eq!(error.option(), Some("countryColors"));
        assert!(
            error.to_string().contains(&format!("\"{code}\"")),
            "{error}"
        );
    }
}

#[test]
fn picking_names_the_country_on_the_earth_only() {
    let viewport = Viewport::new(100, 100).unwrap();
    let mut scenes = [Preset::Earth, Preset::Planet]
        .map(|preset| Scene::new(Options::from_preset(preset)).unwrap());
    for (latitude, longitude, expected) in [
        (-1.3, 36.8, Some("KE")),
        (67.0, -178.0, Some("RU")),
        (0.0, -30.0, None),
    ] {
        let countries = scenes.each_mut().map(|scene| {
            turn_to_location(scene, Location::new(latitude, longitude));
            scene
                .pick_location(Vec2::splat(50.0), viewport)
                .unwrap()
                .country
        });
        assert_eq!(countries, [expected, None]);
    }
}

#[test]
fn meshes_are_closed_and_have_no_degenerate_triangle() {
    for options in [
        Options::from_preset(Preset::Earth),
        Options {
            relief: 0.05,
            frequency: 24,
            ..Options::from_preset(Preset::EarthHex)
        },
    ] {
        let mesh = Mesh::new(&options).unwrap();
        let mut half_edge_counts = HashMap::new();
        for &[a, b, c] in &mesh.triangles {
            for half_edge in [(a, b), (b, c), (c, a)] {
                *half_edge_counts.entry(half_edge).or_insert(0) += 1;
            }
        }
        assert!(
            half_edge_counts
                .iter()
                .all(|(&(from, to), &count)| count == 1
                    && half_edge_counts.contains_key(&(to, from)))
        );
        let measures = mesh.measure();
        assert!(
            measures.min_area > 0.0 && (4.19..4.5).contains(&measures.volume),
            "{measures:?}"
        );
    }
}
