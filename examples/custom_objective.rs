//! The calmest large oscillator: many live cells, few of which change.

use lifeilp::{Model, Solver, changed, live};

fn main() -> lifeilp::Result<()> {
    let mut model = Model::new(6, 6).period(2);
    model.maximize(live(0) - 2 * changed(0));

    let outcome = Solver::new().solve(&model)?;
    if let (Some(best), Some(score)) = (outcome.best(), outcome.objective()) {
        println!("{}\n{:?} score {score}: {}", best.pattern(), outcome.status(), best.fate());
    }
    Ok(())
}
