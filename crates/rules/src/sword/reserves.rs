//! Reinforcements, which come on a given turn, and replacements, which make good a side's losses.

use std::collections::BTreeMap;

use adelante_engine::components::{Figure, Leader, MemberOf};
use adelante_engine::{Scenario, UnitId, words};

use super::muster::{in_column, miniature};
use super::prelude::*;
use crate::tabletop::objectives::Stirred;
use crate::tabletop::placing::{Relocated, Stance, stand, stand_near};

/// The figures that each side has in hand.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize, PartialEq)]
pub struct Replacements([Pool; 2]);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, PartialEq)]
pub struct Pool {
    pub left: usize,
    pub at_first: usize,
}

impl Replacements {
    pub fn for_scenario(scenario: &Scenario) -> Self {
        let figures = SideId::BOTH.map(|side| scenario.side(side).replacements as usize);
        Self(figures.map(|figures| Pool { left: figures, at_first: figures }))
    }

    pub fn of(self, side: SideId) -> Pool {
        self.0[side.index()]
    }
}

/// A unit's turn to come on has begun.
#[derive(Event)]
struct FellDue(UnitId);

/// A unit goes behind the lines to be filled up.
#[derive(Event)]
struct Replenished(UnitId);

pub fn plugin(world: &mut World) {
    world.init_resource::<Replacements>();
    world.add_observer(arrive);
    world.add_observer(replenish);
}

pub fn bring_on(umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    for (troop, due) in table.troops.iter().filter_map(|troop| Some((troop, troop.due?))) {
        // A battle is not at a standstill while troops are on their way.
        commands.trigger(Stirred);
        if due.turn <= table.turn {
            commands.trigger(FellDue(troop.id));
        }
    }
}

fn arrive(due: On<FellDue>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(due.0);
    let tell = |text: &str| Rule::Reinforcements.deed(troop, text);
    match troop.due.and_then(|due| due.at) {
        None => {
            let last = table.army(troop.side).filter_map(|other| other.queued).max();
            hand.commands.entity(troop.entity).insert(in_column(troop, last.map_or(0, |last| last + 1)));
            hand.tell(tell("came up, and may march on"));
        }
        Some(front) => {
            let stance = Stance::at(front, troop.formation);
            let Some(placing) = stand(&table, troop, &stance).ok().or_else(|| stand_near(&table, troop, &stance))
            else {
                return hand.tell(tell("found no room to come on, and must wait"));
            };
            hand.commands.trigger(Relocated(placing));
            hand.tell(tell("arrived"));
        }
    }
    hand.commands.entity(troop.entity).remove::<Due>();
}

/// The men that a unit would be given. There must be enough to bring it to half strength, and a turn left to use them.
fn draft(table: &Table, troop: &Troop) -> Option<usize> {
    let full = troop.profile.full_strength;
    let men = full.saturating_sub(troop.men.len()).min(table.replacements.of(troop.side).left);
    let is_worth_it = men > 0 && (troop.men.len() + men) * 2 >= full && table.turn < table.field.last_turn;
    (troop.is_body_of_men() && is_worth_it).then_some(men)
}

pub fn replace_lost_units(umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    for troop in table.troops.iter().filter(|troop| troop.gone == Some(Gone::Lost) && draft(&table, troop).is_some()) {
        commands.trigger(Replenished(troop.id));
    }
}

pub fn offer_withdraw(table: &Table, troop: &Troop) -> Option<Choice> {
    let help = "It leaves the table to take in replacements, and marches on again from next turn.";
    (troop.men.len() * 2 < troop.profile.full_strength && draft(table, troop).is_some())
        .then(|| Action::Withdraw.button(troop.subject(), "Withdraw for replacements", help))
}

pub fn check_withdraw(table: &Table, troop: &Troop) -> Ruling {
    let men = draft(table, troop).ok_or("There are not enough replacements left.")?;
    let mut preview = Preview::new(format!("{}: withdraw for replacements", troop.name));
    preview.line("Takes in", format!("{men} of {}", table.replacements.of(troop.side).left), Rule::Replacements.key());
    preview.line("May march on again", format!("turn {}", table.turn + 1), Rule::Replacements.key());
    Ok(Checked::new(preview).then(Replenished(troop.id)).then(GoUsed::by(troop)))
}

fn replenish(refitted: On<Replenished>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(refitted.0);
    // An earlier unit may have taken the last of them.
    let Some(men) = draft(&table, troop) else { return };
    troop.leave(&mut hand.commands, Gone::Lost);
    hand.commands.entity(troop.entity).remove::<(Gone, Trail)>().insert(Due { turn: table.turn + 1, at: None });

    let (model, size) = miniature(&table.charts, &troop.profile.kind.1, troop.arm());
    for (place, number) in troop.fresh_numbers().take(men).enumerate() {
        let mut man = hand.commands.spawn((Figure { number, model, size }, MemberOf(troop.entity)));
        man.insert_if(Leader, || place == 0 && !troop.has_leader());
    }
    let mut replacements = table.replacements;
    replacements.0[troop.side.index()].left -= men;
    hand.commands.insert_resource(replacements);

    let deed = if troop.men.is_empty() { "formed anew from" } else { "withdrew, and took in" };
    let left = replacements.of(troop.side).left;
    let deed = format!("{deed} {}; {left} still in hand", counted(men, "replacement"));
    let rejoined = Happening::Rejoined { unit: troop.id, figures: men as u32, origins: Vec::new() };
    hand.tell(Rule::Replacements.deed(troop, deed).showing(rejoined));
}

/// What a side has yet to come, a line to each turn. Both sides may know it.
pub fn notes(table: &Table, side: SideId) -> Vec<String> {
    let (name, pool) = (table.side_name(side), table.replacements.of(side));
    let mut turns: BTreeMap<u32, Vec<&str>> = BTreeMap::new();
    for (troop, due) in table.army(side).filter_map(|troop| Some((troop, troop.due?))) {
        turns.entry(due.turn.max(table.turn + 1)).or_default().push(&troop.name);
    }
    let due =
        turns.into_iter().map(|(turn, units)| format!("Due for {name} on turn {turn}: {}.", words::listed(units)));
    let in_hand = (pool.at_first > 0).then(|| format!("Replacements for {name}: {} of {}.", pool.left, pool.at_first));
    due.chain(in_hand).collect()
}
