//! The numbers that the computer reads.

use adelante_mexican_war::particulars::Particulars;

use crate::table::*;

#[test]
fn the_particulars_are_those_of_the_printed_charts() {
    let units = [gun(US, (0, 0)).men(2), unit(MEX, "lancers", (30, 0)), unit(MEX_2, "division-general", (40, 0))];
    let table = plan(units).start();
    let particulars: Particulars = table.battle.seat().unwrap().particulars().unwrap();
    let [battery, lancers, general] = [US, MEX, MEX_2].map(|name| &particulars.units[table.unit(name).id.index()]);

    assert_eq!(particulars.to_spare, [3, 3]);
    assert_eq!([battery.is_to_come, lancers.is_to_come, general.is_to_come], [false, true, false]);
    assert_eq!([battery.rating, lancers.rating, general.rating], [4, 3, 0]);
    assert_eq!([battery.pace, battery.canister, battery.range], [2.0, 12.0, 34.0]);
    assert_eq!([battery.dice, battery.canister_dice], [1, 2]);
    assert_eq!(battery.hits, [[3.0 / 6.0, 2.0 / 6.0], [2.0 / 6.0, 1.0 / 6.0]]);
    assert_eq!(lancers.edges.map(|edge| (edge.plus, edge.wins_ties)), [(1, true), (0, true)]);
    assert_eq!([lancers.bonuses, general.bonuses], [[0, 0], [1, 2]]);
}
