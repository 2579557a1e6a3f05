//! Who is kept out, and the limits on those who are let in.

use std::io::Read;

use adelante_engine::{Order, SideId, Subject, UnitId, Value};
use adelante_geometry::Point;
use adelante_net::{Action, Connection, Invitation, Pointer, ToServer, VERSION};
use adelante_server::Role;
use serde_json::json;

use crate::harness::{Host, Peer, Wire, battle};

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==";

fn status_of(host: &Host, request: &str) -> u16 {
    let mut start = [0; 12];
    host.ask(request.as_bytes()).read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start[9..]).parse().unwrap()
}

#[test]
fn only_the_servers_own_pages_reach_it_and_only_by_its_own_names() {
    let host = Host::known_as(Some("https://war.example/club/"));
    let own = host.address.to_string();
    let cases = [
        (own.as_str(), None, 101),
        (&own, Some(format!("http://{own}")), 101),
        ("localhost:9", Some("http://localhost:9".into()), 101),
        ("[::1]:9", Some("http://[::1]:9".into()), 101),
        ("war.example", Some("https://war.example".into()), 101),
        (&own, Some("https://war.example".into()), 101),
        (&own, Some("https://other.example".into()), 403),
        (&own, Some("http://127.0.0.1:1".into()), 403),
        (&own, Some("null".into()), 403),
        // A page that has pointed its own name at this computer.
        ("other.example:9", Some("http://other.example:9".into()), 403),
        ("127.0.0.1.other.example", None, 403),
    ];
    for (name, origin, status) in cases {
        let origin = origin.map_or(String::new(), |origin| format!("Origin: {origin}\r\n"));
        let request = format!("GET /socket HTTP/1.1\r\nHost: {name}\r\n{origin}{UPGRADE}\r\n\r\n");
        assert_eq!(status_of(&host, &request), status, "{name} {origin}");
    }
}

