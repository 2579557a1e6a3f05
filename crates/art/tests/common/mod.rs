//! Views made without a rule set.

#![allow(dead_code, reason = "each file of tests uses only some of these")]

use std::sync::Arc;

use adelante_art::{Labelling, Naming, Style, TextStyle};
use adelante_engine::*;
use adelante_geometry::formation::Ranks;
use adelante_geometry::{BaseSize, Heading, Point, Pose};

/// A 48″ by 36″ table with this terrain and no troops on it.
pub fn table(terrain: &str) -> View {
    let scenario: Scenario = scenario::parse_ron(&format!(
        r##"Scenario(format: 1, title: "Test", rules: "none", turns: 6, table: (48, 36), terrain: [{terrain}], sides: [
            (id: "blue", name: "Blue", colour: "#2f5f9f", home: West, enters_by: "Way in", units: []),
            (id: "red", name: "Red", colour: "#b03f30", home: East, units: []),
        ])"##
    ))
    .unwrap();
    View {
        viewer: Viewer::Public,
        ground: Arc::new(scenario.ground()),
        scenario: Arc::new(scenario),
        turn: 1,
        scene: Scene::default(),
        fallen: Vec::new(),
        waiting_on: None,
        decision: None,
        outcome: None,
    }
}

/// Adds a unit in two ranks.
pub fn muster<'a>(
    view: &'a mut View,
    name: &str,
    model: Model,
    count: u32,
    at: (f64, f64),
    degrees: f64,
) -> &'a mut UnitView {
    let (width, depth) = match model {
        Model::Foot | Model::Gunner | Model::ColourBearer | Model::Captive => (0.75, 0.75),
        Model::Wagon => (1.5, 3.0),
        Model::Mule => (0.75, 1.5),
        Model::Rider | Model::Lancer => (0.75, 1.5),
        Model::FootStand(_) => (1.5, 0.75),
        Model::HorseStand(_) | Model::LancerStand(_) => (1.5, 1.5),
        Model::Limber => (1.5, 4.0),
        Model::MachineGun => (1.0, 1.0),
        Model::FieldGun | Model::Howitzer => (1.5, 2.0),
        Model::Truck | Model::ArmouredCar | Model::Tank => (1.5, 3.0),
    };
    let pose = Pose::new(Point::from(at), Heading::from_degrees(degrees));
    let ranks = Ranks {
        figures: count as usize,
        files: count.div_ceil(2) as usize,
        size: BaseSize { width, depth },
        spacing: 0.05,
    };
    let figure = |base| FigureView {
        base,
        model,
        is_leader: false,
        has_flag: false,
        is_prone: false,
        has_bomb: false,
        is_wreck: false,
    };
    let units = &mut view.scene.units;
    units.push(UnitView {
        id: UnitId(units.len() as u32),
        side: SideId::First,
        name: name.into(),
        dress: Dress { facings: Some(Colour([184, 53, 43])), ..Dress::plain(Colour([44, 62, 107])) },
        model,
        presence: Presence::OnTable(pose),
        strength: count,
        is_hidden: false,
        full_strength: count,
        figures: ranks.block(pose).into_iter().map(|slot| figure(slot.base)).collect(),
        inside: None,
        blocks_sight: true,
        manned_walls: Vec::new(),
        summary: String::new(),
        sheet: Vec::new(),
        markers: Vec::new(),
        marks: Vec::new(),
        why_idle: None,
    });
    units.last_mut().unwrap()
}

pub fn marker(label: &str, badge: Badge) -> MarkerView {
    MarkerView { key: Key::new("marker"), label: label.into(), meaning: "", badge, state: UnitState::Other }
}

/// With every letter as wide as the next.
pub fn labelling(naming: Naming, pixels_per_inch: f64) -> Labelling<'static> {
    fn measure(text: &str, style: TextStyle) -> f64 {
        text.chars().count() as f64 * style.size * 0.55
    }
    Labelling { style: Style::Modelled, naming, pixels_per_inch, measure: &measure }
}

#[track_caller]
pub fn assert_all_differ<T: PartialEq>(things: &[T]) {
    for (index, thing) in things.iter().enumerate() {
        assert_eq!(things.iter().position(|other| other == thing), Some(index), "it repeats an earlier one");
    }
}
