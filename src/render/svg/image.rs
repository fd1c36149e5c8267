//! Decals and per-pixel colour maps in SVG, as an embedded image over the vector faces.

use super::writer::SvgWriter;
use crate::frame::culled_faces::Facing;
use crate::frame::{Frame, FrameBuffers};
use crate::image::Color;
use crate::image::png::encode_png;
use crate::math::decimal::Decimal;
use crate::render::raster::Raster;

/// Pixels that the textures change by at most this many levels are left to the vector faces.
const MAX_IGNORED_DIFFERENCE: f32 = 1.0;
/// The pixel count of one `<image>`, which keeps its data below libxml2's limit of 10 MB.
const MAX_STRIP_PIXELS: usize = 1 << 20;
/// Strips overlap by this many rows, so that no seam shows when the image is scaled down.
const STRIP_OVERLAP: usize = 8;

/// Rasterises the faces of `facing` with and without their textures, and embeds the pixels that
/// differ. The image is thereby lit, mapped and occluded exactly as on a canvas.
pub fn append_texture_overlay(writer: &mut SvgWriter, frame: &Frame, facing: Facing) {
    // Twice the resolution for high-density screens, tapering off to bound the size of the file.
    let side = frame.viewport.size().max_element();
    let scale = (2048.0 / side).clamp(1.0, 2.0).min(4096.0 / side);
    let (mut buffers, mut raster) = (FrameBuffers::default(), Raster::default());
    let textured = frame.isolate_mesh_layer(facing, scale, true, &mut buffers);
    let width = textured.viewport.width as usize;
    let mut pixels: Vec<Color> = bytemuck::cast_slice(raster.draw(&textured)).to_vec();
    let plain: &[Color] = bytemuck::cast_slice(raster.draw(&frame.isolate_mesh_layer(
        facing,
        scale,
        false,
        &mut buffers,
    )));

    let (mut left, mut top, mut right, mut bottom) = (usize::MAX, usize::MAX, 0, 0);
    for (index, (pixel, plain)) in pixels.iter_mut().zip(plain).enumerate() {
        if (pixel.to_rgb() - plain.to_rgb()).abs().max_element() <= MAX_IGNORED_DIFFERENCE {
            *pixel = Color::TRANSPARENT;
        } else {
            let (x, y) = (index % width, index / width);
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x + 1), y + 1);
        }
    }
    while top < bottom {
        let row_count = MAX_STRIP_PIXELS / (right - left);
        let strip_bottom = bottom.min(top + row_count + STRIP_OVERLAP);
        let mut strip = Vec::new();
        for row in top..strip_bottom {
            strip.extend_from_slice(&pixels[row * width..][left..right]);
        }
        let [x, y, strip_width, height] = [left, top, right - left, strip_bottom - top]
            .map(|length| Decimal(length as f32 / scale, 2));
        writer.append(format_args!(
            r#"<image x="{x}" y="{y}" width="{strip_width}" height="{height}" href=""#
        ));
        let start = writer.text.len();
        writer.text += "data:image/png;base64,";
        append_base64(&mut writer.text, &encode_png(&strip, right - left));
        writer.end_element(start);
        top += row_count;
    }
}

fn append_base64(text: &mut String, bytes: &[u8]) {
    const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for group in bytes.chunks(3) {
        let bits = group
            .iter()
            .fold(0, |bits, &byte| bits << 8 | usize::from(byte))
            << (24 - 8 * group.len());
        for index in 0..4 {
            let digit = ALPHABET[bits >> (18 - 6 * index) & 63];
            text.push(if index <= group.len() {
                digit.into()
            } else {
                '='
            });
        }
    }
}
