//! What a unit would suffer at a spot, and how much it minds.

use adelante_engine::Mission;
use adelante_geometry::{Point, Pose, Segment};

use super::reckoning::{Stand, halved_if};
use super::troops::Troops;
use super::turn::Turn;
use super::weights;
use crate::appraisal::Role;

impl Turn<'_> {
    /// How much a hit suffered counts against a hit made.
    pub fn caution(&self) -> f64 {
        let boldness = self.field.temper.boldness;
        match self.field.mission(self.troops) {
            _ if self.field.skill.is_beginner() => 0.0,
            Some(Mission::Take(_) | Mission::Flank(_)) if self.field.is_attacking() => {
                (1.2 * (1.0 - self.field.pressure()) * (1.0 - boldness * 0.6)).max(0.05)
            }
            Some(Mission::Screen(_)) if self.field.is_attacking() => 0.4 * (1.0 - self.field.pressure()),
            _ => 0.6 * (1.0 - boldness * 0.6),
        }
    }

    /// What it should expect to suffer at a spot, as much as it cares. `beaten` is an enemy who will have gone.
    pub fn dread(&self, stand: Stand, beaten: Option<&Troops>) -> f64 {
        let caution = self.caution();
        let enemies = self.steady_enemies().filter(|it| beaten.is_none_or(|beaten| beaten.unit.id != it.unit.id));
        let hits = || enemies.map(|enemy| self.danger_from(enemy, stand)).sum();
        if caution > 0.0 { self.troops.harm(hits()) * caution } else { 0.0 }
    }

    /// The hits that it should expect at a spot.
    pub fn danger(&self, stand: Stand) -> f64 {
        self.steady_enemies().map(|enemy| self.danger_from(enemy, stand)).sum()
    }

    /// An enemy's fire is shared among all who are as near him.
    fn danger_from(&self, enemy: &Troops, stand: Stand) -> f64 {
        let (table, at) = (self.table, stand.pose.at);
        let range = enemy.gap_to(at);
        let is_facing = || enemy.is_indoors() || enemy.pose.has_in_arc(50.0, at, 0.0);
        let hits = match table.volley(enemy.stand(), stand, range) {
            0.0 => 0.0,
            plain => plain * table.aim(enemy.stand(), at) * halved_if(!is_facing()),
        };
        let is_rival = |it: &&Troops| it.is_steady && it.role != Role::Staff && enemy.gap_to(it.at) < range * 1.2 + 2.0;
        let sharers = if hits > 0.0 { 1 + self.others().filter(is_rival).count() } else { 1 };
        hits * if enemy.has_first_volley { 2.0 } else { 1.0 }
            / (1.0 + (sharers - 1) as f64 * self.field.weight(weights::FIRE_DRAWN_OFF))
    }

    /// Whether it would stand between a friendly gun and the enemy nearest to that gun.
    pub fn masks_a_gun(&self, pose: Pose) -> bool {
        let frontage = Segment::centred(pose.at, pose.facing.left(), self.troops.frontage.length());
        let line_of = |at: Point| self.field.nearest_enemy(at).map(|enemy| Segment::new(at, enemy.at));
        let mut lines = self.others().filter(|it| it.is_gun()).filter_map(|gun| line_of(gun.pose.at));
        lines.any(|line| frontage.crossing(line).is_some())
    }
}
