//! One unit's goal and neighbours, and the features that they give to each spot under any game.

use adelante_engine::{Mission, TerrainKind};
use adelante_geometry::{Aspect, Heading, Inches, Point, Pose, min_by_score};

use super::{Charge, ChargeOdds, Course, Mover, Prospect, Spot};
use crate::appraisal::{Appraisal, Duty, Errand, Force, Goal, Role, Way};
use crate::judgement::{Candidate, MoveContext, MoveFeature, Posture, Values};

/// It attends to so many of the nearest units of each side.
const MAX_NEIGHBOURS: usize = 8;
/// Units within so many strides are in the same fight.
const SAME_FIGHT: f64 = 1.4;
/// An attack that is within so many strides of its place goes for whoever keeps it.
const CLOSING_STRIDES: f64 = 1.5;
/// A unit keeps its body's front so long as that leaves its enemy within this share of its arc.
const COMFORTABLE_ARC: f64 = 0.8;
/// Facing further than this many degrees from its body's front breaks the line. That costs so much, and so much more at a right angle.
const ASKEW: f64 = 16.0;
const FOR_BEING_ASKEW: f64 = 2.8;
const FOR_A_RIGHT_ANGLE: f64 = 2.0;
/// Standing on the road this near ahead of its own wagons is as bad as masking so much fire.
const BAGGAGE_LOOKS_AHEAD: Inches = 13.0;
const BLOCKING_BAGGAGE: f64 = 0.2;
/// The share of a charge that counts, if the unit must move before the rules can measure it.
const UNCHECKED: f64 = 0.85;
/// What a stride of progress adds under a human's mission, which is to be followed to the letter.
const AIDES_HASTE: f64 = 25.0;
const AIDES_HASTE_IN_ATTACK: f64 = 5.0;
/// What the boldest general adds for a stride of an attack, and for a charge.
const BOLD_STRIDE: f64 = 3.0;
const BOLD_CHARGE: f64 = 2.0;
/// What a stride adds while no enemy is close, since self-play has little to teach about an unopposed march.
const UNOPPOSED_STRIDE: f64 = 4.0;
/// What each further move in a turn costs, squared.
const FOR_FIDGETING: f64 = 0.7;
/// What a guard gives up for each stride that he strays.
const STRIDE_FROM_ITS_POST: f64 = 14.0;
/// What an outnumbered guard gives up by leaving cover, and what taking a prize by a charge adds.
const FOR_LEAVING_COVER: f64 = 8.0;
const FOR_A_PRIZE: f64 = 15.0;

pub struct Surroundings<'a> {
    pub field: &'a Appraisal<'a>,
    pub force: &'a Force<'a>,
    pub from: Point,
    pub facing: Heading,
    /// The way that its body faces.
    pub front: Heading,
    pub way: Way<'a>,
    slack: Inches,
    /// By the ground, less the slack.
    pub way_to_go: Inches,
    leash: Inches,
    pub duty: Option<Duty<'a>>,
    /// Those who are steady, nearest first.
    pub enemies: Vec<&'a Force<'a>>,
    friends: Vec<&'a Force<'a>>,
    contexts: Values,
    is_unopposed: bool,
    /// It is a guard in cover, and the enemy who are about it outweigh its friends.
    is_at_bay: bool,
}

impl<'a> Surroundings<'a> {
    pub fn new(field: &'a Appraisal<'a>, force: &'a Force<'a>, mover: &dyn Mover) -> Option<Self> {
        let mut goal = goal_of(field, force, mover.striking_distance());
        let detour = mover.detour(goal.at);
        if let Some(at) = detour {
            goal = Goal { at, slack: 0.0 };
        }
        Self::bound_for(field, force, goal, detour.is_some())
    }

    pub fn bound_for(field: &'a Appraisal<'a>, force: &'a Force<'a>, goal: Goal, is_straight: bool) -> Option<Self> {
        let Pose { at: from, facing } = force.unit.pose?;
        // Guns shoot over walls, and need no gate.
        let is_screening = matches!(force.mission, Some(Mission::Screen(_))) && !field.is_cut_off(force, goal.at);
        let way =
            if is_straight || is_screening { field.straight_way(goal.at) } else { field.way(force, from, goal.at) };
        let mut around = Self {
            field,
            force,
            from,
            facing,
            front: force.station.map_or_else(|| field.front_at(from), |station| station.front),
            way_to_go: (way.distance_from(from) - goal.slack).max(0.0),
            way,
            slack: goal.slack,
            leash: field.leash(force),
            duty: field.duty(force),
            enemies: nearest(&field.enemies, force),
            friends: nearest(&field.friends, force),
            contexts: contexts(field, force),
            is_unopposed: true,
            is_at_bay: false,
        };
        if let Some(enemy) = around.enemies.first() {
            let reach = field.stride * SAME_FIGHT * 2.0 + force.range;
            around.is_unopposed = !around.is_close(enemy, from);
            around.is_at_bay = matches!(force.posture(), Some(Posture::Guard | Posture::Stand))
                && field.exposure(from, enemy.at) < 1.0
                && field.enemy_weight_within(reach, from) > field.own_weight_within(reach, from) * 2.0;
        }
        Some(around)
    }

