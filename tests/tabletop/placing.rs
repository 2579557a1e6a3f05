//! A unit ends a move as one body, clear of the rest, and says what hindered it.

use adelante_engine::{Mark, Value};
use adelante_geometry::Segment;

use crate::game::*;

/// Whether every base is chained to the first by gaps of at most so much.
fn is_one_body(bases: &[Base], max_gap: f64) -> bool {
    let mut joined = vec![bases[0]];
    let mut strays = bases[1..].to_vec();
    while let Some(place) = strays.iter().position(|stray| joined.iter().any(|it| it.gap_to(stray) <= max_gap)) {
        joined.push(strays.remove(place));
    }
    strays.is_empty()
}

/// Whether any line between two figures of one unit crosses a line between two of the other.
fn are_mingled(one: &[Point], other: &[Point]) -> bool {
    let lines = |places: &[Point]| -> Vec<Segment> {
        places.iter().flat_map(|from| places.iter().map(|to| Segment::new(*from, *to))).collect()
    };
    lines(one).iter().any(|mine| lines(other).iter().any(|theirs| mine.crossing(*theirs).is_some()))
}

#[test]
fn a_line_that_meets_a_friend_a_house_or_a_wall_stays_one_body_and_crosses_nobody() {
    let terrain = "House(at: (36, 13), size: (2.5, 2.5)), Wall(kind: Tall, through: [(24, 11), (24, 18)])";
    for rules in Rules::ALL {
        for goal in [(30.0, 12.5), (31.2, 13.0), (28.6, 12.0), (33.6, 12.8), (25.2, 12.0)] {
            let blue = [rules.foot("Mover", "at: (30, 7.5)"), rules.foot("Friend", "at: (30, 13.5), facing: East")];
            let mut game = rules.game(terrain, &blue, &[rules.foot("Far", "at: (5, 38)")]);
            let order = game.march("Mover", goal, Some(Heading::NORTH));
            game.roll(&[], 4).give(order);
            assert!(is_one_body(&game.bases("Mover"), 1.05), "{rules:?}, to {goal:?}");
            assert!(!are_mingled(&game.places("Mover"), &game.places("Friend")), "{rules:?}, to {goal:?}");
        }
    }
}

#[test]
fn a_line_narrows_to_fit_a_lane_and_spreads_again_beyond_it() {
    let rules = Rules::Sword;
    let lane =
        "Wall(kind: Tall, through: [(28.5, 10), (28.5, 20)]), Wall(kind: Tall, through: [(31.5, 10), (31.5, 20)])";
    let mut game = rules.game(lane, &[rules.foot("Foot", "at: (30, 8)")], &[rules.foot("Far", "at: (5, 38)")]);
    let into_lane = game.roll(&[], 6).march("Foot", (30.0, 17.0), Some(Heading::NORTH));
    assert!(game.preview(&into_lane).unwrap().contains("Narrowed by the tall wall: 3 abreast"));
    game.give(into_lane);
    assert!(game.log().contains("narrowed to 3 abreast by the tall wall"), "{}", game.log());

    game.move_to("Foot", (30.0, 25.0), Some(Heading::NORTH));
    assert_eq!(game.places("Foot").iter().filter(|at| (at.y - 25.0).abs() < 0.01).count(), 6);
}

#[test]
fn the_preview_and_the_log_name_what_cut_a_move_short() {
    for rules in Rules::ALL {
        let blue = [rules.foot("Mover", "at: (30, 8)"), rules.foot("Blockers", "at: (30, 13)")];
        let mut game = rules.game("", &blue, &[rules.foot("Far", "at: (5, 38)")]);
        let order = game.march("Mover", (30.0, 13.0), Some(Heading::NORTH));
        let lines = game.preview(&order).unwrap();
        assert!(lines.contains("Stopped short by Blockers"), "{rules:?}:\n{lines}");
        let odds = game.battle.preview(&order).unwrap().odds;
        assert!(odds.is_none_or(|odds| odds.label != "Gets all the way"), "{rules:?}");
        game.roll(&[], 4).give(order);
        assert!(game.log().contains("stopped short by Blockers"), "{rules:?}:{}", game.log());
    }
}

