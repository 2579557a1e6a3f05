//! The connection of one battle over a link, from joining it until it leaves the table.

use std::time::Duration;

use adelante_net::{Client, Connection, Invitation, Pointer, ToServer};
use adelante_platform::{Folders, IS_BROWSER, Notices, Severity, browser};
use adelante_play::{Game, Lobby, OrderInput};
use adelante_ui::frame::UpdateSet;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::transport::Transport;
use crate::battle::set_out;
use crate::navigation::Dialog;
use crate::storage::{SavedLink, SavedLinks};

pub fn plugin(app: &mut App) {
    let incoming =
        (end_if_left, receive, set_out_when_it_comes).chain().distributive_run_if(resource_exists::<Session>);
    app.add_systems(Update, incoming.before(UpdateSet::Computer));
    let outgoing = (share_pointer, send, remember_link).chain().run_if(resource_exists::<Session>);
    app.add_systems(Update, outgoing.after(UpdateSet::Storage));
    if IS_BROWSER {
        app.add_systems(Last, show_link_as_address);
    }
}

const POINTER_EVERY: Duration = Duration::from_millis(60);

#[derive(Resource)]
pub struct Session {
    invitation: Invitation,
    /// Absent once the connection has ended for good.
    transport: Option<Transport>,
    stage: Stage,
    pub(super) is_hosted: bool,
    /// Whether the host has yet to see the link that he must send.
    pub(super) shows_links: bool,
    sent_pointer: Pointer,
    pointer_sent_at: Instant,
    remembered: Option<SavedLink>,
}

enum Stage {
    Joining(Box<Client>),
    /// The battle with this tag has the client.
    Playing(u32),
}

impl Session {
    pub fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    /// Whether the player has invited the other from this window.
    pub fn is_hosted(&self) -> bool {
        self.is_hosted
    }

    /// Until the battle has come.
    pub(super) fn joining(&self) -> Option<&Client> {
        if let Stage::Joining(client) = &self.stage { Some(client) } else { None }
    }

    fn parts<'a>(&'a mut self, game: Option<&'a mut Game>) -> Option<(&'a mut Transport, &'a mut Client)> {
        let client = match &mut self.stage {
            Stage::Joining(client) => client,
            Stage::Playing(tag) => game.filter(|game| game.tag == *tag)?.client_mut()?,
        };
        Some((self.transport.as_mut()?, client))
    }
}

/// The host's own link to a battle that he has just begun to serve.
#[derive(Resource)]
#[cfg_attr(target_family = "wasm", allow(dead_code))]
pub(super) struct NewlyHosted(pub Invitation);

/// Connects, in place of any other connection.
pub fn join(commands: &mut Commands, invitation: Invitation) {
    commands.queue(|world: &mut World| {
        world.remove_resource::<Session>();
        let mut client = Client::new(invitation.key);
        let transport = Transport::open(&invitation.server);
        let transport = transport.inspect_err(|why| client.end(&format!("It cannot connect: {why}."))).ok();
        let shows_links = world.remove_resource::<NewlyHosted>().is_some_and(|hosted| hosted.0 == invitation);
        let is_hosted = shows_links || world.resource::<SavedLinks>().is_hosted(invitation.key);
        world.insert_resource(Session {
            invitation,
            transport,
            stage: Stage::Joining(Box::new(client)),
            is_hosted,
            shows_links,
            sent_pointer: Pointer::default(),
            pointer_sent_at: Instant::now(),
            remembered: None,
        });
    });
}

fn end_if_left(mut commands: Commands, session: Res<Session>, game: Option<Res<Game>>) {
    let wanted = if let Stage::Playing(tag) = session.stage { Some(tag) } else { None };
    if game.map(|game| game.tag) != wanted {
        commands.remove_resource::<Session>();
    }
}

