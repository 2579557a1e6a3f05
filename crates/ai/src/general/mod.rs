//! The computer opponent: a plan for the army, and one game's tactics for carrying it out.

mod doctrine;
mod resigning;
mod search;
mod trial;

use std::sync::Arc;

use adelante_engine::{Clock, Order, Player, Reason, Seat, Subject};
use bevy_ecs::system::SystemParamItem;
pub use doctrine::{Doctrine, chance_of_winning, register};
use resigning::Hope;
use serde::{Deserialize, Serialize};

use crate::appraisal::{Appraisal, Mind, Missions};
use crate::errands;
use crate::idea::{Because, Idea};
use crate::judgement::{Chooser, Experiment, Judgement, Position};
use crate::personality::{Personality, Skill};
use crate::plan::Plan;
use crate::rng::AiRng;
use crate::tactics::{Tactics, read_rules};

/// How freely it chooses: see [`Chooser`].
const TEMPERATURE: f64 = 0.15;
const BEGINNERS_TEMPERATURE: f64 = 0.8;
const LEARNERS_TEMPERATURE: f64 = 1.0;

/// What the computer opponent is started with.
#[derive(Clone)]
pub struct Settings {
    pub skill: Skill,
    /// For its own random choices.
    pub seed: u64,
    /// In place of the one that its game has built in.
    pub judgement: Option<Arc<Judgement>>,
    /// Whether it tries out choices that it thinks worse, and keeps a lesson for each turn.
    pub is_learning: bool,
}

pub trait Opponent: Player {
    /// One for each turn in which it has had a decision, if it is learning.
    fn lessons(&self) -> Vec<Lesson>;
}

#[derive(Clone)]
pub struct Lesson {
    pub turn: u32,
    /// As the turn began.
    pub position: Position,
    /// By weight: how raising it would have made that turn's choices likelier.
    pub pull: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "T: Tactics")]
struct General<T> {
    skill: Skill,
    #[serde(rename = "luck")]
    rng: AiRng,
    plan: Plan,
    tactics: T,
    /// The group of a large army that it last gave an order to.
    #[serde(default)]
    group: usize,
    #[serde(default)]
    hope: Hope,
    #[serde(skip)]
    reason: Option<Reason>,
    /// Whether its memory, which may have come from a save, is known to fit this battle.
    #[serde(skip)]
    is_checked: bool,
    #[serde(skip)]
    judgement: Option<Arc<Judgement>>,
    /// Only while it is learning.
    #[serde(skip)]
    lessons_so_far: Option<Vec<Lesson>>,
    #[serde(skip)]
    experiment: Option<Experiment>,
}

impl<T: Tactics> General<T> {
    fn new(skill: Skill, mut rng: AiRng, judgement: Option<Arc<Judgement>>) -> Self {
        Self {
            skill,
            plan: Plan::new(Personality::likely(&mut rng)),
            rng,
            tactics: T::default(),
            group: 0,
            hope: Hope::default(),
            reason: None,
            is_checked: true,
            judgement,
            lessons_so_far: None,
            experiment: None,
        }
    }

    fn judgement(&self, seat: &Seat) -> Arc<Judgement> {
        self.judgement.clone().unwrap_or_else(|| Doctrine::of_a_game(seat.world()).judgement())
    }

    fn check_memory(&mut self, seat: &Seat) {
        if !self.is_checked && seat.id_bounds().check(&(&self.plan, &self.tactics)).is_err() {
            *self = Self::new(self.skill, self.rng.clone(), self.judgement.take());
        }
        self.is_checked = true;
    }

    fn begin_turn(&mut self, seat: &Seat) {
        let judgement = self.judgement(seat);
        let position = doctrine::position::<T>(seat.world(), seat.side());
        let chance = judgement.forecast.chance(&position);
        self.hope = self.hope.a_turn_on(&position, chance);

        if let Some(lessons_so_far) = &mut self.lessons_so_far {
            if let Some((lesson, experiment)) = lessons_so_far.last_mut().zip(self.experiment.take()) {
                lesson.pull = experiment.pull().clone();
            }
            let is_attacking = read_rules::<T, _>(seat.world(), |shared, _| shared.is_attacking(seat.side()));
            self.experiment = Some(Experiment::new(&judgement, is_attacking, &mut self.rng));
            lessons_so_far.push(Lesson { turn: turn_at(seat), position, pull: Vec::new() });
        }
        if self.skill == Skill::Hard {
            search::choose_a_plan(self, seat, chance);
        }
    }

