//! A pattern that turns into a word after two steps.

use std::time::Duration;

use lifeilp::{Animation, Edge, Solver, goals, text_picture};

fn main() -> lifeilp::Result<()> {
    let (steps, margin) = (2, 3);
    let model = goals::reversal(&text_picture("HI")?, steps, Edge::Plane, margin)?;

    let outcome = Solver::new().time_limit(Duration::from_secs(60)).solve(&model)?;
    let Some(chain) = outcome.best() else {
        println!("{:?}", outcome.status());
        return Ok(());
    };
    for (number, frame) in chain.frames().iter().enumerate() {
        println!("frame {number}\n{frame}");
    }
    Animation::new(chain).rest_on_last_frame().save("out/hi.gif")
}
