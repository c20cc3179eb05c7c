//! Translates a problem's answer templates into C++ that writes an answer, or that reads one.

use super::source::{Source, literal};
use super::{ExportError, impossible};
use crate::judge::Problem;
use crate::puzzle::Cost;
use crate::puzzle::Move;
use crate::text::{Format, List, Notation, Piece, Template};

/// A piece of an answer template, in one of the forms that the C++ supports.
enum CppPiece<'a> {
    /// A C++ expression for text that depends only on the case, and not on its solution.
    Known(String),
    /// The number of moves.
    Length,
    /// The moves, with their notation and the separator between them.
    Moves(Notation, &'a str),
    /// The tiles that slide, with the separator between them.
    Tiles(&'a str),
    /// Every board from the start to the goal, with any text that the template puts between them.
    Boards(Option<&'a str>),
    /// The board at which the solution ends, with the separator between its cells. Without
    /// one, it is a grid.
    End(Option<&'a str>),
}

/// Converts a template's pieces for the C++. Fails on a placeholder that the C++ does not support.
fn parts<'a>(template: &'a Template) -> Result<Vec<CppPiece<'a>>, ExportError> {
    let part = |piece: &'a Piece| {
        Ok(match piece {
            Piece::Text(text) => CppPiece::Known(literal(text)),
            Piece::Case => CppPiece::Known("number_text(case_number)".into()),
            Piece::List(List::Board, gap) => {
                CppPiece::Known(format!("tiles_text(start, {})", literal(gap)))
            }
            Piece::Length | Piece::Cost => CppPiece::Length,
            Piece::List(List::Moves(notation), gap) => CppPiece::Moves(*notation, gap),
            Piece::List(List::Tiles, gap) => CppPiece::Tiles(gap),
            Piece::Boards(between) => CppPiece::Boards(between.as_deref()),
            Piece::List(List::Goal, gap) => CppPiece::End(Some(gap)),
            Piece::GoalGrid => CppPiece::End(None),
            Piece::List(List::Best, _) | Piece::Expanded | Piece::Generated => {
                return impossible("the C++ has no {best}, {expanded} or {generated}");
            }
        })
    };
    template.pieces().iter().map(part).collect()
}

/// Returns the template for a solved case, and sets the C++ constants that it needs, such as
/// `MOVE_NAMES`. Fails if the format is JSON, or has moves in two notations, as in
/// `{moves} {WORDS}`.
pub fn solved_template<'a>(
    source: &mut Source,
    problem: &'a Problem,
) -> Result<&'a Template, ExportError> {
    if problem.options.cost != Cost::Unit {
        return impossible(
            "the C++ counts every move as 1; `eight check` and `eight stress` judge costs",
        );
    }
    let Format::Template(template) = &problem.style.format else {
        return impossible("the C++ writes and reads templates, and not JSON");
    };
    let notation =
        |part| if let CppPiece::Moves(notation, _) = part { Some(notation) } else { None };
    let notations = Vec::from_iter(parts(template)?.into_iter().filter_map(notation));
    if let Some(&notation) = notations.first() {
        if notations.iter().any(|&other| other != notation) {
            return impossible("the format spells the moves in two ways");
        }
        let name = |step| literal(problem.style.move_name(notation, step));
        source.fill_list("MOVE_NAMES", &Move::ALL.map(name), 4);
        source.define([("MOVES_ARE_RUNS", notation == Notation::Runs)]);
    }
    if problem.is_variant() {
        super::variant::add_moves(source, problem, notations.first().copied())?;
    }
    Ok(template)
}

/// Returns the C++ arguments for `{boards}`: the text after each board, and the text between two.
pub fn board_separators(between: Option<&str>) -> String {
    let rule = if between.is_none() { format!("\n{}", Piece::BOARD_END) } else { String::new() };
    format!("{}, {}", literal(&rule), literal(between.unwrap_or("\n")))
}

/// Generates the bodies of the C++ functions `write_solved` and `write_unsolved`, with which a
/// solution writes its answers.
pub fn fill_writers(source: &mut Source, problem: &Problem) -> Result<(), ExportError> {
    let end = if problem.is_variant() { "last_board()" } else { "goal" };
    let statement = |part| match part {
        CppPiece::Known(text) => format!("  out += {text};\n"),
        CppPiece::Length => "  out += number_text(path.size());\n".into(),
        CppPiece::Moves(notation @ (Notation::Letters | Notation::Capitals), "")
            if problem.style.move_names.are_bytes(notation) && !problem.is_variant() =>
        {
            "  write_letters();\n".into()
        }
        CppPiece::Moves(_, gap) => format!("  write_moves({});\n", literal(gap)),
        CppPiece::Tiles(gap) => format!("  write_tiles({});\n", literal(gap)),
        CppPiece::Boards(between) => format!("  write_boards({});\n", board_separators(between)),
        CppPiece::End(Some(gap)) => {
            format!("  out += tiles_text({end}, {});\n", literal(gap))
        }
        CppPiece::End(None) => format!("  out += grid_text({end});\n"),
    };
    let solved = solved_template(source, problem)?;
    for (name, template) in
        [("write_solved", solved), ("write_unsolved", &problem.style.unsolvable)]
    {
        source.fill(name, parts(template)?.into_iter().map(statement).collect());
    }
    Ok(())
}

/// Generates the bodies of the C++ functions `read_solved` and `read_unsolved`, with which a
/// checker parses answers. Returns the template for a solved case.
pub fn fill_readers<'a>(
    source: &mut Source,
    problem: &'a Problem,
) -> Result<&'a Template, ExportError> {
    let call = |part| match part {
        CppPiece::Known(text) => format!("skip(reading, {text})"),
        CppPiece::Length => "read_length(reading)".into(),
        CppPiece::Moves(_, gap) => format!("read_path(reading, read_move, {})", literal(gap)),
        CppPiece::Tiles("") if !problem.style.alphabet.has_names() => {
            "read_path(reading, read_digit_slide, \"\")".into()
        }
        CppPiece::Tiles(gap) => format!("read_path(reading, read_slide, {})", literal(gap)),
        CppPiece::Boards(between) => format!("read_boards(reading, {})", board_separators(between)),
        CppPiece::End(Some(gap)) => format!("read_end(reading, {0}, {0})", literal(gap)),
        CppPiece::End(None) => r#"read_end(reading, " ", "\n")"#.into(),
    };
    let solved = solved_template(source, problem)?;
    if !problem.style.can_be_read_back(problem.fixed_size()) {
        return impossible(
            "in this format, a checker cannot tell where one number ends and the next begins",
        );
    }
    for (name, template) in [("read_solved", solved), ("read_unsolved", &problem.style.unsolvable)]
    {
        let calls = parts(template)?.into_iter().map(call).chain(["skip_line_end(reading)".into()]);
        source.fill(name, format!("  return {};\n", Vec::from_iter(calls).join(" &&\n         ")));
    }
    Ok(solved)
}
