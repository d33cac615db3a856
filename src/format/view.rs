//! How a board was being looked at, as stored boards and links hold it.

use crate::base::error::{Error, Result, refusal};

/// What a view does on a screen of another size. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fitting {
    /// It keeps its centre and zoom.
    Fixed = 1,
    /// It shows the whole grid.
    Whole = 2,
}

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
}

pub fn damaged() -> Error {
    refusal!(Format, "The saved board is damaged.")
}

impl View {
    pub(super) fn write(view: Option<Self>, bytes: &mut Vec<u8>) {
        bytes.push(view.map_or(0, |view| view.fitting as u8));
        let Some(Self { centre, within, zoom, colouring, colour_seed, .. }) = view else { return };
        bytes.extend([centre.0, centre.1].map(i64::to_le_bytes).as_flattened());
        bytes.extend([within.0, within.1, zoom].map(f32::to_le_bytes).as_flattened());
        bytes.push(colouring);
        bytes.extend(colour_seed.to_le_bytes());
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
        Ok(Some(Self {
            fitting,
            centre,
            within,
            zoom,
            colouring: reader.byte()?,
            colour_seed: reader.count()?,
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

    pub fn count(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }
}