    /// Foot that a human has posted stays at its post.
    pub fn may_charge(&self) -> bool {
        !self.field.is_aide || self.force.is_assaulting() || self.force.role == Role::Horse
    }

    pub fn nearest_enemy(&self, at: Point) -> Option<&'a Force<'a>> {
        min_by_score(self.enemies.iter().copied(), |enemy| enemy.at.distance_squared(at))
    }

    /// Whether an enemy could reach a spot in a turn or two, by fire or by a charge, or be reached from it.
    pub fn is_close(&self, enemy: &Force, at: Point) -> bool {
        let reach = self.force.range.max(self.field.stride * enemy.speed()) + self.field.stride * 0.7;
        enemy.at.distance(at) < reach
    }

    /// Its body's front, turned no further than it takes to keep an enemy well in its arc.
    pub fn facing_at(&self, at: Point, enemy: Option<&Force>) -> Heading {
        let Some(bearing) = enemy.filter(|enemy| self.is_close(enemy, at)).and_then(|it| Heading::between(at, it.at))
        else {
            return self.front;
        };
        let comfortable = self.field.scale.arc * COMFORTABLE_ARC;
        if self.front.is_within(comfortable, bearing) {
            return self.front;
        }
        let is_to_the_left = self.front.vector().perp_dot(bearing.vector()) > 0.0;
        bearing.turned(if is_to_the_left { -comfortable } else { comfortable })
    }

    pub fn judge_staying(&self, prospect: &Prospect) -> Candidate<Course> {
        let mut features = self.features(self.from, &Prospect { charge: None, ..*prospect });
        if let Some(duty) = self.duty {
            features[MoveFeature::Secures as usize] = duty.served_at(self.force.at);
        }
        let facing = if self.force.unit.house.is_some() { self.front } else { self.facing };
        self.candidate(Course::Stay, features, facing)
    }

    pub fn judge_spot(&self, mover: &dyn Mover, spot: Spot) -> Option<Candidate<Course>> {
        let mut facing = spot.facing.unwrap_or_else(|| self.facing_at(spot.at, self.nearest_enemy(spot.at)));
        let prospect = mover.at(Pose::new(spot.at, facing), &spot)?;
        let target = prospect.charge.map(|charge| charge.target).or(prospect.target);
        if spot.facing.is_none()
            && let Some(target) = target.and_then(|target| self.field.enemy(target))
        {
            facing = self.facing_at(spot.at, Some(target));
        }
        let is_as_it_stands = spot.at == self.from
            && facing.is_within(ASKEW / 2.0, self.facing)
            && prospect.formation.is_none_or(|formation| formation == self.force.unit.formation);
        if is_as_it_stands {
            return None;
        }
        let mut features = self.features(spot.at, &prospect);
        if let Some(duty) = self.duty.filter(|_| spot.at == self.from) {
            features[MoveFeature::Secures as usize] = duty.served_at(self.force.at);
        }
        features[MoveFeature::Effort as usize] = 1.0;
        features[MoveFeature::Progress as usize] += spot.head_start / self.field.stride;
        let leaves_cover = self.is_at_bay && features[MoveFeature::Cover as usize] == 0.0;
        let mut candidate = self.candidate(Course::Go { spot, facing, prospect }, features, facing);
        candidate.manners +=
            spot.by_the_book - prospect.weariness * FOR_FIDGETING - f64::from(leaves_cover) * FOR_LEAVING_COVER;
        if self.force.posture() == Some(Posture::Guard) {
            candidate.manners += features[MoveFeature::Progress as usize].min(0.0) * STRIDE_FROM_ITS_POST;
        }
        Some(candidate)
    }

