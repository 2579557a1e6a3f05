//! Every scenario that ships, and files with everything wrong, through the editor and back.

use std::fs;

use adelante_engine::SideId;
use adelante_platform::read_scenario;

use super::*;
use crate::model::{AreaRef, Selection};

impl Rig {
    /// Opens the inspector at everything that there is.
    fn look_at_everything(&mut self) {
        use Selection::*;
        let scenario = self.scenario().clone();
        let army = |side| {
            let all = Vec::from_iter(0..scenario.side(side).units.len());
            Vec::from_iter(
                all.iter().map(|place| Selection::unit(side, *place)).chain([Side(side), Units(side, all.clone())]),
            )
        };
        let pages = [Battle, AllTerrain, Victory, HouseRules, Map, Trials]
            .into_iter()
            .chain(SideId::BOTH.into_iter().flat_map(army));
        for page in pages.chain((0..scenario.terrain.len()).map(Terrain)).chain(AreaRef::all(&scenario).map(Area)) {
            self.editor.state.selection = page;
            self.frame(vec![Event::PointerMoved(self.spot((10.0, 10.0)))]);
        }
    }
}

#[test]
fn every_scenario_goes_through_the_editor_unchanged_in_meaning() {
    for file in files_in("scenarios").chain(files_in("tests/scenarios")) {
        let original = read_scenario(&file).unwrap();
        let mut rig = Rig::open(&file);
        rig.look_at_everything();
        assert_eq!(rig.problems(), [""; 0]);
        assert!(!rig.editor.state.document.can_undo(), "{}", file.display());
        assert_eq!(rig.editor.sketch.view.ground.as_ref(), &original.ground());
        let is_drawn = |id| rig.editor.sketch.view.unit(id).is_some_and(|unit| !unit.figures.is_empty());
        assert!(original.units().all(|(id, _, unit)| unit.at.is_none() || is_drawn(id)));
        rig.press_all(&["Battle", "Turns +", "Undo", "Save as…", "My scenarios", "Save it"]);
        let copy = rig.editor.folders.scenarios.join(file.file_name().unwrap());
        assert_eq!(read_scenario(&copy).unwrap(), original);
    }
}

const RUIN: &str = r##"Scenario(title: "", rules: "RULES", turns: 0, table: (NaN, 1e30),
    terrain: [
        Road(name: "A", width: NaN, through: []), Road(name: "A", width: 2, through: [(0, 0), (1e300, inf), (NaN, 3)]),
        Wood(shape: Outline([])), Hill(shape: Oval(at: (5, 5), radii: (-3, 1e9), degrees: inf)),
        House(at: (5, 5), size: (0, 0)), Wall(kind: Tall, through: [(1, 1)]), Village(shape: Rect(from: (1, 1), to: (9, 9))),
    ],
    sides: [(id: "a", name: "A", colour: "#102030", home: Degrees(NaN), enters_by: "None", special: ["odd"], replacements: 5,
        zone: [Within(-1, "Nowhere"), Outline([(1, 1)])], areas: {"moat": []}, commands: [(name: "C", rating: 0)],
        units: [
            (name: "U", troops: "elephants", class: "x", at: (NaN, -5), facing: Degrees(inf), command: "D", tows: "U"),
            (name: "U", troops: "foot", weapon: "laser", figures: 4000000000, at: (6, 6), traits: ["odd"], arrives: 99,
                leaders: [("", "")], companies: [(name: "", figures: 0)], formation: "wedge", escapes_by: "A"),
        ])],
    victory: (attacker: "nobody", hold: ["Nowhere"], capture: ["V"]),
    house_rules: {"no.such": 1, "fire": 2, "fire.arc": "wide"},
)"##;

#[test]
fn a_file_with_everything_wrong_is_drawn_and_is_not_altered_by_looking() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("ruin.ron");
    for rules in LIBRARY.rule_sets.iter().map(|rules| rules.id()).chain(["chess"]) {
        fs::write(&file, RUIN.replace("RULES", rules)).unwrap();
        let mut rig = Rig::open(&file);
        rig.look_at_everything();
        assert!(!rig.problems().is_empty() && !rig.editor.state.document.has_unsaved_work(), "{rules}");
        let view = &rig.editor.sketch.view;
        assert_eq!((view.ground.features.len(), view.scene.units.len()), (1, if rules == "chess" { 0 } else { 2 }));
        let before = format!("{:?}", rig.scenario());
        rig.press("Save");
        assert_eq!(format!("{:?}", Rig::open(&file).scenario()), before);
    }
}

#[test]
fn a_word_that_the_rules_lack_is_taken_out_with_a_click() {
    let mut rig = Rig::skirmish();
    rig.editor.state.scenario_mut().sides[0].units[0].weapon = Some("6lb".into());
    let problems = rig.problems();
    rig.press_all(&[&problems[0], "6lb ×"]);
    assert_eq!(rig.problems(), [""; 0]);
}
