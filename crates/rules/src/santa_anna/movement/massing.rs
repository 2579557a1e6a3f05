//! Forming a massed formation: one unit falls in on another, as a company of it.

use std::sync::Arc;

use adelante_engine::components::MemberOf;

use super::drill::for_a_point;
use super::joining::{JOINING_REACH, are_together};
use crate::santa_anna::muster::{formations, fresh};
use crate::santa_anna::prelude::*;
use crate::tabletop::catalogue::MAX_FIGURES;
use crate::tabletop::placing::{Placing, Relocated, Stance, stand};

/// The traits that bear on a unit all through a battle, as against how it began.
const LASTING: [Trait; 7] = [
    Trait::Superior,
    Trait::Inferior,
    Trait::Unfit,
    Trait::Irregular,
    Trait::Ladders,
    Trait::AmmoDepleted,
    Trait::Handicapped,
];

#[derive(Event)]
struct Massed {
    host: UnitId,
    other: UnitId,
}

pub fn plugin(world: &mut World) {
    world.add_observer(mass);
}

impl Troop {
    /// The formations that it may take. A mass keeps to close order.
    pub fn formations(&self) -> Vec<Formation> {
        let is_massed = self.is_massed();
        formations(self.arm()).iter().copied().filter(|shape| !is_massed || shape.is_close_order()).collect()
    }
}

fn is_ready(troop: &Troop) -> bool {
    let is_free = !troop.is.prone && !troop.is.rallying && troop.house.is_none() && troop.nerve() == Nerve::Steady;
    is_free && troop.is_present() && troop.is_body_of_men() && !troop.is_only_leaders()
}

/// A mass has one class and one weapon, so its companies must match.
fn are_alike(one: &Troop, other: &Troop) -> bool {
    (one.arm(), one.is.dismounted) == (other.arm(), other.is.dismounted)
        && one.profile.class.0 == other.profile.class.0
        && one.weapon().map(|weapon| &weapon.name) == other.weapon().map(|weapon| &weapon.name)
        && LASTING.into_iter().all(|quality| one.has(quality) == other.has(quality))
}

fn why_not(table: &Table, host: &Troop, other: &Troop) -> Option<String> {
    Some(match () {
        _ if other.side != host.side || other.id == host.id => "Pick another of your own units.".into(),
        _ if !is_ready(host) || !is_ready(other) => "Only foot or horse that stands in good order can mass.".into(),
        _ if !host.formation.is_close_order() => "It must first form line, column or square.".into(),
        _ if !are_alike(host, other) => "Only troops of the same arm, class, weapon and traits can mass.".into(),
        _ if other.is_massed() || other.is.has_colours => {
            "A mass, or a unit with colours, does not fall in: others form on it.".into()
        }
        _ if host.men.len() + other.men.len() > MAX_FIGURES as usize => {
            format!("A mass has at most {MAX_FIGURES} figures.")
        }
        _ if !are_together(table, host, other) => {
            format!("They must be within {}, with no tall wall between them.", inches(JOINING_REACH))
        }
        _ => return None,
    })
}

pub fn offer(table: &Table, host: &Troop) -> Option<Choice> {
    let willing = table.army(host.side).filter(|other| why_not(table, host, other).is_none());
    let units: Vec<UnitId> = willing.map(|other| other.id).collect();
    let help = "The other unit falls in as a company. They have one rating now, and pool their dice from next turn.";
    (!units.is_empty())
        .then(|| Action::Mass.button(host.subject(), "Mass with a unit", help).asking("Unit", FieldKind::Unit(units)))
}

/// The other unit's figures, numbered on from the host's.
fn newcomers(host: &Troop, other: &Troop) -> Vec<Man> {
    host.fresh_numbers().zip(&other.men).map(|(number, man)| Man { number, ..*man }).collect()
}

/// Both units in the host's formation, on the host's front.
fn drawn_up(table: &Table, host: &Troop, other: &Troop) -> Result<Placing, Refusal> {
    let mut whole = host.body.clone();
    whole.men.extend(newcomers(host, other));
    whole.men.sort_by_key(|man| (man.is_leader, man.number));
    let (mut vacated, mut emptied) = (Board::<Troop>::clone(table), other.clone());
    emptied.body.men.clear();
    vacated.troops.suppose(emptied);
    let front = host.pose.ok_or("It is not on the table.")?;
    stand(&vacated, &whole, &Stance { trail: host.trail.clone(), ..Stance::at(front, host.formation) })
}

