//! Carrying a connection's bytes between its socket and the server, only at [ticks](crate::ticks).
//!
//! It is beneath HTTP and WebSockets, so that it also holds for what their libraries answer unasked. A tick carries
//! only so much, or a client could keep the processor full and count how much it got through.

use std::future::pending;
use std::io;

use futures_util::FutureExt;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, DuplexStream, Join, duplex, join};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::sleep;

use crate::limits::{BYTES_IN_A_TICK, BYTES_OUT_A_TICK, TIME_TO_READ};
use crate::seats::Role;
use crate::ticks::{Tick, Tickers};

/// The server's end of a connection.
pub struct Relayed {
    pub stream: Join<DuplexStream, DuplexStream>,
    pub role: RoleSetter,
}

/// Says whose ticks a connection is to follow. The server keeps one for as long as it uses the connection.
#[derive(Clone)]
pub struct RoleSetter(watch::Sender<Option<Role>>);

impl RoleSetter {
    pub fn set(&self, role: Role) {
        self.0.send_replace(Some(role));
    }
}

/// The socket's end.
pub struct Relay {
    to_server: DuplexStream,
    from_server: DuplexStream,
    role: watch::Receiver<Option<Role>>,
}

impl Relay {
    pub fn new() -> (Self, Relayed) {
        let (to_server, incoming) = duplex(BYTES_IN_A_TICK);
        let (outgoing, from_server) = duplex(BYTES_OUT_A_TICK);
        let (setter, role) = watch::channel(None);
        (Self { to_server, from_server, role }, Relayed { stream: join(incoming, outgoing), role: RoleSetter(setter) })
    }

    /// Returns once the server has done with the connection, and the client has taken the rest or had his time to.
    pub async fn run(self, mut socket: TcpStream, tickers: &Tickers) {
        let Self { to_server, from_server, role } = self;
        let (from_client, to_client) = socket.split();
        let tick = || tickers.of(*role.borrow()).tick();
        let receiving = async {
            _ = carry(from_client, to_server, BYTES_IN_A_TICK, tick).await;
            // A client that has finished sending may still be waiting for its answer.
            pending().await
        };
        let time_is_up = async {
            // This returns only when the server has dropped its last `RoleSetter`.
            _ = role.clone().wait_for(|_| false).await;
            sleep(TIME_TO_READ).await;
        };
        tokio::select! {
            _ = carry(from_server, to_client, BYTES_OUT_A_TICK, tick) => {}
            () = receiving => {}
            () = time_is_up => {}
        }
    }
}

/// The end of the bytes waits for a tick too.
async fn carry<Ticking: Future<Output = Tick>>(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    bytes_a_tick: usize,
    tick: impl Fn() -> Ticking,
) -> io::Result<()> {
    loop {
        let first_byte = from.read_u8().await;
        let mut batch = Vec::with_capacity(tick().await.share_of(bytes_a_tick));
        batch.push(first_byte?);
        from.read_buf(&mut batch).now_or_never().transpose()?;
        to.write_all(&batch).await?;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use tokio::net::TcpListener;
    use tokio::runtime::Runtime;

    use super::*;

    fn bytes(count: usize) -> Vec<u8> {
        (0..count).map(|place| (place % 251) as u8).collect()
    }

    #[test]
    fn a_tick_carries_no_more_than_its_share_and_the_end_takes_one_more() {
        let runtime = Runtime::new().unwrap();
        let tickers = Tickers::start(&runtime).unwrap();
        let ticks = AtomicUsize::new(0);
        let tick = || {
            ticks.fetch_add(1, Ordering::Relaxed);
            tickers.strangers.tick()
        };
        let mut carried = Vec::new();
        _ = runtime.block_on(carry(bytes(250).as_slice(), &mut carried, 100, tick));
        assert_eq!(carried, bytes(250));
        assert_eq!(ticks.into_inner(), 4);
    }

    #[test]
    fn what_each_end_wrote_before_it_left_arrives_whole_and_then_the_relay_ends() {
        let runtime = Runtime::new().unwrap();
        let tickers = Tickers::start(&runtime).unwrap();
        let request = bytes(3 * BYTES_IN_A_TICK + 1);
        let response = bytes(3 * BYTES_OUT_A_TICK + 1);
        runtime.block_on(async {
            let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
            let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
            let (socket, _) = listener.accept().await.unwrap();
            let (relay, Relayed { mut stream, role: _role }) = Relay::new();
            let asking = async {
                client.write_all(&request).await.unwrap();
                client.shutdown().await.unwrap();
                let mut heard = Vec::new();
                client.read_to_end(&mut heard).await.unwrap();
                assert!(heard == response);
            };
            let answering = async {
                let mut heard = Vec::new();
                stream.read_to_end(&mut heard).await.unwrap();
                assert!(heard == request);
                stream.write_all(&response).await.unwrap();
                drop(stream);
            };
            tokio::join!(relay.run(socket, &tickers), asking, answering);
        });
    }
}
