//! Many 3x3 boards, and one.

use crate::boards::{self, text};
use crate::report::Target::*;
use crate::report::report;
use crate::rig::{EIGHT, Rig, Run};
use anyhow::{Result, ensure};
use eight::{Goal, Shape};

const BOARDS: usize = 10_000_000;
pub const PLAIN: &str = "? ? ? ? ? ? ? ? ?\n";
const ROUNDS: usize = 9;

pub fn solvable(goal: Goal) -> impl Iterator<Item = eight::Board> {
    boards::solvable(Shape::EIGHT, goal, 1).take(BOARDS)
}

/// The same boards, end to end.
pub fn cells() -> Vec<u8> {
    let mut cells = Vec::new();
    solvable(Goal::Last).for_each(|board| cells.extend(board.cells()));
    cells
}

fn plain_input(rig: &Rig) -> Result<std::path::PathBuf> {
    rig.file("plain", &text(solvable(Goal::Last), PLAIN, "x"))
}

/// The baseline's time on 10 million solvable boards, in seconds.
pub fn yardstick(rig: &Rig) -> Result<f64> {
    Ok(rig.medians(&[&Run::new(&rig.program("baseline"), &[], &plain_input(rig)?)], 3)?[0])
}

pub fn measure(rig: &Rig) -> Result<()> {
    println!("10 million random boards, half of them unsolvable");
    against_baseline(
        rig,
        &rig.file("mixed", &text(boards::random(Shape::EIGHT, 1).take(BOARDS), PLAIN, "x"))?,
    )?;
    println!("10 million random solvable boards");
    let plain = plain_input(rig)?;
    against_baseline(rig, &plain)?;
    println!("Other work on 10 million boards");
    layouts(rig, &Run::new(EIGHT, &[], &plain))?;
    let generate = Run::new(EIGHT, &["gen", "-n", &BOARDS.to_string(), "--seed", "1"], &plain);
    let times = rig.medians(&[&Run::new(EIGHT, &[], &plain), &generate], ROUNDS)?;
    report("gen", times[1] / times[0], "x the plain time", AtMost(3.0));
    report("  peak memory", rig.peak_megabytes(&generate)?, "MB", None);
    println!("One board");
    one_board(rig)
}

fn against_baseline(rig: &Rig, input: &std::path::Path) -> Result<()> {
    let line_lens =
        |text: &[u8]| text.split(|&byte| byte == b'\n').map(<[u8]>::len).collect::<Vec<_>>();
    let baseline = rig.medians(&[&Run::new(&rig.program("baseline"), &[], input)], 3)?[0];
    let expected = rig.output()?;
    let eight = Run::new(EIGHT, &[], input);
    let peak = rig.peak_megabytes(&eight)?;
    ensure!(line_lens(&rig.output()?) == line_lens(&expected), "eight and the baseline disagree");

    let alone = Run::new(EIGHT, &["--threads", "1"], input);
    let runs =
        [rig.floor(&eight)?, eight.clone(), alone.clone(), eight.portable(), alone.portable()];
    let times = rig.medians(&runs.each_ref(), ROUNDS)?;
    for (name, seconds) in [
        "baseline",
        "floor",
        "eight",
        "eight --threads 1",
        "eight, portable",
        "eight --threads 1, portable",
    ]
    .into_iter()
    .zip([baseline].iter().chain(&times))
    {
        report(name, seconds * 1e9 / BOARDS as f64, "ns a board", None);
    }
    report("speed", baseline / times[1], "x the baseline's", AtLeast(12.0));
    report("time", times[1] / times[0], "x the floor's", AtMost(1.35));
    report("speed on one thread", baseline / times[2], "x the baseline's", AtLeast(7.0));
    report("peak memory", peak, "MB", AtMost(16.0));
    Ok(())
}

fn layouts(rig: &Rig, plain: &Run) -> Result<()> {
    let compare = |name: &str, args: &[&str], input: &[u8], target| -> Result<()> {
        let run = Run::new(EIGHT, args, &rig.file("other", input)?);
        let times = rig.medians(&[plain, &run], ROUNDS)?;
        report(name, times[1] / times[0], "x the plain time", target);
        report("  peak memory", rig.peak_megabytes(&run)?, "MB", AtMost(16.0));
        Ok(())
    };
    let spaced = text(solvable(Goal::Last), "?  ?  ?  ?  ?  ?  ?  ?  ?\r\n", "x");
    compare("CRLF with doubled spaces", &[], &spaced, AtMost(2.0))?;
    let grids = text(solvable(Goal::Last), "? ? ?\n? ? ?\n? ? ?\n", "0");
    compare("boj1525 grids", &["--judge", "boj1525"], &grids, AtMost(2.0))?;
    let packed = text(solvable(Goal::Snail), "?????????\n", "0");
    compare("luogu1379", &["--judge", "luogu1379"], &packed, AtMost(2.0))?;
    let pairs = text(solvable(Goal::Last), PLAIN, "x");
    compare("a goal per case, 5 million cases", &["--goal", "input"], &pairs, AtMost(3.0))?;
    compare(
        "a goal per case, 10 million cases",
        &["--goal", "input"],
        &pairs.repeat(2),
        AtMost(3.0),
    )?;
    let counted =
        [format!("{}\n", BOARDS / 2).into_bytes(), text(solvable(Goal::Last), "?????????\n", "X")]
            .concat();
    compare("hdu3567, 5 million cases", &["--judge", "hdu3567"], &counted, AtMost(3.0))
}

fn one_board(rig: &Rig) -> Result<()> {
    let input = rig.file("one", b"2 3 4 1 5 x 7 6 8\n")?;
    let runs = [
        Run::new("cat", &[], &input),
        Run::new(EIGHT, &[], &input),
        Run::new(EIGHT, &["--judge", "poj1077"], &input),
    ];
    let times = rig.medians(&runs.each_ref(), 501)?;
    report("cat", times[0] * 1e3, "ms", None);
    report("eight", times[1] / times[0], "x cat's time", AtMost(1.4));
    report("eight --judge poj1077", times[2] / times[0], "x cat's time", AtMost(1.6));
    Ok(())
}
