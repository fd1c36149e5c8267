//! Non-cryptographic hashes. Stored seeds depend on their results, so they must never change.

/// Hashes `text` with 32-bit FNV-1a (Fowler, Noll and Vo), ignoring ASCII letter case.
pub fn hash_text(text: &str) -> u32 {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    text.bytes().fold(OFFSET_BASIS, |hash, byte| {
        (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(PRIME)
    })
}

/// Maps `seed` and `index` to a uniform number from −1 to 1, with MurmurHash3's 32-bit finaliser.
#[inline(never)]
pub fn hash_to_signed_unit(seed: u32, index: u32) -> f32 {
    let mut bits = index.wrapping_add(seed.wrapping_mul(0x9e37_79b9));
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    (bits ^ (bits >> 16)).cast_signed() as f32 / i32::MAX as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_published_fnv_test_vectors() {
        assert_eq!(hash_text("a"), 0xe40c_292c);
        assert_eq!(hash_text("FooBar"), 0xbf9c_f968);
    }
}
