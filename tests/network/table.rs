//! What the window does at a table over a link, where no order takes effect until the server has confirmed it.

use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{Battle, Gesture, Order, Role as ChoiceRole, Scenario, SideId, Subject, UnitId, Viewer};
use adelante_geometry::Point;
use adelante_net::{Client, Pointer, SocketEvent};
use adelante_play::{Computer, Game, Lobby, OrderInput, Target, prompt};
use adelante_server::{Heading, Role};

use crate::consent::{last_turn, show_secrets};
use crate::harness::{Host, LIBRARY, Wire, battle, played_until};

const BLUES: UnitId = UnitId(0);
const FOOT: &str = r#"troops: "foot""#;
/// Under Santa Anna they go as far as they may for three points.
const RANCHEROS: &str = r#"troops: "horse", traits: ["irregular"]"#;

/// One player's window.
struct Screen {
    wire: Wire,
    game: Game,
    input: OrderInput,
    notices: Vec<String>,
}

impl Screen {
    fn join(host: &Host, heading: &Heading, role: Role) -> Self {
        let link = host.link(heading, role);
        let mut wire = Wire::to(&link.server);
        let mut client = Client::new(link.key);
        client.handle(SocketEvent::Opened);
        wire.exchange(&mut client);
        let factory = Arc::new(|battle: &_, side, seed| Level::Normal.player(battle, side, seed));
        let computers = vec![Computer { id: "normal".into(), label: String::new(), is_offered: true, factory }];
        let lobby = Lobby { library: LIBRARY.clone(), computers, usual: 0, chance_of_winning: |_, _| None };
        Self { wire, game: Game::joined(&lobby, client).unwrap(), input: OrderInput::default(), notices: Vec::new() }
    }

    /// Runs frames until nothing more is sent.
    fn run(&mut self) {
        loop {
            self.game.send_notes();
            self.wire.exchange(self.game.client_mut().unwrap());
            self.notices.extend(self.game.take_refusals());
            while self.game.next_news().is_some() {
                self.notices.extend(self.game.take_news(&LIBRARY));
            }
            self.input.catch_up(&self.game);
            self.notices.extend(self.input.march_on(&mut self.game));
            self.notices.extend(self.input.follow_intents(&mut self.game));
            if let Some(consultation) = self.game.consult() {
                let answer = consultation.think();
                self.notices.extend(self.game.apply_answer(answer));
            }
            let is_working = self.input.is_carrying_on() && self.game.decision().is_some();
            if self.game.client().unwrap().unconfirmed().is_none() && !is_working {
                return self.game.send_notes();
            }
        }
    }

    fn target(&self, x: f64, y: f64) -> Target {
        Target::find(self.game.view(), Point::new(x, y), 0.2)
    }

    fn pass(&mut self) {
        self.game.give(self.game.decision().unwrap().pass().unwrap()).unwrap();
    }

    fn blues_x(&self) -> f64 {
        self.game.view().unit(BLUES).unwrap().pose().unwrap().at.x
    }
}

struct Evening {
    host: Host,
    heading: Heading,
    screens: [Screen; 2],
}

impl Evening {
    fn at(battle: &Battle) -> Self {
        let host = Host::new();
        let heading = host.folder.add(battle.record()).unwrap();
        let screens = SideId::BOTH.map(|side| Screen::join(&host, &heading, Role::Player(side)));
        let mut evening = Self { host, heading, screens };
        evening.run();
        evening
    }

    /// A unit for each side, far apart on a bare table, at the first side's first move.
    fn on_a_field(rules: &str, blues: &str) -> Self {
        let text = format!(
            r##"Scenario(format: 1, title: "Field", rules: "{rules}", turns: 20, table: (120, 30), sides: [
                (id: "west", name: "West", colour: "#2f5f9f", home: West, units: [(name: "Blues", {blues}, figures: 12, at: (5, 15))]),
                (id: "east", name: "East", colour: "#b03f30", home: East, units: [(name: "Reds", troops: "foot", figures: 12, at: (115, 15))])])"##
        );
        let mut battle = LIBRARY.start(Arc::new(Scenario::parse(&text).unwrap()), 1).unwrap();
        // Under Santa Anna, these give a unit more points than one move can use.
        battle.script().faces.extend([6; 30]);
        let can_move = |it: &Battle| {
            let mut choices = it.decision().unwrap().choices_of(Subject::Unit(BLUES));
            it.turn() > 0 && choices.any(|choice| choice.gesture == Gesture::Drag)
        };
        Self::at(&played_until(battle, Level::Idle, can_move))
    }

    fn run(&mut self) {
        for side in [0, 1, 0, 1, 0] {
            self.screens[side].run();
        }
    }

    fn pass_until_blues_can_move(&mut self) {
        while self.screens[0].game.question().is_none_or(|it| it.march_choice(Subject::Unit(BLUES)).is_none()) {
            self.screens.iter_mut().find(|screen| screen.game.decision().is_some()).unwrap().pass();
            self.run();
        }
    }

    fn send_blues_to(&mut self, x: f64) {
        let west = &mut self.screens[0];
        west.input.draft.select(Some(Subject::Unit(BLUES)));
        let target = west.target(x, 15.0);
        west.input.click(&mut west.game, target);
    }
}

