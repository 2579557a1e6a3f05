use super::Rig;

#[test]
fn an_answer_is_made_to_stand_and_is_then_listed_until_it_is_withdrawn() {
    let data = tempfile::tempdir().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    for words in ["ask", "Always do this…", "shrug", "ask"] {
        rig.click(words);
    }
    assert!(rig.game().recurring_question().is_none());
    rig.click("Standing answers (1)");
    assert!(rig.shows("Auctions: shrug"));
    rig.click("Withdraw");
    rig.click("ask");
    assert_eq!(rig.game().recurring_question(), Some("Auctions"));
}
