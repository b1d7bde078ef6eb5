//! What naga makes of WGSL, once wesl or naga_oil has composed it, beside what stridewise reads.

pub mod compose;
pub mod draw;
mod expression;
pub mod outline;
