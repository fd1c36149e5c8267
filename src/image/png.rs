//! A minimal PNG encoder, for the images that SVG and GLB files embed.
//!
//! A general encoder adds over 20 kB to a wasm module. This writes the container for one pixel format
//! around `fdeflate`'s compressor.

use super::color::Color;

/// Encodes the rows of `width` pixels in `pixels` as an RGBA8 PNG file.
pub fn encode_png(pixels: &[Color], width: usize) -> Vec<u8> {
    const FILTER_SUB: u8 = 1;
    let mut scanlines = Vec::new();
    for row in pixels.chunks(width) {
        scanlines.push(FILTER_SUB);
        let mut left = [0; 4];
        for pixel in row {
            for (left, channel) in left.iter_mut().zip(pixel.to_bits().to_le_bytes()) {
                scanlines.push(channel.wrapping_sub(std::mem::replace(left, channel)));
            }
        }
    }
    // 8 bits a channel, RGBA, and no interlacing.
    let mut header = *b"wwwwhhhh\x08\x06\0\0\0";
    header[..4].copy_from_slice(&(width as u32).to_be_bytes());
    header[4..8].copy_from_slice(&((pixels.len() / width) as u32).to_be_bytes());

    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    append_chunk(&mut file, b"IHDR", &header);
    append_chunk(
        &mut file,
        b"IDAT",
        &compress(&scanlines).unwrap_or_default(),
    );
    append_chunk(&mut file, b"IEND", &[]);
    file
}

/// Returns the zlib stream of `bytes`; writing to a `Vec` cannot fail. `fdeflate::compress_to_vec`
/// unwraps, which links the `Debug` of `io::Error` and its Unicode tables.
fn compress(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut compressor = fdeflate::Compressor::new(Vec::new())?;
    compressor.write_data(bytes)?;
    compressor.finish()
}

/// Appends the length, type, data and CRC-32 of a chunk (PNG specification, section 5.3).
fn append_chunk(file: &mut Vec<u8>, chunk_type: &[u8; 4], data: &[u8]) {
    const POLYNOMIAL: u32 = 0xedb8_8320;
    let mut crc = u32::MAX;
    file.extend_from_slice(&(data.len() as u32).to_be_bytes());
    for &byte in chunk_type.iter().chain(data) {
        file.push(byte);
        crc = (0..8).fold(crc ^ u32::from(byte), |crc, _| {
            (crc >> 1) ^ (POLYNOMIAL * (crc & 1))
        });
    }
    file.extend_from_slice(&(!crc).to_be_bytes());
}
