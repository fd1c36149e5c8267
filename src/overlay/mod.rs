//! Overlays: markers and arcs that are attached to locations on the surface.
//!
//! [`layout`] places them on a mesh once, and `frame::overlays` draws them in each frame.

pub mod layout;
pub mod marker_index;

use crate::geometry::location::Location;
use crate::image::Color;

/// The maximum length of the option `markers`.
pub const MAX_MARKER_COUNT: usize = 100_000;
/// The maximum length of the option `arcs`.
pub const MAX_ARC_COUNT: usize = 10_000;

/// A dot on the surface, or on top of a bar.
///
/// ```
/// use lowpoly_sphere::{GeoArc, Location, Marker, Options, render_svg};
///
/// let (nairobi, tokyo) = (Location::new(-1.29, 36.82), Location::new(35.68, 139.69));
/// let options = Options {
///     markers: [Marker { id: "nbo".into(), pulse: true, ..Marker::new(nairobi) }].into(),
///     arcs: [GeoArc::new("nbo", tokyo)].into(),
///     ..Options::default()
/// };
/// assert!(render_svg(&options, 300, 300)?.contains(r#"data-id="nbo""#));
/// # Ok::<(), lowpoly_sphere::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    /// The name by which arcs and hotspots refer to it. Empty if it has none.
    pub id: String,
    /// Its point on the surface.
    pub location: Location,
    /// Its colour, or `None` for the option `marker_color`.
    pub color: Option<Color>,
    /// The diameter of the dot in CSS pixels, from 0 to 200.
    pub size: f32,
    /// The height of the bar in sea-level radii, from 0 to 2.
    pub altitude: f32,
    /// Whether a halo expands from the dot and fades, repeatedly.
    pub pulse: bool,
}

impl Marker {
    /// Creates a dot of the default size and colour.
    #[must_use]
    pub const fn new(location: Location) -> Self {
        Self {
            id: String::new(),
            location,
            color: None,
            size: 10.0,
            altitude: 0.0,
            pulse: false,
        }
    }
}

/// A line above the shorter great circle between two ends. Between antipodes it starts northwards.
#[derive(Clone, Debug, PartialEq)]
pub struct GeoArc {
    /// The start.
    pub from: ArcEnd,
    /// The end.
    pub to: ArcEnd,
    /// Its colour, or `None` for the option `marker_color`.
    pub color: Option<Color>,
    /// The stroke width in CSS pixels, from 0 to 200.
    pub width: f32,
    /// The height of its middle above its ends in sea-level radii, from 0 to 2. With `None`, it
    /// grows with the length and clears the terrain.
    pub altitude: Option<f32>,
    /// The period in milliseconds of a highlight that travels along it, or `None` for a still arc.
    pub duration: Option<f32>,
}

impl GeoArc {
    /// Creates a still arc of the default width, altitude and colour.
    #[must_use]
    pub fn new(from: impl Into<ArcEnd>, to: impl Into<ArcEnd>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            color: None,
            width: 1.5,
            altitude: None,
            duration: None,
        }
    }
}

/// One end of a [`GeoArc`].
#[derive(Clone, Debug, PartialEq)]
pub enum ArcEnd {
    /// The location of the first marker with this id.
    Marker(String),
    /// A location.
    Location(Location),
}

impl From<&str> for ArcEnd {
    fn from(id: &str) -> Self {
        Self::Marker(id.into())
    }
}

impl From<Location> for ArcEnd {
    fn from(location: Location) -> Self {
        Self::Location(location)
    }
}

/// The clock of pulses and animated arcs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnimationTime {
    /// Milliseconds since any fixed instant.
    pub elapsed: f64,
    /// If positive, each period is adjusted to divide this many milliseconds, so that a recording
    /// of that duration loops seamlessly.
    pub loop_duration: f64,
}

impl AnimationTime {
    /// Returns the phase, from 0 to 1, of the `index`th animation with a period of `period` ms.
    #[inline(never)]
    pub(crate) fn get_phase(self, period: f32, index: usize) -> f32 {
        let mut frequency = 1.0 / f64::from(period);
        if self.loop_duration > 0.0 {
            let cycle_count = (self.loop_duration * frequency + 0.5).floor().max(1.0);
            frequency = cycle_count / self.loop_duration;
        }
        // Multiples of the golden ratio stagger any number of animations evenly.
        let cycles = self.elapsed * frequency + index as f64 * 0.618_033_988_75;
        (cycles - cycles.floor()) as f32
    }
}
