//! Compares the rasteriser with vello_cpu: `cargo bench --bench vello`.
//!
//! The comparison is the separate package in `vello_cpu/`, so that tests do not compile vello_cpu.

use std::process::{Command, ExitCode};

fn main() -> std::io::Result<ExitCode> {
    // `cargo test --all-targets` runs benchmarks too, without this argument.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    let status = Command::new(env!("CARGO"))
        .args([
            "run",
            "--release",
            "--manifest-path",
            "benches/vello_cpu/Cargo.toml",
        ])
        .status()?;
    Ok(if status.success() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
