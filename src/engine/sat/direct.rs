//! The rule as clauses on a step's ten cells alone, derived from the rule's table.

use rustc_hash::FxHashMap;

use crate::life::Rule;
use crate::problem::{Lit, Step};

/// Clauses for steps, cached by the pattern of constants and repeats among the ten literals.
pub struct DirectClauses {
    rule: Rule,
    /// Keys and clauses are over local variables, numbered from 1 by first appearance.
    cache: FxHashMap<[Lit; 10], Vec<Vec<Lit>>>,
}

impl DirectClauses {
    pub fn new(rule: Rule) -> DirectClauses {
        DirectClauses { rule, cache: FxHashMap::default() }
    }

    /// Passes to `emit` clauses that together say exactly what the step says.
    pub fn encode(&mut self, step: &Step, mut emit: impl FnMut(&[Lit])) {
        let mut variables = vec![0];
        let local: [Lit; 10] = std::array::from_fn(|slot| {
            let lit = step.inputs.get(slot).copied().unwrap_or(step.output);
            let known = variables.iter().position(|&variable| variable == lit.variable());
            let number = known.unwrap_or_else(|| {
                variables.push(lit.variable());
                variables.len() - 1
            });
            Lit::positive(number).equals(!lit.is_negated())
        });
        let rule = &self.rule;
        let clauses = self.cache.entry(local).or_insert_with(|| {
            cover(variables.len() - 1, |assignment| {
                let holds =
                    |lit: &Lit| (assignment << 1 >> lit.variable() & 1 == 1) != lit.is_negated();
                let cells = local[..9]
                    .iter()
                    .rev()
                    .fold(0, |cells, lit| cells << 1 | u16::from(holds(lit)));
                rule.next(cells) != holds(&local[9])
            })
        });
        let mut clause = Vec::with_capacity(10);
        for local_clause in clauses {
            clause.clear();
            let global =
                |lit: &Lit| Lit::positive(variables[lit.variable()]).equals(!lit.is_negated());
            clause.extend(local_clause.iter().map(global));
            emit(&clause);
        }
    }
}

/// Short clauses over variables `1..=count` that rule out exactly the forbidden assignments.
fn cover(count: usize, is_forbidden: impl Fn(usize) -> bool) -> Vec<Vec<Lit>> {
    let size = 1usize << count;
    let forbidden: Vec<bool> = (0..size).map(is_forbidden).collect();
    // A cube is a set of free variables and values for the rest. Bit sets over the values keep
    // this quick: `inside[free]` holds the assignments whose whole cube is forbidden.
    let words = size.div_ceil(64);
    let mut inside = vec![0u64; size * words];
    for assignment in (0..size).filter(|&assignment| forbidden[assignment]) {
        inside[assignment / 64] |= 1 << (assignment % 64);
    }
    for free in 1..size {
        let (variable, rest) = (free.trailing_zeros(), (free & (free - 1)) * words);
        for word in 0..words {
            let flipped = match variable {
                0..6 => flip_within_word(inside[rest + word], variable),
                _ => inside[rest + (word ^ 1 << (variable - 6))],
            };
            inside[free * words + word] = inside[rest + word] & flipped;
        }
    }

    let mut largest_first: Vec<usize> = (0..size).collect();
    largest_first.sort_by_key(|free| free.count_zeros());
    let mut uncovered = inside[..words].to_vec();
    let mut clauses = Vec::new();
    for free in largest_first {
        for word in 0..words {
            while let fresh @ 1.. = uncovered[word] & inside[free * words + word] {
                let values = (64 * word + fresh.trailing_zeros() as usize) & !free;
                let subsets =
                    std::iter::successors(Some(free), |&s| (s > 0).then(|| (s - 1) & free));
                for covered in subsets.map(|subset| values | subset) {
                    uncovered[covered / 64] &= !(1 << (covered % 64));
                }
                let fixed = (0..count).filter(|variable| free >> variable & 1 == 0);
                clauses.push(
                    fixed.map(|v| Lit::positive(v + 1).equals(values >> v & 1 == 0)).collect(),
                );
            }
        }
    }
    clauses
}

/// Moves each bit to the position whose index differs in bit `variable`.
fn flip_within_word(word: u64, variable: u32) -> u64 {
    let distance = 1 << variable;
    let low_halves = u64::MAX / ((1 << distance) + 1);
    (word & low_halves) << distance | word >> distance & low_halves
}
