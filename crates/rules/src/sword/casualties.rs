//! Losses: casualty cards, the removal of figures, and the wrecking of guns and vehicles.

use adelante_engine::{Deck, Rank, Stream, Suit, UnitId};

use super::prelude::*;
use crate::tabletop::closing_up::close_up;
use crate::tabletop::objectives::Stirred;

#[derive(Resource, Default, Serialize, Deserialize, PartialEq, Clone)]
struct CasualtyDeck(Deck);

/// A volley's hits, each of which draws a card.
#[derive(Event)]
pub struct Hits {
    pub unit: UnitId,
    pub count: usize,
}

/// Particular men are out of the fight.
#[derive(Event)]
pub struct Losses {
    unit: UnitId,
    men: Vec<Entity>,
    /// The rule, dice and cards behind it. Its words are written once the count is known.
    account: adelante_engine::Event,
}

impl Losses {
    pub fn of<'a>(troop: &Troop, men: impl IntoIterator<Item = &'a Man>, rule: Rule) -> Self {
        Self { unit: troop.id, men: men.into_iter().map(|man| man.entity).collect(), account: rule.says("") }
    }
}

/// Everyone aboard a vehicle is killed, the crew of a towed gun too. The gun is left where it stands.
#[derive(Event)]
pub struct CrewKilled(pub UnitId, pub Rule);

/// A gun or a vehicle is destroyed.
#[derive(Event)]
pub struct Wreck(pub UnitId, pub Rule);

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<CasualtyDeck>("casualty-deck");
    world.init_resource::<CasualtyDeck>();
    world.add_observer(draw_casualties);
    world.add_observer(remove_men);
    world.add_observer(kill_crew);
    world.add_observer(wreck);
    world.add_observer(disband);
}

/// Hearts kill and other suits wound, which comes to the same. An ace strikes the leader.
/// Men step up to fill gaps, so other hits come off the rear.
fn draw_casualties(hits: On<Hits>, umpire: Umpire, mut deck: ResMut<CasualtyDeck>, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(hits.unit);
    let (mut left, mut fallen, mut cards) = (troop.men.clone(), Vec::new(), Vec::new());
    for _ in 0..hits.count.min(left.len()) {
        let card = deck.0.draw(&mut hand.dice, Stream::Open);
        let struck = left.iter().rposition(|man| man.is_leader == (card.rank == Rank::Ace));
        let man = left.remove(struck.unwrap_or(left.len() - 1));
        let fate = if card.suit == Suit::Hearts { "killed" } else { "wounded" };
        cards.push((card, if man.is_leader { format!("leader {fate}") } else { fate.to_owned() }));
        fallen.push(man);
    }
    let losses = Losses::of(troop, &fallen, Rule::Casualties);
    hand.commands.trigger(Losses { account: losses.account.drawing(cards), ..losses });
}

/// Kills the `doomed`, and rolls a D6 for each man `at_risk`.
pub fn dice_for_lives(hand: &mut Hand, troop: &Troop, doomed: &[Man], at_risk: &[Man], dies_from: u8, rule: Rule) {
    let roll = hand.roll_from("Each man", at_risk.len(), dies_from, "dies");
    let unlucky = at_risk.iter().zip(&roll.faces).filter(|(_, (_, dies))| *dies).map(|(man, _)| man);
    let losses = Losses::of(troop, doomed.iter().chain(unlucky), rule);
    hand.commands.trigger(Losses { account: losses.account.rolling((!at_risk.is_empty()).then_some(roll)), ..losses });
}

