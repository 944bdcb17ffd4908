//! The `require`, `minimize` and `maximize` of a TOML model file.

use super::value::{Context, Value};
use crate::format::fault::Parsed;
use crate::life::Edge;
use crate::model::{
    Condition, MAX_COUNTED, MAX_NESTING, Model, Objective, Span, Sum, changed, live, mismatched,
};

const SELECTOR_KEYS: &[&str] = &["frame", "x", "y", "count", "pattern", "at"];
/// Each of these makes a requirement of its own kind, with no selector beside it.
const COMPOUND_KEYS: &[&str] = &["sum", "any", "all", "not"];
/// Each cell of a `same_as` becomes a condition of its own.
const MAX_COMPARED: usize = 100_000;

struct Reader<'a> {
    context: &'a Context<'a>,
    world: &'a Model,
    counted: usize,
    compared: usize,
}

/// Adds the requirements and the objective to a model whose world is valid.
pub fn read(top: Value, context: &Context, model: &mut Model) -> Parsed<()> {
    let mut reader = Reader { context, world: &model.clone(), counted: 0, compared: 0 };
    for item in top.get("require").map(Value::items).unwrap_or_default() {
        let condition = reader.condition(item, 0)?;
        model
            .require(item.get("name").map(Value::text).transpose()?.unwrap_or_default(), condition);
    }
    model.objective = match (top.get("minimize"), top.get("maximize")) {
        (Some(_), Some(second)) => {
            return Err(second.fault(
                "give `minimize` or `maximize`, not both; a negative `weight` turns a term round",
            ));
        }
        (Some(terms), None) => Some(Objective::Minimize(reader.sum(terms)?)),
        (None, Some(terms)) => Some(Objective::Maximize(reader.sum(terms)?)),
        (None, None) => None,
    };
    Ok(())
}

/// The items of a list that would mean nothing if it were empty.
fn some_items(list: Value) -> Parsed<Vec<Value>> {
    Some(list.items())
        .filter(|items| !items.is_empty())
        .ok_or_else(|| list.fault(format!("`{}` is empty", list.key)))
}

/// Checks that a requirement has nothing but `key`, its companions and a name.
fn check_companions(table: Value, key: &str, companions: &[&str]) -> Parsed<()> {
    let belongs = |other| other == key || other == "name" || companions.contains(&other);
    match table.entries()?.into_iter().find(|entry| !belongs(entry.key)) {
        Some(stray) => Err(stray.fault(format!("`{}` cannot stand beside `{key}`", stray.key))),
        None => Ok(()),
    }
}

impl Reader<'_> {
    fn condition(&mut self, table: Value, depth: usize) -> Parsed<Condition> {
        if depth > MAX_NESTING {
            return Err(
                table.fault(format!("requirements nest deeper than the limit of {MAX_NESTING}"))
            );
        }
        table.check_keys(
            "a requirement",
            &[&["name", "min", "max", "same_as"], SELECTOR_KEYS, COMPOUND_KEYS].concat(),
        )?;
        if let Some(other) = table.get("same_as") {
            return self.same_as(table, other);
        }
        let Some(compound) = COMPOUND_KEYS.iter().find_map(|key| table.get(key)) else {
            let sum = self.selector(table)?;
            return self.bounded(table, sum);
        };
        check_companions(
            table,
            compound.key,
            if compound.key == "sum" { &["min", "max"] } else { &[] },
        )?;
        let mut parts = || -> Parsed<Vec<_>> {
            some_items(compound)?.into_iter().map(|part| self.condition(part, depth + 1)).collect()
        };
        match compound.key {
            "any" => Ok(Condition::any(parts()?)),
            "all" => Ok(Condition::all(parts()?)),
            "not" => Ok(!self.condition(compound, depth + 1)?),
            _sum => {
                let sum = self.sum(compound)?;
                self.bounded(table, sum)
            }
        }
    }

    /// Each selected cell has the state that it has in the frame `other`.
    fn same_as(&mut self, table: Value, other: Value) -> Parsed<Condition> {
        check_companions(table, "same_as", &["frame", "x", "y"])?;
        let other_frame: i32 = other.integer(self.context)?;
        self.world.validate_sum(&live(other_frame)).map_err(|error| other.fault(error))?;
        let selected = self.selector(table)?;
        let mut equalities = Vec::new();
        for frame in self.world.frames_of(&selected.terms[0]) {
            let [here, there] = [frame, other_frame as usize]
                .map(|frame| self.world.cells_of(&selected.terms[0], frame));
            // With a free edge, a cell outside a frame's region is unknown rather than dead.
            let cells = if self.world.edge == Edge::Free {
                here.intersection(there)
            } else {
                here.union(there)
            };
            self.compared += cells.cell_count();
            if self.compared > MAX_COMPARED {
                return Err(other
                    .fault(format!("`same_as` compares cells past the limit of {MAX_COMPARED}")));
            }
            let equal = |(x, y)| (live(frame) - live(other_frame)).within(x, y).exactly(0);
            equalities.extend(cells.cells().map(equal));
        }
        Ok(Condition::all(equalities))
    }

    fn bounded(&self, table: Value, sum: Sum) -> Parsed<Condition> {
        let bound =
            |key| table.get(key).map(|value| value.integer::<i64>(self.context)).transpose();
        let condition = match (bound("min")?, bound("max")?) {
            (None, None) if table.get("pattern").is_some() => sum.at_most(0),
            (None, None) => {
                return Err(table
                    .fault("this requirement demands nothing; add `min`, `max` or a `pattern`"));
            }
            (Some(min), Some(max)) if min > max => {
                return Err(table.fault(format!("`min` {min} is above `max` {max}")));
            }
            (min, max) => sum.bounded(min, max),
        };
        self.world.validate_condition(&condition).map_err(|error| table.fault(error))?;
        Ok(condition)
    }

    fn sum(&mut self, list: Value) -> Parsed<Sum> {
        let term = |table: Value| {
            table.check_keys(
                &format!("a term of `{}`", list.key),
                &[SELECTOR_KEYS, &["weight"]].concat(),
            )?;
            self.selector(table)
        };
        some_items(list)?.into_iter().map(term).sum()
    }

    fn selector(&mut self, table: Value) -> Parsed<Sum> {
        let context = self.context;
        let span = |key, default| table.get(key).map_or(Ok(default), |value| value.span(context));
        let frames = span("frame", Span::from(0))?;
        let cells = match (table.get("pattern"), table.get("count"), table.get("at")) {
            (Some(_), Some(count), _) => {
                return Err(count.fault(
                    "`count` cannot go with `pattern`, which counts the cells that differ from it",
                ));
            }
            (None, _, Some(at)) => {
                return Err(at.fault("`at` places a `pattern`; select one cell with `x` and `y`"));
            }
            (Some(pattern), None, at) => {
                let (x, y) = at.map_or(Ok((0, 0)), |at| at.pair(context))?;
                mismatched(frames, &pattern.picture(context)?, x, y)
            }
            (None, Some(count), None) => {
                count.choice(&[("live", live(frames)), ("changed", changed(frames))])?
            }
            (None, None, None) => live(frames),
        };
        let weight: i64 = table.get("weight").map_or(Ok(1), |weight| weight.integer(context))?;
        let sum = weight * cells.within(span("x", Span::default())?, span("y", Span::default())?);
        self.counted += self.world.validate_sum(&sum).map_err(|error| table.fault(error))?;
        match self.counted {
            ..=MAX_COUNTED => Ok(sum),
            _ => Err(table.fault(format!("the sums count cells past the limit of {MAX_COUNTED}"))),
        }
    }
}
