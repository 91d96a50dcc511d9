//! The log of every line between the match and its engines.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;

/// One writer's handle on the log, if there is one.
#[derive(Clone)]
pub struct Traffic {
    file: Option<Arc<File>>,
    began: Instant,
    speaker: String,
}

impl Traffic {
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let open = |path: &Path| {
            File::options().create(true).append(true).open(path).with_context(|| path.display().to_string())
        };
        Ok(Self { file: path.map(open).transpose()?.map(Arc::new), began: Instant::now(), speaker: String::new() })
    }

    /// The handle for one engine's process.
    pub fn of(&self, name: &str, process: u32) -> Self {
        Self { speaker: format!("{name}[{process}]"), ..self.clone() }
    }

    /// The mark is `<` for lines to the engine, `>` for its output, `!` for its errors and `#` for a remark.
    pub fn note(&self, mark: char, text: &str) {
        let Some(mut file) = self.file.as_deref() else { return };
        let prefix = format!("{:.4} {} {mark} ", self.began.elapsed().as_secs_f64(), self.speaker);
        let entry: String = text.lines().flat_map(|line| [&prefix, line, "\n"]).collect();
        // One write keeps the threads' lines apart. A full disk is no reason to spoil a game.
        _ = file.write_all(entry.as_bytes());
    }
}
