//! What tests/fuzz runs: any input must be refused, or else survive use and a round trip.

use crate::editor::{Command, Ownership, Question, Source, Workbench};
use crate::engine::Engine;
use crate::format::saved::Saved;
use crate::format::stored;
use crate::format::{self, Format, image, link};
use crate::pattern::{Document, Pattern};
use crate::render::Screen;
use crate::rule::Rule;
use base64::{Engine as _, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, bufread::ZlibEncoder};
use std::io::Read;

/// `parser` is one of those in tests/fuzz/seeds.mjs.
pub fn exercise(parser: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    // Checksums would stop nearly every input at the door, so each is also tried with a right one.
    let documents = match parser {
        "patterns" => read_all(bytes),
        "rule-files" => {
            let name = text.split_whitespace().nth(1).unwrap_or_default();
            read_all(format!("x = 3, y = 1, rule = {name}\n3A!\n\n{text}").as_bytes())
        }
        "scripts" => {
            let documents = read_all(format!("#C [[ {text} ]]\nx = 3, y = 3\nbo$2bo$3o!").as_bytes());
            documents.iter().flatten().for_each(run_script);
            documents
        }
        "images" => vec![trace(bytes).map(|pattern| Document::new(pattern, Rule::life()))],
        "links" => {
            let packed = URL_SAFE_NO_PAD.encode(zlib(bytes));
            [&text, &*format!("v3.{packed}")].map(|fragment| Ok(link::read(fragment)?.document)).into()
        }
        "stored" => [bytes, &[bytes, &stored::checksum(bytes)].concat()]
            .map(|bytes| Ok(stored::read(bytes)?.document))
            .into(),
        _ => {
            let Ok(rule) = text.parse::<Rule>() else { return };
            assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule));
            vec![Document::new(Pattern::filled(crate::Rect::new(0, 0, 1, 1)), rule).checked()]
        }
    };
    // A rule file that was stored or linked has not been through the intake, which tidies the signs in its remarks.
    let has_tidy_text = !matches!(parser, "stored" | "links");
    documents.iter().flatten().for_each(|document| use_document(document, has_tidy_text));
}

fn read_all(bytes: &[u8]) -> Vec<crate::Result<Document>> {
    let found = format::read_all(bytes, &crate::Options::default(), &|_| {}).unwrap_or_default();
    found.patterns.into_iter().take(4).map(|found| Ok(found.intake?.document)).collect()
}

/// The first byte is the width, and the others are grey pixels.
fn trace(bytes: &[u8]) -> crate::Result<Pattern> {
    let (&width, greys) = bytes.split_first().unwrap_or((&0, &[]));
    let rgba: Vec<u8> = greys.iter().flat_map(|&grey| [grey, grey, grey, 255]).collect();
    let tracing = image::Tracing::new(&rgba, width as usize)?;
    tracing.trace(tracing.suggestion().choices)?.pattern()
}

fn run_script(document: &Document) {
    let source = Source::Stored(stored::write(&Saved::bare(document.clone())).into());
    let mut workbench = Workbench::new(|| 0.0, 1);
    for command in [
        Command::Resize { screen: Screen { width: 64, height: 48, ratio: 1.0 } },
        Command::Open { source, ownership: Ownership::Opened, rule: None },
        Command::Play { generations: 4.0 },
        Command::Play { generations: 4.0 },
        Command::Label { index: Some(0), text: "moved".to_owned(), position: Some("1, 2".to_owned()) },
        Command::Label { index: Some(0), text: String::new(), position: None },
    ] {
        let _ = workbench.execute(command).and_then(|()| workbench.work(1.0));
        let _ = (workbench.paint(), workbench.status(), workbench.answer(Question::Labels));
    }
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::none()).read_to_end(&mut packed).expect("it is all in memory");
    packed
}

/// Large boards are left out, only to keep the fuzzer quick.
fn use_document(document: &Document, has_tidy_text: bool) {
    if document.pattern.population() > 5000
        || document.rule.topology.is_some_and(|grid| grid.rect().area() > 1 << 14)
    {
        return;
    }
    for text in
        [Format::Rle, Format::Macrocell].into_iter().flat_map(|format| format::write(document, format))
    {
        let again = format::read(text.as_bytes(), &crate::Options::default())
            .expect("what was written can be read")
            .document;
        assert_eq!((&again.pattern, again.generation), (&document.pattern, document.generation));
        if has_tidy_text {
            assert_eq!(again.rule, document.rule);
        }
        let [theirs, ours] =
            [&again.rule, &document.rule].map(|rule| (rule.to_string(), rule.file().map(|file| &file.tree)));
        assert_eq!(theirs, ours);
    }
    let _ = Engine::new(document).advance(2);
}
