//! What tests/fuzz runs: any input must be refused, or else survive use and a round trip.

use crate::engine::Engine;
use crate::format::{self, Format, link, stored};
use crate::pattern::Document;
use crate::rule::Rule;
use base64::{Engine as _, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, bufread::ZlibEncoder};
use std::io::Read;

/// `parser` is patterns, rules, links or stored.
pub fn exercise(parser: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    // Checksums would stop nearly every input at the door, so each is also tried with a right one.
    let documents = match parser {
        "patterns" => {
            let found =
                format::read_all(bytes, &crate::Options::default().marks(true), &|_| {}).unwrap_or_default();
            found.patterns.into_iter().take(4).map(|found| Ok(found.intake?.document)).collect()
        }
        "links" => {
            let packed = URL_SAFE_NO_PAD.encode(zlib(bytes));
            [&text, &*format!("v1.{packed}")].map(|fragment| Ok(link::read(fragment)?.0)).into()
        }
        "stored" => [bytes, &[bytes, &stored::checksum(bytes)].concat()]
            .map(|bytes| Ok(stored::read(bytes)?.document))
            .into(),
        _ => {
            let Ok(rule) = text.parse::<Rule>() else { return };
            assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule));
            vec![Document::new(crate::pattern::Pattern::filled(crate::Rect::new(0, 0, 1, 1)), rule).checked()]
        }
    };
    documents.iter().flatten().for_each(use_document);
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::none()).read_to_end(&mut packed).expect("it is all in memory");
    packed
}

/// Large boards are left out, only to keep the fuzzer quick.
fn use_document(document: &Document) {
    if document.pattern.population() > 5000
        || document.rule.topology.is_some_and(|grid| grid.rect().area() > 1 << 14)
    {
        return;
    }
    for text in
        [Format::Rle, Format::Macrocell].into_iter().flat_map(|format| format::write(document, format))
    {
        let again = format::read(text.as_bytes(), &crate::Options::default().marks(true))
            .expect("what was written can be read")
            .document;
        assert_eq!(
            (&again.pattern, &again.rule, again.generation),
            (&document.pattern, &document.rule, document.generation)
        );
    }
    let _ = Engine::new(document).advance(2);
}
