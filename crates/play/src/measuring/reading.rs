//! What the ruler and the sight tool say.

use adelante_engine::View;
use adelante_engine::words::inches;
use adelante_geometry::Segment;

use super::anchor::Anchor;
use super::sight::{Lookout, Sighting};
use super::{Measuring, Tool};

/// What a tool has to say.
#[derive(Default)]
pub struct ToolReading {
    pub advice: String,
    pub line: Option<Sighting>,
}

impl ToolReading {
    pub fn of(view: &View, measuring: Measuring) -> Self {
        let name = |anchor: Anchor| anchor.unit().and_then(|id| view.unit(id)).map_or("this spot", |unit| &unit.name);
        let gap = measuring.ends().and_then(|(from, to)| from.line_to(to, view));
        match (measuring.tool, measuring.from) {
            (None, _) => Self::default(),
            (Some(Tool::Ruler), from) => Self {
                advice: match from.filter(|_| measuring.to.is_none()) {
                    Some(from) => {
                        format!("Measuring from {}. Hold Shift to measure to any spot. Esc leaves.", name(from))
                    }
                    None => "Drag, or click two units or spots, to measure edge to edge. Esc leaves.".into(),
                },
                line: gap.map(|line| Sighting { line, is_clear: true, words: inches(line.length()) }),
            },
            (Some(Tool::Sight), None) => {
                Self { advice: "Click a unit or a spot to see what it sees. Esc leaves.".into(), line: None }
            }
            (Some(Tool::Sight), Some(eye)) => {
                let lookout = Lookout::new(view, eye);
                let height = lookout.height().map_or(String::new(), |rise| format!(", up on {rise}"));
                let sighting = measuring.ends().and_then(|(_, target)| lookout.look_at(view, target));
                let with_range = |(seen, gap): (Sighting, Segment)| Sighting {
                    words: format!("{} · {}", seen.words, inches(gap.length())),
                    ..seen
                };
                let advice = format!(
                    "Dark ground is hidden from {}{height}. Click to look from elsewhere. Esc leaves.",
                    name(eye)
                );
                Self { advice, line: sighting.zip(gap).map(with_range) }
            }
        }
    }
}
