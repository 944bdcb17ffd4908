//! What a pattern does in the long run, found by simulation.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{LiveCells, Rule, Stage, emitted_ship};

/// The watch ends after this many steps, or once this many live cells have been stepped.
const MAX_STEPS: usize = 4000;
const MAX_CELL_STEPS: usize = 150_000;

/// What a pattern ends up as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FateKind {
    /// No cell is left.
    Dies,
    /// It stops changing.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats, moved.
    Spaceship,
    /// It repeats in place, and each time a spaceship leaves for good.
    Gun,
    /// None of these within the steps watched.
    Undecided,
}

/// What a pattern ends up as, and when. It prints as a phrase: "a spaceship of period 4, …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fate {
    /// What it ends up as.
    pub kind: FateKind,
    /// The steps that it takes to get there; if undecided, the steps watched.
    pub after: usize,
    /// The steps in which it then repeats, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub period: Option<usize>,
    /// How far a spaceship moves in one period: right, then down.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shift: Option<(i32, i32)>,
}

impl Fate {
    /// Watches `start` for at least `min_steps` steps, and longer while that is cheap.
    pub(crate) fn of(start: &LiveCells, rule: &Rule, stage: Stage, min_steps: usize) -> Fate {
        let mut history: Vec<LiveCells> = Vec::new();
        let mut first_seen = FxHashMap::<LiveCells, usize>::default();
        let mut work = 0;
        for (now, cells) in start.evolution(rule, stage).enumerate() {
            if cells.is_empty() && !rule.has_b0() {
                return Fate { kind: FateKind::Dies, after: now, period: None, shift: None };
            }
            let shape = if stage == Stage::Plane { cells.at_origin() } else { cells.clone() };
            let then = *first_seen.entry(shape).or_insert(now);
            if then < now {
                let (from, to) = (history[then].bounds(), cells.bounds());
                return Fate::repeating(then, now - then, (to.left - from.left, to.top - from.top));
            }
            work += if rule.has_b0() { cells.bounds().cell_count() } else { cells.len() };
            history.push(cells);
            if stage == Stage::Plane
                && let Some(gun) = Fate::gun(&history, rule)
            {
                return gun;
            }
            if now >= min_steps && (now >= MAX_STEPS || work > MAX_CELL_STEPS) {
                break;
            }
        }
        Fate { kind: FateKind::Undecided, after: history.len() - 1, period: None, shift: None }
    }

    pub(crate) fn repeating(after: usize, period: usize, shift: (i32, i32)) -> Fate {
        let kind = match (period, shift) {
            (1, (0, 0)) => FateKind::StillLife,
            (_, (0, 0)) => FateKind::Oscillator,
            _ => FateKind::Spaceship,
        };
        Fate { kind, after, period: Some(period), shift: (shift != (0, 0)).then_some(shift) }
    }

    /// Looks for an earlier frame that the newest one repeats with a ship added.
    fn gun(history: &[LiveCells], rule: &Rule) -> Option<Fate> {
        let now = history.len() - 1;
        let fires = |then: usize, period: usize| {
            let (before, after) = (&history[then], &history[then + period]);
            after.len() > before.len()
                && after.includes(before)
                && emitted_ship(before, rule, period).is_some()
        };
        // Frames at powers of two are enough to notice any gun, in the manner of Brent.
        let anchors = std::iter::once(0).chain((0..).map(|power| 1 << power));
        let anchor =
            anchors.take_while(|&then| then < now).find(|&then| fires(then, now - then))?;
        let period = now - anchor;
        let after = (0..=anchor).find(|&then| fires(then, period))?;
        Some(Fate { kind: FateKind::Gun, after, period: Some(period), shift: None })
    }

    /// A spaceship's speed in the usual notation, such as `c/4 diagonal`.
    pub fn speed(&self) -> Option<String> {
        let (dx, dy) = self.shift?;
        let (long, short) = (dx.abs().max(dy.abs()) as usize, dx.abs().min(dy.abs()) as usize);
        let period = self.period?;
        let direction = match short {
            0 => "orthogonal",
            _ if short == long => "diagonal",
            _ => return Some(format!("({long},{short})c/{period}")),
        };
        let common = (1..=long).rfind(|d| long.is_multiple_of(*d) && period.is_multiple_of(*d))?;
        let cells = if long == common { String::new() } else { (long / common).to_string() };
        let steps = if period == common { String::new() } else { format!("/{}", period / common) };
        Some(format!("{cells}c{steps} {direction}"))
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let steps = format!("{} step{}", self.after, if self.after == 1 { "" } else { "s" });
        let period = self.period.unwrap_or(0);
        let what = match self.kind {
            FateKind::Dies if self.after == 0 => return formatter.write_str("empty"),
            FateKind::Dies => return write!(formatter, "dies after {steps}"),
            FateKind::Undecided => return write!(formatter, "undecided after {steps}"),
            FateKind::StillLife => "a still life".to_string(),
            FateKind::Oscillator => format!("an oscillator of period {period}"),
            FateKind::Gun => format!("a gun of period {period}"),
            FateKind::Spaceship => {
                format!(
                    "a spaceship of period {period} and speed {}",
                    self.speed().unwrap_or_default()
                )
            }
        };
        match self.after {
            0 => formatter.write_str(&what),
            _ => write!(formatter, "becomes {what} after {steps}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Picture;

    fn fate(rows: &[&str]) -> String {
        let cells = Picture::from_rows(rows).unwrap().live_cells();
        Fate::of(&cells, &Rule::life(), Stage::Plane, 0).to_string()
    }

    #[test]
    fn small_patterns_meet_their_known_ends() {
        assert_eq!(fate(&["OO"]), "dies after 1 step");
        assert_eq!(fate(&["OO", "O."]), "becomes a still life after 1 step");
        assert_eq!(fate(&["OOO", ".O."]), "becomes an oscillator of period 2 after 9 steps");
        assert_eq!(fate(&[".O.", "..O", "OOO"]), "a spaceship of period 4 and speed c/4 diagonal");
        let lightweight = [".O..O", "O....", "O...O", "OOOO."];
        assert_eq!(fate(&lightweight), "a spaceship of period 4 and speed c/2 orthogonal");
        assert!(fate(&[".OO", "OO.", ".O."]).starts_with("undecided"));
    }
}
