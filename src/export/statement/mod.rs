//! Writes a first draft of a problem's statement.

mod variant;

use super::markup::Markup;
use crate::judge::{Accept, Form, Header, Problem, Promises, Spacing, Subtask};
use crate::puzzle::{Goal, Grid, Move, Shape};
use crate::setter::{InputWriter, has_blank};
use crate::text::{
    Format, GoalSource, Letters, List, MAX_CELLS_BY_DIGIT, Notation, Piece, Template, counted,
};

/// Returns the title of a problem's package.
pub fn title(problem: &Problem) -> &str {
    problem.title().unwrap_or(if problem.is_variant() { "Puzzle" } else { "Sliding Puzzle" })
}

/// The sections of a statement, without their headings. Each judging system has its own.
pub struct Statement {
    pub puzzle: String,
    pub input: String,
    pub output: String,
    /// What each subtask is worth and promises. It is empty if there are none.
    pub scoring: String,
}

impl Statement {
    pub fn new(problem: &Problem, markup: Markup) -> Self {
        let input = [input(problem, markup), promises(problem).join("\n")].join("\n\n");
        Self {
            puzzle: puzzle(problem, markup),
            input,
            output: output(problem, markup),
            scoring: scoring(problem),
        }
    }
}

/// Joins sections under their headings. An empty section or heading is left out.
pub fn sections(markup: Markup, sections: &[(&str, &str)]) -> String {
    let shown = sections.iter().filter(|(_, text)| !text.is_empty());
    let parts = shown.flat_map(|&(heading, text)| {
        (!heading.is_empty())
            .then(|| markup.heading(heading))
            .into_iter()
            .chain([text.trim_end().into()])
    });
    Vec::from_iter(parts).join("\n\n") + "\n"
}

/// Returns a paragraph for each subtask, with its points and the promises that it adds.
fn scoring(problem: &Problem) -> String {
    let general = promises(problem);
    let paragraph = |(nth, subtask): (usize, &Subtask)| {
        let own @ Promises { max_cases, .. } = problem.promises.and(subtask.promises);
        let mut more = promises(&Problem { promises: own, ..problem.clone() });
        more.retain(|sentence| !general.contains(sentence));
        let fewer_cases = max_cases.filter(|_| max_cases != problem.promises.max_cases);
        more.extend(
            fewer_cases.map(|max| format!("The input has at most {}.", counted(max, "case"))),
        );
        more.extend(more.is_empty().then(|| "There are no further promises.".into()));
        format!("Subtask {} ({}): {}", nth + 1, counted(subtask.points, "point"), more.join(" "))
    };
    let subtasks = &problem.settings.subtasks;
    let rule = (!subtasks.is_empty())
        .then(|| "A subtask earns its points only if all its tests pass.".into());
    Vec::from_iter(rule.into_iter().chain(subtasks.iter().enumerate().map(paragraph))).join("\n\n")
}

/// Returns the opening paragraph, which describes the board, a move and the goal.
fn puzzle(problem: &Problem, markup: Markup) -> String {
    let board = match problem.fixed_size() {
        Some(size) => format!(
            "A board has {} and {}",
            counted(size.rows(), "row"),
            counted(size.cols(), "column")
        ),
        None if problem.settings.is_row => "A board is a row of cells".into(),
        None => "A board is a grid of cells".into(),
    };
    let goal = match (problem.syntax.goals.clone(), problem.fixed_size()) {
        (Some(GoalSource::Named(Goal::Snail)), Some(size))
            if size.cells() <= 100 && !problem.is_variant() =>
        {
            GoalSource::Given(Goal::Snail.grid(size))
        }
        (goal, _) => goal.unwrap_or(Goal::Last.into()),
    };
    let start = problem.syntax.start.as_ref().map(|start| quote_board(problem, start, markup));
    let goal = match goal {
        _ if problem.syntax.has_goal_per_input() => "The input gives one goal for all its cases.".into(),
        _ if start.is_some() => {
            format!("Each case gives a goal. The start is always:{}", start.unwrap_or_default())
        }
        GoalSource::Farthest => "The goal is any board that takes the most moves to reach from the start.".into(),
        GoalSource::Named(goal) if problem.is_variant() => variant::named_goal(problem, goal),
        GoalSource::PerCase => "Each case gives a board to start from, and its goal.".into(),
        GoalSource::Named(goal) => match goal {
            Goal::Last => "In the goal, the tiles are in order row by row, and the blank comes last.",
            Goal::First => "In the goal, the blank comes first, and then the tiles in order, row by row.",
            Goal::Snail => "In the goal, the tiles are in order clockwise from the top left corner inwards, and the blank comes last.",
        }
        .into(),
        GoalSource::Given(goal) => {
            let open = goal.cells().contains(&Grid::ANY).then(|| format!("Any tile may end where it has {}.", markup.code("?")));
            format!("The goal is:{}{}", quote_board(problem, &goal, markup), open.unwrap_or_default())
        }
    };
    if problem.is_variant() {
        return format!("{board}. {}\n{goal}", variant::rules(problem, markup));
    }
    format!(
        "{board}. One cell is blank, and each of the others holds a tile.\nIn a move, the blank changes places with a tile above, below or beside it.\n{goal}"
    )
}

