//! Rule strings and grids. The expected cells follow from each grid's definition.
#![cfg(not(target_arch = "wasm32"))]

use lifelab::{Options, Rect, Universe};

fn with_rule(rule: &str) -> lifelab::Result<Universe> {
    let mut universe = Universe::infinite_with("B3/S23", Options::default().marks(false))?;
    universe.set_rule(rule).map(|()| universe)
}

#[test]
fn every_spelling_reads_back_in_one_form() {
    for (canonical, spellings) in [
        (
            "B3/S23",
            &[
                "b3/s23",
                "S23/B3",
                "B3S23",
                "B3/23",
                "23/3",
                "b3_s32",
                " B33 / S23 ",
                "Conway's Life",
                "LIFE",
                "LifeHistory",
                "23/3/2",
                "B3/S23:T0,0",
            ][..],
        ),
        ("B2/S", &["/2", "B2", "seeds"]),
        ("B3678/S34678", &["Day & Night", "DayAndNight"]),
        ("B2-a/S12", &["B2cekin/S12", "b2-A/s1ce2"]),
        ("B2ace/S", &["B2-ikn/S"]),
        ("B2/S34H", &["b2s34h", "34/2H"]),
        ("B13/S012V", &["012/13v"]),
        ("/2/3", &["B2/S/3", "B2/S/C3", "B2/S/G3", "g3b2s", "BriansBrain"]),
        ("12/2/4H", &["12/2H/4", "B2/S12/C4H"]),
        ("MAPAAD//w", &["MAPAAD//w==", "MAPAAD//wSuper"]),
        ("MAPAsuper", &["MAPAsuper/2", "MAPAsuperSuper"]),
        ("MAPAAAAAAAAAAAAAAAHistory", &["MAPAAAAAAAAAAAAAAAHistory=="]),
        ("B3/S23:T10,10", &["b3/s23:t10", "Life:T10+10,10"]),
        ("B3/S23:T8-2,6", &["B3/S23:T8-10,6"]),
        ("B3/S23:K8,6*", &["B3/S23:K8,6"]),
        ("B3/S23:K8*+1,6", &["B3/S23:K8*+3,6"]),
        ("B3/S23:K7*,6", &["B3/S23:K7*+1,6"]),
    ] {
        spellings
            .iter()
            .chain([&canonical])
            .for_each(|spelling| assert_eq!(with_rule(spelling).unwrap().rule(), canonical));
    }
}

