//! Choosing each unit's posture in turn. Those nearest an objective choose first, and the rest know what they chose.

use std::collections::BTreeMap;

use adelante_engine::UnitId;
use adelante_geometry::{Inches, Point, min_by_score};

use super::Assignment;
use super::objectives::{self, Objective, Task};
use crate::appraisal::{Appraisal, Force, Role};
use crate::judgement::{Candidate, Posture, PostureFeature, Question, Values};
use crate::personality::Job;

/// A unit thinks of so many of the nearest objectives.
const MAX_OBJECTIVES: usize = 6;
/// A unit this near an objective is at it.
const AT_IT: Inches = 5.0;
/// Units within so many strides are neighbours, and in the same fight.
const NEIGHBOURS: f64 = 1.6;
/// Beyond this urgency there is no time to go round, or to form up.
const NO_TIME_TO_SPARE: f64 = 0.7;
/// What the boldest general adds for going forward, and what he adds for his favourite flank, a whim and his focus.
const FOR_BOLDNESS: f64 = 2.5;
const FOR_A_HOOK: f64 = 1.0;
const FOR_A_WHIM: f64 = 0.6;
const FOR_THE_FOCUS: f64 = 4.0;
/// What he takes away for having second thoughts.
const FOR_A_DOUBT: f64 = 6.0;
/// What the weakest remnant gives up by attacking.
const FOR_A_REMNANT: f64 = 8.0;

/// A posture, and what it is about.
#[derive(Clone, Copy)]
pub struct Chosen<'a> {
    pub force: &'a Force<'a>,
    pub posture: Posture,
    pub at: Point,
    /// With its place in the list.
    pub objective: Option<(usize, Objective<'a>)>,
    pub quarry: Option<UnitId>,
}

impl Chosen<'_> {
    pub fn is_like(&self, other: &Self) -> bool {
        self.posture == other.posture && self.index() == other.index() && self.quarry == other.quarry
    }

    pub fn index(&self) -> Option<usize> {
        self.objective.map(|(index, _)| index)
    }
}

struct Planner<'a> {
    field: &'a Appraisal<'a>,
    objectives: Vec<Objective<'a>>,
    /// By objective: the weight that has been sent to it.
    sent: Vec<f64>,
    chosen: Vec<Chosen<'a>>,
    before: &'a BTreeMap<UnitId, Assignment>,
    last_turns_weights: &'a BTreeMap<UnitId, f64>,
    army_weight: f64,
    usual_weight: f64,
}

pub fn choose<'a>(
    field: &'a Appraisal<'a>,
    before: &'a BTreeMap<UnitId, Assignment>,
    last_turns_weights: &'a BTreeMap<UnitId, f64>,
) -> Vec<Chosen<'a>> {
    let objectives = objectives::of(field);
    let has_a_part = |force: &&Force| force.role != Role::Staff || field.aims.errand_of(force.unit.id).is_some();
    let mut queue = Vec::new();
    for force in field.army().filter(has_a_part) {
        let gap = objectives.iter().map(|objective| objective.distance_to(force.at)).fold(1e3, f64::min);
        let rank = (force.role != Role::Foot, force.role == Role::Guns);
        queue.push((field.aims.errand_of(force.unit.id).is_none(), rank, gap, force));
    }
    queue.sort_by(|one, other| (one.0, one.1).cmp(&(other.0, other.1)).then(one.2.total_cmp(&other.2)));

    let army_weight = queue.iter().map(|(.., force)| force.weight).sum::<f64>().max(0.1);
    let usual_weight = army_weight / queue.len().max(1) as f64;
    let sent = vec![0.0; objectives.len()];
    let mut planner =
        Planner { field, objectives, sent, chosen: Vec::new(), before, last_turns_weights, army_weight, usual_weight };
    for (.., force) in queue {
        let chosen = planner.choose_for(force);
        planner.take_note(chosen);
    }
    planner.chosen
}

impl<'a> Planner<'a> {
    fn choose_for(&self, force: &'a Force<'a>) -> Chosen<'a> {
        let field = self.field;
        let plain = |posture| Chosen { force, posture, at: force.at, objective: None, quarry: None };
        let errand = field.aims.errand_of(force.unit.id);
        let is_bound_to_go = !force.is_fighter() || field.is_beginner();
        if is_bound_to_go && errand.is_some_and(|errand| !errand.is_early) {
            return plain(Posture::Errand);
        }
        if force.is_steady && !force.is_fighter() {
            return plain(Posture::Withdraw);
        }
        if field.is_beginner() {
            return self.beginners_choice(force).unwrap_or(plain(Posture::Stand));
        }

