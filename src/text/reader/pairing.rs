//! Which boards are starts, and which is the goal of each.
//!
//! The problem may say that starts and goals take turns. Labels may say it too: a goal is that of
//! the start before it or, if it comes first, of the boards after it. Two other labels that take
//! turns may mean either a start and its goal or two cases, so they are an error.

use super::{Label, Outcome, Output, Role};
use crate::puzzle::Grid;
use crate::text::{Cause, Hint, InputError};

/// Two labels that have taken so many turns are not waited on for a third.
const MAX_TURNS: usize = 1000;

/// A board as the machine hands it on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub line: u64,
    pub label: Option<Label>,
    pub board: Slot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slot {
    Sound(Grid),
    Bad(InputError),
    /// It was answered as a case at a pause, before anything could follow it.
    Answered,
    /// It was bad, and has been reported.
    Rejected,
}

/// What the boards so far have shown the input to be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Form {
    #[default]
    Unknown,
    /// Boards with no goals of their own.
    Cases,
    /// Starts, each followed by its goal.
    Pairs,
    /// A goal, and then its starts. Its line is kept until one has come.
    GoalFirst { goal: Grid, name: Vec<u8>, unused_since: Option<u64> },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pairing {
    form: Form,
    /// The boards whose part depends on the next label.
    held: Vec<Entry>,
    /// The first board was labelled as a start, and was answered with no goal of its own.
    has_lone_start: bool,
}

impl Entry {
    fn role(&self) -> Option<Role> {
        self.label.as_ref().map(|label| label.role)
    }

    fn name(&self) -> &[u8] {
        self.label.as_ref().map_or(&[], |label| &label.name)
    }
}

impl Pairing {
    /// Whether the boards so far are known to be cases, each alone.
    pub fn has_lone_cases(&self) -> bool {
        self.form == Form::Cases
    }

    pub fn is_undecided(&self) -> bool {
        self.form == Form::Unknown
    }

    pub fn has_begun(&self) -> bool {
        self.form != Form::Unknown || !self.held.is_empty()
    }

    /// Whether the next board, under this label, is the goal of a start that has been read.
    fn awaits_goal(&self, label: Option<&Label>, out: &Output) -> bool {
        self.held.last().is_some_and(|start| match label.map(|label| label.role) {
            Some(Role::Goal) => true,
            Some(Role::Start) => false,
            Some(Role::Finish) if start.role() == Some(Role::Start) => true,
            _ => out.syntax.has_goal_per_case(),
        })
    }

    /// Whether the next board, under this label, belongs to a case that has begun.
    pub fn is_within_case(&self, label: Option<&Label>, out: &Output) -> bool {
        self.awaits_goal(label, out)
            || matches!(self.form, Form::GoalFirst { unused_since: Some(_), .. })
    }

    /// Whether a sound board waits for what follows it.
    pub fn holds_start(&self) -> bool {
        self.held.last().is_some_and(|start| matches!(start.board, Slot::Sound(_)))
    }

    /// Whether the last board waits for its goal, since its label calls it a start.
    pub fn holds_named_start(&self) -> bool {
        self.held.last().is_some_and(|start| start.role() == Some(Role::Start))
    }

    #[inline]
    pub fn add(&mut self, entry: Entry, out: &mut Output) -> Outcome {
        if self.awaits_goal(entry.label.as_ref(), out) {
            let start = self.held.pop().expect("a start awaits it");
            if self.has_lone_start && out.syntax.goals.is_none() {
                return Err(InputError::new(entry.line, "this goal follows more than one start"));
            }
            self.release(out)?;
            return self.add_pair(start, entry.board, out);
        }
        let is_again = matches!(&self.form, Form::GoalFirst { name, .. } if name == entry.name());
        if entry.role() == Some(Role::Goal) || (entry.role() == Some(Role::Finish) && is_again) {
            return self.add_first_goal(entry, out);
        }
        let follows_finish = matches!(&self.held[..], [it] if it.role() == Some(Role::Finish));
        if entry.role() == Some(Role::Start) && follows_finish {
            let goal = self.held.remove(0);
            self.add_first_goal(goal, out)?;
        }
        if let Form::GoalFirst { goal, unused_since, .. } = &mut self.form {
            *unused_since = None;
            return push(entry, Some(Slot::Sound(goal.clone())), out);
        }

        // A first label such as `The goal to reach:` is no label of a case.
        let is_goal =
            |it: &Label| it.text.ends_with(':') && Role::mentioned(&it.text) == Role::Goal;
        let is_open = self.is_undecided() && out.syntax.goals.is_none();
        let follows_goal = is_open && self.held.iter().flat_map(|it| &it.label).any(is_goal);
        if !follows_goal && !self.takes_its_turn(&entry, is_open) {
            self.release(out)?;
        }
        if self.form == Form::Cases && entry.role() != Some(Role::Start) {
            return push(entry, None, out);
        }
        self.held.push(entry);
        match &self.held[..] {
            [Entry { board: Slot::Bad(_), .. }] => self.answer_early(Slot::Rejected, out),
            held if held.len() > MAX_TURNS || follows_goal => Err(self.ambiguity()),
            _ => Ok(()),
        }
    }

