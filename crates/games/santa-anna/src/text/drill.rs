//! The orders that cost one point and roll no dice: drill, aiming and reloading, and falling in or out.

use adelante_tabletop::catalogue::MAX_FIGURES;

use super::prelude::*;
use crate::rules::fire::MakeReady;
use crate::rules::movement::detaching::{CannotDetach, Detach};
use crate::rules::movement::drill::{ChangePosture, NoRoomToRefit, Refit, RefitKind};
use crate::rules::movement::joining::{CannotJoin, JOINING_REACH, Join};
use crate::rules::movement::massing::{CannotMass, Mass};

/// One such order, in words.
struct Drill {
    unit: UnitId,
    kind: &'static str,
    rule: Rule,
    /// "lie down".
    order: String,
    /// "lay down".
    deed: String,
}

impl Drill {
    fn new(unit: UnitId, kind: &'static str, rule: Rule, order: impl Into<String>, deed: impl Into<String>) -> Self {
        Self { unit, kind, rule, order: order.into(), deed: deed.into() }
    }

    fn preview(self, table: &Table, names: &Names, held: &PerUnit<Points>) -> Preview {
        let mut preview = Preview::new(format!("{}: {}", names.unit(self.unit), self.order));
        explain_cost(1, held.of(table.unit(self.unit)), self.rule, &mut preview);
        preview
    }

    fn entry(self, names: &Names) -> Event {
        names.deed(self.kind, self.rule, self.unit, self.deed)
    }

    fn of_readying(order: &MakeReady) -> Self {
        if order.is_reload {
            Self::new(order.unit, "reloaded", Rule::Fire, "reload", "reloaded")
        } else {
            Self::new(order.unit, "took-aim", Rule::Fire, "take aim", "took aim")
        }
    }

    fn of_posture(order: &ChangePosture) -> Self {
        if order.lies_down {
            Self::new(order.unit, "lay-down", Rule::Formations, "lie down", "lay down")
        } else {
            Self::new(order.unit, "stood-up", Rule::Formations, "stand up", "stood up")
        }
    }

    fn of_refit(order: &Refit) -> Self {
        let unit = order.body.id;
        match order.kind {
            RefitKind::Mount => Self::new(unit, "mounted", Rule::Formations, "mount", "mounted"),
            RefitKind::Dismount => Self::new(unit, "dismounted", Rule::Formations, "dismount", "dismounted"),
            RefitKind::Limber => Self::new(unit, "limbered", Rule::Guns, "limber", "limbered"),
            RefitKind::Unlimber => Self::new(unit, "unlimbered", Rule::Guns, "unlimber", "unlimbered"),
        }
    }

    fn of_massing(order: &Mass, names: &Names) -> Self {
        let other = names.unit(order.other);
        Self::new(order.host, "massed", Rule::Massed, format!("mass with {other}"), format!("massed with {other}"))
    }

    fn of_detaching(order: &Detach) -> Self {
        let name = &order.name;
        Self::new(order.mass, "detached", Rule::Massed, format!("detach {name}"), format!("detached {name}"))
    }

    fn of_joining(order: &Join, names: &Names) -> Self {
        let unit = names.unit(order.unit);
        Self::new(order.leader, "joined", Rule::Leaders, format!("join {unit}"), format!("joined {unit}"))
    }
}

pub fn preview_ready(InRef(order): InRef<MakeReady>, table: Table, names: Names, held: PerUnit<Points>) -> Preview {
    Drill::of_readying(order).preview(&table, &names, &held)
}

pub fn preview_posture(
    InRef(order): InRef<ChangePosture>,
    table: Table,
    names: Names,
    held: PerUnit<Points>,
) -> Preview {
    Drill::of_posture(order).preview(&table, &names, &held)
}

pub fn preview_refit(InRef(order): InRef<Refit>, table: Table, names: Names, held: PerUnit<Points>) -> Preview {
    Preview { marks: vec![order.placing.ghost()], ..Drill::of_refit(order).preview(&table, &names, &held) }
}

pub fn preview_mass(InRef(order): InRef<Mass>, table: Table, names: Names, held: PerUnit<Points>) -> Preview {
    let mut preview = Drill::of_massing(order, &names).preview(&table, &names, &held);
    preview.marks.push(order.placing.ghost());
    let forfeit = held.of(table.unit(order.other)).count;
    if forfeit > 0 {
        preview.risks.push(Odds::new(format!("{} gives up {}", names.unit(order.other), points(forfeit)), 1.0));
    }
    preview
}

pub fn preview_detach(InRef(order): InRef<Detach>, table: Table, names: Names, held: PerUnit<Points>) -> Preview {
    Preview { marks: vec![order.own.ghost()], ..Drill::of_detaching(order).preview(&table, &names, &held) }
}

pub fn preview_join(InRef(order): InRef<Join>, table: Table, names: Names, held: PerUnit<Points>) -> Preview {
    Drill::of_joining(order, &names).preview(&table, &names, &held)
}

impl Loggable for MakeReady {
    fn entry(&self, names: &Names) -> Event {
        Drill::of_readying(self).entry(names)
    }
}

impl Loggable for ChangePosture {
    fn entry(&self, names: &Names) -> Event {
        Drill::of_posture(self).entry(names)
    }
}

impl Loggable for Refit {
    fn entry(&self, names: &Names) -> Event {
        Drill::of_refit(self).entry(names)
    }
}

impl Loggable for Mass {
    fn entry(&self, names: &Names) -> Event {
        Drill::of_massing(self, names).entry(names).with_target(self.other)
    }
}

impl Loggable for Detach {
    fn entry(&self, names: &Names) -> Event {
        Drill::of_detaching(self).entry(names).with_target(self.becomes)
    }
}

impl Loggable for Join {
    fn entry(&self, names: &Names) -> Event {
        Drill::of_joining(self, names).entry(names).with_target(self.unit)
    }
}

impl Worded for NoRoomToRefit {
    fn words(&self, _: &Names) -> String {
        "There is no room for that here.".into()
    }
}

impl Worded for CannotMass {
    fn words(&self, _: &Names) -> String {
        match self {
            Self::NotAFriend => "Pick another of your own units.".into(),
            Self::NotInGoodOrder => "Only foot or horse that stands in good order can mass.".into(),
            Self::NotInCloseOrder => "It must first form line, column or square.".into(),
            Self::Unalike => "Only troops of the same arm, class, weapon and traits can mass.".into(),
            Self::DoesNotFallIn => "A mass, or a unit with colours, does not fall in: others form on it.".into(),
            Self::TooMany => format!("A mass has at most {MAX_FIGURES} figures."),
            Self::Apart => format!("They must be within {}, with no tall wall between them.", inches(JOINING_REACH)),
        }
    }
}

impl Worded for CannotDetach {
    fn words(&self, _: &Names) -> String {
        match self {
            Self::NoSuchCompany => "It has no such company.".into(),
            Self::NoRoom => "There is no room for the company to form up.".into(),
        }
    }
}

impl Worded for CannotJoin {
    fn words(&self, _: &Names) -> String {
        let reach = inches(JOINING_REACH);
        format!("He can only join a friendly unit within {reach}, on his side of any tall wall, that has room for him.")
    }
}
