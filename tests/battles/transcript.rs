//! One whole battle as a readable log. Read any change to it as a wargamer would before keeping it.

use adelante_ai::Level;
use adelante_engine::Viewer;

use crate::{library, players, start};

#[test]
fn a_small_battle_reads_as_it_did() {
    let mut battle = start(&library(), "ford", 3);
    let mut players = players(&battle, [Level::Rush; 2], 3);
    battle.play_out(&mut players).unwrap();
    insta::assert_snapshot!(battle.events(Viewer::Umpire).map(|event| format!("{event}\n")).collect::<String>());
}
