//! Moves, towns and retreats.

use adelante_tabletop::movement::ON_THE_SPOT;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::text::marks;
use adelante_tabletop::text::movement::{account_of_run, explain_hindrances, hindrances};

use super::dice;
use super::prelude::*;
use crate::rules::dice::{ActionDice, DieUse};
use crate::rules::fire::Gunnery;
use crate::rules::movement::{Move, is_bad_going};
use crate::rules::retreat::{FellBack, Trapped};
use crate::rules::towns::{NoRoom, town_under};

/// Adds a route's length and going to a preview.
pub fn explain_route(charts: &Charts, route: &Route, preview: &mut Preview) {
    let length = inches(route.path.length());
    preview.line("Path", format!("{length} of {}", inches(charts.movement.distance)), Rule::Measuring);
    let bad_going = route.length_over(is_bad_going);
    if bad_going >= ON_THE_SPOT {
        preview.line(format!("Bad going, × {}", charts.movement.bad_going_cost), inches(bad_going), Rule::Movement);
    }
}

pub fn preview_move(
    InRef(planned): InRef<Move>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    action_dice: ActionDice,
    gunnery: Gunnery,
) -> Preview {
    let Move { moved, stop, .. } = planned;
    let unit = names.unit(moved.unit);
    let mut preview = Preview::new(match planned.enters {
        Some(town) => format!("{unit}: move into {}", names.feature(town)),
        None if stop.distance < ON_THE_SPOT => format!("{unit}: turn or re-form"),
        None => format!("{unit}: move"),
    });
    explain_route(&charts, &Route::new(&table, moved.path.clone()), &mut preview);
    explain_hindrances(stop, &names, Rule::Movement, &mut preview);
    dice::explain(&action_dice, table.unit(unit.id), DieUse::Move, &mut preview);
    if let Some(town) = planned.leaves {
        preview.risks.push(Odds::new(format!("Leaves {}", names.feature(town)), 1.0));
    }
    let mut arrived = table.unit(unit.id).clone();
    moved.placing.apply_to(&mut arrived);
    arrived.town = town_under(&table.ground, &moved.placing.bases());
    let targets = gunnery.targets(&table, &arrived, Phase::Action);
    preview.prospects = targets.map(|enemy| Mark::Tag(enemy.centre(), "Could fire".into())).collect();
    if !preview.prospects.is_empty() {
        preview.prospects.extend(gunnery.field_of_fire(&table, &arrived, Phase::Action));
    }
    preview.destination = moved.placing.bases();
    preview.marks = marks::of_move(&planned.whole_path, &moved.path, &moved.placing, inches(stop.distance));
    preview
}

impl Loggable for Move {
    fn entry(&self, names: &Names) -> Event {
        let distance = inches(self.stop.distance);
        let deed = match self.enters {
            Some(town) => format!("moved {distance} into {}", names.feature(town)),
            None if self.stop.distance >= ON_THE_SPOT => format!("moved {distance}"),
            None if self.changes_formation => format!("formed {}", self.moved.placing.formation.phrase()),
            None => "turned".into(),
        };
        let deed = deed + &hindrances(&self.stop, names);
        names.deed("moved", Rule::Movement, self.moved.unit, deed).showing(self.moved.willingly())
    }
}

impl Loggable for FellBack<'_> {
    fn entry(&self, names: &Names) -> Event {
        let moved = self.run.to_move();
        let mut deed = format!("fell back {}", account_of_run(self.run));
        if let Some(town) = self.out_of_town {
            deed += &format!(", out of {}", names.feature(town));
        }
        names.deed("fell-back", Rule::Retreats, moved.unit, deed).showing(moved.forced())
    }
}

impl Loggable for Trapped {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("had nowhere to run: {} more on {}", self.losses, brigade_name(names, self.brigade));
        names.deed("trapped", Rule::Retreats, self.unit, deed)
    }
}

impl Worded for NoRoom {
    fn words(&self, names: &Names) -> String {
        match *self {
            Self::InAHouse => "A regiment holds a whole town, and does not enter single houses.".into(),
            Self::HeldByEnemy { town, enemy } => {
                format!("{} holds {}, which must be charged.", names.unit(enemy), names.feature(town))
            }
            Self::TownIsFull { town, holder } => {
                format!(
                    "A town holds one regiment and one battery, and {} is in {}.",
                    names.unit(holder),
                    names.feature(town)
                )
            }
            Self::NowhereToStop => "There is nowhere to stop.".into(),
        }
    }
}
