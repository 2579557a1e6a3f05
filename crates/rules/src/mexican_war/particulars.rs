//! What any player can read off the sheets and the charts, as numbers for the computer. None of it is secret.

use super::combat::factors::{Factor, Fighter};
use super::fire::Salvo;
use super::fire::chart::{Row, Throw};
use super::fire::shot::crewed_dice;
use super::morale::{bonuses, losses_until_worn};
use super::movement::pace::Pace;
use super::prelude::*;
use super::sequence::Stage;
use super::victory::Losses;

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

impl Particulars {
    pub(super) fn of(table: &Table) -> Self {
        let charts = &table.charts;
        let usual_gun = charts.weapons.get(&charts.usual_weapons.artillery).and_then(|weapon| weapon.gun);
        Self {
            units: table.troops.iter().map(|troop| Sheet::of(table, troop)).collect(),
            to_spare: SideId::BOTH.map(|side| Losses::of(table, side)).map(|it| it.beaten_at.saturating_sub(it.lost)),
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
        }
    }
}

impl Sheet {
    fn of(table: &Table, troop: &Troop) -> Self {
        let (charts, army, nation) = (&table.charts, table.charts_of(troop), troop.profile.nation);
        let gun = troop.weapon().and_then(|weapon| weapon.gun);
        let brigade = table.brigades.iter().find(|brigade| brigade.members.contains(&troop.id));
        let hits =
            |is_gun, is_in_cover| Throw::new(charts, (nation, Salvo::of(troop)), Row::of(is_gun, is_in_cover), 1);
        let edge = |factor: Factor| {
            let row = army.factors.get(factor.name()).copied().unwrap_or_default();
            Edge { plus: row.plus, wins_ties: row.wins_ties }
        };
        let (kind, is_regular) = (troop.profile.kind, troop.profile.class.1.is_regular);
        let fighter = |is_horse| Fighter { nation, kind, is_regular, is_horse, situations: Vec::new() };
        Self {
            is_american: nation == Nation::Us,
            is_to_come: matches!(table.stage, Stage::Movement(_))
                && brigade.is_some_and(|brigade| table.undrawn.contains(&brigade.id)),
            formation: troop.formation,
            pace: Pace::of(table, troop, troop.formation).full,
            rating: troop.rating,
            losses_until_worn: losses_until_worn(table, troop),
            bonuses: if troop.is_officer() { bonuses(table, troop) } else { [0; 2] },
            range: troop.weapon().map_or(0.0, |weapon| weapon.range),
            canister: gun.map_or(0.0, |gun| gun.canister),
            moves_and_fires: army.guns_move_and_fire,
            dice: if gun.is_some() {
                crewed_dice(table, troop, charts.fire.shot_dice)
            } else {
                charts.fire.dice_a_stand
            },
            canister_dice: crewed_dice(table, troop, charts.fire.canister_dice),
            hits: [false, true].map(|is_gun| [false, true].map(|is_in_cover| hits(is_gun, is_in_cover).mean())),
            edges: [false, true].map(|is_horse| edge(fighter(troop.arm() == Arm::Horse).line(&fighter(is_horse)))),
            in_village: edge(Factor::Village),
            in_square: edge(Factor::Square),
            flanked: edge(Factor::Flank),
            falling_back: edge(Factor::FallingBack),
        }
    }
}
