use super::Preset;
use crate::generate::Random;
use crate::puzzle::{Board, Pair, Shape};
use crate::search::Options;
use crate::solver::{SolveError, Solver};
use crate::table::Census;
use crate::text::{Case, GoalSource, Header, Style, Syntax};

/// A judge's problem: how cases are written, what is asked, and how answers are written.
#[derive(Clone, Debug)]
pub struct Problem {
    pub syntax: Syntax,
    pub options: Options,
    pub style: Style,
    pub preset: &'static Preset,
}

impl Problem {
    /// The shape to make cases in.
    pub fn shape(&self) -> Shape {
        self.syntax.shape.unwrap_or(Shape::EIGHT)
    }

    pub fn has_goal_per_case(&self) -> bool {
        self.syntax.goals == GoalSource::PerCase
    }

    /// A case for one of `goals`, with its tiles renamed if each case has its own goal.
    pub fn relabelled(&self, case: Pair, random: &mut Random) -> Pair {
        if self.has_goal_per_case() { random.renamed(case) } else { case }
    }

    pub fn allows_shape(&self, shape: Shape) -> bool {
        match (self.syntax.shape, self.syntax.header) {
            (None, Header::Size) => true,
            (_, Header::Side) if shape.rows() != shape.cols() => false,
            (None, Header::Side) => true,
            _ => shape == self.shape(),
        }
    }

    /// The goal that all cases share; or else one goal for each blank cell, to be renamed.
    /// Past 10 cells, each of those would take a search of its own, so there is just one.
    pub fn goals(&self, shape: Shape) -> Vec<Board> {
        let first_blank = if Census::is_quick(shape) { 0 } else { shape.cells() - 1 };
        let each_blank =
            || (first_blank..shape.cells()).map(|blank| Board::standard(shape, blank)).collect();
        self.syntax.goals.shared(shape).map_or_else(each_blank, |goal| vec![goal])
    }

    /// Whether the judge could give this case.
    pub fn allows(&self, solver: &Solver, (start, goal): &Pair) -> Result<bool, SolveError> {
        let (fewest, most) = self.preset.distances;
        if start.can_reach(goal) {
            solver.is_at(start, goal, &(fewest..=most))
        } else {
            Ok(!self.preset.always_solvable)
        }
    }

    /// The right output for some cases.
    pub fn answers(&self, solver: &Solver, cases: &[Pair]) -> Result<Vec<u8>, SolveError> {
        let mut text = Vec::new();
        for ((start, goal), number) in cases.iter().cloned().zip(1..) {
            text.extend(self.style.gap().bytes().filter(|_| number > 1));
            let report = solver.search(&start, &goal, &self.options)?;
            self.style.write(&mut text, &Case { number, start, goal }, &report);
        }
        Ok(text)
    }
}