#[test]
fn an_order_shows_once_it_is_confirmed_and_a_second_press_meanwhile_gives_none() {
    let mut evening = Evening::on_a_field("santa-anna", FOOT);
    let steps = evening.screens[0].game.steps();
    evening.send_blues_to(8.0);
    let [west, east] = &mut evening.screens;
    let pass = west.game.decision().unwrap().pass().unwrap();
    assert_eq!(west.game.give(pass), Err("The server has yet to confirm the last order.".into()));
    assert_eq!((west.blues_x(), prompt(&east.game, &east.input).as_str()), (5.0, "Waiting for West."));
    evening.run();
    let [west, east] = &evening.screens;
    assert_eq!((west.game.steps(), west.blues_x(), east.blues_x()), (steps + 1, 8.0, 8.0));
    assert!(!west.game.last_order().is_empty() && west.game.may_save().is_err() && !west.game.awaits_computer());
    assert_eq!(east.game.eyes_on_offer(), [Viewer::Side(SideId::Second), Viewer::Public]);
}

#[test]
fn a_unit_that_is_sent_far_off_does_not_keep_the_go_and_one_undo_takes_all_of_that_back() {
    let mut evening = Evening::on_a_field("santa-anna", RANCHEROS);
    let steps = evening.screens[0].game.steps();
    evening.send_blues_to(100.0);
    evening.run();
    // The move, and then the end of its go.
    assert_eq!(evening.screens[0].game.steps(), steps + 2);
    assert!(evening.screens[0].game.question().is_none_or(|question| question.can_act(Subject::Side)));

    let west = &mut evening.screens[0];
    west.input.undo(&mut west.game).unwrap();
    evening.run();
    evening.screens[1].game.agree().unwrap();
    evening.run();
    assert!(evening.screens[0].game.steps() == steps && evening.screens[0].game.intents().unwrap().is_empty());
}

#[test]
fn a_long_march_outlasts_the_window() {
    let mut evening = Evening::on_a_field("santa-anna", FOOT);
    evening.send_blues_to(60.0);
    evening.run();
    let first_leg = evening.screens[0].blues_x();
    assert!(first_leg > 5.0);

    evening.screens[0] = Screen::join(&evening.host, &evening.heading, Role::Player(SideId::First));
    evening.run();
    evening.pass_until_blues_can_move();
    let west = &mut evening.screens[0];
    assert_eq!(west.input.work_before_passing(&west.game).unwrap(), "1 unit to march on");
    west.input.go_on(&mut west.game);
    evening.run();
    assert!(evening.screens[1].blues_x() > first_leg);
    assert_eq!(evening.screens.each_ref().map(|screen| screen.notices.len()), [0, 0]);
}

#[test]
fn an_undo_that_is_agreed_to_can_be_redone() {
    let mut evening = Evening::on_a_field("santa-anna", FOOT);
    evening.send_blues_to(8.0);
    evening.run();
    let [west, east] = &mut evening.screens;
    assert_eq!(east.game.undoable(), Err("The last order is not yours.".into()));
    west.input.undo(&mut west.game).unwrap();
    evening.run();
    assert!(evening.screens[0].game.decision().is_none());
    evening.screens[1].game.agree().unwrap();
    evening.run();
    assert_eq!(evening.screens.each_ref().map(Screen::blues_x), [5.0; 2]);
    assert_eq!(evening.screens[1].notices, ["West’s order has been undone."]);
    assert!(evening.screens[1].game.redoable().is_err());
    evening.screens[0].game.redo().unwrap();
    evening.run();
    assert_eq!(evening.screens.each_ref().map(Screen::blues_x), [8.0; 2]);
}

