//! The Earth: coasts, countries, elevation and land cover.
//!
//! The data is `data/earth.bin`, whose format `docs/earth.md` describes. The `earth` feature embeds
//! it. The npm package's wasm does not contain it, and receives it from `lowpoly-sphere/earth`.

pub mod heights;
mod layer;
mod reader;

use std::sync::OnceLock;

use crate::geometry::location::Location;
use crate::keyword::trim;
use layer::Layer;
use reader::Reader;

/// The value of the sea in [`Earth::regions`].
pub const SEA: u8 = 0;
/// The value of the first country in [`Earth::regions`]. Those below it belong to no country.
pub const FIRST_COUNTRY: u8 = 2;

static EARTH: OnceLock<Earth> = OnceLock::new();

/// The decoded data.
pub struct Earth {
    pub countries: Vec<Country>,
    /// The land mask and the borders.
    pub regions: Layer,
    pub land_cover: Layer,
    /// Signed levels, proportional to the square root of the elevation or depth.
    elevation: Layer,
}

/// The ISO 3166-1 alpha-2 and alpha-3 codes in ASCII, then the latitude and the longitude of a
/// representative point, as little-endian `i16` hundredths of a degree.
#[derive(Clone)]
pub struct Country([u8; 9]);

impl Country {
    pub fn get_location(&self) -> Location {
        let read_degrees = |offset: usize| {
            f32::from(i16::from_le_bytes([self.0[offset], self.0[offset + 1]])) / 100.0
        };
        Location::new(read_degrees(5), read_degrees(7))
    }
}

impl Earth {
    /// Returns the data, if this build has it.
    pub fn get() -> Option<&'static Self> {
        #[cfg(feature = "earth")]
        Self::install(include_bytes!("../../../data/earth.bin"));
        EARTH.get()
    }

    /// Decodes the contents of `data/earth.bin` for [`get`](Self::get), unless that has been done.
    #[allow(
        dead_code,
        reason = "only the `earth` feature and the bindings have data"
    )]
    pub fn install(bytes: &[u8]) {
        EARTH.get_or_init(|| Self::decode(Reader(bytes)));
    }

    fn decode(mut reader: Reader) -> Self {
        let country_count = usize::from(reader.read_byte());
        let mut countries = vec![Country([0; 9]); country_count];
        for (index, &byte) in reader.read_bytes(9 * country_count).iter().enumerate() {
            countries[index % country_count].0[index / country_count] = byte;
        }
        Self {
            countries,
            regions: reader.read_run_layer(),
            land_cover: reader.read_run_layer(),
            elevation: reader.read_delta_layer(),
        }
    }

    /// Returns the index of the country with the alpha-2 or alpha-3 `code`, in any letter case.
    #[inline(never)]
    pub fn find_country(&self, code: &str) -> Option<usize> {
        let code = trim(code);
        let range = if code.len() == 2 { 0..2 } else { 2..5 };
        self.countries
            .iter()
            .position(|country| country.0[range.clone()].eq_ignore_ascii_case(code.as_bytes()))
    }

    /// Returns the index of the country at `location`.
    fn find_country_at(&self, location: Location) -> Option<usize> {
        self.regions
            .sample(location)
            .checked_sub(FIRST_COUNTRY)
            .map(usize::from)
    }

    /// Returns the alpha-2 code of the country at `location`.
    pub fn get_country_code(&self, location: Location) -> Option<&str> {
        str::from_utf8(&self.countries[self.find_country_at(location)?].0[..2]).ok()
    }
}
