//! The sequence of play: a half-bound of three fire phases, melee and assessment, and then the other side's.

use adelante_engine::{Outcome, TurnWord};
use adelante_tabletop::goals;
use adelante_tabletop::sequence::{PhaseBegan, in_order};
use adelante_tabletop::special::turn::{end_of_turn, new_turn};

use super::prelude::*;
use super::{assessment, dice, melee, morale, offers, victory};

pub const TURN: TurnWord = TurnWord("bound");

/// The phases that follow those of fire.
pub const MELEE: PhaseBegan = PhaseBegan { place: 3, name: "Melee" };
pub const ASSESSMENT: PhaseBegan = PhaseBegan { place: 4, name: "Assessment" };

/// One of the three fire phases. Units also move in the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Action,
    Defensive,
    Exhaustion,
}

/// Where in the half-bound the battle is.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    SetUp(SideId),
    NewBound,
    Rolling(Phase),
    Acting(Phase),
    /// The side that was fired on may test its units one by one, with morale points.
    Steadying(Phase),
    /// The tests that are left are taken unaided.
    Testing(Phase),
    NextMelee,
    Bidding(SideId),
    Melee,
    ToppingUp(SideId),
    Assessment,
    End,
}

/// The side whose half-bound it is.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Active(pub SideId);

/// The waiting side has no more to say at this stage.
#[derive(Event)]
pub struct Answered;

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<Stage>("stage");
    world.register_saved_resource::<Active>("active");
    world.insert_resource(Stage::SetUp(SideId::First));
    world.insert_resource(Active(SideId::First));
    world.add_observer(|_: On<Answered>, mut stage: ResMut<Stage>, active: Res<Active>| *stage = stage.next(active.0));
}

/// One pass runs on through as many stages as need no decision.
pub fn schedule() -> Schedule {
    let during = |stage| resource_equals(stage);
    let is_rolling = |stage: Res<Stage>| matches!(*stage, Stage::Rolling(_));
    let is_testing = |stage: Res<Stage>| matches!(*stage, Stage::Testing(_));
    let is_bound_over = |active: Res<Active>| active.0 == SideId::Second;
    let end_of_bound = (end_of_turn(victory::efficiency_lost), victory::review_places).chain().run_if(is_bound_over);
    let last_tally = victory::efficiency_lost.pipe(goals::tally).run_if(victory::is_scored_and_cut_short);
    in_order((
        new_turn(TURN, go_on).run_if(during(Stage::NewBound)),
        (dice::roll, go_on).chain().run_if(is_rolling),
        offers::skip_idle_question,
        (morale::test_the_rest, end_phase, go_on).chain().run_if(is_testing),
        melee::pick_next.run_if(during(Stage::NextMelee)),
        (melee::fight, go_on).chain().run_if(during(Stage::Melee)),
        (assessment::assess, victory::review_places, go_on).chain().run_if(during(Stage::Assessment)),
        (end_of_bound, last_tally, victory::judge, change_over.run_if(not(resource_exists::<Outcome>)))
            .chain()
            .run_if(during(Stage::End)),
    ))
}

impl Phase {
    /// The side that fires in it.
    pub fn firer(self, active: SideId) -> SideId {
        if self == Self::Defensive { active.enemy() } else { active }
    }
}

impl Stage {
    fn next(self, active: SideId) -> Self {
        match self {
            Self::SetUp(SideId::First) => Self::SetUp(SideId::Second),
            Self::SetUp(SideId::Second) => Self::NewBound,
            Self::NewBound => Self::Rolling(Phase::Action),
            Self::Rolling(phase) => Self::Acting(phase),
            Self::Acting(phase) => Self::Steadying(phase),
            Self::Steadying(phase) => Self::Testing(phase),
            Self::Testing(Phase::Action) => Self::Rolling(Phase::Defensive),
            Self::Testing(Phase::Defensive) => Self::Rolling(Phase::Exhaustion),
            Self::Testing(Phase::Exhaustion) | Self::Melee => Self::NextMelee,
            Self::Bidding(side) if side == active => Self::Bidding(side.enemy()),
            Self::Bidding(_) => Self::Melee,
            Self::NextMelee => Self::ToppingUp(active),
            Self::ToppingUp(side) if side == active => Self::ToppingUp(side.enemy()),
            Self::ToppingUp(_) => Self::Assessment,
            Self::Assessment => Self::End,
            Self::End if active == SideId::First => Self::Rolling(Phase::Action),
            Self::End => Self::NewBound,
        }
    }

    /// The side that it asks, if it asks anybody.
    pub fn asks(self, active: SideId) -> Option<SideId> {
        match self {
            Self::SetUp(side) | Self::Bidding(side) | Self::ToppingUp(side) => Some(side),
            Self::Acting(phase) => Some(phase.firer(active)),
            Self::Steadying(phase) => Some(phase.firer(active).enemy()),
            _ => None,
        }
    }

    /// The phase, if it is one in which a side is giving out its dice.
    pub fn acting_phase(self, side: SideId, active: SideId) -> Option<Phase> {
        match self {
            Self::Acting(phase) if phase.firer(active) == side => Some(phase),
            _ => None,
        }
    }

    /// The fire phase that it is part of.
    pub fn fire_phase(self) -> Option<Phase> {
        match self {
            Self::Rolling(phase) | Self::Acting(phase) | Self::Steadying(phase) | Self::Testing(phase) => Some(phase),
            _ => None,
        }
    }
}

fn go_on(mut commands: Commands) {
    commands.trigger(Answered);
}

/// Spare dice are lost.
pub(super) fn end_phase(
    marked: Query<Entity, Or<(With<Moved>, With<Fired>, With<UnderFire>)>>,
    hands: Query<Entity, With<DiceInHand>>,
    mut commands: Commands,
) {
    for unit in &marked {
        commands.entity(unit).remove::<(Moved, Fired, UnderFire)>();
    }
    for brigade in &hands {
        commands.entity(brigade).insert(DiceInHand::default());
    }
}

fn change_over(mut stage: ResMut<Stage>, mut active: ResMut<Active>) {
    *stage = stage.next(active.0);
    active.0 = active.0.enemy();
}
