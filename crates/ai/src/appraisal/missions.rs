//! From a unit's mission to where it should be going now, how far, and how to say so.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use adelante_engine::words::mid_sentence;
use adelante_engine::{Feature, Mission, TerrainKind, UnitId};
use adelante_geometry::{Heading, Inches, Point, Pose, min_by_score};
use adelante_tabletop::special::work::is_at_work;
use adelante_tabletop::table::Body;
use adelante_tabletop::terrain::going::surface_at;

use super::{Appraisal, Errand, Force, Purpose, Role, Station, whereabouts};
use crate::judgement::Posture;
use crate::personality::Flank;

pub type Missions = BTreeMap<UnitId, Mission>;

/// A unit this near its post or its charge is there.
const THERE: Inches = 4.0;
const AT_ITS_POST: Inches = 2.0;
/// How far to the side of baggage its escort marches.
const ESCORTS_DISTANCE: Inches = 5.5;
/// How many degrees round from the main attack a flank attack comes in.
const ROUND_THE_FLANK: f64 = 55.0;
/// Bearings within this many degrees of each other are much the same.
const SAME_BEARING: f64 = 15.0;
/// A flank march keeps this far from the table's edge.
const EDGE_ROOM: Inches = 3.0;
/// Under more pressure than this, there is no time to go round.
const MAX_PRESSURE_TO_FLANK: f64 = 0.65;
/// How far from a house's wall those who cannot enter it stop.
const BESIDE_A_HOUSE: Inches = 0.9;
/// How many more strides a unit may run ahead of its attack under full pressure.
const STRIDES_IN_HASTE: f64 = 6.0;

/// Where a unit wants to be.
#[derive(Clone, Copy)]
pub struct Goal {
    pub at: Point,
    /// Within this of it, one spot serves as well as another.
    pub slack: Inches,
}

