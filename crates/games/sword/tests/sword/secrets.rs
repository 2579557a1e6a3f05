//! A side's snapshot holds none of the enemy's secrets, and playing ahead from it makes some up.

use adelante_engine::{Lookahead, Snapshot, TokenKind, Value, Viewer};

use crate::table::*;

const ATTACKER: Viewer = Viewer::Side(SideId::First);
const DEFENDER: Viewer = Viewer::Side(SideId::Second);

fn dealt(cards: &[Card]) -> Table {
    let units = [foot(WEST, 9, (-10, 0)), foot(EAST, 5, (35, 20)), foot(EAST_2, 5, (35, -20))];
    let mut table = plan(units).entered_by_a_pass().defended().start();
    table.deal(EAST, cards);
    table
}

/// Two battles in which the defender has drawn quite different hands. Only the first has mines or the bomb.
fn twins() -> [Table; 2] {
    let mut hidden = clubs(&[Rank::King, Rank::Queen]);
    hidden.extend([Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].map(ace_of));
    [dealt(&hidden), dealt(&clubs(&[Rank::Two]))]
}

#[track_caller]
fn assert_alike_to_the_attacker([one, other]: &[Table; 2]) {
    for viewer in [ATTACKER, Viewer::Public] {
        assert!(one.battle.snapshot(viewer) == other.battle.snapshot(viewer), "{viewer:?}");
    }
    assert!(one.battle.snapshot(DEFENDER) != other.battle.snapshot(DEFENDER));
}

fn set_up(twins: &mut [Table; 2]) {
    for table in twins.iter_mut() {
        table.deal(EAST_2, &clubs(&[Rank::Three]));
    }
    assert_alike_to_the_attacker(twins);
    twins[0].give(defender(Action::LayLargeMine).at((20, 0)));
    twins[0].give(defender(Action::LaySmallMine).at((30, 0)));
    twins[0].give(defender(Action::WatchBomb).option(Trigger::Vehicle));
    assert_alike_to_the_attacker(twins);
    for table in twins {
        table.give(defender(Action::Ready));
    }
}

fn restored(table: &Table, snapshot: &Snapshot, seed: u64) -> Lookahead {
    let mut ahead = Lookahead::new(&*RULES, table.battle.record()).unwrap();
    ahead.restore(snapshot, seed);
    ahead
}

fn mines(ahead: &Lookahead) -> Vec<Point> {
    let tokens = ahead.view(Viewer::Umpire).scene.tokens;
    tokens.iter().filter(|token| token.kind == TokenKind::Mine).map(|token| token.at).collect()
}

#[test]
fn no_card_mine_or_bomb_shows_in_the_attackers_snapshot() {
    let mut twins = twins();
    assert_alike_to_the_attacker(&twins);
    set_up(&mut twins);
    assert_alike_to_the_attacker(&twins);
}

#[test]
fn nor_does_a_burning_fuse_a_dud_or_the_number_of_the_next_crater() {
    let mut twins = twins();
    set_up(&mut twins);
    for table in &mut twins {
        table.give(by(Actor::Side(SideId::First), Action::HoldAll));
    }
    for (mine, fuse) in twins[0].tokens(TokenKind::Mine).into_iter().zip([6, 5]) {
        twins[0].roll(&[fuse]).give(by(Actor::Token(mine.id), Action::CallMine));
        assert!(twins[0].happened("mine-called") && !twins[0].happened("mine-exploded"));
        assert_alike_to_the_attacker(&twins);
    }

    for table in &mut twins {
        table.fire_phase();
        table.roll(&[1]).give(order("West reserve", Action::FireIndirect).at((0, -45)));
        assert_eq!(table.tokens(TokenKind::Crater).len(), 1);
    }
    assert_alike_to_the_attacker(&twins);
}

#[test]
fn playing_ahead_guesses_at_the_enemys_mines_and_keeps_ones_own() {
    let mut twins = twins();
    set_up(&mut twins);
    let [mined, bare] = &twins;
    let real: Vec<Point> = mined.tokens(TokenKind::Mine).iter().map(|mine| mine.at).collect();
    assert_eq!(mines(&restored(mined, &mined.battle.snapshot(DEFENDER), 0)), real);

    let mut guessed = Vec::new();
    for seed in 0..20 {
        let guess = mines(&restored(mined, &mined.battle.snapshot(ATTACKER), seed));
        assert_eq!(guess, mines(&restored(bare, &bare.battle.snapshot(ATTACKER), seed)));
        guessed.extend(guess);
    }
    assert!(!guessed.is_empty());
    let ground = mined.view().ground;
    for at in guessed {
        assert!(!real.contains(&at) && ground.find(adelante_engine::TerrainKind::Mountains, at).is_none());
    }
}

#[test]
fn a_battle_plays_on_to_its_end_against_a_guess() {
    let mut twins = twins();
    let while_drawing = twins[0].battle.snapshot(ATTACKER);
    set_up(&mut twins);
    let table = &twins[0];
    let march = Value::Path { waypoints: vec![table.frame.on_table((45, 0))], facing: None };

    let mut ahead = restored(table, &while_drawing, 0);
    for (seed, snapshot) in (0..6).zip([while_drawing, table.battle.snapshot(ATTACKER)].iter().cycle()) {
        ahead.restore(snapshot, seed);
        while let Some(decision) = ahead.decision() {
            let is_march = |choice: &&adelante_engine::Choice| {
                decision.side == SideId::First && choice.action == Action::Move.key()
            };
            let order = decision.choices.iter().find(is_march).map(|choice| {
                let usual = choice.fields.iter().filter_map(|field| field.kind.usual());
                choice.order([march.clone()].into_iter().chain(usual).collect())
            });
            if order.is_none_or(|order| ahead.submit(&order).is_err()) {
                ahead.submit(&decision.pass().unwrap()).unwrap();
            }
        }
        assert_ne!(ahead.outcome().unwrap().grade, "Abandoned");
    }
}
