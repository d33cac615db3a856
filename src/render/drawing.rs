//! A raster as it looks in a picture: each pixel of it a shaped cell or an icon, on a ground, under labels.
//!
//! Every picture that leaves the board is a [`Drawing`]: thumbnails, the preview, PNG, SVG, and each frame of a
//! GIF or a video. A cell's outline is cut into scanlines once, and each cell then fills those with its colour.

use super::camera::Projection;
use super::labels::{Lettering, ShownLabel};
use super::outline::{Outline, SMALLEST_SHAPED_CELL, Scanline};
use super::palette::{CLEAR, DEAD, LAST_OWN_COLOUR, Palette, Rgba, blend, over};
use super::raster::Raster;
use crate::rule::Icons;
use std::ops::Range;

pub struct Drawing<'a> {
    /// The width and the height, in pixels.
    pub size: (usize, usize),
    pub raster: &'a Raster,
    pub projection: Projection,
    pub palette: &'a Palette,
    pub icons: Option<&'a Icons>,
    /// Between the cells and around them. It may be clear.
    pub ground: Rgba,
    /// The colour of a dead cell, if the grid is to show.
    pub tile: Option<Rgba>,
    pub labels: Vec<ShownLabel>,
    /// Of the labels' letters, and of the halo that keeps them readable over live cells.
    pub label_colours: [Rgba; 2],
}

impl Drawing<'_> {
    fn has_room_for_shapes(&self) -> bool {
        self.projection.frame.level == 0 && self.projection.pixel >= SMALLEST_SHAPED_CELL
    }

    pub(super) fn outline(&self) -> Outline {
        let pitch = self.projection.pixel;
        match (self.has_room_for_shapes(), self.projection.skewed_from, self.icons) {
            (true, Some(_), _) => Outline::hexagon(pitch),
            (true, None, None) => Outline::rounded(pitch),
            // Icons are drawn to meet their neighbours, and have no corners to spare.
            (true, None, Some(_)) if self.tile.is_some() => Outline::Square { pitch, gap: 1, radius: 0.0 },
            _ => Outline::edge_to_edge(pitch),
        }
    }

    /// The colour of a dead cell.
    pub(super) fn dead(&self) -> Rgba {
        self.tile.filter(|_| self.has_room_for_shapes()).unwrap_or(self.ground)
    }

    /// The colour of each palette number in the picture.
    pub(super) fn colours(&self) -> [Rgba; 256] {
        let mut colours = self.palette.colours.map(|colour| over(colour, self.dead()));
        colours[DEAD as usize] = self.dead();
        colours
    }

    pub(super) fn icon(&self, state: u8) -> Option<(&[Rgba], usize)> {
        let icons = self.icons.filter(|_| state <= LAST_OWN_COLOUR)?;
        Some((icons.pixels.get((state as usize).checked_sub(1)?)?, icons.side))
    }

    /// Each row of cells, with the top-left of its first.
    pub(super) fn rows(&self) -> impl Iterator<Item = (i32, i32, &[u8])> {
        let Projection { frame, pixel, offset, skewed_from } = self.projection;
        self.raster.pixels.chunks(frame.width).enumerate().map(move |(row, cells)| {
            let top = offset.1 + row as f64 * pixel as f64;
            let slide = skewed_from.map_or(0.0, |from| (from - top) / 2.0);
            ((offset.0 + slide + 0.25).floor() as i32, top as i32, cells)
        })
    }

    /// The cells of a row that are in the picture.
    pub(super) fn columns(&self, left: i32) -> Range<usize> {
        let (pitch, count) = (self.projection.pixel as i32, self.projection.frame.width as i32);
        let column = |x: i32| (x - left).div_euclid(pitch).clamp(0, count) as usize;
        column(0)..column(self.size.0 as i32 + pitch - 1)
    }

    /// Puts the picture into `pixels`. Unless it `is_smooth`, edges are hard, which makes for few colours.
    pub fn paint(&self, is_smooth: bool, lettering: Option<&Lettering>, pixels: &mut Vec<Rgba>) {
        let (width, height) = self.size;
        pixels.clear();
        pixels.resize(width * height, self.ground);
        let (colours, scanlines) = (self.colours(), self.outline().scanlines(is_smooth));
        let (pitch, shows_dead_cells) = (self.projection.pixel as i32, self.dead() != self.ground);
        let mut shown = Vec::new();
        for (left, top, cells) in self.rows() {
            let columns = self.columns(left).filter(|&column| shows_dead_cells || cells[column] != DEAD);
            shown.clear();
            shown.extend(columns.map(|column| (left + column as i32 * pitch, cells[column])));
            for line in scanlines.iter().filter(|line| (0..height as i32).contains(&(top + line.y))) {
                let row = &mut pixels[(top + line.y) as usize * width..][..width];
                for &(x, cell) in &shown {
                    match self.icon(cell) {
                        None => fill(row, x, line, |_| colours[cell as usize]),
                        Some(icon) => self.fill_with_icon(row, x, line, icon),
                    }
                }
            }
        }
        if let Some(lettering) = lettering {
            self.labels.iter().for_each(|label| self.letter(label, is_smooth, lettering, pixels));
        }
    }

    fn fill_with_icon(&self, row: &mut [Rgba], left: i32, line: &Scanline, (icon, side): (&[Rgba], usize)) {
        let (rows, pitch, dead) = (self.outline().rows(), self.projection.pixel as usize, self.dead());
        let nearest = |at: i32, length: usize| (2 * at as usize + 1) * side / (2 * length);
        let icon = &icon[nearest(line.y - rows.start, rows.len()) * side..];
        fill(row, left, line, |x| over(icon[nearest(x, pitch)], dead));
    }

    fn letter(&self, label: &ShownLabel, is_smooth: bool, lettering: &Lettering, pixels: &mut [Rgba]) {
        let Some((width, drawn)) = lettering(&label.text, label.size) else { return };
        let ([ink, halo], rows) = (self.label_colours, drawn.as_chunks::<4>().0.chunks(width));
        let (left, top) = (label.x as i64 - width as i64 / 2, label.y as i64 - rows.len() as i64 / 2);
        for (y, row) in (top..).zip(rows).filter(|(y, _)| (0..self.size.1 as i64).contains(y)) {
            for (x, &[share, _, _, covered]) in (left..).zip(row) {
                if (0..self.size.0 as i64).contains(&x) {
                    let (share, covered) =
                        if is_smooth { (share, covered) } else { (share / 64 * 85, covered / 128 * 255) };
                    let pixel = &mut pixels[y as usize * self.size.0 + x as usize];
                    *pixel = blend(*pixel, blend(halo, ink, share), covered);
                }
            }
        }
    }
}

