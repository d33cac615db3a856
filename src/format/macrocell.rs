//! Golly's macrocell: a quadtree, a node to a line, children first.
//!
//! Two-state files end in 8x8 pictures, and others in 2x2 squares of states. The tree lies one row lower
//! than ours: the top-left of the root's south-east quarter is (0, 1). So the plane's top row needs a root one
//! level larger than the plane.

use super::draft::{Draft, unexpected};
use super::limit::MOST_BYTES;
use super::lines::{Line, Lines};
use super::output;
use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::geometry::{EDGE, Rect};
use crate::base::memory::{self, Meter};
use crate::pattern::leaf::{self, Block, LEAF_LEVEL, Leaf};
use crate::pattern::tree::TOP_LEVEL;
use crate::pattern::{Document, Node, Pattern, node_bytes};
use rustc_hash::FxHashMap;

const FIRST_LINE: &str = "[M2] (Life Lab)";
const PICTURE_LEVEL: u32 = 3;
const MOST_NODES: usize = 1 << 23;
/// One for each square of 2, 4, 8 and 16 cells a side.
const MOST_LINES_IN_A_LEAF: usize = 85;

pub fn read<'a>(lines: Lines<'a>, draft: &mut Draft<'a>) -> Result<Pattern> {
    // A square smaller than a leaf is kept in a leaf's top-left corner.
    let mut nodes: Vec<(Node, u32)> = Vec::new();
    let (mut used, mut meter) = (Vec::new(), Meter::default());
    for line in lines.skip(1) {
        line.reached(0);
        meter.admit(nodes.len(), node_bytes(leaf::MOST_PLANES), |more| {
            nodes.try_reserve(more).and(used.try_reserve(more))
        })?;
        if line.after("#FRAME").is_some() {
            refuse!(
                Unsupported,
                "This macrocell file holds a timeline, which is not supported. Save one frame of it."
            );
        } else if let Some(rule) = line.rule() {
            draft.name_rule(rule, &line);
        } else if let Some(generation) = line.after("#G ").or(line.after("#G\t")) {
            draft.set_generation(generation, &line)?;
        } else if line.text.starts_with('#') {
            draft.remark(&line);
        } else if nodes.len() == MOST_NODES {
            refuse!(Limit, "The macrocell file is too large: the limit is {MOST_NODES} nodes.");
        } else if line.text.starts_with(['.', '*', '$']) {
            nodes.push((read_picture(&line)?, PICTURE_LEVEL));
        } else {
            let numbers =
                read_numbers(line.text).ok_or_else(|| unexpected(&line, line.text, "a macrocell file"))?;
            if numbers[0] == TOP_LEVEL + 1 {
                return read_with_top_row(numbers, &nodes).map_err(|error| error.on_line(line.number));
            }
            nodes.push(read_branch(numbers, &nodes).map_err(|error| error.on_line(line.number))?);
            used.resize(nodes.len(), false);
            numbers[1..].iter().filter(|_| numbers[0] > 1).for_each(|&number| used[number as usize] = true);
        }
    }
    // The last node is the root only if the file is whole, and then it leads to all the others.
    if let Some(unused) = (1..nodes.len()).find(|&number| used.get(number) != Some(&true)) {
        refuse!(Format, "The macrocell file seems to be cut off: node {unused} is no part of the last one.");
    }
    match nodes.pop() {
        None => check_is_empty(lines, draft).map(|()| Pattern::default()),
        Some((root, level)) if level > LEAF_LEVEL => Pattern::from_root(root, level).moved(0, 1),
        Some((root, level)) => {
            let half = 1 << (level - 1);
            Pattern::from_root(Node::branch([Node::EMPTY, Node::EMPTY, Node::EMPTY, root]), LEAF_LEVEL + 1)
                .moved(-half, 1 - half)
        }
    }
}

/// An empty pattern is written as whole lines with no nodes, and only Life Lab gives it comments.
fn check_is_empty(lines: Lines, draft: &mut Draft) -> Result<()> {
    let is_ours = lines.peek().is_some_and(|first| first.text == FIRST_LINE);
    let has_comments = draft.about != Default::default();
    let has_rule = draft.named_rule().is_some();
    if draft.lacks_line_end || !has_rule || has_comments && !is_ours {
        let last = lines.last().map_or(1, |line| line.number);
        return Err(
            refusal!(Format, "The macrocell file seems to be cut off: it has no nodes.").on_line(last)
        );
    }
    draft.notice("The macrocell file has no cells.");
    Ok(())
}

