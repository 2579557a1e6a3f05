//! What a designer is told of these rules' terrain, classes and charts.

use adelante_engine::TerrainKind;
use adelante_engine::catalogue::Term;

use crate::charts::Charts;

pub const TERRAIN: &[(TerrainKind, &str)] = &[
    (TerrainKind::Hill, "It does not slow troops. It blocks sight."),
    (TerrainKind::Dune, "It does not slow troops. It blocks sight."),
    (TerrainKind::Wood, "It halves a move, and is cover."),
    (TerrainKind::Riverbed, "It halves a move, and is cover."),
    (TerrainKind::Rough, "It halves a move. It is cover only by a house rule, under Fire."),
    (TerrainKind::Camp, "It halves a move. It is cover only by a house rule, under Fire."),
    (TerrainKind::Marsh, "It halves a move."),
    (TerrainKind::Crops, "It hides troops, but is cover only by a house rule, under Fire."),
    (TerrainKind::Village, "It is cover, and wins ties in close combat. Nobody forms square in it."),
    (TerrainKind::Road, "It is no quicker than open ground."),
    (TerrainKind::House, "It is cover."),
];

pub const CHART_WORDS: &[(&str, &str)] = &[
    ("us", "United States"),
    ("stays_put_on", "faces of a D10 on which a unit does not move, under a"),
    ("unled_stays_put_on", "faces of a D10 on which a unit with no officer does not move"),
    ("ratings", "morale rating for each face of a D6"),
    ("is_regular", "counts as regulars"),
    ("bonuses", "morale bonus on a low roll and a high one, for a"),
    ("small_arms_hit_on", "lowest D6 on which small arms hit"),
    ("guns_hit_on", "lowest D6 on which guns hit"),
    ("troops_open", "troops in the open"),
    ("troops_cover", "troops in cover"),
    ("guns_open", "guns in the open"),
    ("guns_cover", "guns in cover"),
    ("factors", "close combat"),
    ("plus", "added to the die in close combat"),
    ("beaten_at_percent", "percentage of its units whose loss beats the army"),
    ("canister", "range of canister, in inches"),
    ("limbered", "inches moved behind its team"),
    ("lobs_shells", "its shell ignores all cover but a roof"),
    ("most_in_an_army", "most sections in an army"),
    ("fights_as", "moves and fights as"),
    ("men", "men on a stand"),
    ("officers_reach", "an officer leads units within, in inches"),
    ("movement.line", "inches moved in line"),
    ("movement.column", "inches moved in column"),
    ("movement.square", "inches moved in square"),
    ("movement.horse", "inches moved by horse"),
    ("manhandled", "inches that a gun is moved by hand"),
    ("movement.rough", "share of a move left in bad going"),
    ("formation_change", "share of a move that a change of formation takes"),
    ("dice_a_stand", "dice for each stand"),
    ("shot_dice", "dice for shot and shell"),
    ("canister_dice", "dice for canister"),
    ("stands_a_face", "stands that fire from each face of a house"),
    ("always_fails", "face that fails any test"),
    ("falling_back_costs", "points of rating lost for falling back"),
    ("failed_rally_costs", "points of rating lost for failing to rally"),
    ("cover_bonus", "bonus to stand, for a unit in cover"),
    ("panic_within", "a friend who gives way this near causes a test, in inches"),
    ("worn_at_percent", "losses that turn a retreat into a rout, for ratings 1 to 4"),
    ("danger_within", "an enemy this near keeps a unit running, in inches"),
    ("clear_rally_bonus", "bonus to rally with no enemy near"),
    ("low_bonus_up_to", "highest D6 that gives an officer his lower bonus"),
    ("each_casualty", "added for each casualty on a stand"),
    ("militia_lancers", "added for lancers who are not regulars"),
];

pub fn classes(charts: &Charts) -> Vec<Term> {
    let mut terms = Vec::new();
    for (id, class) in charts.us.classes.iter().chain(&charts.mexican.classes) {
        let [lowest, .., highest] = class.ratings;
        let standing = if class.is_regular { "regulars" } else { "irregulars, who are weaker in close combat" };
        terms.push(Term::new(
            id,
            &format!("Its morale is rolled, from {lowest} to {highest}. It fights as {standing}."),
        ));
    }
    terms
}
