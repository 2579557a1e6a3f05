//! Dice that people throw and type in.

use std::path::Path;

use adelante_ai::Level;
use adelante_ai::prelude::AiRng;
use adelante_engine::{
    Battle, Call, DiceEntry, DiceMode, DiceRequest, Fell, Library, SideId, Stream, Throw, Viewer, Wanted,
};
use adelante_platform::open_scenario;
use rayon::prelude::*;

use crate::saves::{load, save, step};
use crate::{library, players, start};

const LEVELS: [Level; 2] = [Level::Normal, Level::Rush];
const ALL_REAL: [DiceMode; 2] = [DiceMode::RealAndSecret; 2];

fn start_with(library: &Library, id: &str, seed: u64, modes: [DiceMode; 2]) -> Battle {
    library.start_with(open_scenario(library, Path::new(id)).unwrap(), seed.into(), modes).unwrap()
}

fn request(battle: &Battle) -> Option<DiceRequest> {
    battle.dice_wait().map(|wait| wait.request.clone())
}

/// Plays on, on the program's dice, until a roll that fits is asked for.
fn play_until_asked(battle: &mut Battle, fits: impl Fn(&DiceRequest, &Throw) -> bool) -> Throw {
    let mut players = players(battle, LEVELS, 1);
    loop {
        let Some(request) = request(battle) else {
            assert!(step(battle, &mut players), "no such roll was asked for");
            continue;
        };
        match &request.wanted {
            Wanted::Dice(throw) if fits(&request, throw) => return throw.clone(),
            _ => battle.enter_dice(DiceEntry::Rolled).unwrap(),
        }
    }
}

fn type_in(battle: &mut Battle, typed: &str) -> Result<(), String> {
    let entry = request(battle).unwrap().read(typed);
    entry.and_then(|entry| battle.enter_dice(entry)).map_err(|refusal| refusal.0)
}

/// Throws real dice for the order in hand and types them in. Returns what they showed.
fn throw_and_type(battle: &mut Battle, hand: &mut AiRng) -> Vec<DiceEntry> {
    let mut thrown = Vec::new();
    while let Some(request) = request(battle) {
        let typed = match &request.wanted {
            Wanted::Dice(throw) => {
                let faces = (0..throw.count()).map(|_| (1 + hand.below(throw.sides().into())).to_string());
                Vec::from_iter(faces).join(" ")
            }
            Wanted::Card { left, .. } => hand.pick(left).unwrap().to_string(),
        };
        thrown.push(request.read(&typed).unwrap());
        assert_eq!(type_in(battle, &typed), Ok(()), "{request:?}");
    }
    thrown
}

#[test]
fn a_battle_of_typed_faces_equals_the_one_that_rolled_them() {
    let library = library();
    ["agua-nada", "camerone", "first-volley", "coleto", "palo-alto", "national-bridge", "kerrville", "high-bridge"]
        .into_par_iter()
        .for_each(|id| {
            let mut rolled = start(&library, id, 1);
            let mut typed = start_with(&library, id, 1, ALL_REAL);
            // Whatever is rolled before the first decision cannot be scripted.
            _ = typed.roll_the_rest();
            let mut players = players(&typed, LEVELS, 1);
            let mut hand = AiRng::new(2, SideId::First);
            while step(&mut typed, &mut players) {
                let thrown = throw_and_type(&mut typed, &mut hand);
                let calls = typed.calls_in(typed.history().len() - 1).unwrap();
                let asked_for = calls.iter().filter(|call| call.request.matters());
                assert_eq!(Vec::from_iter(asked_for.map(Call::as_entry)), thrown, "{id}");

                for call in calls {
                    match call.fell {
                        Fell::Dice(roll) => rolled.script().faces.extend(roll.values()),
                        Fell::Card(card) => rolled.script().cards.push_back(card),
                    }
                }
                let events = rolled.submit(typed.last_order().unwrap().clone()).unwrap();
                assert!(events == typed.history().last().unwrap().events, "{id}, turn {}", typed.turn());
            }
            assert!(typed.view(Viewer::Umpire) == rolled.view(Viewer::Umpire), "{id}");
            assert!(typed.record().has_real_dice() && !rolled.record().has_real_dice());
        });
}

#[test]
fn rolling_it_for_me_every_time_gives_the_battle_of_that_seed() {
    let library = library();
    for id in ["camerone", "first-volley"] {
        let mut rolled = start(&library, id, 3);
        rolled.play_out(&mut players(&rolled, LEVELS, 1)).unwrap();
        let mut asked = start_with(&library, id, 3, ALL_REAL);
        for (number, step) in rolled.history().iter().enumerate() {
            if let Some((side, order)) = step.order.clone() {
                asked.submit_from(side, order, None).unwrap();
            }
            while asked.dice_wait().is_some() {
                if number % 2 == 0 { asked.enter_dice(DiceEntry::Rolled) } else { asked.roll_the_rest() }.unwrap();
            }
        }
        assert!(asked.events(Viewer::Umpire).eq(rolled.events(Viewer::Umpire)), "{id}");
        assert!(!asked.record().has_real_dice());
    }
}

#[test]
fn a_bad_entry_is_refused_in_plain_words_and_changes_nothing() {
    let mut battle = start_with(&library(), "camerone", 1, ALL_REAL);
    play_until_asked(&mut battle, |_, throw| throw.sides() == 6 && throw.count() == 1);
    let before = battle.record().clone();
    for (typed, refusal) in [
        ("7", "A D6 has no 7."),
        ("0", "A D6 has no 0."),
        ("x", "A D6 has no x."),
        ("3 4", "That is 2 faces, and the roll is 1D6."),
        ("", "That is 0 faces, and the roll is 1D6."),
        ("1h", "This roll needs the face of each die."),
    ] {
        assert_eq!(type_in(&mut battle, typed), Err(refusal.into()));
        assert!(*battle.record() == before);
    }
}

