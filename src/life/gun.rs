//! Decides by simulation whether a pattern is a true gun.

use super::{LiveCells, Rect, Rule, Stage, Transform};

/// Ships of a longer period are not recognised.
const MAX_SHIP_PERIOD: usize = 256;

/// The phases of a spaceship and its shift in one period, or `None` if it is no spaceship.
fn flight(ship: &LiveCells, rule: &Rule) -> Option<(Vec<LiveCells>, (i32, i32))> {
    let shape = ship.at_origin();
    let mut phases = Vec::new();
    for cells in ship.evolution(rule, Stage::Plane).take(MAX_SHIP_PERIOD + 1) {
        if cells.is_empty() || cells.len() > 16 * ship.len() + 64 {
            return None;
        }
        if !phases.is_empty() && cells.at_origin() == shape {
            let (from, to) = (ship.bounds(), cells.bounds());
            let shift = (to.left - from.left, to.top - from.top);
            return (shift != (0, 0)).then_some((phases, shift));
        }
        phases.push(cells);
    }
    None
}

/// Every phase of a spaceship in every orientation, at the origin; `None` if it is no spaceship.
pub fn ship_shapes(ship: &LiveCells, rule: &Rule) -> Option<Vec<LiveCells>> {
    let (phases, _) = flight(ship, rule)?;
    let mut shapes: Vec<_> = Transform::all()
        .flat_map(|transform| phases.iter().map(move |phase| (phase, transform)))
        .map(|(phase, transform)| phase.transformed(transform, phase.bounds()).at_origin())
        .collect();
    shapes.sort();
    shapes.dedup();
    Some(shapes)
}

/// The ship that `gun` adds to itself in `period` steps, if it does so for ever.
///
/// The claim is that every frame is the gun's own cycle plus the ships sent so far, each flying
/// as if alone. What can happen between a ship and the gun, or between two ships, depends only on
/// their ages. So once the claim has held until the first ship is out of reach of the gun and of
/// the newest ship for good, and a whole flight period more, nothing new can happen.
pub fn emitted_ship(gun: &LiveCells, rule: &Rule, period: usize) -> Option<LiveCells> {
    let cycle: Vec<_> = gun.evolution(rule, Stage::Plane).take(period + 1).collect();
    if !cycle[period].includes(gun) {
        return None;
    }
    let ship = cycle[period].without(gun);
    let (phases, (dx, dy)) = flight(&ship, rule)?;
    let ship_aged = |age: usize| {
        let laps = (age / phases.len()) as i32;
        phases[age % phases.len()].moved((laps * dx, laps * dy), Stage::Plane)
    };

    let envelope = |frames: &[LiveCells]| {
        frames.iter().map(LiveCells::bounds).fold(Rect::default(), Rect::union)
    };
    let reach = envelope(&cycle).union(envelope(&phases)).grown(2);
    let laps_to_escape = reach.width().max(reach.height()) / dx.abs().max(dy.abs()) as usize + 1;
    // Twice the distance: a cell can feel two ships, or a ship and the gun, from opposite sides.
    let rounds = (2 * laps_to_escape + 1) * phases.len() / period + phases.len() + 2;

    let mut state = cycle[period].clone();
    for now in period..(rounds + 1) * period {
        let ships = (1..=now / period).map(|number| ship_aged(now - number * period));
        let parts: Vec<_> = ships.chain([cycle[now % period].clone()]).collect();
        let is_their_sum = parts.iter().map(LiveCells::len).sum::<usize>() == state.len()
            && parts.iter().flat_map(LiveCells::iter).collect::<LiveCells>() == state;
        if !is_their_sum {
            return None;
        }
        state = state.step(rule, Stage::Plane);
    }
    Some(ship)
}
