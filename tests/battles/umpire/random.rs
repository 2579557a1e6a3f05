//! Random play, with random acts of the umpire mixed in.

use std::collections::BTreeSet;

use adelante_ai::Level;
use adelante_ai::prelude::AiRng;
use adelante_engine::{
    Battle, Choice, FieldKind, Happening, Key, Keyed, Library, Order, SideId, UmpireAct, Value, View, Viewer,
};
use adelante_geometry::{Point, Pose};
use rayon::prelude::*;
use strum::VariantArray;

use crate::random_play::{MAX_ORDERS, check_table};
use crate::saves::{load, save, step};
use crate::{library, players, start};

const LEVELS: [[Level; 2]; 2] = [[Level::Random, Level::Normal], [Level::Normal, Level::Rush]];
/// After so many tries the umpire leaves the battle alone, so that it can end.
const TRIES: usize = 150;
const TRIES_AT_ONCE: usize = 5;
/// An act that ends the game, or its secrets, is kept for the last few tries.
const LAST_TRIES: usize = 10;
const HOUSE_RULES: [(&str, &str); 4] = [
    ("common.spot_in_the_open", "20"),
    ("common.baggage_move", "3"),
    ("common.within_reach", "-1"),
    ("no.such.value", "1"),
];

struct RandomUmpire {
    rng: AiRng,
    tries: usize,
}

impl RandomUmpire {
    fn make_up(&mut self, battle: &Battle, viewer: Viewer) -> Option<Order> {
        let choices = battle.umpires_decision(viewer)?.choices;
        let actions = Vec::from_iter(BTreeSet::from_iter(choices.iter().map(|choice| &choice.action)));
        let action = *self.rng.pick(&actions)?;
        let kind = UmpireAct::from_key(action)?;
        if matches!(kind, UmpireAct::DeclareResult | UmpireAct::ShowSecrets) && self.tries < TRIES - LAST_TRIES {
            return None;
        }
        let alike: Vec<&Choice> = choices.iter().filter(|choice| choice.action == *action).collect();
        let choice = *self.rng.pick(&alike)?;
        if kind == UmpireAct::SetHouseRule {
            let (path, value) = *self.rng.pick(&HOUSE_RULES)?;
            return Some(choice.order(vec![Value::Text(path.into()), Value::Text(value.into())]));
        }
        let view = battle.view_without_choices(viewer);
        let near = self.point(&view, choice, kind)?;
        let values = choice.fields.iter().map(|field| self.value(&field.kind, near));
        Some(choice.order(values.collect::<Option<_>>()?))
    }

    /// Near some troops or some terrain, where an act is likeliest to go wrong.
    fn point(&mut self, view: &View, choice: &Choice, kind: UmpireAct) -> Option<Point> {
        let rng = &mut self.rng;
        if kind == UmpireAct::Nudge {
            return Some(rng.pick(&view.unit(choice.subject.unit()?)?.figures)?.base.at());
        }
        Some(match rng.below(4) {
            0 => rng.pick(&view.ground.features)?.outline.centre(),
            1 if !view.ground.walls.is_empty() => rng.pick(&view.ground.walls)?.line.middle(),
            2 => {
                let troops = rng.pick(&view.scene.units)?.pose()?.at;
                rng.near(troops, 5.0)
            }
            _ => view.ground.size * Point::new(rng.fraction(), rng.fraction()),
        })
    }

    fn value(&mut self, kind: &FieldKind, near: Point) -> Option<Value> {
        let rng = &mut self.rng;
        Some(match kind {
            FieldKind::Point if rng.below(2) == 0 => Value::Point(near),
            FieldKind::Point => Value::Point(rng.near(near, 2.0)),
            FieldKind::Placement(_) => Value::Placement(Pose::new(near, rng.heading())),
            FieldKind::Number { min, max, .. } => Value::Number(min + rng.below((max - min + 1) as usize) as u32),
            FieldKind::Option { options, .. } => Value::Option(rng.pick(options)?.0.clone()),
            FieldKind::Text => Value::Text((*rng.pick(&["", "<b>Bold</b> & Co", "Señor's men"])?).into()),
            other => other.usual()?,
        })
    }

