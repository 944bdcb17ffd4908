//! The rule through unary counters that neighbouring cells share.
//!
//! The split of the eight neighbours follows Knuth (The Art of Computer Programming, 7.2.2.2).

use rustc_hash::FxHashMap;

use super::formula::Formula;
use crate::life::Rule;
use crate::problem::{Lit, Step};

/// A number in unary: entry `k` says that it is more than `k`.
type Unary = Vec<Lit>;

pub struct Counters {
    rule: Rule,
    /// The counts at which the rule behaves differently from the count below.
    thresholds: Vec<usize>,
    sums: FxHashMap<(Unary, Unary), Unary>,
}

fn at_least(number: &[Lit], count: usize) -> Lit {
    if count == 0 { Lit::TRUE } else { number.get(count - 1).copied().unwrap_or(Lit::FALSE) }
}

/// A literal that is true exactly when `a + b >= count`.
fn sum_at_least(formula: &mut Formula, a: &[Lit], b: &[Lit], count: usize) -> Lit {
    let reaches = |a: &[Lit], b: &[Lit], count| {
        (0..=count).any(|i| at_least(a, i) == Lit::TRUE && at_least(b, count - i) == Lit::TRUE)
    };
    if count > a.len() + b.len() || reaches(a, b, count) {
        return (count <= a.len() + b.len()).into();
    }
    let output = formula.fresh();
    for i in 0..=count {
        formula.add(&[!at_least(a, i), !at_least(b, count - i), output]);
        if i < count {
            formula.add(&[at_least(a, i + 1), at_least(b, count - i), !output]);
        }
    }
    output
}

impl Counters {
    /// The rule must be totalistic.
    pub fn new(rule: Rule) -> Counters {
        let differs = |count: &usize| {
            [false, true].iter().any(|&live| {
                rule.next_by_count(live, *count) != rule.next_by_count(live, count - 1)
            })
        };
        Counters { rule, thresholds: (1..=8).filter(differs).collect(), sums: FxHashMap::default() }
    }

    fn sum(&mut self, formula: &mut Formula, a: Unary, b: Unary) -> Unary {
        if a.is_empty() || b.is_empty() {
            return [a, b].concat();
        }
        let cap = self.thresholds.last().copied().unwrap_or(0).min(a.len() + b.len());
        let key = if a < b { (a, b) } else { (b, a) };
        let define = |(a, b): &(Unary, Unary)| {
            (1..=cap).map(|count| sum_at_least(formula, a, b, count)).collect()
        };
        self.sums.entry(key).or_insert_with_key(define).clone()
    }

    pub fn encode(&mut self, formula: &mut Formula, step: &Step) {
        // Cells pair up in fixed 2×2 blocks: `near` leads to the partner row or column.
        let near = |coordinate: i32| if coordinate & 1 == 0 { 2 } else { 0 };
        let (near_x, near_y) = (near(step.site.x), near(step.site.y));
        let (far_x, far_y) = (2 - near_x, 2 - near_y);
        let cell = |x: usize, y: usize| -> Unary {
            Some(step.inputs[3 * y + x]).into_iter().filter(|&lit| lit != Lit::FALSE).collect()
        };
        let left = self.sum(formula, cell(0, 1), cell(0, near_y));
        let right = self.sum(formula, cell(2, 1), cell(2, near_y));
        let sides = self.sum(formula, left, right);
        let far_pair = self.sum(formula, cell(1, far_y), cell(near_x, far_y));
        let far_row = self.sum(formula, far_pair, cell(far_x, far_y));
        let rest = self.sum(formula, far_row, cell(1, near_y));

        // Between two thresholds, the output depends on the centre alone.
        let (mut from, mut reached) = (0, Lit::TRUE);
        for &to in self.thresholds.iter().chain(&[9]) {
            let passed = sum_at_least(formula, &sides, &rest, to);
            let next = |live| step.output.equals(self.rule.next_by_count(live, from));
            if next(false) == next(true) {
                formula.add(&[!reached, passed, next(false)]);
            } else {
                for live in [false, true] {
                    // A condition that the adjacent range makes needless is left out.
                    let agrees = |count| {
                        self.rule.next_by_count(live, count) == self.rule.next_by_count(live, from)
                    };
                    let lower = if (0..from).all(agrees) { Lit::TRUE } else { reached };
                    let upper = if (to..9).all(agrees) { Lit::FALSE } else { passed };
                    formula.add(&[!lower, upper, step.centre().equals(!live), next(live)]);
                }
            }
            formula.add(&[!passed, reached]);
            (from, reached) = (to, passed);
        }
    }
}
