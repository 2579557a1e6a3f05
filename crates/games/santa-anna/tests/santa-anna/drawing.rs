//! What is drawn on the table agrees with what is ruled.

use adelante_engine::{Mark, Preview, Tone};
use adelante_geometry::Outline;

use crate::table::*;

fn areas(preview: &Preview, sought: Tone) -> impl Iterator<Item = &Outline> {
    preview.marks.iter().filter_map(move |mark| match mark {
        Mark::Area(outline, tone) if *tone == sought => Some(outline),
        _ => None,
    })
}

fn rings(preview: &Preview) -> usize {
    preview.marks.iter().filter(|mark| matches!(mark, Mark::Circle { tone: Tone::Danger, .. })).count()
}

fn has_tag(marks: &[Mark], sought: &str) -> bool {
    marks.iter().any(|mark| matches!(mark, Mark::Tag(_, text) if text == sought))
}

#[test]
fn the_range_bands_end_twelve_forty_eight_and_a_hundred_inches_from_the_base() {
    let table = plan([foot(WEST, 4, (-10, 0)), foot(EAST, 4, (10, 0))]).start();
    let reach = |mark: &Mark| if let Mark::Arc { range, .. } = mark { Some(range - HALF_BASE) } else { None };
    assert_eq!(table.unit(WEST).marks.iter().filter_map(reach).collect::<Vec<_>>(), [12.0, 48.0, 100.0]);
}

#[test]
fn a_firer_stands_in_a_drawn_wedge_exactly_when_he_enfilades() {
    for frame in Frame::all() {
        for (bearing, is_enfilade) in [(14.3, true), (-14.3, true), (194.3, true), (15.3, false), (164.7, false)] {
            let firer = sniper(WEST, "rifle", polar(40.0, bearing)).facing(bearing + 180.0);
            let mut table = plan_in(frame, [firer, foot(EAST, 3, (0, 0)).led(&[]).facing(90)]).start();
            let preview = table.preview(&fire(WEST, EAST)).unwrap();
            let muzzle = table.unit(WEST).figures[0].base.at();
            assert_eq!(areas(&preview, Tone::Guide).count(), usize::from(is_enfilade));
            assert_eq!(areas(&preview, Tone::Guide).any(|wedge| wedge.contains(muzzle)), is_enfilade, "{bearing}°");
            assert_eq!(preview.lines.iter().any(|line| line.label.contains("× 2 enfilade")), is_enfilade);
        }
    }
}

#[test]
fn the_canister_corridor_touches_and_rings_just_those_it_catches() {
    for frame in Frame::all() {
        for (off, is_caught) in [(3.98, true), (4.02, false)] {
            let bystander = foot(EAST_2, 1, (0, off + HALF_BASE)).led(&[]).formed("skirmish");
            let mut table = plan_in(frame, [gun(WEST, "12lb", (-15, 0)), foot(EAST, 4, (15, 0)), bystander]).start();
            let preview = table.preview(&fire(WEST, EAST)).unwrap();
            let base = table.unit(EAST_2).figures[0].base;
            assert_eq!(areas(&preview, Tone::Danger).any(|corridor| corridor.gap_to(&base) == 0.0), is_caught);
            assert_eq!(rings(&preview), usize::from(is_caught));
        }
    }
}

#[test]
fn roundshot_rings_a_man_of_each_rank_in_its_path() {
    let column = foot(EAST, 18, (15, 0)).led(&[]).formed("column");
    let mut table = plan([gun(WEST, "12lb", (-15, 0)), column]).start();
    let preview = table.preview(&order(WEST, Action::Roundshot).on(EAST)).unwrap();
    assert!(rings(&preview) == 6 && has_tag(&preview.marks, "6 ranks: 2 rolls"), "{:?}", preview.marks);
}

#[test]
fn the_withdrawal_drawn_before_a_volley_is_the_one_made_after_it() {
    let mut table = plan([foot(WEST, 20, (-10, 0)), foot(EAST, 20, (0, 0)).class("elite")]).start();
    let preview = table.preview(&fire(WEST, EAST)).unwrap();
    assert!(has_tag(&preview.marks, "Wavers: falls back 12″"), "{:?}", preview.marks);
    assert_eq!(
        preview.lines.last().map(|sum| (sum.label.as_str(), sum.value.as_str())),
        Some(("20 muskets × 1 × ½ average × 2 first volley", "= 20 dice"))
    );
    table.shoot(WEST, EAST, 5);
    assert_inches(table.went(EAST), 12);
}
