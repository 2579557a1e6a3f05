//! Putting the same battle back on the table when a tab is reloaded.

use adelante_editor::Editor;
use adelante_platform::Folders;
use adelante_platform::browser::{self, PageEvent};
use adelante_play::Game;
use bevy::prelude::*;

use crate::navigation::{Depart, Departure};
use crate::storage::{Autosaver, rotation};

/// A play-test is not noted, so that the editor's work is offered first.
pub fn note_battle(
    game: Option<Res<Game>>,
    editor: Option<Res<Editor>>,
    autosaver: Res<Autosaver>,
    mut noted: Local<Option<u32>>,
) {
    let tag = match game {
        // A battle over a link is found again by the page's address.
        Some(game) if editor.is_some() || game.is_remote() => None,
        // Until its first order, a battle that was taken up has only the autosaves that it came from.
        Some(game) if game.edition() == 0 => autosaver.lineage(&game).origin.map(|origin| origin.tag),
        Some(game) => Some(game.tag),
        None => None,
    };
    if std::mem::replace(&mut *noted, tag) != tag {
        browser::note_battle(tag);
    }
}

pub fn take_up_battle(
    mut events: MessageReader<PageEvent>,
    folders: Res<Folders>,
    mut departures: MessageWriter<Depart>,
) {
    for event in events.read() {
        if let PageEvent::Reloaded { tag } = event
            && let Some(newest) = rotation::with_tag(&folders.autosaves, *tag).first()
        {
            departures.write(Departure::Open(newest.path.clone()).into());
        }
    }
}
