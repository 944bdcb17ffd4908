//! A bounded table of dead frontiers.
//!
//! Two nodes with one frontier have the same completions, so if the first has none within the
//! cutoff, nor has a second that costs no less. This is what spares an oscillator search from
//! repeating itself for every stator. Keys are stored whole: a collision of hashes loses an
//! entry, never a solution.

use std::hash::BuildHasher;
use std::sync::Mutex;

use rustc_hash::FxBuildHasher;

const SHARDS: usize = 64;
const FIRST_ENTRIES: usize = 16;
/// Below this many entries a shard grows whether or not it is of use.
const FREE_ENTRIES: usize = 1 << 10;

/// Entries in one flat array, each at the place that its hash gives. The newest wins a place.
#[derive(Default)]
#[repr(align(128))]
struct Shard {
    words: Vec<u64>,
    /// Since the shard last grew.
    stores: usize,
    hits: usize,
}

/// An entry is a key, whose first word is never 0, then the least costs at which it is dead.
pub struct Frontiers {
    shards: Vec<Mutex<Shard>>,
    key_words: usize,
    cost_words: usize,
    max_entries: usize,
}

impl Frontiers {
    pub fn new(key_words: usize, cost_words: usize, memory: usize) -> Frontiers {
        // Two spare shards, for the old array of one that is growing.
        let max_entries = memory / (SHARDS + 2) / (8 * (key_words + cost_words));
        let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
        Frontiers { shards, key_words, cost_words, max_entries }
    }

    pub fn key_words(&self) -> usize {
        self.key_words
    }

    /// The length of a record: a key and the costs.
    pub fn record_words(&self) -> usize {
        self.key_words + self.cost_words
    }

    fn hash(&self, record: &[u64]) -> usize {
        FxBuildHasher.hash_one(&record[..self.key_words]) as usize
    }

    fn place(&self, words: &[u64], hash: usize) -> std::ops::Range<usize> {
        let size = self.record_words();
        let index = (hash / SHARDS) & (words.len() / size).saturating_sub(1);
        index * size..(index + 1) * size
    }

    /// Whether the frontier is known to be dead at these costs, and if so whether at any cost.
    pub fn find(&self, record: &[u64]) -> Option<bool> {
        let hash = self.hash(record);
        let mut shard = self.shards[hash % SHARDS].lock().expect("no thread panics");
        let (key, costs) =
            shard.words.get(self.place(&shard.words, hash))?.split_at(self.key_words);
        let mut both = costs.iter().zip(&record[self.key_words..]);
        if !key.iter().eq(&record[..self.key_words]) || both.any(|(least, cost)| least > cost) {
            return None;
        }
        let at_any_cost = costs.iter().all(|&cost| cost == 0);
        shard.hits += 1;
        Some(at_any_cost)
    }

    pub fn store(&self, record: &[u64]) {
        let hash = self.hash(record);
        let mut shard = self.shards[hash % SHARDS].lock().expect("no thread panics");
        let size = record.len();
        let entries = shard.words.len() / size;
        let grown = (2 * entries).max(FIRST_ENTRIES);
        let is_useful = entries < FREE_ENTRIES || 64 * shard.hits >= shard.stores;
        if 2 * shard.stores >= entries && is_useful && grown <= self.max_entries {
            let mut words = vec![0; grown * size];
            for entry in shard.words.chunks(size).filter(|entry| entry[0] != 0) {
                let place = self.place(&words, self.hash(entry));
                words[place].copy_from_slice(entry);
            }
            *shard = Shard { words, stores: 0, hits: 0 };
        }
        shard.stores += 1;
        let place = self.place(&shard.words, hash);
        if let Some(stored) = shard.words.get_mut(place) {
            stored.copy_from_slice(record);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_covers_the_same_key_at_no_lower_cost() {
        let table = Frontiers::new(2, 2, 1 << 20);
        table.store(&[1, 9, 4, 6]);
        assert_eq!(table.find(&[1, 9, 4, 7]), Some(false));
        for record in [[1, 9, 3, 7], [1, 9, 5, 5], [1, 8, 4, 6], [2, 9, 4, 6]] {
            assert!(table.find(&record).is_none(), "{record:?}");
        }
    }

    #[test]
    fn the_table_keeps_to_its_memory() {
        for memory in [0, 100_000, 1_000_000] {
            let table = Frontiers::new(2, 1, memory);
            (0..100_000).for_each(|key| table.store(&[1, key, 0]));
            let shards = table.shards.iter().map(|shard| 8 * shard.lock().unwrap().words.len());
            assert!((memory / 3..=memory).contains(&shards.sum()));
        }
    }
}
