//! The one way in for files, pastes and the API: unpack, decode, tidy, find the patterns, and read each.

use super::draft::{self, Draft};
use super::limit::{MOST_PATTERNS, check_size, no_pattern};
use super::lines::Source;
use super::saved::Saved;
use super::spot::{Candidate, Evidence, Notation};
use super::surroundings::Surroundings;
use super::{
    about, apgcode, array, decode, find, gzip, life, link, macrocell, mcell, picture, rle, rule_text, table,
    tidy, zip,
};
use crate::base::error::{Error, Result, quoted, refusal, refuse};
use crate::base::memory;
use crate::base::wording::counted;
use crate::pattern::{Document, Pattern};
use crate::rule::Options;
use std::sync::Arc;

const MOST_SKIPPED_LISTED: usize = 10;
const OTHERS_LEFT_OUT: &str = "There are further patterns here, and only this one was opened.";

/// What was read, and a sentence for each thing that had to be adjusted.
#[derive(Clone)]
pub struct Intake {
    pub document: Document,
    pub notices: Vec<String>,
    /// For a link: all that it holds.
    pub linked: Option<Saved>,
}

impl Intake {
    fn of(draft: Draft, pattern: Pattern) -> Result<Self> {
        draft.finish(pattern).map(|(document, notices)| Self { document, notices, linked: None })
    }
}

/// A pattern of a text or a zip archive, or why it cannot be read.
pub struct Found {
    /// Its file in the archive, or else empty.
    pub path: String,
    pub intake: Result<Intake>,
}

#[derive(Default)]
pub struct Collection {
    pub patterns: Vec<Found>,
    /// The rule files that came along, by name.
    pub rules: Vec<(String, String)>,
    /// Why each file of an archive was passed over that might have held a pattern.
    skipped: Vec<Error>,
    /// Whether there are patterns that were not read, because only one was wanted.
    has_more: bool,
    /// Whether the cells are faint, or are a loose reading among words.
    is_weak: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    All,
    /// The first of those with the best evidence.
    Best,
}

/// `progress` is told the share that has been read, about once a megabyte.
#[derive(Clone, Copy)]
struct Request<'a> {
    options: &'a Options,
    wanted: Wanted,
    progress: &'a dyn Fn(f64),
    /// For the text of strings or an address: any rule that stands beside them.
    embedded: Option<Option<&'a str>>,
    lacks_line_end: bool,
}

/// It holds a pattern or a rule file.
pub fn read_all(bytes: &[u8], options: &Options, progress: &dyn Fn(f64)) -> Result<Collection> {
    collect(bytes, Request { options, wanted: Wanted::All, progress, embedded: None, lacks_line_end: false })
}

/// Of an archive, it is the first pattern that can be read.
pub fn read(bytes: &[u8], options: &Options) -> Result<Intake> {
    let request =
        Request { options, wanted: Wanted::Best, progress: &|_| {}, embedded: None, lacks_line_end: false };
    let mut found = collect(bytes, request)?;
    let first_sound = found.patterns.iter().position(|it| it.intake.is_ok() && !it.path.is_empty());
    for Found { path, intake } in found.patterns.drain(..first_sound.unwrap_or(0)) {
        found.skipped.extend(intake.err().map(|cause| cause.in_file(&path)));
    }
    found.with_notices_shared().intakes()?.swap_remove(0)
}

pub fn read_rows(rows: &[impl AsRef<[u8]>], options: &Options) -> Result<Intake> {
    let mut draft = Draft::new(options);
    let pattern = array::read(rows, &mut draft)?;
    Intake::of(draft, pattern)
}

impl Collection {
    /// If it is a rule file and no more, that also gets the name of its file.
    pub fn named_after(mut self, path: &str) -> Self {
        if let ([], [rule]) = (&self.patterns[..], &self.rules[..]) {
            self.rules = under_its_names(rule.clone(), if path.is_empty() { "Untitled" } else { path });
        }
        self
    }