#[test]
fn mistakes_are_named() {
    for (rule, cause) in [
        ("B39/S23", "cannot have 9"),
        ("B5/S2V", "4 neighbours"),
        ("B2z/S", "letters are aceikn"),
        ("B2-/S", "after the minus"),
        ("B3/B2", "B twice"),
        ("23", "which counts"),
        ("", "empty"),
        ("/2/300", "2 to 256"),
        ("1/0/3", "birth on 0"),
        ("Unheard", "Unheard.rule"),
        ("W31", "even"),
        ("R501,C0,M1,S34..58,B34..45,NM", "500"),
        ("R2,C0,S6-9,B7-8,NL", "riangular"),
        ("B2/S3L", "riangular"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("B3/S23|B36/S23", "lternating"),
        ("B2a/S3H", "omp"),
        ("MAPabcdefg", "86, 22 or 6"),
        ("B3/S23:K0,10", "at least one row"),
        ("B3/S23:S4,5", "square"),
        ("B3/S23:T5+1,5+1", "one side"),
        ("B3/S23:Q5", "T, P, K"),
        ("B3/S23:T20000,20000", "too large"),
        ("B3/S23:T99999999999999999999999,5", "too large"),
        ("B3/S23é", "é"),
    ] {
        let message = with_rule(rule).err().unwrap().to_string();
        assert!(message.contains(cause), "{rule}: {message}");
    }
}

/// Where one cell at the top of the second column gives birth across the top edge, under B1/S.
#[test]
fn each_grid_joins_its_edges_as_defined() {
    for (grid, columns) in [
        ("P6,6", &[][..]),
        ("T6,6", &[0, 1, 2]),
        ("T6+2,6", &[0, 4, 5]),
        ("K6*,6", &[3, 4, 5]),
        ("K6*+1,6", &[2, 3, 4]),
        ("K6,6*", &[0, 1, 2]),
        ("C6,6", &[3, 4]),
    ] {
        let mut universe = with_rule(&format!("B1/S:{grid}")).unwrap();
        universe.set(-2, -3, 1).unwrap();
        universe.tick().unwrap();
        let bottom = universe.cells(Rect::new(-3, 2, 6, 1)).unwrap();
        let born: Vec<_> = (0..6).filter(|&column| bottom[column] == 1).collect();
        assert_eq!(born[..columns.len()], *columns, "{grid}");
        assert_eq!(born.is_empty(), columns.is_empty());
    }
}

#[test]
fn birth_on_zero_keeps_the_background_empty() {
    let mut universe = Universe::parse("x = 1, y = 1, rule = B03/S23\no!").unwrap();
    assert_eq!([(); 2].map(|()| universe.tick().map(|()| universe.population()).unwrap()), [9, 5]);
}

#[test]
fn birth_on_zero_in_a_range_rule_is_shown_as_in_the_same_life_like_rule() {
    for (ranged, life_like) in [("S2-3,B0,3", "B03/S23"), ("S2-3,8,B0,3", "B03/S238"), ("S,B0-1", "B01/S")] {
        for grid in ["", ":T20,20", ":P7,9"] {
            let [ours, theirs] = [format!("R1,C0,{ranged}"), life_like.to_owned()].map(|rule| {
                let mut universe =
                    Universe::parse(format!("x = 3, y = 2, rule = {rule}{grid}\n3o$o!")).unwrap();
                [(); 5].map(|()| {
                    universe.tick().and_then(|()| universe.cells(Rect::new(-9, -9, 18, 18))).unwrap()
                })
            });
            assert_eq!(ours, theirs, "{ranged}{grid}");
        }
    }
}

fn row_after_a_tick(rule: &str, cells: &str, y: i64) -> Vec<u8> {
    let text = format!("x = 3, y = 3, rule = {rule}\n{cells}");
    let mut universe = Universe::parse(text).unwrap();
    universe.tick().unwrap();
    universe.cells(Rect::new(0, y, 3, 1)).unwrap()
}

#[test]
fn marks_follow_their_definitions() {
    for (rule, cells, y, row) in [
        ("LifeHistory", "3A!", 0, [2, 1, 2]),
        ("LifeHistory", "CEE!", 0, [4, 5, 4]),
        ("LifeHistory", "3A$.D!", 1, [0, 3, 0]),
        ("LifeHistory", "3A$.F!", 0, [2, 2, 2]),
        ("LifeSuper", "3I!", 0, [10, 9, 10]),
        ("LifeSuper", "3I!", 1, [0, 9, 0]),
        ("LifeSuper", "IKI!", 1, [0, 1, 0]),
        ("LifeSuper", "3M!", 0, [0, 13, 0]),
        ("LifeInvestigator", "2AC$2A!", 0, [1, 0, 3]),
        ("LifeInvestigator", ".I!", 0, [1, 9, 1]),
    ] {
        assert_eq!(row_after_a_tick(rule, cells, y), row, "{rule} {cells}");
    }
}

#[test]
fn marks_are_dropped_only_if_that_is_asked_for_and_leaves_the_result() {
    let text = |cells| format!("x = 3, y = 1, rule = LifeHistory\n{cells}");
    assert_eq!(Universe::parse(text("ABC!")).unwrap().population(), 3);
    let read = |cells| Universe::parse_with(text(cells), Options::default().marks(false)).unwrap();
    assert_eq!((read("ABC!").rule().as_str(), read("ABC!").population()), ("B3/S23", 2));
    assert_eq!((read("AFC!").rule().as_str(), read("AFC!").population()), ("LifeHistory", 3));
}

#[test]
fn a_table_that_fills_empty_space_needs_a_grid() {
    let text = "@RULE Fill\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,0,1\n";
    let options = Options::default().rules(|name| (name == "Fill").then(|| text.to_owned()));
    assert!(
        Universe::infinite_with("Fill", options.clone()).err().unwrap().to_string().contains("empty space")
    );
    let mut torus = Universe::new_with(5, 4, "Fill", options).unwrap();
    torus.tick().unwrap();
    assert_eq!(torus.population(), 20);
}
