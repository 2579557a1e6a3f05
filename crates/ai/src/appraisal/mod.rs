//! Rough estimates of the position, for shortlisting. The umpire's previews have the last word.

mod force;

use adelante_engine::{
    Choice, Feature, Key, Order, Presence, Preview, Scenario, Seat, SideId, Sightlines, Subject, TerrainKind, UnitId,
    UnitView, View,
};
use adelante_geometry::{Inches, Point, Segment, min_by_score};
pub use force::{Force, Role};

use crate::general::Tactics;
use crate::plan::{Missions, Temper};
use crate::skill::{Skill, Weight};
use crate::view::{centre, troops};

/// What is left of a volley's effect against troops in cover.
const COVERED: f64 = 0.4;

/// One side's reading of the table at one decision.
pub struct Appraisal<'a> {
    pub seat: &'a Seat<'a>,
    pub view: &'a View,
    pub side: SideId,
    pub friends: Vec<Force<'a>>,
    pub enemies: Vec<Force<'a>>,
    /// Friends who have yet to enter the table.
    pub coming: Vec<Force<'a>>,
    pub skill: Skill,
    pub temper: Temper,
    pub missions: Missions,
    /// Whether the missions are a human's, and so to be followed to the letter.
    pub is_aide: bool,
    /// About how far foot goes in a turn.
    pub stride: Inches,
    is_attacking: bool,
    pressure: f64,
    sight: Sightlines<'a>,
}

impl<'a> Appraisal<'a> {
    pub fn new<T: Tactics>(
        seat: &'a Seat<'a>,
        view: &'a View,
        numbers: &T::Particulars,
        skill: Skill,
        temper: Temper,
    ) -> Self {
        let (side, force) = (seat.decision.side, |unit| T::size_up(Force::new(unit), numbers));
        let [friends, enemies] = [side, side.enemy()].map(|side| troops(view, side).map(force).collect());
        let is_coming =
            |unit: &&UnitView| unit.side == side && unit.strength > 0 && matches!(unit.presence, Presence::Waiting(_));
        let coming = view.scene.units.iter().filter(is_coming).map(force).collect();
        let (sight, missions) = (Sightlines::new(&view.ground, view.ground.bounds()), Missions::new());
        let field = Self {
            seat,
            view,
            side,
            friends,
            enemies,
            coming,
            skill,
            temper,
            missions,
            is_aide: false,
            stride: T::STRIDE,
            is_attacking: is_attacker(&view.scenario, side),
            pressure: 0.0,
            sight,
        };
        Self { pressure: field.reckon_pressure(), ..field }
    }

