//! The sums that a player does by eye, for places where his men are not yet standing. Worth is counted in hits.

use adelante_engine::{TerrainKind, Wall, WallKind};
use adelante_geometry::{Aspect, Inches, Outline, Point, Pose, Segment};
use adelante_rules::santa_anna::Formation;
use adelante_rules::santa_anna::particulars::Particulars;

use super::troops::Troops;
use crate::appraisal::{Appraisal, Role};
use crate::skill::Skill;

/// A front rank this near a wall is manning it.
const AT_THE_WALL: Inches = 1.6;

/// The dice of a good leader.
const A_CAPTAIN: usize = 3;

/// Both armies, as read at one decision.
pub struct Table<'a> {
    pub field: &'a Appraisal<'a>,
    pub numbers: &'a Particulars,
    pub ours: Vec<Troops<'a>>,
    pub theirs: Vec<Troops<'a>>,
}

/// A unit as it stands, or as it would.
#[derive(Clone, Copy)]
pub struct Stand<'a> {
    pub troops: &'a Troops<'a>,
    pub pose: Pose,
    pub formation: Formation,
}

impl<'a> Troops<'a> {
    pub fn stand(&'a self) -> Stand<'a> {
        Stand { troops: self, pose: self.pose, formation: self.formation }
    }

    /// What so many hits on it are worth: the men, and what the losses do to the rest.
    pub fn harm(&self, hits: f64) -> f64 {
        let (led, falls) = (self.harm_at(self.rating, hits), 1.0 - libm::exp(-hits * self.leader_risk));
        // A leader's fall lowers the rating that those same hits are measured against.
        let bereft = || self.harm_at(self.rating.saturating_sub(A_CAPTAIN).max(1), hits.max(1.0)) + 1.5;
        if falls > 0.0 && self.is_steady { led + (bereft() - led) * falls } else { led }
    }

    fn harm_at(&self, rating: usize, hits: f64) -> f64 {
        let strength = f64::from(self.unit.strength);
        let each = if self.is_gun() { 1.2 + self.volley[0] * 0.5 } else { 0.8 + 3.0 / strength.max(2.0) };
        let reaches = |level: usize| at_least(hits, level.saturating_sub(self.lost_this_turn).max(1));
        let disorder = if self.is_disordered { 0.0 } else { 0.7 * reaches(rating / 2 + 1) };
        let wavering = if self.is_wavering { 0.0 } else { 2.0 * reaches(rating + 1) };
        match self.is_steady {
            true => hits.min(strength) * each + disorder + wavering + 3.0 * reaches(rating * 2),
            false => hits.min(strength) * 0.35,
        }
    }

    /// The chance that so many hits make it waver.
    pub fn chance_of_wavering(&self, hits: f64) -> f64 {
        at_least(hits, (self.rating + 1).saturating_sub(self.lost_this_turn).max(1))
    }
}

/// The chance of each number of sixes, where so many are expected.
fn sixes(mean: f64) -> impl Iterator<Item = f64> {
    (1..40)
        .scan(libm::exp(-mean), move |chance, next| Some(std::mem::replace(chance, *chance * mean / f64::from(next))))
}

fn at_least(mean: f64, count: usize) -> f64 {
    (1.0 - sixes(mean).take(count).sum::<f64>()).max(0.0)
}

/// The chances that the first of two pools of dice wins, and that it loses.
pub fn melee_odds([mine, theirs]: [f64; 2]) -> [f64; 2] {
    let (mut wins, mut ties, mut below) = (0.0, 0.0, 0.0);
    for (mine, theirs) in sixes(mine.floor().max(0.3) / 6.0).zip(sixes(theirs.floor().max(0.3) / 6.0)).take(24) {
        (wins, ties, below) = (wins + mine * below, ties + mine * theirs, below + theirs);
    }
    [wins, (1.0 - wins - ties).max(0.0)]
}

pub fn halved_if(is_so: bool) -> f64 {
    if is_so { 0.5 } else { 1.0 }
}

impl<'a> Table<'a> {
    pub fn read(field: &'a Appraisal<'a>, numbers: &'a Particulars) -> Self {
        let counts_leaders = field.skill == Skill::Hard;
        let read = |force| Troops::read(field.view, numbers, force, counts_leaders);
        let [ours, theirs] = [&field.friends, &field.enemies].map(|army| army.iter().map(read).collect());
        Self { field, numbers, ours, theirs }
    }

