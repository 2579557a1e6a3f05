//! A toy game for the window's tests, since the window must work with any rule set.
//!
//! The second side sets up in private, in two decisions. Then the sides take turns until one gives up.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

use std::sync::{Arc, LazyLock};

use adelante_art::Fonts;
use adelante_engine::odds::OddsTable;
use adelante_engine::scenario::parse_ron;
use adelante_engine::*;
use adelante_geometry::{Base, BaseSize, Heading, Point, Pose};
use adelante_play::{Commander, Computer, Game, Lobby, Opening, Start};
use bevy_ecs::prelude::{Resource, World};

/// Where the units stand. The first two are the first side's.
pub const PLACES: [Point; 3] = [Point::new(10.0, 10.0), Point::new(10.0, 20.0), Point::new(30.0, 10.0)];
pub const MINE_AT: Point = Point::new(25.0, 25.0);
pub const MINE: TokenId = TokenId { audience: Audience::Only(SideId::Second), number: 0 };

pub const SCENARIO: &str = r##"Scenario(format: 1, title: "Toy", rules: "toy", turns: 1, table: (48, 36), sides: [
    (id: "blue", name: "Blue", colour: "#0000ff", home: West, units: [(name: "Blues", troops: "toy", at: (10, 10))]),
    (id: "red", name: "Red", colour: "#ff0000", home: East, units: [(name: "Reds", troops: "toy", at: (30, 10))]),
])"##;

pub fn lobby() -> Lobby {
    let library = Library { rule_sets: vec![Box::new(Toy::default())], scenarios: Vec::new() };
    Lobby {
        library: Arc::new(library),
        computers: vec![computer("pass"), counting_computer()],
        usual: 0,
        chance_of_winning: |_, _| None,
    }
}

pub fn game(commanders: [Commander; 2]) -> Game {
    let opening = Opening::Scenario { scenario: Arc::new(parse_ron(SCENARIO).unwrap()), seed: Some(1.into()) };
    Game::new(&lobby(), Start::new(opening, commanders)).unwrap()
}

/// Gives an order that is about the whole side.
pub fn give(game: &mut Game, action: &'static str) {
    game.give(order(action, Subject::Side)).unwrap();
}

/// The first side sets off a blast. One on top of the mine is the second side's secret.
pub fn blast(game: &mut Game, at: Point) {
    let values = vec![Value::Unit(UnitId(2)), Value::Point(at)];
    game.give(Order { values, ..order("lead", Subject::Unit(UnitId(0))) }).unwrap();
}

pub fn let_computer_finish(game: &mut Game) {
    while let Some(thinking) = game.consult() {
        game.apply_answer(thinking.think());
    }
}

/// A human against the counting computer, at the human's first go.
pub fn solo() -> Game {
    let mut game = game([Commander::Human, Commander::Computer(counting_computer())]);
    let_computer_finish(&mut game);
    game
}

/// A computer player that always passes, and gives the count as its reason. Odd counts are the second side's secret.
pub fn counting_computer() -> Computer {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Counter(u32);
    impl Player for Counter {
        fn choose(&mut self, seat: &Seat) -> Order {
            self.0 += 1;
            seat.pass()
        }

        fn reason(&self) -> Option<Reason> {
            let audience = if self.0 % 2 == 1 { Audience::Only(SideId::Second) } else { Audience::Everyone };
            Some(Reason { text: format!("pass {}", self.0), audience })
        }
    }
    Computer {
        id: "counter".into(),
        label: String::new(),
        is_offered: true,
        factory: Arc::new(|_, _, _| Box::new(Counter(0))),
    }
}

/// A computer player that gives this order to its side, whether or not it is on offer.
pub fn computer(action: &'static str) -> Computer {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Stubborn(Order);
    impl Player for Stubborn {
        fn choose(&mut self, _: &Seat) -> Order {
            self.0.clone()
        }
    }
    Computer {
        id: action.into(),
        label: String::new(),
        is_offered: true,
        factory: Arc::new(move |_, _, _| Box::new(Stubborn(order(action, Subject::Side)))),
    }
}

