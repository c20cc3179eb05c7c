//! The reverse breadth-first search behind every table.
//!
//! A state is a *place*, which says where the tiles are, and a *permutation*, which says how they
//! follow each other in reading order. A layer holds one set of permutations for each place, as bits.
//! A sideways move keeps the permutation, so it carries a whole set across a word at a time.

use rayon::prelude::*;

/// A move that arrives at some place.
pub struct Edge<R> {
    pub from: usize,
    /// Maps the permutation before the move to the permutation after it, where they differ.
    pub reorder: Option<R>,
}

/// A set of permutations. One with no members has no words.
pub type Permutations = Vec<u64>;

/// A finished table file, and the number of its states at each distance from the goal.
pub struct Built {
    pub bytes: Vec<u8>,
    pub counts: Vec<u64>,
}

/// Told the states found so far, and the number that there are.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

pub struct Bfs<R> {
    /// For each place, the moves that arrive there.
    edges: Vec<Vec<Edge<R>>>,
    words: usize,
    previous: Vec<Permutations>,
    layer: Vec<Permutations>,
    counts: Vec<u64>,
}

impl<R: Fn(u32) -> u32 + Sync> Bfs<R> {
    /// Starts with one state, the goal: permutation 0 of the given place.
    pub fn new(edges: Vec<Vec<Edge<R>>>, permutations: usize, goal: usize) -> Self {
        let words = permutations.div_ceil(64);
        let previous = vec![Permutations::new(); edges.len()];
        let mut layer = previous.clone();
        layer[goal] = vec![0; words];
        layer[goal][0] = 1;
        Self { edges, words, previous, layer, counts: vec![1] }
    }

    /// Goes one move further from the goal. Returns false once every state has been found.
    pub fn advance(&mut self) -> bool {
        // Every cycle of moves is even, so a neighbour is either new or one layer back.
        let behind = std::mem::replace(&mut self.previous, std::mem::take(&mut self.layer));
        let reach = |(edges, behind): (&Vec<Edge<R>>, Permutations)| {
            let mut permutations = Permutations::new();
            edges.iter().for_each(|edge| self.carry(edge, &mut permutations));
            permutations.iter_mut().zip(behind).for_each(|(word, known)| *word &= !known);
            let count: u64 = permutations.iter().map(|word| u64::from(word.count_ones())).sum();
            (if count > 0 { permutations } else { Permutations::new() }, count)
        };
        let (layer, counts): (_, Vec<u64>) = self.edges.par_iter().zip(behind).map(reach).unzip();
        self.layer = layer;
        let count: u64 = counts.iter().sum();
        self.counts.extend((count > 0).then_some(count));
        count > 0
    }

    /// Adds the permutations that one move reaches from the previous layer.
    fn carry(&self, edge: &Edge<R>, reached: &mut Permutations) {
        let source = &self.previous[edge.from];
        if source.is_empty() {
            return;
        }
        reached.resize(self.words, 0);
        match &edge.reorder {
            None => reached.iter_mut().zip(source).for_each(|(word, more)| *word |= more),
            Some(reorder) => for_each_member(source, |permutation| {
                let permutation = reorder(permutation);
                reached[permutation as usize / 64] |= 1 << (permutation % 64);
            }),
        }
    }

    /// The newest layer's permutations at a place.
    pub fn layer(&self, place: usize) -> &[u64] {
        &self.layer[place]
    }

    /// Those of them that the place's `nth` edge reached.
    pub fn reached_by(&self, place: usize, nth: usize) -> Permutations {
        let mut permutations = Permutations::new();
        if !self.layer[place].is_empty() {
            self.carry(&self.edges[place][nth], &mut permutations);
            permutations.iter_mut().zip(&self.layer[place]).for_each(|(word, new)| *word &= new);
        }
        permutations
    }

    /// The size of each layer so far.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }
}

#[inline]
pub fn for_each_member(permutations: &[u64], mut visit: impl FnMut(u32)) {
    for (index, &(mut word)) in permutations.iter().enumerate() {
        while word != 0 {
            visit(index as u32 * 64 + word.trailing_zeros());
            word &= word - 1;
        }
    }
}

/// Takes the item at `from` out of a sequence and puts it back at `to`, as a vertical move does.
pub fn shift(items: &mut [u8], from: usize, to: usize) {
    if from < to {
        items[from..=to].rotate_left(1);
    } else {
        items[to..=from].rotate_right(1);
    }
}