    /// What is to be said about the input as a whole.
    pub fn notices(&self) -> Vec<String> {
        let mut notices: Vec<_> =
            self.skipped.iter().take(MOST_SKIPPED_LISTED).map(|cause| format!("Skipped {cause}")).collect();
        if let more @ 1.. = self.skipped.len().saturating_sub(MOST_SKIPPED_LISTED) {
            notices.push(format!("Skipped {} more.", counted(more as u64, "file")));
        }
        notices.extend(self.has_more.then(|| OTHERS_LEFT_OUT.to_owned()));
        notices
    }

    /// Gives each pattern those notices too.
    pub fn with_notices_shared(mut self) -> Self {
        let notices = self.notices();
        for intake in self.patterns.iter_mut().flat_map(|found| &mut found.intake) {
            intake.notices.extend_from_slice(&notices);
        }
        self
    }

    /// There is at least one.
    pub fn intakes(self) -> Result<Vec<Result<Intake>>> {
        if let ([], [(name, _), ..]) = (&self.patterns[..], &self.rules[..]) {
            let what = if name.is_empty() {
                "a rule file".to_owned()
            } else {
                format!("the rule file {}", quoted(name))
            };
            refuse!(Format, "This is {what}, with no pattern in it.");
        }
        Ok(self
            .patterns
            .into_iter()
            .map(|Found { path, intake }| intake.map_err(|error| error.in_file(&path)))
            .collect())
    }
}

fn collect(bytes: &[u8], request: Request) -> Result<Collection> {
    check_size(bytes.len() as u64)?;
    memory::make_room(bytes.len())?;
    let bytes = gzip::unpack(bytes)?;
    if zip::is_zip(&bytes) {
        return from_zip(&zip::unpack(&bytes)?, request);
    }
    let text = decode::text(&bytes)?;
    if text.trim_start_matches('\u{feff}').trim().is_empty() {
        refuse!(Format, "There is no pattern here: the text is empty.");
    }
    if let Some(rule) = rule_file(&text) {
        return Ok(Collection { rules: vec![rule], ..Collection::default() });
    }
    Some(from_text(&text, request)?)
        .filter(|found| found.patterns.len() + found.rules.len() > 0)
        .ok_or_else(no_pattern)
}

/// For a file that may be an image, as it is a drawing or no text: the media type to show it under.
pub fn image_type(bytes: &[u8]) -> Option<&'static str> {
    if gzip::is_gzip(bytes) || zip::is_zip(bytes) {
        return None;
    }
    let Ok(start) = decode::text(&bytes[..bytes.len().min(1024)]) else {
        return Some("application/octet-stream");
    };
    let root = start.trim_start().strip_prefix('<')?.split('<').find(|tag| !tag.starts_with(['?', '!']))?;
    root.starts_with("svg").then_some("image/svg+xml")
}

/// The name that it declares, which may be none, and its text, if a text is a rule file and no more.
fn rule_file(text: &str) -> Option<(String, String)> {
    let text = tidy::tidy(text);
    let name = || text.lines().find_map(rule_text::name_in).unwrap_or_default().replace('/', "_");
    rule_text::is_whole_file(&text).then(|| (name(), format!("{}\n", text.trim_end())))
}

/// A rule under the name that it declares, and under that of its file, by which Golly would know it.
fn under_its_names((declared, text): (String, String), path: &str) -> Vec<(String, String)> {
    let (stem, extension) = name_and_extension(path.strip_suffix(".txt").unwrap_or(path));
    let is_named_by_file = declared.is_empty() || extension == "rule" && !stem.contains([' ', ':']);
    let mut names = vec![declared];
    names.extend(is_named_by_file.then(|| stem.replace([' ', ':'], "_")));
    names.dedup();
    names.into_iter().filter(|name| !name.is_empty()).map(|name| (name, text.clone())).collect()
}

/// A file's name without its folders, and its extension.
pub fn name_and_extension(path: &str) -> (&str, String) {
    let file = path.rsplit('/').next().unwrap_or(path);
    let (name, extension) = file.strip_suffix(".gz").unwrap_or(file).rsplit_once('.').unwrap_or((file, ""));
    (name, extension.to_ascii_lowercase())
}