    pub fn judge_charge(
        &self,
        Charge { idea, odds, end, fire_taken, is_known_to_be_legal }: Charge,
    ) -> Candidate<Course> {
        let mut features = self.features(end, &Prospect { fire_taken, ..Prospect::default() });
        self.add_charge(&mut features, odds, 1.0);
        // It gains the ground only if it wins.
        for feature in [MoveFeature::Progress, MoveFeature::Secures] {
            let gained = &mut features[feature as usize];
            *gained = gained.min(*gained * odds.wins);
        }
        for feature in [MoveFeature::Cover, MoveFeature::Crowds, MoveFeature::OutOfLine] {
            features[feature as usize] = 0.0;
        }
        let facing = Heading::between(self.from, end).unwrap_or(self.front);
        let mut candidate = self.candidate(Course::Charge { idea: Some(idea), is_known_to_be_legal }, features, facing);
        candidate.manners += f64::from(self.field.wants_to_capture(odds.target)) * odds.wins * FOR_A_PRIZE;
        candidate
    }

    fn add_charge(&self, features: &mut Values, odds: ChargeOdds, share: f64) {
        let is_in_the_way = self.field.enemy(odds.target).is_some_and(|target| self.field.is_in_the_way(target));
        features[MoveFeature::Charges as usize] = share;
        features[MoveFeature::ChargeGain as usize] = odds.gain * share;
        features[MoveFeature::Clears as usize] = f64::from(is_in_the_way) * odds.wins * share;
    }

    pub fn candidate<T>(&self, item: T, features: Values, facing: Heading) -> Candidate<T> {
        let field = self.field;
        let is_assaulting = self.force.is_assaulting();
        let haste = match field.is_aide {
            true if is_assaulting => AIDES_HASTE_IN_ATTACK,
            true => AIDES_HASTE,
            false => {
                f64::from(is_assaulting) * field.personality.boldness * BOLD_STRIDE
                    + f64::from(self.is_unopposed) * UNOPPOSED_STRIDE
            }
        };
        let mut manners = features[MoveFeature::Progress as usize] * haste
            + features[MoveFeature::Charges as usize] * field.personality.boldness * BOLD_CHARGE;
        if !field.is_beginner() && !facing.is_within(ASKEW, self.front) {
            let turned = 1.0 - facing.vector().dot(self.front.vector());
            manners -= FOR_BEING_ASKEW + FOR_A_RIGHT_ANGLE * turned.min(1.0);
        }
        Candidate { item, contexts: self.contexts, features, manners }
    }

    pub fn features(&self, at: Point, prospect: &Prospect) -> Values {
        let field = self.field;
        let stride = field.stride;
        let progress = self.way_to_go - (self.way.distance_from(at) - self.slack).max(0.0);
        let mut features = Values::default();
        if let Some(odds) = prospect.charge {
            self.add_charge(&mut features, odds, UNCHECKED);
        }
        let mut set = |feature: MoveFeature, value: f64| features[feature as usize] = value;
        set(MoveFeature::Progress, (progress / stride).clamp(-4.0, 4.0));
        set(MoveFeature::Secures, self.duty.map_or(0.0, |duty| duty.served_at(at)));
        set(MoveFeature::Shot, prospect.shot);
        set(MoveFeature::WrongFormation, prospect.is_wrong_formation.into());
        set(MoveFeature::Crowds, self.crowding(at));
        // A beginner sees no further than that.
        if field.is_beginner() {
            return features;
        }

        set(MoveFeature::Opening, prospect.opening);
        set(MoveFeature::FireTaken, prospect.fire_taken);
        set(MoveFeature::ChargeRisk, prospect.charge_risk);
        set(MoveFeature::Masking, prospect.masking + f64::from(self.blocks_baggage(at)) * BLOCKING_BAGGAGE);
        set(MoveFeature::Height, field.is_in(TerrainKind::Hill, at).into());
        set(MoveFeature::Outruns, ((progress - self.leash) / stride).clamp(0.0, 3.0));
        set(MoveFeature::OutOfLine, self.out_of_line(at));
        let to_a_friend = self.friends.iter().map(|friend| friend.at.distance(at)).fold(stride * 3.0, f64::min);
        set(MoveFeature::Alone, (to_a_friend / stride - 1.0).max(0.0) / 2.0);

        let enemy = self.nearest_enemy(at);
        let danger = enemy.map_or_else(|| field.enemy_source(), |enemy| enemy.at);
        let wants_cover = !self.force.is_assaulting() || enemy.is_some_and(|enemy| self.is_close(enemy, at));
        set(MoveFeature::Cover, (wants_cover && field.exposure(at, danger) < 1.0).into());
        set(MoveFeature::Indoors, (wants_cover && field.is_in(TerrainKind::House, at)).into());
        if let Some(enemy) = enemy {
            let nearness = (1.0 - enemy.at.distance(at) / (stride * 2.0)).max(0.0);
            let is_on_flank = enemy.unit.pose.is_some_and(|pose| pose.aspect_from(at) != Aspect::Front);
            set(MoveFeature::NearEnemy, nearness);
            set(MoveFeature::OnFlank, f64::from(is_on_flank) * nearness);
            set(MoveFeature::Outnumbered, self.odds_against(at));
        }
        features
    }

