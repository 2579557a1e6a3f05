//! Where a shaken unit goes: into cover or dead ground, or away from the enemy.

use adelante_engine::{Sightlines, Viewpoint, Wall};

use super::withdrawal::{Retreat, Withdrawal};
use crate::santa_anna::charts::Shelter;
use crate::santa_anna::fire::{shelter, shelter_of};
use crate::santa_anna::movement::rate::full_rate;
use crate::santa_anna::prelude::*;
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Ending, Facing, Journey};
use crate::tabletop::manning::walls_manned_from;
use crate::tabletop::placing::{Nearness, Placing};
use crate::tabletop::quarry::Quarry;
use crate::tabletop::retreat::{self, WayOut, away_from, ends_nearer_the_enemy, gap_to_enemy, start_of_flight};
use crate::tabletop::routing::{Wayfinder, door};

/// Cover that lies forward is not used if it is this near the enemy.
const TOO_NEAR: Inches = 6.0;

/// A router that cannot make this share of its run is trapped.
const MIN_SHARE_OF_ROUT: f64 = 1.0 / 3.0;

/// How many likely hiding places the whole unit is tried in.
const MAX_TRIES: usize = 8;

/// Hiding places are looked for on rings this far apart, at so many points of each.
const RING_STEP: Inches = 2.0;
const RING_POINTS: u32 = 24;

/// A broken unit does not look for a hiding place within this many degrees of straight for the enemy's edge.
const ENEMY_EDGE_ARC: f64 = 45.0;

/// From a wall's centre line to a man who shelters behind it.
const BEHIND_WALL: Inches = 0.6;

/// One unit looking for a way back from one danger.
pub struct Search<'a> {
    table: &'a Table,
    troop: &'a Troop,
    danger: Point,
    start: Pose,
    finder: Wayfinder<'a, Troop>,
    is_mob: bool,
}

impl<'a> Search<'a> {
    pub fn new(table: &'a Table, troop: &'a Troop, danger: Point, is_mob: bool) -> Self {
        let away = away_from(danger, troop).unwrap_or(table.field.side(troop.side).home);
        let start = Pose::new(start_of_flight(table, troop, away), away);
        Self { table, troop, danger, start, finder: Wayfinder::new(table, troop, start.at, None), is_mob }
    }

    pub fn prone(&self, why: &str) -> Withdrawal {
        let goes_prone = self.troop.arm() != Arm::Horse && !self.troop.is.hitched && self.troop.house.is_none();
        let deed = format!("{why}, and {}", if goes_prone { "went prone" } else { "stayed put" });
        Withdrawal { goes_prone, ..Withdrawal::ending(Retreat::Stays, &deed) }
    }

