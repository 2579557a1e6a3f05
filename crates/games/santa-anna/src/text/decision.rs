//! The prompt, each choice's label and help, and whose go it is.

use std::fmt;

use adelante_engine::{Decision, Role};
use adelante_tabletop::text::set_up;

use super::prelude::*;
use crate::components::{HasFired, RallyOrder};
use crate::keys::Action;
use crate::rules::morale::rally::Rallying;
use crate::rules::offers::Idle;
use crate::rules::sequence::{FIRST_SIDE_STARTS, Go, Interrupt, Passed, Stage, WentFirst, Yielded};

/// So many points are worth keeping against a charge. A unit with more is throwing them away.
const WORTH_KEEPING: usize = 1;
/// The least chance of a hit that is worth a reload, and that is worth a unit's doubled first volley.
const WORTH_A_SHOT: f64 = 0.3;
const WORTH_THE_FIRST_VOLLEY: f64 = 0.8;

pub fn word(
    InMut(decision): InMut<Decision>,
    table: Table,
    names: Names,
    stage: Res<Stage>,
    go: Res<Go>,
    interrupt: Option<Res<Interrupt>>,
    held: PerUnit<Points>,
    rallying: Rallying,
    under_rally_order: Marked<RallyOrder>,
    has_fired: Marked<HasFired>,
) {
    let interrupt = interrupt.as_deref().copied();
    let task = match (interrupt, *stage) {
        (Some(Interrupt::Charged(clash)), _) => {
            format!("is charged: will {} fire at {}?", names.unit(clash.defender), names.unit(clash.charger))
        }
        (Some(Interrupt::Pursuit { winner, loser }), _) => {
            format!("has won a melee: will {} pursue {}?", names.unit(winner), names.unit(loser))
        }
        (None, Stage::SetUp(_)) => "sets up: drag your units into place, then press Ready.".into(),
        (None, Stage::Command(_)) => "commands: post leaders and give rally orders if you wish, then roll.".into(),
        _ if let Some(active) = go.active => {
            format!("acts: {} has {} left.", names.unit(active), points(held.of(table.unit(active)).count))
        }
        _ => "acts: pick a unit that has points.".into(),
    };
    decision.prompt = format!("{} {task}", names.side(decision.side));

    let shots = decision.choices.iter().filter(|choice| choice.action == Action::Fire.key());
    let with_a_shot: Vec<_> = shots.map(|choice| choice.subject).collect();
    for choice in &mut decision.choices {
        let Some(action) = Action::from_key(&choice.action) else { continue };
        let unit = choice.subject.unit().map(|id| table.unit(id));
        let (label, help) = caption(action);
        choice.caption(label, help);
        choice.answers = interrupt.map(standing_question);
        choice.role = match action {
            Action::Fire if unit.is_some_and(|unit| has_fired.includes(unit)) => {
                Role::Fire { min_chance: WORTH_A_SHOT }
            }
            Action::Fire => Role::Fire { min_chance: WORTH_THE_FIRST_VOLLEY },
            Action::Steady | Action::Reload => Role::Prepare,
            Action::Aim if with_a_shot.contains(&choice.subject) => Role::Prepare,
            Action::LeadFromFront => Role::ForAll("All lead in front"),
            Action::LeadFromRanks => Role::ForAll("All lead in the ranks"),
            Action::LeadFromRear => Role::ForAll("All lead from behind"),
            _ => Role::Other,
        };
        match action {
            Action::Deploy => set_up::caption(choice),
            Action::Ready if matches!(*stage, Stage::Command(_)) => {
                choice.caption("Roll the dice", help);
                choice.answers = Some("In the command phase");
            }
            Action::RallyOrder if unit.is_some_and(|unit| under_rally_order.includes(unit)) => {
                choice.caption("Cancel the rally order", help)
            }
            Action::Steady if let Some(worst) = unit.and_then(|unit| rallying.markers(unit).first().copied()) => {
                let help = if worst.marker >= Nerve::Broken { "One red marker comes off." } else { help };
                choice.caption(format!("{label} ({})", points(worst.price)), help);
            }
            Action::Decline if matches!(interrupt, Some(Interrupt::Pursuit { .. })) => {
                choice.caption("Let them go", "It keeps its points.")
            }
            _ => {}
        }
    }
}

/// What a standing answer is given to.
fn standing_question(interrupt: Interrupt) -> &'static str {
    match interrupt {
        Interrupt::Charged(_) => "When charged",
        Interrupt::Pursuit { .. } => "After winning a melee",
    }
}