#[test]
fn a_column_closes_up_behind_its_head_to_get_past_a_friend() {
    let rules = Rules::Sword;
    let column = r#"(name: "Column", troops: "foot", figures: 21, formation: "column", at: (30, 8))"#;
    let blue = [column.into(), rules.foot("Ahead", "at: (30, 14)")];
    let mut game = rules.game("", &blue, &[rules.foot("Far", "at: (5, 38)")]);
    // Seven ranks of three are 5½″ long, and there are only 4″ beyond the friend.
    game.roll(&[], 6).move_to("Column", (30.0, 18.0), None);
    assert!((game.unit("Column").pose().unwrap().at.y - 18.0).abs() < 0.01, "{}", game.log());
    assert!(game.places("Column").iter().all(|at| at.y > 14.0));
    assert!(game.log().contains("closed up to 6 abreast by Ahead"), "{}", game.log());
}

#[test]
fn a_player_sets_the_front_within_the_formations_limits_and_sees_how_many_could_fire() {
    let rules = Rules::Sword;
    let skirmishers = r#"(name: "Skirmishers", troops: "foot", figures: 20, formation: "skirmish", at: (30, 10))"#;
    let picket = r#"(name: "Picket", troops: "foot", figures: 1, at: (30, 20))"#;
    let mut game = rules.game("", &[skirmishers.into()], &[picket.into()]);
    let to = Value::Path { waypoints: vec![Point::new(30.0, 14.0)], facing: Some(Heading::NORTH) };
    let mut order_with =
        |files| game.order("Skirmishers", "move", vec![to.clone(), option("skirmish"), Value::Frontage(files)]);
    let [usual, narrow, too_narrow] = [None, Some(5), Some(1)].map(&mut order_with);

    // Files are 1.35″ apart, and a man fires within 30° of his front. At 6″ that is 3 files either way, and a
    // rank further back it is 3½. So 6 of the first rank fire, and 7 of the second.
    assert!(game.preview(&usual).unwrap().contains("Could fire at Picket: 13 of 20"), "{:?}", game.preview(&usual));
    assert!(
        game.preview(&narrow).unwrap().contains("Could fire at Picket: 19 of 20"),
        "the leader's pistol falls short"
    );
    assert_eq!(game.battle.preview(&too_narrow), game.battle.preview(&narrow), "four ranks are the most");

    game.roll(&[], 2).give(narrow);
    let in_front_rank =
        |game: &Game, y: f64| game.places("Skirmishers").iter().filter(|at| (at.y - y).abs() < 0.01).count();
    assert_eq!(in_front_rank(&game, 14.0), 5);
    game.move_to("Skirmishers", (30.0, 12.0), Some(Heading::NORTH));
    assert_eq!(in_front_rank(&game, 12.0), 5, "it keeps that front");
}

#[test]
fn a_move_is_said_to_be_stopped_by_the_troops_just_ahead_and_not_by_those_beyond() {
    let rules = Rules::Sword;
    let blue =
        [("Mover", 6.0), ("Near", 13.0), ("Far", 15.0)].map(|(name, y)| rules.foot(name, &format!("at: (30, {y})")));
    let mut game = rules.game("", &blue, &[rules.foot("Enemy", "at: (5, 38)")]);
    game.roll(&[], 6).move_to("Mover", (30.0, 15.0), Some(Heading::NORTH));
    assert!(game.log().contains("stopped short by Near"), "{}", game.log());
}

#[test]
fn men_step_up_when_losses_would_leave_their_unit_in_pieces() {
    let rules = Rules::SantaAnna;
    let wall = "Wall(kind: Short, through: [(10, 20), (50, 20)])";
    // The dice after the four hits choose who falls.
    for face in 1..=5 {
        let target = r#"(name: "Target", troops: "foot", figures: 8, at: (30, 20.6), facing: South)"#;
        let mut game = rules.game(wall, &[rules.foot("Firers", "at: (30, 15)")], &[target.into()]);
        let before = game.bases("Target");
        let shot = game.attack("Firers", "fire", "Target");
        game.roll(&[6; 4], face).give(shot);
        let after = game.bases("Target");
        assert_eq!(after.len(), before.len() - 4, "{}", game.log());
        assert!(is_one_body(&after, 1.05), "lots of {face}{}", game.log());
    }
}

