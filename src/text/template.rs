//! Parses and prints answer templates, such as `Case {case}: {length}`.

use super::{Notation, excerpt};
use crate::puzzle::ValueError;
use std::fmt;
use std::str::FromStr;

/// One part of a template: literal text, or a placeholder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Literal text, with its escapes already replaced.
    Text(String),
    /// `{case}`: the case's number.
    Case,
    /// `{length}`: the number of moves in the solution.
    Length,
    /// `{cost}`: the total cost of the moves in the solution.
    Cost,
    /// `{expanded}`: the number of nodes that the search expanded.
    Expanded,
    /// `{generated}`: the number of nodes that the search generated.
    Generated,
    /// `{boards}`: every board along the solution, with a row on each line. The text is what stands
    /// between two boards, as in `{boards:\n\n}`. Without it, `BOARD_END` follows each board.
    Boards(Option<String>),
    /// `{goal_grid}`: the board at which the solution ends, with a row on each line.
    GoalGrid,
    /// A placeholder for a list, and the separator between its items, as in `{moves:, }`.
    List(List, String),
}

/// What a list placeholder shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// `{board}`: the cells of the start.
    Board,
    /// `{goal}`: the cells of the board at which the solution ends.
    Goal,
    /// `{tiles}`: the tile that each move slides.
    Tiles,
    /// `{best}`: every move that starts a shortest solution.
    Best,
    /// The moves of the solution in this notation: `{moves}`, `{words}`, `{runs}` and so on.
    Moves(Notation),
}

/// The name of each placeholder that takes no separator.
const PLACEHOLDERS: [(&str, Piece); 7] = [
    ("case", Piece::Case),
    ("length", Piece::Length),
    ("cost", Piece::Cost),
    ("boards", Piece::Boards(None)),
    ("goal_grid", Piece::GoalGrid),
    ("expanded", Piece::Expanded),
    ("generated", Piece::Generated),
];

/// The name of each list placeholder, what it shows, and its default separator.
const LISTS: [(&str, List, &str); 10] = [
    ("moves", List::Moves(Notation::Letters), ""),
    ("MOVES", List::Moves(Notation::Capitals), ""),
    ("words", List::Moves(Notation::Words), " "),
    ("Words", List::Moves(Notation::CapitalisedWords), " "),
    ("WORDS", List::Moves(Notation::WordsInCapitals), " "),
    ("runs", List::Moves(Notation::Runs), ""),
    ("best", List::Best, ""),
    ("tiles", List::Tiles, " "),
    ("board", List::Board, " "),
    ("goal", List::Goal, " "),
];

/// Each escape sequence of a template, and the character that it stands for.
const ESCAPES: [(&str, &str); 2] = [("\\n", "\n"), ("\\t", "\t")];

/// Returns the name of every placeholder, lists included, without braces.
pub fn placeholder_names() -> impl Iterator<Item = &'static str> {
    PLACEHOLDERS.map(|(name, _)| name).into_iter().chain(LISTS.map(|(name, ..)| name))
}

impl Piece {
    /// The line after each board of `{boards}`.
    pub const BOARD_END: &str = "======";

    /// Whether this piece lists the solution's moves or tiles, so that a checker can replay them.
    pub fn lists_path(&self) -> bool {
        matches!(self, Self::List(List::Moves(_) | List::Tiles, _))
    }

    /// Whether this piece shows the steps of the solution, as moves, tiles or boards.
    pub fn shows_path(&self) -> bool {
        self.lists_path() || matches!(self, Self::Boards(_))
    }

    /// Whether this piece shows the board at which the solution ends.
    pub fn shows_goal(&self) -> bool {
        matches!(self, Self::GoalGrid | Self::List(List::Goal, _))
    }

    /// Whether the case must be solved to write this piece. Text, `{case}` and `{board}` need no
    /// solution.
    pub fn needs_solution(&self) -> bool {
        !matches!(self, Self::Text(_) | Self::Case | Self::List(List::Board, _))
    }
}

/// The text of an answer, such as `Case {case}: {length}`. Printing it gives text that parses to
/// the same template.
///
/// Besides plain text, a template can hold:
///
/// - The placeholders `{case}`, `{length}`, `{cost}`, `{goal_grid}`, `{expanded}` and `{generated}`.
/// - The lists `{moves}`, `{MOVES}`, `{words}`, `{Words}`, `{WORDS}`, `{runs}`, `{best}`, `{tiles}`,
///   `{board}`, `{goal}` and `{boards}`. A list may give its separator after a colon, as in `{moves:, }`.
/// - The escapes `\n`, `\t`, `{{` and `}}`, for a line end, a tab and the braces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(Vec<Piece>);

impl Template {
    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub(crate) fn needs_solution(&self) -> bool {
        self.0.iter().any(Piece::needs_solution)
    }

    /// Returns how many lines an answer takes if each list has two items, and `{boards}` takes two
    /// lines. A result of 1 means that every answer is one line. The checker uses this to estimate
    /// where a wrong answer ends.
    pub(crate) fn line_count_estimate(&self) -> usize {
        let line_ends = |piece: &Piece| match piece {
            Piece::Text(text) | Piece::List(_, text) => text.matches('\n').count(),
            piece => usize::from(matches!(piece, Piece::Boards(_) | Piece::GoalGrid)),
        };
        1 + self.0.iter().map(line_ends).sum::<usize>()
    }

