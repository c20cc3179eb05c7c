//! Builds the nine 3x3 tables, one for each cell that a goal's blank can be in.

// The search and the file format are the library's own; this script calls a part of each.
#![allow(dead_code, unused_imports)]

#[path = "src/puzzle/mod.rs"]
mod puzzle;

#[path = "src/table"]
mod table {
    pub mod bfs;
    pub mod file;
    pub mod full;
}

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let tables = (0..9).map(|blank| table::full::build(puzzle::Shape::EIGHT, blank, &|_, _| ()));
    let bytes: Vec<u8> = tables.flat_map(|built| built.bytes).collect();
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(Path::new(&folder).join("3x3.tables"), bytes)
}
