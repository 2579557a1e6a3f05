//! Range bands, battering a wall, and why a unit cannot fire.

use adelante_engine::{Distribution, chance};
use adelante_geometry::within;

use super::pool::{explain_pool, labelled, sum};
use super::prelude::*;
use crate::rules::fire::batter::{Batter, WallBattered};
use crate::rules::fire::{CannotFire, Gunnery};
use crate::rules::profiles::Profiles;

/// A band's tag stands this many degrees off the unit's facing, clear of its lines of fire.
const TAG_BEARING: f64 = 20.0;

/// A unit's arc, divided into the range bands that it can use.
pub fn range_bands(table: &Table, charts: &Charts, profiles: &Profiles, gunnery: &Gunnery, unit: &Body) -> Vec<Mark> {
    let Some((weapon, pose)) = profiles.weapon(unit).zip(unit.pose) else { return Vec::new() };
    if !gunnery.has_weapon_out(unit) || !unit.is_present() {
        return Vec::new();
    }
    let arms = gunnery.arms(table, unit);
    let range = gunnery.range(table, unit);
    let mut marks = Vec::new();
    for (limit, dice) in charts.fire.bands.into_iter().zip(weapon.dice).filter(|(limit, _)| within(*limit, range)) {
        marks.extend(arms.field_of_fire(&table.ground, unit, limit));
        let at = pose.at + pose.facing.turned(TAG_BEARING).vector() * limit;
        if table.ground.bounds().contains(at) {
            marks.push(Mark::Tag(at, format!("to {}: × {dice}", inches(limit))));
        }
    }
    marks
}

pub fn preview_batter(InRef(order): InRef<Batter>, charts: Res<Charts>) -> Preview {
    let Batter { section, shot, pool, points_left, .. } = order;
    let mut preview = Preview::new(format!("Batter the {}", section.kind.name()));
    preview.line("Range", inches(shot.range), Rule::Weapons);
    preview.line(
        "Fortification points left",
        format!("{points_left} of {}", charts.wall(section.kind).points),
        Rule::Fortifications,
    );
    explain_pool(pool, &mut preview);
    let chances = pool.chances();
    preview.odds = Some(Odds::new("A breach", chance::at_least(&chances, *points_left)));
    preview.distribution = Some(Distribution { noun: "point", chances });
    preview.marks = vec![
        Mark::Circle { centre: section.line.middle(), radius: section.line.length() / 2.0, tone: Tone::Danger },
        Mark::Shot(shot.line),
        Mark::Tag(shot.line.middle(), format!("{} · {} left", inches(shot.range), points(*points_left))),
    ];
    preview
}

impl Loggable for WallBattered<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Batter { gun, section, shot, pool, .. } = self.order;
        let (kind, result) = match self.points_left {
            0 => ("breached-wall", "a breach".into()),
            left => ("battered-wall", format!("{} left", points(left))),
        };
        let fired = Happening::Fired {
            unit: *gun,
            lines: vec![shot.line],
            hits: self.rolled.hits as u32,
            expected: chance::mean(&pool.chances()),
        };
        names
            .deed(kind, Rule::Fortifications, *gun, format!("battered the {}: {result}", section.kind.name()))
            .rolling([labelled(sum(pool), self.rolled)])
            .showing(fired)
            .meaning_if(self.points_left == 0, Gist::Breached)
    }
}

impl Worded for CannotFire {
    fn words(&self, _: &Names) -> String {
        match self {
            Self::OwnSide => "That is your own side.".into(),
            Self::NobodyThere => "Nobody is there to shoot.".into(),
            Self::OnlyInSelfDefence { near } => {
                let near = inches(*near);
                format!(
                    "Shaken troops fire only in self-defence: within {near}, or at someone who has just attacked them."
                )
            }
            Self::NoWeapon => "It has nothing to fire.".into(),
            Self::NotOnTable => "It is not on the table.".into(),
            Self::NoShot => "It has no shot.".into(),
            Self::NoDice => "At that range it has no dice.".into(),
            Self::NoWall => "Pick a standing wall.".into(),
        }
    }
}
