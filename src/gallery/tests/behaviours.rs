//! Each entry does what its behaviour says.

use super::board::{Board, engine_heading, names_of};
use crate::analysis::Kind;
use crate::engine::Engine;
use crate::gallery::{Behaviour, entries};
use crate::pattern::Turn;

#[test]
fn periodic_entries_are_known_by_name_in_every_phase() {
    for entry in entries() {
        let (kind, period, distance) = match entry.behaviour() {
            Behaviour::Still => (Kind::StillLife, 1, (0, 0)),
            Behaviour::Oscillates { period } => (Kind::Oscillator, period, (0, 0)),
            Behaviour::Moves { period, distance } => (Kind::Spaceship, period, distance),
            _ => continue,
        };
        for phase in Board(entry.document()).history().take(period as usize) {
            // A quarter turn is no symmetry of hexagons.
            let found =
                if phase.0.rule.is_hexagonal() { phase } else { phase.turned(Turn::Clockwise) }.identity();
            let (dx, dy) = (found.dx.unsigned_abs() as u32, found.dy.unsigned_abs() as u32);
            assert_eq!(
                (found.kind, found.period, (dx.max(dy), dx.min(dy)), found.after, found.name),
                (kind, period.into(), distance, 0, Some(entry.name))
            );
        }
    }
}

#[test]
fn growing_patterns_reach_their_count() {
    for entry in entries() {
        let Behaviour::Reaches { generations, cells } = entry.behaviour() else { continue };
        assert_eq!(Board(entry.document()).after(generations).population(), cells as usize, "{}", entry.name);
    }
}

#[test]
fn guns_repeat_and_send_out_only_their_ship() {
    for entry in entries() {
        let Behaviour::Fires { period, ship } = entry.behaviour() else { continue };
        let (gun, name) = (Board(entry.document()), entry.name);
        let (home, late) = (gun.bounds().widened(10), gun.after(1000));
        let at_home = |board: &Board| board.clipped(home).0.pattern;
        let repeat =
            late.history().take(period as usize + 1).skip(1).position(|now| at_home(&now) == at_home(&late));
        assert_eq!(repeat, Some(period as usize - 1), "{name}");
        let fired = late.pieces().into_iter().filter(|piece| !piece.bounds().overlaps(home));
        assert_eq!(names_of(fired), [ship].into(), "{name}");
    }
}

#[test]
fn engines_travel_and_leave_more_and_more_behind() {
    for entry in entries() {
        let Behaviour::Grows { period, distance } = entry.behaviour() else { continue };
        let (start, name) = (Board(entry.document()), entry.name);
        assert!(engine_heading(&start, period, distance).is_some(), "{name}");
        let late = start.after(2400);
        assert!(late.after(2400).population() > late.population() + 100, "{name}");
    }
}

#[test]
fn quadratic_growth_speeds_up_steadily() {
    for entry in entries().filter(|entry| matches!(entry.behaviour(), Behaviour::GrowsQuadratically)) {
        let mut engine = Engine::new(&entry.document());
        let populations = [(); 5].map(|()| {
            // A whole number of the breeder's periods.
            engine.advance(16 * 140).unwrap();
            engine.population() as f64
        });
        let gains: Vec<_> = populations.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let rises: Vec<_> = gains.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let is_steady = |rise: &f64| *rise > 1000.0 && (rise / rises[0] - 1.0).abs() < 0.1;
        assert!(rises.iter().all(is_steady), "{}: {rises:?}", entry.name);
    }
}

#[test]
fn reactions_end_as_their_object() {
    for entry in entries() {
        let Behaviour::Becomes { generations, object } = entry.behaviour() else { continue };
        let found = Board(entry.document()).identity();
        assert_eq!((found.after, found.name), (generations.into(), Some(object)), "{}", entry.name);
    }
}

#[test]
fn replicators_leave_nothing_but_copies() {
    for entry in entries() {
        let Behaviour::Replicates { generations, copies } = entry.behaviour() else { continue };
        let (parent, copies) = (Board(entry.document()), copies as usize);
        let family = parent.after(generations);
        assert_eq!(
            (family.copies_of(&parent.shape()), family.population()),
            (copies, copies * parent.population()),
            "{}",
            entry.name
        );
    }
}

/// What a circuit has put out once it is back as it would be had no signal come.
#[track_caller]
fn output(device: &Board, running: &Board) -> Board {
    let identity = device.identity();
    assert!(
        matches!(identity.kind, Kind::StillLife | Kind::Oscillator) && identity.after == 0,
        "{}",
        device.0.about.name
    );
    running.after(1000).without(&device.after(1000))
}

#[test]
fn eaters_leave_no_trace() {
    for entry in entries() {
        let Behaviour::Eats { ship } = entry.behaviour() else { continue };
        let board = Board(entry.document());
        assert_eq!(output(&board.without(&board.only(ship)), &board).population(), 0, "{}", entry.name);
    }
}

#[test]
fn reflectors_turn_a_glider_and_recover() {
    for entry in entries() {
        let Behaviour::Reflects { degrees } = entry.behaviour() else { continue };
        let board = Board(entry.document());
        let incoming = board.only("Glider");
        let outgoing = output(&board.without(&incoming), &board);
        let (before, after) = (incoming.heading(), outgoing.heading());
        let turn = 90 * (u32::from(before.0 != after.0) + u32::from(before.1 != after.1));
        assert_eq!((outgoing.name(), turn), ("Glider", degrees), "{}", entry.name);
    }
}

#[test]
fn conduits_deliver_a_herschel_and_recover() {
    for entry in entries() {
        let Behaviour::Conducts { generations } = entry.behaviour() else { continue };
        let (board, name) = (Board(entry.document()), entry.name);
        let signal = board.herschel().unwrap_or_else(|| board.only("Glider"));
        let (track, end) = (board.without(&signal), board.after(generations));
        let herschel = end.herschel().expect(name);
        assert_eq!(track.identity().kind, Kind::StillLife, "{name}");
        assert!(!herschel.bounds().overlaps(signal.bounds()), "{name}");
        // The next conduit would take the Herschel away. It may have shed a glider on its way.
        let shed = output(&track, &end.without(&herschel));
        assert!(names_of(shed.pieces()).is_subset(&["Glider"].into()), "{name}");
    }
}