fn receive(mut session: ResMut<Session>, mut game: Option<ResMut<Game>>, notices: Res<Notices>) {
    let is_playing = session.joining().is_none();
    let Some((transport, client)) = session.parts(game.as_deref_mut()) else { return };
    let before = client.connection().clone();
    for event in transport.take_events() {
        client.handle(event);
    }
    let now = client.connection().clone();
    if matches!(now, Connection::Ended(_)) {
        session.transport = None;
    }
    if !is_playing {
        return;
    }
    if let Connection::Trying(Some(why)) = &before
        && before != now
    {
        notices.withdraw(why);
    }
    match &now {
        Connection::Ended(why) => notices.post(Severity::Error, why),
        Connection::Trying(Some(why)) if before != now => notices.post(Severity::Info, why),
        _ => {}
    }
}

fn set_out_when_it_comes(mut commands: Commands, mut session: ResMut<Session>, lobby: Res<Lobby>) {
    let key = session.invitation.key;
    let Stage::Joining(client) = &mut session.stage else { return };
    if client.waiting_news().is_empty() {
        return;
    }
    match Game::joined(&lobby, std::mem::replace(client, Client::new(key))) {
        Ok(game) => {
            session.stage = Stage::Playing(game.tag);
            let has_missed_play =
                game.view().turn > 0 && game.steps() > 1 && !game.is_over() && game.proposal().is_none();
            set_out(&mut commands, game);
            if session.shows_links {
                commands.insert_resource(Dialog::Links);
            } else if has_missed_play {
                commands.insert_resource(Dialog::Recap);
            }
        }
        Err(why) => client.end(&format!("The server’s battle cannot be opened, as {why}.")),
    }
}

fn share_pointer(
    mut session: ResMut<Session>,
    game: Option<ResMut<Game>>,
    order_input: Option<Res<OrderInput>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some((mut game, order_input)) = game.zip(order_input) else { return };
    let pointer = order_input.shared_pointer(&game);
    let Some(client) = game.client_mut().filter(|client| client.side().is_some() && pointer != session.sent_pointer)
    else {
        return;
    };
    if session.pointer_sent_at.elapsed() < POINTER_EVERY {
        redraw.write(RequestRedraw);
        return;
    }
    client.send(&ToServer::Pointer(pointer));
    session.sent_pointer = pointer;
    session.pointer_sent_at = Instant::now();
}

fn send(mut session: ResMut<Session>, mut game: Option<ResMut<Game>>) {
    if let Some(game) = &mut game {
        game.send_notes();
    }
    if let Some((transport, client)) = session.parts(game.as_deref_mut()) {
        client.take_outgoing().into_iter().for_each(|message| transport.send(message));
    }
}

fn remember_link(
    mut session: ResMut<Session>,
    game: Option<Res<Game>>,
    folders: Res<Folders>,
    notices: Res<Notices>,
    mut saved_links: ResMut<SavedLinks>,
) {
    let Some(game) = game.filter(|game| matches!(session.stage, Stage::Playing(tag) if tag == game.tag)) else {
        return;
    };
    if session.remembered.as_ref().is_some_and(|saved| saved.is_over == game.is_over()) {
        return;
    }
    let side = game.client().and_then(Client::side);
    let saved = SavedLink {
        link: session.invitation.clone(),
        title: game.view().scenario.title.clone(),
        side,
        side_name: side.map(|side| game.side_name(side).into()),
        is_hosted: session.is_hosted,
        is_over: game.is_over(),
    };
    if let Err(why) = saved_links.keep(&folders, &saved) {
        notices
            .post(Severity::Error, format!("Your link cannot be kept: {why}. Copy it from the menu before you leave."));
    }
    session.remembered = Some(saved);
}

/// So that a reload or a bookmark leads back to the seat.
fn show_link_as_address(session: Option<Res<Session>>, mut shown: Local<bool>) {
    if session.is_some() != *shown || session.as_ref().is_some_and(|session| session.is_added()) {
        *shown = session.is_some();
        browser::show_fragment(session.map(|session| session.invitation.fragment()));
    }
}
