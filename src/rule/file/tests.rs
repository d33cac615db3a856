use fastrand::Rng;

use super::{Neighbours, RuleFile, built_in};
use crate::base::error::ErrorCode;

const TABLE: &str = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
/// Every cell takes the state of its western neighbour.
const TREE: &str = "num_states=2\nnum_neighbors=4\nnum_nodes=8\n\
                    1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n";

fn read(text: &str) -> RuleFile {
    RuleFile::read("T", text, None).unwrap()
}

fn built(name: &str) -> RuleFile {
    read(built_in(name).unwrap().1)
}

fn next(rule: &RuleFile, centre: u8, [north, east, south, west]: [u8; 4]) -> u8 {
    rule.tree.next([0, north, 0, west, centre, east, 0, south, 0])
}

/// Every order in which a symmetry lets a transition see the ring.
fn arrangements(symmetry: &str, size: usize) -> Vec<Vec<usize>> {
    if symmetry == "permute" || symmetry == "reflect" {
        return (0..size).fold(vec![vec![]], |orders, new| {
            let insert = |order: &Vec<usize>, at| [&order[..at], &[new], &order[at..]].concat();
            orders.iter().flat_map(|order| (0..=new).map(move |at| insert(order, at))).collect()
        });
    }
    let turns = symmetry.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as usize;
    let mut orders = Vec::new();
    for start in (0..size).step_by(size / turns) {
        orders.push((0..size).map(|index| (start + index) % size).collect());
        if symmetry.contains("reflect") {
            orders.push((0..size).map(|index| (start + size - index) % size).collect());
        }
    }
    orders
}

/// The result of one transition, by trial. Items index `values`; a higher one has a later name.
fn plain_match(line: &[usize], values: &[Vec<u8>], orders: &[Vec<usize>], cells: &[u8]) -> Option<u8> {
    let is_bound = |item: usize| values[item].len() > 1 && line.iter().filter(|&&i| i == item).count() > 1;
    if let Some(slowest) = (0..values.len()).rfind(|&item| is_bound(item)) {
        return values[slowest].iter().find_map(|&value| {
            let mut values = values.to_vec();
            values[slowest] = vec![value];
            plain_match(line, &values, orders, cells)
        });
    }
    let fits = |item: usize, cell: usize| values[line[item]].contains(&cells[cell]);
    let ring_fits = |order: &Vec<usize>| (1..).zip(order).all(|(item, cell)| fits(item, cell + 1));
    (fits(0, 0) && orders.iter().any(ring_fits)).then(|| values[line[cells.len()]][0])
}

fn check_random_table(rng: &mut Rng, neighbourhood: &str, places: &[usize], symmetry: &str) {
    let orders = arrangements(symmetry, places.len() - 1);
    let mut text = format!("n_states:3\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n");
    let names = ["0", "1", "2", "B", "a", "a1", "b", "c", "d", "e", "f", "g", "h", "i"];
    let mut values = vec![vec![0], vec![1], vec![2]];
    for name in &names[3..] {
        let mut states = vec![0, 1, 2];
        rng.shuffle(&mut states);
        states.truncate(rng.usize(2..=3));
        text += &format!("var {name}={states:?}\n").replace('[', "{").replace(']', "}");
        values.push(states);
    }
    let mut lines = Vec::new();
    for _ in 0..5 {
        let mut line: Vec<usize> = places.iter().map(|_| rng.usize(..names.len())).collect();
        line.push(line[rng.usize(..line.len())]);
        text += &(line.iter().map(|&item| names[item]).collect::<Vec<_>>().join(",") + "\n");
        lines.push(line);
    }
    let rule = read(&text);
    for _ in 0..if orders.len() > 1000 { 10 } else { 200 } {
        let nine = [0; 9].map(|_| rng.u8(..3));
        let cells: Vec<u8> = places.iter().map(|&place| nine[place]).collect();
        let expected = lines.iter().find_map(|line| plain_match(line, &values, &orders, &cells));
        assert_eq!(rule.tree.next(nine), expected.unwrap_or(cells[0]), "{nine:?} under\n{text}");
    }
}