fn read_picture(line: &Line) -> Result<Node> {
    let (mut block, mut x, mut y) = (leaf::EMPTY_BLOCK, 0, 0);
    for mark in line.text.bytes() {
        match mark {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                block[y] |= ((mark == b'*') as u16) << x;
                x += 1;
            }
            b' ' | b'\t' => {}
            _ => return Err(unexpected(line, line.text, "a macrocell file, whose pictures are 8×8")),
        }
    }
    Ok(Node::leaf(&[block]))
}

fn read_numbers(text: &str) -> Option<[u32; 5]> {
    let mut numbers = text.split_ascii_whitespace().map(|number| number.parse().ok());
    let five = [numbers.next()??, numbers.next()??, numbers.next()??, numbers.next()??, numbers.next()??];
    numbers.next().is_none().then_some(five)
}

fn too_wide() -> Error {
    refusal!(Limit, "The pattern is too large: the limit is 2^{TOP_LEVEL} cells a side.")
}

fn read_children([level, numbers @ ..]: [u32; 5], nodes: &[(Node, u32)]) -> Result<[Node; 4]> {
    let mut children = [Node::EMPTY; 4];
    for (child, number) in children.iter_mut().zip(numbers).filter(|(_, number)| *number != 0) {
        *child = match nodes.get(number as usize - 1) {
            None => refuse!(Format, "Node {number} is used before it is defined."),
            Some((_, found)) if found + 1 != level => {
                refuse!(Format, "Node {number} has level {found}, so it is no child of level {level}.")
            }
            Some((node, _)) => node.clone(),
        };
    }
    Ok(children)
}

/// Of such a root, only the middle and the row just above it may have cells.
fn read_with_top_row(numbers: [u32; 5], nodes: &[(Node, u32)]) -> Result<Pattern> {
    let quarters = read_children(numbers, nodes)?;
    let part = |quarter: usize, part: usize| quarters[quarter].children()[part].clone();
    let [middle, above] = [
        [part(0, 3), part(1, 2), part(2, 1), part(3, 0)],
        [part(0, 1), part(1, 0), Node::EMPTY, Node::EMPTY],
    ]
    .map(|children| Pattern::from_root(Node::branch(children), TOP_LEVEL));
    let all = quarters.iter().try_fold(0u128, |all, quarter| all.checked_add(quarter.population()));
    if all != Some(middle.population() + above.population()) {
        return Err(too_wide());
    }
    Ok(middle.moved(0, 1)?.overlaid(&above.moved(0, 1 - EDGE)?))
}

fn read_branch(all @ [level, numbers @ ..]: [u32; 5], nodes: &[(Node, u32)]) -> Result<(Node, u32)> {
    let mut planes = Leaf::new();
    if level == 0 {
        refuse!(Format, "A node cannot have level 0.");
    } else if level > TOP_LEVEL {
        return Err(too_wide());
    } else if level == 1 {
        for (quadrant, state) in numbers.into_iter().enumerate() {
            let state = u8::try_from(state)
                .map_err(|_| refusal!(Format, "{state} is no state: the highest is 255."))?;
            leaf::paint(&mut planes, 1 << (quadrant % 2), quadrant / 2, state);
        }
        return Ok((Node::leaf(&planes), level));
    }
    let children = read_children(all, nodes)?;
    if level > LEAF_LEVEL {
        return Ok((Node::branch(children), level));
    }
    let half = 1 << (level - 1);
    for (quadrant, child) in children.iter().enumerate() {
        planes.resize(planes.len().max(child.planes().len()), leaf::EMPTY_BLOCK);
        for (whole, part) in planes.iter_mut().zip(child.planes()) {
            (0..half).for_each(|row| whole[quadrant / 2 * half + row] |= part[row] << (quadrant % 2 * half));
        }
    }
    Ok((Node::leaf(&planes), level))
}

/// Numbers each distinct line as it is written.
struct Writer<'a> {
    text: String,
    many_states: bool,
    count: u32,
    pictures: FxHashMap<[u8; 8], u32>,
    branches: FxHashMap<[u32; 5], u32>,
    known: FxHashMap<&'a Node, u32>,
}

