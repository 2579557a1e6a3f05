//! A view of the scenario for the table to draw, whatever is wrong with it.

use std::sync::Arc;

use adelante_engine::catalogue::Catalogue;
use adelante_engine::scenario::limits::{LARGEST_BUILDING, MAX_TERRAIN, MAX_UNITS, OVERHANG};
use adelante_engine::scenario::{TerrainSpec, UnitSpec, resolve_area};
use adelante_engine::{
    Badge, Ground, Key, Library, MarkerView, ObjectiveView, Presence, Scenario, Scene, SideId, TerrainKind, UnitId,
    UnitState, UnitView, View, Viewer,
};
use adelante_geometry::{Bounds, Inches, Outline, Point, Pose};
use adelante_play::revision;

use super::templates::{UnitTemplates, stance};
use crate::checks::Assessor;
use crate::model::{AreaRef, EditorState, Footprint, Style, armies, dress_of, goals, start_in_words, tame, terrain};

/// From one unit that waits to come on to the next.
const QUEUE_STEP: Inches = 3.0;

pub struct Sketch {
    pub view: View,
    /// Differs whenever the view does.
    pub revision: u64,
    pub areas: Vec<(AreaRef, Outline)>,
    /// The document's revision, the assessment's edition, and whether a drag was under way.
    made_from: Option<(u64, u64, bool)>,
    templates: UnitTemplates,
    templates_for: Arc<Catalogue>,
    /// Where each unit so far comes on, while the view is being made.
    queues: Vec<Point>,
}

impl Sketch {
    pub fn new(state: &EditorState) -> Self {
        let view = View {
            viewer: Viewer::Umpire,
            scenario: Arc::new(state.scenario().clone()),
            ground: Arc::new(ground(state)),
            turn: 0,
            scene: Scene::default(),
            fallen: Vec::new(),
            waiting_on: None,
            decision: None,
            outcome: None,
        };
        let revision = revision::fresh();
        let templates_for = state.catalogue.clone();
        Self {
            view,
            revision,
            areas: Vec::new(),
            made_from: None,
            templates: UnitTemplates::default(),
            templates_for,
            queues: Vec::new(),
        }
    }

    /// Terrain takes long to paint, so it waits for the end of a drag. Says whether anything changed.
    pub fn follow(&mut self, state: &EditorState, assessor: &Assessor, is_held: bool, library: &Library) -> bool {
        let sources = (state.document.revision(), assessor.edition, is_held);
        let is_current = |(revision, edition, was_held): (u64, u64, bool)| {
            (revision, edition) == (sources.0, sources.1) && (is_held || !was_held)
        };
        if self.made_from.is_some_and(is_current) {
            return false;
        }
        self.made_from = Some(sources);
        if !is_held {
            let ground = ground(state);
            if ground != *self.view.ground {
                self.view.ground = Arc::new(ground);
            }
            if !Arc::ptr_eq(&self.templates_for, &state.catalogue) {
                self.templates = UnitTemplates::default();
                self.templates_for = state.catalogue.clone();
            }
        }
        let scenario = state.scenario();
        self.queues.clear();
        let units =
            scenario.units().take(MAX_UNITS).filter_map(|unit| self.unit(state, assessor, library, unit)).collect();
        let ground = &self.view.ground;
        let resolve = |area: AreaRef| Some((area.clone(), resolve_area(area.parts(scenario), ground).ok()?));
        self.areas = AreaRef::all(scenario).filter_map(resolve).collect();
        self.view.scene = Scene { units, objectives: objectives(scenario, ground), ..Scene::default() };
        self.view.scenario = Arc::new(scenario.clone());
        self.revision = revision::fresh();
        true
    }

    /// One unit of the scenario, if it has anything to show.
    pub fn unit_view(&self, side: SideId, place: usize) -> Option<&UnitView> {
        self.view.unit(UnitId((self.first_of(side) + place) as u32)).filter(|unit| unit.side == side)
    }

    /// A unit's place in its side's list.
    pub fn place_of(&self, unit: &UnitView) -> usize {
        unit.id.0 as usize - self.first_of(unit.side)
    }

    fn first_of(&self, side: SideId) -> usize {
        side.index() * self.view.scenario.side(SideId::First).units.len()
    }