#[test]
fn a_compiled_table_gives_the_first_match() {
    let square = "none permute reflect_horizontal rotate4 rotate4reflect";
    let kinds: [(&str, &[usize], &str); 4] = [
        ("vonNeumann", &[4, 1, 5, 7, 3], square),
        ("Moore", &[4, 1, 2, 5, 8, 7, 6, 3, 0], &format!("{square} rotate8 rotate8reflect")),
        ("hexagonal", &[4, 1, 5, 8, 7, 3, 0], "none permute rotate2 rotate3 rotate6 rotate6reflect"),
        ("oneDimensional", &[4, 3, 5], "none permute reflect"),
    ];
    let mut rng = Rng::with_seed(1);
    for (neighbourhood, places, symmetries) in kinds {
        for symmetry in symmetries.split(' ') {
            for _ in 0..6 {
                check_random_table(&mut rng, neighbourhood, places, symmetry);
            }
        }
    }
}

#[test]
fn a_bare_tree_gains_its_headings() {
    let rule = read(TREE);
    assert_eq!((rule.states, rule.neighbours), (2, Neighbours::VonNeumann));
    assert_eq!((next(&rule, 0, [0, 0, 0, 1]), next(&rule, 1, [1, 1, 1, 0])), (1, 0));
    assert_eq!(rule.text, format!("@RULE T\n@TREE\n{TREE}"));
    assert_eq!(read(&rule.text).text, rule.text);
}

#[test]
fn line_ends_indents_and_separators_do_not_matter() {
    let text = format!("{TABLE}010002 # run together\n1 0\t0, 0,2 ,0, ignored\n");
    for end in ["\n", "\r\n", "\r", "\n\u{a0}\t  "] {
        let rule = RuleFile::read("Other", &format!("\u{feff}{}", text.replace('\n', end)), None).unwrap();
        assert_eq!((next(&rule, 0, [1, 0, 0, 0]), next(&rule, 1, [0, 0, 0, 2])), (2, 0));
        assert!(rule.text.starts_with("@RULE Other\n") && !rule.text.contains("@RULE T"));
    }
}

#[test]
fn mistakes_name_their_line() {
    for (text, start) in [
        (TABLE.replace(":3", ":257"), "Line 3: n_states"),
        (TABLE.replace("vonNeumann", "round"), "Line 4: The neighborhood"),
        (TABLE.replace("none", "rotate8"), "Line 5: “rotate8”"),
        (TABLE.replace("symmetries:none", "000001"), "Line 5: A table must start"),
        (format!("{TABLE}\n0,0,0,1"), "Line 7: A transition needs 6"),
        (format!("{TABLE}0,0,0,0,3,1"), "Line 6: There is no state 3"),
        (format!("{TABLE}0,0,0,0,x,1"), "Line 6: “x” is neither"),
        (format!("{TABLE}0,0,0,0,{{0,1}},1"), "Line 6: A set needs"),
        (format!("{TABLE}var a={{}}"), "Line 6: A variable needs"),
        (format!("{TABLE}var a={{0,1}}\n0,0,0,0,1,a"), "Line 7: The result"),
        (TREE.replace("1 1 1", "1 1 2"), "Line 5: There is no state 2"),
        (TREE.replace("4 4 5", "4 4 2"), "Line 10: Node 2"),
        (TREE.replace("4 4 5", "4 4"), "Line 10: A node needs"),
        (TREE.replace("=8", "=9"), "Line 11: num_nodes"),
        ("@RULE T\nOnly words.".to_owned(), "The rule file has neither"),
    ] {
        let error = RuleFile::read("T", &text, None).unwrap_err();
        assert_eq!(error.code(), ErrorCode::Rule);
        assert!(error.to_string().starts_with(start), "{error}");
    }
}

