//! Certificates: proofs of "none exists" and "none is better" that a checker can replay.
//!
//! A [`Claim`] says that a part of a model has no solution. CaDiCaL refutes the claim's formula,
//! and dratify, which shares no code with it, checks the refutation. A certificate is a folder of
//! such parts that together cover the model.

mod certificate;
mod check;
mod claim;
mod cube;
mod prove;
mod sums;
mod trim;

pub use certificate::{INDEX, Part, certify, check_folder, is_plain_name, nothing_to_certify};
pub use certificate::{verify_certificate, verify_parts, write_certificate};
pub use claim::Claim;
pub use cube::{Cell, Cube, check_cover};
pub use prove::{Attempt, prove, scratch_in};