/// Returns a board as a quotation, with a line for each row.
fn quote_board(problem: &Problem, board: &Grid, markup: Markup) -> String {
    let blank = InputWriter(problem).spelling(board.cells().len()).blank;
    let name =
        |&tile: &u32| if tile == 0 { blank.into() } else { problem.syntax.alphabet.name(tile) };
    let rows = board.cells().chunks(board.size().cols());
    markup.quote(rows.map(|row| markup.code(&Vec::from_iter(row.iter().map(name)).join(" "))))
}

/// Returns the paragraph that describes the input's format.
fn input(problem: &Problem, markup: Markup) -> String {
    let Problem { promises, rules, .. } = problem;
    let header = problem.syntax.header;
    let at_most = promises.max_cases.map(|max| format!(", at most {max}")).unwrap_or_default();
    let mut sentences = vec![match promises.max_cases {
        _ if header == Header::GoalAndCount => format!(
            "The input begins with the goal. The next line holds the number of cases{at_most}."
        ),
        _ if header.has_count() => format!("The first line holds the number of cases{at_most}."),
        Some(1) => "The input is one case.".into(),
        Some(max) => format!("The input holds from 1 to {max} cases."),
        None => "The input holds one or more cases.".into(),
    }];
    let is_goal_next = matches!(header, Header::Goal | Header::CountAndGoal);
    sentences.extend(is_goal_next.then(|| "The goal comes once, before the first case.".into()));
    sentences.extend(
        rules.empty_line_before_case.then(|| "An empty line comes before each case.".into()),
    );
    sentences.extend(match header.sides() {
        0 => None,
        1 => Some(
            "A case begins with a line that holds the side of its board, which is square.".into(),
        ),
        _ => {
            Some("A case begins with a line that holds its numbers of rows and of columns.".into())
        }
    });
    sentences.extend(
        problem.syntax.has_goal_per_case().then(|| "The start comes before the goal.".into()),
    );

    let is_goal_spaced = problem.syntax.has_goal_per_case() && rules.empty_line_before_goal;
    sentences.extend(is_goal_spaced.then(|| "An empty line comes between them.".into()));
    let spelling = InputWriter(problem).spelling(problem.default_size().cells());
    let large = InputWriter(problem).spelling(MAX_CELLS_BY_DIGIT + 1);
    let between = if spelling.between_cells.is_empty() { "nothing" } else { "a space" };
    sentences.push(match rules.form {
        Form::Line | Form::Packed => format!("A board is one line: its cells row by row, with {between} between them."),
        Form::Grid | Form::PackedGrid => format!("A board has a line for each row, with {between} between the cells."),
        Form::Nested => "A board is one line: a list of its rows, each a list of cells, in square brackets with commas.".into(),
        Form::Column => "A board has a line for each cell, row by row.".into(),
    });
    let tiles = match String::from_iter(problem.syntax.alphabet.names()) {
        names if names.is_empty() => "Tiles are numbered from 1".into(),
        names => format!("The tiles, in order, are the characters of {}", markup.code(&names)),
    };
    sentences.push(match has_blank(problem) {
        true => format!("{tiles}, and the blank is {}.", markup.code(spelling.blank)),
        false => format!("{tiles}."),
    });
    if problem.fixed_size().is_none()
        && (spelling.blank, spelling.between_cells) != (large.blank, large.between_cells)
    {
        let spaces = if spelling.between_cells == large.between_cells {
            ""
        } else {
            ", and spaces part the cells"
        };
        sentences.push(format!(
            "On more than {MAX_CELLS_BY_DIGIT} cells the blank is {}{spaces}.",
            markup.code(large.blank)
        ));
    }
    if rules.ends_with_zeros {
        sentences.push(format!(
            "A line {} follows the last case.",
            markup.code(["0", "0", "0 0"][header.sides()])
        ));
    }
    sentences.join("\n")
}