    /// Troops who keep their formation keep their faces to the enemy.
    fn retreat(&self, distance: Inches) -> retreat::Retreat<'static> {
        let (formation, facing) = match self.is_mob && self.troop.is_body_of_men() {
            true => (Formation::Mob, Facing::Onward),
            false => (self.troop.formation, Facing::Towards(self.danger)),
        };
        let plain = retreat::Retreat::new(Some(self.start.facing), distance, formation, facing);
        retreat::Retreat { must_keep_away: true, can_climb: self.troop.can_climb(), ..plain }
    }

    fn journey(&self, route: Route) -> Journey {
        let retreat = self.retreat(route.path.length());
        Journey { nearness: Nearness::Desperate, ..Journey::new(self.troop, route, retreat.formation, retreat.facing) }
    }

    fn make(&self, retreat: retreat::Retreat, verb: &str) -> Option<Withdrawal> {
        Some(match retreat.search(self.table, self.troop)? {
            WayOut::LeavesTable => Withdrawal::ending(Retreat::Leaves, "ran off the table"),
            WayOut::Runs(run) => {
                let deed = format!("{verb} {}", run.account());
                Withdrawal::ending(
                    Retreat::Goes { path: run.path, placing: Box::new(run.placing), meets_edge: run.meets_edge },
                    &deed,
                )
            }
        })
    }

    /// So far away from the danger, by the safest way that is open.
    pub fn away(&self, distance: Inches, verb: &str) -> Option<Withdrawal> {
        self.make(self.retreat(distance), verb)
    }

    /// The same for routers, who do not stop at the table's edge if they are there already.
    pub fn routed(&self, distance: Inches) -> Option<Withdrawal> {
        let min_distance = distance * MIN_SHARE_OF_ROUT;
        self.make(retreat::Retreat { min_distance, can_leave: true, ..self.retreat(distance) }, "fled")
    }

    pub fn wavering(&self) -> Withdrawal {
        let (table, run) = (self.table, self.table.charts.morale.waver_run);
        let cover = shelter(table, self.troop, self.danger);
        let is_no_worse = |withdrawal: &Withdrawal| match &withdrawal.retreat {
            Retreat::Goes { placing, .. } => {
                !ends_nearer_the_enemy(table, self.troop, placing)
                    && shelter_of(table, self.troop, placing.bases(), self.danger) >= cover
            }
            _ => false,
        };
        let retire = || self.away(run, "retired").filter(is_no_worse);
        if cover > Shelter::Open {
            return retire().unwrap_or_else(|| self.prone("would not leave cover"));
        }
        let hidden = self.hide(run, true, false).or_else(|| self.hide(run, true, true));
        hidden.or_else(retire).unwrap_or_else(|| self.prone("saw more danger in retiring"))
    }

    /// To dead ground, or until the gap is wide enough; and at least one move.
    pub fn broken(&self, at_least: Inches) -> Option<Withdrawal> {
        let wanted = self.table.charts.morale.break_gap;
        let shortfall = |bases: &[Base]| {
            wanted - bases.iter().map(|base| base.gap_to_point(self.danger)).fold(f64::INFINITY, f64::min)
        };
        let one_move = full_rate(&self.table.charts.movement, self.troop).each;
        let mut distance = shortfall(&self.troop.bases().collect::<Vec<_>>()).max(one_move).max(at_least);
        let is_far_enough = |hidden: &Withdrawal| matches!(&hidden.retreat, Retreat::Goes { path, .. } if within(at_least, path.length()));
        if let Some(hidden) = self.hide(distance, false, false).filter(is_far_enough) {
            return Some(hidden);
        }
        let mut run = self.away(distance, "ran")?;
        // A mob trails behind its head, so the head goes on until the last man is far enough too.
        for _ in 0..3 {
            let Retreat::Goes { path, placing, meets_edge: false } = &run.retreat else { break };
            let is_whole_run = within(distance, path.length());
            let short = if is_whole_run { shortfall(&placing.bases()) + self.table.drill.contact } else { 0.0 };
            distance += short;
            match (short > 0.0).then(|| self.away(distance, "ran")).flatten() {
                Some(further) => run = further,
                None => break,
            }
        }
        Some(run)
    }

    /// The places that [`Self::hide`] looks at, nearest first: all round, behind each wall, and at each house's door.
    fn spots(&self, reach: Inches, with_houses: bool, is_forward: bool) -> Vec<(Point, Ending)> {
        let (ground, start) = (&self.table.ground, self.start.at);
        let ring = |ring: u32| {
            let heading = |point: u32| self.start.facing.turned(f64::from(point) * (360.0 / f64::from(RING_POINTS)));
            (0..RING_POINTS).map(move |point| start + heading(point).vector() * (f64::from(ring) * RING_STEP))
        };
        let behind = |wall: &Wall| {
            let on_wall = wall.line.nearest(start);
            let away = wall.line.heading().left().or_reversed_towards(Segment::new(self.danger, on_wall).heading());
            on_wall + away.vector() * BEHIND_WALL
        };
        let outdoors = (1..=(reach / RING_STEP) as u32).flat_map(ring).chain(ground.walls.iter().map(behind));
        let houses = ground.all(TerrainKind::House).filter(|house| with_houses && Some(house.id) != self.troop.house);
        let doors = houses.map(|house| (door(ground, house, start), Ending::House(house.id)));

        let now = start.distance(self.danger);
        let enemy_edge = self.table.field.side(self.troop.side).home.reversed();
        let is_allowed = |(at, _): &(Point, Ending)| {
            let then = at.distance(self.danger);
            let is_right_way = if is_forward { (TOO_NEAR..now).contains(&then) } else { then >= now };
            let is_into_their_rear =
                self.is_mob && enemy_edge.is_within(ENEMY_EDGE_ARC, Segment::new(start, *at).heading());
            is_right_way && !is_into_their_rear && within(at.distance(start), reach) && ground.bounds().contains(*at)
        };
        let mut spots: Vec<_> = outdoors.map(|at| (at, Ending::Ground)).chain(doors).filter(is_allowed).collect();
        spots.sort_by(|a, b| a.0.distance(start).total_cmp(&b.0.distance(start)));
        spots
    }

    /// The nearest place within `reach` that is out of the enemy's sight or, if `cover_will_do`, in cover.
    /// It lies nearer the enemy only if `is_forward`.
    fn hide(&self, reach: Inches, cover_will_do: bool, is_forward: bool) -> Option<Withdrawal> {
        let (table, start) = (self.table, self.start.at);
        let sight = Sightlines::new(&table.ground, table.ground.bounds());
        let watcher = table.nearest_enemy(self.troop.side, self.danger).and_then(|it| Quarry::standing(table, it));
        let is_dead_ground = |bases: &[Base]| {
            let Some(watcher) = &watcher else { return false };
            let manned = walls_manned_from(table, self.troop, bases);
            let is_hidden_from = |eye: &Base, base: &Base| {
                let from = Viewpoint::new(*eye, &watcher.manned);
                sight.blocker_among(from, Viewpoint::new(*base, &manned), std::iter::empty()).is_some()
            };
            bases.iter().all(|base| watcher.marks.iter().all(|eye| is_hidden_from(eye, base)))
        };
        let is_covered = |bases: &[Base]| {
            cover_will_do && shelter_of(table, self.troop, bases.to_vec(), self.danger) > Shelter::Open
        };

        let spots = self.spots(reach, cover_will_do, is_forward);

        let is_likely = |(at, ending): &(Point, Ending)| {
            let spot = [Base::spot(*at)];
            (*ending != Ending::Ground || is_dead_ground(&spot) || is_covered(&spot))
                && self.finder.can_go_straight(Segment::new(start, *at))
        };
        spots.into_iter().filter(is_likely).take(MAX_TRIES).find_map(|(at, ending)| {
            let journey = Journey { ending, ..self.journey(Route::new(table, Path::new(start, [at]))) };
            let stop = journey.stop_within(table, reach).ok()?;
            let is_safe = |placing: &Placing| match is_forward {
                true => gap_to_enemy(table, self.troop.side, &placing.bases()) >= TOO_NEAR,
                false => !ends_nearer_the_enemy(table, self.troop, placing),
            };
            let placing = stop.placing.filter(is_safe)?;
            let into = match placing.bases() {
                _ if placing.house.is_some() => "into a house",
                bases if is_dead_ground(&bases) => "into dead ground",
                bases if is_covered(&bases) => "into cover",
                _ => return None,
            };
            let deed = format!("{} {} {into}", if self.is_mob { "ran" } else { "retired" }, inches(stop.distance));
            Some(Withdrawal::ending(
                Retreat::Goes {
                    path: journey.route.path.truncated(stop.distance),
                    placing: Box::new(placing),
                    meets_edge: false,
                },
                &deed,
            ))
        })
    }
}
