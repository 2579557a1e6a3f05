use adelante_engine::SideId;
use adelante_play::Lobby;
use tempfile::TempDir;

use super::*;
use crate::storage::{Autosaver, SaveEntry, autosave};

#[test]
fn the_seed_is_shown_only_once_the_battle_is_over_as_it_is_by_conceding() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    rig.click("Menu");
    assert!(!rig.shows("Seed") && !rig.shows("seed"));
    rig.click("Concede…");
    rig.click("Fight on");
    assert!(!rig.game().is_over());

    rig.click("Menu");
    rig.click("Concede…");
    rig.click("Concede");
    assert_eq!(rig.game().save().record.outcome().unwrap().winner, Some(SideId::Second));
    assert!(rig.shows("Blue has conceded.") && rig.shows("seed 1"));
}

#[test]
fn a_restarted_battle_has_fresh_and_independent_seeds_of_full_width() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    rig.click("Menu");
    rig.click("Restart");
    assert_eq!(rig.game().steps(), 1);
    let seed = rig.game().save().record.seed();
    assert!(seed.open != seed.secret && seed.open != !seed.secret);
    assert!(seed.open.min(seed.secret) > u32::MAX.into(), "{seed}");
}

#[test]
fn a_yardstick_is_listed_only_while_it_holds_a_side() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    let computers = &mut rig.app.world_mut().resource_mut::<Lobby>().into_inner().computers;
    computers.push(adelante_toy::computer("yardstick"));
    for computer in computers {
        computer.is_offered = false;
    }
    rig.click("Menu");
    assert!(rig.find("counter").is_some() && rig.find("yardstick").is_none());
}

#[test]
fn an_autosaved_battle_is_deleted_only_when_the_player_says_so() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    for _ in 0..2 {
        adelante_toy::give(&mut rig.game(), "wait");
        rig.app.world_mut().run_system_cached(autosave).unwrap();
        rig.get::<Autosaver>().flush();
    }
    let listed = || SaveEntry::autosaved(&data.path().join("autosaves")).len();
    rig.key(Modifiers::COMMAND, Key::O);
    assert!(rig.find("Delete…").is_none(), "not while it is on the table");
    for words in ["Cancel", "Menu", "Restart"] {
        rig.click(words);
    }
    rig.key(Modifiers::COMMAND, Key::O);
    rig.click("Delete…");
    rig.click("Keep it");
    assert_eq!(listed(), 1);
    rig.click("Delete…");
    rig.click("Delete it");
    assert!(listed() == 0 && rig.shows("Nothing has been saved"));
}

#[test]
fn one_player_cannot_concede_for_the_other_while_the_screen_changes_hands() {
    let mut game = adelante_toy::game([Commander::Human, Commander::Human]);
    assert!(game.concede().is_err());
    game.hand_over();
    assert_eq!(game.conceder(), Ok(SideId::Second));
}