#[test]
fn no_order_is_taken_while_dice_are_wanted() {
    let mut battle = start_with(&library(), "camerone", 1, ALL_REAL);
    play_until_asked(&mut battle, |_, _| true);
    assert!(battle.decision().is_none() && battle.seat().is_none());
    let order = battle.last_order().unwrap().clone();
    assert_eq!(battle.submit(order).unwrap_err().0, "The dice come first.");
    assert!(battle.umpires_decision(Viewer::Umpire).is_none());
}

#[test]
fn for_a_pool_the_number_of_hits_will_do() {
    let mut battle = start_with(&library(), "first-volley", 1, ALL_REAL);
    let throw = play_until_asked(&mut battle, |request, throw| request.takes_a_count() && throw.count() >= 3);
    let too_many = format!("{}h", throw.count() + 1);
    assert_eq!(type_in(&mut battle, &too_many), Err(format!("There are only {} dice.", throw.count())));
    type_in(&mut battle, "2 hits").unwrap();
    _ = battle.roll_the_rest();
    let mut rolls = battle.history().last().unwrap().events.iter().flat_map(|event| &event.rolls);
    let roll = rolls.find(|roll| roll.needed.ends_with("only the count was given")).unwrap();
    assert_eq!((roll.faces.len(), roll.successes()), (throw.count(), 2));
}

#[test]
fn a_battle_saved_while_it_waits_asks_for_the_same_dice_and_goes_on_the_same() {
    let library = library();
    for id in ["agua-nada", "first-volley", "palo-alto", "kerrville"] {
        let mut battle = start_with(&library, id, 4, ALL_REAL);
        let mut computers = players(&battle, LEVELS, 1);
        let mut requests = 0_usize;
        while requests < 120 && battle.outcome().is_none() {
            let Some(asked) = request(&battle) else {
                step(&mut battle, &mut computers);
                continue;
            };
            let mut reloaded = None;
            if requests.is_multiple_of(17) {
                reloaded = Some(load(&library, &save(&battle, LEVELS, &computers).to_bytes().unwrap()).0);
            }
            let entry = match &asked.wanted {
                Wanted::Dice(throw) => DiceEntry::Faces(vec![1 + (requests as u8) % throw.sides(); throw.count()]),
                Wanted::Card { left, .. } => DiceEntry::Card(left[requests % left.len()]),
            };
            battle.enter_dice(entry.clone()).unwrap();
            if let Some(mut reloaded) = reloaded {
                assert_eq!(format!("{:?}", request(&reloaded).unwrap()), format!("{asked:?}"), "{id}");
                reloaded.enter_dice(entry).unwrap();
                assert!(reloaded.record() == battle.record(), "{id}");
            }
            requests += 1;
        }
    }
}

#[test]
fn only_the_open_rolls_of_a_side_with_real_dice_are_asked_for() {
    let library = library();
    let germany = SideId::Second;
    let mut battle = start_with(&library, "agua-nada", 1, [DiceMode::Program, DiceMode::Real]);
    let mut players = players(&battle, LEVELS, 1);
    let mut own_rolls = 0;
    while battle.turn() < 6 {
        let Some(request) = request(&battle) else {
            step(&mut battle, &mut players);
            continue;
        };
        assert_ne!(request.thrower.side, Some(germany.enemy()));
        assert_eq!(request.stream, Stream::Open, "{request:?}");
        own_rolls += usize::from(request.thrower.side == Some(germany));
        battle.enter_dice(DiceEntry::Rolled).unwrap();
    }
    assert!(own_rolls > 0);

    let mut battle = start_with(&library, "agua-nada", 1, [DiceMode::Program, DiceMode::RealAndSecret]);
    let mut players = crate::players(&battle, LEVELS, 1);
    while request(&battle).is_none_or(|request| request.stream == Stream::Open) {
        assert_eq!(battle.turn(), 0, "the defence cards are secret");
        if battle.enter_dice(DiceEntry::Rolled).is_err() {
            step(&mut battle, &mut players);
        }
    }
    assert!(battle.pending_decision().unwrap().is_private);
}

#[test]
fn an_order_can_be_called_off_before_its_first_die_and_a_slip_corrected_before_its_last() {
    let mut battle = start_with(&library(), "camerone", 1, ALL_REAL);
    let mut players = players(&battle, LEVELS, 1);
    let mut has_corrected = false;
    while !has_corrected {
        while battle.enter_dice(DiceEntry::Rolled).is_ok() {}
        let before = battle.view(Viewer::Umpire);
        assert!(step(&mut battle, &mut players));
        let Some(first) = request(&battle) else { continue };
        let order = battle.last_order().unwrap().clone();
        if battle.undo().is_ok() {
            assert!(battle.view(Viewer::Umpire) == before);
            battle.submit(order).unwrap();
        }
        battle.enter_dice(DiceEntry::Rolled).unwrap();
        if battle.can_correct_dice() {
            assert_eq!(battle.undoable().unwrap_err().0, "Dice have been rolled.");
            battle.correct_dice().unwrap();
            assert_eq!(format!("{:?}", request(&battle).unwrap()), format!("{first:?}"));
            has_corrected = true;
        }
    }
}
