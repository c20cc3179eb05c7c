//! What must hold is in `src/fuzz/table.rs`.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| eight::fuzz::table(input));
