//! Cover, and the class of target that it makes.

use std::cmp::Reverse;

use adelante_engine::Modifier;

use crate::sword::charts::{Fire, Game, WeaponKind};
use crate::sword::prelude::*;
use crate::tabletop::cover::{Cover, majority};
use crate::tabletop::quarry::Quarry;

/// Each figure's cover against an attack from one point. A crew that moves its own gun shares the gun's.
pub fn covers(table: &Table, quarry: &Quarry, from: Point) -> Vec<Cover> {
    let is_crew = quarry.unit.is_some_and(|unit| table.troop(unit).moves_by_hand());
    let gun = quarry.marks.first().filter(|_| is_crew).map(|gun| Quarry { bodies: vec![*gun], ..quarry.clone() });
    let quarry = gun.as_ref().unwrap_or(quarry);
    crate::tabletop::cover::covers(table, quarry, from, table.charts.fire.enfilade_arc)
}

/// How hard a unit is to hit with a D20.
#[derive(Clone, Debug)]
pub struct TargetClass {
    /// From 0 for class I to 3 for class IV.
    pub column: usize,
    pub reason: String,
    /// What a wall adds to the roll.
    pub wall: Option<Modifier>,
}

impl TargetClass {
    pub fn numeral(&self) -> &'static str {
        ["I", "II", "III", "IV"][self.column]
    }

    /// The highest D20 that hits, on a weapon's row. A natural 1 always does.
    pub fn needed(&self, row: [u8; 4]) -> u8 {
        (i32::from(row[self.column]) - self.wall.as_ref().map_or(0, |wall| wall.amount)).clamp(1, 20) as u8
    }

    /// Higher is harder to hit. A row may have one score for two classes, which a leader's pistol still tells apart.
    fn worth(&self, row: [u8; 4]) -> (Reverse<u8>, bool, usize) {
        (Reverse(self.needed(row)), self.wall.is_some(), self.column)
    }

    fn of(chart: &Fire, game: Game, target: &Troop, cover: Cover, kind: WeaponKind) -> Self {
        let (column, bonus) = match (cover.wall(), cover, kind) {
            (Some(_), ..) if game == Game::Mexico => (3, None),
            (Some(_), _, WeaponKind::Artillery) | (_, Cover::House, _) => (3, None),
            (Some(wall), _, WeaponKind::MachineGun) => (1, Some(chart.wall(wall).machine_guns)),
            (Some(wall), ..) => (1, Some(chart.wall(wall).small_arms)),
            (_, Cover::Rough | Cover::Wood, _) => (2, None),
            _ => (usize::from(!target.formation.is_close_order()), None),
        };
        let reason = match target.formation {
            _ if cover.shelters() => cover.name().to_owned(),
            Formation::Line | Formation::Column | Formation::Square => format!("close order {}", cover.name()),
            Formation::Crew => format!("gunners {}", cover.name()),
            Formation::Open | Formation::Skirmish | Formation::Mob => format!("open order {}", cover.name()),
        };
        Self { column, reason, wall: bonus.map(|bonus| Modifier::new(cover.name(), bonus.into()).under(Rule::Cover)) }
    }

    /// The best that at least half of the target's figures enjoy.
    pub fn judge(
        table: &Table,
        firer: &Troop,
        target: &Troop,
        quarry: &Quarry,
        kind: WeaponKind,
        row: [u8; 4],
    ) -> Self {
        let prone = target.is_prone.then(|| Self { column: 2, reason: "prone".into(), wall: None });
        let class_of = |cover| Self::of(&table.charts.fire, firer.game(), target, cover, kind);
        let classes: Vec<Self> = covers(table, quarry, firer.centre()).into_iter().map(class_of).collect();
        let majority = majority(classes, |class| class.worth(row)).unwrap_or_else(|| class_of(Cover::None));
        prone.filter(|prone| prone.worth(row) > majority.worth(row)).unwrap_or(majority)
    }
}
