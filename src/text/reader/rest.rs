//! The reader between two cases. That is where a faster way of reading may take over.

use super::Item;
use super::lists::Lists;
use super::stages::Stages;
use crate::puzzle::{Grid, Size};
use crate::text::cells::{Cell, cells};
use crate::text::words::{Starts, words};

/// Brackets and quotes just before a case belong to it.
const OPENERS: [char; 4] = ['[', '(', '"', '\''];

/// All that the cases so far have left behind. From equal states, the same text reads the same,
/// so whatever a stage remembers between cases must be here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RestingState {
    size: Option<Size>,
    /// One that was labelled before its starts.
    goal: Option<Grid>,
    after_drawing: bool,
    /// Between cases, this matters only to a reader that keeps going.
    after_empty_line: bool,
    has_labelled_start: bool,
    has_read_words: bool,
    has_own_goals: bool,
    in_lines: bool,
}

impl Stages {
    pub fn rest(&self) -> Option<RestingState> {
        let (parser, queue) = (&self.parser, &self.parser.assembler.queue);
        if !parser.is_between_cases() || !self.hold_no_text() || queue.first_hint().is_some() {
            return None;
        }
        Some(RestingState {
            size: parser.size,
            goal: queue.pairing.rest()?.cloned(),
            after_drawing: self.drawing.remembers_line(),
            after_empty_line: parser.after_empty_line && parser.assembler.keep_going,
            has_labelled_start: self.filter.has_labelled_start,
            has_read_words: parser.has_read_words,
            has_own_goals: queue.pairing.has_own_goals,
            in_lines: parser.assembler.in_lines,
        })
    }

    /// Comes to rest within a long line. `part` has just been taken, and the cells after its last
    /// case are to be read again with the next part. Returns how many bytes that is.
    pub fn give_back(&mut self, part: &[u8]) -> Option<usize> {
        #[cfg(feature = "judge")]
        if self.records.0.is_between_objects() {
            return Some(0);
        }
        let (size, alphabet) = (self.parser.size?, &self.parser.syntax.alphabet);
        let assembler = &mut self.parser.assembler;
        // With no case from this part, the next would be the same again.
        assembler.queue.items.back().filter(|item| matches!(item, Item::Case(_)))?;
        let (text, mut from) = (str::from_utf8(part).ok()?, 0);
        let are_last_words = |pending: &[Cell]| {
            let count = pending.iter().filter(|cell| cell.starts != Starts::Nothing).count();
            let all = words(text, alphabet);
            let [first, ..] = all[all.len().saturating_sub(count)..] else { return false };
            from = text[..first.text.as_ptr().addr() - text.as_ptr().addr()]
                .trim_end_matches(OPENERS)
                .len();
            let again = cells(&words(&text[from..], alphabet), size.cells(), alphabet);
            from > 0 && again.iter().map(|cell| cell.tile).eq(pending.iter().map(|cell| cell.tile))
        };
        assembler.drop_pending(are_last_words).then(|| {
            self.lists = Lists::default();
            part.len() - from
        })
    }
}
