//! Holds stridewise against shader compilers.
