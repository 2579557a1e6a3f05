//! The test table under these rules. Any die that a test does not fix shows a one, and the go passes to whoever is to act.

use std::sync::LazyLock;

use adelante_engine::odds::{Query, Working};
use adelante_engine::{Choice, DieView, Roll, RuleSet, Subject};
use adelante_geometry::Path;
use adelante_santa_anna::SantaAnna;
pub use adelante_santa_anna::{Action, Formation, Marker, Rule};
pub use adelante_testing::*;
use easy_ext::ext;

/// From the table's middle to each edge.
pub const EDGE: f64 = 100.0;
/// From a man's centre to the edge of his base.
pub const HALF_BASE: f64 = 0.375;
/// As the lot that picks a casualty, this face takes the last figure: the last leader listed.
pub const LEADER: u8 = u8::MAX;
const RESERVES: [&str; 2] = ["West reserve", "East reserve"];

pub static RULES: LazyLock<SantaAnna> =
    LazyLock::new(|| SantaAnna::new(&read("assets/charts/santa-anna.ron")).unwrap());

/// A pool's faces, with so many sixes among them.
pub fn sixes(count: usize, dice: usize) -> Vec<u8> {
    assert!(count <= dice, "{dice} dice cannot show {count} sixes");
    (0..dice).map(|die| if die < count { 6 } else { 1 }).collect()
}

/// Asks one of the odds tables, in the words of the command line.
#[track_caller]
pub fn work_out(name: &str, facts: &str) -> Working {
    let table = RULES.odds_tables().into_iter().find(|table| table.name() == name).unwrap();
    let facts: Vec<String> = facts.split_whitespace().map(String::from).collect();
    table.work_out(&Query::parse(&*table, &facts).unwrap()).unwrap()
}

/// It has one leader with four red dice: a rating of 4, and 5 points in close order.
pub fn unit(name: &str, troops: &str, at: impl Spot) -> TestUnit {
    adelante_testing::unit(name, troops, at).red(4)
}

/// Average musketeers in line, with their leader as one more figure.
pub fn foot(name: &str, men: u32, at: impl Spot) -> TestUnit {
    unit(name, "foot", at).men(men)
}

pub fn horse(name: &str, men: u32, at: impl Spot) -> TestUnit {
    unit(name, "horse", at).men(men)
}

pub fn gun(name: &str, weapon: &str, at: impl Spot) -> TestUnit {
    unit(name, "gun", at).armed(weapon)
}

/// Ten superior riflemen, whose first volley is 40 dice out to 48″.
pub fn marksmen(name: &str, at: impl Spot) -> TestUnit {
    foot(name, 10, at).armed("rifle").being("superior-marksmen")
}

/// One superior shot who stands exactly on the spot, between two leaders. His first volley has 4 times his dice.
pub fn sniper(name: &str, weapon: &str, at: impl Spot) -> TestUnit {
    foot(name, 1, at).armed(weapon).being("superior-marksmen").led(&["CD0(+2)", "CD0(+2)"])
}

fn leaders(ratings: &[&str]) -> String {
    format!("[{}]", ratings.iter().map(|rating| format!("(\"Officer\", {rating:?}),")).collect::<String>())
}

#[ext(SantaAnnaUnit)]
pub impl TestUnit {
    fn led(self, ratings: &[&str]) -> Self {
        self.with_ron("leaders", leaders(ratings))
    }

    /// One leader with only red dice, so that its points are known.
    fn red(self, dice: u32) -> Self {
        self.led(&[&format!("CD0(+{dice})")])
    }

    /// Masses it from companies of ten men, each with these leaders.
    fn companies(self, names: &[&str], ratings: &[&str]) -> Self {
        let company = |name: &&str| format!("(name: {name:?}, figures: 10, leaders: {}),", leaders(ratings));
        self.with_ron("companies", format!("[{}]", names.iter().map(company).collect::<String>()))
    }

