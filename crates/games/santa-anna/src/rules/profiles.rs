//! What kind of troops a unit is, and how it is equipped.

use super::prelude::*;
use crate::charts::Weapon;

#[derive(SystemParam)]
pub struct Profiles<'w, 's> {
    profiles: PerUnit<'w, 's, Profile>,
    hitched: Marked<'w, 's, Hitched>,
}

impl Profiles<'_, '_> {
    pub fn of(&self, unit: &Body) -> &Establishment {
        &self.profiles.of(unit).0
    }

    pub fn has(&self, unit: &Body, quality: Trait) -> bool {
        self.of(unit).traits.contains(&quality)
    }

    pub fn weapon(&self, unit: &Body) -> Option<&Weapon> {
        self.of(unit).weapon.as_ref()
    }

    pub fn is_hitched(&self, unit: &Body) -> bool {
        self.hitched.includes(unit)
    }

    /// Neither riding nor limbered.
    pub fn is_afoot(&self, unit: &Body) -> bool {
        unit.arm != Arm::Horse && !self.is_hitched(unit)
    }

    /// It has a weapon, and men to use it.
    pub fn is_armed(&self, unit: &Body) -> bool {
        self.weapon(unit).is_some() && !is_only_leaders(unit)
    }

    /// In line, column or square, or limbered.
    pub fn is_formed(&self, unit: &Body) -> bool {
        let is_in_ranks = unit.formation.is_close_order() && !is_only_leaders(unit);
        unit.house.is_none() && (is_in_ranks || self.is_hitched(unit))
    }

    pub fn can_climb(&self, unit: &Body) -> bool {
        self.has(unit, Trait::Ladders) && unit.arm == Arm::Foot
    }
}

pub fn rank_and_file(unit: &Body) -> impl Iterator<Item = &Man> {
    unit.men.iter().filter(|man| !man.is_leader)
}

/// Leaders who have no men, and serve no gun.
pub fn is_only_leaders(unit: &Body) -> bool {
    unit.is_body_of_men() && rank_and_file(unit).next().is_none()
}
