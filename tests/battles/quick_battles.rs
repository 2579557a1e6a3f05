//! Quick battles are sound, various and repeatable, make sense as maps, and survive random play.
//!
//! The long run is `cargo test --test battles five_hundred -- --ignored`.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{Library, Scenario, SideId, TerrainKind};
use adelante_geometry::Point;
use adelante_quick::{Kind, QuickBattles, Recipe, Request, Size};
use rayon::prelude::*;
use strum::VariantArray;

use crate::{embedded, in_repository, library, players, random_play};

/// The numbers go through every rule set and kind, and then every size.
fn recipe(library: &Library, number: usize) -> Recipe {
    let rule_sets = library.rule_sets.len();
    Recipe {
        rules: library.rule_sets[number % rule_sets].id().into(),
        kind: Kind::VARIANTS[number % Kind::VARIANTS.len()],
        size: Size::VARIANTS[number / (rule_sets * Kind::VARIANTS.len()) % Size::VARIANTS.len()],
        seed: number as u64,
    }
}

fn make(library: &Library, number: usize) -> Scenario {
    embedded::quick_battles().unwrap().sketch(library, &recipe(library, number)).unwrap()
}

fn play_at_random(count: usize) {
    let library = library();
    let play = |number: &usize| {
        let seed = *number as u64 / 3;
        let battle = library.start(Arc::new(make(&library, *number)), seed).unwrap();
        random_play::play(&library, &format!("quick-{number}"), battle, seed);
    };
    let failed: Vec<usize> =
        (0..count).into_par_iter().filter(|number| catch_unwind(AssertUnwindSafe(|| play(number))).is_err()).collect();
    assert_eq!(failed, [0; 0]);
}

#[test]
fn a_small_battle_of_each_kind_under_each_rule_set_survives_random_play() {
    play_at_random(28);
}

#[test]
#[ignore = "takes many minutes"]
fn five_hundred_survive_random_play() {
    play_at_random(500);
}

/// An arrival may be put elsewhere again and again, and a flank march has two edges to waver between.
#[test]
fn the_computer_settles_where_its_flank_march_comes_on() {
    let library = library();
    let recipe = Recipe { rules: "mexican-war".into(), kind: Kind::Attack, size: Size::Small, seed: 114 };
    let scenario = embedded::quick_battles().unwrap().sketch(&library, &recipe).unwrap();
    assert!(scenario.sides.iter().flat_map(|side| &side.commands).any(|command| command.by.len() == 2));
    let mut battle = library.start(Arc::new(scenario), 0).unwrap();
    let mut players = players(&battle, [Level::Normal; 2], battle.record().seed().for_computer());
    while let Some(seat) = battle.seat() {
        assert!(battle.history().len() < 2000);
        let order = players[seat.side().index()].choose(&seat);
        battle.submit(order).unwrap();
    }
}

#[test]
fn every_kind_and_size_makes_a_file_that_reads_back_and_a_map_that_makes_sense() {
    let library = library();
    let tables: BTreeSet<String> = (0..84)
        .into_par_iter()
        .map(|number| {
            let scenario = make(&library, number);
            let options = recipe(&library, number).options();
            assert_eq!(library.parse(&scenario.to_ron()).unwrap(), scenario, "{options}");
            check_map(&scenario).unwrap_or_else(|fault| panic!("{options}: {fault}"));
            format!("{:?}", scenario.terrain)
        })
        .collect();
    assert_eq!(tables.len(), 84);
}

fn check_map(scenario: &Scenario) -> Result<(), &'static str> {
    let ground = scenario.ground();
    let is_near = |kinds: &[TerrainKind], point: Point, gap: f64| {
        ground.features.iter().any(|it| kinds.contains(&it.kind) && it.outline.distance_to_point(point) <= gap)
    };
    for road in ground.all(TerrainKind::Road) {
        let line = road.line().unwrap();
        for end in [line.start(), line.end()] {
            let joins = ground.all(TerrainKind::Road).any(|other| other.id != road.id && other.outline.contains(end));
            if ground.bounds().grown(-0.5).contains(end) && !joins && !is_near(&[TerrainKind::House], end, 2.0) {
                return Err("a road leads nowhere");
            }
        }
        let is_awash = |at| {
            is_near(&[TerrainKind::River], at, 0.0) && !is_near(&[TerrainKind::Bridge, TerrainKind::Ford], at, 0.0)
        };
        if line.stations(0.5).any(|pose| is_awash(pose.at)) {
            return Err("a road runs into the river");
        }
    }
    for bridge in ground.all(TerrainKind::Bridge).map(|bridge| bridge.outline.centre()) {
        if !is_near(&[TerrainKind::River, TerrainKind::Riverbed], bridge, 0.0)
            || !is_near(&[TerrainKind::Road], bridge, 0.0)
        {
            return Err("a bridge carries no road over water");
        }
    }
    if ground.all(TerrainKind::Village).any(|village| !is_near(&[TerrainKind::Road], village.outline.centre(), 2.0)) {
        return Err("a village is off the road");
    }
    Ok(())
}

#[test]
fn a_seed_settles_what_is_left_open_and_always_gives_the_same_battle() {
    let library = library();
    let battles = embedded::quick_battles().unwrap();
    let open = |seed| battles.recipe(&library, &Request { seed, ..Request::default() }).unwrap();
    let drawn: BTreeSet<(String, usize)> =
        (0..400).map(open).map(|recipe| (recipe.rules, recipe.kind as usize)).collect();
    assert_eq!(drawn.len(), library.rule_sets.len() * Kind::VARIANTS.len());

    let recipe = open(5);
    let request =
        Request { rules: Some(recipe.rules.clone()), kind: Some(recipe.kind), size: Some(recipe.size), seed: 5 };
    assert_eq!(battles.recipe(&library, &request).unwrap(), recipe);
    let recipe = Recipe { size: Size::Small, ..recipe };
    assert_eq!(battles.make(&library, &recipe), battles.make(&library, &recipe));
}

#[test]
fn playing_a_battle_out_brings_lopsided_forces_nearer_to_even() {
    let library = library();
    // One side is so much the weaker that no handicap of the forecast's makes up for it.
    let lists = std::fs::read_to_string(in_repository("assets/quick/mexican-war.ron")).unwrap();
    let lists = lists.replace(r#""meeting": (odds: 1,"#, r#""meeting": (odds: 0.2,"#);
    let lands = std::fs::read_to_string(in_repository("assets/quick-lands.ron")).unwrap();
    let battles = QuickBattles::new(&lands, [("mexican-war".into(), lists.as_str())]).unwrap();
    let recipe = Recipe { rules: "mexican-war".into(), kind: Kind::Meeting, size: Size::Medium, seed: 2 };
    let margin = |scenario: Scenario| {
        let scenario = Arc::new(scenario);
        let score = |seed| {
            let mut battle = library.start(scenario.clone(), seed).unwrap();
            let mut players = players(&battle, [Level::Normal; 2], seed);
            battle.play_out(&mut players).unwrap().score_for(SideId::First)
        };
        ((0..20).map(score).sum::<f64>() - 10.0).abs()
    };
    let before = margin(battles.sketch(&library, &recipe).unwrap());
    let after = margin(battles.make(&library, &recipe).unwrap());
    assert!(before > 6.0 && after <= 6.0, "{before} and {after} games from even");
}
