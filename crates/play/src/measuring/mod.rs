//! The ruler and the sight tool. They read only the view, so they work at any time and give nothing away.

mod anchor;
mod reading;
mod sight;

use adelante_engine::Subject;

pub use anchor::Anchor;
pub use reading::ToolReading;
pub use sight::{Lookout, Sighting};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Ruler,
    Sight,
}

/// The tool in hand, and where it is laid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measuring {
    pub tool: Option<Tool>,
    /// The ruler's first end, or the eye.
    pub from: Option<Anchor>,
    /// The ruler's second end, once it is put down.
    pub to: Option<Anchor>,
    /// What the cursor is on.
    pub cursor: Option<Anchor>,
}

impl Measuring {
    /// Takes a tool up, starting from what is selected or from where the other tool was, or puts it down.
    pub fn toggle(&mut self, tool: Tool, selected: Option<Subject>) {
        let unit = selected.and_then(Subject::unit).map(Anchor::Unit);
        *self = match self.tool == Some(tool) {
            true => Self::default(),
            false => Self { tool: Some(tool), from: self.from.or(unit), to: None, cursor: self.cursor },
        };
    }

    pub fn click(&mut self, at: Anchor) {
        match (self.tool, self.from, self.to) {
            (Some(Tool::Ruler), Some(_), None) => self.to = Some(at),
            _ => self.begin_at(at),
        }
    }

    pub fn begin_at(&mut self, at: Anchor) {
        self.from = Some(at);
        self.to = None;
    }

    /// What is measured between.
    pub fn ends(&self) -> Option<(Anchor, Anchor)> {
        self.from.zip(self.to.or(self.cursor)).filter(|(from, to)| from != to)
    }
}
