//! The ways in which an engine can fail to answer as it should.

/// What loses a game off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offence {
    Time,
    Crash,
    /// A move or an opening step that cannot be made, a refusal to move, or a flood of output.
    Illegal,
}

#[derive(Debug)]
pub struct Fault {
    pub offence: Offence,
    pub cause: String,
}

/// Why an exchange with an engine came to nothing.
#[derive(Debug)]
pub enum Failure {
    /// The engine loses the game.
    Fault(Fault),
    /// The match is ending, and the game does not count.
    Halted,
    /// No game can be played on these terms.
    Fatal(anyhow::Error),
}

impl Offence {
    /// The `reason` of a game lost this way.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Crash => "crash",
            Self::Illegal => "illegal",
        }
    }

    pub fn because(self, cause: impl Into<String>) -> Failure {
        Failure::Fault(Fault { offence: self, cause: cause.into() })
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Fatal(error)
    }
}

/// An engine's words, made short and safe enough for a terminal.
pub fn quote(line: &str) -> String {
    const QUOTED_CHARACTERS: usize = 120;
    format!("{:?}", line.chars().take(QUOTED_CHARACTERS).collect::<String>())
}
