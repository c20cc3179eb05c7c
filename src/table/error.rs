use super::file::{Damage, Key};
use crate::puzzle::Board;
use std::{io, path::PathBuf};

/// A table that cannot be used. The message names the file, the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct TableError {
    pub(crate) path: PathBuf,
    pub(crate) cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}; regenerate it with `eight table build [--size RxC] [--goal G] -o FILE`")]
    Damaged(#[from] Damage),
    #[error(
        "this file holds the {found}, which does not fit the {} goal {goal}; \
         make one that does with `eight table build --size {0} --goal '{goal}' -o FILE`",
        goal.shape()
    )]
    Misfit { found: Key, goal: Board },
}
