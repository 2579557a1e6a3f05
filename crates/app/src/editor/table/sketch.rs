//! A view of the scenario for the table to draw, whatever is wrong with it.

use std::sync::Arc;

use adelante_engine::catalogue::Catalogue;
use adelante_engine::scenario::limits::{LARGEST_BUILDING, MAX_TERRAIN, MAX_UNITS, OVERHANG};
use adelante_engine::scenario::{TerrainSpec, UnitSpec, resolve_area};
use adelante_engine::{
    Badge, Ground, Key, Library, MarkerView, ObjectiveView, Scenario, Scene, SideId, TerrainKind, UnitId, UnitView,
    View, Viewer,
};
use adelante_geometry::{Bounds, Outline, Point, Pose};

use super::moulds::{Moulds, stance};
use crate::editor::assessment::Assessor;
use crate::editor::bench::Bench;
use crate::editor::footprint::{Footprint, Style, tame};
use crate::editor::inspector::dress_of;
use crate::editor::selection::AreaRef;
use crate::editor::{armies, terrain};
use crate::revision;

pub struct Sketch {
    pub view: View,
    /// Differs whenever the view does.
    pub revision: u64,
    pub areas: Vec<(AreaRef, Outline)>,
    /// The document's revision, the assessment's edition, and whether a drag was under way.
    made_from: Option<(u64, u64, bool)>,
    moulds: Moulds,
    moulded_for: Arc<Catalogue>,
}

impl Sketch {
    pub fn new(bench: &Bench) -> Self {
        let view = View {
            viewer: Viewer::Umpire,
            scenario: Arc::new(bench.scenario().clone()),
            ground: Arc::new(ground(bench)),
            turn: 0,
            scene: Scene::default(),
            fallen: Vec::new(),
            waiting_on: None,
            decision: None,
            outcome: None,
        };
        let (revision, moulded_for) = (revision::fresh(), bench.catalogue.clone());
        Self { view, revision, areas: Vec::new(), made_from: None, moulds: Moulds::default(), moulded_for }
    }

    /// Terrain takes long to paint, so it waits for the end of a drag. Says whether anything changed.
    pub fn follow(&mut self, bench: &Bench, assessor: &Assessor, is_held: bool, library: &Library) -> bool {
        let sources = (bench.document.revision(), assessor.edition, is_held);
        let is_current = |(revision, edition, was_held): (u64, u64, bool)| {
            (revision, edition) == (sources.0, sources.1) && (is_held || !was_held)
        };
        if self.made_from.is_some_and(is_current) {
            return false;
        }
        self.made_from = Some(sources);
        if !is_held {
            let ground = ground(bench);
            if ground != *self.view.ground {
                self.view.ground = Arc::new(ground);
            }
            if !Arc::ptr_eq(&self.moulded_for, &bench.catalogue) {
                (self.moulds, self.moulded_for) = (Moulds::default(), bench.catalogue.clone());
            }
        }
        let scenario = bench.scenario();
        let units =
            scenario.units().take(MAX_UNITS).filter_map(|unit| self.unit(bench, assessor, library, unit)).collect();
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

    /// As the umpire last stood it, if nothing that bears on that has changed, or else from its mould.
    fn unit(
        &mut self,
        bench: &Bench,
        assessor: &Assessor,
        library: &Library,
        (id, side, spec): (UnitId, SideId, &UnitSpec),
    ) -> Option<UnitView> {
        let army = bench.scenario().side(side);
        let stood = assessor.latest.stood.as_deref().unwrap_or_default();
        let candidates = stood.iter().filter(|it| it.side == side && (it.spec.name == spec.name || it.view.id == id));
        let real = candidates.filter(|it| stance(&it.spec) == stance(spec)).min_by_key(|it| it.spec.name != spec.name);
        let real = real.map(|it| it.view.clone()).filter(|view| spec.at.is_none() || !view.figures.is_empty());
        let mut view = real.or_else(|| {
            let pose = Pose::new(tame(spec.at?).clamp(Point::ZERO, bench.table()), armies::facing(spec, army.home));
            self.moulds.stand(bench, library, side, spec, pose)
        })?;
        // Its house may have gone since it was stood there.
        let at = view.pose().map(|pose| pose.at);
        view.inside.take_if(|house| {
            let house = self.view.ground.features.get(house.0).filter(|it| it.is(TerrainKind::House));
            house.zip(at).is_none_or(|(house, at)| !house.outline.contains(at))
        });
        // Without a zone a battle rolls its first dice at once, and what came of them is not the scenario's.
        view.markers.clear();
        view.markers.extend(spec.arrives.map(|turn| MarkerView {
            key: Key::new("arrives"),
            label: format!("turn {turn}"),
            meaning: "",
            badge: Badge::Plain,
        }));
        Some(UnitView { id, side, name: spec.name.clone(), dress: dress_of(spec, army.colour), ..view })
    }
}

/// The table, less any terrain that is too broken to paint.
fn ground(bench: &Bench) -> Ground {
    let table = bench.table();
    let terrain =
        bench.scenario().terrain.iter().filter(|spec| can_be_painted(spec, table)).take(MAX_TERRAIN).cloned().collect();
    Scenario { table, terrain, ..bench.scenario().clone() }.ground()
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
    let places = victory.hold.iter().filter_map(|name| Some(objective(name, Some(ground.named(name).ok()?.id), None)));
    let prizes =
        victory.capture.iter().filter_map(|name| Some(objective(name, None, Some(scenario.unit_named(name).ok()?.0))));
    places.chain(prizes).collect()
}
