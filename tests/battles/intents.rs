//! Orders of intent, and walls that are drawn as a line, under the real rules.

use std::path::Path;
use std::sync::Arc;

use adelante_engine::{Happening, Key, Keyed, Order, Role, SideId, Subject, UmpireAct, UnitId, Value};
use adelante_geometry::Point;
use adelante_platform::open_scenario;
use adelante_play::{Commander, Game, Lobby, Opening, OrderInput, Start, Target};

use crate::library;

/// Two players at one screen. The second only ever passes.
struct Sitting {
    game: Game,
    input: OrderInput,
    notices: Vec<String>,
}

const MAX_FRAMES: usize = 1000;
const BLUES: UnitId = UnitId(0);

impl Sitting {
    /// A unit of foot for each side, so far apart on a long bare table.
    fn facing(gap: u32) -> Self {
        Self::under("sword", gap)
    }

    fn under(rules: &str, gap: u32) -> Self {
        let text = format!(
            r##"Scenario(format: 1, title: "Field", rules: "{rules}", turns: 20, table: (120, 30), sides: [
                (id: "west", name: "West", colour: "#2f5f9f", home: West,
                    units: [(name: "Blues", troops: "foot", figures: 12, at: (5, 15))]),
                (id: "east", name: "East", colour: "#b03f30", home: East,
                    units: [(name: "Reds", troops: "foot", figures: 12, at: ({}, 15))])])"##,
            5 + gap
        );
        let scenario = Arc::new(adelante_engine::Scenario::parse(&text).unwrap());
        let mut sitting = Self::open(Opening::Scenario { scenario, seed: Some(1.into()) });
        sitting.wait_for_go();
        sitting
    }

    fn open(opening: Opening) -> Self {
        let library = Arc::new(library());
        let lobby = Lobby { library, computers: Vec::new(), usual: 0, chance_of_winning: |_, _| None };
        let game = Game::new(&lobby, Start::new(opening, [Commander::Human, Commander::Human])).unwrap();
        Self { game, input: OrderInput::default(), notices: Vec::new() }
    }

    fn pass(&mut self) {
        self.game.give(self.game.decision().unwrap().pass().unwrap()).unwrap();
    }

    /// Runs as the window does, until the first side has something to decide or the battle is over.
    fn wait_for_go(&mut self) {
        for _ in 0..MAX_FRAMES {
            if self.game.is_over() {
                return;
            }
            self.game.pass_screen();
            self.game.hand_over();
            self.input.catch_up(&self.game);
            self.notices.extend(self.input.follow_intents(&mut self.game));
            let Some(decision) = self.game.decision() else { continue };
            if decision.side == SideId::Second || decision.is_set_up {
                self.pass();
            } else if !self.input.is_carrying_on() {
                self.input.catch_up(&self.game);
                return;
            }
        }
        panic!("the go never came back");
    }

    fn target(&self, at: Point) -> Target {
        Target::find(self.game.view(), at, 0.2)
    }

    fn send_blues_to(&mut self, x: f64) {
        self.input.draft.select(Some(Subject::Unit(BLUES)));
        let target = self.target(Point::new(x, 15.0));
        self.input.click(&mut self.game, target);
        self.wait_for_go();
    }

    /// Presses Enter at each go with work to carry on, and passes at any other, until something holds.
    fn carry_on_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            assert!(!self.game.is_over(), "the battle ended first");
            match self.input.work_before_passing(&self.game) {
                Some(_) => self.input.go_on(&mut self.game),
                None => self.pass(),
            }
            self.wait_for_go();
        }
    }

    fn is_marching(&self) -> bool {
        self.game.slot(SideId::First).intents.marches.contains_key(&BLUES)
    }

    fn blues_x(&self) -> f64 {
        self.game.view().unit(BLUES).unwrap().pose().unwrap().at.x
    }
}

#[test]
fn a_far_goal_is_reached_over_several_turns_even_through_a_save() {
    let mut sitting = Sitting::facing(110);
    sitting.send_blues_to(65.0);
    assert!(sitting.is_marching());
    let save = sitting.game.save();
    let mut sitting = Sitting::open(Opening::Save(Box::new(save)));
    sitting.wait_for_go();
    assert!(sitting.is_marching());
    sitting.carry_on_until(|it| !it.is_marching());
    assert!((sitting.blues_x() - 65.0).abs() <= 2.0 && sitting.game.view().turn >= 3);
    assert_eq!(sitting.notices, Vec::<String>::new());
}

#[test]
fn a_unit_that_is_sent_far_off_does_not_keep_the_go() {
    let mut sitting = Sitting::under("santa-anna", 110);
    let mut marches = 0;
    while sitting.game.view().turn < 10 {
        let question = sitting.game.question().unwrap();
        if question.march_choice(Subject::Unit(BLUES)).is_some() && sitting.blues_x() < 50.0 {
            sitting.send_blues_to(100.0);
            marches += 1;
            assert!(sitting.game.question().unwrap().can_act(Subject::Side));
        }
        sitting.game.give(sitting.game.decision().unwrap().pass().unwrap()).unwrap();
        sitting.wait_for_go();
    }
    assert!(marches > 1);
}