        let unit = self.about_the_unit(force);
        let mut candidates = Vec::new();
        let mut add = |chosen: Chosen<'a>, features: Values| candidates.push(self.candidate(chosen, features));
        if let Some(errand) = errand {
            let mut features = self.about_the_march(force, errand.to.distance(force.at), unit);
            features[PostureFeature::Early as usize] = errand.is_early.into();
            features[PostureFeature::Odds as usize] = self.local_odds(force, errand.to);
            add(Chosen { at: errand.to, ..plain(Posture::Errand) }, features);
        }
        for index in self.nearest_objectives(force) {
            let objective = self.objectives[index];
            let features = self.about_an_objective(force, index, unit);
            for posture in self.postures_for(force, &objective, &features) {
                add(Chosen { at: objective.at, objective: Some((index, objective)), ..plain(posture) }, features);
            }
        }
        let is_unplaced =
            field.question.is_set_up && field.table.scenario.side(field.side).unplaced.contains(&force.unit.id);
        if force.is_on_table() && !is_unplaced {
            add(plain(Posture::Stand), self.about_standing(force, unit));
        }
        if force.is_on_table() && !field.question.is_set_up {
            for enemy in self.enemies_to_strike(force) {
                let chosen = Chosen { at: enemy.at, quarry: Some(enemy.unit.id), ..plain(Posture::Strike) };
                add(chosen, self.about_a_strike(force, enemy, unit));
            }
            if unit[PostureFeature::Outshot as usize] > 0.0 || self.local_odds(force, force.at) < 0.0 {
                add(plain(Posture::Withdraw), self.about_standing(force, unit));
            }
        }
        field.chooser.pick(Question::Posture, candidates).unwrap_or(plain(Posture::Stand))
    }

    /// It goes for whatever is nearest, and defends where it happens to stand.
    fn beginners_choice(&self, force: &'a Force<'a>) -> Option<Chosen<'a>> {
        let has_something_to_keep = self.objectives.iter().any(|objective| objective.task != Task::Take);
        let attacks = self.field.is_attacking() || !has_something_to_keep;
        let suits = |index: &usize| (self.objectives[*index].task == Task::Take) == attacks;
        let index = self.nearest_objectives(force).into_iter().find(suits)?;
        let objective = self.objectives[index];
        let posture = match objective.task {
            Task::Take => Posture::Assault,
            Task::Escort(_) => Posture::Escort,
            Task::Keep if force.is_on_table() && objective.distance_to(force.at) < AT_IT * 3.0 => return None,
            Task::Keep => Posture::Guard,
        };
        Some(Chosen { force, posture, at: objective.at, objective: Some((index, objective)), quarry: None })
    }

    fn take_note(&mut self, chosen: Chosen<'a>) {
        let force = chosen.force;
        let is_guarding = |index: &usize| {
            let objective = &self.objectives[*index];
            chosen.posture == Posture::Stand && objective.task == Task::Keep && objective.distance_to(force.at) < AT_IT
        };
        if let Some(index) = chosen.index().or_else(|| (0..self.objectives.len()).find(is_guarding))
            && force.is_steady
        {
            self.sent[index] += force.weight;
        }
        self.chosen.push(chosen);
    }

    fn nearest_objectives(&self, force: &Force) -> Vec<usize> {
        let distance = |index: &usize| self.objectives[*index].distance_to(force.at);
        let mut indexes: Vec<usize> = (0..self.objectives.len()).collect();
        indexes.retain(|index| self.objectives[*index].task != Task::Escort(force.unit.id));
        indexes.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        indexes.truncate(MAX_OBJECTIVES);
        indexes
    }

    fn postures_for(&self, force: &Force, objective: &Objective, features: &Values) -> Vec<Posture> {
        match objective.task {
            Task::Keep => vec![Posture::Guard],
            Task::Escort(_) => vec![Posture::Escort],
            Task::Take => {
                let has_time = features[PostureFeature::Urgency as usize] < NO_TIME_TO_SPARE;
                let is_far = objective.distance_to(force.at) > self.field.stride * NEIGHBOURS;
                if has_time && is_far && objective.opposition > 0.0 && force.role != Role::Guns {
                    vec![Posture::Assault, Posture::Flank, Posture::FormUp]
                } else {
                    vec![Posture::Assault]
                }
            }
        }
    }

    /// The nearest, the nearest who is in the way of a goal, and the nearest who outranges it.
    fn enemies_to_strike(&self, force: &Force) -> Vec<&'a Force<'a>> {
        let field = self.field;
        let mut picked: Vec<&Force> = Vec::new();
        let gap = |enemy: &Force| enemy.at.distance(force.at);
        // An attack is not drawn off after an enemy who is nowhere near.
        let is_at_hand =
            |enemy: &Force| !field.is_attacking() || gap(enemy) < field.stride * force.speed() * NEIGHBOURS;
        let kinds: [&dyn Fn(&Force) -> bool; 3] =
            [&is_at_hand, &|enemy| field.aims.quarries.contains(&enemy.unit.id), &|enemy| {
                (force.range..enemy.range).contains(&gap(enemy))
            }];
        for is_of_kind in kinds.into_iter().filter(|_| force.role != Role::Guns) {
            let enemies = field.enemies.iter().filter(|enemy| enemy.is_fighter() && is_of_kind(enemy));
            let nearest = min_by_score(enemies, |enemy| gap(enemy));
            picked.extend(nearest.filter(|enemy| picked.iter().all(|other| other.unit.id != enemy.unit.id)));
        }
        picked
    }

    fn candidate(&self, chosen: Chosen<'a>, mut features: Values) -> Candidate<Chosen<'a>> {
        let field = self.field;
        let force = chosen.force;
        let is_unchanged = self.before.get(&force.unit.id).is_some_and(|before| {
            before.station.posture == chosen.posture && before.objective.distance(chosen.at) < field.stride * 1.2
        });
        let is_comrade = |other: &&Chosen| {
            let is_of_its_brigade = force.brigade.is_some() && other.force.brigade == force.brigade;
            other.force.at.distance(force.at) < field.stride * NEIGHBOURS * if is_of_its_brigade { 2.0 } else { 1.0 }
        };
        let comrade = min_by_score(self.chosen.iter().filter(is_comrade), |other| other.force.at.distance(force.at));
        features[PostureFeature::Unchanged as usize] = is_unchanged.into();
        features[PostureFeature::Together as usize] = comrade.is_some_and(|other| other.is_like(&chosen)).into();

        let personality = field.personality;
        let mut manners = match chosen.posture {
            Posture::Assault | Posture::Strike => personality.boldness * FOR_BOLDNESS,
            Posture::Flank => personality.boldness * FOR_BOLDNESS + f64::from(personality.hook.is_some()) * FOR_A_HOOK,
            _ => 0.0,
        };
        if matches!(chosen.posture, Posture::Assault | Posture::Flank | Posture::Strike) {
            manners -= features[PostureFeature::Weak as usize] * FOR_A_REMNANT;
        }
        if let Some(index) = chosen.index() {
            manners += (f64::from((personality.whim >> (index % 8)) & 1) - 0.5) * FOR_A_WHIM;
            manners += f64::from(personality.focus == Some(index)) * FOR_THE_FOCUS;
        }
        if personality.doubt == Some(Job { posture: chosen.posture, objective: chosen.index() }) {
            manners -= FOR_A_DOUBT;
        }
        let mut contexts = Values::default();
        contexts[chosen.posture as usize] = 1.0;
        Candidate { item: chosen, contexts, features, manners }
    }

    /// The features that are the same whatever it does.
    fn about_the_unit(&self, force: &Force) -> Values {
        let field = self.field;
        let mut features = Values::default();
        let mut set = |feature: PostureFeature, value: f64| features[feature as usize] = value;
        set(PostureFeature::Always, 1.0);
        set(PostureFeature::Leading, (!field.is_attacking()).into());
        set(PostureFeature::Horse, (force.role == Role::Horse).into());
        set(PostureFeature::Guns, (force.role == Role::Guns).into());
        if force.role != Role::Guns {
            set(PostureFeature::Weak, (1.3 - force.weight / self.usual_weight * 2.0).clamp(0.0, 1.0));
        }
        if force.is_on_table() {
            let danger = field.nearest_enemy(force.at).map_or_else(|| field.enemy_source(), |enemy| enemy.at);
            set(PostureFeature::Sheltered, (field.exposure(force.at, danger) < 1.0).into());
            set(PostureFeature::Outshot, self.outshot(force));
        }
        features
    }

    /// Losses that it has not been able to answer count for most, as the fire may come from out of sight.
    fn outshot(&self, force: &Force) -> f64 {
        let before = self.last_turns_weights.get(&force.unit.id).copied().unwrap_or(force.weight);
        let share_lost = (1.0 - force.weight / before.max(0.1)).max(0.0);
        let given = self.field.opportunity(force, force.at);
        let taken = self.field.threat(force.at);
        if given == 0.0 && share_lost > 0.0 {
            return (0.6 + share_lost * 3.0).min(1.0);
        }
        ((taken - given * 2.0) / (taken + force.firepower * 2.0 + 0.01)).max(0.0) * 0.5
    }

    fn about_the_march(&self, force: &Force, distance: Inches, mut features: Values) -> Values {
        let turns = distance / (self.field.stride * force.speed());
        let turns_to_go = self.field.turns_to_go();
        features[PostureFeature::Distance as usize] = (turns / 5.0).min(2.0);
        features[PostureFeature::TooLate as usize] = (turns / turns_to_go - 1.0).clamp(0.0, 1.0);
        features[PostureFeature::Urgency as usize] = ((turns + 1.5) / turns_to_go).min(1.2);
        features
    }

    fn about_an_objective(&self, force: &Force, index: usize, unit: Values) -> Values {
        let field = self.field;
        let objective = &self.objectives[index];
        let gap = objective.distance_to(force.at);
        let mut features = self.about_the_march(force, self.marching_distance(force, objective), unit);
        let is_up = |friend: &&Force| {
            friend.is_fighter() && friend.at.distance(objective.at) < force.at.distance(objective.at) + field.stride
        };
        let weight_up: f64 = field.army().filter(is_up).map(|friend| friend.weight).sum();
        let is_wanted = objective.task == Task::Take || objective.threat > 0.0;
        let wanted = objective.weight_wanted() + f64::from(is_wanted) * self.usual_weight / 2.0;

        let mut set = |feature: PostureFeature, value: f64| features[feature as usize] = value;
        set(PostureFeature::Need, ((wanted - self.sent[index]) / self.usual_weight / 1.5).clamp(-1.0, 1.0));
        set(PostureFeature::Odds, balance(weight_up, objective.opposition));
        set(PostureFeature::Threat, objective.threat);
        set(PostureFeature::Worth, objective.worth);
        set(PostureFeature::AlreadyThere, (gap < AT_IT).into());
        set(PostureFeature::Gathered, (weight_up / self.army_weight * 1.5).min(1.0));
        if self.sent[index] == 0.0 && is_wanted {
            let is_optional = field.is_attacking() && objective.task == Task::Keep;
            set(PostureFeature::First, if is_optional { objective.threat } else { 1.0 });
        }
        if objective.task == Task::Keep {
            set(PostureFeature::Urgency, self.pressure_to_attack());
        }
        features
    }

    /// While it is being set up, a unit may start anywhere in its zone.
    fn marching_distance(&self, force: &Force, objective: &Objective) -> Inches {
        let field = self.field;
        let gap = objective.distance_to(force.at);
        match &field.table.scenario.side(field.side).zone {
            Some(zone) if field.question.is_set_up && zone.contains(force.at) => {
                zone.distance_to_point(objective.at) * 0.8 + gap * 0.2
            }
            _ if objective.place.is_some() && force.role != Role::Guns => {
                let by_the_ground = field.way(force, force.at, objective.at).distance_from(force.at);
                (by_the_ground - (force.at.distance(objective.at) - gap)).clamp(gap, gap * 3.0 + field.stride)
            }
            _ => gap,
        }
    }

    fn pressure_to_attack(&self) -> f64 {
        f64::from(self.field.is_attacking()) * self.field.pressure()
    }

    fn about_standing(&self, force: &Force, mut features: Values) -> Values {
        let field = self.field;
        let ours = self.objectives.iter().filter(|objective| objective.task != Task::Take);
        let gap = ours.map(|objective| objective.distance_to(force.at)).fold(field.stride * 5.0, f64::min);
        features[PostureFeature::Distance as usize] = gap / field.stride / 5.0;
        features[PostureFeature::AlreadyThere as usize] = (gap < AT_IT).into();
        features[PostureFeature::Urgency as usize] = self.pressure_to_attack();
        features[PostureFeature::Threat as usize] = (field.opportunity(force, force.at) > 0.0).into();
        features[PostureFeature::Odds as usize] = self.local_odds(force, force.at);
        features
    }

    fn about_a_strike(&self, force: &Force, enemy: &Force, unit: Values) -> Values {
        let field = self.field;
        let mut features = self.about_the_march(force, enemy.at.distance(force.at), unit);
        let ours = self.objectives.iter().filter(|objective| objective.task != Task::Take);
        let gap = ours.map(|objective| objective.distance_to(enemy.at)).fold(f64::INFINITY, f64::min);
        features[PostureFeature::Urgency as usize] = self.pressure_to_attack();
        features[PostureFeature::Odds as usize] = self.local_odds(force, enemy.at);
        features[PostureFeature::Threat as usize] = (1.0 - gap / field.stride / 2.0).max(0.0);
        features[PostureFeature::Worth as usize] = field.aims.quarries.contains(&enemy.unit.id).into();
        features[PostureFeature::AlreadyThere as usize] = (field.exposure(enemy.at, force.at) < 1.0).into();
        features
    }

    /// Its own neighbours against the enemy about a spot.
    fn local_odds(&self, force: &Force, at: Point) -> f64 {
        let reach = self.field.stride * NEIGHBOURS;
        balance(self.field.own_weight_within(reach, force.at), self.field.enemy_weight_within(reach, at))
    }
}

/// From -1 to 1.
fn balance(ours: f64, theirs: f64) -> f64 {
    (ours - theirs) / (ours + theirs).max(0.1)
}
