//! What happens at the border of the box.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Rect;

/// What lies beyond a model's box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Edge {
    /// The infinite game: the pattern stays in the box and nothing is born outside it
    #[default]
    Plane,
    /// Births outside the box are dropped
    Clipped,
    /// Opposite sides are glued together
    Torus,
    /// The box bounds the last frame only; each earlier frame is one cell larger all round
    Free,
}

impl fmt::Display for Edge {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Edge::Plane => "plane",
            Edge::Clipped => "clipped",
            Edge::Torus => "torus",
            Edge::Free => "free",
        })
    }
}

/// Where a simulation runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Unbounded. Not for rules with B0.
    Plane,
    Clipped(Rect),
    Torus(Rect),
}

impl Stage {
    /// The board, unless it is unbounded.
    pub fn board(self) -> Option<Rect> {
        match self {
            Stage::Plane => None,
            Stage::Clipped(board) | Stage::Torus(board) => Some(board),
        }
    }

    /// The cell that x,y stands for: itself, except on a torus.
    pub fn wrap(self, x: i32, y: i32) -> (i32, i32) {
        match self {
            Stage::Torus(board) => board.wrap(x, y),
            _ => (x, y),
        }
    }
}