    /// Adds a trait.
    fn being(self, quality: &str) -> Self {
        let others = self.keys.get("traits").map_or("", |list| list.trim_matches(['[', ']']));
        let traits = format!("[{others}{quality:?},]");
        self.with_ron("traits", traits)
    }
}

pub fn plan(units: impl IntoIterator<Item = TestUnit>) -> Plan {
    plan_in(Frame::PLAIN, units)
}

/// Each side has a reserve in a far corner, whose points keep the turn open until a test ends it.
pub fn plan_in(frame: Frame, units: impl IntoIterator<Item = TestUnit>) -> Plan {
    let customs = Customs {
        rules: &*RULES,
        table_size: EDGE * 2.0,
        spare_face: 1,
        spare_dice: SpareDice::Allowed,
        spare_card: None,
        bring_go_to,
    };
    let mut plan = Plan::new(customs, frame, units);
    for (name, corner) in RESERVES.into_iter().zip([-95, 95]) {
        plan.reserves.push(foot(name, 1, (corner, -corner)).led(&["CD0(+9)", "CD0(+9)"]));
    }
    plan
}

/// The other side spends a point of its reserve's, since two passes end a turn.
fn bring_go_to(table: &mut Table, side: SideId, order: &TestOrder) {
    let Actor::Unit(name) = order.actor else { return };
    let unit = Subject::Unit(table.unit(name).id);
    let is_anothers_stop = |choice: &Choice| choice.action == Action::Done.key() && choice.subject != unit;
    if table.battle.decision().unwrap().choices.iter().any(is_anothers_stop) {
        table.submit_first(&[Action::Done]);
    }
    let waiting = table.battle.waiting_on().unwrap();
    if waiting == side || table.is_asked(Action::Decline) {
        return;
    }
    if table.is_asked(Action::Ready) {
        return table.submit_first(&[Action::Ready]);
    }
    let reserve = RESERVES[waiting.index()];
    let action = if table.is(reserve, Marker::Prone) { Action::StandUp } else { Action::LieDown };
    let stir = table.order_for(&adelante_testing::order(reserve, action));
    table.battle.submit(stir).unwrap();
    table.submit_first(&[Action::Done]);
}

#[ext(SantaAnnaPlan)]
pub impl Plan {
    /// A fort of the west side's, smoke or fire, 12″ square.
    fn area(self, name: &str, at: impl Spot) -> Self {
        let shape = self.frame.rectangle(at.point() - 6.0, at.point() + 6.0);
        self.side_key(SideId::First, "areas", format!("{{{name:?}: [{shape}]}}"))
    }

    /// Lets both sides set up anywhere, before the first turn.
    fn deployable_by_both(self) -> Self {
        self.deployable(SideId::First).deployable(SideId::Second)
    }

    /// A wall from south to north, whose middle section lies across the table's middle line.
    fn wall_at(self, kind: &str, x: impl Into<f64> + Copy) -> Self {
        self.wall(kind, &[(x, -31.5), (x, 31.5)])
    }

    /// The battle before its first command roll.
    fn commanding(&self) -> Table {
        self.seeded(0)
    }

    /// The battle in its first action phase, with no white die having shown a six.
    fn start(&self) -> Table {
        let mut table = self.commanding();
        table.command();
        table
    }
}

#[ext(SantaAnnaOrders)]
pub impl Table {
    #[track_caller]
    fn tell(&mut self, unit: &'static str, action: Action) {
        self.give(order(unit, action));
    }

    /// The dice that a shot's preview promises. One that needs a double six has none.
    #[track_caller]
    fn dice(&mut self, shot: TestOrder) -> usize {
        (self.preview(&shot).unwrap().distribution.unwrap().mean() * 6.0).round() as usize
    }

    /// Checks a shot's dice, in its preview and then as they are rolled.
    #[track_caller]
    fn check_shot(&mut self, shot: TestOrder, dice: usize) {
        let shown = self.dice(shot.clone());
        self.give(shot);
        assert_eq!((shown, self.rolled), (dice, dice), "{}", self.log());
    }

