//! All integration tests, as one program, so that the solvers are linked once.

#[allow(dead_code)]
mod support;
mod sweep;
