//! A result in words: what was found, what was proven, and within what scope.

use crate::format::to_rle;
use crate::life::{Edge, Grid, Rect, Symmetry};
use crate::model::{Model, Objective};
use crate::solve::{Outcome, Status};
use crate::verify::Solution;

/// `1 step`, `2 steps`.
pub fn counted<N: std::fmt::Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

/// Users' text with control characters escaped, so that it cannot drive a terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(
            |c| if c.is_control() && c != '\n' { c.escape_default().to_string() } else { c.into() },
        )
        .collect()
}

/// The live part of a grid, with a space between cells so that it looks square if it fits.
pub fn drawing(grid: &Grid) -> String {
    let live = Grid::from_cells(Rect::around(grid.live_cells()), &grid.cells());
    if live.width() > 200 || live.height() > 200 {
        return format!("  ({}x{}: too large to draw here)\n", live.width(), live.height());
    }
    let gap = if live.width() <= 38 { " " } else { "" };
    let spaced = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(gap);
    live.rows().iter().map(|row| format!("  {}\n", spaced(row))).collect()
}

/// Frame 0 as RLE.
pub fn rle(solution: &Solution) -> String {
    to_rle(solution.pattern(), solution.rule(), solution.stage())
}

/// Where a verdict holds: box, edge, time, rule and whatever else narrows the search.
pub fn scope(model: &Model) -> String {
    let (width, height, frames) = (model.width, model.height, model.frame_count());
    let mut parts = vec![match (model.edge, &model.emits) {
        (Edge::Torus, _) => format!("{width}x{height} torus"),
        (_, Some(_)) => format!("frame 0 in a {width}x{height} box"),
        (edge, None) => format!("{width}x{height} box, edge {edge}"),
    }];
    parts.push(match (model.period, model.shift) {
        (Some(period), (0, 0)) => format!("period {period}"),
        (Some(period), (dx, dy)) => format!("period {period}, shift {dx},{dy}"),
        (None, _) => format!("{} ({})", counted(frames, "frame"), counted(frames - 1, "step")),
    });
    parts.push(format!("rule {}", model.rule));
    if model.symmetry != Symmetry::C1 {
        parts.push(format!("only patterns with symmetry {}", model.symmetry));
    }
    if model.glide {
        parts.push("only glide-reflecting ships".into());
    }
    parts.join(", ")
}

/// What is known, in one sentence.
pub fn verdict(outcome: &Outcome) -> String {
    let objective = outcome.model.objective.as_ref();
    let (better, side) = match objective {
        Some(Objective::Maximize(_)) => ("more", "at most"),
        _ => ("fewer", "at least"),
    };
    let bound =
        outcome.bound.map(|bound| format!("; the optimum is {side} {bound}")).unwrap_or_default();
    let value = objective.zip(outcome.objective()).map(|(objective, value)| {
        match &objective.sum().terms[..] {
            [term] if term.weight == 1 && value == 1 => {
                format!("1 {term}").replacen("cells", "cell", 1)
            }
            [term] if term.weight == 1 => format!("{value} {term}"),
            _ => format!("objective {value}"),
        }
    });
    match (outcome.status, value) {
        (Status::Optimal, Some(value)) => {
            format!("optimal: {value}, and proven that none has {better}")
        }
        (Status::Found, Some(value)) => format!("found: {value}, not proven optimal{bound}"),
        (Status::Optimal | Status::Found, None) => "found".into(),
        (Status::Infeasible, _) => "none exists: proven within the scope below".into(),
        (Status::Unknown, _) => {
            format!("unknown: stopped with nothing found and nothing ruled out{bound}")
        }
    }
}

/// The labelled lines of the report.
pub fn facts(outcome: &Outcome) -> Vec<(&'static str, String)> {
    let model = &outcome.model;
    let mut facts = vec![("Result", verdict(outcome))];
    if let Some(count) = outcome.count.filter(|&count| count > 0) {
        let noun = if model.objective.is_some() { "optimal solution" } else { "solution" };
        facts.push((
            "Count",
            format!("{}, and proven that there are no more", counted(count, noun)),
        ));
    } else if outcome.solutions.len() > 1 {
        facts.push(("Count", format!("{} listed; there may be more", outcome.solutions.len())));
    }
    if matches!(outcome.status, Status::Optimal | Status::Infeasible) {
        let proof = match (outcome.certified, outcome.count) {
            (false, _) => "claimed by the engine, with no certificate (see --proof)",
            (true, Some(1..)) => "the optimum is certified; the count is claimed by the engine",
            (true, _) => "certified: an independent checker accepted the proof",
        };
        facts.push(("Proof", proof.into()));
    }
    facts.push(("Scope", scope(model)));
    if (1..=6).contains(&model.requirements.len()) {
        facts.extend(model.requirements.iter().map(|requirement| ("", requirement.to_string())));
    } else if !model.requirements.is_empty() {
        facts.push(("", counted(model.requirements.len(), "requirement")));
    }
    if !outcome.conflict.is_empty() {
        facts.push(("Cause", "these requirements cannot all hold:".into()));
        facts.extend(outcome.conflict.iter().map(|name| ("", format!("- {name}"))));
    }
    if let [solution] = &outcome.solutions[..] {
        facts.push(("Fate", solution.fate().to_string()));
    }
    let checked = match outcome.solutions.len() {
        0 => "",
        1 => "; pattern checked by simulation",
        _ => "; every pattern checked by simulation",
    };
    facts.push((
        "Engine",
        format!("{}, {:.3} s{checked}", outcome.engine, outcome.elapsed.as_secs_f64()),
    ));
    facts
}

/// Lays out labelled lines.
pub fn table(facts: &[(&str, String)]) -> String {
    facts.iter().map(|(label, text)| format!("{label:<8}{}\n", printable(text))).collect()
}
