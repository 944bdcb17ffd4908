//! Presolve for the MILP: asks SAT, cell by cell, whether the cell can be live at all.
//!
//! Only the cells proven dead are passed on. The objective plays no part, and what SAT finds on
//! the way is thrown away, so every solution, bound and verdict is HiGHS's own.

use crate::engine::sat::{Answer, Cadical, Formula};
use crate::error::Result;
use crate::problem::{Lit, Problem, Site};

/// The effort is counted in conflicts, not seconds, so that the program is always the same.
const CONFLICTS_PER_CELL: u32 = 10_000;
const MAX_UNDECIDED_CELLS: usize = 4;
const MAX_STEPS: usize = 2_000;

pub fn dead_cells(problem: &Problem, should_stop: &dyn Fn() -> bool) -> Result<Vec<Site>> {
    let mut dead = Vec::new();
    let formula = (problem.steps.len() <= MAX_STEPS).then(|| Formula::encode(problem, should_stop));
    let Some(mut formula) = formula.flatten() else { return Ok(dead) };
    let mut solver = Cadical::new(0, should_stop)?;
    if !solver.load(&mut formula)?
        || solver.solve(&[], Some(CONFLICTS_PER_CELL))? != Answer::Satisfiable
    {
        return Ok(dead);
    }
    let mut can_live = solver.values(problem.sites.len())?;
    let mut undecided = 0;
    for variable in 1..problem.sites.len() {
        if can_live[variable] {
            continue;
        }
        if undecided == MAX_UNDECIDED_CELLS || !solver.load(&mut formula)? {
            break;
        }
        match solver.solve(&[Lit::positive(variable)], Some(CONFLICTS_PER_CELL))? {
            Answer::Satisfiable => {
                let values = solver.values(problem.sites.len())?;
                can_live
                    .iter_mut()
                    .zip(values)
                    .for_each(|(can_live, is_live)| *can_live |= is_live);
            }
            Answer::Unsatisfiable => {
                formula.add(&[!Lit::positive(variable)]);
                dead.push(problem.sites[variable]);
            }
            Answer::Unknown => undecided += 1,
        }
    }
    Ok(dead)
}
