//! [`Options`]: where rule files come from, and whether marks are kept.

use super::file::{self, RuleFile};
use crate::base::error::Result;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// Compiling can take a while, and a board's rule is read again with each copy of it.
const MOST_REMEMBERED: usize = 4;

type Lookup = dyn Fn(&str) -> Option<String> + Send + Sync;

/// How a universe reads its rules.
#[derive(Clone)]
pub struct Options {
    pub(crate) keeps_marks: bool,
    lookup: Option<Arc<Lookup>>,
    /// For text that names no rule, in place of Life.
    pub(crate) fallback_rule: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { keeps_marks: true, lookup: None, fallback_rule: None }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Options");
        fields.field("marks", &self.keeps_marks).field("rule", &self.fallback_rule).finish_non_exhaustive()
    }
}

/// A rule's name as its file spells it.
fn file_name(name: &str) -> String {
    name.replace('/', "_")
}

impl Options {
    /// Every state of History and Super is kept by default. With `false` they become their two-state rule,
    /// unless a pattern has cells in state 6.
    pub fn marks(self, keep: bool) -> Self {
        Self { keeps_marks: keep, ..self }
    }

    /// Gives the text of a `.rule` file by its name. It is asked before the built-in rule files, and before
    /// names such as `Coral`.
    pub fn rules(self, lookup: impl Fn(&str) -> Option<String> + Send + Sync + 'static) -> Self {
        Self { lookup: Some(Arc::new(lookup)), ..self }
    }

    /// The rule for rows, and for text that names none. The default is Life.
    pub fn rule(self, rule: &str) -> Self {
        self.with_fallback_rule(Some(rule.to_owned()))
    }

    pub(crate) fn with_fallback_rule(self, rule: Option<String>) -> Self {
        Self { fallback_rule: rule, ..self }
    }

    /// Looks among these names and texts first.
    pub(crate) fn with_files(&self, files: Vec<(String, String)>) -> Self {
        let next = self.lookup.clone();
        self.clone().rules(move |name| {
            // A name with blanks is whole only in the file's title.
            let has_title =
                |text: &str| text.lines().next().and_then(|line| line.strip_prefix("@RULE ")) == Some(name);
            let own =
                files.iter().find(|(known, text)| file_name(known) == file_name(name) || has_title(text));
            own.map(|(_, text)| text.clone()).or_else(|| next.as_ref()?(name))
        })
    }

    pub(super) fn text_of(&self, name: &str) -> Option<String> {
        self.lookup.as_ref()?(name)
    }

    /// The rule file of this name, and whether it is a built-in one.
    pub(super) fn file(&self, name: &str) -> Option<Result<(Arc<RuleFile>, bool)>> {
        if let Some(text) = self.text_of(name) {
            let shared =
                name.rsplit_once('-').and_then(|(family, _)| self.text_of(&format!("{family}-shared")));
            return Some(compiled(name, text, shared).map(|file| (file, false)));
        }
        file::built_in(name).map(|(name, text)| Ok((compiled(name, text.to_owned(), None)?, true)))
    }
}

fn compiled(name: &str, text: String, shared: Option<String>) -> Result<Arc<RuleFile>> {
    type Source = (String, Option<String>);
    static RECENT: Mutex<Vec<(Source, Arc<RuleFile>)>> = Mutex::new(Vec::new());
    let (mut recent, source) = (RECENT.lock().unwrap_or_else(PoisonError::into_inner), (text, shared));
    if let Some((_, file)) = recent.iter().find(|(known, file)| file.name == name && *known == source) {
        return Ok(file.clone());
    }
    let file = Arc::new(RuleFile::read(name, &source.0, source.1.as_deref())?);
    recent.truncate(MOST_REMEMBERED - 1);
    recent.insert(0, (source, file.clone()));
    Ok(file)
}
