//! Steadying, rally orders and stragglers.

use super::prelude::*;
use crate::components::Tally;
use crate::rules::morale::rally::{MarkerShed, NoMarker, OrderRally, Steady, StragglersRecalled};

fn colour(marker: Nerve) -> &'static str {
    if marker >= Nerve::Broken { "red" } else { "yellow" }
}

pub fn preview_order(InRef(order): InRef<OrderRally>, table: Table, names: Names, tallies: PerUnit<Tally>) -> Preview {
    let verb = if order.is_cancelled { "cancel the rally order" } else { "rally" };
    let mut preview = Preview::new(format!("{}: {verb}", names.unit(order.unit)));
    let missing = tallies.of(table.unit(order.unit)).missing.len();
    if missing > 0 {
        preview.line("Missing men, who each return on a 6", missing.to_string(), Rule::Rallying);
    }
    preview
}

pub fn preview_steady(InRef(order): InRef<Steady>, table: Table, names: Names, held: PerUnit<Points>) -> Preview {
    let mut preview =
        Preview::new(format!("{}: take off a {} marker", names.unit(order.unit), colour(order.worst.marker)));
    explain_cost(order.worst.price, held.of(table.unit(order.unit)), Rule::Rallying, &mut preview);
    preview
}

impl Loggable for OrderRally {
    fn entry(&self, names: &Names) -> Event {
        let (kind, deed) = if self.is_cancelled {
            ("rally-cancelled", "rally order cancelled")
        } else {
            ("rally-ordered", "ordered to rally")
        };
        about(names, kind, Rule::Rallying, self.unit, format!("{}: {deed}.", names.unit(self.unit)))
    }
}

impl Loggable for MarkerShed {
    fn entry(&self, names: &Names) -> Event {
        let now = match self.marker {
            Nerve::Routed => "broken",
            Nerve::Broken if self.is_disordered_for_good => "disordered for good",
            Nerve::Broken | Nerve::Wavering => "disordered",
            Nerve::Disordered | Nerve::Steady => "in good order",
        };
        names.deed("steadied", Rule::Rallying, self.unit, format!("shed a {} marker: now {now}", colour(self.marker)))
    }
}

impl Loggable for StragglersRecalled {
    fn entry(&self, names: &Names) -> Event {
        let figures = self.roll.successes();
        let who = if figures == 0 { "No stragglers".into() } else { counted(figures, "straggler") };
        let text = format!("{who} came back to {}.", names.unit(self.unit));
        about(names, "stragglers-recalled", Rule::Rallying, self.unit, text)
            .rolling([self.roll.clone()])
            .showing(Happening::Rejoined { unit: self.unit, figures: figures as u32, origins: self.origins.clone() })
    }
}

impl Worded for NoMarker {
    fn words(&self, _: &Names) -> String {
        "It has no marker that can come off.".into()
    }
}
