//! Spells answers without a branch on their outcome, which is a coin toss on random boards.
//!
//! It takes any style of the form `text {case} text {moves} text`, where the texts are short and
//! may hold `{length}`. Every text is prepared for every length, and stored 32 bytes at a time.

use crate::puzzle::Order;
use crate::table::Path;
use crate::text::{Format, Piece, Style, Template};

const WIDTH: usize = 32;
/// Offsets within an answer fit in a byte, so a window of this size needs no bounds checks.
const WINDOW: usize = 256 + WIDTH;

#[derive(Clone, Copy, Default)]
struct Snippet {
    bytes: [u8; WIDTH],
    len: u8,
}

/// The answer for paths of one length.
#[derive(Clone, Copy, Default)]
struct Slot {
    before_case: Snippet,
    before_moves: Snippet,
    after_moves: Snippet,
    has_case: bool,
    moves: u8,
}

pub struct Stencil {
    slots: [Slot; Path::LONGEST + 2],
    has_case: bool,
    has_moves: bool,
    longest: usize,
    /// The letter for each of a path's codes.
    pub letters: [u8; 4],
}

impl Slot {
    fn new(template: &Template, gap: &str, length: usize) -> Option<Self> {
        let (mut slot, mut text, mut has_moves) = (Self::default(), String::from(gap), false);
        let cut = |text: &mut String| {
            let mut bytes = [0; WIDTH];
            bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
            Some(Snippet { bytes, len: std::mem::take(text).len() as u8 })
        };
        for piece in template.pieces() {
            match piece {
                Piece::Text(more) => text += more,
                Piece::Length => text += &length.to_string(),
                Piece::Case if !slot.has_case && !has_moves => {
                    (slot.before_case, slot.has_case) = (cut(&mut text)?, true)
                }
                Piece::Moves { .. } if !has_moves => {
                    (slot.before_moves, slot.moves, has_moves) =
                        (cut(&mut text)?, length as u8, true)
                }
                _ => return None,
            }
        }
        slot.after_moves = cut(&mut (text + "\n"))?;
        Some(slot)
    }
}

impl Stencil {
    pub fn new(style: &Style, order: Order, max_moves: Option<usize>) -> Option<Self> {
        let Format::Template(solved) = &style.format else { return None };
        let most = max_moves.unwrap_or(usize::MAX).min(Path::LONGEST);
        let mut slots = [Slot::default(); Path::LONGEST + 2];
        for (length, slot) in slots.iter_mut().enumerate() {
            *slot = Slot::new(
                if length <= most { solved } else { &style.unsolvable },
                style.gap(),
                length,
            )?;
        }
        let capitals = solved.pieces().contains(&Piece::Moves { capitals: true });
        let len = |slot: &Slot| {
            let digits = if slot.has_case { u64::MAX.ilog10() as u8 + 1 } else { 0 };
            usize::from(
                slot.before_case.len
                    + digits
                    + slot.before_moves.len
                    + slot.moves
                    + slot.after_moves.len,
            )
        };
        Some(Self {
            has_case: slots.iter().any(|slot| slot.has_case),
            has_moves: slots.iter().any(|slot| slot.moves > 0 || slot.before_moves.len > 0),
            longest: slots.iter().map(len).max()?,
            letters: order.0.map(|step| Piece::letter(step, style.letters, capitals)),
            slots,
        })
    }

    /// Appends an answer for each path. `letters` spells [`Path::codes`].
    #[inline(always)]
    pub fn spell(
        &self,
        paths: &[Path],
        first_case: u64,
        out: &mut Vec<u8>,
        letters: impl Fn(u64) -> [u8; WIDTH],
    ) {
        let mut end = out.len();
        out.resize(end + paths.len() * self.longest + WINDOW, 0);
        let buffer = out.as_mut_slice();
        for (path, case) in paths.iter().zip(first_case..) {
            let slot = &self.slots[path.len()];
            let (window, mut at) = (&mut buffer[end..end + WINDOW], 0u8);
            let mut put = |bytes: &[u8], len: u8| {
                window[usize::from(at)..][..bytes.len()].copy_from_slice(bytes);
                at = at.wrapping_add(len);
            };
            if self.has_case {
                put(&slot.before_case.bytes, slot.before_case.len);
                let mut digits = itoa::Buffer::new();
                let digits = digits.format(case).as_bytes();
                put(digits, digits.len() as u8 * u8::from(slot.has_case));
            }
            if self.has_moves {
                put(&slot.before_moves.bytes, slot.before_moves.len);
                put(&letters(path.codes()), slot.moves);
            }
            put(&slot.after_moves.bytes, slot.after_moves.len);
            end += usize::from(at);
        }
        out.truncate(end);
    }
}
