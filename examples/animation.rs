//! Finds the lightweight spaceship, and draws it as a strip and as an animation.

use lifeilp::{Animation, Solver, Strip, Theme, goals};

fn main() -> lifeilp::Result<()> {
    let model = goals::spaceship(6, 5, 4, (2, 0));
    if let Some(ship) = Solver::new().solve(&model)?.best() {
        Strip::new(ship).title("A spaceship").save("out/ship.png")?;
        Animation::new(ship).steps(40).theme(Theme::Dark).save("out/ship.gif")?;
        println!("{}: see out/ship.png and out/ship.gif", ship.fate());
    }
    Ok(())
}
