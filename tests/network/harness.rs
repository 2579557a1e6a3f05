//! A server in a folder of its own, and clients that speak to it one message at a time.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use adelante_ai::Level;
use adelante_engine::{Battle, Library, Order, Player, Record, Seed, SideId};
use adelante_net::{Action, Client, Connection, History, Invitation, Request, ServerUrl, SocketEvent, ToServer};
use adelante_platform::open_scenario;
use adelante_server::{BattleFolder, Heading, Options, Role, Server, Started};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

pub static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| Arc::new(crate::embedded::library().unwrap()));

pub const PATIENCE: Duration = Duration::from_secs(60);
/// Between messages, which keeps a client within the server's limit.
const PACE: Duration = Duration::from_millis(11);

pub fn battle(scenario: &str, seed: impl Into<Seed>) -> Battle {
    LIBRARY.start(open_scenario(&LIBRARY, Path::new(scenario)).unwrap(), seed).unwrap()
}

/// The computer plays both sides until something holds.
pub fn played_until(mut battle: Battle, level: Level, is_done: impl Fn(&Battle) -> bool) -> Battle {
    let mut players = SideId::BOTH.map(|side| level.player(&battle, side, 1));
    while !is_done(&battle) {
        let seat = battle.seat().expect("the battle ended first");
        let order = players[seat.side().index()].choose(&seat);
        battle.submit(order).unwrap();
    }
    battle
}

pub struct Host {
    server: Option<Server>,
    pub folder: BattleFolder,
    pub address: SocketAddr,
    public_url: Option<ServerUrl>,
    _directory: TempDir,
}

impl Host {
    pub fn new() -> Self {
        Self::known_as(None)
    }

    pub fn known_as(public_url: Option<&str>) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let folder = BattleFolder::open(directory.path()).unwrap();
        let public_url = public_url.map(|url| url.parse().unwrap());
        let mut host =
            Self { server: None, folder, address: (Ipv4Addr::LOCALHOST, 0).into(), public_url, _directory: directory };
        host.restart();
        host
    }

    /// It comes back on another port.
    pub fn restart(&mut self) {
        self.server = None;
        let deadline = Instant::now() + PATIENCE;
        let server = loop {
            let options = Options {
                library: LIBRARY.clone(),
                folder: self.folder.clone(),
                site: None,
                public_url: self.public_url.clone(),
            };
            match Server::start(options).unwrap() {
                Started::Here(server) => break server,
                // A process that another test is starting shares the old lock for a moment.
                Started::Elsewhere(_) => assert!(Instant::now() < deadline),
            }
        };
        self.address = server.listen((Ipv4Addr::LOCALHOST, 0).into()).unwrap().0;
        self.server = Some(server);
    }

    /// A bare connection, on which these bytes have been sent.
    pub fn ask(&self, request: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request).unwrap();
        stream
    }

    pub fn link(&self, battle: &Heading, role: Role) -> Invitation {
        battle.link(&self.address.into(), role)
    }

    pub fn seat(&self, record: &Record) -> Table {
        self.rejoin(self.folder.add(record).unwrap())
    }

    pub fn rejoin(&self, heading: Heading) -> Table {
        // One by one, so that each hears of the others in the same order every time.
        let mut table = Table { peers: Role::ALL.map(|role| Peer::join(&self.link(&heading, role))), heading };
        table.settle();
        table
    }

    pub fn journal(&self, table: &Table) -> std::path::PathBuf {
        self.folder.path().join(format!("{}.battle", self.link(&table.heading, Role::Onlooker).key.battle))
    }
}

/// A connection that keeps every byte that it is sent.
pub struct Tap {
    stream: TcpStream,
    pub received: Vec<u8>,
}

impl Read for Tap {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.received.extend(&buffer[..count]);
        Ok(count)
    }
}

