//! Records from JSON objects, whether they come one a line, indented, or in a list.

use super::token::{Next, Record, Token};
use crate::puzzle::Size;
use crate::text::alphabet::narrowed;
use crate::text::columns::{Column, Span};
use crate::text::{Cause, Columns, End, Hint, InputError, Line, excerpt};
use serde_json::value::RawValue;
use std::cell::Cell;
use std::collections::BTreeMap;

pub const LONGEST_RECORD: usize = 16 << 20;
/// How deep in other objects the records may lie.
const DEEPEST: usize = 2;

const BOARD_KEYS: [&str; 5] = ["board", "start", "initial", "start_state", "initial_state"];
/// Besides `goal`.
const GOAL_KEYS: [&str; 4] = ["target", "goal_state", "final", "end"];

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Finds where each object begins and ends. What is inside is left to `serde_json`.
#[derive(Clone, Default)]
pub struct Json {
    columns: Option<Columns>,
    /// The object so far, and its first line.
    text: String,
    line: u64,
    depth: usize,
    in_string: bool,
    is_escaped: bool,
    /// The last line ended in a brace. If a key comes next, that began an object.
    after_brace: Option<u64>,
    /// The line so far has held only objects, so another may begin at any brace.
    among_objects: bool,
    has_noted_goal: Cell<bool>,
}

impl Json {
    pub fn new(columns: Option<Columns>) -> Self {
        Self { columns, ..Self::default() }
    }

    pub fn is_at_rest(&self) -> bool {
        self.depth == 0 && self.after_brace.is_none()
    }

    /// Whether a long line has been cut after one of its objects.
    pub fn is_between_objects(&self) -> bool {
        self.among_objects && self.is_at_rest()
    }

    pub fn take(&mut self, token: Token, next: Next) {
        match token {
            Token::Line(line) => {
                let goes_on = line.end != End::Line;
                self.line(line, next);
                self.among_objects &= goes_on;
            }
            Token::End(_) if self.depth > 0 => {
                self.end_object(next);
                next(token);
            }
            _ => next(token),
        }
    }

    fn line(&mut self, line: Line, next: Next) {
        if self.is_at_rest() && !line.text.contains('{') && !self.among_objects {
            return next(Token::Line(line));
        }
        // Where objects come one a line, a line that was cut short does not take the next with it.
        let is_next =
            !line.is_continued && line.text.starts_with('{') && self.line + 1 == line.number;
        if self.depth > 0 && is_next && !self.text.trim_end().ends_with('[') {
            self.end_object(next);
        }
        if let Some(first) = self.after_brace.take().filter(|_| starts_with_key(&line.text)) {
            (self.text, self.line, self.depth) = ("{\n".into(), first, 1);
        }
        let mut rest = &*line.text;
        loop {
            if self.depth == 0 {
                let between = |c: char| c.is_whitespace() || "[],\u{feff}".contains(c);
                match rest.trim_start_matches(between).strip_prefix('{') {
                    Some(inside) if self.among_objects || starts_with_key(inside) => {
                        (rest, self.text, self.line, self.depth) =
                            (inside, "{".into(), line.number, 1);
                    }
                    Some(inside) if inside.trim().is_empty() => {
                        self.after_brace = Some(line.number);
                        return next(Token::Line(line));
                    }
                    _ if self.among_objects && rest.chars().all(between) => return,
                    _ if self.among_objects && !rest.trim_start().starts_with('#') => {
                        let cause = format!("{} follows a JSON object", excerpt(rest.trim()));
                        return next(Token::Fatal(InputError::new(line.number, cause)));
                    }
                    _ => {
                        self.among_objects = false;
                        return next(Token::Line(Line { text: rest.into(), ..line }));
                    }
                }
            }
            let (inside, after) = rest.split_at(self.scan(rest));
            (rest, self.among_objects) = (after, true);
            self.text += inside;
            if self.depth == 0 {
                self.end_object(next);
            } else if self.text.len() > LONGEST_RECORD {
                let cause = "this JSON object is longer than 16 MB; write its cases one a line";
                return next(Token::Fatal(InputError::new(self.line, cause)));
            } else {
                self.text.extend((line.end == End::Line).then_some('\n'));
                self.in_string &= line.end != End::Line;
                return;
            }
        }
    }

    /// How much of the text belongs to the object.
    fn scan(&mut self, text: &str) -> usize {
        let ends_object = |byte| {
            match byte {
                _ if std::mem::take(&mut self.is_escaped) => {}
                b'\\' if self.in_string => self.is_escaped = true,
                b'"' => self.in_string = !self.in_string,
                b'{' if !self.in_string => self.depth += 1,
                b'}' if !self.in_string => self.depth -= 1,
                _ => {}
            }
            self.depth == 0
        };
        text.bytes().position(ends_object).map_or(text.len(), |at| at + 1)
    }

    fn end_object(&mut self, next: Next) {
        (self.depth, self.in_string, self.is_escaped) = (0, false, false);
        self.records(&self.text, self.line, &Object::new(), DEEPEST, next);
    }

