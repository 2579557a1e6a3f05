//! The computer in a seat over a link. It has only that seat's excerpt, as a person would.

use std::io::{Write, stdout};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use adelante_ai::Level;
use adelante_engine::{Battle, Library, Player, SideId, Viewer, words};
use adelante_net::limits::MESSAGES_A_SECOND;
use adelante_net::{Action, Client, Connection, History, Invitation, News, Socket};
use anyhow::{Context, bail};

use crate::failure::{LONGEST_LINE, Usage};

/// A server that has never answered is given up on after this long. One that has is waited for.
const TIME_TO_JOIN: Duration = Duration::from_secs(5);
/// Its orders use half of what a connection may send.
const PAUSE: Duration = Duration::from_millis(2000 / MESSAGES_A_SECOND as u64);

struct ComputerSeat<'a> {
    library: &'a Library,
    level: Level,
    client: Client,
    battle: Option<Battle>,
    player: Option<Box<dyn Player>>,
    /// Whether its last order was refused.
    was_refused: bool,
    next_order_at: Instant,
}

pub fn play(library: &Library, invitation: &Invitation, level: Level) -> anyhow::Result<()> {
    let (report, events) = mpsc::channel();
    let socket = Socket::open(&invitation.server, move |event| _ = report.send(event))?;
    let began = Instant::now();
    let client = Client::new(invitation.key);
    let mut seat =
        ComputerSeat { library, level, client, battle: None, player: None, was_refused: false, next_order_at: began };
    loop {
        let was_open = *seat.client.connection() == Connection::Open;
        seat.client.handle(events.recv()?);
        events.try_iter().for_each(|event| seat.client.handle(event));
        while let Some(news) = seat.client.next_news() {
            seat.follow(news).context("the server's battle cannot be followed")?;
        }
        if let Some(result) = seat.result() {
            return Ok(writeln!(stdout(), "{}", words::printable(&result, LONGEST_LINE))?);
        }
        match seat.client.connection() {
            Connection::Ended(why) => bail!("cannot play at {}. {why}", invitation.server),
            Connection::Trying(Some(why)) if seat.battle.is_none() && began.elapsed() > TIME_TO_JOIN => {
                bail!("cannot join {}. {why}", invitation.server)
            }
            Connection::Trying(Some(why)) if was_open => eprintln!("{why} Trying again."),
            Connection::Trying(_) => {}
            Connection::Open => seat.act()?,
        }
        seat.client.take_outgoing().into_iter().for_each(|message| socket.send(message));
    }
}

impl ComputerSeat<'_> {
    fn side(&self) -> Result<SideId, Usage> {
        self.client
            .side()
            .ok_or_else(|| Usage("that link is for onlookers, so the computer has no seat to take".into()))
    }

    fn follow(&mut self, news: News) -> anyhow::Result<()> {
        self.was_refused = false;
        match (news.history, &mut self.battle) {
            (History::Whole(record), _) => {
                self.battle = Some(self.library.resume(*record)?);
                self.player = None;
            }
            (History::Changed(update), Some(battle)) => {
                let umpired = battle.record().umpires_acts();
                let is_cut = update.kept < battle.history().len();
                battle.follow(update).map_err(anyhow::Error::msg)?;
                // Its plans were made for another table.
                if is_cut || battle.record().umpires_acts() != umpired {
                    self.player = None;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn result(&self) -> Option<String> {
        let battle = self.battle.as_ref().filter(|_| self.client.side().is_some())?;
        let reason = &battle.outcome()?.reason;
        let result = battle.view_without_choices(Viewer::Public).result()?;
        Some(format!("{result}. {reason}"))
    }

    /// It agrees to whatever is asked, as it does at one screen.
    fn act(&mut self) -> anyhow::Result<()> {
        let side = self.side()?;
        let refusal = self.client.take_refusals().into_iter().find(|it| it.action.is_some()).map(|it| it.why);
        let Some(battle) = self.battle.as_ref().filter(|_| self.client.unconfirmed().is_none()) else { return Ok(()) };
        if let Some(proposal) = self.client.proposal() {
            let is_ours = proposal.by == side;
            self.client.act(if is_ours || refusal.is_some() { Action::Decline } else { Action::Agree });
            return Ok(());
        }
        if battle.waiting_on() != Some(side) {
            return Ok(());
        }
        let seat = battle.seat().context("the server is waiting for an order, and the rules have none")?;
        let order = match (refusal, self.was_refused) {
            (Some(why), true) => bail!("the server refuses even to let the computer pass. {why}"),
            (Some(why), false) => {
                eprintln!("The computer passes, as its order was refused. {why}");
                self.was_refused = true;
                seat.pass()
            }
            // A seed that the enemy could guess would tell him where its mines go.
            (None, _) => {
                self.player.get_or_insert_with(|| self.level.player(battle, side, rand::random())).choose(&seat)
            }
        };
        std::thread::sleep(self.next_order_at.saturating_duration_since(Instant::now()));
        self.next_order_at = Instant::now() + PAUSE;
        self.client.act(Action::Order(order));
        Ok(())
    }
}