#[test]
fn only_the_hosts_key_starts_a_battle_from_an_id_a_scenario_or_a_save() {
    let host = Host::new();
    let post = |key: &str, body: &[u8]| {
        let headers = format!(
            "Host: {}\r\nConnection: close\r\nAuthorization: Bearer {key}\r\nContent-Length: {}",
            host.address,
            body.len()
        );
        let mut response = String::new();
        let request = [format!("POST /battles HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes(), body].concat();
        host.ask(&request).read_to_string(&mut response).unwrap();
        (response[9..12].to_owned(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    };
    let key = std::fs::read_to_string(host.folder.path().join("host-key")).unwrap().trim().to_owned();
    for wrong in ["", &key[1..], &format!("{key}0")] {
        assert_eq!(post(wrong, b"agua-nada").0, "401");
    }
    assert_eq!(post(&key, b"Scenario(title: ").0, "400");
    assert!(host.folder.unfinished().is_empty());

    let bodies: [&[u8]; 3] =
        [b"agua-nada\n", include_bytes!("../format-1/alamo.ron"), include_bytes!("../format-1/sword.adelante")];
    for body in bodies {
        let (status, links) = post(&key, body);
        assert_eq!(status, "200", "{links}");
        let links: serde_json::Value = serde_json::from_str(&links).unwrap();
        assert!(Peer::join(&links["watch"].as_str().unwrap().parse().unwrap()).battle().waiting_on().is_some());
    }
    assert_eq!(status_of(&host, &format!("GET /host-key HTTP/1.1\r\nHost: {}\r\n\r\n", host.address)), 404);
}

#[test]
fn a_wrong_key_and_another_version_are_told_so() {
    let host = Host::new();
    let table = host.seat(battle("first-volley", 1).record());
    let good = host.link(&table.heading, Role::Player(SideId::First));
    let [mut altered, mut elsewhere]: [Invitation; 2] = [good.clone(), good.clone()];
    altered.key.secret ^= 1;
    elsewhere.key.battle.0 ^= 1;
    for link in [altered, elsewhere] {
        assert!(
            matches!(Peer::join(&link).client.connection(), Connection::Ended(why) if why.contains("no such battle"))
        );
    }
    let mut wire = Wire::to(&good.server);
    wire.send(json!({"version": "9.0.0+7", "ticket": ["of", "another", "shape"]}).to_string());
    let answer = wire.last_words();
    assert!(
        answer.contains(&format!("The server has Adelante {VERSION}, and you have 9.0.0+7."))
            && answer.contains(r#""is_final":true"#)
    );
}

#[test]
fn a_flood_or_a_huge_message_ends_only_its_own_connection() {
    let host = Host::new();
    let mut table = host.seat(battle("first-volley", 1).record());
    let link = host.link(&table.heading, Role::Onlooker);
    let mut flooder = Peer::join(&link).wire;
    // Each of these counts as ten.
    for _ in 0..1000 {
        _ = flooder.socket.send(json!(ToServer::ListRolls).to_string().into());
    }
    assert!(flooder.last_words().contains("only 100 messages a second"));
    let mut windbag = Peer::join(&link).wire;
    windbag.send("x".repeat(65 << 10));
    assert!(windbag.last_words().contains("at most 64 kB"));

    // Nor do half a request, a socket that never greets and one that never reads hold anyone up.
    let _idle = (host.ask(b"GET / HT"), Wire::to(&link.server), Peer::join(&link));
    let steps = table.watched().history().len();
    table.pass();
    assert_eq!(table.watched().history().len(), steps + 1);
}

#[test]
fn a_side_has_four_connections_and_a_battle_fifty_onlookers() {
    let host = Host::new();
    let mut table = host.seat(battle("first-volley", 1).record());
    let join = |role| Peer::join(&host.link(&table.heading, role));
    let _others = [(); 4].map(|()| join(Role::Player(SideId::First)));
    let mut onlookers = [(); 49].map(|()| Peer::greet(&host.link(&table.heading, Role::Onlooker)));
    onlookers.iter_mut().for_each(Peer::settle);
    assert!(
        matches!(join(Role::Onlooker).client.connection(), Connection::Trying(Some(why)) if why.contains("50 onlookers"))
    );
    table.settle();
    assert!(matches!(table.peers[0].client.connection(), Connection::Ended(why) if why.contains("4 other places")));
    assert_eq!(table.peers[1].client.present(), adelante_net::Present { sides: [true; 2], onlookers: 50 });
}

#[test]
fn impossible_orders_and_overlong_chat_are_refused_and_a_pointer_goes_to_the_others() {
    let host = Host::new();
    let mut table = host.seat(battle("first-volley", 1).record());
    let side = table.waiting_on();
    let order = |unit, waypoints| {
        let values = vec![Value::Path { waypoints: vec![Point::ONE; waypoints], facing: None }];
        Action::Order(Order { action: adelante_engine::Key::new("move"), subject: Subject::Unit(UnitId(unit)), values })
    };
    assert_eq!(table.act(side, order(0, 65)), Err("A move may have at most 64 waypoints.".into()));
    assert_eq!(
        table.act(side, order(9999, 1)),
        Err("That is no possible order: it has a unit that is not in the battle.".into())
    );

    let pointer = Pointer { at: Some(Point::new(3.0, 4.0)), ruler: None };
    table.peers[0].client.send(&ToServer::Chat("é".repeat(501)));
    table.peers[0].client.send(&ToServer::Pointer(pointer));
    table.peers[2].client.send(&ToServer::Chat("Psst".into()));
    table.settle();
    let refusals = table
        .peers
        .each_mut()
        .map(|peer| peer.client.take_refusals().pop().map(|refused| refused.why).unwrap_or_default());
    assert_eq!(refusals, ["A line of chat has from 1 to 500 letters.", "", "An onlooker can only watch."]);
    assert!(table.peers.iter().all(|peer| peer.client.chat().is_empty()));
    assert_eq!(
        table.peers.each_ref().map(|peer| peer.client.pointer(SideId::First)),
        [Pointer::default(), pointer, pointer]
    );
}
