//! Generates the textbook solution, which is written to be read and not to be fast.
//!
//! Small boards get `cpp/plain_table.cpp`, and all others `cpp/plain_search.cpp`. The body of
//! `main` is generated here, so that it reads as if it had been written for this one problem.

use super::answers::{board_separators, solved_template};
use super::source::{Source, literal};
use super::{Export, ExportError, Method, finish, impossible, settings};
use crate::judge::{Form, Header, Problem};
use crate::puzzle::{Move, rank};
use crate::setter::InputWriter;
use crate::table::Census;
use crate::text::{List, MAX_CELLS_BY_DIGIT, Notation, Piece, Template};

impl Export<'_> {
    /// Returns the C++ source of the textbook program that solves the problem.
    pub fn plain_solution(&self) -> Result<String, ExportError> {
        let problem = self.problem;
        let Problem { syntax, style, options, .. } = problem;
        if problem.is_variant() {
            // The only solution of such a puzzle is a textbook's search already.
            return self.solution();
        } else if self.method() == Method::Rows {
            return impossible("the textbook's searches cannot solve boards of any size");
        }
        let mut source = settings::of(problem, Method::Search, options.max_moves)?;
        let solved = solved_template(&mut source, problem)?;
        let marks = marks(problem);
        let is_spaced_out = matches!(problem.rules.form, Form::Line | Form::Grid | Form::Column);
        if settings::may_be_thin(problem)
            || (marks.is_none() && (syntax.alphabet.has_names() || !is_spaced_out))
        {
            return impossible(
                "the plain program reads only boards of two or more rows and columns, whose cells are numbers with spaces between them, or single ASCII characters",
            );
        }
        let pieces = || solved.pieces().iter().chain(style.unsolvable.pieces());
        let shows_tiles = pieces().any(|it| {
            matches!(it, Piece::Boards(_) | Piece::List(List::Tiles | List::Board, _))
                || it.shows_goal()
        });
        let notation = pieces().find_map(|piece| match piece {
            Piece::List(List::Moves(notation), _) => Some(*notation),
            _ => None,
        });
        if notation == Some(Notation::Runs) || (shows_tiles && syntax.alphabet.has_names()) {
            return impossible("the plain program prints neither runs nor the names of tiles");
        }

        let order = options.order.0;
        let step = |forth, back| {
            order.map(|it| (i8::from(it == forth) - i8::from(it == back)).to_string())
        };
        source.fill_list("ROW_STEP", &step(Move::Down, Move::Up), 4);
        source.fill_list("COL_STEP", &step(Move::Right, Move::Left), 4);
        let names =
            order.map(|it| literal(style.move_name(notation.unwrap_or(Notation::Letters), it)));
        source.fill_list("MOVE_NAMES", &names, 4);

        let is_small = problem.default_size().shape().is_ok_and(Census::is_small);
        let fits_table = is_small
            && !shows_tiles
            && !problem.is_parity_only()
            && problem.rules.form != Form::Nested;
        match marks {
            Some(marks) if fits_table => {
                fill_table(&mut source, problem, &marks);
                source.fill("main", MainWriter { problem, has_table: true }.body(solved));
                finish(&source, "plain_table.cpp")
            }
            _ => {
                source.define([("READS_CHARACTERS", marks.is_some())]);
                source.fill("MARKS", literal(&marks.unwrap_or_default()));
                source.fill("main", MainWriter { problem, has_table: false }.body(solved));
                finish(&source, "plain_search.cpp")
            }
        }
    }
}

/// Returns the blank's and each tile's character in the input, if each has one of ASCII.
fn marks(problem: &Problem) -> Option<String> {
    let cells = problem.fixed_size()?.cells();
    let alphabet = &problem.syntax.alphabet;
    let tiles = (1..cells as u32).take(128).map(|tile| alphabet.name(tile));
    let marks = InputWriter(problem).spelling(cells).blank.to_owned() + &String::from_iter(tiles);
    let is_short = alphabet.has_names() || cells <= MAX_CELLS_BY_DIGIT;
    (is_short && marks.is_ascii() && marks.len() == cells).then_some(marks)
}

/// Sets the constants of `cpp/plain_table.cpp`.
fn fill_table(source: &mut Source, problem: &Problem, marks: &str) {
    let size = problem.default_size();
    let text =
        |tiles: &[u32]| String::from_iter(tiles.iter().map(|&it| &marks[it as usize..][..1]));
    let goal = problem.syntax.goal(size).map_or(marks.into(), |goal| text(goal.cells()));
    let goals = if problem.syntax.has_goal_per_case() {
        format!("{} * ", size.cells())
    } else {
        String::new()
    };
    source.fill_number("COLS", size.cols());
    source.fill("BLANK", format!("'{}'", marks[..1].escape_default()));
    source.fill("goal", literal(&goal));
    source.fill(
        "distance",
        format!("std::vector<int>({goals}{}, -1)", rank::factorial(size.cells())),
    );
}

/// Writes the body of `main`, which reads each case, solves it, and prints the answer.
struct MainWriter<'a> {
    problem: &'a Problem,
    /// Whether it is for `cpp/plain_table.cpp`, and not `cpp/plain_search.cpp`.
    has_table: bool,
}

