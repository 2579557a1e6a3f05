//! Two battles that differ only in a secret look the same to the other side until it comes out.

use adelante_ai::Level;
use adelante_engine::{Battle, Card, Happening, Keyed, Rank, SideId, Subject, Suit, Value, Viewer};
use adelante_geometry::Point;
use adelante_sword::{Action, Trigger};
use adelante_tabletop::actions::ActionKey;

use crate::{library, players, start};

const CHILE: SideId = SideId::First;

/// Agua Nada, set up with each German unit keeping its walls and drawing one of these cards.
/// Mines go where they are told, and nothing else is placed.
fn set_up(cards: [(Rank, Suit); 4], mines: &[(Action, Point, Trigger)]) -> Battle {
    let mut battle = start(&library(), "agua-nada", 5);
    battle.script().faces.extend([1; 4]);
    battle.script().cards.extend(cards.map(|(rank, suit)| Card { rank, suit }));
    for _ in cards {
        battle.submit(battle.seat().unwrap().pass()).unwrap();
    }
    for (action, at, trigger) in mines {
        battle.submit(action.order(Subject::Side, vec![Value::Point(*at), Value::Option(trigger.key())])).unwrap();
    }
    battle.submit(Action::Ready.order(Subject::Side, Vec::new())).unwrap();
    battle
}

#[test]
fn mines_and_a_bomb_change_nothing_that_chile_sees_or_does_until_one_explodes() {
    use {Rank::*, Suit::*};
    let mut bare = set_up([(Two, Clubs), (Three, Clubs), (Four, Clubs), (Five, Clubs)], &[]);
    let mines = [
        (Action::LayLargeMine, Point::new(39.0, 33.0), Trigger::Either),
        (Action::LaySmallMine, Point::new(60.0, 5.0), Trigger::Never),
    ];
    let mut mined = set_up([(King, Clubs), (Queen, Clubs), (Ace, Spades), (Five, Clubs)], &mines);
    assert_ne!(bare.view(Viewer::Side(CHILE.enemy())), mined.view(Viewer::Side(CHILE.enemy())));

    let [mut bare_players, mut mined_players] = [(); 2].map(|()| players(&bare, [Level::Normal, Level::Rush], 1));
    let has_exploded =
        |battle: &Battle| battle.events(Viewer::Public).any(|event| event.kind.as_str() == "mine-exploded");
    while !has_exploded(&mined) {
        for viewer in [Viewer::Side(CHILE), Viewer::Public] {
            assert!(bare.view(viewer) == mined.view(viewer), "the views differ in turn {}", bare.turn());
            assert!(bare.events(viewer).eq(mined.events(viewer)));
            assert!(bare.snapshot(viewer) == mined.snapshot(viewer), "the snapshots differ in turn {}", bare.turn());
        }
        let side = bare.decision().expect("the mine should explode before the end").side.index();
        let order = bare_players[side].choose(&bare.seat().unwrap());
        assert_eq!(order, mined_players[side].choose(&mined.seat().unwrap()));
        assert_eq!(bare.preview(&order), mined.preview(&order));
        bare.submit(order.clone()).unwrap();
        mined.submit(order).unwrap();
    }
    assert!(mined.events(Viewer::Side(CHILE)).any(|event| matches!(event.happening, Happening::Blast { .. })));
    assert!(mined.events(Viewer::Umpire).any(|event| event.kind.as_str() == "mine-called"));
    assert!(!mined.events(Viewer::Side(CHILE)).any(|event| event.kind.as_str() == "mine-called"));
}
