//! A few lanes of the board, solved backwards for every value of their frontier.

use std::ops::Range;

use super::key::{Key, Mask, low_bits};
use super::plan::{Plan, widths};
use super::relation::{self, Check, Checks, Relation};
use crate::engine::Search;

/// In a table: no completion exists.
const DEAD: u16 = u16::MAX;

const MOST_INDEX_BITS: u32 = 26;

/// The least cost of finishing one strip, for each value of its frontier.
struct Table {
    base: u64,
    /// Above `base`; one too large to store is rounded down.
    extras: Vec<u16>,
}

pub struct Strip {
    /// From the end of the sweep backwards.
    tables: Vec<Table>,
    /// For the keys after each position: their table, and the bits that index it.
    views: Vec<(usize, Mask)>,
}

/// One strip's table for the keys of one layer.
#[derive(Clone, Copy)]
pub struct View<'a> {
    mask: Mask,
    base: u64,
    extras: &'a [u16],
}

impl View<'_> {
    /// More than any cost if the key is dead.
    #[inline(always)]
    pub fn remaining(&self, key: impl Key) -> u64 {
        let extra = self.extras[key.gather(self.mask)];
        self.base + u64::from(extra) + (u64::from(extra == DEAD) << 40)
    }
}

fn lies_within(plan: &Plan, relation: &Relation, lanes: &Range<i32>) -> bool {
    relation.positions.iter().all(|&position| lanes.contains(&plan.layout.order.lanes[position]))
}

fn strip_expiries(plan: &Plan, lanes: &Range<i32>) -> Vec<usize> {
    let inside = plan.layout.relations.iter().filter(|relation| lies_within(plan, relation, lanes));
    relation::expiries(plan.layers.len(), inside)
}

/// The memory of the [`Strip`] of these lanes.
pub fn strip_bytes(plan: &Plan, lanes: &Range<i32>) -> usize {
    let fields =
        strip_expiries(plan, lanes).into_iter().zip(0..).map(|(last, first)| (first, last, 1));
    let sizes =
        widths(plan.layers.len(), fields).zip(&plan.layout.order.lanes).map(|(bits, lane)| {
            let table = if bits > MOST_INDEX_BITS { usize::MAX } else { (2 << bits) + 64 };
            size_of::<(usize, Mask)>().saturating_add(if lanes.contains(lane) { table } else { 0 })
        });
    sizes.fold(0, usize::saturating_add)
}

impl Strip {
    /// The table for the keys after `position`.
    pub fn view(&self, position: usize) -> View<'_> {
        let (index, mask) = self.views[position];
        View { mask, base: self.tables[index].base, extras: &self.tables[index].extras }
    }

    /// Each lane's costs are multiplied by its `share`. `None` if told to stop.
    pub fn new(
        plan: &Plan,
        lanes: &Range<i32>,
        share: impl Fn(i32) -> u64,
        checks: &mut Checks,
        search: &dyn Search,
    ) -> Option<Strip> {
        let expiries = strip_expiries(plan, lanes);
        // The strip's own frontier before a position, in the order that the keys hold it.
        let frontier_before = |position: usize| {
            let whole = position.checked_sub(1).map_or(&[][..], |p| &plan.layers[p].frontier);
            let expiries = &expiries;
            let bits = whole.iter().map(|&p| p as usize).zip(plan.counter_bits..);
            bits.filter(move |&(p, _)| expiries[p] >= position)
        };
        let mut tables = vec![Table { base: 0, extras: vec![0] }];
        let mut least = 0;
        let mut views = Vec::with_capacity(plan.layers.len());
        for (position, layer) in plan.layers.iter().enumerate().rev() {
            let bits = frontier_before(position + 1).map(|(_, bit)| 1u128 << bit).sum();
            views.push((tables.len() - 1, Mask::new(bits)));
            let lane = plan.layout.order.lanes[position];
            if !lanes.contains(&lane) {
                continue;
            }
            let before: Vec<usize> = frontier_before(position).map(|entry| entry.0).collect();
            let bit_of = |p| before.partition_point(|&q| plan.layout.rank(q) < plan.layout.rank(p));
            let relations = plan.memberships[position].iter().map(|&i| &plan.layout.relations[i]);
            let tests: Vec<Check> = relations
                .filter(|relation| lies_within(plan, relation, lanes))
                .filter_map(|relation| checks.at(relation, position, |p| bit_of(p) as u32))
                .collect();
            let kept = before.iter().zip(0..).filter(|&(&p, _)| expiries[p] > position);
            let kept = Mask::new(kept.map(|(_, bit)| 1u128 << bit).sum());
            let place = (kept.bits() & low_bits(bit_of(position) as u32)).count_ones();
            let stage = Stage {
                size: 1 << before.len(),
                checks: Check::fuse(&tests, 1 << before.len()),
                kept,
                own: usize::from(expiries[position] > position) << place,
                costs: layer.costs.map(|cost| (cost * share(lane)).min(DEAD.into()) as u16),
            };
            let next = &tables[tables.len() - 1];
            let extras = stage.solve(&next.extras, least, search)?;
            let base = next.base + u64::from(least);
            least = extras.iter().copied().min().filter(|&least| least != DEAD).unwrap_or(0);
            tables.push(Table { base, extras });
        }
        views.reverse();
        Some(Strip { tables, views })
    }
}

/// How one variable leads from an index of a strip's table to an index of the next.
struct Stage {
    size: usize,
    checks: Vec<Check>,
    kept: Mask,
    /// The variable's bit in the next index; 0 if it has none.
    own: usize,
    costs: [u16; 2],
}

impl Stage {
    /// The table before the variable, from the one after it, whose entries are at least `least`.
    fn solve(&self, next: &[u16], least: u16, search: &dyn Search) -> Option<Vec<u16>> {
        const BATCH: usize = 4096;
        let (kept, own, costs) = (self.kept, self.own, self.costs);
        let above = if own == 0 { 0 } else { !(own - 1) };
        let mut extras = Vec::with_capacity(self.size);
        let length = self.size.min(BATCH);
        let (mut allowed, mut pairs) = (vec![0u8; length], [vec![0; length], vec![0; length]]);
        for start in (0..self.size as u64).step_by(BATCH) {
            if search.should_stop() {
                return None;
            }
            allowed.fill(3);
            for check in &self.checks {
                let (mask, table) = (check.mask, &check.table[..]);
                allowed
                    .iter_mut()
                    .zip(start..)
                    .for_each(|(bits, i)| *bits &= table[i.gather(mask)]);
            }
            let [if_false, if_true] = &mut pairs;
            for ((if_false, if_true), index) in if_false.iter_mut().zip(&mut *if_true).zip(start..)
            {
                let packed = index.gather(kept);
                let child = packed + (packed & above);
                (*if_false, *if_true) = (next[child], next[child | own]);
            }
            let through = |extra: u16, is_allowed: bool, cost: u16| {
                let sum = (extra - least).saturating_add(cost).min(DEAD - 1);
                if is_allowed & (extra != DEAD) { sum } else { DEAD }
            };
            let entries = allowed.iter().zip(&*if_false).zip(&*if_true);
            extras.extend(entries.map(|((&bits, &if_false), &if_true)| {
                through(if_false, bits & 1 != 0, costs[0]).min(through(
                    if_true,
                    bits & 2 != 0,
                    costs[1],
                ))
            }));
        }
        Some(extras)
    }
}