    /// Calls `think` with the table as it reads it. A beginner, and an aide who must do as he is told, go by first guesses.
    fn look<Thought>(
        &mut self,
        seat: &Seat,
        is_aide: bool,
        think: impl FnOnce(&mut Self, &mut Appraisal, &SystemParamItem<T::Rules>) -> Thought,
    ) -> Thought {
        let mut judgement = self.judgement(seat);
        if is_aide || self.skill == Skill::Easy {
            judgement = Doctrine::of_a_game(seat.world()).first_guess();
        }
        let experiment = self.experiment.take();
        let temperature = match self.skill {
            _ if experiment.is_some() => LEARNERS_TEMPERATURE,
            Skill::Easy => BEGINNERS_TEMPERATURE,
            Skill::Normal | Skill::Hard => TEMPERATURE,
        };
        let chooser = Chooser::new(&judgement, temperature, self.rng.fork(), experiment.as_ref());
        let mind = Mind { skill: self.skill, personality: self.plan.personality, chooser };
        let thought = read_rules::<T, _>(seat.world(), |shared, rules| {
            let size_up = |unit: &_| T::size_up(rules, &shared.table, unit);
            think(self, &mut Appraisal::new(seat, shared, &size_up, T::scale(rules), mind), rules)
        });
        self.experiment = experiment;
        thought
    }

    /// An order for the army as a whole, by the plan.
    fn command(&mut self, seat: &Seat) -> Order {
        self.look(seat, false, |general, field, rules| {
            general.plan.review(field);
            let idea = match errands::next(field).or_else(|| general.find_idea(field, rules)) {
                Some(idea) => idea,
                None if field.is_opening() => field.pass().because("is ready for the turn"),
                None => general.tactics.pass(field, rules),
            };
            general.reason = Some(reason_for(&idea, field));
            idea.order
        })
    }

    /// It stays with a group until that has nothing to do.
    fn find_idea(&mut self, field: &mut Appraisal, rules: &SystemParamItem<T::Rules>) -> Option<Idea> {
        if field.is_opening() {
            return None;
        }
        let groups = field.group_count();
        let first = self.group % groups;
        for group in (first..groups).chain(0..first) {
            field.take_in_hand(group);
            if let Some(idea) = self.tactics.choose(field, rules, &mut self.rng)
                && field.choice_for(&idea.order).is_some()
            {
                self.group = group;
                return Some(idea);
            }
        }
        None
    }
}

fn turn_at(seat: &Seat) -> u32 {
    seat.world().resource::<Clock>().turn
}

fn reason_for(idea: &Idea, field: &Appraisal) -> Reason {
    let who = match idea.order.subject {
        Subject::Unit(unit) => &field.names.unit(unit).name,
        Subject::Side | Subject::Token(_) => field.names.side(field.side),
    };
    let is_secret_choice = field.choice_for(&idea.order).is_some_and(|choice| choice.is_secret);
    idea.reason(who, field.side, is_secret_choice || field.question.is_private)
}

impl<T: Tactics> Player for General<T> {
    fn choose(&mut self, seat: &Seat) -> Order {
        self.check_memory(seat);
        if self.plan.is_out_of_date(turn_at(seat)) {
            self.begin_turn(seat);
        }
        self.command(seat)
    }

    fn choose_for(&mut self, seat: &Seat, missions: &Missions) -> Option<Order> {
        seat.id_bounds().check(missions).ok()?;
        if missions.keys().all(|unit| seat.choices(Subject::Unit(*unit)).is_empty()) {
            return None;
        }
        self.check_memory(seat);
        self.look(seat, true, |general, field, rules| {
            field.act_as_aide(missions);
            let idea = general.find_idea(field, rules)?;
            general.reason = Some(reason_for(&idea, field));
            Some(idea.order)
        })
    }

    fn reason(&self) -> Option<Reason> {
        self.reason.clone()
    }

    fn offers_to_resign(&mut self, seat: &Seat) -> bool {
        if self.hope == Hope::Faint {
            self.hope = resigning::put_to_the_test(self, seat);
        }
        self.hope == Hope::Lost
    }
}

impl<T: Tactics> Opponent for General<T> {
    fn lessons(&self) -> Vec<Lesson> {
        let mut lessons = self.lessons_so_far.clone().unwrap_or_default();
        if let Some((lesson, experiment)) = lessons.last_mut().zip(self.experiment.as_ref()) {
            lesson.pull = experiment.pull().clone();
        }
        lessons
    }
}
