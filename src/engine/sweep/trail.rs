//! The way back from a state to the values that led to it.
//!
//! Below its cost, a state's word holds its latest values and the index of its ancestor at the
//! last checkpoint. Ways soon join, so old checkpoints shrink to a few links.

use super::key::{Key, bits_for};
use super::states::{State, Ways};

#[derive(Clone, Copy)]
struct Link {
    ancestor: u32,
    values: u32,
}

pub struct Trail {
    checkpoints: Vec<Vec<Link>>,
    /// The layers from one checkpoint to the next.
    stride: usize,
    cost_shift: u32,
    links: usize,
}

impl Trail {
    /// The memory of a link, and of its new index while links are being dropped.
    pub const LINK_BYTES: usize = size_of::<Link>() + size_of::<u32>();

    /// For layers of up to `width` states, whose words hold the cost from `cost_shift` up.
    pub fn new(width: usize, cost_shift: u32) -> Trail {
        let stride = (cost_shift - bits_for(width as u64)).min(u32::BITS) as usize;
        Trail { checkpoints: Vec::new(), stride, cost_shift, links: 0 }
    }

    /// What a true value at `position` adds to a word.
    pub fn mark(&self, position: usize) -> u64 {
        1 << (position % self.stride)
    }

    /// Whether the words are full after `position`.
    pub fn is_due(&self, position: usize) -> bool {
        (position + 1).is_multiple_of(self.stride)
    }

    pub fn links(&self) -> usize {
        self.links
    }

    fn link(&self, word: u64) -> Link {
        let own = word & ((1 << self.cost_shift) - 1);
        Link {
            ancestor: (own >> self.stride) as u32,
            values: (own & ((1 << self.stride) - 1)) as u32,
        }
    }

    /// Moves the latest values out of the words, and drops the links that lead to no state.
    pub fn checkpoint<K: Key, W: Ways>(&mut self, states: &mut [State<K, W>]) {
        self.checkpoints.push(states.iter().map(|state| self.link(state.word)).collect());
        self.links += states.len();
        for (state, index) in states.iter_mut().zip(0u64..) {
            state.word = state.word >> self.cost_shift << self.cost_shift | index << self.stride;
        }
        for newer in (1..self.checkpoints.len()).rev() {
            let [.., older, newer] = &mut self.checkpoints[..=newer] else { break };
            let before = older.len();
            let mut places = vec![0u32; before];
            newer.iter().for_each(|link| places[link.ancestor as usize] = 1);
            let mut length = 0;
            for (index, place) in places.iter_mut().enumerate() {
                older[length as usize] = older[index];
                length += std::mem::replace(place, length);
            }
            if length as usize == before {
                break;
            }
            older.truncate(length as usize);
            older.shrink_to_fit();
            self.links -= before - older.len();
            newer.iter_mut().for_each(|link| link.ancestor = places[link.ancestor as usize]);
        }
    }

    /// The values of the `length` positions that led to the state with this word.
    pub fn path(&self, word: u64, length: usize) -> Vec<bool> {
        let mut links = vec![self.link(word)];
        for checkpoint in self.checkpoints.iter().rev() {
            links.push(checkpoint[links[links.len() - 1].ancestor as usize]);
        }
        links.reverse();
        (0..length)
            .map(|at| u64::from(links[at / self.stride].values) & self.mark(at) != 0)
            .collect()
    }
}
