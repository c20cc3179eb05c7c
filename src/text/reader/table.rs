//! The columns of a table: CSV, a Markdown table, or fields between spaces.

use super::label::{Label, LabelKind, Role};
use std::ops::Range;

/// In the order in which they are tried.
pub const DELIMITERS: [u8; 5] = *b"\t;|, ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub delimiter: u8,
    /// Each column's name, which is empty if the table has no header.
    pub names: Vec<Label>,
    /// The spaces before the names. pandas and R print an index there, which has no name.
    pub indent: usize,
}

impl Table {
    /// The table that has a line's fields as its names.
    pub fn named(line: &[u8], delimiter: u8) -> Self {
        let name = |span: Range<usize>| Label::new(LabelKind::Inline, &line[span], 0);
        let indent =
            line.iter().take_while(|it| it.is_ascii_whitespace() && delimiter == b' ').count();
        Self { delimiter, names: split(line, delimiter).0.into_iter().map(name).collect(), indent }
    }

    /// The table that a line heads if its names say where the case is among other columns, as
    /// `id,start,goal` and `width,height,board` do.
    pub fn with_roles(line: &[u8]) -> Option<Self> {
        let table = Self::named(line, *DELIMITERS[..4].iter().find(|it| line.contains(it))?);
        let has = |role| table.names.iter().any(|name| name.role == role);
        let has_goal = has(Role::Goal) || (has(Role::Start) && has(Role::Finish));
        let has_size = table.names.iter().any(|name| name.role.is_side());
        let has_others = has_size || (has_goal && table.names.len() > 2);
        let has_one_a_cell = table.names.windows(2).any(|pair| pair[0].name == pair[1].name);
        ((has(Role::Start) || has(Role::Board)) && has_others && !has_one_a_cell).then_some(table)
    }
}

/// The span of each field in the record that some text starts with, without its quotes and spaces;
/// and where the record ends, which may be the text's end, unless a quote is left open.
///
/// Quotes work as in RFC 4180. A CSV library would copy the fields out, and layouts need their spans.
pub fn split(text: &[u8], delimiter: u8) -> (Vec<Range<usize>>, Option<usize>) {
    let (mut fields, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, &byte) in text.iter().chain(b"\n").enumerate() {
        let is_space = byte == b' ' || (byte == b'\t' && delimiter != b'\t');
        let ends_record = byte == b'\n' || byte == b'\r';
        if at == start && is_space {
            start += 1;
        } else if byte == b'"' && text[start] == b'"' {
            is_quoted = !is_quoted && (at == start || text[at - 1] == b'"');
        } else if (!is_quoted || at == text.len())
            && (ends_record || byte == delimiter || (is_space && delimiter == b' '))
        {
            let field = text[start..at].trim_ascii_end();
            let quotes = usize::from(matches!(field, [b'"', .., b'"']));
            // A Markdown table's outer bars part nothing.
            let is_edge = field.is_empty()
                && b"| ".contains(&delimiter)
                && (ends_record || at == start && text[..at].trim_ascii().is_empty());
            fields.extend((!is_edge).then_some(start + quotes..start + field.len() - quotes));
            start = at + 1;
            if ends_record {
                return (fields, (!is_quoted).then_some(at));
            }
        }
    }
    unreachable!("the text is followed by a line end")
}
