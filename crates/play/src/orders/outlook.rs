//! What the selected unit could do: where it can get to, and its chance against each target.

use adelante_engine::words::percent;
use adelante_engine::{Choice, FieldKind, Gesture, Mark, Order, Reach, UnitId, Value};
use adelante_geometry::{Inches, Point, Pose, Region, centroid, min_by_score};

use super::draft::Draft;
use crate::game::Game;
use crate::question::{Question, table_fields};

/// Where the names of its reaches may go, in degrees from a unit's facing.
const BEARINGS: [f64; 8] = [-55.0, 55.0, -90.0, 90.0, -130.0, 130.0, -160.0, 160.0];
/// A name has no use for more room than this.
const ROOM: Inches = 4.0;
/// About how many spots are tried to find where something may be put or aimed.
const SPOTS_TRIED: f64 = 3000.0;

/// It is worked out once for each selection, and goes with the order input when the battle changes.
#[derive(Default)]
pub struct Outlook {
    /// The order that the reaches are for, with the panel's settings and no real path or spot.
    pub pace: Option<Order>,
    pub reaches: Vec<Reach>,
    pub reach_labels: Vec<Mark>,
    /// An order against each target.
    attacks: Vec<Order>,
    pub chances: Vec<(UnitId, Mark)>,
}

impl Outlook {
    pub fn follow(&mut self, game: &Game, draft: &Draft, shows_reach: bool) {
        let question = game.question();
        let with = |gesture| question?.choice(draft.selected()?, gesture);
        let nowhere = Value::Path { waypoints: vec![Point::ZERO], facing: None };
        let moving = with(Gesture::Drag).filter(|choice| shows_reach && asks_only(choice) == Some(&FieldKind::Path));
        // The umpire may do nearly anything nearly anywhere, and each spot would need a trial.
        let armed = question.filter(|_| !game.is_hand_raised()).and_then(|question| draft.armed(question));
        let pace = match armed {
            Some(choice) => at_spot(draft, choice, Point::ZERO),
            None => moving.map(|choice| filled(draft, choice, nowhere)),
        };
        if pace != self.pace {
            self.reaches = match (armed, &pace) {
                (_, None) => Vec::new(),
                (Some(choice), _) => legal_ground(game, draft, choice),
                (None, Some(order)) => game.reach(order),
            };
            self.reach_labels = question.zip(pace.as_ref()).map_or(Vec::new(), |it| labels(it, &self.reaches));
            self.pace = pace;
        }
        let attack = armed.or(with(Gesture::Attack));
        let attacks: Vec<Order> = match attack.and_then(|choice| Some((choice, asks_only(choice)?))) {
            Some((choice, FieldKind::Unit(legal))) => {
                legal.iter().map(|unit| filled(draft, choice, Value::Unit(*unit))).collect()
            }
            _ => Vec::new(),
        };
        if attacks != self.attacks {
            self.chances = attacks.iter().filter_map(|order| chance_of(game, order)).collect();
            self.attacks = attacks;
        }
    }
}

/// The order for a choice that needs only a spot from the table.
fn at_spot(draft: &Draft, choice: &Choice, spot: Point) -> Option<Order> {
    let value = match asks_only(choice)? {
        FieldKind::Point => Value::Point(spot),
        FieldKind::Placement(usual) => Value::Placement(Pose::new(spot, draft.facing.unwrap_or(*usual))),
        _ => return None,
    };
    Some(filled(draft, choice, value))
}

/// Everywhere that the umpire would allow such a choice.
fn legal_ground(game: &Game, draft: &Draft, choice: &Choice) -> Vec<Reach> {
    let ground = &game.view().ground;
    let step = (ground.size.element_product() / SPOTS_TRIED).sqrt().max(1.0);
    let is_legal = |spot| at_spot(draft, choice, spot).is_some_and(|order| game.allows(&order));
    let regions = Region::nested(ground.bounds(), step, 1, |spot| is_legal(spot).then_some(0));
    regions.into_iter().map(|region| Reach { label: String::new(), chance: 1.0, region }).collect()
}

/// The one thing that a choice needs from the table.
fn asks_only(choice: &Choice) -> Option<&FieldKind> {
    let mut fields = table_fields(choice);
    fields.next().filter(|_| fields.next().is_none()).map(|field| &field.kind)
}

fn filled(draft: &Draft, choice: &Choice, value: Value) -> Order {
    choice.order(
        choice.fields.iter().map(|field| draft.setting(choice.subject, field).unwrap_or(value.clone())).collect(),
    )
}

fn chance_of(game: &Game, order: &Order) -> Option<(UnitId, Mark)> {
    let target = game.view().unit(order.unit().ok()?)?;
    let odds = game.preview(order).ok()?.odds?;
    let at = centroid(target.figures.iter().map(|figure| figure.base.at()))?;
    Some((target.id, Mark::Tag(at, percent(odds.chance))))
}

/// The names lie along one bearing: the one that keeps them clearest of troops, of each other and of the way ahead.
fn labels((question, order): (Question, &Order), reaches: &[Reach]) -> Vec<Mark> {
    let Some(pose) = question.pose_of(order.subject).filter(|_| reaches.len() > 1) else { return Vec::new() };
    let figures = || question.view.scene.units.iter().flat_map(|unit| &unit.figures);
    // Where two reaches share an edge, as in a pass, it is the nearer one's.
    let own_edge = |(place, reach): (usize, &Reach)| {
        let nearer: Vec<Point> = reaches[..place].last().into_iter().flat_map(|it| it.region.corners()).collect();
        reach.region.corners().filter(|at| nearer.iter().all(|other| other.distance_squared(*at) > 1.0)).collect()
    };
    let edges: Vec<Vec<Point>> = reaches.iter().enumerate().map(own_edge).collect();
    let spots = |degrees: f64| {
        let along = pose.facing.turned(degrees).vector();
        let score = |at: &Point| 2.0 * along.perp_dot(*at - pose.at).abs() - along.dot(*at - pose.at);
        edges.iter().filter_map(|edge| min_by_score(edge.iter().copied(), score)).collect::<Vec<_>>()
    };
    let room = |spots: &Vec<Point>| {
        let from_troops = spots.iter().map(|at| figures().map(|it| it.base.at().distance(*at)).fold(ROOM, f64::min));
        from_troops.chain(spots.windows(2).map(|pair| pair[0].distance(pair[1]).min(ROOM))).sum::<f64>()
    };
    let best = min_by_score(BEARINGS.map(spots), |spots| -room(spots)).unwrap_or_default();
    let named = reaches.iter().zip(&edges).filter(|(_, edge)| !edge.is_empty());
    best.into_iter().zip(named).map(|(at, (reach, _))| Mark::Tag(at, reach.label.clone())).collect()
}
