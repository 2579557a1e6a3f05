//! The sequence of play: command, then units act by turns until both sides pass, then the turn ends.

use adelante_engine::TurnWord;
use adelante_tabletop::goals::{Goals, men_lost};
use adelante_tabletop::sequence::{PhaseBegan, in_order};
use adelante_tabletop::special::turn::{end_of_turn, new_turn};

use super::melee::Clash;
use super::offers::{ActionOffers, PreparationOffers};
use super::prelude::*;
use super::{command, merged, morale};

const TURN: TurnWord = TurnWord("turn");
pub const ACTION: PhaseBegan = PhaseBegan { place: 1, name: "Action" };

/// So many passes in a row end the action phase.
pub const PASSES_TO_END: u8 = 2;
/// When the sides have equal points, the first side starts on a die up to this.
pub const FIRST_SIDE_STARTS: u8 = 3;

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
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

/// A question that must be answered before the action phase goes on.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Interrupt {
    /// The target of this charge may fire.
    Charged(Clash),
    /// The winner of a melee may pursue.
    Pursuit { winner: UnitId, loser: UnitId },
}

/// A unit spends points. In its side's own go, that makes it the active unit.
#[derive(Event)]
pub struct Spent {
    pub unit: UnitId,
    pub points: usize,
}

/// What a side does with its go, other than spend points.
#[derive(Event, Clone, Copy, PartialEq)]
pub enum Yielded {
    /// It has finished setting up, or giving orders for the command phase.
    Ready,
    /// Its active unit stops.
    Stop,
    Pass,
    PassForTheTurn,
}

pub struct Passed {
    pub side: SideId,
    pub is_for_the_turn: bool,
}

pub struct WentFirst {
    pub side: SideId,
    pub points: usize,
    pub enemy_points: usize,
    pub tie: Option<Roll>,
}

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<Stage>("stage");
    world.register_saved_resource::<Go>("go");
    world.register_saved_resource::<Interrupt>("interrupt");
    world.insert_resource(Stage::SetUp(SideId::First));
    world.insert_resource(Go::first(SideId::First));
    world.add_observer(spend);
    world.add_observer(give_way);
}

/// One pass runs on through as many stages as need no decision.
pub fn schedule() -> Schedule {
    let during = |stage| resource_equals(stage);
    in_order((
        new_turn(TURN, (begin_command, command::corporals::raise).chain()).run_if(during(Stage::NewTurn)),
        skip_empty_stage,
        (command::points::roll_all, choose_first_side).chain().run_if(during(Stage::CommandRoll)),
        hand_on.run_if(during(Stage::Action)).run_if(not(resource_exists::<Interrupt>)),
        (morale::running::routers_run, end_of_turn(men_lost), end_turn, judge).chain().run_if(during(Stage::End)),
        merged::lose_with_their_men,
    ))
}

impl Stage {
    fn once_ready(self) -> Self {
        match self {
            Self::SetUp(SideId::First) => Self::SetUp(SideId::Second),
            Self::SetUp(SideId::Second) => Self::NewTurn,
            Self::Command(SideId::First) => Self::Command(SideId::Second),
            _ => Self::CommandRoll,
        }
    }
}

impl Go {
    pub(super) fn first(side: SideId) -> Self {
        Self { side, active: None, is_over: false, passes_in_a_row: 0, finished: [false; 2] }
    }

    fn pass(&mut self) {
        self.side = self.side.enemy();
        self.passes_in_a_row += 1;
    }
}

impl Interrupt {
    /// The unit that must answer it.
    pub fn asks(self) -> UnitId {
        match self {
            Self::Charged(clash) => clash.defender,
            Self::Pursuit { winner, .. } => winner,
        }
    }
}

impl Spent {
    pub fn a_point(unit: UnitId) -> Self {
        Self { unit, points: 1 }
    }
}

