//! Losses: casualty cards, the removal of figures, and the wrecking of guns and vehicles.

use adelante_engine::{Card, Deck, LossCause, Rank, Stream};
use adelante_tabletop::components::{Limbered, Wrecked};
use adelante_tabletop::placing::closing_up::close_up;
use adelante_tabletop::sequence::Activity;
use adelante_tabletop::special::waiting::Attacked;

use super::prelude::*;
use super::troop::{leave_table, with_tow};

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct CasualtyDeck(Deck);

/// What men or machines are lost to, and the rule that says so.
#[derive(Clone, Copy)]
pub struct Harm {
    pub rule: Rule,
    pub cause: LossCause,
}

impl Harm {
    pub const VOLLEY: Self = Self { rule: Rule::Casualties, cause: LossCause::Fire };
    pub const COUNTER_BATTERY: Self = Self { rule: Rule::Armour, cause: LossCause::Fire };
    pub const SHELLING: Self = Self { rule: Rule::Shelling, cause: LossCause::Fire };
    pub const BLAST: Self = Self { rule: Rule::Blasts, cause: LossCause::Blast };
    pub const EXPLODING_VEHICLE: Self = Self { rule: Rule::Damage, cause: LossCause::Blast };
    pub const MOLOTOV: Self = Self { rule: Rule::Molotovs, cause: LossCause::Blast };
    pub const DUELS: Self = Self { rule: Rule::Duels, cause: LossCause::Melee };
    pub const FALLING_BRIDGE: Self = Self { rule: Rule::WeakBridges, cause: LossCause::Accident };
}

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
    pub harm: Harm,
    pub roll: Option<Roll>,
    pub cards: Vec<CasualtyCard>,
    /// Where they fell, if that is not where they stood.
    pub fell_at: Vec<Point>,
}

pub struct CasualtyCard {
    pub card: Card,
    pub struck_leader: bool,
}

impl Losses {
    pub fn of<'a>(unit: &Body, men: impl IntoIterator<Item = &'a Man>, harm: Harm) -> Self {
        let men = men.into_iter().map(|man| man.entity).collect();
        Self { unit: unit.id, men, harm, roll: None, cards: Vec::new(), fell_at: Vec::new() }
    }
}

pub struct MenLost<'a> {
    pub unit: &'a Body,
    pub fallen: &'a [&'a Man],
    pub losses: &'a Losses,
}

pub struct MolotovsLost {
    pub unit: UnitId,
    pub count: usize,
}

/// Everyone aboard a vehicle is killed, the crew of a towed gun too. The gun is left where it stands.
#[derive(Event)]
pub struct CrewKilled {
    pub vehicle: UnitId,
    pub harm: Harm,
}

/// A gun or a vehicle is destroyed.
#[derive(Event)]
pub struct Destroyed {
    pub unit: UnitId,
    pub harm: Harm,
}

/// Whoever is left of a unit takes no more part, and counts as lost.
#[derive(Event)]
pub struct Disbanded {
    pub unit: UnitId,
    pub rule: Rule,
}

pub struct LeftTheBattle<'a> {
    pub unit: &'a Body,
    pub rule: Rule,
}

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<CasualtyDeck>("casualty-deck");
    world.init_resource::<CasualtyDeck>();
    world.add_observer(draw_casualties);
    world.add_observer(remove_men);
    world.add_observer(kill_crew);
    world.add_observer(wreck);
    world.add_observer(disband);
}

/// An ace strikes the leader. Men step up to fill gaps, so other hits come off the rear.
fn draw_casualties(hits: On<Hits>, table: Table, mut deck: ResMut<CasualtyDeck>, mut commands: RuleCommands) {
    let unit = table.unit(hits.unit);
    let mut left = unit.men.clone();
    let mut losses = Losses::of(unit, [], Harm::VOLLEY);
    for _ in 0..hits.count.min(left.len()) {
        let card = commands.draw(unit.id, "Casualty card", &mut deck.0, Stream::Open);
        let struck = left.iter().rposition(|man| man.is_leader == (card.rank == Rank::Ace));
        let man = left.remove(struck.unwrap_or(left.len() - 1));
        losses.cards.push(CasualtyCard { card, struck_leader: man.is_leader });
        losses.men.push(man.entity);
    }
    commands.trigger(losses);
}

