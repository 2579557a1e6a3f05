//! Guns and vehicles: towing, pivoting, wrecks, bailing out, capture and new crews.

use adelante_geometry::Segment;

use super::prelude::*;
use crate::charts::Drive;
use crate::rules::capture::{CannotRecrew, PrisonersTaken, Recrew, Seized};
use crate::rules::explosives::bail_out::BailOut;
use crate::rules::movement::towing::{CannotHandleGun, Limber, Pivot, Unlimber, Unlimbered};
use crate::rules::movement::vehicles::{CannotDrive, ClearWreck, RanDown};

pub fn speed(drive: Drive) -> String {
    format!("{} road, {} off", inches(drive.road), inches(drive.open))
}

pub fn preview_limber(InRef(order): InRef<Limber>, names: Names) -> Preview {
    let mut preview = Preview::new(format!("{}: take {} in tow", names.unit(order.vehicle), names.unit(order.gun)));
    preview.line("Takes", "the whole turn", Rule::Towing);
    preview
}

impl Loggable for Limber {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("took {} in tow", names.unit(self.gun));
        names.deed("limbered", Rule::Towing, self.vehicle, deed).with_target(self.gun)
    }
}

pub fn preview_unlimber(InRef(order): InRef<Unlimber>, names: Names) -> Preview {
    let mut preview = Preview::new(format!("{}: unlimber {}", names.unit(order.vehicle), names.unit(order.gun)));
    preview.line("Takes", "the whole turn", Rule::Towing);
    preview.marks.push(order.placing.ghost());
    preview
}

impl Loggable for Unlimbered {
    fn entry(&self, names: &Names) -> Event {
        names.deed("unlimbered", Rule::Towing, self.gun, "unlimbered")
    }
}

fn pivot_rule(pivot: &Pivot) -> Rule {
    if pivot.moves_by_hand { Rule::GunsByHand } else { Rule::Towing }
}

pub fn preview_pivot(
    InRef(pivot): InRef<Pivot>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    profiles: Profiles,
) -> Preview {
    let gun = profiles.of(table.unit(pivot.gun));
    let mut preview = Preview::new(format!("{}: pivot", names.unit(gun.id)));
    let label = if pivot.moves_by_hand { "It rolls no dice" } else { "Guns move only in tow" };
    preview.line(label, "it may still fire", pivot_rule(pivot));
    preview.destination = pivot.placing.bases();
    preview.marks.push(pivot.placing.ghost());
    if let Some(weapon) = gun.weapon() {
        preview.marks.push(Mark::Arc {
            front: Segment::new(pivot.front.at, pivot.front.at),
            origin: pivot.front,
            half_angle: charts.fire.arc,
            range: weapon.range() + gun.piece.map_or(0.0, |piece| piece.size.reach()),
        });
    }
    preview
}

impl Loggable for Pivot {
    fn entry(&self, names: &Names) -> Event {
        names.deed("pivoted", pivot_rule(self), self.gun, "pivoted")
    }
}

impl Worded for CannotHandleGun {
    fn words(&self, _: &Names) -> String {
        let reason = match self {
            Self::NoneBeside => "There is no gun beside it.",
            Self::NoneInTow => "It has nothing in tow.",
            Self::TowOffTable => "The gun is not on the table.",
            Self::NoRoomForCrew => "There is no room here for the crew to work the gun.",
            Self::OffTable => "It is not on the table.",
            Self::NoFacing => "Drag towards where it should point.",
        };
        reason.into()
    }
}

impl Worded for CannotDrive {
    fn words(&self, _: &Names) -> String {
        let reason = match self {
            Self::NotAVehicle => "Only a vehicle can leave the table.",
            Self::OnlyStraightAhead => "It can only go straight ahead, and only if the way is clear.",
            Self::NoWayOut => "It has no way out.",
            Self::NoWreck => "There is no wreck beside it.",
        };
        reason.into()
    }
}

impl Loggable for RanDown {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("ran down {}", names.unit(self.fugitive));
        names.deed("ran-down", Rule::Leaving, self.hunter, deed).with_target(self.fugitive).meaning(Gist::Notable)
    }
}

pub fn preview_clear_wreck(InRef(order): InRef<ClearWreck>, names: Names) -> Preview {
    let wreck = names.unit(order.wreck);
    let mut preview = Preview::new(format!("{}: clear away the wreck of {wreck}", names.unit(order.by)));
    preview.line("Takes", "its whole move", Rule::Wrecks);
    preview
}

impl Loggable for ClearWreck {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("cleared away the wreck of {}", names.unit(self.wreck));
        names.deed("cleared-wreck", Rule::Wrecks, self.by, deed).with_target(self.wreck)
    }
}

pub fn preview_bail_out(InRef(order): InRef<BailOut>, names: Names) -> Preview {
    Preview::new(format!("{}: bail out", names.unit(order.vehicle)))
}

impl Loggable for BailOut {
    fn entry(&self, names: &Names) -> Event {
        let vehicle = names.unit(self.vehicle);
        let text = format!("The crew of {vehicle} bailed out.");
        Event::new("bailed-out", Rule::Molotovs, text).by(vehicle.side).with_actor(vehicle.id)
    }
}

impl Loggable for Seized {
    fn entry(&self, names: &Names) -> Event {
        let side = names.unit(self.by).side;
        let text = format!("{} captured {}.", names.side(side), names.unit(self.prize));
        Event::new("captured", Rule::Capture, text)
            .by(side)
            .with_actor(self.by)
            .with_target(self.prize)
            .meaning(Gist::Captured)
    }
}

impl Loggable for PrisonersTaken<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self(prize) = self;
        let deed = format!("gave up {}", counted(prize.men.len(), "prisoner"));
        names.deed("taken-prisoner", Rule::Capture, prize.id, deed).showing(prize.loses_all())
    }
}

pub fn preview_recrew(InRef(order): InRef<Recrew>, names: Names) -> Preview {
    let mut preview = Preview::new(format!("{}: crew {}", names.unit(order.from), names.unit(order.prize)));
    preview.line("Takes", format!("{} men with their leader, and the turn", order.crew.len() - 1), Rule::Capture);
    preview
}

impl Loggable for Recrew {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("gave {} a new crew", names.unit(self.prize));
        names.deed("recrewed", Rule::Capture, self.from, deed).with_target(self.prize)
    }
}

impl Worded for CannotRecrew {
    fn words(&self, _: &Names) -> String {
        match self {
            Self::NothingToCrew => "It is not touching anything that needs a crew.".into(),
            Self::TooFewMen => "A new crew needs a leader and more men on foot than it can spare.".into(),
        }
    }
}
