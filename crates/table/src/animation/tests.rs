//! The timeline, on tables and events made by hand, and the playback, on the toy game.

use adelante_art::{Action, Activity};
use adelante_engine::{
    Badge, Event, Fallen, Happening, Key, LossCause, MarkerView, Presence, Roll, SideId, UnitId, UnitState, View,
};
use adelante_geometry::{Heading, Path, Point, Pose, Segment};
use adelante_play::Game;
use adelante_toy::{MINE_AT, PLACES, blast, give, solo};

use super::dice::{Piece, pieces};
use crate::playback::{Playback, Timeline};

const FRAME: f64 = 0.02;

fn table() -> View {
    solo().view().clone()
}

fn event(happening: Happening) -> Event {
    Event::new("kind", Key::new("rule"), "").by(SideId::First).showing(happening)
}

/// Moves a unit on a table, and returns the event.
fn march(view: &mut View, unit: usize, through: &[(f64, f64)]) -> Event {
    let unit = &mut view.scene.units[unit];
    let path = Path::new(unit.pose().unwrap().at, through.iter().map(|at| Point::from(*at)));
    let pose = path.pose_at(path.length());
    unit.presence = Presence::OnTable(pose);
    unit.figures[0].base.pose = pose;
    event(Happening::Moved { unit: unit.id, path, is_forced: false })
}

/// The first unit shoots the third, wherever that is.
fn shoot(view: &mut View) -> [Event; 2] {
    let target = &mut view.scene.units[2];
    let at = target.figures.remove(0).base.at();
    target.presence = Presence::Lost;
    target.strength = 0;
    view.fallen.push(Fallen { side: SideId::Second, unit: UnitId(2), at });
    let fired = Happening::Fired { unit: UnitId(0), lines: vec![Segment::new(PLACES[0], at)], hits: 1, expected: 0.5 };
    [
        event(fired).with_target(UnitId(2)),
        event(Happening::Lost {
            unit: UnitId(2),
            figures: 1,
            cause: LossCause::Fire,
            at: vec![at],
            origins: Vec::new(),
        }),
    ]
}

fn timeline(before: &View, events: &[Event], after: &View, tempo: f64) -> Timeline {
    let mut timeline = Timeline::default();
    timeline.add(before, &[events.to_vec()], after, tempo);
    timeline
}

/// Where a unit's figure is seen to be.
fn pose(timeline: &Timeline, last: &View, unit: usize) -> Option<Pose> {
    let figures = timeline.figures_of(UnitId(unit as u32));
    figures.unwrap_or_else(|| timeline.table(last).scene.units[unit].figures.clone()).first().map(|it| it.base.pose)
}

/// Plays to the end, and returns what was seen at each frame.
fn watch<T>(mut timeline: Timeline, look: impl Fn(&Timeline) -> T) -> Vec<T> {
    let mut seen = vec![look(&timeline)];
    while !timeline.is_empty() {
        assert!(timeline.now < 30.0, "it never ends");
        timeline.advance(FRAME);
        seen.push(look(&timeline));
    }
    seen
}

#[test]
fn a_unit_goes_by_way_of_its_path_in_small_steps_and_faces_along_it() {
    let before = table();
    let mut after = table();
    let events = [march(&mut after, 0, &[(20.0, 10.0), (20.0, 20.0)])];
    let seen = watch(timeline(&before, &events, &after, 1.0), |it| pose(it, &after, 0).unwrap());
    assert!(seen[0].at.distance(PLACES[0]) < 1e-6);
    assert_eq!(seen.last(), after.scene.units[0].pose().as_ref());
    assert!(seen.iter().any(|pose| pose.at.distance(Point::new(20.0, 10.0)) < 0.3));
    assert!(seen.windows(2).all(|it| it[0].at.distance(it[1].at) < 0.5 && it[0].facing.is_within(25.0, it[1].facing)));
    assert!(seen.iter().filter(|pose| pose.at.x < 18.0).all(|pose| pose.facing.is_within(1.0, Heading::EAST)));
    assert!(seen.iter().filter(|pose| pose.at.y > 12.0).all(|pose| pose.facing.is_within(1.0, Heading::NORTH)));
}

#[test]
fn a_man_who_charges_and_is_shot_falls_where_he_arrived_once_the_shot_has_landed() {
    let before = table();
    let mut after = table();
    let charge = march(&mut after, 2, &[(16.0, 10.0)]);
    let events = [vec![charge], shoot(&mut after).to_vec()].concat();
    let timeline = timeline(&before, &events, &after, 1.0);
    let volley = timeline.cues.iter().find(|cue| matches!(cue.action, Action::Volley(_))).unwrap();
    let fired = volley.start;
    let landed = volley.start + volley.action.impact();
    for (now, standing, fallen) in watch(timeline, |it| (it.now, pose(it, &after, 2), it.table(&after).fallen.len())) {
        assert_eq!((standing.is_some(), fallen), if now < landed { (true, 0) } else { (false, 1) }, "at {now}");
        assert!(now < fired || standing.is_none_or(|pose| pose.at.distance(Point::new(16.0, 10.0)) < 1e-6));
    }
}

