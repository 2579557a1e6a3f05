//! Hits: whom they strike, and whether he is killed, wounded, missing or captured.

use adelante_tabletop::placing::closing_up::close_up;
use adelante_tabletop::sequence::Activity;
use adelante_tabletop::special::waiting::Attacked;

use super::command::leaders::{Commander, TOP_LEADERS};
use super::morale::MoraleTest;
use super::morale::withdrawal::Flight;
use super::prelude::*;
use crate::charts::Casualties;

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
    pub fn new(unit: UnitId, count: usize, attack: Attack) -> Self {
        Self { unit, count, chosen: Vec::new(), attack, flight: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Killed,
    Wounded,
    Missing,
    Captured,
    /// His horse is hit. He retires, and is not a casualty.
    Unhorsed,
}

/// What came of one hit, and each die that was rolled for it.
pub struct Casualty {
    /// A hit on a gun's team strikes no figure.
    pub man: Option<Man>,
    pub fate: Fate,
    pub horse_roll: Option<Roll>,
    pub leader_roll: Option<Roll>,
    pub lot: Option<Roll>,
    pub fate_roll: Option<Roll>,
}

impl Casualty {
    pub fn is_of(&self, man: &Man) -> bool {
        self.man.is_some_and(|struck| struck.entity == man.entity)
    }
}

/// What each face of the die for a man's fate means.
pub struct FateFaces<'a> {
    pub chart: &'a Casualties,
    pub is_melee: bool,
}

/// A lot is a die with a face for each figure. The leaders have the last.
pub struct LotFaces {
    pub men: u8,
    pub sides: u8,
}

pub struct CasualtiesTaken<'a> {
    pub unit: &'a Body,
    pub casualties: &'a [Casualty],
    pub leaders: &'a [Commander<'a>],
    pub left: usize,
    /// Whether it would have lost more, but for being irregular.
    pub was_capped: bool,
    pub is_melee: bool,
}

pub struct Shocked {
    pub unit: UnitId,
    pub points: usize,
    pub is_first_shelling: bool,
    pub has_lost_leader: bool,
}

pub fn plugin(world: &mut World) {
    world.add_observer(take_hits);
}

/// The most hits that a unit takes at a time, if there is a limit.
pub fn hit_cap(charts: &Charts, profiles: &Profiles, unit: &Body) -> Option<usize> {
    profiles.has(unit, Trait::Irregular).then_some(charts.casualties.irregular_cap.into())
}

fn take_hits(
    hit: On<Hit>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    leaders: Leaders,
    points: PerUnit<Points>,
    tallies: PerUnit<Tally>,
    shelled: Marked<HasBeenShelled>,
    mut commands: RuleCommands,
) {
    let unit = table.unit(hit.unit);
    let attack = hit.attack;
    let turn = table.turn();
    commands.trigger(Attacked::by_fire(unit.id));
    commands.change(unit.entity, move |AttackedBy(attacks): &mut AttackedBy| {
        attacks.retain(|(attacker, _)| *attacker != attack.by);
        attacks.push((attack.by, turn));
    });

    let count = hit.count.min(hit_cap(&charts, &profiles, unit).unwrap_or(usize::MAX));
    let mut left = unit.men.clone();
    let mut casualties = Vec::new();
    while casualties.len() < count && !left.is_empty() {
        let chosen = hit.chosen.get(casualties.len()).copied();
        let fates = FateFaces { chart: &charts.casualties, is_melee: attack.is_melee };
        let casualty = strike(&profiles, unit, &left, chosen, fates, &mut commands);
        left.retain(|man| !casualty.is_of(man));
        casualties.push(casualty);
    }
    if casualties.is_empty() {
        return;
    }
    let unit_leaders = leaders.of(unit);
    commands.log(&CasualtiesTaken {
        unit,
        casualties: &casualties,
        leaders: &unit_leaders,
        left: left.len(),
        was_capped: hit.count > count,
        is_melee: attack.is_melee,
    });
    record(&leaders, unit, tallies.of(unit).clone(), &casualties, &mut commands);

    let is_first_shelling = !attack.is_melee && table.unit(attack.by).arm == Arm::Gun && !shelled.includes(unit);
    if is_first_shelling {
        commands.entity(unit.entity).insert(HasBeenShelled);
    }
    if !left.is_empty() {
        shock(unit, points.of(unit), top_leaders_killed(&unit_leaders, &casualties), is_first_shelling, &mut commands);
    } else if unit.piece.is_none() {
        unit.take_off_table(&mut commands, Gone::Lost);
    }

    for man in casualties.iter().filter_map(|casualty| casualty.man) {
        commands.entity(man.entity).despawn();
    }
    close_up(&table, unit, &Vec::from_iter(&left), &mut commands);
    commands.trigger(Activity);
    commands.trigger(MoraleTest { unit: unit.id, hits: casualties.len(), attack, flight: hit.flight });
}

