//! Takes out what is said about boards: comments, titles and labels.

use super::token::{Labelled, Next, Token};
use crate::puzzle::Size;
use crate::text::alphabet::is_separator;
use crate::text::label::{self, Label, Role};
use crate::text::lines::LONGEST_PART;
use crate::text::suspect::{self, HashAs, hash_as_blank};
use crate::text::title::{self, MOST_TITLE_LINES, is_title, repeats};
use crate::text::words::words;
use crate::text::{Alphabet, Cause, End, Hint, InputError, Line, Syntax, excerpt};

#[derive(Clone)]
pub struct Filter {
    alphabet: Alphabet,
    /// Each with its line. They are reported once a board follows, and may come again, as the
    /// column names of joined files do.
    titles: Vec<(u64, String)>,
    awaits_count: bool,
    /// A board has begun, so no line after it is a title.
    pub has_begun: bool,
    pub has_labelled_start: bool,
    within_comment: bool,
}

impl Filter {
    pub fn new(syntax: &Syntax) -> Self {
        Self {
            alphabet: syntax.alphabet.clone(),
            titles: Vec::new(),
            awaits_count: syntax.header.has_count(),
            has_begun: false,
            has_labelled_start: false,
            within_comment: false,
        }
    }

    /// `size` is that of the boards, if it is known yet.
    pub fn take(&mut self, token: Token, size: Option<Size>, next: Next) {
        match token {
            Token::Line(line) => {
                self.within_comment &= line.is_continued;
                if !self.within_comment {
                    self.line(&line, size, next);
                }
            }
            Token::End(_) if !self.has_begun && !self.titles.is_empty() => {
                next(Token::Fatal(self.no_board()))
            }
            Token::Framed(_) | Token::Record(_) | Token::BadRecord(_) => {
                self.begin(next);
                next(token);
            }
            Token::Label(label) => self.label(label, next),
            _ => next(token),
        }
    }

    fn line(&mut self, line: &Line, size: Option<Size>, next: Next) {
        let mut label = label::leading(&line.text, &self.alphabet).filter(|_| !line.is_continued);
        if line.is_whole() && self.is_title(line, label.as_ref()) {
            return;
        }
        let mut rest = &*line.text;
        while let Some(Label { text, roles, rest: after }) = label.take() {
            self.label(Labelled { line: line.number, text: text.trim().into(), roles }, next);
            rest = after;
            if let Some(at) = label::next_in(self.alphabet.uncommented(after).0) {
                self.cells(&after[..at], &Line::new("", line.number), size, next);
                rest = &after[at..];
                label = label::leading(rest, &self.alphabet);
            }
        }
        self.cells(rest, line, size, next);
    }

    fn label(&mut self, mut label: Labelled, next: Next) {
        self.has_labelled_start |= label.roles.contains(&Role::Start);
        label.roles.retain(|&role| role != Role::PerhapsGoal || self.has_labelled_start);
        label
            .roles
            .iter_mut()
            .filter(|it| **it == Role::PerhapsGoal)
            .for_each(|it| *it = Role::Goal);
        // `Row 2:` begins no board.
        if !label::are_alike(&label.text.to_lowercase(), "row") {
            next(Token::Label(label));
        }
    }

    fn is_title(&mut self, line: &Line, label: Option<&Label>) -> bool {
        let rest = label.map_or(&*line.text, |label| label.rest);
        let uncommented = self.alphabet.uncommented(rest).0;
        let text = line.text[..line.text.len() - rest.len() + uncommented.len()].trim();
        if self.has_begun {
            return self.titles.iter().any(|(_, title)| title == text);
        }
        // `Date: 2024-01-15` is a title, but `Start: 123` is a label and a row.
        let is_label = |label: &Label| {
            let chars: Vec<char> = uncommented.chars().filter(|&c| !is_separator(c)).collect();
            let is_row = (2..=9).contains(&chars.len())
                && repeats(&chars) == 0
                && chars.iter().all(|&c| self.alphabet.is_cell(c));
            let is_sure = label.roles.iter().any(|&role| role != Role::PerhapsGoal);
            is_sure && (chars.is_empty() || is_row)
        };
        let is_title = self.titles.len() < MOST_TITLE_LINES
            && is_title(text, &self.alphabet)
            && !label.is_some_and(is_label);
        self.titles.extend(is_title.then(|| (line.number, text.into())));
        is_title
    }

    /// Hands on the rest of a line, without its comment.
    fn cells(&mut self, whole: &str, line: &Line, size: Option<Size>, next: Next) {
        let ((text, has_comment), number) = (self.alphabet.uncommented(whole), line.number);
        if line.end == End::Nowhere && !has_comment {
            let cause =
                format!("{} runs for {LONGEST_PART} bytes with no separator", excerpt(text));
            return next(Token::Fatal(InputError::new(number, cause)));
        }
        self.within_comment = has_comment;
        let hint = Hint::HashMarksBlank { line: number };
        match has_comment.then(|| hash_as_blank(whole, size, &self.alphabet)) {
            Some(HashAs::Board) => {
                let cause = Cause::from("this line reads as a board").with_hint(hint);
                return next(Token::Bad(InputError::new(number, cause)));
            }
            Some(HashAs::PerhapsRow) => next(Token::Hint(hint)),
            Some(HashAs::Comment) | None => {}
        }
        if !self.has_begun {
            let found = words(text, &self.alphabet).len();
            let has_cells =
                found > 0 && found > usize::from(std::mem::take(&mut self.awaits_count));
            // Nothing inside a list is a title, not even `null`.
            if has_cells || (found == 0 && text.trim_end().ends_with('[')) {
                self.begin(next);
                let note = suspect::numbered_columns(text.split(','), number);
                note.filter(|_| text.starts_with('0'))
                    .into_iter()
                    .for_each(|it| next(Token::Note(it)));
            }
        }
        // A comment on a line of its own is no empty line, which would part two boards.
        if !has_comment || !text.trim().is_empty() || line.is_continued {
            let end = if has_comment { End::Line } else { line.end };
            next(Token::Line(Line { text: text.into(), end, ..*line }));
        }
    }

    fn begin(&mut self, next: Next) {
        if !std::mem::replace(&mut self.has_begun, true) {
            for (line, title) in &self.titles {
                next(Token::Note(title::skipped(*line, title)));
            }
        }
    }

    fn no_board(&self) -> InputError {
        let (line, title) = &self.titles[0];
        let fault = title::no_board_after(*line, title);
        let has_letters = |(_, title): &(_, String)| {
            suspect::has_letters_for_tiles(&words(title, &self.alphabet), &self.alphabet)
        };
        if self.titles.iter().all(has_letters) {
            fault.with_hint(Hint::LettersAreTiles)
        } else {
            fault
        }
    }
}
