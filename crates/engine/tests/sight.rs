//! Line of sight over each kind of terrain, and that it is always mutual.

use adelante_engine::{Dice, Ground, Scenario, Sightlines, Stream, UnitId, Viewpoint};
use adelante_geometry::{Base, BaseSize, Heading, Point, Pose};

fn ground() -> Ground {
    let side = |id: &str| {
        format!(
            "(id: \"{id}\", name: \"\", colour: \"#000000\", home: West, units: [(name: \"{id}\", troops: \"\", at: (1, 1))])"
        )
    };
    let text = format!(
        "(format: 1, title: \"\", rules: \"\", turns: 1, table: (60, 40), sides: [{}, {}], terrain: [
            Hill(shape: Oval(at: (5, 10), radii: (3, 3))), House(at: (20, 10), size: (4, 4), degrees: 20),
            Dune(shape: Oval(at: (40, 10), radii: (3, 3))), Wood(shape: Rect(from: (20, 25), to: (30, 35))),
        ])",
        side("a"),
        side("b"),
    );
    Scenario::parse_unchecked(&text).unwrap().ground()
}

/// One man stands at (50, 10).
fn sees(ground: &Ground, from: Point, to: Point) -> bool {
    let man = Base::new(Pose::new(Point::new(50.0, 10.0), Heading::EAST), BaseSize { width: 0.75, depth: 0.75 });
    let [from, to] = [from, to].map(Viewpoint::man_at);
    Sightlines::new(ground, ground.bounds()).blocker_among(from, to, [(UnitId(0), man)].into_iter()).is_none()
}

#[test]
fn height_and_the_edge_of_a_wood_decide_what_is_seen() {
    let cases = [
        ("a house blocks", (12.0, 10.0), (30.0, 10.0), false),
        ("a hill blocks", (0.5, 10.0), (12.0, 10.0), false),
        ("a dune blocks", (30.0, 10.0), (46.0, 10.0), false),
        ("troops block", (46.0, 10.0), (55.0, 10.0), false),
        ("a hill sees over a house, a dune and troops", (5.0, 10.0), (55.0, 10.0), true),
        ("a dune sees over troops", (40.0, 10.0), (55.0, 10.0), true),
        ("a dune does not see over a house", (40.0, 10.0), (12.0, 10.0), false),
        ("two inches into a wood is seen", (10.0, 30.0), (22.0, 30.0), true),
        ("further in is not", (10.0, 30.0), (22.1, 30.0), false),
        ("nor is the far side of even its corner", (19.0, 33.5), (22.0, 36.5), false),
    ];
    let ground = ground();
    for (what, from, to, is_seen) in cases {
        assert_eq!(sees(&ground, from.into(), to.into()), is_seen, "{what}");
    }
}

#[test]
fn sight_is_mutual_even_past_a_grazed_corner() {
    let ground = ground();
    let mut dice = Dice::seeded(2);
    let corners: Vec<Point> = ground.features.iter().flat_map(|feature| feature.outline.corners().to_vec()).collect();
    let mut quarter_inches = |count| (dice.index(Stream::Open, count) + 1) as f64 / 4.0;
    let mut anywhere = || Point::new(quarter_inches(240), quarter_inches(160));
    let mut seen = 0;
    for corner in corners.iter().cycle().take(3000) {
        let from = anywhere();
        for to in [anywhere(), from + (*corner - from) * 1.3] {
            assert_eq!(sees(&ground, from, to), sees(&ground, to, from), "{from} and {to}");
            seen += usize::from(sees(&ground, from, to));
        }
    }
    assert!((1000..5000).contains(&seen), "both kinds of line should be common: {seen}");
}
