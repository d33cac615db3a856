//! Finds the board in a screenshot, apart from the page and the captions around it.
//!
//! The board is the rectangle that one common shade covers: its ground. Rows of ground cut it into bands of ink. A
//! grid is looked for in all of them, and then without the outermost few. It counts if the bands that it leaves out
//! are writing, and the others are plainly cells.

use super::grid::{Area, PixelGrid, Span};
use super::lattice::{self, Candidate};
use super::reading::{LEAST_CONTRAST, Reading};
use super::shades::Shades;
use std::ops::Range;

/// Shades this near the ground's are ground too, as faint lines and the noise of JPEG are.
const GROUND_TOLERANCE: u8 = 20;
/// Failing that, only these are, which tells a pale board from the white bars of its window.
const EXACT_TOLERANCE: u8 = 3;
const MOST_GROUNDS: usize = 3;
/// On each side.
const MOST_LINES_OF_WRITING: usize = 3;
const LEAST_STROKES: usize = 5;
const LARGEST_SOLID_OBJECT: usize = 5;
const LEAST_SIDE: usize = 6;

/// Also gives whether its grid is certain.
pub fn find(image: &Shades) -> Option<(Reading, bool)> {
    [GROUND_TOLERANCE, EXACT_TOLERANCE].into_iter().find_map(|tolerance| {
        let on_ground = |ground| find_on(image, area_of(image, ground, tolerance)?, ground);
        let mut readings = grounds(image, tolerance).into_iter().filter_map(on_ground);
        let first = readings.next()?;
        // Against its page, a whole board looks like a solid rectangle of live cells.
        let Some(side) = first.0.solid_side() else { return Some(first) };
        readings
            .find(|(other, _)| other.solid_side().is_none_or(|side| side <= LARGEST_SOLID_OBJECT))
            .or((side <= LARGEST_SOLID_OBJECT).then_some(first))
    })
}

/// The commonest shades that are not alike.
fn grounds(image: &Shades, tolerance: u8) -> Vec<u8> {
    let mut counts = [0; 256];
    image.pixels.iter().for_each(|&shade| counts[shade as usize] += 1);
    let mut grounds: Vec<u8> = Vec::new();
    while grounds.len() < MOST_GROUNDS {
        let others = (0..=255).filter(|&shade: &u8| grounds.iter().all(|it| it.abs_diff(shade) > tolerance));
        let commonest = others.max_by_key(|&shade| counts[shade as usize]);
        let Some(ground) = commonest.filter(|&shade| counts[shade as usize] > 0) else { break };
        grounds.push(ground);
    }
    grounds
}

/// From the first line that is rich in ground to the last, and on while there is still some.
fn covered(counts: &[usize]) -> Option<Range<usize>> {
    let most = *counts.iter().max()?;
    let (is_rich, is_bare) = (|&count: &usize| count * 3 >= most * 2, |&count: &usize| count * 8 < most);
    let (first, last) = (counts.iter().position(is_rich)?, counts.iter().rposition(is_rich)?);
    let start = counts[..first].iter().rposition(is_bare).map_or(0, |bare| bare + 1);
    Some(start..counts[last..].iter().position(is_bare).map_or(counts.len(), |bare| last + bare))
}

fn area_of(image: &Shades, ground: u8, tolerance: u8) -> Option<Area> {
    let count =
        |across, down| image.within(across, down).filter(|it| it.abs_diff(ground) <= tolerance).count();
    let down = covered(&(0..image.height).map(|y| count(0..image.width, y..y + 1)).collect::<Vec<_>>())?;
    let mut columns = vec![0; image.width];
    for row in image.pixels.chunks(image.width).take(down.end).skip(down.start) {
        for (count, shade) in columns.iter_mut().zip(row) {
            *count += (shade.abs_diff(ground) <= tolerance) as usize;
        }
    }
    let across = covered(&columns)?;
    // An edge against the page is blurred.
    let inset = |pixels: Range<usize>, side: usize| {
        pixels.start + (pixels.start > 0) as usize..pixels.end - (pixels.end < side) as usize
    };
    let area = (inset(across, image.width), inset(down, image.height));
    (area.0.len().min(area.1.len()) >= LEAST_SIDE).then_some(area)
}

fn is_ink(shade: u8, ground: u8) -> bool {
    shade.abs_diff(ground) > 2 * LEAST_CONTRAST
}

