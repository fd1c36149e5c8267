//! Hidden-line removal for terrain, by a floating horizon (Wright, 1973) in polar coordinates.
//!
//! Terrain is star-shaped about the origin. Along a ray from the image of the origin, a point is
//! therefore hidden exactly if a nearer silhouette edge crosses that ray farther out. So the only
//! occluders are the triangles between that centre and each silhouette edge, and they are binned by
//! angle. Unlike overdraw, this also works for transparent meshes and pen plotters.

use glam::{Vec2, Vec3};
use wide::f32x4;

use super::culled_faces::CulledFaces;
use super::depth_sort::DepthSorter;
use crate::geometry::prepared_mesh::PreparedMesh;
use crate::math::counting_sort::CountingSortBuckets;
use crate::math::simd::{reduce_max, reduce_min, splat};
use crate::view::camera::Camera;

/// Shorter visible intervals, as a fraction of the edge, are rounding errors between two occluders.
const MIN_INTERVAL: f32 = 0.01;
/// Occluders are dilated by this many pixels, so that a line along their shared side is hidden.
const OCCLUDER_MARGIN: f32 = 0.002;
/// Edges are tested at this distance in pixels from their position. It exceeds the margin.
const EDGE_OFFSET: f32 = 3.0 * OCCLUDER_MARGIN;
/// The mean occluder spans at most this many bins, which bounds their memory.
const MAX_MEAN_BIN_SPAN: f32 = 4.0;
/// Clipping stops after this many comparisons in a frame. Only a UV sphere of tens of thousands of
/// parallel slivers, each far narrower than a pixel, needs more.
const MAX_COMPARISON_COUNT: usize = 1 << 28;
/// The flag of a front-facing triangle. Bits 0 to 2 mark its half-edges that are silhouettes.
const FRONT_FACING: u8 = 8;

/// The triangle between the image of the origin and a silhouette edge.
struct Occluder {
    /// The ends of the edge, relative to the image of the origin.
    ends: [Vec2; 2],
    /// The lines `x·p.x + y·p.y = offset` of its sides, as `[x, y, offset]`. One side is repeated.
    sides: [f32x4; 3],
    max_radius_squared: f32,
    key: u64,
}

/// The reusable buffers of hidden-line removal.
#[derive(Default)]
pub struct Occluders {
    sorter: DepthSorter,
    /// One a triangle: see [`FRONT_FACING`].
    flags: Vec<u8>,
    /// The triangles that have a silhouette edge, back to front.
    triangles: Vec<u32>,
    /// Front to back.
    occluders: Vec<Occluder>,
    /// For each range of angles, ascending indices into `occluders`.
    bins: CountingSortBuckets,
    /// The visible parameter intervals of the current edge.
    intervals: Vec<Vec2>,
}

