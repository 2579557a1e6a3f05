//! Who may fire at whom, and how far.

use adelante_engine::Threat;
use adelante_tabletop::sight::aim::{Aim, Arms, firing_ranks};
use adelante_tabletop::sight::shot_cache::ShotCache;
use adelante_tabletop::sight::target::Target;

use crate::charts::Fraction;
use crate::rules::prelude::*;

/// How far beyond its range a unit looks for targets, so that the rough search misses none.
const SEARCH_MARGIN: Inches = 1.0;

pub enum CannotFire {
    OwnSide,
    NobodyThere,
    /// Shaken troops fire only at an enemy this near, or at one who has just attacked them.
    OnlyInSelfDefence {
        near: Inches,
    },
    NoWeapon,
    NotOnTable,
    NoShot,
    NoDice,
    NoWall,
}

/// Answers who can fire at whom, and with what dice.
#[derive(SystemParam)]
pub struct Gunnery<'w, 's> {
    pub(super) charts: Res<'w, Charts>,
    pub(super) profiles: Profiles<'w, 's>,
    pub(super) nerves: Nerves<'w, 's>,
    pub(super) turns: PerUnit<'w, 's, ThisTurn>,
    pub(super) unloaded: Marked<'w, 's, Unloaded>,
    pub(super) aimed: Marked<'w, 's, Aimed>,
    pub(super) has_fired: Marked<'w, 's, HasFired>,
    under_rally_order: Marked<'w, 's, RallyOrder>,
    attacks: PerUnit<'w, 's, AttackedBy>,
}

impl Gunnery<'_, '_> {
    /// Armed, and not limbered.
    pub fn has_weapon_out(&self, unit: &Body) -> bool {
        self.profiles.is_armed(unit) && !self.profiles.is_hitched(unit)
    }

    pub fn may_fire(&self, unit: &Body) -> bool {
        self.has_shot_ready(unit) && self.nerves.of(unit) < Nerve::Broken
    }

    /// Broken troops may do this, and routed ones never fire.
    pub fn may_fire_at_charger(&self, unit: &Body) -> bool {
        self.has_shot_ready(unit) && self.nerves.of(unit) < Nerve::Routed
    }

    fn has_shot_ready(&self, unit: &Body) -> bool {
        self.has_weapon_out(unit)
            && !self.under_rally_order.includes(unit)
            && !self.unloaded.includes(unit)
            && self.turns.of(unit).shots < self.charts.fire.shots_a_turn
    }

    /// As far as a unit can fire. A shaken one fires only to medium range.
    pub fn range(&self, table: &Table, unit: &Body) -> Inches {
        let Some(weapon) = self.profiles.weapon(unit) else { return 0.0 };
        let bands @ [_, medium, _] = self.charts.fire.bands;
        let last_band = weapon.dice.iter().rposition(|dice| *dice != Fraction::ZERO).map_or(0.0, |band| bands[band]);
        let range = if weapon.carries_further { table.ground.size.length().max(last_band) } else { last_band };
        if self.nerves.of(unit) > Nerve::Steady { range.min(medium) } else { range }
    }

    /// Leaders direct the fire, and add no dice to it.
    pub fn arms(&self, table: &Table, unit: &Body) -> Arms<()> {
        let range = self.range(table, unit);
        let men = firing_ranks(unit).filter(|man| !man.is_leader && unit.piece.is_none());
        Arms {
            shooters: unit.piece.iter().chain(men).map(|man| (man.base, range, ())).collect(),
            half_arc: Some(self.charts.fire.arc),
            to_a_face: self.charts.fire.figures_a_face.into(),
        }
    }

    pub(super) fn allow(&self, table: &Table, firer: &Body, target: &Body) -> Result<(), CannotFire> {
        let near = self.charts.fire.self_defence_near;
        if target.side == firer.side {
            Err(CannotFire::OwnSide)
        } else if !target.is_present() {
            Err(CannotFire::NobodyThere)
        } else if self.nerves.of(firer) > Nerve::Steady && !self.is_self_defence(table, firer, target) {
            Err(CannotFire::OnlyInSelfDefence { near })
        } else {
            Ok(())
        }
    }

    fn is_self_defence(&self, table: &Table, firer: &Body, target: &Body) -> bool {
        let AttackedBy(attacks) = self.attacks.of(firer);
        let has_just_attacked =
            attacks.iter().any(|(attacker, turn)| *attacker == target.id && turn + 1 >= table.turn());
        has_just_attacked || firer.is_near(&table.ground, self.charts.fire.self_defence_near, target)
    }

    pub(super) fn targets(&self, table: &Table, shots: &ShotCache, firer: &Body) -> Vec<UnitId> {
        let arms = self.arms(table, firer);
        let mut targets = Vec::new();
        for enemy in table.enemies_near(firer.side, firer.extent(&table.ground).grown(arms.range() + SEARCH_MARGIN)) {
            let measure = || {
                Target::standing(table, enemy)
                    .is_some_and(|target| Aim::new(table, firer, &target, arms.clone()).is_possible())
            };
            if self.allow(table, firer, enemy).is_ok()
                && shots.has_shot(table, firer, enemy, || table.between(firer, enemy), measure)
            {
                targets.push(enemy.id);
            }
        }
        targets
    }
}

/// Who could fire on a unit if it stood on some bases. An empty weapon is a threat too, since one point reloads it.
pub fn threats((In(unit), InRef(bases)): (In<UnitId>, InRef<[Base]>), table: Table, gunnery: Gunnery) -> Vec<Threat> {
    let Some(moved) = table.unit(unit).standing_on(&table.ground, bases) else { return Vec::new() };
    let Some(target) = Target::standing(&table, &moved) else { return Vec::new() };
    let mut threats = Vec::new();
    for firer in table.enemies_of(moved.side) {
        let can_fire = gunnery.has_weapon_out(firer) && gunnery.nerves.of(firer) < Nerve::Broken;
        if can_fire && gunnery.allow(&table, firer, &moved).is_ok() {
            threats.extend(Aim::new(&table, firer, &target, gunnery.arms(&table, firer)).threat());
        }
    }
    threats
}
