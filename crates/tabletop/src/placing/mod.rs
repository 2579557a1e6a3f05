//! Standing a unit on the table: one connected body, on ground that each figure could reach, and clear of other units.

pub mod closing_up;
pub mod footing;
mod huddle;
mod layout;
mod nearby;
mod obstacle;
pub mod refit;
mod site;
mod surroundings;

use adelante_engine::components::{FigurePosition, Position};
use adelante_engine::{Feature, FeatureId, Form, Mark, SideId, TerrainKind, UnitId};
use adelante_geometry::formation::{Slot, fill_room};
use adelante_geometry::{Base, Inches, Path, Point, Pose, min_by_score};
use bevy_ecs::prelude::*;
pub use nearby::{placings_near, stand_near};
pub use obstacle::Obstacle;
pub use site::MAX_EXTRA_GAP;
use site::Site;
pub use surroundings::obstacle_at;

use crate::components::{Arm, AtWall, Formation, Frontage, Garrison, Hiding, Queued, Trail};
use crate::table::{Body, Table, box_round};
use crate::terrain::going::{Surface, is_in_mountains};

/// How much of the ground behind it a unit remembers.
const TRAIL_KEPT: Inches = 16.0;
/// How many concessions it counts as, to stay in column when another formation was asked for.
const STAYING_IN_COLUMN: usize = 2;

/// Where and how a unit is asked to stand.
#[derive(Clone, Debug)]
pub struct Stance {
    pub front: Pose,
    pub formation: Formation,
    /// How many are to stand abreast, if that is to change.
    pub frontage: Option<u32>,
    /// The way it came, which a column or a towed gun follows.
    pub trail: Option<Path>,
    pub nearness: Nearness,
}

/// How near to the enemy a unit may stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nearness {
    KeepsOff,
    /// Right up against this unit, and clear of the rest.
    Charges(UnitId),
    /// Right up against anyone.
    Desperate,
}

impl Stance {
    pub fn at(front: Pose, formation: Formation) -> Self {
        Self { front, formation, frontage: None, trail: None, nearness: Nearness::KeepsOff }
    }

    /// A stance that may be right up against the enemy.
    pub fn desperate(front: Pose, formation: Formation) -> Self {
        Self { nearness: Nearness::Desperate, ..Self::at(front, formation) }
    }
}

/// A unit's front is not the one that it was asked to take.
#[derive(Clone, Copy, Debug)]
pub struct Squeeze {
    /// How many stand abreast.
    pub files: usize,
    /// How many were meant to.
    pub wanted: usize,
    pub by: Obstacle,
}

/// A place for every base of a unit, and of any gun that it tows.
#[derive(Clone, Debug)]
pub struct Placing {
    unit: Entity,
    pub pose: Pose,
    pub formation: Formation,
    pub house: Option<FeatureId>,
    /// How far it is from the shape that was asked for: 0 if it has that shape.
    pub concessions: usize,
    pub squeeze: Option<Squeeze>,
    /// How near to the enemy it was allowed to stand, which tells an ordinary move from a charge or a retreat.
    pub nearness: Nearness,
    /// The hidden unit that it halts here at the sight of.
    pub sights: Option<UnitId>,
    /// The front that it was asked to take, which it takes again when there is room.
    frontage: Option<Frontage>,
    at_wall: Option<AtWall>,
    trail: Option<Path>,
    figures: Vec<(Entity, Slot)>,
    tow: Option<Box<Placing>>,
}

impl Placing {
    pub fn bases(&self) -> Vec<Base> {
        self.figures.iter().chain(self.tow.iter().flat_map(|tow| &tow.figures)).map(|(_, slot)| slot.base).collect()
    }

    /// The same places, under another formation's name.
    pub fn called(self, formation: Formation) -> Self {
        Self { formation, ..self }
    }

    /// The same places, for the unit that these figures have since become.
    pub fn for_unit(self, unit: Entity) -> Self {
        Self { unit, ..self }
    }

    /// Moves a copy of a unit's figures here, for measuring what would follow.
    pub fn apply_to(&self, body: &mut Body) {
        for man in body.piece.iter_mut().chain(&mut body.men) {
            if let Some((_, slot)) = self.figures.iter().find(|(figure, _)| *figure == man.entity) {
                man.base = Some(slot.base);
                man.rank = slot.rank;
            }
        }
        body.pose = Some(self.pose);
        body.house = self.house;
        body.formation = self.formation;
        body.frontage = self.frontage;
        body.at_wall = self.at_wall;
        body.bounds = box_round(body.bases());
    }

    /// The same places, on its side's map only.
    pub fn hiding(&self, side: SideId, moved_in: u32) -> Hiding {
        Hiding { side, pose: self.pose, formation: self.formation, house: self.house, bases: self.bases(), moved_in }
    }

    pub fn ghost(&self) -> Mark {
        Mark::Ghost(self.bases())
    }

