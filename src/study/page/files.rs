//! The bytes of a game file to the page's records, and back. Bytes travel as base64.

use data_encoding::BASE64;
use serde::Deserialize;
use serde_json::json;

use super::Answer;
use crate::record::{Format, Record, RecordJson, Records, RenLibWriter};
use crate::rules::Rule;
use crate::types::{Notation, Size};

/// The largest file that the page opens.
pub(crate) const MAX_BYTES: usize = 16 << 20;
const MAX_GAMES: usize = 10_000;
const MAX_WARNINGS: usize = 5;

#[derive(Deserialize)]
pub(crate) struct Open {
    bytes: String,
    rule: Option<Rule>,
    size: Option<Size>,
    /// A link's labels are ours, whichever notation the player reads.
    #[serde(default)]
    is_link: bool,
}

#[derive(Deserialize)]
pub(crate) struct Save {
    records: Vec<RecordJson>,
    /// `lib`, or the name of a [`Format`].
    format: String,
}

impl Open {
    /// The games that can be read, and a warning about each of the others.
    pub(super) fn read(self, notation: Notation) -> Answer {
        let bytes = BASE64.decode(self.bytes.as_bytes())?;
        if bytes.len() > MAX_BYTES {
            return Err(format!("the file is larger than {} MB", MAX_BYTES >> 20).into());
        }
        let chosen =
            if self.is_link { Some(Notation::Filotto) } else { Some(notation).filter(|&it| it != Notation::Filotto) };
        let mut games = Records::new(&bytes[..]).with_rule(self.rule).with_size(self.size).with_notation(chosen);
        let (mut records, mut warnings) = (Vec::new(), Vec::new());
        while let Some(game) = games.next() {
            if records.len() == MAX_GAMES {
                warnings.insert(0, format!("only the first {MAX_GAMES} games were opened"));
                break;
            }
            match game {
                Ok(record) => records.push(RecordJson::from(&record)),
                Err(error) => warnings.push(error.to_string()),
            }
            warnings.extend(games.warnings().iter().map(|warning| format!("line {}: {}", warning.line, warning.cause)));
        }
        if records.is_empty() {
            return Err(warnings.first().map_or("the file holds no game", String::as_str).into());
        }
        if let Some(more) = warnings.len().checked_sub(MAX_WARNINGS).filter(|&more| more > 0) {
            warnings.splice(MAX_WARNINGS.., [format!("and {more} more")]);
        }
        Ok(json!({ "records": records, "warnings": warnings }))
    }
}

impl Save {
    pub(super) fn write(self) -> Answer {
        let records = self.records.into_iter().map(Record::try_from).collect::<Result<Vec<_>, _>>()?;
        let (bytes, warnings) = if self.format == "lib" {
            let mut library = RenLibWriter::new();
            records.iter().try_for_each(|record| library.add(record))?;
            (library.to_bytes(), library.warnings())
        } else {
            let format: Format = self.format.parse()?;
            let text = records.iter().map(|record| record.to_text(format)).collect::<Result<String, _>>()?;
            let loses_notes = format != Format::Sgf && records.iter().any(Record::has_notes);
            let warning = loses_notes.then(|| format!("the {format} format keeps no variations, comments or labels"));
            (text.into_bytes(), warning.into_iter().collect())
        };
        Ok(json!({ "bytes": BASE64.encode(&bytes), "warnings": warnings }))
    }
}
