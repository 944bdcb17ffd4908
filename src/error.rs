//! Everything that can go wrong. "No such pattern" and "ran out of time" are results, not errors.

use std::path::PathBuf;

/// The result of any fallible operation in this crate.
pub type Result<T> = std::result::Result<T, Error>;

/// Why an operation failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// A file was read, but its content is wrong.
    #[error("{file}{}: {message}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
    #[non_exhaustive]
    Parse {
        /// The file's name.
        file: String,
        /// The line at fault, counted from 1.
        line: Option<usize>,
        /// The cause.
        message: String,
    },
    /// A model or an option makes no sense, is past a limit, or does not suit the chosen engine.
    #[error("{0}")]
    Invalid(String),
    /// A solver failed, or its answer failed verification. This is a bug in lifeilp.
    #[error("internal error (please report it): {0}")]
    Internal(String),
}

impl Error {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Error {
        move |source| Error::Io { path: path.into(), source }
    }
}

/// Returns [`Error::Invalid`] with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::Invalid(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;