#[test]
fn damaged_files_are_read_or_refused() {
    let looks = "@COLORS\n1 2 3 4\n@NAMES\n1 é\n@ICONS\nXPM\n\"7 7 1 1\"\n\"o c #FF0000\"\n";
    let table = format!("{TABLE}var a={{0,1}}\n0,a,a,1,2,a\n{looks}{}", "\"ooooooo\"\n".repeat(7));
    let mut rng = Rng::with_seed(2);
    for text in [&table, TREE].repeat(1000) {
        let mut letters: Vec<char> = text.chars().collect();
        for _ in 0..2 {
            let at = rng.usize(..letters.len());
            letters[at] = rng.choice("0129 \n\r@#é,\"".chars().collect::<Vec<_>>()).unwrap();
        }
        if let Ok(rule) = RuleFile::read("T", &String::from_iter(letters), None) {
            assert!(u16::from(rule.tree.next([1; 9])) < rule.states);
            assert_eq!(read(&rule.text).text, rule.text);
        }
    }
}

#[test]
fn a_table_too_large_is_refused() {
    let all: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let text = format!(
        "n_states:256\nneighborhood:Moore\nsymmetries:none\nvar a={{{}}}\nvar b={{a}}\nvar c={{a}}\n\
         var d={{a}}\n0,a,b,c,d,a,b,c,d,1",
        all.join(",")
    );
    assert_eq!(RuleFile::read("T", &text, None).unwrap_err().code(), ErrorCode::Limit);
}

#[test]
fn looks_come_from_the_file_then_the_shared_file_then_the_defaults() {
    assert_eq!(read(TABLE).appearance.colours, [0x303030, 0xff0000, 0xffff00]);
    let text = format!("{TABLE}@COLORS\n0 0 16 0 0 32\nnonsense\n9 1 1 1\n0 1 2 3 the ground");
    let shared = "@RULE T-shared\n@COLORS\n1 9 9 9\n@NAMES\n2 the second\n@ICONS\ncircles";
    let rule = RuleFile::read("T", &text, Some(shared)).unwrap();
    for looks in [&rule.appearance, &read(&rule.text).appearance] {
        assert_eq!(looks.colours, [0x010203, 16, 32]);
        assert_eq!(looks.names, ["", "", "the second"]);
        assert_eq!(looks.icons.iter().map(|icons| icons.side).collect::<Vec<_>>(), [7, 15, 31]);
        let circle = &looks.icons[0].pixels[1];
        assert_eq!((circle[0], circle[24]), ([0; 4], [0, 0, 32, 255]));
    }
}

#[test]
fn grey_pictures_are_tinted_and_faulty_ones_left_out() {
    let icons = |colour: &str, rows: usize| {
        let rows = "\"o......\",\n".repeat(rows);
        let picture = format!("XPM\n/* sizes */\n\"7 7 2 1\"\n\". c #000000\"\n\"o c #{colour}\"\n{rows}");
        read(&format!("{TABLE}@ICONS\n{picture}")).appearance.icons
    };
    assert_eq!(icons("808080", 7)[0].pixels[1][..2], [[255, 255, 0, 128], [0; 4]]);
    assert_eq!(icons("101020203030", 7)[0].pixels[1][0], [16, 32, 48, 255]);
    assert!(icons("808080", 6).is_empty());
}

#[test]
fn built_in_rules_have_names_for_all_states() {
    for (asked, name) in [
        ("wireworld", "WireWorld"),
        ("LANGTONS-ANT", "Langtons-Ant"),
        ("jvn-29", "JvN29"),
        ("JvN-32", "Nobili32"),
    ] {
        let (canonical, text) = built_in(asked).unwrap();
        let rule = RuleFile::read(canonical, text, None).unwrap();
        assert_eq!((canonical, rule.text.as_str()), (name, text));
        assert!(rule.appearance.names.iter().all(|name| !name.is_empty()));
    }
    assert_eq!(built_in("Life"), None);
}

