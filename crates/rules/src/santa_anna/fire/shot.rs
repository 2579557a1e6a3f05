//! Firing at a unit, with small arms, canister or roundshot.

use adelante_engine::{Distribution, Threat, chance};

use super::canister::{Caught, Spread};
use super::lie::{cover_of, depth, is_enfiladed, ranks_in_line, shelter, wedges};
use super::sum::{With, pool, roundshot_rolls};
use crate::santa_anna::casualties::{Attack, Hit};
use crate::santa_anna::charts::Weapon;
use crate::santa_anna::fraction::Fraction;
use crate::santa_anna::morale;
use crate::santa_anna::pool::Pool;
use crate::santa_anna::prelude::*;
use crate::santa_anna::sequence::Yielded;
use crate::santa_anna::table::SMOKE;
use crate::tabletop::aim::{Aim, Arms, firing_ranks};
use crate::tabletop::cover::Cover;
use crate::tabletop::marks::shot_tag;
use crate::tabletop::quarry::Quarry;

pub fn plugin(world: &mut World) {
    world.add_observer(fire);
}

/// As far as a unit can fire. A shaken one fires only to medium range.
fn reach(table: &Table, troop: &Troop, weapon: &Weapon) -> Inches {
    let bands = table.charts.fire.bands;
    let last = weapon.dice.iter().rposition(|dice| *dice != Fraction::ZERO).map_or(0.0, |band| bands[band]);
    let reach = if weapon.carries_further { table.ground.size.length().max(last) } else { last };
    if troop.nerve() > Nerve::Steady { reach.min(bands[1]) } else { reach }
}

/// Leaders direct the fire, and add no dice to it.
pub fn arms(table: &Table, troop: &Troop) -> Arms<()> {
    let (chart, reach) = (&table.charts.fire, troop.weapon().map_or(0.0, |weapon| reach(table, troop, weapon)));
    let men = firing_ranks(troop).filter(|man| !man.is_leader && troop.piece.is_none());
    let shooters = troop.piece.iter().chain(men).map(|man| (man.base, reach, ())).collect();
    Arms { shooters, half_arc: Some(chart.arc), to_a_face: chart.figures_a_face.into() }
}

/// A unit's arc, divided into the range bands that it can use.
pub fn range_bands(table: &Table, troop: &Troop) -> Vec<Mark> {
    let Some((weapon, pose)) = troop.weapon().zip(troop.pose).filter(|_| super::is_armed(troop) && troop.is_present())
    else {
        return Vec::new();
    };
    let (arms, reach) = (arms(table, troop), reach(table, troop, weapon));
    let bands = table.charts.fire.bands.into_iter().zip(weapon.dice).filter(|(limit, _)| within(*limit, reach));
    let marks = bands.flat_map(|(limit, dice)| {
        let at = pose.at + pose.facing.turned(20.0).vector() * limit;
        let tag = table.ground.bounds().contains(at).then(|| Mark::Tag(at, format!("to {}: × {dice}", inches(limit))));
        arms.field_of_fire(&table.ground, troop, limit).into_iter().chain(tag)
    });
    marks.collect()
}

fn why_not(table: &Table, firer: &Troop, target: &Troop) -> Option<String> {
    let near = table.charts.fire.self_defence_near;
    let is_a_threat = || {
        firer.is_within(near, target)
            || firer.attacked_by.iter().any(|(unit, turn)| *unit == target.id && turn + 1 >= table.turn)
    };
    match firer.nerve() {
        _ if target.side == firer.side => Some("That is your own side.".into()),
        _ if !target.is_present() => Some("Nobody is there to shoot.".into()),
        Nerve::Steady => None,
        _ if is_a_threat() => None,
        _ => Some(format!(
            "Shaken troops fire only in self-defence: within {}, or at someone who has just attacked them.",
            inches(near)
        )),
    }
}

/// An empty weapon is a threat too, since one point reloads it.
pub fn threats(table: &Table, unit: UnitId, bases: &[Base]) -> Option<Vec<Threat>> {
    let mut target = table.troops.get(unit.0 as usize)?.clone();
    target.body = target.standing_on(&table.ground, bases)?;
    let quarry = Quarry::standing(table, &target)?;
    let can_fire = |firer: &&Troop| {
        super::is_armed(firer) && firer.nerve() < Nerve::Broken && why_not(table, firer, &target).is_none()
    };
    let firers = table.enemies_of(target.side).filter(can_fire);
    Some(firers.filter_map(|firer| Aim::new(table, firer, &quarry, arms(table, firer)).threat()).collect())
}

pub fn offer(table: &Table, firer: &Troop) -> Vec<Choice> {
    let arms = arms(table, firer);
    let has_shot = |target: &&Troop| {
        let can_hit = |quarry: Quarry| Aim::new(table, firer, &quarry, arms.clone()).is_possible();
        why_not(table, firer, target).is_none() && Quarry::standing(table, target).is_some_and(can_hit)
    };
    let targets: Vec<UnitId> = table.enemies_of(firer.side).filter(has_shot).map(|target| target.id).collect();
    let fire = Action::Fire.choice(
        firer.subject(),
        Gesture::Attack,
        "Fire",
        "One point. It must then reload, and its go is over.",
    );
    let help = "Half the dice, but a roll for every four ranks in its path, and no spread.";
    let roundshot = firer.piece.map(|_| Action::Roundshot.button(firer.subject(), "Fire roundshot", help));
    let choices = std::iter::once(fire).chain(roundshot).filter(|_| !targets.is_empty());
    choices.map(|choice| choice.asking("Target", FieldKind::Unit(targets.clone()))).collect()
}

