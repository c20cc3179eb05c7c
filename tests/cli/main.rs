//! The `eight` command, as its users run it.

mod docs;
mod exhaustive;
mod presets;
mod reading;
mod run;
mod show;
mod streams;
mod tables;
