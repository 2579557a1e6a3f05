//! The computer opponent: a plan for the army, and one rule set's tactics for carrying it out.

use std::collections::BTreeMap;

use adelante_engine::{Decision, Mission, Order, Player, Reason, Seat, Subject, UnitId};
use adelante_geometry::Inches;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::appraisal::{Appraisal, Force, is_attacker};
use crate::idea::{Because, Idea};
use crate::luck::Luck;
use crate::plan::{Bent, Plan, Temper};
use crate::skill::Skill;

/// What the computer needs to know of one rule set. Its fields are what it remembers between decisions.
pub trait Tactics: Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The numbers that its rule set publishes for it.
    type Particulars: 'static;

    /// About how far foot goes in a turn.
    const STRIDE: Inches;
    /// How a veteran leans in attack, and in defence.
    const BENTS: [Bent; 2];

    /// Corrects the rough estimate of a unit, which suits single figures with rifles.
    fn size_up<'a>(force: Force<'a>, numbers: &Self::Particulars) -> Force<'a>;

    /// The best order, or `None` to pass.
    fn choose(&mut self, field: &Appraisal, numbers: &Self::Particulars, luck: &mut Luck) -> Option<Idea>;
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "T: Tactics")]
pub struct General<T> {
    skill: Skill,
    luck: Luck,
    plan: Plan,
    tactics: T,
    #[serde(skip)]
    reason: Option<Reason>,
    /// Whether its memory, which may have come from a save, is known to fit this battle.
    #[serde(skip)]
    is_checked: bool,
}

impl<T: Tactics> General<T> {
    pub fn new(skill: Skill, is_attacker: bool, mut luck: Luck) -> Self {
        let (temper, bent) = (Temper::likely(&mut luck), T::BENTS[usize::from(!is_attacker)]);
        let plan = Plan::new(if skill == Skill::Hard { temper.of_a_veteran(bent) } else { temper });
        Self { skill, luck, plan, tactics: T::default(), reason: None, is_checked: true }
    }

    /// `missions` are a human's; without them it makes its own.
    fn think(&mut self, seat: &Seat, missions: Option<&BTreeMap<UnitId, Mission>>) -> Option<Order> {
        let (view, numbers) = (seat.view(), seat.particulars()?);
        if !std::mem::replace(&mut self.is_checked, true)
            && view.id_bounds().check(&(&self.plan, &self.tactics)).is_err()
        {
            *self = Self::new(self.skill, is_attacker(&view.scenario, seat.decision.side), self.luck.clone());
        }
        view.id_bounds().check(&missions).ok()?;
        let mut field = Appraisal::new::<T>(seat, &view, &numbers, self.skill, self.plan.temper);
        field.is_aide = missions.is_some();
        field.missions = missions.unwrap_or_else(|| self.plan.review(&field)).clone();
        let idea = self
            .tactics
            .choose(&field, &numbers, &mut self.luck)
            .filter(|idea| seat.decision.choice_for(&idea.order).is_some());
        let idea = idea.or_else(|| missions.is_none().then(|| seat.pass().because("has nothing worth doing now")))?;
        let (side, choice) = (seat.decision.side, seat.decision.choice_for(&idea.order));
        let unit = if let Subject::Unit(unit) = idea.order.subject { view.unit(unit) } else { None };
        let who = unit.map_or(&view.scenario.side(side).name, |unit| &unit.name);
        self.reason = Some(idea.reason(who, side, seat.decision.is_private || choice.is_some_and(|it| it.is_secret)));
        Some(idea.order)
    }
}

impl<T: Tactics> Player for General<T> {
    fn choose(&mut self, seat: &Seat) -> Order {
        self.think(seat, None).unwrap_or_else(|| seat.pass())
    }

    fn choose_for(&mut self, seat: &Seat, missions: &BTreeMap<UnitId, Mission>) -> Option<Order> {
        let is_handed_over = |subject| matches!(subject, Subject::Unit(unit) if missions.contains_key(&unit));
        let mut theirs: Decision = seat.decision.clone();
        theirs.choices.retain(|choice| is_handed_over(choice.subject));
        theirs.choices.first()?;
        self.think(&seat.limited_to(&theirs), Some(missions))
    }

    fn reason(&self) -> Option<Reason> {
        self.reason.clone()
    }
}