fn bands_of_ink(image: &Shades, (across, down): &Area, ground: u8) -> Vec<Range<usize>> {
    let has_ink = |y: &usize| image.within(across.clone(), *y..y + 1).any(|it| is_ink(it, ground));
    let rows: Vec<usize> = down.clone().filter(has_ink).collect();
    // The dot of an i belongs to its line.
    rows.chunk_by(|above, below| below - above <= 3).map(|band| band[0]..band[band.len() - 1] + 1).collect()
}

fn find_on(image: &Shades, area: Area, ground: u8) -> Option<(Reading, bool)> {
    let bands = bands_of_ink(image, &area, ground);
    // Without so many bands at the top and at the bottom.
    let without = |(top, bottom): (usize, usize)| {
        let start =
            top.checked_sub(1).map_or(area.1.start, |last| bands[last].end.midpoint(bands[top].start));
        let kept = bands.len() - bottom;
        let end = bands.get(kept).map_or(area.1.end, |first| bands[kept - 1].end.midpoint(first.start));
        (area.0.clone(), start..end)
    };
    let counts = || 0..=MOST_LINES_OF_WRITING;
    let mut cuts: Vec<_> = counts().flat_map(|top| counts().map(move |bottom| (top, bottom))).collect();
    cuts.retain(|(top, bottom)| top + bottom < bands.len().max(1));
    cuts.sort_by_key(|(top, bottom)| top + bottom);
    let read = |Candidate { grid, coherence, is_certain }, tried: (usize, usize)| {
        let over = |rows: &Range<usize>| {
            let down = Span::within(rows, image.height, grid.down.start, grid.down.pitch());
            Reading::new(image, Some(PixelGrid { down, ..grid }).filter(|grid| grid.is_sound())?)
        };
        let all = over(&area.1)?;
        let is_writing =
            |band: &Range<usize>| all.is_unclear_in(band) && has_strokes(image, &area.0, band, ground);
        let outer = |bands: &mut dyn Iterator<Item = &Range<usize>>| {
            let without_cells = bands.take_while(|band| all.is_blank_in(band) || is_writing(band));
            (1..).zip(without_cells).filter(|(_, band)| is_writing(band)).last().map_or(0, |(count, _)| count)
        };
        let mut cut = (outer(&mut bands.iter()), outer(&mut bands.iter().rev()));
        if cut.0.max(cut.1) > MOST_LINES_OF_WRITING || cut.0 + cut.1 >= bands.len().max(1) {
            // The shades of the writing can spoil the threshold, and so make the cells look unclear too.
            cut = (cut.0.min(tried.0), cut.1.min(tried.1));
        }
        let reading = over(&without(cut).1)?;
        (reading.is_credible(image, coherence) && is_apart(&bands, cut, grid))
            .then_some((cut, (reading, is_certain)))
    };
    let best_without = |cut| {
        let readings = lattice::candidates(image, &without(cut)).into_iter().filter_map(|it| read(it, cut));
        // Of those that leave out the least, the coarsest.
        readings.min_by_key(|((top, bottom), _)| top + bottom)
    };
    let (tried, (cut, first)) = cuts.into_iter().find_map(|cut| Some((cut, best_without(cut)?)))?;
    // The grid fits best when it is measured on just the cells.
    let found = (cut != tried).then(|| best_without(cut)).flatten().map_or(first, |(_, better)| better);
    // A few cells in a part of the image are more likely a part of some shape.
    let PixelGrid { across, down } = found.0.grid;
    let fills_image = area.0.len() * area.1.len() * 3 >= image.pixels.len() * 2;
    let is_a_board = fills_image || across.cells.min(down.cells) > LARGEST_SOLID_OBJECT as u32;
    (is_a_board && found.0.ground.abs_diff(ground) <= GROUND_TOLERANCE).then_some(found)
}

/// Whether some row of a band crosses as many strokes as a word has. A small object has fewer.
fn has_strokes(image: &Shades, across: &Range<usize>, band: &Range<usize>, ground: u8) -> bool {
    band.clone().any(|y| {
        let row: Vec<bool> =
            image.within(across.clone(), y..y + 1).map(|shade| is_ink(shade, ground)).collect();
        row.windows(2).filter(|two| two == &[false, true]).count() >= LEAST_STROKES
    })
}

/// Writing stands further from the cells than their rows do from each other. Else it may be cells that do not fit.
fn is_apart(bands: &[Range<usize>], (top, bottom): (usize, usize), grid: PixelGrid) -> bool {
    let is_wide = |below: usize| (bands[below].start - bands[below - 1].end) as f64 > grid.down.pitch() / 3.0;
    (top == 0 || is_wide(top)) && (bottom == 0 || is_wide(bands.len() - bottom))
}
