//! Lowers a model's sums and conditions.

use super::gates::Circuit;
use super::{Linear, Lit, Row};
use crate::model::{Condition, Count, Model, Sum, Test};

/// Builds a circuit over the cells, whose literals `cell(frame, x, y)` gives.
pub struct Lowering<'a> {
    pub model: &'a Model,
    pub cell: &'a dyn Fn(usize, i32, i32) -> Lit,
    pub circuit: Circuit,
}

impl Lowering<'_> {
    pub fn linear(&mut self, sum: &Sum) -> Linear {
        let mut terms = Vec::new();
        for term in &sum.terms {
            for frame in self.model.frames_of(term) {
                for (x, y) in self.model.cells_of(term, frame).cells() {
                    let lit = match &term.count {
                        Count::Live => (self.cell)(frame, x, y),
                        Count::Changed => {
                            self.circuit.xor((self.cell)(frame, x, y), (self.cell)(frame + 1, x, y))
                        }
                        Count::Mismatched { picture, at } => {
                            match picture.get(x - at.0, y - at.1) {
                                Some(live) => (self.cell)(frame, x, y).equals(!live),
                                None => continue,
                            }
                        }
                    };
                    terms.push((term.weight, lit));
                }
            }
        }
        Linear::new(terms, 0)
    }

    fn rows(&mut self, sum: &Sum, min: Option<i64>, max: Option<i64>) -> Vec<Row> {
        let linear = self.linear(sum);
        let upper = max.map(|max| linear.at_most(max));
        let lower = min.map(|min| linear.negated().at_most(-min));
        upper.into_iter().chain(lower).collect()
    }

    /// A literal that is true exactly when the condition is.
    fn literal(&mut self, condition: &Condition) -> Lit {
        match &condition.0 {
            Test::Bounded { sum, min, max } => {
                let rows = self.rows(sum, *min, *max);
                let lits: Vec<_> = rows.into_iter().map(|row| self.circuit.holds(row)).collect();
                self.circuit.and(lits)
            }
            Test::All(parts) => {
                let lits = self.literals(parts);
                self.circuit.and(lits)
            }
            Test::Any(parts) => {
                let lits = self.literals(parts);
                self.circuit.or(lits)
            }
            Test::Not(inner) => !self.literal(inner),
        }
    }

    fn literals(&mut self, conditions: &[Condition]) -> Vec<Lit> {
        conditions.iter().map(|condition| self.literal(condition)).collect()
    }

    pub fn require(&mut self, condition: &Condition) {
        match &condition.0 {
            Test::Bounded { sum, min, max } => {
                for row in self.rows(sum, *min, *max) {
                    self.circuit.require_row(row);
                }
            }
            Test::All(parts) => parts.iter().for_each(|part| self.require(part)),
            Test::Any(parts) => {
                let lits = self.literals(parts);
                self.circuit.require_any(lits);
            }
            Test::Not(inner) => {
                let lit = self.literal(inner);
                self.circuit.require_any([!lit]);
            }
        }
    }

    pub fn require_all(&mut self) {
        for requirement in &self.model.requirements {
            self.require(&requirement.condition);
        }
    }

    /// The objective as a cost to minimise.
    pub fn cost(&mut self) -> Linear {
        let Some(objective) = &self.model.objective else { return Linear::default() };
        let value = self.linear(objective.sum());
        if objective.sign() > 0 { value } else { value.negated() }
    }
}
