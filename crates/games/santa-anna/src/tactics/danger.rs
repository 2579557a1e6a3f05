//! What a unit would suffer at a spot, and how much it minds.

use super::prelude::*;

/// How much a hit suffered counts against a hit made, by mission, before pressure and boldness.
const CAUTION_IN_ASSAULT: f64 = 1.2;
const MIN_CAUTION_IN_ASSAULT: f64 = 0.05;
const CAUTION_IN_A_SCREEN: f64 = 0.4;
const USUAL_CAUTION: f64 = 0.6;
/// The share of its caution that the boldest general loses.
const LOST_TO_BOLDNESS: f64 = 0.6;
/// The degrees added to an arc of fire, since it is judged from the firer's middle.
pub const ARC_MARGIN: f64 = 5.0;
/// What is left of the danger from an enemy who must first turn.
const FROM_ONE_FACING_AWAY: f64 = 0.5;
/// A friend draws an enemy's fire if he is within this many times the range, and this much more.
const RIVAL_RANGE: f64 = 1.2;
const RIVAL_MARGIN: Inches = 2.0;

impl Turn<'_> {
    /// How much a hit suffered counts against a hit made.
    pub fn caution(&self) -> f64 {
        let field = self.field;
        let timidity = 1.0 - field.personality.boldness * LOST_TO_BOLDNESS;
        match self.troops.mission {
            _ if field.is_beginner() => 0.0,
            Some(Mission::Take(_) | Mission::Flank(_)) if field.is_attacking() => {
                (CAUTION_IN_ASSAULT * (1.0 - field.pressure()) * timidity).max(MIN_CAUTION_IN_ASSAULT)
            }
            Some(Mission::Screen(_)) if field.is_attacking() => CAUTION_IN_A_SCREEN * (1.0 - field.pressure()),
            _ => USUAL_CAUTION * timidity,
        }
    }

    /// What it should expect to suffer at a spot, as much as it cares. `beaten` is an enemy who will have gone.
    pub fn dread(&self, stance: Stance, beaten: Option<UnitId>) -> f64 {
        let caution = self.caution();
        if caution <= 0.0 {
            return 0.0;
        }
        let enemies = self.steady_enemies().filter(|enemy| Some(enemy.unit.id) != beaten);
        let hits = enemies.map(|enemy| self.danger_from(enemy, stance)).sum();
        self.troops.harm(hits) * caution
    }

    /// The hits that it should expect where it stands.
    pub fn danger(&self) -> f64 {
        self.steady_enemies().map(|enemy| self.danger_from(enemy, self.troops.stance())).sum()
    }

    /// An enemy's fire is shared among all who are as near him.
    fn danger_from<'e>(&self, enemy: &'e Troops<'e>, stance: Stance) -> f64 {
        let at = stance.pose.at;
        let range = enemy.gap_to(at);
        let plain = self.estimator.volley(enemy.stance(), stance, range);
        if plain == 0.0 {
            return 0.0;
        }
        let mut hits = plain * self.estimator.aim(enemy.stance(), at) * enemy.first_volley;
        if !enemy.is_indoors() && !enemy.pose.has_in_arc(self.rules.charts.fire.arc + ARC_MARGIN, at, 0.0) {
            hits *= FROM_ONE_FACING_AWAY;
        }
        let rivals = self.friends().filter(|friend| {
            friend.is_steady
                && friend.role != Role::Staff
                && enemy.gap_to(friend.at) < range * RIVAL_RANGE + RIVAL_MARGIN
        });
        hits / (1.0 + rivals.count() as f64 * self.field.weight(weights::FIRE_DRAWN_OFF))
    }

    /// Whether it would stand between a friendly gun and the enemy nearest to that gun.
    pub fn masks_a_gun(&self, pose: Pose) -> bool {
        let frontage = Segment::centred(pose.at, pose.facing.left(), self.troops.frontage.length());
        for gun in self.friends().filter(|friend| friend.is_gun()) {
            if let Some(enemy) = self.nearest_enemy(gun.pose.at)
                && frontage.crossing(Segment::new(gun.pose.at, enemy.at)).is_some()
            {
                return true;
            }
        }
        false
    }
}