#[test]
fn a_charger_does_not_end_touching_an_enemy_that_it_has_not_charged() {
    for rules in Rules::ALL {
        for x in [35.0, 35.5, 36.0, 36.5] {
            let other = rules.foot("Other", &format!("at: ({x}, 11.8), facing: South"));
            let red = [rules.foot("Target", "at: (30, 14), facing: South"), other];
            let mut game = rules.game("", &[rules.foot("Chargers", "at: (30, 8.5)")], &red);
            let charge = game.attack("Chargers", "charge", "Target");
            let marks = game.battle.preview(&charge).map(|preview| preview.marks).unwrap_or_default();
            assert!(x < 36.5 || !marks.is_empty(), "{rules:?}: there is room for a charge");
            for mark in marks {
                let Mark::Ghost(arrived) = mark else { continue };
                let touches = |theirs: &Base| arrived.iter().any(|mine| mine.gap_to(theirs) < 0.49);
                assert!(!game.bases("Other").iter().any(touches), "{rules:?}, at {x}");
            }
        }
    }
}

#[test]
fn a_unit_whose_spot_is_taken_only_because_another_was_fitted_in_still_starts() {
    // The foot has no room for its left wing at its own spot, and edges right, onto the picket's.
    let rules = Rules::Sword;
    let picket = r#"(name: "Picket", troops: "foot", figures: 1, at: (32.9, 10))"#;
    let blue = [rules.foot("Foot", "at: (30, 10)"), picket.into()];
    let game = rules.game("House(at: (26.5, 10), size: (4, 6))", &blue, &[rules.foot("Far", "at: (5, 38)")]);
    assert!(game.places("Foot").iter().any(|at| at.x > 32.3), "{:?}", game.places("Foot"));
    assert!(game.gap("Foot", "Picket") >= 0.0 && game.places("Picket")[0].distance(Point::new(32.9, 10.0)) < 3.1);
}

#[test]
fn the_log_names_the_ground_that_made_a_move_shorter_than_its_dice() {
    let rules = Rules::Sword;
    let dune = "Dune(shape: Rect(from: (20, 10), to: (40, 30)))";
    let mut game = rules.game(dune, &[rules.foot("Foot", "at: (30, 8)")], &[rules.foot("Far", "at: (5, 38)")]);
    // Of 8″, two are on the flat and the other six are halved.
    game.roll(&[], 4).move_to("Foot", (30.0, 20.0), None);
    assert!(game.log().contains("Foot moved 5″ in line, slowed by the slope."), "{}", game.log());
}

#[test]
fn a_move_that_can_be_made_whole_ends_on_the_bases_that_its_preview_gives() {
    for rules in Rules::ALL {
        let mut game = rules.game("", &[rules.foot("Foot", "at: (30, 8)")], &[rules.foot("Far", "at: (5, 38)")]);
        let order = game.roll(&[], 4).march("Foot", (30.0, 10.0), Some(Heading::NORTH));
        let destination = game.battle.preview(&order).unwrap().destination;
        assert_ne!(destination, game.bases("Foot"), "{rules:?}");
        game.give(order);
        assert_eq!(destination, game.bases("Foot"), "{rules:?}");
    }
}

#[test]
fn a_column_told_to_form_line_in_a_pass_marches_on_along_the_road_wherever_the_enemy_is() {
    let pass = "Mountains(shape: Rect(from: (10, 0), to: (50, 30))), Road(width: 2, through: [(30, 0), (30, 40)])";
    for rules in Rules::ALL.into_iter().filter(|rules| *rules != Rules::Brigade) {
        let column = rules.foot("Foot", r#"at: (30, 10), formation: "column""#);
        let mut game = rules.game(pass, &[column], &[rules.foot("Far", "at: (5, 12)")]);
        let mut order = game.roll(&[], 4).march("Foot", (30.0, 13.0), None);
        order.values[1] = option("line");
        game.give(order);
        let pose = game.unit("Foot").pose().unwrap();
        assert!(pose.at.distance(Point::new(30.0, 13.0)) < 0.01, "{rules:?}: {}", game.log());
        assert!(pose.facing.is_within(1.0, Heading::NORTH), "{rules:?}");
    }
}
