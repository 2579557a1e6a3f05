//! Withdrawals and surrenders, in words and on the table.

use adelante_geometry::Path;
use adelante_tabletop::text::movement::account_of_run;

use super::prelude::*;
use crate::rules::morale::running::{ColoursLost, Disbanded, Disbanding, Withdrew};
use crate::rules::morale::withdrawal::{Caught, Going, Manner, Pinned, Response, Stand, Withdrawal};
use crate::rules::morale::{Hiding, HidingPlace};

/// The path with its length, and the gap. `condition` says when it would happen, if it has yet to.
pub fn draw(withdrawal: &Withdrawal, unit: &Body, condition: Option<&str>) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut tag_at = unit.centre();
    let outcome = match &withdrawal.response {
        Response::Goes(Going { run, .. }) => {
            marks.push(Mark::Route(run.path.clone(), Tone::Beyond));
            if condition.is_some() {
                marks.push(run.placing.ghost());
            }
            tag_at = run.path.pose_at(run.path.length() / 2.0).at;
            format!("falls back {}", inches(run.path.length()))
        }
        Response::GoesToGround { goes_prone: true, .. } => "goes prone".into(),
        Response::GoesToGround { .. } | Response::Stands(_) => "stays".into(),
        Response::Surrenders(_) => "surrenders".into(),
        Response::Leaves => "flees the field".into(),
        Response::Abandons => "the crew runs".into(),
    };
    let tag = match condition {
        Some(condition) => format!("{condition}: {outcome}"),
        None => capitalised(&outcome),
    };
    marks.push(Mark::Tag(tag_at, tag));

    if let Some(gap) = withdrawal.gap {
        let tone = if matches!(withdrawal.response, Response::Goes(_)) { Tone::Plan } else { Tone::Danger };
        marks.extend([gap.from, gap.to].map(|end| Mark::Route(Path::new(gap.middle(), [end]), tone)));
        marks.push(Mark::Tag(gap.middle(), format!("Widest gap {}", inches(gap.length()))));
    }
    marks
}

fn kind(response: &Response) -> &'static str {
    match response {
        Response::Goes(Going { hiding: Some(_), .. }) => "withdrew-into-cover",
        Response::Goes(_) | Response::Leaves | Response::Abandons => "withdrew",
        Response::GoesToGround { goes_prone: true, .. } => "went-prone",
        Response::GoesToGround { .. } | Response::Stands(_) => "stayed-put",
        Response::Surrenders(_) => "surrendered",
    }
}

/// What a unit did, to follow its name.
fn deed(response: &Response) -> String {
    match response {
        Response::Goes(going) => account_of_going(going),
        Response::GoesToGround { why, goes_prone } => {
            let why = match why {
                Pinned::InCover => "would not leave cover",
                Pinned::MoreDangerBehind => "saw more danger in retiring",
                Pinned::AtTheGun => "kept to the gun",
                Pinned::NoWayOut => "found no way out",
            };
            format!("{why}, and {}", if *goes_prone { "went prone" } else { "stayed put" })
        }
        Response::Stands(Stand::AtTheGun) => "kept to the gun".into(),
        Response::Stands(Stand::AtBay) => "found no way out, and stood at bay".into(),
        Response::Stands(Stand::NowhereToGo) => "had nowhere to go".into(),
        Response::Surrenders(Caught::InContact) => "surrendered, routed in contact with no leader".into(),
        Response::Surrenders(Caught::Surrounded) => "found no way out, and surrendered".into(),
        Response::Leaves => "ran off the table".into(),
        Response::Abandons => "ran".into(),
    }
}

fn account_of_going(going: &Going) -> String {
    let verb = match going.manner {
        Manner::Retires => "retired",
        Manner::FallsBack => "fell back",
        Manner::Runs => "ran",
        Manner::Flees => "fled",
    };
    let Some(Hiding { place, distance }) = going.hiding else {
        return format!("{verb} {}", account_of_run(&going.run));
    };
    let place = match place {
        HidingPlace::House => "a house",
        HidingPlace::DeadGround => "dead ground",
        HidingPlace::Cover => "cover",
    };
    format!("{verb} {} into {place}", inches(distance))
}

impl Loggable for Withdrew<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Withdrawal { response, gap } = self.withdrawal;
        let mut event = names.deed(kind(response), self.rule, self.unit.id, deed(response)).marking(draw(
            self.withdrawal,
            self.unit,
            None,
        ));
        let Response::Goes(going) = response else { return event };
        let brief = event.text.clone();
        if let Some(gap) = gap {
            event.text += &format!(" Its way out was a gap of {}.", inches(gap.length()));
        }
        event.briefly(brief).showing(going.run.to_move().forced())
    }
}

impl Loggable for Disbanded<'_> {
    fn entry(&self, names: &Names) -> Event {
        let unit = names.unit(self.unit.id);
        let men = self.unit.men.len();
        let (kind, rule, text) = match self.how {
            Disbanding::Prisoners => ("taken-prisoner", Rule::Surrender, format!("{men} of {unit} became prisoners.")),
            Disbanding::FledTheField => {
                ("fled-the-field", Rule::Withdrawals, format!("{unit} fled the field: {men} lost."))
            }
            Disbanding::AbandonedGun(rule) => ("abandoned-gun", rule, format!("The crew of {unit} abandoned it.")),
        };
        let gist = if matches!(self.how, Disbanding::Prisoners) { Gist::Surrendered } else { Gist::Fled };
        about(names, kind, rule, unit.id, text).showing(self.unit.loses_all()).meaning(gist)
    }
}

impl Loggable for ColoursLost {
    fn entry(&self, names: &Names) -> Event {
        names.deed("lost-colours", Rule::CommandDice, self.0, "lost the colours").meaning(Gist::Notable)
    }
}