/// The chance that a D6 shows `lowest` or more.
pub fn chance_from(lowest: u8) -> f64 {
    (lowest.max(1)..=D6).count() as f64 / f64::from(D6)
}

/// Kills the `doomed`, and rolls a D6 for each man `at_risk`.
pub fn dice_for_lives(
    commands: &mut RuleCommands,
    unit: &Body,
    doomed: &[Man],
    at_risk: &[Man],
    dies_from: u8,
    harm: Harm,
) {
    let mut losses = Losses::of(unit, doomed, harm);
    if !at_risk.is_empty() {
        let roll = commands.roll(
            unit.id,
            Throw::new("Each man", at_risk.len(), D6).at_least(dies_from, "dies").dreaded(Purpose::Survival),
        );
        for (man, (_, dies)) in at_risk.iter().zip(&roll.faces) {
            if *dies {
                losses.men.push(man.entity);
            }
        }
        losses.roll = Some(roll);
    }
    commands.trigger(losses);
}

fn remove_men(losses: On<Losses>, table: Table, carriers: Carriers, mut commands: RuleCommands) {
    let unit = table.unit(losses.unit);
    let (fallen, left): (Vec<&Man>, Vec<&Man>) = unit.men.iter().partition(|man| losses.men.contains(&man.entity));
    if fallen.is_empty() && losses.roll.is_none() {
        return;
    }
    commands.log(&MenLost { unit, fallen: &fallen, losses: &losses });
    commands.trigger(Attacked::by_fire(unit.id));
    log_lost_molotovs(&mut commands, &carriers, unit, fallen.iter().copied());

    for man in &fallen {
        commands.entity(man.entity).despawn();
    }
    if !fallen.is_empty() {
        commands.entity(unit.entity).remove::<CriticalMoraleTested>();
        commands.trigger(Activity);
    }
    // A gun or a vehicle outlasts its crew, and can be captured.
    if left.is_empty() && !matches!(unit.arm, Arm::Gun | Arm::Vehicle) {
        leave_table(&mut commands, unit, Gone::Lost);
    }
    close_up(&table, unit, &left, &mut commands);
}

fn log_lost_molotovs<'a>(
    commands: &mut RuleCommands,
    carriers: &Carriers,
    unit: &Body,
    lost: impl Iterator<Item = &'a Man>,
) {
    let count = lost.filter(|man| carriers.includes(man)).count();
    if count > 0 {
        commands.log(&MolotovsLost { unit: unit.id, count });
    }
}

fn kill_crew(killed: On<CrewKilled>, table: Table, mut commands: Commands) {
    for aboard in with_tow(&table, table.unit(killed.vehicle)) {
        commands.trigger(Losses::of(aboard, &aboard.men, killed.harm));
        commands.entity(aboard.entity).remove::<Limbered>();
    }
}

fn wreck(destroyed: On<Destroyed>, table: Table, mut commands: RuleCommands) {
    let unit = table.unit(destroyed.unit);
    if unit.is_wrecked || unit.gone == Some(Gone::Lost) {
        return;
    }
    commands.log(&*destroyed);
    commands.entity(unit.entity).insert(Wrecked).remove::<(Burning, Limbered)>();
    commands.trigger(Activity);
    if unit.arm == Arm::Vehicle {
        commands.trigger(CrewKilled { vehicle: unit.id, harm: destroyed.harm });
    } else {
        commands.trigger(Disbanded { unit: unit.id, rule: destroyed.harm.rule });
    }
}

fn disband(disbanded: On<Disbanded>, table: Table, carriers: Carriers, mut commands: RuleCommands) {
    let unit = table.unit(disbanded.unit);
    if unit.men.is_empty() {
        return;
    }
    commands.log(&LeftTheBattle { unit, rule: disbanded.rule });
    log_lost_molotovs(&mut commands, &carriers, unit, unit.men.iter());
    if unit.arm != Arm::Gun {
        leave_table(&mut commands, unit, Gone::Lost);
    }
    unit.despawn_men(&mut commands);
    commands.trigger(Activity);
}
