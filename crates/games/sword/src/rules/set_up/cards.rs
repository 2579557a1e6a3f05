//! The defence cards, which each unit of foot draws in secret.

use adelante_engine::{Card, Deck, Rank, Stream, Viewer, WallKind};

use super::{Promotion, SetUp};
use crate::charts::{Defence, Defences};
use crate::rules::explosives::bomb::HumanBomb;
use crate::rules::prelude::*;

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct DefenceDeck(Deck);

impl DefenceDeck {
    /// What is left in it tells what was drawn, so anyone but the umpire sees a fresh one.
    fn seen_by(&self, viewer: Viewer) -> Option<Self> {
        Some(if viewer == Viewer::Umpire { self.clone() } else { Self::default() })
    }
}

#[derive(Event, Clone, Copy)]
pub struct Draw {
    pub unit: UnitId,
    /// Whether it gives up its walls for one more card.
    pub trades: bool,
}

pub struct CardsDrawn<'a> {
    pub draw: Draw,
    pub roll: Roll,
    pub cards: &'a [(Card, Option<Defence>)],
}

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<DefenceDeck>("defence-deck").seen_by(DefenceDeck::seen_by);
    world.init_resource::<DefenceDeck>();
    world.add_observer(draw);
}

/// What a card gives.
pub fn gift(chart: &Defences, card: Card) -> Option<Defence> {
    if card.rank == Rank::Ace { chart.aces.get(&card.suit).copied() } else { chart.ranks.get(&card.rank).copied() }
}

/// The die is as secret as the cards: with it, the enemy could count the walls and know the number of mines.
pub(super) fn throw() -> Throw {
    Throw::new("Cards", 1, D6).staking(Purpose::Command, Hope::High).from(Stream::Secret)
}

pub fn offer(unit: &Body) -> Vec<Choice> {
    vec![Action::KeepWalls.choice(unit.subject(), Gesture::Pass), Action::TradeWalls.button(unit.subject())]
}

pub fn check(InRef(order): InRef<Order>) -> Result<Draw, Objection> {
    Ok(Draw { unit: order.actor()?, trades: order.action == Action::TradeWalls.key() })
}

fn draw(
    draw: On<Draw>,
    table: Table,
    charts: Res<Charts>,
    mut set_up: ResMut<SetUp>,
    mut deck: ResMut<DefenceDeck>,
    mut commands: RuleCommands,
) {
    let side = table.unit(draw.unit).side;
    let roll = commands.roll(draw.unit, throw());
    let mut cards = Vec::new();
    for _ in 0..roll.face() + u8::from(draw.trades) {
        let card = commands.draw(draw.unit, "Defence card", &mut deck.0, Stream::Secret);
        cards.push((card, gift(&charts.defences, card)));
    }
    commands.log_secret(side, &CardsDrawn { draw: *draw, roll, cards: &cards });

    let stock = set_up.stock_mut(side);
    if !draw.trades {
        stock.walls.extend(std::iter::repeat_n(WallKind::Tall, charts.defences.starting_walls.into()));
    }
    for gift in cards.iter().filter_map(|(_, gift)| *gift) {
        match gift {
            Defence::Promote(units) => stock.promotions.push(Promotion { left: units.into(), given_to: Vec::new() }),
            Defence::Mine(size) => stock.mines.push(size),
            Defence::Molotov => stock.molotovs += 1,
            Defence::Wall(kind) => stock.walls.push(kind),
            Defence::HumanBomb => _ = commands.spawn(HumanBomb::new(&charts, side)),
        }
    }
    set_up.steps.pop_front();
}
