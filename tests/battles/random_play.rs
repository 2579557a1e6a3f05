//! One suite that every scenario must pass under random orders.

use std::collections::BTreeSet;

use adelante_ai::Level;
use adelante_brigade as brigade;
use adelante_engine::{
    Battle, FieldKind, Happening, Key, Library, Order, Presence, SideId, TerrainKind, UnitId, Value, View, Viewer,
};
use adelante_geometry::{Base, Heading, Point, Pose, TOLERANCE};
use adelante_mexican_war as mexican_war;
use adelante_santa_anna as santa_anna;
use adelante_sword as sword;
use adelante_tabletop::special::{SpecialAction, SpecialRule};
use rayon::prelude::*;
use strum::VariantArray;

use crate::common_sense::CommonSense;
use crate::common_sense::report::account;
use crate::{in_repository, library, players, start};

/// Far more than any battle takes.
pub const MAX_ORDERS: usize = 20_000;
const PAIRINGS: [[Level; 2]; 8] = [
    [Level::Normal, Level::Random],
    [Level::Random, Level::Normal],
    [Level::Random, Level::Random],
    [Level::Random, Level::Random],
    [Level::Random, Level::Random],
    [Level::Random, Level::Rush],
    [Level::Random, Level::Random],
    [Level::Rush, Level::Random],
];

fn keys<T: Copy + Into<Key>>(all: &[T]) -> Vec<Key> {
    all.iter().map(|one| (*one).into()).collect()
}

/// Each rule set's id, its kinds of choice and its rules.
pub fn vocabularies() -> [(&'static str, Vec<Key>, Vec<Key>); 4] {
    [
        (sword::Sword::ID, keys(sword::Action::VARIANTS), keys(sword::Rule::VARIANTS)),
        (santa_anna::SantaAnna::ID, keys(santa_anna::Action::VARIANTS), keys(santa_anna::Rule::VARIANTS)),
        (brigade::Brigade::ID, keys(brigade::Action::VARIANTS), keys(brigade::Rule::VARIANTS)),
        (mexican_war::MexicanWar::ID, keys(mexican_war::Action::VARIANTS), keys(mexican_war::Rule::VARIANTS)),
    ]
}

/// Small battles are quick, and rare choices need many tries.
fn games_for(library: &Library, id: &str) -> u64 {
    if start(library, id, 0).scenario().table.x < 48.0 { 80 } else { 8 }
}

#[test]
fn every_scenario_survives_random_play_and_every_kind_of_choice_is_taken() {
    let library = library();
    let games =
        library.scenarios.iter().flat_map(|it| (0..games_for(&library, &it.id)).map(move |seed| (&it.id, seed)));
    let games: Vec<_> = games.collect();
    let taken: BTreeSet<(String, Key)> =
        games.into_par_iter().flat_map_iter(|(id, seed)| play(&library, id, start(&library, id, seed), seed)).collect();
    let all = vocabularies()
        .into_iter()
        .flat_map(|(rules, actions, _)| actions.into_iter().map(|action| (rules.to_owned(), action)));
    let missed: Vec<_> = all.filter(|action| !taken.contains(action)).collect();
    assert!(missed.is_empty(), "never taken: {missed:?}");
    for action in keys(SpecialAction::VARIANTS) {
        assert!(taken.iter().any(|(_, taken)| *taken == action), "never taken: {action}");
    }
}

/// Plays one battle with every check, and returns the kinds of choice that were taken.
pub fn play(library: &Library, id: &str, mut battle: Battle, seed: u64) -> BTreeSet<(String, Key)> {
    let mut players = players(&battle, PAIRINGS[seed as usize % PAIRINGS.len()], seed);
    let context = |battle: &Battle| format!("{id}, seed {seed}, order {}", battle.history().len());
    let mut common_sense = CommonSense::new(battle.view(Viewer::Umpire));
    check_common_sense(&mut common_sense, id, &battle, battle.view(Viewer::Umpire));
    let mut were_hidden = hidden_units(&battle.view(Viewer::Umpire));
    while let Some(seat) = battle.seat() {
        assert!(battle.history().len() < MAX_ORDERS, "{}: the battle does not end", context(&battle));
        assert!(seat.preview(&seat.pass()).is_ok(), "{}: passing is refused", context(&battle));
        let order = players[seat.side().index()].choose(&seat);
        check_odds(&battle, &order);
        if battle.history().len().is_multiple_of(10) {
            check_nonsense_changes_nothing(&mut battle, &order);
        }
        let result = battle.submit(order.clone()).map(|_| ());
        assert_eq!(result, Ok(()), "{}: {order:?}", context(&battle));
        let view = battle.view(Viewer::Umpire);
        let sheets = view.scene.units.iter().map(|it| &it.sheet).chain(view.scene.commands.iter().map(|it| &it.sheet));
        check_rules(&battle, sheets.flatten().map(|line| line.rule.as_ref()));
        if let Err(fault) = check_table(&view).and_then(|()| check_views(&battle, &view, &were_hidden)) {
            panic!("{}: {fault}, after {order:?}", context(&battle));
        }
        were_hidden = hidden_units(&view);
        check_common_sense(&mut common_sense, id, &battle, view);
    }
    check_ending(library, &battle);
    check_replay(library, id, seed, &battle);
    battle
        .history()
        .iter()
        .filter_map(|step| Some((battle.scenario().rules.clone(), step.order.as_ref()?.1.action.clone())))
        .collect()
}

fn check_common_sense(common_sense: &mut CommonSense, id: &str, battle: &Battle, view: View) {
    if let Some(fault) = common_sense.check_latest(battle, view).first() {
        panic!("{}", account(id, battle, fault));
    }
}

fn check_odds(battle: &Battle, order: &Order) {
    let preview = battle.preview(order).unwrap_or_else(|refusal| panic!("{order:?}: {refusal}"));
    assert!(!preview.headline.is_empty());
    check_rules(battle, preview.lines.iter().map(|line| line.rule.as_ref()));
    let mut chances = preview.odds.iter().chain(&preview.risks).map(|odds| odds.chance).chain(preview.outlook);
    assert!(chances.all(|chance| (-1e-9..=1.0 + 1e-9).contains(&chance)), "{preview:?}");
    assert!(preview.distribution.is_none_or(|all| (all.chances.iter().sum::<f64>() - 1.0).abs() < 1e-9));
}

/// Whatever cites a rule cites one that its rule set declares, and so one that the manual has.
fn check_rules<'a>(battle: &Battle, cited: impl Iterator<Item = Option<&'a Key>>) {
    let (id, _, rules) = vocabularies().into_iter().find(|(id, ..)| *id == battle.scenario().rules).unwrap();
    let special = keys(SpecialRule::VARIANTS);
    for rule in cited {
        assert!(rule.is_some_and(|rule| rules.contains(rule) || special.contains(rule)), "{id} cites {rule:?}");
    }
}

