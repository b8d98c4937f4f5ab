//! Reads a file of exported games.

use std::fs::File;
use std::io;
use std::io::{BufRead, BufReader};
use std::path::Path;

use super::output::Failure;

/// Gives `visit` each line that is not blank, with its number. `-` is standard input.
pub fn each_line(
    file: &Path,
    mut visit: impl FnMut(usize, &str) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let unreadable = |error| format!("cannot read {}: {error}", file.display());
    let input: Box<dyn BufRead> = match file.to_str() {
        Some("-") => Box::new(io::stdin().lock()),
        _ => Box::new(BufReader::new(File::open(file).map_err(unreadable)?)),
    };
    for (number, line) in (1..).zip(input.lines()) {
        let line = line.map_err(unreadable)?;
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            visit(number, line)?;
        }
    }
    Ok(())
}
