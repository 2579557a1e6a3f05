//! Setting up: defence cards, then deployment, then the order of march.

pub mod cards;
pub mod defences;
pub mod deploy;

use std::collections::VecDeque;

use adelante_engine::{Decision, UnitId, WallKind};

use super::charts::MineSize;
use super::prelude::*;
use super::sequence::{Go, Stage};

/// The special rule that gives a side its walls, mines and other set-up cards.
pub const DEFENCE_CARDS: &str = "defence-cards";
/// The area where it may lay mines; its set-up zone if there is none.
pub const MINES: &str = "mines";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Step {
    Cards(SideId, UnitId),
    Deploy(SideId),
    OrderOfMarch(SideId),
}

/// What is left to do before the first turn.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize, PartialEq)]
pub struct SetUp {
    steps: VecDeque<Step>,
    pub stocks: [Stock; 2],
    /// The men that each side began with.
    pub mustered: [usize; 2],
}

/// What a side's cards have given it and it has yet to place.
#[derive(Clone, Debug, Default, Serialize, Deserialize, PartialEq)]
pub struct Stock {
    pub walls: Vec<WallKind>,
    pub mines: Vec<MineSize>,
    pub molotovs: usize,
    pub promotions: Vec<Promotion>,
    /// The walls that it has built, which it may take back.
    pub built: Vec<adelante_engine::Wall>,
}

/// One card's worth of promotions. No unit gains twice from one card.
#[derive(Clone, Debug, Serialize, Deserialize, PartialEq)]
pub struct Promotion {
    pub left: usize,
    pub given_to: Vec<UnitId>,
}

impl SetUp {
    /// Sides that stand on the table set up before sides that march on.
    pub fn for_armies(table: &Table) -> Self {
        let mut steps = VecDeque::new();
        for side in SideId::BOTH.into_iter().filter(|side| table.field.side(*side).zone.is_some()) {
            let draws = table.army(side).filter(|troop| troop.arm() == Arm::Foot && table.draws_defence_cards(side));
            steps.extend(draws.map(|troop| Step::Cards(side, troop.id)));
            steps.push_back(Step::Deploy(side));
        }
        let has_column = |side: &SideId| table.army(*side).filter(|troop| troop.queued.is_some()).count() > 1;
        steps.extend(SideId::BOTH.into_iter().filter(has_column).map(Step::OrderOfMarch));
        let mustered = SideId::BOTH.map(|side| table.army(side).map(|troop| troop.men.len()).sum());
        Self { steps, mustered, ..Self::default() }
    }
}

#[derive(Event)]
struct StepDone;

/// A side's stock is now this.
#[derive(Event)]
struct Restocked(SideId, Stock);

pub fn plugin(world: &mut World) {
    world.init_resource::<SetUp>();
    world.add_observer(|_: On<StepDone>, mut set_up: ResMut<SetUp>| _ = set_up.steps.pop_front());
    world.add_observer(|new: On<Restocked>, mut set_up: ResMut<SetUp>| set_up.stocks[new.0.index()] = new.1.clone());
    [cards::plugin, defences::plugin, deploy::plugin].into_iter().for_each(|plugin| plugin(world));
}

pub fn ask_next(set_up: Res<SetUp>, mut commands: Commands) {
    match set_up.steps.front() {
        Some(&(Step::Cards(side, _) | Step::Deploy(side) | Step::OrderOfMarch(side))) => {
            commands.insert_resource(Go { side, card: None });
        }
        None => {
            commands.remove_resource::<Go>();
            commands.insert_resource(Stage::NewTurn);
        }
    }
}

pub fn decision(table: &Table) -> Option<Decision> {
    let step = *table.set_up.steps.front()?;
    let (side, (task, choices)) = match step {
        Step::Cards(side, unit) => (side, cards::offer_draw(table, table.troop(unit))),
        Step::Deploy(side) => (side, deploy::offer(table, side)),
        Step::OrderOfMarch(side) => (side, deploy::offer_order_of_march(table, side)),
    };
    let is_private = table.draws_defence_cards(side) && step != Step::OrderOfMarch(side);
    Some(Decision {
        side,
        prompt: format!("{} sets up: {task}", table.side_name(side)),
        is_set_up: true,
        is_private,
        choices,
    })
}

impl Stock {
    /// What is in it, in words.
    pub fn contents(&self) -> Vec<String> {
        let walls = WallKind::ALL.map(|kind| {
            let noun = if kind == WallKind::Works { "length" } else { kind.name() };
            let count = self.walls.iter().filter(|wall| **wall == kind).count();
            (count, counted(count, noun) + if kind == WallKind::Works { " of works" } else { "" })
        });
        let mines = |size| self.mines.iter().filter(|mine| **mine == size).count();
        let others = [
            (mines(MineSize::Large), "large mine"),
            (mines(MineSize::Small), "small mine"),
            (self.molotovs, "Molotov"),
            (self.promotions.iter().map(|card| card.left).sum(), "promotion"),
        ];
        let all = walls.into_iter().chain(others.map(|(count, noun)| (count, counted(count, noun))));
        all.filter(|(count, _)| *count > 0).map(|(_, text)| text).collect()
    }
}
