//! The window's dealings with the page round it, in a browser: links, dropped files, storage and updates.

mod links;
mod reloading;

use adelante_platform::browser::{self, PageEvent};
use adelante_platform::{Notices, Offer, Severity};
use adelante_ui::frame::{Screen, UpdateSet};
use adelante_ui::touch;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;

/// Nothing is drawn before then.
const FIRST_DRAWN_FRAME: u32 = 3;

pub fn plugin(app: &mut App) {
    let before = (take_events, pass_events_on, links::follow_links, reloading::take_up_battle).chain();
    app.add_systems(Update, before.before(UpdateSet::Computer).run_if(resource_exists::<Screen>));
    let after = (show_program, follow_typing, reloading::note_battle);
    app.add_systems(Update, after.after(UpdateSet::Storage).run_if(resource_exists::<Screen>));
}

fn take_events(mut events: MessageWriter<PageEvent>) {
    events.write_batch(browser::take_events());
}

fn pass_events_on(
    mut events: MessageReader<PageEvent>,
    window: Single<Entity, With<Window>>,
    screen: Res<Screen>,
    notices: Res<Notices>,
    mut drops: MessageWriter<FileDragAndDrop>,
) {
    for event in events.read() {
        match event {
            PageEvent::Dropped { path } => {
                drops.write(FileDragAndDrop::DroppedFile { window: *window, path_buf: path.clone() });
            }
            PageEvent::NotStored { why } => {
                let advice = "You can play on, but download what you want to keep: the rest goes when this tab closes.";
                notices.post_with(Severity::Error, format!("{why} {advice}"), Some(Offer::DownloadBattle));
            }
            PageEvent::Trouble { text } => notices.post(Severity::Error, text),
            PageEvent::UpdateReady => {
                let news = "A new version of Adelante is ready. Reloading keeps your battle and your work.";
                notices.post_with(Severity::Info, news.into(), Some(Offer::Update));
            }
            PageEvent::TouchScreen => touch::set_in_use(&screen, true),
            _ => {}
        }
    }
}

fn show_program(frames: Res<FrameCount>) {
    if frames.0 == FIRST_DRAWN_FRAME {
        browser::show_program();
    }
}

fn follow_typing(screen: Res<Screen>, mut was_wanted: Local<bool>) {
    let is_wanted = screen.text_edit_focused() && touch::is_in_use(&screen);
    if std::mem::replace(&mut *was_wanted, is_wanted) != is_wanted {
        browser::show_keyboard(is_wanted);
    }
}
