//! What a scenario may choose under these rules.

use adelante_engine::catalogue::{Army, Catalogue, Commands, Grade, Sizes, TroopType};

use adelante_tabletop::catalogue::{formation_names, role, single_figures};
use adelante_tabletop::components::Arm;

use crate::charts::{self, Charts, MAX_FIGURES, MAX_POINTS};
use crate::rules::muster::FORMATIONS;

pub fn catalogue(charts: &Charts) -> Catalogue {
    let efficiency =
        Sizes { noun: "efficiency", range: 1..=MAX_POINTS, step: 1, usual: charts.usual_efficiency.into() };
    Catalogue {
        title: "Brigades at Kerrville".into(),
        about: "A division a side in the American Civil War, with action dice and losses by brigade.".into(),
        armies: Army::for_both_sides(charts.troops.iter().map(|(id, kind)| troop_type(id, kind)).collect()),
        commands: Some(Commands { noun: "brigade", are_required: true, rating: Some(efficiency) }),
        ..Catalogue::default()
    }
}

fn troop_type(id: &str, kind: &charts::TroopType) -> TroopType {
    let grade = Grade { formations: formation_names(kind.arm, FORMATIONS), ..Grade::default() };
    let figures = single_figures(kind.arm, kind.figures, MAX_FIGURES);
    let noun = if kind.arm == Arm::Gun { figures.noun } else { "stands" };
    TroopType::new(id, role(kind.arm), vec![grade], Some(Sizes { noun, ..figures }))
}
