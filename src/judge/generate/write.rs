//! Writes whole inputs: any cases, distinct ones, or all of them.

use super::{GenError, Generator, choose};
use crate::judge::Problem;
use crate::judge::form::CaseTemplate;
use crate::puzzle::{Board, Packed, Renaming};
use rustc_hash::FxHashSet;
use std::io::Write;

const BLOCK: usize = 128 << 10;
/// Any range that is too wide to list has more boards than this, but how many more is not known.
const MOST_DISTINCT_FROM_WALKS: u64 = 100_000;

impl Generator<'_> {
    /// The lengths of the strata, if they are all listed.
    fn lens(&self) -> Option<Vec<usize>> {
        self.strata.iter().map(|stratum| stratum.pool.len()).collect()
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
        let lens = self.lens().filter(|_| !problem.has_goal_per_case());
        if let Some(lens) = lens
            .as_ref()
            .filter(|lens| !self.distinct && (lens.iter().sum::<usize>() as u64) < count)
            && let Some(template) = problem.case_template()
        {
            return self.write_by_template(lens, &template, count, out);
        }
        match lens {
            Some(lens) if self.distinct => {
                let mut used: Vec<Vec<bool>> = lens.iter().map(|&len| vec![false; len]).collect();
                write_each(problem, count, out, |text| {
                    let mut choices = std::iter::repeat_with(|| self.choose());
                    let fresh = choices
                        .find(|&(stratum, nth)| !std::mem::replace(&mut used[stratum][nth], true));
                    self.case(fresh.expect("the choices never end"))
                        .map(|case| problem.write_case(text, &case))
                })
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

    /// Gives the same cases as drawing them one by one, from a list small enough to stay in cache.
    fn write_by_template(
        &mut self,
        lens: &[usize],
        template: &CaseTemplate,
        count: u64,
        out: &mut impl Write,
    ) -> Result<(), GenError> {
        let mut lists = Vec::new();
        for (stratum, &len) in lens.iter().enumerate() {
            let packed = |nth| self.case((stratum, nth)).map(|(start, _)| Packed::from(&start));
            lists.push((0..len).map(packed).collect::<Result<Vec<_>, _>>()?);
        }
        out.write_all(&self.problem.opening(count))?;
        let per_block = BLOCK / template.model.len();
        let (mut chosen, mut text) = (Vec::new(), template.model.repeat(per_block));
        for done in (0..count).step_by(per_block) {
            let draw = |_| {
                let (stratum, nth) =
                    choose(&mut self.random, lens.len(), |stratum| Some(lens[stratum]));
                lists[stratum][nth]
            };
            chosen.clear();
            chosen.extend((done..count).take(per_block).map(draw));
            for (case, &board) in text.chunks_exact_mut(template.model.len()).zip(&chosen) {
                template.fill(case, board);
            }
            out.write_all(&text[..chosen.len() * template.model.len()])?;
        }
        Ok(())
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
            .flat_map(|(stratum, len)| (0..len).map(move |nth| (stratum, nth)));
        let mut choices =
            choices.flat_map(|choice| (0..namings).map(move |naming| (choice, naming)));
        write_each(problem, count, out, |text| {
            let (choice, naming) = choices.next().expect("they have been counted");
            let (start, goal) = self.case(choice)?;
            let named = Board::from_tiles(goal.shape(), goal.permuted_tiles(naming), goal.blank());
            problem.write_case(text, &(Renaming::new(&goal, &named).board(&start), named));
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
