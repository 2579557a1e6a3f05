//! Ordinary moves, on foot and on wheels, and what befalls a unit on the way.

use adelante_engine::Roll;
use adelante_engine::chance::LeftOut;
use adelante_geometry::{Inches, within};
use adelante_tabletop::movement::ON_THE_SPOT;
use adelante_tabletop::movement::journey::{Ending, Journey, Stop};
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::terrain::going::Surface;
use adelante_tabletop::text::fire::explain_fire;
use adelante_tabletop::text::marks::length_and_chance;
use adelante_tabletop::text::movement::{entering, explain_hindrances, hindrances, slowed};

use super::prelude::*;
use super::vehicles::speed;
use crate::components::{Hauled, Marked};
use crate::rules::fire::Gunnery;
use crate::rules::movement::Move;
use crate::rules::movement::allowance::{MoveDice, MoveRoll, Terms, on_wheels};
use crate::rules::movement::leaderless::chance_of_refusing;
use crate::rules::movement::march::{March, Marched, PinnedCannotAdvance, RollFirst, RolledFirst};
use crate::rules::movement::travel::{BridgeFell, BrokeDown, Hazard, Trip, hazards};
use crate::rules::movement::vehicles::{Driven, Drove, Reversed};

pub fn preview_move(
    InRef(planned): InRef<Move>,
    table: Table,
    names: Names,
    gunnery: Gunnery,
    hauled: Marked<Hauled>,
) -> Preview {
    let (Move::March(March { journey, stop, .. }) | Move::Drive(Driven { journey, stop, .. })) = planned;
    let troop = gunnery.profiles.of(table.unit(journey.unit));
    let mut preview = Preview::new(format!("{}: {}", names.unit(troop.id), aim_of(&names, troop.body, journey, stop)));
    explain_route(troop.body, &journey.route, &mut preview);
    explain_hindrances(stop, &names, Rule::Formations, &mut preview);
    if let Some(placing) = &stop.placing {
        let mut arrived = troop.body.clone();
        placing.apply_to(&mut arrived);
        let arms = gunnery.arms(Troop { body: &arrived, ..troop });
        explain_fire(&table, &names, &arrived, &arms, Rule::Formations, &mut preview);
    }
    preview.risks = hazard_risks(&table, &names, &gunnery.charts, troop, journey, stop.distance);

    let path = &journey.route.path;
    if !within(path.length(), stop.distance) {
        preview.marks.push(Mark::Route(path.clone(), Tone::Beyond));
    }
    preview.marks.push(Mark::Route(path.truncated(stop.distance), Tone::Plan));
    if let Some(placing) = &stop.placing {
        preview.destination = placing.bases();
        preview.marks.push(placing.ghost());
    }

    let tag = match planned {
        Move::March(march) => {
            explain_pace(&hauled, troop.body, journey.formation, march.dice, &mut preview);
            explain_march(&table, &names, &gunnery.charts, troop, march, &mut preview)
        }
        Move::Drive(driven) => explain_drive(driven, &mut preview),
    };
    preview.marks.push(Mark::Tag(path.pose_at(stop.distance / 2.0).at, tag));
    preview
}

fn aim_of(names: &Names, unit: &Body, journey: &Journey, stop: &Stop) -> String {
    match stop.placing.as_ref().and_then(|placing| placing.house) {
        _ if journey.ending == Ending::Exit => "make for the table's edge".into(),
        Some(house) => format!("move into {}", names.feature(house)),
        None if unit.is_body_of_men() => format!("move in {}", journey.formation.phrase()),
        None => "move".into(),
    }
}

fn explain_route(unit: &Body, route: &Route, preview: &mut Preview) {
    let label = if route.is_all_road() { "Path, all by road" } else { "Path" };
    preview.line(label, inches(route.path.length()), Rule::Measuring);
    let mut going = |label: &str, effect: &str, rule: Rule, length: Inches| {
        if length > ON_THE_SPOT {
            preview.line(format!("{label}, {}", inches(length)), effect, rule);
        }
    };
    going("Dunes or hills", "half speed", Rule::Terrain, route.length_over(|surface| surface == Surface::Slope));
    let in_riverbed = route.length_over(|surface| matches!(surface, Surface::Riverbed(_)));
    going("Riverbed", "a move to cross", Rule::Riverbeds, in_riverbed);
    if unit.arm != Arm::Vehicle {
        let past_wrecks = route.stretches.iter().filter(|stretch| stretch.is_past_wreck);
        going("Past a wreck", "half speed", Rule::Wrecks, past_wrecks.map(|stretch| stretch.length).sum());
    }
}

