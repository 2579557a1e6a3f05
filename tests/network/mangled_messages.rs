//! Seeded messages that are mangled, replayed or out of turn. None may do what a legal order would not, or stop the server.

use std::sync::Mutex;

use adelante_ai::Level;
use adelante_engine::{Battle, Order, Player, SideId, UmpireAct};
use adelante_geometry::Point;
use adelante_net::{Action, Connection, Hello, Pointer, Request, ToServer, VERSION};
use adelante_server::Role;
use rayon::prelude::*;
use serde_json::json;

use crate::harness::{Host, LIBRARY, Table, Wire, battle, played_until};
use crate::mangling::{Change, check_changes};

/// One for each rule set, with mines, hidden troops and bids among them.
const SCENARIOS: [&str; 4] = ["agua-nada", "coleto", "national-bridge", "kerrville"];

/// A served battle, and a copy that is given only the orders which ought to count.
struct Trial {
    table: Table,
    expected: Battle,
    players: [Box<dyn Player>; 2],
    /// Each message that was accepted, and who sent it.
    accepted: Vec<(SideId, String)>,
    _host: Host,
}

impl Trial {
    fn new(scenario: &str) -> Self {
        let host = Host::new();
        let expected = played_until(battle(scenario, 2), Level::Rush, |battle| battle.turn() == 1);
        let table = host.seat(expected.record());
        Self { players: table.players([Level::Random; 2]), table, expected, accepted: Vec::new(), _host: host }
    }

    /// An action as a side's client would send it now.
    fn message(&mut self, side: SideId, action: Action) -> String {
        let client = &mut self.table.of(side).client;
        client.act(action);
        client.take_outgoing().remove(0)
    }

    fn legal_message(&mut self) -> (SideId, String) {
        let side = self.table.waiting_on();
        let order = self.table.choice_of(&mut self.players);
        (side, self.message(side, Action::Order(order)))
    }

    fn send(&mut self, role: Role, bytes: Vec<u8>) {
        let peer = &mut self.table.peers[role.index()];
        match String::from_utf8(bytes) {
            Ok(text) => peer.wire.send(text),
            Err(error) => peer.wire.send(error.into_bytes()),
        }
        peer.settle();
        self.table.settle();
        assert!(self.table.peers.iter().all(|peer| *peer.client.connection() == Connection::Open));
    }

    /// Sends a message, and gives its order to the copy if it is of the same edition as a legal one, and in turn.
    fn try_message(&mut self, role: Role, bytes: Vec<u8>, legal: &str) {
        let Ok(ToServer::Act { edition: current, .. }) = serde_json::from_str(legal) else { unreachable!() };
        if let Ok(ToServer::Act { edition, action: Action::Order(order) }) = serde_json::from_slice(&bytes)
            && let Some(side) = role.side().filter(|side| self.expected.waiting_on() == Some(*side))
            && edition == current
            && order != Order::CONCESSION
            && UmpireAct::of(&order).is_none()
            && self.expected.id_bounds().check(&order).is_ok()
            && self.expected.submit(order).is_ok()
        {
            self.accepted.push((side, String::from_utf8(bytes.clone()).unwrap()));
        }
        self.send(role, bytes);
        self.table.assert_is(&self.expected);
    }
}

fn mangled(message: &str, changes: &[Change], seed: u64) -> Vec<u8> {
    let mut bytes = message.as_bytes().to_vec();
    if seed.is_multiple_of(4) {
        changes.iter().for_each(|change| change.bytes(&mut bytes));
        return bytes;
    }
    let mut value = serde_json::from_str(message).unwrap();
    changes.iter().for_each(|change| _ = change.value(&mut value));
    value.to_string().into_bytes()
}

#[test]
fn only_a_legal_order_in_its_own_turn_and_edition_changes_a_battle() {
    SCENARIOS.into_par_iter().for_each(|scenario| {
        let trial = Mutex::new(Trial::new(scenario));
        check_changes(25, &[()], 3, |(), changes, seed| {
            let trial = &mut *trial.lock().unwrap();
            let (side, legal) = trial.legal_message();
            let order = trial.table.choice_of(&mut trial.players);
            let out_of_turn = trial.message(side.enemy(), Action::Order(order));
            trial.try_message(Role::Player(side.enemy()), out_of_turn.into_bytes(), &legal);
            trial.try_message(Role::Onlooker, legal.clone().into_bytes(), &legal);
            if !trial.accepted.is_empty() {
                let (sender, replayed) = changes[0].at.get(&trial.accepted).clone();
                trial.try_message(Role::Player(sender), replayed.into_bytes(), &legal);
            }
            let steps = trial.expected.history().len();
            trial.try_message(Role::Player(side), mangled(&legal, changes, seed), &legal);
            if trial.expected.history().len() == steps {
                trial.try_message(Role::Player(side), legal.clone().into_bytes(), &legal);
            }
            assert_eq!(trial.expected.history().len(), steps + 1);
        });
    });
}

