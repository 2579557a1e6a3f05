//! Improving on the places that the scenario gives: attackers well forward, and defenders behind something.

use super::movement::places_along;
use super::prelude::*;

/// A leader tries places behind his men, so many steps back.
const LEADERS_STEP: Inches = 0.5;
const LEADERS_STEPS: std::ops::Range<u32> = 4..12;
/// An attacker tries places ahead, each a little short of a whole step so as to be inside a zone's edge.
const FORWARD_STEP: Inches = 1.5;
const MAX_FORWARD_STEPS: u32 = 12;
const INSIDE_THE_EDGE: Inches = 0.1;
/// How far from its given place a defender looks for cover.
const MAX_SHIFT: Inches = 24.0;
/// How far ahead an attack is supposed to come from, in asking whether it has cover already.
const TO_ITS_FRONT: Inches = 20.0;
/// A wall faces the enemy if he is within this many degrees of straight across it.
const FACES_THE_ENEMY: f64 = 50.0;
/// A shelter with a friend this near is taken.
const TAKEN: Inches = 2.5;
/// How much an inch from its place counts against a shelter, in inches from the unit.
const FOR_AN_INCH_FROM_PLACE: f64 = 2.0;

impl Turn<'_> {
    pub fn deploy(&self) -> Option<Idea> {
        let field = self.field;
        let troops = self.troops;
        let was_posted = std::mem::replace(&mut self.notes.borrow_mut().is_posted, true);
        if was_posted || field.is_beginner() {
            return None;
        }
        let choice = self.choice(Action::Deploy)?;
        if self.is_spare_leader() {
            return self.deploy_leader(choice);
        }
        let (poses, why) = match troops.mission? {
            Mission::Take(at) | Mission::Flank(at) => (self.forward(at), "starts as far forward as it may"),
            Mission::Screen(at) if !field.is_in(TerrainKind::Hill, troops.at) => {
                (self.forward(at), "starts well forward")
            }
            Mission::Hold(_) if self.may_shift() => (self.shelters(), "starts in cover"),
            _ => return None,
        };
        let in_line = |pose| filled(choice, [Value::Placement(pose), Value::Option(Formation::Line.key())]);
        let order = poses.into_iter().find_map(|pose| field.legal(in_line(pose)))?;
        Some(order.because(format!("{why}, {}", field.purpose(troops))))
    }

    fn deploy_leader(&self, choice: &Choice) -> Option<Idea> {
        let men = self.men_to_lead()?;
        let mut behind = LEADERS_STEPS.map(|step| men.pose.shifted(f64::from(step) * -LEADERS_STEP, 0.0));
        let order = behind.find_map(|pose| self.field.legal(filled(choice, [Value::Placement(pose)])))?;
        Some(order.because(format!("starts with {}, to lead them", men.name)))
    }

    /// A human who keeps some of the army for himself means "hold" to be taken at its word.
    fn may_shift(&self) -> bool {
        self.troops.role == Role::Foot
            && self.place.is_some()
            && self.field.friends.iter().all(|friend| friend.role == Role::Staff || friend.mission.is_some())
    }

    /// Places straight ahead, furthest first.
    fn forward(&self, goal: Point) -> Vec<Pose> {
        let pose = self.troops.pose;
        let steps = (1..=MAX_FORWARD_STEPS).rev();
        let ahead = steps.map(|step| pose.shifted(f64::from(step) * FORWARD_STEP - INSIDE_THE_EDGE, 0.0));
        ahead.filter(|ahead| ahead.at.distance(goal) < pose.at.distance(goal)).collect()
    }

    /// For troops in the open, the free walls and houses that face the enemy, nearest to the unit and its place first.
    fn shelters(&self) -> Vec<Pose> {
        let troops = self.troops;
        let ground = self.field.ground;
        let source = self.field.enemy_source();
        let attacks = [source, troops.pose.offset(TO_ITS_FRONT, 0.0)];
        if attacks.into_iter().any(|from| self.estimator.is_in_cover(troops.stance(), from)) {
            return Vec::new();
        }

        let mut poses = Vec::new();
        for wall in &ground.walls {
            let behind = wall.line.middle() + (wall.line.middle() - source);
            poses.extend(places_along(wall, behind).filter(|pose| pose.has_in_arc(FACES_THE_ENEMY, source, 0.0)));
        }
        for house in ground.all(TerrainKind::House) {
            let at = house.outline.centre();
            poses.extend(Heading::between(at, source).map(|facing| Pose::new(at, facing)));
        }
        poses.retain(|pose| pose.at.distance(troops.at) < MAX_SHIFT);
        poses.retain(|pose| self.friends().all(|friend| friend.gap_to(pose.at) > TAKEN));

        let cost = |pose: &Pose| {
            let from_place = self.place.map_or(0.0, |place| place.outline.distance_to_point(pose.at));
            pose.at.distance(troops.at) + from_place * FOR_AN_INCH_FROM_PLACE
        };
        poses.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        poses
    }
}