#[test]
fn men_march_while_they_move_and_take_aim_while_they_fire_and_then_stand_easy() {
    let before = table();
    let mut after = table();
    let events = [vec![march(&mut after, 0, &[(20.0, 10.0)])], shoot(&mut after).to_vec()].concat();
    let mut seen = watch(timeline(&before, &events, &after, 1.0), Timeline::activities);
    seen.dedup();
    assert_eq!(seen, [vec![(UnitId(0), Activity::Marching)], vec![(UnitId(0), Activity::Firing)], vec![]]);
}

#[test]
fn marches_overlap_but_one_units_follow_each_other() {
    let before = table();
    let mut after = table();
    let events = [
        march(&mut after, 0, &[(20.0, 10.0)]),
        march(&mut after, 1, &[(20.0, 20.0)]),
        march(&mut after, 1, &[(20.0, 30.0)]),
    ];
    let timeline = timeline(&before, &events, &after, 1.0);
    let marches: Vec<_> = timeline.changes.iter().filter(|it| it.march.is_some()).map(|it| it.time.clone()).collect();
    assert!(marches[0].start < marches[1].start && marches[1].start < marches[0].end);
    assert!(marches[1].end <= marches[2].start);
}

#[test]
fn a_marker_is_laid_after_the_event_that_is_about_its_unit() {
    let before = table();
    let mut after = table();
    let pinned = MarkerView {
        key: Key::new("pinned"),
        label: "pinned".into(),
        meaning: "",
        badge: Badge::Warning,
        state: UnitState::Pinned,
    };
    after.scene.units[1].markers.push(pinned);
    let test = |unit| event(Happening::Other).with_actor(UnitId(unit)).rolling([Roll::new("Nerve", 6, &[4], |_| true)]);
    let timeline = timeline(&before, &[0, 1, 2].map(test), &after, 1.0);
    let [_, own, next] = [0, 1, 2].map(|index| timeline.throws[index].time.start);
    assert_eq!(timeline.throws[1].unit, UnitId(1));
    for (now, markers) in watch(timeline, |it| (it.now, it.table(&after).scene.units[1].markers.len())) {
        assert!(if now <= own { markers == 0 } else { now < next || markers == 1 }, "at {now}");
    }
}

#[test]
fn twice_the_speed_takes_half_the_time_and_forty_events_take_less_than_twice_seven() {
    let view = table();
    let bang = event(Happening::Blast { centre: PLACES[1], radius: 2.0 });
    let time = |count: usize, tempo| timeline(&view, &vec![bang.clone(); count], &view, tempo).ready;
    assert!((time(3, 1.0) - 2.0 * time(3, 2.0)).abs() < 1e-9);
    assert!(time(7, 1.0) < time(40, 1.0) && time(40, 1.0) < 2.0 * time(7, 1.0));
}

#[test]
fn of_a_bucketful_of_dice_the_hits_are_shown_and_the_rest_counted() {
    let view = table();
    let faces = [[1; 27].as_slice(), &[6; 3]].concat();
    let events =
        [event(Happening::Other).with_actor(UnitId(0)).rolling([Roll::new("Fire", 6, &faces, |face| face == 6)])];
    let shown = pieces(&timeline(&view, &events, &view, 1.0).throws[0]);
    assert_eq!(shown[..3], [Piece::Die { sides: 6, face: 6, has_counted: true }; 3]);
    assert_eq!(shown.last(), Some(&Piece::More(30 - (shown.len() - 1))));
}

/// A playback that has just begun to show a blast.
fn playing(game: &mut Game) -> Playback {
    let mut playback = Playback::default();
    playback.follow(game, Some(1.0));
    blast(game, PLACES[2]);
    playback.follow(game, Some(1.0));
    assert!(playback.is_playing() && !playback.is_ready());
    playback
}

#[test]
fn an_order_plays_out_and_ends_and_another_can_be_given_meanwhile() {
    let mut game = solo();
    let mut playback = playing(&mut game);
    blast(&mut game, PLACES[2]);
    playback.follow(&game, Some(1.0));
    assert_eq!(playback.untold_orders(), 2);
    playback.advance(10.0);
    assert!(!playback.is_playing() && playback.is_ready() && playback.table().is_none());
}

