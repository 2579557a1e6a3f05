use adelante_toy::give;

use super::Rig;

/// Raises the toy's question, and says whether the player is left to answer it.
fn is_asked(rig: &mut Rig) -> bool {
    give(&mut rig.game(), "ask");
    rig.settle();
    rig.game().recurring_question().is_some()
}

#[test]
fn an_answer_is_made_to_stand_and_is_then_listed_until_it_is_withdrawn() {
    let data = tempfile::tempdir().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    assert!(is_asked(&mut rig));
    rig.click("Always do this…");
    rig.click("shrug");
    assert!(!is_asked(&mut rig));
    rig.click("Standing answers (1)");
    assert!(rig.shows("Auctions: shrug"));
    rig.click("Withdraw");
    assert!(is_asked(&mut rig));
}
