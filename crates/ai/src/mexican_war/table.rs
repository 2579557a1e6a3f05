//! Both armies as these tactics see them, and the orders that can be tried on the umpire.

use adelante_engine::{Order, UnitId, Value};
use adelante_geometry::{Heading, Inches, Point, min_by_score};
use adelante_rules::mexican_war::particulars::Particulars;
use adelante_rules::mexican_war::{Action, Formation, Marker};

use super::post::{Country, Post, middle};
use super::troop::Troop;
use crate::appraisal::{Appraisal, Force};
use crate::view::{filled, towards};

/// What two bases add to an officer's reach, measured from his middle to a unit's front.
const BASES: Inches = 0.7;

pub struct Table<'a> {
    pub field: &'a Appraisal<'a>,
    pub numbers: &'a Particulars,
    pub country: Country<'a>,
    /// From an officer to the front of a unit that he leads.
    pub leads_within: Inches,
    pub friends: Vec<Troop<'a>>,
    pub enemies: Vec<Troop<'a>>,
}

impl<'a> Table<'a> {
    pub fn read(field: &'a Appraisal<'a>, numbers: &'a Particulars) -> Self {
        let (country, leads_within) = (Country { ground: &field.view.ground, numbers }, numbers.officers_reach + BASES);
        let army = |forces: &'a [Force<'a>]| {
            let mut army: Vec<Troop> = forces.iter().filter_map(|it| Troop::read(field, country, it)).collect();
            let officers: Vec<_> = army.iter().filter(|it| it.is_officer()).map(|it| (it.post.at, it.bonus)).collect();
            for troop in army.iter_mut().filter(|it| !it.is_officer()) {
                let near = officers.iter().filter(|(at, _)| troop.post.front.distance_to_point(*at) < leads_within);
                troop.bonus = near.map(|(_, bonus)| *bonus).fold(0.0, f64::max);
            }
            army
        };
        Self { field, numbers, country, leads_within, friends: army(&field.friends), enemies: army(&field.enemies) }
    }

    pub fn troop(&self, id: UnitId) -> Option<&Troop<'a>> {
        self.friends.iter().chain(&self.enemies).find(|troop| troop.id == id)
    }

    /// The enemy's troops, without his officers.
    pub fn foes(&self) -> impl Iterator<Item = &Troop<'a>> {
        self.enemies.iter().filter(|enemy| !enemy.is_officer())
    }

    pub fn nearest_foe(&self, at: Point) -> Option<&Troop<'a>> {
        min_by_score(self.foes(), |foe| foe.post.front.distance_to_point(at) + f64::from(foe.is_shaken) * 3.0)
    }

    pub fn distance_to_foe(&self, at: Point) -> Inches {
        self.nearest_foe(at).map_or(f64::INFINITY, |foe| foe.post.front.distance_to_point(at))
    }

    /// The rest of a unit's side, without its officers.
    pub fn comrades(&self, of: UnitId) -> impl Iterator<Item = &Troop<'a>> {
        self.friends.iter().filter(move |it| it.id != of && !it.is_officer())
    }

    /// The bonus that a unit can count on at a spot. Officers who have yet to move will follow it some way.
    pub fn bonus_at(&self, troop: &Troop, post: &Post) -> f64 {
        let share = |officer: &Troop| match post.front.distance_to_point(officer.post.at) - self.leads_within {
            beyond if beyond < 0.0 => 1.0,
            _ if officer.has(Marker::Moved)
                || troop.post.front.distance_to_point(officer.post.at) > self.leads_within =>
            {
                0.0
            }
            beyond => (1.0 - beyond / 20.0).max(0.0),
        };
        self.friends.iter().filter(|it| it.is_officer()).map(|it| it.bonus * share(it)).fold(0.0, f64::max)
    }

    /// The turns still to be fought, this one among them.
    pub fn turns_left(&self) -> f64 {
        f64::from(self.field.view.scenario.turns) - f64::from(self.field.view.turn) + 1.0
    }

    /// How much more it is worth to shake an enemy who stands between this side and a place.
    pub fn stake(&self, enemy: &Troop) -> f64 {
        let is_in_the_way = self
            .field
            .places()
            .any(|(place, _)| place.outline.distance_to(enemy.post.front) < self.numbers.contested_within + 0.5);
        if is_in_the_way && enemy.is_steady() { 0.05 + 0.5 / self.turns_left().max(1.0) } else { 0.0 }
    }

    /// The order to move, or in set-up to stand, somewhere; and where the umpire says that the unit would end.
    pub fn go(&self, troop: &Troop, to: Point, facing: Heading, formation: Formation) -> Option<(Order, Post)> {
        let (choice, place) = match self.field.offered(troop.force, Action::Deploy) {
            Some(choice) => (choice, Value::Placement(adelante_geometry::Pose::new(to, facing))),
            None => (self.field.offered(troop.force, Action::Move)?, towards(to, Some(facing))),
        };
        let (order, preview) = self.field.tried(filled(choice, [place, Value::Option(formation.key())]))?;
        let at = middle(preview.ghosts().copied(), troop.is_gun())?;
        let facing =
            preview.ghosts().next().filter(|_| formation == Formation::Line).map_or(facing, |it| it.pose.facing);
        Some((order, self.country.post(at, facing, formation, troop.stands)))
    }
}
