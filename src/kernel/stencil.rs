//! Spells answers without a branch on their outcome, which is a coin toss on random boards.
//!
//! It takes any style of the form `text {case} text {moves} text`, where the texts are short and
//! may hold `{length}`. The answer for each length is prepared with gaps for the case and the
//! moves, and most answers are then a single 32-byte store.

use crate::table::Path;

pub const WIDTH: usize = 32;
const GROUP: usize = 64;

type Block = [u8; WIDTH];

#[derive(Clone, Copy, Default)]
pub struct Snippet {
    bytes: Block,
    len: usize,
}

impl Snippet {
    pub fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = Block::default();
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self { bytes, len: text.len() })
    }
}

/// The answer for paths of one length.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub before_case: Snippet,
    pub has_case: bool,
    pub before_moves: Snippet,
    /// Starts with a zero for each move.
    pub body: Snippet,
    pub moves: usize,
    pub overflow: Snippet,
}

impl Slot {
    /// The most bytes outside the body.
    fn extra_len(&self) -> usize {
        let digits = if self.has_case { u64::MAX.ilog10() as usize + 1 } else { 0 };
        self.before_case.len + digits + self.before_moves.len + self.overflow.len
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Body {
    pub text: Block,
    /// 0xFF for each move.
    pub moves: Block,
}

pub struct Stencil {
    slots: [Slot; Path::LONGEST + 2],
    /// The slots' bodies again, by a path's leading zeros: those are found faster than its length.
    bodies: Box<[Body; 65]>,
    lens: [u8; 65],
    has_case: bool,
    extra_len: usize,
    /// The letter for each of a path's codes.
    pub letters: [u8; 4],
}

impl Stencil {
    /// `slots` are by length, and then that of a board with no solution.
    pub fn new(slots: [Slot; Path::LONGEST + 2], letters: [u8; 4]) -> Self {
        let by_zeros =
            |zeros: usize| &slots[Path((1u64 << 63).checked_shr(zeros as u32).unwrap_or(0)).len()];
        let body = |slot: &Slot| Body {
            text: slot.body.bytes,
            moves: std::array::from_fn(|at| if at < slot.moves { 0xFF } else { 0 }),
        };
        Self {
            bodies: Box::new(std::array::from_fn(|zeros| body(by_zeros(zeros)))),
            lens: std::array::from_fn(|zeros| by_zeros(zeros).body.len as u8),
            has_case: slots.iter().any(|slot| slot.has_case),
            extra_len: slots.iter().map(Slot::extra_len).max().unwrap_or(0),
            letters,
            slots,
        }
    }

    /// Appends an answer for each path. `fill` spells [`Path::codes`] into a body.
    #[inline(always)]
    pub fn spell(
        &self,
        paths: &[Path],
        first_case: u64,
        out: &mut Vec<u8>,
        fill: impl Fn(&Body, u64) -> Block,
    ) {
        let mut end = out.len();
        out.resize(end + paths.len() * (WIDTH + self.extra_len) + WIDTH, 0);
        let buffer = out.as_mut_slice();
        let mut put = |bytes: &[u8], len: usize| {
            buffer[end..end + bytes.len()].copy_from_slice(bytes);
            end += len;
        };
        // A load may have to wait for the address of every store before it. So a group of bodies
        // is made at fixed addresses, and then a much shorter loop moves them into place.
        let (mut bodies, mut lens) = ([Block::default(); GROUP], [0u8; GROUP]);
        for (paths, first_case) in paths.chunks(GROUP).zip((first_case..).step_by(GROUP)) {
            for ((path, body), len) in paths.iter().zip(&mut bodies).zip(&mut lens) {
                let zeros = path.0.leading_zeros() as usize;
                *body = fill(&self.bodies[zeros], path.codes());
                *len = self.lens[zeros];
            }
            let bodies = bodies[..paths.len()].iter().zip(lens.iter().map(|&len| len.into()));
            if self.extra_len == 0 {
                bodies.for_each(|(body, len)| put(body, len));
                continue;
            }
            for ((path, (body, len)), case) in paths.iter().zip(bodies).zip(first_case..) {
                let slot = &self.slots[path.len()];
                if self.has_case {
                    let mut digits = itoa::Buffer::new();
                    let digits = digits.format(case).as_bytes();
                    put(&slot.before_case.bytes, slot.before_case.len);
                    put(digits, digits.len() * usize::from(slot.has_case));
                }
                put(&slot.before_moves.bytes, slot.before_moves.len);
                put(body, len);
                put(&slot.overflow.bytes, slot.overflow.len);
            }
        }
        out.truncate(end);
    }
}