/// Says what a move in square, or a gun's move, means for the rest of the turn.
fn explain_pace(hauled: &Marked<Hauled>, unit: &Body, formation: Formation, dice: MoveDice, preview: &mut Preview) {
    if formation == Formation::Square {
        preview.line("A square", "has no flank or rear", Rule::Squares);
    }
    if unit.arm == Arm::Gun {
        let fires = !dice.costs_fire && !hauled.contains(unit.entity);
        preview.line("This turn it", if fires { "may still fire" } else { "will not fire" }, Rule::GunsByHand);
    }
}

/// Adds the dice and the odds, and returns the tag for the path.
fn explain_march(
    table: &Table,
    names: &Names,
    charts: &Charts,
    troop: Troop,
    march: &March,
    preview: &mut Preview,
) -> String {
    let March { journey, stop, dice, .. } = march;
    if march.allowance.is_some() {
        preview.line("Goes", inches(stop.distance), Rule::MovementDice);
        return inches(stop.distance);
    }
    preview.risks.extend(leaderless_risk(troop));
    if stop.distance < ON_THE_SPOT && troop.house.is_none() {
        preview.headline = format!("{}: turn or re-form on the spot", names.unit(troop.id));
        return "on the spot".into();
    }

    let route = &journey.route;
    let chance = march.chance_of_going(table, charts, stop.distance);
    let average = march.likely_distance(charts);
    preview.line("Dice", dice_for(*dice, route), Rule::MovementDice);
    preview.line("An average roll goes", inches(average), Rule::MovementDice);
    let goal = if stop.stopped_by.is_some() { "Gets as far as it can" } else { "Gets all the way" };
    preview.odds = Some(Odds::new(goal, chance));

    // A unit that is marching on may roll too low to get past those who block the road.
    if troop.queued.is_some()
        && let Some(needed) = journey.min_reach(table)
    {
        let gets_on = march.chance_of_going(table, charts, needed);
        if gets_on < 1.0 - 1e-9 {
            preview.risks.push(Odds::new("Held up behind others, and those behind it too", 1.0 - gets_on));
        }
    }

    preview.marks.retain(|mark| !matches!(mark, Mark::Route(_, Tone::Plan)));
    preview.marks.insert(0, Mark::Route(route.path.clone(), Tone::Beyond));
    preview.marks.insert(1, Mark::Route(route.path.truncated(average), Tone::Plan));
    length_and_chance(stop.distance, chance)
}

/// Adds the speed and the distance, and returns the tag for the path.
fn explain_drive(Driven { journey, stop, drive }: &Driven, preview: &mut Preview) -> String {
    preview.line("Speed", speed(*drive), Rule::Vehicles);
    let moves = (journey.route.turns(on_wheels(*drive)) - 1e-6).ceil();
    if moves > 1.0 {
        preview.line("The whole way takes", counted(moves as usize, "turn"), Rule::Vehicles);
    }
    let label = if stop.placing.is_none() { "Leaves the table after" } else { "Goes" };
    preview.line(label, inches(stop.distance), Rule::Vehicles);
    inches(stop.distance)
}

pub fn preview_roll_first(
    InRef(order): InRef<RollFirst>,
    table: Table,
    names: Names,
    profiles: Profiles,
    hauled: Marked<Hauled>,
) -> Preview {
    let troop = profiles.of(table.unit(order.unit));
    let dice = order.dice;
    let mut preview = Preview::new(format!("{}: roll to move", names.unit(troop.id)));
    explain_pace(&hauled, troop.body, order.formation, dice, &mut preview);
    preview.line("Dice", format!("{}D6", dice.count), Rule::MovementDice);
    if dice.road > 0 {
        preview.line("If it keeps to the road", format!("+{}D6", dice.road), Rule::MovementDice);
    }
    preview.line("An average roll goes", inches(dice.average().open), Rule::MovementDice);
    preview.risks.extend(leaderless_risk(troop));
    preview
}

/// "3D6", with the road die or the dropped one that a route calls for.
pub fn dice_for(dice: MoveDice, route: &Route) -> String {
    match (Terms::of(route), dice.bad_terrain_drops) {
        (Terms::Road, _) if dice.road > 0 => format!("{}D6 + {}D6 road", dice.count, dice.road),
        (Terms::Bad, LeftOut::Highest) => format!("{}D6 less highest", dice.count),
        (Terms::Bad, LeftOut::Lowest) => format!("{}D6 less lowest", dice.count),
        _ => format!("{}D6", dice.count),
    }
}