#[test]
fn undoing_changing_battle_opening_a_replay_or_turning_it_off_ends_it_at_once() {
    let changes: [(fn(&mut Game), _); 4] = [
        (|game| _ = game.undo().unwrap(), Some(1.0)),
        (|game| *game = solo(), Some(1.0)),
        (|game| game.begin_review(&adelante_toy::lobby().library).unwrap(), Some(1.0)),
        (|game| blast(game, PLACES[2]), None),
    ];
    for (change, tempo) in changes {
        let mut game = solo();
        let mut playback = playing(&mut game);
        give(&mut game, "wait");
        playback.follow(&game, Some(1.0));
        assert!(playback.is_playing());
        change(&mut game);
        playback.follow(&game, tempo);
        assert!(!playback.is_playing() && playback.table().is_none());
    }
}

#[test]
fn a_replay_plays_out_a_step_forward_but_no_jump() {
    let mut game = solo();
    let mut playback = Playback::default();
    (0..3).for_each(|_| blast(&mut game, PLACES[2]));
    game.begin_review(&adelante_toy::lobby().library).unwrap();
    let last = game.review().unwrap().last_place();
    for (place, is_played) in [(last - 3, false), (last - 2, true), (last, false), (last - 1, false)] {
        game.seek(place).unwrap();
        playback.follow(&game, Some(1.0));
        assert_eq!(playback.is_playing(), is_played, "at {place}");
    }
}

#[test]
fn the_other_sides_secret_is_not_played() {
    let mut game = solo();
    let mut playback = Playback::default();
    playback.follow(&game, Some(1.0));
    blast(&mut game, MINE_AT);
    playback.follow(&game, Some(1.0));
    assert!(!playback.is_playing());
}

#[test]
fn an_entry_of_the_log_is_played_again_and_the_table_then_returns() {
    let mut game = solo();
    let mut playback = playing(&mut game);
    let place = game.log().len() - 1;
    give(&mut game, "wait");
    playback.follow(&game, None);
    playback.show_again(&game, &adelante_toy::lobby().library, place, 1.0).unwrap();
    assert!(playback.past().is_some() && playback.timeline().cues.len() == 1);
    playback.advance(10.0);
    assert!(playback.past().is_none() && playback.table().is_none());
}

#[test]
fn a_loss_is_not_told_until_the_man_has_fallen() {
    let before = table();
    let mut after = before.clone();
    let events = shoot(&mut after);
    let mut timeline = timeline(&before, &events, &after, 1.0);
    assert_eq!(timeline.told.len(), 2);
    while !timeline.told.is_empty() {
        assert!(timeline.now < 5.0);
        timeline.advance(FRAME);
    }
    assert_eq!(timeline.table(&after).fallen, after.fallen);
}

#[test]
fn men_step_out_to_a_duel_and_its_loser_falls_there_once() {
    let before = table();
    let mut after = before.clone();
    let [_, mut lost] = shoot(&mut after);
    let places = [Point::new(20.0, 12.0), Point::new(21.0, 12.0)];
    if let Happening::Lost { at, .. } = &mut lost.happening {
        *at = vec![places[1]];
    }
    let duel = adelante_engine::Duel { at: places, faces: [6, 1], attacker_won: true, is_fatal: true };
    let round = Event { duels: vec![duel], ..event(Happening::Clashed { units: [UnitId(0), UnitId(2)] }) };
    let mut timeline = timeline(&before, &[round, lost], &after, 1.0);
    assert_eq!(timeline.cues.iter().filter(|cue| matches!(cue.action, Action::Fall(_))).count(), 1);
    let first_blow = timeline.cues.iter().find(|cue| matches!(cue.action, Action::Clash(_))).unwrap().start;
    timeline.advance(first_blow + FRAME);
    let seen = timeline.table(&after);
    for (unit, place) in [0, 2].into_iter().zip(places) {
        assert!(seen.scene.units[unit].figures[0].base.at().distance(place) < 1e-6);
    }
}

#[test]
fn the_clock_moves_on_only_when_the_heading_is_told() {
    let before = table();
    let mut after = table();
    after.turn += 1;
    after.scene.phase = Some(1);
    let moved = march(&mut after, 0, &[(20.0, 10.0)]);
    let [fired, lost] = shoot(&mut after);
    let next_phase = Event { phase: Some(1), ..event(Happening::PhaseBegan) };
    let events = [fired, lost, event(Happening::TurnBegan), moved, next_phase];
    let mut seen = watch(timeline(&before, &events, &after, 1.0), |timeline| {
        let view = timeline.table(&after);
        (view.turn, view.scene.phase)
    });
    seen.dedup();
    assert_eq!(seen.first(), Some(&(before.turn, before.scene.phase)));
    assert_eq!(seen.last(), Some(&(after.turn, Some(1))));
}