/// Orders with a value missing, a unit that does not exist or a point that is not a number.
fn check_nonsense_changes_nothing(battle: &mut Battle, order: &Order) {
    let before = battle.view(Viewer::Umpire);
    let nowhere = Point::NAN;
    let first = battle.decision().unwrap().choice_for(order).unwrap().fields.first().map(|field| field.kind.clone());
    let spoilt = match first {
        Some(FieldKind::Point) => Value::Point(nowhere),
        Some(FieldKind::Path) => Value::Path { waypoints: vec![nowhere], facing: None },
        Some(FieldKind::Placement(_)) => Value::Placement(Pose::new(nowhere, Heading::EAST)),
        _ => Value::Unit(UnitId(9999)),
    };
    let values = std::iter::once(spoilt).chain(order.values.iter().skip(1).cloned()).collect();
    for nonsense in [Order { values, ..order.clone() }, Order { action: Key::new("dance"), ..order.clone() }] {
        let refusal = battle.submit(nonsense).map(|_| ()).unwrap_err();
        assert!(!refusal.0.is_empty());
        assert_eq!(battle.view(Viewer::Umpire), before);
    }
}

pub fn check_table(view: &View) -> Result<(), String> {
    let ground = &view.ground;
    let mut outdoors: Vec<(&str, Base)> = Vec::new();
    // Hidden troops take up no room until they are seen.
    for unit in view.scene.units.iter().filter(|unit| !unit.is_hidden) {
        let fault = |what: &str| Err(format!("{} {what}", unit.name));
        if unit.strength > unit.full_strength || unit.pose().is_none() && !unit.figures.is_empty() {
            return fault("has figures that it should not");
        }
        if matches!(unit.presence, Presence::OnTable(_)) && unit.figures.is_empty() {
            return fault("is on the table with no figures");
        }
        for base in unit.figures.iter().map(|figure| figure.base) {
            if !base.at().is_finite() || !ground.holds(&base) {
                return fault("is off the table");
            }
            if let Some(house) = unit.inside.map(|house| ground.feature(house)) {
                if house.ruined || !house.outline.contains(base.at()) {
                    return fault("is not in its house");
                }
                continue;
            }
            let mut solids = ground.all(TerrainKind::House).chain(ground.all(TerrainKind::Tower));
            if solids.any(|solid| solid.outline.is_nearer_than(base.size.radius() - 2.0 * TOLERANCE, base.spine())) {
                return fault("stands in a building's wall");
            }
            if ground.walls.iter().any(|wall| wall.gap_to(&base) < -2.0 * TOLERANCE) {
                return fault("stands on a wall");
            }
            let is_on = |kind| ground.find(kind, base.at()).is_some();
            if is_on(TerrainKind::Mountains) && !is_on(TerrainKind::Road) && !is_on(TerrainKind::Bridge) {
                return fault("has left the mountain road");
            }
            if is_on(TerrainKind::River)
                && ![TerrainKind::Ford, TerrainKind::Bridge, TerrainKind::WeakBridge].into_iter().any(is_on)
            {
                return fault("stands in the river");
            }
            if let Some((other, _)) = outdoors.iter().find(|(_, other)| other.overlaps(&base)) {
                return fault(&format!("overlaps {other}"));
            }
            outdoors.push((&unit.name, base));
        }
    }
    Ok(())
}