pub fn order(action: &'static str, subject: Subject) -> Order {
    Order { action: Key::new(action), subject, values: Vec::new() }
}

#[derive(Resource, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Toy {
    passes: usize,

    /// How many answers the question in hand has, if one has been raised by "ask" or "tell".
    answers: usize,
}

impl RuleSet for Toy {
    fn id(&self) -> &'static str {
        "toy"
    }

    fn charts(&self, _: &Scenario) -> Result<serde_json::Value, String> {
        Ok(serde_json::Value::Null)
    }

    fn runner(&self, _: &Scenario, _: &serde_json::Value, world: &mut World) -> Result<Box<dyn RuleRunner>, String> {
        world.register_saved_resource::<Self>("toy");
        world.init_resource::<Self>();
        Ok(Box::new(ToyRunner))
    }

    fn odds_tables(&self) -> Vec<Box<dyn OddsTable + '_>> {
        Vec::new()
    }
}

impl Toy {
    fn decision(&self) -> Decision {
        let is_set_up = self.passes < 2;
        let side = if is_set_up || self.passes % 2 == 1 { SideId::Second } else { SideId::First };
        let choice = |action, subject, gesture| Choice::new(Key::new(action), subject, gesture, action, "");
        let formation = |usual| FieldKind::Option {
            options: ["line", "column"].map(|name| (Key::new(name), name.into())).to_vec(),
            usual: Key::new(usual),
        };
        let mut choices =
            vec![choice("pass", Subject::Side, Gesture::PassAll), choice("quit", Subject::Side, Gesture::Button)];
        if self.answers > 0 {
            let bid = choice("bid", Subject::Side, Gesture::Button)
                .asking("points", FieldKind::Number { min: 1, max: 9, usual: 1 });
            let answers = [choice("shrug", Subject::Side, Gesture::Pass), bid].map(|it| it.answering("Auctions"));
            choices = answers[..self.answers].to_vec();
        } else if is_set_up {
            choices.push(
                choice("wall", Subject::Side, Gesture::Button).asking("place", FieldKind::Placement(Heading::NORTH)),
            );
        } else if side == SideId::Second {
            choices.push(choice("fuse", Subject::Token(MINE), Gesture::Button).secret());
            choices.push(choice("hold", Subject::Unit(UnitId(2)), Gesture::Pass));
        } else {
            choices.extend(["wait", "peek"].map(|action| choice(action, Subject::Side, Gesture::Button)));
            let ration = Some(Ration { left: 1, shortage: "There is one pair of boots.".into() });
            for unit in [0, 1].map(|number| Subject::Unit(UnitId(number))) {
                let enemy = || FieldKind::Unit(vec![UnitId(2)]);
                choices.extend([
                    Choice { ration: ration.clone(), ..choice("move", unit, Gesture::Drag) }
                        .asking("to", FieldKind::Path)
                        .asking("formation", formation("line")),
                    choice("roll", unit, Gesture::Button).asking("formation", formation("line")),
                    choice("fire", unit, Gesture::Attack).asking("target", enemy()),
                    choice("lead", unit, Gesture::Button).asking("target", enemy()).asking("at", FieldKind::Point),
                ]);
            }
        }
        if self.answers == 0 && !is_set_up {
            choices.extend(["ask", "tell"].map(|action| choice(action, Subject::Side, Gesture::Button)));
        }
        Decision { side, prompt: "Go.".into(), is_set_up, is_private: is_set_up, choices }
    }
}

struct ToyRunner;

impl RuleRunner for ToyRunner {
    fn for_another_world(
        &self,
        scenario: &Scenario,
        charts: &serde_json::Value,
        world: &mut World,
    ) -> Result<Box<dyn RuleRunner>, String> {
        Toy::default().runner(scenario, charts, world)
    }

    fn muster(&mut self, _: &Scenario, _: &mut World) -> Result<(), Vec<adelante_engine::Problem>> {
        Ok(())
    }

    fn run(&mut self, world: &mut World) -> Option<SideId> {
        self.waiting_on(world)
    }

    fn waiting_on(&self, world: &World) -> Option<SideId> {
        self.decision(world).map(|decision| decision.side)
    }