/// As in Golly, scripts and pages are known by their extensions. Any other file may hold a rule or patterns.
fn from_zip(files: &[zip::File], request: Request) -> Result<Collection> {
    let mut collection = Collection::default();
    let rule_in = |file: &zip::File| rule_file(&decode::text(file.bytes.as_ref().ok()?).ok()?);
    let rules: Vec<_> = files.iter().map(rule_in).collect();
    // A whole rule file wins over the older bare table or tree of its name.
    for is_bare in [false, true] {
        for (file, rule) in files.iter().zip(&rules) {
            if let Some(rule) = rule.as_ref().filter(|(declared, _)| declared.is_empty() == is_bare) {
                collection.rules.extend(under_its_names(rule.clone(), &file.path));
            }
        }
    }
    let options = request.options.with_files(collection.rules.clone());
    for (index, file) in files.iter().enumerate().filter(|&(index, _)| rules[index].is_none()) {
        (request.progress)(index as f64 / files.len() as f64);
        let has_enough =
            request.wanted == Wanted::Best && collection.patterns.iter().any(|it| it.intake.is_ok());
        if has_enough && file.bytes.is_ok() && is_meant_as_pattern(&file.path) {
            collection.has_more = true;
            continue;
        }
        match from_entry(file, Request { options: &options, progress: &|_| {}, ..request }) {
            Ok(found) if has_enough => collection.has_more |= !found.is_empty(),
            Ok(found) => collection.patterns.extend(found),
            Err(cause) => collection.skipped.push(cause.in_file(&file.path)),
        }
        if collection.patterns.len() > MOST_PATTERNS {
            refuse!(Limit, "The zip archive has too many patterns: the limit is {MOST_PATTERNS}.");
        }
    }
    if collection.patterns.is_empty() && collection.rules.is_empty() {
        let nothing = || refusal!(Format, "No pattern was found in this zip archive.");
        return Err(collection.skipped.into_iter().next().unwrap_or_else(nothing));
    }
    Ok(collection)
}

fn is_meant_as_pattern(path: &str) -> bool {
    ["rle", "mc", "cells", "lif", "life", "mcl"].contains(&name_and_extension(path).1.as_str())
}

/// The patterns of one file of an archive, or why it is skipped.
fn from_entry(zip::File { path, bytes }: &zip::File, request: Request) -> Result<Vec<Found>> {
    let (name, extension) = name_and_extension(path);
    if ["colors", "icons", "lua", "py", "pl", "htm", "html"].contains(&extension.as_str()) {
        return Ok(Vec::new());
    }
    let (bytes, is_meant) = (bytes.as_ref().map_err(Clone::clone)?, is_meant_as_pattern(path));
    let found = match decode::text(bytes) {
        Err(_) if !is_meant => return Ok(Vec::new()),
        text => text.and_then(|text| from_text(&text, request)),
    };
    let mut patterns = match found {
        Ok(found) if is_meant && !found.patterns.is_empty() => found.patterns,
        found if is_meant => {
            vec![Found { path: String::new(), intake: Err(found.err().unwrap_or_else(no_pattern)) }]
        }
        Ok(found) if found.is_weak => refuse!(Format, "It is not plainly a pattern."),
        found => {
            let (patterns, failures) =
                found?.patterns.into_iter().partition::<Vec<_>, _>(|it| it.intake.is_ok());
            if let (true, Some(failure)) = (patterns.is_empty(), failures.first()) {
                failure.intake.clone()?;
            }
            patterns.into_iter().chain(failures).collect()
        }
    };
    for found in &mut patterns {
        found.path.clone_from(path);
        if let Some(intake) = found.intake.as_mut().ok().filter(|it| it.document.about.name.is_empty()) {
            Arc::make_mut(&mut intake.document.about).name = name.to_owned();
        }
    }
    Ok(patterns)
}

