//! Location queries, compared with ray casts against every triangle.

use glam::DVec3;
use lowpoly_sphere::{Location, Scene, Value, Vec2};

use crate::reference::{Surface, View};
use crate::support::*;

/// Returns option text for rough terrain and for convex meshes of every shape, from random views.
pub fn generate_scenes() -> Vec<String> {
    let mut random = Random(16);
    let mut scenes = vec![format!("shape=box size=1,2,3 {}", random.next_view())];
    for shape in SPHERE_SHAPES {
        for terrain in [
            "frequency=2",
            "frequency=8 relief=0.5 seaLevel=0.2 cameraDistance=2",
            "frequency=7 relief=0.3 terraces=4 radius=20 projection=orthographic",
        ] {
            scenes.push(format!("shape={shape} {terrain} {}", random.next_view()));
        }
    }
    scenes
}

pub fn generate_location(random: &mut Random) -> Location {
    let latitude = random.next_in_range(-1.0, 1.0).asin().to_degrees();
    Location::new(latitude as f32, random.next_in_range(-180.0, 180.0) as f32)
}

pub fn to_direction(location: Location) -> DVec3 {
    let (sin_latitude, cos_latitude) = f64::from(location.latitude).to_radians().sin_cos();
    let (sin, cos) = f64::from(location.longitude).to_radians().sin_cos();
    DVec3::new(cos_latitude * sin, sin_latitude, cos_latitude * cos)
}

/// Returns the point of `surface` in `direction` from the origin, and its face.
pub fn find_surface_point(surface: &Surface, direction: DVec3) -> (DVec3, u32) {
    (0..surface.mesh.triangles.len())
        .find_map(|triangle| {
            let [a, b, c] = surface.get_corners(triangle);
            let normal = (b - a).cross(c - a).normalize();
            let is_inside = [(a, b), (b, c), (c, a)]
                .iter()
                .all(|(from, to)| from.cross(*to).dot(direction) >= 0.0);
            (is_inside && normal.dot(direction) > 1e-4).then(|| {
                let point = direction * normal.dot(a) / normal.dot(direction);
                (point, surface.mesh.face_of[triangle])
            })
        })
        .unwrap()
}

#[test]
fn locations_project_onto_the_terrain() {
    let (mut random, viewport) = (Random(1), create_viewport(300, 200));
    let mut occluded_front_count = 0;
    for text in generate_scenes() {
        let scene = Scene::new(parse_options(&text)).unwrap();
        let surface = Surface::new(scene.options());
        let view = View::new(scene.options(), 300, 200);
        for index in 0..120 {
            let (location, altitude) = (generate_location(&mut random), [0.0, 0.1][index % 2]);
            let direction = to_direction(location);
            let (point, face) = find_surface_point(&surface, direction);
            let sea_level_radius = f64::from(scene.options().radius) / surface.bounding_radius;
            let lift = f64::from(altitude) * sea_level_radius.min(1.0);
            let point = view.rotate(point + direction * (lift + 1e-5));
            let facing = point.normalize().dot(view.get_view_direction(point));

            let projected = scene.project_location(location, altitude, viewport);
            let message = format!("{text}: {location:?}");
            let error = projected.point.as_dvec2().distance(view.project(point));
            assert!(error < 0.05, "{message}");
            let is_visible = surface.is_visible(&view, point);
            assert_eq!(projected.visible, is_visible, "{message}");
            assert!((f64::from(projected.facing) - facing.max(0.0)).abs() < 1e-3);
            assert_eq!(scene.face_at(location), face, "{message}");
            occluded_front_count += usize::from(!is_visible && facing > 0.1);

            if is_visible && altitude == 0.0 && facing > 0.3 {
                let picked = scene.pick_location(projected.point, viewport).unwrap();
                assert!(to_direction(picked.location).distance(direction) < 5e-3);
            }
        }
    }
    assert!(occluded_front_count > 20, "{occluded_front_count}");
}