    pub fn friend(&self, id: UnitId) -> Option<&Force<'a>> {
        self.friends.iter().chain(&self.coming).find(|friend| friend.unit.id == id)
    }

    pub fn choice(&self, of: Subject, action: impl Into<Key>) -> Option<&'a Choice> {
        let action = action.into();
        self.seat.decision.choices_of(of).find(|choice| choice.action == action)
    }

    pub fn offered(&self, force: &Force, action: impl Into<Key>) -> Option<&'a Choice> {
        self.choice(Subject::Unit(force.unit.id), action)
    }

    /// An order with its preview, if it is legal.
    pub fn tried(&self, order: Order) -> Option<(Order, Preview)> {
        self.seat.preview(&order).ok().map(|preview| (order, preview))
    }

    pub fn legal(&self, order: Order) -> Option<Order> {
        self.tried(order).map(|(order, _)| order)
    }

    /// The order for a unit's choice that has no fields, if it is legal.
    pub fn press(&self, force: &Force, action: impl Into<Key>) -> Option<Order> {
        self.legal(self.offered(force, action)?.order(Vec::new()))
    }

    pub fn is_attacking(&self) -> bool {
        self.is_attacking
    }

    pub fn weight(&self, weight: Weight) -> f64 {
        weight.for_a(self.skill, self.is_attacking)
    }

    /// How far it should put speed before safety, from 0 to 1: by the clock, the way still to go and its temper.
    pub fn pressure(&self) -> f64 {
        self.pressure
    }

    fn reckon_pressure(&self) -> f64 {
        let (turn, turns) = (f64::from(self.view.turn), f64::from(self.view.scenario.turns));
        let wanted = self.places().filter(|(_, is_ours)| !is_ours && self.is_attacking());
        let march = wanted.map(|(place, _)| place.outline.distance_to_point(self.main_body())).fold(0.0, f64::max);
        let time_needed = (march / self.stride + 1.0) / (turns - turn + 1.0).max(1.0);
        ((turn / turns).max(time_needed - 0.35) + self.temper.boldness * 0.3).clamp(0.0, 1.0)
    }

    /// The middle of this side's steady weight.
    pub fn main_body(&self) -> Point {
        let steady = self.friends.iter().chain(&self.coming).filter(|friend| friend.is_steady);
        let (sum, weight) =
            steady.fold((Point::ZERO, 0.0), |(sum, weight), it| (sum + it.at * it.weight, weight + it.weight));
        if weight > 0.0 { sum / weight } else { self.view.ground.size / 2.0 }
    }

    /// How far the enemy's foot near a spot can shoot.
    pub fn enemy_reach(&self, at: Point) -> Inches {
        let near = self.enemies.iter().filter(|enemy| enemy.role == Role::Foot && enemy.at.distance(at) < enemy.range);
        near.map(|enemy| enemy.range).fold(self.stride, f64::max)
    }

    /// The places being fought for, each with whether this side holds it.
    pub fn places(&self) -> impl Iterator<Item = (&'a Feature, bool)> + '_ {
        let objectives = self.view.scene.objectives.iter();
        objectives.filter_map(|goal| Some((self.view.ground.feature(goal.place?), goal.holder == Some(self.side))))
    }

    /// Where the enemy will come from: the middle of his army, on the table or waiting to enter.
    pub fn enemy_source(&self) -> Point {
        let is_coming = |unit: &&UnitView| {
            unit.side != self.side && matches!(unit.presence, Presence::Waiting(_) | Presence::OnTable(_))
        };
        adelante_geometry::centroid(self.view.scene.units.iter().filter(is_coming).map(centre))
            .unwrap_or(self.view.ground.size / 2.0)
    }

    pub fn nearest_enemy(&self, point: Point) -> Option<&Force<'a>> {
        min_by_score(self.enemies.iter().filter(|enemy| enemy.is_steady), |enemy| enemy.at.distance(point))
    }

    /// Lower goes sooner.
    pub fn urgency(&self, unit: &UnitView) -> f64 {
        self.nearest_enemy(centre(unit)).map_or(0.0, |enemy| enemy.at.distance(centre(unit)))
    }

    pub fn is_in(&self, kind: TerrainKind, point: Point) -> bool {
        self.view.ground.find(kind, point).is_some()
    }

    /// Whether two spots can exchange fire, a house being seen and fired from at its nearest wall.
    pub fn has_sight(&self, a: Point, b: Point) -> bool {
        let outside = |at: Point, towards: Point| match self.view.ground.find(TerrainKind::House, at) {
            Some(house) => house.outline.nearest_on_edge(towards).move_towards(towards, 0.1),
            None => at,
        };
        self.sight.blocker(outside(a, b), outside(b, a)).is_none()
    }

    /// How much of a volley from `from` would tell on troops at `at`.
    pub fn exposure(&self, at: Point, from: Point) -> f64 {
        let (ground, line) = (&self.view.ground, Segment::new(from, at));
        let is_walled = || {
            let mut near = ground.walls.iter().filter(|wall| wall.line.distance_to_point(at) < 1.8);
            near.any(|wall| wall.line.crossing(line).is_some() && !ground.is_outside(wall, at))
        };
        let is_dug_in = [TerrainKind::House, TerrainKind::Wood].into_iter().any(|kind| self.is_in(kind, at))
            || self.is_in(TerrainKind::Riverbed, at) && !self.is_in(TerrainKind::Road, at);
        if is_dug_in || is_walled() { COVERED } else { 1.0 }
    }

    /// The hits a turn that the enemy could put on a spot, were it his only target.
    pub fn threat(&self, at: Point) -> f64 {
        let bearing = self
            .enemies
            .iter()
            .filter(|enemy| enemy.at.distance(at) <= enemy.range + 1.0 && self.has_sight(enemy.at, at));
        bearing.map(|enemy| enemy.firepower * self.exposure(at, enemy.at)).sum()
    }

    /// The hits a turn that a unit could make from a spot.
    pub fn opportunity(&self, force: &Force, at: Point) -> f64 {
        let targets = self
            .enemies
            .iter()
            .filter(|enemy| enemy.at.distance(at) <= force.range - 1.0 && self.has_sight(at, enemy.at));
        targets.map(|enemy| force.firepower * self.exposure(enemy.at, at)).fold(0.0, f64::max)
    }

    pub fn enemy_weight_within(&self, reach: Inches, at: Point) -> f64 {
        steady_weight_within(&self.enemies, reach, at)
    }

    pub fn own_weight_within(&self, reach: Inches, at: Point) -> f64 {
        steady_weight_within(&self.friends, reach, at)
    }
}

fn steady_weight_within(army: &[Force], reach: Inches, at: Point) -> f64 {
    army.iter().filter(|force| force.is_steady && force.at.distance(at) <= reach).map(|force| force.weight).sum()
}

/// Whether the clock is against a side. With no objectives it is against both.
pub fn is_attacker(scenario: &Scenario, side: SideId) -> bool {
    scenario.victory.as_ref().is_none_or(|victory| scenario.side_named(&victory.attacker) == Ok(side))
}
