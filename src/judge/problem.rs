//! `Problem`, the validated description of a judge's problem, and its calls that answer an input
//! and check an output.

use super::promises::Promises;
use super::rules::Rules;
use super::{CheckError, Checker, Details, ProblemBuilder, Verdict};
use crate::batch::{AnswerError, Job, Remark};
use crate::search::{Algorithm, Options, Question};
use crate::solver::Solver;
use crate::text::{Case, InputError, ParseBoardError, Style, Syntax, parse_case};
use crate::variant::Variant;
#[cfg(feature = "cli")]
use crate::{
    judge::{ProblemError, Subtask},
    puzzle::{Shape, Size},
    solver::Route,
};
use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::sync::Arc;

/// A beam search of a small, fixed width. It quickly finds a solution that is short, but perhaps
/// not shortest. A fixed width does not depend on the clock, so the solution is the same on every
/// run.
pub const NARROW_BEAM: Algorithm = Algorithm::Beam { width: NonZeroUsize::new(64) };

/// The most notes about skipped or assumed text that [`Answered`] keeps. Later ones are dropped, so
/// that any input is answered in bounded memory.
const MAX_NOTES: usize = 100;

/// The length of generated boards that are one row, if the judge allows it and promises no other.
#[cfg(feature = "cli")]
const DEFAULT_ROW_LEN: usize = 8;

/// A judge's problem: how cases are written, what is asked, and how answers are written.
///
/// One comes from a [`Preset`](super::Preset), a [problem file](ProblemBuilder::open), or a
/// [builder](Self::builder).
#[derive(Clone, Debug)]
pub struct Problem {
    /// How cases are written in the input.
    pub(crate) syntax: Syntax,
    /// The problem's moves, and what answers its cases that are not of the sliding puzzle. Even a
    /// problem of the sliding puzzle has such a case, if its input gives a goal with `?`.
    pub(crate) variant: Arc<Variant>,
    /// What is asked about each case.
    pub(crate) question: Question,
    /// The move order that breaks ties, and the limit on moves. These options search for a shortest
    /// solution even if `is_quick` is set; `default_options` and `jury_options` choose the
    /// algorithm.
    pub(crate) options: Options,
    /// How answers are written in the output.
    pub(crate) style: Style,
    /// Whether cases are answered by beam search under one time limit, and so not always by
    /// shortest solutions.
    pub(crate) is_quick: bool,
    /// The algorithm whose work `{expanded}` and `{generated}` must count. It is `None` if the
    /// problem names none, or if its format has neither placeholder.
    pub(crate) algorithm: Option<Algorithm>,
    /// What the judge promises about its input.
    pub(crate) promises: Promises,
    /// How the judge writes its input, and which outputs it accepts.
    pub(crate) rules: Rules,
    /// The settings that the problem was built from. They also hold its title and its limits.
    pub(crate) settings: ProblemBuilder,
}

/// What happened while an input was answered, apart from the answers that were written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answered {
    /// The number of cases whose search gave up.
    pub gave_up: u64,
    /// Notes on what was skipped or assumed while the input was parsed, each with its line number.
    /// Only the first 100 are kept.
    pub notes: Vec<InputError>,
}

