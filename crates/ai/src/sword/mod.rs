//! Tactics for the `sword` rule set. It reads objectives and terrain, never a scenario's name.

mod charging;
mod drill;
mod driving;
mod explosives;
mod firing;
mod forts;
mod gunnery;
mod marching;
mod orders;
mod posting;
mod set_up;
mod spots;
mod troops;
mod weights;

use adelante_engine::{Gesture, Subject, UnitId};
use adelante_rules::sword::particulars::Particulars;
use adelante_rules::sword::{Action, Marker};

use crate::appraisal::{Appraisal, Force, Role};
use crate::general::Tactics;
use crate::idea::{Because, Idea};
use crate::luck::Luck;
use crate::plan::Bent;
use crate::skill::Skill;

/// The most turns that it will risk a won battle for, to make the victory total.
const MAX_EXTRA_TURNS: u32 = 6;
/// Its place in the turn.
const MOVEMENT_PHASE: usize = 0;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Tactician {
    engineer: set_up::Engineer,
    extra_turns: u32,
    /// The guns that it has had in tow, which a vehicle must fetch if they are to move again.
    towed: Vec<UnitId>,
    /// The turn and phase, and the units that have been found to have nothing to do in it.
    phase: (u32, Option<usize>),
    content: Vec<UnitId>,
}

impl Tactics for Tactician {
    type Particulars = Particulars;

    const STRIDE: f64 = 10.0;
    const BENTS: [Bent; 2] = weights::BENTS;

    fn size_up<'a>(force: Force<'a>, numbers: &Particulars) -> Force<'a> {
        troops::size_up(force, numbers)
    }

    fn choose(&mut self, field: &Appraisal, _: &Particulars, luck: &mut Luck) -> Option<Idea> {
        if field.seat.decision.is_set_up {
            return commands_the_army(field).then(|| self.engineer.choose(field, luck))?;
        }
        self.claim_or_play_on(field).or_else(|| explosives::set_off(field)).or_else(|| self.act(field, luck))
    }
}

/// Whether the whole side is its own, and not just some units that a human has handed over.
fn commands_the_army(field: &Appraisal) -> bool {
    field
        .seat
        .decision
        .choices
        .iter()
        .any(|choice| choice.subject == Subject::Side || choice.action == Action::KeepWalls.key())
}

impl Tactician {
    fn claim_or_play_on(&mut self, field: &Appraisal) -> Option<Idea> {
        let play_on = field.choice(Subject::Side, Action::PlayOn)?;
        self.extra_turns += 1;
        let [theirs, ours] = [&field.enemies, &field.friends].map(|army| army.iter().map(|it| it.weight).sum::<f64>());
        Some(if theirs * 6.0 < ours && self.extra_turns <= MAX_EXTRA_TURNS {
            play_on.order(Vec::new()).plainly("plays on, for the prizes that would make the victory total")
        } else {
            field.seat.pass().plainly("takes the victory rather than risk it")
        })
    }

    fn act(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Idea> {
        self.take_note(field);
        let can_act = |force: &&Force| field.seat.decision.choices_of(Subject::Unit(force.unit.id)).next().is_some();
        let is_moving = field.view.scene.phase == Some(MOVEMENT_PHASE);
        let ranked =
            field.friends.iter().chain(&field.coming).filter(can_act).map(|it| (it, rank(field, it, is_moving)));
        let mut ready: Vec<(&Force, f64)> = ranked.collect();
        ready.sort_by(|a, b| a.1.total_cmp(&b.1));
        for (force, _) in &ready {
            if self.content.contains(&force.unit.id) {
                continue;
            }
            let idea = if is_moving { self.movement(field, force, luck) } else { firing::choose(field, force) };
            if idea.is_some() {
                return idea;
            }
            self.content.push(force.unit.id);
        }
        // An expert spends its cards one by one, so that its last units move after they have seen the enemy's.
        let enemy_may_move = field.enemies.iter().any(|enemy| enemy.unit.why_idle.is_none());
        let waits = field.skill == Skill::Hard && is_moving && enemy_may_move && ready.len() > 1;
        if let Some(all) = field.choice(Subject::Side, Action::HoldAll).filter(|_| !waits) {
            let why = if is_moving { "leaves the rest where they stand" } else { "has no other shot worth taking" };
            return Some(all.order(Vec::new()).plainly(why));
        }
        self.content.clear();
        let (idlest, _) = adelante_geometry::min_by_score(ready, |(force, _)| -field.urgency(force.unit))?;
        let hold =
            field.seat.decision.choices_of(Subject::Unit(idlest.unit.id)).find(|it| it.gesture == Gesture::Pass)?;
        let why = if is_moving { "is best where it is for now" } else { "has no shot worth taking" };
        Some(hold.order(Vec::new()).because(why))
    }

    fn take_note(&mut self, field: &Appraisal) {
        let phase = (field.view.turn, field.view.scene.phase);
        if self.phase != phase {
            (self.phase, self.content) = (phase, Vec::new());
        }
        for gun in field.friends.iter().filter(|friend| friend.unit.has(&Marker::Limbered.key())) {
            if !self.towed.contains(&gun.unit.id) {
                self.towed.push(gun.unit.id);
            }
        }
    }

    fn movement(&self, field: &Appraisal, force: &Force, luck: &mut Luck) -> Option<Idea> {
        match force.role {
            Role::Vehicle => driving::choose(field, force, &self.towed),
            _ if troops::is_artillery(force) => gunnery::choose(field, force),
            _ => marching::choose(field, force, luck),
        }
    }
}

/// Lower goes sooner. Losses count at once, so the heaviest fire goes first. The front moves first, to clear
/// the way, and guns last, when they can see where to point.
fn rank(field: &Appraisal, force: &Force, is_moving: bool) -> f64 {
    match () {
        () if field.skill.is_beginner() => field.urgency(force.unit),
        () if !is_moving => -force.firepower * if troops::is_artillery(force) { 2.0 } else { 1.0 },
        () if troops::is_artillery(force) && force.unit.pose().is_some() => 1000.0,
        () if drill::fears_horse(field, force) => 0.0,
        () => field.urgency(force.unit),
    }
}
