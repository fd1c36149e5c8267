//! Option parsing and validation errors.

use lowpoly_sphere::options::{Kind, TABLE};
use lowpoly_sphere::{Color, Error, Options, Renderer, Scene, Value, Viewport};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Stubs the CSS colour parser of the host, which resolves every colour that is not hexadecimal.
fn resolve_color(text: &str) -> Option<Color> {
    match text {
        "red" => Some(Color::rgb(255, 0, 0)),
        "rgb(0, 0, 255)" => Some(Color::rgb(0, 0, 255)),
        _ => None,
    }
}

fn parse_option(name: &str, value: impl Into<Value>) -> Result<Value, Error> {
    let mut options = Options::default();
    let result = options.set(name, &value.into(), &resolve_color);
    assert!(
        result.is_ok() || options == Options::default(),
        "a rejected value changed {name}"
    );
    result
        .and_then(|()| options.check())
        .map(|()| options.get(name))
}

#[test]
fn numbers_parse_with_whitespace_signs_and_units() {
    for (name, text, number) in [
        ("frequency", " 4 ", 4.0),
        ("frequency", "\u{feff}+4.0\u{a0}\r\n", 4.0),
        ("frequency", "1e1", 10.0),
        ("frequency", "007", 7.0),
        ("seed", "4294967295", 4_294_967_295.0),
        ("opacity", ".5", 0.5),
        ("opacity", "1.", 1.0),
        ("opacity", "50 %", 0.5),
        ("opacity", "100%", 1.0),
        ("relief", "50%", 0.5),
        ("relief", "0.1", 0.1),
        ("radius", "1E-6", 1e-6),
        ("yaw", "-30DEG", -30.0),
        ("yaw", "\u{2212}30°", -30.0),
        ("yaw", "0.25turn", 90.0),
        ("yaw", "100grad", 90.0),
        ("yaw", "3.14159265rad", 180.0),
        ("spin", "20 deg/s", 20.0),
        ("edgeWidth", "2px", 2.0),
        ("cameraDistance", "1.01", 1.01),
    ] {
        assert_eq!(
            parse_option(name, text),
            Ok(number.into()),
            "{name}={text:?}"
        );
    }
}

#[test]
fn malformed_numbers_are_rejected() {
    for text in [
        "",
        " ",
        "-",
        ".",
        "e5",
        "1e",
        "1,5",
        "1 000",
        "1.2.3",
        "0x10",
        "--1",
        "NaN",
        "Infinity",
        "1e999",
        "3px",
        "3%",
        "3 deg deg",
        "٣",
    ] {
        assert!(parse_option("yaw", text).is_err(), "{text:?}");
    }
}