pub fn leaderless_risk(troop: Troop) -> Option<Odds> {
    chance_of_refusing(troop).map(|chance| Odds::new("Leaderless: will not move", chance))
}

/// The chance of each hazard in the first `distance` inches.
pub fn hazard_risks(
    table: &Table,
    names: &Names,
    charts: &Charts,
    troop: Troop,
    journey: &Journey,
    distance: Inches,
) -> Vec<Odds> {
    let mut risks = Vec::new();
    for (_, hazard) in hazards(table, troop, journey, distance) {
        let label = match hazard {
            Hazard::Breakdown => "Breaks down for good".into(),
            Hazard::WeakBridge(bridge) => format!("{} falls, killing all on it", capitalised(&names.feature(bridge))),
        };
        risks.push(Odds::new(label, hazard.chance(charts, troop.body)));
    }
    risks
}

pub fn move_rolls(roll: &MoveRoll) -> Vec<Roll> {
    let mut rolls = vec![roll.dice.clone().needing(inches(roll.allowance.open))];
    if !roll.road.faces.is_empty() {
        rolls.push(roll.road.clone().needing(format!("{} if all by road", inches(roll.allowance.road))));
    }
    rolls
}

/// A move, with any words on the `going`.
fn moved(names: &Names, rule: Rule, unit: &Body, trip: &Trip, going: &str) -> Event {
    let stop = &trip.stop;
    let distance = inches(stop.distance);
    let event = |kind, deed: String| names.deed(kind, rule, unit.id, deed).showing(trip.willingly());
    let Some(placing) = &stop.placing else {
        let Some(obstacle) = stop.stopped_by else {
            return event("left-the-table", format!("drove {distance} and left the table")).meaning(Gist::Left);
        };
        let verb = if unit.queued.is_some() { "come on" } else { "move" };
        return event("held-up", format!("could not {verb}, held up by {}", obstacle.name(names)));
    };
    let deed = match placing.house {
        Some(house) => entering(house, stop.distance, names),
        None if unit.queued.is_some() => format!("came {distance} onto the table"),
        None if stop.distance < ON_THE_SPOT && placing.formation == Formation::Square => "formed square".into(),
        None if stop.distance < ON_THE_SPOT => "re-formed on the spot".into(),
        None if unit.is_body_of_men() => format!("moved {distance} in {}", placing.formation.phrase()),
        None => format!("moved {distance}"),
    };
    event("moved", format!("{deed}{going}{}", hindrances(stop, names)))
}

impl Loggable for Marched<'_> {
    fn entry(&self, names: &Names) -> Event {
        moved(names, Rule::MovementDice, self.unit, self.trip, slowed(self.slowed_by))
            .rolling(self.roll.iter().flat_map(move_rolls))
            .rolling(self.trip.rolls.clone())
    }
}

impl Loggable for Drove<'_> {
    fn entry(&self, names: &Names) -> Event {
        moved(names, Rule::Vehicles, self.unit, self.trip, "").rolling(self.trip.rolls.clone())
    }
}

impl Loggable for Reversed<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self(trip) = self;
        let deed = format!("reversed {}", inches(trip.stop.distance));
        names.deed("reversed", Rule::Damage, trip.unit, deed).rolling(trip.rolls.clone()).showing(trip.forced())
    }
}

impl Loggable for RolledFirst {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("rolled {} to move", inches(self.roll.allowance.open));
        names.deed("rolled-to-move", Rule::MovementDice, self.unit, deed).rolling(move_rolls(&self.roll))
    }
}

impl Loggable for BrokeDown {
    fn entry(&self, names: &Names) -> Event {
        names.deed("broke-down", Rule::Breakdowns, self.0, "broke down, and will not move again").meaning(Gist::Notable)
    }
}

impl Loggable for BridgeFell {
    fn entry(&self, names: &Names) -> Event {
        let text = format!("{} fell, with all who were on it.", capitalised(&names.feature(self.0)));
        Event::new("bridge-fell", Rule::WeakBridges, text).meaning(Gist::Demolished)
    }
}

impl Worded for PinnedCannotAdvance {
    fn words(&self, _: &Names) -> String {
        "A pinned unit may retire, but not advance.".into()
    }
}
