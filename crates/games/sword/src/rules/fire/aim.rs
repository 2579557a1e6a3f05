//! The weapons that a unit can bring to bear, and their arcs.

use adelante_tabletop::charts::look_up;
use adelante_tabletop::sight::aim::{self, Aim, Arms, firing_ranks};
use adelante_tabletop::sight::shot_cache::ShotCache;
use adelante_tabletop::sight::target::Target;

use crate::charts::Weapon;
use crate::rules::prelude::*;

/// One shooter's weapon and dice.
#[derive(Clone, Copy, Debug)]
pub struct Armed<'a> {
    pub weapon: &'a Weapon,
    pub dice: usize,
}

pub type LineOfFire<'a> = aim::LineOfFire<Armed<'a>>;

/// Answers what a unit can fire, and at whom.
#[derive(SystemParam)]
pub struct Gunnery<'w, 's> {
    pub charts: Res<'w, Charts>,
    pub profiles: Profiles<'w, 's>,
    pub carriers: Carriers<'w, 's>,
    pub(super) moves: Query<'w, 's, &'static Moved>,
    pub(super) backed: Marked<'w, 's, Backed>,
    pub(super) revealed: Marked<'w, 's, Revealed>,
    pub(super) cache: Res<'w, ShotCache>,
}

impl Gunnery<'_, '_> {
    pub(super) fn aim<'a>(&'a self, table: &'a Table, firer: Troop<'a>, target: &'a Target) -> Aim<'a, Armed<'a>> {
        Aim::new(table, firer.body, target, self.arms(firer))
    }

    /// The way that a unit went this turn, if it moved.
    pub fn path_of(&self, unit: &Body) -> Option<&Path> {
        self.moves.get(unit.entity).ok().map(|moved| &moved.0)
    }

    /// A turret fires all round; so do a garrison and a square, but each man through his own face.
    pub fn arms<'a>(&'a self, troop: Troop<'a>) -> Arms<Armed<'a>> {
        let chart = &self.charts.fire;
        let half_arc = if troop.arm == Arm::Vehicle {
            None
        } else if troop.house.is_some() || troop.formation == Formation::Square {
            Some(chart.garrison_arc)
        } else {
            Some(chart.arc)
        };
        let to_a_face = if troop.piece.is_some() { 1 } else { chart.figures_a_face.into() };
        Arms { shooters: self.shooters(troop), half_arc, to_a_face }
    }

    fn shooters<'a>(&'a self, troop: Troop<'a>) -> Vec<(Option<Base>, Inches, Armed<'a>)> {
        let Some(weapon) = troop.weapon() else { return Vec::new() };
        let shooter = |base, weapon: &'a Weapon, men: usize| {
            (base, weapon.range(), Armed { weapon, dice: men * usize::from(weapon.dice) })
        };

        if let Some((piece, gunners)) = troop.piece.zip(troop.gunners()) {
            return if gunners > 0 { vec![shooter(piece.base, weapon, gunners)] } else { Vec::new() };
        }
        let pistol =
            look_up("weapon", &self.charts.weapons, &self.charts.fire.leader_weapon).map_or(weapon, |(_, row)| row);
        let firers = firing_ranks(troop.body).filter(|man| !self.carriers.includes(man));
        firers.map(|man| shooter(man.base, if man.is_leader { pistol } else { weapon }, 1)).collect()
    }
}
