//! Weighted counts of cells: the quantities that a model bounds and optimises.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

use super::condition::Test;
use super::{Condition, Span};
use crate::life::Picture;

/// Which cells a term counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Count {
    Live,
    /// Those that differ in the next frame.
    Changed,
    /// Those that differ from the known cells of a picture whose top-left cell is `at`.
    Mismatched {
        picture: Picture,
        at: (i32, i32),
    },
}

/// `weight` times the number of counted cells in some frames, columns and rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub weight: i64,
    pub count: Count,
    #[serde(default, skip_serializing_if = "Span::is_full")]
    pub frames: Span,
    #[serde(default, skip_serializing_if = "Span::is_full")]
    pub x: Span,
    #[serde(default, skip_serializing_if = "Span::is_full")]
    pub y: Span,
}

/// A weighted count of cells. Start from [`live`], [`changed`] or [`mismatched`], and combine
/// with `+`, `-` and `*` by an integer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
#[must_use]
pub struct Sum {
    pub(crate) terms: Vec<Term>,
}

fn counted(count: Count, frames: Span) -> Sum {
    Sum { terms: vec![Term { weight: 1, count, frames, x: Span::default(), y: Span::default() }] }
}

/// The number of live cells in a frame, or in a range of frames.
///
/// With a period P, an open range ends before frame P.
pub fn live(frames: impl Into<Span>) -> Sum {
    counted(Count::Live, frames.into())
}

/// The number of cells of a frame, or of a range of frames, that differ in the next frame.
pub fn changed(frames: impl Into<Span>) -> Sum {
    counted(Count::Changed, frames.into())
}

/// The number of cells that differ from `picture`, placed with its top-left cell at x,y.
///
/// Open cells, and cells outside the picture, never count.
pub fn mismatched(frames: impl Into<Span>, picture: &Picture, x: i32, y: i32) -> Sum {
    counted(Count::Mismatched { picture: picture.clone(), at: (x, y) }, frames.into())
}

impl Sum {
    /// Counts only the cells in these columns and rows.
    pub fn within(mut self, x: impl Into<Span>, y: impl Into<Span>) -> Sum {
        let (x, y) = (x.into(), y.into());
        for term in &mut self.terms {
            (term.x, term.y) = (term.x.intersection(x), term.y.intersection(y));
        }
        self
    }

    /// The cell at x,y is counted: `live(0).at(2, 3)` says that it is live in frame 0.
    pub fn at(self, x: i32, y: i32) -> Condition {
        self.within(x, y).at_least(1)
    }

    /// The sum is `max` or less.
    pub fn at_most(self, max: i64) -> Condition {
        self.bounded(None, Some(max))
    }

    /// The sum is `min` or more.
    pub fn at_least(self, min: i64) -> Condition {
        self.bounded(Some(min), None)
    }

    /// The sum is `value`.
    pub fn exactly(self, value: i64) -> Condition {
        self.bounded(Some(value), Some(value))
    }

    pub(crate) fn bounded(self, min: Option<i64>, max: Option<i64>) -> Condition {
        Condition(Test::Bounded { sum: self, min, max })
    }
}

impl Add for Sum {
    type Output = Sum;

    fn add(mut self, other: Sum) -> Sum {
        self.terms.extend(other.terms);
        self
    }
}

impl Sub for Sum {
    type Output = Sum;

    fn sub(self, other: Sum) -> Sum {
        self + -other
    }
}

impl Neg for Sum {
    type Output = Sum;

    fn neg(self) -> Sum {
        self * -1
    }
}

impl Mul<i64> for Sum {
    type Output = Sum;

    fn mul(mut self, factor: i64) -> Sum {
        // Validation refuses a saturated weight.
        self.terms.iter_mut().for_each(|term| term.weight = term.weight.saturating_mul(factor));
        self
    }
}

impl Mul<Sum> for i64 {
    type Output = Sum;

    fn mul(self, sum: Sum) -> Sum {
        sum * self
    }
}

impl std::iter::Sum for Sum {
    fn sum<I: Iterator<Item = Sum>>(sums: I) -> Sum {
        sums.fold(Sum::default(), Add::add)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.weight != 1 {
            write!(formatter, "{} × ", self.weight)?;
        }
        formatter.write_str(match self.count {
            Count::Live => "live cells",
            Count::Changed => "changing cells",
            Count::Mismatched { .. } => "cells unlike the picture",
        })?;
        match self.frames.single() {
            Some(frame) => write!(formatter, " in frame {frame}")?,
            None if self.frames.is_full() => write!(formatter, " in all frames")?,
            None => write!(formatter, " in frames {}", self.frames)?,
        }
        for (axis, span) in [("x", self.x), ("y", self.y)] {
            if !span.is_full() {
                write!(formatter, ", {axis} {span}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let terms: Vec<_> = self.terms.iter().map(Term::to_string).collect();
        match terms.len() {
            0 => formatter.write_str("0"),
            1..=4 => formatter.write_str(&terms.join(" + ")),
            many => write!(formatter, "{} + {} more terms", terms[0], many - 1),
        }
    }
}
