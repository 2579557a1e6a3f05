//! How `hard` chooses its plan: it fights the rest of the battle out in its head under each, and keeps the best.
//!
//! The copies have fresh dice and none of the enemy's secrets. Work is counted in orders, never by the clock,
//! and is spread over several decisions so that none keeps a player waiting.

use adelante_engine::{Battle, Player, Seat, SideId, View, Viewer};
use serde::{Deserialize, Serialize};

use crate::general::{General, Tactics};
use crate::luck::Luck;
use crate::plan::Temper;
use crate::skill::Skill;

/// How many decisions' worth of work it spends in a battle.
const SITTINGS: usize = 7;

/// The worst plan is dropped whenever all have been tried once more, but only after this many tries each.
const FAIR_TRIAL: u32 = 2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Foresight {
    sittings: usize,
    plans: Vec<Trial>,
    /// The dice of the round in hand. Every plan meets the same, so that luck tells less.
    round_seed: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Trial {
    temper: Temper,
    games: u32,
    total: f64,
}

impl Trial {
    fn mean(&self) -> f64 {
        self.total / f64::from(self.games.max(1))
    }
}

impl Foresight {
    /// Thinks a while longer. It answers once, when it has made up its mind.
    pub fn ponder<T: Tactics>(
        &mut self,
        general: &General<T>,
        usual: Temper,
        seat: &Seat,
        luck: &mut Luck,
    ) -> Option<Temper> {
        if self.sittings >= SITTINGS {
            return None;
        }
        if self.sittings == 0 {
            self.plans =
                usual.alternatives().into_iter().map(|temper| Trial { temper, games: 0, total: 0.0 }).collect();
        }
        self.sittings += 1;
        let mut orders_left = T::FORESIGHT;
        while orders_left > 0 && self.plans.len() > 1 {
            let round = self.plans.iter().map(|plan| plan.games).min()?;
            if self.plans.iter().all(|plan| plan.games == round) {
                self.round_seed = luck.seed();
                if round >= FAIR_TRIAL {
                    self.plans.sort_by(|a, b| b.mean().total_cmp(&a.mean()));
                    self.plans.truncate((self.plans.len() - 1).max(2));
                }
            }
            let plan = self.plans.iter_mut().find(|plan| plan.games == round)?;
            let (score, orders) = fight_out(general, plan.temper, seat, self.round_seed)?;
            (plan.games, plan.total) = (plan.games + 1, plan.total + score);
            orders_left = orders_left.saturating_sub(orders.max(T::FORESIGHT / 50));
        }
        let tried = self.plans.iter().filter(|plan| plan.games > 0 && self.sittings == SITTINGS);
        adelante_geometry::least(tried, |plan| -plan.mean()).map(|plan| plan.temper)
    }
}

/// How well one plan does in one imagined battle, and how many orders that took.
fn fight_out<T: Tactics>(general: &General<T>, temper: Temper, seat: &Seat, seed: u64) -> Option<(f64, usize)> {
    let (side, mut battle) = (seat.decision.side, seat.imagine(seed).ok()?);
    let mut players = SideId::BOTH.map(|who| match who == side {
        true => general.supposing(temper, Luck::new(seed, who)),
        false => General::<T>::new(Skill::Normal, Luck::new(seed, who)),
    });
    let mut orders = 0;
    // A battle too long to finish in one sitting is judged as it then stands.
    while let Some(seat) = battle.seat().filter(|_| orders < T::FORESIGHT) {
        let order = players[seat.decision.side.index()].choose(&seat);
        battle.submit(order).ok()?;
        orders += 1;
    }
    Some((score(&battle, side), orders))
}

/// The result, and the margin of it: that says more of a plan than one win or loss can.
fn score(battle: &Battle, side: SideId) -> f64 {
    let view = battle.view(Viewer::Side(side));
    let sign = |holder: Option<SideId>| holder.map_or(0.0, |holder| if holder == side { 1.0 } else { -1.0 });
    let goals = &view.scene.objectives;
    let ground = goals.iter().map(|goal| sign(goal.holder)).sum::<f64>() / goals.len().max(1) as f64;
    sign(view.outcome.as_ref().and_then(|it| it.winner))
        + ground * 0.5
        + (left(&view, side) - left(&view, side.enemy())) * 1.5
}

/// The share of its strength that an army still has.
fn left(view: &View, side: SideId) -> f64 {
    let gauges: Vec<(u32, u32)> =
        view.scene.commands.iter().filter(|it| it.side == side).filter_map(|it| it.gauge).collect();
    let men = view.scene.units.iter().filter(|unit| unit.side == side).map(|unit| (unit.strength, unit.full_strength));
    let parts = if gauges.is_empty() { men.collect() } else { gauges };
    let (now, whole) = parts.into_iter().fold((0, 0), |(now, whole), (left, full)| (now + left, whole + full));
    f64::from(now) / f64::from(whole.max(1))
}