/// An action's usual label and help.
fn caption(action: Action) -> (&'static str, &'static str) {
    match action {
        Action::Deploy => ("Place", ""),
        Action::Ready => ("Ready", "Leave everything as it now is, and go on."),
        Action::LeadFromFront => ("Lead from the front", "Twice the dice, but each hit may take a leader."),
        Action::LeadFromRanks => ("Lead from the ranks", "The usual dice, and the same risk as the men."),
        Action::LeadFromRear => ("Lead from behind", "Half the dice, and the leaders are hit last."),
        Action::RallyOrder => (
            "Rally order",
            "It neither moves nor fires this turn. Its points count double against markers, and missing men may return.",
        ),
        Action::Move => ("Move", "It spends as many points as the path needs, and one more to change formation."),
        Action::Charge => ("Charge", "It pays for the moves into contact, and the melee is fought at once."),
        Action::Scale => ("Scale the wall", "Over by ladder, where nobody defends it."),
        Action::LieDown => ("Lie down", "Harder to hit, but it can neither move nor reload."),
        Action::StandUp => ("Stand up", "It can move and reload again."),
        Action::Mount => ("Mount", "Back into the saddle."),
        Action::Dismount => ("Dismount", "It fights on foot, with its horses led behind."),
        Action::Limber => ("Limber", "Faster on the move, and unable to fire."),
        Action::Unlimber => ("Unlimber", "Ready to fire, and moved only by hand."),
        Action::Mass => (
            "Mass with a unit",
            "The other unit falls in as a company. They have one rating now, and pool their dice from next turn.",
        ),
        Action::Detach => ("Detach a company", "It becomes a unit of its own, with its own dice from next turn."),
        Action::Join => ("Join a unit", "His dice count for it from next turn, if he is one of its best two."),
        Action::Steady => ("Steady", "One yellow marker comes off."),
        Action::Aim => ("Aim", "Its next shot has twice the dice, and twice again from a wall. Moving spoils the aim."),
        Action::Reload => ("Reload", "It cannot fire again until it does."),
        Action::Fire => ("Fire", "One point. It must then reload, and its go is over."),
        Action::Roundshot => {
            ("Fire roundshot", "Half the dice, but a roll for every four ranks in its path, and no spread.")
        }
        Action::Batter => (
            "Batter a wall",
            "Roundshot. Each six takes a fortification point from one section, and at none it is a breach.",
        ),
        Action::FireAtCharger => ("Fire at the charge", "One point. If the charger stands it, you fight unloaded."),
        Action::Pursue => ("Pursue", "It pays for the moves, and fights again."),
        Action::Decline => ("Hold fire", "Meet the charge with loaded weapons."),
        Action::Done => ("Stop here", "It keeps its points, and can act again later."),
        Action::Pass => ("Wait", "Let the enemy go. If he passes too, the turn ends."),
        Action::PassTurn => ("End turn", "Units keep their points for firing at chargers."),
    }
}

pub fn preview_yield(InRef(yielded): InRef<Yielded>, table: Table, go: Res<Go>, held: PerUnit<Points>) -> Preview {
    let mut preview = Preview::new(match yielded {
        Yielded::Ready => "Go on",
        Yielded::Stop => "Stop, and keep the points",
        Yielded::Pass => "Wait for the enemy",
        Yielded::PassForTheTurn => "Do nothing more this turn",
    });
    let unspent: Vec<usize> =
        table.army(go.side).map(|unit| held.of(unit).count).filter(|count| *count > WORTH_KEEPING).collect();
    if *yielded == Yielded::PassForTheTurn && !unspent.is_empty() {
        let label =
            format!("{} points go unspent, in {}", unspent.iter().sum::<usize>(), counted(unspent.len(), "unit"));
        preview.risks.push(Odds::new(label, 1.0));
    }
    preview
}

impl Loggable for Passed {
    fn entry(&self, names: &Names) -> Event {
        let (kind, deed) = if self.is_for_the_turn {
            ("passed-for-the-turn", "passed for the rest of the turn")
        } else {
            ("passed", "passed")
        };
        Event::new(kind, Rule::Sequence, format!("{} {deed}.", names.side(self.side))).by(self.side)
    }
}

impl Loggable for WentFirst {
    fn entry(&self, names: &Names) -> Event {
        let text =
            format!("{} went first, with {} to {}.", names.side(self.side), points(self.points), self.enemy_points);
        let needed = format!("{} starts on {}", names.side(SideId::First), span(1, FIRST_SIDE_STARTS));
        Event::new("went-first", Rule::Sequence, text)
            .by(self.side)
            .rolling(self.tie.clone().map(|tie| tie.needing(needed)))
    }
}

impl fmt::Display for Idle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OutOfTheBattle => "It is out of the battle.",
            Self::NoCrew => "It has no crew.",
            Self::NoPoints => "It has no command points.",
        })
    }
}