    fn of(unit: &Body, pose: Pose, formation: Formation, slots: Vec<Slot>) -> Self {
        Self {
            unit: unit.entity,
            pose,
            formation,
            house: None,
            concessions: 0,
            squeeze: None,
            nearness: Nearness::KeepsOff,
            sights: None,
            frontage: None,
            at_wall: None,
            trail: None,
            figures: unit.piece.iter().chain(&unit.men).map(|man| man.entity).zip(slots).collect(),
            tow: None,
        }
    }
}

/// Puts a unit's figures where a placing says.
#[derive(Event)]
pub struct Relocated(pub Placing);

pub fn plugin(world: &mut World) {
    world.add_observer(relocate);
    refit::plugin(world);
}

fn relocate(relocated: On<Relocated>, mut commands: Commands) {
    for placing in std::iter::once(&relocated.0).chain(relocated.0.tow.as_deref()) {
        let mut unit = commands.entity(placing.unit);
        unit.insert((Position(placing.pose), placing.formation));
        unit.remove::<(Queued, Garrison, Trail, Frontage, AtWall)>();
        if let Some(house) = placing.house {
            unit.insert(Garrison(house));
        }
        if let Some(trail) = &placing.trail {
            unit.insert(Trail(trail.reversed().truncated(TRAIL_KEPT).reversed()));
        }
        if let Some(frontage) = placing.frontage {
            unit.insert(frontage);
        }
        if let Some(at_wall) = placing.at_wall {
            unit.insert(at_wall);
        }
        for (figure, slot) in &placing.figures {
            commands.entity(*figure).insert(FigurePosition { base: slot.base, rank: slot.rank });
        }
    }
}

/// The formation that a unit takes at a spot. A mountain pass keeps foot and horse in column.
pub fn formation_at(table: &Table, unit: &Body, asked: Formation, at: Point) -> Formation {
    if unit.is_body_of_men() && is_in_mountains(&table.ground, at) { Formation::Column } else { asked }
}

/// Fits a unit to the ground at a stance, changing its front if it must, or says what is in the way.
pub fn stand(table: &Table, unit: &Body, stance: &Stance) -> Result<Placing, Obstacle> {
    stand_conceding(table, unit, stance, usize::MAX)
}

/// The same, with at most so many [`Placing::concessions`].
pub fn stand_conceding(
    table: &Table,
    unit: &Body,
    stance: &Stance,
    max_concessions: usize,
) -> Result<Placing, Obstacle> {
    if let Some(house) = table.ground.find(TerrainKind::House, stance.front.at) {
        return garrison(table, unit, house, stance);
    }
    let obstacle = match Site::new(table, unit, stance).best_placing(max_concessions) {
        Ok(placing) => return Ok(placing),
        Err(obstacle) => obstacle,
    };
    // A column whose head is out of a mountain pass cannot deploy while its tail is still in.
    let is_leaving_pass = matches!(obstacle, Obstacle::Ground(Surface::Closed, _))
        && unit.formation == Formation::Column
        && stance.formation != Formation::Column;
    if !is_leaving_pass || max_concessions < STAYING_IN_COLUMN {
        return Err(obstacle);
    }
    let in_column = Stance { formation: Formation::Column, frontage: None, ..stance.clone() };
    let placing = Site::new(table, unit, &in_column).best_placing(0).map_err(|_| obstacle)?;
    Ok(Placing { concessions: STAYING_IN_COLUMN, ..placing })
}

/// Packs a unit in round a spot, in no particular shape, with every base where `is_wanted`.
pub fn stand_huddled(
    table: &Table,
    unit: &Body,
    stance: &Stance,
    is_wanted: impl Fn(&Base) -> bool,
) -> Option<Placing> {
    Site::new(table, unit, stance).huddled(is_wanted).ok()
}

fn garrison(table: &Table, unit: &Body, house: &Feature, stance: &Stance) -> Result<Placing, Obstacle> {
    let (Arm::Foot | Arm::MachineGun, &Form::Block { centre, length, width }) = (unit.arm, &house.form) else {
        return Err(Obstacle::HouseForFoot(house.id));
    };
    if let Some(other) = table
        .near_with_baggage(house.outline.bounds())
        .find(|other| other.house == Some(house.id) && other.id != unit.id)
    {
        return Err(Obstacle::Garrison(other.id));
    }
    if stance.nearness != Nearness::Desperate && table.bounds_of(unit).is_some_and(|it| !it.contains(centre.at)) {
        return Err(Obstacle::Bounds);
    }
    let sizes: Vec<_> = unit.piece.iter().chain(&unit.men).map(|man| man.size).collect();
    let largest = min_by_score(&sizes, |size| -size.reach()).ok_or(Obstacle::NoRoom)?;
    let mut slots = fill_room(centre, length, width, sizes.len(), *largest);
    slots.iter_mut().zip(&sizes).for_each(|(slot, size)| slot.base.size = *size);
    let placing = Placing::of(unit, Pose::new(centre.at, stance.front.facing), stance.formation, slots);
    Ok(Placing { house: Some(house.id), nearness: stance.nearness, ..placing })
}
