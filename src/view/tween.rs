//! The timing of animations: easing curves, durations and the frame clock. Times are milliseconds.

/// An easing curve is stored as this many line segments.
pub const EASING_SEGMENT_COUNT: usize = 64;
/// A longer gap between frames is a hidden tab or a stall, unless the frame rate is that low.
const MAX_TIME_STEP_MS: f32 = 250.0;

/// A function from the elapsed fraction of an animation to its progress, which may overshoot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Easing([f32; EASING_SEGMENT_COUNT + 1]);

impl Easing {
    /// Samples `function` at evenly spaced fractions from 0 to 1.
    #[must_use]
    #[inline(never)]
    pub fn from_function(function: &dyn Fn(f32) -> f32) -> Self {
        let mut samples = [0.0; EASING_SEGMENT_COUNT + 1];
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample = function(index as f32 / EASING_SEGMENT_COUNT as f32);
        }
        Self(samples)
    }

    /// Creates the curve of CSS's `cubic-bezier(x1, y1, x2, y2)`. `x1` and `x2` must be from 0 to 1.
    #[must_use]
    pub fn from_cubic_bezier([x1, y1, x2, y2]: [f32; 4]) -> Self {
        Self::from_function(&|x| {
            // x is monotonic in the curve parameter, so bisection inverts it.
            let (mut parameter, mut step) = (0.5, 0.25);
            while step > 1e-7 {
                let is_below = evaluate_bezier(x1, x2, parameter) < x;
                parameter += if is_below { step } else { -step };
                step /= 2.0;
            }
            evaluate_bezier(y1, y2, parameter)
        })
    }

    /// Returns the progress at `fraction`, which is exactly 0 at the start and 1 at the end.
    #[must_use]
    pub fn evaluate(&self, fraction: f32) -> f32 {
        let position = fraction * EASING_SEGMENT_COUNT as f32;
        let index = position as usize;
        match self.0.get(index..=index + 1) {
            _ if fraction <= 0.0 => 0.0,
            Some(&[from, to]) => from + (to - from) * (position - index as f32),
            _ => 1.0,
        }
    }
}

/// Evaluates the cubic Bézier polynomial with the control values 0, `first`, `second` and 1.
#[inline(never)]
fn evaluate_bezier(first: f32, second: f32, t: f32) -> f32 {
    let complement = 1.0 - t;
    3.0 * complement * t * (complement * first + t * second) + t * t * t
}

/// The pace of an animation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// In milliseconds.
    pub duration: f32,
    /// The progress as a function of the elapsed fraction of `duration`.
    pub easing: Easing,
}

/// 600 ms of smoothstep.
impl Default for Timing {
    fn default() -> Self {
        Self {
            duration: 600.0,
            easing: Easing::from_cubic_bezier([1.0 / 3.0, 0.0, 2.0 / 3.0, 1.0]),
        }
    }
}

/// Converts the time stamps of frames into time steps.
#[derive(Default)]
pub struct FrameClock {
    last_frame_time: Option<f64>,
}

impl FrameClock {
    /// Returns the time since the last tick: 0 for the first, never negative, and at most 250 ms
    /// or twice `expected_interval`, so that motion does not jump after a stall.
    pub fn tick(&mut self, now: f64, expected_interval: f32) -> f32 {
        let step = now - self.last_frame_time.replace(now).unwrap_or(now);
        (step as f32)
            .max(0.0)
            .min(MAX_TIME_STEP_MS.max(2.0 * expected_interval))
    }

    /// Makes the next tick a first one, after the motion has stopped.
    pub fn reset(&mut self) {
        self.last_frame_time = None;
    }
}
