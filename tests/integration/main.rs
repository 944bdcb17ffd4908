//! All integration tests, as one program, so that the solvers are linked once.

mod backtrack;
mod certificates;
mod formats;
mod model_files;
mod pictures;
#[allow(dead_code)]
mod support;
mod sweep;
