//! Two battles that differ only in one side's secret send the same bytes to the other, and to onlookers, until it comes out.

use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{
    Battle, FieldKind, Gesture, Keyed, Order, Scenario, Seed, SideId, Subject, TokenId, UnitId, Value, Viewer,
};
use adelante_geometry::{Heading, Point, Pose};
use adelante_net::{Action, Pointer, Request, ToServer};
use adelante_server::Role;
use adelante_sword::{Action as SwordAction, Trigger};
use adelante_tabletop::actions::ActionKey;

use crate::harness::{Host, LIBRARY, Peer, Table, battle, played_until};

const CHILE: SideId = SideId::First;
const GERMANY: SideId = SideId::Second;

struct Twins {
    host: Host,
    tables: [Table; 2],
    /// The side that is not to know.
    outsider: SideId,
}

/// All that a connection has been sent, from the first byte, but for the time of day in its headers.
fn bytes_sent_to(peer: &Peer) -> Vec<u8> {
    let lines = peer.wire.socket.get_ref().received.split_inclusive(|byte| *byte == b'\n');
    lines.filter(|line| !line.starts_with(b"date: ")).flatten().copied().collect()
}

impl Twins {
    fn of(battles: [&Battle; 2], outsider: SideId) -> Self {
        let host = Host::new();
        Self { tables: battles.map(|battle| host.seat(battle.record())), host, outsider }
    }

    fn keeper(&mut self, twin: usize) -> &mut Peer {
        self.tables[twin].of(self.outsider.enemy())
    }

    fn give(&mut self, order: &Order) {
        self.tables.iter_mut().for_each(|table| table.give(order.clone()));
    }

    fn pass(&mut self) {
        self.tables.iter_mut().for_each(Table::pass);
    }

    fn can_be_told_apart(&mut self) -> bool {
        self.tables.iter_mut().for_each(Table::settle);
        let [one, other] = &self.tables;
        let differs = |role: Role| bytes_sent_to(&one.peers[role.index()]) != bytes_sent_to(&other.peers[role.index()]);
        differs(Role::Player(self.outsider)) || differs(Role::Onlooker)
    }

    /// The outsider comes back as after a reload, and is sent the whole history.
    fn assert_alike_to_a_newcomer(&mut self) {
        let link = |table: &Table| self.host.link(&table.heading, Role::Player(self.outsider));
        let [one, other] = self.tables.each_ref().map(|table| Peer::join(&link(table)));
        assert!(bytes_sent_to(&one).len() > 10_000 && bytes_sent_to(&one) == bytes_sent_to(&other));
        // So that both tables hear of their going at the same point.
        one.leave();
        other.leave();
    }

    /// The outsider tries the keeper's secret orders, and to undo back through them, in the hope of a telling refusal.
    fn assert_probes_tell_nothing(&mut self, probes: &[Order]) {
        for probe in probes {
            for action in [Action::Order(probe.clone()), Action::Propose(Request::Undo(1))] {
                let answers = self.tables.each_mut().map(|table| table.of(self.outsider).act(action.clone()));
                assert_eq!(answers[0], answers[1], "{action:?}");
                if answers[0].is_ok() {
                    assert!(matches!(action, Action::Propose(_)));
                    let keeper = self.outsider.enemy();
                    self.tables.iter_mut().for_each(|table| table.act(keeper, Action::Decline).unwrap());
                }
            }
        }
    }
}

fn has_choice(battle: &Battle, action: SwordAction) -> bool {
    battle.decision().unwrap().choices.iter().any(|choice| choice.action == action.key())
}

/// Agua Nada, with the same open dice each time. Germany's cards give it a large mine, or none.
fn agua_nada(has_mine: bool) -> Battle {
    let with_cards = |secret| {
        played_until(battle("agua-nada", Seed { open: 5, secret }), Level::Idle, |it| {
            has_choice(it, SwordAction::Ready)
        })
    };
    let secret = (0..).find(|secret| has_choice(&with_cards(*secret), SwordAction::LayLargeMine) == has_mine).unwrap();
    battle("agua-nada", Seed { open: 5, secret })
}

#[test]
fn cards_and_a_mine_change_no_byte_until_the_mine_explodes() {
    const MINED: usize = 1;
    let mut twins = Twins::of([&agua_nada(false), &agua_nada(true)], CHILE);
    while !has_choice(twins.keeper(MINED).battle(), SwordAction::Ready) {
        twins.pass();
    }
    // Germany lays it, points at it, thinks better of it, and lays it where Chile will come.
    let lay_at = |x, y| {
        let values = vec![Value::Point(Point::new(x, y)), Value::Option(Trigger::Either.key())];
        Action::Order(SwordAction::LayLargeMine.order(Subject::Side, values))
    };
    let germany = twins.keeper(MINED);
    germany.act(lay_at(60.0, 5.0)).unwrap();
    germany.client.send(&ToServer::Pointer(Pointer { at: Some(Point::new(60.0, 5.0)), ruler: None }));
    germany.client.send(&ToServer::Notes("the mine is by the gate".into()));
    germany.act(Action::Propose(Request::Undo(1))).unwrap();
    germany.act(lay_at(39.0, 33.0)).unwrap();
    let tokens = germany.battle().view(Viewer::Side(GERMANY)).scene.tokens;
    let mine: TokenId = tokens.iter().find(|token| token.at == Point::new(39.0, 33.0)).unwrap().id;
    let probes = [SwordAction::CallMine.order(Subject::Token(mine), Vec::new())];
    twins.assert_probes_tell_nothing(&probes);
    twins.assert_alike_to_a_newcomer();
    twins.give(&SwordAction::Ready.order(Subject::Side, Vec::new()));

    let mut players = twins.tables[0].players([Level::Normal, Level::Idle]);
    let has_exploded =
        |table: &Table| table.watched().events(Viewer::Public).any(|event| event.kind.as_str() == "mine-exploded");
    let mut turn = 0;
    while !has_exploded(&twins.tables[MINED]) {
        assert!(!twins.can_be_told_apart(), "in turn {turn}");
        if std::mem::replace(&mut turn, twins.tables[0].watched().turn()) == 1 && turn == 2 {
            twins.assert_probes_tell_nothing(&probes);
            twins.assert_alike_to_a_newcomer();
        }
        let order = twins.tables[0].choice_of(&mut players);
        twins.give(&order);
    }
    assert!(turn > 2 && twins.can_be_told_apart());
}

