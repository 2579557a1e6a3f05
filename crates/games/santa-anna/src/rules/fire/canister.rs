//! Canister's spread, which catches loose figures of either side near its line.

use adelante_engine::{Screen, Sightlines, Viewpoint};
use adelante_geometry::Bounds;
use adelante_tabletop::manning::manned_walls;

use super::Gunnery;
use super::cover::shelter_on;
use crate::charts::Factor;
use crate::rules::pool::{Pool, Source};
use crate::rules::prelude::*;

/// A man this near the line of fire stands in its way.
const IN_THE_WAY: Inches = 0.05;

#[derive(Clone)]
pub struct Spread {
    pub line: Segment,
    /// To either side of that line.
    pub width: Inches,
    pub caught: Vec<Bystander>,
}

impl Spread {
    pub fn men_of(&self, table: &Table, side: SideId) -> impl Iterator<Item = &Bystander> {
        self.caught.iter().filter(move |man| table.unit(man.unit).side == side)
    }

    /// The chance that it hits any man of one side.
    pub fn chance_of_hitting(&self, table: &Table, side: SideId) -> f64 {
        let all_unhurt: f64 = self.men_of(table, side).map(|man| man.pool.chances()[0]).product();
        1.0 - all_unhurt
    }
}

/// A man in the spread, and the dice rolled against him alone.
#[derive(Clone)]
pub struct Bystander {
    pub unit: UnitId,
    pub figure: Entity,
    pub base: Base,
    pub pool: Pool,
}

/// The spread runs from the muzzle to the target, or to the first formed unit on the way.
pub fn spread(table: &Table, gunnery: &Gunnery, gun: &Body, target: &Body, aimed: Segment) -> Spread {
    let chart = &gunnery.charts.fire;
    let mut others: Vec<&Body> = table.near(Bounds::around(aimed).grown(chart.spread + BOX_SLACK)).collect();
    others.retain(|other| other.id != gun.id && other.id != target.id && other.is_present());

    let along = aimed.heading().vector();
    let ahead = |base: &Base| (base.at() - aimed.from).dot(along);
    let formed = others.iter().filter(|other| gunnery.profiles.is_formed(other)).flat_map(|other| other.bases());
    let in_the_way = formed.filter(|base| base.gap_to_segment(aimed) <= IN_THE_WAY);
    let length = in_the_way.map(|base| ahead(&base)).fold(aimed.length(), f64::min);
    let muzzle = gun.piece.map_or(0.0, |piece| piece.size.depth / 2.0).min(length);
    let line = Segment::new(aimed.from + along * muzzle, aimed.from + along * length);

    let mut caught = Vec::new();
    for unit in others {
        for man in unit.men.iter().filter(|man| is_loose(unit, man)) {
            let Some(base) = man.base else { continue };
            let is_in_spread =
                (muzzle..=length).contains(&ahead(&base)) && within(base.gap_to_segment(line), chart.spread);
            if !is_in_spread || is_screened(table, gun, unit, base) {
                continue;
            }
            let cover = shelter_on(table, &gunnery.charts, unit, vec![base], line.from).multiplier();
            let mut factors = Vec::from_iter(cover.map(|cover| Factor::charted(&chart.multipliers, cover)));
            factors.extend(gunnery.crew_factor(gun));
            let pool = Pool { source: Source::Spread, base: chart.spread_dice, factors };
            caught.push(Bystander { unit: unit.id, figure: man.entity, base, pool });
        }
    }
    Spread { line, width: chart.spread, caught }
}

/// Skirmishers, men in a mob or on their own, and leaders who stand apart from any ranks.
fn is_loose(unit: &Body, man: &Man) -> bool {
    let stands_apart = man.is_leader && (is_only_leaders(unit) || unit.is_body_of_men() && unit.post != Post::Ranks);
    let is_alone = unit.is_body_of_men() && unit.men.len() == 1;
    let is_spread_out = matches!(unit.formation, Formation::Open | Formation::Skirmish | Formation::Mob);
    unit.house.is_none() && (stands_apart || is_alone || is_spread_out)
}

/// Whether a wall, a building or high ground stands between a gun and a bystander. Trees only cover him.
fn is_screened(table: &Table, gun: &Body, unit: &Body, man: Base) -> bool {
    let Some(piece) = gun.piece.and_then(|piece| piece.base) else { return false };
    let guns_walls = manned_walls(table, gun);
    let his_walls = manned_walls(table, unit);
    let sight = Sightlines::new(&table.ground, Bounds::of([piece.at(), man.at()]));
    match sight.blocker_among(Viewpoint::new(piece, &guns_walls), Viewpoint::new(man, &his_walls), std::iter::empty()) {
        Some(Screen::Terrain(wood)) if wood.kind == TerrainKind::Wood => false,
        screen => screen.is_some(),
    }
}