impl Problem {
    /// Returns a builder that starts from the problem that `eight` solves with no flags. Boards may
    /// be written in any usual way, such as `23415x768` or a line for each row, and each is
    /// answered by its moves.
    ///
    /// ```
    /// use eight::judge::{Header, Problem};
    /// use eight::{Goal, Solver};
    ///
    /// let problem = Problem::builder()
    ///     .header(Header::Count)
    ///     .goal(Goal::Snail)
    ///     .format("Case {case}: {length}".parse()?)
    ///     .build()?;
    ///
    /// let mut output = Vec::new();
    /// let answered = problem.answer(&Solver::new(), "1\n283104765\n".as_bytes(), &mut output)?;
    /// assert_eq!((output.as_slice(), answered.gave_up), (&b"Case 1: 4\n"[..], 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn builder() -> ProblemBuilder {
        ProblemBuilder::default()
    }

    /// Returns the problem's title, if its file has one.
    pub fn title(&self) -> Option<&str> {
        self.settings.title.as_deref()
    }

    /// Parses one case. The text may be the case alone, or be pasted from the judge's input file
    /// together with its header.
    ///
    /// ```
    /// use eight::{Shape, judge::Problem};
    ///
    /// let case = Problem::builder().size(Shape::new(3, 2)?).build()?.case("1 2 3 4 x 5")?;
    /// assert_eq!(format!("{:#} to {:#}", case.start, case.goal), "1 2/3 4/0 5 to 1 2/3 4/5 0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The text holds no case, a bad one, or several.
    pub fn case(&self, text: &str) -> Result<Case, ParseBoardError> {
        let bare = || parse_case(text, &self.syntax.bare());
        let headed = || parse_case(text, &self.syntax);
        match text.trim().contains('\n') {
            true => headed().or_else(|error| bare().map_err(|_| error)),
            false => bare().or_else(|error| headed().map_err(|_| error)),
        }
    }

    /// Answers every case of an input, in the same way and at the same speed as `eight solve`. Each
    /// answer is written as soon as all earlier ones have been. A case that reaches the solver's
    /// limits gets the answer `gave up`.
    ///
    /// The solver's threads take turns to read and write, so pass `stdin()` and `stdout()` without
    /// locking them. See [`builder`](Self::builder) for an example.
    ///
    /// # Errors
    ///
    /// Returns an error for a bad case, a failed read or write, or a cancellation, and stops the
    /// searches for all later cases. A read that is waiting for input cannot be interrupted, so the
    /// error is returned only when that read ends.
    pub fn answer(
        &self,
        solver: &Solver,
        input: impl Read + Send,
        output: impl Write + Send,
    ) -> Result<Answered, AnswerError> {
        self.answer_with(&self.default_options(), solver, input, output)
    }

    /// Answers an input as `answer` does, but with the given search options.
    pub(crate) fn answer_with(
        &self,
        options: &Options,
        solver: &Solver,
        input: impl Read + Send,
        mut output: impl Write + Send,
    ) -> Result<Answered, AnswerError> {
        let mut answered = Answered { gave_up: 0, notes: Vec::new() };
        let mut keep = |remark| match remark {
            Remark::GaveUp { .. } => answered.gave_up += 1,
            Remark::Note(note) if answered.notes.len() < MAX_NOTES => answered.notes.push(note),
            _ => {}
        };
        let keep_all = |remarks: Vec<Remark>| remarks.into_iter().for_each(&mut keep);
        self.job(solver, options).run(input, &mut output, keep_all, |error| error)?;
        Ok(answered)
    }

    /// Judges a program's output for an input, as `eight check` does.
    ///
    /// ```
    /// use eight::Solver;
    /// use eight::judge::{Preset, Verdict};
    ///
    /// let problem = Preset::named("luogu1379")?.problem();
    /// let verdict = problem.check(&Solver::new(), "283104765".as_bytes(), "6".as_bytes())?;
    /// let Verdict::Rejected(rejection) = verdict else { panic!() };
    /// assert_eq!(rejection.cause, "it has 6 moves, but the shortest has 4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An error is never the output's fault. It means a bad input, a failed read, or a search that
    /// gave up.
    pub fn check(
        &self,
        solver: &Solver,
        input: impl Read,
        output: impl Read,
    ) -> Result<Verdict, CheckError> {
        Checker::new(self, solver).check(input, output)
    }

    /// Judges every answer of an output, as `eight check --each` does, and returns a report on
    /// each. If more text follows the last answer, one more report rejects that.
    ///
    /// ```
    /// use eight::{Solver, judge::Problem};
    ///
    /// let problem = Problem::builder().build()?;
    /// let reports = problem.check_each(&Solver::new(), "123405786".as_bytes(), "rd".as_bytes())?;
    /// assert!(reports[0].to_string().starts_with(r#"{"case":1,"verdict":"ok","length":2,"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails in the same ways as [`check`](Self::check).
    pub fn check_each(
        &self,
        solver: &Solver,
        input: impl Read,
        output: impl Read,
    ) -> Result<Vec<Details>, CheckError> {
        let checker = Checker::new(self, solver);
        let mut reports = Vec::new();
        let rest = checker.check_each(input, output, |case, claim, rejection| {
            reports.push(checker.details(case, claim, rejection.as_ref()));
        })?;
        if let Verdict::Rejected(surplus) = rest {
            reports.push(Details::of_verdict(None, Some(&surplus)));
        }
        Ok(reports)
    }

    /// Makes the job that answers an input of this problem. If `is_quick` is set, all the cases of
    /// an input share one time limit.
    pub(crate) fn job<'a>(&'a self, solver: &Solver, options: &'a Options) -> Job<'a> {
        let mut job = Job::new(solver, options, &self.syntax, &self.style, &self.variant);
        if self.is_quick {
            job.share_time();
        }
        job
    }

    /// Whether the problem is a puzzle other than the sliding one, by its moves, tiles or goal.
    #[cfg(any(test, feature = "fuzz", feature = "cli"))]
    pub(crate) fn is_variant(&self) -> bool {
        self.syntax.alphabet.boards.is_variant
    }

    /// Returns the maximum number of moves in a right answer, or `None` if there is no limit.
    pub(crate) fn max_answer_moves(&self) -> Option<usize> {
        self.options.max_moves.into_iter().chain(self.rules.longest_accepted).min()
    }

    /// Returns the search options that answer the problem unless the user chooses an algorithm.
    pub(crate) fn default_options(&self) -> Options {
        let algorithm =
            if self.is_quick { Algorithm::Beam { width: None } } else { Algorithm::Auto };
        self.options.clone().algorithm(self.algorithm.clone().unwrap_or(algorithm))
    }

    /// Returns the search options for the jury's answers, which are the model answers to tests.
    /// Those answers are the same on every run. They are shortest unless the question is
    /// `Question::AnyPath`, or the problem names an algorithm.
    pub(crate) fn jury_options(&self) -> Options {
        let usual = if self.question == Question::AnyPath { NARROW_BEAM } else { Algorithm::Auto };
        self.options.clone().algorithm(self.algorithm.clone().unwrap_or(usual))
    }
}