fn hidden_units(view: &View) -> Vec<UnitId> {
    view.scene.units.iter().filter(|unit| unit.is_hidden).map(|unit| unit.id).collect()
}

/// Whoever is not deciding is shown no secret choice, token or note of the side that is, and nobody sees or hears of
/// the other side's hidden units.
fn check_views(battle: &Battle, whole: &View, were_hidden: &[UnitId]) -> Result<(), String> {
    let Some(decision) = battle.decision() else { return Ok(()) };
    let hidden = whole.scene.units.iter().filter(|unit| unit.is_hidden && were_hidden.contains(&unit.id));
    for unit in hidden {
        let enemy = Viewer::Side(unit.side.enemy());
        let mut news = battle.history().last().unwrap().events.iter().filter(|event| enemy.knows(event.audience));
        if let Some(event) = news.find(|event| event.units().any(|other| other == unit.id)) {
            return Err(format!("\"{}\" tells of a hidden unit", event.text));
        }
    }
    for viewer in [Viewer::Public, Viewer::Side(decision.side.enemy())] {
        let view = battle.view(viewer);
        if view.scene.units.iter().any(|unit| unit.is_hidden && viewer != Viewer::Side(unit.side)) {
            return Err(format!("{viewer:?} is shown a hidden unit"));
        }
        let shows_choice =
            view.decision.iter().any(|it| it.is_private || it.choices.iter().any(|choice| choice.is_secret));
        let audiences =
            view.scene.tokens.iter().map(|it| it.id.audience).chain(view.scene.notes.iter().map(|it| it.audience));
        if shows_choice || audiences.into_iter().any(|audience| !viewer.knows(audience)) {
            return Err(format!("{viewer:?} is shown a secret"));
        }
    }
    Ok(())
}

fn check_ending(library: &Library, battle: &Battle) {
    let view = battle.view(Viewer::Umpire);
    let outcome = battle.outcome().unwrap();
    assert!(!outcome.grade.is_empty() && !outcome.reason.is_empty());
    assert!(view.turn <= battle.scenario().turns);
    assert_eq!(battle.events(Viewer::Public).next_back().unwrap().happening, Happening::Ended);

    let losses = battle.events(Viewer::Umpire).map(|event| match event.happening {
        Happening::Lost { figures, .. } => i64::from(figures),
        Happening::Rejoined { figures, .. } => -i64::from(figures),
        _ => 0,
    });
    let men = |view: &View| view.scene.units.iter().map(|unit| i64::from(unit.strength)).sum::<i64>();
    let fresh = library.start(battle.scenario().clone(), 0).unwrap().view(Viewer::Umpire);
    assert_eq!(men(&view) + losses.sum::<i64>(), men(&fresh), "every man is either left or told as lost");

    check_rules(battle, battle.events(Viewer::Umpire).map(|event| Some(&event.rule)));
    for roll in battle.events(Viewer::Umpire).flat_map(|event| &event.rolls) {
        check_rules(battle, roll.modifiers.iter().filter_map(|modifier| modifier.rule.as_ref()).map(Some));
        assert!(!roll.label.is_empty() && roll.faces.iter().all(|(face, _)| (1..=roll.sides).contains(face)));
    }
}

/// The same orders, with no previews or refusals between them, give the same battle.
fn check_replay(library: &Library, id: &str, seed: u64, original: &Battle) {
    let mut again = library.start(original.scenario().clone(), seed).unwrap();
    for (side, order) in original.history().iter().filter_map(|step| step.order.clone()) {
        assert_eq!(again.decision().map(|decision| decision.side), Some::<SideId>(side));
        again.submit(order).unwrap();
    }
    assert!(again.history() == original.history(), "{id}, seed {seed}: the replay differs");
    assert!(again.view(Viewer::Umpire) == original.view(Viewer::Umpire));
}

#[test]
fn every_rule_key_is_a_section_of_the_manual_that_gives_its_standing() {
    vocabularies().into_iter().for_each(|(id, _, rules)| check_manual(id, &rules));
    check_manual("special-rules", &keys(SpecialRule::VARIANTS));
}

fn check_manual(id: &str, rules: &[Key]) {
    let manual = std::fs::read_to_string(in_repository(&format!("docs/rules/{id}.md"))).unwrap();
    let sections: Vec<(String, String)> = (manual.split("\n### ").skip(1))
        .map(|section| section.split_once('\n').unwrap())
        .map(|(heading, text)| (heading.to_lowercase().replace(' ', "-"), text.to_lowercase()))
        .collect();
    for rule in rules {
        assert!(sections.iter().any(|(anchor, _)| anchor == rule.as_str()), "{id} has no section for {rule}");
    }
    for (anchor, text) in sections {
        assert!(rules.iter().any(|rule| rule.as_str() == anchor), "{id} has no key for {anchor}");
        assert!(["printed", "ruling", "house rule"].iter().any(|standing| text.contains(standing)), "{anchor}");
    }
}
