//! The prompt for the opening of a turn, the buttons of the special rules, and their refusals.

use adelante_engine::words::listed;
use adelante_engine::{Choice, Decision, FieldKind, Keyed};
use bevy_ecs::prelude::*;

use crate::special::SpecialAction;
use crate::special::arrivals::NoRoomToComeOn;
use crate::special::hidden::orders::NotHidden;
use crate::special::opening::Opening;
use crate::special::work::{CannotWork, task_named};
use crate::table::{Table, Task};
use crate::wording::{Names, Worded};

pub fn word(InMut(decision): InMut<Decision>, table: Table, names: Names, opening: Option<Res<Opening>>) {
    let mut chores = Vec::new();
    for choice in &mut decision.choices {
        let Some(action) = SpecialAction::from_key(&choice.action) else { continue };
        caption(choice, action, &table, &names);
        chores.extend(chore(action).filter(|chore| !chores.contains(chore)));
    }
    if opening.is_some() {
        let side = names.side(decision.side);
        decision.prompt = match chores.is_empty() {
            true => format!("{side}: begin the turn."),
            false => format!("{side}: before the turn begins, you may {}.", listed(chores)),
        };
    }
}

fn chore(action: SpecialAction) -> Option<&'static str> {
    match action {
        SpecialAction::ComeOn => Some("choose where your arrivals come on"),
        SpecialAction::Hide => Some("place your hidden troops"),
        SpecialAction::Creep => Some("move your hidden troops"),
        SpecialAction::BreakCover => Some("break cover"),
        SpecialAction::MoveBaggage => Some("move your baggage"),
        SpecialAction::Work => Some("set troops to work"),
        SpecialAction::StopWork => Some("call troops off their work"),
        SpecialAction::BeginTurn => None,
    }
}

/// "Burn the mill".
pub(super) fn task_in_words(task: &Task, names: &Names) -> String {
    format!("{} {}", task.name, names.feature(task.place))
}

fn caption(choice: &mut Choice, action: SpecialAction, table: &Table, names: &Names) {
    let (label, help) = match action {
        SpecialAction::ComeOn => ("Come on", "Drop it near any road or stretch of edge that it may come on by."),
        SpecialAction::Hide => ("Hide", "Put it anywhere in your zone. The enemy will not see where."),
        SpecialAction::Creep => {
            ("Creep", "A short move. It stays hidden unless an enemy has a line of sight to the way.")
        }
        SpecialAction::BreakCover => {
            ("Break cover", "It is put on the table, and may then move, fire or charge. This costs nothing.")
        }
        SpecialAction::MoveBaggage => ("Move", "Baggage moves now, before the troops."),
        SpecialAction::Work => return caption_work(choice, table, names),
        SpecialAction::StopWork => ("Stop work", "It takes orders again, and loses only this turn's work."),
        SpecialAction::BeginTurn => ("Begin the turn", "Leave the rest as it is."),
    };
    choice.caption(label, help);
}

fn caption_work(choice: &mut Choice, table: &Table, names: &Names) {
    let Some(unit) = choice.subject.unit().map(|unit| table.unit(unit)) else { return };
    let in_words = |key| task_named(table, unit, key).map_or(String::new(), |task| task_in_words(task, names));
    let label = if choice.fields.is_empty() { in_words(None) } else { "Set to work".into() };
    choice.caption(label, "It does nothing else, turn after turn, until the work is done or you stop it.");
    for field in &mut choice.fields {
        if let FieldKind::Option { options, .. } = &mut field.kind {
            for (key, label) in options {
                *label = task_named(table, unit, Some(key)).map_or(String::new(), |task| task_in_words(task, names));
            }
        }
    }
}

impl Worded for NoRoomToComeOn {
    fn words(&self, _: &Names) -> String {
        "There is no room for it to come on there.".into()
    }
}

impl Worded for NotHidden {
    fn words(&self, _: &Names) -> String {
        "It is not hidden.".into()
    }
}

impl Worded for CannotWork {
    fn words(&self, names: &Names) -> String {
        match *self {
            Self::NothingToDo => "There is nothing within its reach to work on.".into(),
            Self::EnemyIsThere(enemy) => format!("No work can be done while {} is at it.", names.unit(enemy)),
            Self::SomebodyInside(unit) => format!("No work can be done while {} is inside.", names.unit(unit)),
        }
    }
}
