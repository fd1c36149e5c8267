//! Numerical building blocks that know nothing about graphics.

pub mod counting_sort;
pub mod decimal;
pub mod hash;
pub mod simd;
pub mod trigonometry;