    /// Returns the act's action, if it was carried out.
    fn try_an_act(&mut self, battle: &mut Battle, context: &str) -> Option<Key> {
        self.tries += 1;
        let order = self.make_up(battle, Viewer::Umpire)?;
        let before = battle.view(Viewer::Umpire);
        let preview = battle.preview_act(Viewer::Umpire, &order);
        let result = battle.submit(order.clone()).map(|_| ());
        assert_eq!(preview.map(|_| ()), result, "{context}: the preview of {order:?}");
        if let Err(refusal) = result {
            assert!(refusal.0.ends_with('.'), "{context}: {refusal}");
            assert!(battle.view(Viewer::Umpire) == before, "{context}: {order:?} was refused, but left a change");
            return None;
        }
        let step = battle.history().last().unwrap();
        assert!(step.events.iter().any(|event| event.text.starts_with("Umpire: ")), "{context}: {order:?}");
        if let Err(fault) = check_table(&battle.view(Viewer::Umpire)) {
            panic!("{context}: {fault}, after {order:?}");
        }
        if self.rng.below(4) == 0 && battle.undo().is_ok() {
            assert!(battle.view(Viewer::Umpire) == before, "{context}: {order:?} was not wholly undone");
            battle.redo().unwrap();
        }
        Some(order.action)
    }

    fn take_back(&mut self, battle: &mut Battle) {
        let seed = (self.rng.below(1000) as u64).into();
        if self.rng.below(2) == 0 {
            let last = battle.history().len() - 1;
            _ = battle.take_back(last.saturating_sub(self.rng.below(8)), seed);
        } else if let Some(roll) = self.rng.pick(&battle.recent_rolls()) {
            battle.overrule(roll, seed).unwrap();
            battle.roll_the_rest().unwrap();
        }
    }
}

/// Returns the acts that were carried out.
fn play(library: &Library, id: &str, seed: u64) -> BTreeSet<Key> {
    let levels = LEVELS[seed as usize % LEVELS.len()];
    let mut battle = start(library, id, seed);
    let mut computers = players(&battle, levels, seed);
    let mut umpire = RandomUmpire { rng: AiRng::new(seed ^ id.len() as u64, SideId::First), tries: 0 };
    let mut done = BTreeSet::new();
    while battle.outcome().is_none() {
        let context = format!("{id}, seed {seed}, order {}", battle.history().len());
        assert!(battle.history().len() < MAX_ORDERS, "{context}: the battle does not end");
        if umpire.tries < TRIES && umpire.rng.below(4) == 0 {
            for _ in 0..TRIES_AT_ONCE {
                done.extend(umpire.try_an_act(&mut battle, &context));
            }
            if umpire.rng.below(8) == 0 && battle.outcome().is_none() {
                umpire.take_back(&mut battle);
            }
            // As the window does, since their plans were made for another table.
            computers = players(&battle, levels, seed + umpire.tries as u64);
            if umpire.rng.below(8) == 0 {
                let (reloaded, _) = load(library, &save(&battle, levels, &computers).to_bytes().unwrap());
                assert!(reloaded.view(Viewer::Umpire) == battle.view(Viewer::Umpire), "{context}: the save differs");
            }
        }
        if let Some(seat) = battle.seat() {
            assert!(seat.preview(&seat.pass()).is_ok(), "{context}: passing is refused");
        }
        step(&mut battle, &mut computers);
        if let Err(fault) = check_table(&battle.view_without_choices(Viewer::Umpire)) {
            let acts = battle.events(Viewer::Umpire).map(|event| &event.text).filter(|it| it.starts_with("Umpire"));
            panic!("{context}: {fault}, after {:?} and {:#?}", battle.last_order(), Vec::from_iter(acts));
        }
    }
    assert_ne!(battle.outcome().unwrap().grade, "Abandoned", "{id}, seed {seed}");
    assert_eq!(battle.events(Viewer::Public).next_back().unwrap().happening, Happening::Ended);
    check_it_can_be_looked_back_on(library, &load(library, &save(&battle, levels, &computers).to_bytes().unwrap()).0);
    done
}

fn check_it_can_be_looked_back_on(library: &Library, battle: &Battle) {
    let mut replay = library.replay(battle.record().clone()).unwrap();
    let steps = adelante_report::json_lines(&mut replay, Viewer::Umpire).unwrap();
    assert!(steps.contains("\"by_umpire\":true"));
    assert!(adelante_report::log(battle.record(), Viewer::Umpire).contains("The umpire's hand was used"));
}

#[test]
fn every_scenario_survives_random_acts_and_every_kind_of_act_is_made() {
    let library = library();
    let seeds = std::env::var("ADELANTE_BATTLES").map_or(2, |count| count.parse().unwrap());
    let games: Vec<_> = library.scenarios.iter().flat_map(|it| (0..seeds).map(move |seed| (&it.id, seed))).collect();
    let done: BTreeSet<Key> = games.into_par_iter().flat_map_iter(|(id, seed)| play(&library, id, seed)).collect();
    let on_offer = UmpireAct::VARIANTS.iter().filter(|act| **act != UmpireAct::TakeBack);
    let missed: Vec<_> = on_offer.filter(|act| !done.contains(&act.key())).collect();
    assert!(missed.is_empty(), "never made: {missed:?}");
}
