//! The account of a battle, as a report tells it.

use adelante_ai::Level;
use adelante_engine::{Gist, Happening, Viewer};
use adelante_story::{Chronicle, Narrator, Stretch};

use crate::{library, players, start};

#[test]
fn however_short_it_is_it_tells_who_took_each_objective() {
    let library = library();
    let mut objectives_taken = 0;
    for seed in 0..4 {
        let mut battle = start(&library, "agua-nada", seed);
        battle.play_out(&mut players(&battle, [Level::Normal, Level::Random], seed)).unwrap();
        let mut replay = library.replay(battle.record().clone()).unwrap();
        let chronicle = Chronicle::new(&mut replay, Viewer::Umpire).unwrap();
        let stretch = Stretch::of_turns(&chronicle, 1..chronicle.turns.len());
        let mut narrator = Narrator::default();
        let account: String = stretch.account(1).iter().map(|it| narrator.tell(&stretch, it).to_lowercase()).collect();
        for objective in &chronicle.last.scene.objectives {
            let changed_hands = stretch.events.iter().any(|event| match event.happening {
                Happening::PlaceTaken { place } => objective.place == Some(place),
                _ => event.gist == Gist::Captured && objective.prize == event.target,
            });
            objectives_taken += usize::from(changed_hands);
            assert!(
                !changed_hands || account.contains(&objective.name.to_lowercase()),
                "{}: {account}",
                objective.name
            );
        }
    }
    assert!(objectives_taken > 4);
}
