//! A direct-mapped cache of colours as JavaScript strings. Creating a string for each face would
//! cost more than filling it.

use wasm_bindgen::JsValue;

use crate::image::Color;

/// log₂ of the slot count, which is enough for every shade of a few colours.
const INDEX_BITS: u32 = 11;

#[derive(Default)]
pub struct StyleCache {
    slots: Vec<(Color, JsValue)>,
}

impl StyleCache {
    /// Returns `color` as the string `#rrggbbaa`.
    pub fn get(&mut self, color: Color) -> &JsValue {
        while self.slots.len() < 1 << INDEX_BITS {
            self.slots.push((color, JsValue::UNDEFINED));
        }
        let rgba = color.to_bits().swap_bytes();
        // Fibonacci hashing spreads similar colours over the slots.
        let (key, style) =
            &mut self.slots[(rgba.wrapping_mul(0x9e37_79b9) >> (32 - INDEX_BITS)) as usize];
        if *key != color || style.is_undefined() {
            (*key, *style) = (color, format_hex(rgba));
        }
        style
    }
}

/// Formats on the stack, because a frame must not allocate.
fn format_hex(rgba: u32) -> JsValue {
    let mut text = [b'#'; 9];
    for (index, digit) in text[1..].iter_mut().enumerate() {
        *digit = b"0123456789abcdef"[(rgba >> (28 - 4 * index)) as usize & 15];
    }
    // SAFETY: every byte is ASCII.
    unsafe { str::from_utf8_unchecked(&text) }.into()
}
