//! The sequence of play: movement by cards, artillery, small arms, close combat and rally.

use adelante_engine::TurnWord;

use super::brigades::BrigadeId;
use super::fire::Salvo;
use super::prelude::*;
use super::{combat, command, fire, morale, offers, victory};
use crate::tabletop::sequence::{begin_turn, in_order, phase_began};

pub const TURN: TurnWord = TurnWord("turn");
pub const PHASES: [&str; 5] = ["Movement", "Artillery", "Small arms", "Close combat", "Rally"];

/// Where in the sequence the battle is.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Ratings,
    SetUp(SideId),
    NewTurn,
    Draw,
    Movement(BrigadeId),
    Declare(Salvo, SideId),
    Fire(Salvo),
    Combat,
    Rally,
    End,
}

/// The waiting side has finished with its stage.
#[derive(Event)]
pub struct Finished;

pub fn plugin(world: &mut World) {
    world.insert_resource(Stage::Ratings);
    world.add_observer(|_: On<Finished>, mut stage: ResMut<Stage>| *stage = stage.next());
}

/// One pass runs on through as many stages as need no decision.
pub fn schedule() -> Schedule {
    let during = |stage| resource_equals(stage);
    let is_firing = |stage: Res<Stage>| matches!(*stage, Stage::Fire(_));
    in_order((
        (morale::roll_ratings, finish).chain().run_if(during(Stage::Ratings)),
        skip_empty_stage,
        (begin_turn(TURN), announce_movement, command::shuffle, finish).chain().run_if(during(Stage::NewTurn)),
        command::draw.run_if(during(Stage::Draw)),
        (fire::resolve, finish).chain().run_if(is_firing),
        (combat::resolve, finish).chain().run_if(during(Stage::Combat)),
        (morale::rally, finish).chain().run_if(during(Stage::Rally)),
        (clear_markers, victory::take_ground, victory::judge, finish).chain().run_if(during(Stage::End)),
    ))
}

impl Stage {
    /// Its place in [`PHASES`].
    pub fn phase(self) -> Option<usize> {
        match self {
            Self::Ratings | Self::SetUp(_) | Self::NewTurn => None,
            Self::Draw | Self::Movement(_) => Some(0),
            Self::Declare(salvo, _) | Self::Fire(salvo) => Some(1 + salvo as usize),
            Self::Combat => Some(3),
            Self::Rally | Self::End => Some(4),
        }
    }

    /// Tells the log that its phase has begun.
    pub fn announce(self, hand: &mut Hand) {
        if let Some(phase) = self.phase() {
            hand.tell(phase_began(PHASES[phase]));
        }
    }

    pub fn next(self) -> Self {
        use SideId::{First, Second};
        match self {
            Self::Ratings => Self::SetUp(First),
            Self::SetUp(First) => Self::SetUp(Second),
            Self::SetUp(Second) | Self::End => Self::NewTurn,
            Self::NewTurn | Self::Movement(_) => Self::Draw,
            Self::Draw => Self::Declare(Salvo::Artillery, First),
            Self::Declare(salvo, First) => Self::Declare(salvo, Second),
            Self::Declare(salvo, Second) => Self::Fire(salvo),
            Self::Fire(Salvo::Artillery) => Self::Declare(Salvo::SmallArms, First),
            Self::Fire(Salvo::SmallArms) => Self::Combat,
            Self::Combat => Self::Rally,
            Self::Rally => Self::End,
        }
    }
}

fn finish(mut commands: Commands) {
    commands.trigger(Finished);
}

/// A side with nothing left to place, move or fire is not asked.
fn skip_empty_stage(umpire: Umpire, stage: Res<Stage>, mut commands: Commands) {
    let is_asking = matches!(*stage, Stage::SetUp(_) | Stage::Movement(_) | Stage::Declare(..));
    if is_asking && offers::decision(&umpire.table()).is_none() {
        commands.trigger(Finished);
    }
}

fn announce_movement(mut hand: Hand) {
    Stage::Draw.announce(&mut hand);
}

fn clear_markers(units: Query<Entity, With<Strength>>, mut commands: Commands) {
    for unit in &units {
        commands.entity(unit).remove::<(Orders, Charging, StaysPut, HasMoved, HasCharged)>();
    }
}
