//! A lost connection, a stopped server, a torn line or a failing disk loses no order and repeats none.

use std::fs;

use adelante_ai::Level;
use adelante_engine::{Battle, SideId};
use adelante_net::{Action, Connection, ToServer};
use adelante_server::Role;

use crate::harness::{Host, Peer, Table, battle, played_until};

fn under_way(host: &Host) -> (Table, Battle) {
    let expected = played_until(battle("first-volley", 1), Level::Rush, |it| it.turn() == 1);
    (host.seat(expected.record()), expected)
}

fn pass_both(table: &mut Table, expected: &mut Battle) {
    table.pass();
    expected.submit(expected.seat().unwrap().pass()).unwrap();
}

#[test]
fn an_unconfirmed_order_is_carried_out_once_whether_or_not_the_server_had_it() {
    let mut host = Host::new();
    let (mut table, mut expected) = under_way(&host);
    for did_arrive in [false, true] {
        let side = table.waiting_on();
        let pass = expected.seat().unwrap().pass();
        let peer = table.of(side);
        peer.client.act(Action::Order(pass.clone()));
        let message = peer.client.take_outgoing().remove(0);
        if did_arrive {
            peer.wire.send(message);
            while !peer.wire.frame().unwrap().starts_with(r#"{"News""#) {}
        }
        host.restart();
        table.peers.iter_mut().for_each(|peer| peer.reconnect(&host.address.into()));
        table.settle();
        expected.submit(pass).unwrap();
        table.assert_is(&expected);
        assert!(table.of(side).client.unconfirmed().is_none());
    }
}

#[test]
fn chat_and_notes_outlast_the_server_and_notes_go_only_to_their_own_seat() {
    let mut host = Host::new();
    let (mut table, _) = under_way(&host);
    let first = &mut table.of(SideId::First).client;
    first.send(&ToServer::Chat("  <b>¡Hola!</b>\u{1b}[2J\u{202e}\nPeña ".into()));
    first.send(&ToServer::Notes("[".repeat(500)));
    table.settle();
    host.restart();
    let table = host.rejoin(table.heading);
    for peer in &table.peers {
        assert_eq!(
            Vec::from_iter(peer.client.chat().iter().map(|line| line.text.as_str())),
            ["<b>¡Hola!</b>�[2J� Peña"]
        );
    }
    assert_eq!(
        table.peers.each_ref().map(|peer| peer.client.notes().to_owned()),
        ["[".repeat(500), String::new(), String::new()]
    );
}

#[test]
fn a_line_that_was_cut_off_anywhere_is_dropped_and_play_goes_on() {
    let mut host = Host::new();
    let (mut table, mut expected) = under_way(&host);
    let path = host.journal(&table);
    for share in [0.001, 0.5, 0.9999] {
        let whole = fs::read(&path).unwrap().len();
        table.pass();
        let bytes = fs::read(&path).unwrap();
        fs::write(&path, &bytes[..whole + (((bytes.len() - whole) as f64 * share) as usize).max(1)]).unwrap();
        host.restart();
        table = host.rejoin(table.heading);
        table.assert_is(&expected);
        pass_both(&mut table, &mut expected);
    }
    host.restart();
    host.rejoin(table.heading).assert_is(&expected);
}

#[test]
fn a_file_that_is_damaged_in_the_middle_is_refused_and_left_as_it_is() {
    let mut host = Host::new();
    let (mut table, mut expected) = under_way(&host);
    pass_both(&mut table, &mut expected);
    let path = host.journal(&table);
    let mut bytes = fs::read(&path).unwrap();
    bytes[2000] ^= 1;
    fs::write(&path, &bytes).unwrap();
    host.restart();
    let peer = Peer::join(&host.link(&table.heading, Role::Onlooker));
    let why = "The server cannot open the battle: its file is damaged: a line has changed since it was written.";
    assert_eq!(*peer.client.connection(), Connection::Ended(why.into()));
    assert!(fs::read(&path).unwrap() == bytes);
}

#[test]
fn an_order_that_cannot_be_stored_is_told_to_nobody_and_goes_through_once_it_can() {
    let host = Host::new();
    let (mut table, mut expected) = under_way(&host);
    let path = host.journal(&table);
    let aside = path.with_extension("aside");
    fs::rename(&path, &aside).unwrap();

    let side = table.waiting_on();
    let pass = expected.seat().unwrap().pass();
    table.of(side).client.act(Action::Order(pass.clone()));
    table.of(side).settle();
    table.of(side.enemy()).settle();
    table.assert_is(&expected);
    assert!(
        matches!(table.of(side).client.connection(), Connection::Trying(Some(why)) if why.contains("cannot store the battle"))
    );

    fs::rename(&aside, &path).unwrap();
    table.peers.iter_mut().for_each(|peer| peer.reconnect(&host.address.into()));
    table.settle();
    expected.submit(pass).unwrap();
    table.assert_is(&expected);
}

#[test]
fn a_kept_battle_of_format_2_is_served_with_its_history_its_chat_and_its_open_request() {
    let host = Host::new();
    let kept = include_bytes!("../format-2/served.battle");
    let heading: serde_json::Value =
        serde_json::from_slice(&kept.split(|byte| *byte == b'\n').next().unwrap()[9..]).unwrap();
    let id = &heading["keys"][0].as_str().unwrap()[..16];
    fs::write(host.folder.path().join(format!("{id}.battle")), kept).unwrap();

    let mut table = host.rejoin(host.folder.unfinished().remove(0));
    assert_eq!((table.watched().turn(), table.watched().record().last_turn()), (2, 12));
    assert_eq!(table.peers[2].client.chat()[0].text, "¡Buena suerte, Peña!");
    assert_eq!(table.peers[1].client.proposal().unwrap().kind, adelante_net::ProposalKind::Concession);
    table.act(SideId::Second, Action::Decline).unwrap();
    table.pass();
}
