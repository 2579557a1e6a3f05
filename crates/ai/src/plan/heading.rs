//! From a unit's mission to where it should be going now, how far, and how to say so.

use adelante_engine::{Feature, Mission, TerrainKind};
use adelante_geometry::{Heading, Inches, Point, min_by_score};

use super::Hand;
use crate::appraisal::{Appraisal, Force, Role};
use crate::view::centre;

/// A unit this near its post or its charge is there.
const THERE: Inches = 4.0;

/// How many degrees round from the main attack a flank attack comes in.
const ROUND_THE_FLANK: f64 = 55.0;

impl Appraisal<'_> {
    pub fn mission(&self, force: &Force) -> Option<Mission> {
        self.missions.get(&force.unit.id).copied()
    }

    /// Whether it is meant to close with the enemy.
    pub fn is_assaulting(&self, force: &Force) -> bool {
        matches!(self.mission(force), Some(Mission::Take(_) | Mission::Flank(_)))
    }

    /// The point that a unit should make for; `None` if it should stay where it is.
    pub fn goal(&self, force: &Force) -> Option<Point> {
        let unless_there =
            |at: Point, slack: Inches| (force.unit.pose().is_none() || force.at.distance(at) > slack).then_some(at);
        match self.mission(force)? {
            Mission::Take(at) => Some(self.way_in(force, at)),
            Mission::Flank(at) => Some(self.way_round(force, at).unwrap_or_else(|| self.way_in(force, at))),
            Mission::Hold(at) => unless_there(self.way_in(force, at), THERE),
            Mission::Reserve(at) => unless_there(at, THERE * 2.0),
            Mission::Escort(friend) => {
                unless_there(centre(self.view.unit(friend).filter(|it| it.pose().is_some())?), THERE * 1.5)
            }
            Mission::Screen(at) => {
                let is_in_play = |enemy: &Force| {
                    enemy.at.distance(force.at) < force.range * 0.9 && self.has_sight(force.at, enemy.at)
                };
                unless_there(at, THERE * 2.0)
                    .filter(|_| force.unit.pose().is_none() || !self.enemies.iter().any(is_in_play))
            }
        }
    }

    /// Only foot can go into a house, so the rest make for its wall.
    fn way_in(&self, force: &Force, at: Point) -> Point {
        match self.view.ground.find(TerrainKind::House, at) {
            Some(house) if force.role != Role::Foot => {
                house.outline.nearest_on_edge(force.at).move_towards(force.at, 0.9)
            }
            _ => at,
        }
    }

    /// A point out on the flank, until the unit has got round or time has run short.
    fn way_round(&self, force: &Force, at: Point) -> Option<Point> {
        let (front, bearing) = (Heading::between(at, self.main_body())?, Heading::between(at, force.at)?);
        let is_to_the_right = match self.temper.hook {
            Some(hand) if front.is_within(15.0, bearing) => hand == Hand::Right,
            _ => front.vector().perp_dot(bearing.vector()) > 0.0,
        };
        let out = front.turned((ROUND_THE_FLANK + 15.0) * if is_to_the_right { 1.0 } else { -1.0 });
        let spot = (at + out.vector() * (force.at.distance(at) * 0.6).max(self.stride * 1.2))
            .clamp(Point::splat(3.0), self.view.ground.size - 3.0);
        let is_on_its_way = front.is_within(ROUND_THE_FLANK, bearing) && spot.distance(force.at) > THERE;
        (is_on_its_way && self.pressure() < 0.65 && !self.is_in(TerrainKind::Mountains, spot)).then_some(spot)
    }

    /// How much nearer its goal a unit may go without outrunning the rest of its attack.
    pub fn leash(&self, force: &Force) -> Inches {
        let aim = |force: &Force| match self.mission(force) {
            Some(Mission::Take(at) | Mission::Flank(at)) => Some(at),
            _ => None,
        };
        let Some(at) = aim(force).filter(|_| !self.skill.is_beginner()) else { return f64::INFINITY };
        let all = self.friends.iter().chain(&self.coming);
        let party = all.filter(|it| it.is_steady && it.role == Role::Foot && aim(it) == Some(at));
        let (sum, weight) =
            party.fold((0.0, 0.0), |(sum, weight), it| (sum + it.at.distance(at) * it.weight, weight + it.weight));
        let Some(enemy) = self.nearest_enemy(force.at).filter(|_| weight > 0.0) else { return f64::INFINITY };
        let lead = if force.role == Role::Horse { 0.0 } else { self.stride * (1.0 + self.temper.dash) }
            + libm::pow(self.pressure(), 2.0) * self.stride * 6.0;
        // It may always go as far as is safe; and once it is among the enemy, waiting is the worst that it can do.
        let (gap, danger) = (enemy.at.distance(force.at), self.enemy_reach(enemy.at));
        let is_committed = gap < danger * 0.5 || self.enemy_weight_within(danger, at) * 2.0 < force.weight;
        if is_committed {
            f64::INFINITY
        } else {
            (force.at.distance(at) - sum / weight + lead).max(gap - danger - 1.0).max(0.0)
        }
    }

    /// Its mission in words that can follow a verb: "to take the bridge".
    pub fn purpose(&self, force: &Force) -> String {
        let purpose = match self.mission(force) {
            Some(Mission::Take(at)) => format!("to attack {}", self.name_of(at)),
            Some(Mission::Flank(at)) => format!("to turn the flank of {}", self.name_of(at)),
            Some(Mission::Hold(at)) => format!("to hold {}", self.place_at(at).map_or("its ground", Feature::title)),
            Some(Mission::Screen(at)) => format!("to bring fire on {}", self.name_of(at)),
            Some(Mission::Escort(unit)) => {
                format!("to guard {}", self.view.unit(unit).map_or("a friend", |it| &it.name))
            }
            Some(Mission::Reserve(_)) => "to wait in reserve".into(),
            None => "to meet the enemy".into(),
        };
        purpose.replace(" The ", " the ")
    }

    fn place_at(&self, at: Point) -> Option<&Feature> {
        let places = self.places().map(|(place, _)| place).filter(|place| place.outline.distance_to_point(at) < THERE);
        min_by_score(places, |place| place.outline.centre().distance(at))
    }

    fn name_of(&self, at: Point) -> &str {
        let enemy =
            || self.nearest_enemy(at).filter(|it| it.at.distance(at) < THERE * 3.0).map(|it| it.unit.name.as_str());
        self.place_at(at).map(Feature::title).or_else(enemy).unwrap_or("the ground ahead")
    }
}