fn remove_men(losses: On<Losses>, umpire: Umpire, mut hand: Hand) {
    if losses.men.is_empty() && losses.account.rolls.is_empty() {
        return;
    }
    let table = umpire.table();
    let troop = table.troop(losses.unit);
    let (fallen, left): (Vec<&Man>, Vec<&Man>) = troop.men.iter().partition(|man| losses.men.contains(&man.entity));
    let leader = if fallen.iter().any(|man| man.is_leader) { ", the leader among them" } else { "" };
    let text = match (fallen.len(), left.len()) {
        (0, _) if losses.account.rolls.is_empty() => return,
        (0, _) => format!("{} lost nobody.", troop.name),
        (1, 1..) if !leader.is_empty() => format!("{} lost the leader; {} left.", troop.name, left.len()),
        (count, 0) => format!("{} lost {count}, and nobody is left.", troop.name),
        (count, left) => format!("{} lost {count}{leader}; {left} left.", troop.name),
    };
    let lost = troop.loses(fallen.iter().copied());
    hand.tell(adelante_engine::Event { text, ..losses.account.clone() }.by(troop.side).showing(lost));
    tell_of_lost_molotovs(&mut hand, troop, fallen.iter().copied());
    for man in &fallen {
        hand.commands.entity(man.entity).despawn();
    }
    if !fallen.is_empty() {
        hand.commands.entity(troop.entity).remove::<CriticalMoraleTested>();
        hand.commands.trigger(Stirred);
    }
    // A gun or a vehicle outlasts its crew, and can be captured.
    if left.is_empty() && !matches!(troop.arm(), Arm::Gun | Arm::Vehicle) {
        troop.leave(&mut hand.commands, Gone::Lost);
    }
    close_up(&table, troop, &left, &mut hand.commands);
}

fn tell_of_lost_molotovs<'a>(hand: &mut Hand, troop: &Troop, lost: impl IntoIterator<Item = &'a Man>) {
    let deed = match lost.into_iter().filter(|man| troop.is_carrier(man)).count() {
        0 => return,
        1 => "lost a Molotov with the man who carried it".to_owned(),
        carriers => format!("lost {carriers} Molotovs with the men who carried them"),
    };
    hand.tell(Rule::Molotovs.deed(troop, deed));
}

fn kill_crew(killed: On<CrewKilled>, umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    let troop = table.troop(killed.0);
    for aboard in std::iter::once(troop).chain(table.tow_of(troop)) {
        commands.trigger(Losses::of(aboard, &aboard.men, killed.1));
        commands.entity(aboard.entity).remove::<Limbered>();
    }
}

fn wreck(wreck: On<Wreck>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(wreck.0);
    if troop.is_wrecked || troop.gone == Some(Gone::Lost) {
        return;
    }
    hand.tell(wreck.1.says(format!("{}: destroyed.", troop.name)).by(troop.side));
    hand.commands.entity(troop.entity).insert(Wrecked).remove::<(Burning, Limbered)>();
    hand.commands.trigger(Stirred);
    match troop.arm() {
        Arm::Vehicle => hand.commands.trigger(CrewKilled(troop.id, wreck.1)),
        _ => hand.commands.trigger(Disbanded(troop.id, wreck.1)),
    }
}

/// Whoever is left of a unit takes no more part, and counts as lost.
#[derive(Event)]
pub struct Disbanded(pub UnitId, pub Rule);

fn disband(disbanded: On<Disbanded>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(disbanded.0);
    if troop.men.is_empty() {
        return;
    }
    let text = match troop.arm() {
        Arm::Gun => format!("The {} left at {} made off.", counted(troop.men.len(), "gunner"), troop.name),
        _ if disbanded.1 == Rule::Surrender => format!("{} surrendered: {} taken.", troop.name, troop.men.len()),
        _ => format!("{} fled the field: {} lost.", troop.name, troop.men.len()),
    };
    hand.tell(disbanded.1.says(text).by(troop.side).showing(troop.loses_all()));
    tell_of_lost_molotovs(&mut hand, troop, &troop.men);
    if troop.arm() != Arm::Gun {
        troop.leave(&mut hand.commands, Gone::Lost);
    }
    troop.despawn_men(&mut hand.commands);
    hand.commands.trigger(Stirred);
}
