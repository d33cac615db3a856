//! The one error type: a stable code for programs and a sentence for people.

use std::fmt;

/// A value, or a refusal.
pub type Result<T> = std::result::Result<T, Error>;

/// Why something was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorCode {
    /// An argument has the wrong type or range.
    Argument,
    /// A rule or its grid is misspelt.
    Rule,
    /// The input is no pattern, or is damaged.
    Format,
    /// The input is valid, but of a kind that Life Lab does not handle.
    Unsupported,
    /// The pattern does not fit its grid, or the chosen file format.
    DoesNotFit,
    /// A stated limit would be passed.
    Limit,
    /// The pattern has outgrown the memory cap.
    Memory,
}

impl ErrorCode {
    /// The code as JavaScript sees it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Argument => "argument",
            Self::Rule => "rule",
            Self::Format => "format",
            Self::Unsupported => "unsupported",
            Self::DoesNotFit => "does-not-fit",
            Self::Limit => "limit",
            Self::Memory => "memory",
        }
    }
}

/// A refusal. It displays as a sentence that a person can act on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: ErrorCode,
    message: String,
    /// The rule file that might have made it good.
    wanted_rule: Option<String>,
}

impl Error {
    pub(crate) fn new(code: ErrorCode, message: String) -> Self {
        Self { code, message, wanted_rule: None }
    }

    /// The kind of refusal.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    pub(crate) fn for_want_of_rule(self, name: &str) -> Self {
        Self { wanted_rule: Some(name.replace('/', "_")), ..self }
    }

    pub(crate) fn wanted_rule(&self) -> Option<&str> {
        self.wanted_rule.as_deref()
    }

    /// In place of any line that it names, which was one of a string or an address on this line.
    pub(crate) fn on_line(self, line: usize) -> Self {
        let cause = self.message.strip_prefix("Line ").and_then(|rest| Some(rest.split_once(": ")?.1));
        Self { message: format!("Line {line}: {}", cause.unwrap_or(&self.message)), ..self }
    }

    pub(crate) fn in_file(self, path: &str) -> Self {
        if path.is_empty() { self } else { Self { message: format!("{path}: {}", self.message), ..self } }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// `refusal!(Code, "format", arguments)` makes an [`Error`].
macro_rules! refusal {
    ($code:ident, $($message:tt)+) => {
        $crate::base::error::Error::new($crate::base::error::ErrorCode::$code, format!($($message)+))
    };
}

/// Returns early with a `refusal!`.
macro_rules! refuse {
    ($($arguments:tt)+) => {
        return Err($crate::base::error::refusal!($($arguments)+))
    };
}

pub(crate) use {refusal, refuse};

/// A user's text in quotation marks, cut short enough for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}