#[test]
fn keywords_booleans_and_lists_ignore_case_and_whitespace() {
    let to_size_list = |sides: [f64; 3]| Value::List(sides.map(Value::from).to_vec());
    let red_and_blue = Value::Bytes(vec![255, 0, 0, 0, 0, 255]);
    for (name, text, value) in [
        ("shape", " IcoSphere\n", "icosphere".into()),
        ("shape", "UV sphere", "uvsphere".into()),
        ("pattern", "beach-ball", "beachball".into()),
        ("scaffold", "", Value::Boolean(true)),
        ("scaffold", "scaffold", Value::Boolean(true)),
        ("scaffold", " TRUE ", Value::Boolean(true)),
        ("scaffold", "False", Value::Boolean(false)),
        ("color", " #F80 ", "#ff8800".into()),
        ("color", "#11223344", "#11223344".into()),
        ("color", "\tred ", "#ff0000".into()),
        ("size", "2", to_size_list([2.0; 3])),
        ("size", "1 2 3", to_size_list([1.0, 2.0, 3.0])),
        ("size", "[1, 2.5,3]", to_size_list([1.0, 2.5, 3.0])),
        ("palette", "red, rgb(0, 0, 255)", red_and_blue.clone()),
        ("palette", "#f00\r\n#00f\r\n", red_and_blue.clone()),
        ("palette", r##"["red", "#00f"]"##, red_and_blue),
        ("alt", " As <typed> ", " As <typed> ".into()),
    ] {
        assert_eq!(parse_option(name, text), Ok(value), "{name}={text:?}");
    }
}

#[test]
fn error_identifies_the_option_and_the_value() {
    for (name, value, expected_value) in [
        ("frequency", Value::from(2.5), "2.5"),
        ("opacity", f64::NAN.into(), "NaN"),
        ("yaw", f64::NEG_INFINITY.into(), "-Infinity"),
        ("cameraDistance", 0.5.into(), "0.5"),
        ("radius", 1e-12.into(), "1e-12"),
        ("shape", "ball".into(), "ball"),
        ("color", "#12345".into(), "#12345"),
        ("palette", "red, blu".into(), "blu"),
        ("size", "1 2".into(), "2"),
        ("scaffold", "maybe".into(), "maybe"),
        ("faceColors", "red red".into(), "2"),
        ("alt", Value::Other("a function".into()), "a function"),
    ] {
        let error = parse_option(name, value).unwrap_err();
        assert!(
            matches!(&error, Error::InvalidValue { option, value, .. }
                if *option == name && value.contains(expected_value)),
            "{error:?}"
        );
    }
    let error = Viewport::new(100, 8193).unwrap_err();
    assert_eq!(error.option(), Some("height"));
}

#[test]
fn error_message_states_the_valid_values() {
    for (name, text, valid_values) in [
        ("frequency", "513", ["512", "513"]),
        ("cameraDistance", "0.5", ["1.01", "10000"]),
        ("radius", "0", ["0.000001", "1000000"]),
        ("shape", "ball", ["icosphere", "octasphere"]),
        ("scaffold", "maybe", ["true", "false"]),
        ("faceColors", "red red", ["80", "2"]),
    ] {
        let message = parse_option(name, text).unwrap_err().to_string();
        assert!(
            message.contains(name) && valid_values.iter().all(|value| message.contains(value)),
            "{message}"
        );
    }
}

#[test]
fn integer_overflow_reports_the_original_value() {
    for name in ["frequency", "sides", "segments", "seed"] {
        let message = parse_option(name, 5e9).unwrap_err().to_string();
        assert!(message.contains("5000000000"), "{message}");
    }
}

#[test]
fn misspelled_option_suggests_the_nearest_name() {
    for (input, expected) in [
        ("colour", "color"),
        ("frequncy", "frequency"),
        ("light-azimuth", "lightAzimuth"),
        ("SEALEVEL", "seaLevel"),
        ("neighbours", "neighbors"),
        ("face_colours", "faceColors"),
        ("backgroundColor", "background"),
    ] {
        let error = parse_option(input, 1.0).unwrap_err();
        assert!(
            matches!(&error, Error::UnknownOption { name, suggestion }
                if name.contains(input) && *suggestion == Some(expected)),
            "{error:?}"
        );
    }
}

#[test]
fn error_message_truncates_long_input() {
    let long_text = "é9".repeat(100_000);
    for name in TABLE.iter().map(|spec| spec.name).chain([&*long_text]) {
        assert!(
            parse_option(name, &*long_text)
                .unwrap_err()
                .to_string()
                .len()
                < 300
        );
    }
}

#[test]
fn every_option_accepts_its_default_and_its_range_bounds() {
    for spec in &TABLE {
        let default = Options::default().get(spec.name);
        assert_eq!(
            parse_option(spec.name, default.clone()),
            Ok(default.clone())
        );
        assert_eq!(parse_option(spec.name, Value::Unset), Ok(default));
        if let Kind::Number { min, max, .. } = spec.kind {
            for (bound, out_of_range) in [(min, min.next_down()), (max, max.next_up())] {
                assert!(
                    parse_option(spec.name, &*bound.to_string()).is_ok(),
                    "{}={bound}",
                    spec.name
                );
                assert!(
                    parse_option(spec.name, f64::from(out_of_range)).is_err(),
                    "{}={out_of_range}",
                    spec.name
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn number_parser_matches_std(text in r"[+-]?[0-9]{0,5}\.?[0-9]{0,25}([eE][+-]?[0-9]{1,2})?") {
        let mut options = Options::default();
        let result = options.set("yaw", &Value::from(&*text), &resolve_color);
        let expected = text.parse::<f32>().ok().filter(|yaw| yaw.abs() <= 1e6);
        prop_assert_eq!(result.ok().map(|()| options.yaw), expected);
    }

    #[test]
    fn decimal_numbers_round_trip(digits in -99_999..99_999, decimal_count in 0..6) {
        let number = f64::from(digits) / 10_f64.powi(decimal_count);
        prop_assert_eq!(parse_option("yaw", number), Ok(number.into()));
    }

    #[test]
    fn arbitrary_text_is_rejected_or_round_trips(option_index in 0..TABLE.len(), text in r"[-+0-9.e%#af,() ]{0,9}|\PC{0,9}") {
        if let Ok(value) = parse_option(TABLE[option_index].name, &*text) {
            prop_assert_eq!(parse_option(TABLE[option_index].name, value.clone()), Ok(value));
        }
    }
}

#[test]
fn auto_selects_paths_only_for_few_opaque_flat_faces() {
    let get_renderer = |text: &str, size: u32| {
        let scene = Scene::new(crate::support::parse_options(text)).unwrap();
        scene.renderer(Viewport::new(size, size).unwrap())
    };
    for text in [
        "",
        "frequency=4 edges=visible",
        "opacity=0 edges=all",
        "opacity=0.5 renderer=paths",
    ] {
        assert_eq!(get_renderer(text, 512), Renderer::Paths, "{text}");
    }
    for text in [
        "frequency=5",
        "shading=smooth",
        "opacity=0.5",
        "atmosphere=0.2",
    ] {
        assert_eq!(get_renderer(text, 512), Renderer::Pixels, "{text}");
    }
    assert_eq!(get_renderer("", 96), Renderer::Pixels);
}