#[test]
fn a_trusted_umpire_is_not_asked_again_unless_he_would_show_secrets_or_play_has_gone_on() {
    let mut evening = Evening::on_a_field("sword", FOOT);
    let propose = |evening: &mut Evening, order: Order| {
        let east = &mut evening.screens[1].game;
        east.raise_hand().unwrap();
        east.give(order).unwrap();
        east.lower_hand();
        evening.run();
        evening.screens[0].game.proposal().is_some()
    };
    assert!(propose(&mut evening, last_turn(21)));
    evening.screens[0].game.trust_umpire().unwrap();
    evening.run();
    assert!(!propose(&mut evening, last_turn(22)));
    assert_eq!(evening.screens[0].game.view().scenario.turns, 22);
    assert!(propose(&mut evening, show_secrets()));
    evening.screens[0].game.decline().unwrap();
    evening.run();
    evening.screens[0].pass();
    evening.run();
    assert!(propose(&mut evening, last_turn(23)));
}

#[test]
fn walls_are_drawn_and_moved_the_computer_sets_up_the_rest_and_no_pointer_shows_any_of_it() {
    let can_build =
        |it: &Battle| it.decision().unwrap().choices.iter().any(|choice| matches!(choice.role, ChoiceRole::Lay(_)));
    let mut evening = Evening::at(&played_until(battle("agua-nada", 1), Level::Idle, can_build));
    let germany = &mut evening.screens[1];
    let walls = |screen: &Screen| screen.game.view().ground.walls.to_vec();
    let standing = walls(germany).len();
    let question = germany.game.question().unwrap();
    let lay = question.decision.choices.iter().find(|choice| matches!(choice.role, ChoiceRole::Lay(_))).unwrap();
    let ChoiceRole::Lay(length) = lay.role else { unreachable!() };
    assert!(germany.input.draft.press(lay).is_none());
    let [from, to] = [0.0, 2.0 * length].map(|along| germany.target(40.0 + along, 38.0));
    assert!(germany.input.grab(&mut germany.game, from));
    germany.input.release(&mut germany.game, Some(to));
    germany.run();
    let built = walls(germany);
    assert_eq!(built.len(), standing + 2, "{:?}", germany.input.refusal);

    // One that is carried off the table goes back where it was, with nobody asked.
    germany.input.cancel();
    let middle = built.last().unwrap().line.middle();
    let grip = germany.target(middle.x, middle.y);
    assert!(germany.input.grab(&mut germany.game, grip));
    germany.run();
    assert_eq!(walls(germany).len(), standing + 1);
    germany.input.release(&mut germany.game, None);
    germany.run();
    assert!(walls(germany) == built && germany.game.proposal().is_none());

    germany.input.target = Some(grip);
    germany.game.share_pointer(true);
    assert_eq!(germany.input.shared_pointer(&germany.game), Pointer::default());
    germany.game.delegate_set_up();
    evening.run();
    assert_eq!(evening.screens[0].game.decision().unwrap().side, SideId::First);
    assert_eq!(evening.screens.each_ref().map(|screen| screen.notices.len()), [0, 0]);
}

#[test]
fn a_side_with_secrets_shows_its_pointer_only_if_its_player_chooses_to() {
    let mut evening = Evening::at(&played_until(battle("agua-nada", 1), Level::Normal, |it| it.turn() == 1));
    let shown = |screen: &mut Screen| {
        screen.input.draft.select(None);
        screen.input.target = Some(screen.target(30.0, 20.0));
        screen.input.shared_pointer(&screen.game).at
    };
    assert_eq!(evening.screens.each_mut().map(shown), [Some(Point::new(30.0, 20.0)), None]);
    evening.screens[1].game.share_pointer(true);
    assert_eq!(shown(&mut evening.screens[1]), Some(Point::new(30.0, 20.0)));
}

#[test]
fn what_crosses_the_other_players_message_is_reported_and_nothing_follows_from_it() {
    let mut evening = Evening::on_a_field("santa-anna", FOOT);
    evening.send_blues_to(60.0);
    evening.run();
    evening.pass_until_blues_can_move();
    let steps = evening.screens[0].game.steps();

    // West carries on, with his march and then his pass, just as East offers to concede.
    let [west, east] = &mut evening.screens;
    west.input.go_on(&mut west.game);
    west.input.follow_intents(&mut west.game);
    east.game.concede().unwrap();
    east.run();
    evening.run();
    evening.screens[0].game.decline().unwrap();
    evening.run();
    let [west, east] = &mut evening.screens;
    assert_eq!(west.notices[0], "Your last order was not given, as the battle changed just before it.");
    assert!(west.game.steps() == steps && !west.input.is_carrying_on() && west.game.decision().is_some());

    east.game.concede().unwrap();
    west.pass();
    evening.run();
    assert_eq!(evening.screens[1].notices.last().unwrap(), "The battle changed just before your request. Ask again.");
}
