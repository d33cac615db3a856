use super::bench::*;
use crate::editor::tools::Mirror;
use crate::pattern::Turn;
use crate::universe::Universe;
use proptest::prelude::*;

const NEIGHBOURS: [(i64, i64); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];

fn empty() -> Bench {
    Bench::new("x = 0, y = 0, rule = B2o/S2m34H:T60,60\n!")
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn turning_commutes_with_running_and_comes_full_circle(seed: u64) {
        let start = soup("B2o/S2m34H", seed);
        let shape = |universe: &Universe| universe.engine.snapshot().unwrap().centred().unwrap();
        let turns = [(Turn::Clockwise, Clockwise, 6), (Turn::Anticlockwise, Anticlockwise, 6), (Turn::FlipX, FlipX, 2), (Turn::FlipY, FlipY, 2)];
        for (turn, command, order) in turns {
            let [mut turned_first, mut run_first] = [(); 2].map(|()| Universe::of(start.clone()));
            turned_first.transform(turn).unwrap();
            let mut bench = Bench::with(start.clone(), hasty_clock);
            bench.run([SelectAll, command.clone()]);
            assert_eq!(bench.document().pattern, turned_first.engine.snapshot().unwrap());
            bench.run(vec![command; order - 1]);
            assert_eq!(bench.document(), start);

            turned_first.advance(5).unwrap();
            run_first.advance(5).unwrap();
            run_first.transform(turn).unwrap();
            assert_eq!(shape(&turned_first), shape(&run_first));
        }
    }

    #[test]
    fn a_mirrored_line_has_no_gaps_and_is_upright(x in -9..10i64, y in -9..10i64) {
        let mut bench = empty();
        let [from, to] = [(0, 0), (x, y)].map(|cell| bench.0.editor().viewport.camera().point_of(cell, (0.5, 0.5)));
        bench.run([SetTool { tool: Tool::Line }, SetMirror { mirror: Mirror::Both }]);
        bench.run([Press { x: from.0, y: from.1, hovers: true }, Drag { x: to.0, y: to.1 }, Release]);
        let (cells, mut joined) = (bench.cells(), vec![(0, 0)]);
        while let Some(&next) = cells.iter().find(|&&(x, y)| {
            !joined.contains(&(x, y)) && NEIGHBOURS.iter().any(|(dx, dy)| joined.contains(&(x + dx, y + dy)))
        }) {
            joined.push(next);
        }
        assert!(joined.len() == cells.len() && cells.contains(&(x, y)));
        // On the screen, in half cells.
        let drawn: Vec<_> = cells.iter().map(|&(x, y)| (2 * x - y, y)).collect();
        assert!(drawn.iter().all(|&(x, y)| drawn.contains(&(-x, y)) && drawn.contains(&(x, -y))));
    }
}

#[test]
fn a_picture_of_a_ring_of_hexagons_is_the_same_in_a_mirror() {
    let mut bench = Bench::new("x = 3, y = 3, rule = B/S2mH\n2o$obo$b2o!");
    bench.run([SelectAll]);
    let picture = bench.export(PictureArea::Selection, Default::default()).preview().unwrap().picture;
    let (pixels, _) = picture.rgba.as_chunks::<4>();
    let rows: Vec<_> = pixels.chunks(picture.width as usize).collect();
    assert!(rows.iter().all(|row| row.iter().eq(row.iter().rev())));
    let widths: Vec<_> =
        rows.iter().map(|row| row.iter().filter(|&pixel| *pixel != pixels[0]).count()).collect();
    assert!(widths[2] < widths[5] && widths[5] < widths[8], "each has a pointed top: {widths:?}");
}
