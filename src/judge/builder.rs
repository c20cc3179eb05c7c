//! Describes a problem, and checks that its parts fit.

use super::Problem;
use super::rules::{Accept, PLAIN, Rules};
use crate::puzzle::{Goal, MoveOrder, Shape};
use crate::search::Options;
use crate::text::{Alphabet, Format, GoalSource, Header, Letters, Piece, Style, Syntax, Template};

/// The description of a [`Problem`]. Each setting is that of the command's flag of the same name.
#[derive(Clone, Debug)]
#[must_use]
pub struct ProblemBuilder {
    pub(crate) size: Option<Shape>,
    pub(crate) goal: GoalSource,
    pub(crate) header: Header,
    pub(crate) blank: Option<char>,
    pub(crate) format: Format,
    pub(crate) unsolvable: Template,
    pub(crate) max_moves: Option<usize>,
    pub(crate) spaced: bool,
    pub(crate) order: MoveOrder,
    pub(crate) letters: Letters,
    pub(crate) rules: Rules,
}

/// Why some settings are not a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The goal is a board of another size than the problem's.
    #[error("the goal is {goal}, but the size is {size}")]
    GoalShape {
        /// The goal's shape.
        goal: Shape,
        /// The problem's size.
        size: Shape,
    },
    /// The blank's mark is the digit of a tile.
    #[error("{mark} cannot mark the blank: it is a tile on a {shape} board")]
    #[non_exhaustive]
    BlankIsTile {
        /// The mark.
        mark: String,
        /// The problem's shape.
        shape: Shape,
    },
    /// The blank's mark, which is given, is something that comes between cells.
    #[error("{0:?} cannot mark the blank: it separates cells")]
    BlankIsSeparator(String),
    /// The template for unsolvable cases has a placeholder that takes a solution.
    #[error("an unsolvable case has no solution to show: only {{case}} and {{board}} can be used")]
    UnsolvableShowsSolution,
}

impl ProblemBuilder {
    /// The shape of every board. By default, the input shows it.
    pub fn size(self, shape: Shape) -> Self {
        Self { size: Some(shape), ..self }
    }

    /// A [`Goal`], a [`Board`](crate::Board), or [`GoalSource::PerCase`]. The default is
    /// [`Goal::Last`].
    pub fn goal(self, goal: impl Into<GoalSource>) -> Self {
        Self { goal: goal.into(), ..self }
    }

    /// The numbers before the boards. By default there are none.
    pub fn header(self, header: Header) -> Self {
        Self { header, ..self }
    }

    /// One more mark for the blank, besides `0 x X b B * . - _`.
    pub fn blank(self, mark: char) -> Self {
        Self { blank: Some(mark), ..self }
    }

    /// How a solution is written. The default is its moves.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// What is written for a case with no solution, or none short enough. The default is
    /// `unsolvable`.
    pub fn unsolvable(self, unsolvable: Template) -> Self {
        Self { unsolvable, ..self }
    }

    /// The longest solution to report, or `None` for any.
    pub fn max_moves(self, most: impl Into<Option<usize>>) -> Self {
        Self { max_moves: most.into(), ..self }
    }

    /// Whether an empty line comes between answers.
    pub fn spaced(self, spaced: bool) -> Self {
        Self { spaced, ..self }
    }

    /// The order of the letters, as they are written, that decides between shortest solutions.
    pub fn order(self, order: MoveOrder) -> Self {
        Self { order, ..self }
    }

    /// Whose move a letter names. The default is the blank's.
    pub fn letters(self, letters: Letters) -> Self {
        Self { letters, ..self }
    }

    /// Which solutions are right. The default is any shortest one.
    pub fn accept(self, accept: Accept) -> Self {
        Self { rules: Rules { accept, ..self.rules }, ..self }
    }

    /// Checks that the settings fit together.
    pub fn build(self) -> Result<Problem, ProblemError> {
        let Self { goal, header, format, unsolvable, spaced, letters, rules, .. } = self;
        let shape = match (&goal, self.size) {
            (GoalSource::Given(goal), Some(size)) if goal.shape() != size => {
                return Err(ProblemError::GoalShape { goal: goal.shape(), size });
            }
            (GoalSource::Given(goal), _) => Some(goal.shape()),
            (_, size) => size,
        };
        if let Some(mark) = self.blank {
            check_blank(mark, shape.unwrap_or(Shape::EIGHT))?;
        }
        if unsolvable.pieces().iter().any(Piece::needs_solution) {
            return Err(ProblemError::UnsolvableShowsSolution);
        }
        let order = MoveOrder(self.order.0.map(|step| letters.translate(step)));
        Ok(Problem {
            syntax: Syntax { shape, goals: goal, header, alphabet: Alphabet { blank: self.blank } },
            options: Options::new().order(order).max_moves(self.max_moves),
            style: Style { format, unsolvable, spaced, letters },
            rules,
        })
    }
}

impl Default for ProblemBuilder {
    fn default() -> Self {
        Self {
            size: None,
            goal: Goal::Last.into(),
            header: Header::None,
            blank: None,
            format: Format::default(),
            unsolvable: Template::of(Piece::Text("unsolvable".into())),
            max_moves: None,
            spaced: false,
            order: MoveOrder::default(),
            letters: Letters::Blank,
            rules: PLAIN,
        }
    }
}

fn check_blank(mark: char, shape: Shape) -> Result<(), ProblemError> {
    if mark.to_digit(10).is_some_and(|digit| (1..shape.cells()).contains(&(digit as usize))) {
        Err(ProblemError::BlankIsTile { mark: mark.into(), shape })
    } else if mark.is_control() || Alphabet::is_separator(mark) {
        Err(ProblemError::BlankIsSeparator(mark.into()))
    } else {
        Ok(())
    }
}
