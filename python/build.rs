//! Builds the `eight` command, which `pyproject.toml` puts in the wheel. It is the executable
//! itself, since a Python script around it would take many times as long to start.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if !cfg!(feature = "command") {
        return Ok(());
    }
    for source in ["Cargo.lock", "Cargo.toml", "build.rs", "src"] {
        println!("cargo::rerun-if-changed=../{source}");
    }
    let [cargo, target, out] = ["CARGO", "TARGET", "OUT_DIR"]
        .map(|name| PathBuf::from(env::var_os(name).expect("Cargo sets it")));
    // The Cargo that runs this script has locked its own target directory.
    let status = Command::new(cargo)
        .args(["build", "--release", "--manifest-path", "../Cargo.toml", "--bin", "eight"])
        .args(["--target".as_ref(), target.as_os_str(), "--target-dir".as_ref(), out.as_os_str()])
        .status()?;
    if !status.success() {
        return Err(io::Error::other("the command does not build"));
    }
    let name = if env::var_os("CARGO_CFG_WINDOWS").is_some() { "eight.exe" } else { "eight" };
    fs::copy(out.join(target).join("release").join(name), out.join(name)).map(drop)
}