impl<'a> Writer<'a> {
    fn node(&mut self, node: &'a Node, level: u32) -> Result<u32> {
        if node.is_empty() {
            return Ok(0);
        }
        if let Some(&number) = self.known.get(node) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            self.part_of_leaf(node.planes(), 0, 0, level)
        } else {
            let mut child = |quadrant: usize| self.node(&node.children()[quadrant], level - 1);
            let children = [child(0)?, child(1)?, child(2)?, child(3)?];
            self.branch(level, children)
        };
        if self.text.len() > MOST_BYTES || self.count as usize > MOST_NODES {
            refuse!(
                Limit,
                "The pattern is too large for a macrocell file: the limit is 256 MB and {MOST_NODES} nodes."
            );
        }
        self.make_room()?;
        self.known.insert(node, number);
        Ok(number)
    }

    /// For the lines of one more leaf.
    fn make_room(&mut self) -> Result<()> {
        let tables = [
            self.pictures.try_reserve(4),
            self.branches.try_reserve(MOST_LINES_IN_A_LEAF),
            self.known.try_reserve(1),
        ];
        tables.into_iter().chain([self.text.try_reserve(output::LONGEST_LINE)]).try_for_each(memory::granted)
    }

    fn part_of_leaf(&mut self, planes: &[Block], x: usize, y: usize, level: u32) -> u32 {
        if level == 0 {
            return leaf::state_at(planes, x, y) as u32;
        }
        if level == PICTURE_LEVEL && !self.many_states {
            return self.picture(std::array::from_fn(|row| (planes[0][y + row] >> x) as u8));
        }
        let half = 1 << (level - 1);
        let children = [0, 1, 2, 3].map(|quadrant| {
            self.part_of_leaf(planes, x + quadrant % 2 * half, y + quadrant / 2 * half, level - 1)
        });
        self.branch(level, children)
    }

    fn picture(&mut self, rows: [u8; 8]) -> u32 {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return 0 };
        *self.pictures.entry(rows).or_insert_with(|| {
            for row in &rows[..=last] {
                self.text
                    .extend((0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }));
                self.text.push('$');
            }
            self.text.push('\n');
            self.count += 1;
            self.count
        })
    }

    fn branch(&mut self, level: u32, [nw, ne, sw, se]: [u32; 4]) -> u32 {
        if nw | ne | sw | se == 0 {
            return 0;
        }
        *self.branches.entry([level, nw, ne, sw, se]).or_insert_with(|| {
            self.text += &format!("{level} {nw} {ne} {sw} {se}\n");
            self.count += 1;
            self.count
        })
    }
}

pub fn write(document: &Document) -> Result<String> {
    let mut text = format!("{FIRST_LINE}\n#R {}\n", document.rule);
    if document.generation > 0 {
        text += &format!("#G {}\n", document.generation);
    }
    output::write_about(
        &mut text,
        document,
        document.pattern.bounds().unwrap_or_default(),
        ["#N", "#O", "#C"],
    );
    for line in document.rule.own_text().unwrap_or_default().lines() {
        text += &format!("{} {line}\n", super::rule_text::COMMENT);
    }
    let top_row = Rect { height: 1, ..Rect::PLANE };
    let (pattern, above) = (
        document.pattern.erased(top_row).moved(0, -1)?,
        document.pattern.clipped(top_row).moved(0, EDGE - 1)?,
    );
    let ([nw, ne, sw, se], [left, right, ..]) = (pattern.quarters_of_plane(), above.quarters_of_plane());
    let empty = || Node::EMPTY;
    let larger = [
        [empty(), left, empty(), nw],
        [right, empty(), ne, empty()],
        [empty(), sw, empty(), empty()],
        [se, empty(), empty(), empty()],
    ];
    let larger = Node::branch(larger.map(Node::branch));
    let (root, level) = if above.is_empty() { pattern.root() } else { (&larger, TOP_LEVEL + 1) };
    let (pictures, branches, known) = Default::default();
    let mut writer =
        Writer { text, many_states: document.rule.last_state() > 1, count: 0, pictures, branches, known };
    writer.node(root, level)?;
    Ok(writer.text)
}
