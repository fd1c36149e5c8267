//! Input that is easy to misread, and the parts of the API that a native program relies on.

use lowpoly_sphere::options::TABLE;
use lowpoly_sphere::{Color, Error, Mesh, Options, Pattern, Scene, Shading, Shape, Value, pattern};

fn set_option(name: &str, value: impl Into<Value>) -> Result<Options, Error> {
    let mut options = Options::default();
    options
        .set(name, &value.into(), &|_| None)
        .map(|()| options)
}

fn get_suggestion(name: &str) -> Option<&'static str> {
    match set_option(name, 1.0) {
        Err(Error::UnknownOption { suggestion, .. }) => suggestion,
        other => panic!("{name}: {other:?}"),
    }
}

#[test]
fn options_and_scene_are_send_and_sync() {
    fn share_between_threads<T: Send + Sync>(value: T) -> T {
        std::thread::scope(|scope| scope.spawn(move || value).join().unwrap())
    }
    let scene =
        share_between_threads(Scene::new(share_between_threads(Options::default())).unwrap());
    assert_eq!(*scene.options(), Options::default());
}

#[test]
fn colors_and_keywords_implement_from_str() {
    assert_eq!(" Hex-Sphere ".parse(), Ok(Shape::Hexsphere));
    assert_eq!("SMOOTH".parse(), Ok(Shading::Smooth));
    assert_eq!("#ff634780".parse(), Ok(Color::rgba(255, 99, 71, 128)));
    assert_eq!("cone".parse::<Shape>().unwrap_err().option(), Some("shape"));
    assert_eq!("red!".parse::<Color>().unwrap_err().code(), "invalid-value");
}

#[test]
fn suggestions_are_near_or_foreign_names() {
    for (name, expected) in [
        ("colour", Some("color")),
        ("frequncy", Some("frequency")),
        ("sea-level", Some("seaLevel")),
        ("wireframe", Some("edges")),
        ("detail", Some("frequency")),
        ("widthSegments", Some("sides")),
        ("metalness", None),
        ("x", None),
        ("visible", None),
    ] {
        assert_eq!(get_suggestion(name), expected, "{name}");
    }
}

#[test]
fn errors_name_a_decimal_comma_and_a_missing_hash() {
    for (name, text, cause) in [
        ("relief", "0,15", "comma"),
        ("frequency", "1,000", "comma"),
        ("size", "1,5 2", "comma"),
        ("size", "1,5;2", "comma"),
        ("color", "ff6347", "#"),
        ("palette", "#fff, 0xff6347", "#"),
    ] {
        let message = set_option(name, text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    for text in ["1,5,2", "1, 5, 2", "1 5 2", "[1,5,2]", "1;5;2"] {
        assert_eq!(
            set_option("size", text).unwrap().size.to_array(),
            [1.0, 5.0, 2.0]
        );
    }
}

#[test]
fn rgba_bytes_are_not_misread_as_a_palette() {
    let rgba = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]].concat();
    assert_eq!(
        set_option("palette", Value::Bytes(rgba))
            .unwrap_err()
            .option(),
        Some("palette")
    );
    assert_eq!(
        set_option("palette", Value::Bytes(vec![7; 12]))
            .unwrap()
            .palette
            .len(),
        4
    );
}

#[test]
fn a_palette_whose_bytes_resemble_rgba_round_trips() {
    let options = set_option("palette", "#000 #f00 #0f0 #00f").unwrap();
    let copy = set_option("palette", options.get("palette")).unwrap();
    assert_eq!(copy.palette, options.palette);
}

#[test]
fn face_colors_rejects_a_mesh_that_does_not_match() {
    let mesh = Mesh::new(&Options::default()).unwrap();
    let too_few = Options {
        face_colors: [Color::WHITE].into(),
        ..Options::default()
    };
    assert_eq!(
        pattern::face_colors(&mesh, &too_few).unwrap_err().option(),
        Some("faceColors")
    );
    let height = Options {
        pattern: Pattern::Height,
        ..Options::default()
    };
    assert_eq!(
        pattern::face_colors(&mesh, &height).unwrap_err().option(),
        Some("mesh")
    );
}

#[test]
fn conditions_name_existing_options() {
    for condition in TABLE
        .iter()
        .flat_map(|spec| spec.applies_when.split_whitespace())
    {
        let name = condition.split(['!', '=']).next().unwrap();
        assert!(TABLE.iter().any(|spec| spec.name == name), "{condition}");
    }
}
