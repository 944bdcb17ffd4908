//! Results as people and programs see them: words, JSON and pictures.

pub mod json;
pub mod picture;
pub mod play;
pub mod report;
