//! The one error type: a stable code for programs and a sentence for people.

use std::fmt;

/// A value, or a refusal.
pub type Result<T> = std::result::Result<T, Error>;

/// Why something was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// A refusal. It displays as a sentence that a person can act on, after any file and line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// Boxed, so that a `Result` stays small in the readers' loops.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    code: ErrorCode,
    cause: String,
    file: Option<String>,
    line: Option<usize>,
    /// In the rule file that is the cause.
    line_in_rule: Option<usize>,
    wanted_rule: Option<String>,
}

impl Error {
    pub(crate) fn new(code: ErrorCode, cause: String) -> Self {
        Self(Box::new(Details { code, cause, file: None, line: None, line_in_rule: None, wanted_rule: None }))
    }

    /// The kind of refusal.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// The line of the input that is at fault, counted from 1. For a rule by itself, that of its rule file.
    pub fn line(&self) -> Option<usize> {
        self.0.line.or(self.0.line_in_rule)
    }

    /// The file that is at fault, if the input is a zip archive.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The name of a rule file that was looked for and not found.
    pub fn wanted_rule(&self) -> Option<&str> {
        self.0.wanted_rule.as_deref()
    }

    pub(crate) fn for_want_of_rule(mut self, name: &str) -> Self {
        self.0.wanted_rule = Some(name.replace('/', "_"));
        self
    }

    pub(crate) fn in_rule_file(self, name: &str) -> Self {
        let mut outer =
            Self::new(self.code(), format!("The rule file {} cannot be used. {self}", quoted(name)));
        outer.0.line_in_rule = self.line();
        outer
    }

    /// Replaces any line that it has, which was counted within a string or an address on this line.
    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// An empty path is no file.
    pub(crate) fn in_file(mut self, path: &str) -> Self {
        self.0.file = (!path.is_empty()).then(|| path.to_owned());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(formatter, "{file}: ")?;
        }
        if let Some(line) = self.0.line {
            write!(formatter, "Line {line}: ")?;
        }
        formatter.write_str(&self.0.cause)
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
