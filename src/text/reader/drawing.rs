//! Takes the lines out of drawn boards: rules, code fences and frames.

use super::commentary::Commentary;
use super::gaps::{self, Gaps};
use super::markup::{is_fence, is_padding, is_rule, undressed};
use super::token::{Labelled, Next, Token};
use crate::text::alphabet::{is_bar, narrowed};
use crate::text::label::{self, Role};
use crate::text::title::is_title;
use crate::text::{Alphabet, InputError, Line};

/// A frame around more text than this holds no one board, so its rows are handed on as they come.
const LONGEST_FRAME: usize = 1 << 16;

#[derive(Clone, Default)]
pub struct Drawing {
    alphabet: Alphabet,
    gaps: Gaps,
    frames: Option<Frames>,
    after_rule: bool,
    /// What the line above calls the frames below it.
    caption: Vec<Role>,
    commentary: Commentary,
}

/// Frames side by side, whose top has been read.
#[derive(Clone)]
struct Frames {
    /// Where each one's left and right edges are, in characters.
    edges: Vec<(usize, usize)>,
    rows: Vec<Line<'static>>,
    /// The work of cutting the rows up.
    len: usize,
}

impl Drawing {
    pub fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, ..Self::default() }
    }

    pub fn is_at_rest(&self) -> bool {
        self.frames.is_none() && !self.gaps.holds_row() && self.commentary == Commentary::Outside
    }

    /// Whether the last line has a bearing on the next.
    pub fn remembers_line(&self) -> bool {
        self.after_rule || !self.caption.is_empty() || self.gaps.remembers_row()
    }

    pub fn take(&mut self, token: Token, next: Next) {
        match token {
            Token::Line(line) => {
                let text = narrowed(&line.text);
                let text = undressed(&text, &self.alphabet).map_or(text, Into::into);
                self.line(Line { text, ..line }, next);
            }
            Token::Pause => next(token),
            _ => {
                self.flush(next);
                next(token);
            }
        }
    }

    fn line(&mut self, line: Line, next: Next) {
        let is_rule = line.is_whole() && is_rule(&line.text, &self.alphabet);
        let has_bars = line.is_whole() && line.text.contains(is_bar);
        if self.commentary.skips(&line.text, is_rule || has_bars, &self.alphabet)
            || (has_bars && is_padding(&line.text))
        {
            return;
        }
        let after_rule = std::mem::replace(&mut self.after_rule, is_rule);
        if is_rule {
            return self.rule(&line, after_rule, next);
        }
        match &mut self.frames {
            Some(frames) if has_bars && frames.len < LONGEST_FRAME => {
                frames.len += line.text.len().max(frames.edges.len());
                return frames.rows.push(line.into_owned());
            }
            None if has_bars => return self.gaps.take(line, &self.alphabet, next),
            _ => self.flush(next),
        }
        if is_fence(&line.text, &self.alphabet) {
            return next(Token::empty_line(line.number));
        }
        let label = label::leading(&line.text, &self.alphabet);
        self.caption = label.map(|label| label.roles).unwrap_or_default();
        next(Token::Line(line));
    }

    fn rule(&mut self, line: &Line, after_rule: bool, next: Next) {
        let corners = |kinds: &'static str| {
            line.text.chars().enumerate().filter(move |(_, c)| kinds.contains(*c)).map(|(at, _)| at)
        };
        let edges: Vec<_> = corners("┌┏╔╭╒╓").zip(corners("┐┓╗╮╕╖")).collect();
        if !edges.is_empty() {
            self.flush(next);
            self.frames = Some(Frames { edges, rows: Vec::new(), len: 0 });
        } else if corners("└┗╚╰╘╙").next().is_some() && self.frames.is_some() {
            self.close(line.number, next);
        } else if after_rule && self.frames.is_none() {
            // One board's bottom, and the next one's top.
            self.flush(next);
            next(Token::empty_line(line.number));
        }
    }

    /// Hands on each frame as one line, which shows its size.
    fn close(&mut self, bottom: u64, next: Next) {
        let Some(Frames { edges, rows, .. }) = self.frames.take() else { return };
        let caption = std::mem::take(&mut self.caption);
        let Some(line) = rows.first().map(|row| row.number) else {
            return next(Token::Bad(InputError::new(bottom, "this frame is empty")));
        };
        // It is a banner.
        if rows.iter().all(|row| is_title(&row.text, &self.alphabet)) {
            return rows.into_iter().for_each(|row| next(Token::Line(row)));
        }
        let rows: Vec<Vec<char>> = rows.iter().map(|row| row.text.chars().collect()).collect();
        for (nth, &(left, right)) in edges.iter().enumerate() {
            if let Some(&role) = caption.get(nth).filter(|_| caption.len() > 1) {
                next(Token::Label(Labelled { line, text: format!("{role:?}"), roles: vec![role] }));
            }
            // A lone frame's rows are taken whole, since what is typed is not always aligned.
            let part = |row: &Vec<char>| match edges.len() {
                1 => String::from_iter(row),
                _ => String::from_iter(row.get(left..=right).unwrap_or_default()),
            };
            let rows = gaps::filled(rows.iter().map(part).collect(), &self.alphabet);
            next(Token::Framed(Line::new(rows.join("/"), line)));
        }
        if caption.iter().any(|&role| role != Role::Start) {
            self.commentary = Commentary::InProse;
        }
    }

    /// Hands on the rows that are held, those of a frame that was never closed among them.
    fn flush(&mut self, next: Next) {
        for row in self.frames.take().into_iter().flat_map(|frames| frames.rows) {
            self.gaps.take(row, &self.alphabet, next);
        }
        self.gaps.flush(next);
    }
}
