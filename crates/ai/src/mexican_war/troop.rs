//! One unit or officer, read from its sheet and its scenario entry.

use adelante_engine::{Line, Model, UnitId};
use adelante_geometry::Inches;
use adelante_rules::mexican_war::{Formation, Marker, Rule};

use super::post::{Country, Post, middle};
use crate::appraisal::{Appraisal, Force, Role};
use crate::skill::Skill;

/// What the close-combat chart makes of a unit.
#[derive(Clone, Copy, PartialEq)]
pub enum Mettle {
    Militia,
    Ordinary,
    Strong,
    Lancers,
    /// +1, and it wins ties.
    Best,
}

pub struct Troop<'a> {
    pub force: &'a Force<'a>,
    pub id: UnitId,
    pub post: Post,
    pub is_american: bool,
    pub mettle: Mettle,
    pub rating: f64,
    pub stands: u32,
    /// A whole move, as it is now drawn up.
    pub pace: Inches,
    pub canister: Inches,
    pub is_shaken: bool,
    /// An officer's own morale bonus; for troops, the best within reach.
    pub bonus: f64,
    /// What losing it would cost its army.
    pub worth: f64,
}

/// The numbers in a line of a sheet.
pub fn numbers(text: &str) -> impl Iterator<Item = f64> {
    text.split(|letter: char| !letter.is_ascii_digit() && letter != '.').filter_map(|word| word.parse().ok())
}

/// The numbers in the line that a rule puts on a sheet.
pub fn figures(sheet: &[Line], rule: Rule) -> impl Iterator<Item = f64> {
    let line = sheet.iter().find(|line| line.rule == Some(rule.key()));
    line.into_iter().flat_map(|line| numbers(&line.value))
}

impl<'a> Troop<'a> {
    /// `to_spare` is how many more units its army can lose, the last of them losing the battle.
    pub fn read(field: &Appraisal, country: Country, force: &'a Force<'a>, to_spare: f64) -> Option<Self> {
        let (unit, is_gun) = (force.unit, force.role == Role::Guns);
        let is_american = field.view.scenario.side(unit.side).special.iter().any(|it| it.eq_ignore_ascii_case("us"));
        let tray = field.view.scene.trays.iter().find(|tray| tray.unit == unit.id);
        let rating = tray.and_then(|tray| tray.dice.first()?.face).map_or(0.0, f64::from);
        let stands = if is_gun { 1 } else { unit.figures.len() as u32 };
        let formation = match force.role {
            _ if unit.has(&Marker::Square.key()) || unit.inside.is_some() => Formation::Square,
            Role::Foot | Role::Horse if unit.summary.contains(Formation::Column.name()) => Formation::Column,
            _ => Formation::Line,
        };
        let at = middle(unit.figures.iter().map(|figure| figure.base), is_gun)?;
        let (sum, count) = numbers(&unit.summary).fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
        let bonus = if force.role == Role::Staff { sum / f64::max(count, 1.0) } else { 0.0 };
        let freshness = f64::from(unit.strength) / f64::from(unit.full_strength.max(1));
        let quality = (0.25 + 0.1 * rating + if is_american { 0.3 } else { 0.0 }) * (0.4 + 0.6 * freshness);
        // A beginner does not count how near an army is to breaking.
        let to_spare = if field.skill == Skill::Easy { 5.0 } else { to_spare.max(1.0) };
        Some(Self {
            force,
            id: unit.id,
            post: country.post(at, unit.pose()?.facing, formation, stands),
            is_american,
            mettle: mettle(force, is_american),
            rating,
            stands,
            pace: figures(&unit.sheet, Rule::Movement).next().unwrap_or(field.stride),
            canister: figures(&unit.sheet, Rule::Ranges).next().unwrap_or(0.0),
            is_shaken: unit.has(&Marker::FallingBack.key()),
            bonus,
            worth: if force.role == Role::Staff { 0.2 + 0.45 * bonus } else { quality + 1.6 / to_spare },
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

    /// Troops that are in the fight, and can hold ground.
    pub fn is_steady(&self) -> bool {
        !self.is_shaken && !self.is_officer()
    }

    /// How far it shoots. A limbered gun shows no field of fire, so its range is read from its summary.
    pub fn range(&self) -> Inches {
        if self.is_limbered() { numbers(&self.force.unit.summary).next().unwrap_or(0.0) } else { self.force.range }
    }
}

/// Its summary begins with its class and its kind.
fn mettle(force: &Force, is_american: bool) -> Mettle {
    let is = |class: &str| force.unit.summary.starts_with(class);
    let is_regular = !is("Volunteer") && !is("Militia");
    match (force.role, force.unit.model, is_regular, is_american) {
        (Role::Staff, ..) | (Role::Horse, _, true, true) => Mettle::Best,
        (_, Model::Lancer | Model::LancerStand(_), ..) => Mettle::Lancers,
        _ if force.unit.figures.iter().any(|it| matches!(it.model, Model::LancerStand(_))) => Mettle::Lancers,
        (Role::Guns, ..) | (Role::Horse, _, true, _) | (_, _, true, true) => Mettle::Strong,
        (Role::Foot, _, false, false) => Mettle::Militia,
        _ => Mettle::Ordinary,
    }
}
