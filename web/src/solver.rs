//! The solver that all calls share, and the JavaScript listener that receives its progress.

use crate::Result;
use eight::{Event, Limits, Solver, Table};
use js_sys::{Function, Uint8Array};
use serde::Serialize;
use std::cell::RefCell;
use std::sync::LazyLock;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// The maximum memory in which one search may store boards. It is kept low because WebAssembly
/// never releases memory until its worker ends.
const MAX_SEARCH_BYTES: usize = 256 << 20;

/// A message to the page during a long call. It holds the number of boards expanded so far, the
/// progress of a table build, the tables once they are built, or the next part of the answers to a
/// judge's input.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Progress {
    Searching {
        expanded: u64,
    },
    Building {
        done: u64,
        total: u64,
    },
    Built {
        name: String,
        #[serde(with = "serde_wasm_bindgen::preserve")]
        #[tsify(type = "Uint8Array")]
        bytes: Uint8Array,
    },
    Output {
        text: String,
    },
}

thread_local! {
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// Sets the JavaScript function that receives progress messages, and replaces any earlier one.
#[wasm_bindgen]
pub fn listen(
    #[wasm_bindgen(unchecked_param_type = "(progress: Progress) => void")] listener: Function,
) {
    LISTENER.set(Some(listener));
}

/// Sends a message to the listener, if there is one. Any exception that it throws is ignored.
pub fn report_progress(progress: &Progress) {
    if let (Some(listener), Ok(progress)) = (LISTENER.with_borrow(Clone::clone), progress.into_js())
    {
        listener.call1(&JsValue::NULL, &progress).ok();
    }
}

/// Gives the solver tables that another worker has built.
#[wasm_bindgen(js_name = offerTable)]
pub fn offer_table(bytes: Vec<u8>) -> Result<()> {
    solver(Limits::new()).offer_table(Table::from_bytes(bytes)?);
    Ok(())
}

/// Returns a handle on the shared solver, with these limits and the page's memory limit. Tables
/// that one call builds stay available to later calls.
pub fn solver(limits: Limits) -> Solver {
    static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
        let listener = |event: Event| match event {
            Event::Searching { expanded, .. } => report_progress(&Progress::Searching { expanded }),
            Event::Building { done, total, .. } => {
                report_progress(&Progress::Building { done, total })
            }
            Event::Built(table) => report_progress(&Progress::Built {
                name: table.file_name(),
                bytes: table.as_bytes().into(),
            }),
            _ => {}
        };
        Solver::builder().listener(listener).build()
    });
    SOLVER.with_limits(limits.memory(MAX_SEARCH_BYTES))
}
