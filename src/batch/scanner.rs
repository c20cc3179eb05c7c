//! Reads cases in the reader's stead, wherever they repeat a layout.

use super::cases::Cases;
use super::example::Spelling;
use super::learn::{Family, Sample};
use super::plan::{Plan, Planner};
use crate::kernel::{Cells, Kernels, Layout, Scan, Tidy, WINDOW};
use crate::text::{Lines, Reader, RestingState};
use std::io::Read;
use std::sync::Arc;

/// No layout is learnt with less text than this to come, and layouts are compared on this much.
const LEAST_AHEAD: usize = 256;
const LOOKAHEAD: usize = 4096;
/// The most cases that the reader reads between two tries to learn. The number doubles from 2.
const MOST_PATIENCE: u64 = 1 << 14;
const MOST_LAYOUTS: usize = 8;
/// On a line of many boards, a slip shows only in the boards after it. So this many before the first
/// that does not fit are left to the reader, where the line is too long to leave all of it.
const MARGIN: usize = 256;

struct Known {
    layouts: Vec<Layout>,
    family: Family,
    /// The layouts hold only where the reader is in this state.
    rest: RestingState,
    plan: Arc<Plan>,
}

#[derive(Default)]
pub struct Scanner {
    known: Option<Known>,
    /// The cases that the reader has read since the last try to learn, and how many make the next due.
    pub missed: u64,
    patience: u64,
    /// The length of the last run of cases, halved at each miss since.
    last_run: usize,
    scan: Scan,
    tidied: Tidied,
}

/// The tidy form of the unread text, which serves until more arrives.
#[derive(Default)]
struct Tidied {
    tidy: Tidy,
    /// It was made of the last so many of the bytes that had arrived, with these cells.
    len: usize,
    source: (u64, Cells),
}

impl Tidied {
    /// Returns where the unread text starts: in the original, and in the tidy form.
    fn update(
        &mut self,
        lines: &Lines<impl Read>,
        cells: &Cells,
        kernels: Kernels,
    ) -> (usize, usize) {
        let unread = lines.unread();
        if (self.source.0, &self.source.1) != (lines.arrived(), cells) || self.len < unread.len() {
            kernels.tidy(unread, cells, &mut self.tidy);
            (self.len, self.source) = (unread.len(), (lines.arrived(), cells.clone()));
        }
        (self.len - unread.len(), self.tidy.kept_of(self.len - unread.len()))
    }
}

impl Scanner {
    /// Takes the cases that come next and fit a layout, if there are any.
    pub fn scan(&mut self, reader: &mut Reader<impl Read>, planner: &Planner) -> Option<Cases> {
        let is_due = self.missed > self.patience && reader.lines().unread().len() >= LEAST_AHEAD;
        let rest = (is_due || self.known.is_some()).then(|| reader.rest()).flatten()?;
        let cases = self.take(reader, &rest);
        if cases.is_some() || !is_due {
            self.last_run = cases.as_ref().map_or(self.last_run / 2, |cases| cases.count);
            return cases;
        }
        (self.missed, self.patience) = (0, (2 * self.patience).clamp(2, MOST_PATIENCE));
        self.learn(reader, &rest, planner)?;
        self.take(reader, &rest)
    }

    fn take(&mut self, reader: &mut Reader<impl Read>, rest: &RestingState) -> Option<Cases> {
        let Known { layouts, family, plan, .. } =
            self.known.as_ref().filter(|known| known.rest == *rest)?;
        let lines = reader.lines();
        let (text, offsets) = match &family.spelling {
            Spelling::Raw => (lines.unread(), None),
            Spelling::Tidy(cells) => {
                let (original, tidy) = self.tidied.update(lines, cells, plan.kernels);
                (&self.tidied.tidy.text()[tidy..], Some((original, tidy)))
            }
        };
        let most = reader.cases_left().try_into().unwrap_or(usize::MAX);
        plan.kernels.scan(layouts, text, most, &mut self.scan);

        let ends = &self.scan.ends;
        let count = match ends.iter().rposition(|&end| text[end as usize - 1] == family.line_end) {
            Some(last) => last + 1,
            None if family.shares_lines && lines.is_at_long_line() => {
                ends.len().saturating_sub(MARGIN)
            }
            None => 0,
        };
        let end = *ends[..count].last()? as usize;
        let lines_in = |end: usize| memchr::memchr_iter(family.line_end, &text[..end]).count();
        let (bytes, line_count) = match offsets {
            Some((original, tidy)) => {
                (self.tidied.tidy.original_of(tidy + end) - original, lines_in(end))
            }
            None if layouts.len() == 1 => (end, count * lines_in(ends[0] as usize)),
            None => (end, lines_in(end)),
        };
        let first = reader.pass_over(count as u64, bytes, line_count as u64);
        Some(Cases::new(plan.clone(), first, count, std::mem::take(&mut self.scan.cells)))
    }

    /// Learns the next case's layout in the way that fits most of the text to come. It joins those of
    /// its family, or replaces another family that has been doing worse.
    fn learn(
        &mut self,
        reader: &Reader<impl Read>,
        rest: &RestingState,
        planner: &Planner,
    ) -> Option<()> {
        let (text, kernels) = (reader.lines().unread(), planner.fast_path.kernels);
        let (alphabet, trial) = (&planner.syntax.alphabet, &mut reader.trial());
        let sample = Sample::of(text, trial)?;
        let mut best: Option<(usize, Vec<Layout>, Family)> = None;
        for (spelling, has_goals) in
            sample.spellings(alphabet).flat_map(|it| [(it.clone(), false), (it, true)])
        {
            let Some((layout, family)) =
                sample.learn(&spelling, has_goals, alphabet, kernels, trial)
            else {
                continue;
            };
            let kin =
                self.known.as_ref().filter(|known| known.rest == *rest && known.family == family);
            let others = kin.iter().flat_map(|known| &known.layouts).cloned();
            let layouts: Vec<_> = [layout].into_iter().chain(others).take(MOST_LAYOUTS).collect();
            let cases = fit(&layouts, &spelling, &text[..text.len().min(LOOKAHEAD)], kernels);
            let to_beat = if kin.is_some() { 0 } else { self.last_run };
            if cases > best.as_ref().map_or(to_beat, |best| best.0.max(to_beat)) {
                best = Some((cases, layouts, family));
            }
            if cases == usize::MAX {
                break;
            }
        }
        let (_, layouts, family) = best?;
        let plan = planner.plan(family.size, family.goal.as_ref())?;
        self.known = Some(Known { layouts, family, rest: rest.clone(), plan });
        Some(())
    }
}

/// How many cases at the start of some text fit the layouts, or the greatest number if all do.
fn fit(layouts: &[Layout], spelling: &Spelling, text: &[u8], kernels: Kernels) -> usize {
    let (text, mut scan) = (spelling.of(text, kernels), Scan::default());
    kernels.scan(layouts, &text, usize::MAX, &mut scan);
    match scan.ends[..] {
        // What is left is no more than two cases and what a scan always leaves, so the text ran out.
        [first, _, .., last] if text.len() - last as usize <= 2 * first as usize + WINDOW => {
            usize::MAX
        }
        _ => scan.ends.len(),
    }
}
