//! Why a program loses its game, and what its author should try.

#[derive(Debug, thiserror::Error)]
pub enum Foul {
    #[error("it exited ({0})")]
    Exited(String),
    #[error("it did not move in time")]
    Hung,
    #[error("it did not move in time; its last line, {line:?}, was refused: {code}")]
    HungAfterRefusal { line: String, code: &'static str },
    #[error("it stopped reading its input")]
    Deaf,
    /// With the error's code and its text.
    #[error("it sent {line:?}, which was refused: {code}{}", explain(code, text))]
    Refused { line: String, code: &'static str, text: String },
    #[error(
        "{0}, and never wrote a line. It must talk on its standard input and output, and flush each line; does it need --stdio, or a longer --timeout to start?"
    )]
    Mute(Box<Foul>),
}

impl Foul {
    /// A stable word for records.
    pub fn reason(&self) -> &'static str {
        match self {
            Foul::Exited(_) => "exited",
            Foul::Hung | Foul::HungAfterRefusal { .. } => "timeout",
            Foul::Deaf => "not_reading",
            Foul::Refused { code, .. } => code,
            Foul::Mute(foul) => foul.reason(),
        }
    }

    pub fn line(&self) -> Option<&str> {
        match self {
            Foul::Refused { line, .. } | Foul::HungAfterRefusal { line, .. } => Some(line),
            _ => None,
        }
    }
}

fn explain(code: &str, text: &str) -> String {
    match code {
        "illegal_move" => format!(". {text}"),
        _ => {
            ". If that is a stray print, perhaps from the game before, send it to standard error: standard output is for moves. \
              If the program is talking to a server, it may need --stdio."
                .to_owned()
        }
    }
}
