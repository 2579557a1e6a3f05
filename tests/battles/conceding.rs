//! Giving a battle up, and the two seeds that a fresh battle has.

use adelante_ai::Level;
use adelante_engine::{Battle, Dice, Order, Save, SavedPlayer, Seed, Stream, Throw, Viewer};
use adelante_platform::open_scenario;

use crate::embedded::FONTS;
use crate::{library, players, start};

fn saved_and_opened(battle: &Battle) -> Save {
    let human = SavedPlayer { who: "human".into(), memory: serde_json::Value::Null };
    let save = Save { players: [human.clone(), human], record: battle.record().clone() };
    Save::from_bytes(save.to_bytes().unwrap().as_slice()).unwrap()
}

#[test]
fn any_battle_can_be_conceded_in_set_up_or_later_and_is_then_saved_and_written_up() {
    let library = library();
    for (id, orders) in
        ["agua-nada", "first-volley", "palo-alto", "kerrville"].into_iter().flat_map(|id| [(id, 0), (id, 25)])
    {
        let mut battle = start(&library, id, 1);
        let mut players = players(&battle, [Level::Rush; 2], 1);
        for _ in 0..orders {
            let seat = battle.seat().unwrap();
            let order = players[seat.side().index()].choose(&seat);
            battle.submit(order).unwrap();
        }
        let loser = battle.decision().unwrap().side;
        battle.submit(Order::CONCESSION).unwrap();
        assert!(battle.undoable().is_err() && battle.submit(Order::CONCESSION).is_err());

        let record = saved_and_opened(&battle).record;
        assert_eq!(library.resume(record.clone()).unwrap().outcome().unwrap().winner, Some(loser.enemy()), "{id}");
        let mut replay = library.replay(record).unwrap();
        let telling = adelante_report::Telling::plain(adelante_ai::chance_of_winning);
        assert!(
            adelante_report::html(&mut replay, Viewer::Umpire, &FONTS, &telling).unwrap().contains("has conceded"),
            "{id}"
        );
        assert!(adelante_report::gif(&mut replay, Viewer::Umpire, &FONTS, &telling, 200).is_ok(), "{id}");
    }
}

#[test]
fn a_side_can_neither_pass_nor_concede_for_its_enemy() {
    let mut battle = start(&library(), "first-volley", 1);
    let waiting = battle.waiting_on().unwrap();
    let before = battle.record().clone();
    for order in [battle.seat().unwrap().pass(), Order::CONCESSION] {
        assert_eq!(battle.submit_from(waiting.enemy(), order, None).unwrap_err().0, "Wait for your go.");
    }
    assert!(*battle.record() == before);
    battle.submit_from(waiting, Order::CONCESSION, None).unwrap();
    assert_eq!(battle.outcome().unwrap().winner, Some(waiting.enemy()));
}

#[test]
fn the_open_seed_has_no_bearing_on_the_secret_dice_and_both_are_kept_and_can_be_typed() {
    let rolls = |open, secret, stream| {
        let mut dice = Dice::seeded(Seed { open, secret });
        dice.throw(Throw::new("", 20, 6).from(stream))
    };
    assert_eq!(rolls(1, 2, Stream::Open), rolls(1, 3, Stream::Open));
    assert_ne!(rolls(1, 2, Stream::Secret), rolls(1, 3, Stream::Secret));

    let library = library();
    let seed = Seed { open: u64::MAX, secret: 7 };
    let battle = library.start(open_scenario(&library, "first-volley".as_ref()).unwrap(), seed).unwrap();
    assert_eq!(saved_and_opened(&battle).record.seed().to_string().parse(), Ok(seed));
    assert_eq!(Seed::from(7).to_string(), "7");
}
