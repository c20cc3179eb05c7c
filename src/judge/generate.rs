//! Writes inputs of random cases that a judge could really give.

use super::Problem;
use super::form::CaseTemplate;
use crate::generate::{GenerateError, Generator, Random, Solvable, Wanted};
use crate::puzzle::{GridPair, Packed, grids};
use crate::solver::{SolveError, Solver};
use std::io::{self, Write};

const BLOCK: usize = 128 << 10;

#[derive(Debug, thiserror::Error)]
pub enum WriteCasesError {
    #[error("{0}")]
    Impossible(String),
    /// With their number, if it is known.
    #[error("there are too many such cases to list{}", .0.map(|count| format!(" ({count})")).unwrap_or_default())]
    TooManyToList(Option<u64>),
    #[error(transparent)]
    Solver(#[from] SolveError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<GenerateError> for WriteCasesError {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Solver(error) => error.into(),
            impossible => Self::Impossible(impossible.to_string()),
        }
    }
}

/// Refuses a count that cannot be met.
pub fn ensure_enough(generator: &Generator, count: u64) -> Result<(), WriteCasesError> {
    let limit = match (generator.most_draws(), generator.count()) {
        (most, _) if count <= most => return Ok(()),
        (_, Some(1)) => "there is only 1".into(),
        (_, Some(exist)) => format!("there are only {exist}"),
        (most, None) => format!("more than {most} are too costly to promise at this distance"),
    };
    Err(WriteCasesError::Impossible(format!("{count} distinct cases were asked for, but {limit}")))
}

impl Problem {
    /// For those of the wanted cases that keep the judge's promises.
    pub(crate) fn generator(
        &self,
        solver: &Solver,
        mut wanted: Wanted,
        seed: u64,
    ) -> Result<Generator, WriteCasesError> {
        let impossible =
            |why| Err(WriteCasesError::Impossible(format!("{why}, so 0 such boards exist")));
        let (fewest, most) = self.rules.distances;
        let asked =
            wanted.distances.clone().unwrap_or(0..=self.options.max_moves.unwrap_or(usize::MAX));
        let distances = fewest.max(*asked.start())..=most.min(*asked.end());
        match wanted.solvable {
            Solvable::No if self.rules.always_solvable => {
                return impossible("this judge gives only solvable boards");
            }
            Solvable::No => {}
            _ if distances.is_empty() => {
                return impossible("this judge gives no board at that distance");
            }
            _ => wanted.distances = Some(distances),
        }
        if self.rules.always_solvable {
            wanted.solvable = Solvable::Yes;
        }
        Ok(Generator::new(
            solver,
            &self.goals(self.shape()),
            self.has_goal_per_case(),
            &wanted,
            seed,
        )?)
    }

    /// Writes an input of `count` random cases, of which there are enough.
    pub(crate) fn write_random(
        &self,
        generator: &mut Generator,
        count: u64,
        out: &mut impl Write,
    ) -> Result<(), WriteCasesError> {
        if let Some(template) = self.case_template()
            && let Some(draw) = generator.packed(count)
        {
            return Ok(self.write_by_template(&template, draw, count, out)?);
        }
        self.write_each(count, (0..count).map(|_| Ok(grids(&generator.draw()?))), out)
    }

    /// Writes an input of `count` random cases in a size that cannot be searched.
    pub(crate) fn write_random_grids(
        &self,
        wanted: &Wanted,
        seed: u64,
        count: u64,
        out: &mut impl Write,
    ) -> Result<(), WriteCasesError> {
        let (size, mut random) = (self.size(), Random::new(seed));
        let impossible = |why: String| Err(WriteCasesError::Impossible(why));
        // On a large board, two draws are the same less often than a computer errs.
        if wanted.distances.is_some() || wanted.all || (wanted.distinct && size.is_thin()) {
            return impossible(format!("{size} boards can be drawn, but not measured or listed"));
        } else if wanted.solvable == Solvable::No
            && (self.rules.always_solvable || size.cells() < 3)
        {
            return impossible(format!("every such {size} board is solvable, so 0 others exist"));
        }
        let mut draw = || self.random_grids_that_are(wanted.solvable, size, &mut random);
        self.write_each(count, (0..count).map(|_| Ok(draw())), out)
    }

    /// Whether random cases are of all the sides that the judge gives, and not of one.
    pub(crate) fn mixes_sides(&self, wanted: &Wanted) -> bool {
        let is_free = wanted.distances.is_none() && !wanted.all && !wanted.distinct;
        let is_possible = wanted.solvable != Solvable::No || !self.rules.always_solvable;
        is_free && is_possible && self.has_far_cases() && self.shapes().len() > 1
    }

    /// Writes an input of `count` such cases.
    pub(crate) fn write_mixed_sides(
        &self,
        solvable: Solvable,
        seed: u64,
        count: u64,
        out: &mut impl Write,
    ) -> Result<(), WriteCasesError> {
        let (shapes, mut random) = (self.shapes(), Random::new(seed));
        let mut draw = || {
            let size = shapes[random.below(shapes.len())].into();
            self.random_grids_that_are(solvable, size, &mut random)
        };
        self.write_each(count, (0..count).map(|_| Ok(draw())), out)
    }

    /// Writes an input of every case, nearest first.
    pub(crate) fn write_all(
        &self,
        generator: &mut Generator,
        out: &mut impl Write,
    ) -> Result<(), WriteCasesError> {
        match (generator.count(), generator.all()) {
            (Some(count), Some(cases)) if count <= u32::MAX.into() => {
                self.write_each(count, cases.map(|case| Ok(grids(&case?))), out)
            }
            (count, _) => Err(WriteCasesError::TooManyToList(count)),
        }
    }

    fn write_each(
        &self,
        count: u64,
        cases: impl Iterator<Item = Result<GridPair, SolveError>>,
        out: &mut impl Write,
    ) -> Result<(), WriteCasesError> {
        let mut text = self.opening(count);
        for case in cases {
            self.write_case(&mut text, &case?);
            if text.len() >= BLOCK {
                out.write_all(&text)?;
                text.clear();
            }
        }
        text.extend(self.closing());
        Ok(out.write_all(&text)?)
    }

    fn write_by_template(
        &self,
        template: &CaseTemplate,
        mut draw: impl FnMut(&mut [[Packed; 2]]),
        count: u64,
        out: &mut impl Write,
    ) -> io::Result<()> {
        out.write_all(&self.opening(count))?;
        let per_block =
            (BLOCK / template.model.len()).min(count.try_into().unwrap_or(usize::MAX)).max(1);
        let (mut chosen, mut text) = (Vec::new(), template.model.repeat(per_block));
        for done in (0..count).step_by(per_block) {
            chosen.resize((done..count).take(per_block).count(), Default::default());
            draw(&mut chosen);
            for (case, &boards) in text.chunks_exact_mut(template.model.len()).zip(&chosen) {
                template.fill(case, boards);
            }
            out.write_all(&text[..chosen.len() * template.model.len()])?;
        }
        out.write_all(&self.closing())
    }
}
