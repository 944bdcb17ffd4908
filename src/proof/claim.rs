//! What one proof shows, and its formula. This encoding is part of the certificate format.

use serde::{Deserialize, Serialize};

use super::cube::Cube;
use super::sums::require_if;
use crate::engine::sat::Formula;
use crate::model::Model;
use crate::problem::{Gate, Lit, Presolve, Problem};

/// That the model has no solution in `cube`, or none better than a value of its objective.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub cube: Cube,
    pub better_than: Option<i64>,
}

/// Makes the formulas of claims about one model, with no presolve and no symmetry breaking.
pub struct Encoder {
    /// Without its gates and rows, which the engine's encoding would hand to rustsat.
    steps_and_clauses: Problem,
    pub problem: Problem,
    sign: Option<i64>,
}

impl Encoder {
    pub fn new(model: &Model) -> Encoder {
        let problem = Problem::new(model, Presolve::Off);
        let mut steps_and_clauses =
            Problem { gates: Vec::new(), rows: Vec::new(), ..problem.clone() };
        // The gates' variables stay taken.
        steps_and_clauses.sites.resize(problem.variables(), problem.sites[0]);
        let sign = model.objective.as_ref().map(|objective| objective.sign());
        Encoder { steps_and_clauses, problem, sign }
    }

    /// A formula that is unsatisfiable only if the claim is true, or `None` if told to stop.
    pub fn formula(
        &self,
        claim: &Claim,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Option<Formula>, String> {
        let problem = &self.problem;
        let Some(mut formula) = Formula::encode(&self.steps_and_clauses, should_stop) else {
            return Ok(None);
        };
        for (output, gate) in problem.gate_outputs() {
            if let Gate::Holds(row) = gate {
                require_if(&mut formula, output, row);
                require_if(&mut formula, !output, &row.opposite());
            }
            gate.clauses(output).iter().for_each(|clause| formula.add(clause));
        }
        problem.rows.iter().for_each(|row| require_if(&mut formula, Lit::TRUE, row));
        if let Some(value) = claim.better_than {
            let sign = self.sign.ok_or("it has a bound, but the model has no objective")?;
            let limit = value.saturating_mul(sign).saturating_sub(1);
            require_if(&mut formula, Lit::TRUE, &problem.cost.at_most(limit));
        }
        for cell in &claim.cube {
            let is_in_time = cell.site.frame < problem.canvas.frames();
            let lit = is_in_time.then(|| problem.canvas.get(cell.site)).flatten();
            let lit = lit.ok_or_else(|| format!("the model has no such cell: {cell}"))?;
            formula.add(&[lit.equals(cell.is_live)]);
        }
        Ok(Some(formula))
    }
}

/// The content of a formula's `.cnf` file.
pub fn dimacs(formula: &Formula) -> Vec<u8> {
    let mut text = Vec::new();
    formula.write_dimacs(&mut text).expect("writing to memory");
    text
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;
    use crate::engine::sat::{Answer, Cadical};
    use crate::life::{Edge, Rule};
    use crate::problem::Site;
    use crate::{changed, goals, live, text_picture};

    fn formula(model: &Model, claim: &Claim) -> Formula {
        Encoder::new(model).formula(claim, &|| false).unwrap().unwrap()
    }

    #[test]
    fn the_formula_agrees_with_the_rule_on_all_512_neighbourhoods() {
        let life = |cells: u16| matches!((cells & 16, cells.count_ones()), (_, 3) | (16, 4));
        let mut random = fastrand::Rng::with_seed(0);
        let mut digits = || String::from_iter(('0'..='8').filter(|_| random.bool()));
        let others = (0..12).map(|_| format!("B{}/S{}", digits(), digits()));
        let named =
            ["B3/S23", "B3/S2-i34q", "B/S", "B012345678/S", "B/S0", "B8/S"].map(String::from);
        for rule in named.into_iter().chain(others).map(|name| name.parse::<Rule>().unwrap()) {
            let next = |cells| if rule == Rule::life() { life(cells) } else { rule.next(cells) };
            // Two frames get clauses on the cells alone, and three get counts of columns.
            for frames in [2, 3] {
                let model = Model::new(3, 3).frames(frames).edge(Edge::Clipped).rule(rule);
                let canvas = Encoder::new(&model).problem.canvas;
                let cell = |frame, x, y| canvas.get(Site { frame, y, x }).unwrap();
                let mut solver = Cadical::new(0, &|| false).unwrap();
                solver.load(&mut formula(&model, &Claim::default())).unwrap();
                for (cells, output) in (0..512).flat_map(|cells| [(cells, false), (cells, true)]) {
                    let input = |at: i32| cell(0, at % 3, at / 3).equals(cells >> at & 1 == 1);
                    let fixed: Vec<_> =
                        (0..9).map(input).chain([cell(1, 1, 1).equals(output)]).collect();
                    let is_allowed = solver.solve(&fixed, None).unwrap() == Answer::Satisfiable;
                    assert_eq!(is_allowed, output == next(cells), "{rule}: {cells:09b}");
                }
            }
        }
    }

    #[test]
    fn the_encoding_is_that_of_stored_certificates() {
        let weighted = |weight| {
            let mut model = Model::new(4, 4).frames(3).edge(Edge::Torus);
            model.require("", live(0).at_most(3) | !live(2).at_most(9));
            model.maximize(weight * live(0) - 2 * changed(1));
            model
        };
        let word = text_picture("I").unwrap();
        let isotropic = "B3/S2-i34q".parse().unwrap();
        let cases = [
            (goals::oscillator(5, 4, 6), Some(7), "b344ef7df291"),
            (goals::oscillator(5, 5, 2).symmetry("D2|".parse().unwrap()), None, "7fd2d6372809"),
            (goals::spaceship(5, 5, 4, (1, 1)).glide(), None, "ed08ac03acde"),
            (goals::spaceship(4, 4, 3, (0, 1)).rule(isotropic), None, "81b006f29e1f"),
            (goals::still_life(5, 5), Some(16), "205f349c8c55"),
            (goals::torus(4, 4, 2, (1, 0)), Some(4), "b0d59760421d"),
            (goals::mover(8, 8, 5, 4, 6).unwrap(), Some(5), "ff93b01d6b85"),
            (goals::reversal(&word, 2, Edge::Plane, 1).unwrap(), None, "d604e8d8ea3f"),
            (goals::eden(&word, 1).unwrap(), None, "e7b1536cd51e"),
            (goals::gun(3, 3, 4, None), None, "78c9c6cfd300"),
            (weighted(3), Some(11), "79d9c36e07fc"),
            (weighted(10_001), Some(70_000), "323115afdfb5"),
        ];
        let hash = |model: &Model, better_than| {
            let claim = Claim { cube: vec![(0, 1, 2, true).into()], better_than };
            let digest = Sha256::digest(dimacs(&formula(model, &claim)));
            digest[..6].iter().map(|byte| format!("{byte:02x}")).collect::<String>()
        };
        assert_eq!(
            cases.each_ref().map(|(model, better_than, _)| hash(model, *better_than)),
            cases.each_ref().map(|case| case.2),
            "The formula of a certificate has changed, so stored certificates would be rejected. \
             Do not edit these hashes. Either make the change only where presolve is on, or keep \
             the old encoding for version 1, and give the new one the next version in \
             certificate.rs and in the job files, with hashes of its own."
        );
    }
}
