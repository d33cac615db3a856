use super::Intake;
use super::saved::{Edited, Saved};
use super::view::{Fitting, View};
use super::*;
use crate::ErrorCode;
use crate::pattern::About;
use crate::testing::*;
use proptest::prelude::*;
use std::sync::Arc;

fn read(bytes: &[u8]) -> Result<Intake> {
    super::read(bytes, &crate::Options::default())
}

fn link_to(document: &Document) -> Result<String> {
    Ok(link::write(&Saved { view: Some(VIEW), ..Saved::bare(document.clone()) })?.fragment)
}

const VIEW: View = View {
    fitting: Fitting::Fixed,
    centre: (-3, 1 << 60),
    within: (0.5, 0.25),
    zoom: 3.5,
    colouring: 1,
    colour_seed: 77,
    colours: super::view::OwnColours { background: None, cells: None, trail: None },
};

/// Text that looks like cells, headers and tags, and must stay text.
fn any_about() -> impl Strategy<Value = About> {
    let line = || r"x = 1, y = 1|3o\$bo!|#R B2/S|Name: x|Rule: B2/S|\[M2\]|XRLE Pos=1,1|\[code\]|a\[/CODE\]b|`x`|<b>é👩‍🔬|[a-z][ -~]{0,20}[a-z]";
    (line(), line(), prop::collection::vec(line(), 0..3)).prop_map(|(name, author, comments)| About {
        name,
        author,
        comments,
        ..About::default()
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn whole_formats_keep_everything(rule in any_rule(), grid in prop_oneof!["", any_grid()], seed: u64, about in any_about()) {
        let document = Document { about: Arc::new(about), ..soup(&(rule + &grid), seed) };
        for format in [Format::Rle, Format::Macrocell] {
            let intake = read(write(&document, format).unwrap().as_bytes()).unwrap();
            assert_eq!((intake.document, intake.notices), (document.clone(), vec![]));
        }
        let post = format!("Try this:\n{}It is [b]new[/b].", forum::post(&write(&document, Format::Rle).unwrap()));
        assert_eq!(read(post.as_bytes()).unwrap().document, document);
        let edits = vec![Edited { board: document.clone(), has_new_cells: true }, Edited { board: soup("B2/S", seed), has_new_cells: false }];
        let saved = Saved { document: document.clone(), start: Some(soup("/2/3", seed)), edits, view: Some(VIEW) };
        assert_eq!(stored::read(&stored::write(&saved)).unwrap(), saved);
        assert_eq!(link::read(&link::write(&saved).unwrap().fragment).unwrap(), saved);
    }

    #[test]
    fn every_family_and_a_custom_rule_travel_whole(rule in prop_oneof![3 => any_other_rule(), 1 => any_range_rule()], grid in "|:T40,30", seed: u64, about in any_about()) {
        let document = Document { about: Arc::new(about), ..soup(&(rule + &grid), seed) };
        for format in [Format::Rle, Format::Macrocell] {
            let text = write(&document, format).unwrap();
            assert_eq!(read(text.as_bytes()).unwrap().document, document);
        }
        let saved = Saved { view: Some(VIEW), ..Saved::bare(document.clone()) };
        assert_eq!(stored::read(&stored::write(&saved)).unwrap(), saved);
        assert_eq!(link::read(&link_to(&document).unwrap()).unwrap(), saved);
    }

    #[test]
    fn plain_formats_keep_cells_grid_and_words(grid in prop_oneof!["", any_grid()], seed: u64, about in any_about()) {
        let document = Document { about: Arc::new(about), generation: 0, ..soup(&format!("B3/S23{grid}"), seed) };
        assert_eq!(open(&write(&document, Format::Life106).unwrap()), document);
        let centred = |document: Document| Document { pattern: document.pattern.centred().unwrap(), ..document };
        assert_eq!(centred(open(&write(&document, Format::Plaintext).unwrap())), centred(document));
    }

    #[test]
    fn damage_to_a_stored_board_or_a_link_is_noticed(seed: u64, at: prop::sample::Index, flip in 1..=255u8) {
        let document = soup("B3/S23", seed);
        let mut bytes = stored::write(&Saved { view: Some(VIEW), ..Saved::bare(document.clone()) });
        let place = at.index(bytes.len());
        assert!(stored::read(&bytes[..place]).is_err());
        bytes[place] ^= flip;
        assert!(stored::read(&bytes).is_err());
        let link = link_to(&document).unwrap();
        assert!(link::read(&link[..at.index(link.len())]).unwrap_err().to_string().contains("cut off"));
    }
}

#[test]
fn adjustments_come_with_a_notice() {
    for (text, words) in [
        ("It runs in B36/S23:\nbo$2bo$3o!", "taken from the words"),
        ("x = 3, y = 1\n3o", "no closing"),
        ("x = 3, y = 1\noxo!", "read as live"),
        ("#CXRLE Pos=10,10\nx = 3, y = 1, rule = B3/S23:T8,6\n3o!", "moved to the middle"),
        ("My blinker\nOOO", "left out"),
    ] {
        assert!(read(text.as_bytes()).unwrap().notices.concat().contains(words), "{text}");
    }
}

#[test]
fn viewer_scripts_are_kept_but_not_shown() {
    let about = open("#C Look [[ ZOOM 8\n#C STOP 4 ]]here\nx = 1, y = 1\no!").about;
    assert_eq!((script::description(&about.comments).as_str(), about.comments.len()), ("Look here", 2));
}

const LABELLED: &str = "#C [[ X 1 LABEL 2 -1.5 8 \"a ]] b\" ]]\nx = 9, y = 5, rule = B3/S23\n$2b3o!\n";

#[test]
fn a_script_keeps_its_box_and_its_labels_stay_by_their_cells() {
    let mut document = open(LABELLED);
    assert_eq!(write(&document, Format::Rle).unwrap(), LABELLED);
    assert!(write(&document, Format::Plaintext).unwrap().starts_with("! [[ X 2 LABEL 0 -2.5 8 "));
    document.pattern.set(-3, 0, 1);
    assert!(write(&document, Format::Rle).unwrap().contains("[[ X 2 LABEL 5 -1.5 8 \"a ]] b\" ]]\nx = 12,"));
}

#[test]
fn version_3_of_the_stored_board_opens_whole() {
    assert_eq!(
        stored::read(include_bytes!("../../tests/fixtures/board-v3.bin")).unwrap(),
        Saved::bare(open(LABELLED))
    );
}

#[test]
fn a_link_opens_wherever_it_is_pasted() {
    let link = link_to(&fixture().document).unwrap();
    for text in [format!("#{link}"), format!("See (https://example.org/lab/?a=1#{link}).")] {
        let Intake { document, linked, .. } = read(text.as_bytes()).unwrap();
        assert_eq!((document, linked.unwrap().view), (fixture().document, Some(VIEW)));
    }
}

#[test]
fn long_runs_give_the_cells_that_short_ones_do() {
    let mut random = fastrand::Rng::with_seed(3);
    let runs: Vec<_> =
        (0..300).map(|_| (random.usize(1..900), *random.choice(&["A", "B", ".", "$"]).unwrap())).collect();
    let spelt = |spell: fn(&(usize, &str)) -> String| {
        format!(
            "#CXRLE Pos=-700,-90\nx = 0, y = 0, rule = /2/3\n{}!",
            runs.iter().map(spell).collect::<String>()
        )
    };
    assert_eq!(
        open(&spelt(|(count, symbol)| format!("{count}{symbol}"))),
        open(&spelt(|(count, symbol)| symbol.repeat(*count)))
    );
}

#[test]
fn a_very_long_run_takes_little_memory() {
    let pattern = open("x = 1, y = 1, rule = /2/3\nA66666666B.A$3.99999999999A!").pattern;
    assert_eq!(
        (pattern.population(), [0, 1, 66_666_666, 66_666_667, 66_666_668].map(|x| pattern.get(x, 0))),
        (100_066_666_667, [1, 2, 2, 0, 1])
    );
    assert!(pattern.bytes() < 100_000);
    for text in ["99999999999O 329O", "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#L 100000000328A"] {
        assert_eq!(open(text).pattern.population(), 100_000_000_328);
    }
}

#[test]
fn many_long_runs_share_their_squares() {
    let pattern = open(&format!("x=0,y=0\n{}!", "65535o16$".repeat(1025))).pattern;
    assert_eq!(pattern.population(), 65_535 * 1025);
    assert!(pattern.bytes() < 100_000);
}

#[test]
fn a_very_long_run_is_refused_by_the_formats_that_would_spell_it_out() {
    let document = open("99999999999o!");
    for format in [Format::Rle, Format::Plaintext, Format::Life106] {
        assert!(write(&document, format).is_err());
    }
}

#[test]
fn a_large_pattern_is_refused_as_a_link() {
    let soup = crate::pattern::Pattern::random(crate::Rect::centred(500, 500), 0.5, 1).unwrap();
    assert_eq!(link_to(&Document { pattern: soup, ..open("o!") }).unwrap_err().code(), ErrorCode::Limit);
}

/// What every fixture of a stored format holds.
fn fixture() -> Saved {
    let document = open(
        "#CXRLE Pos=-2,1 Gen=12\n#N Fixture\n#O Life Lab\n#C One\n#C Two\nx = 4, y = 3, rule = 345/2/4:T40,30\n2A$2B$3.C!",
    );
    Saved {
        document,
        start: Some(open("x = 2, y = 1, rule = 345/2/4:T40,30\n2A!")),
        edits: Vec::new(),
        view: Some(VIEW),
    }
}

#[test]
fn version_1_of_the_stored_formats_opens_whole() {
    assert_eq!(stored::read(include_bytes!("../../tests/fixtures/board-v1.bin")).unwrap(), fixture());
    assert_eq!(
        link::read(include_str!("../../tests/fixtures/link-v1.txt").trim()).unwrap(),
        Saved { start: None, ..fixture() }
    );
}

const RULE: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n0,2,0,1\n@COLORS\n2 255 0 0\n";

#[test]
fn a_rule_can_come_before_or_after_the_cells() {
    let cells = "#N Dot\nx = 1, y = 1, rule = Drift\nA!\n";
    let before = open(&format!("{RULE}\n{cells}"));
    assert_eq!((before.rule.own_text(), before.about.name.as_str()), (Some(RULE), "Dot"));
    assert_eq!(open(&format!("{cells}{RULE}")), before);
    assert_eq!(open(&format!("{cells}\n{RULE}").replace('\n', "\r\n")), before);
    assert!(read(cells.as_bytes()).err().unwrap().to_string().contains("Drift.rule"));
}

#[test]
fn blanks_and_control_characters_in_comments_and_rules_do_not_spoil_an_export() {
    let noise = format!("a{}\0b\u{2028}c", "\x1b".repeat(40));
    let text = RULE.replace("1,0,0,2\n", &format!("  1,0,0,2 \n# {noise}\n"));
    let ill_named = crate::Options::default().with_files(vec![("Dri\0ft".to_owned(), text.clone())]);
    assert!(crate::rule::Rule::read("Dri\0ft", &ill_named).unwrap_err().to_string().contains("control"));
    let options = crate::Options::default().with_files(vec![("Drift".to_owned(), text)]);
    let mut document = super::read(b"x = 1, y = 1, rule = Drift\nA!", &options).unwrap().document;
    Arc::make_mut(&mut document.about).comments = vec![noise];
    for format in [Format::Rle, Format::Macrocell] {
        let again = open(&write(&document, format).unwrap());
        assert_eq!((&again.pattern, &again.rule), (&document.pattern, &document.rule));
        assert_eq!(again.about.comments, [format!("a{}b c", " ".repeat(41))]);
    }
}

#[test]
fn a_rule_file_with_a_blank_in_its_name_travels_in_an_export() {
    let options = crate::Options::default().with_files(vec![("My drift".to_owned(), RULE.to_owned())]);
    let document = super::read(b"x = 1, y = 1, rule = My drift\nA!", &options).unwrap().document;
    for format in [Format::Rle, Format::Macrocell] {
        assert_eq!(open(&write(&document, format).unwrap()).rule, document.rule);
    }
}

#[test]
fn a_rule_name_that_would_not_be_read_again_is_not_written() {
    let options = crate::Options::default().rules(|_| Some(RULE.to_owned()));
    let rule = crate::rule::Rule::read("Dri`ft", &options).unwrap();
    let refusal = write(&Document::new(Pattern::default(), rule), Format::Rle).unwrap_err();
    assert!(refusal.to_string().contains("Rename the rule"), "{refusal}");
}

#[test]
fn a_closing_mark_in_a_rule_name_does_not_end_the_cells() {
    let document =
        open(&format!("x = 3, y = 1, rule = Wow!\nA.B! Try it\n{}", RULE.replace("Drift", "Wow!")));
    assert_eq!((document.rule.spelling(), document.pattern.population()), ("Wow!", 2));
}

#[test]
fn every_rule_name_that_is_written_opens_again() {
    let options = crate::Options::default().rules(|_| Some(RULE.to_owned()));
    let signs = || (' '..='~').filter(|sign| !sign.is_ascii_alphanumeric()).chain(['é', '’', '\u{a0}']);
    let mut written = 0;
    for (a, b) in signs().flat_map(|a| signs().map(move |b| (a, b))) {
        for name in [format!("Dr{a}i{b}ft"), format!("{a}Drift{b}"), format!("Dri{a}{b}ft")] {
            let Ok(rule) = crate::rule::Rule::read(&name, &options) else { continue };
            let document = Document::new(Pattern::from_cells([(0, 0, 1), (2, 1, 2)]).unwrap(), rule);
            for text in
                [Format::Rle, Format::Macrocell].into_iter().flat_map(|format| write(&document, format))
            {
                let again = read(text.as_bytes()).map(|intake| intake.document);
                let again = again.as_ref().map(|again| (&again.pattern, again.rule.spelling()));
                assert_eq!(again, Ok((&document.pattern, document.rule.spelling())), "{name:?}");
                written += 1;
            }
        }
    }
    assert!(written > signs().count().pow(2), "only {written} files were written");
}

#[test]
fn version_2_of_the_stored_formats_opens_whole() {
    let document = open(&format!("#CXRLE Pos=-2,1 Gen=12\nx = 3, y = 1, rule = Drift:T0,30\nA.B!\n{RULE}"));
    let saved = Saved { view: Some(VIEW), ..Saved::bare(document) };

    assert_eq!(stored::read(include_bytes!("../../tests/fixtures/board-v2.bin")).unwrap(), saved);
    assert_eq!(link::read(include_str!("../../tests/fixtures/link-v2.txt").trim()).unwrap(), saved);
}

#[test]
fn a_fitted_view_opens_as_fitted() {
    let fitted = Saved { start: None, view: Some(View { fitting: Fitting::Whole, ..VIEW }), ..fixture() };
    assert_eq!(link::read(include_str!("../../tests/fixtures/link-v1-fitted.txt").trim()).unwrap(), fitted);
}

#[test]
fn later_versions_are_refused_by_name() {
    assert!(link::read("v4.abc").unwrap_err().to_string().contains("newer"));
    assert!(stored::read(b"LLAB\x05....").unwrap_err().to_string().contains("newer"));
}

/// A labelled board on a torus that has run from one edit to the next.
fn edited_fixture() -> Saved {
    let at = |generation: u64, cells: &str| {
        open(&format!(
            "#CXRLE Pos=2,1 Gen={generation}\n#C [[ LOOP 50 LABEL 4 -2 8 \"a\" ]]\nx = 3, y = 3, rule = B3/S23:T40,30\n{cells}"
        ))
    };
    let edits = [(4, "$3o!"), (20, "2o$2o!")]
        .map(|(generation, cells)| Edited { board: at(generation, cells), has_new_cells: true });
    Saved { document: at(5, "bo$bo$bo!"), edits: edits.into(), start: Some(at(0, "3o!")), view: Some(VIEW) }
}

#[test]
fn version_4_of_the_stored_board_and_version_3_of_the_link_open_whole() {
    assert_eq!(stored::read(include_bytes!("../../tests/fixtures/board-v4.bin")).unwrap(), edited_fixture());
    assert_eq!(
        link::read(include_str!("../../tests/fixtures/link-v3.txt").trim()).unwrap(),
        edited_fixture()
    );
}

#[test]
fn a_link_keeps_the_script_before_the_comments_and_says_what_it_leaves_out() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: String = (0..18_000).map(|_| random.alphanumeric()).collect();
    for (comment, left_out, kept) in [
        ("Short. [[ ZOOM 4 ]]".to_owned(), link::LeftOut::Nothing, &["Short. [[ ZOOM 4 ]]"][..]),
        (format!("{noise} [[ ZOOM 4 ]]"), link::LeftOut::Comments, &["[[ ZOOM 4 ]]"]),
        (format!("[[ LABEL 0 0 1 \"{noise}\" ]]"), link::LeftOut::CommentsAndScript, &[]),
    ] {
        let link = link::write(&Saved::bare(open(&format!("#C {comment}\nx = 3, y = 1\n3o!")))).unwrap();
        assert_eq!(link.left_out, left_out);
        assert_eq!(link::read(&link.fragment).unwrap().document.about.comments, kept);
    }
}

#[test]
fn rule_files_and_images_are_told_by_their_content() {
    let names = |text: &str, path: &str| {
        let found = read_all(text.as_bytes(), &crate::Options::default(), &|_| {}).unwrap().named_after(path);
        assert!(found.patterns.is_empty());
        found.rules.into_iter().map(|(name, _)| name).collect::<Vec<_>>()
    };
    assert_eq!(names(RULE, "pattern.rle"), ["Drift"]);
    assert_eq!(names(&format!("\u{feff}# Mine\r\n{RULE}"), "Other.rule.txt"), ["Drift", "Other"]);
    assert_eq!(names(RULE.split("@TABLE\n").nth(1).unwrap(), "Bare table.png"), ["Bare_table"]);
    assert!(image_type(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").is_some());
    assert_eq!(image_type(b"<?xml version='1.0'?>\n<svg></svg>"), Some("image/svg+xml"));
    assert_eq!(
        [&b"3o!"[..], b"<pre>3o!</pre>", include_bytes!("../../tests/fixtures/glider.rle.gz")]
            .map(image_type),
        [None; 3]
    );
}

#[test]
fn a_rule_file_wins_over_a_nickname_but_not_over_a_spelling() {
    let named =
        |name: &str| open(&format!("x = 1, y = 1, rule = {name}\nA!\n{}", RULE.replace("Drift", name))).rule;
    assert!(named("Coral").own_text().is_some());
    assert!(["Life", "LifeHistory", "B36_S23"].iter().all(|name| named(name).own_text().is_none()));
}
