//! How `hard` looks ahead: once a turn it plays a few plans forward on its own side's snapshot, with secrets guessed.
//!
//! Each plan meets the same dice. The worse half is dropped twice, and the work is counted in orders.

use adelante_engine::{Lookahead, Seat};
use adelante_tabletop::table::ScenarioFacts;

use super::trial::Trial;
use super::{General, turn_at};
use crate::personality::Personality;
use crate::plan::Plan;
use crate::tactics::Tactics;

/// The orders that may be played ahead: in each turn of the end game, where plans differ most, and in all the turns before it.
const END_GAME_ORDERS: usize = 1600;
const EARLIER_ORDERS: usize = 7000;
const MAX_ORDERS_A_TURN: usize = 1100;
/// Orders take longer to find among more units than this, and so fewer are played.
const USUAL_UNITS: f64 = 12.0;
/// A larger battle is not searched, as one trial would use up the work.
const MAX_UNITS: usize = 60;
/// Nor is one that is as good as lost or won.
const DECIDED: f64 = 0.04;
/// A trial covers one turn, but the last so many are played to the end.
const END_GAME: u32 = 2;
/// How much bolder or more careful than its own the other plans are.
const BOLDER: f64 = 1.0;
/// It thinks of throwing its weight at so many objectives, and has second thoughts about so many of its largest bodies.
const MAX_FOCUSES: usize = 3;
const MAX_SECOND_THOUGHTS: usize = 3;
/// Its own plan has been learnt from many battles. Before any trial, another is taken to be worse by so much, give or take so much.
const USUAL_LOSS: f64 = 0.01;
const USUAL_SPREAD: f64 = 0.025;
const END_GAME_SPREAD: f64 = 0.12;
/// One trial is taken to be out by about this, until its own trials show otherwise.
const USUAL_NOISE: f64 = 0.1;

/// How one turn is searched.
struct Stage {
    last_turn: u32,
    orders: usize,
    /// How far plans truly differ in their chance of winning.
    spread: f64,
}

struct Contender {
    plan: Plan,
    /// Its chance of winning after each trial.
    results: Vec<f64>,
}

impl Contender {
    /// Returns the work that it took.
    fn try_out<T: Tactics>(&mut self, trial: &Trial, general: &General<T>, table: &mut Lookahead) -> usize {
        let played = trial.play(general, &self.plan, table);
        self.results.push(played.chance_of_winning);
        played.orders + 1
    }

    /// Its likely gain over a rival who has met the same dice. Few or noisy trials count for little against what is usual.
    fn lead_over(&self, rival: &Self, spread: f64) -> f64 {
        let leads: Vec<f64> = self.results.iter().zip(&rival.results).map(|(own, other)| own - other).collect();
        let count = leads.len().max(1) as f64;
        let mean = leads.iter().sum::<f64>() / count;
        let squares: f64 = leads.iter().map(|lead| (lead - mean) * (lead - mean)).sum();
        let noise = (squares + USUAL_NOISE * USUAL_NOISE * 2.0) / (count + 1.0) / count;
        let trust = spread * spread / (spread * spread + noise);
        mean * trust - USUAL_LOSS * (1.0 - trust)
    }
}

pub fn choose_a_plan<T: Tactics>(general: &mut General<T>, seat: &Seat, chance_of_winning: f64) {
    general.plan.personality = general.plan.personality.at_ease();
    let units = general.look(seat, false, |_, field, _| field.army().count() + field.enemies.len());
    if units > MAX_UNITS || !(DECIDED..1.0 - DECIDED).contains(&chance_of_winning) {
        return;
    }
    let mut rivals = plans_to_try(general, seat);
    let Some(mut table) = seat.lookahead().filter(|_| rivals.len() > 1) else { return };
    let snapshot = seat.snapshot();
    let mut own = rivals.remove(0);
    let turn = turn_at(seat).max(1);
    let end = seat.world().resource::<ScenarioFacts>().last_turn;
    let stage = if turn + END_GAME > end {
        Stage { last_turn: end, orders: END_GAME_ORDERS, spread: END_GAME_SPREAD }
    } else {
        Stage { last_turn: turn, orders: MAX_ORDERS_A_TURN.min(EARLIER_ORDERS / end as usize), spread: USUAL_SPREAD }
    };
    let order_cost = T::ORDER_COST * (units as f64 / USUAL_UNITS).max(1.0);
    let budget = (stage.orders as f64 / order_cost) as usize;

    let mut orders = 0;
    let mut halved_at = 0;
    while orders < budget {
        let trial =
            Trial { snapshot: &snapshot, side: seat.side(), last_turn: stage.last_turn, seed: general.rng.word() };
        let trial_cost = own.try_out(&trial, general, &mut table);
        orders += trial_cost;
        // The least promising are dropped if trying them all would take it far past its work.
        rivals.truncate((budget.saturating_sub(orders) / trial_cost).max(1));
        for rival in &mut rivals {
            orders += rival.try_out(&trial, general, &mut table);
        }
        rivals.sort_by(|one, other| other.lead_over(&own, stage.spread).total_cmp(&one.lead_over(&own, stage.spread)));
        if orders > halved_at + budget / 3 {
            halved_at = orders;
            rivals.truncate(rivals.len().div_ceil(2));
        }
    }
    let best = rivals.remove(0);
    general.plan = if best.lead_over(&own, stage.spread) > 0.0 { best.plan } else { own.plan };
}

/// Its own comes first, and no two are alike.
fn plans_to_try<T: Tactics>(general: &mut General<T>, seat: &Seat) -> Vec<Contender> {
    let before = general.plan.clone();
    let usual = before.personality;
    let rng = general.rng.clone();
    let mut plan_of = |personality| {
        general.plan = before.clone();
        general.plan.personality = personality;
        general.rng = rng.clone();
        general.look(seat, false, |general, field, _| general.plan.review(field));
        general.plan.clone()
    };
    let mut plans = vec![plan_of(usual)];

    let mut others = Vec::from([BOLDER, -BOLDER].map(|boldness| Personality { boldness, ..usual }));
    others.extend((0..MAX_FOCUSES).map(|focus| Personality { focus: Some(focus), ..usual }));
    let doubts = plans[0].chief_jobs().into_iter().take(MAX_SECOND_THOUGHTS);
    others.extend(doubts.map(|job| Personality { doubt: Some(job), ..usual }));
    for plan in others.into_iter().map(plan_of) {
        if plans.iter().all(|other| !other.is_like(&plan)) {
            plans.push(plan);
        }
    }
    general.plan = plans[0].clone();
    plans.into_iter().map(|plan| Contender { plan, results: Vec::new() }).collect()
}