    /// A volley with so many hits, each of which kills the foremost man.
    #[track_caller]
    fn shoot(&mut self, firer: &'static str, target: &'static str, hits: usize) {
        self.shoot_then(firer, target, hits, &[]);
    }

    /// A volley, with the dice that follow it. On foot, each hit rolls a lot for its man and then his fate.
    #[track_caller]
    fn shoot_then(&mut self, firer: &'static str, target: &'static str, hits: usize, after: &[u8]) {
        let dice = self.dice(fire(firer, target));
        self.roll(&sixes(hits, dice)).roll(after).give(fire(firer, target));
    }

    /// A charge or a pursuit, at which the target holds its fire.
    #[track_caller]
    fn fight(&mut self, charge: TestOrder) {
        let order = self.order_for(&charge);
        self.play(|table| {
            table.battle.submit(order).unwrap_or_else(|refusal| panic!("{charge:?} was refused: {refusal}"));
            if table.is_asked(Action::FireAtCharger) {
                table.submit_first(&[Action::Decline]);
            }
        });
    }

    /// Ends the command phase, which rolls every unit's dice, the west side's first.
    #[track_caller]
    fn command(&mut self) {
        self.play(|table| {
            while table.is_asked(Action::Ready) {
                table.submit_first(&[Action::Ready]);
            }
        });
    }

    /// Everyone passes until the next command phase.
    #[track_caller]
    fn end_turn(&mut self) {
        let turn = self.battle.turn();
        self.play(|table| {
            while table.battle.turn() == turn {
                table.submit_first(&[Action::Decline, Action::Done, Action::PassTurn, Action::Ready]);
            }
        });
    }

    fn next_turn(&mut self) {
        self.end_turn();
        self.command();
    }
}

#[ext(SantaAnnaReadings)]
pub impl Table {
    /// Its figures, leaders among them.
    fn figures(&self, name: &str) -> usize {
        self.men(name) as usize
    }

    /// Its worst morale marker.
    fn state(&self, name: &str) -> Option<Marker> {
        let unit = self.unit(name);
        [Marker::Routed, Marker::Broken, Marker::Wavering, Marker::Disordered]
            .into_iter()
            .find(|marker| unit.has(&marker.key()))
    }

    fn is_in(&self, name: &str, formation: Formation) -> bool {
        self.unit(name).summary.contains(formation.phrase())
    }

    fn tray(&self, name: &str) -> Vec<DieView> {
        let id = self.unit(name).id;
        self.view().scene.trays.into_iter().filter(|tray| tray.unit == id).flat_map(|tray| tray.dice).collect()
    }

    /// In the action phase, the sixes in its tray.
    #[track_caller]
    fn points(&self, name: &str) -> usize {
        assert!(!self.is_asked(Action::Ready), "the dice have yet to be rolled");
        self.tray(name).len()
    }

    /// In the command phase, the white and red dice that it will roll.
    #[track_caller]
    fn command_dice(&self, name: &str) -> (usize, usize) {
        assert!(self.is_asked(Action::Ready), "the dice have been rolled");
        let (red, white): (Vec<_>, Vec<_>) = self.tray(name).into_iter().partition(|die| die.is_red);
        (white.len(), red.len())
    }

    /// The last move that the last order led a unit to make.
    fn path(&self, name: &str) -> Option<Path> {
        self.paths(name).pop()
    }

    /// The length of that move, or nothing if it made none.
    fn went(&self, name: &str) -> f64 {
        self.path(name).map_or(0.0, |path| path.length())
    }

    /// The charger's roll and the defender's, in the melee that the last order led to.
    #[track_caller]
    fn melee_rolls(&self) -> [Roll; 2] {
        let rolls: Vec<Roll> = self.told(Rule::Melee).into_iter().flat_map(|event| event.rolls.clone()).collect();
        rolls.try_into().unwrap_or_else(|_| panic!("there was not one melee:{}", self.log()))
    }
}
