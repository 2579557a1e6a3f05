//! The sequence of play: command, then units act by turns until both sides pass, then the turn ends.

use adelante_engine::TurnWord;

use super::melee::Clash;
use super::prelude::*;
use super::{command, merged, morale, offers};
use crate::tabletop::objectives::{LastStirred, end_battle, take_places, time_up, verdict};
use crate::tabletop::sequence::{begin_turn, in_order, phase_began};

const TURN: TurnWord = TurnWord("turn");
pub const PHASES: [&str; 3] = ["Command", "Action", "End"];

/// Where in the sequence the battle is.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    SetUp(SideId),
    NewTurn,
    Command(SideId),
    CommandRoll,
    Action,
    End,
}

/// Whose go it is in the action phase.
#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
pub struct Go {
    pub side: SideId,
    /// The unit that has begun to spend its points.
    pub active: Option<UnitId>,
    /// Whether that unit has fired or stopped, which ends the go.
    is_over: bool,
    pub passes_in_a_row: u8,
    /// The sides that will pass for the rest of the phase.
    finished: [bool; 2],
}

impl Go {
    pub fn first(side: SideId) -> Self {
        Self { side, active: None, is_over: false, passes_in_a_row: 0, finished: [false; 2] }
    }

    fn pass(&mut self) {
        (self.side, self.passes_in_a_row) = (self.side.enemy(), self.passes_in_a_row + 1);
    }
}

/// A question that must be answered before the action phase goes on.
#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
pub enum Interrupt {
    /// The target of this charge may fire.
    Charged(Clash),
    /// The winner of a melee may pursue.
    Pursuit { winner: UnitId, loser: UnitId },
}

/// A unit spends points. In its side's own go, that makes it the active unit.
#[derive(Event)]
pub struct Spent(pub UnitId, pub usize);

/// What a side does with its go, other than spend points.
#[derive(Event, Clone, Copy, PartialEq)]
pub enum Yielded {
    /// It has finished setting up, or giving orders for the command phase.
    Ready,
    /// Its active unit stops.
    Stop,
    Pass,
    PassForTheTurn,
    /// The waiting question has its answer.
    Answer,
}

pub fn plugin(world: &mut World) {
    world.insert_resource(Stage::SetUp(SideId::First));
    world.insert_resource(Go::first(SideId::First));
    world.add_observer(spend);
    world.add_observer(give_way);
}

/// One pass runs on through as many stages as need no decision.
pub fn schedule() -> Schedule {
    let during = |stage| resource_equals(stage);
    in_order((
        (begin_turn(TURN), begin_command, command::raise_corporals).chain().run_if(during(Stage::NewTurn)),
        skip_empty_stage,
        (command::roll_all, choose_first_side).chain().run_if(during(Stage::CommandRoll)),
        hand_on.run_if(during(Stage::Action)).run_if(not(resource_exists::<Interrupt>)),
        (morale::routers_run, end_turn, judge).chain().run_if(during(Stage::End)),
        merged::lose_with_their_men,
    ))
}

impl Stage {
    /// Its place in [`PHASES`].
    pub fn phase(self) -> Option<usize> {
        match self {
            Self::SetUp(_) | Self::NewTurn => None,
            Self::Command(_) | Self::CommandRoll => Some(0),
            Self::Action => Some(1),
            Self::End => Some(2),
        }
    }

    fn once_ready(self) -> Self {
        match self {
            Self::SetUp(SideId::First) => Self::SetUp(SideId::Second),
            Self::SetUp(SideId::Second) => Self::NewTurn,
            Self::Command(SideId::First) => Self::Command(SideId::Second),
            _ => Self::CommandRoll,
        }
    }
}

/// A side with nothing to place, or nothing to order, is not asked.
fn skip_empty_stage(umpire: Umpire, stage: Res<Stage>, mut commands: Commands) {
    if matches!(*stage, Stage::SetUp(_) | Stage::Command(_)) && offers::decision(&umpire.table()).is_none() {
        commands.insert_resource(stage.once_ready());
    }
}

fn begin_command(mut stage: ResMut<Stage>) {
    *stage = Stage::Command(SideId::First);
}

/// The side with more points starts, and a die breaks a tie.
fn choose_first_side(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let [first, second] = SideId::BOTH.map(|side| table.army(side).map(|troop| troop.points.count).sum::<usize>());
    let tie = (first == second)
        .then(|| hand.roll_up_to("Tie", 1, 6, 3, &format!("{} starts", table.side_name(SideId::First))));
    let side =
        if tie.as_ref().map_or(first > second, |roll| roll.successes() > 0) { SideId::First } else { SideId::Second };
    hand.tell(phase_began("Action"));
    let text = format!(
        "{} went first, with {} to {}.",
        table.side_name(side),
        counted(first.max(second), "point"),
        first.min(second)
    );
    hand.tell(Rule::Sequence.says(text).by(side).rolling(tie));
    hand.commands.insert_resource(Go::first(side));
    hand.commands.insert_resource(Stage::Action);
}

/// Ends a go that is over, and passes for a side that cannot act. Two passes in a row end the phase.
fn hand_on(umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    let mut go = table.go;
    if let Some(active) = go.active {
        if !go.is_over && offers::can_act(&table, table.troop(active)) {
            return;
        }
        go = Go { finished: go.finished, ..Go::first(go.side.enemy()) };
    }
    while go.passes_in_a_row < 2
        && (go.finished[go.side.index()] || !table.army(go.side).any(|troop| offers::can_act(&table, troop)))
    {
        go.pass();
    }
    commands.insert_resource(go);
    if go.passes_in_a_row >= 2 {
        commands.insert_resource(Stage::End);
    }
}

fn spend(spent: On<Spent>, umpire: Umpire, mut hand: Hand) {
    let (table, Spent(unit, points)) = (umpire.table(), &*spent);
    let points = *points;
    hand.change(table.troop(*unit).entity, move |held: &mut Points| held.count = held.count.saturating_sub(points));
    if table.interrupt.is_none() {
        hand.commands.insert_resource(Go { active: Some(*unit), ..table.go });
    }
}

fn give_way(yielded: On<Yielded>, mut stage: ResMut<Stage>, mut go: ResMut<Go>, mut commands: Commands) {
    match *yielded {
        Yielded::Ready => *stage = stage.once_ready(),
        Yielded::Stop => go.is_over = true,
        Yielded::Answer => commands.remove_resource::<Interrupt>(),
        Yielded::Pass | Yielded::PassForTheTurn => {
            let side = go.side.index();
            go.finished[side] = *yielded == Yielded::PassForTheTurn;
            go.pass();
        }
    }
}

fn end_turn(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    for troop in table.troops.iter() {
        hand.commands.entity(troop.entity).insert((Points::default(), ThisTurn::default())).remove::<RallyOrder>();
    }
    take_places(&table, &mut hand, table.charts.victory.contested_within);
    hand.commands.insert_resource(Stage::NewTurn);
}

fn judge(umpire: Umpire, last_stirred: Res<LastStirred>, mut hand: Hand) {
    let table = umpire.table();
    if let Some(outcome) = verdict(&table, time_up(&table, TURN, &last_stirred, table.charts.victory.still_turns)) {
        end_battle(&table, &mut hand, outcome);
    }
}
