//! Every smallest still life that is hollow in the middle and touches a corner of its box.

use lifeilp::{Model, Solutions, Solver, live};

fn main() -> lifeilp::Result<()> {
    let mut model = Model::new(6, 6).period(1);
    model.require("hollow", live(0).within(2..4, 2..4).at_most(0));
    model.require("corner", live(0).at(0, 0) | live(0).at(5, 5));
    model.require("more than a block", live(0).at_least(5));
    model.minimize(live(0));

    let outcome = Solver::new().solutions(Solutions::All).distinct(true).solve(&model)?;
    for solution in outcome.solutions() {
        println!("{}\n", solution.pattern());
    }
    println!("{:?}: {} found", outcome.status(), outcome.solutions().len());
    Ok(())
}
