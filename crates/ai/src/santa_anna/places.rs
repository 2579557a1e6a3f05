//! The few dozen places that a unit thinks of going to.

use adelante_engine::TerrainKind;
use adelante_geometry::{Heading, Point, Pose};

use super::turn::Turn;
use super::way::{Way, places_along};
use crate::appraisal::Role;

/// Why a spot was thought of.
#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Advance,
    Turn,
    Close,
    Flank,
    Cover,
    Ladders,
    Place,
}

/// What the worth of a spot depends on, worked out once.
pub struct Aims {
    pub way: Option<Way>,
    pub post: Option<Point>,
    /// What each inch nearer its goal is worth.
    pub haste: f64,
    pub need: Option<(f64, bool)>,
}

impl Turn<'_> {
    /// Each with the way to face there, if that is not to be left to the enemy's position.
    pub fn spots(&self, aims: &Aims) -> Vec<(Point, Option<Heading>, Deed)> {
        let (field, troops, from) = (self.field, self.troops, self.troops.pose.at);
        let is_expert = self.is_expert();
        let mut spots = vec![(from, None, Deed::Turn)];
        let mut add = |at: Point, deed| spots.push((at, None, deed));
        if let Some(way) = &aims.way {
            self.advances(way).into_iter().for_each(|at| add(at, Deed::Advance));
        }
        if let Some((place, _)) = self.place.zip(aims.need) {
            let (edge, centre) = (place.outline.nearest_on_edge(from), place.outline.centre());
            add(edge.move_towards(centre, 1.0), Deed::Place);
            add(edge.move_towards(from, 2.0), Deed::Place);
            add(from.move_towards(edge, troops.pace), if self.is_assaulting { Deed::Advance } else { Deed::Place });
        }
        let mut enemies: Vec<_> = self.steady_enemies().collect();
        enemies.sort_by(|a, b| a.gap_to(from).total_cmp(&b.gap_to(from)));
        let count = if field.skill.is_beginner() {
            0
        } else if is_expert {
            4
        } else {
            1
        };
        for enemy in enemies.iter().take(count).filter(|_| !troops.is_gun()) {
            add(enemy.pose.at.move_towards(from, self.table.numbers.short_range - 1.5), Deed::Close);
            let offs: &[f64] = if is_expert { &[3.0, 6.5, 10.0] } else { &[6.0] };
            for (off, side) in offs.iter().flat_map(|off| [(off, -1.0), (off, 1.0)]).filter(|_| !enemy.is_indoors()) {
                add(enemy.pose.offset(0.0, side * (enemy.frontage.length() / 2.0 + off)), Deed::Flank);
            }
        }
        if troops.role == Role::Foot && !field.skill.is_beginner() {
            let ground = &field.view.ground;
            ground.all(TerrainKind::House).for_each(|house| add(house.outline.centre(), Deed::Cover));
            let is_near = |pose: &Pose| pose.at.distance(from) < troops.pace * 2.0;
            let manning = ground.walls.iter().flat_map(|wall| places_along(wall, from)).filter(is_near);
            let is_of_use = |pose: &Pose| enemies.iter().take(3).any(|it| pose.has_in_arc(45.0, it.at, 0.0));
            spots.extend(manning.filter(is_of_use).map(|pose| (pose.at, Some(pose.facing), Deed::Cover)));
        }
        let ladder = aims.way.as_ref().and_then(|way| way.ladder);
        spots.extend(ladder.map(|foot| (foot.at, Some(foot.facing), Deed::Ladders)));
        spots
    }

    /// Along its way and to either side, for each number of points that it might spend.
    fn advances(&self, way: &Way) -> Vec<Point> {
        let (troops, from, notes) = (self.troops, self.troops.pose.at, self.notes.borrow());
        // Its own advance slackens the leash, which is no reason to creep on.
        let leash = self.field.leash(troops) - troops.pace * notes.moves as f64;
        let most = (troops.cap - notes.marched).min(way.path.length()).min(leash);
        let swerves: &[f64] = if self.is_expert() { &[15.0, -15.0, 35.0, -35.0, 60.0, -60.0] } else { &[30.0, -30.0] };
        let mut spots = Vec::new();
        for moves in 1..=troops.points.min((most / troops.pace).ceil() as usize).min(8) {
            let length = (troops.pace * moves as f64 - 0.01).min(most);
            let ahead = way.path.pose_at(length).at;
            let heading = Heading::between(from, ahead).unwrap_or(troops.pose.facing);
            spots.push(ahead);
            spots.extend(swerves.iter().map(|turn| from + heading.turned(*turn).vector() * length));
        }
        spots
    }
}
