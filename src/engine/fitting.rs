//! Repeats the fitting of the engine choice. Work is counted, so the figures are the same on every machine.

use super::choice::Tuning;
use super::plane::Plane;
use super::space::Space;
use super::work::{Method, Order, WorkDone};
use crate::base::geometry::Rect;
use crate::pattern::{Document, Pattern};

/// It gives up past `most`.
pub fn work_of(document: &Document, generations: u64, method: Method, tuning: Tuning, most: u64) -> u64 {
    let (mut plane, mut total) = (Plane::new(&document.rule, &document.pattern), WorkDone::default());
    plane.choice.tuning = tuning;
    while total.generations < generations && total.work < most {
        let (generation, wanted) = (total.generations, generations - total.generations);
        let order = Order { generation, wanted, fuel: 8000, cap: 1 << 30, patience: u64::MAX, method };
        let mut progress = WorkDone::default();
        plane.advance(order, &mut progress).unwrap();
        total += progress;
    }
    total.work
}

/// Soups, and the gallery's patterns that change for long, each for a short run and a long one.
fn workloads() -> Vec<(Document, u64)> {
    let rules = ["B3/S23", "B36/S23", "B357/S1358", "B3/S2-i34q"].into_iter();
    let soups = rules.flat_map(|rule| [60, 250].map(|side| (rule, Rect::centred(side, side))));
    let soups = soups
        .map(|(rule, area)| Document::new(Pattern::random(area, 0.5, 3).unwrap(), rule.parse().unwrap()));
    let classics =
        crate::gallery::entries().filter(|entry| entry.repeats().is_none() && entry.rule == "B3/S23");
    let documents = soups.chain(classics.step_by(2).map(|entry| entry.document()));
    documents.flat_map(|document| [(document.clone(), 1500), (document, 12_001)]).collect()
}

#[test]
#[ignore = "it is a benchmark: npm run bench:fit"]
fn halve_and_double_each_number() {
    let workloads = workloads();
    let work = |(document, generations): &(Document, u64), method, tuning, most| {
        work_of(document, *generations, method, tuning, most)
    };
    let least = |workload| {
        let most = work(workload, Method::Automatic, Tuning::default(), u64::MAX);
        [Method::Tiles, Method::HashLife]
            .map(|method| work(workload, method, Tuning::default(), 2 * most))
            .into_iter()
            .min()
            .unwrap()
    };
    let least: Vec<u64> = workloads.iter().map(least).collect();
    // The work beside that of the better engine alone: its geometric mean, and the worst.
    let score = |tuning| {
        let ratio = |(workload, &least): (_, &u64)| {
            work(workload, Method::Automatic, tuning, u64::MAX) as f64 / least as f64
        };
        let ratios: Vec<f64> = workloads.iter().zip(&least).map(ratio).collect();
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        (mean, ratios.into_iter().fold(0.0, f64::max))
    };
    let fitted = score(Tuning::default());
    println!(
        "{} runs take {fitted:.3?} times the work of the better engine, on average and at worst",
        workloads.len()
    );
    for (workload @ (document, generations), &least) in workloads.iter().zip(&least) {
        let work = work(workload, Method::Automatic, Tuning::default(), u64::MAX);
        if work > 2 * least {
            let (name, rule) = (&document.about.name, document.rule.spelling());
            println!("  {name} {rule}, {generations} generations: {work} units, where {least} would do");
        }
    }
    type Number = fn(&mut Tuning) -> &mut f64;
    let numbers: [(&str, Number); 5] = [
        ("share_in_chaos", |tuning| &mut tuning.share_in_chaos),
        ("share_in_repetition", |tuning| &mut tuning.share_in_repetition),
        ("most_of_work", |tuning| &mut tuning.most_of_work),
        ("cost_of_learning", |tuning| &mut tuning.cost_of_learning),
        ("trial_for_each_tile", |tuning| &mut tuning.trial_for_each_tile),
    ];
    for (name, number) in numbers {
        let [halved, doubled] = [0.5, 2.0].map(|factor| {
            let mut tuning = Tuning::default();
            *number(&mut tuning) *= factor;
            score(tuning)
        });
        println!("{name}: halved {halved:.3?}, doubled {doubled:.3?}");
        assert!(halved.0.min(doubled.0) > fitted.0 * 0.97, "{name} is due to be fitted again");
    }
}
