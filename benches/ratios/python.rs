//! Measures the Python package, and compares it with `slidingpuzzle` from PyPI. Both are installed
//! into a new virtual environment, where `benches/python/measure.py` times them.

use crate::batch;
use crate::report::{Target, report};
use crate::rig::{Rig, Run};
use anyhow::{Context, Result, ensure};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const ENVIRONMENT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/python");

pub fn measure(rig: &Rig) -> Result<()> {
    let (python, package) = (format!("{ENVIRONMENT}/bin/python"), format!("{ROOT}/python"));
    for words in [
        &["python3", "-m", "venv", "--clear", ENVIRONMENT][..],
        &[&python, "-m", "pip", "install", "--quiet", "slidingpuzzle==0.1.5", &package],
    ] {
        ensure!(Command::new(words[0]).args(&words[1..]).status()?.success(), "{words:?} failed");
    }

    let yardstick = batch::yardstick(rig)?;
    // Measuring the yardstick ran the baseline on the same boards, so its answers are the last
    // output.
    let moves = rig.output()?.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let boards = rig.file("cells", &batch::cells())?;
    let script = format!("{ROOT}/benches/python/measure.py");
    rig.seconds(&Run::new(&python, &[&script, &boards.display().to_string()], &boards))?;
    let output = String::from_utf8(rig.output()?)?;
    let figure = |name: &str| {
        let line = output.lines().find_map(|line| line.strip_prefix(name));
        line.and_then(|it| it.trim().parse::<f64>().ok()).with_context(|| format!("no {name}"))
    };
    ensure!(figure("moves")? == moves as f64, "the distances are wrong");

    println!("Python, on 10 million random solvable boards");
    report("a yardstick", yardstick, "s", Target::None);
    for (what, name, target) in [
        ("distances, of uint8", "distances", Target::AtMost(0.1)),
        ("distances, of int64", "int64", Target::None),
        ("best_moves, of uint8", "best_moves", Target::None),
        ("step, of uint8", "step", Target::AtMost(0.05)),
        ("legal_moves, of uint8", "legal_moves", Target::None),
    ] {
        report(what, figure(name)? / yardstick, "yardsticks", target);
    }
    println!("Python, a board at a time on the first 100 of them");
    report("slidingpuzzle.search", figure("peer")?, "s a board", Target::None);
    for form in ["array", "list", "text"] {
        report(&format!("solve, of {form}"), figure(form)? * 1e6, "µs a board", Target::None);
        report("", figure("peer")? / figure(form)?, "x its speed", Target::AtLeast(20_000.0));
    }
    Ok(())
}
