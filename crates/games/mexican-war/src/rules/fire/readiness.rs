//! What keeps a unit from firing at anything this turn.

use crate::rules::prelude::*;

pub enum Silenced {
    OutOfBattle,
    Unarmed,
    FallingBack,
    HasCharged,
    Limbered,
    HasMoved,
}

/// Answers who may fire, targets aside.
#[derive(SystemParam)]
pub struct Readiness<'w, 's> {
    charts: Res<'w, Charts>,
    profiles: Profiles<'w, 's>,
    units: Query<'w, 's, (Has<FallingBack>, Has<HasCharged>, Has<Hitched>, Has<HasMoved>)>,
}

impl Readiness<'_, '_> {
    pub fn allow_fire(&self, unit: &Body) -> Result<(), Silenced> {
        let (is_falling_back, has_charged, is_hitched, has_moved) = self.units.get(unit.entity).unwrap_or_default();
        if !unit.is_present() {
            Err(Silenced::OutOfBattle)
        } else if self.profiles.of(unit).weapon.is_none() {
            Err(Silenced::Unarmed)
        } else if is_falling_back {
            Err(Silenced::FallingBack)
        } else if has_charged {
            Err(Silenced::HasCharged)
        } else if is_hitched {
            Err(Silenced::Limbered)
        } else if has_moved && self.must_move_or_fire(unit) {
            Err(Silenced::HasMoved)
        } else {
            Ok(())
        }
    }

    /// Whether it is a gun of an army whose guns cannot do both in a turn.
    pub fn must_move_or_fire(&self, unit: &Body) -> bool {
        unit.arm == Arm::Gun && !self.charts.army(self.profiles.of(unit).nation).guns_move_and_fire
    }

    pub fn would_lose_shot_by_moving(&self, unit: &Body) -> bool {
        let (.., has_moved) = self.units.get(unit.entity).unwrap_or_default();
        self.must_move_or_fire(unit) && !has_moved
    }
}
