//! One WebSocket, from its greeting to its end. It has one message in hand at a time, so it can take only its share.

use std::num::NonZeroU32;

use adelante_engine::words;
use adelante_net::limits::{MAX_MESSAGE_BYTES, MESSAGES_A_SECOND};
use adelante_net::{Action, Hello, ToClient, ToServer, VERSION};
use axum::extract::ws::{Message, WebSocket};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::time::{Duration, Instant, timeout, timeout_at};

use crate::battles::Battles;
use crate::limits::{COST_OF_SLOW_MESSAGE, LONGEST_SILENCE, TIME_TO_GREET, TIME_TO_READ};
use crate::live_battle::Visit;
use crate::relay::RoleSetter;
use crate::seats::{Dismissal, line_of};

/// A socket keeps a buffer as large as the largest frame that it has sent.
const FRAME_BYTES: usize = 16 << 10;
/// For a client that is dismissed to close its end. If this end closed first, what it had yet to read might be lost.
const TIME_TO_LEAVE: Duration = Duration::from_secs(2);

enum Ending {
    /// The client has gone, or has stopped reading.
    Gone,
    Dismissed(Dismissal),
}

impl From<Dismissal> for Ending {
    fn from(dismissal: Dismissal) -> Self {
        Self::Dismissed(dismissal)
    }
}

pub async fn serve(mut socket: WebSocket, battles: &Battles, role: &RoleSetter) {
    if let Err(Ending::Dismissed(dismissal)) = admit(&mut socket, battles, role).await {
        _ = send(&mut socket, &line_of(&dismissal.message())).await;
    }
    let closing = async {
        _ = socket.send(Message::Close(None)).await;
        while let Some(Ok(_)) = socket.recv().await {}
    };
    _ = timeout(TIME_TO_LEAVE, closing).await;
}

async fn admit(socket: &mut WebSocket, battles: &Battles, role: &RoleSetter) -> Result<(), Ending> {
    let greeting = next_frame(socket, Instant::now() + TIME_TO_GREET).await?;
    let mut visit = battles.join(read_hello(greeting.to_text().unwrap_or_default())?).await?;
    role.set(visit.guest.role);
    let ending = converse(socket, &mut visit).await;
    visit.battle.leave(visit.guest);
    ending
}

fn read_hello(text: &str) -> Result<Hello, Dismissal> {
    let greeting: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
    match greeting["version"].as_str() {
        Some(VERSION) => {
            serde_json::from_value(greeting).or(Err(Dismissal::for_good("The link's key is cut off or altered.")))
        }
        Some(other) => Err(Dismissal::for_good(format!(
            "The server has Adelante {VERSION}, and you have {}. Both must have the same version: \
             update, or open the link in a browser and take any new version that it offers.",
            words::printable(other, words::NAME_SHOWN)
        ))),
        None => Err(Dismissal::for_now("A connection must begin with its version and its key.")),
    }
}

async fn converse(socket: &mut WebSocket, visit: &mut Visit) -> Result<(), Ending> {
    for line in std::mem::take(&mut visit.welcome) {
        send(socket, &line).await?;
    }
    let allowance =
        RateLimiter::direct(Quota::per_second(count(MESSAGES_A_SECOND)).allow_burst(count(2 * MESSAGES_A_SECOND)));
    let mut deadline = Instant::now() + LONGEST_SILENCE;
    loop {
        let frame = tokio::select! {
            biased;
            line = visit.lines.recv() => {
                let Some(line) = line else { return Ok(()) };
                send(socket, &line).await?;
                continue;
            }
            frame = next_frame(socket, deadline) => frame?,
        };
        deadline = Instant::now() + LONGEST_SILENCE;
        spend(&allowance, 1)?;
        if matches!(frame, Message::Ping(_) | Message::Pong(_)) {
            continue;
        }
        let Ok(message) = serde_json::from_slice(&frame.into_data()) else {
            let why = "That message cannot be read.".into();
            send(socket, &line_of(&ToClient::Refused { edition: None, why })).await?;
            continue;
        };
        if matches!(message, ToServer::Chat(_) | ToServer::ListRolls | ToServer::Act { action: Action::Propose(_), .. })
        {
            spend(&allowance, COST_OF_SLOW_MESSAGE - 1)?;
        }
        visit.battle.receive(visit.guest, message).await?;
    }
}

fn count(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).expect("no limit is zero")
}

fn spend(allowance: &DefaultDirectRateLimiter, cost: u32) -> Result<(), Dismissal> {
    match allowance.check_n(count(cost)) {
        Ok(Ok(())) => Ok(()),
        _ => Err(Dismissal::for_now(format!("A connection may send only {MESSAGES_A_SECOND} messages a second."))),
    }
}

async fn next_frame(socket: &mut WebSocket, deadline: Instant) -> Result<Message, Ending> {
    match timeout_at(deadline, socket.recv()).await {
        Ok(None | Some(Ok(Message::Close(_)))) => Err(Ending::Gone),
        Ok(Some(Ok(frame))) => Ok(frame),
        // If the connection itself has failed, nobody hears this.
        Ok(Some(Err(_))) => {
            Err(Dismissal::for_now(format!("A message must be text of at most {} kB.", MAX_MESSAGE_BYTES >> 10)).into())
        }
        Err(_) => Err(Dismissal::for_now("The connection has been silent for too long.").into()),
    }
}

async fn send(socket: &mut WebSocket, line: &str) -> Result<(), Ending> {
    let mut rest = line;
    while !rest.is_empty() {
        let (frame, after) = rest.split_at(rest.floor_char_boundary(FRAME_BYTES));
        if !matches!(timeout(TIME_TO_READ, socket.send(Message::text(frame))).await, Ok(Ok(()))) {
            return Err(Ending::Gone);
        }
        rest = after;
    }
    Ok(())
}
