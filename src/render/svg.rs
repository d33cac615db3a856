//! A drawing as SVG: a shape for each cell and text for each label, so that it prints sharply at any size.

use super::drawing::Drawing;
use super::palette::{DEAD, Rgba};
use crate::base::error::{Result, refuse};
use crate::base::memory;
use std::collections::BTreeMap;

const MOST_SHAPES: usize = 500_000;
/// A shape's text is held twice, in strings that grow by doubling.
const BYTES_A_SHAPE: usize = 400;
const LINE_HEIGHT: f64 = 1.2;

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let text =
        text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn hex([red, green, blue, _]: Rgba) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn fill(colour: Rgba) -> String {
    match colour[3] {
        255 => format!(r#"fill="{}""#, hex(colour)),
        alpha => format!(r#"fill="{}" fill-opacity="{:.3}""#, hex(colour), alpha as f64 / 255.0),
    }
}

impl Drawing<'_> {
    /// The top-left, the length and the palette number of each run of cells that one shape draws.
    fn runs(&self) -> impl Iterator<Item = (i32, i32, u32, u8)> {
        let (pitch, joins) =
            (self.projection.pixel as i32, self.outline().is_seamless() && self.icons.is_none());
        let runs = self.rows().flat_map(move |(left, top, cells)| {
            let columns = self.columns(left);
            let mut next = left + columns.start as i32 * pitch;
            cells[columns].chunk_by(move |a, b| joins && a == b).map(move |run| {
                next += run.len() as i32 * pitch;
                (next - run.len() as i32 * pitch, top, run.len() as u32, run[0])
            })
        });
        runs.filter(|&(.., cell)| cell != DEAD)
    }

    /// One row of dead cells, used for every row.
    fn grid(&self) -> String {
        let Some(tile) = self.tile.filter(|&tile| tile == self.dead()) else { return String::new() };
        let (outline, pitch) = (self.outline(), self.projection.pixel as i32);
        let row: String = (0..self.projection.frame.width as i32)
            .map(|column| outline.element(column * pitch, 0, 1))
            .collect();
        let rows: String =
            self.rows().map(|(x, y, _)| format!(r##"<use xlink:href="#row" x="{x}" y="{y}"/>"##)).collect();
        format!("<defs><g id=\"row\">{row}</g></defs>\n<g id=\"grid\" {}>{rows}</g>\n", fill(tile))
    }

    fn icon_definition(&self, state: u8, (icon, side): (&[Rgba], usize)) -> String {
        let mut paths = BTreeMap::<Rgba, String>::new();
        for (y, row) in icon.chunks(side).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                *paths.entry(run[0]).or_default() += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
                x += run.len();
            }
        }
        let visible = paths.into_iter().filter(|(colour, _)| colour[3] > 0);
        let paths: String =
            visible.map(|(colour, path)| format!(r#"<path {} d="{path}"/>"#, fill(colour))).collect();
        let rows = self.outline().rows();
        let [across, down] =
            [self.projection.pixel as usize, rows.len()].map(|length| length as f64 / side as f64);
        format!(
            r#"<defs><g id="icon{state}" clip-path="url(#cell)"><g transform="matrix({across:.4} 0 0 {down:.4} 0 {})" shape-rendering="crispEdges">{paths}</g></g></defs>"#,
            rows.start
        )
    }

    fn cells(&self) -> String {
        let (outline, colours, mut groups) = (self.outline(), self.colours(), BTreeMap::<u8, String>::new());
        for (x, y, length, cell) in self.runs() {
            *groups.entry(cell).or_default() += &match self.icon(cell) {
                Some(_) => format!(r##"<use xlink:href="#icon{cell}" x="{x}" y="{y}"/>"##),
                None => outline.element(x, y, length),
            };
        }
        let hint = if outline.is_seamless() { r#" shape-rendering="crispEdges""# } else { "" };
        let mut svg = format!("<g id=\"cells\"{hint}>\n");
        if self.icons.is_some() {
            svg += &format!("<clipPath id=\"cell\">{}</clipPath>\n", outline.element(0, 0, 1));
        }
        for (cell, shapes) in groups {
            svg.extend(self.icon(cell).map(|icon| self.icon_definition(cell, icon)));
            svg += &format!("<g {}>{shapes}</g>\n", fill(colours[cell as usize]));
        }
        svg + "</g>\n"
    }

    /// The halo is text of its own, because many programs for print ignore `paint-order`.
    fn texts(&self) -> String {
        let ([ink, halo], mut svg) = (self.label_colours.map(hex), String::new());
        for label in &self.labels {
            let middle = (label.text.lines().count() as f64 - 1.0) / 2.0;
            for (index, line) in label.text.lines().enumerate() {
                let y = label.y + ((index as f64 - middle) * LINE_HEIGHT + 0.35) * label.size;
                let place = format!(r#"x="{:.1}" y="{y:.1}" font-size="{:.1}""#, label.x, label.size);
                let (line, thickness) = (escaped(line), label.size / 3.0);
                svg += &format!(
                    "<text {place} stroke=\"{halo}\" stroke-width=\"{thickness:.1}\" aria-hidden=\"true\">{line}</text><text {place}>{line}</text>\n"
                );
            }
        }
        if svg.is_empty() {
            return svg;
        }
        format!(
            "<g id=\"labels\" fill=\"{ink}\" font-family=\"system-ui, sans-serif\" font-weight=\"600\" text-anchor=\"middle\" stroke-linejoin=\"round\">\n{svg}</g>\n"
        )
    }

    pub fn to_svg(&self, title: &str) -> Result<String> {
        let shapes = self.runs().take(MOST_SHAPES + 1).count();
        if shapes > MOST_SHAPES {
            refuse!(Limit, "An SVG has a limit of 500,000 shapes. Choose a smaller area or size, or a PNG.");
        }
        memory::make_room(shapes * BYTES_A_SHAPE)?;
        let size = format!(r#"width="{}" height="{}""#, self.size.0, self.size.1);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" {size} viewBox=\"0 0 {} {}\">\n",
            self.size.0, self.size.1
        );
        if !title.is_empty() {
            svg += &format!("<title>{}</title>\n", escaped(title));
        }
        if self.ground[3] > 0 {
            svg += &format!("<rect id=\"background\" {size} {}/>\n", fill(self.ground));
        }
        Ok(svg + &self.grid() + &self.cells() + &self.texts() + "</svg>\n")
    }
}
