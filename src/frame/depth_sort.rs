//! The exact back-to-front order of terrain, for the painter's algorithm.
//!
//! Sorting by centroid depth misorders some overlapping triangles. Terrain displaces vertices only
//! radially, so each triangle stays inside the cone over its triangle of the convex base mesh. Write
//! that base triangle's plane, the sort plane, as `m·x = 1`. A point lies in the cone with the
//! greatest `m·x`, so a ray from the eye crosses the cones in order of decreasing `m·eye`.
//!
//! Contour cuts subdivide a cone by planes through the origin. Those form a binary space partition
//! (BSP), whose back-to-front traversal orders the triangles within the cone.

use std::hint::select_unpredictable;

use glam::Vec3;

use crate::geometry::mesh::Mesh;
use crate::math::counting_sort::convert_to_offsets;

/// Three digits cover the 32 bits of a key.
const DIGIT_BITS: u32 = 11;
const RADIX: usize = 1 << DIGIT_BITS;

/// The sort keys of one view, and the reusable buffers of the sort.
#[derive(Default)]
pub struct DepthSorter {
    /// For each triangle, its [`depth_key`] as an integer with the same order.
    keys: Vec<u32>,
    /// For each triangle, the position of its leaf in the BSP traversal. Empty if there are no partitions.
    ranks: Vec<u32>,
    /// The triangles in the order of that traversal. Empty if there are no partitions.
    traversal: Vec<u32>,
    /// Two buffers of `[key, triangle]`, which the passes of the radix sort alternate between.
    entries: Vec<[u32; 2]>,
    /// One histogram for each digit.
    histograms: Vec<u32>,
}

/// Returns the sort key of a cone. Its triangles can occlude only those with a lower key.
#[inline(always)]
fn depth_key(sort_plane: Vec3, eye: Vec3) -> f32 {
    sort_plane.dot(eye)
}

impl DepthSorter {
    /// Computes the keys of `mesh` for the unit direction `eye`.
    ///
    /// The halves of a quad overlap only if one is front-facing and the other back-facing. Unless
    /// `compares_facings`, they keep their order, so that they can be drawn as one polygon.
    pub fn update_keys(&mut self, mesh: &Mesh, eye: Vec3, compares_facings: bool) {
        self.keys.resize(mesh.sort_planes.len(), 0);
        for (key, &plane) in self.keys.iter_mut().zip(&mesh.sort_planes) {
            *key = to_ordered_bits(depth_key(plane, eye));
        }
        self.ranks.clear();
        if mesh.partitions.is_empty() {
            return self.traversal.clear();
        }
        // A partition with the eye behind it reverses the order of its three ranges. That shifts
        // each range by a constant, so the shifts are summed in a difference array. Its lowest bit
        // marks the first triangle of each leaf of the tree.
        self.ranks.resize(self.keys.len() + 1, 0);
        for partition in &mesh.partitions {
            let [start, wall_start, wall_end, end] = partition.bounds;
            let is_reversed =
                partition.normal.dot(eye) < 0.0 && (compares_facings || end - start > 2);
            let mut shift = |index: u32, add: u32, subtract: u32| {
                let entry = &mut self.ranks[index as usize];
                *entry = entry.wrapping_add(if is_reversed {
                    add.wrapping_sub(subtract) << 1
                } else {
                    0
                }) | 1;
            };
            shift(start, end, wall_start);
            shift(wall_start, start, wall_end);
            shift(wall_end, wall_start, end);
            shift(end, wall_end, start);
        }
        // The triangles of a leaf are coplanar, so they share a rank.
        let (mut shift, mut rank) = (0, 0);
        self.traversal.resize(self.keys.len(), 0);
        let traversal = &mut self.traversal[..];
        for (triangle, entry) in self.ranks[..traversal.len()].iter_mut().enumerate() {
            shift += entry.cast_signed() >> 1;
            let position = (triangle as i32 + shift).cast_unsigned();
            rank = select_unpredictable(*entry != 0, position, rank);
            (*entry, traversal[position as usize]) = (rank, triangle as u32);
        }
    }

    /// Returns the sort key of `triangle`. It can occlude only triangles with a lower key.
    #[inline(always)]
    pub fn get_key(&self, triangle: usize) -> u64 {
        u64::from(self.keys[triangle]) << 32
            | self.ranks.get(triangle).map_or(0, |&rank| u64::from(rank))
    }

    /// Replaces `order` with the triangles that satisfy `is_selected`, back to front. Triangles with
    /// equal keys are in index order.
    #[inline(always)]
    pub fn sort(&mut self, order: &mut Vec<u32>, is_selected: impl Fn(usize) -> bool) {
        // Branchless stream compaction. Starting in BSP order saves sorting by rank.
        order.resize(self.keys.len(), 0);
        let (slots, traversal, mut count) = (&mut order[..], &self.traversal[..], 0);
        for position in 0..slots.len() {
            let triangle = traversal.get(position).copied().unwrap_or(position as u32);
            slots[count] = triangle;
            count += usize::from(is_selected(triangle as usize));
        }
        order.truncate(count);
        self.sort_by_key(order);
    }

    /// Sorts `order` stably by `keys`, with a least-significant-digit radix sort.
    #[inline(never)]
    fn sort_by_key(&mut self, order: &mut [u32]) {
        let get_digit = |key: u32, pass: u32| (key >> (pass * DIGIT_BITS)) as usize % RADIX;
        let (keys, count) = (&self.keys[..], order.len());
        if self.entries.len() < 2 * count {
            // Spare capacity, so that a count that varies between frames allocates only once.
            self.entries.resize(3 * count + 512, [0; 2]);
        }
        let (mut source, mut destination) = self.entries[..2 * count].split_at_mut(count);
        self.histograms.clear();
        self.histograms.resize(3 * RADIX, 0);
        let histograms: &mut [[u32; RADIX]; 3] =
            &mut self.histograms.as_chunks_mut().0.as_chunks_mut().0[0];
        for (entry, &triangle) in source.iter_mut().zip(order.iter()) {
            let key = keys[triangle as usize];
            *entry = [key, triangle];
            histograms[0][get_digit(key, 0)] += 1;
            histograms[1][get_digit(key, 1)] += 1;
            histograms[2][get_digit(key, 2)] += 1;
        }
        for (pass, offsets) in histograms.iter_mut().enumerate() {
            convert_to_offsets(offsets);
            for &entry @ [key, _] in source.iter() {
                let offset = &mut offsets[get_digit(key, pass as u32)];
                destination[*offset as usize] = entry;
                *offset += 1;
            }
            std::mem::swap(&mut source, &mut destination);
        }
        for (triangle, entry) in order.iter_mut().zip(source) {
            *triangle = entry[1];
        }
    }
}

/// Maps `key` to an unsigned integer with the same order.
#[inline(always)]
fn to_ordered_bits(key: f32) -> u32 {
    let bits = key.to_bits();
    if key.is_sign_negative() {
        !bits
    } else {
        bits | 1 << 31
    }
}
