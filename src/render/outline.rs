//! The shape of a cell in a picture, as pixels and as SVG. Its measures are those of www/board/canvas.ts.

use std::ops::Range;

/// In pixels. Smaller cells are drawn edge to edge.
pub const SMALLEST_SHAPED_CELL: u32 = 6;

/// Lengths are in pixels from the top-left of the cell's square, whose side is `pitch`.
#[derive(Clone, Copy)]
pub enum Outline {
    Square {
        pitch: u32,
        gap: u32,
        radius: f64,
    },
    /// It has a pointed top, and is `reach` from its middle to its sides.
    Hexagon {
        pitch: u32,
        reach: f64,
    },
}

/// One row of a cell's pixels.
pub struct Scanline {
    pub y: i32,
    pub solid: Range<i32>,
    /// Each pixel that is partly covered, and how much of it is, out of 255.
    pub edges: Vec<(i32, u8)>,
}

impl Outline {
    pub fn edge_to_edge(pitch: u32) -> Self {
        Self::Square { pitch, gap: 0, radius: 0.0 }
    }

    pub fn rounded(pitch: u32) -> Self {
        Self::Square { pitch, gap: ((pitch + 7) / 14).max(1), radius: pitch as f64 / 5.0 }
    }

    pub fn hexagon(pitch: u32) -> Self {
        Self::Hexagon { pitch, reach: pitch as f64 / 2.0 - (pitch as f64 / 28.0).max(0.5) }
    }

    /// Whether neighbours in a row make one rectangle.
    pub fn is_seamless(self) -> bool {
        matches!(self, Self::Square { gap: 0, .. })
    }

    /// The rows of pixels that it can touch. A hexagon's tips reach into the rows of cells above and below.
    pub fn rows(self) -> Range<i32> {
        match self {
            Self::Square { pitch, .. } => 0..pitch as i32,
            Self::Hexagon { pitch, .. } => -(pitch.div_ceil(6) as i32)..(pitch + pitch.div_ceil(6)) as i32,
        }
    }

    /// How far a point is outside the outline. It is negative inside.
    fn distance(self, x: f64, y: f64) -> f64 {
        match self {
            Self::Square { pitch, gap, radius } => {
                let half = (pitch - gap) as f64 / 2.0;
                let [dx, dy] = [x, y].map(|at| (at - (gap / 2) as f64 - half).abs() - (half - radius));
                dx.max(0.0).hypot(dy.max(0.0)) + dx.max(dy).min(0.0) - radius
            }
            Self::Hexagon { pitch, reach } => {
                let [dx, dy] = [x, y].map(|at| (at - pitch as f64 / 2.0).abs());
                (dx - reach).max((dx + 1.5 * dy - 2.0 * reach) / 1.5f64.hypot(1.0))
            }
        }
    }

    /// Unless it `is_smooth`, each pixel is wholly in or out.
    pub fn scanlines(self, is_smooth: bool) -> Vec<Scanline> {
        let (Self::Square { pitch, .. } | Self::Hexagon { pitch, .. }) = self;
        let scanline = |y: i32| {
            let mut line = Scanline { y, solid: 0..0, edges: Vec::new() };
            for x in 0..pitch as i32 {
                let covered = (0.5 - self.distance(x as f64 + 0.5, y as f64 + 0.5)).clamp(0.0, 1.0);
                let covered = if is_smooth { covered } else { (covered > 0.5) as u8 as f64 };
                match (covered * 255.0).round() as u8 {
                    0 => {}
                    255 if line.solid.is_empty() => line.solid = x..x + 1,
                    255 => line.solid.end = x + 1,
                    share => line.edges.push((x, share)),
                }
            }
            line
        };
        self.rows().map(scanline).collect()
    }

    /// As an element of SVG, at a top-left. A seamless outline can stand for several cells of a row.
    pub fn element(self, x: i32, y: i32, cells: u32) -> String {
        match self {
            Self::Square { pitch, gap, radius } => {
                let (inset, side) = ((gap / 2) as i32, pitch - gap);
                let corners = if radius > 0.0 { format!(r#" rx="{radius}""#) } else { String::new() };
                let (x, y, width) = (x + inset, y + inset, side * cells);
                format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{side}"{corners}/>"#)
            }
            Self::Hexagon { pitch, reach } => {
                let (middle, rise, side) = (pitch as f64 / 2.0, reach * 2.0 / 3.0, reach * 4.0 / 3.0);
                let (x, y) = (x as f64 + middle, y as f64 + middle - side);
                format!(
                    r#"<path d="M{x} {y:.2}l{reach:.2} {rise:.2}v{side:.2}l-{reach:.2} {rise:.2}-{reach:.2}-{rise:.2}v-{side:.2}z"/>"#
                )
            }
        }
    }
}
