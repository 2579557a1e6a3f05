//! "Invite a friend": which side the host takes, who may reach the server, and then the links to send.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use adelante_engine::{Record, Seed, SideId};
use adelante_net::{Invitation, ServerUrl};
use adelante_platform::{Folders, Notices, Severity};
use adelante_play::{Game, Lobby};
use adelante_server::{BattleFolder, Heading, Network, Role, find_site, networks, with_fresh_dice};
use adelante_table::table_is_shown;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button, buttons, modal};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Label, RichText, Ui};

use super::hosting::Hosting;
use super::session::{NewlyHosted, Session};
use crate::navigation::{Depart, Departure, Dialog, Invite};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hosting>();
    let systems = (open_form, show_form.run_if(resource_exists::<InviteForm>), show_links.run_if(table_is_shown));
    app.add_systems(EguiPrimaryContextPass, systems.chain().in_set(Pass::Dialogs));
}

const WIDTH: f32 = 600.0;
const THIS_COMPUTER: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

#[derive(Resource)]
struct InviteForm {
    battle: Served,
    networks: Vec<Network>,
    /// Its place among those.
    network: usize,
    /// The address of another program that serves this computer's battles.
    other_server: Option<ServerUrl>,
}

enum Served {
    New { record: Box<Record>, own: SideId },
    Again(Invitation),
}

impl InviteForm {
    fn old_address(&self) -> Option<SocketAddr> {
        let Served::Again(invitation) = &self.battle else { return None };
        invitation.server.authority().parse().ok()
    }
}

#[derive(SystemParam)]
struct Host<'w, 's> {
    commands: Commands<'w, 's>,
    lobby: Res<'w, Lobby>,
    folders: Res<'w, Folders>,
    notices: Res<'w, Notices>,
    hosting: ResMut<'w, Hosting>,
    dialog: ResMut<'w, Dialog>,
    departures: MessageWriter<'w, Depart>,
}

impl Host<'_, '_> {
    fn prepare(&mut self, invite: Invite, game: Option<&Game>) -> Result<(), String> {
        let library = &self.lobby.library;
        let battle = match (invite, game) {
            (Invite::Scenario(scenario, own), _) => {
                let battle = library.start(scenario, Seed::fresh()).map_err(|error| error.to_string())?;
                Served::New { record: Box::new(battle.record().clone()), own }
            }
            (Invite::Battle, Some(game)) => {
                let record = with_fresh_dice(library, game.save().record).map_err(|error| error.to_string())?;
                Served::New { record: Box::new(record), own: game.view().own_side().unwrap_or(SideId::First) }
            }
            (Invite::Battle, None) => return Ok(()),
            (Invite::Again(invitation), _) => Served::Again(invitation),
        };
        let other_server = self.hosting.start(&self.lobby, &self.folders)?;
        if let Served::Again(invitation) = &battle
            && (self.hosting.is_serving(&invitation.server) || other_server.as_ref() == Some(&invitation.server))
        {
            self.departures.write(Departure::Join(invitation.clone()).into());
            return Ok(());
        }
        let mut form = InviteForm { battle, networks: networks(), network: 0, other_server };
        let old_address = form.old_address().map(|address| address.ip());
        form.network = form.networks.iter().position(|network| Some(network.address) == old_address).unwrap_or(0);
        self.commands.insert_resource(form);
        *self.dialog = Dialog::Invite;
        Ok(())
    }

    fn serve(&mut self, form: &InviteForm, address: IpAddr) -> Result<(), String> {
        let server = match &form.other_server {
            Some(url) => url.clone(),
            None => self.hosting.listen(address, form.old_address().map(|address| address.port()))?,
        };
        let (own_link, are_links_new) = match &form.battle {
            Served::New { record, own } => {
                let added = BattleFolder::open(&self.folders.server).and_then(|folder| folder.add(record));
                (added.map_err(|error| error.to_string())?.link(&server, Role::Player(*own)), true)
            }
            Served::Again(old) => (Invitation { server: server.clone(), key: old.key }, old.server != server),
        };
        if are_links_new {
            self.commands.insert_resource(NewlyHosted(own_link.clone()));
        }
        // The server has all of any battle that is on the table.
        self.departures.write(Depart { to: Departure::Join(own_link), is_warned: true });
        Ok(())
    }

    fn report(&self, result: Result<(), String>) {
        if let Err(why) = result {
            self.notices.post(Severity::Error, format!("The battle cannot be served: {why}."));
        }
    }
}

fn open_form(mut invitations: MessageReader<Invite>, game: Option<Res<Game>>, mut host: Host) {
    if let Some(invite) = invitations.read().last() {
        let prepared = host.prepare(invite.clone(), game.as_deref());
        host.report(prepared);
    }
}

