//! Checks that the parsers of method arguments reject their input or return a value in range.

#![no_main]

#[expect(dead_code, reason = "the options target uses the rest")]
mod input;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use lowpoly_sphere::{Color, Format, Location, Preset, Shape, Timing};

use input::{decode_text, decode_value};

fuzz_target!(|bytes: &[u8]| {
    // An error only means that the input has run out.
    _ = parse_arguments(&mut Unstructured::new(bytes));
});

fn parse_arguments(input: &mut Unstructured) -> Result<()> {
    let (first, second) = (decode_value(input, 0)?, decode_value(input, 0)?);
    if let Ok(Location {
        latitude,
        longitude,
    }) = Location::parse(&first)
    {
        assert!(latitude.abs() <= 90.0 && longitude.is_finite(), "{first:?}");
    }
    if let Ok(timing) = Timing::parse(&first, &second) {
        assert!((0.0..f32::INFINITY).contains(&timing.duration), "{first:?}");
        for fraction in [0.0, 0.3, 1.0] {
            assert!(timing.easing.evaluate(fraction).is_finite(), "{second:?}");
        }
    }
    if let Ok(altitude) = first.get_altitude() {
        assert!((0.0..=10.0).contains(&altitude), "{first:?}");
    }

    let text = decode_text(input)?;
    if let Ok(color) = text.parse::<Color>() {
        assert_eq!(color.to_string().parse(), Ok(color), "{text:?}");
    }
    let errors = [
        text.parse::<Format>().err(),
        text.parse::<Preset>().err(),
        text.parse::<Shape>().err(),
    ];
    assert!(
        errors
            .iter()
            .flatten()
            .all(|error| error.to_string().len() < 600)
    );
    Ok(())
}