#[test]
fn face_contains_its_own_location() {
    for text in generate_scenes() {
        let scene = Scene::new(parse_options(&text)).unwrap();
        let face_count = Surface::new(scene.options()).mesh.face_count as u32;
        for face in 0..face_count {
            let location = scene.face_location(face).unwrap();
            assert_eq!(scene.face_at(location), face, "{text}");
        }
        assert!(scene.face_location(face_count).is_err());
        assert!(
            scene
                .pick_location(Vec2::ONE, create_viewport(100, 100))
                .is_none()
        );
    }
}

#[test]
fn point_above_any_triangle_projects() {
    let viewport = create_viewport(100, 100);
    for text in generate_scenes() {
        let scene = Scene::new(parse_options(&text)).unwrap();
        let surface = Surface::new(scene.options());
        let view = View::new(scene.options(), 100, 100);
        for triangle in 0..surface.mesh.triangles.len() {
            let point = surface.get_corners(triangle).iter().sum::<DVec3>() / 3.0;
            let projected = scene.project((point * surface.bounding_radius).as_vec3(), viewport);
            assert!(
                projected
                    .point
                    .as_dvec2()
                    .distance(view.project(view.rotate(point)))
                    < 0.01,
                "{text}"
            );
        }
    }
}

#[test]
fn poles_and_date_line_lie_on_the_surface() {
    for shape in SPHERE_SHAPES {
        for (latitude, longitude) in [(90.0, 0.0), (-90.0, 77.0), (0.0, 180.0), (0.0, -180.0)] {
            let text = format!(
                "shape={shape} frequency=4 yaw={} pitch={latitude}",
                -longitude
            );
            let scene = Scene::new(parse_options(&text)).unwrap();
            let (location, viewport) =
                (Location::new(latitude, longitude), create_viewport(99, 99));
            let projected = scene.project_location(location, 0.0, viewport);
            assert!(projected.visible && projected.facing > 0.999, "{text}");
        }
    }
}

/// Converts JSON as the JavaScript bindings do.
pub fn parse_json(text: &str) -> Value {
    fn convert(json: serde_json::Value) -> Value {
        use serde_json::Value as Json;
        match json {
            Json::Null => Value::Unset,
            Json::Bool(boolean) => Value::Boolean(boolean),
            Json::Number(number) => Value::Number(number.as_f64().unwrap()),
            Json::String(text) => Value::Text(text),
            Json::Array(items) => Value::List(items.into_iter().map(convert).collect()),
            Json::Object(entries) => {
                let entries = entries.into_iter();
                Value::Record(entries.map(|(key, item)| (key, convert(item))).collect())
            }
        }
    }
    convert(serde_json::from_str(text).unwrap())
}

#[test]
fn common_location_forms_are_equivalent() {
    let expected = Location::new(40.5, -74.0).to_direction();
    for text in [
        r#"{ "latitude": 40.5, "longitude": -74 }"#,
        r#"{ "lat": 40.5, "lng": -74, "name": "New York" }"#,
        r#"{ "Lat": " 40.5 ", "LON": "-74°" }"#,
        r#"{ "lat": 40.5, "long": 286 }"#,
        r#"{ "type": "Point", "coordinates": [-74, 40.5, 12] }"#,
        r#"{ "type": "Feature", "geometry": { "type": "Point", "coordinates": [-74, 40.5] } }"#,
    ] {
        let direction = Location::parse(&parse_json(text)).unwrap().to_direction();
        assert!(direction.abs_diff_eq(expected, 1e-6), "{text}");
    }
    for (text, option) in [
        (r#"{ "lat": 139.69, "lng": 35.68 }"#, "latitude"),
        (r#"{ "lat": 1 }"#, "longitude"),
        (r#"{ "lat": 1, "lng": 361 }"#, "longitude"),
        (r#"{ "lat": "", "lng": 1 }"#, "latitude"),
        (r#"{ "coordinates": [[0, 0], [1, 1]] }"#, "latitude"),
        ("[40.5, -74]", "location"),
    ] {
        let error = Location::parse(&parse_json(text)).unwrap_err();
        assert_eq!(error.option(), Some(option), "{text}");
        assert_eq!(error.to_string().contains("swapped"), text.contains("139"));
    }
}