    fn decision(&self, world: &World) -> Option<Decision> {
        (!world.contains_resource::<Outcome>()).then(|| world.resource::<Toy>().decision())
    }

    fn preview(&self, world: &World, order: &Order) -> Result<Preview, Refusal> {
        if order.path().is_ok_and(|(waypoints, _)| waypoints.iter().any(|at| at.y > 32.0)) {
            return Err("The north is a swamp.".into());
        }
        let is_wasteful = order.action.as_str() == "pass" && world.resource::<Toy>().passes == 2;
        let risks = Vec::from_iter(is_wasteful.then(|| Odds::new("Two units do nothing", 1.0)));
        Ok(Preview { risks, ..Preview::new(order.action.as_str()) })
    }

    fn carry_out(&mut self, world: &mut World, order: &Order) -> Result<(), Refusal> {
        let action = order.action.as_str();
        let event = Event::new("toy", order.action.clone(), order.action.as_str());
        let event = if action == "peek" { event.revealing() } else { event };
        let event = match order.values.as_slice() {
            [Value::Unit(_), Value::Point(centre)] => event
                .showing(Happening::Blast { centre: *centre, radius: 1.0 })
                .rolling([Roll::new("Blast", 6, &[4], |_| true)
                    .modified(vec![Modifier::new("wall", -1).under(Key::new("cover"))])]),
            _ => event,
        };
        let is_secret = ["wall", "fuse"].contains(&action) || order.values.contains(&Value::Point(MINE_AT));
        world.resource_mut::<Log>().push(if is_secret { event.secret_of(SideId::Second) } else { event });
        let mut toy = world.resource_mut::<Toy>();
        toy.passes += usize::from(action == "pass");
        toy.answers = ["tell", "ask"].iter().position(|it| *it == action).map_or(0, |place| place + 1);
        if action == "quit" {
            world.insert_resource(Outcome { winner: None, grade: "Draw".into(), reason: String::new() });
        }
        Ok(())
    }

    fn scene(&self, _: &World) -> Scene {
        let mine = TokenView {
            id: MINE,
            kind: TokenKind::Mine,
            at: MINE_AT,
            reach: 9.0,
            radius: 3.0,
            name: "Mine".into(),
            summary: String::new(),
            marks: Vec::new(),
        };
        Scene {
            units: (0..3).map(unit).collect(),
            tokens: vec![mine],
            keeps_secrets: [false, true],
            ..Scene::default()
        }
    }
}

fn unit(number: u32) -> UnitView {
    let pose = Pose::new(PLACES[number as usize], Heading::EAST);
    let base = Base::new(pose, BaseSize { width: 2.0, depth: 2.0 });
    let model = Model::Foot;
    UnitView {
        id: UnitId(number),
        side: if number < 2 { SideId::First } else { SideId::Second },
        name: format!("Unit {number}"),
        dress: Dress::plain(Colour([0; 3])),
        model,
        presence: Presence::OnTable(pose),
        strength: 1,
        is_hidden: false,
        full_strength: 1,
        figures: vec![FigureView {
            base,
            model,
            is_leader: true,
            has_flag: false,
            is_prone: false,
            has_bomb: false,
            is_wreck: false,
        }],
        inside: None,
        blocks_sight: true,
        manned_walls: Vec::new(),
        summary: String::new(),
        sheet: Vec::new(),
        markers: Vec::new(),
        marks: Vec::new(),
        why_idle: None,
    }
}

/// The bundled fonts, for tests that lay out words.
pub static FONTS: LazyLock<Fonts> = LazyLock::new(|| {
    let font = |name: &str| -> &'static [u8] {
        std::fs::read(format!("{}/../../assets/fonts/{name}.otf", env!("CARGO_MANIFEST_DIR"))).unwrap().leak()
    };
    let [sans, sans_bold, serif, serif_italic] =
        ["Inter-Regular", "Inter-SemiBold", "EBGaramond-Regular", "EBGaramond-Italic"].map(font);
    Fonts { sans, sans_bold, serif, serif_italic }
});