impl<'a> Drawing<'a> {
    /// All of a raster, on the palette's colour for dead cells, with cells of this many pixels.
    pub fn plain(raster: &'a Raster, palette: &'a Palette, pixel: u32) -> Self {
        let (frame, pitch) = (raster.frame, pixel as usize);
        let (slant, tip) = match raster.is_hexagonal {
            true => (((frame.height - 1) * pitch).div_ceil(2), pitch / 6),
            false => (0, 0),
        };
        let skewed_from = raster.is_hexagonal.then_some(tip as f64);
        Self {
            size: (frame.width * pitch + slant, frame.height * pitch + 2 * tip),
            raster,
            projection: Projection { frame, pixel, offset: (slant as f64, tip as f64), skewed_from },
            palette,
            icons: None,
            ground: palette.colours[DEAD as usize],
            tile: None,
            labels: Vec::new(),
            label_colours: [CLEAR; 2],
        }
    }
}

/// Draws one scanline of the cell at `left`. `colour` is given the distance from there.
fn fill(row: &mut [Rgba], left: i32, line: &Scanline, colour: impl Fn(i32) -> Rgba) {
    let [start, end] = [line.solid.start, line.solid.end].map(|x| (left + x).clamp(0, row.len() as i32));
    for (x, pixel) in (start - left..).zip(&mut row[start as usize..end as usize]) {
        *pixel = colour(x);
    }
    for &(x, share) in &line.edges {
        if let Some(pixel) = row.get_mut((left + x) as usize) {
            *pixel = blend(*pixel, colour(x), share);
        }
    }
}
