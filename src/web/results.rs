//! What the analysis finds, as plain JavaScript objects. Their TypeScript is generated.

use serde::Serialize;
use tsify::Tsify;

/// What a pattern is, or becomes. The figures from `heat` on are there if it repeats.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Identity {
    kind: crate::Kind,
    /// The generations until it comes back, or 0.
    period: f64,
    dx: f64,
    dy: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
    /// The generations before it first repeats itself or is gone, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<f64>,
    /// Catagolue's code, under a two-state rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<String>,
    /// For a gun, a puffer or a rake.
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<Growth>,
    /// The mean number of cells that change in a generation.
    #[serde(skip_serializing_if = "Option::is_none")]
    heat: Option<f64>,
    /// The share of its ever-live cells that change.
    #[serde(skip_serializing_if = "Option::is_none")]
    volatility: Option<f64>,
    /// The generations until it comes back turned or mirrored, if not as it was.
    #[serde(rename = "mod", skip_serializing_if = "Option::is_none")]
    modulus: Option<f64>,
    /// Around all its phases. For a spaceship, the greatest width and height of any phase.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    size: Option<Extent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_population: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_population: Option<f64>,
    /// The least isotropic rule in which it runs the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    min_rule: Option<String>,
    /// The greatest such rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    max_rule: Option<String>,
}

/// In cells.
#[derive(Serialize, Tsify)]
pub struct Extent {
    width: f64,
    height: f64,
}

/// Growth by the same amount in every period.
#[derive(Serialize, Tsify)]
pub struct Growth {
    kind: crate::GrowthKind,
    period: f64,
    dx: f64,
    dy: f64,
    /// What each period adds.
    emits: Vec<Tally>,
}

/// All the objects of one kind.
#[derive(Serialize, Tsify)]
pub struct Tally {
    /// It is "" for what has not settled, and under a rule with more than two states.
    apgcode: String,
    kind: crate::Kind,
    period: f64,
    count: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
}

impl From<crate::Tally> for Tally {
    fn from(crate::Tally { identity, count, .. }: crate::Tally) -> Self {
        let crate::Identity { kind, period, name, apgcode, .. } = identity;
        Self { apgcode: apgcode.unwrap_or_default(), kind, period: period as f64, count: count as f64, name }
    }
}

impl From<crate::Growth> for Growth {
    fn from(crate::Growth { kind, period, dx, dy, emits, .. }: crate::Growth) -> Self {
        let emits = emits.into_iter().map(Tally::from).collect();
        Self { kind, period: period as f64, dx: dx as f64, dy: dy as f64, emits }
    }
}

impl From<crate::Identity> for Identity {
    fn from(identity: crate::Identity) -> Self {
        let measures = identity.measures.as_ref();
        Self {
            kind: identity.kind,
            period: identity.period as f64,
            dx: identity.dx as f64,
            dy: identity.dy as f64,
            name: identity.name,
            after: (identity.after > 0).then_some(identity.after as f64),
            apgcode: identity.apgcode,
            growth: identity.growth.map(Growth::from),
            heat: measures.map(|measures| measures.heat()),
            volatility: measures.map(|measures| measures.volatility()),
            modulus: measures.map(|measures| measures.modulus as f64),
            size: measures
                .map(|measures| Extent { width: measures.width as f64, height: measures.height as f64 }),
            min_population: measures.map(|measures| measures.min_population as f64),
            max_population: measures.map(|measures| measures.max_population as f64),
            min_rule: measures.and_then(|measures| measures.min_rule.clone()),
            max_rule: measures.and_then(|measures| measures.max_rule.clone()),
        }
    }
}
