//! Patterns as people save and paste them.
#![cfg(not(target_arch = "wasm32"))]

use lifelab::{ErrorCode, Format, Rect, Universe};

/// The same glider in each format.
const SAMPLES: [&str; 9] = [
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "bo$2bo$\n3o!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    "0,1,0\n0,0,1\n1,1,1\n",
    "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2] (sample)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
    "xq4_456\n",
];

fn assert_glider(input: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(input.as_ref()).into_owned();
    let universe = Universe::parse(input).unwrap_or_else(|error| panic!("{shown:?}: {error}"));
    assert_eq!(universe.cells(universe.bounds().unwrap()).unwrap(), [0, 1, 0, 0, 0, 1, 1, 1, 1], "{shown:?}");
    assert_eq!(universe.rule(), "B3/S23", "{shown:?}");
}

#[test]
fn every_format_survives_encodings_line_ends_case_and_blanks() {
    for sample in SAMPLES {
        let each_line = |change: &dyn Fn(&str) -> String| {
            sample.lines().map(|line| change(line) + "\n").collect::<String>()
        };
        for text in [
            sample.to_owned(),
            sample.trim_end().to_owned(),
            sample.replace('\n', "\r\n"),
            sample.replace('\n', "\r"),
            sample.replace('\n', "\r\r\n"),
            sample.replace(' ', "\u{a0}"),
            sample.replace(' ', "\t"),
            sample.replace(' ', "   ").replace('-', "−"),
            sample.to_uppercase(),
            if sample.contains("MCell") { sample.replace("#L", "#l") } else { sample.to_lowercase() },
            format!("\u{feff}\n\n{sample}\n \n\x1a"),
            format!("```\n{sample}```\n"),
            format!("Look at this one, Bob:\n[code]{}[/code]\n", sample.trim_end()),
            format!("Look at this one, Bob:\n\n{sample}\nFound on 3 October.\n"),
            each_line(&|line| format!("  {line} \t")),
            each_line(&|line| format!("> {line}")),
        ] {
            assert_glider(&text);
            assert_glider(
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
            );
            assert_glider(
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(),
            );
        }
    }
}

#[test]
fn looser_forms_are_read() {
    assert_glider(include_bytes!("fixtures/glider.rle.gz"));
    for text in [
        "y = 3, x = 3, Rule = b3/s23,\nbo$2\nbo$3 o!",
        "x = 3, y = 3,\nrule = Life\n.A$2.A$3A!",
        "Try this: x = 3, y = 3, rule = B3/S23 bo$2bo$3o! Nice?",
        "It sits at x = 4, y = 5 or so.\nx = 3, y = 3\nbo$2bo$3o!",
        "`bo$2bo$3o!`",
        "Code: Select allx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "bo$2bo$3o!\n\nx = 2, y = 2\n2o$2o!",
        "!Name: a\n.O\n..O\nOOO\n!Name: b\nOO\nOO",
        &format!("x=3,y=3,{}bo$2bo$3o!", "rule=B3/S23 ".repeat(100_000)),
        " *\n  *\n***",
        ". X .\n. . X\nX X X",
        "[0 1 0; 0 0 1; 1 1 1]",
        "0;1;0\n0;0;1\n1;1;1",
        "[\n [0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]\n]",
        "[M2]\n.*$..*$***$",
        "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4",
        "https://example.org/object/xq4_456/b3s23",
    ] {
        assert_glider(text);
    }
}

