//! Making up a side's mines and human bomb, for playing ahead from a snapshot that lacks them.
//!
//! All else that the defence cards give is in plain sight once it is placed, and is not guessed at.

use adelante_engine::components::Token;
use adelante_engine::{Audience, Deck, Dice, Stream};
use adelante_tabletop::terrain::going::surface_at;

use super::cards::{self, gift};
use super::defences::{allow_mine, minefield, take_one};
use super::{SetUp, Step, draws_defence_cards};
use crate::charts::{Defence, MineSize};
use crate::keys::Trigger;
use crate::rules::explosives::blast::Crater;
use crate::rules::explosives::bomb::{HumanBomb, is_on_approach};
use crate::rules::explosives::mines::Mine;
use crate::rules::explosives::spawn_token;
use crate::rules::explosives::watch::Watch;
use crate::rules::prelude::*;

/// How many spots are tried for each mine.
const SPOTS_TRIED: usize = 24;
/// A spot is picked from a grid of this many by this many, over the minefield.
const GRID: usize = 1000;

pub fn guess_secrets(world: &mut World, owner: SideId) {
    world.run_system_cached_with(guess, owner).expect("the plugins insert all that it reads");
}

fn guess(
    In(owner): In<SideId>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    craters: Query<(&Token, &Crater)>,
    mut set_up: ResMut<SetUp>,
    mut dice: ResMut<Dice>,
    mut commands: Commands,
) {
    if !draws_defence_cards(&table, owner) {
        return;
    }
    let mut mines = Vec::new();
    let mut has_bomb = false;
    let mut deck = Deck::default();
    for troop in table.army(owner).map(|unit| profiles.of(unit)) {
        let draws = troop.profile.kind().arm == Arm::Foot && troop.id.index() < table.scenario.units;
        if !draws || set_up.steps.contains(&Step::Cards(owner, troop.id)) {
            continue;
        }
        for _ in 0..dice.throw(cards::throw()).face() {
            match gift(&charts.defences, deck.draw(&mut dice, Stream::Secret)) {
                Some(Defence::Mine(size)) => mines.push(size),
                Some(Defence::HumanBomb) => has_bomb = true,
                _ => {}
            }
        }
    }

    // A crater where the bomb or a mine could have been is taken to be that one, spent.
    for (token, crater) in &craters {
        if is_on_approach(&table, owner, token.at) {
            has_bomb = false;
        } else if allow_mine(&table, owner, token.at).is_ok() {
            let is_large = crater.0 == charts.explosives.large_mine.core;
            take_one(&mut mines, if is_large { MineSize::Large } else { MineSize::Small });
        }
    }

    if has_bomb {
        commands.spawn(HumanBomb::new(&charts, owner));
    }
    if set_up.steps.contains(&Step::Deploy(owner)) {
        set_up.stock_mut(owner).mines = mines;
        return;
    }
    for size in mines {
        let watch = Watch::over(charts.explosives.mine(size), Trigger::Either);
        if let Some(at) = likely_spot(&table, &mut dice, owner, watch) {
            spawn_token(&mut commands, Audience::Only(owner), at, Mine { side: owner, size, watch, due: None });
        }
    }
}

/// Somewhere in the minefield, on a road for choice, where the enemy would not have set it off already.
fn likely_spot(table: &Table, dice: &mut Dice, owner: SideId, watch: Watch) -> Option<Point> {
    let Bounds { min, max } = minefield(table, owner)?.bounds();
    let mut off_road = None;
    for _ in 0..SPOTS_TRIED {
        let share = [(); 2].map(|()| dice.index(Stream::Secret, GRID) as f64 / GRID as f64);
        let at = min + (max - min) * Point::from_array(share);
        if allow_mine(table, owner, at).is_err() || watch.is_met(table, owner, at) {
            continue;
        }
        if surface_at(&table.ground, at).is_road() {
            return Some(at);
        }
        off_road = Some(at);
    }
    off_road
}
