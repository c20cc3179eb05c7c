//! Builds the nine 3x3 tables, one for each cell that a goal's blank can be in.

// The search and the file format are the library's own; this script calls a part of each.
#![allow(dead_code, unused_imports)]

#[path = "src/puzzle/mod.rs"]
mod puzzle;

#[path = "src/scheduler/mod.rs"]
mod scheduler;

#[path = "src/table"]
mod table {
    pub mod bfs;
    pub mod file;
    pub mod full;
    pub mod reorder;
}

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let build = |blank| {
        let (shape, scheduler) = (puzzle::Shape::EIGHT, scheduler::Scheduler::alone());
        table::full::build(shape, blank, scheduler, &|_, _| Ok(()))
            .expect("nothing cancels it")
            .bytes
    };
    let bytes: Vec<u8> = (0..9).flat_map(build).collect();
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(Path::new(&folder).join("3x3.tables"), bytes)
}
