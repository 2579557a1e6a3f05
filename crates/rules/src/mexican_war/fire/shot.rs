//! One unit's shot: who bears, how many dice that gives, and whether the target is in cover.

use adelante_engine::Threat;

use super::Salvo;
use super::chart::{Row, Throw};
use crate::mexican_war::morale::{Test, losses_until_worn};
use crate::mexican_war::prelude::*;
use crate::tabletop::aim::{Aim, Arms, firing_ranks};
use crate::tabletop::cover::{Cover, covers, majority};
use crate::tabletop::marks::shot_tag;
use crate::tabletop::quarry::Quarry;

/// What keeps a unit from firing at anything this turn.
pub fn why_silent(table: &Table, troop: &Troop) -> Option<&'static str> {
    let must_choose = troop.arm() == Arm::Gun && !table.charts_of(troop).guns_move_and_fire;
    match troop.is {
        _ if !troop.is_present() => Some("It is out of the battle."),
        _ if troop.weapon().is_none() => Some("It never shoots."),
        is if is.falling_back => Some("It is falling back."),
        is if is.has_charged => Some("It charged this turn."),
        is if is.hitched => Some("It must unlimber to fire."),
        is if is.has_moved && must_choose => Some("Its army's guns move or fire, and it has moved."),
        _ => None,
    }
}

/// A gun with a short crew rolls that share of its dice, rounded up.
pub fn crewed_dice(table: &Table, gun: &Troop, full_dice: u8) -> u8 {
    let full_crew = u32::from(table.charts.units.gunners);
    let crew = gun.strength.min(full_crew);
    (u32::from(full_dice) * crew).div_ceil(full_crew) as u8
}

/// A gun, or each stand that is far enough forward.
pub fn arms(table: &Table, troop: &Troop) -> Arms<()> {
    let (chart, range) = (&table.charts.fire, troop.weapon().map_or(0.0, |weapon| weapon.range));
    let stands = troop.men.iter().filter(|_| troop.house.is_some());
    let stands = stands.chain(firing_ranks(troop).filter(|_| troop.house.is_none() && troop.piece.is_none()));
    let shooters = troop.piece.iter().chain(stands).map(|stand| (stand.base, range, ())).collect();
    Arms { shooters, half_arc: Some(chart.arc), to_a_face: chart.stands_a_face.into() }
}

/// A unit's arc to draw, with a gun's canister range inside it.
pub fn field_of_fire(table: &Table, troop: &Troop) -> Vec<Mark> {
    let Some(weapon) = troop.weapon().filter(|_| troop.is_present() && !troop.is.hitched) else { return Vec::new() };
    let ranges = weapon.gun.map(|gun| gun.canister.min(weapon.range)).into_iter().chain([weapon.range]);
    ranges.flat_map(|range| arms(table, troop).field_of_fire(&table.ground, troop, range)).collect()
}

/// The enemy units that it has a shot at.
pub fn targets<'a>(table: &'a Table, firer: &'a Troop) -> impl Iterator<Item = &'a Troop> {
    table.enemies_of(firer.side).filter(|target| {
        let can_hit = |quarry: Quarry| Aim::new(table, firer, &quarry, arms(table, firer)).is_possible();
        let measure = || Quarry::standing(table, target).is_some_and(can_hit);
        !target.is_officer() && table.has_shot((firer, target), || table.between(firer, target), measure)
    })
}

pub fn threats(table: &Table, unit: UnitId, bases: &[Base]) -> Option<Vec<Threat>> {
    let target = table.troops.get(unit).filter(|target| !target.is_officer())?;
    let quarry = Quarry::standing(table, &target.standing_on(&table.ground, bases)?)?;
    let firers = table.enemies_of(target.side).filter(|firer| why_silent(table, firer).is_none());
    Some(firers.filter_map(|firer| Aim::new(table, firer, &quarry, arms(table, firer)).threat()).collect())
}