pub fn marksmanship(firer: &Troop) -> With {
    let grades = [(Trait::Superior, With::Superior), (Trait::Inferior, With::Inferior), (Trait::Unfit, With::Unfit)];
    grades.into_iter().find(|(grade, _)| firer.has(*grade)).map_or(With::Average, |(_, with)| with)
}

/// The multipliers that come from the firer alone.
pub fn firers_facts(table: &Table, firer: &Troop) -> Vec<With> {
    let facts = [
        (true, marksmanship(firer)),
        (firer.is.aimed, With::Aimed),
        (!firer.is.has_fired, With::FirstVolley),
        (table.turn <= table.charts.fire.dark_turns.into() || table.is_in_area(SMOKE, firer), With::Obscured),
        (firer.arm() == Arm::Horse, With::Mounted),
        (firer.has(Trait::AmmoDepleted), With::AmmoDepleted),
        (firer.is.disordered, With::Disordered),
        (firer.is.wavering, With::Wavering),
        (firer.is.broken, With::Broken),
    ];
    facts.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact).collect()
}

fn targets_facts(table: &Table, firer: &Troop, target: &Troop, is_in_contact: bool) -> impl Iterator<Item = With> {
    let (chart, from) = (&table.charts.fire, firer.centre());
    let own_cover = Quarry::standing(table, firer).map(|own| cover_of(table, &own, target.centre()));
    let is_spread = |formation| target.formation == formation && target.house.is_none();
    let facts = [
        (matches!(own_cover, Some(Cover::Wall(_) | Cover::House)), With::Rested),
        (is_enfiladed(table, target, from), With::Enfilade),
        (depth(target) > chart.massed_over.into(), With::Massed),
        (table.is_in_area(SMOKE, target), With::Obscured),
        (is_spread(Formation::Open), With::OpenOrder),
        (is_spread(Formation::Skirmish), With::SkirmishOrder),
        (target.is.prone, With::Prone),
        (!within(target.this_turn.travelled, chart.fast_over) && !is_in_contact, With::FastTarget),
    ];
    facts.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact).chain(shelter(table, target, from).multiplier())
}

pub fn check_order(table: &Table, firer: &Troop, order: &Order, is_roundshot: bool) -> Ruling {
    let (preview, volley) = measure(table, firer, table.named_in(order)?, is_roundshot, false)?;
    Ok(Checked::new(preview).then(Spent(firer.id, 1)).then(volley).then(Yielded::Stop))
}

#[derive(Event)]
pub struct Volley {
    firer: UnitId,
    target: UnitId,
    /// "fired canister at Rifles, 27″".
    deed: String,
    pool: Pool,
    rolls: usize,
    bystanders: Vec<Caught>,
    lines: Vec<Segment>,
    /// The wedges, corridor or ranks, to draw again once the shot is fired.
    geometry: Vec<Mark>,
    is_roundshot: bool,
    is_in_contact: bool,
}

