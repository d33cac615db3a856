//! Catagolue's codes for what does not repeat.

use crate::analysis::{Cell, Forest, Identity, Object, Study, bounds};
use crate::base::job::Job;
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;

/// Unsettled pieces this near to each other are one machine, and it needs the objects within half of that.
const GAP: i64 = 64;
const MOST_UNSETTLED_CELLS: usize = 5000;
const LONGEST_WATCH: u64 = 8192;
const MEMORY_CAP: usize = 1 << 27;

fn study(objects: &[Object], rule: &Rule, generation: u64) -> Option<Identity> {
    let pattern = Pattern::from_cells(objects.iter().flat_map(|object| object.cells.iter().copied())).ok()?;
    let alone = Document { generation, ..Document::new(pattern, rule.clone()) };
    Study::new(&alone, Some(LONGEST_WATCH)).ok()?.finish(MEMORY_CAP).ok().filter(|found| found.after == 0)
}

/// Takes the pieces that the census could not settle out of `objects`, and gives the code of each gun, puffer or
/// slow object that they belong to, if they all do. Each is cut out and run alone, as other objects' populations
/// would change its code.
pub fn account_for_pieces(objects: &mut Vec<Object>, rule: &Rule, generation: u64) -> Option<Vec<String>> {
    let pieces = objects.iter().filter(|object| object.verdict.is_none());
    let cells: Vec<_> = pieces.flat_map(|piece| piece.cells.iter().copied()).collect();
    if cells.is_empty() || cells.len() > MOST_UNSETTLED_CELLS {
        return cells.is_empty().then(Vec::new);
    }
    let mut forest = Forest::new(cells.len());
    forest.join_near(cells.iter().zip(0..).map(|(&(x, y, _), member)| (y, x, member)).collect(), GAP);
    let code = |pieces: Vec<Cell>| {
        let area = bounds(&pieces)?.widened(GAP as u64 / 2);
        let is_near = |object: &mut Object| match object.verdict {
            Some(_) => object.cells.iter().any(|cell| area.contains(cell.0, cell.1)),
            None => pieces.contains(&object.cells[0]),
        };
        let mut machine: Vec<_> = objects.extract_if(.., is_near).collect();
        let mut found = study(&machine, rule, generation)?;
        // What a puffer has left counts as objects, and so does all that a slow object can do without.
        for place in (0..machine.len()).rev() {
            if machine[place].verdict.is_none() {
                continue;
            }
            let object = machine.remove(place);
            let rest = (found.period > 0).then(|| study(&machine, rule, generation)).flatten();
            match rest.filter(|rest| rest.period > 0) {
                Some(rest) => found = rest,
                None if found.period > 0 => {
                    machine.push(object);
                    continue;
                }
                None => {}
            }
            objects.push(object);
        }
        found.apgcode
    };
    forest.gather(cells).into_iter().map(code).collect()
}

/// By the power of time with which the populations' sum has grown over their second half.
pub fn label_by_slope(populations: &[u128]) -> &'static str {
    let sum = |count: usize| populations[..count].iter().sum::<u128>() as f64;
    let half = populations.len().div_ceil(2);
    match (sum(populations.len()) / sum(half)).ln() / (populations.len() as f64 / half as f64).ln() {
        ..1.1 => "PATHOLOGICAL",
        ..1.65 => "zz_REPLICATOR",
        ..2.1 => "zz_LINEAR",
        2.9.. => "zz_QUADRATIC",
        _ => "zz_EXPLOSIVE",
    }
}
