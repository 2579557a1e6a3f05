//! The test table under these rules. The first side goes first in every phase, and keeps the go until the second acts.

use std::sync::LazyLock;

use adelante_engine::{Happening, Scenario, TokenKind, TokenView};
use adelante_geometry::Path;
use adelante_sword::Sword;
pub use adelante_sword::{Action, Formation, Marker, Rule, Trigger};
pub use adelante_testing::*;
use easy_ext::ext;

/// From the table's middle to each edge.
pub const EDGE: f64 = 50.0;
/// Drawn once a test's own cards run out: it gives the first side the go, and a hit spares the leader.
const USUAL_CARD: Card = Card { rank: Rank::Two, suit: Suit::Hearts };
/// It passes every test and breaks nothing down.
const HARMLESS_FACE: u8 = 2;
const USUAL_RESERVES: u32 = 30;

pub static RULES: LazyLock<Sword> = LazyLock::new(|| Sword::new(&read("assets/charts/sword.ron")).unwrap());

fn customs() -> Customs {
    Customs {
        rules: &*RULES,
        table_size: EDGE * 2.0,
        spare_face: HARMLESS_FACE,
        spare_dice: SpareDice::Forbidden,
        spare_card: Some(USUAL_CARD),
        bring_go_to: |table, side, _| {
            if side == SideId::Second && table.battle.waiting_on() == Some(SideId::First) {
                table.pass();
            }
        },
    }
}

/// The built-in scenario, at its first decision.
pub fn agua_nada() -> Table {
    let scenario = Scenario::parse(&read("scenarios/agua-nada.ron")).unwrap();
    Table::new(customs(), scenario, Frame::PLAIN, 0, &[])
}

/// Regular riflemen in line. The last of them is the leader, who has only a pistol.
pub fn foot(name: &str, men: u32, at: impl Spot) -> TestUnit {
    unit(name, "foot", at).men(men)
}

/// An order of the second side as a whole, which is the one with defences.
pub fn defender(action: Action) -> TestOrder {
    by(Actor::Side(SideId::Second), action)
}

/// Clubs, for when only the ranks matter.
pub fn clubs(ranks: &[Rank]) -> Vec<Card> {
    ranks.iter().map(|&rank| Card { rank, suit: Suit::Clubs }).collect()
}

pub fn ace_of(suit: Suit) -> Card {
    Card { rank: Rank::Ace, suit }
}

pub fn plan(units: impl IntoIterator<Item = TestUnit>) -> Plan {
    plan_in(Frame::PLAIN, units)
}

pub fn plan_in(frame: Frame, units: impl IntoIterator<Item = TestUnit>) -> Plan {
    Plan::new(customs(), frame, units).reserves(USUAL_RESERVES)
}

#[ext(SwordPlan)]
pub impl Plan {
    /// Each side has a howitzer far off, with this many men. It can always act, so no phase is skipped,
    /// and its usual large crew keeps a test's losses from shaking the whole army.
    fn reserves(mut self, men: u32) -> Self {
        self.reserves.clear();
        if men > 0 {
            self.reserves.push(unit("West reserve", "howitzer", (-20, -45)).men(men));
            self.reserves.push(unit("East reserve", "howitzer", (20, 45)).men(men));
        }
        self
    }

    /// A road from the west edge to the east.
    fn road(self) -> Self {
        self.band("Road", 2.5, &[(-50, 0), (50, 0)])
    }

    /// A riverbed 3″ wide from the south edge to the north.
    fn riverbed(self) -> Self {
        self.band("Riverbed", 3.0, &[(0, -50), (0, 50)])
    }

