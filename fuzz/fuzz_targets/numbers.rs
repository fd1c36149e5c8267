//! Differential fuzzing of the number parser against `str::parse`.

#![no_main]

use libfuzzer_sys::fuzz_target;
use lowpoly_sphere::{Options, Value};

fuzz_target!(|text: &str| {
    let mut options = Options::default();
    let result = options.set("yaw", &Value::from(text), &|_| None);
    // The option parser also accepts units and whitespace, which `str::parse` does not.
    let Ok(expected) = text.parse::<f32>() else {
        return;
    };
    if result.is_ok() {
        let tolerance = expected.abs() * f32::EPSILON + f32::MIN_POSITIVE;
        assert!(
            (options.yaw - expected).abs() <= tolerance,
            "{text} is not {}",
            options.yaw
        );
    } else {
        // Text of over 300 digits may overflow `f64`, and is then rejected.
        assert!(
            expected.is_nan() || expected.abs() > 999_999.0 || text.len() > 300,
            "{text} was rejected"
        );
    }
});