fn from_text(text: &str, request: Request) -> Result<Collection> {
    let lacks_line_end = !text.trim_end_matches([' ', '\t', '\0', '\x1a']).ends_with(['\n', '\r']);
    let text = tidy::tidy(text);
    let (text, rules) = match rule_text::split(&text) {
        Some((rest, rules)) => (rest.into(), rules),
        None => (text, Vec::new()),
    };
    let options = request.options.with_files(rules.clone());
    let request = Request { options: &options, lacks_line_end, ..request };
    about::check_comment_lines(&text)?;
    let source = Source::new(&text, request.progress);
    let finds = find::patterns(source.lines(), request.embedded.is_some())?;
    let surroundings = Surroundings::new(source.lines(), &finds, &options);
    let best = finds.iter().map(|find| find.evidence).max();
    let mut patterns = Vec::new();
    for (index, find) in finds
        .iter()
        .enumerate()
        .filter(|(_, find)| request.wanted == Wanted::All || Some(find.evidence) == best)
    {
        let intakes = read_find(find, index, &surroundings, request).unwrap_or_else(|error| vec![Err(error)]);
        // Beside a pattern that says what it is, a picture that cannot be read is only an ornament.
        let counts = |intake: &Result<Intake>| {
            intake.is_ok() || best != Some(Evidence::Declared) || best == Some(find.evidence)
        };
        patterns
            .extend(intakes.into_iter().filter(counts).map(|intake| Found { path: String::new(), intake }));
        if request.wanted == Wanted::Best && !patterns.is_empty() {
            break;
        }
    }
    let is_weak = best == Some(Evidence::Faint) || best == Some(Evidence::Likely) && surroundings.has_prose();
    let has_more = request.wanted == Wanted::Best && finds.len() > 1;
    Ok(Collection { patterns, rules, skipped: Vec::new(), has_more, is_weak })
}

/// Strings and addresses may hold several patterns.
fn read_find<'a>(
    find: &Candidate<'a>,
    index: usize,
    surroundings: &Surroundings<'_, 'a>,
    request: Request<'a>,
) -> Result<Vec<Result<Intake>>> {
    let (lines, mut draft) = (find.lines(), Draft::new(request.options));
    draft.lacks_line_end = request.lacks_line_end && find.after.peek().is_none();
    let is_in_post = surroundings.take_preface(index, &mut draft)?;
    surroundings.take_rule(index, &mut draft)?;
    if let Some(rule) = request.embedded.flatten().filter(|_| draft.named_rule().is_none()) {
        draft.name_rule(rule, &find.first);
    }
    let pattern = match &find.notation {
        Notation::Rle => rle::read(lines, &mut draft),
        Notation::Life => life::read(lines, &mut draft),
        Notation::Macrocell => macrocell::read(lines, &mut draft),
        Notation::MCell => mcell::read(lines, &mut draft),
        Notation::Apgcode => apgcode::read(&find.first, &mut draft),
        Notation::Picture => picture::read(lines, &mut draft),
        Notation::Framed => picture::framed::read(lines, &mut draft),
        &Notation::Table(form) => table::read(lines, form, &mut draft),
        Notation::Unclear(error) => Err(error.clone()),
        Notation::Link => {
            let linked = link::read(&lines.peek().unwrap_or(find.first).text[1..])?;
            let document = draft::as_opted(linked.document.clone(), request.options);
            return Ok(vec![Ok(Intake { document, notices: Vec::new(), linked: Some(linked) })]);
        }
        Notation::Embedded(text) => {
            let found = from_text(
                text,
                Request { progress: &|_| {}, embedded: Some(draft.named_rule()), ..request },
            )?;
            return Ok(found
                .patterns
                .into_iter()
                .map(|found| found.intake.map_err(|error| error.on_line(find.first.number)))
                .collect());
        }
    }?;
    surroundings.take_trailer(index, is_in_post, &mut draft);
    Ok(vec![Intake::of(draft, pattern)])
}
