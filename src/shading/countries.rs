//! Colours the faces of the Earth by country, as a choropleth map does.

use crate::geometry::earth::heights::get_spacing;
use crate::geometry::earth::{Earth, FIRST_COUNTRY, SEA};
use crate::geometry::location::Location;
use crate::geometry::mesh::Mesh;
use crate::image::Color;
use crate::image::packing::pack_opaque;

/// The number of values that a region can have.
const REGION_COUNT: usize = 256;
/// Added to the region of a face that was reassigned to a small country.
const REASSIGNED: u32 = REGION_COUNT as u32;

/// An assignment of faces to regions, in which every country that has a colour has a face.
pub struct CountryPainter {
    /// Indexed by region. Transparent where there is none.
    colors: Vec<Color>,
    /// The region of each face, plus [`REASSIGNED`] where that applies.
    face_regions: Vec<u32>,
}

impl CountryPainter {
    /// Assigns each face to the region of the land nearest to its centre. A country that contains no
    /// centre then takes the nearest face, of land or sea, that is not the only one of another.
    #[inline(never)]
    pub fn new(earth: &Earth, mesh: &Mesh, country_colors: &[(String, Color)]) -> Self {
        let mut colors = vec![Color::TRANSPARENT; REGION_COUNT];
        for (code, color) in country_colors {
            if let Some(country) = earth.find_country(code) {
                colors[country + usize::from(FIRST_COUNTRY)] = *color;
            }
        }
        let directions = mesh.compute_face_directions();
        let radius = (1.5 * get_spacing(mesh.face_count)).max(0.7);
        // For each region, the land faces whose centre it contains. Its other faces may be slivers.
        let mut face_counts = [0_u32; REGION_COUNT];
        let mut face_regions = vec![0; mesh.face_count];
        for (face, face_region) in face_regions.iter_mut().enumerate() {
            let (location, mut max_weight) = (Location::from_direction(directions[face]), 0.0);
            earth
                .regions
                .for_each_sample(location, radius, |region, weight| {
                    if region != SEA && weight > max_weight {
                        (*face_region, max_weight) = (region.into(), weight);
                    }
                });
            face_counts[*face_region as usize] +=
                u32::from(max_weight == 1.0 && mesh.heights[face] > 0.0);
        }
        for (region, country) in (usize::from(FIRST_COUNTRY)..).zip(&earth.countries) {
            if colors[region].a == 0 || face_counts[region] > 0 {
                continue;
            }
            let target = country.get_location().to_direction();
            let (mut nearest, mut max_cosine) = (0, -1.0);
            for (face, &owner) in face_regions.iter().enumerate() {
                let cosine = directions[face].dot(target);
                if cosine > max_cosine
                    && owner < REASSIGNED
                    && (colors[owner as usize].a == 0 || face_counts[owner as usize] != 1)
                {
                    (nearest, max_cosine) = (face, cosine);
                }
            }
            let owner = std::mem::replace(&mut face_regions[nearest], REASSIGNED + region as u32);
            let face_count = &mut face_counts[owner as usize % REGION_COUNT];
            *face_count -= u32::from(*face_count > 1);
        }
        Self {
            colors,
            face_regions,
        }
    }

    /// Composites the colour of its country over `color`, which is that of a facet of `face` at
    /// `height`. The sea keeps its colour, unless the face was reassigned.
    #[inline(never)]
    pub fn paint(&self, color: &mut Color, face: usize, height: f32) {
        let region = self.face_regions[face];
        if height > 0.0 || region >= REASSIGNED {
            let paint = self.colors[region as usize % REGION_COUNT];
            *color = pack_opaque(color.to_rgb().lerp(paint.to_rgb(), paint.opacity()));
        }
    }
}
