//! Writes a planet to a mesh file. The file extension selects the format.
//!
//! ```sh
//! cargo run --example export -- planet.glb
//! ```

use std::{env, error::Error, fs, path::Path, process::ExitCode};

use lowpoly_sphere::{Options, Pattern, export};

fn write_planet(path: &Path) -> Result<usize, Box<dyn Error>> {
    let format = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .parse()?;
    let options = Options {
        frequency: 16,
        relief: 0.15,
        pattern: Pattern::Height,
        ..Options::default()
    };
    let file = export(format, &options)?;
    fs::write(path, &file)?;
    Ok(file.len())
}

fn main() -> ExitCode {
    let path = env::args().nth(1).unwrap_or("planet.glb".to_owned());
    match write_planet(Path::new(&path)) {
        Ok(size) => {
            println!("Wrote {size} bytes to {path}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("Could not write {path}: {error}");
            ExitCode::FAILURE
        }
    }
}