/// Returns the sentences on what the input guarantees: sizes, solvability and distances.
fn promises(problem: &Problem) -> Vec<String> {
    let promises = problem.promises;
    let mut sentences = Vec::new();
    if problem.is_variant() {
        sentences = variant::promises(problem);
    } else if problem.fixed_size().is_none() {
        let odd = if promises.has_odd_side { ", and at least one is odd" } else { "" };
        sentences
            .push(format!("Each side is from {} to {}{odd}.", promises.sides.0, promises.sides.1));
        sentences.extend(
            (!problem.is_parity_only() && promises.sides.1 > Shape::MAX_CELLS.isqrt())
                .then(|| format!("A board has at most {} cells.", Shape::MAX_CELLS)),
        );
    }
    sentences.extend(promises.always_solvable.then(|| "Every board can reach its goal.".into()));
    let needs = "A board that can reach its goal needs";
    sentences.extend(match promises.distances {
        (0, usize::MAX) => None,
        (min, usize::MAX) => Some(format!("{needs} at least {}.", counted(min, "move"))),
        (min, max) => Some(format!("{needs} from {min} to {max} moves.")),
    });
    sentences
}

/// Returns the text that describes the output's format, and which answers are accepted.
fn output(problem: &Problem, markup: Markup) -> String {
    let Problem { question, style, promises, rules, options, .. } = problem;
    let Format::Template(solved) = &style.format else { unreachable!("JSON has no checker") };
    let within = options.max_moves.map(|max| format!(" in at most {}", counted(max, "move")));
    let text = match (promises.always_solvable, within) {
        (is_solvable, None) if is_solvable || problem.variant.seeks_farthest => {
            format!("For each case, write:{}", quote_template(solved, markup))
        }
        (_, within) => format!(
            "For each case, if the goal can be reached{}, write:{}Otherwise, write:{}",
            within.unwrap_or_default(),
            quote_template(solved, markup),
            quote_template(&style.unsolvable, markup)
        ),
    };
    let mut sentences = Vec::new();
    for meaning in solved
        .pieces()
        .iter()
        .chain(style.unsolvable.pieces())
        .filter_map(|it| explain_placeholder(it, problem, markup))
    {
        sentences.extend((!sentences.contains(&meaning)).then_some(meaning));
    }
    if solved.pieces().iter().any(Piece::lists_path) && promises.distances.0 == 0 {
        sentences
            .push("A board that is its goal takes no moves, so that list is then empty.".into());
    }
    if question.needs_solution() {
        sentences.push(match rules.accept {
            Accept::Any if question.shows_path() => "Any solution is accepted.".into(),
            Accept::Exact if question.shows_path() && problem.is_variant() => variant::order(problem),
            Accept::Exact if question.shows_path() => {
                let order = options.order.0.map(|step| style.move_name(Notation::Words, step));
                let whose = style.letters.mover();
                format!("Of the shortest solutions, give the first, where the {whose}'s moves are in the order {}.", order.join(", "))
            }
            _ => "The solution must be a shortest one.".into(),
        });
        sentences.extend(
            rules
                .longest_accepted
                .map(|max| format!("It may have at most {}.", counted(max, "move"))),
        );
    }
    sentences.extend(style.spaced.then(|| "Put an empty line between the answers.".into()));
    sentences.extend(
        (rules.spacing == Spacing::Free)
            .then(|| "Further spaces and empty lines are ignored.".into()),
    );
    text + &sentences.join("\n")
}

