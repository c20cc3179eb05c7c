//! Answers many cases at a time from a table, where they differ only in the order of distinct
//! tiles.
//!
//! Such cases share one renaming, so nothing is looked up for each but its rank. If answers show
//! moves, the whole text of every board's moves is stored once enough cases have come.

use super::answer::{Answerer, Shown};
use super::bfs::UNREACHED;
use super::move_texts::Solved;
use super::space::Renamed;
use crate::text::{Format, Piece};

impl Answerer<'_> {
    /// Answers as many of the next cases as can be answered in bulk, and returns their number.
    /// `done` is the case that was written last, and `cases` are those after it, from the number
    /// `first`. Each is a start and then its goal, with the same distinct tiles as `done` has in
    /// those.
    pub fn write_alike(
        &self,
        out: &mut Vec<u8>,
        done: &[u8],
        cases: &[u8],
        first: u64,
    ) -> Option<usize> {
        let Format::Template(solved) = &self.style.format else { return None };
        let last = self.session.last_to_goal()?;
        let distances = last.target.built_table()?.distances();
        let needs_path =
            |it: &&Piece| it.needs_solution() && !matches!(it, Piece::Length | Piece::Cost);
        let mut lists = solved.pieces().iter().filter(needs_path);
        let texts = match (lists.next(), lists.next()) {
            (None, _) => None,
            (Some(piece), None) => {
                let solved = Solved { rules: &last.rules, engine: &*last.target.engine, distances };
                Some(last.target.texts.get(solved, self.style, piece, cases.len() / done.len())?)
            }
            _ => return None,
        };
        let len = done.len() / 2;
        let boards =
            renamed(&last.target.space.goal, done, cases, self.session.variant.moves.need_blank());
        let ranks = last.target.engine.ranks(&boards);

        let max_moves = self.max_moves.unwrap_or(usize::MAX).min(usize::from(UNREACHED) - 1);
        // The lookups have a loop of their own, so that many of them wait for memory at once.
        let look_up =
            |rank: usize| (usize::from(distances[rank]), texts.map(|texts| texts.of(rank)));
        let found = Vec::from_iter(ranks.iter().map(|&rank| look_up(rank as usize)));
        for (((length, moves_text), case), number) in
            found.into_iter().zip(cases.chunks_exact(2 * len)).zip(first..)
        {
            let shown = Shown { rules: &last.rules, length, path: &[], best: &[], moves_text };
            let template = if length <= max_moves { solved } else { &self.style.unsolvable };
            out.extend(self.style.spaced.then_some(b'\n'));
            shown.fill(out, self.style, template, number, &case[..len]);
            out.push(b'\n');
        }
        Some(ranks.len())
    }
}

/// Renames the starts of `cases` to kinds, given the kinds of the goal of `done`. It stops at the
/// first case whose goal has a needed blank in another cell, since that case has another table.
fn renamed(goal_kinds: &[u8], done: &[u8], cases: &[u8], need_blank: bool) -> Vec<u8> {
    let len = goal_kinds.len();
    let mut kinds = [0; 256];
    let known = Renamed::new(&done[..len], &done[len..], need_blank).start;
    done[..len].iter().zip(known).for_each(|(&tile, kind)| kinds[usize::from(tile)] = kind);
    let blank = done[len..].iter().position(|&tile| tile == 0).filter(|_| need_blank);
    let cases = cases.chunks_exact(2 * len);
    let count =
        cases.clone().take_while(|case| blank.is_none_or(|cell| case[len + cell] == 0)).count();

    let mut boards = vec![0; count * len];
    for (board, case) in boards.chunks_exact_mut(len).zip(cases) {
        let (start, goal) = case.split_at(len);
        goal.iter().zip(goal_kinds).for_each(|(&tile, &kind)| kinds[usize::from(tile)] = kind);
        board.iter_mut().zip(start).for_each(|(kind, &tile)| *kind = kinds[usize::from(tile)]);
    }
    boards
}
