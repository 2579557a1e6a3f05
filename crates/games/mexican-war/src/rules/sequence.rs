//! The sequence of play: movement by cards, artillery, small arms, close combat and rally.

use adelante_engine::TurnWord;
use adelante_tabletop::sequence::{PhaseBegan, in_order};
use adelante_tabletop::special::turn::{end_of_turn, new_turn};

use super::brigades::BrigadeId;
use super::fire::Salvo;
use super::prelude::*;
use super::{combat, command, fire, morale, offers, victory};

pub const TURN: TurnWord = TurnWord("turn");

/// The parts of a turn, in order.
#[derive(Clone, Copy)]
pub enum Phase {
    Movement,
    Artillery,
    SmallArms,
    Combat,
    Rally,
}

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

/// The present stage is over.
#[derive(Event)]
pub struct Finished;

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<Stage>("stage");
    world.insert_resource(Stage::Ratings);
    world.add_observer(|_: On<Finished>, mut stage: ResMut<Stage>| *stage = stage.next());
}

/// One pass runs on through as many stages as need no decision.
pub fn schedule() -> Schedule {
    let during = |stage| resource_equals(stage);
    let is_firing = |stage: Res<Stage>| matches!(*stage, Stage::Fire(_));
    in_order((
        (morale::roll_ratings, finish).chain().run_if(during(Stage::Ratings)),
        offers::skip_idle_question,
        new_turn(TURN, (announce_movement, command::shuffle, finish).chain()).run_if(during(Stage::NewTurn)),
        command::draw.run_if(during(Stage::Draw)),
        (fire::resolve, finish).chain().run_if(is_firing),
        (combat::resolve, finish).chain().run_if(during(Stage::Combat)),
        (morale::rally, finish).chain().run_if(during(Stage::Rally)),
        (clear_markers, end_of_turn(victory::men_lost), victory::take_ground, victory::judge, finish)
            .chain()
            .run_if(during(Stage::End)),
    ))
}

impl Phase {
    pub const NAMES: [&str; 5] = ["Movement", "Artillery", "Small arms", "Close combat", "Rally"];

    pub fn began(self) -> PhaseBegan {
        PhaseBegan { place: self as usize, name: Self::NAMES[self as usize] }
    }
}

impl Stage {
    pub fn phase(self) -> Option<Phase> {
        match self {
            Self::Ratings | Self::SetUp(_) | Self::NewTurn => None,
            Self::Draw | Self::Movement(_) => Some(Phase::Movement),
            Self::Declare(Salvo::Artillery, _) | Self::Fire(Salvo::Artillery) => Some(Phase::Artillery),
            Self::Declare(Salvo::SmallArms, _) | Self::Fire(Salvo::SmallArms) => Some(Phase::SmallArms),
            Self::Combat => Some(Phase::Combat),
            Self::Rally | Self::End => Some(Phase::Rally),
        }
    }

    /// The brigade whose card is up.
    pub fn moving_brigade(self) -> Option<BrigadeId> {
        match self {
            Self::Movement(brigade) => Some(brigade),
            _ => None,
        }
    }

    fn next(self) -> Self {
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

fn announce_movement(mut commands: RuleCommands) {
    commands.log(&Phase::Movement.began());
}

fn clear_markers(
    marked: Query<Entity, Or<(With<Orders>, With<Charging>, With<StaysPut>, With<HasMoved>, With<HasCharged>)>>,
    mut commands: Commands,
) {
    for unit in &marked {
        commands.entity(unit).remove::<(Orders, Charging, StaysPut, HasMoved, HasCharged)>();
    }
}
