//! The editor in the real window.

use adelante_platform::read_scenario;

use super::desktop::Desktop;
use super::probe::Editor;

fn editor(desktop: &mut Desktop, what: &str, holds: impl Fn(&Editor) -> bool) -> Editor {
    desktop.wait_for(what, |seen| seen.editor.filter(|editor| editor.problems.is_some() && holds(editor)))
}

#[test]
#[ignore = "needs a desktop"]
fn a_battle_is_built_by_mouse_play_tested_recovered_after_a_crash_and_saved() {
    let mut desktop = Desktop::new();
    desktop.open(&["edit", "skirmish.ron"], 1.0);
    let table = editor(&mut desktop, "a bare table", |_| true);
    let bare = desktop.picture(table.pixel([12.0, 22.0]), 10);
    for (tool, spot) in [("Wood", [12.0, 22.0]), ("Foot", [30.0, 36.0]), ("For Red", [30.0, 8.0])] {
        desktop.press(tool);
        desktop.click(table.pixel(spot));
    }
    let is_built = |editor: &Editor| editor.terrain == 1 && editor.units.len() == 2 && !editor.is_saved;
    assert_eq!(editor(&mut desktop, "two armies", is_built).problems, Some(Vec::new()));
    assert_ne!(desktop.picture(table.pixel([12.0, 22.0]), 10), bare);

    desktop.press("Play-test");
    assert_eq!(desktop.wait_until("the battle", |_| true).units.len(), 2);
    desktop.press("‹ Back to the editor");
    editor(&mut desktop, "the editor as it was", is_built);

    desktop.open(&[], 1.0);
    desktop.press("Take it up");
    editor(&mut desktop, "the recovered work", is_built);
    desktop.press("Save");
    desktop.wait_for_notice("scenario is saved as");
    let saved = read_scenario(&desktop.path("skirmish.ron")).unwrap();
    assert_eq!(
        Vec::from_iter(saved.units().map(|(.., unit)| unit.at.unwrap().to_array())),
        [[30.0, 36.0], [30.0, 8.0]]
    );
}
