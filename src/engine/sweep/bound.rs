//! A lower bound on the cost still to come, from strips that run the length of the sweep.
//!
//! A strip keeps the relations that lie within a few lanes, and a share of those lanes' cost.
//! It is narrow enough to solve backwards for every value of its frontier. The shares add up to
//! no more than the cost, so the strips' answers add up to a bound, as with additive pattern
//! databases. A frontier that some strip cannot complete is dead.

use std::ops::Range;
use std::panic::resume_unwind;

use super::heap;
use super::plan::Plan;
use super::relation::Checks;
use super::strip::{Strip, View, strip_bytes};
use crate::engine::Search;

/// Bounds are in these fractions of a unit, so that strips can share a cell's cost.
pub const SCALE: u64 = 16;

/// A step spans three lanes, so strips must share two for each step to lie within one.
const OVERLAP: i32 = 2;

/// A smaller bound is not worth starting threads for.
const LEAST_SHARED_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Bound {
    strips: Vec<Strip>,
    lanes_per_strip: i32,
    pub bytes: usize,
}

impl Bound {
    /// The tables whose entries add up to the bound for a key after `position`.
    pub fn views(&self, position: usize) -> impl Iterator<Item = View<'_>> {
        self.strips.iter().map(move |strip| strip.view(position))
    }

    /// Moves to the widest strips that fit `bytes`, which also measures the time to build them.
    pub fn strengthen(&mut self, plan: &Plan, bytes: usize, threads: usize, search: &dyn Search) {
        let lanes = &plan.layout.order.lanes;
        let (Some(&first), Some(&last)) = (lanes.iter().min(), lanes.iter().max()) else { return };
        let all = first..last + 1;
        let mut choice = None;
        let narrowest = (OVERLAP + 1).min(all.end - all.start).max(self.lanes_per_strip + 1);
        for width in narrowest..=all.end - all.start {
            let ranges = cover(&all, width);
            let mut needed = 0usize;
            for range in &ranges {
                needed = needed.saturating_add(strip_bytes(plan, range));
                if needed > bytes || search.should_stop() {
                    break;
                }
            }
            if needed > bytes || search.should_stop() {
                break;
            }
            choice = Some((width, ranges, needed));
        }
        let Some((lanes_per_strip, ranges, bytes)) = choice else { return };
        *self = Bound::default();
        heap::release_freed();
        let build = &|own: &[Range<i32>]| -> Option<Vec<Strip>> {
            let mut checks = Checks::new(plan.layout.rule);
            let strip = |range| {
                Strip::new(
                    plan,
                    range,
                    |lane| share(&all, &ranges, range, lane),
                    &mut checks,
                    search,
                )
            };
            own.iter().map(strip).collect()
        };
        let threads = if bytes < LEAST_SHARED_BYTES { 1 } else { threads.max(1) };
        let parts: Option<Vec<_>> = std::thread::scope(|scope| {
            let (own, others) = ranges.split_at(ranges.len().div_ceil(threads));
            let helpers: Vec<_> =
                others.chunks(own.len()).map(|part| scope.spawn(|| build(part))).collect();
            let joined = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|e| resume_unwind(e)));
            std::iter::once(build(own)).chain(joined).collect()
        });
        if let Some(parts) = parts {
            *self = Bound { strips: parts.into_iter().flatten().collect(), lanes_per_strip, bytes };
        }
    }
}

/// The fewest evenly spaced strips of this width that cover all lanes and overlap enough.
fn cover(all: &Range<i32>, width: i32) -> Vec<Range<i32>> {
    let spare = all.end - all.start - width;
    let gaps = (spare as u32).div_ceil((width - OVERLAP).max(1) as u32) as i32;
    let start = |index: i32| {
        all.start + (i64::from(spare) * i64::from(index) / i64::from(gaps.max(1))) as i32
    };
    (0..=gaps).map(|index| start(index)..start(index) + width).collect()
}

/// The part of a lane's cost, out of [`SCALE`], that strip `own` bears. It tapers towards a cut,
/// where cells escape some of their relations.
fn share(all: &Range<i32>, ranges: &[Range<i32>], own: &Range<i32>, lane: i32) -> u64 {
    let depth = |range: &Range<i32>| {
        let before = if range.start == all.start { all.len() as i32 } else { lane - range.start };
        let after = if range.end == all.end { all.len() as i32 } else { range.end - 1 - lane };
        if range.contains(&lane) { 2 * before.min(after) as u64 + 1 } else { 0 }
    };
    let total = ranges.iter().map(depth).sum::<u64>().max(1);
    let earlier = ranges.iter().take_while(|&range| range != own).map(depth).sum::<u64>();
    SCALE * (earlier + depth(own)) / total - SCALE * earlier / total
}
