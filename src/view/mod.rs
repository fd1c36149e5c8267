//! The mapping between mesh space and the image, and the controls that change it.

pub mod camera;
pub mod hover;
pub mod orbit;
pub mod picking;
pub mod tween;
pub mod viewport;