#[test]
fn a_march_outlasts_the_undoing_of_an_umpires_act_and_a_take_back() {
    let mut sitting = Sitting::facing(110);
    sitting.send_blues_to(100.0);
    let game = &mut sitting.game;
    game.raise_hand().unwrap();
    let values =
        vec![Value::Point(Point::new(60.0, 2.0)), Value::Point(Point::new(66.0, 2.0)), Value::Option(Key::new("0"))];
    game.give(Order { action: UmpireAct::AddLine.key(), subject: Subject::Side, values }).unwrap();
    game.agree_to_all_acts().unwrap();
    game.undo().unwrap();
    assert!(sitting.is_marching());

    let game = &mut sitting.game;
    game.begin_review(&library()).unwrap();
    game.seek(game.review().unwrap().last_place() - 1).unwrap();
    game.take_back_to_review().unwrap();
    assert_eq!(game.provenance(), "The umpire's hand was used once.");
    assert!(sitting.is_marching());
}

#[test]
fn a_march_halts_and_says_why_when_it_comes_close_to_the_enemy() {
    let mut sitting = Sitting::facing(50);
    sitting.send_blues_to(100.0);
    sitting.carry_on_until(|it| !it.notices.is_empty());
    assert_eq!(sitting.notices, ["Blues halted: Reds is close."]);
    let halted_at = sitting.blues_x();
    let turn = sitting.game.view().turn;
    sitting.carry_on_until(|it| it.game.view().turn > turn + 1);
    assert_eq!(sitting.blues_x(), halted_at);
}

#[test]
fn fire_at_will_goes_on_from_turn_to_turn() {
    let mut sitting = Sitting::facing(20);
    sitting.carry_on_until(|it| it.game.question().unwrap().can_fire_at_will());
    sitting.input.fire_at_will(&mut sitting.game);
    sitting.wait_for_go();
    sitting.carry_on_until(|it| it.game.view().turn == 3);
    let shots = sitting.game.log().iter().filter(|it| matches!(it.happening, Happening::Fired { unit: BLUES, .. }));
    assert_eq!(shots.count(), 2);
}

#[test]
fn a_rule_sets_own_fire_at_will_stands_for_later_turns_too() {
    let scenario = open_scenario(&library(), Path::new("palo-alto")).unwrap();
    let mut sitting = Sitting::open(Opening::Scenario { scenario, seed: Some(1.into()) });
    let general_fire = |game: &Game| game.decision()?.choices.iter().find(|it| it.role == Role::FireAll).cloned();
    sitting.wait_for_go();
    sitting.carry_on_until(|it| general_fire(&it.game).is_some());
    let order = general_fire(&sitting.game).unwrap().order(Vec::new());
    sitting.game.give(order.clone()).unwrap();
    let turn = sitting.game.view().turn;
    sitting.wait_for_go();
    sitting.carry_on_until(|it| it.game.view().turn == turn + 2);
    let given = Some((SideId::First, order));
    let save = sitting.game.save();
    assert!(save.record.steps().iter().any(|step| step.order == given && step.turn == turn + 1));
}

#[test]
fn a_line_of_walls_is_laid_by_one_drag_and_taken_back_by_one_undo() {
    let scenario = open_scenario(&library(), Path::new("agua-nada")).unwrap();
    let mut sitting = Sitting::open(Opening::Scenario { scenario, seed: Some(5.into()) });
    let walls = |game: &Game| {
        let choices = &game.decision()?.choices;
        choices.iter().find(|choice| matches!(choice.role, Role::Lay(_))).cloned()
    };
    let wall = loop {
        sitting.game.hand_over();
        match walls(&sitting.game) {
            Some(wall) => break wall,
            None => sitting.pass(),
        }
    };
    let in_stock = |game: &Game| walls(game).and_then(|wall| wall.ration).map_or(0, |ration| ration.left);
    let (Role::Lay(length), before) = (&wall.role, in_stock(&sitting.game)) else { unreachable!() };
    let from = Point::new(61.0, 12.0);
    sitting.input.catch_up(&sitting.game);
    sitting.input.draft.press(&wall);
    let [from, to] = [from, from + Point::Y * 2.0 * *length].map(|at| sitting.target(at));
    assert!(sitting.input.grab(&mut sitting.game, from));
    sitting.input.release(&mut sitting.game, Some(to));
    assert_eq!(in_stock(&sitting.game), before - 2);
    sitting.input.undo(&mut sitting.game).unwrap();
    assert_eq!(in_stock(&sitting.game), before);
}