    /// As the umpire last stood it, if nothing that bears on that has changed, or else from its template.
    fn unit(
        &mut self,
        state: &EditorState,
        assessor: &Assessor,
        library: &Library,
        (id, side, spec): (UnitId, SideId, &UnitSpec),
    ) -> Option<UnitView> {
        let army = state.scenario().side(side);
        let placed = assessor.latest.placed.as_deref().unwrap_or_default();
        let candidates = placed.iter().filter(|it| it.side == side && (it.spec.name == spec.name || it.view.id == id));
        let real = candidates.filter(|it| stance(&it.spec) == stance(spec)).min_by_key(|it| it.spec.name != spec.name);
        let real = real.map(|it| it.view.clone()).filter(|view| spec.at.is_none() || !view.figures.is_empty());
        let conditions = army.conditions_of(spec);
        let mut view = real.or_else(|| {
            let pose = Pose::new(tame(spec.at?).clamp(Point::ZERO, state.table()), armies::facing(spec, army.home));
            self.templates.stand(state, library, side, spec, pose)
        })?;
        // One that has yet to come on is shown as a ghost, behind those that come the same way before it.
        if let (Presence::Waiting(gate), true) = (view.presence, view.figures.is_empty()) {
            let ahead = self.queues.iter().filter(|other| other.distance(gate.at) < 1.0).count();
            self.queues.push(gate.at);
            let pose = gate.shifted(QUEUE_STEP * (ahead as f64 + 0.5), 0.0);
            let pose = Pose::new(pose.at.clamp(Point::ZERO, state.table()), pose.facing);
            view = UnitView { is_hidden: true, ..self.templates.stand(state, library, side, spec, pose)? };
        }
        view.is_hidden |= conditions.is_hidden();
        // Its house may have gone since it was stood there.
        let at = view.pose().map(|pose| pose.at);
        view.inside.take_if(|house| {
            let house = self.view.ground.features.get(house.0).filter(|it| it.is(TerrainKind::House));
            house.zip(at).is_none_or(|(house, at)| !house.outline.contains(at))
        });
        // Without a zone a battle rolls its first dice at once, and what came of them is not the scenario's.
        view.markers.clear();
        view.markers.extend(Some(start_in_words(&conditions)).filter(|it| !it.is_empty()).map(|label| MarkerView {
            key: Key::new("start"),
            label,
            meaning: "",
            badge: Badge::Plain,
            state: UnitState::Busy,
        }));
        Some(UnitView { id, side, name: spec.name.clone(), dress: dress_of(spec, army.colour), ..view })
    }
}

/// The table, less any terrain that is too broken to paint.
fn ground(state: &EditorState) -> Ground {
    let table = state.table();
    let terrain =
        state.scenario().terrain.iter().filter(|spec| can_be_painted(spec, table)).take(MAX_TERRAIN).cloned().collect();
    Scenario { table, terrain, ..state.scenario().clone() }.ground()
}

fn can_be_painted(spec: &TerrainSpec, table: Point) -> bool {
    let room = Bounds { min: Point::ZERO, max: table }.grown(OVERHANG);
    let is_size = |size: f64| (0.1..=table.length() * 4.0).contains(&size);
    let are_near = |points: &[Point]| points.iter().all(|point| room.contains(*point));
    match terrain::footprint(spec) {
        Footprint::Boxed { style: Style::Block, size, .. } if size.max_element() > LARGEST_BUILDING => false,
        Footprint::Boxed { at, size, degrees, .. } => {
            room.contains(at) && is_size(size.x) && is_size(size.y) && degrees.is_finite()
        }
        Footprint::Outline(corners) => corners.len() > 2 && are_near(&corners) && Outline::from(corners).is_simple(),
        Footprint::Line { through, width } => {
            let length = through.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            are_near(&through) && is_size(length) && width.is_none_or(is_size)
        }
    }
}

fn objectives(scenario: &Scenario, ground: &Ground) -> Vec<ObjectiveView> {
    let Some(victory) = &scenario.victory else { return Vec::new() };
    let holder = scenario.side_named(&victory.attacker).ok().map(SideId::enemy);
    let objective = |name: &String, place, prize| ObjectiveView { name: name.clone(), place, prize, holder };
    let places =
        goals::places(victory).filter_map(|name| Some(objective(name, Some(ground.named(name).ok()?.id), None)));
    let prizes =
        victory.capture.iter().filter_map(|name| Some(objective(name, None, Some(scenario.unit_named(name).ok()?.0))));
    places.chain(prizes).collect()
}
