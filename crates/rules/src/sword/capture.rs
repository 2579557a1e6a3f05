//! Capturing a gun or a vehicle that has no crew, and giving it a new one.

use adelante_engine::components::{Figure, FigurePosition, MemberOf, Unit};
use adelante_engine::{Model, UnitId};

use super::movement::Scattered;
use super::prelude::*;

/// An officer and this many men make a new crew.
const MEN_TO_RECREW: usize = 2;

/// A unit has stopped, perhaps beside something that it can take.
#[derive(Event)]
pub struct Reached(pub UnitId);

/// A gun or a vehicle changes hands.
#[derive(Event)]
pub struct Seized {
    pub prize: UnitId,
    pub by: SideId,
}

pub fn plugin(world: &mut World) {
    world.add_observer(take_what_is_touched);
    world.add_observer(seize);
    world.add_observer(recrew);
}

fn touched<'a>(table: &'a Table, troop: &'a Troop) -> impl Iterator<Item = &'a Troop> {
    let contact = table.charts.movement.contact;
    let prizes = table.troops.iter().filter(|other| troop.is_steady() && other.is_abandoned());
    prizes.filter(move |prize| troop.touches(&table.ground, contact, prize))
}

/// A crew may have fallen beside a unit that has not moved since.
pub fn take_all_that_is_touched(umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    for troop in table.troops.iter().filter(|troop| touched(&table, troop).any(|prize| prize.side != troop.side)) {
        commands.trigger(Reached(troop.id));
    }
}

fn take_what_is_touched(reached: On<Reached>, umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    let troop = table.troop(reached.0);
    for prize in touched(&table, troop).filter(|prize| prize.side != troop.side) {
        commands.trigger(Seized { prize: prize.id, by: troop.side });
    }
}

fn seize(seized: On<Seized>, umpire: Umpire, mut hand: Hand) {
    let (table, side) = (umpire.table(), seized.by);
    let prize = table.troop(seized.prize);
    hand.tell(Rule::Capture.says(format!("{} captured {}.", table.side_name(side), prize.name)).by(side));
    hand.commands.entity(prize.entity).insert(Unit {
        id: prize.id,
        side,
        name: prize.name.clone(),
        dress: prize.dress,
    });
    // Only a fugitive is taken with its crew, who are prisoners.
    prize.despawn_men(&mut hand.commands);
    if !prize.men.is_empty() {
        let lost = prize.loses_all();
        hand.tell(Rule::Capture.deed(prize, format!("gave up {}", counted(prize.men.len(), "prisoner"))).showing(lost));
    }
}

/// The leader and the rearmost men, if a unit has enough to crew something.
fn volunteers(troop: &Troop) -> Option<Vec<Man>> {
    let leader = troop.men.iter().find(|man| man.is_leader && troop.arm() == Arm::Foot && !troop.is.pinned)?;
    let men: Vec<Man> = troop
        .men
        .iter()
        .rev()
        .filter(|man| !man.is_leader && !troop.is_carrier(man))
        .take(MEN_TO_RECREW)
        .copied()
        .collect();
    (men.len() == MEN_TO_RECREW).then(|| [men, vec![*leader]].concat())
}

pub fn offer(table: &Table, troop: &Troop) -> Option<Choice> {
    let prize = touched(table, troop).next().filter(|_| volunteers(troop).is_some())?;
    let help = "Its leader and two men spend the turn taking it over. The unit is then leaderless.";
    Some(Action::Recrew.button(troop.subject(), format!("Crew {}", prize.name), help))
}

pub fn check_recrew(table: &Table, troop: &Troop) -> Ruling {
    let prize = touched(table, troop).next().ok_or("It is not touching anything that needs a crew.")?;
    let crew = volunteers(troop).ok_or("A new crew needs a leader and two men on foot.")?;
    let mut preview = Preview::new(format!("{}: crew {}", troop.name, prize.name));
    preview.line("Takes", "the leader, two men and the turn", Rule::Capture.key());
    let mut checked = Checked::new(preview);
    if prize.side != troop.side {
        checked = checked.then(Seized { prize: prize.id, by: troop.side });
    }
    Ok(checked.then(Recrew { from: troop.id, prize: prize.id, crew }).then(GoUsed(vec![troop.entity, prize.entity])))
}

#[derive(Event)]
struct Recrew {
    from: UnitId,
    prize: UnitId,
    crew: Vec<Man>,
}

fn recrew(order: On<Recrew>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (troop, prize) = (table.troop(order.from), table.troop(order.prize));
    hand.tell(Rule::Capture.deed(troop, format!("gave {} a new crew", prize.name)));
    troop.note_origins(&mut hand.commands, &order.crew);
    for (number, man) in (1..).zip(&order.crew) {
        let figure = Figure { number, model: Model::Gunner, size: man.size };
        hand.commands.entity(man.entity).insert((figure, MemberOf(prize.entity))).remove::<FigurePosition>();
    }
    // The men are not casualties, so neither unit is the nearer to critical morale for the change.
    let resized = |troop: &Troop, full_strength| Profile { full_strength, ..troop.profile.clone() };
    let class = troop.profile.class.clone();
    hand.commands
        .entity(prize.entity)
        .insert((Profile { class, ..resized(prize, order.crew.len()) }, Hitching(table.turn)));
    hand.commands
        .entity(troop.entity)
        .insert(resized(troop, troop.profile.full_strength.saturating_sub(order.crew.len())));
    if troop.men.len() == order.crew.len() {
        troop.leave(&mut hand.commands, Gone::Lost);
    }
    if prize.arm() == Arm::Gun && prize.towed_by.is_none() {
        hand.commands.trigger(Scattered(prize.id));
    }
}
