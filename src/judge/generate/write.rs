//! Writes whole inputs: any cases, distinct ones, or all of them.

use super::{GenError, Generator};
use crate::judge::Problem;

use rustc_hash::FxHashSet;
use std::io::Write;

const BLOCK: usize = 128 << 10;
/// Lists up to this long are written out once, and then copied from, when many cases are wanted.
const MOST_PREPARED: usize = 400_000;
/// Any range that is too wide to list has more boards than this, but how many more is not known.
const MOST_DISTINCT_FROM_WALKS: u64 = 100_000;

impl Generator<'_> {
    /// The lengths of the decks, if they are all listed.
    fn lens(&self) -> Option<Vec<usize>> {
        self.decks.iter().map(|deck| deck.pool.len()).collect()
    }

    /// Refuses a count that cannot be met.
    pub fn ensure_enough(&self, count: u64) -> Result<(), GenError> {
        let limit = match self.count() {
            _ if !self.distinct => return Ok(()),
            Some(exist) if count > exist => {
                format!("there {} only {exist}", if exist == 1 { "is" } else { "are" })
            }
            None if count > MOST_DISTINCT_FROM_WALKS && !self.is_uniform() => {
                format!(
                    "more than {MOST_DISTINCT_FROM_WALKS} are too costly to promise at this distance"
                )
            }
            _ => return Ok(()),
        };
        Err(GenError::Impossible(format!("{count} distinct cases were asked for, but {limit}")))
    }

    /// Writes an input of `count` random cases, of which there are enough.
    pub fn write(&mut self, count: u64, out: &mut impl Write) -> Result<(), GenError> {
        let problem = self.problem;
        match self.lens().filter(|_| !self.has_goal_per_case()) {
            Some(lens) if self.distinct => {
                let mut used: Vec<Vec<bool>> = lens.iter().map(|&len| vec![false; len]).collect();
                write_each(problem, count, out, |text| {
                    let mut choices = std::iter::repeat_with(|| self.choose());
                    let fresh =
                        choices.find(|&(deck, nth)| !std::mem::replace(&mut used[deck][nth], true));
                    self.case(fresh.expect("the choices never end"))
                        .map(|case| problem.write_case(text, &case))
                })
            }
            Some(lens) if lens.iter().sum::<usize>() < MOST_PREPARED.min(count as usize) => {
                self.write_copies(&lens, count, out)
            }
            _ if self.distinct => {
                let mut seen = FxHashSet::default();
                write_each(problem, count, out, |text| {
                    loop {
                        let case = self.draw()?;
                        if seen.insert([case.0.cells(), case.1.cells()].concat()) {
                            problem.write_case(text, &case);
                            return Ok(());
                        }
                    }
                })
            }
            _ => write_each(problem, count, out, |text| {
                self.draw().map(|case| problem.write_case(text, &case))
            }),
        }
    }

    /// Gives the same cases as drawing them one by one. Cases of one shape are equally long.
    fn write_copies(
        &mut self,
        lens: &[usize],
        count: u64,
        out: &mut impl Write,
    ) -> Result<(), GenError> {
        let mut prepared = vec![Vec::new(); lens.len()];
        for (deck, text) in prepared.iter_mut().enumerate() {
            for nth in 0..lens[deck] {
                self.problem.write_case(text, &self.case((deck, nth))?);
            }
        }
        let width = prepared[0].len() / lens[0];
        write_each(self.problem, count, out, |text| {
            let (deck, nth) = self.choose();
            text.extend_from_slice(&prepared[deck][nth * width..][..width]);
            Ok(())
        })
    }

    /// Writes an input of every case, nearest first.
    pub fn write_all(&mut self, out: &mut impl Write) -> Result<(), GenError> {
        let (Some(lens), Some(count)) =
            (self.lens(), self.count().filter(|&count| count <= u32::MAX.into()))
        else {
            let number = self.count().map(|count| format!(" ({count})")).unwrap_or_default();
            return Err(GenError::Impossible(format!(
                "there are too many such cases for --all{number}; use -n"
            )));
        };
        let (problem, namings) = (self.problem, self.namings());
        let choices = lens
            .into_iter()
            .enumerate()
            .flat_map(|(deck, len)| (0..len).map(move |nth| (deck, nth)));
        let mut choices =
            choices.flat_map(|choice| (0..namings).map(move |naming| (choice, naming)));
        write_each(problem, count, out, |text| {
            let (choice, naming) = choices.next().expect("they have been counted");
            let (start, goal) = self.case(choice)?;
            let named = goal.with_tiles_in_order(naming);
            problem.write_case(text, &(start.renamed(&goal, &named), named));
            Ok(())
        })
    }
}

fn write_each(
    problem: &Problem,
    count: u64,
    out: &mut impl Write,
    mut write_case: impl FnMut(&mut Vec<u8>) -> Result<(), GenError>,
) -> Result<(), GenError> {
    let mut text = problem.opening(count);
    for _ in 0..count {
        write_case(&mut text)?;
        if text.len() >= BLOCK {
            out.write_all(&text)?;
            text.clear();
        }
    }
    Ok(out.write_all(&text)?)
}
