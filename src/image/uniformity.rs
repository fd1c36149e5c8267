//! Finds the regions of a mip level in which all texels are equal. Text and logos mostly consist of
//! such regions, where filtering has no effect.

use super::mip_level::MipLevel;

/// The width and height of a block, in texels.
pub const BLOCK_SIZE: usize = 4;

/// A summed-area table (Crow 1984) of the blocks whose texels differ. Each block includes the first
/// row and column of its neighbours, so adjacent uniform blocks have the same colour.
#[derive(Debug)]
pub struct UniformityMap {
    stride: usize,
    /// Starts with a row and a column of zeros.
    sums: Vec<u32>,
}

impl UniformityMap {
    pub fn new(level: &MipLevel) -> Self {
        let stride = level.width.div_ceil(BLOCK_SIZE) + 1;
        let row_count = level.height.div_ceil(BLOCK_SIZE) + 1;
        let mut sums = vec![0; stride * row_count];
        for row in 1..row_count {
            let (top, mut row_sum) = ((row - 1) * BLOCK_SIZE, 0);
            for column in 1..stride {
                let left = (column - 1) * BLOCK_SIZE;
                let (first, mut differing_bits) = (level.get_row(top)[left].to_bits(), 0);
                for y in top..level.height.min(top + BLOCK_SIZE + 1) {
                    for texel in &level.get_row(y)[left..level.width.min(left + BLOCK_SIZE + 1)] {
                        differing_bits |= texel.to_bits() ^ first;
                    }
                }
                row_sum += u32::from(differing_bits != 0);
                sums[row * stride + column] = sums[(row - 1) * stride + column] + row_sum;
            }
        }
        Self { stride, sums }
    }

    /// Returns whether all texels are equal in an inclusive range of blocks.
    #[inline(always)]
    pub fn is_uniform(&self, [left, top, right, bottom]: [u32; 4]) -> bool {
        let get_sum =
            |column: u32, row: u32| self.sums[row as usize * self.stride + column as usize];
        get_sum(right + 1, bottom + 1) + get_sum(left, top)
            == get_sum(right + 1, top) + get_sum(left, bottom + 1)
    }
}
