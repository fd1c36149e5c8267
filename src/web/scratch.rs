//! Per-frame working memory. Scenes draw one at a time, so all of them share it.

use std::cell::{OnceCell, RefCell, RefMut};

use super::canvas::RenderResources;

thread_local! {
    static SCRATCH: OnceCell<&'static RefCell<RenderResources>> = const { OnceCell::new() };
}

/// Borrows the scratch memory, which lives as long as the wasm instance.
pub fn scratch() -> RefMut<'static, RenderResources> {
    SCRATCH
        .with(|cell| *cell.get_or_init(|| Box::leak(Box::default())))
        .borrow_mut()
}
