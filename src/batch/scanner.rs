//! Reads cases in the reader's stead, wherever they repeat a layout.

use super::cases::Cases;
use super::learn::{Family, Sample};
use super::plan::{Plan, Planner};
use crate::kernel::{Cells, Kernels, Layout, Scan, Tidy, WINDOW};
use crate::text::lines::{Lines, Unread, part_len};
use crate::text::{Example, MARGIN, Reader, State};
use std::io::Read;
use std::sync::Arc;

/// No layout is learnt with less text than this to come, and layouts are compared on this much.
const MIN_AHEAD: usize = 256;
const LOOKAHEAD: usize = 4096;
/// The most cases that the reader reads between two tries to learn. The number doubles from 2.
const MAX_PATIENCE: u64 = 1 << 14;
const MAX_LAYOUTS: usize = 8;

struct Known {
    layouts: Vec<Layout>,
    family: Family,
    /// The layouts hold only where the reader is in this state.
    state: State,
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
    fn update(&mut self, lines: &Lines<impl Read>, cells: &Cells, kernels: Kernels) -> [usize; 2] {
        let unread = lines.unread().bytes;
        if (self.source.0, &self.source.1) != (lines.arrived, cells) || self.len < unread.len() {
            kernels.tidy(unread, cells, &mut self.tidy);
            (self.len, self.source) = (unread.len(), (lines.arrived, cells.clone()));
        }
        [self.len - unread.len(), self.tidy.kept_of(self.len - unread.len())]
    }
}

impl Scanner {
    /// Takes the cases that come next and fit a layout, if there are any.
    pub fn scan(&mut self, reader: &mut Reader<impl Read>, planner: &Planner) -> Option<Cases> {
        reader.state()?;
        if let Some(example) = reader.example.take() {
            self.learn(example, reader.lines.unread().bytes, planner);
        }
        let cases = self.take(reader);
        self.last_run = cases.as_ref().map_or(self.last_run / 2, |cases| cases.count);
        let has_text = reader.lines.unread().bytes.len() >= MIN_AHEAD;
        if cases.is_none() && self.missed > self.patience && has_text {
            (self.missed, self.patience) = (0, (2 * self.patience).clamp(2, MAX_PATIENCE));
            reader.trace();
        }
        cases
    }

    fn take(&mut self, reader: &mut Reader<impl Read>) -> Option<Cases> {
        let Known { layouts, family, plan, .. } =
            self.known.as_ref().filter(|known| reader.state() == Some(&known.state))?;
        let (lines, unread) = (&reader.lines, reader.lines.unread());
        let (text, offsets) = match &family.tidying {
            None => (unread.bytes, None),
            Some(cells) => {
                let [original, tidy] = self.tidied.update(lines, cells, plan.kernels);
                (&self.tidied.tidy.text()[tidy..], Some((original, tidy)))
            }
        };
        let most = reader.cases_left().try_into().unwrap_or(usize::MAX);
        plan.kernels.scan(layouts, text, most, &mut self.scan);

        let ends = &self.scan.ends;
        let original = |&end: &u32| match offsets {
            Some((original, tidy)) => self.tidied.tidy.original_of(tidy + end as usize) - original,
            None => end as usize,
        };
        let ends_line = |&end: &u32| text[end as usize - 1] == family.line_end;
        let count = match ends.iter().rposition(ends_line) {
            _ if !family.shares_lines => ends.len().saturating_sub(family.looks_ahead.into()),
            Some(last) => last + 1,
            None => whole_parts(unread, ends, original),
        };
        let end = ends[..count].last()?;
        let lines_in =
            |end: u32| memchr::memchr_iter(family.line_end, &text[..end as usize]).count();
        let is_uniform = offsets.is_none() && layouts.len() == 1;
        let line_count = if is_uniform { count * lines_in(ends[0]) } else { lines_in(*end) };
        let (is_within_line, len) = (!ends_line(end), original(end));
        let len = if family.shares_lines && is_within_line { next_word(unread, len) } else { len };
        let first = reader.pass_over(count as u64, |unread| Unread {
            is_within_line,
            ..unread.after_lines(len, line_count as u64)
        });
        Some(Cases::new(plan.clone(), first, count, std::mem::take(&mut self.scan.cells)))
    }

    /// Keeps the example's layout that fits most of the text to come. It joins those of its family,
    /// or replaces another family that has been doing worse.
    fn learn(&mut self, example: Example, text: &[u8], planner: &Planner) -> Option<()> {
        let (kernels, syntax) = (planner.fast_path.kernels, planner.syntax);
        let goals_may_vary = syntax.goals.is_none() || syntax.has_goal_per_case();
        let mut best: Option<(usize, Vec<Layout>, Family)> = None;
        if example.case.start.cells().len() > crate::kernel::MOST_CELLS {
            return None;
        }
        for (layout, family) in Sample::of(&example)?.layouts(goals_may_vary, kernels) {
            let is_kin = |known: &&Known| known.state == example.state && known.family == family;
            let kin = self.known.as_ref().filter(is_kin);
            let others = kin.iter().flat_map(|known| &known.layouts).cloned();
            let layouts: Vec<_> = [layout].into_iter().chain(others).take(MAX_LAYOUTS).collect();
            let cases = fit(&layouts, &family, &text[..text.len().min(LOOKAHEAD)], kernels);
            // The example itself is a case that fits.
            let to_beat = if kin.is_some() { 0 } else { self.last_run };
            if cases.saturating_add(1) > best.as_ref().map_or(to_beat, |best| best.0.max(to_beat)) {
                best = Some((cases.saturating_add(1), layouts, family));
            }
            if cases == usize::MAX {
                break;
            }
        }
        let (_, layouts, family) = best?;
        let plan = planner.plan(family.size, family.goal.as_ref())?;
        self.known = Some(Known { layouts, family, state: example.state, plan });
        Some(())
    }
}

/// How many cases the reader would take from the parts of a long line that wholly fit. It takes
/// from each part those that end before its margin, so the next part starts at the same byte
/// whichever of the two has read this one.
fn whole_parts(unread: Unread, ends: &[u32], original: impl Fn(&u32) -> usize) -> usize {
    let (mut count, mut from) = (0, 0);
    let mut len = part_len(unread.is_within_line);
    while ends.last().is_some_and(|last| original(last) >= from + len) {
        let max_start = from + len - MARGIN;
        let taken = ends.partition_point(|end| next_word(unread, original(end)) <= max_start);
        if taken <= count {
            break;
        }
        (count, from, len) = (taken, next_word(unread, original(&ends[taken - 1])), part_len(true));
    }
    count
}

fn next_word(unread: Unread, from: usize) -> usize {
    from + unread.bytes[from..].iter().take_while(|byte| b" \t".contains(byte)).count()
}

/// How many cases at the start of some text fit the layouts, or the greatest number if all do.
fn fit(layouts: &[Layout], family: &Family, text: &[u8], kernels: Kernels) -> usize {
    let (mut tidy, mut scan) = (Tidy::default(), Scan::default());
    family.tidying.iter().for_each(|cells| kernels.tidy(text, cells, &mut tidy));
    let text = if family.tidying.is_some() { tidy.text() } else { text };
    kernels.scan(layouts, text, usize::MAX, &mut scan);
    let [first, _, .., last] = scan.ends[..] else { return scan.ends.len() };
    // If no more is left than two cases and what a scan always leaves, the text ran out.
    let fits_all = text.len() - last as usize <= 2 * first as usize + WINDOW;
    if fits_all { usize::MAX } else { scan.ends.len() }
}
