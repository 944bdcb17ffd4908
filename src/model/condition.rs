//! Statements about a pattern that are true or false.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

use serde::{Deserialize, Serialize};

use super::Sum;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Test {
    Bounded {
        sum: Sum,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        min: Option<i64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        max: Option<i64>,
    },
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
}

/// Something that a pattern may or may not do. Make one by bounding a [`Sum`], and combine with
/// `&` (and), `|` (or) and `!` (not).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
#[must_use]
pub struct Condition(pub(crate) Test);

impl Condition {
    /// Every one of the conditions holds.
    pub fn all(conditions: impl IntoIterator<Item = Condition>) -> Condition {
        Condition(Test::All(conditions.into_iter().collect()))
    }

    /// At least one of the conditions holds.
    pub fn any(conditions: impl IntoIterator<Item = Condition>) -> Condition {
        Condition(Test::Any(conditions.into_iter().collect()))
    }
}

// Chains are kept flat, so that `a | b | c | …` does not count as nesting.
impl BitAnd for Condition {
    type Output = Condition;

    fn bitand(self, other: Condition) -> Condition {
        let mut parts = if let Test::All(parts) = self.0 { parts } else { vec![self] };
        parts.push(other);
        Condition(Test::All(parts))
    }
}

impl BitOr for Condition {
    type Output = Condition;

    fn bitor(self, other: Condition) -> Condition {
        let mut parts = if let Test::Any(parts) = self.0 { parts } else { vec![self] };
        parts.push(other);
        Condition(Test::Any(parts))
    }
}

impl Not for Condition {
    type Output = Condition;

    fn not(self) -> Condition {
        Condition(Test::Not(Box::new(self)))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let joined = |parts: &[Condition], word| {
            parts.iter().map(|part| format!("({part})")).collect::<Vec<_>>().join(word)
        };
        match &self.0 {
            Test::Bounded { sum, min, max } => match (min, max) {
                (None | Some(0), Some(0)) if sum.terms.iter().all(|term| term.weight > 0) => {
                    write!(formatter, "no {sum}")
                }
                (Some(min), Some(max)) if min == max => {
                    write!(formatter, "exactly {min} of the {sum}")
                }
                (Some(min), Some(max)) => write!(formatter, "{min} to {max} {sum}"),
                (Some(min), None) => write!(formatter, "{min} or more {sum}"),
                (None, Some(max)) => write!(formatter, "{max} or fewer {sum}"),
                (None, None) => write!(formatter, "any number of {sum}"),
            },
            Test::All(parts) => formatter.write_str(&joined(parts, " and ")),
            Test::Any(parts) => formatter.write_str(&joined(parts, " or ")),
            Test::Not(inner) => write!(formatter, "not ({inner})"),
        }
    }
}
