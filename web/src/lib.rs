//! The engine's calls, on JavaScript's values. TypeScript's declarations are generated from these.
//!
//! A board is a list of rows, and moves are the blank's, as a string of letters.

mod judge;
mod puzzle;
mod search;
mod solver;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
