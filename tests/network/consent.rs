//! Undo, conceding and the umpire's hand need the other player's word.

use adelante_ai::Level;
use adelante_engine::{Audience, Battle, Keyed, Order, SideId, Subject, UmpireAct, Value, Viewer};
use adelante_net::{Action, ProposalKind, Request, SocketEvent, ToServer};
use adelante_platform::read_save;

use crate::harness::{Host, LIBRARY, battle, played_until};

pub fn last_turn(turn: u32) -> Order {
    Order { action: UmpireAct::SetLastTurn.key(), subject: Subject::Side, values: vec![Value::Number(turn)] }
}

pub fn show_secrets() -> Order {
    let offered = battle("agua-nada", 1).umpires_decision(Viewer::Public).unwrap().choices;
    let choice = offered.iter().find(|choice| choice.action == UmpireAct::ShowSecrets.key()).unwrap();
    choice.order(Vec::from_iter(choice.fields[0].kind.usual()))
}

fn last_step(battle: &Battle) -> &adelante_engine::Step {
    battle.history().last().unwrap()
}

fn after_a_shot(scenario: &str) -> Battle {
    played_until(battle(scenario, 1), Level::Rush, |it| {
        last_step(it).events.iter().any(|event| event.kind.as_str() == "fired")
    })
}

#[test]
fn an_order_is_undone_only_if_the_other_agrees_and_the_battle_waits_for_his_answer() {
    let is_undoable = |it: &Battle| it.turn() > 0 && it.undoable().is_ok() && !last_step(it).events.is_empty();
    let mut expected = played_until(battle("palo-alto", 1), Level::Rush, is_undoable);
    let asker = expected.undoable().unwrap();
    let mut host = Host::new();
    let mut table = host.seat(expected.record());
    assert_eq!(table.act(asker.enemy(), Action::Propose(Request::Undo(1))), Err("The last order is not yours.".into()));

    table.act(asker, Action::Propose(Request::Undo(1))).unwrap();
    let pass = Action::Order(expected.seat().unwrap().pass());
    assert_eq!(table.act(table.waiting_on(), pass), Err("A request is waiting for its answer.".into()));
    table.act(asker.enemy(), Action::Decline).unwrap();
    table.assert_is(&expected);
    assert!(table.of(asker).remarks[0].ends_with("does not agree."));

    table.act(asker, Action::Propose(Request::Undo(1))).unwrap();
    host.restart();
    let mut table = host.rejoin(table.heading);
    let proposal = table.of(asker.enemy()).client.proposal().unwrap().clone();
    assert!(proposal.kind == ProposalKind::Undo && proposal.words.contains(&last_step(&expected).events[0].text));
    table.act(asker.enemy(), Action::Agree).unwrap();
    expected.undo().unwrap();
    table.assert_is(&expected);
    host.restart();
    host.rejoin(table.heading).assert_is(&expected);
}

#[test]
fn a_list_of_rolls_that_news_has_overtaken_is_not_offered() {
    let host = Host::new();
    let mut table = host.seat(after_a_shot("first-volley").record());
    let asker = table.waiting_on().enemy();
    let peer = table.of(asker);
    peer.wire.send(serde_json::to_string(&ToServer::ListRolls).unwrap());
    let list = peer.wire.frame().unwrap();
    peer.client.handle(SocketEvent::Frame(list.clone()));
    assert!(peer.client.rolls().is_some());

    table.pass();
    table.of(asker).client.handle(SocketEvent::Frame(list));
    assert!(table.of(asker).client.rolls().is_none());
}

#[test]
fn dice_that_have_been_seen_are_not_undone_but_can_be_rolled_again_by_agreement() {
    let before = after_a_shot("first-volley");
    let firer = last_step(&before).order.as_ref().unwrap().0;
    let mut host = Host::new();
    let mut table = host.seat(before.record());
    assert_eq!(table.act(firer, Action::Propose(Request::Undo(1))), Err("Dice have been rolled.".into()));

    table.of(firer).client.send(&ToServer::ListRolls);
    table.settle();
    let listed: Vec<String> = table.of(firer).client.rolls().unwrap().iter().map(|roll| roll.words.clone()).collect();
    assert_eq!(listed, Vec::from_iter(before.recent_rolls().iter().map(|roll| roll.in_words())));
    table.agree_on(firer, Request::Reroll(0));
    let steps = table.watched().history();
    assert_eq!(steps.len(), before.excerpt(Viewer::Public).steps().len() + 1);
    assert!(
        steps[steps.len() - 2].events[0].text.contains(&format!("overruled, with all that came of it: {}", listed[0]))
    );
    assert!(last_step(table.watched()).events.iter().any(|event| event.kind.as_str() == "fired"));

    let watched = table.watched().record().clone();
    host.restart();
    let mut table = host.rejoin(table.heading);
    assert!(*table.watched().record() == watched);
    table.pass();
}

