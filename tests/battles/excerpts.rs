//! A viewer's excerpt of a battle shows him just what the battle would, and holds nothing else.

use adelante_ai::Level;
use adelante_engine::{Battle, Excerpter, Library, Save, SavedPlayer, SideId, Viewer};
use adelante_report::Telling;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::embedded::FONTS;
use crate::{library, players, start};

const VIEWERS: [Viewer; 3] = [Viewer::Side(SideId::First), Viewer::Side(SideId::Second), Viewer::Public];
const ORDERS: usize = 90;

fn sent<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

struct FarEnd {
    excerpter: Excerpter,
    battle: Battle,
}

impl FarEnd {
    fn joining(library: &Library, battle: &Battle, viewer: Viewer) -> Self {
        Self {
            excerpter: Excerpter::new(battle, viewer),
            battle: library.resume(sent(&battle.excerpt(viewer))).unwrap(),
        }
    }

    fn follow(&mut self, battle: &Battle, steps_kept: usize, id: &str) {
        let viewer = self.excerpter.viewer();
        if let Some(update) = self.excerpter.update(battle, steps_kept) {
            self.battle.follow(sent(&update)).unwrap_or_else(|error| panic!("{id}, {viewer:?}: {error}"));
        }
        assert!(self.battle.snapshot(viewer) == battle.snapshot(viewer), "{id}, {viewer:?}");
        assert_eq!(self.battle.pending_decision(), battle.pending_decision(), "{id}");
        if battle.history().last().unwrap().order.as_ref().is_some_and(|(side, _)| viewer == Viewer::Side(*side)) {
            assert_eq!(self.battle.undoable(), battle.undoable(), "{id}");
        }
        if battle.waiting_on().map(Viewer::Side) == Some(viewer) {
            assert!(self.battle.decision() == battle.decision(), "{id}, {viewer:?}");
        }
    }
}

#[test]
fn in_every_scenario_an_excerpt_keeps_in_step_through_orders_and_undos() {
    let library = library();
    library.scenarios.par_iter().for_each(|built_in| {
        let id = built_in.id.as_str();
        let mut battle = start(&library, id, 3);
        let mut players = players(&battle, [Level::Random; 2], 3);
        let mut ends = VIEWERS.map(|viewer| FarEnd::joining(&library, &battle, viewer));
        for count in 0..ORDERS {
            let Some(seat) = battle.seat() else { break };
            let side = seat.side().index();
            let order = players[side].choose(&seat);
            assert_eq!(ends[side].battle.preview(&order), battle.preview(&order), "{id}");
            let steps = battle.history().len();
            battle.submit(order).unwrap();
            ends.iter_mut().for_each(|end| end.follow(&battle, steps, id));
            if count % 7 == 0 && battle.undo().is_ok() {
                ends.iter_mut().for_each(|end| end.follow(&battle, steps, id));
            }
        }
        for (end, viewer) in ends.iter().zip(VIEWERS) {
            assert!(*end.battle.record() == sent(&battle.excerpt(viewer)), "{id}, {viewer:?}");
            assert!(end.battle.view_without_choices(viewer) == battle.view_without_choices(viewer), "{id}, {viewer:?}");
            assert!(end.battle.events(Viewer::Umpire).eq(battle.events(viewer)), "{id}, {viewer:?}");
        }
    });
}

#[test]
fn the_computer_gives_the_same_orders_from_an_excerpt() {
    let library = library();
    [("agua-nada", Level::Normal), ("lost-lambs", Level::Hard)].into_par_iter().for_each(|(id, level)| {
        let mut battle = start(&library, id, 3);
        let mut ends = SideId::BOTH.map(|side| FarEnd::joining(&library, &battle, Viewer::Side(side)));
        let mut near = players(&battle, [level; 2], 3);
        let mut far = SideId::BOTH.map(|side| level.player(&ends[side.index()].battle, side, 3));
        while let Some(seat) = battle.seat().filter(|_| battle.turn() < 4) {
            let side = seat.side().index();
            let order = near[side].choose(&seat);
            assert_eq!(far[side].choose(&ends[side].battle.seat().unwrap()), order, "{id}");
            let steps = battle.history().len();
            battle.submit(order).unwrap();
            ends.iter_mut().for_each(|end| end.follow(&battle, steps, id));
        }
    });
}

fn under_way(library: &Library, id: &str) -> Battle {
    let mut battle = start(library, id, 0x5eed_5eed_5eed);
    let mut players = players(&battle, [Level::Normal; 2], 1);
    while battle.turn() < 2 {
        let seat = battle.seat().unwrap();
        let order = players[seat.side().index()].choose(&seat);
        battle.submit(order).unwrap();
    }
    battle
}

#[test]
fn an_excerpt_has_no_seed_no_dice_and_no_order_of_the_enemys_and_takes_no_order() {
    let library = library();
    let battle = under_way(&library, "agua-nada");
    let has_chance =
        |json: String| [0x5eed_5eed_5eed_u64.to_string().as_str(), "\"streams\""].map(|part| json.contains(part));
    assert_eq!(has_chance(serde_json::to_string(battle.record()).unwrap()), [true; 2]);
    for viewer in VIEWERS.into_iter().chain([Viewer::Umpire]) {
        let excerpt = battle.excerpt(viewer);
        assert_eq!(has_chance(serde_json::to_string(&excerpt).unwrap()), [false; 2]);
        let mut givers = excerpt.steps().iter().filter_map(|step| step.order.as_ref());
        assert!(viewer == Viewer::Umpire || givers.all(|(side, _)| viewer == Viewer::Side(*side)));
    }

    let excerpt = battle.excerpt(Viewer::Side(battle.waiting_on().unwrap()));
    let refusal = library.resume(excerpt.clone()).unwrap().submit(battle.seat().unwrap().pass()).map(|_| ());
    assert_eq!(refusal, Err("Only the server has the dice.".into()));
    let player = SavedPlayer { who: "human".into(), memory: serde_json::Value::Null };
    let bytes = Save { players: [player.clone(), player], record: excerpt }.to_bytes().unwrap();
    assert!(Save::from_bytes(bytes.as_slice()).unwrap_err().to_string().contains("one player's view"));
}

#[test]
fn an_excerpt_is_exported_as_the_battle_itself_would_be() {
    let library = library();
    ["agua-nada", "lost-lambs", "national-bridge"].into_par_iter().for_each(|id| {
        let battle = under_way(&library, id);
        let exports = |record: adelante_engine::Record| {
            let last = record.steps().len() - 1;
            let log = adelante_report::log(&record, Viewer::Public);
            let mut replay = library.replay(record).unwrap();
            let telling = Telling::plain(adelante_ai::chance_of_winning);
            assert!(adelante_report::html(&mut replay, Viewer::Public, &FONTS, &telling).is_ok(), "{id}");
            (log, library.scenario_at(&mut replay, last, Viewer::Public).map(|scenario| scenario.to_ron()))
        };
        let whole = exports(battle.record().clone());
        for viewer in VIEWERS {
            assert_eq!(exports(battle.excerpt(viewer)), whole, "{id}, {viewer:?}");
        }
    });
}
