//! One unit or officer, read from the table and its sheet.

use adelante_engine::{Model, UnitId};
use adelante_geometry::Inches;
use adelante_rules::mexican_war::particulars::{Particulars, Sheet};
use adelante_rules::mexican_war::{Formation, Marker};

use super::post::{Country, Post, middle};
use crate::appraisal::{Appraisal, Force, Role};

/// A beginner does not count how near an army is to breaking, and supposes that it can lose this many units.
const PLENTY: usize = 5;

pub struct Troop<'a> {
    pub force: &'a Force<'a>,
    pub numbers: &'a Particulars,
    pub sheet: &'a Sheet,
    pub id: UnitId,
    pub post: Post,
    pub rating: f64,
    pub stands: u32,
    pub is_shaken: bool,
    /// An officer's own morale bonus; for troops, the best within reach.
    pub bonus: f64,
    /// What losing it would cost its army.
    pub worth: f64,
}

impl<'a> Troop<'a> {
    pub fn read(field: &Appraisal, country: Country<'a>, force: &'a Force<'a>) -> Option<Self> {
        let (unit, numbers, is_gun) = (force.unit, country.numbers, force.role == Role::Guns);
        let sheet = &numbers.units[unit.id.index()];
        let stands = if is_gun { 1 } else { unit.figures.len() as u32 };
        let formation = match (sheet.formation, force.role) {
            (Formation::Square, _) => Formation::Square,
            _ if unit.inside.is_some() => Formation::Square,
            (Formation::Column, Role::Foot | Role::Horse) => Formation::Column,
            _ => Formation::Line,
        };
        let at = middle(unit.figures.iter().map(|figure| figure.base), is_gun)?;
        let (rating, bonus) = (f64::from(sheet.rating), sheet.bonuses.map(f64::from).iter().sum::<f64>() / 2.0);
        let freshness = f64::from(unit.strength) / f64::from(unit.full_strength.max(1));
        let quality = (0.25 + 0.1 * rating + if sheet.is_american { 0.3 } else { 0.0 }) * (0.4 + 0.6 * freshness);
        let to_spare = if field.skill.is_beginner() { PLENTY } else { numbers.to_spare[unit.side.index()].max(1) };
        Some(Self {
            force,
            numbers,
            sheet,
            id: unit.id,
            post: country.post(at, unit.pose()?.facing, formation, stands),
            rating,
            stands,
            is_shaken: unit.has(&Marker::FallingBack.key()),
            bonus,
            worth: if force.role == Role::Staff { 0.2 + 0.45 * bonus } else { quality + 1.6 / to_spare as f64 },
        })
    }

    pub fn role(&self) -> Role {
        self.force.role
    }

    pub fn name(&self) -> &str {
        &self.force.unit.name
    }

    pub fn has(&self, marker: Marker) -> bool {
        self.force.unit.has(&marker.key())
    }

    pub fn is_officer(&self) -> bool {
        self.role() == Role::Staff
    }

    pub fn is_gun(&self) -> bool {
        self.role() == Role::Guns
    }

    pub fn is_limbered(&self) -> bool {
        self.force.unit.model == Model::Limber
    }

    /// Whether one more casualty and a failed test would rout it.
    pub fn is_near_rout(&self) -> bool {
        self.sheet.losses_until_worn <= 1
    }

    /// Troops that are in the fight, and can hold ground.
    pub fn is_steady(&self) -> bool {
        !self.is_shaken && !self.is_officer()
    }

    /// How far it shoots. A limbered gun shows no field of fire, and is judged by the one that it would have.
    pub fn range(&self) -> Inches {
        if self.is_limbered() { self.sheet.range } else { self.force.range }
    }
}
