//! What any player can read off the sheets and the charts, as numbers for the computer. None of it is secret.

use std::any::Any;

use adelante_tabletop::prelude::*;

use crate::charts::{Charts, Factor};
use crate::keys::Nation;
use crate::profile::Profiles;
use crate::rules::brigades::Brigades;
use crate::rules::combat::factors::Fighter;
use crate::rules::command::Undrawn;
use crate::rules::fire::{FireDice, Gunnery, Row, Salvo, crewed_dice};
use crate::rules::morale::{Morale, Wear};
use crate::rules::movement::pace::Paces;
use crate::rules::officers::{BonusRange, Officers};
use crate::rules::sequence::Stage;
use crate::rules::victory::Losses;

/// The numbers of one moment of a battle, with its house rules.
pub struct Particulars {
    /// Every unit and officer, in id order.
    pub units: Vec<Sheet>,
    /// How many more units each side can lose, the last of them losing the battle.
    pub to_spare: [usize; 2],
    /// A whole move of foot in line.
    pub line: Inches,
    /// A whole move of foot in column.
    pub column: Inches,
    /// A whole move of the usual kind of gun, behind its team.
    pub limbered: Inches,
    /// What is left of a move in rough ground.
    pub rough: f64,
    /// The share of a move that a change of formation takes.
    pub change: f64,
    /// The width of a stand of foot.
    pub stand: Inches,
    /// Degrees to either side of a stand's facing that it can fire.
    pub arc: f64,
    /// A ravine is no cover against fire within so many degrees of its line.
    pub enfilade_arc: f64,
    /// Whether rough ground is cover.
    pub is_rough_cover: bool,
    /// How far an officer's command and his bonus reach.
    pub officers_reach: Inches,
    /// The face that fails any morale test.
    pub always_fails: u8,
    /// What each casualty on a stand adds to its die in close combat.
    pub each_casualty: i8,
    /// A steady unit this near a place keeps the enemy from taking it.
    pub contested_within: Inches,
}

/// One unit's or officer's numbers.
pub struct Sheet {
    /// Whether it is of the US army list.
    pub is_american: bool,
    /// Whether its brigade has yet to be drawn this turn.
    pub is_to_come: bool,
    /// How it is drawn up.
    pub formation: Formation,
    /// A whole move, so drawn up.
    pub pace: Inches,
    /// Its morale rating; 0 for an officer.
    pub rating: u8,
    /// How many more men it must lose to be worn, when a failed test routs it.
    pub losses_until_worn: u32,
    /// The lower and the higher morale bonus that an officer may have; 0 for troops.
    pub bonuses: [u8; 2],
    /// How far its weapon carries; 0 if it has none.
    pub range: Inches,
    /// How far its canister carries; 0 if it has none.
    pub canister: Inches,
    /// Whether its army's guns may fire after moving.
    pub moves_and_fires: bool,
    /// The dice of each stand, or of a gun's shot with its present crew.
    pub dice: u8,
    /// The dice of a gun's canister.
    pub canister_dice: u8,
    /// The chance that one of them hits troops, and guns: each in the open, and in cover.
    pub hits: [[f64; 2]; 2],
    /// Its own line of the close-combat chart against foot, and against horse.
    pub edges: [Edge; 2],
    /// What it adds to that in a village.
    pub in_village: Edge,
    /// What it adds in square.
    pub in_square: Edge,
    /// What it adds when it is hit in the flank.
    pub flanked: Edge,
    /// What it adds while it is falling back.
    pub falling_back: Edge,
}

/// A line of the close-combat chart.
#[derive(Clone, Copy)]
pub struct Edge {
    /// What it adds to the die.
    pub plus: i8,
    /// Whether it takes a tie.
    pub wins_ties: bool,
}

/// All that a unit's numbers come from.
#[derive(SystemParam)]
pub(crate) struct Sheets<'w, 's> {
    charts: Res<'w, Charts>,
    stage: Res<'w, Stage>,
    undrawn: Res<'w, Undrawn>,
    profiles: Profiles<'w, 's>,
    brigades: Brigades<'w, 's>,
    officers: Officers<'w, 's>,
    paces: Paces<'w, 's>,
    gunnery: Gunnery<'w, 's>,
    morale: Morale<'w, 's>,
    wear: Wear<'w, 's>,
}

pub(crate) fn particulars(table: Table, charts: Res<Charts>, profiles: Profiles, sheets: Sheets) -> Box<dyn Any> {
    let usual_gun = charts.weapons.get(&charts.usual_weapons.artillery).and_then(|weapon| weapon.gun);
    Box::new(Particulars {
        units: table.units().map(|unit| sheets.of(unit)).collect(),
        to_spare: SideId::BOTH.map(|side| Losses::of(&table, &charts, &profiles, side).to_spare()),
        line: charts.movement.line,
        column: charts.movement.column,
        limbered: usual_gun.map_or(charts.movement.column, |gun| gun.limbered),
        rough: charts.movement.rough,
        change: charts.movement.formation_change,
        stand: charts.bases.foot.width,
        arc: charts.fire.arc,
        enfilade_arc: charts.fire.enfilade_arc,
        is_rough_cover: charts.fire.rough_is_cover,
        officers_reach: charts.officers_reach,
        always_fails: charts.morale.always_fails,
        each_casualty: charts.combat.each_casualty,
        contested_within: charts.victory.contested_within,
    })
}

impl Sheets<'_, '_> {
    fn of(&self, unit: &Body) -> Sheet {
        let charts = &*self.charts;
        let profile = self.profiles.of(unit);
        let army = charts.army(profile.nation);
        let is_undrawn = self.brigades.of(unit).is_some_and(|brigade| self.undrawn.0.contains(&brigade.id));
        let bonus = if profile.is_officer() { self.officers.bonus(unit) } else { BonusRange::default() };
        let crewed = |full_dice| crewed_dice(charts, self.gunnery.crew(unit), full_dice);
        let hits = |row| FireDice::new(charts, profile.nation, Salvo::of(unit), row, 1).chance_of_each();
        let edge = |factor| {
            let row = army.factor(factor);
            Edge { plus: row.plus, wins_ties: row.wins_ties }
        };
        let fighter = Fighter::of(unit, profile);
        let foot = Fighter { is_horse: false, ..fighter.clone() };
        let horse = Fighter { is_horse: true, ..fighter.clone() };
        Sheet {
            is_american: profile.nation == Nation::Us,
            is_to_come: is_undrawn && self.stage.moving_brigade().is_some(),
            formation: unit.formation,
            pace: self.paces.of(unit).full,
            rating: self.morale.rating(unit),
            losses_until_worn: self.wear.losses_until_worn(unit),
            bonuses: [bonus.low, bonus.high],
            range: profile.range(),
            canister: profile.gun().map_or(0.0, |gun| gun.canister),
            moves_and_fires: army.guns_move_and_fire,
            dice: if profile.gun().is_some() { crewed(charts.fire.shot_dice) } else { charts.fire.dice_a_stand },
            canister_dice: crewed(charts.fire.canister_dice),
            hits: [[hits(Row::TroopsOpen), hits(Row::TroopsCover)], [hits(Row::GunsOpen), hits(Row::GunsCover)]],
            edges: [edge(fighter.line_against(&foot)), edge(fighter.line_against(&horse))],
            in_village: edge(Factor::Village),
            in_square: edge(Factor::Square),
            flanked: edge(Factor::Flank),
            falling_back: edge(Factor::FallingBack),
        }
    }
}
