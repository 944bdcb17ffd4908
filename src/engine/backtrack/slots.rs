//! Variables renumbered for one order, and sums over them.
//!
//! Slots `0..cells` are the cells in the order of deciding, each true when it has the value that
//! symmetry breaking favours. Then come a slot that is never set, the constant, and the gates.

use std::collections::BTreeMap;

use crate::problem::{Lit, Problem};

/// A slot with a value: `2 * slot + value`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact(pub u32);

impl Fact {
    pub fn new(slot: usize, value: bool) -> Fact {
        Fact((slot as u32) << 1 | u32::from(value))
    }

    pub fn slot(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn value(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn opposite(self) -> Fact {
        Fact(self.0 ^ 1)
    }
}

/// The translation between a problem's literals and facts.
pub struct Slots {
    /// The literal of each cell slot.
    pub order: Vec<Lit>,
    /// The fact that makes each variable true.
    facts: Vec<Fact>,
}

impl Slots {
    pub fn new(problem: &Problem, order: Vec<Lit>) -> Slots {
        let mut facts: Vec<_> =
            (0..problem.variables()).map(|variable| Fact::new(variable + 1, true)).collect();
        facts[0] = Fact::new(order.len() + 1, true);
        for (slot, lit) in order.iter().enumerate() {
            facts[lit.variable()] = Fact::new(slot, !lit.is_negated());
        }
        Slots { order, facts }
    }

    /// The number of slots of all kinds.
    pub fn count(&self) -> usize {
        self.facts.len() + 1
    }

    pub fn fact(&self, lit: Lit) -> Fact {
        Fact(self.facts[lit.variable()].0 ^ u32::from(lit.is_negated()))
    }
}

/// Facts of one weight whose slots share a word.
#[derive(Clone, Copy, Debug)]
struct Group {
    word: usize,
    slots: u64,
    /// Those of `slots` that count when false.
    negated: u64,
    weight: i64,
}

/// A weighted set of facts, arranged to be tested a word at a time. Every slot must be set.
#[derive(Clone, Debug)]
pub struct Facts(Vec<Group>);

impl Facts {
    pub fn weighted(terms: impl IntoIterator<Item = (i64, Fact)>) -> Facts {
        let mut groups = BTreeMap::new();
        for (weight, fact) in terms {
            let word = fact.slot() / 64;
            let empty = Group { word, slots: 0, negated: 0, weight };
            // Keyed by value too, so that a clause may hold a fact and its opposite.
            let group = groups.entry((word, weight, fact.value())).or_insert(empty);
            group.slots |= 1 << (fact.slot() % 64);
            group.negated = if fact.value() { 0 } else { group.slots };
        }
        Facts(groups.into_values().collect())
    }

    pub fn new(facts: impl IntoIterator<Item = Fact>) -> Facts {
        Facts::weighted(facts.into_iter().map(|fact| (1, fact)))
    }

    /// The number of words that [`Facts::holding`] yields.
    pub fn words(&self) -> usize {
        self.0.len()
    }

    /// The facts that hold, as bits.
    pub fn holding(&self, values: &[u64]) -> impl Iterator<Item = u64> {
        self.0.iter().map(|group| (values[group.word] ^ group.negated) & group.slots)
    }

    pub fn any(&self, values: &[u64]) -> bool {
        self.holding(values).any(|bits| bits != 0)
    }

    pub fn sum(&self, values: &[u64]) -> i64 {
        let groups = self.holding(values).zip(&self.0);
        groups.map(|(bits, group)| i64::from(bits.count_ones()) * group.weight).sum()
    }
}
