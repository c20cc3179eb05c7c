//! Measures `eight` against its baselines, as ratios within one run. See `docs/performance.md`.
//!
//! `cargo bench` runs every part, and `cargo bench -- batch` just one.

mod batch;
mod beam;
mod boards;
mod chart;
mod cliffs;
mod exports;
mod fifteen;
mod lab;
mod library;
mod limits;
mod parity;
mod python;
mod report;
mod rig;
mod spellings;
mod twentyfour;

use rig::Rig;

fn main() -> anyhow::Result<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let wanted = |part: &str| words.first().is_none_or(|word| word == part);
    let (rig, before) = (Rig::new()?, rig::busy_and_stolen()?);
    if wanted("batch") {
        batch::measure(&rig)?;
    }
    if wanted("cliffs") {
        cliffs::measure(&rig)?;
    }
    if wanted("spellings") {
        spellings::measure(&rig)?;
    }
    if wanted("parity") {
        parity::measure(&rig)?;
    }
    if wanted("library") {
        library::measure(&rig)?;
    }
    if wanted("limits") {
        limits::measure(&rig)?;
    }
    if wanted("lab") {
        lab::measure(&rig)?;
    }
    if wanted("exports") {
        exports::measure(&rig)?;
    }
    if wanted("fifteen") {
        fifteen::measure(&rig, words.get(1..).unwrap_or_default())?;
    }
    if wanted("twentyfour") {
        twentyfour::measure(&rig, words.get(1..).unwrap_or_default())?;
    }
    if wanted("beam") {
        beam::measure(&rig, words.get(1..).unwrap_or_default())?;
    }
    // This one needs the network, so it comes last.
    if wanted("python") {
        python::measure(&rig)?;
    }
    let after = rig::busy_and_stolen()?;
    let (busy, stolen) = (after.0 - before.0, after.1 - before.1);
    println!(
        "A virtual machine's host took {:.0}% of the time that was asked for",
        100.0 * stolen / (busy + stolen)
    );
    Ok(())
}