/// Rolls for one hit among the men who are `left`.
fn strike(
    profiles: &Profiles,
    unit: &Body,
    left: &[Man],
    chosen: Option<Entity>,
    fates: FateFaces,
    commands: &mut RuleCommands,
) -> Casualty {
    let chart = fates.chart;
    let mut casualty =
        Casualty { man: None, fate: Fate::Unhorsed, horse_roll: None, leader_roll: None, lot: None, fate_roll: None };
    if !profiles.is_afoot(unit) {
        casualty.horse_roll = Some(commands.roll(unit.id, Throw::new("Horse", 1, D6).at_most(chart.horse_hit, "hit")));
    }
    let is_horse_hit = casualty.horse_roll.as_ref().is_some_and(Roll::succeeded);
    if is_horse_hit && profiles.is_hitched(unit) {
        return casualty;
    }

    casualty.man = left.iter().copied().find(|man| Some(man.entity) == chosen);
    if casualty.man.is_none() {
        pick_victim(chart, unit, left, &mut casualty, commands);
    }
    if !is_horse_hit {
        let roll =
            commands.roll(unit.id, Throw::new("Fate", 1, D6).staking(Purpose::Survival, Hope::High).needing(&fates));
        casualty.fate = match roll.face() {
            face if face <= chart.killed => Fate::Killed,
            face if face <= chart.wounded => Fate::Wounded,
            _ if fates.is_melee => Fate::Captured,
            _ => Fate::Missing,
        };
        casualty.fate_roll = Some(roll);
    }
    casualty
}

/// A figure is picked by lot. Leaders in front take a hit on a six first, and those behind are hit last.
fn pick_victim(chart: &Casualties, unit: &Body, left: &[Man], casualty: &mut Casualty, commands: &mut RuleCommands) {
    let (leaders, men): (Vec<Man>, Vec<Man>) = left.iter().copied().partition(|man| man.is_leader);
    if unit.post == Post::Front && !leaders.is_empty() && !men.is_empty() {
        casualty.leader_roll = Some(commands.roll(
            unit.id,
            Throw::new("Leader in front", 1, D6).at_least(chart.leader_hit_from, "hit").dreaded(Purpose::Survival),
        ));
    }
    let candidates: &[Man] = if casualty.leader_roll.as_ref().is_some_and(Roll::succeeded) {
        &leaders
    } else if unit.post == Post::Rear && !men.is_empty() {
        &men
    } else {
        left
    };

    let faces =
        LotFaces { men: candidates.iter().filter(|man| !man.is_leader).count() as u8, sides: candidates.len() as u8 };
    let label = match faces.men {
        0 => "Lot among the leaders",
        men if men == faces.sides => "Lot among the men",
        _ => "Lot for who is hit",
    };
    let lot =
        commands.roll(unit.id, Throw::new(label, 1, faces.sides).counting(faces.men + 1..=faces.sides).needing(&faces));
    casualty.man = Some(candidates[usize::from(lot.face()) - 1]);
    casualty.lot = Some(lot);
}

fn top_leaders_killed(leaders: &[Commander], casualties: &[Casualty]) -> usize {
    let is_killed = |man: &Man| casualties.iter().any(|casualty| casualty.fate == Fate::Killed && casualty.is_of(man));
    leaders.iter().take(TOP_LEADERS).filter(|leader| is_killed(leader.man)).count()
}

/// A unit loses a point at once for each of its two best leaders who is killed, and for its first hit from a gun.
fn shock(unit: &Body, held: &Points, leaders_killed: usize, is_first_shelling: bool, commands: &mut RuleCommands) {
    let points = (leaders_killed + usize::from(is_first_shelling)).min(held.count);
    if points > 0 {
        commands.log(&Shocked { unit: unit.id, points, is_first_shelling, has_lost_leader: leaders_killed > 0 });
        commands.change(unit.entity, move |held: &mut Points| held.count = held.count.saturating_sub(points));
    }
}

fn record(leaders: &Leaders, unit: &Body, mut tally: Tally, casualties: &[Casualty], commands: &mut RuleCommands) {
    for casualty in casualties {
        match casualty.fate {
            Fate::Killed => tally.killed += 1,
            Fate::Wounded => tally.wounded += 1,
            Fate::Captured => tally.captured += 1,
            Fate::Missing
                if let Some(man) = &casualty.man
                    && !man.is_leader =>
            {
                tally.missing.push(leaders.company_of(man));
                tally.missing_origins.push(unit.origin_of(man));
            }
            Fate::Missing => tally.given_up += 1,
            Fate::Unhorsed => {}
        }
    }
    commands.entity(unit.entity).insert(tally);

    let hits = casualties.len();
    let has_lost_leader = casualties.iter().filter_map(|casualty| casualty.man).any(|man| man.is_leader);
    commands.change(unit.entity, move |turn: &mut ThisTurn| {
        turn.immediate_casualties += hits;
        turn.has_lost_leader |= has_lost_leader;
    });
}
