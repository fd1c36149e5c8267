//! A spatial index of occluders, in polar coordinates around the projected centre of the mesh.
//!
//! Terrain is a radial height field, so in front-to-back order its front faces cover a region that
//! is star-shaped around that centre. The boundary of the region is a floating horizon (Wright 1973)
//! made of silhouette edges. Most triangles lie outside it, which one comparison a sector shows.

use glam::{Vec2, Vec3};
use wide::f32x4;

use super::clip::HalfPlanes;
use crate::math::simd::{max_zero, round_to_u32, splat, splat_bits};

/// A triangle of the image that hides what lies behind it.
pub struct Occluder {
    pub half_planes: HalfPlanes,
    /// The unit normal of a plane through the mesh's origin, pointing away from the eye. Triangles
    /// with no vertex beyond it are not hidden.
    pub depth_plane: Option<Vec3>,
}

/// Conservative bounding boxes of four triangles in polar coordinates, one a lane.
pub struct PolarBounds {
    /// Less than the sector count.
    first_sector: [u32; 4],
    /// Less than the sector count too. The sectors wrap around.
    sector_sweep: [u32; 4],
    min_radius: [f32; 4],
    max_radius: [f32; 4],
}

/// Flags of the cells where an occluder's bounds begin. A query reports an occluder only in the first
/// cell that both share.
const IS_FIRST_SECTOR: u32 = 1 << 30;
const IS_FIRST_RING: u32 = 1 << 31;
const IS_FIRST_CELL: u32 = IS_FIRST_SECTOR | IS_FIRST_RING;

/// One entry of a cell's singly linked list.
#[derive(Clone, Copy)]
struct Node {
    /// An index of `occluders`, with [`IS_FIRST_SECTOR`] and [`IS_FIRST_RING`].
    occluder: u32,
    max_radius: f32,
    next: u32,
    /// The maximum radius of all occluders from `next` on; zero at the end of the list.
    next_max_radius: f32,
}

/// A grid of sectors and rings, with a list of occluders in each cell.
#[derive(Default)]
pub struct Horizon {
    center: Vec2,
    /// A power of two.
    sector_count: usize,
    ring_count: usize,
    rings_per_pixel: f32,
    /// For each cell, an index of `nodes`.
    heads: Vec<u32>,
    /// For each cell, the maximum radius of its occluders; followed by three sentinels.
    max_radii: Vec<f32>,
    nodes: Vec<Node>,
    occluders: Vec<Occluder>,
}

impl Horizon {
    /// Removes all occluders, and sizes the grid for `triangle_count` triangles within `radius`
    /// pixels of `center`.
    pub fn reset(&mut self, center: Vec2, radius: f32, triangle_count: usize, ring_count: usize) {
        self.sector_count = 4 << (triangle_count.ilog2() / 2);
        (self.center, self.ring_count) = (center, ring_count);
        self.rings_per_pixel = (ring_count - 1) as f32 / radius;
        let cell_count = self.sector_count * ring_count;
        self.heads.resize(cell_count, 0);
        self.max_radii.resize(cell_count + 3, 0.0);
        self.max_radii.fill(f32::MAX);
        self.max_radii[..cell_count].fill(0.0);
        self.nodes.clear();
        self.nodes.reserve(triangle_count + 1024);
        self.occluders.clear();
        self.occluders.reserve(triangle_count / 8 + 64);
    }

    #[inline(never)]
    pub fn compute_bounds(&self, triangles: &[[Vec2; 3]; 4]) -> PolarBounds {
        let [a_angle, a_radius] = self.to_polar(triangles, 0);
        let [b_angle, b_radius] = self.to_polar(triangles, 1);
        let [c_angle, c_radius] = self.to_polar(triangles, 2);
        let (b_offset, c_offset) = (wrap_angle(b_angle - a_angle), wrap_angle(c_angle - a_angle));
        let min_offset = b_offset.fast_min(c_offset).fast_min(f32x4::ZERO);
        let sweep = max_zero(b_offset.fast_max(c_offset)) - min_offset;
        // Half a period or more means that the triangle contains the centre.
        let sweep = sweep + (sweep.simd_gt(splat(0.47)) & f32x4::ONE);

        // A chord is nearer to the centre than its ends, by the cosine of half its sweep.
        let min_cosine = max_zero(f32x4::ONE - splat(8.0) * sweep * sweep);
        let (sector_count, sector_mask) = (
            splat(self.sector_count as f32),
            splat_bits(self.sector_count as u32 - 1),
        );
        let start = (a_angle + min_offset) * sector_count;
        let first_sector = round_to_u32(start);
        let sector_sweep = round_to_u32(start + sweep * sector_count) - first_sector;
        PolarBounds {
            first_sector: (first_sector & sector_mask).to_array(),
            sector_sweep: sector_sweep.min(sector_mask).to_array(),
            min_radius: (a_radius.fast_min(b_radius).fast_min(c_radius) * min_cosine).to_array(),
            max_radius: a_radius.fast_max(b_radius).fast_max(c_radius).to_array(),
        }
    }

