//! Reads cases in the reader's stead, wherever they repeat a layout.

use super::cases::Cases;
use super::learn::{Learnt, Sample, Spelling};
use super::plan::{Plan, Planner};
use crate::kernel::{Column, Kernels, Tidy};
use crate::text::{Reader, Rest};
use std::io::Read;
use std::sync::Arc;

/// Layouts are compared on this much of the text to come, and none is learnt for less than the least.
const LOOKAHEAD: (usize, usize) = (256, 4096);
/// The cases that the reader reads between two tries at a better layout. It doubles each time.
const PATIENCE: (u64, u64) = (2, 1 << 14);
/// On a line of many boards, a slip shows only in the boards after it. So this many before the first
/// that does not fit are left to the reader, where the line is too long to leave all of it.
const MARGIN: usize = 256;

struct Known {
    learnt: Learnt,
    /// The layout holds only from here.
    rest: Rest,
    plan: Arc<Plan>,
}

#[derive(Default)]
pub struct Scanner {
    known: Option<Known>,
    patience: u64,
    /// The cases that the reader has read since the last try.
    pub missed: u64,
    tidy: Tidy,
    /// What it was made from: the last so many of the bytes that had arrived, in that spelling.
    tidied: Option<(usize, u64, Spelling)>,
    ends: Vec<u32>,
}

impl Scanner {
    /// Takes the cases that come next and fit the layout, if there are any.
    pub fn scan(&mut self, reader: &mut Reader<impl Read>, planner: &Planner) -> Option<Cases> {
        let is_due = self.missed > self.patience && reader.lines().unread().len() >= LOOKAHEAD.0;
        let rest = (is_due || self.known.is_some()).then(|| reader.rest()).flatten()?;
        if is_due {
            (self.missed, self.patience) = (0, (2 * self.patience).clamp(PATIENCE.0, PATIENCE.1));
            self.learn(reader, &rest, planner);
        }
        let Known { learnt, plan, .. } = self.known.as_ref().filter(|known| known.rest == rest)?;

        let (lines, kernels, mut columns) = (reader.lines(), plan.kernels, Vec::new());
        let (mut text, mut skipped) = (lines.unread(), (0, 0));
        if let Spelling::Tidy(lead) = learnt.spelling {
            let is_fresh = |&(_, arrived, spelling): &_| {
                (arrived, spelling) == (lines.arrived(), learnt.spelling)
            };
            let (len, ..) = *self.tidied.insert(
                self.tidied.filter(is_fresh).filter(|it| it.0 >= text.len()).unwrap_or_else(|| {
                    kernels.tidy(text, lead, &mut self.tidy);
                    (text.len(), lines.arrived(), learnt.spelling)
                }),
            );
            skipped = (len - text.len(), self.tidy.kept_of(len - text.len()));
            text = &self.tidy.text()[skipped.1..];
        }
        let most = reader.cases_left().try_into().unwrap_or(usize::MAX);
        kernels.scan(&learnt.layout, text, most, &mut columns, &mut self.ends);

        let count =
            match self.ends.iter().rposition(|&end| text[end as usize - 1] == learnt.line_end) {
                Some(last) => last + 1,
                None if learnt.shares_lines && lines.is_at_long_line() => {
                    self.ends.len().saturating_sub(MARGIN)
                }
                None => 0,
            };
        let end = *self.ends[..count].last()? as usize;
        let lines_in = |text: &[u8]| memchr::memchr_iter(learnt.line_end, text).count();
        let (bytes, lines) = match learnt.spelling {
            // Only a tidy layout lets the number of lines vary.
            Spelling::Raw => (end, count * lines_in(&text[..self.ends[0] as usize])),
            Spelling::Tidy(_) => {
                (self.tidy.original_of(skipped.1 + end) - skipped.0, lines_in(&text[..end]))
            }
        };
        let first = reader.pass_over(count as u64, bytes, lines as u64);
        Some(Cases::new(plan.clone(), first, count, columns))
    }

    /// Keeps the layout that fits most of the text to come: the known one, or one of the next case.
    fn learn(&mut self, reader: &Reader<impl Read>, rest: &Rest, planner: &Planner) {
        let (text, kernels) = (reader.lines().unread(), planner.fast_path.kernels);
        let text = &text[..text.len().min(LOOKAHEAD.1)];
        let mut best = self
            .known
            .as_ref()
            .filter(|known| known.rest == *rest)
            .map_or(1, |known| fit(&known.learnt, text, kernels));
        let (alphabet, trial) = (&planner.syntax.alphabet, &mut reader.trial());
        let Some(sample) = (best < usize::MAX).then(|| Sample::of(text, trial)).flatten() else {
            return;
        };

        for way in sample.spellings(alphabet).flat_map(|it| [(it, false), (it, true)]) {
            if best < usize::MAX
                && let Some(learnt) = sample.learn(way, alphabet, kernels, trial)
                && let cases = fit(&learnt, text, kernels)
                && cases > best
                && let goal = (!learnt.has_goals).then_some(&sample.case.goal)
                && let Some(plan) = planner.plan(sample.case.start.size(), goal)
            {
                (best, self.known) = (cases, Some(Known { learnt, rest: rest.clone(), plan }));
            }
        }
    }
}

/// How many cases at the start of some text fit a layout, or the greatest number if all do.
fn fit(learnt: &Learnt, text: &[u8], kernels: Kernels) -> usize {
    let (mut tidy, mut columns, mut ends) = (Tidy::default(), Vec::<Column>::new(), Vec::new());
    let text = match learnt.spelling {
        Spelling::Raw => text,
        Spelling::Tidy(lead) => {
            kernels.tidy(text, lead, &mut tidy);
            tidy.text()
        }
    };
    kernels.scan(&learnt.layout, text, usize::MAX, &mut columns, &mut ends);
    match ends[..] {
        [first, _, .., last] if text.len() - last as usize <= 2 * first as usize + 16 => usize::MAX,
        _ => ends.len(),
    }
}