/// Guns fire canister as far as it reaches, and roundshot beyond that or when they are told to.
pub fn measure(
    table: &Table,
    firer: &Troop,
    target: &Troop,
    wants_roundshot: bool,
    is_in_contact: bool,
) -> Result<(Preview, Volley), Refusal> {
    if let Some(reason) = why_not(table, firer, target) {
        return Err(reason.into());
    }
    let (chart, weapon) = (&table.charts.fire, firer.weapon().ok_or("It has nothing to fire.")?);
    let quarry = Quarry::standing(table, target).ok_or("It is not on the table.")?;
    let shots = Aim::new(table, firer, &quarry, arms(table, firer)).lines()?;
    let nearest = *least(&shots, |shot| shot.range).unwrap_or(&shots[0]);
    let is_roundshot = weapon.gun.is_some() && (wants_roundshot || !within(nearest.range, chart.canister_range));
    let mut facts = firers_facts(table, firer);
    facts.extend(targets_facts(table, firer, target, is_in_contact).chain(is_roundshot.then_some(With::Roundshot)));
    let pool = pool(chart, weapon, shots.iter().map(|shot| shot.range), &facts);
    if pool.is_empty() {
        return Err("At that range it has no dice.".into());
    }

    let load = weapon.gun.map_or("", |_| if is_roundshot { " roundshot" } else { " canister" });
    let mut preview = Preview::new(format!("Fire{load} at {}", target.name));
    preview.line("Range", inches(nearest.range), Rule::Weapons.key());
    if firer.piece.is_none() {
        preview.line(
            "Men with a clear shot",
            format!("{} of {}", shots.len(), firer.rank_and_file().count()),
            Rule::Fire.key(),
        );
    }
    // After the shot, an arc that the firer was not in is only clutter.
    let wedges = wedges(table, target, firer.centre());
    let (mut geometry, mut rolls, mut bystanders) = (Vec::new(), 1, Vec::new());
    if facts.contains(&With::Enfilade) { &mut geometry } else { &mut preview.marks }.extend(wedges);
    let mut lines: Vec<Segment> = shots.iter().map(|shot| shot.line).collect();
    if let Some((line, ranks)) = ranks_in_line(target, nearest.line.from).filter(|_| is_roundshot) {
        (rolls, lines) = (roundshot_rolls(chart, ranks.len()), vec![line]);
        preview.line(
            format!("Through {}", counted(ranks.len(), "rank")),
            counted(rolls, "roll"),
            Rule::Roundshot.key(),
        );
        geometry.extend(ranks.iter().map(|base| Mark::Circle {
            centre: base.at(),
            radius: base.size.radius() + 0.1,
            tone: Tone::Danger,
        }));
        geometry.push(Mark::Tag(line.to, format!("{}: {}", counted(ranks.len(), "rank"), counted(rolls, "roll"))));
    } else if weapon.gun.is_some() && !is_roundshot {
        let spread = Spread::of(table, firer, target, nearest.line);
        spread.explain(table, firer.side, &mut preview);
        geometry.extend(spread.marks());
        bystanders = spread.caught;
    }
    let chances = (1..rolls).fold(pool.chances(), |so_far, _| chance::added(&so_far, &pool.chances()));
    morale::foretell(table, firer, target, &chances, &mut preview);
    pool.explain(&mut preview, Rule::Multipliers);
    let any_hit = chance::at_least(&chances, 1);
    preview.odds = Some(Odds::new("At least one hit", any_hit));
    preview.distribution = Some(Distribution { noun: "hit", chances });
    preview.marks.extend(geometry.iter().cloned().chain(lines.iter().copied().map(Mark::Shot)));
    preview.marks.push(shot_tag(nearest.line, nearest.range, any_hit));
    let deed = format!("fired{load} at {} ({})", target.name, inches(nearest.range));
    Ok((
        preview,
        Volley {
            firer: firer.id,
            target: target.id,
            deed,
            pool,
            rolls,
            bystanders,
            lines,
            geometry,
            is_roundshot,
            is_in_contact,
        },
    ))
}

fn fire(volley: On<Volley>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let firer = table.troop(volley.firer);
    let (hits, rolls): (Vec<usize>, Vec<Roll>) = (0..volley.rolls).map(|_| volley.pool.roll(&mut hand)).unzip();
    let hits: usize = hits.into_iter().sum();
    let result = if hits == 0 { "no hits".into() } else { counted(hits, "hit") };
    let expected = adelante_engine::chance::mean(&volley.pool.chances()) * volley.rolls as f64;
    let fired = Happening::Fired { unit: firer.id, lines: volley.lines.clone(), hits: hits as u32, expected };
    hand.tell(Rule::Fire.deed(firer, format!("{}: {result}", volley.deed)).rolling(rolls).showing(fired));
    super::discharge(&mut hand, firer);

    let (struck, rolls): (Vec<bool>, Vec<Roll>) =
        volley.bystanders.iter().map(|caught| caught.pool.roll(&mut hand)).map(|(hits, roll)| (hits > 0, roll)).unzip();
    let struck: Vec<&Caught> =
        volley.bystanders.iter().zip(struck).filter(|(_, is_hit)| *is_hit).map(|(caught, _)| caught).collect();
    let (rule, text) = match firer.piece {
        None => (Rule::Enfilade, "The volley raked the ranks from end to end.".into()),
        Some(_) if volley.is_roundshot => {
            (Rule::Roundshot, format!("The ball's path gave {}.", counted(volley.rolls, "roll")))
        }
        Some(_) if volley.bystanders.is_empty() => (Rule::Canister, "Its spread caught nobody else.".into()),
        Some(_) => (
            Rule::Canister,
            format!(
                "Its spread caught {}, and hit {}.",
                counted(volley.bystanders.len(), "loose figure"),
                struck.len()
            ),
        ),
    };
    if !volley.geometry.is_empty() {
        hand.tell(rule.says(text).by(firer.side).rolling(rolls).showing(Happening::Measured(volley.geometry.clone())));
    }
    let attack = Attack {
        by: firer.id,
        from: morale::danger_point(&table, firer, table.troop(volley.target)),
        is_melee: false,
        is_in_contact: volley.is_in_contact,
    };
    hand.commands.trigger(Hit { unit: volley.target, count: hits, chosen: Vec::new(), attack, flight: None });
    for troop in &table.troops {
        let chosen: Vec<Entity> =
            struck.iter().filter(|caught| caught.unit == troop.id).map(|caught| caught.man.entity).collect();
        if !chosen.is_empty() {
            hand.commands.trigger(Hit {
                unit: troop.id,
                count: chosen.len(),
                chosen,
                attack: Attack { is_in_contact: false, ..attack },
                flight: None,
            });
        }
    }
}
