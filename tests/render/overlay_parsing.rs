//! Parsing and validation of markers and arcs.

use lowpoly_sphere::{Color, Error, GeoArc, Location, Marker, Options, Scene};

use crate::locations::parse_json;

const RED: Color = Color::rgb(255, 0, 0);

fn parse_overlays(markers: &str, arcs: &str) -> Result<Options, Error> {
    let mut options = Options::default();
    let resolve_color = |text: &str| (text == "red").then_some(RED);
    options.set("markers", &parse_json(markers), &resolve_color)?;
    options.set("arcs", &parse_json(arcs), &resolve_color)?;
    options.check().map(|()| options)
}

#[test]
fn records_and_geojson_parse_to_structs() {
    let marker = Marker {
        id: "7".into(),
        color: Some(RED),
        size: 6.0,
        altitude: 0.2,
        pulse: true,
        ..Marker::new(Location::new(1.0, 2.0))
    };
    let arc = GeoArc {
        width: 3.0,
        duration: Some(900.0),
        ..GeoArc::new("7", Location::new(4.0, 5.0))
    };
    let entries =
        r#""color": "red", "size": "6px", "altitude": "20%", "pulse": "true", "name": "x""#;
    for markers in [
        format!(r#"[{{ "id": 7, "lat": "1", "lng": 2, {entries} }}]"#),
        format!(
            r#"{{ "features": [{{ "id": "7", "geometry": {{ "coordinates": [2, 1] }}, "properties": {{ {entries} }} }}] }}"#
        ),
    ] {
        let arcs = r#"[{ "from": 7, "to": { "lat": 4, "lon": 5 }, "width": 3, "duration": 900 }]"#;
        let options = parse_overlays(&markers, arcs).unwrap();
        assert_eq!((&options.markers[0], &options.arcs[0]), (&marker, &arc));
    }
}

#[test]
fn error_names_the_item() {
    let valid = r#"{ "id": "a", "lat": 0, "lng": 0 }"#;
    for (marker, arcs, option, terms) in [
        (
            r#"{ "id": "tokyo", "lat": 139.7, "lng": 35.7 }"#,
            "[]",
            "markers",
            ["markers[1]", "tokyo", "139.7", "swapped"],
        ),
        (
            r#"{ "lat": 0, "lng": 0, "color": "blu" }"#,
            "[]",
            "markers",
            ["markers[1]", "color", "blu", ""],
        ),
        (
            "[1, 2]",
            "[]",
            "markers",
            ["markers[1]", "latitude", "longitude", ""],
        ),
        (
            valid,
            r#"[{ "from": "a", "to": "b" }]"#,
            "arcs",
            ["arcs[0]", "to", "\"b\"", ""],
        ),
        (
            valid,
            r#"[{ "from": "a", "to": "a", "duration": 2 }]"#,
            "arcs",
            ["arcs[0]", "duration", "100", ""],
        ),
    ] {
        let error = parse_overlays(&format!("[{valid}, {marker}]"), arcs).unwrap_err();
        assert_eq!(
            (error.code(), error.option()),
            ("invalid-value", Some(option))
        );
        assert!(
            terms.iter().all(|term| error.to_string().contains(term)),
            "{error}"
        );
    }
    let markers = [Marker::new(Location::new(0.0, f32::NAN))].into();
    assert!(
        Scene::new(Options {
            markers,
            ..Options::default()
        })
        .is_err()
    );
}
