//! Cover, target classes and spotting.

use adelante_engine::{Ground, Modifier, WallKind};

use super::aim::{Quarry, sees};
use crate::sword::charts::{Fire, WeaponKind};
use crate::sword::movement::{Surface, surface_at};
use crate::sword::prelude::*;

/// What shelters one figure from one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cover {
    None,
    /// In a riverbed, but shot at along it.
    Enfiladed,
    Rough,
    Wood,
    Wall(WallKind),
    /// A levelled house, which counts as a short wall.
    Rubble,
    /// Counts as works.
    Riverbed,
    House,
}

impl Cover {
    /// The kind of wall that it counts as.
    pub fn wall(self) -> Option<WallKind> {
        match self {
            Self::Wall(kind) => Some(kind),
            Self::Rubble => Some(WallKind::Short),
            Self::Riverbed => Some(WallKind::Works),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "in the open",
            Self::Enfiladed => "enfiladed in the riverbed",
            Self::Rough => "in rough ground",
            Self::Wood => "in a wood",
            Self::Wall(WallKind::Short) => "behind a short wall",
            Self::Wall(WallKind::Barricade) => "behind a barricade",
            Self::Wall(WallKind::Works) => "behind works",
            Self::Wall(_) => "behind a tall wall",
            Self::Rubble => "in rubble",
            Self::Riverbed => "in the riverbed",
            Self::House => "in a house",
        }
    }

    pub fn shelters(self) -> bool {
        !matches!(self, Self::None | Self::Enfiladed)
    }

    fn conceals(self) -> bool {
        matches!(self, Self::House | Self::Wood | Self::Wall(WallKind::Tall))
    }

    fn of(ground: &Ground, chart: &Fire, body: &Base, from: Point) -> Self {
        let line = Segment::new(from, body.at());
        let walls = ground.walls.iter().filter(|wall| within(wall.gap_to(body), chart.behind_wall));
        let crossed = walls.filter(|wall| wall.line.crossing(line).is_some()).map(|wall| wall.kind).max();
        let is_in = |kind| ground.features.iter().any(|f| f.kind == kind && f.outline.contains(body.at()));
        match (crossed, surface_at(ground, body.at())) {
            (Some(kind), _) => Self::Wall(kind),
            (_, Surface::Riverbed(_)) => {
                let course = ground.find(TerrainKind::Riverbed, body.at()).and_then(|bed| bed.line());
                let along = course.map(|course| course.nearest(body.at()).facing.or_reversed_towards(line.heading()));
                let is_enfilade = along.is_some_and(|along| along.is_within(chart.enfilade_arc, line.heading()));
                if is_enfilade { Self::Enfiladed } else { Self::Riverbed }
            }
            _ if is_in(TerrainKind::House) => Self::Rubble,
            _ if is_in(TerrainKind::Wood) => Self::Wood,
            (_, Surface::Bad) => Self::Rough,
            _ => Self::None,
        }
    }
}

/// Each figure's cover against an attack from one point.
pub fn covers(table: &Table, quarry: &Quarry, from: Point) -> Vec<Cover> {
    if quarry.house.is_some() {
        return vec![Cover::House];
    }
    quarry.bodies.iter().map(|body| Cover::of(&table.ground, &table.charts.fire, body, from)).collect()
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

    fn of(chart: &Fire, target: &Troop, cover: Cover, kind: WeaponKind) -> Self {
        let (column, bonus) = match (cover.wall(), cover, kind) {
            (Some(_), _, WeaponKind::Artillery) | (_, Cover::House, _) => (3, None),
            (Some(wall), _, WeaponKind::MachineGun) => (1, Some(chart.wall(wall).machine_guns)),
            (Some(wall), ..) => (1, Some(chart.wall(wall).small_arms)),
            (_, Cover::Rough | Cover::Wood, _) => (2, None),
            _ => (usize::from(!target.formation.is_close_order()), None),
        };
        let reason = match target.formation {
            _ if cover.shelters() => cover.name().to_owned(),
            Formation::Line | Formation::Column => format!("close order {}", cover.name()),
            Formation::Crew => format!("gunners {}", cover.name()),
            Formation::Skirmish | Formation::Mob => format!("open order {}", cover.name()),
        };
        Self { column, reason, wall: bonus.map(|bonus| Modifier::new(cover.name(), bonus.into())) }
    }

    /// The best that at least half of the target's figures enjoy.
    pub fn judge(table: &Table, target: &Troop, quarry: &Quarry, from: Point, kind: WeaponKind, row: [u8; 4]) -> Self {
        let prone = target.is_prone().then(|| Self { column: 2, reason: "prone".into(), wall: None });
        let class_of = |cover| Self::of(&table.charts.fire, target, cover, kind);
        let mut classes: Vec<Self> = covers(table, quarry, from).into_iter().map(class_of).collect();
        classes.sort_by_key(|class| class.needed(row));
        let majority =
            classes.get(classes.len().saturating_sub(1) / 2).cloned().unwrap_or_else(|| class_of(Cover::None));
        prone.filter(|prone| prone.needed(row) < majority.needed(row)).unwrap_or(majority)
    }
}

/// A still, silent unit that is nearly all hidden cannot be shot until someone has come close enough to spot it.
pub fn check_spotted(table: &Table, firer: &Troop, target: &Troop, quarry: &Quarry) -> Result<(), Refusal> {
    let chart = &table.charts.fire;
    let is_hidden = || {
        let covers = covers(table, quarry, firer.centre());
        covers.iter().filter(|cover| cover.conceals()).count() * 100 >= covers.len() * usize::from(chart.hidden_percent)
    };
    let is_watched =
        || table.army(firer.side).any(|own| own.is_steady() && sees(table, own, quarry, chart.spotting_range));
    if target.is.revealed || !is_hidden() || is_watched() {
        return Ok(());
    }
    Err(format!(
        "Not spotted: it lies hidden until it moves or fires, or you come within {}.",
        inches(chart.spotting_range)
    )
    .into())
}