    /// Hands on the record that an object is, or those in its one list of objects.
    fn records<'a>(&self, text: &'a str, line: u64, outer: &Object<'a>, depth: usize, next: Next) {
        let mut object: Object = match serde_json::from_str(text) {
            Ok(object) => object,
            Err(error) => {
                let (said, at) = (error.to_string(), (error.line() as u64).saturating_sub(1));
                let cause =
                    format!("this is not JSON: {}", said.split(" at line").next().unwrap_or(""));
                let line = if error.is_eof() { line } else { line + at };
                return next(Token::BadRecord(InputError::new(line, cause)));
            }
        };
        // A goal or a size beside a list of records is that of each.
        for key in ["goal", "size", "rows", "cols"] {
            if let Some(&value) = outer.get(key) {
                object.entry(key.into()).or_insert(value);
            }
        }
        let fault = match self.record(&object, line) {
            Ok(record) => {
                let leaves_goal =
                    record.goal.is_none() && record.is_one_field && self.columns.is_some();
                if leaves_goal && object.contains_key("goal") && !self.has_noted_goal.replace(true)
                {
                    next(Token::Note(InputError::new(
                        line,
                        "the field \"goal\" is not among the columns, so it is not used",
                    )));
                }
                return next(Token::Record(record));
            }
            Err(cause) => InputError::new(line, cause),
        };
        let mut lists = object.values().copied().filter_map(as_objects);
        let (Some(items), None, 1..) = (lists.next(), lists.next(), depth) else {
            return next(Token::BadRecord(fault));
        };
        let (mut line, mut counted) = (line, 0);
        for item in items.iter().map(|item| item.get()) {
            let at = item.as_ptr().addr() - text.as_ptr().addr();
            line += text[std::mem::replace(&mut counted, at)..at].matches('\n').count() as u64;
            self.records(item, line, &object, depth - 1, next);
        }
    }

    fn record(&self, object: &Object, line: u64) -> Result<Record, Cause> {
        let field = |name: &str| {
            let is_like = |(key, _): &(&String, _)| key.trim().eq_ignore_ascii_case(name);
            object
                .get(name)
                .or(object.iter().find(is_like).map(|(_, value)| value))
                .map(|value| value.get())
        };
        let missing = |name: &str, hint| {
            let keys = object.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            let cause =
                format!("this object has no field {}, only {}", excerpt(name), excerpt(&keys));
            Cause::from(cause).with_hint(hint)
        };
        let chosen = |span: &Span| match (&span.first, &span.last) {
            (Column::Name(name), Some(last)) if *last == span.first => {
                field(name).ok_or_else(|| missing(name, Hint::ColumnsWereGiven))
            }
            _ => Err(Cause::from("the fields of an object go by their names")
                .with_hint(Hint::ColumnsWereGiven)),
        };
        let (values, goal) = match &self.columns {
            Some(columns) => (columns.0.iter().map(chosen).collect::<Result<_, _>>()?, None),
            None => {
                let board = BOARD_KEYS.into_iter().find_map(field).or(only_list(object));
                // In a data set, `target` may as well be a length or a move.
                let is_board = |value: &&str| value.matches(char::is_numeric).count() >= 3;
                let goal = field("goal").filter(|&goal| goal != "null");
                let goal = goal.or(GOAL_KEYS.into_iter().filter_map(field).find(is_board));
                (vec![board.ok_or_else(|| missing("board", Hint::HasOtherColumns))?], goal)
            }
        };
        if values.contains(&"null") && values.len() == 1 {
            return Err("the field for the board is null".into());
        }
        if values.iter().any(|value| value.starts_with('{')) {
            return Err(
                "the field for the board holds an object; write a record for each case".into()
            );
        }
        let apart = || Some(format!("[{},{}]", field("rows")?, field("cols")?));
        let sides = field("size").map(String::from).or_else(apart);
        let sides = sides.and_then(|sides| serde_json::from_str::<[f64; 2]>(&sides).ok());
        let whole = |side: f64| if side.fract() == 0.0 { side as usize } else { 0 };
        let size = sides.map(|[rows, cols]| Size::new(whole(rows), whole(cols)));
        Ok(Record {
            line,
            are_numbers: !values.iter().any(|value| value.contains('"')),
            is_one_field: values.len() == 1,
            cells: values.into_iter().map(as_text).collect::<Vec<_>>().join(" "),
            goal: goal.map(as_text),
            size: size.transpose().map_err(|error| error.to_string())?,
        })
    }
}

/// Whether some text starts like `"board":`.
fn starts_with_key(text: &str) -> bool {
    let after_key = text.trim_start().strip_prefix('"').and_then(|key| key.split_once('"'));
    after_key.is_some_and(|(_, after)| after.trim_start().starts_with(':'))
}

/// A list of cells or boards that is plainly what an object is for: its only field, or its only
/// list and one that is spread over lines.
fn only_list<'a>(object: &Object<'a>) -> Option<&'a str> {
    let mut lists = object.values().map(|value| value.get()).filter(|text| text.starts_with('['));
    let list = lists.next().filter(|list| lists.next().is_none() && !list.contains('{'))?;
    (object.len() == 1 || list.contains('\n')).then_some(list)
}

fn as_objects(value: &RawValue) -> Option<Vec<&RawValue>> {
    let items: Vec<&RawValue> = serde_json::from_str(value.get()).ok()?;
    items.first()?.get().starts_with('{').then_some(items)
}

/// A value as cells: a string without its escapes, or else JSON's own text on one line.
fn as_text(value: &str) -> String {
    let text = serde_json::from_str(value).unwrap_or_else(|_| value.replace('\n', " "));
    narrowed(&text).into()
}