/// Returns the word that stands for a template's placeholder in the statement.
fn placeholder_name(piece: &Piece, markup: Markup) -> String {
    let word = match piece {
        Piece::Case => "case",
        Piece::Length | Piece::Cost => "length",
        Piece::Boards(_) => "boards",
        piece if piece.shows_goal() => "goal",
        Piece::List(List::Board, _) => "start",
        Piece::List(List::Tiles, _) => "tiles",
        _ => "moves",
    };
    markup.placeholder(word)
}

/// Returns a sentence that says what a placeholder stands for. Returns `None` for literal text, and
/// for placeholders that cannot be exported.
fn explain_placeholder(piece: &Piece, problem: &Problem, markup: Markup) -> Option<String> {
    let blank = match has_blank(problem) {
        true => format!("{} for the blank and ", markup.code(&problem.style.alphabet.name(0))),
        false => String::new(),
    };
    let grid = format!("a line for each row, with {blank}spaces between the cells");
    let between = |gap: &str| match gap {
        "" => "nothing".into(),
        " " => "a space".into(),
        "\n" => "a line end".into(),
        "\n\n" => "an empty line".into(),
        gap => markup.code(&gap.replace('\n', "\\n")),
    };
    let what = match piece {
        Piece::Case => "the number of the case, from 1".into(),
        Piece::Length | Piece::Cost => "the number of moves".into(),
        Piece::Boards(Some(gap)) => format!(
            "each board from the start to the goal, with {} between them: {grid}",
            between(gap)
        ),
        Piece::GoalGrid => format!("the board at which the solution ends: {grid}"),
        Piece::List(List::Goal, gap) => format!(
            "the cells of the board at which the solution ends, with {blank}{} between them",
            between(gap)
        ),
        Piece::Boards(None) => format!(
            "each board from the start to the goal: {grid}, and then a line {}",
            markup.code(Piece::BOARD_END)
        ),
        Piece::List(List::Board, gap) => {
            format!("the cells of the start, with {blank}{} between them", between(gap))
        }
        Piece::List(List::Tiles, gap) => {
            format!("the tiles that slide, in order, with {} between them", between(gap))
        }
        Piece::List(List::Moves(notation), gap) if problem.is_variant() => {
            format!(
                "the moves, with {} between them{}",
                between(gap),
                variant::names(problem, *notation, markup)
            )
        }
        Piece::List(List::Moves(notation), gap) => {
            let runs = if *notation == Notation::Runs {
                "; a number after a move says how often it is made"
            } else {
                ""
            };
            format!(
                "the moves, with {} between them: {}{runs}",
                between(gap),
                directions(problem, *notation, markup)
            )
        }
        Piece::Text(_) | Piece::Expanded | Piece::Generated | Piece::List(List::Best, _) => {
            return None;
        }
    };
    Some(format!("Here {} is {what}.", placeholder_name(piece, markup)))
}

/// Returns the phrase that says what the four directions are called.
fn directions(problem: &Problem, notation: Notation, markup: Markup) -> String {
    let style = &problem.style;
    let [up, down, left, right] =
        Move::ALL.map(|step| markup.code(style.move_names.name(notation, step)));
    let mover = if style.letters == Letters::Blank { "the blank" } else { "a tile" };
    format!("{up}, {down}, {left} or {right} where {mover} goes up, down, left or right")
}

/// Returns an answer template as a quotation.
fn quote_template(template: &Template, markup: Markup) -> String {
    let part = |piece: &Piece| match piece {
        Piece::Text(text) => {
            Vec::from_iter(text.split('\n').map(|line| markup.code(line))).join("\n")
        }
        piece => placeholder_name(piece, markup),
    };
    markup
        .quote(String::from_iter(template.pieces().iter().map(part)).split('\n').map(String::from))
}