    /// Returns the angle and the radius of one `corner` of each triangle. The angle is the "diamond
    /// angle", which is monotonic in the true one, scaled to a period of 1.
    #[inline(always)]
    fn to_polar(&self, [a, b, c, d]: &[[Vec2; 3]; 4], corner: usize) -> [f32x4; 2] {
        let x = f32x4::from_array([a[corner].x, b[corner].x, c[corner].x, d[corner].x])
            - splat(self.center.x);
        let y = f32x4::from_array([a[corner].y, b[corner].y, c[corner].y, d[corner].y])
            - splat(self.center.y);
        let ratio = splat(0.25) * y / (x.abs() + y.abs() + splat(1e-30));
        [
            x.simd_lt(f32x4::ZERO).select(f32x4::HALF - ratio, ratio),
            (x * x + y * y).sqrt(),
        ]
    }

    /// Returns `true` if no occluder overlaps `lane` of `bounds`. A `false` is inconclusive.
    #[inline(always)]
    pub fn is_clear(&self, bounds: &PolarBounds, lane: usize) -> bool {
        let (first, sweep) = (
            bounds.first_sector[lane] as usize,
            bounds.sector_sweep[lane],
        );
        let max_radii = f32x4::from_array(self.max_radii[first..first + 4].as_chunks().0[0]);
        let overlaps = max_radii
            .simd_gt(splat(bounds.min_radius[lane]))
            .to_bitmask();
        ((overlaps | 1 << 4).trailing_zeros() > sweep) & (self.ring_count == 1)
    }

    /// Visits the index and the flags of each cell that `lane` of `bounds` overlaps, until `visit`
    /// returns `false`.
    #[inline(always)]
    fn for_each_cell(
        &mut self,
        bounds: &PolarBounds,
        lane: usize,
        mut visit: impl FnMut(&mut Self, usize, u32) -> bool,
    ) {
        let radii = f32x4::from_array([bounds.min_radius[lane], bounds.max_radius[lane], 0.0, 0.0]);
        let [first_ring, last_ring, ..] =
            round_to_u32(radii * splat(self.rings_per_pixel)).to_array();
        let first_sector = bounds.first_sector[lane] as usize;
        let mut flags = IS_FIRST_CELL;
        for ring in first_ring as usize..self.ring_count.min(last_ring as usize + 1) {
            for sector in first_sector..first_sector + bounds.sector_sweep[lane] as usize + 1 {
                if !visit(
                    self,
                    ring * self.sector_count + (sector & (self.sector_count - 1)),
                    flags,
                ) {
                    return;
                }
                flags &= !IS_FIRST_SECTOR;
            }
            flags = IS_FIRST_SECTOR;
        }
    }

    /// Adds `occluder`, whose outer boundary lies within `lane` of `bounds`.
    #[inline(never)]
    pub fn insert(&mut self, occluder: Occluder, bounds: &PolarBounds, lane: usize) {
        let max_radius = bounds.max_radius[lane];
        self.for_each_cell(bounds, lane, |horizon, cell, flags| {
            let next_max_radius = horizon.max_radii[cell];
            // Non-negative floats compare as their bits do, without a branch.
            horizon.max_radii[cell] =
                f32::from_bits(next_max_radius.to_bits().max(max_radius.to_bits()));
            let next = std::mem::replace(&mut horizon.heads[cell], horizon.nodes.len() as u32);
            horizon.nodes.push(Node {
                occluder: horizon.occluders.len() as u32 | flags,
                max_radius,
                next,
                next_max_radius,
            });
            true
        });
        self.occluders.push(occluder);
    }

    /// Visits the occluders that may overlap `lane` of `bounds`, until `visit` returns `false`. Visits
    /// one twice only if their sectors overlap at both ends.
    #[inline(always)]
    pub fn query(
        &mut self,
        bounds: &PolarBounds,
        lane: usize,
        mut visit: impl FnMut(&Occluder) -> bool,
    ) {
        let min_radius = bounds.min_radius[lane];
        self.for_each_cell(bounds, lane, |horizon, cell, flags| {
            let (mut next, mut max_radius) = (horizon.heads[cell], horizon.max_radii[cell]);
            while max_radius > min_radius {
                let node = horizon.nodes[next as usize];
                if ((node.occluder | flags) >= IS_FIRST_CELL) & (node.max_radius > min_radius)
                    && !visit(&horizon.occluders[(node.occluder & !IS_FIRST_CELL) as usize])
                {
                    return false;
                }
                (next, max_radius) = (node.next, node.next_max_radius);
            }
            true
        });
    }
}

/// Wraps `angle` into the range from −0.5 to 0.5.
#[inline(always)]
fn wrap_angle(angle: f32x4) -> f32x4 {
    angle - (angle + f32x4::HALF).floor()
}
