//! The states of one layer, sorted by key, and the step from them to the next layer's.

use std::hint::select_unpredictable;

use super::key::Key;
use super::plan::Layer;
use super::relation::Check;
use crate::engine::Search;

/// Work is done in batches that fit the cache, by short loops without unpredictable branches.
pub const BATCH: usize = 1024;

/// What is kept of the ways to a state besides the cheapest one.
pub trait Ways: Copy + Default {
    const ONE: Self;

    /// Joins the ways of two states, each with its [`State::word`].
    fn join(first: (u64, Self), second: (u64, Self)) -> Self;
}

impl Ways for () {
    const ONE: () = ();

    fn join(_: (u64, ()), _: (u64, ())) {}
}

/// The number of cheapest ways. It sticks at the greatest value, which stands for "too many".
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(8))]
pub struct Number(pub u128);

impl Ways for Number {
    const ONE: Number = Number(1);

    #[inline(always)]
    fn join(first: (u64, Number), second: (u64, Number)) -> Number {
        let part = |own: (u64, Number), other| select_unpredictable(own.0 <= other, own.1.0, 0);
        Number(part(first, second.0).saturating_add(part(second, first.0)))
    }
}

#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(8))]
pub struct State<K, W> {
    pub key: K,
    /// The cost so far in the high bits, so that the lesser word is the better way here.
    /// The low bits are the [`Trail`](super::trail::Trail)'s.
    pub word: u64,
    pub ways: W,
}

impl<K: Key, W: Ways> State<K, W> {
    fn key(&self) -> K {
        self.key
    }

    #[inline(always)]
    fn merged(self, other: Self) -> Self {
        let ways = W::join((self.word, self.ways), (other.word, other.ways));
        State { key: self.key, word: self.word.min(other.word), ways }
    }
}

pub struct States<K, W> {
    pub list: Vec<State<K, W>>,
    parents: Vec<State<K, W>>,
    /// For each parent, the values that the checks allow.
    allowed: Vec<u8>,
    counter_bits: u32,
    /// Whether the last group of `list`, whose keys differ only in counters, is out of order.
    is_unsettled: bool,
}

impl<K: Key, W: Ways> States<K, W> {
    /// The memory needed for each state of the beam's width: two lists of twice that length.
    pub const BYTES: usize = 4 * size_of::<State<K, W>>() + 2;

    /// The one state before the first layer, with room for `width` states to have children.
    /// Pages are touched only as they fill.
    pub fn new(counter_bits: u32, width: usize) -> Option<States<K, W>> {
        let (mut list, mut parents, mut allowed) = (Vec::new(), Vec::new(), Vec::new());
        list.try_reserve_exact(2 * width).ok()?;
        parents.try_reserve_exact(2 * width).ok()?;
        allowed.try_reserve_exact(2 * width).ok()?;
        list.push(State { key: K::default(), word: 0, ways: W::ONE });
        Some(States { list, parents, allowed, counter_bits, is_unsettled: false })
    }

    /// Replaces the states by their children, whose words grow by `gains`.
    /// `None` if told to stop, or if there is no room for them.
    pub fn advance(&mut self, layer: &Layer, gains: [u64; 2], search: &dyn Search) -> Option<()> {
        let parents = std::mem::replace(&mut self.list, std::mem::take(&mut self.parents));
        self.list.clear();
        self.check(&parents, layer, search)?;

        // Among parents with one prefix, all false children sort before all true ones.
        let shift = layer.shuffle.prefix_shift;
        let mut picks = [0u32; 2 * BATCH];
        let (mut picked, mut start) = (0, 0);
        while start < parents.len() {
            let end = start + run_length(&parents[start..], shift);
            for value in 0..2 {
                for first in (start..end).step_by(BATCH) {
                    let allowed = &self.allowed[first..end.min(first + BATCH)];
                    for (&bits, index) in allowed.iter().zip(first as u32..) {
                        picks[picked % (2 * BATCH)] = index << 1 | value;
                        picked += usize::from(bits >> value & 1);
                    }
                    if picked >= BATCH {
                        self.append(&parents, &picks[..picked], layer, gains, search)?;
                        picked = 0;
                    }
                }
            }
            start = end;
        }
        self.append(&parents, &picks[..picked], layer, gains, search)?;
        if std::mem::take(&mut self.is_unsettled) {
            let length = settle(&mut self.list, self.counter_bits, search)?;
            self.list.truncate(length);
        }
        self.parents = parents;
        Some(())
    }