    pub fn tall_walls(&self) -> impl Iterator<Item = &'a Wall> + use<'a> {
        self.field.view.ground.walls.iter().filter(|wall| wall.kind.is_tall())
    }

    pub fn tall_walls_between(&self, from: Point, to: Point) -> usize {
        self.tall_walls().filter(|wall| wall.line.crossing(Segment::new(from, to)).is_some()).count()
    }

    /// The wall that troops at a spot are manning against an enemy.
    pub fn wall_manned(&self, at: Point, against: Point) -> Option<&'a Wall> {
        let line = Segment::new(against, at);
        let mut walls = self.field.view.ground.walls.iter();
        walls.find(|wall| wall.line.distance_to_point(at) < AT_THE_WALL && wall.line.crossing(line).is_some())
    }

    /// What is left of an attack after the cover that troops have. A fort's wall is no shelter to its besiegers.
    pub fn cover(&self, stand: Stand, from: Point) -> f64 {
        let (field, at) = (self.field, stand.pose.at);
        let is_besieger = field.is_attacking() == (stand.troops.unit.side == field.side);
        match self.wall_manned(at, from).map(|wall| wall.kind) {
            Some(WallKind::Tall) => 0.125,
            Some(WallKind::Short | WallKind::Barricade) => 0.5,
            Some(kind) if !(kind.is_fort() && is_besieger) => 0.25,
            _ if field.is_in(TerrainKind::House, at) => 0.25,
            _ => halved_if(field.is_in(TerrainKind::Wood, at) || field.is_in(TerrainKind::Riverbed, at)),
        }
    }

    /// What aiming would multiply a shot by.
    pub fn aim(&self, firer: Stand, target: Point) -> f64 {
        let at = firer.pose.at;
        let has_rest = || self.wall_manned(at, target).is_some() || self.field.is_in(TerrainKind::House, at);
        if !firer.troops.is_gun() && has_rest() { 4.0 } else { 2.0 }
    }

    /// The hits of one plain volley at a range, if the firer were facing the right way.
    pub fn volley(&self, firer: Stand, target: Stand, range: Inches) -> f64 {
        let (troops, from, [short, medium]) = (firer.troops, firer.pose.at, firer.troops.volley);
        let hits = match range {
            // The ends of a line are further off than its middle.
            _ if range <= self.numbers.medium_range => {
                medium + (short - medium) * ((self.numbers.short_range + 1.0 - range) / 2.0).clamp(0.0, 1.0)
            }
            _ if troops.is_gun() => medium * 0.5,
            _ => return 0.0,
        };
        if hits <= 0.0 || !self.field.has_sight(from, target.pose.at) {
            return 0.0;
        }
        let is_off_the_end = || {
            let ends = [target.pose.facing.left(), target.pose.facing.right()];
            ends.into_iter().any(|out| Pose::new(target.pose.at, out).has_in_arc(10.0, from, 0.0))
        };
        let shape = match target.formation {
            Formation::Column => 2.0,
            Formation::Line if is_off_the_end() => 2.0,
            Formation::Open => 0.5,
            Formation::Skirmish => 0.25,
            _ => 1.0,
        };
        let state = halved_if(troops.is_disordered) * halved_if(troops.is_wavering) * halved_if(target.troops.is_prone);
        hits * troops.firing_share(firer.formation) * shape * state * self.cover(target, from)
    }