#[test]
fn no_request_changes_a_battle_without_the_other_players_consent() {
    let trial = Mutex::new(Trial::new("first-volley"));
    let acts = trial.lock().unwrap().expected.umpires_decision(adelante_engine::Viewer::Public).unwrap().choices;
    let usual = |choice: &adelante_engine::Choice| {
        Some(choice.order(choice.fields.iter().map(|field| field.kind.usual()).collect::<Option<_>>()?))
    };
    let mut requests = vec![Request::Undo(1), Request::Concede, Request::TakeBack(0), Request::Reroll(0)];
    requests.extend(acts.iter().filter_map(usual).step_by(3).map(Request::UmpiresAct));
    check_changes(40, &requests, 2, |request, changes, seed| {
        let trial = &mut *trial.lock().unwrap();
        let asker = SideId::BOTH[seed as usize / 4 % 2];
        let proposal = trial.message(asker, Action::Propose(request.clone()));
        trial.send(
            Role::Player(asker),
            if seed % 3 == 0 { proposal.into_bytes() } else { mangled(&proposal, changes, seed) },
        );
        let own_consent = trial.message(asker, Action::Agree);
        trial.send(Role::Player(asker), own_consent.clone().into_bytes());
        trial.send(Role::Onlooker, own_consent.into_bytes());
        _ = trial.table.act(asker.enemy(), Action::Decline);
        trial.table.assert_is(&trial.expected);
    });
}

#[test]
fn a_mangled_greeting_gets_no_battle_and_mangled_talk_changes_none() {
    let host = Host::new();
    let expected = battle("first-volley", 1);
    let table = Mutex::new(host.seat(expected.record()));
    let link = host.link(&table.lock().unwrap().heading, Role::Onlooker);
    let greeting = json!(Hello { version: VERSION.into(), key: link.key, edition: None }).to_string();
    let pointer = Pointer { at: Some(Point::new(3.0, 4.0)), ruler: None };
    let talk =
        [ToServer::Pointer(pointer), ToServer::Notes(json!({"a": [1]}).to_string()), ToServer::Chat("¡Hola!".into())];
    check_changes(40, &talk, 3, |talk, changes, seed| {
        let bytes = mangled(&greeting, changes, 0);
        let hello = serde_json::from_slice(&bytes).and_then(serde_json::from_value::<Hello>);
        let is_still_good = hello.is_ok_and(|hello| hello.key == link.key && hello.version == VERSION);
        let mut wire = Wire::to(&link.server);
        wire.send(bytes);
        let answer = wire.frame().unwrap();
        assert!(answer.starts_with(if is_still_good { r#"{"Welcome""# } else { r#"{"Dismissed""# }), "{answer}");

        let table = &mut *table.lock().unwrap();
        table.peers[0]
            .wire
            .send(String::from_utf8_lossy(&mangled(&json!(talk).to_string(), changes, seed)).into_owned());
        table.settle();
        assert!(table.peers.iter().all(|peer| *peer.client.connection() == Connection::Open));
        table.assert_is(&expected);
    });
}

/// A socket's limits allow few messages, so many more of the same orders go straight to the rules, as the server gives them.
#[test]
fn no_order_that_passes_the_servers_check_makes_the_rules_fail_or_spoils_the_state() {
    LIBRARY.scenarios.par_iter().for_each(|built_in| {
        let fresh = || battle(&built_in.id, 4);
        let state = Mutex::new(fresh());
        check_changes(250, &[()], 2, |(), changes, seed| {
            let battle = &mut *state.lock().unwrap();
            if battle.outcome().is_some() {
                *battle = fresh();
            }
            let seat = battle.seat().unwrap();
            let legal = Level::Random.player(battle, seat.side(), seed).choose(&seat);
            let mut value = json!(legal);
            changes.iter().for_each(|change| _ = change.value(&mut value));
            let order =
                serde_json::from_value::<Order>(value).ok().filter(|order| battle.id_bounds().check(order).is_ok());
            if order.is_none_or(|order| battle.submit(order).is_err()) && seed % 2 == 0 {
                battle.submit(legal).unwrap();
            }
        });
        LIBRARY.resume(state.into_inner().unwrap().record().clone()).unwrap();
    });
}
