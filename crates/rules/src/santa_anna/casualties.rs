//! Hits: whom they strike, and whether he is killed, wounded, missing or captured.

use adelante_engine::words::listed;

use super::charts::Casualties;
use super::morale::{Flight, Tested};
use super::prelude::*;
use crate::tabletop::closing_up::close_up;
use crate::tabletop::hand::span;
use crate::tabletop::objectives::Stirred;

/// Who is doing the harm, and from where.
#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub by: UnitId,
    pub from: Point,
    pub is_melee: bool,
    pub is_in_contact: bool,
}

/// A unit is attacked, perhaps to no effect.
#[derive(Event)]
pub struct Hit {
    pub unit: UnitId,
    pub count: usize,
    /// The figures that were shot at one by one, if they were.
    pub chosen: Vec<Entity>,
    pub attack: Attack,
    /// How far a melee throws it back, whatever its morale.
    pub flight: Option<Flight>,
}

impl Hit {
    /// Hits that strike by lot, and throw nobody back.
    pub fn new(troop: &Troop, count: usize, attack: Attack) -> Self {
        Self { unit: troop.id, count, chosen: Vec::new(), attack, flight: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Killed,
    Wounded,
    Missing,
    Captured,
    /// His horse is hit. He retires, and is not a casualty.
    Unhorsed,
}

pub fn plugin(world: &mut World) {
    world.add_observer(take_hits);
}

/// Dice rolled for each hit in turn, gathered by what they were for.
#[derive(Default)]
struct Faces {
    horse: Vec<u8>,
    leader: Vec<u8>,
    /// Each is among different figures, and so is a roll of its own.
    lots: Vec<Roll>,
    fate: Vec<u8>,
}

impl Faces {
    fn rolls(&self, chart: &Casualties, is_melee: bool) -> impl Iterator<Item = Roll> {
        let last = if is_melee { "captured" } else { "missing" };
        let fates = format!(
            "{} killed, {} wounded, {} {last}",
            span(1, chart.killed),
            span(chart.killed.saturating_add(1), chart.wounded),
            span(chart.wounded.saturating_add(1), 6)
        );
        let before_the_lots = [
            Roll::new("Horse", 6, &self.horse, |face| face <= chart.horse_hit)
                .needing(format!("hit on {}", span(1, chart.horse_hit))),
            Roll::new("Leader in front", 6, &self.leader, |face| face >= chart.leader_hit_from)
                .needing(format!("hit on {}", span(chart.leader_hit_from, 6))),
        ];
        let fate = Roll::new("Fate", 6, &self.fate, |_| true).needing(fates);
        let rolls = before_the_lots.into_iter().chain(self.lots.clone()).chain([fate]);
        rolls.filter(|roll| !roll.faces.is_empty())
    }
}

/// A figure picked by lot. Leaders in front take a hit on a six first, and those behind are hit last.
fn victim(chart: &Casualties, hand: &mut Hand, troop: &Troop, left: &[Man], faces: &mut Faces) -> usize {
    let places =
        |are_leaders: bool| (0..left.len()).filter(|place| left[*place].is_leader == are_leaders).collect::<Vec<_>>();
    let (leaders, men) = (places(true), places(false));
    let is_exposed = troop.post == Post::Front && !leaders.is_empty() && !men.is_empty();
    let face = is_exposed.then(|| hand.dice.roll(6));
    faces.leader.extend(face);
    let among = match troop.post {
        _ if face.is_some_and(|face| face >= chart.leader_hit_from) => leaders,
        Post::Rear if !men.is_empty() => men,
        _ => (0..left.len()).collect(),
    };
    let candidates: Vec<Man> = among.iter().map(|place| left[*place]).collect();
    let face = hand.dice.roll(among.len() as u8);
    faces.lots.push(record_lot(troop, &candidates, face));
    among[usize::from(face) - 1]
}

/// A lot as the log shows it: a die with a face for each of the `candidates`, who have their leaders last.
fn record_lot(troop: &Troop, candidates: &[Man], face: u8) -> Roll {
    let sides = candidates.len() as u8;
    let men = candidates.iter().filter(|man| !man.is_leader).count() as u8;
    let struck = candidates[usize::from(face) - 1];
    let (label, mut needed) = match men {
        0 => ("Lot among the leaders", "each face is a leader".to_owned()),
        _ if men == sides => ("Lot among the men", "each face is a man".to_owned()),
        _ => ("Lot for who is hit", format!("a leader on {}", span(men + 1, sides))),
    };
    if let Some((_, officer)) = troop.officers.iter().find(|(figure, _)| *figure == struck.entity) {
        needed += &format!(", so {}", officer.name);
    }
    Roll::new(label, sides, &[face], |_| struck.is_leader).needing(needed)
}

/// Rolls for each hit. A hit on a gun's team strikes no figure.
fn strike(
    chart: &Casualties,
    hand: &mut Hand,
    troop: &Troop,
    hit: &Hit,
    count: usize,
) -> (Vec<(Option<Man>, Fate)>, Faces) {
    let (mut left, mut struck, mut faces) = (troop.men.clone(), Vec::new(), Faces::default());
    while struck.len() < count && !left.is_empty() {
        let horse = (troop.arm() == Arm::Horse || troop.is.hitched).then(|| hand.dice.roll(6));
        faces.horse.extend(horse);
        let is_horse = horse.is_some_and(|face| face <= chart.horse_hit);
        if is_horse && troop.is.hitched {
            struck.push((None, Fate::Unhorsed));
            continue;
        }
        let chosen = hit.chosen.get(struck.len()).and_then(|figure| left.iter().position(|man| man.entity == *figure));
        let place = chosen.unwrap_or_else(|| victim(chart, hand, troop, &left, &mut faces));
        let face = (!is_horse).then(|| hand.dice.roll(6));
        faces.fate.extend(face);
        let fate = match face {
            None => Fate::Unhorsed,
            Some(face) if face <= chart.killed => Fate::Killed,
            Some(face) if face <= chart.wounded => Fate::Wounded,
            Some(_) if hit.attack.is_melee => Fate::Captured,
            Some(_) => Fate::Missing,
        };
        struck.push((Some(left.remove(place)), fate));
    }
    (struck, faces)
}

fn take_hits(hit: On<Hit>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (troop, chart, attack, turn) = (table.troop(hit.unit), &table.charts.casualties, hit.attack, table.turn);
    hand.change(troop.entity, move |by: &mut AttackedBy| {
        by.0.retain(|(unit, _)| *unit != attack.by);
        by.0.push((attack.by, turn));
    });
    let count = if troop.has(Trait::Irregular) { hit.count.min(chart.irregular_cap.into()) } else { hit.count };
    let (struck, faces) = strike(chart, &mut hand, troop, &hit, count);
    if struck.is_empty() {
        return;
    }
    let fallen: Vec<Man> = struck.iter().filter_map(|(man, _)| *man).collect();
    let is_fallen = |figure: Entity| fallen.iter().any(|man| man.entity == figure);
    let left: Vec<&Man> = troop.men.iter().filter(|man| !is_fallen(man.entity)).collect();
    let lost = troop.loses(&fallen);
    let text = account(troop, &struck, left.len(), hit.count > count);
    hand.tell(Rule::Casualties.says(text).by(troop.side).rolling(faces.rolls(chart, attack.is_melee)).showing(lost));
    record(&mut hand, troop, &struck);

    let is_first_shelling = !attack.is_melee && table.troop(attack.by).arm() == Arm::Gun && !troop.is.has_been_shelled;
    hand.commands.entity(troop.entity).insert_if(HasBeenShelled, || is_first_shelling);
    if !left.is_empty() {
        shock(&mut hand, troop, &struck, is_first_shelling);
    }

    if left.is_empty() && troop.piece.is_none() {
        troop.take_off_table(&mut hand.commands, Gone::Lost);
    }
    fallen.iter().for_each(|man| hand.commands.entity(man.entity).despawn());
    close_up(&table, troop, &left, &mut hand.commands);
    hand.commands.trigger(Stirred);
    hand.commands.trigger(Tested { unit: troop.id, hits: struck.len(), attack, flight: hit.flight });
}

/// A unit loses a point at once for each of its two best leaders who is killed, and for its first hit from a gun.
fn shock(hand: &mut Hand, troop: &Troop, struck: &[(Option<Man>, Fate)], is_first_shelling: bool) {
    let is_killed = |figure: Entity| {
        struck.iter().any(|(man, fate)| *fate == Fate::Killed && man.is_some_and(|man| man.entity == figure))
    };
    let leaders = troop.officers.iter().take(2).filter(|(figure, _)| is_killed(*figure)).count();
    let lost = (leaders + usize::from(is_first_shelling)).min(troop.points.count);
    if lost > 0 {
        let causes = [(is_first_shelling, "its first hit from a gun"), (leaders > 0, "a leader's death")];
        let deed = format!("lost {} to {}", counted(lost, "point"), listed(those_that_hold(causes)));
        hand.tell(Rule::CommandDice.deed(troop, deed));
        hand.change(troop.entity, move |points: &mut Points| points.count = points.count.saturating_sub(lost));
    }
}

fn record(hand: &mut Hand, troop: &Troop, struck: &[(Option<Man>, Fate)]) {
    let mut tally = troop.tally.clone();
    for (man, fate) in struck {
        match (fate, man) {
            (Fate::Killed, _) => tally.killed += 1,
            (Fate::Wounded, _) => tally.wounded += 1,
            (Fate::Captured, _) => tally.captured += 1,
            (Fate::Missing, Some(man)) if !man.is_leader => {
                tally.missing.push(troop.company_of(man.entity));
                tally.missing_origins.push(troop.origin_of(man));
            }
            (Fate::Missing, _) => tally.given_up += 1,
            (Fate::Unhorsed, _) => {}
        }
    }
    hand.commands.entity(troop.entity).insert(tally);
    let (hits, has_lost_leader) = (struck.len(), struck.iter().any(|(man, _)| man.is_some_and(|man| man.is_leader)));
    hand.change(troop.entity, move |turn: &mut ThisTurn| {
        turn.immediate_casualties += hits;
        turn.has_lost_leader |= has_lost_leader;
    });
}

/// "Rifles lost 1 killed and 2 wounded, including Captain; 17 left."
fn account(troop: &Troop, struck: &[(Option<Man>, Fate)], left: usize, was_capped: bool) -> String {
    let count = |sought: Fate| struck.iter().filter(|(_, fate)| *fate == sought).count();
    let fates = [
        (Fate::Killed, "killed"),
        (Fate::Wounded, "wounded"),
        (Fate::Missing, "missing"),
        (Fate::Captured, "captured"),
    ];
    let parts = fates.map(|(fate, word)| (count(fate), format!("{} {word}", count(fate))));
    let parts = parts
        .into_iter()
        .chain([(count(Fate::Unhorsed), counted(count(Fate::Unhorsed), "horse"))])
        .filter(|(count, _)| *count > 0);
    let is_struck = |figure: &Entity| struck.iter().any(|(man, _)| man.is_some_and(|man| man.entity == *figure));
    let struck_officers = troop.officers.iter().filter(|(figure, _)| is_struck(figure));
    let names: Vec<&String> = struck_officers.map(|(_, officer)| &officer.name).collect();
    let leaders = match names.len() {
        0 => String::new(),
        all if all == struck.len() => format!(" ({})", listed(names)),
        _ => format!(", including {}", listed(names)),
    };
    let cap = if was_capped { ", the most that irregulars can" } else { "" };
    let left = if left == 0 { "nobody is".into() } else { left.to_string() };
    format!("{} lost {}{leaders}{cap}; {left} left.", troop.name, listed(parts.map(|(_, part)| part)))
}