#[test]
fn wireworld_follows_its_definition() {
    let rule = built("WireWorld");
    for code in 0..1u32 << 18 {
        let cells: [u8; 9] = std::array::from_fn(|place| (code >> (2 * place) & 3) as u8);
        let heads = cells.iter().filter(|&&cell| cell == 1).count();
        let wire = if matches!(heads, 1 | 2) { 1 } else { 3 };
        assert_eq!(rule.tree.next(cells), [0, 2, 3, wire][usize::from(cells[4])]);
    }
}

/// Compares a rule of four neighbours, N E S W, with its definition.
fn check_definition(name: &str, definition: impl Fn(u8, [u8; 4]) -> u8) {
    let (rule, mut rng) = (built(name), Rng::with_seed(3));
    for _ in 0..300_000 {
        let [centre, ring @ ..] = [0; 5].map(|_| rng.u8(..rule.states as u8));
        assert_eq!(next(&rule, centre, ring), definition(centre, ring), "{name}: {centre} in {ring:?}");
    }
}

#[test]
fn the_ant_follows_its_definition() {
    let leaves_towards = |ant: u8| (ant >= 2).then(|| (ant - 2 + if ant < 6 { 1 } else { 3 }) % 4);
    check_definition("Langtons-Ant", |centre, ring| {
        let colour = if centre < 2 { centre } else { u8::from(centre < 6) };
        let arrives = |&heading: &u8| leaves_towards(ring[usize::from(heading + 2) % 4]) == Some(heading);
        match (0..4).filter(arrives).collect::<Vec<_>>()[..] {
            [heading] => 2 + 4 * colour + heading,
            _ => colour,
        }
    });
}

#[derive(Clone, Copy)]
struct Arrow {
    /// The side it points to, counting N E S W.
    front: usize,
    special: bool,
    excited: bool,
}

fn arrow(state: u8) -> Option<Arrow> {
    let code = usize::from(state.checked_sub(9).filter(|&code| code < 16)?);
    Some(Arrow { front: [1, 0, 3, 2][code % 4], special: code >= 8, excited: code & 4 != 0 })
}

fn von_neumann(centre: u8, ring: [u8; 4], nobili: bool) -> u8 {
    let input = |side: usize| arrow(ring[side]).filter(|arrow| arrow.front == (side + 2) % 4);
    let fires = |side, special| input(side).is_some_and(|arrow| arrow.excited && arrow.special == special);
    let any_fires = |special| (0..4).any(|side| fires(side, special));
    if centre < 9 {
        let choices = [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, 25], [9, 10]];
        return choices[usize::from(centre)][usize::from(any_fires(false) || any_fires(true))];
    }
    if any_fires(!arrow(centre).is_some_and(|arrow| arrow.special)) {
        return 0;
    }
    if let Some(Arrow { front, special, excited }) = arrow(centre) {
        let feeds =
            |side: usize| fires(side, special) || [27, 28, 31, [30, 29][side % 2]].contains(&ring[side]);
        let fed = (0..4).any(|side| side != front && feeds(side));
        return centre - 4 * u8::from(excited) + 4 * u8::from(fed);
    }
    let ordinary = |side| input(side).is_some_and(|arrow| !arrow.special);
    let output = |side: usize| arrow(ring[side]).is_some() && input(side).is_none();
    let crosses = |side| ordinary(side) && output(side + 2) || output(side) && ordinary(side + 2);
    if nobili && crosses(0) && crosses(1) {
        let carries = |side| usize::from(fires(side, false) || fires(side + 2, false));
        return [25, 29, 30, 31][carries(1) + 2 * carries(0)];
    }
    let held = if centre > 28 { 25 } else { centre };
    let set = any_fires(false) && (0..4).all(|side| ordinary(side) == fires(side, false));
    if nobili && !set && !(0..4).any(output) { held } else { 25 + u8::from(set) + 2 * ((held - 25) & 1) }
}

#[test]
fn von_neumanns_rules_follow_their_definitions() {
    check_definition("JvN29", |centre, ring| von_neumann(centre, ring, false));
    check_definition("Nobili32", |centre, ring| von_neumann(centre, ring, true));
}
