//! The global allocator: talc, a third of the code size of the default one, with failures named.

use std::alloc::{GlobalAlloc, Layout};

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

/// Throws when `memory.grow` fails. Rust would abort, with a trap that looks like any panic.
struct ThrowingAllocator(WasmDynamicTalc);

#[global_allocator]
static ALLOCATOR: ThrowingAllocator = ThrowingAllocator(new_wasm_dynamic_allocator());

// SAFETY: both methods forward to talc unchanged. The exception runs no Rust code, and
// `www/lib/wasm/runtime.ts` discards the instance after it.
unsafe impl GlobalAlloc for ThrowingAllocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller upholds `GlobalAlloc::alloc`'s contract.
        let pointer = unsafe { self.0.alloc(layout) };
        if pointer.is_null() {
            wasm_bindgen::throw_str("out-of-memory");
        }
        pointer
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `alloc` above, with this `layout`.
        unsafe { self.0.dealloc(pointer, layout) }
    }
}
