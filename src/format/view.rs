//! How a board was being looked at, as stored boards and links hold it.

use crate::base::error::{Error, Result, refusal};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What a view does on a screen of another size. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fitting {
    /// It keeps its centre and zoom.
    Fixed = 1,
    /// It shows the whole grid.
    Whole = 2,
}

/// Colours that a person chose in place of the theme's, as 0xRRGGBB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
pub struct OwnColours {
    #[tsify(optional)]
    pub background: Option<u32>,
    #[tsify(optional)]
    pub cells: Option<u32>,
    #[tsify(optional)]
    pub trail: Option<u32>,
}

/// These bits of the colouring's byte say which own colours follow the view.
const OWN_COLOUR_BITS: [u8; 3] = [0x80, 0x40, 0x20];
const COLOURING_BITS: u8 = 0x1f;

/// How a board was being looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub fitting: Fitting,
    /// The cell in the middle, and how far into it.
    pub centre: (i64, i64),
    pub within: (f32, f32),
    /// The base-2 logarithm of a cell's size in CSS pixels.
    pub zoom: f32,
    /// 0 the theme's own, 1 colourful, 2 age, 3 trails.
    pub colouring: u8,
    pub colour_seed: u32,
    /// Those that came with a link. A person's own are among their settings.
    pub colours: OwnColours,
}

pub fn damaged() -> Error {
    refusal!(Format, "The saved board is damaged.")
}

impl View {
    pub(super) fn write(view: Option<Self>, bytes: &mut Vec<u8>) {
        bytes.push(view.map_or(0, |view| view.fitting as u8));
        let Some(Self { centre, within, zoom, colouring, colour_seed, colours, .. }) = view else { return };
        bytes.extend([centre.0, centre.1].map(i64::to_le_bytes).as_flattened());
        bytes.extend([within.0, within.1, zoom].map(f32::to_le_bytes).as_flattened());
        let own = [colours.background, colours.cells, colours.trail];
        let bits = own.iter().zip(OWN_COLOUR_BITS).filter_map(|(colour, bit)| colour.and(Some(bit)));
        bytes.push(colouring | bits.sum::<u8>());
        bytes.extend(colour_seed.to_le_bytes());
        own.into_iter().flatten().for_each(|colour| bytes.extend(&colour.to_be_bytes()[1..]));
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Option<Self>> {
        let fitting = match reader.byte()? {
            0 => return Ok(None),
            2 | 3 => Fitting::Whole,
            _ => Fitting::Fixed,
        };
        let centre = (i64::from_le_bytes(reader.array()?), i64::from_le_bytes(reader.array()?));
        let mut number = || {
            reader
                .array()
                .map(f32::from_le_bytes)
                .and_then(|value| value.is_finite().then_some(value).ok_or_else(damaged))
        };
        let (within, zoom) = ((number()?, number()?), number()?);
        let (bits, colour_seed) = (reader.byte()?, reader.count()?);
        let [background, cells, trail] =
            OWN_COLOUR_BITS.map(|bit| (bits & bit != 0).then(|| reader.colour()));
        let colours = OwnColours {
            background: background.transpose()?,
            cells: cells.transpose()?,
            trail: trail.transpose()?,
        };
        Ok(Some(Self {
            fitting,
            centre,
            within,
            zoom,
            colouring: bits & COLOURING_BITS,
            colour_seed,
            colours,
        }))
    }
}

/// The bytes that are still to be read.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        self.0 = rest;
        Ok(*array)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn colour(&mut self) -> Result<u32> {
        self.array().map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]))
    }

    pub fn count(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }
}
