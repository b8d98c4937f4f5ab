//! How every subcommand shows its progress, and its failure.

use indicatif::{ProgressBar, ProgressStyle};

/// What is printed after `tavern:`, in one sentence.
pub type Failure = Box<dyn std::error::Error>;

/// On standard error, if that is a terminal.
pub fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg}{wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(steps).with_style(style.expect("the template is valid"))
}
