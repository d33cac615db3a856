//! The `@ICONS` section: a shape by name, or pictures in XPM. A faulty picture is left out.

use super::sections::words;

const SIDES: [usize; 3] = [7, 15, 31];

/// The icons of one size.
#[derive(Debug)]
pub struct Icons {
    /// The width and height in pixels: 7, 15 or 31.
    pub side: usize,
    /// For each state from 1 to the last, `side * side` RGBA pixels, already tinted, clear where the ground
    /// shows. The colours are not multiplied by the alpha.
    pub pixels: Vec<Vec<[u8; 4]>>,
}

/// Square icons one below another, as RGB pixels in reading order. Black is clear.
type Strip = Vec<[u8; 3]>;

/// Says whether a point is in a shape. The cell runs from -1 to 1 each way.
type Shape = fn(f32, f32) -> bool;

/// The icons of a section's body, for states of these colours.
pub fn read(body: &str, colours: &[u32]) -> Vec<Icons> {
    let mut strips: [Strip; 3] = Default::default();
    let mut named = None;
    let mut lines = body.lines().map(str::trim).peekable();
    while let Some(line) = lines.next() {
        if let Some(shape) = shape(line) {
            (named, strips) = (Some(shape), Default::default());
        } else if line == "XPM" {
            let block = std::iter::from_fn(|| lines.next_if(|&line| line != "XPM" && shape(line).is_none()));
            let mut strings = block.filter_map(|line| line.strip_prefix('"'));
            if let Some((size, strip)) = read_xpm(&mut strings, colours.len() - 1) {
                strips[size] = strip;
            }
        }
    }
    let grey = strips.iter().flatten().all(|&[r, g, b]| r == g && g == b);
    let mut icons = Vec::new();
    for (side, strip) in SIDES.into_iter().zip(&strips) {
        if !strip.is_empty() {
            icons.push(cut(strip, side, colours, grey));
        } else if let Some(shape) = named {
            icons.push(cut(&draw(shape, side), side, colours, true));
        }
    }
    icons
}

/// One icon for each live state; the last of the strip serves all that are left. A grey strip only says
/// how much of the state's colour covers the ground.
fn cut(strip: &Strip, side: usize, colours: &[u32], grey: bool) -> Icons {
    let area = side * side;
    let mut pixels = Vec::new();
    for (index, colour) in colours[1..].iter().enumerate() {
        let [_, red, green, blue] = colour.to_be_bytes();
        let icon = &strip[(index * area).min(strip.len() - area)..][..area];
        let paint = |&[r, g, b]: &[u8; 3]| match (r | g | b, grey) {
            (0, _) => [0; 4],
            (cover, true) => [red, green, blue, cover],
            _ => [r, g, b, 255],
        };
        pixels.push(icon.iter().map(paint).collect());
    }
    Icons { side, pixels }
}

fn shape(name: &str) -> Option<Shape> {
    Some(match name {
        "circles" => |x, y| x * x + y * y <= 0.9,
        "diamonds" => |x, y| x.abs() + y.abs() <= 1.0,
        // Slanted like the hexagonal neighbourhood, which lacks the north-east and the south-west.
        "hexagons" => |x, y| (2.0 * x - y).abs().max((2.0 * y - x).abs()).max((x + y).abs()) <= 1.5,
        "triangles" => |x, y| x <= y,
        _ => return None,
    })
}

/// A shape in white, its edge smoothed by testing 4×4 points in each pixel.
fn draw(shape: Shape, side: usize) -> Strip {
    let position = |pixel: usize, part: usize| (8 * pixel + 2 * part + 1) as f32 / (4 * side) as f32 - 1.0;
    let shade = |pixel: usize| {
        let inside =
            |point: &usize| shape(position(pixel % side, point % 4), position(pixel / side, point / 4));
        [((0..16).filter(inside).count() * 255 / 16) as u8; 3]
    };
    (0..side * side).map(shade).collect()
}

/// Reads at most `wanted` icons from the strings of a picture, each without its opening quotation mark.
/// Returns their size, as an index into [`SIDES`], and their pixels.
fn read_xpm(strings: &mut dyn Iterator<Item = &str>, wanted: usize) -> Option<(usize, Strip)> {
    let mut header = words(strings.next()?.split('"').next()?);
    let mut number = || Some(header.next()?.parse::<u32>().ok()? as usize);
    let (side, height, colours, letters) = (number()?, number()?, number()?, number()?);
    let size = SIDES.iter().position(|&known| known == side)?;
    if height == 0 || height % side != 0 || !(1..=2).contains(&letters) {
        return None;
    }
    let code = |letters: &[u8]| letters.iter().fold(0, |code, &letter| code << 8 | usize::from(letter));
    let mut palette = vec![[0; 3]; 1 << (8 * letters)];
    for _ in 0..colours {
        let (key, definition) = strings.next()?.split_at_checked(letters)?;
        palette[code(key.as_bytes())] = read_colour(definition).unwrap_or_default();
    }
    let mut strip = Strip::new();
    for _ in 0..height.min(wanted * side) {
        let row = strings.next()?.as_bytes().get(..side * letters)?;
        strip.extend(row.chunks(letters).map(|key| palette[code(key)]));
    }
    Some((size, strip))
}

/// Reads `c #RRGGBB` or `c #RRRRGGGGBBBB`.
fn read_colour(definition: &str) -> Option<[u8; 3]> {
    let digits = definition.split('#').nth(1)?.split('"').next()?.trim();
    let part = |index: usize| {
        let start = index * (digits.len() / 3);
        u32::from_str_radix(digits.get(start..start + 2)?, 16).ok().map(|value| value as u8)
    };
    Some([part(0)?, part(1)?, part(2)?])
}
