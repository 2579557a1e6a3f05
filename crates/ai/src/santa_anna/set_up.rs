//! Improving on the places that the scenario gives: attackers well forward, and defenders behind something.

use adelante_engine::{Mission, TerrainKind, Value};
use adelante_geometry::{Heading, Inches, Point, Pose};
use adelante_rules::santa_anna::{Action, Formation};

use super::reckoning::Stand;
use super::turn::Turn;
use super::way::places_along;
use crate::appraisal::Role;
use crate::idea::{Because, Idea};
use crate::view::filled;

/// How far from its given place a defender looks for cover.
const LOOKS: Inches = 24.0;

impl Turn<'_> {
    pub fn deploy(&self) -> Option<Idea> {
        if std::mem::replace(&mut self.notes.borrow_mut().is_posted, true) || self.field.skill.is_beginner() {
            return None;
        }
        let (field, troops, choice) = (self.field, self.troops, self.choice(Action::Deploy)?);
        if troops.role == Role::Staff && field.mission(troops).is_none() {
            let unit = self.men_to_lead()?;
            let behind = (4..12).map(|step| unit.pose.shifted(f64::from(step) * -0.5, 0.0));
            let (order, _) =
                behind.map(|pose| filled(choice, [Value::Placement(pose)])).find_map(|it| self.field.tried(it))?;
            return Some(order.because(format!("starts with {}, to lead them", unit.name())));
        }
        // A human who keeps some of the army for himself means "hold" to be taken at its word.
        let has_whole_army = self.others().all(|it| it.role == Role::Staff || field.mission(it).is_some());
        let may_shift = has_whole_army && troops.role == Role::Foot && self.place.is_some();
        let (poses, why) = match field.mission(troops)? {
            Mission::Take(at) | Mission::Flank(at) => (self.forward(at), "starts as far forward as it may"),
            Mission::Screen(at) if !field.is_in(TerrainKind::Hill, troops.at) => {
                (self.forward(at), "starts well forward")
            }
            Mission::Hold(_) if may_shift => (self.shelters(), "starts in cover"),
            _ => return None,
        };
        let line = Value::Option(Formation::Line.key());
        let mut orders = poses.into_iter().map(|pose| filled(choice, [Value::Placement(pose), line.clone()]));
        let (order, _) = orders.find_map(|order| field.tried(order))?;
        Some(order.because(format!("{why}, {}", field.purpose(troops))))
    }

    /// Places straight ahead, furthest first.
    fn forward(&self, goal: Point) -> Vec<Pose> {
        let pose = self.troops.pose;
        let ahead = (1..=12).rev().map(|step| pose.shifted(f64::from(step) * 1.5 - 0.1, 0.0));
        ahead.filter(|it| it.at.distance(goal) < pose.at.distance(goal)).collect()
    }

    /// For troops in the open, the free walls and houses that face the enemy, nearest to the unit and its place first.
    fn shelters(&self) -> Vec<Pose> {
        let (troops, ground, source) = (self.troops, &self.field.view.ground, self.field.enemy_source());
        let cover = |pose: Pose, from| self.table.cover(Stand { pose, ..troops.stand() }, from);
        if [source, troops.pose.offset(20.0, 0.0)].into_iter().any(|from| cover(troops.pose, from) < 1.0) {
            return Vec::new();
        }
        let behind = |at: Point| at + (at - source);
        let walls = ground.walls.iter().flat_map(|wall| places_along(wall, behind(wall.line.middle())));
        let houses = ground.all(TerrainKind::House).map(|house| house.outline.centre());
        let houses = houses.filter_map(|at| Some(Pose::new(at, Heading::between(at, source)?)));
        let mut poses: Vec<Pose> = walls.filter(|pose| pose.has_in_arc(50.0, source, 0.0)).chain(houses).collect();
        poses.retain(|pose| pose.at.distance(troops.at) < LOOKS && self.others().all(|it| it.gap_to(pose.at) > 2.5));
        let from_place = |at| self.place.map_or(0.0, |place| place.outline.distance_to_point(at));
        let cost = |pose: &Pose| pose.at.distance(troops.at) + from_place(pose.at) * 2.0;
        poses.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        poses
    }
}
