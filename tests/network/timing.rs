//! How long an answer takes does not show whether the server is busy with the other side's order.

use std::io::Read;
use std::net::Shutdown;
use std::time::{Duration, Instant};

use adelante_engine::SideId;
use adelante_net::{Action, Request, ToServer};
use adelante_server::Role;
use adelante_server::limits::ANSWER_DELAY;
use tokio_tungstenite::tungstenite::Message;

use crate::harness::{Host, Peer, battle};

#[cfg(unix)]
#[test]
fn pings_pointers_onlookers_and_leaving_do_not_wait_for_an_order_that_is_being_stored() {
    use adelante_geometry::Point;
    use adelante_net::Pointer;

    let host = Host::new();
    let mut table = host.seat(battle("first-volley", 1).record());
    let mover = table.waiting_on();
    let other = mover.enemy();
    let steps = table.watched().history().len();
    let leaver = Peer::join(&host.link(&table.heading, Role::Onlooker));
    let stalled_disk = stalled::Disk::under(host.journal(&table));

    let peer = table.of(mover);
    peer.client.act(Action::Order(peer.battle().seat().unwrap().pass()));
    peer.wire.send(peer.client.take_outgoing().remove(0));

    // Many rounds, so that the order is sure to have reached the disk in some.
    for round in 0..20 {
        let pointer = Pointer { at: Some(Point::new(f64::from(round), 4.0)), ruler: None };
        table.of(other).client.send(&ToServer::Pointer(pointer));
        table.of(other).settle();
        let onlooker = &mut table.peers[Role::Onlooker.index()];
        assert_eq!(onlooker.act(Action::Agree), Err("An onlooker can only watch.".into()));
        assert_eq!(onlooker.client.pointer(other), pointer);
    }
    leaver.leave();
    table.of(other).settle();
    assert_eq!(table.of(other).client.present().onlookers, 1);
    assert_eq!(table.watched().history().len(), steps);

    // So the order did get as far as the disk, which as a pipe cannot keep it.
    drop(stalled_disk);
    assert!(table.of(mover).wire.last_words().contains("cannot store the battle"));
}

/// No machine is too slow for this: it checks only that nothing comes early.
#[test]
fn whatever_waits_for_the_battle_is_answered_no_sooner_than_the_fixed_delay() {
    let host = Host::new();
    let mut table = host.seat(battle("first-volley", 1).record());
    let prober = table.waiting_on().enemy();
    let pass = table.of(prober.enemy()).battle().seat().unwrap().pass();
    let probes = [
        ToServer::Act { edition: 0, action: Action::Order(pass) },
        ToServer::Act { edition: 7, action: Action::Agree },
        ToServer::Act { edition: 0, action: Action::Propose(Request::Undo(0)) },
        ToServer::ListRolls,
        ToServer::Chat(String::new()),
        ToServer::Chat("Still there?".into()),
        ToServer::Notes("{}".into()),
    ];
    for probe in probes {
        let wire = &mut table.of(prober).wire;
        let asked_at = Instant::now();
        // Past the harness's own pace, which would hide a quick answer. Notes have none, so the ping's is the first.
        for message in [&probe, &ToServer::Ping] {
            wire.socket.send(serde_json::to_string(message).unwrap().into()).unwrap();
        }
        let mut frame = wire.frame().unwrap();
        assert!(asked_at.elapsed() >= ANSWER_DELAY, "{probe:?} had {frame}");
        while frame != "\"Pong\"\n" {
            frame = wire.frame().unwrap();
        }
    }
}

/// Ticks are at least 5 ms apart. Only the first can have been on its way already.
fn assert_takes_ticks(ticks: u32, what: &str, mut exchange: impl FnMut()) {
    const ROUNDS: u32 = 10;
    let began = Instant::now();
    for _ in 0..ROUNDS {
        exchange();
    }
    assert!(began.elapsed() >= Duration::from_millis(5) * (ticks * ROUNDS - 1), "{what}");
}

/// All that the server says before it closes the connection.
fn answer_to(host: &Host, request: &str) -> String {
    let mut stream = host.ask(request.as_bytes());
    if request.is_empty() {
        stream.shutdown(Shutdown::Write).unwrap();
    }
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn whatever_a_seat_sends_waits_for_a_tick_and_its_answer_for_another() {
    let host = Host::new();
    let mut table = host.seat(battle("first-volley", 1).record());
    for peer in &mut table.peers {
        for probe in [Message::text("\"Ping\""), Message::text("nonsense"), Message::Ping("?".into())] {
            assert_takes_ticks(2, &format!("{probe:?}"), || {
                peer.wire.socket.send(probe.clone()).unwrap();
                assert_eq!(peer.wire.socket.read().unwrap().is_pong(), probe.is_ping());
            });
        }
    }
}

#[test]
fn a_stranger_waits_for_ticks_to_be_let_in_heard_and_answered_even_if_he_only_hangs_up() {
    let host = Host::new();
    let cases =
        [("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n", Some("200")), ("nonsense\r\n\r\n", Some("400")), ("", None)];
    for (request, status) in cases {
        assert_takes_ticks(3, request, || assert_eq!(answer_to(&host, request).split(' ').nth(1), status));
    }
}

#[test]
fn of_many_requests_sent_ahead_only_the_first_is_answered() {
    let answer = answer_to(&Host::new(), &"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(5));
    assert_eq!(answer.matches("200 OK").count(), 1);
}

#[test]
fn those_who_open_one_link_at_once_are_welcomed_one_delay_apart() {
    let host = Host::new();
    let heading = host.folder.add(battle("first-volley", 1).record()).unwrap();
    for role in [Role::Player(SideId::First), Role::Onlooker] {
        let asked_at = Instant::now();
        let mut newcomers = [(); 3].map(|()| Peer::greet(&host.link(&heading, role)));
        for newcomer in &mut newcomers {
            newcomer.settle();
            assert_eq!(newcomer.battle().turn(), 0);
        }
        assert!(asked_at.elapsed() >= 3 * ANSWER_DELAY, "{role:?}");
    }
}

#[test]
fn one_who_joins_while_others_play_and_talk_hears_each_thing_once() {
    let host = Host::new();
    let mut expected = battle("first-volley", 1);
    let mut table = host.seat(expected.record());
    let link = host.link(&table.heading, Role::Onlooker);
    for said in 1..=3 {
        // The line is stored at once, and told only after the newcomer has been let in.
        let talker = table.of(expected.waiting_on().unwrap().enemy());
        talker.wire.send(serde_json::to_string(&ToServer::Chat(format!("Line {said}"))).unwrap());
        let mut newcomer = Peer::greet(&link);
        table.pass();
        expected.submit(expected.seat().unwrap().pass()).unwrap();
        newcomer.settle();
        assert!(*newcomer.battle().record() == expected.excerpt(Role::Onlooker.viewer()));
        assert_eq!(newcomer.client.chat().len(), said);
    }
}

#[cfg(unix)]
mod stalled {
    use std::fs;
    use std::path::PathBuf;
    use std::process::Command;

    /// A pipe in a file's place. Whoever opens it to write waits until this is dropped.
    pub struct Disk(PathBuf);

    impl Disk {
        pub fn under(path: PathBuf) -> Self {
            fs::remove_file(&path).unwrap();
            assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
            Self(path)
        }
    }

    impl Drop for Disk {
        fn drop(&mut self) {
            let _both_ends = fs::OpenOptions::new().read(true).write(true).open(&self.0);
            _ = fs::remove_file(&self.0);
        }
    }
}
