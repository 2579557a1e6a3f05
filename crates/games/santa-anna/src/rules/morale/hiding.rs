//! Looking for cover or dead ground to withdraw to.

use adelante_engine::{Sightlines, Viewpoint, Wall};
use adelante_tabletop::manning::walls_manned_from;
use adelante_tabletop::movement::journey::{Ending, Journey};
use adelante_tabletop::movement::pathfinder::Pathfinder;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::placing::{Nearness, Placing};
use adelante_tabletop::retreat::{Run, ends_nearer_the_enemy, gap_to_enemy, start_of_flight};
use adelante_tabletop::sight::target::Target;
use adelante_tabletop::terrain::doors::door;

use super::search::Search;
use super::withdrawal::{Going, Manner};
use crate::charts::Shelter;
use crate::rules::fire::cover::shelter_on;
use crate::rules::prelude::*;

/// Cover that lies forward is not used if it is this near the enemy.
const TOO_NEAR: Inches = 6.0;
/// How many likely hiding places the whole unit is tried in.
const MAX_TRIES: usize = 8;
/// Hiding places are looked for on rings this far apart, at so many points of each.
const RING_STEP: Inches = 2.0;
const RING_POINTS: u32 = 24;
/// A broken unit does not look for a hiding place within this many degrees of straight for the enemy's edge.
const ENEMY_EDGE_ARC: f64 = 45.0;
/// From a wall's centre line to a man who shelters behind it.
const BEHIND_WALL: Inches = 0.6;

/// What a unit is looking for. Dead ground always does as cover.
#[derive(Clone, Copy, PartialEq)]
pub enum Sought {
    DeadGround,
    CoverBehind,
    /// The only one that may lie nearer to the enemy.
    CoverInFront,
}

#[derive(Clone, Copy)]
pub struct Hiding {
    pub place: HidingPlace,
    pub distance: Inches,
}

#[derive(Clone, Copy, PartialEq)]
pub enum HidingPlace {
    House,
    DeadGround,
    Cover,
}

struct Spot {
    at: Point,
    ending: Ending,
}

impl Search<'_> {
    /// The nearest hiding place within `reach`.
    pub(super) fn hide(&self, reach: Inches, sought: Sought) -> Option<Going> {
        let table = self.table;
        let start = start_of_flight(table, self.unit, self.away);
        let finder = Pathfinder::new(table, self.unit, start, None);
        let sight = Sightlines::new(&table.ground, table.ground.bounds());
        let watcher = table.nearest_enemy(self.unit.side, self.danger).and_then(|enemy| Target::standing(table, enemy));
        let place_of = |bases: Vec<Base>| {
            if watcher.as_ref().is_some_and(|watcher| self.is_dead_ground(&sight, watcher, &bases)) {
                return Some(HidingPlace::DeadGround);
            }
            let is_cover = sought != Sought::DeadGround
                && shelter_on(table, self.charts, self.unit, bases, self.danger) > Shelter::Open;
            is_cover.then_some(HidingPlace::Cover)
        };
        let is_likely = |spot: &Spot| {
            let hides_one_man = spot.ending != Ending::Ground || place_of(vec![Base::spot(spot.at)]).is_some();
            hides_one_man && finder.can_go_straight(Segment::new(start, spot.at))
        };

        for spot in self.spots(start, reach, sought).into_iter().filter(is_likely).take(MAX_TRIES) {
            let journey = self.journey_to(start, &spot);
            let Ok(stop) = journey.stop_within(table, reach) else { continue };
            let Some(placing) = stop.placing.filter(|placing| self.is_safe(placing, sought)) else { continue };
            let place = if placing.house.is_some() { Some(HidingPlace::House) } else { place_of(placing.bases()) };
            let Some(place) = place else { continue };
            let path = journey.route.path.truncated(stop.distance);
            let run =
                Run { journey, path, placing, meets_edge: false, is_cut_short: false, climbs: false, slowed_by: None };
            return Some(Going {
                run: Box::new(run),
                manner: if self.is_mob { Manner::Runs } else { Manner::Retires },
                hiding: Some(Hiding { place, distance: stop.distance }),
            });
        }
        None
    }

    /// The places to look at, nearest first: all round, behind each wall, and at each house's door.
    fn spots(&self, start: Point, reach: Inches, sought: Sought) -> Vec<Spot> {
        let ground = &self.table.ground;
        let mut spots = Vec::new();
        for ring in 1..=(reach / RING_STEP) as u32 {
            for point in 0..RING_POINTS {
                let heading = self.away.turned(f64::from(point) * (360.0 / f64::from(RING_POINTS)));
                spots.push(Spot {
                    at: start + heading.vector() * (f64::from(ring) * RING_STEP),
                    ending: Ending::Ground,
                });
            }
        }
        spots.extend(ground.walls.iter().map(|wall| Spot { at: self.behind(wall, start), ending: Ending::Ground }));
        if sought != Sought::DeadGround {
            let houses = ground.all(TerrainKind::House).filter(|house| Some(house.id) != self.unit.house);
            spots.extend(houses.map(|house| Spot { at: door(ground, house, start), ending: Ending::House(house.id) }));
        }

        let gap_now = start.distance(self.danger);
        let enemy_edge = self.table.scenario.side(self.unit.side).home.reversed();
        spots.retain(|&Spot { at, .. }| {
            let gap = at.distance(self.danger);
            let is_right_way =
                if sought == Sought::CoverInFront { (TOO_NEAR..gap_now).contains(&gap) } else { gap >= gap_now };
            let is_into_their_rear =
                self.is_mob && enemy_edge.is_within(ENEMY_EDGE_ARC, Segment::new(start, at).heading());
            is_right_way && !is_into_their_rear && within(at.distance(start), reach) && ground.bounds().contains(at)
        });
        spots.sort_by(|a, b| a.at.distance(start).total_cmp(&b.at.distance(start)));
        spots
    }

    fn behind(&self, wall: &Wall, start: Point) -> Point {
        let on_wall = wall.line.nearest(start);
        let away = wall.line.heading().left().or_reversed_towards(Segment::new(self.danger, on_wall).heading());
        on_wall + away.vector() * BEHIND_WALL
    }

    fn journey_to(&self, start: Point, spot: &Spot) -> Journey {
        let route = Route::new(self.table, Path::new(start, [spot.at]));
        let retreat = self.retreat(route.path.length());
        Journey {
            nearness: Nearness::Desperate,
            ending: spot.ending,
            ..Journey::new(self.unit, route, retreat.formation, retreat.facing)
        }
    }

    fn is_safe(&self, placing: &Placing, sought: Sought) -> bool {
        if sought == Sought::CoverInFront {
            gap_to_enemy(self.table, self.unit.side, &placing.bases()) >= TOO_NEAR
        } else {
            !ends_nearer_the_enemy(self.table, self.unit, placing)
        }
    }

    fn is_dead_ground(&self, sight: &Sightlines, watcher: &Target, bases: &[Base]) -> bool {
        let manned = walls_manned_from(self.table, self.unit, bases);
        let is_hidden_from = |eye: &Base, base: &Base| {
            sight
                .blocker_among(
                    Viewpoint::new(*eye, &watcher.manned),
                    Viewpoint::new(*base, &manned),
                    std::iter::empty(),
                )
                .is_some()
        };
        bases.iter().all(|base| watcher.marks.iter().all(|eye| is_hidden_from(eye, base)))
    }
}