impl Occluders {
    /// Appends the visible parts of the outline edges to `segments`. `points` are the projected
    /// vertices.
    pub fn collect_visible_edges(
        &mut self,
        model: &PreparedMesh,
        camera: &Camera,
        points: &[Vec2],
        front: &CulledFaces,
        segments: &mut Vec<[Vec2; 2]>,
    ) {
        self.sorter.update_keys(&model.mesh, camera.eye, true);
        self.find_silhouettes(model, camera);
        let bin_count = self.bin_occluders(model, camera, points);
        let max_occluder_key = self.occluders.first().map_or(0, |occluder| occluder.key);
        let mut comparison_count = 0;
        for edge in model.outline_edges() {
            let (first, second) = (edge.triangles[0] as usize, edge.triangles[1] as usize);
            if !(front.contains(first) | front.contains(second)) {
                continue;
            }
            let (first_key, second_key) = (self.sorter.get_key(first), self.sorter.get_key(second));
            let (nearer, key) = if first_key > second_key {
                (first, first_key)
            } else {
                (second, second_key)
            };
            // A concave edge is hidden by its own back face.
            if self.flags[nearer] == 0 && first_key != second_key {
                continue;
            }
            let (from, to) = (
                points[edge.vertices[0] as usize],
                points[edge.vertices[1] as usize],
            );
            if key >= max_occluder_key {
                segments.push([from, to]);
                continue;
            }
            // The radial edge of a wall lies exactly along the side of an occluder, so each edge is
            // tested slightly inside its front face.
            let side = if self.flags[first] == 0 {
                to - from
            } else {
                from - to
            };
            let offset =
                side.perp() * (EDGE_OFFSET / (side.abs().element_sum() + 1e-9)) - camera.center;
            let [a, b] = [from + offset, to + offset];
            // A lower bound on the squared distance from the centre to the edge.
            let min_radius_squared = Vec3::new(a.dot(a), b.dot(b), a.dot(b)).min_element();
            self.intervals.clear();
            self.intervals.push(Vec2::new(0.0, 1.0));
            for_each_bin([a, b], bin_count, |bin| {
                for &index in self.bins.get(bin) {
                    let occluder = &self.occluders[index as usize];
                    if occluder.key <= key
                        || self.intervals.is_empty()
                        || comparison_count > MAX_COMPARISON_COUNT
                    {
                        break;
                    }
                    comparison_count += 1;
                    if occluder.max_radius_squared > min_radius_squared
                        && let Some(hidden) = intersect_occluder(occluder, a, b)
                    {
                        subtract_interval(&mut self.intervals, hidden);
                    }
                }
            });
            for interval in &self.intervals {
                segments.push([from.lerp(to, interval.x), from.lerp(to, interval.y)]);
            }
        }
    }

    /// Fills `flags` and `triangles`. Off-screen triangles count too: they can raise the horizon.
    fn find_silhouettes(&mut self, model: &PreparedMesh, camera: &Camera) {
        self.flags.resize(4 * model.planes.len(), 0);
        for (flags, planes) in self
            .flags
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .zip(&model.planes)
        {
            let lanes = camera
                .front_facing_mask(planes.normal, planes.offset)
                .to_bitmask();
            // The product moves bit i to the lowest bit of byte i.
            *flags =
                (((lanes * 0x0020_4081) & 0x0101_0101) * u32::from(FRONT_FACING)).to_le_bytes();
        }
        for edge in model.edges() {
            let get_facing = |side: usize| self.flags[edge.triangles[side] as usize] & FRONT_FACING;
            if get_facing(0) != get_facing(1) {
                let half_edge = model
                    .mesh
                    .find_half_edge(edge, usize::from(get_facing(0) == 0));
                self.flags[half_edge / 3] |= 1 << (half_edge % 3);
            }
        }
        let flags = &self.flags[..];
        self.sorter.sort(&mut self.triangles, |triangle| {
            flags[triangle] > FRONT_FACING
        });
    }

    /// Fills `occluders` and `bins`, and returns the number of bins.
    fn bin_occluders(&mut self, model: &PreparedMesh, camera: &Camera, points: &[Vec2]) -> usize {
        self.occluders.clear();
        self.occluders.reserve(self.flags.len() / 4);
        let mut turn_sum = 1.0;
        for &triangle in self.triangles.iter().rev() {
            let triangle = triangle as usize;
            let get_point = |corner: usize| {
                points[model.mesh.triangles[triangle][corner % 3] as usize] - camera.center
            };
            for corner in 0..3 {
                let [a, b] = [get_point(corner), get_point(corner + 1)];
                // With y down, the area is negative if the front face is between the edge and the
                // centre. Otherwise the edge is concave and raises no horizon.
                if self.flags[triangle] >> corner & 1 != 0 && a.perp_dot(b) < 0.0 {
                    let turns = (to_pseudo_angle(a) - to_pseudo_angle(b)).abs();
                    turn_sum += turns.min(1.0 - turns);
                    let x = f32x4::from_array([a.y - b.y, b.y, -a.y, -a.y]);
                    let y = f32x4::from_array([b.x - a.x, -b.x, a.x, a.x]);
                    let constant = f32x4::from_array([(b - a).perp_dot(a), 0.0, 0.0, 0.0]);
                    self.occluders.push(Occluder {
                        ends: [a, b],
                        max_radius_squared: a.dot(a).max(b.dot(b)),
                        sides: [
                            x,
                            y,
                            constant + splat(OCCLUDER_MARGIN) * (x.abs() + y.abs()),
                        ],
                        key: self.sorter.get_key(triangle),
                    });
                }
            }
        }
        let max_bin_count = MAX_MEAN_BIN_SPAN * self.occluders.len() as f32 / turn_sum;
        let bin_count = (2.0 * (self.flags.len() as f32).sqrt()).min(max_bin_count) as usize + 1;
        self.bins.rebuild(bin_count, &mut |bins| {
            for (index, occluder) in self.occluders.iter().enumerate() {
                for_each_bin(occluder.ends, bin_count, |bin| {
                    bins.insert(bin, index as u32)
                });
            }
        });
        bin_count
    }
}

