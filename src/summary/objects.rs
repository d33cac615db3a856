//! Objects by their apgcodes, and lists of them.

use crate::base::wording::count;

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FindKind {
    #[serde(rename = "still life")]
    StillLife,
    Oscillator,
    Spaceship,
    Growth,
    Unsettled,
}

/// What an apgcode's first letters say.
#[derive(serde::Serialize, tsify::Tsify)]
pub struct Meaning {
    pub kind: FindKind,
    pub words: String,
}

pub fn meaning_of(apgcode: &str) -> Meaning {
    let prefix = ["x", "ov_", "y"].iter().find_map(|start| apgcode.strip_prefix(start)?.split('_').next());
    let (kind, words) = match prefix.and_then(|prefix| prefix.split_at_checked(1)) {
        Some(("s", "1")) => (FindKind::StillLife, "Still life of 1 cell".to_owned()),
        Some(("s", cells)) => (FindKind::StillLife, format!("Still life of {cells} cells")),
        Some(("p", period)) => (FindKind::Oscillator, format!("Oscillator, period {period}")),
        Some(("q", period)) => (FindKind::Spaceship, format!("Spaceship, period {period}")),
        Some(("l", _)) => (FindKind::Growth, "Gun or puffer".to_owned()),
        _ => {
            let fate = match apgcode {
                "zz_REPLICATOR" => "grew slowly",
                "zz_LINEAR" => "grew steadily",
                "zz_EXPLOSIVE" => "exploded",
                "zz_QUADRATIC" => "filled space",
                _ => "never settled",
            };
            (FindKind::Unsettled, format!("Soup that {fate}"))
        }
    };
    Meaning { kind, words }
}

/// All the objects of one kind.
pub struct Row {
    pub count: u64,
    pub name: String,
    pub details: String,
}

/// A line for each row, in columns.
pub fn lines(rows: &[Row]) -> Vec<String> {
    let digits = rows.iter().map(|row| count(row.count).len()).max().unwrap_or(0);
    let letters = rows.iter().map(|row| row.name.chars().count()).max().unwrap_or(0);
    let line = |row: &Row| format!("{:>digits$}  {:letters$}  {}", count(row.count), row.name, row.details);
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}
