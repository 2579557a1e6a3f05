//! A desktop's WebSocket, which connects again whenever it is lost. `web/src/socket.js` does the same in a browser.

use std::io;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::time::{Instant, interval_at, sleep, timeout};
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::client::SocketEvent;
use crate::invitation::ServerUrl;
use crate::messages::ToServer;

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);
/// A ping goes out this often. A connection that has been silent from one until the next is dead.
const HEARTBEAT: Duration = Duration::from_secs(15);

/// Dropping it closes the connection, once what it was given has been sent.
pub struct Socket {
    outgoing: UnboundedSender<String>,
}

impl Socket {
    /// `report` is called from the socket's own thread.
    pub fn open(server: &ServerUrl, report: impl Fn(SocketEvent) + Send + 'static) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (outgoing, to_send) = mpsc::unbounded_channel();
        let url = server.socket_url();
        std::thread::Builder::new()
            .name("Socket".into())
            .spawn(move || runtime.block_on(run(&url, to_send, report)))?;
        Ok(Self { outgoing })
    }

    pub fn send(&self, message: String) {
        _ = self.outgoing.send(message);
    }
}

async fn run(url: &str, mut to_send: UnboundedReceiver<String>, report: impl Fn(SocketEvent)) {
    let mut pause = FIRST_PAUSE;
    while !to_send.is_closed() {
        let began = Instant::now();
        let trouble = converse(url, &mut to_send, &report).await.err();
        report(SocketEvent::Lost(trouble.and_then(explain)));
        if began.elapsed() > LONGEST_PAUSE {
            pause = FIRST_PAUSE;
        }
        sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}

async fn converse(
    url: &str,
    to_send: &mut UnboundedReceiver<String>,
    report: &impl Fn(SocketEvent),
) -> Result<(), Error> {
    let timed_out = || Error::Io(io::ErrorKind::TimedOut.into());
    let sends_at_once = true;
    let connecting = timeout(HEARTBEAT, connect_async_with_config(url, None, sends_at_once));
    let (mut socket, _) = connecting.await.map_err(|_| timed_out())??;
    // These were meant for the last connection.
    while to_send.try_recv().is_ok() {}
    report(SocketEvent::Opened);

    let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    heartbeat.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let mut has_heard = true;
    loop {
        let outgoing = tokio::select! {
            incoming = socket.next() => {
                let Some(incoming) = incoming else { return Ok(()) };
                if let Message::Text(frame) = incoming? {
                    has_heard = true;
                    report(SocketEvent::Frame(frame.as_str().into()));
                }
                continue;
            }
            outgoing = to_send.recv() => outgoing,
            _ = heartbeat.tick() => {
                if !std::mem::take(&mut has_heard) {
                    return Err(timed_out());
                }
                serde_json::to_string(&ToServer::Ping).ok()
            }
        };
        let Some(outgoing) = outgoing else { return socket.close(None).await };
        timeout(HEARTBEAT, socket.send(Message::text(outgoing))).await.map_err(|_| timed_out())??;
    }
}

fn explain(error: Error) -> Option<String> {
    match error {
        Error::Http(response) => {
            let is_a_sentence =
                response.headers().get("content-type").is_some_and(|it| it.as_bytes().starts_with(b"text/plain"));
            Some(match response.body().as_deref().filter(|body| is_a_sentence && !body.is_empty()) {
                Some(body) => String::from_utf8_lossy(body).into_owned(),
                None => format!("The server answered “{}”.", response.status()),
            })
        }
        Error::Io(error) if error.kind() == io::ErrorKind::ConnectionReset => None,
        Error::Io(error) => Some(format!("The server cannot be reached: {error}.")),
        Error::Tls(error) => Some(format!("The server cannot be reached: {error}.")),
        _ => None,
    }
}
