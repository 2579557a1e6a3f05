//! A battle while it is being made up.

use adelante_engine::SideId;
use adelante_engine::scenario::{Area, Compass, Deed, GoalSpec, ResultSpec, SideSpec, Victory};
use adelante_engine::{Keyed, Scenario};
use adelante_geometry::{Inches, Point};

use crate::forces::Force;
use crate::frame::{Edge, Frame};
use crate::lists::{Land, RuleSetLists, Terms, War};
use crate::lots::Lots;
use crate::map::Map;
use crate::request::{Kind, Recipe};

/// A battle along the length of a larger table would take all night.
const LARGEST_FOR_A_MARCH: Point = Point::new(78.0, 60.0);

pub struct Draft<'a> {
    pub recipe: &'a Recipe,
    pub rules: &'a RuleSetLists,
    pub lots: Lots,
    pub map: Map<'a>,
    /// The side that makes the running, from the near edge, and the one that stands in its way.
    pub near: Side<'a>,
    pub far: Side<'a>,
    /// What each army is worth in an even fight.
    strength: f64,
    terms: Terms,
    war: &'a War,
    is_near_side_first: bool,
}

pub struct Side<'a> {
    pub force: Force<'a>,
    pub zone: Vec<Area>,
    pub briefing: String,
}

/// What a kind of battle says of itself.
pub struct Story {
    pub title: String,
    pub situation: String,
    pub turns: u32,
    pub victory: Victory,
}

impl<'a> Draft<'a> {
    pub fn new(
        recipe: &'a Recipe,
        rules: &'a RuleSetLists,
        terms: Terms,
        war: &'a War,
        land: &'a Land,
        mut lots: Lots,
    ) -> Self {
        let is_lengthwise = matches!(recipe.kind, Kind::Convoy | Kind::Rearguard);
        let homes = if is_lengthwise { [Compass::West, Compass::East] } else { [Compass::South, Compass::North] };
        let table = rules.tables[recipe.size as usize] + Point::new(6.0 * f64::from(lots.whole(0, 1)), 0.0);
        let table = if is_lengthwise { table.min(LARGEST_FOR_A_MARCH) } else { table };
        let frame = Frame::new(table, *lots.pick(&homes));
        let is_near_side_first = lots.chance(0.5);
        let mut side =
            |list| Side { force: Force::new(list, rules, lots.fork()), zone: Vec::new(), briefing: String::new() };
        let near = side(&war.armies[usize::from(!is_near_side_first)]);
        let far = side(&war.armies[usize::from(is_near_side_first)]);
        let strength = rules.strengths[recipe.size as usize] * lots.between(0.9, 1.1);
        let map = Map::new(frame, land, lots.fork());
        Self { recipe, rules, lots, map, near, far, strength, terms, war, is_near_side_first }
    }

    /// The turns that it takes to march so far, and then to fight.
    pub fn turns_for(&self, march: Inches) -> u32 {
        self.turns_at(self.rules.pace, march)
    }

    /// The same, for a march at some other pace than that of foot.
    pub fn turns_at(&self, pace: Inches, march: Inches) -> u32 {
        (march / pace).ceil() as u32 + self.terms.spare_turns
    }

    pub fn near_side(&self) -> SideId {
        if self.is_near_side_first { SideId::First } else { SideId::Second }
    }

    /// What the near side is worth, and the far one.
    pub fn strengths(&self) -> (f64, f64) {
        let far = 2.0 * self.strength / (1.0 + self.terms.odds);
        (far * self.terms.odds, far)
    }

    pub fn finish(mut self, story: Story, blank: Scenario) -> Scenario {
        self.map.add_scenery();
        let frame = self.map.frame;
        let mut sides = vec![
            self.near.into_spec(frame.compass(Edge::Near), &blank),
            self.far.into_spec(frame.compass(Edge::Far), &blank),
        ];
        if !self.is_near_side_first {
            sides.reverse();
        }
        let Recipe { kind, size, seed, .. } = self.recipe;
        Scenario {
            title: story.title,
            briefing: format!("{} {}", self.war.setting, story.situation),
            credit: format!(
                "An imaginary quick battle: {}, {}, seed {seed}.",
                kind.name().replace('-', " "),
                size.name()
            ),
            turns: story.turns,
            table: frame.table,
            climate: self.map.climate,
            terrain: self.map.into_terrain(),
            sides,
            victory: Some(story.victory),
            ..blank
        }
    }
}

impl Side<'_> {
    pub fn id(&self) -> String {
        self.force.list.id.clone()
    }

    /// "French".
    pub fn adjective(&self) -> &str {
        &self.force.list.adjective
    }

    pub fn goal(&self, to: Deed, points: u32) -> GoalSpec {
        GoalSpec { side: Some(self.id()), to, points }
    }

    pub fn victory(&self, points: u32) -> ResultSpec {
        ResultSpec { side: self.id(), points, name: None, at_once: false }
    }

    /// It ends the battle there and then.
    pub fn decisive_victory(&self, points: u32) -> ResultSpec {
        ResultSpec { name: Some("Decisive victory".into()), at_once: true, ..self.victory(points) }
    }

    fn into_spec(self, home: Compass, blank: &Scenario) -> SideSpec {
        let list = self.force.list;
        SideSpec {
            id: list.id.clone(),
            name: list.name.clone(),
            colour: list.colour,
            flag: list.flag,
            briefing: self.briefing,
            home,
            zone: self.zone,
            special: list.special.clone(),
            commands: self.force.commands,
            units: self.force.units,
            ..blank.sides[0].clone()
        }
    }
}
