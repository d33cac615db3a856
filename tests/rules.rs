//! Rule strings and grids. The expected cells follow from each grid's definition.
#![cfg(not(target_arch = "wasm32"))]

use lifelab::{Rect, Universe};

fn with_rule(rule: &str) -> lifelab::Result<Universe> {
    let mut universe = Universe::infinite("B3/S23")?;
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
        ("WireWorld", "rule tables"),
        ("W30", "Wolfram"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("LifeInvestigator", "Investigator"),
        ("B2a/S3H", "suffix H"),
        ("MAPabcdefg", "86, 22 or 6"),
        ("B3/S23:T0,10", "endless one way"),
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
