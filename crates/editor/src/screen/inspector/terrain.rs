//! The list of terrain, and the page about one piece.

use adelante_engine::scenario::{Parts, TaskSpec, TerrainSpec};
use adelante_engine::{Building, Material, SideId, WallKind, words};
use adelante_geometry::{Bounds, Point};
use adelante_ui::{theme, widgets};
use bevy_egui::egui::Ui;

use super::{show_head, victory};
use crate::fields;
use crate::model::{EditorState, Footprint, KINDS, Kind, Selection, Style, references, spoken, terrain};

const VERBS: [&str; 3] = ["Blow up", "Burn", "Pull down"];
const MATERIALS: [(Material, &str); 4] =
    [(Material::Adobe, "Adobe"), (Material::Tile, "Tile"), (Material::Iron, "Iron"), (Material::Timber, "Timber")];
const BUILDINGS: [(Building, &str); 5] = [
    (Building::House, "House"),
    (Building::Church, "Church"),
    (Building::Farm, "Farm"),
    (Building::Fort, "Fort"),
    (Building::Mine, "Mine"),
];

pub fn show_all(ui: &mut Ui, state: &mut EditorState) {
    let all = &state.document.work.scenario.terrain;
    if all.is_empty() {
        fields::note(ui, "The table is bare. Pick a kind of terrain on the left, and draw it on the table.");
    }
    for (place, spec) in all.iter().enumerate() {
        let remark = terrain::name(spec).map_or("", |_| Kind::of(spec).name);
        if fields::entry(ui, &terrain::title(all, place), remark, theme::TEXT) {
            state.selection = Selection::Terrain(place);
        }
    }
}

pub fn show(ui: &mut Ui, state: &mut EditorState, place: usize) {
    let kind = Kind::of(&state.scenario().terrain[place]);
    if !show_head(ui, state, kind.name, true) {
        return;
    }
    fields::note(ui, kind.about);
    let made = state.scenario().terrain[place].kind();
    state.catalogue.terrain_notes.iter().filter(|(kind, _)| *kind == made).for_each(|(_, note)| fields::note(ui, note));
    show_name(ui, state, place);
    let spec = &mut state.scenario_mut().terrain[place];
    let likes = Vec::from_iter(KINDS.iter().filter_map(|kind| Some((kind.recast(spec)?, kind.name.into()))));
    if !likes.is_empty()
        && let Some(other) = fields::folded(ui, "Kind", Some(kind.name), likes)
    {
        *spec = other;
    }
    let is_patch = matches!(spec.parts(), Parts::Patch(_));
    match spec.parts() {
        Parts::Band(band) => fields::number(ui, "Width", &mut band.width, 0.5..=48.0, 0.5, "″"),
        Parts::Block(block) => _ = fields::choice(ui, "Made of", &mut block.made_of, MATERIALS),
        Parts::Wall(run) => {
            _ = fields::choice(ui, "Kind", &mut run.kind, WallKind::ALL.map(|it| (it, spoken(it.name()))))
        }
        Parts::Patch(_) | Parts::Ford(_) => {}
    }
    if let TerrainSpec::House(house) = spec {
        fields::choice(ui, "Built as", &mut house.built_as, BUILDINGS);
    }
    show_shape(ui, state, if is_patch { &[Style::Oval, Style::Upright] } else { &[] });
    show_uses(ui, state, place);
    show_task(ui, state, place);
}

fn show_name(ui: &mut Ui, state: &mut EditorState, place: usize) {
    let scenario = state.scenario_mut();
    let name = scenario.terrain[place].name_mut().clone();
    let objection = |new: &str| {
        if !new.is_empty() {
            return fields::if_taken(new, terrain::names(&scenario.terrain, |_| true).iter().any(|other| other == new));
        }
        references::is_mentioned(scenario, place).then_some("A goal, an entry or a zone goes by its name.")
    };
    if let Some(new) = fields::name(ui, "Name", name.as_deref().unwrap_or_default(), objection) {
        references::rename_terrain(scenario, place, Some(new.as_str()).filter(|new| !new.is_empty()));
    }
}

