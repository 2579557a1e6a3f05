//! In no scenario does a label cover troops or another label, however small the window.

use adelante_ai::Level;
use adelante_art::{Labelling, Naming, Style, TextStyle, labels};
use adelante_engine::{View, Viewer};
use adelante_geometry::Point;

use crate::{library, players, start};

/// In pixels: what the panels leave to the table at 1280×720 and at 1920×1080.
const ROOMS: [Point; 2] = [Point::new(930.0, 670.0), Point::new(1570.0, 1030.0)];

#[track_caller]
fn check(view: &View, room: Point, naming: Naming) {
    let scale = (room / (view.ground.size + 3.4)).min_element();
    let measure = |text: &str, style: TextStyle| text.chars().count() as f64 * style.size * 0.56;
    let placed = labels(view, Labelling { style: Style::Modelled, naming, pixels_per_inch: scale, measure: &measure });
    let title = &view.scenario.title;
    for (index, label) in placed.iter().enumerate() {
        let own = label.bounds(scale).grown(-1e-6);
        assert!(!placed[..index].iter().any(|other| other.bounds(scale).meets(own)), "{title}: {}", label.text());
        let mut bases = view.scene.units.iter().flat_map(|unit| &unit.figures).map(|figure| figure.base);
        assert!(
            bases.all(|base| base.gap_to_point(base.at().clamp(own.min, own.max)) > 0.0),
            "{title}: {}",
            label.text()
        );
    }
    for unit in view.scene.units.iter().filter(|unit| !unit.figures.is_empty()) {
        assert!(placed.iter().any(|label| label.unit == Some(unit.id)), "{title}: {} has no label", unit.name);
    }
}

#[test]
fn every_unit_is_labelled_and_nothing_is_covered_from_the_set_up_to_the_thick_of_the_fight() {
    let library = library();
    for built_in in &library.scenarios {
        let mut battle = start(&library, &built_in.id, 1);
        let mut players = players(&battle, [Level::Rush; 2], 1);
        for turn in 1..=5 {
            let view = battle.view(Viewer::Umpire);
            for room in ROOMS {
                check(&view, room, Naming::Shields);
                check(&view, room, Naming::Names);
            }
            while let Some(seat) = battle.seat().filter(|_| battle.turn() < turn) {
                let order = players[seat.side().index()].choose(&seat);
                battle.submit(order).unwrap();
            }
        }
    }
}