    pub fn add_pair(&mut self, start: Entry, goal: Slot, out: &mut Output) -> Outcome {
        if let Form::GoalFirst { unused_since: Some(line), .. } = self.form {
            return Err(lacks_start(line));
        }
        self.form = Form::Pairs;
        push(start, Some(goal), out)
    }

    fn add_first_goal(&mut self, entry: Entry, out: &Output) -> Outcome {
        let may_lead = match self.form {
            Form::GoalFirst { unused_since: Some(line), .. } => return Err(lacks_start(line)),
            Form::Unknown | Form::GoalFirst { .. } => true,
            Form::Cases | Form::Pairs => out.syntax.has_goal_per_case(),
        };
        let (name, unused_since) = (entry.name().into(), Some(entry.line));
        self.form = match entry.board {
            Slot::Sound(goal) if may_lead => Form::GoalFirst { goal, name, unused_since },
            // Any number of cases may depend on it.
            Slot::Bad(fault) => return Err(fault),
            _ => return Err(lacks_start(entry.line)),
        };
        Ok(())
    }

    /// Whether this board and those before it have two labels in turn. The first may have none.
    fn takes_its_turn(&self, entry: &Entry, is_open: bool) -> bool {
        let is_any_board = |entry: &Entry| matches!(entry.role(), None | Some(Role::Board));
        match &self.held[..] {
            [] => true,
            [first] if is_any_board(first) && is_any_board(entry) => false,
            [first] => is_open && !entry.name().is_empty() && entry.name() != first.name(),
            // The first board's label may have been a title over them all.
            [first, _] if entry.label.is_none() => first.label.as_ref().is_none_or(Label::is_line),
            [.., before_last, _] => entry.name() == before_last.name(),
        }
    }

    /// Gives up the held boards, since no goal can come for them.
    pub fn release(&mut self, out: &mut Output) -> Outcome {
        if self.is_undecided() && !self.held.is_empty() && !out.syntax.has_goal_per_case() {
            (self.form, self.has_lone_start) = (Form::Cases, self.holds_named_start());
        }
        self.held.drain(..).try_for_each(|start| match start.board {
            Slot::Sound(_) if self.form == Form::Pairs => out.lacks_goal(start.line),
            _ => push(start, None, out),
        })
    }

    /// At a pause: answers a first board that waited only in case a goal was labelled next.
    pub fn pause(&mut self, out: &mut Output) -> Outcome {
        let is_plain = |start: &Entry| !matches!(start.role(), Some(Role::Start | Role::Finish));
        let may_answer = self.form == Form::Unknown && !out.syntax.has_goal_per_case();
        match &self.held[..] {
            [start] if may_answer && is_plain(start) && self.holds_start() => {
                self.answer_early(Slot::Answered, out)
            }
            _ => Ok(()),
        }
    }

    /// Answers the one held board, and keeps its label to compare with the next.
    fn answer_early(&mut self, mark: Slot, out: &mut Output) -> Outcome {
        let Entry { line, board, .. } = &mut self.held[0];
        push(Entry { line: *line, label: None, board: std::mem::replace(board, mark) }, None, out)
    }

    /// Settles the held boards at the end of the input.
    pub fn finish(&mut self, out: &mut Output) -> Outcome {
        match &self.form {
            _ if self.held.len() > 1 => Err(self.ambiguity()),
            // An input's only board is its case, whatever it is called.
            Form::GoalFirst { goal, unused_since: Some(line), .. } if out.cases == 0 => {
                out.case(*line, goal.clone(), None)
            }
            Form::GoalFirst { unused_since: Some(line), .. } => Err(lacks_start(*line)),
            _ => self.release(out),
        }
    }

    fn ambiguity(&self) -> InputError {
        let labels = self.held[..2].iter().filter(|entry| !entry.name().is_empty());
        let labels = labels.flat_map(|entry| &entry.label).map(Label::quoted);
        let names = Vec::from_iter(labels).join(" and ");
        let cause = format!("with {names}, these boards may be a start and its goal, or two cases");
        Cause::hinted(cause, Hint::GoalOrCases).at(self.held[1].line)
    }
}

#[inline]
fn push(start: Entry, goal: Option<Slot>, out: &mut Output) -> Outcome {
    match (start.board, goal) {
        (Slot::Rejected, _) | (Slot::Answered, None) => Ok(()),
        (Slot::Answered, Some(_)) => {
            let cause = "this start was answered at a pause in the input, before its goal came";
            Err(Cause::hinted(cause, Hint::GoalsAreInInput).at(start.line))
        }
        (Slot::Bad(fault), _) | (_, Some(Slot::Bad(fault))) => out.invalid(fault),
        (Slot::Sound(board), Some(Slot::Sound(goal))) => out.case(start.line, board, Some(goal)),
        (Slot::Sound(board), _) => out.case(start.line, board, None),
    }
}

fn lacks_start(line: u64) -> InputError {
    InputError::new(line, "this goal has no start")
}