/// The selection's shape in figures. It may be changed to any of `styles`, or then to an outline.
pub fn show_shape(ui: &mut Ui, state: &mut EditorState, styles: &[Style]) {
    let table = state.table();
    let grid = state.grid;
    widgets::heading(ui, "Shape");
    state.reshape(|footprint| {
        let mut style = if let Footprint::Boxed { style, .. } = footprint { Some(*style) } else { None };
        let offers = styles.iter().map(|style| (Some(*style), if *style == Style::Oval { "Oval" } else { "Box" }));
        if !styles.is_empty() && fields::choice(ui, "Drawn as", &mut style, offers.chain([(None, "Outline")])) {
            *footprint = restyled(footprint, style, table);
        }
        match footprint {
            Footprint::Boxed { style, at, size, degrees } => {
                fields::number(ui, "East", &mut at.x, 0.0..=table.x, grid, "″");
                fields::number(ui, "North", &mut at.y, 0.0..=table.y, grid, "″");
                fields::number(ui, "Length", &mut size.x, 0.5..=1000.0, grid, "″");
                fields::number(ui, "Breadth", &mut size.y, 0.5..=1000.0, grid, "″");
                if *style != Style::Upright {
                    fields::number(ui, "Turned", degrees, -180.0..=180.0, 5.0, "°");
                }
            }
            Footprint::Outline(corners) => fields::note(ui, &words::counted(corners.len(), "point")),
            Footprint::Line { through, .. } => {
                let ends = through
                    .first()
                    .zip(through.last())
                    .map(|ends| <[_; 2]>::from(ends).map(|end| format!("({}, {})", end.x, end.y)));
                let ends = ends.map_or_else(String::new, |[first, last]| format!(", from {first} to {last}"));
                fields::note(ui, &(words::counted(through.len(), "point") + &ends));
                if fields::chip(ui, "Shape", "Reverse it", false) {
                    through.reverse();
                }
            }
        }
    });
}

fn restyled(footprint: &Footprint, style: Option<Style>, table: Point) -> Footprint {
    let trace = footprint.trace();
    let Bounds { min, max } = Bounds::of(if trace.is_empty() { vec![table / 4.0, table / 2.0] } else { trace.clone() });
    // An oval has more points than anyone would want to drag.
    let corners = trace.iter().step_by(if trace.len() > 10 { 2 } else { 1 });
    let outline = || Footprint::Outline(corners.map(|corner| (*corner * 10.0).round() / 10.0).collect());
    style.map_or_else(outline, |style| {
        Footprint::between(style, (min * 10.0).round() / 10.0, (max * 10.0).round() / 10.0)
    })
}

fn show_uses(ui: &mut Ui, state: &mut EditorState, place: usize) {
    widgets::heading(ui, "In the battle");
    let is_entry = matches!(state.scenario().terrain[place], TerrainSpec::Road(_));
    let scenario = state.scenario_mut();
    let name = terrain::name(&scenario.terrain[place]);
    let mut is_objective = scenario.victory.iter().any(|victory| name.iter().any(|name| victory.hold.contains(name)));
    if scenario.victory.as_ref().is_some_and(|victory| victory.is_scored()) {
        fields::note(ui, "Once it has a name, a goal on the Victory page can be about it.");
    } else if !matches!(scenario.terrain[place], TerrainSpec::Wall(_))
        && fields::choice(ui, "Objective", &mut is_objective, [(false, "No"), (true, "Yes")])
    {
        victory::set_objective(scenario, place, is_objective);
    }
    if !is_entry {
        return;
    }
    fields::row(ui, "Entry for", |ui| {
        for side in SideId::BOTH {
            let is_own = name.is_some() && scenario.side(side).enters_by == name;
            if fields::chip(ui, "Entry for", &scenario.side(side).name, is_own) {
                let road = (!is_own).then(|| references::mention_terrain(scenario, place));
                scenario.sides[side.index()].enters_by = road;
            }
        }
    });
    fields::note(ui, "Troops march on at its first point, and vehicles escape by its last.");
}

/// Work that destroys it. It is given a name with that, so that a goal can be about it.
fn show_task(ui: &mut Ui, state: &mut EditorState, place: usize) {
    let scenario = state.scenario_mut();
    let Some(mut task) = scenario.terrain[place].task_mut().cloned() else { return };
    let had_task = task.is_some();
    widgets::heading(ui, "Work that destroys it");
    let mut verb = task.as_ref().map(|task| task.name.clone());
    let verbs = VERBS.map(|verb| (Some(verb.to_owned()), verb));
    if fields::choice(ui, "Task", &mut verb, [(None, "None")].into_iter().chain(verbs)) {
        task = verb.map(|name| TaskSpec { name, ..task.unwrap_or_default() });
    }
    if let Some(task) = &mut task {
        if let Some(name) = fields::name(ui, "Or", &task.name, |new| fields::if_taken(new, false)) {
            task.name = name;
        }
        fields::whole(ui, "Takes", &mut task.turns, 1..=scenario.turns.max(1), "turns of work");
        fields::die_score(ui, "Then a D6", &mut task.succeeds_on, "No roll");
        let workers = scenario.units().filter(|(.., unit)| !unit.is_baggage());
        let workers = Vec::from_iter(workers.map(|(.., unit)| (unit.name.as_str(), unit.name.clone())));
        fields::row(ui, "Done by", |ui| fields::several(ui, "Done by", &mut task.by, &workers));
        fields::note(ui, "With no unit chosen, any foot can do it.");
    }
    if task.is_some() && !had_task {
        references::mention_terrain(scenario, place);
    }
    scenario.terrain[place].task_mut().into_iter().for_each(|own| own.clone_from(&task));
}
