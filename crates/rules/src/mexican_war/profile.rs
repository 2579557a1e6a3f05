//! What a unit is: its scenario entry read against the charts, and the miniatures that show it.

use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Model, Problem};
use adelante_geometry::BaseSize;

use super::charts::{Charts, Class, MAX_ON_A_STAND, Stands, Weapon};
use super::prelude::*;
use crate::tabletop::vetting::{misarmed, row};

const OTHER_HORSE: &str = "any other horse is \"cavalry\"";

#[derive(Component, Clone, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Profile {
    pub nation: Nation,
    pub kind: Kind,
    pub class: (String, Class),
    /// Absent for those who never shoot.
    pub weapon: Option<(String, Weapon)>,
    pub full_strength: u32,
    /// The men on one base. Gunners and officers have a base each.
    pub men_a_base: u8,
    pub is_deployable: bool,
}

impl Profile {
    pub fn read(charts: &Charts, nation: Nation, spec: &UnitSpec) -> Result<Self, Problem> {
        let kind = kind_of(spec)?;
        let given = [
            ("class", spec.class.is_some()),
            ("figures", spec.figures.is_some()),
            ("formation", spec.formation.is_some()),
        ];
        if let Some((key, _)) = given.into_iter().find(|(_, is_given)| *is_given && kind.is_officer()) {
            return Err(Problem::with(key, format!("an officer is one figure, with no `{key}`")).suggest("take it out"));
        }
        let army = charts.army(nation);
        let (class_name, class) = row("class", &army.classes, spec.class.as_ref().unwrap_or(&army.usual_class))?;
        match (kind, nation, class.is_regular) {
            (Kind::MountedRifles, Nation::Mexican, _) | (Kind::MountedRifles, _, false) => {
                return Err(Problem::with("troops", "the Mounted Rifles are US regulars").suggest(OTHER_HORSE));
            }
            (Kind::Lancers | Kind::Cuirassiers, Nation::Us, _) | (Kind::Lancers | Kind::Cuirassiers, _, false) => {
                return Err(Problem::with("troops", format!("{} are Mexican line or elite troops", kind.name()))
                    .suggest(OTHER_HORSE));
            }
            _ => {}
        }
        let (full_strength, men_a_base) = strength(charts, kind, spec.figures)?;
        Ok(Self {
            nation,
            kind,
            class: (class_name.to_owned(), *class),
            weapon: weapon(charts, kind, class.is_regular, spec.weapon.as_ref())?,
            full_strength,
            men_a_base,
            is_deployable: !spec.fixed,
        })
    }

    /// What it is when it has not dismounted.
    pub fn arm(&self) -> Arm {
        match self.kind {
            Kind::Infantry => Arm::Foot,
            Kind::Artillery => Arm::Gun,
            _ => Arm::Horse,
        }
    }

    /// Only the cavalry that shoots has a use for its feet.
    pub fn can_dismount(&self) -> bool {
        self.arm() == Arm::Horse && self.weapon.is_some()
    }

    /// The miniature and size of each base that so many men fill.
    pub fn bases(&self, charts: &Charts, arm: Arm, strength: u32) -> Vec<(Model, BaseSize)> {
        let each = u32::from(self.men_a_base);
        let base = |place: u32| {
            let men = (strength - place * each).min(each) as u8;
            match (self.kind, arm) {
                (kind, _) if kind.is_officer() => (Model::Rider, charts.bases.officer),
                (Kind::Artillery, _) => (Model::Gunner, charts.bases.gunner),
                (Kind::Lancers, _) => (Model::LancerStand(men), charts.bases.horse),
                (_, Arm::Horse) => (Model::HorseStand(men), charts.bases.horse),
                _ => (Model::FootStand(men), charts.bases.foot),
            }
        };
        (0..strength.div_ceil(each)).map(base).collect()
    }
}

pub fn kind_of(spec: &UnitSpec) -> Result<Kind, Problem> {
    Kind::named("troop type", &spec.troops).map_err(|problem| problem.under("troops"))
}

/// The miniature and base of a gun.
pub fn piece(charts: &Charts, is_hitched: bool) -> (Model, BaseSize) {
    if is_hitched { (Model::Limber, charts.bases.limber) } else { (Model::FieldGun, charts.bases.gun) }
}

/// Its men, and how many share a base.
fn strength(charts: &Charts, kind: Kind, figures: Option<u32>) -> Result<(u32, u8), Problem> {
    let Stands { stands, men } = match kind {
        _ if kind.is_officer() => return Ok((1, 1)),
        Kind::Artillery if figures > Some(MAX_ON_A_STAND.into()) => {
            return Err(Problem::with("figures", format!("a gun has at most {MAX_ON_A_STAND} gunners")));
        }
        Kind::Artillery => return Ok((figures.unwrap_or(charts.units.gunners.into()), 1)),
        Kind::Infantry => charts.units.foot,
        _ => charts.units.horse,
    };
    match figures.unwrap_or(u32::from(stands) * u32::from(men)) {
        figures if figures.is_multiple_of(men.into()) => Ok((figures, men)),
        figures => Err(Problem::with("figures", format!("{figures} figures do not make whole stands of {men}"))
            .suggest(format!("make it {}", u64::from(figures).next_multiple_of(men.into())))),
    }
}

/// Of the cavalry, only volunteers, irregulars and the Mounted Rifles shoot.
fn weapon(
    charts: &Charts,
    kind: Kind,
    is_regular: bool,
    given: Option<&String>,
) -> Result<Option<(String, Weapon)>, Problem> {
    let usual = match kind {
        Kind::Infantry => &charts.usual_weapons.infantry,
        Kind::Artillery => &charts.usual_weapons.artillery,
        Kind::MountedRifles => &charts.usual_weapons.mounted_rifles,
        Kind::Cavalry if !is_regular => &charts.usual_weapons.cavalry,
        _ if given.is_some() => {
            return Err(Problem::with("weapon", "officers and regular cavalry never shoot, so have no `weapon`"));
        }
        _ => return Ok(None),
    };
    let (name, weapon) = row("weapon", &charts.weapons, given.unwrap_or(usual))?;
    let suits = |weapon: &Weapon| weapon.gun.is_some() == (kind == Kind::Artillery);
    match suits(weapon) {
        true => Ok(Some((name.to_owned(), *weapon))),
        false => Err(misarmed(kind.name(), name, &charts.weapons, suits)),
    }
}
