//! The table at one moment, copied from its components. Every measurement is a function of this.

use std::ops::Deref;
use std::sync::Arc;

use adelante_engine::{Clock, Ground, Terrain, UnitId};
use bevy_ecs::system::SystemParam;

use super::field::Field;
use super::objectives::Control;
use super::prelude::*;
use super::roster::{Gathered, Roster, Troops};
use super::shots::Shots;
use super::ways::Ways;

/// A rule set's own record of a unit, which holds its [`Body`].
pub trait Mustered: Deref<Target = Body> + Send + Sync + 'static {}

impl<T: Deref<Target = Body> + Send + Sync + 'static> Mustered for T {}

/// The few lengths that a rule set's charts give to the shared measurements.
#[derive(Clone, Copy, Debug)]
pub struct Drill {
    /// How far from the enemy a unit must stay unless it charges.
    pub keep_off: Inches,
    /// How near things must be to count as touching.
    pub contact: Inches,
    /// How near a wall a figure must be for it to cover him.
    pub behind_wall: Inches,
    /// The space between bases in open order, and in skirmish order.
    pub spacing: [Inches; 2],
}

#[derive(Clone)]
pub struct Board<T> {
    pub field: Field,
    pub ground: Arc<Ground>,
    pub ways: Ways,
    pub shots: Shots<T>,
    pub turn: u32,
    pub control: Control,
    pub drill: Drill,
    pub troops: Troops<T>,
    /// The centre and radius of each patch of burning ground.
    pub fires: Vec<(Point, Inches)>,
    /// Ground that one side's routes must go round, such as a town that its enemy holds.
    pub barred: Vec<(SideId, adelante_engine::FeatureId)>,
}

/// Read-only access to the parts of a battle that every rule set has.
#[derive(SystemParam)]
pub struct Surveyor<'w, 's, T: Mustered> {
    roster: Roster<'w, 's, T>,
    shots: Res<'w, Shots<T>>,
    field: Res<'w, Field>,
    terrain: Res<'w, Terrain>,
    ways: Res<'w, Ways>,
    clock: Res<'w, Clock>,
    control: Res<'w, Control>,
}

pub fn plugin<T: Mustered>(world: &mut World) {
    world.init_resource::<Gathered<T>>();
    world.init_resource::<Shots<T>>();
}

impl<T: Mustered> Surveyor<'_, '_, T> {
    pub fn ground(&self) -> &Ground {
        &self.terrain.0
    }

    /// `gather` is called only for the units that have changed since the last survey.
    pub fn board(&self, drill: Drill, gather: impl Fn(Entity) -> Option<T>) -> Board<T> {
        Board {
            field: self.field.clone(),
            ground: self.terrain.0.clone(),
            ways: self.ways.clone(),
            shots: self.shots.clone(),
            turn: self.clock.turn,
            control: self.control.clone(),
            drill,
            troops: self.roster.troops(gather),
            fires: Vec::new(),
            barred: Vec::new(),
        }
    }
}

/// A query's items in an order of our own, since a query's order depends on its world's history.
pub fn sorted<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut all = Vec::from_iter(items);
    all.sort_by_key(key);
    all
}

impl<T: Mustered> Board<T> {
    /// A unit that the rules themselves have named.
    pub fn troop(&self, id: UnitId) -> &T {
        self.troops.get(id).expect("the rules name only units that exist")
    }

    /// The unit that an order names, which may not exist.
    pub fn named_in(&self, order: &Order) -> Result<&T, Refusal> {
        self.troops.get(order.unit()?).ok_or_else(|| "There is no such unit.".into())
    }

    pub fn army(&self, side: SideId) -> impl Iterator<Item = &T> {
        self.troops.iter().filter(move |troop| troop.side == side)
    }

    /// The other side's manned units on the table.
    pub fn enemies_of(&self, side: SideId) -> impl Iterator<Item = &T> {
        self.army(side.enemy()).filter(|troop| troop.is_present())
    }

    pub fn nearest_enemy(&self, side: SideId, point: Point) -> Option<&T> {
        min_by_score(self.enemies_of(side), |enemy| enemy.gap_to_point(point))
    }

    /// The gun that a vehicle is towing.
    pub fn tow_of(&self, vehicle: &Body) -> Option<&T> {
        (vehicle.arm() == Arm::Vehicle).then(|| self.troops.iter().find(|gun| gun.towed_by == Some(vehicle.id)))?
    }

    pub fn side_name(&self, side: SideId) -> &str {
        &self.field.side(side).name
    }
}
