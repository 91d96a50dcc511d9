//! The progress bar of every long job.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on stderr that counts `total` of `unit`, such as "games". It draws nothing unless stderr is a terminal.
pub fn bar(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:24}} {{pos}}/{{len}} {unit}, {{eta}} left {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style)
}

/// As [`bar`] for a job with nothing to count: the time so far, and a message.
pub fn spinner() -> ProgressBar {
    const TICK: Duration = Duration::from_millis(200);
    let style =
        ProgressStyle::with_template("{elapsed}  {wide_msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
    let spinner = ProgressBar::new_spinner().with_style(style);
    spinner.enable_steady_tick(TICK);
    spinner
}
