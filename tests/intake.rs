//! Patterns from code, chats, spreadsheets and archives.
#![cfg(not(target_arch = "wasm32"))]

use lifelab::{ErrorCode, Format, Universe};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::io::Write;

type Rows = Vec<Vec<bool>>;

const GLIDER: &str = "bo$2bo$3o!";

fn shape(universe: &Universe) -> (u64, Vec<u8>) {
    universe.bounds().map_or((0, Vec::new()), |bounds| (bounds.width, universe.cells(bounds).unwrap()))
}

fn opened(text: &str) -> Universe {
    Universe::parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn assert_cells(text: &str, cells: &str, rule: &str) {
    let universe = opened(text);
    assert_eq!((shape(&universe), universe.rule().as_str()), (shape(&opened(cells)), rule), "{text:?}");
}

fn assert_refused(input: impl AsRef<[u8]>, cause: &str) {
    let shown = String::from_utf8_lossy(input.as_ref()).into_owned();
    let message = Universe::parse(input).err().unwrap_or_else(|| panic!("{shown:?} opened")).to_string();
    assert!(message.contains(cause), "{shown:?}: {message}");
}

#[test]
fn a_glider_is_found_in_every_style() {
    for text in [
        ".#.\n..#\n###",
        "# a glider\n.#\n..#\n###\n# by Guy",
        " #\n  #\n###",
        "_X_\n__X\nXXX",
        "- # -\n- - #\n# # #",
        " 1\n  1\n111",
        "010\n001\n111",
        "0X0\n00X\nXXX",
        "\t1\t\n\t\t1\n1\t1\t1",
        "⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛",
        "⬛🟩⬛\n⬛⬛🟩\n🟩🟩🟩",
        "◻\u{fe0f}◼\u{fe0f}◻\u{fe0f}\n◻\u{fe0f}◻\u{fe0f}◼\u{fe0f}\n◼\u{fe0f}◼\u{fe0f}◼\u{fe0f}",
        "Look\n---\n.A.\n..A\nAAA\n\n-- \nBob",
        "! a ship\n5k3h@!\n12.O\n13.O\n11.3O",
        "g = \"\"\".O.\n..O\nOOO\"\"\"",
        "rows = [\n  \".O.\", // top\n  \"..O\",\n  \"OOO\",\n];",
        "['010', '001', '111']",
        "[['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#']]",
        "{\"name\": \"g\", \"cells\": \".O.\\n..O\\nOOO\"}",
        "p = np.array([[0, 1, 0],  # top\n  [0, 0, 1],\n  [1, 1, 1]], dtype=int)\nq = p[1:, (0, 2)]",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[[0 1\n  0]\n [0 0\n  1]\n [1 1\n  1]]",
        "[[False  True False]\n [False False  True]\n [ True  True  True]]",
        "[[0, 255, 0], [0, 0, 255], [255, 255, 255]]",
        "[array([0, 1, 0]), array([0, 0, 1]), array([1, 1, 1])]",
        "[[np.int64(0), np.int64(1), np.int64(0)], [0, 0, 1], [1, 1, 1]]",
        "{\n \"w\": [3, 3],\n \"cells\": [\n  [\n   0,\n   1,\n   0\n  ],\n  [0,0,1],\n  [1,1,1]\n ]\n}",
        "int g[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
        "vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1]]",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "g = [0, 1, 0,\n     0, 0, 1,\n     1, 1, 1]",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "0,00;1,00;0,00\n0,00;0,00;1,00\n1,00;1,00;1,00",
        "A,B,C\nFALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
        "3 3\n0 1 0\n0 0 1\n1 1 1",
        "11 10\n12 11\n10 12\n11 12\n12 12",
        "row,col\n0,1\n1,2\n2,0\n2,1\n2,2",
        "cells = {(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)}",
        "[{\"x\":1,\"y\":0},{\"y\":1,\"x\":2},{\"x\":0,\"y\":2},{\"x\":1,\"y\":2},{\"x\":2,\"y\":2}]",
        "17,Glider,bo$2bo$3o!,1970",
        "17\tGlider\tbo$2bo$3o!\t1970",
        "g.parse('bo$2bo$3o')",
        "rle = (\"b\"\n       \"o$2bo$\" +\n \"3o!\")",
        "{\"rle\": \"#N G\\r\\nx = 3, y = 3\\r\\nbo$2bo$3o!\"}",
        "Try this: bo$2b\no$3o! It flies.",
        "It's bo$ 2bo$ 3o!, isn't it",
        "2024\nbo$2bo$3o!",
        "{{EmbedViewer\n|rle = bo$2bo$3o!\n|caption = A glider}}",
        "https://example.org/view?name=g&rle=x+%3D+3%2C+y+%3D+3%0Abo%242bo%243o%21",
        "https://example.org/?rle=bo$2bo$3o!&zoom=4",
        "<pre class=\"rle\">x = 3, y = 3<br>bo$2bo$3o!</pre>",
        "x = 3, y = 3, h = -1, v = 2, color = (1, 2, 3), rule = 23/3, skip = 10\nbo$2bo$3o!",
        "#----\n#----\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 4, y = 5 is where it sits, in my rule: a good one.\n\nx = 3, y = 3\nbo$2bo$3o!",
    ] {
        assert_cells(text, GLIDER, "B3/S23");
    }
    assert_cells(".....\n#####\n.....", "5o!", "B3/S23");
    assert_cells("[(0, 0), (0, 1), (1, 0)]", "2o$o!", "B3/S23");
    assert_cells("[[1, 1], [1, 1]]", "2o$2o!", "B3/S23");
    assert_cells("1 1\n 1\n1 1", "obo$bo$obo!", "B3/S23");
}

#[test]
fn a_glider_is_found_as_consoles_courses_and_spreadsheets_have_it() {
    let texts = [
        "Step 0\n------\n *\n  *\n***",
        "Step 0\n======\n *\n  *\n***\n======",
        "Step 0\n------\n-X-\n--X\nXXX",
        "---\n # \n  #\n###\n---",
        "#####\n.O.\n..O\nOOO\n#####",
        "bob\nbbo\nooo",
        "+-----+\n|..#..|\n|...#.|\n|.###.|\n+-----+",
        "Generation 1\n┌────┐\n│ █  │\n│  █ │\n│███ │\n│    │\n└────┘\nPopulation: 5",
        "| . O . |\n| . . O |\n| O O O |",
        "|-X-|\n|--X|\n|XXX|\n|---|",
        "+---+---+---+\n|   | X |   |\n+---+---+---+\n|   |   | X |\n+---+---+---+\n| X | X | X |\n+---+---+---+",
        "#####\n# O #\n#  O#\n#OOO#\n#####",
        "+-------+\n| 0 1 0 |\n| 0 0 1 |\n| 1 1 1 |\n+-------+",
        "| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "3 3\n.O.\n..O\nOOO",
        "3\n3\n-*-\n--*\n***",
        "Size: 3x3\n010\n001\n111",
        "3 3\n010\n001\n111",
        "10 3\n0100000000\n0010000000\n1110000000",
        "3\n0 1 0\n0 0 1\n1 1 1",
        "4\n3\n\n0 1 0 0\n0 0 1 0\n1 1 1 0",
        "3 4 20\n0 1 0 0\n0 0 1 0\n1 1 1 0",
        "1,0,1,0\n2,0,0,1\n3,1,1,1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
        "5\n1 0\n2 1\n0 2\n1 2\n2 2",
        "30 30\n1 0\n2 1\n0 2\n1 2\n2 2",
        "30 20\n5\n1 0\n2 1\n0 2\n1 2\n2 2",
        "30 20 5\n1 0\n2 1\n0 2\n1 2\n2 2",
        "Size: 30 30\nGeneration 0, population 5\n1 0\n2 1\n0 2\n1 2\n2 2",
        "x,y\n21,20\n22,21\n\n20,22\n,\n# the last row\n21,22\n// ends\n22,22",
        "# x y\n1 0\n2 1\n0 2\n1 2\n2 2",
        "\"x\",\"y\"\n\"11\",\"10\"\n\"12\",\"11\"\n\"10\",\"12\"\n\"11\",\"12\"\n\"12\",\"12\"",
        "\"a\";\"b\"\n\"9\";\"8\"\n\"10\";\"9\"\n\"8\";\"10\"\n\"9\";\"10\"\n\"10\";\"10\"",
        ",x,y\n0,4,3\n1,5,4\n2,3,5\n7,4,5\n9,5,5",
        ",0,1\n0,4,3\n1,5,4\n2,3,5\n3,4,5\n4,5,5",
        "   y  x\n0  3  4\n1  4  5\n2  5  3\n3  5  4\n4  5  5",
        "0,1,2\n1,2,3\n2,0,4\n3,1,4\n4,2,4",
        "1 0 1\n2 1 1\n1 1 0\n0 2 1\n1 2 1\n2 2 1",
        "Glider,,\nid,Row,Column,Alive\n1,0,1,TRUE\n2,1,2,TRUE\n3,1,1,FALSE\n4,2,0,TRUE\n5,2,1,TRUE\n6,2,2,TRUE",
        "| pos_x | pos_y |\n|---|---|\n| 1 | 0 |\n| 2 | 1 |\n| 0 | 2 |\n| 1 | 2 |\n| 2 | 2 |",
        "(1, 0)\n(2, 1)\n\n(0, 2)\n(1, 2)\n(2, 2)",
        "x = 3, y = 3\nbo$2bo$3o!\n\nRedrawn by a club member, 7/25/96",
        "bo$2bo$3o!\n2/2/25",
        "bo$2bo$3o!\nSeen again, 12/25.",
        "Snake\n.O.\n..O\nOOO",
    ];
    let glider = Ok((shape(&opened(GLIDER)), "B3/S23".to_owned()));
    let results = texts.map(|text| (text, Universe::parse(text).map(|it| (shape(&it), it.rule()))));
    assert_eq!(Vec::from_iter(results.iter().filter(|(_, result)| *result != glider)), Vec::<&_>::new());
}

#[test]
fn a_line_that_is_not_accounted_for_is_named() {
    let cases = [
        ("x,y\nn/a,20\n22,21\n20,22\n21,22\n22,22", 2),
        ("x,y\n21,20\n22,21\n20,22\n21,22\n\n22,oops", 7),
        ("21 20\n22 21\n20 22\nNaN NaN\n21 22\n22 22", 4),
        ("21 20\n22 21\n20 22\noops\n21 22\n22 22\n30 30", 4),
        ("21 20\n22 21\n20 22\nand then\n21 22\n22 22", 5),
        ("21,20\n22,\n20,22\n21,22\n22,22", 2),
        ("21,20\n22,21\n20,22\n21,22\n22", 5),
        ("6\n1 0\n2 1\n0 2\n1 2\n2 2", 1),
        ("3 3\n1 0\n2 1\n0 2\n1 2\n2 2", 1),
        ("1 0\n2 1\n0 2\n1 2\n2 2\n-1 -1", 6),
        ("x,y,age\n1,0,3\n2,1,1\n0,2,8", 1),
        ("x,y,state\n1,0,1\n2,1,2\n0,2,1", 3),
        ("4 4\n0 1 0 0\n0 0 1 0\n1 1 1 0", 1),
        ("0 1\n0 0 1\n1 1 1\n1 1 0", 1),
        ("0,1,0\n0,0,1\n1,1,1\n#N/A,#N/A,#N/A", 4),
        ("+---+\n|.O.|\n|.O|\n|OOO|\n+---+", 3),
        ("+---+\n|.O.|\n|..O|\n|OO?|\n+---+", 4),
        ("0,1,0\n0,0,1\n\n1,1,1\n1,0,0\n0,0,0", 4),
        ("x,y\n30,\n1,0\n2,1\n0,2", 2),
        ("x,y,note\n1,0,top\n2,1,side", 2),
        ("???\n..O\nOOO", 1),
        ("  .@. ??\n#F 20 4 4\n.**.\n.**.", 1),
        (".O\n  O\nOOO", 2),
        ("bo\nbbo\nooo", 1),
        ("b2o\n2ob\nbob!", 1),
        ("x = 1, y = 1, rule = HexLife\no!", 1),
        ("#R Majority:T20,20\n.O\nOO", 1),
    ];
    let results = cases.map(|(text, line)| (text, line, Universe::parse(text)));
    let is_named = |(_, line, result): &&(_, usize, lifelab::Result<_>)| {
        result.as_ref().is_err_and(|it| it.line() == Some(*line))
    };
    let others: Vec<_> = results.iter().filter(|result| !is_named(result)).collect();
    assert!(others.is_empty(), "{others:?}");
}

#[test]
fn a_picture_or_an_array_fills_a_grid_of_its_own_size() {
    for cells in [
        "OOO..\n.....\n.....\n.....",
        "OOO\n.\n.....\n.",
        "1 1 1 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0",
        "[[1,1,1,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0]]",
        "+-----+\n|***  |\n|     |\n|     |\n|     |\n+-----+",
        "rows = [\"OOO..\", \".....\", \".....\", \".....\"]",
        "5 4\n3\n0 0\n1 0\n2 0",
    ] {
        for text in [format!("!Rule: B3/S23:P5,4\n{cells}"), format!("{cells}\n#R B3/S23:P5,4")] {
            assert_eq!(opened(&text).bounds(), Some(lifelab::Rect::new(-2, -2, 3, 1)), "{text}");
        }
    }
}

#[test]
fn an_array_has_the_states_of_its_rule() {
    for text in ["[[0,1,2],[3,0,0]]", "0,1,2\n3,0,0", "x,y,state\n1,0,1\n2,0,2\n0,1,3"] {
        assert_cells(&format!("#R WireWorld\n{text}"), "x = 3, y = 2, rule = WireWorld\n.AB$C!", "WireWorld");
    }
}

#[test]
fn mcells_rules_are_read() {
    let mcell =
        |game: &str, rule: &str| opened(&format!("#MCell 4\n#GAME {game}\n#RULE {rule}\n#L .AA$AA$.A"));
    assert_eq!(opened("x = 1, y = 1, rule = Ebb&Flow II\no!").rule(), "012468/37/18");
    assert_eq!(mcell("Vote for Life", "46789").rule(), "B4678/S35678");
    let wireworld =
        "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n#RULE 0,3,1,1,3,3,3,3,3,3";
    assert_eq!(mcell("Rules table", wireworld).rule(), "WireWorld");
    for (table, same) in [
        ("1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "23/3"),
        ("1,1,0,0,0,0,1,0,0,0,0,0,0,0,0,0,1,1", "23/3"),
        ("2,0,0,0,1,0,0,0,0,0,0,0,0,2,2,2,2,2", "/1/3V"),
    ] {
        let saved = mcell("Rules table", table).serialize(Format::Rle).unwrap();
        let [ours, theirs] = [opened(&saved), mcell("Generations", same)].map(|mut universe| {
            universe.advance(20).unwrap();
            shape(&universe)
        });
        assert_eq!(ours, theirs, "{table}");
    }
}

#[test]
fn a_table_takes_var_in_capitals_and_its_last_symmetry() {
    let rule = "@RULE Late\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\nVAR a={0}\n0,1,0,0,a,1\nsymmetries:rotate4";
    let mut universe = opened(&format!("x = 1, y = 1, rule = Late\no!\n{rule}"));
    universe.tick().unwrap();
    assert_eq!(universe.population(), 5);
}

#[test]
fn a_rule_beside_the_cells_counts() {
    for text in [
        "B36/S23\nbo$2bo$3o!",
        "bo$2bo$3o! b36s23",
        "23/36\n.O.\n..O\nOOO",
        "It also works in HighLife: bo$2bo$3o!",
        "Rule: HighLife\nx = 3, y = 3\nbo$2bo$3o!",
        "Replicator,B36/S23,bo$2bo$3o!",
        "{\n\"rle\": \"bo$2bo$3o!\",\n\"rule\": \"B36/S23\"\n}",
        "{{Pattern|rle=bo$2bo$3o!|rule=b36s23}}",
        "life('bo$2bo$3o!', rule='B36/S23')",
        "xq4_456 (B36/S23)",
        "https://example.org/object?rule=b36s23&apgcode=xq4_456",
        "https://example.org/?rule=B36%2FS23&rle=bo%242bo%243o!",
        "#r 23/36\n#----\n#----\nx = 3, y = 3\nbo$2bo$3o!",
    ] {
        assert_cells(text, GLIDER, "B36/S23");
    }
    assert_cells("Unlike in B36/S23:\nx = 3, y = 3\nbo$2bo$3o!", GLIDER, "B3/S23");
    assert_cells("rule = B3/S23:T8,6\nbo$2bo$3o!", GLIDER, "B3/S23:T8,6");
    let history = Universe::parse("x = 1, y = 1, rule = History\nC!");
    assert_eq!(history.unwrap().rule(), "LifeHistory");
}

#[test]
fn what_has_two_readings_or_lacks_a_part_is_refused() {
    for (text, cause) in [
        ("oxo\noox\nxxx", "“o” may be the live cells, or “x”"),
        ("🐸🌊\n🌊🐸", "two ways"),
        ("  X\n    X\nX X X", "two ways"),
        (".O. ...\n..O O.O", "two ways"),
        (".O.\n\n..O\n\nOOO", "two ways"),
        ("  ██\n    ██\n██████", "two ways"),
        ("[[0, 1], [1, 1], [1, 0]]", "as coordinates, or as rows"),
        ("0,0 0,1 1,0 1,1", "coordinates"),
        ("bob\nbo$2bo$3o!", "could be a word"),
        ("B36/S23 or B38/S23\nbo$2bo$3o!", "“B36/S23” or “B38/S23”"),
        ("12/25\nbo$2bo$3o!", "only numbers"),
        ("rule = Frobnitz\nbo$2bo$3o!", "Frobnitz"),
        ("x = 3, y = 3, rule = Conway--\n3o!", "Conway--"),
        (".O. <- top\n..O\nOOO", "Line 1"),
        (".O.\n#..\n.O.\nOOO", "Line 2"),
        ("glider: 0 1 0\n0 0 1\n1 1 1", "Line 1"),
        ("[[0, 1, 0],\n [0, 0, 1],\n [0] * 3,\n [1, 1, 1]]", "Line 3"),
        ("[[0, x, 0],\n [0, 0, 1],\n [1, 1, 1]]", "first rows"),
        ("[[0 1 0]\n [0 0 1]\n ...\n [1 1 1]]", "shortened"),
        ("[[0, 1, 0],\n [0, 0, 1],", "cut off"),
        ("[[0, 0.5, 0], [1, 1, 1]]", "0.5"),
        ("24bo$22bobo$\nand then\n12b2o$o!", "Line 3"),
        ("#P\n**\n**\n#I glider 6 0", "#I"),
        ("#B pair\n#P\n**\n#E", "#B"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn prose_is_no_pattern() {
    for text in [
        "Shopping\nmilk\n...\neggs",
        "...",
        "Title\n***\nText\n---\nMore\n###",
        "Love you\nxoxo",
        "Boo! Look out, Bob! OK! It costs $5!",
        "See [1], [2] and (3, 4). It's 'o' or \"x\".",
        "1.\n2.\n3.",
        "Sales\n12 40 33\n51 62 17",
        "# Heading\n#\n# More",
        "echo $a$b \"$HOME\"",
    ] {
        assert_refused(text, "No pattern");
    }
}

#[test]
fn an_empty_board_opens_again_from_every_format() {
    for board in [Universe::infinite("B3/S23"), Universe::new(8, 6, "B3/S23")].map(Result::unwrap) {
        for format in [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell] {
            let again = opened(&board.serialize(format).unwrap());
            assert_eq!((again.population(), again.rule()), (0, board.rule()), "{format:?}");
        }
    }
}

#[test]
fn names_in_latin_1_stay_as_they_are() {
    let in_latin_1 = |name: &str| {
        let bytes: Vec<u8> = format!("#O {name}\n{GLIDER}").chars().map(|letter| letter as u8).collect();
        Universe::parse(bytes).unwrap()
    };
    for name in ["Renée", "Jørgen Ås", "Peña", "Günther Weiß", "João", "Þór", "Niccolò", "3×3 at 90°"]
    {
        assert_eq!(in_latin_1(name).author(), name);
    }
    // These six bytes fit Central European text as well, so only the cells are certain.
    assert_eq!(shape(&in_latin_1("Hélène")), shape(&opened(GLIDER)));
}

#[test]
fn comments_are_the_patterns_own_and_chat_is_not() {
    for (text, comments) in [
        ("Hi all,\n[code]#C Mine\nx = 1, y = 1\no!\n#C [[ ZOOM 4 ]][/code]\nCheers", "Mine\n[[ ZOOM 4 ]]"),
        ("Hi all,\nCode: Select all#C Mine\nx = 1, y = 1\no!\n[[ STOP\n4 ]]\nCheers", "Mine\n[[ STOP\n4 ]]"),
        ("# Heading\n```\nx = 1, y = 1\no! Its own.\n```\nCheers", "Its own."),
        ("#C One\nwrapped\nx = 1, y = 1\no!\nA file’s last words.", "One\nwrapped\nA file’s last words."),
    ] {
        assert_eq!(opened(text).comments(), comments, "{text:?}");
    }
}

#[test]
fn a_name_author_and_comments_stay_text() {
    let mut universe = opened(GLIDER);
    universe.set_name("Two\nlines").unwrap();
    universe.set_author("3o!").unwrap();
    universe.set_comments("x = 1, y = 1\r\no!\n\n#R B2/S\n").unwrap();
    let again = opened(&universe.serialize(Format::Rle).unwrap());
    assert_eq!(
        (again.name(), again.author(), again.comments().as_str()),
        ("Two lines", "3o!", "x = 1, y = 1\no!\n\n#R B2/S")
    );
    assert_eq!(universe.set_comments(&"a".repeat(16 << 20)).unwrap_err().code(), ErrorCode::Limit);
}

fn summaries(input: impl AsRef<[u8]>) -> Vec<String> {
    let all = Universe::parse_all(input).unwrap();
    all.iter()
        .map(|one| {
            format!("{} {} {} {}", one.name(), one.population(), one.rule(), one.comments()).trim().to_owned()
        })
        .collect()
}

#[test]
fn every_pattern_of_a_post_is_found() {
    for (text, all) in [
        (
            "A [code]3o$o![/code] and [code]#N b\nx = 1, y = 1, rule = B2/S\no![/code] make xs4_33.",
            &["4 B3/S23", "b 1 B2/S"][..],
        ),
        (
            "#N a\nx = 1, y = 1\no!\n#C [[ Z 2 ]]\n#N b\nx = 2, y = 1\n2o!",
            &["a 1 B3/S23 [[ Z 2 ]]", "b 2 B3/S23"],
        ),
        ("!Name: a\n.O\n\nOO\n!Name: b\nOOOO", &["a 3 B3/S23", "b 4 B3/S23"]),
        (".O.\n..O\nOOO\n\n.OO.\nO..O\n.OO.", &["5 B3/S23", "6 B3/S23"]),
        ("one,B2/S,o$o!\ntwo,,o$2o!\nthree,B36/S23,3o$o!", &["2 B2/S", "3 B3/S23", "4 B36/S23"]),
        (
            "[{\"rle\":\"o$o!\",\"rule\":\"B2/S\"},{\"rle\":\"o$2o!\",\"rule\":\"B36/S23\"}]",
            &["2 B2/S", "3 B36/S23"],
        ),
        ("In B36/S23:\nxs4_33\nxp2_7", &["4 B36/S23", "3 B36/S23"]),
        ("[[[0,1,0],[1,1,1]], [[1,1,1],[1,1,1]]]", &["4 B3/S23", "6 B3/S23"]),
    ] {
        assert_eq!(summaries(text), all, "{text:?}");
    }
    assert!(Universe::parse_all("3o$o!\n\nx = 1, y = 1\no%o!").is_err());
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (path, text) in files {
        let (mut entry, settings) =
            archive.new_file(*path).compression_method(rawzip::CompressionMethod::DEFLATE).start().unwrap();
        let mut writer =
            settings.wrap(flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        writer.write_all(text.as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[test]
fn a_zip_gives_its_patterns_with_their_rules() {
    let archive = zipped(&[
        ("README.txt", "Some patterns."),
        ("make.lua", "g.parse('3o$o!')"),
        ("__MACOSX/._dot.rle", "\0\0"),
        ("demo/dot.rle", "x = 1, y = 1, rule = Fade\nB!"),
        (
            "rules/Fade.rule",
            "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n2,0,0,1\n",
        ),
        ("pair.cells", "!Name: Pair\nOO"),
    ]);
    assert_eq!(summaries(&archive), ["dot 1 Fade", "Pair 2 B3/S23"]);
    assert_eq!(Universe::parse(&archive).unwrap().name(), "dot");
    assert_refused(&archive[..archive.len() - 30], "cut off");
    assert_refused(zipped(&[("a/bad.rle", "x = 1, y = 1\no%o!")]), "a/bad.rle: Line 2");
}

#[test]
fn one_odd_file_does_not_spoil_a_zip() {
    let mut archive = zipped(&[
        ("torn.rle", &"bo$".repeat(50)),
        ("README", "The ground is black, which is (0,0,0) in most viewers.\n(0,0,0)\n(0,0,1)x"),
        ("notes.txt", "Look at these three places first:\n1 2\n3 4\n5 6"),
        ("origin.txt", "(0,0,0)"),
        ("cells.csv", "x,y\n1,0\n2,0"),
        ("glider.rle", GLIDER),
    ]);
    archive[40] ^= 0xff;
    assert_eq!(summaries(&archive), ["cells 2 B3/S23", "glider 5 B3/S23"]);
    let notices = Universe::parse(&archive).unwrap().notices().join("\n");
    for file in ["torn.rle", "README", "notes.txt", "origin.txt"] {
        assert!(notices.contains(&format!("Skipped {file}: ")), "{notices}");
    }
    assert_eq!(
        Universe::parse(zipped(&[("bad.rle", "x = 1, y = 1\no%o!"), ("good.rle", GLIDER)])).unwrap().name(),
        "good"
    );
}

#[test]
fn a_zip_is_held_to_its_limits_and_to_its_own_word() {
    let claiming = |size: u32| {
        let mut archive = zipped(&[("big.rle", &"o".repeat(5000))]);
        let directory = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        archive[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        archive
    };
    assert_refused(claiming(300 << 20), "256 MB");
    assert_refused(claiming(100), "damaged");
    assert_refused(zipped(&[("a", ""); 20_001]), "20000");
}

fn joined(
    rows: &Rows,
    [dead, live]: [&str; 2],
    between: &str,
    row: impl Fn(String) -> String,
    between_rows: &str,
) -> String {
    let cells = |cells: &Vec<bool>| {
        cells.iter().map(|&alive| if alive { live } else { dead }).collect::<Vec<_>>().join(between)
    };
    rows.iter().map(cells).map(row).collect::<Vec<_>>().join(between_rows)
}

fn counted(row: String) -> String {
    let runs = row.as_bytes().chunk_by(|a, b| a == b);
    runs.map(|run| {
        format!("{}{}", if run.len() > 1 { run.len().to_string() } else { String::new() }, run[0] as char)
    })
    .collect()
}

const STYLES: usize = 40;

const STYLES_IN_LINES: &[usize] =
    &[0, 1, 2, 3, 4, 5, 7, 9, 10, 11, 12, 17, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 38];

fn written(rows: &Rows, style: usize) -> String {
    let picture = |marks, between| joined(rows, marks, between, |row| row, "\n");
    let trimmed =
        |marks: [&str; 2]| joined(rows, marks, "", |row| row.trim_end_matches(marks[0]).to_owned(), "\n");
    let array =
        |marks, between, between_rows| joined(rows, marks, between, |row| format!("[{row}]"), between_rows);
    let rle = joined(rows, ["b", "o"], "", counted, "$") + "!";
    let cells = || {
        (0..)
            .zip(rows)
            .flat_map(|(y, row)| (0..).zip(row).filter(|&(_, &alive)| alive).map(move |(x, _)| (x, y)))
    };
    let listed = |row: &dyn Fn(usize, i32, i32) -> String| {
        cells().enumerate().map(|(index, (x, y))| row(index, x, y)).collect::<Vec<_>>().join("\n")
    };
    let (width, height) = (rows[0].len(), rows.len());
    let (rule, barred) = (format!("+{}+", "-".repeat(width)), |row| format!("|{row}|"));
    match style {
        0 => picture([".", "O"], ""),
        1 => picture([".", "#"], ""),
        2 => picture(["-", "X"], ""),
        3 => picture(["_", "*"], " "),
        4 => picture(["⬜", "⬛"], ""),
        5 => trimmed([" ", "#"]),
        6 => trimmed([" ", "1"]),
        7 => trimmed([".", "o"]),
        8 => joined(rows, [".", "O"], "", counted, "\n"),
        9 => picture(["0", "1"], ""),
        10 => picture(["0", "1"], ","),
        11 => picture(["0.000e+00", "1.000e+00"], " "),
        12 => picture(["FALSE", "TRUE"], "\t"),
        13 => format!("grid = np.array([{}])", array(["0", "1"], ", ", ",\n    ")),
        14 => format!("[{}]", array(["0.", "1."], " ", "\n ")),
        15 => format!("{{\"cells\":[{}]}}", array(["false", "true"], ",", ",")),
        16 => {
            format!("const rows = [\n{}\n];", joined(rows, [".", "#"], "", |row| format!("  '{row}',"), "\n"))
        }
        17 => cells().map(|(x, y)| format!("{x} {y}")).collect::<Vec<_>>().join("\n"),
        18 => format!("{:?}", cells().collect::<Vec<(i32, i32)>>()),
        19 => format!("{:?}", cells().map(|(x, y)| [x, y]).collect::<Vec<[i32; 2]>>()),
        20 => format!("x = 0, y = 0\n{rle}"),
        21 => {
            rle.as_bytes().chunks(16).map(|line| String::from_utf8_lossy(line)).collect::<Vec<_>>().join("\n")
        }
        22 => format!("load(\"{rle}\");"),
        23 => format!("7|thing|{rle}|1971"),
        24 => format!("https://example.org/?rle={}", rle.replace('$', "%24")),
        25 => format!("{{{{Viewer|rle={rle}|zoom=4}}}}"),
        26 => format!("Step 0\n------\n{}", trimmed([" ", "*"])),
        27 => format!("{rule}\n{}\n{rule}", joined(rows, [".", "#"], "", barred, "\n")),
        28 => format!("{rule}\n{}\n{rule}", joined(rows, [" ", "O"], "", barred, "\n")),
        29 => joined(rows, ["   ", " X "], "|", barred, "\n"),
        30 => format!("{width} {height}\n{}", picture([".", "*"], "")),
        31 => format!("{height}\n{width}\n{}", picture(["0", "1"], " ")),
        32 => picture(["b", "o"], ""),
        33 => format!("{}\n{}", cells().count(), listed(&|_, x, y| format!("{x} {y}"))),
        34 => format!("40 30\n{}", listed(&|_, x, y| format!("{x} {y}"))),
        35 => format!("\"x\",\"y\"\n{}", listed(&|_, x, y| format!("\"{}\",\"{y}\"", x + 7))),
        36 => format!(",x,y\n{}", listed(&|index, x, y| format!("{index},{x},{y}"))),
        37 => format!("row;col;state\n{}", listed(&|_, x, y| format!("{y};{x};1"))),
        38 => format!(
            "x,y\n{}",
            listed(&|index, x, y| format!("{}{x},{y}", ["", "\n", "", "# more\n"][index % 4]))
        ),
        _ => format!("x = 0, y = 0\n{rle}\nFound on 7/25/96"),
    }
}

fn any_rows() -> impl Strategy<Value = Rows> {
    let rows = (1..9usize)
        .prop_flat_map(|width| prop::collection::vec(prop::collection::vec(any::<bool>(), width), 1..8));
    rows.prop_filter("some cell is alive", |rows| rows.concat().contains(&true))
}

/// In less, a slip may leave too little to tell the line from words.
fn any_full_rows() -> impl Strategy<Value = Rows> {
    (3..9usize).prop_flat_map(|width| {
        let row = prop::collection::vec(any::<bool>(), width - 2);
        prop::collection::vec(row.prop_map(|cells| [cells, vec![true; 2]].concat()).prop_shuffle(), 3..8)
    })
}

fn any_prose() -> impl Strategy<Value = String> {
    let word = "look|Bob|too|so|a|I|found|it's|box|period|30|c/4|1970|ok|wow!|boo|\\.\\.\\.|:\\)|\\(see|below\\)|#3|\\$5|x|\"this\"|\\*new\\*|here:|go\\.";
    let line = prop_oneof![4 => prop::collection::vec(word, 2..8).prop_map(|words| words.join(" ")), 1 => "|Thanks|Hi,|EDIT:"];
    let line = line
        .prop_filter("it is no row of numbers", |line| line.is_empty() || line.contains(char::is_alphabetic));
    prop::collection::vec(line, 0..4).prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_style_in_any_prose_gives_the_same_cells_or_a_refusal(
        rows in any_rows(), style in 0..STYLES, before in any_prose(), after in any_prose(),
        (opening, closing) in prop::sample::select(&[("\n", "\n"), ("\n\n", "\n\n"), ("[code]", "[/code]"), ("\n```\n", "\n```\n")][..]),
    ) {
        let cells = written(&rows, style);
        // `1 1` is just what two styles make of two patterns, and nothing in it can tell which was meant.
        let is_one_mark_and_gaps = |line: &str| line.len() > 1 && ["1", "*"].iter().any(|mark| line.split(' ').all(|word| word == *mark));
        prop_assume!(!cells.lines().filter(|line| !line.is_empty()).all(is_one_mark_and_gaps));
        // Nor can anything tell a size of 1 from the one column below it.
        prop_assume!(style != 31 || rows[0].len() > 1);
        let text = format!("{before}{opening}{cells}{closing}{after}");
        if let Ok(universe) = Universe::parse(&text) {
            prop_assert_eq!(shape(&universe), shape(&opened(&written(&rows, 20))), "{}", text);
        }
    }

    #[test]
    fn one_spoilt_line_gives_the_same_cells_or_a_refusal(
        rows in any_full_rows(), style in prop::sample::select(STYLES_IN_LINES), before in any_prose(), after in any_prose(),
        place: prop::sample::Index, slip in prop::sample::select(&["n/a", "?", "#N/A", "NaN", "Q", "%"][..]),
    ) {
        let mut cells = written(&rows, style);
        let marks: Vec<_> = cells.char_indices().filter(|(_, mark)| !mark.is_whitespace()).collect();
        let (at, mark) = *place.get(&marks);
        cells.replace_range(at..at + mark.len_utf8(), slip);
        let text = format!("{before}\n{cells}\n{after}");
        if let Ok(universe) = Universe::parse(&text) {
            prop_assert_eq!(shape(&universe), shape(&opened(&written(&rows, 20))), "{}", text);
        }
    }
}

#[test]
fn an_ordinary_pattern_opens_in_every_style() {
    let rows: Rows =
        [".OO..", "OO..O", ".O.OO", "O..O."].map(|row| row.chars().map(|mark| mark == 'O').collect()).into();
    for style in 0..STYLES {
        assert_cells(
            &format!("Here is one that I found:\n{}\nWhat do you think?", written(&rows, style)),
            &written(&rows, 20),
            "B3/S23",
        );
    }
}

#[test]
fn long_lists_of_strings_are_read_once() {
    for words in ["\"a\" ", "\"ab\",\n", "\\\""] {
        assert_cells(&format!("{}\n\n\"{GLIDER}\"", words.repeat(50_000)), GLIDER, "B3/S23");
    }
}
