//! Setting up: defence cards, then deployment, then the order of march.

pub mod cards;
pub mod defences;
pub mod deploy;
pub mod gifts;
pub mod guesses;

use std::collections::VecDeque;

use adelante_engine::{Audience, Viewer, Wall, WallKind};

use super::explosives::bomb::{self, Bombs};
use super::explosives::mines::Mines;
use super::muster::formations;
use super::prelude::*;
use super::sequence::Go;
use crate::charts::MineSize;

/// The special rule that gives a side its walls, mines and other set-up cards.
pub const DEFENCE_CARDS: &str = "defence-cards";
/// The area where it may lay mines; its set-up zone if there is none.
pub const MINES: &str = "mines";

/// The steps follow from the scenario alone, so they give nothing away.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Cards(SideId, UnitId),
    Deploy(SideId),
    OrderOfMarch(SideId),
}

/// What is left to do before the first turn.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SetUp {
    steps: VecDeque<Step>,
    stocks: [Stock; 2],
    /// The men that each side began with.
    pub mustered: [usize; 2],
}

/// What a side's cards have given it and it has yet to place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stock {
    pub walls: Vec<WallKind>,
    pub mines: Vec<MineSize>,
    pub molotovs: usize,
    pub promotions: Vec<Promotion>,
    /// The walls that it has built, which it may take back.
    built: Vec<Wall>,
}

/// One card's worth of promotions. No unit gains twice from one card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Promotion {
    left: usize,
    given_to: Vec<UnitId>,
}

impl Step {
    pub fn side(self) -> SideId {
        match self {
            Self::Cards(side, _) | Self::Deploy(side) | Self::OrderOfMarch(side) => side,
        }
    }
}

impl SetUp {
    pub fn step(&self) -> Option<Step> {
        self.steps.front().copied()
    }

    pub fn stock(&self, side: SideId) -> &Stock {
        &self.stocks[side.index()]
    }

    fn stock_mut(&mut self, side: SideId) -> &mut Stock {
        &mut self.stocks[side.index()]
    }

    fn seen_by(&self, viewer: Viewer) -> Option<Self> {
        let mut seen = self.clone();
        for side in SideId::BOTH {
            if !viewer.knows(Audience::Only(side)) {
                *seen.stock_mut(side) = Stock::default();
            }
        }
        Some(seen)
    }
}

impl Stock {
    pub fn walls_of(&self, kind: WallKind) -> usize {
        self.walls.iter().filter(|wall| **wall == kind).count()
    }

    pub fn mines_of(&self, size: MineSize) -> usize {
        self.mines.iter().filter(|mine| **mine == size).count()
    }

    pub fn promotions_left(&self) -> usize {
        self.promotions.iter().map(|card| card.left).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.mines.is_empty() && self.molotovs == 0 && self.promotions_left() == 0
    }
}

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<SetUp>("set-up").seen_by(SetUp::seen_by);
    world.init_resource::<SetUp>();
    cards::plugin(world);
    gifts::plugin(world);
    defences::plugin(world);
    deploy::plugin(world);
}

/// Whether a side draws defence cards, and so has secrets.
pub fn draws_defence_cards(table: &Table, side: SideId) -> bool {
    table.scenario.side(side).has_special(DEFENCE_CARDS)
}

/// Sides that stand on the table set up before sides that march on.
pub fn list_steps(table: Table, mut set_up: ResMut<SetUp>) {
    for side in SideId::BOTH.into_iter().filter(|side| table.scenario.side(*side).zone.is_some()) {
        if draws_defence_cards(&table, side) {
            let foot = table.army(side).filter(|unit| unit.arm == Arm::Foot);
            set_up.steps.extend(foot.map(|unit| Step::Cards(side, unit.id)));
        }
        set_up.steps.push_back(Step::Deploy(side));
    }
    for side in SideId::BOTH {
        if deploy::column(&table, side).len() > 1 {
            set_up.steps.push_back(Step::OrderOfMarch(side));
        }
    }
    set_up.mustered = SideId::BOTH.map(|side| table.army(side).map(|unit| unit.men.len()).sum());
}

pub fn ask_next(set_up: Res<SetUp>, mut commands: Commands) {
    if let Some(step) = set_up.step() {
        commands.insert_resource(Go { side: step.side(), card: None });
    } else {
        commands.remove_resource::<Go>();
        commands.insert_resource(Stage::NewTurn);
    }
}

pub fn offer_to_unit(table: &Table, charts: &Charts, set_up: &SetUp, troop: Troop) -> Vec<Choice> {
    match set_up.step() {
        Some(Step::Cards(_, unit)) if unit == troop.id => cards::offer(troop.body),
        Some(Step::Deploy(_)) if troop.profile.is_deployable && troop.towed_by.is_none() => {
            let formations = formations(charts, troop);
            Vec::from_iter(adelante_tabletop::deploy::offer(table, troop.body, Action::Deploy, formations))
        }
        _ => Vec::new(),
    }
}

pub fn offer_to_side(
    table: &Table,
    set_up: &SetUp,
    profiles: &Profiles,
    carriers: &Carriers,
    mines: &Mines,
    bombs: &Bombs,
) -> Vec<Choice> {
    let mut choices = Vec::new();
    match set_up.step() {
        Some(Step::Deploy(side)) => {
            let stock = set_up.stock(side);
            choices.extend(defences::offer(table, mines, stock, side));
            choices.extend(gifts::offer_promotion(table, profiles, stock, side));
            choices.extend(gifts::offer_molotov(table, carriers, stock, side));
            choices.extend(bomb::offer(table, bombs, side, Stage::SetUp));
        }
        Some(Step::OrderOfMarch(side)) => choices.push(deploy::offer_order_of_march(table, side)),
        Some(Step::Cards(..)) | None => return choices,
    }
    choices.push(Action::Ready.choice(Subject::Side, Gesture::PassAll));
    choices
}
