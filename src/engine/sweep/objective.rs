//! The sum that a sweep minimises, which need not be the problem's cost.

use super::counter::common_unit;
use crate::engine::{Refusal, Task};
use crate::problem::{Lit, Problem, Row};

/// The greatest total weight, which leaves room in a state for the way back.
const GREATEST_TOTAL: i64 = (1 << 27) - 1;

/// A sum in whole units from 0, and the rows that it does not stand in for.
pub struct Objective<'a> {
    pub terms: Vec<(i64, Lit)>,
    pub total: u64,
    pub rows: Vec<&'a Row>,
    /// The greatest sum that the rows allow.
    ceiling: i64,
    constant: i64,
    /// What one unit adds to the problem's cost: 0 if the sum only guides the search.
    unit: i64,
}

impl<'a> Objective<'a> {
    pub fn new(problem: &'a Problem, task: Task) -> Result<Objective<'a>, Refusal> {
        let is_guide = problem.cost.terms.is_empty();
        let terms = if is_guide { guide(problem, task) } else { problem.cost.terms.clone() };
        let unit = common_unit(&terms);
        let total = terms.iter().map(|term| term.0 / unit).sum::<i64>();
        if total > GREATEST_TOTAL {
            return Err(Refusal(format!(
                "the objective's weights add up to {total}, and the limit is {GREATEST_TOTAL}"
            )));
        }
        // A row on the sum itself needs no counter: the cheapest way to a state meets it best.
        let (same, rows): (Vec<_>, _) = problem.rows.iter().partition(|row| row.terms == terms);
        Ok(Objective {
            terms: terms.iter().map(|&(weight, lit)| (weight / unit, lit)).collect(),
            total: total as u64,
            rows,
            ceiling: same.iter().map(|row| row.limit.div_euclid(unit)).fold(total, i64::min),
            constant: problem.cost.constant,
            unit: if is_guide { 0 } else { unit },
        })
    }

    /// Whether the sum is neither the cost nor limited by a row.
    pub fn is_mere_guide(&self) -> bool {
        self.unit == 0 && self.ceiling == self.total as i64
    }

    /// The greatest sum of interest at this cutoff, if any is.
    pub fn allowance(&self, cutoff: i64) -> Option<u64> {
        let spare = cutoff.saturating_sub(self.constant);
        let units = spare.checked_div(self.unit).unwrap_or(self.ceiling).min(self.ceiling);
        (spare >= 0 && units >= 0).then_some(units as u64)
    }

    /// The problem's cost at this sum.
    pub fn cost(&self, sum: u64) -> i64 {
        self.constant.saturating_add(self.unit.saturating_mul(sum as i64))
    }
}

/// What to minimise when any solution will do: the longest row, which then needs no counter,
/// or else the live cells, so that a beam has something to go by.
fn guide(problem: &Problem, task: Task) -> Vec<(i64, Lit)> {
    if task == Task::Count {
        return Vec::new();
    }
    let light = problem.rows.iter().filter(|row| row.total_weight() <= GREATEST_TOTAL);
    match light.max_by_key(|row| row.terms.len()) {
        Some(row) => row.terms.clone(),
        None if task == Task::List => Vec::new(),
        None => (1..=problem.decisions).map(|variable| (1, Lit::positive(variable))).collect(),
    }
}
