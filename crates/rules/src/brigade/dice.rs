//! Action dice and defensive dice: a brigade rolls them, and the player gives them to its units.

use adelante_engine::Ration;

use super::charts::D10;
use super::fire;
use super::prelude::*;
use super::sequence::PHASES;
use crate::tabletop::hand::span;
use crate::tabletop::sequence::phase_began;

/// What a die lets a unit do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Move,
    Fire,
}

/// A unit does something in this phase, and its brigade gives up the die that it needs.
#[derive(Event)]
pub struct Spent(pub UnitId, pub Deed);

pub fn plugin(world: &mut World) {
    world.add_observer(spend);
}

impl Deed {
    pub fn of(charts: &Charts, face: u8) -> Self {
        if face <= charts.dice.moves_up_to { Self::Move } else { Self::Fire }
    }

    /// The faces that allow it: "1–5".
    pub fn faces(self, charts: &Charts) -> String {
        let highest_move = charts.dice.moves_up_to.min(D10);
        if self == Self::Move { span(1, highest_move) } else { span(highest_move + 1, D10) }
    }
}

/// In the author's first version, batteries need no dice. Nobody does for exhaustion fire.
pub fn needs_die(table: &Table, troop: &Troop) -> bool {
    !(troop.is_battery() && table.charts.earlier.free_guns) && table.stage.fire_phase() != Some(Phase::Exhaustion)
}

/// How many dice for a deed a unit's brigade has left.
pub fn left(table: &Table, troop: &Troop, deed: Deed) -> usize {
    table.sheet_of(troop).dice.iter().filter(|face| Deed::of(&table.charts, **face) == deed).count()
}

/// The dice that a unit must share with its brigade to do a deed.
pub fn ration(table: &Table, troop: &Troop, deed: Deed) -> Option<Ration> {
    let (left, brigade) = (left(table, troop, deed), &table.sheet_of(troop).name);
    let shortage = format!("{brigade} has too few dice of {}.", deed.faces(&table.charts));
    needs_die(table, troop).then_some(Ration { left, shortage })
}

fn why_no_die(table: &Table, troop: &Troop, deed: Deed) -> Option<String> {
    (needs_die(table, troop) && left(table, troop, deed) == 0)
        .then(|| format!("{} has no die of {} left.", table.sheet_of(troop).name, deed.faces(&table.charts)))
}

pub fn why_not_move(table: &Table, troop: &Troop) -> Option<String> {
    match troop.has {
        has if has.moved => Some("It has moved already.".into()),
        has if has.fired => Some("It has fired, and moves come before fire.".into()),
        _ => why_no_die(table, troop, Deed::Move),
    }
}

pub fn why_not_fire(table: &Table, troop: &Troop) -> Option<String> {
    let moved_and_fired = |other: &&Troop| other.has.moved && other.has.fired && needs_die(table, other);
    let may_fire = usize::from(table.charts.dice.movers_that_fire);
    let is_one_too_many = || table.units_of(troop.brigade).filter(moved_and_fired).count() >= may_fire;
    match troop.has {
        has if has.fired => Some("It has fired in this phase.".into()),
        has if has.moved && needs_die(table, troop) && is_one_too_many() => {
            Some(format!("Only {} of a brigade may move and then fire.", counted(may_fire, "unit")))
        }
        _ => why_no_die(table, troop, Deed::Fire),
    }
}

/// Adds the die that a deed takes to its preview.
pub fn explain(table: &Table, troop: &Troop, deed: Deed, preview: &mut Preview) {
    if needs_die(table, troop) {
        let label = format!("Takes a die of {}", deed.faces(&table.charts));
        preview.line(label, format!("1 of {}", left(table, troop, deed)), Rule::ActionDice.key());
    }
}

/// Opens a fire phase. After the first, a brigade that has nothing to fire at does not trouble to roll.
pub fn roll(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let Some(phase) = table.stage.fire_phase() else { return };
    let (side, charts) = (phase.firer(table.active), &table.charts);
    let has_a_shot = |sheet: &&Sheet| {
        phase == Phase::Action
            || table.units_of(sheet.id).any(|troop| fire::targets(&table, troop, phase).next().is_some())
    };
    let brigades: Vec<&Sheet> = table.brigades(side).filter(has_a_shot).collect();
    if !brigades.is_empty() {
        let heading = format!("{}: {}", table.side_name(side), PHASES[phase as usize].to_lowercase());
        hand.tell(phase_began(heading).by(side));
    }
    for sheet in brigades {
        let components = table.units_of(sheet.id).filter(|troop| needs_die(&table, troop)).count();
        let count = match phase {
            Phase::Action => components + usize::from(charts.dice.spare),
            Phase::Defensive => charts.dice.defensive.into(),
            Phase::Exhaustion => continue,
        };
        let mut faces = hand.dice.roll_many(count, D10);
        faces.sort();
        let fires = |face: u8| Deed::of(charts, face) == Deed::Fire;
        let shots = faces.iter().filter(|face| fires(**face)).count();
        let [low, high] = [Deed::Move, Deed::Fire].map(|deed| deed.faces(charts));
        let event = if phase == Phase::Action {
            let text =
                format!("{} rolled {} and {}.", sheet.name, counted(count - shots, "move"), counted(shots, "shot"));
            let roll = Roll::new("Action dice", D10, &faces, |_| true);
            Rule::ActionDice.says(text).rolling([roll.needing(format!("moves on {low}, fires on {high}"))])
        } else {
            let roll = Roll::new("Defensive dice", D10, &faces, fires).needing(format!("fires on {high}"));
            faces.retain(|face| fires(*face));
            Rule::DefensiveFire.says(format!("{} rolled {}.", sheet.name, counted(shots, "shot"))).rolling([roll])
        };
        hand.tell(event.by(side));
        hand.commands.entity(sheet.entity).insert(DiceInHand(faces));
    }
}

fn spend(spent: On<Spent>, umpire: Umpire, mut hand: Hand) {
    let (table, Spent(unit, deed)) = (umpire.table(), &*spent);
    let (troop, is_move) = (table.troop(*unit), *deed == Deed::Move);
    hand.commands.entity(troop.entity).insert_if(Moved, || is_move).insert_if(Fired, || !is_move);
    let sheet = table.sheet_of(troop);
    let die = sheet.dice.iter().position(|face| Deed::of(&table.charts, *face) == *deed);
    if let Some(die) = die.filter(|_| needs_die(&table, troop)) {
        hand.change(sheet.entity, move |dice: &mut DiceInHand| _ = dice.0.remove(die));
    }
}
