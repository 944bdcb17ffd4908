//! The orders in which cells may be decided: straight fronts that cross the box.

use super::network::Network;
use crate::life::Edge;
use crate::problem::{Lit, Site};

/// How far a front is tilted, as the two parts of its direction. A tilted front meets a wall
/// early, and walls are where partial patterns fail.
const TILTS: [(i32, i32); 4] = [(5, 1), (1, 0), (5, 2), (1, 1)];
/// A lag longer than any box.
const WHOLE_FRAME: i64 = 1 << 16;

/// Every cell variable, as its favoured literal, in the order of deciding.
pub type Order = Vec<Lit>;

/// The orders worth a trial, the most promising first.
pub fn candidates(network: &Network) -> Vec<Order> {
    let problem = network.problem;
    let fronts = directions(network).into_iter().map(|direction| front(network, direction, 0));
    // A front's cost grows exponentially with its width.
    let mut fronts: Vec<_> = fronts.map(|order| (width(network, &order), order)).collect();
    let least = fronts.iter().map(|entry| entry.0).min().unwrap_or(0);
    fronts.retain(|entry| entry.0 <= 2 * least);
    fronts.sort_by_key(|entry| 4 * entry.0 > 5 * least);
    let mut orders: Vec<_> = fronts.into_iter().map(|entry| entry.1).collect();
    if !problem.rows.is_empty() || !problem.is_cyclic() || problem.edge == Edge::Torus {
        orders.extend(forwards(network));
    }
    orders
}

/// Orders in which frame 0 runs ahead, so that later frames follow from it. They lose, except
/// where frame 0 has few cells to choose from or few to spend.
pub fn forwards(network: &Network) -> Vec<Order> {
    if network.problem.sites.last().is_none_or(|site| site.frame == 0) {
        return Vec::new();
    }
    // On a torus the first row of a frame follows only from the last row of the one before.
    let lags = if network.problem.edge == Edge::Torus { [WHOLE_FRAME, 2] } else { [2, 1] };
    let straight = directions(network).into_iter().filter(|&(across, down)| across * down == 0);
    let narrowest = straight.min_by_key(|&direction| width(network, &front(network, direction, 0)));
    narrowest
        .into_iter()
        .flat_map(|direction| lags.map(|lag| front(network, direction, lag)))
        .collect()
}

/// A front that moves in a direction. Each frame is `lag` half rows behind the one before.
fn front(network: &Network, (across, down): (i32, i32), lag: i64) -> Order {
    let (period, (dx, dy)) = network.problem.invariance.motion().unwrap_or((1, (0, 0)));
    let (period, across, down) = (period as i64, i64::from(across), i64::from(down));
    sorted(network, |site| {
        // Without a lag, in the frame of reference of a ship, so as to keep pace with it.
        let frame = site.frame as i64;
        let moved =
            |at: i32, by: i32| i64::from(at) * period - i64::from(by) * frame * i64::from(lag == 0);
        let (x, y) = (moved(site.x, dx), moved(site.y, dy));
        let along = if across.abs() > down.abs() { y * down.signum() } else { x * across.signum() };
        [2 * (across * x + down * y) + lag * period * frame, lag * frame, -along, y, x, frame]
    })
}

/// One of each set of directions that the problem cannot tell apart. Ships go front first.
fn directions(network: &Network) -> Vec<(i32, i32)> {
    let invariance = &network.problem.invariance;
    let mut directions = Vec::new();
    for (major, minor) in TILTS {
        for (major, minor) in [(major, minor), (major, -minor), (-major, minor), (-major, -minor)] {
            for direction in [(minor, major), (major, minor)] {
                let images = invariance.transforms.iter().map(|map| map.apply_to_shift(direction));
                if !images.chain([direction]).any(|image| directions.contains(&image)) {
                    directions.push(direction);
                }
            }
        }
    }
    let (dx, dy) = invariance.motion().map_or((0, 0), |motion| motion.1);
    directions.sort_by_key(|&(across, down)| {
        let lead = if across.abs() > down.abs() { across * dx } else { down * dy };
        (lead.signum(), (across * dx + down * dy).signum())
    });
    directions
}

fn sorted(network: &Network, key: impl Fn(Site) -> [i64; 6]) -> Order {
    let problem = network.problem;
    // Favouring live cells holds a pattern that can slide at the start of the order. Otherwise
    // the favourite is what should be tried first: the cheaper value, or else dead.
    let slides = problem.invariance.slides;
    let mut favoured: Vec<_> =
        (0..problem.sites.len()).map(|variable| Lit::positive(variable).equals(slides)).collect();
    for &(_, lit) in problem.cost.terms.iter().filter(|_| !slides) {
        if let Some(favourite) = favoured.get_mut(lit.variable()) {
            *favourite = !lit;
        }
    }
    // A variable that several cells share is decided where the front first meets one.
    let mut keys = vec![[i64::MAX; 6]; problem.sites.len()];
    let frames = problem.invariance.motion().map_or(usize::MAX, |motion| motion.0);
    for site in problem.canvas.sites().take_while(|site| site.frame < frames) {
        if let Some(lit) = problem.canvas.get(site) {
            keys[lit.variable()] = keys[lit.variable()].min(key(site));
        }
    }
    let mut order = favoured.split_off(1);
    order.sort_by_key(|lit| keys[lit.variable()]);
    order
}

/// The most decided cells that share a step with an undecided one.
fn width(network: &Network, order: &Order) -> usize {
    let mut positions = vec![0; order.len() + 1];
    for (position, lit) in order.iter().enumerate() {
        positions[lit.variable()] = position;
    }
    let mut leaves = positions.clone();
    for step in &network.steps {
        let last = step.iter().map(|lit| positions[lit.variable()]).max().unwrap_or(0);
        step.iter().for_each(|lit| leaves[lit.variable()] = leaves[lit.variable()].max(last));
    }
    let mut leaving = vec![0; order.len()];
    leaves[1..].iter().for_each(|&position| leaving[position] += 1);
    let widths = leaving.iter().scan(0, |width, leaving| {
        *width = *width + 1 - leaving;
        Some(*width)
    });
    widths.max().unwrap_or(0)
}
