//! One beam, a layer at a time.
//!
//! A sample of a layer's children says how good a child must be to stay. The layer is then read
//! once, in blocks that fit the cache, and nothing is sorted. So a width is met only roughly.

use super::history::{History, Position};
use super::score::{Score, ScoredSlide};
use crate::prefetch::prefetch;
use crate::puzzle::{Board, Move, MoveOrder, Shape};
use crate::search::task::Cells;
use crate::search::{Cutoff, Meter};
use std::ops::Range;

/// The parents in a block.
const BLOCK: usize = 128;
/// Two paths to one board lie close in a layer, so a table that fits the cache finds nearly all.
const MOST_SLOTS: usize = 1 << 17;

#[derive(Clone)]
struct Node<const N: usize> {
    cells: [u8; N],
    hash: u64,
    /// Less that of the start.
    score: i32,
    /// Up to three of the beam's ways.
    ways: Range<u16>,
}

/// A child that is yet to be made.
#[derive(Clone, Copy, Default)]
struct Candidate {
    parent: u32,
    way: u32,
    score: i32,
    /// Its score with a look ahead.
    rating: i32,
}

/// A slide, with what taking it does besides changing the score.
struct Way {
    slide: ScoredSlide,
    /// The factor on the tile's key by which the hash changes.
    rehash: u64,
    onward: Range<u16>,
}

pub struct Beam<const N: usize> {
    shape: Shape,
    order: MoveOrder,
    score: Score<N>,
    ways: Vec<Way>,
    /// By tile. A hash is the sum of each tile's key times its cell's.
    keys: [u64; N],
    goal: ([u8; N], u64),
    layer: Vec<Node<N>>,
    spare: Vec<Node<N>>,
    /// The low half of recent boards' hashes, by their top bits.
    seen: Vec<u32>,
    history: History,
    best: (i32, Position),
    has_arrived: bool,
    /// The layers that have dropped boards since the best one.
    fruitless: usize,
}

/// The most boards in a layer of some width.
pub fn capacity(width: usize) -> usize {
    width.saturating_add(width / 4)
}

/// The bytes of a board in a layer, whose cells take so many.
pub fn node_bytes(cells: usize) -> usize {
    cells + size_of::<Node<0>>()
}

/// The rating that so many of these reach.
fn worst_of_best(children: &[Candidate], wanted: usize) -> i32 {
    if children.len() <= wanted {
        return i32::MAX;
    }
    let mut ratings: Vec<i32> = children.iter().map(|child| child.rating).collect();
    *ratings.select_nth_unstable(wanted - 1).1
}

