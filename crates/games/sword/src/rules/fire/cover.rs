//! Cover, and the class of target that it makes.

use std::cmp::Reverse;

use adelante_tabletop::sight::cover::{self, Cover, majority};
use adelante_tabletop::sight::target::Target;

use crate::charts::{D20, Fire, Game, WeaponKind};
use crate::rules::prelude::*;

// The columns of a weapon's row, from class I to class IV.
const CLOSE_ORDER: usize = 0;
pub const OPEN_ORDER: usize = 1;
const SOFT_COVER: usize = 2;
const HARD_COVER: usize = 3;

/// Each figure's cover against an attack from one point. A crew that moves its own gun shares the gun's.
pub fn covers(table: &Table, charts: &Charts, troop: Troop, place: &Target, from: Point) -> Vec<Cover> {
    let arc = charts.fire.enfilade_arc;
    match place.marks.first() {
        Some(gun) if troop.moves_by_hand() => {
            cover::covers(table, &Target { bodies: vec![*gun], ..place.clone() }, from, arc)
        }
        _ => cover::covers(table, place, from, arc),
    }
}

/// How hard a unit is to hit with a D20.
#[derive(Clone, Copy, Debug)]
pub struct TargetClass {
    /// From 0 for class I to 3 for class IV.
    pub column: usize,
    pub reason: Reason,
    /// What a wall adds to the roll.
    wall: Option<i8>,
}

#[derive(Clone, Copy, Debug)]
pub enum Reason {
    Prone,
    Standing(Formation, Cover),
}

impl TargetClass {
    /// The best that at least half of the target's figures enjoy, against a weapon with this row.
    pub fn judge(
        table: &Table,
        charts: &Charts,
        firer: Troop,
        target: Troop,
        place: &Target,
        kind: WeaponKind,
        row: [u8; 4],
    ) -> Self {
        let class_of = |cover| Self::of(&charts.fire, firer.game(), target.formation, cover, kind);
        let classes = covers(table, charts, target, place, firer.centre()).into_iter().map(class_of).collect();
        let standing = majority(classes, |class: &Self| class.worth(row)).unwrap_or_else(|| class_of(Cover::None));
        let prone = Self { column: SOFT_COVER, reason: Reason::Prone, wall: None };
        if target.is_prone && prone.worth(row) > standing.worth(row) { prone } else { standing }
    }

    /// The highest D20 that hits, on a weapon's row. A natural 1 always does.
    pub fn needed(self, row: [u8; 4]) -> u8 {
        (i32::from(row[self.column]) - i32::from(self.wall.unwrap_or(0))).clamp(1, D20.into()) as u8
    }

    pub fn wall_modifier(self) -> Option<Modifier> {
        let Reason::Standing(_, cover) = self.reason else { return None };
        Some(Modifier::new(cover.name(), self.wall?.into()).under(Rule::Cover))
    }

    /// Higher is harder to hit. A row may have one score for two classes, which a leader's pistol still tells apart.
    fn worth(self, row: [u8; 4]) -> (Reverse<u8>, bool, usize) {
        (Reverse(self.needed(row)), self.wall.is_some(), self.column)
    }

    fn of(chart: &Fire, game: Game, formation: Formation, cover: Cover, kind: WeaponKind) -> Self {
        let (column, wall) = match (cover.wall(), cover, kind) {
            (Some(_), ..) if game == Game::Mexico => (HARD_COVER, None),
            (Some(_), _, WeaponKind::Artillery) | (_, Cover::House, _) => (HARD_COVER, None),
            (Some(wall), _, WeaponKind::MachineGun) => (OPEN_ORDER, Some(chart.wall(wall).machine_guns)),
            (Some(wall), ..) => (OPEN_ORDER, Some(chart.wall(wall).small_arms)),
            (_, Cover::Rough(_) | Cover::Wood, _) => (SOFT_COVER, None),
            _ if formation.is_close_order() => (CLOSE_ORDER, None),
            _ => (OPEN_ORDER, None),
        };
        Self { column, reason: Reason::Standing(formation, cover), wall }
    }
}
