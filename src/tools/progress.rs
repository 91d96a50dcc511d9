//! The progress bar of every long job.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on stderr that counts `total` of `unit`, such as "games". It draws nothing unless stderr is a terminal.
pub fn bar(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:24}} {{pos}}/{{len}} {unit}, {{eta}} left {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style)
}