impl Write for Tap {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// A bare WebSocket.
pub struct Wire {
    pub socket: WebSocket<Tap>,
    next_at: Instant,
}

impl Wire {
    pub fn to(server: &ServerUrl) -> Self {
        let stream = TcpStream::connect(server.authority()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut request = server.socket_url().into_client_request().unwrap();
        // So that the answer to it is always the same.
        request.headers_mut().insert("Sec-WebSocket-Key", "dGhlIHNhbXBsZSBub25jZQ==".parse().unwrap());
        let Ok((socket, _)) = tungstenite::client(request, Tap { stream, received: Vec::new() }) else {
            panic!("no handshake")
        };
        Self { socket, next_at: Instant::now() }
    }

    pub fn send(&mut self, message: impl Into<Message>) {
        let message = message.into();
        std::thread::sleep(self.next_at.saturating_duration_since(Instant::now()));
        let is_slow =
            ["Propose", "Chat", "ListRolls"].iter().any(|word| message.to_text().is_ok_and(|text| text.contains(word)));
        self.next_at = Instant::now() + if is_slow { PACE * 10 } else { PACE };
        _ = self.socket.send(message);
    }

    /// Absent once the server has closed it.
    pub fn frame(&mut self) -> Option<String> {
        match self.socket.read() {
            Ok(Message::Text(frame)) => Some(frame.as_str().into()),
            Err(tungstenite::Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => {
                panic!("the server is silent")
            }
            _ => None,
        }
    }

    pub fn last_words(&mut self) -> String {
        std::iter::from_fn(|| self.frame()).last().unwrap()
    }

    /// Sends what a client has to say, and gives it all that the server had for it by then.
    pub fn exchange(&mut self, client: &mut Client) {
        client.take_outgoing().into_iter().for_each(|message| self.send(message));
        self.send(serde_json::to_string(&ToServer::Ping).unwrap());
        while let Some(frame) = self.frame() {
            if frame == "\"Pong\"\n" {
                return;
            }
            client.handle(SocketEvent::Frame(frame));
        }
        client.handle(SocketEvent::Lost(None));
    }
}

/// One end of a link, with its excerpt.
pub struct Peer {
    pub wire: Wire,
    pub client: Client,
    battle: Option<Battle>,
    pub remarks: Vec<String>,
}

impl Peer {
    pub fn join(link: &Invitation) -> Self {
        let mut peer = Self::greet(link);
        peer.settle();
        peer
    }

    /// It does not wait for its welcome.
    pub fn greet(link: &Invitation) -> Self {
        let mut peer =
            Self { wire: Wire::to(&link.server), client: Client::new(link.key), battle: None, remarks: Vec::new() };
        peer.client.handle(SocketEvent::Opened);
        peer.wire.send(peer.client.take_outgoing().remove(0));
        peer
    }

    /// Waits until the server has seen it go.
    pub fn leave(mut self) {
        self.wire.socket.close(None).unwrap();
        while self.wire.socket.read().is_ok() {}
    }

    pub fn reconnect(&mut self, server: &ServerUrl) {
        self.wire = Wire::to(server);
        self.client.handle(SocketEvent::Lost(None));
        self.client.handle(SocketEvent::Opened);
        // The first brings the welcome, and the second sends anything that was unconfirmed.
        self.settle();
        self.settle();
    }

    pub fn battle(&self) -> &Battle {
        self.battle.as_ref().unwrap_or_else(|| panic!("no battle came: {:?}", self.client.connection()))
    }

    pub fn settle(&mut self) {
        self.wire.exchange(&mut self.client);
        while let Some(news) = self.client.next_news() {
            self.remarks.extend(news.remark);
            match news.history {
                History::Unchanged => {}
                History::Changed(update) => self.battle.as_mut().unwrap().follow(update).unwrap(),
                History::Whole(record) => self.battle = Some(LIBRARY.resume(*record).unwrap()),
            }
        }
    }

    /// The server's reason, if it refuses.
    pub fn act(&mut self, action: Action) -> Result<(), String> {
        self.settle();
        self.client.act(action);
        self.settle();
        assert_eq!(*self.client.connection(), Connection::Open);
        self.client.take_refusals().pop().map_or(Ok(()), |refused| Err(refused.why))
    }
}

/// Both players and an onlooker.
pub struct Table {
    pub heading: Heading,
    pub peers: [Peer; 3],
}

impl Table {
    pub fn of(&mut self, side: SideId) -> &mut Peer {
        &mut self.peers[side.index()]
    }

    pub fn watched(&self) -> &Battle {
        self.peers[2].battle()
    }

    pub fn waiting_on(&self) -> SideId {
        self.watched().waiting_on().expect("the battle is over")
    }

    pub fn settle(&mut self) {
        self.peers.iter_mut().for_each(Peer::settle);
    }

    pub fn act(&mut self, side: SideId, action: Action) -> Result<(), String> {
        let answer = self.of(side).act(action);
        self.settle();
        answer
    }

    pub fn give(&mut self, order: Order) {
        self.act(self.waiting_on(), Action::Order(order)).unwrap();
    }

    pub fn pass(&mut self) {
        self.give(self.peers[self.waiting_on().index()].battle().seat().unwrap().pass());
    }

    /// What a computer player would do, from the waiting side's excerpt.
    pub fn choice_of(&self, players: &mut [Box<dyn Player>; 2]) -> Order {
        let side = self.waiting_on().index();
        players[side].choose(&self.peers[side].battle().seat().unwrap())
    }

    pub fn players(&self, levels: [Level; 2]) -> [Box<dyn Player>; 2] {
        SideId::BOTH.map(|side| levels[side.index()].player(self.peers[side.index()].battle(), side, 1))
    }

    pub fn agree_on(&mut self, asker: SideId, request: Request) {
        self.act(asker, Action::Propose(request)).unwrap();
        self.act(asker.enemy(), Action::Agree).unwrap();
    }

    /// Every excerpt is just what a battle that has had the same orders would give.
    pub fn assert_is(&self, battle: &Battle) {
        for (peer, role) in self.peers.iter().zip(Role::ALL) {
            let expected =
                if battle.outcome().is_some() { battle.record().clone() } else { battle.excerpt(role.viewer()) };
            assert!(*peer.battle().record() == expected, "{role:?} has another battle");
        }
    }
}
