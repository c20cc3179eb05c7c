//! Tests building, loading and verifying tables, and the directory in which they are cached.

use crate::{case, solver};
use eight::*;

/// The 3x3 table file that is kept in the repository. A fresh build must match it byte for byte.
const RELEASED: &[u8] = include_bytes!("../../data/3x3.table");

#[test]
fn the_released_table_is_built_verified_and_answered_from() {
    let (start, goal) = case("867254301");
    assert!(solver(2).build_table(&goal).unwrap().as_bytes() == RELEASED);

    let table = Table::from_bytes(RELEASED).unwrap();
    assert_eq!((table.shape(), table.file_name().as_str()), (Shape::EIGHT, "3x3.table"));
    solver(1).verify_table(&table).unwrap();

    let given = Solver::builder().table(table).build();
    let snail = Goal::Snail.board(Shape::EIGHT);
    assert_eq!(given.distance(&start, &goal).unwrap(), Some(31));
    for error in [
        given.solve(&snail, &snail).unwrap_err(),
        given.distances(snail.cells(), &snail).unwrap_err(),
    ] {
        let SolveErrorKind::Table(error) = error.kind() else { panic!("{error}") };
        assert!(matches!(error.kind(), TableErrorKind::Misfit { goal, .. } if *goal == snail));
    }
}

#[test]
fn only_verifying_finds_a_wrong_entry_under_a_right_checksum() {
    let mut bytes = RELEASED.to_vec();
    bytes[5000] ^= 1;
    let error = Table::from_bytes(bytes.clone()).unwrap_err();
    assert!(matches!(error.kind(), TableErrorKind::Damaged(Damage::Altered)));

    // Make the checksum match the damaged entry. Bytes 24..28 hold the CRC-32 of all the other
    // bytes.
    let checksum = crc32fast::hash(&[&bytes[..24], &bytes[28..]].concat());
    bytes[24..28].copy_from_slice(&checksum.to_le_bytes());
    let error = solver(1).verify_table(&Table::from_bytes(bytes).unwrap()).unwrap_err();
    assert!(matches!(error.kind(), TableErrorKind::Damaged(Damage::Wrong)));
}

#[test]
#[cfg(feature = "files")]
fn a_table_directory_is_filled_and_then_used() {
    use std::sync::{Arc, Mutex};
    let folder = tempfile::tempdir().unwrap();
    let (start, goal) = case(crate::NEEDS_PATTERN_TABLES);
    let path = folder.path().join("new/5x3-small.table");
    let events_of_a_run = || {
        let events = Arc::new(Mutex::new(Vec::new()));
        let log = events.clone();
        let listener = move |event: Event| match event {
            Event::Building { .. } => log.lock().unwrap().push("building"),
            Event::TableSkipped(error) if error.path().is_some() => {
                log.lock().unwrap().push("skipped")
            }
            _ => {}
        };
        let builder = Solver::builder().table_directory(folder.path().join("new"));
        builder.listener(listener).build().solve(&start, &goal).unwrap();
        let mut events = events.lock().unwrap().clone();
        events.dedup();
        events
    };
    assert_eq!(events_of_a_run(), ["building"]);
    assert!(events_of_a_run().is_empty());
    assert!(Table::open(&path).unwrap().fits(&goal));

    std::fs::write(&path, "junk").unwrap();
    assert_eq!(Table::open(&path).unwrap_err().path(), Some(path.as_path()));
    assert_eq!(events_of_a_run(), ["skipped", "building"]);
}

#[test]
fn tables_that_one_solver_built_save_another_the_work() {
    let (start, goal) = crate::case(crate::NEEDS_PATTERN_TABLES);
    let (sender, built) = std::sync::mpsc::channel();
    let builder = eight::Solver::builder().listener(move |event| {
        if let eight::Event::Built(table) = event {
            sender.send(table.clone()).unwrap();
        }
    });
    let first = builder.clone().build().distance(&start, &goal).unwrap();
    let second = builder.build();
    second.offer_table(built.try_recv().unwrap());
    assert_eq!(second.distance(&start, &goal).unwrap(), first);
    assert!(built.try_recv().is_err());
}
