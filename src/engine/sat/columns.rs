//! The rule as clauses on the populations of a step's three columns.
//!
//! Three steps side by side share each column's count. Their sum gets no variables of its own:
//! CaDiCaL refutes such clauses sooner than a tree of counters.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::formula::Formula;
use crate::life::Rule;
use crate::problem::{Lit, Step};

/// A count of up to three: entry `k` says that it is at least `k`.
type Unary = [Lit; 5];

/// If the centre is as given and each column's count lies in its range, so is the output.
struct Implication {
    centre: Option<bool>,
    counts: [RangeInclusive<usize>; 3],
    output: bool,
}

pub struct ColumnClauses {
    implications: Vec<Implication>,
    counts: FxHashMap<[Lit; 3], Unary>,
}

impl ColumnClauses {
    /// The rule must be totalistic.
    pub fn new(rule: Rule) -> ColumnClauses {
        let mut implications = Vec::new();
        for output in [false, true] {
            // A total includes the centre. One that cannot occur may imply anything.
            let gives = |live: bool, total: usize| {
                let neighbours = total.checked_sub(live.into()).filter(|&count| count <= 8);
                neighbours.is_none_or(|count| rule.next_by_count(live, count) == output)
            };
            let always = runs(|total| gives(false, total) && gives(true, total));
            let mut cases: Vec<_> = always.iter().map(|run| (None, run.clone())).collect();
            for live in [false, true] {
                let cannot_occur = if live { 0..=0 } else { 9..=9 };
                let own = runs(|total| gives(live, total)).into_iter();
                let own = own.filter(|run| !always.contains(run) && *run != cannot_occur);
                cases.extend(own.map(|run| (Some(live), run)));
            }
            for (centre, totals) in cases {
                implications.extend(spreads(totals).map(|counts| Implication {
                    centre,
                    counts,
                    output,
                }));
            }
        }
        ColumnClauses { implications, counts: FxHashMap::default() }
    }

    pub fn encode(&mut self, formula: &mut Formula, step: &Step) {
        let columns = [0, 1, 2].map(|x| {
            let cells = [0, 1, 2].map(|y| step.inputs[3 * y + x]);
            *self.counts.entry(cells).or_insert_with(|| define_count(formula, cells))
        });
        for Implication { centre, counts, output } in &self.implications {
            let [[a, b], [c, d], [e, f]] = [0, 1, 2]
                .map(|x| [!columns[x][*counts[x].start()], columns[x][counts[x].end() + 1]]);
            let centre = centre.map_or(Lit::FALSE, |live| step.centre().equals(!live));
            formula.add(&[a, b, c, d, e, f, centre, step.output.equals(*output)]);
        }
    }
}

/// The totals that pass the test: a range from 0, a range up to 9, and each other by itself.
fn runs(passes: impl Fn(usize) -> bool) -> Vec<RangeInclusive<usize>> {
    let totals: Vec<usize> = (0..=9).filter(|&total| passes(total)).collect();
    let pieces = |run: &[usize]| match (run[0], run[run.len() - 1]) {
        (least, most) if least == 0 || most == 9 => vec![least..=most],
        _ => run.iter().map(|&total| total..=total).collect(),
    };
    totals.chunk_by(|a, b| a + 1 == *b).flat_map(pieces).collect()
}

/// Ranges for the three columns that together cover just these totals.
fn spreads(totals: RangeInclusive<usize>) -> impl Iterator<Item = [RangeInclusive<usize>; 3]> {
    let splits = |total: usize| {
        let all = (0..64).map(|digits| [digits % 4, digits / 4 % 4, digits / 16]);
        all.filter(move |split: &[usize; 3]| split.iter().sum::<usize>() == total)
    };
    let (least, most) = totals.into_inner();
    let pairs = splits(least).flat_map(move |low| splits(most).map(move |high| (low, high)));
    let ranges = pairs.map(|(low, high)| [0, 1, 2].map(|x| low[x]..=high[x]));
    ranges.filter(|ranges| ranges.iter().all(|range| !range.is_empty()))
}

fn define_count(formula: &mut Formula, cells: [Lit; 3]) -> Unary {
    let open: Vec<Lit> = cells.into_iter().filter(|cell| cell.constant().is_none()).collect();
    let known = cells.iter().filter(|&&cell| cell == Lit::TRUE).count();
    let mut unary: Unary = std::array::from_fn(|count| (count <= known).into());
    let reached = &mut unary[known..=known + open.len()];
    if let [cell] = open[..] {
        reached[1] = cell;
        return unary;
    }
    reached[1..].fill_with(|| formula.fresh());
    for subset in 1..1usize << open.len() {
        let chosen = || (0..open.len()).filter(|at| subset >> at & 1 == 1).map(|at| open[at]);
        let size = chosen().count();
        // If these all live, the count reaches their number; if none does, at most the others'.
        formula.add(&Vec::from_iter(chosen().map(|cell| !cell).chain([reached[size]])));
        formula.add(&Vec::from_iter(chosen().chain([!reached[open.len() - size + 1]])));
    }
    unary
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::sat::{Answer, Cadical};
    use crate::problem::Site;

    #[test]
    fn constant_negated_and_repeated_cells_follow_the_rule() {
        const VARIABLES: usize = 6;
        let mut random = fastrand::Rng::with_seed(0);
        for name in ["B3/S23", "B3678/S34678", "B0248/S1357"].repeat(30) {
            let rule: Rule = name.parse().unwrap();
            let mut pick = || Lit::positive(random.usize(..VARIABLES)).equals(random.bool());
            let (inputs, site) = (std::array::from_fn(|_| pick()), Site { frame: 0, y: 0, x: 0 });
            let step = Step { inputs, output: pick(), site };
            let mut formula = Formula::new(VARIABLES);
            ColumnClauses::new(rule).encode(&mut formula, &step);
            let mut solver = Cadical::new(0, &|| false).unwrap();
            solver.load(&mut formula).unwrap();
            for bits in (0..1 << VARIABLES).step_by(2) {
                let values: [bool; VARIABLES] = std::array::from_fn(|at| bits >> at & 1 == 1);
                let count = step.neighbours().filter(|lit| lit.holds(&values)).count();
                let next = rule.next_by_count(step.centre().holds(&values), count);
                let fixed =
                    Vec::from_iter((1..VARIABLES).map(|at| Lit::positive(at).equals(values[at])));
                let is_allowed = solver.solve(&fixed, None).unwrap() == Answer::Satisfiable;
                assert_eq!(is_allowed, step.output.holds(&values) == next, "{rule}: {step:?}");
            }
        }
    }
}
