//! All integration tests, as one program, so that the solvers are linked once.

mod formats;
mod model_files;
#[allow(dead_code)]
mod support;
mod sweep;
