//! The defence cards: drawing them in secret, and giving out the promotions and Molotovs among them.

use std::sync::Arc;

use adelante_engine::{Card, Deck, Rank, Stream, UnitId, WallKind};

use super::{Promotion, Restocked, StepDone};
use crate::sword::Trigger;
use crate::sword::charts::{Defence, Defences, MineSize};
use crate::sword::explosives::{HumanBomb, Watch};
use crate::sword::prelude::*;
use crate::tabletop::charts::look_up;

#[derive(Resource, Default, Serialize, Deserialize, PartialEq, Clone)]
struct DefenceDeck(Deck);

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<DefenceDeck>("defence-deck");
    world.init_resource::<DefenceDeck>();
    world.add_observer(draw);
    world.add_observer(|promoted: On<Promoted>, mut commands: Commands| {
        _ = commands.entity(promoted.0).insert(promoted.1.clone())
    });
    world.add_observer(|armed: On<MolotovGiven>, mut commands: Commands| _ = commands.entity(armed.0).insert(Molotov));
}

fn gift(chart: &Defences, card: Card) -> Option<Defence> {
    if card.rank == Rank::Ace { chart.aces.get(&card.suit) } else { chart.ranks.get(&card.rank) }.copied()
}

fn meaning(gift: Option<Defence>) -> String {
    match gift {
        None => "nothing".into(),
        Some(Defence::HumanBomb) => "human bomb".into(),
        Some(Defence::Promote(units)) => format!("promote {}", counted(units.into(), "unit")),
        Some(Defence::Mine(MineSize::Large)) => "large mine".into(),
        Some(Defence::Mine(MineSize::Small)) => "small mine".into(),
        Some(Defence::Molotov) => "Molotov".into(),
        Some(Defence::Wall(kind)) => kind.name().into(),
    }
}

pub fn offer_draw(table: &Table, troop: &Troop) -> (String, Vec<Choice>) {
    let walls = counted(table.charts.defences.starting_walls.into(), "tall wall");
    let choices = vec![
        Action::KeepWalls.choice(
            troop.subject(),
            Gesture::Pass,
            "Keep the walls",
            "It keeps them, and draws D6 cards.",
        ),
        Action::TradeWalls.button(troop.subject(), "Trade for a card", "It gives them up, and draws D6 + 1 cards."),
    ];
    (format!("keep the {walls} of {}, or trade them for one more card?", troop.name), choices)
}

pub fn check_draw(table: &Table, troop: &Troop, trades: bool) -> Ruling {
    let chart = &table.charts.defences;
    let mut preview = Preview::new(format!("{}: {} the walls", troop.name, if trades { "trade" } else { "keep" }));
    let chance = |is_sought: fn(Defence) -> bool| {
        Card::all().filter(|card| gift(chart, *card).is_some_and(is_sought)).count() as f64 / 52.0
    };
    let kinds: [(&str, fn(Defence) -> bool); 5] = [
        ("a wall or works", |gift| matches!(gift, Defence::Wall(_))),
        ("a mine", |gift| matches!(gift, Defence::Mine(_))),
        ("a Molotov", |gift| gift == Defence::Molotov),
        ("promotions", |gift| matches!(gift, Defence::Promote(_))),
        ("the human bomb", |gift| gift == Defence::HumanBomb),
    ];
    for (name, is_sought) in kinds {
        preview.line(format!("Of the deck, {name}"), percent(chance(is_sought)), Rule::DefenceCards.key());
    }
    preview.line("Cards drawn", if trades { "1D6 + 1" } else { "1D6" }, Rule::DefenceCards.key());
    Ok(Checked::new(preview).then(Draw { unit: troop.id, trades }).then(StepDone))
}

#[derive(Event)]
struct Draw {
    unit: UnitId,
    trades: bool,
}

/// The die is as secret as the cards: with it, the enemy could count the walls and know the number of mines.
fn draw(order: On<Draw>, umpire: Umpire, mut deck: ResMut<DefenceDeck>, mut hand: Hand) {
    let table = umpire.table();
    let (troop, chart) = (table.troop(order.unit), &table.charts.defences);
    let mut stock = table.stock(troop.side).clone();
    if !order.trades {
        stock.walls.extend(std::iter::repeat_n(WallKind::Tall, chart.starting_walls.into()));
    }
    let face = hand.dice.roll_from(Stream::Secret, 6);
    let cards: Vec<Card> =
        (0..face + u8::from(order.trades)).map(|_| deck.0.draw(&mut hand.dice, Stream::Secret)).collect();
    for gift in cards.iter().filter_map(|card| gift(chart, *card)) {
        match gift {
            Defence::Promote(units) => stock.promotions.push(Promotion { left: units.into(), given_to: Vec::new() }),
            Defence::Mine(size) => stock.mines.push(size),
            Defence::Molotov => stock.molotovs += 1,
            Defence::Wall(kind) => stock.walls.push(kind),
            Defence::HumanBomb => {
                let watch = Watch::over(table.charts.explosives.small_mine, Trigger::Never);
                hand.commands.spawn(HumanBomb { side: troop.side, watch });
            }
        }
    }
    let text = format!(
        "{} {} the walls, and drew {}.",
        troop.name,
        if order.trades { "traded" } else { "kept" },
        counted(cards.len(), "card")
    );
    let roll =
        Roll::new("Cards", 6, &[face], |_| true).needing(if order.trades { "and one for the walls" } else { "" });
    let told = cards.iter().map(|card| (*card, meaning(gift(chart, *card))));
    hand.tell(Rule::DefenceCards.says(text).secret_of(troop.side).rolling([roll]).drawing(told));
    hand.commands.trigger(Restocked(troop.side, stock));
}

