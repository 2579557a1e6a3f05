//! The sequence of play, and the cards that say whose go it is.

use adelante_engine::{Card, Deck, Stream, TurnWord};
use adelante_tabletop::goals::men_lost;
use adelante_tabletop::sequence::{PhaseBegan, in_order};
use adelante_tabletop::special::turn::{end_of_turn, new_turn};

use super::explosives::{mines, molotov};
use super::movement::allowance::Rolled;
use super::movement::{flight, vehicles};
use super::offers::Offers;
use super::prelude::*;
use super::{capture, commanders, melee, morale, reserves, set_up, victory};

pub const TURN: TurnWord = TurnWord("turn");

/// The phases that follow the move.
pub const FIRE: PhaseBegan = PhaseBegan { place: 1, name: "Fire" };
pub const MELEE: PhaseBegan = PhaseBegan { place: 2, name: "Melee" };
pub const MORALE: PhaseBegan = PhaseBegan { place: 3, name: "Morale" };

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

/// The side that must decide something now.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Go {
    pub side: SideId,
    /// The card that gave it the go, if the other side could have had it.
    pub card: Option<Card>,
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct ActivationDeck(Deck);

/// These units have had their go in this phase, and the next card is due.
#[derive(Event)]
pub struct GoUsed(pub Vec<Entity>);

impl GoUsed {
    pub fn by(unit: &Body) -> Self {
        Self(vec![unit.entity])
    }
}

pub struct CardTurned {
    pub card: Card,
    pub side: SideId,
    pub stage: Stage,
}

/// Looks for a unit that can act, starting from the last that could. Those before it are then not measured again
/// after every order. Where it starts changes no answer.
#[derive(Default)]
struct ActorSearch {
    last_found: [u32; 2],
}

impl ActorSearch {
    fn finds_one(&mut self, table: &Table, offers: &Offers, side: SideId) -> bool {
        let count = table.unit_count() as u32;
        let start = self.last_found[side.index()].min(count);
        for number in (start..count).chain(0..start) {
            if table
                .get(UnitId(number))
                .is_some_and(|unit| unit.side == side && !unit.is_baggage && offers.can_act(table, unit))
            {
                self.last_found[side.index()] = number;
                return true;
            }
        }
        false
    }
}

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<Stage>("stage");
    world.register_saved_resource::<Go>("go");
    world.register_saved_resource::<ActivationDeck>("activation-deck");
    world.init_resource::<Stage>();
    world.init_resource::<ActivationDeck>();
    world.add_observer(use_go);
}

/// One pass runs on through as many stages as need no decision.
pub fn schedule() -> Schedule {
    let during = |stage| resource_equals(stage);
    let start_of_turn = (
        forget_moves,
        lift_expired_markers(),
        begin_movement,
        flight::run_for_home,
        vehicles::back_away,
        commanders::inspire,
    );
    let after_melee = (
        commanders::inspire,
        morale::test_all(),
        mines::fire_due_fuses,
        molotov::burn_out,
        capture::take_all_that_is_touched,
        reserves::replace_lost_units,
        end_of_turn(men_lost),
        victory::take_places,
        victory::judge,
    );
    in_order((
        set_up::ask_next.run_if(during(Stage::SetUp)),
        new_turn(TURN, start_of_turn.chain()).run_if(during(Stage::NewTurn)),
        turn_card.run_if(during(Stage::Move)),
        turn_card.run_if(during(Stage::Fire)),
        (commanders::inspire, melee::fight_all, begin_morale).chain().run_if(during(Stage::Melee)),
        after_melee.chain().run_if(during(Stage::Morale)),
    ))
}

fn forget_moves(moved: Query<Entity, With<Moved>>, mut commands: Commands) {
    for unit in &moved {
        commands.entity(unit).remove::<Moved>();
    }
}

fn begin_movement(mut stage: ResMut<Stage>) {
    *stage = Stage::Move;
}

fn begin_morale(mut stage: ResMut<Stage>, mut commands: RuleCommands) {
    *stage = Stage::Morale;
    commands.log(&MORALE);
}

/// Gives the go to the side whose colour comes up. When neither has a unit left to act, the next phase begins.
fn turn_card(
    table: Table,
    offers: Offers,
    stage: Res<Stage>,
    go: Option<Res<Go>>,
    acted: Query<Entity, With<Acted>>,
    mut deck: ResMut<ActivationDeck>,
    mut search: Local<ActorSearch>,
    mut commands: RuleCommands,
) {
    let mut can_act = |side| search.finds_one(&table, &offers, side);
    // A free action, such as calling a mine, leaves the go with the side that has it.
    if go.is_some_and(|go| can_act(go.side)) {
        return;
    }

    match SideId::BOTH.map(can_act) {
        [true, true] => {
            let card = commands.draw(Thrower::EITHER, "Card for the go", &mut deck.0, Stream::Open);
            let side = if card.is_red() { SideId::First } else { SideId::Second };
            commands.insert_resource(Go { side, card: Some(card) });
            commands.log(&CardTurned { card, side, stage: *stage });
        }
        [true, false] => commands.insert_resource(Go { side: SideId::First, card: None }),
        [false, true] => commands.insert_resource(Go { side: SideId::Second, card: None }),
        [false, false] => {
            commands.remove_resource::<Go>();
            for unit in &acted {
                commands.entity(unit).remove::<Acted>();
            }
            if *stage == Stage::Move {
                commands.insert_resource(Stage::Fire);
                commands.log(&FIRE);
            } else {
                commands.insert_resource(Stage::Melee);
            }
        }
    }
}

fn use_go(used: On<GoUsed>, mut commands: Commands) {
    commands.remove_resource::<Go>();
    for unit in &used.0 {
        commands.entity(*unit).insert(Acted).remove::<Rolled>();
    }
}