/// The size of the cases that the command generates for a problem, and how such cases are solved.
#[cfg(feature = "cli")]
impl Problem {
    /// Returns each subtask, with the problem that it poses. It is an error if a subtask promises
    /// distances on boards that cannot be searched.
    pub(crate) fn subtasks(&self) -> Result<Vec<(Subtask, Self)>, ProblemError> {
        let settings = &self.settings;
        settings.subtasks.iter().map(|it| Ok((*it, settings.narrowed(it).build()?))).collect()
    }

    /// Whether no case needs a search, either to be answered or to be validated. The route is then
    /// `Route::Parity`, and the judge promises no distance. Sides may be up to 1,000.
    pub(crate) fn is_parity_only(&self) -> bool {
        self.syntax.takes_any_size
    }

    /// Returns the size in which to generate cases. That is the problem's own size if it has one,
    /// and otherwise 3x3. If each case's header gives its size and the judge forbids 3x3, it is the
    /// nearest square that the judge allows.
    pub(crate) fn default_size(&self) -> Size {
        let (min_side, max_side) = self.promises.sides;
        if self.settings.is_row {
            let row = Size::new(1, DEFAULT_ROW_LEN.clamp(min_side, max_side));
            return self.syntax.size.unwrap_or(row.expect("the sides are valid"));
        }
        let side = 3.clamp(min_side, max_side);
        let side = if self.promises.has_odd_side && side < max_side { side | 1 } else { side };
        let allowed = Size::new(side, side).ok().filter(|_| self.syntax.has_size_per_case());
        self.syntax.size.or(allowed).unwrap_or(Size::EIGHT)
    }

    /// Returns the size that all cases share, or `None` if each case's header may give another.
    pub(crate) fn fixed_size(&self) -> Option<Size> {
        if self.syntax.has_size_per_case() || self.settings.is_row {
            self.syntax.size
        } else {
            Some(self.default_size())
        }
    }

    /// Returns `default_size` as a `Shape`. Panics if that size cannot be searched, which is
    /// possible only in a yes-or-no problem.
    pub(crate) fn shape(&self) -> Shape {
        self.default_size().shape().expect("only a yes or no takes other sizes")
    }

    /// Returns how cases of `default_size` get their exact answers: by parity, from a table,
    /// or by search.
    pub(crate) fn route(&self) -> Route {
        Route::for_size(self.question, &self.options, self.default_size())
    }
}
