//! What the special rules' orders would do.

use adelante_engine::words::{counted, inches, percent, span};
use adelante_engine::{Line, Odds, Order, Preview};
use bevy_ecs::prelude::*;

use super::choices::task_in_words;
use crate::goals::Goals;
use crate::special::SpecialRule;
use crate::special::arrivals::ComesOn;
use crate::special::baggage::BaggageMove;
use crate::special::exits::exits_taken;
use crate::special::hidden::orders::{BreakCover, Creep, Hide};
use crate::special::opening::OpeningDone;
use crate::special::trek::Trek;
use crate::special::work::{WorkBegun, WorkDone, WorkStopped};
use crate::table::Table;
use crate::text::marks;
use crate::text::movement::explain_hindrances;
use crate::wording::Names;

pub fn come_on(InRef(order): InRef<ComesOn>, names: Names) -> Preview {
    let mut preview = Preview::new(format!("{}: come on by {}", names.unit(order.unit), order.by));
    preview.marks.push(order.placing.ghost());
    preview
}

pub fn hide(InRef(order): InRef<Hide>, names: Names) -> Preview {
    let unit = names.unit(order.unit);
    let mut preview = Preview::new(match order.placing.house {
        Some(house) => format!("Hide {unit} in {}", names.feature(house)),
        None => format!("Hide {unit}"),
    });
    preview.marks.push(order.placing.ghost());
    preview
}

fn of_trek(trek: &Trek, verb: &str, rule: SpecialRule, names: &Names) -> Preview {
    let moved = &trek.moved;
    let mut preview = Preview::new(format!("{}: {verb}", names.unit(moved.unit)));
    explain_hindrances(&trek.stop, names, rule, &mut preview);
    preview.line("Goes", inches(trek.stop.distance), rule);
    preview.marks = marks::of_move(&trek.whole_path, &moved.path, &moved.placing, inches(trek.stop.distance));
    preview.destination = moved.placing.bases();
    preview
}

pub fn move_baggage(InRef(order): InRef<BaggageMove>, names: Names) -> Preview {
    of_trek(&order.0, "move", SpecialRule::Baggage, &names)
}

pub fn creep(InRef(order): InRef<Creep>, names: Names) -> Preview {
    let mut preview = of_trek(&order.trek, "creep", SpecialRule::HiddenTroops, &names);
    match order.seen_by {
        Some(enemy) => {
            preview.line(format!("In sight of {}", names.unit(enemy)), "it is seen", SpecialRule::HiddenTroops)
        }
        None => preview.line("Out of the enemy's sight", "it stays hidden", SpecialRule::HiddenTroops),
    }
    preview
}

pub fn break_cover(InRef(order): InRef<BreakCover>, names: Names) -> Preview {
    let mut preview = Preview::new(format!("{}: break cover", names.unit(order.unit)));
    preview.line("The enemy sees it", "from now on", SpecialRule::HiddenTroops);
    preview.marks.push(order.placing.ghost());
    preview
}

pub fn work(InRef(order): InRef<WorkBegun>, table: Table, names: Names, done: Option<Res<WorkDone>>) -> Preview {
    let Some(task) = table.scenario.task_at(order.place) else { return Preview::default() };
    let mut preview = Preview::new(format!("{}: {}", names.unit(order.unit), task_in_words(task, &names)));
    let left = task.turns.saturating_sub(done.map_or(0, |done| done.on(order.place))).max(1);
    preview.line("Work still to do", counted(left as usize, "turn"), SpecialRule::WorkOnTerrain);
    if let Some(needed) = task.succeeds_on {
        let chance = f64::from(7 - needed) / 6.0;
        let terms = format!("{} on a D6, {}", span(needed, 6), percent(chance));
        preview.line("Then, at the end of each turn", terms, SpecialRule::WorkOnTerrain);
        preview.odds = (left == 1).then(|| Odds::new("It is done this turn", chance));
    }
    preview
}

pub fn stop_work(InRef(order): InRef<WorkStopped>, names: Names) -> Preview {
    Preview::new(format!("{}: stop work", names.unit(order.0)))
}

pub fn begin_turn(_: InRef<OpeningDone>) -> Preview {
    Preview::new("Begin the turn")
}

/// The line to add to any game's preview of a move, if that would take the unit off the table.
pub fn of_exit(
    (InRef(order), InRef(preview)): (InRef<Order>, InRef<Preview>),
    table: Table,
    goals: Goals,
) -> Option<Line> {
    let unit = table.actor_of(order).ok().filter(|_| order.path().is_ok())?;
    let (_, way) = *exits_taken(&table, &goals, unit, &preview.destination).first()?;
    Some(Line::new("If it gets there, it leaves the table by", way.name.as_str(), SpecialRule::Exits))
}