/// Returns a value from 0 to 1 that increases with the angle of `point`, without trigonometry.
#[inline(always)]
fn to_pseudo_angle(point: Vec2) -> f32 {
    let cosine = point.x / (point.abs().element_sum() + f32::MIN_POSITIVE);
    0.5 + (0.25 - 0.25 * cosine).copysign(point.y)
}

/// Visits the bins of the angles that the segment `a`–`b` subtends.
#[inline(always)]
fn for_each_bin([a, b]: [Vec2; 2], bin_count: usize, mut visit: impl FnMut(usize)) {
    let to_bin = |angle: f32| ((angle * bin_count as f32) as usize).min(bin_count - 1);
    let (from, to) = (to_pseudo_angle(a), to_pseudo_angle(b));
    // A segment subtends at most half a turn, so a greater difference means that it wraps around.
    let is_ascending = (from <= to) == ((to - from).abs() <= 0.5);
    let (mut bin, last) = if is_ascending {
        (to_bin(from), to_bin(to))
    } else {
        (to_bin(to), to_bin(from))
    };
    loop {
        visit(bin);
        if bin == last {
            return;
        }
        bin = if bin + 1 == bin_count { 0 } else { bin + 1 };
    }
}

/// Cyrus–Beck clipping: returns the parameter interval of `from`–`to` inside `occluder`. Each SIMD
/// lane holds one side of its triangle.
#[inline(always)]
fn intersect_occluder(occluder: &Occluder, from: Vec2, to: Vec2) -> Option<Vec2> {
    // The signed distance of each endpoint from each side, positive outside.
    let [x, y, offset] = occluder.sides;
    let start = x * splat(from.x) + y * splat(from.y) - offset;
    let end = x * splat(to.x) + y * splat(to.y) - offset;
    let (is_start_outside, is_end_outside) = (start.simd_ge(f32x4::ZERO), end.simd_ge(f32x4::ZERO));
    if (is_start_outside & is_end_outside).any() {
        return None;
    }
    let crossing = start / (start - end);
    let enter = reduce_max(is_start_outside & crossing).to_array()[0];
    let leave = reduce_min(is_end_outside.select(crossing, f32x4::ONE)).to_array()[0];
    // A triangle that touches only an endpoint does not occlude.
    (leave - enter > MIN_INTERVAL / 2.0).then_some(Vec2::new(enter, leave))
}

fn subtract_interval(intervals: &mut Vec<Vec2>, hidden: Vec2) {
    for index in (0..intervals.len()).rev() {
        let interval = intervals[index];
        if hidden.x < interval.y && interval.x < hidden.y {
            intervals.swap_remove(index);
            for remainder in [
                Vec2::new(interval.x, hidden.x),
                Vec2::new(hidden.y, interval.y),
            ] {
                if remainder.y - remainder.x > MIN_INTERVAL {
                    intervals.push(remainder);
                }
            }
        }
    }
}
