//! What is shown of a move before it is made agrees with what the umpire then rules.

use adelante_ai::Level;
use adelante_engine::{
    Battle, Choice, FieldKind, Gesture, Mark, Order, Preview, Reach, Scenario, Subject, TerrainKind, Tone, UnitId,
    Value, Viewer,
};
use adelante_geometry::{Heading, Point};

use crate::{library, players, start};

const SCENARIOS: [&str; 4] = ["agua-nada", "first-volley", "resaca-de-la-palma", "kerrville"];
/// A spot this near an edge may fall on either side of it.
const MARGIN: f64 = 0.6;

fn moves(battle: &Battle) -> impl Iterator<Item = &Choice> {
    let is_move = |choice: &&Choice| choice.fields.first().is_some_and(|field| field.kind == FieldKind::Path);
    battle.decision().into_iter().flat_map(|decision| &decision.choices).filter(is_move)
}

fn move_to(choice: &Choice, goal: Point) -> Order {
    let path = || Value::Path { waypoints: vec![goal], facing: None };
    choice.order(choice.fields.iter().map(|field| field.kind.usual().unwrap_or_else(path)).collect())
}

/// The chance that a move's allowance takes it to the end of its route; `None` if it has no room where it stops.
fn chance_of_arriving(preview: &Preview, goal: Point) -> Option<f64> {
    let route = |wanted| {
        preview.marks.iter().find_map(|mark| match mark {
            Mark::Route(path, tone) if *tone == wanted => Some(path),
            _ => None,
        })
    };
    let is_there = |tone| route(tone).is_some_and(|path| path.end().distance(goal) < 0.05);
    match &preview.odds {
        Some(odds) => {
            let is_whole = |text: &String| text.starts_with(&preview.lines[0].value);
            let fits = preview.marks.iter().any(|mark| matches!(mark, Mark::Tag(_, text) if is_whole(text)));
            (fits && is_there(Tone::Beyond)).then_some(odds.chance)
        }
        None => Some(f64::from(is_there(Tone::Plan))),
    }
}

/// Counts the spots that were tried inside the reach and outside it, and those on which the umpire disagreed.
fn probe(battle: &Battle, choice: &Choice, reaches: &[Reach], tally: &mut [u32; 3]) {
    let (view, Subject::Unit(unit)) = (battle.view(Viewer::Umpire), choice.subject) else { return };
    let (Some(pose), Some(widest)) = (view.unit(unit).and_then(|unit| unit.pose()), reaches.last()) else { return };
    let radius = widest.region.corners().map(|corner| corner.distance(pose.at)).fold(0.0, f64::max);
    for step in 1..=16 {
        let goal = pose.at + Heading::from_degrees(137.5 * f64::from(step)).vector() * radius * f64::from(step) / 13.0;
        let mut edges = reaches.iter().flat_map(|reach| &reach.region.rings);
        let mut figures = view.scene.units.iter().filter(|other| other.id != unit).flat_map(|other| &other.figures);
        let is_cramped = !view.ground.bounds().grown(-3.0).contains(goal)
            || figures.any(|figure| figure.base.gap_to_point(goal) < 3.0)
            || view.ground.all(TerrainKind::House).any(|house| house.outline.distance_to_point(goal) < 1.5);
        if is_cramped || edges.any(|ring| ring.nearest_on_edge(goal).distance(goal) < MARGIN) {
            continue;
        }
        let preview = battle.preview(&move_to(choice, goal));
        let Some(chance) = preview.map_or(Some(0.0), |preview| chance_of_arriving(&preview, goal)) else { continue };
        let first = reaches.iter().position(|reach| reach.region.contains(goal));
        let is_agreed = match first {
            Some(first) => chance >= reaches[first].chance - 1e-12,
            None => chance == 0.0,
        };
        tally[usize::from(first.is_none())] += 1;
        tally[2] += u32::from(!is_agreed);
    }
}

#[test]
fn a_move_gets_to_spots_inside_its_reach_and_not_to_those_outside() {
    let library = library();
    for id in SCENARIOS {
        let mut battle = start(&library, id, 1);
        let mut players = players(&battle, [Level::Rush; 2], 1);
        let mut tally = [0; 3];
        while let Some(seat) = battle.seat().filter(|_| tally[0] < 50 || tally[1] < 25) {
            let order = players[seat.side().index()].choose(&seat);
            if let Some(choice) = moves(&battle).find(|choice| choice.subject == order.subject) {
                let reaches = battle.reach(&move_to(choice, Point::ZERO));
                probe(&battle, choice, &reaches, &mut tally);
            }
            battle.submit(order).unwrap();
        }
        let [inside, outside, disputed] = tally;
        assert!(inside >= 20 && outside >= 10, "{id}: only {inside} spots inside and {outside} outside");
        assert_eq!(disputed, 0, "{id}: of {} spots", inside + outside);
    }
}

#[test]
fn those_who_are_offered_a_shot_at_a_unit_are_the_threats_to_it() {
    let library = library();
    for id in SCENARIOS {
        let mut battle = start(&library, id, 1);
        let mut players = players(&battle, [Level::Rush; 2], 1);
        let mut agreed = 0;
        while let Some(seat) = battle.seat().filter(|_| agreed < 12) {
            let view = seat.view();
            let is_shot = |choice: &&Choice| choice.gesture == Gesture::Attack && choice.label == "Fire";
            if let Some(choice) = seat.decision().choices.iter().find(is_shot) {
                let is_threat = |target: UnitId| {
                    let bases: Vec<_> = view.unit(target).unwrap().figures.iter().map(|figure| figure.base).collect();
                    battle.threats(target, &bases).iter().any(|threat| Subject::Unit(threat.unit) == choice.subject)
                };
                for target in view.scene.units.iter().filter(|unit| unit.side != seat.side()) {
                    let is_shootable = match battle.preview(&choice.order(vec![Value::Unit(target.id)])) {
                        Ok(preview) => !preview.headline.ends_with("as it passed"),
                        // A unit that moves is spotted.
                        Err(refusal) => refusal.0.starts_with("Not spotted"),
                    };
                    if target.strength > 0 {
                        assert_eq!(is_threat(target.id), is_shootable, "{id}: {:?} at {}", choice.subject, target.name);
                        agreed += u32::from(is_shootable);
                    }
                }
            }
            let order = players[seat.side().index()].choose(&seat);
            battle.submit(order).unwrap();
        }
        assert!(agreed >= 4, "{id}: only {agreed} shots were offered");
    }
}

#[test]
fn a_move_that_crosses_the_largest_table_is_traced_in_few_steps() {
    let text = r#"Scenario(title: "Salt flats", rules: "sword", turns: 3, table: (600, 600), sides: [
        (name: "West", home: West, units: [(name: "Racer", troops: "motor-truck", at: (300, 300))]),
        (name: "East", home: East, units: [(name: "Rival", troops: "motor-truck", at: (595, 595))]),
    ], house_rules: {"troops.motor-truck.drive.open": 250})"#;
    let battle = library().start(std::sync::Arc::new(Scenario::parse(text).unwrap()), 1).unwrap();
    let choice = moves(&battle).next().unwrap();
    let Subject::Unit(unit) = choice.subject else { panic!("a move is a unit's") };
    let from = battle.view(Viewer::Umpire).unit(unit).unwrap().pose().unwrap().at;
    let region = &battle.reach(&move_to(choice, Point::ZERO))[0].region;
    assert_eq!([249.0, 251.0].map(|west| region.contains(from - Point::X * west)), [true, false]);
    assert!(region.corners().count() < 400);
}
