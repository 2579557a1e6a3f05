//! Where the special rules fit into any game's turn.

use adelante_engine::{Clock, Outcome, SideId, TurnWord};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use super::opening::Opening;
use super::{arrivals, baggage, exits, hidden, offers, stranded, waiting, work};
use crate::goals::{self, Deeds, LossesInPercent};
use crate::sequence::begin_turn;
use crate::table::ScenarioFacts;

type Systems = ScheduleConfigs<ScheduleSystem>;

/// Moves the clock on and holds the opening. `then` is the game's own start to the turn, which waits until that is over.
pub fn new_turn<M>(word: TurnWord, then: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Systems {
    let is_first_turn = |clock: Res<Clock>| clock.turn == 1;
    let is_over = |opening: Option<Res<Opening>>| opening.is_some_and(|opening| opening.asks().is_none());
    let open = (
        begin_turn(word),
        goals::claim_starting_places.run_if(is_first_turn),
        arrivals::bring_on,
        waiting::wake_in_time,
        |mut commands: Commands| commands.insert_resource(Opening(SideId::BOTH.into())),
    );
    let close = (|mut commands: Commands| commands.remove_resource::<Opening>(), arrivals::announce, settle(), then);
    (
        open.chain().run_if(not(resource_exists::<Opening>)),
        offers::skip_idle_sides.run_if(resource_exists::<Opening>),
        close.chain().run_if(is_over),
    )
        .chain()
}

/// What comes before a game hands over places and judges. `losses` is the game's own measure of them.
pub fn end_of_turn<M>(losses: impl IntoSystem<(), LossesInPercent, M>) -> Systems {
    (
        work::make_progress,
        hidden::reveal_after_last_turn,
        settle(),
        baggage::burn_what_is_wanted_gone,
        losses.pipe(goals::tally).run_if(resource_exists::<Deeds>),
        goals::announce_goals_won,
    )
        .chain()
        .run_if(has_special_rules)
}

/// What follows from where units now stand. It runs between orders, so that it never disturbs a rule that is under way.
pub(crate) fn settle() -> Systems {
    let is_under_way = |clock: Res<Clock>, outcome: Option<Res<Outcome>>| clock.turn > 0 && outcome.is_none();
    (
        exits::leave,
        stranded::scramble,
        hidden::spot,
        baggage::change_hands,
        goals::take_abandoned_guns,
        exits::deliver,
        waiting::wake_near_the_enemy,
    )
        .chain()
        .run_if(has_special_rules.and_then(is_under_way))
}

fn has_special_rules(scenario: Res<ScenarioFacts>) -> bool {
    scenario.has_special_rules
}