pub fn check(table: &Table, host: &Troop, order: &Order) -> Ruling {
    let other = table.named_in(order)?;
    if let Some(reason) = why_not(table, host, other) {
        return Err(reason.into());
    }
    let placing = drawn_up(table, host, other)?;
    let words = [format!("mass with {}", other.name), format!("massed with {}", other.name)];
    let mut checked = for_a_point(host, (&words[0], &words[1]), Rule::Massed);
    checked.preview.marks.push(placing.ghost());
    let forfeit = || Odds::new(format!("{} gives up {}", other.name, counted(other.points.count, "point")), 1.0);
    checked.preview.risks.extend((other.points.count > 0).then(forfeit));
    Ok(checked.then(Massed { host: host.id, other: other.id }).then(Relocated(placing)))
}

/// Lists a unit as one of a mass's companies.
fn enrol(mass: &mut Establishment, troop: &Troop) -> Company {
    let company = Company(mass.companies.len());
    let posts: usize = troop.profile.posts.iter().map(|(_, posts)| posts).sum();
    mass.companies.push(troop.name.clone());
    mass.origins.push((company, troop.id));
    mass.posts.push((Some(company), posts.min(2)));
    company
}

/// The mass has the losses of both, and has marched and fired as much as either.
fn joint_turn(one: &ThisTurn, other: &ThisTurn) -> ThisTurn {
    ThisTurn {
        shots: one.shots.max(other.shots),
        marched: one.marched.max(other.marched),
        travelled: one.travelled.max(other.travelled),
        immediate_casualties: one.immediate_casualties + other.immediate_casualties,
        has_lost_leader: one.has_lost_leader || other.has_lost_leader,
        withdrew_for: one.withdrew_for.max(other.withdrew_for),
        fought: one.fought.iter().chain(&other.fought).copied().collect(),
    }
}

/// The other unit stays in the lists with no men, to be itself again if it leaves.
fn mass(massed: On<Massed>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (host, other) = (table.troop(massed.host), table.troop(massed.other));
    let (mut whole, mut tally) = (Establishment::clone(&host.profile), host.tally.clone());
    if whole.companies.is_empty() {
        whole.posts.clear();
        let own = enrol(&mut whole, host);
        tally.missing.fill(Some(own));
        host.men.iter().for_each(|man| _ = hand.commands.entity(man.entity).insert(own));
    }
    let company = enrol(&mut whole, other);
    whole.full_strength += other.profile.full_strength;
    tally.killed += other.tally.killed;
    tally.wounded += other.tally.wounded;
    tally.captured += other.tally.captured;
    tally.given_up += other.tally.given_up;
    tally.missing.extend(other.tally.missing.iter().map(|_| Some(company)));
    tally.missing_origins.extend(&other.tally.missing_origins);

    other.merge_into(&mut hand.commands, host);
    for man in newcomers(host, other) {
        hand.commands.entity(man.entity).insert((MemberOf(host.entity), man.figure(), company));
    }
    let emptied = Establishment { full_strength: 0, ..Establishment::clone(&other.profile) };
    let mut shell = hand.commands.entity(other.entity);
    shell.insert(fresh(emptied, 0)).remove::<(Trail, Aimed, Unloaded, HasFired, HasBeenShelled)>();
    shell.remove::<(Dismounted, WonMelee, Dismayed)>();

    let attackers = AttackedBy(host.attacked_by.iter().chain(&other.attacked_by).copied().collect());
    let (is, mut unit) = (other.is, hand.commands.entity(host.entity));
    unit.insert((Profile(Arc::new(whole)), Corporals(host.corporals + other.corporals), tally, attackers));
    unit.insert(joint_turn(&host.this_turn, &other.this_turn)).remove::<Aimed>();
    unit.insert_if(Unloaded, || is.unloaded).insert_if(HasFired, || is.has_fired);
    unit.insert_if(HasBeenShelled, || is.has_been_shelled).insert_if(WonMelee, || is.has_won_melee);
    other.dismayed.into_iter().for_each(|dismayed| _ = unit.insert(dismayed));
}