impl Appraisal<'_> {
    /// `orders_for` gives a unit's mission, and its station if it has one.
    pub(crate) fn assign(&mut self, orders_for: impl Fn(UnitId) -> Option<(Mission, Option<Station>)>) {
        self.stages.fill(OnceCell::new());
        for force in self.friends.iter_mut().chain(&mut self.coming) {
            (force.mission, force.station) = orders_for(force.unit.id).map_or((None, None), |(it, at)| (Some(it), at));
            if force.posture() == Some(Posture::Errand)
                && let Some(errand) = self.aims.errand_of(force.unit.id)
            {
                force.mission = Some(Mission::Take(errand.to));
            }
            // Troops who may not leave their ground hold it, and do not strain after what lies outside.
            if let Some((bounds, target)) = self.table.bounds_of(force.unit).zip(force.point_of_attack())
                && !bounds.contains(target)
            {
                force.mission = Some(Mission::Hold(force.at));
            }
        }
    }

    /// From now on it commands only the units that a human has given these missions.
    pub(crate) fn act_as_aide(&mut self, missions: &Missions) {
        self.is_aide = true;
        self.assign(|unit| Some((*missions.get(&unit)?, None)));
    }

    pub(super) fn is_handed_over(&self, unit: UnitId) -> bool {
        self.friend(unit).is_some_and(|friend| friend.mission.is_some())
    }

    /// The point that a unit should make for; `None` if it should stay where it is.
    pub fn goal(&self, force: &Force) -> Option<Point> {
        let destination = self.destination(force)?;
        Some(*self.stages[force.unit.id.index()].get_or_init(|| self.next_stage(force, destination)))
    }

    /// The same, however it is to get there.
    pub fn destination(&self, force: &Force) -> Option<Point> {
        let Goal { at, slack } = self.aim_of(force)?;
        let slack = if force.is_assaulting() { 0.0 } else { slack.max(THERE) };
        if force.is_on_table() && force.at.distance(at) <= slack { None } else { Some(at) }
    }

    pub(crate) fn aim_of(&self, force: &Force) -> Option<Goal> {
        let within = |slack, at| Some(Goal { at, slack });
        match force.mission? {
            Mission::Take(at) => within(0.0, self.way_in(force, at)),
            Mission::Flank(at) => within(0.0, self.way_round(force, at).unwrap_or_else(|| self.way_in(force, at))),
            Mission::Hold(at) => within(AT_ITS_POST, self.way_in(force, at)),
            Mission::Reserve(at) => within(THERE, at),
            Mission::Escort(friend) => {
                let friend = self.table.get(friend).filter(|friend| friend.pose.is_some())?;
                match friend.pose.filter(|_| friend.is_baggage) {
                    Some(pose) => within(AT_ITS_POST, self.beside_baggage(pose, force.at)),
                    None => within(THERE * 1.5, whereabouts(self.table, friend)?),
                }
            }
            Mission::Screen(_) if force.is_on_table() && self.has_enemy_well_in_range(force) => None,
            Mission::Screen(at) => within(THERE * 2.0, at),
        }
    }

    /// Level with it or a little ahead, and out of its way.
    fn beside_baggage(&self, baggage: Pose, from: Point) -> Point {
        let sides = [ESCORTS_DISTANCE, -ESCORTS_DISTANCE].map(|left| baggage.offset(self.stride / 2.0, left));
        let is_open = |at: &Point| self.ground.bounds().contains(*at) && !surface_at(self.ground, *at).is_closed();
        min_by_score(sides.into_iter().filter(is_open), |at| at.distance(from)).unwrap_or(baggage.offset(-THERE, 0.0))
    }

    fn has_enemy_well_in_range(&self, force: &Force) -> bool {
        let mut enemies = self.enemies.iter();
        enemies.any(|enemy| enemy.at.distance(force.at) < force.range * 0.9 && self.has_sight(force.at, enemy.at))
    }

    /// Only foot can go into a house, so the rest make for its wall.
    fn way_in(&self, force: &Force, at: Point) -> Point {
        match self.ground.find(TerrainKind::House, at) {
            Some(house) if force.role != Role::Foot => {
                house.outline.nearest_on_edge(force.at).move_towards(force.at, BESIDE_A_HOUSE)
            }
            _ => at,
        }
    }

    /// A point out on the flank, until the unit has got round or time has run short.
    fn way_round(&self, force: &Force, at: Point) -> Option<Point> {
        let front = Heading::between(at, self.main_body())?;
        let bearing = Heading::between(at, force.at)?;
        let is_to_the_right = match self.personality.hook {
            Some(flank) if front.is_within(SAME_BEARING, bearing) => flank == Flank::Right,
            _ => front.vector().perp_dot(bearing.vector()) > 0.0,
        };
        let turn = ROUND_THE_FLANK + SAME_BEARING;
        let outwards = front.turned(if is_to_the_right { turn } else { -turn });
        let distance = (force.at.distance(at) * 0.6).max(self.stride * 1.2);
        let spot = (at + outwards.vector() * distance).clamp(Point::splat(EDGE_ROOM), self.ground.size - EDGE_ROOM);

        let has_got_round = !front.is_within(ROUND_THE_FLANK, bearing) || spot.distance(force.at) <= THERE;
        if has_got_round || self.pressure() >= MAX_PRESSURE_TO_FLANK || self.is_in(TerrainKind::Mountains, spot) {
            return None;
        }
        Some(spot)
    }

    /// How much nearer its goal a unit may go without outrunning the rest of its attack.
    pub(crate) fn leash(&self, force: &Force) -> Inches {
        if self.is_beginner() || force.posture() == Some(Posture::Errand) {
            return f64::INFINITY;
        }
        self.length_of_leash(force).unwrap_or(f64::INFINITY)
    }

    fn length_of_leash(&self, force: &Force) -> Option<Inches> {
        let target = force.point_of_attack()?;
        let enemy = self.nearest_enemy(force.at)?;
        let gap = enemy.at.distance(force.at);
        let danger = self.enemy_reach(enemy.at);
        // Once it is among the enemy, waiting is the worst that it can do.
        if gap < danger * 0.5 || self.enemy_weight_within(danger, target) * 2.0 < force.weight {
            return None;
        }
        let usual_lead = if force.role == Role::Horse { 0.0 } else { self.stride };
        let lead = usual_lead + self.pressure() * self.pressure() * self.stride * STRIDES_IN_HASTE;
        let behind_the_rest = force.at.distance(target) - self.mean_distance_of_attack_on(target)?;
        let while_safe = gap - danger - 1.0;
        Some((behind_the_rest + lead).max(while_safe).max(0.0))
    }

    /// How far the steady foot that are attacking a point still have to go.
    fn mean_distance_of_attack_on(&self, target: Point) -> Option<Inches> {
        let mut sum = 0.0;
        let mut weight = 0.0;
        for friend in self.army() {
            if friend.is_steady && friend.role == Role::Foot && friend.point_of_attack() == Some(target) {
                sum += friend.at.distance(target) * friend.weight;
                weight += friend.weight;
            }
        }
        if weight > 0.0 { Some(sum / weight) } else { None }
    }

    /// Its mission in words that can follow a verb: "to take the bridge".
    pub fn purpose(&self, force: &Force) -> String {
        match force.mission {
            _ if let Some(errand) = self.errand_for(force) => self.errand_in_words(errand),
            Some(Mission::Hold(_)) if force.posture() == Some(Posture::FormUp) => "to form up for the attack".into(),
            Some(Mission::Reserve(_)) if force.posture() == Some(Posture::Withdraw) => {
                "to get out of harm's way".into()
            }
            Some(Mission::Take(at)) => format!("to attack {}", mid_sentence(self.name_of(at))),
            Some(Mission::Flank(at)) => format!("to turn the flank of {}", mid_sentence(self.name_of(at))),
            Some(Mission::Hold(_)) => {
                format!(
                    "to hold {}",
                    mid_sentence(self.place_for(force).map_or("its ground", |(place, _)| place.title()))
                )
            }
            Some(Mission::Screen(at)) => format!("to bring fire on {}", mid_sentence(self.name_of(at))),
            Some(Mission::Escort(unit)) => format!("to guard {}", mid_sentence(&self.names.unit(unit).name)),
            Some(Mission::Reserve(_)) => "to wait in reserve".into(),
            None => "to meet the enemy".into(),
        }
    }

    /// The errand that the plan has let a unit go on.
    pub(crate) fn errand_for(&self, force: &Force) -> Option<&Errand> {
        self.aims.errand_of(force.unit.id).filter(|_| force.posture() == Some(Posture::Errand))
    }

    /// Whether a unit stands at a place that it has been sent to destroy.
    pub fn is_at_work(&self, unit: &Body) -> bool {
        let Some(Purpose::Work(place)) = self.aims.errand_of(unit.id).map(|errand| errand.purpose) else {
            return false;
        };
        self.table.scenario.task_at(place).is_some_and(|task| is_at_work(self.table, task, unit))
    }

    pub(crate) fn errand_in_words(&self, errand: &Errand) -> String {
        match errand.purpose {
            Purpose::Leave(_) => "to leave the table".into(),
            Purpose::Reach(place) => format!("to reach {}", self.names.feature(place)),
            Purpose::Work(place) => format!("to work on {}", self.names.feature(place)),
            Purpose::Take(unit) => format!("to take {}", mid_sentence(&self.names.unit(unit).name)),
            Purpose::Search => "to search".into(),
        }
    }

    fn place_at(&self, at: Point) -> Option<&Feature> {
        let places = self.places().map(|(place, _)| place).filter(|place| place.outline.distance_to_point(at) < THERE);
        min_by_score(places, |place| place.outline.centre().distance(at))
    }

    fn name_of(&self, at: Point) -> &str {
        if let Some(place) = self.place_at(at) {
            return place.title();
        }
        match self.nearest_enemy(at) {
            Some(enemy) if enemy.at.distance(at) < THERE * 3.0 => self.name(enemy),
            _ => "the ground ahead",
        }
    }
}
