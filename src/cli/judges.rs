//! `eight judges`

use super::{Status, problem, terminal};
use crate::judge::Preset;
use std::io::Write;

pub fn run() -> anyhow::Result<Status> {
    for preset in Preset::all() {
        let flags: Vec<String> =
            problem::flags(&preset.builder()).iter().map(|flag| terminal::quoted(flag)).collect();
        for name in preset.names() {
            writeln!(terminal::Output, "{name:<12} {}", flags.join(" "))?;
        }
    }
    Ok(Status::DONE)
}
