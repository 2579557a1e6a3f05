//! Why a unit of the waiting side has no choices.

use adelante_tabletop::text::fire::why_no_target;
use bevy_ecs::prelude::Has;
use bevy_ecs::system::SystemParam;

use super::fire::why_silent;
use super::prelude::*;
use crate::components::{Declared, FallingBack, HasMoved, StaysPut};
use crate::rules::brigades::Brigades;
use crate::rules::combat::charge::Charges;
use crate::rules::fire::{Gunnery, Readiness, Salvo};
use crate::rules::sequence::Stage;

#[derive(SystemParam)]
pub struct IdleReasons<'w, 's> {
    stage: Res<'w, Stage>,
    brigades: Brigades<'w, 's>,
    names: Names<'w>,
    profiles: Profiles<'w, 's>,
    gunnery: Gunnery<'w, 's>,
    charges: Charges<'w, 's>,
    readiness: Readiness<'w, 's>,
    movers: Query<'w, 's, (Has<FallingBack>, Has<StaysPut>, Has<HasMoved>)>,
    declared: Query<'w, 's, &'static Declared>,
}

impl IdleReasons<'_, '_> {
    pub fn of(&self, table: &Table, unit: &Body) -> Option<String> {
        match *self.stage {
            Stage::Movement(brigade) if self.brigades.get(brigade).side == unit.side => {
                Some(self.in_movement(unit).into())
            }
            Stage::Declare(salvo, side) if side == unit.side => Some(self.in_fire(table, unit, salvo)),
            _ => None,
        }
    }

    fn in_movement(&self, unit: &Body) -> &'static str {
        let (is_falling_back, stays_put, has_moved) = self.movers.get(unit.entity).unwrap_or_default();
        if !unit.is_present() {
            "It is out of the battle."
        } else if is_falling_back {
            "It is falling back, and takes no orders until it rallies."
        } else if stays_put {
            "It failed its roll, and stays put this turn."
        } else if has_moved {
            "It has moved this turn."
        } else if self.charges.is_charged(unit) {
            "It has been charged, and must stand."
        } else {
            "It moves on its own brigade's card."
        }
    }

    fn in_fire(&self, table: &Table, unit: &Body, salvo: Salvo) -> String {
        if let Err(reason) = self.readiness.allow_fire(unit) {
            return why_silent(reason).into();
        }
        match (salvo, Salvo::of(unit)) {
            (Salvo::Artillery, Salvo::SmallArms) => "Small arms fire after the guns.".into(),
            (Salvo::SmallArms, Salvo::Artillery) => "The guns have had their phase.".into(),
            _ if self.declared.contains(unit.entity) => "It has its orders for this phase.".into(),
            _ => {
                let enemies = table.enemies_of(unit.side).filter(|enemy| !self.profiles.is_officer(enemy));
                why_no_target(&self.names, unit, enemies, |enemy| self.gunnery.measure(table, unit, enemy).err())
            }
        }
    }
}