    /// Whether a checker can always tell where each placeholder ends in an answer.
    /// `has_short_tiles` says whether every tile is one character, and `moves_have_digits` whether
    /// the names in `{moves}` have digits.
    ///
    /// ```text
    /// {length} {moves}   yes
    /// {length}{case}     no: 123 may be 1 and 23, or 12 and 3
    /// {tiles:}           only with short tiles, since it has no separator
    /// ```
    pub(crate) fn can_be_read_back(&self, has_short_tiles: bool, moves_have_digits: bool) -> bool {
        let is_digit_first = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let is_digit_next = |after: usize| {
            // A list of moves may be empty, so skip it: in `{length}{moves}{case}`, the two numbers
            // can touch.
            let is_moves = |piece: &&Piece| {
                !moves_have_digits && matches!(piece, Piece::List(List::Moves(_), _))
            };
            let next = self.0[after + 1..].iter().find(|piece| !is_moves(piece));
            next.is_some_and(|piece| !matches!(piece, Piece::Text(text) if !is_digit_first(text)))
        };
        self.0.iter().enumerate().all(|(nth, piece)| match piece {
            Piece::List(List::Best, _) => nth + 1 == self.0.len(),
            Piece::List(List::Tiles, separator) if separator.is_empty() => has_short_tiles,
            Piece::List(List::Tiles | List::Moves(Notation::Runs), separator) => {
                !is_digit_first(separator) && !is_digit_next(nth)
            }
            Piece::Length | Piece::Cost | Piece::Expanded | Piece::Generated => !is_digit_next(nth),
            Piece::List(List::Goal, separator) if separator.is_empty() => has_short_tiles,
            Piece::List(List::Goal, separator) => !is_digit_first(separator) && !is_digit_next(nth),
            Piece::GoalGrid => !is_digit_next(nth),
            Piece::Boards(between) => {
                let touches =
                    |it: &String| it.is_empty() || is_digit_first(it) || is_digit_next(nth);
                !self.0[..nth].contains(piece) && !between.as_ref().is_some_and(touches)
            }
            _ => true,
        })
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escaped = |text: &str| {
            ESCAPES.iter().fold(text.to_owned(), |text, (escape, c)| text.replace(c, escape))
        };
        for piece in &self.0 {
            if let Piece::Text(text) = piece {
                f.write_str(&escaped(text).replace('{', "{{").replace('}', "}}"))?;
            } else if let Some((name, _)) = PLACEHOLDERS.iter().find(|(_, known)| known == piece) {
                write!(f, "{{{name}}}")?;
            } else if let Piece::Boards(Some(between)) = piece {
                write!(f, "{{boards:{}}}", escaped(between))?;
            } else if let Piece::List(list, separator) = piece
                && let Some((name, _, default)) = LISTS.iter().find(|(_, known, _)| known == list)
            {
                match separator == default {
                    true => write!(f, "{{{name}}}")?,
                    false => write!(f, "{{{name}:{}}}", escaped(separator))?,
                }
            }
        }
        Ok(())
    }
}

impl FromStr for Template {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let text =
            ESCAPES.iter().fold(text.to_owned(), |text, (escape, c)| text.replace(escape, c));
        // A template from a file may start with a byte order mark, which must not be printed.
        let mut rest = text.trim_start_matches('\u{feff}');
        let mut pieces = Vec::new();
        while let Some(first) = rest.chars().next() {
            let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
            if !is_doubled && matches!(first, '{' | '}') {
                let (piece, after) = placeholder(rest)?;
                pieces.push(piece);
                rest = after;
                continue;
            }
            match pieces.last_mut() {
                Some(Piece::Text(text)) => text.push(first),
                _ => pieces.push(Piece::Text(first.into())),
            }
            rest = &rest[first.len_utf8() + usize::from(is_doubled)..];
        }
        Ok(Self(pieces))
    }
}

/// Parses the placeholder at the start of `text`, such as `{moves:, }`. Returns it and the text
/// after its closing brace.
fn placeholder(text: &str) -> Result<(Piece, &str), ValueError> {
    let (inside, rest) = text
        .strip_prefix('{')
        .and_then(|text| text.split_once('}'))
        .ok_or(ValueError::new("a brace is unmatched; write {{ or }} for a plain one"))?;
    let (name, separator) =
        inside.split_once(':').map_or((inside, None), |(name, separator)| (name, Some(separator)));
    if let Some((_, list, default)) = LISTS.into_iter().find(|&(known, ..)| known == name) {
        return Ok((Piece::List(list, separator.unwrap_or(default).into()), rest));
    }
    match (PLACEHOLDERS.into_iter().find(|&(known, _)| known == name), separator) {
        (Some((_, piece)), None) => Ok((piece, rest)),
        (Some((_, Piece::Boards(_))), Some(between)) => {
            Ok((Piece::Boards(Some(between.into())), rest))
        }
        (Some(_), Some(_)) => Err(ValueError::new(format!("{{{name}}} takes no separator"))),
        (None, _) => {
            let known = Vec::from_iter(placeholder_names()).join("}, {");
            Err(ValueError::new(format!(
                "{} is not a placeholder; there are {{{known}}}",
                excerpt(name)
            )))
        }
    }
}