    /// Whether it would stand on the road just ahead of its own side's wagons.
    fn blocks_baggage(&self, at: Point) -> bool {
        let field = self.field;
        let is_ahead_of = |errand: &Errand| {
            let unit = field.table.unit(errand.unit);
            unit.pose.filter(|_| unit.is_baggage).is_some_and(|pose| {
                pose.at.distance(at) < BAGGAGE_LOOKS_AHEAD && at.distance(errand.to) < pose.at.distance(errand.to)
            })
        };
        let room = self.force.width() / 2.0;
        field.aims.errands.iter().any(is_ahead_of)
            && field.ground.all(TerrainKind::Road).any(|road| road.outline.is_near_point(room, at))
    }

    /// From 0, where it would not be outnumbered, to 2.
    fn odds_against(&self, at: Point) -> f64 {
        let reach = self.field.stride * SAME_FIGHT;
        let weight_near = |army: &[&Force]| -> f64 {
            army.iter().map(|force| force.weight * (2.0 - force.at.distance(at) / reach * 1.5).clamp(0.0, 1.0)).sum()
        };
        (weight_near(&self.enemies) / (weight_near(&self.friends) + self.force.weight).max(0.1) - 1.0).clamp(0.0, 2.0)
    }

    /// How far its front would overlap its neighbours', as a share of each.
    fn crowding(&self, at: Point) -> f64 {
        let mut overlap = 0.0;
        for friend in self.friends.iter().filter(|friend| friend.unit.house.is_none()) {
            let wanted = self.force.width().midpoint(friend.width());
            overlap += (1.0 - friend.at.distance(at) / wanted).max(0.0) * 2.0;
        }
        overlap.min(2.0)
    }

    /// In strides from its lane, or ahead of its line. Lanes count for less as they near the goal, where they must meet.
    fn out_of_line(&self, at: Point) -> f64 {
        let lane = self.force.station.and_then(|station| station.lane);
        let Some((place, axis)) = lane.filter(|_| self.way.is_straight()) else { return 0.0 };
        let stride = self.field.stride;
        let aside = axis.vector().perp_dot(at - place).abs();
        let ahead = axis.vector().dot(at - place).max(0.0);
        ((aside + ahead / 2.0) / stride).min(2.0) * (self.way_to_go / stride - 1.0).clamp(0.0, 1.0)
    }
}

/// A place is won by driving off whoever keeps it, and not by walking to its middle.
fn goal_of(field: &Appraisal, force: &Force, striking_distance: Inches) -> Goal {
    let Some(goal) = field.aim_of(force) else { return Goal { at: force.at, slack: 2.0 } };
    if !force.is_assaulting() || force.posture() == Some(Posture::Errand) {
        return goal;
    }
    let keeper = match field.place_for(force) {
        Some((place, false)) if place.outline.is_near_point(field.stride * CLOSING_STRIDES, force.at) => {
            min_by_score(field.keepers_of(place), |keeper| keeper.at.distance(force.at))
        }
        _ => field.nearest_enemy(goal.at).filter(|enemy| enemy.at.distance(goal.at) < striking_distance),
    };
    keeper.map_or(goal, |keeper| Goal { at: keeper.at, slack: striking_distance })
}

fn nearest<'a>(army: &'a [Force<'a>], to: &Force) -> Vec<&'a Force<'a>> {
    let others = army.iter().filter(|other| other.is_fighter() && other.unit.id != to.unit.id);
    let mut by_gap: Vec<(f64, &Force)> = others.map(|other| (other.at.distance_squared(to.at), other)).collect();
    by_gap.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    by_gap.into_iter().take(MAX_NEIGHBOURS).map(|(_, other)| other).collect()
}

fn contexts(field: &Appraisal, force: &Force) -> Values {
    let is_running = force.posture() == Some(Posture::Errand);
    let is_assaulting = force.is_assaulting() || matches!(force.mission, Some(Mission::Screen(_)));
    let mut contexts = Values::default();
    contexts[MoveContext::Always as usize] = 1.0;
    contexts[MoveContext::Assaulting as usize] = is_assaulting.into();
    contexts[MoveContext::Pressed as usize] = f64::from(force.is_assaulting()) * field.pressure();
    contexts[MoveContext::NearTheEnd as usize] = 1.0 / field.turns_to_go();
    contexts[MoveContext::Running as usize] = is_running.into();
    contexts[MoveContext::Horse as usize] = (force.role == Role::Horse).into();
    contexts[MoveContext::Guns as usize] = (force.role == Role::Guns).into();
    contexts
}
