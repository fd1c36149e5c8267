//! Reads the encodings of `data/earth.bin`. The file is part of the package, so it is trusted to be well-formed.

use super::layer::Layer;

const SKIP_RUN: i8 = -128;
const NEW_RUN: i8 = -127;

/// The bytes that remain.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline(never)]
    pub fn read_bytes(&mut self, count: usize) -> &'a [u8] {
        let bytes;
        (bytes, self.0) = self.0.split_at(count);
        bytes
    }

    pub fn read_byte(&mut self) -> u8 {
        self.read_bytes(1)[0]
    }

    fn read_u16(&mut self) -> usize {
        usize::from(self.read_byte()) + 256 * usize::from(self.read_byte())
    }

    /// Reads run-length coded rows, each relative to the one above (as in the ITU-T T.6 fax coding).
    #[inline(never)]
    pub fn read_run_layer(&mut self) -> Layer {
        let (width, opcode_count) = (self.read_u16(), self.read_u16());
        let mut cells = vec![0; width * width / 2];
        // Each run is its end as an index into `cells`, shifted left by 8, and its value.
        let mut runs: Vec<u32> = vec![0; opcode_count];
        let (mut run_count, mut row_first_run, mut reference, mut start) = (0, 0, 0, 0);
        for &opcode in self.read_bytes(opcode_count) {
            let (mut end, value);
            if opcode.cast_signed() == NEW_RUN {
                (end, value) = (start, self.read_byte());
                while self.0[0] == 0 {
                    end += 255 + usize::from(self.read_byte());
                }
                end += usize::from(self.read_byte());
            } else {
                let run = runs[reference];
                reference += 1;
                if opcode.cast_signed() == SKIP_RUN {
                    continue;
                }
                end = (run as usize >> 8) + width;
                (end, value) = (
                    end.wrapping_add_signed(opcode.cast_signed().into()),
                    run as u8,
                );
            }
            cells[start..end].fill(value);
            runs[run_count] = (end as u32) << 8 | u32::from(value);
            (run_count, start) = (run_count + 1, end);
            if end % width == 0 {
                reference = std::mem::replace(&mut row_first_run, run_count);
            }
        }
        Layer { width, cells }
    }

    /// Reads cells that are each the difference from the one above.
    pub fn read_delta_layer(&mut self) -> Layer {
        let width = self.read_u16();
        let mut cells = self.read_bytes(width * width / 2).to_vec();
        for index in width..cells.len() {
            cells[index] = cells[index].wrapping_add(cells[index - width]);
        }
        Layer { width, cells }
    }
}