impl MainWriter<'_> {
    fn body(&self, solved: &Template) -> String {
        let Problem { syntax, style, .. } = self.problem;
        let header = syntax.header;
        let mut lines = Vec::new();
        if header == Header::GoalAndCount {
            lines.push(self.read_board("goal"));
        }
        if header.has_count() {
            lines.extend(["int count;".into(), "std::cin >> count;".into()]);
        }
        if matches!(header, Header::Goal | Header::CountAndGoal) {
            lines.push(self.read_board("goal"));
        }
        let has_one_goal = !syntax.has_goal_per_case() && self.problem.fixed_size().is_some();
        match self.has_table {
            true => lines.extend(has_one_goal.then(|| "search_from_goal();".into())),
            false => {
                lines.insert(0, "std::ios::sync_with_stdio(false);".into());
                lines.extend((has_one_goal && !header.has_goal()).then(|| "make_goal();".into()));
            }
        }

        let mut each = self.read_case();
        each.extend(style.spaced.then(|| r"if (number > 1) std::cout << '\n';".into()));
        each.extend(self.answer(solved));
        let is_numbered = style.spaced
            || [solved, &style.unsolvable].iter().any(|it| it.pieces().contains(&Piece::Case));
        lines.push(match (header.has_count(), is_numbered) {
            (true, _) => "for (int number = 1; number <= count; ++number) {".into(),
            (false, true) => "for (int number = 1;; ++number) {".into(),
            (false, false) => "while (true) {".into(),
        });
        lines.extend(each.into_iter().map(|line| format!("  {line}")));
        lines.push("}".into());
        lines.into_iter().map(|line| format!("  {line}\n")).collect()
    }

    /// Returns the statement that reads a board into the variable `name`.
    fn read_board(&self, name: &str) -> String {
        match self.problem.rules.form {
            _ if !self.has_table => format!("read_board({name});"),
            Form::Packed => format!("std::cin >> {name};"),
            _ => format!("for (size_t at = 0; at < {name}.size(); ++at) std::cin >> {name}[at];"),
        }
    }

    /// Returns the statements that read one case, and end the loop if there is none.
    fn read_case(&self) -> Vec<String> {
        let syntax = &self.problem.syntax;
        let mut lines = Vec::new();
        let sides = ["", "rows", "rows >> cols"][syntax.header.sides()];
        if !sides.is_empty() {
            lines.extend(self.has_table.then(|| format!("int {};", sides.replace(" >>", ","))));
            lines.push(format!("if (!(std::cin >> {sides}) || rows == 0) break;"));
            lines.extend((sides == "rows" && !self.has_table).then(|| "cols = rows;".into()));
        }
        lines.extend(self.has_table.then(|| "std::string start(goal.size(), ' ');".into()));
        lines.push(self.read_board("start"));
        lines.extend(syntax.has_goal_per_case().then(|| self.read_board("goal")));
        lines.extend(
            (!syntax.header.has_count() && sides.is_empty())
                .then(|| "if (!std::cin) break;".into()),
        );
        lines.extend(match syntax.has_goal_per_case() {
            true => self
                .has_table
                .then(|| "if (distance[rank_of(goal)] < 0) search_from_goal();".into()),
            false => self.problem.fixed_size().is_none().then(|| "make_goal();".into()),
        });
        lines
    }

    /// Returns the statements that solve a case and print its answer.
    fn answer(&self, solved: &Template) -> Vec<String> {
        let Problem { style, options, promises, .. } = self.problem;
        let length = if self.has_table { "distance[rank_of(start)]" } else { "solve()" };
        let max_moves = options.max_moves.filter(|_| self.has_table).map(|max| max.min(999));
        let may_fail = !promises.always_solvable || options.max_moves.is_some();
        let is_named = solved.pieces().iter().any(|it| matches!(it, Piece::Length | Piece::Cost))
            || max_moves.is_some();
        let mut lines = Vec::from_iter(is_named.then(|| format!("const int length = {length};")));
        let length = if is_named { "length" } else { length };
        if !may_fail {
            lines.extend(
                (!is_named && !self.has_table && !self.problem.is_parity_only())
                    .then(|| "solve();".into()),
            );
            lines.extend(self.print(solved));
            return lines;
        }
        lines.push(match max_moves {
            _ if self.problem.is_parity_only() => "if (is_solvable()) {".into(),
            Some(max) => format!("if (length >= 0 && length <= {max}) {{"),
            None => format!("if ({length} >= 0) {{"),
        });
        let indented = |template| self.print(template).into_iter().map(|line| format!("  {line}"));
        lines.extend(indented(solved).chain(["} else {".into()]));
        lines.extend(indented(&style.unsolvable).chain(["}".into()]));
        lines
    }

    /// Returns the statements that print a template and its line end.
    fn print(&self, template: &Template) -> Vec<String> {
        let mut lines = Vec::new();
        // What the next `std::cout` prints.
        let mut values = Vec::new();
        let statement = |values: &mut Vec<String>| {
            let values = std::mem::take(values).join(" << ");
            (!values.is_empty()).then(|| format!("std::cout << {values};"))
        };
        for piece in template.pieces() {
            let call = match piece {
                Piece::Boards(between) => {
                    format!("print_boards(start, {});", board_separators(between.as_deref()))
                }
                Piece::GoalGrid => "print_grid(goal);".into(),
                Piece::List(List::Goal, gap) => format!("print_cells(goal, {});", literal(gap)),
                Piece::List(List::Tiles, gap) => format!("print_tiles(start, {});", literal(gap)),
                Piece::List(List::Board, gap) => format!("print_cells(start, {});", literal(gap)),
                Piece::List(_, gap) if self.has_table => {
                    format!("print_moves(start, {});", literal(gap))
                }
                Piece::List(_, gap) => format!("print_moves({});", literal(gap)),
                value => {
                    values.push(match value {
                        Piece::Text(text) => literal(text),
                        Piece::Case => "number".into(),
                        _ => "length".into(),
                    });
                    continue;
                }
            };
            lines.extend(statement(&mut values).into_iter().chain([call]));
        }
        values.push(r"'\n'".into());
        lines.extend(statement(&mut values));
        lines
    }
}
