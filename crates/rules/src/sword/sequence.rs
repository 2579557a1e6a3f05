//! The sequence of play, and the cards that say whose go it is.

use adelante_engine::{Card, Deck, Stream, TurnWord};

use super::prelude::*;
use super::{explosives, melee, morale, movement, offers, reserves, set_up, victory};
use crate::tabletop::sequence::{begin_turn, in_order, phase_began};

pub const TURN: TurnWord = TurnWord("turn");
pub const PHASES: [&str; 4] = ["Move", "Fire", "Melee", "Morale"];

/// Where in the sequence the battle is.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    SetUp,
    NewTurn,
    Move,
    Fire,
    Melee,
    Morale,
    /// The attacker may stop, or play on for a total victory.
    Claim,
}

impl Stage {
    /// Its place in [`PHASES`].
    pub fn phase(self) -> Option<usize> {
        match self {
            Self::SetUp | Self::NewTurn => None,
            Self::Move => Some(0),
            Self::Fire => Some(1),
            Self::Melee => Some(2),
            Self::Morale | Self::Claim => Some(3),
        }
    }
}

/// The side that must decide something now.
#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
pub struct Go {
    pub side: SideId,
    /// The card that gave it the go, if the other side could have had it.
    pub card: Option<Card>,
}

#[derive(Resource, Default, Serialize, Deserialize, PartialEq, Clone)]
struct ActivationDeck(Deck);

/// These units have had their go in this phase, and the next card is due.
#[derive(Event)]
pub struct GoUsed(pub Vec<Entity>);

impl GoUsed {
    pub fn by(troop: &Troop) -> Self {
        Self(vec![troop.entity])
    }
}

pub fn plugin(world: &mut World) {
    world.init_resource::<Stage>();
    world.register_saved_resource::<ActivationDeck>("activation-deck");
    world.init_resource::<ActivationDeck>();
    world.add_observer(use_go);
}

/// One pass runs on through as many stages as need no decision.
pub fn schedule() -> Schedule {
    let during = |stage| resource_equals(stage);
    in_order((
        set_up::ask_next.run_if(during(Stage::SetUp)),
        (
            begin_turn(TURN),
            forget_moves,
            lift_expired_markers(),
            begin(Stage::Move),
            reserves::bring_on,
            movement::run_for_home,
            movement::back_away,
        )
            .chain()
            .run_if(during(Stage::NewTurn)),
        turn_card(Stage::Fire).run_if(during(Stage::Move)),
        turn_card(Stage::Melee).run_if(during(Stage::Fire)),
        (melee::fight_all, begin(Stage::Morale), announce_morale).chain().run_if(during(Stage::Melee)),
        (
            morale::test_all(),
            explosives::run_down_fuses(),
            super::capture::take_all_that_is_touched,
            reserves::replace_lost_units,
            victory::take_places,
            victory::judge,
        )
            .chain()
            .run_if(during(Stage::Morale)),
    ))
}

fn forget_moves(moved: Query<Entity, With<Moved>>, mut commands: Commands) {
    for unit in &moved {
        commands.entity(unit).remove::<Moved>();
    }
}

fn announce_morale(mut hand: Hand) {
    hand.tell(phase_began("Morale"));
}

fn begin(next: Stage) -> impl FnMut(ResMut<Stage>) {
    move |mut stage| *stage = next
}

/// Gives the go to the side whose colour comes up. When neither has a unit left to act, `next` begins.
fn turn_card(next: Stage) -> impl FnMut(Umpire, ResMut<ActivationDeck>, Hand) {
    move |umpire, mut deck, mut hand| {
        let table = umpire.table();
        let can_act = |side| table.army(side).any(|troop| offers::can_act(&table, troop));
        // A free action, such as calling a mine, leaves the go with the side that has it.
        if table.go.is_some_and(|go| can_act(go.side)) {
            return;
        }
        match SideId::BOTH.map(can_act) {
            [true, true] => {
                let card = deck.0.draw(&mut hand.dice, Stream::Open);
                let side = if card.is_red() { SideId::First } else { SideId::Second };
                hand.commands.insert_resource(Go { side, card: Some(card) });
                let verb = if table.stage == Stage::Move { "move" } else { "fire" };
                let colour = if card.is_red() { "red" } else { "black" };
                let text = format!("{card} is {colour}: {} to {verb}.", table.side_name(side));
                hand.tell(Rule::Cards.says(text).by(side));
            }
            [false, false] => {
                hand.commands.remove_resource::<Go>();
                hand.commands.insert_resource(next);
                for troop in table.troops.iter().filter(|troop| troop.is.acted) {
                    hand.commands.entity(troop.entity).remove::<Acted>();
                }
                if next == Stage::Fire {
                    hand.tell(phase_began("Fire"));
                }
            }
            [first, _] => {
                let side = if first { SideId::First } else { SideId::Second };
                hand.commands.insert_resource(Go { side, card: None });
            }
        }
    }
}

fn use_go(used: On<GoUsed>, mut commands: Commands) {
    commands.remove_resource::<Go>();
    for unit in &used.0 {
        commands.entity(*unit).insert(Acted).remove::<movement::Rolled>();
    }
}