    /// Whether other troops stand in the line of fire.
    pub fn is_masked(&self, firer: &Troops, from: Point, target: &Troops) -> bool {
        let line = Segment::new(from, target.pose.at);
        let is_third = |it: &&Troops| it.unit.id != firer.unit.id && it.unit.id != target.unit.id;
        let mut others = self.ours.iter().chain(&self.theirs).filter(is_third);
        others.any(|it| it.frontage.crossing(line).is_some()) && !self.field.is_in(TerrainKind::Hill, from)
    }

    /// The charger's dice and the defender's, with both loaded.
    pub fn melee(&self, charger: Stand, defender: Stand) -> [f64; 2] {
        let (from, at) = (charger.pose.at, defender.pose.at);
        let is_square = defender.formation == Formation::Square;
        let dice = |stand: Stand, enemy: Stand| {
            let faces_riders = stand.troops.role != Role::Horse && enemy.troops.role == Role::Horse;
            (stand.troops.front_rank(stand.formation) + stand.troops.rating as f64)
                * if stand.troops.is_steady { halved_if(stand.troops.is_disordered) } else { 0.25 }
                * halved_if(faces_riders)
        };
        let is_riding = charger.troops.role == Role::Horse;
        let impetus = match is_riding && charger.formation.is_close_order() {
            true if defender.troops.role == Role::Foot && !is_square => 4.0,
            true => 2.0,
            false => 1.0,
        };
        let is_uphill = self.field.is_in(TerrainKind::Hill, at) && !self.field.is_in(TerrainKind::Hill, from);
        let has_flanks = !is_square && !defender.troops.is_indoors();
        let footing = match has_flanks && defender.pose.aspect_from(from) != Aspect::Front {
            true => 0.25,
            false if is_square && is_riding => 4.0,
            false => 1.0,
        };
        let ground = self.cover(defender, from).max(0.25) * halved_if(is_uphill);
        [dice(charger, defender) * impetus * ground, dice(defender, charger) * footing]
    }

    /// The points that a charge would cost; `None` if something bars the way.
    pub fn charge_cost(&self, charger: Stand, target: &Troops) -> Option<usize> {
        let (troops, from, at) = (charger.troops, charger.pose.at, target.pose.at);
        let is_open = match self.tall_walls_between(from, at) {
            0 => true,
            walls => walls == 1 && troops.has_ladders && self.wall_manned(at, from).is_some_and(|it| it.kind.is_tall()),
        };
        let is_barred = !is_open || troops.role == Role::Horse && target.is_indoors();
        let gap = match target.unit.inside {
            Some(house) => self.field.view.ground.feature(house).outline.distance_to_point(from),
            None => target.gap_to(from),
        };
        (!is_barred).then(|| self.cost(troops, from, from.move_towards(at, (gap - 1.4).max(0.0))))
    }

    /// About how many points a straight move takes.
    pub fn cost(&self, troops: &Troops, from: Point, to: Point) -> usize {
        let (line, ground) = (Segment::new(from, to), &self.field.view.ground);
        let is_slow = |part: &f64| {
            [TerrainKind::Wood, TerrainKind::Rough].into_iter().any(|kind| self.field.is_in(kind, line.at(*part)))
        };
        let going = 1.0 + [0.17, 0.5, 0.83].into_iter().filter(is_slow).count() as f64 / 3.0;
        let low_walls = ground.walls.iter().filter(|wall| wall.line.crossing(line).is_some()).count();
        (line.length() * going / troops.pace - 0.001).ceil().max(1.0) as usize + low_walls
    }

    /// Whether a unit is denying some place to its enemy.
    pub fn is_contesting(&self, troops: &Troops) -> bool {
        let mut places = self.field.places();
        troops.is_steady && places.any(|(place, _)| is_near(troops, &place.outline, self.numbers.contested_within))
    }
}

pub fn is_near(troops: &Troops, outline: &Outline, limit: Inches) -> bool {
    let near = outline.bounds().grown(limit + 0.5);
    troops.unit.figures.iter().any(|it| near.contains(it.base.at()) && outline.gap_to(&it.base) <= limit)
}
