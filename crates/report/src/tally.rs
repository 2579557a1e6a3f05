//! The figures of a battle: losses and hits.

use adelante_engine::{Event, Happening, Presence, SideId, UnitId, UnitView, View};

use adelante_story::Chronicle;

/// What became of the men of one unit, whichever unit they were serving in at the time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Toll {
    /// Those who fell, fled or were taken, less the stragglers who came back.
    pub lost: u32,
    /// The replacements that it took in.
    pub replaced: u32,
}

impl Toll {
    /// Of a unit of a battle, from that battle's events and its latest table.
    pub fn of<'a>(id: UnitId, events: impl IntoIterator<Item = &'a Event>, last: &View) -> Self {
        let mut lost: u32 = 0;
        let mut rejoined: u32 = 0;
        for event in events {
            match &event.happening {
                Happening::Lost { unit, figures, origins, .. } => {
                    lost = lost.saturating_add(share_of(id, *unit, *figures, origins));
                }
                Happening::Rejoined { unit, figures, origins } => {
                    rejoined = rejoined.saturating_add(share_of(id, *unit, *figures, origins));
                }
                _ => {}
            }
        }
        // Those who come to a side with no pool of replacements can only be its own men.
        let has_pool = last.original_side(id).is_some_and(|side| last.scenario.side(side).replacements > 0);
        if has_pool {
            return Self { lost, replaced: rejoined };
        }
        Self { lost: lost.saturating_sub(rejoined), replaced: 0 }
    }

    /// The men left to a unit that began with so many.
    pub fn left_of(self, began: u32) -> u32 {
        began.saturating_add(self.replaced).saturating_sub(self.lost)
    }
}

/// How many of some `figures` of a `host` belong to the unit `id`. All do to the host but those with an origin.
fn share_of(id: UnitId, host: UnitId, figures: u32, origins: &[UnitId]) -> u32 {
    if id == host {
        return figures.saturating_sub(origins.len() as u32);
    }
    origins.iter().filter(|origin| **origin == id).count() as u32
}

/// Whether a unit is off the table only because its men are serving in another.
pub fn has_merged(unit: &UnitView, view: &View) -> bool {
    let is_empty_shell = unit.presence == Presence::Left && unit.strength == 0 && !unit.is_wrecked();
    is_empty_shell && view.original_side(unit.id) == Some(unit.side)
}

/// How some shooting went, against how it should have.
#[derive(Default)]
pub struct Shooting {
    pub volleys: usize,
    pub hits: u32,
    pub expected: f64,
}

impl Shooting {
    /// Of the volleys that were fired by a side or a unit that `counts`.
    pub fn of(chronicle: &Chronicle, counts: impl Fn(Option<SideId>, UnitId) -> bool) -> Self {
        let mut shooting = Self::default();
        for event in &chronicle.events {
            if let Happening::Fired { unit, hits, expected, .. } = event.happening
                && counts(event.side.or(chronicle.last.original_side(unit)), unit)
            {
                shooting.volleys += 1;
                shooting.hits = shooting.hits.saturating_add(hits);
                shooting.expected += expected;
            }
        }
        shooting
    }
}
