//! Constraints on a few variables, which are checked by looking up frontier bits in a table.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::key::{Key, Mask};
use super::order::Order;
use crate::life::Rule;
use crate::problem::{Gate, Lit, Problem};

/// Longer clauses are counters, which remember one bit instead of all their variables.
pub const LONGEST_CLAUSE: usize = 3;

/// The widest table that several checks are fused into: it still fits the first cache.
const FUSED_BITS: u32 = 13;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Step,
    Xor,
    Clause,
}

/// A constraint apart from its place, so that all its copies share their tables.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Form {
    kind: Kind,
    /// For each literal, `2 * k + is_negated`, where variable `k` counts from 1 in the order of
    /// the sweep and 0 is the constant.
    lits: [u8; 10],
}

impl Form {
    fn holds(&self, rule: &Rule, values: usize) -> bool {
        let truth = |index: usize| {
            let lit = usize::from(self.lits[index]);
            (values << 1 >> (lit >> 1) ^ lit) & 1 == 1
        };
        match self.kind {
            Kind::Step => rule.next((0..9).map(|i| u16::from(truth(i)) << i).sum()) == truth(9),
            Kind::Xor => truth(0) ^ truth(1) == truth(2),
            Kind::Clause => (0..LONGEST_CLAUSE).any(truth),
        }
    }
}

pub struct Relation {
    form: Form,
    /// Of its variables, ascending.
    pub positions: Vec<usize>,
}

impl Relation {
    /// The steps, exclusive ors and short clauses.
    pub fn all(problem: &Problem, order: &Order) -> Vec<Relation> {
        let mut relations = Vec::new();
        for step in &problem.steps {
            let lits: [Lit; 10] =
                std::array::from_fn(|i| *step.inputs.get(i).unwrap_or(&step.output));
            relations.push(Relation::new(Kind::Step, &lits, order));
        }
        for (output, gate) in problem.gate_outputs() {
            if let Gate::Xor(a, b) = *gate {
                relations.push(Relation::new(Kind::Xor, &[a, b, output], order));
            }
        }
        let short = problem.clauses_and_cube().filter(|clause| clause.len() <= LONGEST_CLAUSE);
        relations.extend(short.map(|clause| Relation::new(Kind::Clause, clause, order)));
        relations
    }

    fn new(kind: Kind, lits: &[Lit], order: &Order) -> Relation {
        let mut positions: Vec<usize> =
            lits.iter().filter_map(|&lit| order.position(lit)).collect();
        positions.sort_unstable();
        positions.dedup();
        let mut form = Form { kind, lits: [0; 10] };
        for (code, &lit) in form.lits.iter_mut().zip(lits) {
            let number =
                order.position(lit).map_or(0, |own| positions.partition_point(|&p| p <= own));
            *code = 2 * number as u8 + u8::from(lit.is_negated());
        }
        Relation { form, positions }
    }

    /// Whether it has no variables and is false.
    pub fn is_absurd(&self, rule: &Rule) -> bool {
        self.positions.is_empty() && !self.form.holds(rule, 0)
    }
}

/// For each position, the last one that shares a relation with it: until then it is remembered.
pub fn expiries<'a>(length: usize, relations: impl Iterator<Item = &'a Relation>) -> Vec<usize> {
    let mut expiries: Vec<usize> = (0..length).collect();
    for relation in relations {
        for &position in &relation.positions {
            let last = relation.positions[relation.positions.len() - 1];
            expiries[position] = expiries[position].max(last);
        }
    }
    expiries
}

type Table = Arc<[u8]>;

/// Which values the next variable may take: bit 0 of an entry allows false, and bit 1 true.
#[derive(Clone)]
pub struct Check {
    pub mask: Mask,
    pub table: Table,
}

impl Check {
    /// The same test in fewer lookups, if there are enough `keys` to repay building it.
    pub fn fuse(checks: &[Check], keys: usize) -> Vec<Check> {
        let most_bits = FUSED_BITS.min((keys / 2).max(1).ilog2());
        let mut groups: Vec<(u128, Vec<&Check>)> = Vec::new();
        for check in checks {
            let bits = check.mask.bits();
            match groups.iter_mut().find(|group| (group.0 | bits).count_ones() <= most_bits) {
                Some(group) => {
                    group.0 |= bits;
                    group.1.push(check);
                }
                None => groups.push((bits, vec![check])),
            }
        }
        let fuse_group = |(bits, members): (u128, Vec<&Check>)| {
            if let [only] = members[..] {
                return only.clone();
            }
            let mask = Mask::new(bits);
            let mut table = vec![3; 1 << bits.count_ones()];
            for member in members {
                let within = Mask::new(member.mask.bits().gather(mask) as u128);
                for (index, entry) in table.iter_mut().enumerate() {
                    *entry &= member.table[(index as u64).gather(within)];
                }
            }
            Check { mask, table: table.into() }
        };
        groups.into_iter().map(fuse_group).collect()
    }
}

/// Builds checks, and remembers their tables.
pub struct Checks<'a> {
    rule: &'a Rule,
    truths: FxHashMap<Form, Vec<bool>>,
    /// By form and by the index bit of each known variable. `None` allows everything.
    tables: FxHashMap<(Form, Vec<u8>), Option<Table>>,
    /// An upper estimate of the memory held.
    pub bytes: usize,
}

impl<'a> Checks<'a> {
    pub fn new(rule: &'a Rule) -> Checks<'a> {
        Checks { rule, truths: FxHashMap::default(), tables: FxHashMap::default(), bytes: 0 }
    }

    /// The test that `relation` can still hold once `position` has a value, unless it always can.
    /// `bit_of` tells where the key holds each earlier position.
    pub fn at(
        &mut self,
        relation: &Relation,
        position: usize,
        bit_of: impl Fn(usize) -> u32,
    ) -> Option<Check> {
        let known = &relation.positions[..relation.positions.partition_point(|&p| p < position)];
        let bits = known.iter().fold(0u128, |bits, &p| bits | 1 << bit_of(p));
        let places = known.iter().map(|&p| (bits & ((1 << bit_of(p)) - 1)).count_ones() as u8);
        let form = relation.form;
        let entry = self.tables.entry((form, places.collect()));
        let table = entry.or_insert_with_key(|(_, places)| {
            let truth = self.truths.entry(form).or_insert_with(|| {
                let size = 1 << relation.positions.len();
                self.bytes += size + 128;
                (0..size).map(|values| form.holds(self.rule, values)).collect()
            });
            let size = 1 << places.len();
            self.bytes += size + 192;
            let mut table = vec![0; size];
            for start in 0..size {
                let can_hold = |value: usize| {
                    truth[start + value * size..].iter().step_by(2 * size).any(|&holds| holds)
                };
                let moved = places.iter().enumerate().map(|(k, place)| (start >> k & 1) << place);
                table[moved.sum::<usize>()] = u8::from(can_hold(0)) | u8::from(can_hold(1)) << 1;
            }
            table.iter().any(|&allowed| allowed != 3).then(|| table.into())
        });
        table.clone().map(|table| Check { mask: Mask::new(bits), table })
    }
}