    /// The west side's unplaced units march on by a road through mountains 12″ deep.
    fn entered_by_a_pass(self) -> Self {
        self.side_key(SideId::First, "enters_by", r#""Road""#).patch("Mountains", (-50, -40), (-38, 40)).road()
    }

    /// The west side marches on by a road, and has so many replacements.
    fn supplied(self, replacements: u32) -> Self {
        self.side_key(SideId::First, "enters_by", r#""Road""#)
            .side_key(SideId::First, "replacements", replacements)
            .road()
    }

    /// The east side has nowhere to run.
    fn last_stand(self) -> Self {
        self.side_key(SideId::Second, "special", r#"["last-stand"]"#)
    }

    /// The east side draws defence cards, and may set up anywhere.
    fn defended(self) -> Self {
        self.deployable(SideId::Second).side_key(SideId::Second, "special", r#"["defence-cards"]"#)
    }

    /// The battle at its first decision.
    #[track_caller]
    fn start(&self) -> Table {
        self.seeded(0)
    }

    /// The battle in its first fire phase, with nobody having moved.
    fn firing(&self) -> Table {
        let mut table = self.start();
        table.fire_phase();
        table
    }
}

#[ext(SwordTable)]
pub impl Table {
    /// Everyone who has yet to move stays put.
    fn fire_phase(&mut self) {
        while self.view().scene.phase == Some(0) {
            self.pass();
        }
    }

    /// Everyone holds until the next turn's first decision, the attacker's claim, or the battle's end.
    #[track_caller]
    fn end_turn(&mut self) {
        self.play(|table| {
            let turn = table.battle.turn();
            while table.battle.waiting_on().is_some() && table.battle.turn() == turn && !table.is_asked(Action::PlayOn)
            {
                table.pass();
            }
        });
    }

    /// Ends the turn with dice that do no harm.
    #[track_caller]
    fn next_turn(&mut self) {
        self.rest(HARMLESS_FACE).end_turn();
    }

    /// A foot unit keeps its walls and draws exactly these defence cards.
    #[track_caller]
    fn deal(&mut self, unit: &'static str, cards: &[Card]) {
        self.roll(&[cards.len() as u8]).draw(cards).give(order(unit, Action::KeepWalls));
    }

    /// A volley with one hit for each card.
    #[track_caller]
    fn shoot(&mut self, firer: &'static str, target: &'static str, cards: &[Rank]) {
        self.fire_phase();
        self.roll(&vec![1; cards.len()]).rest(20).draw(&clubs(cards)).give(fire(firer, target));
    }

    /// A hit on a vehicle, which draws these damage cards.
    #[track_caller]
    fn damage(&mut self, firer: &'static str, target: &'static str, cards: &[Rank]) {
        self.fire_phase();
        self.roll(&[1]).draw(&clubs(cards)).give(fire(firer, target));
    }

    fn tokens(&self, kind: TokenKind) -> Vec<TokenView> {
        self.view().scene.tokens.into_iter().filter(|token| token.kind == kind).collect()
    }

    /// The first move that the last order led to.
    #[track_caller]
    fn path(&self) -> Path {
        let path = self.events.iter().find_map(|event| match &event.happening {
            Happening::Moved { path, .. } => Some(path),
            _ => None,
        });
        let path = path.unwrap_or_else(|| panic!("nobody moved:{}", self.log()));
        Path::new(self.frame.in_plan(path.start()), path.points().iter().map(|at| self.frame.in_plan(*at)))
    }

    /// The centre of each blast that the last order led to.
    fn blasts(&self) -> Vec<Point> {
        let mut centres = Vec::new();
        for event in &self.events {
            if let Happening::Blast { centre, .. } = event.happening {
                centres.push(self.frame.in_plan(centre));
            }
        }
        centres
    }

    /// Checks a volley's dice and the highest face that hits, in its preview and then on the table.
    #[track_caller]
    fn check_volley(&mut self, volley: TestOrder, dice: u32, highest: u8) {
        let preview = self.preview(&volley).unwrap();
        let hits = preview.distribution.unwrap();
        let shown = (hits.chances.len() as u32 - 1, (hits.mean() * 20.0 / f64::from(dice)).round() as u8);
        assert_eq!(shown, (dice, highest), "in {:?}: {:?}", self.frame, preview.lines);

        let faces: Vec<u8> = (0..dice).map(|die| highest + (die % 2) as u8).collect();
        self.roll(&faces).give(volley);
        assert_eq!(self.hits(), dice.div_ceil(2), "{}", self.log());
    }
}

/// Checks the highest D10 that hits, in the preview and with that face and the next.
#[track_caller]
pub fn check_d10(table: impl Fn() -> Table, shot: TestOrder, highest: u8) {
    for face in highest..=(highest + 1).min(10) {
        let mut table = table();
        assert_chance(table.chance(shot.clone()), highest.into(), 10);
        table.roll(&[face]).rest(HARMLESS_FACE).give(shot.clone());
        assert_eq!(table.hits(), u32::from(face == highest), "{}", table.log());
    }
}
