//! The subsets of a given size, numbered so that threads can share them out.

/// Pascal's triangle up to row `n`; entries too large for 64 bits stay at the maximum.
pub struct Binomials(Vec<Vec<u64>>);

impl Binomials {
    pub fn new(n: usize) -> Binomials {
        let next = |row: &Vec<u64>| {
            let inner = row.windows(2).map(|pair| pair[0].saturating_add(pair[1]));
            Some([1].into_iter().chain(inner).chain([1]).collect())
        };
        Binomials(std::iter::successors(Some(vec![1]), next).take(n + 1).collect())
    }

    pub fn choose(&self, n: usize, k: usize) -> u64 {
        self.0[n].get(k).copied().unwrap_or(0)
    }

    /// The subset of `size` members with the given rank in colexicographic order, ascending.
    pub fn subset(&self, size: usize, mut rank: u64) -> Vec<usize> {
        let mut members = vec![0; size];
        let mut candidate = self.0.len() - 1;
        for index in (0..size).rev() {
            while self.choose(candidate, index + 1) > rank {
                candidate -= 1;
            }
            members[index] = candidate;
            rank -= self.choose(candidate, index + 1);
        }
        members
    }
}

/// Steps to the subset of the next rank.
pub fn advance(members: &mut [usize]) {
    for index in 0..members.len() {
        if members.get(index + 1) != Some(&(members[index] + 1)) {
            members[index] += 1;
            return;
        }
        members[index] = index;
    }
}