/// A side with nothing to place, or nothing to order, is not asked.
fn skip_empty_stage(table: Table, offers: PreparationOffers, stage: Res<Stage>, mut commands: Commands) {
    if let Stage::SetUp(side) | Stage::Command(side) = *stage
        && !offers.has_any(&table, side)
    {
        commands.insert_resource(stage.once_ready());
    }
}

fn begin_command(mut stage: ResMut<Stage>) {
    *stage = Stage::Command(SideId::First);
}

/// The side with more points starts, and a die breaks a tie.
fn choose_first_side(table: Table, points: PerUnit<Points>, mut commands: RuleCommands) {
    let [first, second] = SideId::BOTH.map(|side| table.army(side).map(|unit| points.of(unit).count).sum::<usize>());
    let mut tie = None;
    if first == second {
        tie = Some(
            commands
                .roll(Thrower::EITHER, Throw::new("Tie", 1, D6).at_most(FIRST_SIDE_STARTS, "the first side starts")),
        );
    }
    let side = if tie.as_ref().map_or(first > second, Roll::succeeded) { SideId::First } else { SideId::Second };
    commands.log(&ACTION);
    commands.log(&WentFirst { side, points: first.max(second), enemy_points: first.min(second), tie });
    commands.insert_resource(Go::first(side));
    commands.insert_resource(Stage::Action);
}

/// Ends a go that is over, and passes for a side that cannot act.
fn hand_on(table: Table, offers: ActionOffers, mut go: ResMut<Go>, mut stage: ResMut<Stage>) {
    if let Some(active) = go.active {
        if !go.is_over && offers.can_act(&table, table.unit(active)) {
            return;
        }
        *go = Go { finished: go.finished, ..Go::first(go.side.enemy()) };
    }
    let can_act =
        |go: &Go| !go.finished[go.side.index()] && table.army(go.side).any(|unit| offers.can_act(&table, unit));
    while go.passes_in_a_row < PASSES_TO_END && !can_act(&go) {
        go.pass();
    }
    if go.passes_in_a_row >= PASSES_TO_END {
        *stage = Stage::End;
    }
}

fn spend(
    spent: On<Spent>,
    table: Table,
    interrupt: Option<Res<Interrupt>>,
    mut go: ResMut<Go>,
    mut commands: RuleCommands,
) {
    let Spent { unit, points } = *spent;
    commands.change(table.unit(unit).entity, move |held: &mut Points| held.count = held.count.saturating_sub(points));
    if interrupt.is_none() {
        go.active = Some(unit);
    }
}

pub fn check_yield(InRef(order): InRef<Order>) -> Result<Yielded, Objection> {
    Ok(match Action::from_key(&order.action) {
        Some(Action::Ready) => Yielded::Ready,
        Some(Action::Pass) => Yielded::Pass,
        Some(Action::PassTurn) => Yielded::PassForTheTurn,
        _ => Yielded::Stop,
    })
}

fn give_way(yielded: On<Yielded>, mut stage: ResMut<Stage>, mut go: ResMut<Go>, mut commands: RuleCommands) {
    match *yielded {
        Yielded::Ready => *stage = stage.once_ready(),
        Yielded::Stop => go.is_over = true,
        Yielded::Pass | Yielded::PassForTheTurn => {
            let passed = Passed { side: go.side, is_for_the_turn: *yielded == Yielded::PassForTheTurn };
            commands.log(&passed);
            go.finished[passed.side.index()] = passed.is_for_the_turn;
            go.pass();
        }
    }
}

fn end_turn(table: Table, charts: Res<Charts>, goals: Goals, mut commands: RuleCommands) {
    for unit in table.units() {
        commands.entity(unit.entity).insert((Points::default(), ThisTurn::default())).remove::<RallyOrder>();
    }
    goals.take_places(&table, &mut commands, charts.victory.contested_within);
    commands.insert_resource(Stage::NewTurn);
}

fn judge(table: Table, charts: Res<Charts>, goals: Goals, mut commands: RuleCommands) {
    if let Some(verdict) = goals.verdict(&table, goals.time_up(&table, TURN, charts.victory.still_turns)) {
        verdict.end_battle(&mut commands);
    }
}
