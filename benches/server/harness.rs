//! A server in a process of its own, and a client that does little more than send and read.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use adelante_net::{Edition, Hello, Invitation, ServerUrl, ToServer, VERSION};
use adelante_server::BattleFolder;
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

const NEWS_START: &str = r#"{"News":{"edition":"#;

/// It is killed when this is dropped.
pub struct ServerProcess {
    pub process: Child,
    pub url: ServerUrl,
}

impl ServerProcess {
    /// `serve` is the command as far as that word, and any options of its own.
    pub fn start(serve: &mut Command, folder: &BattleFolder) -> Self {
        let battles = folder.unfinished().len();
        serve.args(["--listen", "127.0.0.1:0", "--json", "--data"]).arg(folder.path());
        let mut process = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let printed = BufReader::new(process.stdout.take().unwrap()).lines().take(battles).last().unwrap().unwrap();
        let links: serde_json::Value = serde_json::from_str(&printed).unwrap();
        Self { process, url: links["watch"].as_str().unwrap().parse::<Invitation>().unwrap().server }
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

pub struct Seat {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub edition: Edition,
}

impl Seat {
    pub async fn join(link: Invitation) -> Self {
        let config = WebSocketConfig::default().read_buffer_size(16 << 10);
        let (socket, _) = connect_async_with_config(link.server.socket_url(), Some(config), true).await.unwrap();
        let mut seat = Self { socket, edition: 0 };
        seat.send(&Hello { version: VERSION.into(), key: link.key, edition: None }).await;
        seat.catch_up().await;
        seat
    }

    pub async fn send(&mut self, message: &impl serde::Serialize) {
        self.send_text(&serde_json::to_string(message).unwrap()).await;
    }

    pub async fn send_text(&mut self, text: &str) {
        self.socket.send(Message::text(text)).await.unwrap();
    }

    /// Reads a message to its end, and returns its first frame.
    async fn read(&mut self) -> String {
        let mut frame = self.frame().await;
        let first = frame.clone();
        while !frame.ends_with('\n') {
            frame = self.frame().await;
        }
        assert!(!first.starts_with(r#"{"Refused"#) && !first.starts_with(r#"{"Dismissed"#), "{first}");
        if let Some(rest) = first.strip_prefix(NEWS_START) {
            self.edition = rest.split(',').next().unwrap().parse().unwrap();
        }
        first
    }

    pub async fn confirmation(&mut self) {
        while !self.read().await.starts_with(NEWS_START) {}
    }

    async fn frame(&mut self) -> String {
        self.socket.next().await.unwrap().unwrap().into_text().unwrap().as_str().into()
    }

    pub async fn catch_up(&mut self) {
        self.send(&ToServer::Ping).await;
        self.pong().await;
    }

    pub async fn pong(&mut self) {
        while self.read().await != "\"Pong\"\n" {}
    }
}