#[test]
fn a_battle_is_taken_back_to_a_step_of_the_askers_own_excerpt_and_keeps_the_secrets_laid_by_then() {
    let before = played_until(battle("agua-nada", 1), Level::Normal, |it| it.turn() == 2);
    let host = Host::new();
    let mut table = host.seat(before.record());
    let chiles = table.peers[0].battle().history();
    assert!(chiles.len() < before.history().len());
    let first_of_turn_one = chiles.iter().position(|step| step.turn == 1).unwrap();
    table.agree_on(SideId::First, Request::TakeBack(first_of_turn_one));

    let then = before.history().iter().position(|step| step.turn == 1).unwrap();
    let mut replay = LIBRARY.replay(before.record().clone()).unwrap();
    for side in SideId::BOTH {
        let now = table.of(side).battle().view_without_choices(Viewer::Side(side));
        let then = replay.view(then, Viewer::Side(side)).unwrap();
        assert!(now.turn == 1 && now.scene.tokens == then.scene.tokens);
        assert!(now.scene.units.iter().map(|unit| unit.place()).eq(then.scene.units.iter().map(|unit| unit.place())));
    }
}

#[test]
fn the_umpire_acts_only_by_agreement_and_showing_the_secrets_does_not_show_the_dice() {
    let expected = played_until(battle("agua-nada", 1), Level::Normal, |it| it.turn() == 1);
    let host = Host::new();
    let mut table = host.seat(expected.record());
    let waiting = table.waiting_on();
    for order in [show_secrets(), Order::CONCESSION] {
        assert_eq!(table.act(waiting, Action::Order(order)), Err("That needs the other player's consent.".into()));
    }
    let pass = Request::UmpiresAct(expected.seat().unwrap().pass());
    assert_eq!(table.act(waiting.enemy(), Action::Propose(pass)), Err("That is no act of the umpire's.".into()));

    table.agree_on(waiting.enemy(), Request::UmpiresAct(last_turn(20)));
    assert_eq!(table.watched().record().last_turn(), 20);
    assert_eq!(table.of(waiting.enemy()).battle().undoable(), Ok(waiting.enemy()));

    let secrets = |battle: &Battle| battle.events(Viewer::Umpire).count() - battle.events(Viewer::Public).count();
    assert!(secrets(&expected) > 0 && secrets(table.watched()) == 0);
    table.agree_on(waiting, Request::UmpiresAct(show_secrets()));
    for peer in &table.peers {
        assert_eq!(secrets(peer.battle()), secrets(&expected));
        assert!(!String::from_utf8_lossy(&peer.wire.socket.get_ref().received).contains("streams"));
    }
    table.pass();
}

#[test]
fn a_side_concedes_out_of_its_go_and_everyone_then_has_the_whole_battle() {
    let mut expected = played_until(battle("agua-nada", 1), Level::Rush, |it| it.turn() == 1);
    let host = Host::new();
    let mut table = host.seat(expected.record());
    let loser = table.waiting_on().enemy();
    table.agree_on(loser, Request::Concede);
    expected.submit_out_of_turn(loser, Order::CONCESSION).unwrap();
    table.assert_is(&expected);
    assert_eq!(table.watched().outcome().unwrap().winner, Some(loser.enemy()));
    assert_eq!(table.act(loser, Action::Propose(Request::Undo(1))), Err("The battle is over.".into()));
    assert!(read_save(&host.journal(&table).with_extension("adelante")).unwrap().record == *expected.record());
    assert!(host.folder.unfinished().is_empty());
}

#[test]
fn an_order_that_has_set_off_the_enemys_secret_dice_cannot_be_agreed_away() {
    let has_rolled_for_enemy = |it: &Battle| {
        let Ok(giver) = it.undoable() else { return false };
        let mut secrets = last_step(it).events.iter().filter(|event| event.audience == Audience::Only(giver.enemy()));
        secrets.any(|event| !event.rolls.is_empty())
    };
    let scenario = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenarios/frontier-expedition.ron");
    let expected = played_until(battle(scenario, 0), Level::Idle, has_rolled_for_enemy);
    let asker = expected.undoable().unwrap();
    let host = Host::new();
    let mut table = host.seat(expected.record());
    table.act(asker, Action::Propose(Request::Undo(1))).unwrap();
    assert!(table.act(asker.enemy(), Action::Agree).unwrap_err().starts_with("Secret dice of yours"));
    table.assert_is(&expected);
}