fn ambush_at(place: &str) -> Battle {
    let text = format!(
        r##"Scenario(format: 1, title: "Ambush", rules: "sword", turns: 12, table: (60, 40),
            terrain: [Wood(shape: Rect(from: (40, 2), to: (58, 38)))],
            sides: [
            (id: "west", name: "West", colour: "#2f5f9f", home: West, units: [(name: "Blues", troops: "foot", figures: 12, at: (5, 20))]),
            (id: "east", name: "East", colour: "#b03f30", home: East, units: [
                (name: "Reds", troops: "foot", figures: 12, at: (50, 20)),
                (name: "Lurkers", troops: "foot", figures: 8, hidden: true, at: {place})])])"##
    );
    LIBRARY.start(Arc::new(Scenario::parse(&text).unwrap()), 1).unwrap()
}

#[test]
fn where_troops_hide_and_how_often_they_move_changes_no_byte_until_they_break_cover() {
    let mut twins = Twins::of([&ambush_at("(50, 8)"), &ambush_at("(48, 32)")], SideId::First);
    let lurkers = Subject::Unit(UnitId(2));
    let offer = |twins: &mut Twins, gesture| {
        let decision = twins.tables[0]
            .waiting_on()
            .eq(&SideId::Second)
            .then(|| twins.keeper(0).battle().decision().cloned())??;
        decision.choices_of(lurkers).find(|choice| choice.gesture == gesture).cloned()
    };
    let mut moves = 0;
    while twins.tables[0].watched().turn() < 3 {
        if let Some(drag) = offer(&mut twins, Gesture::Drag) {
            let to = Point::new(52.0 + f64::from(moves), 9.0);
            let values = drag.fields.iter().map(|field| match field.kind {
                FieldKind::Path => Value::Path { waypoints: vec![to], facing: None },
                _ => field.kind.usual().unwrap_or(Value::Placement(Pose::new(to, Heading::EAST))),
            });
            let order = drag.order(values.collect());
            twins.keeper(0).act(Action::Order(order.clone())).unwrap();
            moves += 1;
            twins.assert_probes_tell_nothing(&[order]);
        }
        twins.pass();
        assert!(!twins.can_be_told_apart());
    }
    assert!(moves >= 2);
    twins.assert_alike_to_a_newcomer();
    while offer(&mut twins, Gesture::Button).is_none() {
        twins.pass();
    }
    assert!(!twins.can_be_told_apart());
    let break_cover = offer(&mut twins, Gesture::Button).unwrap();
    twins.give(&break_cover.order(Vec::new()));
    assert!(twins.can_be_told_apart());
}

#[test]
fn a_bid_changes_no_byte_until_the_other_side_has_made_its_own() {
    let is_bidding = |battle: &Battle| battle.turn() > 0 && battle.pending_decision().is_some_and(|it| it.is_private);
    let has_a_choice = |battle: &Battle| {
        let mut fields = battle.decision().unwrap().choices.iter().flat_map(|choice| &choice.fields);
        fields.any(|field| matches!(field.kind, FieldKind::Number { min, max, .. } if min < max))
    };
    let brigades = played_until(battle("kerrville", 1), Level::Rush, |it| is_bidding(it) && has_a_choice(it));
    let bidder = brigades.waiting_on().unwrap();
    let bid = brigades.decision().unwrap().choices.iter().find(|choice| choice.fields.len() == 1).unwrap();
    let mut twins = Twins::of([&brigades; 2], bidder.enemy());
    let FieldKind::Number { min, max, .. } = bid.fields[0].kind else { unreachable!() };
    for (table, points) in twins.tables.iter_mut().zip([min, max]) {
        table.give(bid.order(vec![Value::Number(points)]));
    }
    assert_eq!(twins.tables[0].waiting_on(), bidder.enemy());
    twins.assert_alike_to_a_newcomer();
    assert!(!twins.can_be_told_apart());
    twins.pass();
    assert!(twins.can_be_told_apart());
}

#[test]
fn a_save_is_served_as_it_stood_but_with_dice_that_its_holder_cannot_foresee() {
    let saved = played_until(battle("agua-nada", 1), Level::Rush, |it| it.turn() == 2);
    let served = LIBRARY.resume(adelante_server::with_fresh_dice(&LIBRARY, saved.record().clone()).unwrap()).unwrap();
    assert!(SideId::BOTH.map(Viewer::Side).into_iter().all(|viewer| served.snapshot(viewer) == saved.snapshot(viewer)));
    assert!(served.snapshot(Viewer::Umpire) != saved.snapshot(Viewer::Umpire));
}
