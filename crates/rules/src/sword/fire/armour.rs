//! Guns against armour: one D10, under a score that depends on the target and the face it shows.

use std::cmp::Ordering;

use adelante_engine::{Modifier, UnitId};
use adelante_geometry::Aspect;

use super::aim::LineOfFire;
use super::cover::covers;
use super::damage::Damaged;
use crate::sword::casualties::dice_for_lives;
use crate::sword::charts::{Armour, ArmourRow, Game, WeaponKind, Weight};
use crate::sword::prelude::*;
use crate::tabletop::hand::span;
use crate::tabletop::marks::shot_tag;
use crate::tabletop::quarry::Quarry;

pub fn plugin(world: &mut World) {
    world.add_observer(fire_at_armour);
}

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

impl ArmourShot {
    /// A shot with no modifiers.
    pub fn at(target: Facing) -> Self {
        let (in_cover, firer_moved, target_moved, is_flanked_gun) = Default::default();
        Self { target, in_cover, firer_moved, target_moved, weight: Ordering::Equal, is_flanked_gun }
    }

    /// One unit's attack on a gun or a vehicle.
    pub fn between(table: &Table, firer: &Troop, weight: Weight, target: &Troop, quarry: &Quarry) -> Self {
        let aspect = quarry.pose.aspect_from(firer.centre());
        let facing = match aspect {
            _ if target.arm() == Arm::Gun => Facing::Artillery,
            _ if !target.is_armoured() => Facing::Unarmoured,
            Aspect::Front => Facing::Front,
            Aspect::Flank => Facing::Side,
            Aspect::Rear => Facing::Rear,
        };
        let covers = covers(table, quarry, firer.centre());
        Self {
            target: facing,
            in_cover: covers.iter().filter(|cover| cover.shelters()).count() * 2 >= covers.len().max(1),
            firer_moved: firer.moved.is_some(),
            target_moved: target.moved.is_some(),
            weight: weight.cmp(&target.piece_type().map_or(weight, |piece| piece.weight)),
            is_flanked_gun: facing == Facing::Artillery && aspect != Aspect::Front,
        }
    }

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

    fn modifiers(self, chart: &Armour) -> Vec<Modifier> {
        let all = [
            (self.in_cover, "Target in cover", chart.cover),
            (self.firer_moved, "Firer moved", chart.moved),
            (self.target_moved, "Target moved", chart.moved),
            (self.weight.is_gt(), "Attacker heavier", chart.heavier),
            (self.weight.is_lt(), "Attacker lighter", chart.lighter),
            (self.is_flanked_gun, "Gun shot from side or rear", chart.flanked_gun),
        ];
        all.into_iter()
            .filter(|(applies, ..)| *applies)
            .map(|(_, label, amount)| Modifier::new(label, amount.into()))
            .collect()
    }

    /// The highest face that hits. The modified roll must be strictly under the score, and a natural 1 always hits.
    fn needed(self, chart: &Armour) -> u8 {
        (i32::from(self.row(chart).1.under) - 1 - Modifier::total(&self.modifiers(chart))).clamp(1, 10) as u8
    }

    pub fn chance(self, chart: &Armour) -> f64 {
        f64::from(self.needed(chart)) / 10.0
    }

    /// Adds the sum and the odds to a preview.
    pub fn explain(self, chart: &Armour, preview: &mut Preview) {
        let (name, row) = self.row(chart);
        preview.line(name, format!("under {}", row.under), Rule::Armour.key());
        for modifier in self.modifiers(chart) {
            preview.line(modifier.label, format!("{} to the roll", signed(modifier.amount)), Rule::Armour.key());
        }
        match self.target {
            Facing::Artillery => {
                preview.line("A hit kills each gunner on", span(chart.gunner_dies_from, 6), Rule::Armour.key())
            }
            Facing::Structure => {}
            _ => preview.line("A hit draws", counted(row.cards.into(), "damage card"), Rule::Damage.key()),
        }
        preview.line("One D10 hits on", span(1, self.needed(chart)), Rule::Armour.key());
        preview.odds = Some(Odds::new("A hit", self.chance(chart)));
    }

    pub fn roll(self, chart: &Armour, hand: &mut Hand) -> Roll {
        let (name, row) = self.row(chart);
        let label = format!("{name}, under {}", row.under);
        hand.roll_up_to(label, 1, 10, self.needed(chart), "hits").modified(self.modifiers(chart))
    }
}

/// Vehicles are always shot at on this table, and guns when it is Agua Nada's artillery that fires.
pub fn applies(firer: &Troop, target: &Troop) -> bool {
    let is_artillery = firer.weapon().is_some_and(|weapon| weapon.kind == WeaponKind::Artillery);
    target.arm() == Arm::Vehicle || target.arm() == Arm::Gun && is_artillery && firer.game() == Game::AguaNada
}

/// `shots` is never empty. However many figures fire, the unit makes one roll.
pub fn check(table: &Table, firer: &Troop, target: &Troop, quarry: &Quarry, shots: &[LineOfFire]) -> Checked {
    let nearest = min_by_score(shots, |shot| shot.range).unwrap_or(&shots[0]);
    let shot = ArmourShot::between(table, firer, nearest.with.weapon.weight, target, quarry);
    let mut preview = Preview::new(format!("Fire at {}", target.name));
    preview.line("Range", inches(nearest.range), Rule::Measuring.key());
    shot.explain(&table.charts.armour, &mut preview);
    preview.marks =
        vec![Mark::Shot(nearest.line), shot_tag(nearest.line, nearest.range, shot.chance(&table.charts.armour))];
    let passing = if quarry.is_in_passing { " in passing" } else { "" };
    let deed = format!("fired at {}{passing} ({})", target.name, inches(nearest.range));
    Checked::new(preview).then(ArmourAttack { firer: firer.id, target: target.id, shot, deed, line: nearest.line })
}

#[derive(Event)]
pub struct ArmourAttack {
    pub firer: UnitId,
    pub target: UnitId,
    pub shot: ArmourShot,
    /// What the attacker did, to follow its name.
    pub deed: String,
    pub line: Segment,
}

fn fire_at_armour(attack: On<ArmourAttack>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (chart, firer, target) = (&table.charts.armour, table.troop(attack.firer), table.troop(attack.target));
    let roll = attack.shot.roll(chart, &mut hand);
    let hits = roll.successes() as u32;
    let deed = format!("{}: {}", attack.deed, if hits > 0 { "a hit" } else { "a miss" });
    let fired =
        Happening::Fired { unit: firer.id, lines: vec![attack.line], hits, expected: attack.shot.chance(chart) };
    hand.tell(Rule::Armour.deed(firer, deed).rolling([roll]).showing(fired));
    super::reveal(&table, &mut hand, firer);
    match attack.shot.target {
        _ if hits == 0 => {}
        Facing::Artillery => dice_for_lives(&mut hand, target, &[], &target.men, chart.gunner_dies_from, Rule::Armour),
        _ => hand.commands.trigger(Damaged { unit: target.id, cards: attack.shot.row(chart).1.cards }),
    }
}
