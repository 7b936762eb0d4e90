//! Which subtrees of a page are not content.

use std::ops::Range;

use super::Rule;

const WORD: usize = u64::BITS as usize;

/// By node index. Only the top of a dropped subtree is sure to have a rule.
pub struct Dropped {
    rules: Vec<Option<Rule>>,
    /// A bit for each node that has a rule, so that the next is found without a visit to each.
    bits: Vec<u64>,
}

impl Dropped {
    pub fn new(node_count: usize) -> Self {
        Self {
            rules: vec![None; node_count],
            bits: vec![0; node_count.div_ceil(WORD)],
        }
    }

    #[inline]
    pub fn rule(&self, index: usize) -> Option<Rule> {
        self.rules[index]
    }

    pub fn set(&mut self, index: usize, rule: Option<Rule>) {
        self.rules[index] = rule;
        let (word, shift) = (&mut self.bits[index / WORD], index % WORD);
        *word = *word & !(1 << shift) | u64::from(rule.is_some()) << shift;
    }

    /// The first reason given stands.
    pub fn add(&mut self, index: usize, rule: Rule) {
        self.set(index, self.rule(index).or(Some(rule)));
    }

    #[inline]
    pub fn first_in(&self, nodes: Range<usize>) -> Option<usize> {
        let mut at = nodes.start;
        while at < nodes.end {
            match self.bits[at / WORD] >> (at % WORD) {
                0 => at += WORD - at % WORD,
                bits => {
                    return Some(at + bits.trailing_zeros() as usize).filter(|&it| it < nodes.end);
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_dropped_node_of_a_range_is_found_across_words() {
        let mut dropped = Dropped::new(200);
        [3, 63, 64, 199]
            .into_iter()
            .for_each(|index| dropped.add(index, Rule::Named));
        dropped.set(63, None);
        let ranges = [0..200, 0..3, 4..200, 4..64, 65..199, 65..200, 200..200];
        assert_eq!(
            ranges.map(|range| dropped.first_in(range)),
            [Some(3), None, Some(64), None, None, Some(199), None]
        );
    }
}