/// The cover that at least half of the target has, if any.
fn cover(table: &Table, quarry: &Quarry, from: Point) -> Option<&'static str> {
    let chart = &table.charts.fire;
    let each = covers(table, quarry, from, chart.enfilade_arc).into_iter().zip(&quarry.bodies);
    let each = each.map(|(cover, base)| match cover {
        _ if cover.shelters() && (cover != Cover::Rough || chart.rough_is_cover) => Some(cover.name()),
        _ => table.is_in_village(base).then_some("in a village"),
    });
    majority(each.collect(), Option::is_some).flatten()
}

/// A shot as measured.
pub struct Shot<'a> {
    pub firer: &'a Troop,
    pub target: &'a Troop,
    pub throw: Throw,
    pub lines: Vec<Segment>,
    pub range: Inches,
    is_canister: bool,
    cover: Option<&'static str>,
}

impl<'a> Shot<'a> {
    /// A gun fires canister as far as that reaches, and shot or shell beyond.
    pub fn measure(table: &Table, firer: &'a Troop, target: &'a Troop) -> Result<Self, Refusal> {
        if target.side == firer.side {
            return Err("That is your own side.".into());
        }
        if target.is_officer() {
            return Err("Officers fall only in close combat.".into());
        }
        let (chart, weapon) = (&table.charts.fire, firer.weapon().ok_or("It never shoots.")?);
        let mut quarry = Quarry::standing(table, target).ok_or("Nobody is there to shoot.")?;
        // A battery is one stand, which is where its gun is.
        if let Some(gun) = target.piece.and_then(|gun| gun.base) {
            quarry.bodies = vec![gun];
        }
        let shots = Aim::new(table, firer, &quarry, arms(table, firer)).lines()?;
        let range = shots.iter().map(|shot| shot.range).fold(f64::INFINITY, f64::min);
        let is_canister = weapon.gun.is_some_and(|gun| within(range, gun.canister));
        let dice = match weapon.gun {
            Some(_) if is_canister => crewed_dice(table, firer, chart.canister_dice).into(),
            Some(_) => crewed_dice(table, firer, chart.shot_dice).into(),
            None => shots.len() * usize::from(chart.dice_a_stand),
        };
        let cover = cover(table, &quarry, firer.centre());
        let row = Row::of(target.arm() == Arm::Gun, cover.is_some());
        let throw = Throw::new(&table.charts, (firer.profile.nation, Salvo::of(firer)), row, dice);
        let lines = shots.iter().map(|shot| shot.line).collect();
        Ok(Self { firer, target, throw, lines, range, is_canister, cover })
    }

    /// "canister at 3rd Infantry".
    pub fn aim(&self) -> String {
        let load = self.firer.piece.map_or("", |_| if self.is_canister { "canister " } else { "shot " });
        format!("{load}at {}", self.target.name)
    }

    pub fn preview(&self, table: &Table) -> Preview {
        let mut preview = Preview::new(format!("Fire {}", self.aim()));
        preview.line("Range", inches(self.range), Rule::Ranges.key());
        if self.firer.piece.is_none() {
            let stands = format!("{} of {}", self.lines.len(), self.firer.men.len());
            preview.line("Stands with a clear shot", stands, Rule::Fire.key());
        }
        let full_crew = u32::from(table.charts.units.gunners);
        if self.firer.piece.is_some() && self.firer.strength < full_crew {
            preview.line("A short crew", format!("{} of {full_crew} gunners", self.firer.strength), Rule::Fire.key());
        }
        if let Some(cover) = self.cover {
            preview.line("Cover", cover, Rule::Cover.key());
        }
        let hits_to_wear = losses_until_worn(table, self.target) as usize;
        let fate = if hits_to_wear <= 1 { "routs" } else { "fails its test" };
        let fails = 1.0 - Test::of(table, self.target).chance();
        preview.line(format!("If hit, it {fate}"), percent(fails), Rule::Tests.key());
        if (2..=self.throw.dice).contains(&hits_to_wear) {
            preview.line("Failing would rout it after", counted(hits_to_wear, "hit"), Rule::FallingBack.key());
        }
        self.throw.explain(&mut preview);
        preview.marks.extend(self.lines.iter().copied().map(Mark::Shot));
        preview.marks.push(shot_tag(self.lines[0], self.range, self.throw.any_hit()));
        preview
    }
}