/// A number that looks random: SplitMix64's `nth`.
fn key(nth: usize) -> u64 {
    let z = (nth as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}

/// The blank's key, `key(0)`, is 0.
fn cell_key(cell: usize) -> u64 {
    key(Shape::MOST_CELLS + cell)
}

fn hash(board: &Board) -> u64 {
    let term = |(cell, &tile): (usize, &u8)| key(tile.into()).wrapping_mul(cell_key(cell));
    board.cells().iter().enumerate().map(term).fold(0, u64::wrapping_add)
}

/// Lists of the ways on from each cell after each last move, end to end; and the start's list.
fn ways(start: &Board, order: MoveOrder) -> (Vec<Way>, Range<u16>) {
    const NO_MOVE: usize = Move::ALL.len();
    let (mut ways, mut lists) = (Vec::new(), Vec::new());
    for blank in 0..start.shape().cells() {
        let all = order.0.map(|step| ScoredSlide::new(start.shape(), blank, step));
        for last in 0..=NO_MOVE {
            let first = ways.len() as u16;
            ways.extend(all.iter().flatten().filter(|it| it.step.opposite() as usize != last));
            lists.push(first..ways.len() as u16);
        }
    }
    let list = |blank: usize, last: usize| lists[(NO_MOVE + 1) * blank + last].clone();
    let way = |slide: ScoredSlide| Way {
        slide,
        rehash: cell_key(slide.to.into()).wrapping_sub(cell_key(slide.from.into())),
        onward: list(slide.from.into(), slide.step as usize),
    };
    (ways.into_iter().map(way).collect(), list(start.blank(), NO_MOVE))
}

impl<const N: usize> Beam<N> {
    pub fn new(start: &Board, goal: &Board, order: MoveOrder, variant: usize) -> Self {
        let (ways, first) = ways(start, order);
        // Only the start can have four ways, so it stands twice, with some of them each time.
        let root = |ways| Node { cells: Cells::of(start), hash: hash(start), score: 0, ways };
        Self {
            shape: start.shape(),
            order,
            score: Score::new(goal, variant),
            ways,
            keys: std::array::from_fn(key),
            goal: (Cells::of(goal), hash(goal)),
            layer: vec![root(first.start..first.start + 2), root(first.start + 2..first.end)],
            spare: Vec::new(),
            seen: Vec::new(),
            history: History::default(),
            best: (0, Position::default()),
            has_arrived: start == goal,
            fruitless: 0,
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Whether it has reached the goal, has no board left, or has gone so many layers in vain.
    pub fn has_ended(&self, patience: usize) -> bool {
        self.has_arrived || self.layer.is_empty() || self.fruitless > patience
    }

    /// The moves to the goal, or else to the board with the best score so far.
    pub fn best_path(&self) -> Vec<Move> {
        self.history.path(self.best.1, self.order)
    }

    /// Makes the next layer, of about `width` boards. After an error, only its path is of use.
    #[inline(never)]
    pub fn advance(&mut self, width: usize, meter: &mut Meter) -> Result<(), Cutoff> {
        let (len, depth) = (self.layer.len(), self.history.depth());
        // A layer of one block is its own sample.
        let sampled = (len > BLOCK).then(|| self.worst_by_sample(width));
        let (most, mut next) = (capacity(width).min(3 * len), std::mem::take(&mut self.spare));
        next.clear();
        let reserved = next.try_reserve_exact(most).and_then(|()| self.history.begin_layer(len));
        reserved.map_err(|_| Cutoff::OutOfMemory)?;
        let slots = (4 * most).next_power_of_two().clamp(1024, MOST_SLOTS);
        if self.seen.len() < slots {
            self.seen = vec![0; slots];
        }
        self.fruitless += usize::from(3 * len > width);

        let (mut candidates, mut hashes) = ([Candidate::default(); 3 * BLOCK], [0; 3 * BLOCK]);
        for block in (0..len).step_by(BLOCK).map(|first| first..len.min(first + BLOCK)) {
            // The start counts once.
            let boards = if depth == 0 { 0..1 } else { block.clone() };
            let frontier = if depth == 0 { 1 } else { len };
            meter.expand_many(boards.len(), frontier)?;
            meter.trace(boards.map(|nth| self.layer[nth].cells.board(self.shape)), depth, frontier);

            let count = self.rate_children(block, &mut candidates);
            meter.generate_many(count);
            let worst = sampled.unwrap_or_else(|| worst_of_best(&candidates[..count], width));
            let mut kept = 0;
            for nth in 0..count {
                let candidate = candidates[nth];
                candidates[kept] = candidate;
                kept += usize::from(candidate.rating <= worst);
            }
            let kept = self.keep_new(&mut candidates[..kept], &mut hashes).min(most - next.len());
            self.make(&candidates[..kept], &hashes, &mut next);
            if self.has_arrived {
                break;
            }
        }
        self.spare = std::mem::replace(&mut self.layer, next);
        Ok(())
    }

    /// The rating that about `width` children reach, to judge by those of some parents.
    fn worst_by_sample(&self, width: usize) -> i32 {
        let len = self.layer.len();
        if 3 * len <= width {
            return i32::MAX;
        }
        let parents = (0..len).step_by((len / (len / 16).clamp(64, 1024)).max(1));
        let wanted = (width as u64 * parents.len() as u64).div_ceil(len as u64) as usize;
        let mut sample = vec![Candidate::default(); 3 * parents.len()];
        let count = self.rate_children(parents, &mut sample);
        worst_of_best(&sample[..count], wanted)
    }

    /// Returns their number. `children` has room for three of each parent.
    #[inline(always)]
    fn rate_children(
        &self,
        parents: impl Iterator<Item = usize>,
        children: &mut [Candidate],
    ) -> usize {
        let mut count = 0;
        for parent in parents {
            // Writing three and keeping fewer takes no branch.
            let Range { start, end } = self.layer[parent].ways;
            for (child, way) in children[count..count + 3].iter_mut().zip(u32::from(start)..) {
                (child.parent, child.way) = (parent as u32, way);
            }
            count += usize::from(end - start);
        }
        for child in &mut children[..count] {
            let (node, way) = self.origin(child);
            let (change, ahead) = self.score.change(&node.cells, &way.slide);
            (child.score, child.rating) = (node.score + change, node.score + change + ahead);
        }
        count
    }

    #[inline(always)]
    fn origin(&self, child: &Candidate) -> (&Node<N>, &Way) {
        (&self.layer[child.parent as usize], &self.ways[child.way as usize])
    }

    /// Moves those that have not been seen lately to the front, and returns their number.
    #[inline(always)]
    fn keep_new(&mut self, children: &mut [Candidate], hashes: &mut [u64]) -> usize {
        let shift = u64::BITS - self.seen.len().ilog2();
        for (child, hash) in children.iter().zip(&mut *hashes) {
            let (node, way) = self.origin(child);
            let tile = usize::from(node.cells[usize::from(way.slide.from) % N]);
            *hash = node.hash.wrapping_add(self.keys[tile % N].wrapping_mul(way.rehash));
            prefetch(&self.seen, (*hash >> shift) as usize);
        }
        let mut kept = 0;
        for nth in 0..children.len() {
            let hash = hashes[nth];
            let before = std::mem::replace(&mut self.seen[(hash >> shift) as usize], hash as u32);
            (children[kept], hashes[kept]) = (children[nth], hash);
            kept += usize::from(before != hash as u32);
        }
        kept
    }

    #[inline(always)]
    fn make(&mut self, children: &[Candidate], hashes: &[u64], next: &mut Vec<Node<N>>) {
        let (first, depth) = (next.len(), self.history.depth());
        next.extend(children.iter().map(|child| self.origin(child).0.clone()));
        for (nth, (child, &hash)) in (first..).zip(children.iter().zip(hashes)) {
            let (node, Way { slide, onward, .. }) =
                (&mut next[nth], &self.ways[child.way as usize]);
            node.cells.swap(usize::from(slide.from) % N, usize::from(slide.to) % N);
            (node.hash, node.score, node.ways) = (hash, child.score, onward.clone());
            self.history.keep(child.parent as usize, slide.step);

            self.has_arrived = hash == self.goal.1 && node.cells == self.goal.0;
            if self.has_arrived || child.score < self.best.0 {
                (self.best, self.fruitless) = ((child.score, Position { depth, nth }), 0);
            }
            if self.has_arrived {
                return;
            }
        }
    }
}