/// The card that could promote a unit: the one with most left to give, so that as few as possible go to waste.
fn promotion_for(table: &Table, troop: &Troop) -> Option<usize> {
    let can_rise = troop.arm() == Arm::Foot && troop.class().rises_to.is_some();
    let cards = table.stock(troop.side).promotions.iter().enumerate();
    let usable = cards.filter(|(_, card)| can_rise && card.left > 0 && !card.given_to.contains(&troop.id));
    usable.max_by_key(|(_, card)| card.left).map(|(index, _)| index)
}

/// The foremost man who has free hands. One is always left to fight.
fn molotov_carrier(troop: &Troop) -> Option<Entity> {
    let mut free = troop.men.iter().filter(|man| troop.arm() == Arm::Foot && !troop.is_carrier(man));
    free.next().filter(|_| free.next().is_some()).map(|man| man.entity)
}

pub fn offer_gifts(table: &Table, side: SideId) -> Vec<Choice> {
    let stock = table.stock(side);
    let offer = |action: Action, label: String, help, is_eligible: &dyn Fn(&Troop) -> bool| {
        let units: Vec<UnitId> = table.army(side).filter(|troop| is_eligible(troop)).map(|troop| troop.id).collect();
        (!units.is_empty()).then(|| action.button(Subject::Side, label, help).asking("Unit", FieldKind::Unit(units)))
    };
    let promotions: usize = stock.promotions.iter().map(|card| card.left).sum();
    let promote = offer(Action::Promote, format!("Promote ({promotions})"), "A foot unit rises one class.", &|troop| {
        promotion_for(table, troop).is_some()
    });
    let help = "One man of a foot unit carries it, and neither fires nor fights until he has thrown it.";
    let arm = offer(Action::GiveMolotov, format!("Give Molotov ({})", stock.molotovs), help, &|troop| {
        stock.molotovs > 0 && molotov_carrier(troop).is_some()
    });
    promote.into_iter().chain(arm).collect()
}

fn own_unit<'a>(table: &'a Table, side: SideId, order: &Order) -> Result<&'a Troop, Refusal> {
    Some(table.named_in(order)?).filter(|troop| troop.side == side).ok_or_else(|| "That is not your unit.".into())
}

#[derive(Event)]
struct Promoted(Entity, Profile);

pub fn check_promote(table: &Table, side: SideId, order: &Order) -> Ruling {
    let troop = own_unit(table, side, order)?;
    let (card, higher) = promotion_for(table, troop)
        .zip(troop.class().rises_to.as_ref())
        .ok_or("Only foot below the highest class can rise, and only once for each card.")?;
    let (name, class) = look_up("class", &table.charts.classes, higher)?;
    let mut stock = table.stock(side).clone();
    stock.promotions[card].left -= 1;
    stock.promotions[card].given_to.push(troop.id);
    let profile = Profile { class: Arc::new((name.to_owned(), class.clone())), ..troop.profile.clone() };
    let told = Rule::DefenceCards.says(format!("{} rose to {name}.", troop.name)).secret_of(side);
    let preview = Preview::new(format!("Promote {} from {} to {name}", troop.name, troop.profile.class.0));
    Ok(Checked::new(preview).then(Promoted(troop.entity, profile)).then(Restocked(side, stock)).then(Told(told)))
}

#[derive(Event)]
struct MolotovGiven(Entity);

pub fn check_give_molotov(table: &Table, side: SideId, order: &Order) -> Ruling {
    let troop = own_unit(table, side, order)?;
    let carrier = molotov_carrier(troop).ok_or("Only a man on foot with free hands can carry it.")?;
    let mut stock = table.stock(side).clone();
    stock.molotovs -= 1;
    let told = Rule::Molotovs.says(format!("{} took a Molotov.", troop.name)).secret_of(side);
    let preview = Preview::new(format!("Give {} a Molotov", troop.name));
    Ok(Checked::new(preview).then(MolotovGiven(carrier)).then(Restocked(side, stock)).then(Told(told)))
}
