//! Keeping a job from writing over what it reads.

use std::path::{Path, PathBuf};

use super::{Error, Result};

/// Whether two paths are spelt alike, or lead to one file by any kind of link.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Only plain files are opened to be compared, since opening a pipe would wait for its other end.
    a == b || (a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false))
}

/// Refuses an `output` that is one of the `inputs`. Call it before the work is done.
pub fn spare(inputs: &[PathBuf], output: Option<&Path>) -> Result<()> {
    let Some(output) = output.filter(|output| output.is_file()) else { return Ok(()) };
    match inputs.iter().find(|input| is_same_file(input, output)) {
        Some(input) => Err(Error::new(format!("this output would replace the input {}", input.display()))
            .in_file(output.display())
            .remedy("write it somewhere else")),
        None => Ok(()),
    }
}
