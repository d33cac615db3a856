//! An object's figures and codes for the panel, and the map of its cells' periods.

use crate::analysis::{Identity, Kind, Measures};
use crate::base::geometry::Rect;
use crate::render::Picture;
use serde::Serialize;
use tsify::Tsify;

/// Each shows on a light and on a dark page.
const STATOR_COLOUR: u32 = 0x8c96a0;
const ROTOR_COLOURS: [u32; 8] =
    [0xe0457b, 0x2f8fe0, 0xe89b17, 0x2aa876, 0x9a66e0, 0x19b5c2, 0xb5651d, 0x9db32a];
const LONGEST_MAP_SIDE: u64 = 256;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Facts {
    pub apgcode: Option<String>,
    pub min_rule: Option<String>,
    pub max_rule: Option<String>,
    pub figures: Option<Figures>,
    /// For an oscillator: a pixel to a cell, unless it is large.
    pub map: Option<Picture>,
    /// The map's colours, the longest period first.
    pub legend: Vec<CellPeriod>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    pub heat: f64,
    pub volatility: f64,
    pub modulus: f64,
    pub width: f64,
    pub height: f64,
    pub min_population: f64,
    pub max_population: f64,
}

#[derive(Serialize, Tsify)]
pub struct CellPeriod {
    pub period: u32,
    pub cells: u32,
    pub colour: u32,
}

fn legend(measures: &Measures) -> Vec<CellPeriod> {
    let mut legend = Vec::new();
    for period in (1..=measures.period).rev().filter(|&period| measures.period.is_multiple_of(period)) {
        let cells = measures.cell_periods.iter().filter(|cell| cell.2 == period).count() as u32;
        let colour =
            if period == 1 { STATOR_COLOUR } else { ROTOR_COLOURS[legend.len() % ROTOR_COLOURS.len()] };
        if cells > 0 {
            legend.push(CellPeriod { period: period as u32, cells, colour });
        }
    }
    legend
}

/// Where cells share a pixel, the longest period shows.
fn map(measures: &Measures, legend: &[CellPeriod]) -> Option<Picture> {
    let area = measures.cell_periods.iter().map(|&(x, y, _)| Rect::new(x, y, 1, 1)).reduce(Rect::union)?;
    let scale = area.width.max(area.height).div_ceil(LONGEST_MAP_SIDE);
    let width = area.width.div_ceil(scale);
    let mut pixels = vec![[0; 4]; (width * area.height.div_ceil(scale)) as usize];
    for entry in legend.iter().rev() {
        for (x, y, _) in measures.cell_periods.iter().filter(|cell| cell.2 == entry.period as u64) {
            let place = y.abs_diff(area.y) / scale * width + x.abs_diff(area.x) / scale;
            pixels[place as usize] = (entry.colour << 8 | 0xff).to_be_bytes();
        }
    }
    Some(Picture { width: width as u32, rgba: pixels.into_flattened().into() })
}

impl Facts {
    pub fn of(identity: &Identity) -> Option<Self> {
        let measures = identity.measures.as_ref();
        let oscillating = measures.filter(|_| identity.kind == Kind::Oscillator);
        let legend = oscillating.map(legend).unwrap_or_default();
        (measures.is_some() || identity.apgcode.is_some()).then(|| Self {
            apgcode: identity.apgcode.clone(),
            min_rule: measures.and_then(|measures| measures.min_rule.clone()),
            max_rule: measures.and_then(|measures| measures.max_rule.clone()),
            figures: measures.map(|measures| Figures {
                heat: measures.heat(),
                volatility: measures.volatility(),
                modulus: measures.modulus as f64,
                width: measures.width as f64,
                height: measures.height as f64,
                min_population: measures.min_population as f64,
                max_population: measures.max_population as f64,
            }),
            map: oscillating.and_then(|measures| map(measures, &legend)),
            legend,
        })
    }
}