#[test]
fn what_is_unclear_is_refused_with_its_cause() {
    for (text, cause) in [
        ("x = 3, y = 3\nbo$2bo$\nThanks for looking!", "Line 3"),
        ("x = 3, y = 3\nbo$2bo$3o\nthanks!", "Line 3"),
        ("x = 3, y = 3\nbo$2bo$3", "cut off"),
        ("x = 3, y = 3, rule = B3/S23", "no cells"),
        ("x = 3, y = 3\n.A$B!", "state 2"),
        ("x = 3, y = 3\n0bo!", "count 0"),
        ("x = three, y = 3, rule = B36/S23\nbo$2bo$3o!", "header"),
        ("x = 3, y = 1, rule = LifeHistory\nAGA!", "state 7"),
        ("#CXRLE Gen=99999999999999999999\nx = 1, y = 1\no!", "limit"),
        ("x = 1, y = 1\n9999999999999999999999bo!", "limit"),
        ("bo$2b?o$3o!", "?"),
        (".O.\n..Q\nOOO", "Line 2"),
        (".O.\nsee the next row\nOOO", "Line 3"),
        ("0 1 0\n0 1\n1 1 1", "Line 2"),
        ("0 1 0\n0 2 1\n1 1 1", "Line 2"),
        ("#Life 1.06\n0 1\n2\n", "Line 3"),
        ("#Life 1.06\n0 1\n2 x\n3 4", "Line 3"),
        ("[M2]\n*$\n4 0 0 1", "Line 3"),
        ("[M2]\n.........*$", "8×8"),
        ("#MCell 4\n#GAME Margolus\n#L A", "Margolus"),
        ("xs5_33", "4 cells"),
        ("#N/A,1,0\n0,0,1", "Line 1"),
        (",1,\n1,,", "empty field"),
        ("0,1,0,0\n\n0,0,1,0\n1,1,1,0\n0,0,0,1", "empty lines"),
        ("[M2]\n*$\n4 1 0 0 0\n**$\n4 0 3 0 0", "cut off"),
        ("= 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "Line 1"),
        ("#N Glider x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "Line 1"),
        ("#Life 1.05\n#P 0 0\n *\n  *\n***", "not blanks"),
        ("PK\x03\x04", "zip"),
        ("3\0o\0!\0", "byte order mark"),
        ("{\"a\": 1}", "No pattern"),
    ] {
        let message = Universe::parse(text).err().unwrap_or_else(|| panic!("{text:?} opened")).to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
    let packed = include_bytes!("fixtures/glider.rle.gz");
    (3..packed.len()).for_each(|length| {
        assert!(Universe::parse(&packed[..length]).err().unwrap().to_string().contains("gzip"))
    });
}

#[test]
fn a_file_that_is_cut_off_is_refused() {
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$";
    let mut universe = Universe::parse(format!("#C A gun\n{gun}12b2o!")).unwrap();
    for length in 1..=gun.len() {
        let error = Universe::parse(format!("x = 36, y = 9\n{}", &gun[..length])).unwrap_err();
        assert_eq!(error.code(), ErrorCode::Format, "{length}");
    }
    let unclosed = Universe::parse(format!("x = 36, y = 9\n{gun}12b2o")).unwrap();
    assert_eq!((unclosed.population(), unclosed.notices().len()), (36, 1));
    for start in ["", "\n", "\n#R B3/S2", "\n#R B3/S23\n#C A gu", "\n#R B3/S23\n#C A gun\n"] {
        assert!(
            Universe::parse(format!("[M2] (golly 3.3){start}")).unwrap_err().to_string().contains("cut off")
        );
    }
    assert_eq!(Universe::parse("[M2] (golly 3.3)\n#R B3/S23\n#G 130\n").unwrap().generation(), 130);
    universe.randomize(Rect::new(0, 0, 36, 9), 0.0, 0).unwrap();
    assert_eq!(Universe::parse(universe.serialize(Format::Macrocell).unwrap()).unwrap().comments(), "A gun");
}

#[test]
fn long_comments_are_kept_or_refused() {
    let text = |lines| format!("#C {}\n", "a".repeat(999)).repeat(lines) + "3o!";
    assert_eq!(Universe::parse(text(3000)).unwrap().comments().lines().count(), 3000);
    assert_eq!(Universe::parse(text(17_000)).unwrap_err().code(), ErrorCode::Limit);
}

#[test]
fn an_error_has_its_line_as_data() {
    assert_eq!(Universe::parse("#C\nx = 1, y = 1\no%o!").unwrap_err().line(), Some(3));
    let in_string = Universe::parse("\nload(\"x = 1, y = 1\\n\\n\\no%o!\")").unwrap_err();
    assert_eq!((in_string.line(), in_string.to_string().matches("Line").count()), (Some(2), 1));
    assert_eq!(Universe::parse("x = 1, y = 1, rule = Foo\no!").unwrap_err().wanted_rule(), Some("Foo"));
}

#[test]
fn a_rule_line_counts_in_every_format() {
    for line in ["#R B36/S23", "#r23/36", "#Rule: HighLife"] {
        for (start, cells) in
            [("", "3o!"), ("", "OOO"), ("", "xp2_7"), ("#Life 1.05\n", "***"), ("[M2]\n", "***$")]
        {
            assert_eq!(
                Universe::parse(format!("{start}{line}\n{cells}")).unwrap().rule(),
                "B36/S23",
                "{line} {cells}"
            );
        }
    }
}

#[test]
fn patterns_land_where_golly_puts_them() {
    for (text, x, y) in [
        ("x = 3, y = 3\n3o!", 0, 0),
        ("x = 4, y = 4, rule = B3/S23:T8,6\n3o!", -2, -2),
        ("x = 0, y = 0, rule = B3/S23:T8,6\n3o!", -4, -3),
        ("[M2]\n***$\n4 0 0 0 1", 0, 1),
        ("#MCell 4\n#BOARD 8x6\n#WRAP 1\n#L 3A", -1, 0),
    ] {
        assert_eq!(Universe::parse(text).unwrap().bounds(), Some(Rect::new(x, y, 3, 1)), "{text}");
    }
}

#[test]
fn a_format_that_cannot_hold_a_pattern_says_so() {
    let code = |text, format| Universe::parse(text).unwrap().serialize(format).unwrap_err().code();
    assert_eq!(code("x = 1, y = 1, rule = B36/S23\no!", Format::Plaintext), ErrorCode::DoesNotFit);
    assert_eq!(code("x = 1, y = 1, rule = /2/3\nB!", Format::Life106), ErrorCode::DoesNotFit);
    assert_eq!(code("o30000bo!", Format::Plaintext), ErrorCode::DoesNotFit);
    let levels: String = (4..40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    assert_eq!(code(&format!("[M2]\n*$\n{levels}"), Format::Rle), ErrorCode::Limit);
}

#[test]
fn exported_files_stay_the_same() {
    let fixtures = [
        (Format::Rle, include_str!("fixtures/export.rle")),
        (Format::Plaintext, include_str!("fixtures/export.cells")),
        (Format::Life106, include_str!("fixtures/export.lif")),
        (Format::Macrocell, include_str!("fixtures/export.mc")),
    ];
    for (format, text) in fixtures {
        assert_eq!(Universe::parse(fixtures[0].1).unwrap().serialize(format).unwrap(), text);
        assert_eq!(Universe::parse(text).unwrap().serialize(format).unwrap(), text);
    }
}

#[test]
fn the_corners_of_the_plane_are_saved_as_macrocell() {
    let (first, last) = (-1 << 62, (1 << 62) - 1);
    let cells = [(first, first), (last, first), (0, first + 1), (5, 5), (first, last), (last, last)];
    let mut universe = Universe::infinite("B3/S23").unwrap();
    cells.iter().for_each(|&(x, y)| universe.set(x, y, 1).unwrap());
    let opened = Universe::parse(universe.serialize(Format::Macrocell).unwrap()).unwrap();
    assert!(opened.population() == 6 && cells.iter().all(|&(x, y)| opened.get(x, y) == 1));
}
