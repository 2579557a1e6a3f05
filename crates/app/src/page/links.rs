//! Going where a link leads.

use adelante_editor::Editor;
use adelante_engine::words;
use adelante_net::Invitation;
use adelante_platform::browser::{self, PageEvent};
use adelante_platform::{Folders, Notices, Severity, slug};
use adelante_play::{HUMAN, Lobby, Opening, Start};
use adelante_ui::preferences::Preferences;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::battle::begin;
use crate::link::{Link, LinkedBattle, Seating};
use crate::navigation::{Depart, Departure};
use crate::picker::{LinkedQuickBattle, QuickBattleMaker};
use crate::storage::keep_scenario;

/// In letters. What a link says is quoted in the notice.
const LONGEST_COMPLAINT: usize = 600;

#[derive(SystemParam)]
pub struct Destinations<'w, 's> {
    commands: Commands<'w, 's>,
    lobby: Res<'w, Lobby>,
    folders: Res<'w, Folders>,
    preferences: Res<'w, Preferences>,
    editor: Option<Res<'w, Editor>>,
    quick: ResMut<'w, QuickBattleMaker>,
    departures: MessageWriter<'w, Depart>,
}

/// Any battle that is on the table stays among the autosaves.
pub fn follow_links(mut events: MessageReader<PageEvent>, notices: Res<Notices>, mut destinations: Destinations) {
    for event in events.read() {
        if let PageEvent::Link { fragment } = event
            && let Err(why) = destinations.follow(fragment)
        {
            notices.post(
                Severity::Error,
                format!("The link cannot be followed: {}", words::printable(&why, LONGEST_COMPLAINT)),
            );
        }
    }
}

impl Destinations<'_, '_> {
    fn follow(&mut self, fragment: &str) -> Result<(), String> {
        if self.editor.is_some() {
            return Err("leave the editor first.".into());
        }
        if !Invitation::is_fragment(fragment) {
            return self.go_to(Link::parse(fragment)?);
        }
        let invitation = format!("{}#{fragment}", browser::site_address()).parse::<Invitation>();
        self.departures.write(Departure::Join(invitation.map_err(|why| format!("{why}."))?).into());
        Ok(())
    }

    fn go_to(&mut self, link: Link) -> Result<(), String> {
        let players = self.players(&link.seating)?;
        let library = &self.lobby.library;
        let scenario = match link.battle {
            LinkedBattle::Quick(request) => {
                self.quick.linked = Some(LinkedQuickBattle { request, players });
                self.departures.write(Departure::Picker.into());
                return Ok(());
            }
            LinkedBattle::BuiltIn(id) => {
                let unknown = || words::unknown("battle", &id, library.scenarios.iter().map(|built_in| &built_in.id));
                library.built_in(&id).ok_or_else(unknown)?.scenario.clone()
            }
            LinkedBattle::Carried(text) => {
                let scenario = library.parse(&text).map_err(|error| error.to_string())?;
                let kept = keep_scenario(&self.folders, &slug(&scenario.title), text.as_bytes());
                // Its page comes first, since whoever follows the link has never seen it.
                if link.seating == Seating::Usual && link.seed.is_none() {
                    self.departures.write(Departure::Open(kept.map_err(|why| why.to_string())?).into());
                    return Ok(());
                }
                scenario.into()
            }
        };
        let commanders = players.map(|who| self.lobby.commander(&who));
        begin(&mut self.commands, &self.lobby, Start::new(Opening::Scenario { scenario, seed: link.seed }, commanders))
    }

    fn players(&self, seating: &Seating) -> Result<[String; 2], String> {
        let lobby = &self.lobby;
        match seating {
            Seating::Usual => Ok([HUMAN, lobby.opponent(self.preferences.opponent.as_deref()).who()].map(String::from)),
            Seating::Watched => Ok([lobby.usual_opponent().who(); 2].map(String::from)),
            Seating::Named(players) => match players.iter().find(|who| lobby.commander(who).who() != *who) {
                Some(stranger) => {
                    let computers = lobby.computers.iter().map(|computer| computer.id.as_str());
                    Err(words::unknown("player", stranger, [HUMAN].into_iter().chain(computers)))
                }
                None => Ok(players.clone()),
            },
        }
    }
}
