//! Tracks which parts of an accumulation buffer are non-zero, so that compositing skips the rest.

use std::hint::black_box;

use bytemuck::cast;
use wide::u8x16;

use super::aligned_buffer::AlignedBuffer;
use crate::view::viewport::MAX_SIDE;

/// The number of flags that are scanned at a time.
pub const QUADS_PER_WORD: usize = 64;
/// The value of a set flag. Scanning reads its sign bit.
pub const DIRTY: u8 = u8::MAX;
/// A power of two that exceeds the quad count of every band.
pub const MAX_QUAD_COUNT: usize = 1 << 15;

/// The storage of a [`DirtyMask`]. Its constant length saves bounds checks.
pub type DirtyFlags = [u8; MAX_QUAD_COUNT + 1];

/// One flag for each quad (four horizontally adjacent pixels). Bytes are faster to set than bits.
#[derive(Default)]
pub struct DirtyMask {
    flags: AlignedBuffer<u8>,
    /// The result of [`drain_row`](Self::drain_row).
    indices: AlignedBuffer<u16>,
}

impl DirtyMask {
    /// Returns the flags, and allocates them on the first call, which must precede `drain_row`.
    #[inline(always)]
    pub fn flags_mut(&mut self) -> &mut DirtyFlags {
        self.indices
            .ensure_length(MAX_SIDE as usize / 4 + 2 * QUADS_PER_WORD);
        self.flags.ensure_length(size_of::<DirtyFlags>());
        &mut self.flags.as_chunks_mut().0[0]
    }

    /// Clears the flags of `row`, and returns the indices of its dirty quads from left to right.
    /// Ignores the padding after the last multiple of [`QUADS_PER_WORD`].
    #[inline(never)]
    pub fn drain_row(&mut self, row: usize, quads_per_row: usize) -> &[u16] {
        let words = self.flags[row * quads_per_row..][..quads_per_row]
            .as_chunks_mut::<QUADS_PER_WORD>()
            .0;
        let (indices, mut count) = (&mut *self.indices, 0);
        // An opaque zero is stored directly; a visible one becomes a slower `memory.fill`.
        let zero = black_box(u8x16::ZERO);
        for (word_index, word) in words.iter_mut().enumerate() {
            let [a, b, c, d]: [u8x16; 4] =
                cast(std::mem::replace(word, cast([zero, zero, zero, zero])));
            let low = a.to_bitmask() | b.to_bitmask() << 16;
            let high = c.to_bitmask() | d.to_bitmask() << 16;
            let mut bits = u64::from(low) | u64::from(high) << 32;
            let end = count + bits.count_ones() as usize;
            // Decodes four bits at a time, which mispredicts less (Langdale and Lemire 2019). The next
            // word overwrites the surplus.
            while bits != 0 {
                let mut take_index = || {
                    let index = QUADS_PER_WORD * word_index + bits.trailing_zeros() as usize;
                    bits &= bits.wrapping_sub(1);
                    index as u16
                };
                let [a, b, c, d] = &mut indices[count..count + 4].as_chunks_mut().0[0];
                (*a, *b, *c, *d) = (take_index(), take_index(), take_index(), take_index());
                count += 4;
            }
            count = end;
        }
        &indices[..count]
    }
}
