//! Accepting connections, as many as are allowed and for as long as they are allowed.

use std::collections::HashMap;
use std::io::Write;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::{Extension, Router};
use futures_util::FutureExt;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};

use crate::limits::{
    MAX_CONNECTIONS, MAX_CONNECTIONS_FROM_ONE_ADDRESS, NEW_CONNECTIONS_A_TICK, TIME_TO_DOWNLOAD, TIME_TO_GREET,
};
use crate::relay::{Relay, Relayed};
use crate::ticks::Tickers;

/// After the system has refused a connection, as it does when it has no more files.
const PAUSE: Duration = Duration::from_millis(100);
const MAX_HEADER_BYTES: usize = 32 << 10;

/// How many connections each address has.
#[derive(Clone, Default)]
pub struct ConnectionCounts(Arc<Mutex<HashMap<IpAddr, usize>>>);

/// One connection's place in the count, until it is dropped.
struct Permit {
    counts: ConnectionCounts,
    address: IpAddr,
}

impl ConnectionCounts {
    fn admit(&self, address: IpAddr) -> Result<Permit, String> {
        let mut counts = self.lock();
        if counts.values().sum::<usize>() >= MAX_CONNECTIONS {
            return Err(format!("The server is full, with {MAX_CONNECTIONS} connections."));
        }
        let count = counts.entry(address).or_default();
        if *count >= MAX_CONNECTIONS_FROM_ONE_ADDRESS && !address.is_loopback() {
            return Err(format!("One address may have only {MAX_CONNECTIONS_FROM_ONE_ADDRESS} connections."));
        }
        *count += 1;
        Ok(Permit { counts: self.clone(), address })
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<IpAddr, usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.counts.lock();
        match counts.get_mut(&self.address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = counts.remove(&self.address),
        }
    }
}

pub async fn accept_all(listener: TcpListener, routes: Router, counts: ConnectionCounts, tickers: Arc<Tickers>) {
    loop {
        let Ok(first) = listener.accept().await else {
            sleep(PAUSE).await;
            continue;
        };
        tickers.strangers.tick().await;
        let others = std::iter::from_fn(|| listener.accept().now_or_never()?.ok());
        for (socket, peer) in std::iter::once(first).chain(others).take(NEW_CONNECTIONS_A_TICK) {
            match counts.admit(peer.ip().to_canonical()) {
                Ok(permit) => _ = tokio::spawn(serve(socket, routes.clone(), tickers.clone(), permit)),
                Err(why) => turn_away(socket, &why),
            }
        }
    }
}

async fn serve(socket: TcpStream, routes: Router, tickers: Arc<Tickers>, _permit: Permit) {
    _ = socket.set_nodelay(true);
    let (relay, relayed) = Relay::new();
    tokio::spawn(answer_request(relayed, routes));
    relay.run(socket, &tickers).await;
}

async fn answer_request(Relayed { stream, role }: Relayed, routes: Router) {
    // A WebSocket outlives this function, and takes the setter along.
    let service = TowerToHyperService::new(routes.layer(Extension(role)));
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(TIME_TO_GREET).max_buf_size(MAX_HEADER_BYTES);
    _ = timeout(TIME_TO_DOWNLOAD, builder.serve_connection(TokioIo::new(stream), service).with_upgrades()).await;
}

/// Nothing is read, and nothing is waited for.
fn turn_away(stream: TcpStream, why: &str) {
    let headers = format!("Content-Type: text/plain\r\nContent-Length: {}\r\nConnection: close", why.len());
    let response = format!("HTTP/1.1 503 Service Unavailable\r\n{headers}\r\n\r\n{why}");
    _ = stream.into_std().and_then(|mut stream| stream.write(response.as_bytes()));
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    #[test]
    fn one_address_cannot_take_every_place_and_gets_its_own_back() {
        let counts = ConnectionCounts::default();
        let [greedy, other] = [1, 2].map(|last| IpAddr::from([192, 0, 2, last]));
        let mut held: Vec<Permit> = (0..64).map(|_| counts.admit(greedy).unwrap()).collect();
        assert_eq!(counts.admit(greedy).err().unwrap(), "One address may have only 64 connections.");
        assert!(counts.admit(other).is_ok());
        held.pop();
        assert!(counts.admit(greedy).is_ok());

        held.extend((63..4000).map(|_| counts.admit(Ipv4Addr::LOCALHOST.into()).unwrap()));
        assert_eq!(counts.admit(other).err().unwrap(), "The server is full, with 4000 connections.");
    }
}
