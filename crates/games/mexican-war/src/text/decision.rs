//! The prompt, each choice's label and help, and what passing means at each stage.

use adelante_engine::{Decision, Role};
use adelante_tabletop::components::Arm;
use adelante_tabletop::text::set_up;

use super::prelude::*;
use crate::keys::Action;
use crate::rules::brigades::Brigades;
use crate::rules::fire::declare::Declarations;
use crate::rules::fire::{Readiness, Salvo};
use crate::rules::sequence::{Finished, Stage};

pub fn word(
    InMut(decision): InMut<Decision>,
    table: Table,
    names: Names,
    stage: Res<Stage>,
    brigades: Brigades,
    profiles: Profiles,
    readiness: Readiness,
) {
    let mut units = decision.choices.iter().filter_map(|choice| choice.subject.unit());
    let is_for_generals = units.all(|unit| brigades.is_unattached(&table, table.unit(unit)));
    let task = match *stage {
        Stage::Movement(_) if is_for_generals => "has had its last card: move your generals if you wish.".into(),
        Stage::Movement(brigade) => {
            format!("moves {}: drag a unit, or pick an enemy for it to charge.", brigades.get(brigade).name)
        }
        Stage::Declare(Salvo::Artillery, _) => "aims its guns: pick targets, or fire at will.".into(),
        Stage::Declare(Salvo::SmallArms, _) => "aims its small arms: pick targets, or fire at will.".into(),
        _ => "sets up: drag your units into place, then press Ready.".into(),
    };
    decision.prompt = format!("{} {task}", names.side(decision.side));

    // What a standing answer is given to.
    let question = match *stage {
        Stage::Movement(_) if is_for_generals => Some("When only generals may move"),
        Stage::Declare(Salvo::Artillery, _) => Some("Artillery fire"),
        Stage::Declare(Salvo::SmallArms, _) => Some("Small-arms fire"),
        _ => None,
    };
    for choice in &mut decision.choices {
        let unit = choice.subject.unit().map(|unit| table.unit(unit));
        if unit.is_none() {
            choice.answers = question;
        }
        let Some(action) = Action::from_key(&choice.action) else { continue };
        let (label, help) = match action {
            Action::Deploy => {
                set_up::caption(choice);
                continue;
            }
            Action::Move => ("Move", unit.map_or("", |unit| help_to_move(&profiles, &readiness, unit))),
            Action::Advance => (
                "Advance together",
                "All who may move go straight ahead, at the pace of the slowest. Squares and guns in action stay.",
            ),
            Action::Charge => {
                ("Charge", "It tests to go in and its target tests to stand. They fight after both fire phases.")
            }
            Action::Limber => ("Limber", "Faster on the move, and unable to fire."),
            Action::Unlimber => ("Unlimber", "Ready to fire, and moved only by hand."),
            Action::Mount => ("Mount", "Back into the saddle."),
            Action::Dismount => ("Dismount", "It moves and fights as infantry, and can man a wall or a house."),
            Action::Fire => ("Fire", "Names its target. Both sides' dice are rolled together afterwards."),
            Action::HoldFire => ("Hold fire", "It does not fire this turn."),
            Action::FireAtWill => (
                "Fire at will",
                "Each unit with no target yet fires at a charger, or else where it is likeliest to shake the enemy.",
            ),
            Action::Done => pass_caption(*stage),
        };
        choice.caption(label, help);
        if action == Action::FireAtWill {
            choice.role = Role::FireAll;
        }
    }
}

fn help_to_move(profiles: &Profiles, readiness: &Readiness, unit: &Body) -> &'static str {
    if profiles.is_officer(unit) {
        "Units near him move more readily, and have his bonus to their morale."
    } else if readiness.must_move_or_fire(unit) {
        "If it moves or turns, it cannot fire this turn."
    } else if unit.arm == Arm::Gun {
        "It may still fire this turn, if it ends unlimbered."
    } else {
        "One move a turn, of which a change of formation takes a share."
    }
}

fn pass_caption(stage: Stage) -> (&'static str, &'static str) {
    match stage {
        Stage::Movement(_) => ("Next card", "The rest of the brigade stays where it is."),
        Stage::Declare(..) => ("Rest hold fire", "Units with no target do not fire."),
        _ => ("Ready", "Leave everything as it now is, and go on."),
    }
}

pub fn preview_pass(_: InRef<Finished>, table: Table, stage: Res<Stage>, declarations: Declarations) -> Preview {
    let mut preview = Preview::new("Go on");
    if let Stage::Declare(salvo, side) = *stage {
        let silent = counted(declarations.undeclared(&table, salvo, side).count(), "unit");
        preview.risks.push(Odds::new(format!("{silent} with a shot will not fire"), 1.0));
    }
    preview
}
