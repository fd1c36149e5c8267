//! A hash table from ids to markers, so that resolving all arcs takes linear time.

use super::{ArcEnd, Marker};
use crate::geometry::location::Location;
use crate::math::counting_sort::CountingSortBuckets;
use crate::math::hash::hash_text;

/// Marker indices, bucketed by the hash of their id.
pub struct MarkerIndex(CountingSortBuckets);

impl MarkerIndex {
    #[inline(never)]
    pub fn new(markers: &[Marker]) -> Self {
        let mut buckets = CountingSortBuckets::default();
        buckets.rebuild(markers.len() + 1, &mut |buckets| {
            for (index, marker) in markers.iter().enumerate() {
                if !marker.id.is_empty() {
                    buckets.insert(find_bucket(markers, &marker.id), index as u32);
                }
            }
        });
        Self(buckets)
    }

    /// Returns the index of the first of `markers` that has `id`.
    #[inline(never)]
    pub fn find(&self, markers: &[Marker], id: &str) -> Option<usize> {
        let indices = self.0.get(find_bucket(markers, id)).iter();
        indices
            .map(|&index| index as usize)
            .find(|&index| markers[index].id == id)
    }

    /// Returns the location of `end`, or its id if no marker has that.
    pub fn resolve<'a>(&self, markers: &[Marker], end: &'a ArcEnd) -> Result<Location, &'a str> {
        match end {
            ArcEnd::Location(location) => Ok(*location),
            ArcEnd::Marker(id) => Ok(markers[self.find(markers, id).ok_or(&id[..])?].location),
        }
    }
}

fn find_bucket(markers: &[Marker], id: &str) -> usize {
    hash_text(id) as usize % (markers.len() + 1)
}