    fn check(&mut self, parents: &[State<K, W>], layer: &Layer, search: &dyn Search) -> Option<()> {
        let checks = Check::fuse(&layer.checks, parents.len());
        self.allowed.clear();
        self.allowed.resize(parents.len(), 3);
        for (parents, allowed) in parents.chunks(BATCH).zip(self.allowed.chunks_mut(BATCH)) {
            for check in &checks {
                let (mask, table) = (check.mask, &check.table[..]);
                for (parent, bits) in parents.iter().zip(&mut *allowed) {
                    *bits &= table[parent.key().gather(mask)];
                }
            }
            if search.should_stop() {
                return None;
            }
        }
        Some(())
    }

    /// Adds the children that `picks` name as `2 * parent + value`, merging equal keys.
    fn append(
        &mut self,
        parents: &[State<K, W>],
        picks: &[u32],
        layer: &Layer,
        gains: [u64; 2],
        search: &dyn Search,
    ) -> Option<()> {
        let (start, shuffle) = (self.list.len(), layer.shuffle);
        if start + picks.len() > self.list.capacity() {
            return None;
        }
        self.list.extend(picks.iter().map(|&pick| {
            let (parent, value) = (parents[pick as usize >> 1], pick as usize & 1);
            let key = shuffle.apply(parent.key, value);
            State { key, word: parent.word + gains[value], ways: parent.ways }
        }));
        // No real word has every bit set, so that marks a child that a counter turned down.
        for &update in &layer.updates {
            for (child, &pick) in self.list[start..].iter_mut().zip(picks) {
                let (key, holds) = update.apply(child.key, pick as usize & 1);
                child.key = key;
                child.word |= u64::from(holds).wrapping_sub(1);
            }
        }

        let list = &mut self.list[..];
        let mut is_unsettled = self.is_unsettled;
        let mut length = start;
        let mut last = list[..start].last().copied().unwrap_or_default();
        for index in start..list.len() {
            let child = list[index];
            if child.word == u64::MAX {
                continue;
            }
            if is_unsettled || child.key() < last.key() {
                is_unsettled = (child.key ^ last.key) >> self.counter_bits == K::default();
                if !is_unsettled {
                    length = settle(&mut list[..length], self.counter_bits, search)?;
                }
            }
            let is_same = (length > 0) & (child.key() == last.key());
            let merged = child.merged(last);
            last = State {
                key: child.key,
                word: select_unpredictable(is_same, merged.word, child.word),
                ways: select_unpredictable(is_same, merged.ways, child.ways),
            };
            length += usize::from(!is_same);
            list[length - 1] = last;
        }
        self.list.truncate(length);
        self.is_unsettled = is_unsettled;
        (!search.should_stop()).then_some(())
    }
}

/// How many of the sorted `states` agree with the first from bit `shift` up.
fn run_length<K: Key, W: Ways>(states: &[State<K, W>], shift: u32) -> usize {
    let agrees = |state: &State<K, W>| (state.key ^ states[0].key) >> shift == K::default();
    let mut reach = 1;
    while states.get(reach).is_some_and(agrees) {
        reach *= 2;
    }
    reach / 2 + states[reach / 2..reach.min(states.len())].partition_point(agrees)
}

/// Sorts and merges the last group of `list`, and returns the list's new length.
#[inline(never)]
fn settle<K: Key, W: Ways>(
    list: &mut [State<K, W>],
    counter_bits: u32,
    search: &dyn Search,
) -> Option<usize> {
    let group = list[list.len() - 1].key >> counter_bits;
    let start =
        list.iter().rposition(|state| state.key >> counter_bits != group).map_or(0, |i| i + 1);
    sort(&mut list[start..], search)?;
    let mut last = start;
    for index in start + 1..list.len() {
        if list[index].key() == list[last].key() {
            list[last] = list[last].merged(list[index]);
        } else {
            last += 1;
            list[last] = list[index];
        }
    }
    Some(last + 1)
}

/// Sorts in pieces, so that a long list does not delay stopping.
fn sort<K: Key, W: Ways>(list: &mut [State<K, W>], search: &dyn Search) -> Option<()> {
    if list.len() <= 1 << 20 {
        list.sort_unstable_by_key(State::key);
        return Some(());
    }
    let (lesser, _, greater) = list.select_nth_unstable_by_key(list.len() / 2, State::key);
    for half in [lesser, greater] {
        if search.should_stop() {
            return None;
        }
        sort(half, search)?;
    }
    Some(())
}
