//! Marches, advances and drill.

use adelante_tabletop::movement::ON_THE_SPOT;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::text::fire::explain_fire;
use adelante_tabletop::text::marks::of_move;
use adelante_tabletop::text::movement::{entering, explain_hindrances, hindrances};

use super::marks::officers_reach;
use super::prelude::*;
use crate::rules::brigades::Brigades;
use crate::rules::fire::{Gunnery, Readiness};
use crate::rules::movement::CannotMove;
use crate::rules::movement::advance::Advance;
use crate::rules::movement::drill::{Drill, Drilled};
use crate::rules::movement::march::March;
use crate::rules::movement::pace::{Pace, is_rough};
use crate::rules::villages::SquareInVillage;

/// Adds the going to a preview.
pub fn explain_pace(pace: Pace, route: &Route, preview: &mut Preview) {
    preview.line("A whole move", inches(pace.full), Rule::Movement);
    let rough = route.length_over(is_rough);
    if rough > ON_THE_SPOT {
        preview.line(format!("Rough ground, {}", inches(rough)), format!("× {}", pace.rough), Rule::Movement);
    }
}

fn warn_of_lost_shot(readiness: &Readiness, unit: &Body, preview: &mut Preview) {
    if readiness.would_lose_shot_by_moving(unit) {
        preview.risks.push(Odds::new("It cannot fire this turn", 1.0));
    }
}

pub fn preview_march(
    InRef(march): InRef<March>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    profiles: Profiles,
    gunnery: Gunnery,
    readiness: Readiness,
) -> Preview {
    let March { moved, stop, .. } = march;
    let unit = table.unit(moved.unit);
    let mut preview = Preview::new(format!("{}: move", names.unit(unit.id)));
    explain_pace(march.pace, &march.route, &mut preview);
    if march.share < 1.0 {
        preview.line("Left of its move", percent(march.share), Rule::Movement);
    }
    if let Some(formation) = march.new_formation {
        let cost = format!("{} of it", percent(charts.movement.formation_change));
        preview.line(format!("Forming {}", formation.phrase()), cost, Rule::Movement);
    }
    preview.line("Moves", inches(stop.distance), Rule::Measuring);
    explain_hindrances(stop, &names, Rule::Movement, &mut preview);

    let mut arrived = unit.clone();
    moved.placing.apply_to(&mut arrived);
    if profiles.of(unit).weapon.is_some() {
        explain_fire(&table, &names, &arrived, &gunnery.arms(&arrived), Rule::Fire, &mut preview);
    }
    warn_of_lost_shot(&readiness, unit, &mut preview);
    preview.destination = moved.placing.bases();
    preview.marks = of_move(&march.whole_path, &moved.path, &moved.placing, inches(stop.distance));
    if profiles.is_officer(unit) {
        preview.marks.extend(officers_reach(&charts, &arrived));
    }
    preview
}

impl Loggable for March {
    fn entry(&self, names: &Names) -> Event {
        let distance = self.stop.distance;
        let is_on_the_spot = distance < ON_THE_SPOT;
        let deed = match (self.enters, self.new_formation) {
            (Some(house), _) => entering(house, distance, names),
            (None, Some(formation)) if is_on_the_spot => format!("formed {}", formation.phrase()),
            (None, Some(formation)) => format!("formed {} and moved {}", formation.phrase(), inches(distance)),
            (None, None) if is_on_the_spot => "turned".into(),
            (None, None) => format!("moved {}", inches(distance)),
        };
        let deed = deed + &hindrances(&self.stop, names);
        names.deed("moved", Rule::Movement, self.moved.unit, deed).showing(self.moved.willingly())
    }
}

pub fn preview_advance(InRef(advance): InRef<Advance>, names: Names, brigades: Brigades) -> Preview {
    let mut preview = Preview::new(format!("{}: advance together", brigades.get(advance.brigade).name));
    for step in &advance.steps {
        let name = &names.unit(step.unit).name;
        let Some(March { moved, .. }) = &step.march else {
            preview.line(name, "is blocked", Rule::Movement);
            continue;
        };
        preview.line(name, inches(moved.path.length()), Rule::Movement);
        preview.marks.extend([Mark::Route(moved.path.clone(), Tone::Plan), moved.placing.ghost()]);
    }
    preview
}

fn rule_for(drill: Drill) -> Rule {
    match drill {
        Drill::Limber | Drill::Unlimber => Rule::Guns,
        Drill::Mount | Drill::Dismount => Rule::Cavalry,
    }
}

pub fn preview_drill(
    InRef(drilled): InRef<Drilled>,
    names: Names,
    charts: Res<Charts>,
    readiness: Readiness,
) -> Preview {
    let Drilled { drill, refitted, placing, .. } = drilled;
    let mut preview = Preview::new(format!("{}: {}", names.unit(refitted.id), drill.action().name()));
    preview.line("Costs", format!("{} of its move", percent(charts.movement.formation_change)), rule_for(*drill));
    warn_of_lost_shot(&readiness, refitted, &mut preview);
    preview.marks.push(placing.ghost());
    preview
}

impl Loggable for Drilled {
    fn entry(&self, names: &Names) -> Event {
        let deed = match self.drill {
            Drill::Limber => "limbered",
            Drill::Unlimber => "unlimbered",
            Drill::Mount => "mounted",
            Drill::Dismount => "dismounted",
        };
        names.deed(deed, rule_for(self.drill), self.refitted.id, deed)
    }
}

impl Worded for CannotMove {
    fn words(&self, _: &Names) -> String {
        let reason = match self {
            Self::NoOrders => "It may not move now.",
            Self::TooLateToForm => "It has too little of its move left to change formation.",
            Self::NowhereToStop => "There is nowhere to stop.",
            Self::NoRoomForDrill => "There is no room for that here.",
            Self::NobodyCanAdvance => "No unit of the brigade can go straight ahead.",
        };
        reason.into()
    }
}

impl Worded for SquareInVillage {
    fn words(&self, _: &Names) -> String {
        "A square cannot stand in a village or a house.".into()
    }
}
