//! Buying markers off with points, and the rally order, which doubles them and brings back stragglers.

use adelante_engine::components::{Figure, MemberOf};

use crate::santa_anna::movement::drill::Reformed;
use crate::santa_anna::muster::man;
use crate::santa_anna::prelude::*;
use crate::tabletop::figures::Origin;

#[derive(Event)]
struct Ordered(Entity, bool);

/// A unit's worst marker comes off.
#[derive(Event)]
struct Steadied(UnitId, Nerve);

/// A unit under a rally order has rolled its points.
#[derive(Event)]
pub struct Rallied(pub UnitId);

pub fn plugin(world: &mut World) {
    world.add_observer(|order: On<Ordered>, mut commands: Commands| {
        _ = commands.entity(order.0).remove::<RallyOrder>().insert_if(RallyOrder, || order.1)
    });
    world.add_observer(steady);
    world.add_observer(rally);
}

/// The markers that can be bought off, worst first, each with its price.
fn markers(table: &Table, troop: &Troop) -> impl Iterator<Item = (Nerve, usize)> {
    let (yellow, red, is) =
        (table.charts.command.yellow_marker_costs.into(), table.charts.command.red_marker_costs.into(), troop.is);
    let all = [
        (troop.routed.is_some(), Nerve::Routed, red),
        (is.broken, Nerve::Broken, red),
        (is.wavering, Nerve::Wavering, yellow),
        (is.disordered && !is.disordered_for_good, Nerve::Disordered, yellow),
    ];
    all.into_iter().filter(|(is_on, ..)| *is_on).map(|(_, marker, price)| (marker, price))
}

fn colour(marker: Nerve) -> &'static str {
    if marker >= Nerve::Broken { "red" } else { "yellow" }
}

pub fn offer_order(troop: &Troop) -> Option<Choice> {
    let has_marker = troop.nerve() > Nerve::Disordered || troop.is.disordered && !troop.is.disordered_for_good;
    let label = if troop.is.rallying { "Cancel the rally order" } else { "Rally order" };
    let help =
        "It neither moves nor fires this turn. Its points count double against markers, and missing men may return.";
    (troop.is_present() && (has_marker || !troop.tally.missing.is_empty()))
        .then(|| Action::RallyOrder.button(troop.subject(), label, help))
}

pub fn check_order(troop: &Troop) -> Ruling {
    let (verb, deed) = if troop.is.rallying {
        ("cancel the rally order", "rally order cancelled")
    } else {
        ("rally", "ordered to rally")
    };
    let mut preview = Preview::new(format!("{}: {verb}", troop.name));
    if !troop.tally.missing.is_empty() {
        preview.line(
            "Missing men, who each return on a 6",
            troop.tally.missing.len().to_string(),
            Rule::Rallying.key(),
        );
    }
    let told = Told(Rule::Rallying.says(format!("{}: {deed}.", troop.name)).by(troop.side));
    Ok(Checked::new(preview).then(Ordered(troop.entity, !troop.is.rallying)).then(told))
}

/// Markers go one at a time, and points cannot be saved up towards one.
pub fn offer(table: &Table, troop: &Troop) -> Option<Choice> {
    let (marker, price) = markers(table, troop).next().filter(|(_, price)| *price <= troop.points.count)?;
    let label = format!("Steady ({})", counted(price, "point"));
    Some(Action::Steady.button(
        troop.subject(),
        label,
        if marker >= Nerve::Broken { "One red marker comes off." } else { "One yellow marker comes off." },
    ))
}

pub fn check_steady(table: &Table, troop: &Troop) -> Ruling {
    let (marker, price) = markers(table, troop).next().ok_or("It has no marker that can come off.")?;
    let mut preview = Preview::new(format!("{}: take off a {} marker", troop.name, colour(marker)));
    preview.line("Costs", format!("{price} of {}", counted(troop.points.count, "point")), Rule::Rallying.key());
    Ok(Checked::new(preview).then(Spent(troop.id, price)).then(Steadied(troop.id, marker)))
}

fn steady(steadied: On<Steadied>, umpire: Umpire, mut hand: Hand) {
    let (table, marker) = (umpire.table(), steadied.1);
    let troop = table.troop(steadied.0);
    let mut unit = hand.commands.entity(troop.entity);
    let (_, now) = match marker {
        Nerve::Routed => (unit.remove::<Routed>(), "broken"),
        Nerve::Broken if troop.is.disordered_for_good => (unit.remove::<Broken>(), "disordered for good"),
        Nerve::Broken => (unit.remove::<Broken>(), "disordered"),
        Nerve::Wavering => (unit.remove::<Wavering>(), "disordered"),
        _ => (unit.remove::<Disordered>(), "in good order"),
    };
    // A state that has been bought off causes a new run if it comes back.
    let remaining = if marker == Nerve::Routed { Nerve::Broken } else { Nerve::Disordered };
    hand.change(troop.entity, move |turn: &mut ThisTurn| turn.withdrew_for = turn.withdrew_for.min(remaining));
    hand.tell(Rule::Rallying.deed(troop, format!("shed a {} marker: now {now}", colour(marker))));
    if troop.formation == Formation::Mob && marker != Nerve::Routed {
        hand.commands.trigger(Reformed(troop.id, Some(Formation::Line)));
    }
}

fn rally(rallied: On<Rallied>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(rallied.0);
    let mut doubled = troop.points.count * 2;
    for (marker, price) in markers(&table, troop) {
        let Some(left) = doubled.checked_sub(price) else { break };
        doubled = left;
        hand.commands.trigger(Steadied(troop.id, marker));
    }
    hand.change(troop.entity, move |points: &mut Points| points.count = doubled / 2);
    if !troop.tally.missing.is_empty() {
        recall_stragglers(&table, &mut hand, troop);
    }
}

/// Each missing man has one roll.
fn recall_stragglers(table: &Table, hand: &mut Hand, troop: &Troop) {
    let roll = hand.roll_from("Missing men", troop.tally.missing.len(), 6, "returns");
    let (model, size) = man(&table.charts, troop.arm());
    let returning = (0..roll.faces.len()).filter(|place| roll.faces[*place].1);
    let mut origins = Vec::new();
    for (number, place) in troop.fresh_numbers().zip(returning) {
        let mut straggler = hand.commands.spawn((Figure { number, model, size }, MemberOf(troop.entity)));
        if let Some(company) = troop.tally.missing[place] {
            straggler.insert(company);
        }
        if let Some(&origin) = troop.tally.missing_origins.get(place)
            && origin != troop.id
        {
            straggler.insert(Origin(origin));
            origins.push(origin);
        }
    }
    let figures = roll.successes();
    let lost = troop.tally.missing.len() - figures;
    hand.change(troop.entity, move |tally: &mut Tally| {
        tally.missing.clear();
        tally.missing_origins.clear();
        tally.given_up += lost;
    });
    let who = if figures == 0 { "No stragglers".into() } else { counted(figures, "straggler") };
    let told = Rule::Rallying.says(format!("{who} came back to {}.", troop.name)).by(troop.side);
    hand.tell(told.rolling([roll]).showing(Happening::Rejoined { unit: troop.id, figures: figures as u32, origins }));
    if figures > 0 {
        hand.commands.trigger(Reformed(troop.id, None));
    }
}
