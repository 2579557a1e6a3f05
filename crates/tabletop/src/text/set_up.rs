//! Moving a unit about in its set-up zone.

use adelante_engine::{Choice, Preview};
use bevy_ecs::prelude::*;

use crate::deploy::Deployed;
use crate::wording::Names;

pub fn caption(choice: &mut Choice) {
    let help =
        "Put it anywhere in your zone. Foot will man a wall that you drop it at, or a house if these rules allow.";
    choice.caption("Place", help);
}

pub fn preview(InRef(deployed): InRef<Deployed>, names: Names) -> Preview {
    let unit = names.unit(deployed.unit);
    let mut preview = Preview::new(match deployed.placing.house {
        Some(house) => format!("Place {unit} in {}", names.feature(house)),
        None => format!("Place {unit}"),
    });
    preview.marks.push(deployed.placing.ghost());
    preview
}
