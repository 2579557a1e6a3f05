//! One unit's shot: who bears, how many dice that gives, and whether the target is in cover.

use adelante_engine::Threat;
use adelante_tabletop::sight::aim::{Aim, Arms, firing_ranks};
use adelante_tabletop::sight::cover::{Cover, covers, majority};
use adelante_tabletop::sight::shot_cache::ShotCache;
use adelante_tabletop::sight::target::Target;
use adelante_tabletop::table::BOX_SLACK;

use super::{FireDice, Readiness, Row, Salvo};
use crate::rules::prelude::*;
use crate::rules::villages::is_in_village;

/// A shot as measured.
pub struct Shot {
    pub firer: UnitId,
    pub target: UnitId,
    pub dice: FireDice,
    pub lines: Vec<Segment>,
    pub range: Inches,
    pub load: Load,
    pub shelter: Option<Shelter>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Load {
    SmallArms,
    Canister,
    RoundShot,
    /// A howitzer's, which only a roof is cover from.
    Shell,
}

impl Load {
    /// A gun fires canister as far as that reaches, and shot or shell beyond.
    pub fn at(range: Inches, firer: &Profile) -> Self {
        match firer.gun() {
            Some(gun) if within(range, gun.canister) => Self::Canister,
            Some(gun) if gun.lobs_shells => Self::Shell,
            Some(_) => Self::RoundShot,
            None => Self::SmallArms,
        }
    }
}

/// What gives a target cover.
#[derive(Clone, Copy)]
pub enum Shelter {
    Ground(Cover),
    Village,
}

pub enum CannotFire {
    OwnSide,
    AtOfficer,
    NobodyThere,
    OutOfPhase,
}

/// Answers who can hit whom, and with how many dice.
#[derive(SystemParam)]
pub struct Gunnery<'w, 's> {
    charts: Res<'w, Charts>,
    cache: Res<'w, ShotCache>,
    profiles: Profiles<'w, 's>,
    strengths: Query<'w, 's, &'static Strength>,
}

impl Gunnery<'_, '_> {
    /// A gun, or each stand that is in a house or far enough forward.
    pub fn arms(&self, unit: &Body) -> Arms<()> {
        let mut firers = Vec::from_iter(&unit.piece);
        if unit.house.is_some() {
            firers.extend(&unit.men);
        } else if unit.piece.is_none() {
            firers.extend(firing_ranks(unit));
        }
        let range = self.profiles.of(unit).range();
        Arms {
            shooters: firers.into_iter().map(|firer| (firer.base, range, ())).collect(),
            half_arc: Some(self.charts.fire.arc),
            to_a_face: self.charts.fire.stands_a_face.into(),
        }
    }

    /// The enemy units that it has a shot at.
    pub fn targets<'a>(&'a self, table: &'a Table, firer: &'a Body) -> impl Iterator<Item = &'a Body> {
        let in_range = firer.extent(&table.ground).grown(self.profiles.of(firer).range() + BOX_SLACK);
        let enemies = table.enemies_near(firer.side, in_range);
        enemies.filter(move |enemy| !self.profiles.is_officer(enemy) && self.has_shot(table, firer, enemy))
    }

    fn has_shot(&self, table: &Table, firer: &Body, enemy: &Body) -> bool {
        let can_hit = |target: Target| Aim::new(table, firer, &target, self.arms(firer)).is_possible();
        let measure = || Target::standing(table, enemy).is_some_and(can_hit);
        self.cache.has_shot(table, firer, enemy, || table.between(firer, enemy), measure)
    }

    pub fn measure(&self, table: &Table, firer: &Body, enemy: &Body) -> Result<Shot, Objection> {
        if enemy.side == firer.side {
            return Err(CannotFire::OwnSide.into());
        }
        if self.profiles.is_officer(enemy) {
            return Err(CannotFire::AtOfficer.into());
        }
        let mut target = Target::standing(table, enemy).ok_or(CannotFire::NobodyThere)?;
        // A battery is one stand, which is where its gun is.
        if let Some(gun) = enemy.piece.and_then(|gun| gun.base) {
            target.bodies = vec![gun];
        }
        let lines = Aim::new(table, firer, &target, self.arms(firer)).lines()?;
        let range = lines.iter().map(|line| line.range).fold(f64::INFINITY, f64::min);

        let load = Load::at(range, self.profiles.of(firer));
        let is_lobbed = load == Load::Shell;
        let shelter = shelter(table, &self.charts, &target, firer.centre(), is_lobbed);
        let row = Row::of(enemy, shelter.is_some());
        Ok(Shot {
            firer: firer.id,
            target: enemy.id,
            dice: self.dice(firer, load, lines.len(), row),
            lines: lines.iter().map(|line| line.line).collect(),
            range,
            load,
            shelter,
        })
    }

    /// The dice of a gun, or of so many stands.
    pub fn dice(&self, firer: &Body, load: Load, stands: usize, row: Row) -> FireDice {
        let chart = &self.charts.fire;
        let count = match load {
            Load::Canister => crewed_dice(&self.charts, self.crew(firer), chart.canister_dice).into(),
            Load::RoundShot | Load::Shell => crewed_dice(&self.charts, self.crew(firer), chart.shot_dice).into(),
            Load::SmallArms => stands * usize::from(chart.dice_a_stand),
        };
        FireDice::new(&self.charts, self.profiles.of(firer).nation, Salvo::of(firer), row, count)
    }

    pub fn crew(&self, gun: &Body) -> u32 {
        self.strengths.get(gun.entity).map_or(0, |strength| strength.0)
    }
}

/// The cover that at least half of the target has, if any. Only a roof is cover from a lobbed shell.
pub fn shelter(table: &Table, charts: &Charts, target: &Target, from: Point, is_lobbed: bool) -> Option<Shelter> {
    let chart = &charts.fire;
    let mut each = Vec::new();
    for (cover, base) in covers(table, target, from, chart.enfilade_arc).into_iter().zip(&target.bodies) {
        let is_got_over = is_lobbed && cover != Cover::House;
        if cover.shelters() && !is_got_over && (!matches!(cover, Cover::Rough(_)) || chart.rough_is_cover) {
            each.push(Some(Shelter::Ground(cover)));
        } else {
            each.push(is_in_village(&table.ground, base).then_some(Shelter::Village));
        }
    }
    majority(each, Option::is_some).flatten()
}

/// A gun with a short crew rolls that share of its dice, rounded up.
fn crewed_dice(charts: &Charts, crew: u32, full_dice: u8) -> u8 {
    let full_crew = u32::from(charts.units.gunners);
    (u32::from(full_dice) * crew.min(full_crew)).div_ceil(full_crew) as u8
}

/// Who could fire on a unit if it stood on some bases.
pub fn threats(
    (In(unit), InRef(bases)): (In<UnitId>, InRef<[Base]>),
    table: Table,
    gunnery: Gunnery,
    readiness: Readiness,
) -> Vec<Threat> {
    let unit = table.unit(unit);
    if gunnery.profiles.is_officer(unit) {
        return Vec::new();
    }
    let Some(moved) = unit.standing_on(&table.ground, bases) else { return Vec::new() };
    let Some(target) = Target::standing(&table, &moved) else { return Vec::new() };
    let firers = table.enemies_of(unit.side).filter(|firer| readiness.allow_fire(firer).is_ok());
    firers.filter_map(|firer| Aim::new(&table, firer, &target, gunnery.arms(firer)).threat()).collect()
}
