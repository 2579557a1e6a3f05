//! Guns against armour: one D10, under a score that depends on the target and the face it shows.

use std::cmp::Ordering;

use adelante_engine::LossCause;
use adelante_geometry::Aspect;
use adelante_tabletop::sight::target::Target;

use super::cover::covers;
use super::damage::Damaged;
use crate::charts::{Armour, ArmourRow, D10, Game, WeaponKind, Weight};
use crate::rules::casualties::{Harm, dice_for_lives};
use crate::rules::prelude::*;
use crate::rules::troop::reveal;

/// A row of the armour table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    Unarmoured,
    Front,
    Side,
    Rear,
    Artillery,
    /// A wall or a house.
    Structure,
}

/// Everything that bears on one D10 shot.
#[derive(Clone, Copy, Debug)]
pub struct ArmourShot {
    pub target: Facing,
    pub in_cover: bool,
    pub firer_moved: bool,
    pub target_moved: bool,
    /// The attacker's weight against the target's.
    pub weight: Ordering,
    pub is_flanked_gun: bool,
}

#[derive(Event, Clone)]
pub struct ArmourAttack {
    pub firer: UnitId,
    pub target: UnitId,
    pub shot: ArmourShot,
    pub line: Segment,
    pub means: Means,
}

#[derive(Clone, Copy)]
pub enum Means {
    Fire { range: Inches, is_in_passing: bool },
    ByHand,
}

pub struct ArmourAttacked<'a> {
    pub attack: &'a ArmourAttack,
    pub roll: Roll,
    pub chance: f64,
}

impl ArmourShot {
    /// A shot with no modifiers.
    pub fn at(target: Facing) -> Self {
        Self {
            target,
            in_cover: false,
            firer_moved: false,
            target_moved: false,
            weight: Ordering::Equal,
            is_flanked_gun: false,
        }
    }

    /// One unit's attack on a gun or a vehicle, as it is at `place`.
    pub fn between(
        table: &Table,
        charts: &Charts,
        moves: &Query<&Moved>,
        firer: &Body,
        weight: Weight,
        target: Troop,
        place: &Target,
    ) -> Self {
        let aspect = place.pose.aspect_from(firer.centre());
        let facing = match aspect {
            _ if target.arm == Arm::Gun => Facing::Artillery,
            _ if !target.is_armoured() => Facing::Unarmoured,
            Aspect::Front => Facing::Front,
            Aspect::Flank => Facing::Side,
            Aspect::Rear => Facing::Rear,
        };
        let covers = covers(table, charts, target, place, firer.centre());
        Self {
            target: facing,
            in_cover: covers.iter().filter(|cover| cover.shelters()).count() * 2 >= covers.len().max(1),
            firer_moved: moves.contains(firer.entity),
            target_moved: moves.contains(target.entity),
            weight: weight.cmp(&target.piece_type().map_or(weight, |piece| piece.weight)),
            is_flanked_gun: facing == Facing::Artillery && aspect != Aspect::Front,
        }
    }

    /// Its row's name, and the row.
    pub fn row(self, chart: &Armour) -> (&'static str, ArmourRow) {
        match self.target {
            Facing::Unarmoured => ("Unarmoured vehicle", chart.unarmoured),
            Facing::Front => ("Front armour", chart.front),
            Facing::Side => ("Side armour", chart.side),
            Facing::Rear => ("Rear armour", chart.rear),
            Facing::Artillery => ("Artillery", chart.artillery),
            Facing::Structure => ("Wall or house", chart.structure),
        }
    }

    pub fn modifiers(self, chart: &Armour) -> Vec<Modifier> {
        let all = [
            (self.in_cover, "Target in cover", chart.cover),
            (self.firer_moved, "Firer moved", chart.moved),
            (self.target_moved, "Target moved", chart.moved),
            (self.weight.is_gt(), "Attacker heavier", chart.heavier),
            (self.weight.is_lt(), "Attacker lighter", chart.lighter),
            (self.is_flanked_gun, "Gun shot from side or rear", chart.flanked_gun),
        ];
        let applying = all.into_iter().filter(|(applies, ..)| *applies);
        applying.map(|(_, label, amount)| Modifier::new(label, amount.into())).collect()
    }

    /// The highest face that hits. The modified roll must be strictly under the score, and a natural 1 always hits.
    pub fn needed(self, chart: &Armour) -> u8 {
        let (_, row) = self.row(chart);
        (i32::from(row.under) - 1 - Modifier::total(&self.modifiers(chart))).clamp(1, D10.into()) as u8
    }

    pub fn chance(self, chart: &Armour) -> f64 {
        f64::from(self.needed(chart)) / f64::from(D10)
    }

    pub fn throw(self, chart: &Armour) -> Throw {
        let (name, row) = self.row(chart);
        let throw = Throw::new(format!("{name}, under {}", row.under), 1, D10);
        throw.at_most(self.needed(chart), "hits").hoped_for(Purpose::Fire).modified(self.modifiers(chart))
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(attack);
}

/// Vehicles are always shot at on this table, and guns when it is Agua Nada's artillery that fires.
pub fn applies(firer: Troop, target: &Body) -> bool {
    let duels_with_guns = firer.is_armed_with(WeaponKind::Artillery) && firer.game() == Game::AguaNada;
    target.arm == Arm::Vehicle || target.arm == Arm::Gun && duels_with_guns
}

fn attack(attack: On<ArmourAttack>, table: Table, charts: Res<Charts>, mut commands: RuleCommands) {
    let chart = &charts.armour;
    let roll = commands.roll(attack.firer, attack.shot.throw(chart));
    let is_hit = roll.succeeded();
    commands.log(&ArmourAttacked { attack: &attack, roll, chance: attack.shot.chance(chart) });
    reveal(&table, &mut commands, table.unit(attack.firer));
    if !is_hit {
        return;
    }

    let target = table.unit(attack.target);
    if attack.shot.target == Facing::Artillery {
        return dice_for_lives(&mut commands, target, &[], &target.men, chart.gunner_dies_from, Harm::COUNTER_BATTERY);
    }
    let (_, row) = attack.shot.row(chart);
    let cause = if matches!(attack.means, Means::ByHand) { LossCause::Melee } else { LossCause::Fire };
    commands.trigger(Damaged { unit: target.id, cards: row.cards, cause });
}
