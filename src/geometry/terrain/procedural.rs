//! The procedural height field: fBm continents with ridged-noise mountains (Musgrave, in
//! "Texturing and Modeling: A Procedural Approach").
//!
//! A height depends only on the parameters and a direction, never on the mesh, so every shape and
//! frequency shows the same continents. Changing a constant here changes users' planets.

use std::f32::consts::TAU;

use glam::Vec3;

use super::noise::fbm;
use crate::geometry::generators::generate_icosphere_vertices;
use crate::math::trigonometry::sin_cos_degrees;

/// Frequency of the icosphere at whose 1,002 vertices the height field is calibrated.
const CALIBRATION_FREQUENCY: u32 = 10;
/// Lower bound on the magnitude of a height, so that its sign always separates land from sea.
const MIN_MAGNITUDE: f32 = 1e-4;

/// The period of `phase`, in lattice cells. A closed path keeps the precision of large phases.
const PHASE_PERIOD: f32 = 100.0;

const CONTINENT_FREQUENCY: f32 = 1.4;
const CONTINENT_OCTAVE_COUNT: u32 = 5;
const RIDGE_FREQUENCY: f32 = 2.3;
const RIDGE_OCTAVE_COUNT: u32 = 3;
/// Slope of the ridge function `1 − sharpness · |fBm|`.
const RIDGE_SHARPNESS: f32 = 2.1;

/// Contributions of the coastal slope, the plains and the mountains to a land height. They sum to 1.
const COAST_WEIGHT: f32 = 0.1;
const PLAIN_WEIGHT: f32 = 0.12;
const MOUNTAIN_WEIGHT: f32 = 0.78;
/// Ranges of the normalised continent value over which the coast and the mountains fade in.
const COAST_RANGE: [f32; 2] = [0.0, 0.14];
const MOUNTAIN_RANGE: [f32; 2] = [0.12, 0.7];

/// The inputs of the procedural height field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NoiseParams {
    pub seed: u32,
    /// The fraction of the surface that is sea.
    pub sea_level: f32,
    /// The size of the features, relative to the default.
    pub scale: f32,
    /// The position along a circle through the noise domain, which has length [`PHASE_PERIOD`].
    pub phase: f32,
}

/// A calibrated height field. Raw fBm can put all land on one hemisphere or produce no peak, so
/// its linear trend is removed and its range is normalised for each seed.
#[derive(Default)]
pub(super) struct ProceduralTerrain {
    params: NoiseParams,
    /// The translation of the noise domain for `params.phase`.
    domain_offset: Vec3,
    /// The least-squares linear fit of the raw fBm.
    linear_bias: Vec3,
    /// The minimum, the `sea_level` quantile and the maximum of the continent noise.
    continent_min: f32,
    continent_shore: f32,
    continent_max: f32,
    /// The maximum of [`sample_unnormalized`](Self::sample_unnormalized).
    max_height: f32,
}

impl ProceduralTerrain {
    pub fn new(params: NoiseParams) -> Self {
        let directions = generate_icosphere_vertices(CALIBRATION_FREQUENCY);
        let (sin, cos) = sin_cos_degrees(params.phase * (360.0 / PHASE_PERIOD));
        let mut terrain = Self {
            params,
            domain_offset: Vec3::new(sin, 0.0, 1.0 - cos) * (PHASE_PERIOD / TAU),
            max_height: MIN_MAGNITUDE,
            ..Self::default()
        };
        let mut moment = Vec3::ZERO;
        for &direction in &directions {
            moment += direction * terrain.sample_continents(direction);
        }
        // The mean of x² over the unit sphere is 1/3.
        terrain.linear_bias = moment * 3.0 / directions.len() as f32;

        let values = sample_all(&directions, &|direction| {
            terrain.sample_continents(direction)
        });
        terrain.continent_min = find_quantile(&values, 0.0);
        terrain.continent_shore = find_quantile(&values, params.sea_level);
        terrain.continent_max = find_quantile(&values, 1.0);
        for &direction in &directions {
            terrain.max_height = terrain
                .max_height
                .max(terrain.sample_unnormalized(direction));
        }
        terrain
    }

    /// Returns the height at a unit `direction`, from −1 to 1.
    pub fn sample(&self, direction: Vec3) -> f32 {
        let height = self.sample_unnormalized(direction);
        if height < 0.0 {
            height
        } else {
            (height / self.max_height).min(1.0)
        }
    }

    fn to_domain(&self, direction: Vec3, frequency: f32) -> Vec3 {
        direction * (frequency / self.params.scale) + self.domain_offset
    }

    /// Returns five-octave fBm at `direction`, minus `linear_bias`.
    #[inline(never)]
    fn sample_continents(&self, direction: Vec3) -> f32 {
        let point = self.to_domain(direction, CONTINENT_FREQUENCY);
        fbm(point, CONTINENT_OCTAVE_COUNT, self.params.seed) - self.linear_bias.dot(direction)
    }

    /// Returns a height from −1 to 0 at sea, and from 0 to at most 1 on land.
    #[inline(never)]
    fn sample_unnormalized(&self, direction: Vec3) -> f32 {
        let NoiseParams {
            seed, sea_level, ..
        } = self.params;
        let value = self.sample_continents(direction);
        // Calibration misses the true extrema, so `sea_level` 0 and 1 are special cases.
        let is_sea = sea_level == 1.0 || sea_level > 0.0 && value < self.continent_shore;
        let extremum = if is_sea {
            self.continent_min
        } else {
            self.continent_max
        };
        let t = (value - self.continent_shore) / (extremum - self.continent_shore);
        let t = if t > MIN_MAGNITUDE {
            t.min(1.0)
        } else {
            MIN_MAGNITUDE
        };
        if is_sea {
            return -t;
        }
        let linear_step = |[from, to]: [f32; 2]| ((t - from) / (to - from)).clamp(0.0, 1.0);
        // Ridged noise: the zero crossings of fBm become the crests of mountain ranges.
        let ridge_noise = fbm(
            self.to_domain(direction, RIDGE_FREQUENCY),
            RIDGE_OCTAVE_COUNT,
            !seed,
        );
        let ridge = (1.0 - RIDGE_SHARPNESS * ridge_noise.abs()).max(0.0);
        COAST_WEIGHT * linear_step(COAST_RANGE)
            + PLAIN_WEIGHT * t
            + MOUNTAIN_WEIGHT * linear_step(MOUNTAIN_RANGE) * ridge * ridge
    }
}

/// Evaluates `sample` at each direction. Takes a trait object, so that the wasm holds one loop.
#[inline(never)]
pub fn sample_all(directions: &[Vec3], sample: &dyn Fn(Vec3) -> f32) -> Vec<f32> {
    directions
        .iter()
        .map(|&direction| sample(direction))
        .collect()
}

/// Returns the value that has `fraction` of `values` below it, by bisection between −4 and 4.
#[inline(never)]
fn find_quantile(values: &[f32], fraction: f32) -> f32 {
    let (mut quantile, mut step) = (0.0, 2.0);
    while step > 1e-4 {
        let below_count = values.iter().filter(|&&value| value < quantile).count();
        let is_too_low = below_count as f32 <= fraction * (values.len() - 1) as f32;
        quantile += if is_too_low { step } else { -step };
        step /= 2.0;
    }
    quantile
}
