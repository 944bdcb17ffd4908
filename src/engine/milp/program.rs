//! A problem as a named integer program in good_lp.

use good_lp::{Constraint, Expression, ProblemVariables, Variable, constraint, variable};

use super::{Formulation, compact, formulation, windows};
use crate::engine::sat::DirectClauses;
use crate::problem::{Gate, Lit, Problem, Row, Site};

/// Column, row and frame, as in `3_4_0`. LP files allow no minus in names, so -1 is `m1`.
pub fn site_name(site: Site) -> String {
    format!("{}_{}_{}", site.x, site.y, site.frame).replace('-', "m")
}

#[derive(Clone)]
pub struct Program {
    pub variables: ProblemVariables,
    /// The column of problem variable `v` is at index `v - 1`, here and in the solver.
    columns: Vec<Variable>,
    pub constraints: Vec<Constraint>,
    pub cost: Expression,
}

impl Program {
    pub fn new(problem: &Problem, formulation: Formulation) -> Program {
        let mut program = Program {
            variables: ProblemVariables::new(),
            columns: Vec::new(),
            constraints: Vec::new(),
            cost: Expression::default(),
        };
        let cells = problem.sites[1..].iter().map(|&site| format!("x_{}", site_name(site)));
        let gates = (0..problem.gates.len()).map(|index| format!("g_{index}"));
        program.columns = cells.chain(gates).map(|name| program.binary(name)).collect();
        program.cost = program.sum(&problem.cost.terms) + problem.cost.constant as f64;

        program.add_rule(problem, formulation);
        for (index, (output, gate)) in problem.gate_outputs().enumerate() {
            program.define(&format!("g_{index}"), output, gate);
        }
        for (index, clause) in problem.clauses_and_cube().enumerate() {
            program.add_clause(format!("any_{index}"), clause);
        }
        for (index, row) in problem.rows.iter().enumerate() {
            program.add_row_if(format!("sum_{index}"), Lit::TRUE, row);
        }
        program
    }

    fn add_rule(&mut self, problem: &Problem, formulation: Formulation) {
        if formulation == Formulation::Subsets {
            let mut direct = DirectClauses::new(problem.rule);
            for step in &problem.steps {
                let mut names = (0..).map(|index| format!("rule_{}_{index}", site_name(step.site)));
                direct.encode(step, |clause| {
                    self.add_clause(names.next().unwrap_or_default(), clause)
                });
            }
        } else if formulation == Formulation::Compact {
            problem.steps.iter().for_each(|step| compact::add_step(self, &problem.rule, step));
        } else {
            let bands = formulation::bands(&problem.rule);
            for step in &problem.steps {
                formulation::add_step(self, &bands, step, formulation == Formulation::Aggregated);
            }
        }
        if problem.is_presolved {
            for (name, row) in windows::still_life_rows(problem) {
                self.add_row_if(name, Lit::TRUE, &row);
            }
        }
    }

    pub fn binary(&mut self, name: String) -> Variable {
        self.variables.add(variable().binary().name(name))
    }

    pub fn add(&mut self, name: String, constraint: Constraint) {
        self.constraints.push(constraint.set_name(name));
    }

    /// The literal as 0 or 1.
    pub fn value(&self, lit: Lit) -> Expression {
        let positive = match lit.variable() {
            0 => Expression::default(),
            variable => self.columns[variable - 1].into(),
        };
        if lit.is_negated() { 1 - positive } else { positive }
    }

    fn sum(&self, terms: &[(i64, Lit)]) -> Expression {
        terms.iter().map(|&(weight, lit)| self.value(lit) * weight as f64).sum()
    }

    pub fn add_clause(&mut self, name: String, clause: &[Lit]) {
        let true_literals: Expression = clause.iter().map(|&lit| self.value(lit)).sum();
        self.add(name, constraint!(true_literals >= 1));
    }

    /// The row holds if `condition` does.
    pub fn add_row_if(&mut self, name: String, condition: Lit, row: &Row) {
        let slack = self.value(!condition) * (row.total_weight() - row.limit) as f64;
        self.add(name, constraint!(self.sum(&row.terms) <= slack + row.limit as f64));
    }

    fn define(&mut self, name: &str, output: Lit, gate: &Gate) {
        if let Gate::Holds(row) = gate {
            self.add_row_if(format!("{name}_true"), output, row);
            self.add_row_if(format!("{name}_false"), !output, &row.opposite());
        }
        for (index, clause) in gate.clauses(output).iter().enumerate() {
            self.add_clause(format!("{name}_{index}"), clause);
        }
    }
}