fn show_form(screen: Res<Screen>, mut form: ResMut<InviteForm>, mut host: Host) {
    if *host.dialog != Dialog::Invite {
        host.hosting.stop_if_unused();
        return host.commands.remove_resource::<InviteForm>();
    }
    let mut address = None;
    let mut should_close = false;
    should_close |= modal(&screen, "invite", WIDTH, |ui| {
        show_sides(ui, &mut form.battle);
        show_networks(ui, &mut form);
        buttons(ui, |ui| {
            let network = form.networks.get(form.network).filter(|_| form.other_server.is_none());
            if network.is_some() && Button::new("Open to the network").lit(true).show(ui).clicked() {
                address = network.map(|network| network.address);
            }
            let label = if form.other_server.is_some() { "Use that server" } else { "This computer only" };
            if Button::new(label).lit(network.is_none()).show(ui).clicked() {
                address = Some(THIS_COMPUTER);
            }
            should_close = Button::new("Cancel").key("Esc").show(ui).clicked();
        });
    });
    if let Some(address) = address {
        let served = host.serve(&form, address);
        host.report(served);
    }
    if should_close || address.is_some() {
        *host.dialog = Dialog::None;
        screen.request_repaint();
    }
}

fn show_sides(ui: &mut Ui, battle: &mut Served) {
    let Served::New { record, own } = battle else {
        ui.label(theme::title("Serve the battle again", 26.0));
        return;
    };
    ui.label(theme::title("Invite a friend", 26.0));
    widgets::heading(ui, "You play");
    ui.horizontal_wrapped(|ui| {
        for side in SideId::BOTH {
            if Button::option(&record.scenario().side(side).name).lit(*own == side).show(ui).clicked() {
                *own = side;
            }
        }
    });
}

fn show_networks(ui: &mut Ui, form: &mut InviteForm) {
    widgets::heading(ui, "Who can reach it");
    if let Some(url) = &form.other_server {
        ui.label(theme::plain(format!("A server is running on this computer already, at {url}")));
        return;
    }
    if form.networks.is_empty() {
        ui.label(theme::plain("This computer is on no network, so only its own browsers and windows can join."));
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (place, network) in form.networks.iter().enumerate() {
            if Button::option(&format!("{} ({})", network.address, network.name))
                .lit(form.network == place)
                .show(ui)
                .clicked()
            {
                form.network = place;
            }
        }
    });
    ui.label(theme::plain(
        "Other computers on that network will be able to connect to this one until you close Adelante. \
         Nobody gets into a battle without its link. The connection is not encrypted, so use a network that you trust.",
    ));
}

/// What the dialog of links shows.
struct Links {
    heading: Heading,
    has_site: bool,
}

fn show_links(
    screen: Res<Screen>,
    folders: Res<Folders>,
    notices: Res<Notices>,
    game: Res<Game>,
    session: Option<Res<Session>>,
    mut dialog: ResMut<Dialog>,
    mut found: Local<Option<Links>>,
) {
    let own = game.client().and_then(|client| client.side());
    let Some((session, own)) = session.zip(own).filter(|_| *dialog == Dialog::Links) else {
        *found = None;
        return;
    };
    let Invitation { server, key } = session.invitation();
    if found.is_none() {
        let heading = BattleFolder::open(&folders.server).ok().and_then(|folder| folder.heading(key.battle).ok());
        *found = heading.map(|heading| Links { heading, has_site: find_site().is_some() });
    }
    let Some(Links { heading, has_site }) = &*found else {
        *dialog = Dialog::None;
        return notices.post(Severity::Error, "The battle is no longer in the server’s folder.");
    };
    let mut should_close = false;
    should_close |= modal(&screen, "links", WIDTH, |ui| {
        ui.label(theme::title("Send your friend this link", 26.0));
        ui.label(theme::plain(match has_site {
            true => "It opens in a browser, or with “Join a friend” in Adelante. Whoever has it can take the seat.",
            false => "It opens with “Join a friend” in Adelante. This copy has no browser build to serve.",
        }));
        let friend = format!("For {}", game.side_name(own.enemy()));
        show_link(ui, &friend, "Copy the link", &heading.link(server, Role::Player(own.enemy())), &notices);
        show_link(ui, "For onlookers", "Copy the onlookers’ link", &heading.link(server, Role::Onlooker), &notices);
        ui.add_space(6.0);
        ui.label(theme::small(
            "They can play while Adelante is open here. Another day, “Join a friend” serves it again.",
        ));
        buttons(ui, |ui| should_close = Button::new("To the table").key("Esc").lit(true).show(ui).clicked());
    });
    if should_close {
        *dialog = Dialog::None;
    }
}

fn show_link(ui: &mut Ui, heading: &str, button: &str, link: &Invitation, notices: &Notices) {
    widgets::heading(ui, heading);
    ui.add(
        Label::new(RichText::new(link.to_string()).monospace().size(11.5).color(theme::TEXT)).selectable(true).wrap(),
    );
    if Button::chip(button).show(ui).clicked() {
        ui.ctx().copy_text(link.to_string());
        notices.post(Severity::Info, "The link is copied.");
    }
}
