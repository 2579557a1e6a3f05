//! What a battle asks of a side.

use adelante_geometry::{Heading, Point};
use serde::{Deserialize, Serialize};

use crate::scenario::limits::LONGEST_NAME;
use crate::{
    Audience, Key, Keyed, Mark, Order, Refusal, Role, SideId, Subject, UmpireAct, UnitId, Value, Viewer, words,
};

/// Who must decide something now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PendingDecision {
    /// Who must answer.
    pub side: SideId,
    /// Whether it is part of setting up, which a player may leave to the computer.
    pub is_set_up: bool,
    /// Whether the other side must look away.
    pub is_private: bool,
}

impl PendingDecision {
    /// Spectators may see an open decision, though not its secret choices. The enemy sees none.
    pub(crate) fn is_known_to(self, viewer: Viewer) -> bool {
        viewer.knows(Audience::Only(self.side)) || viewer == Viewer::Public && !self.is_private
    }
}

/// The question that a battle is waiting on, with every answer that it has.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// Who must answer.
    pub side: SideId,
    /// One line that says whose turn it is and what to do.
    pub prompt: String,
    /// Whether it is part of setting up, which a player may leave to the computer.
    pub is_set_up: bool,
    /// Whether the other side must look away while it is made.
    pub is_private: bool,
    /// What may be done. At least one choice needs no fields.
    pub choices: Vec<Choice>,
}

impl Decision {
    /// The choice that an order answers.
    pub fn choice_for(&self, order: &Order) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.action == order.action && choice.subject == order.subject)
    }

    /// The choices that are about one subject.
    pub fn choices_of(&self, subject: Subject) -> impl Iterator<Item = &Choice> {
        self.choices.iter().filter(move |choice| choice.subject == subject)
    }

    /// Whether its choices are the umpire's acts, and not a side's orders.
    pub fn is_umpires(&self) -> bool {
        self.choices.first().is_some_and(|choice| UmpireAct::from_key(&choice.action).is_some())
    }

    /// The order that does as little as the decision allows.
    pub fn pass(&self) -> Option<Order> {
        let with = |gesture| self.choices.iter().find(|choice| choice.gesture == gesture);
        with(Gesture::PassAll).or_else(|| with(Gesture::Pass)).map(|choice| choice.order(Vec::new()))
    }
}

/// How a player most naturally makes a choice. A subject has at most one `Drag`, `Attack` and `Pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Dragging its subject. Its first field is a path or a placement.
    Drag,
    /// Clicking an enemy while its subject is selected. Its first field is a unit.
    Attack,
    /// Its subject does nothing. No fields.
    Pass,
    /// The side does nothing more in this phase. No fields.
    PassAll,
    /// Pressing its button, then filling in any fields.
    Button,
}

impl Gesture {
    /// Whether it does nothing, for one subject or for the whole side.
    pub fn is_pass(self) -> bool {
        matches!(self, Self::Pass | Self::PassAll)
    }
}

/// One thing that a side may do.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The rule set's name for it. With the subject, it is unique in its decision.
    pub action: Key,
    /// Who or what it is about.
    pub subject: Subject,
    /// A few words for a button.
    pub label: String,
    /// A sentence on what it does.
    pub help: &'static str,
    /// How a player makes it.
    pub gesture: Gesture,
    /// What an order must fill in. Options and numbers come after anything picked on the table.
    pub fields: Vec<Field>,
    /// Whether the other side may not know that it is on offer.
    pub is_secret: bool,
    /// What to draw while it is being made, such as the zone it must stay in.
    pub marks: Vec<Mark>,
    /// Whether it is the usual way to engage, which the window gives a key. Such a choice has no fields.
    pub is_foremost: bool,
    /// The question that it answers, if that comes up so often that a player may answer it once for all:
    /// "When charged". Saves know the question by these words.
    pub answers: Option<&'static str>,
    /// What it draws on, if there may be too little for all who are offered it.
    pub ration: Option<Ration>,
    /// What it is for.
    pub role: Role,
}

impl Choice {
    /// A choice with no fields.
    pub fn new(action: Key, subject: Subject, gesture: Gesture, label: impl Into<String>, help: &'static str) -> Self {
        let label = label.into();
        Self {
            action,
            subject,
            label,
            help,
            gesture,
            fields: Vec::new(),
            is_secret: false,
            marks: Vec::new(),
            is_foremost: false,
            answers: None,
            ration: None,
            role: Role::Other,
        }
    }

    /// Gives it its label and its help.
    pub fn caption(&mut self, label: impl Into<String>, help: &'static str) {
        self.label = label.into();
        self.help = help;
    }

    /// Whether an order's values are those that it asks for.
    pub(crate) fn check_values(&self, order: &Order) -> Result<(), Refusal> {
        if self.fields.len() != order.values.len() {
            return Err(format!("That order takes {}.", words::counted(self.fields.len(), "value")).into());
        }
        match self.fields.iter().zip(&order.values).find(|(field, value)| !field.kind.accepts(value)) {
            Some((field, _)) => Err(format!("That is not a possible answer for \"{}\".", field.label()).into()),
            None => Ok(()),
        }
    }

    /// Adds a field.
    pub fn asking(mut self, name: &'static str, kind: FieldKind) -> Self {
        self.fields.push(Field { name, kind });
        self
    }

    /// Adds something to draw.
    pub fn showing(mut self, mark: Mark) -> Self {
        self.marks.push(mark);
        self
    }

    /// Keeps it from the other side.
    pub fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    /// Makes it the usual way to engage.
    pub fn foremost(self) -> Self {
        Self { is_foremost: true, ..self }
    }

    /// Lets it be the standing answer to a question.
    pub fn answering(self, question: &'static str) -> Self {
        Self { answers: Some(question), ..self }
    }

    /// The order that makes this choice, with a value for each field.
    pub fn order(&self, values: Vec<Value>) -> Order {
        Order { action: self.action.clone(), subject: self.subject, values }
    }
}

/// Something that several choices use up, one each, such as a brigade's dice. Equal rations are the same one.
#[derive(Clone, Debug, PartialEq)]
pub struct Ration {
    /// How many of them can be made.
    pub left: usize,
    /// Why the rest cannot, as a sentence.
    pub shortage: String,
}

/// One blank in a choice.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// The rule set's name for it: `target`, `combat-points`. A subject's fields of one name share one setting.
    pub name: &'static str,
    /// What goes in it.
    pub kind: FieldKind,
}

impl Field {
    /// The words of its name: "Combat points".
    pub fn label(&self) -> String {
        words::capitalised(&self.name.replace('-', " "))
    }
}

/// What may go in a field.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    /// A unit. Only those listed can be legal; previewing any gives the reason if it is not.
    Unit(Vec<UnitId>),
    /// All of these units, in an order of the player's choosing.
    UnitOrder(Vec<UnitId>),
    /// A spot on the table.
    Point,
    /// Waypoints ending at a destination, and perhaps a facing to take there.
    Path,
    /// A spot and a facing. The heading given is the one to start from.
    Placement(Heading),
    /// A whole number.
    Number {
        /// The least allowed.
        min: u32,
        /// The most allowed.
        max: u32,
        /// The one to start from.
        usual: u32,
    },
    /// One of some named options, each with its label.
    Option {
        /// The options, in a steady order.
        options: Vec<(Key, String)>,
        /// The one to start from.
        usual: Key,
    },
    /// How many stand abreast, for each formation that leaves a choice. A number beyond the limits counts as the limit.
    Frontage(Vec<FrontageLimits>),
    /// A line of words, no longer than a name may be.
    Text,
}

/// How many may stand abreast in one formation.
#[derive(Clone, Debug, PartialEq)]
pub struct FrontageLimits {
    /// The formation, as the same choice's option names it.
    pub formation: Key,
    /// The fewest.
    pub min: u32,
    /// The most.
    pub max: u32,
    /// How many will, unless the order says.
    pub usual: u32,
}

impl FieldKind {
    /// The value to start from, for a field that is not picked on the table.
    pub fn usual(&self) -> Option<Value> {
        match self {
            Self::UnitOrder(units) => Some(Value::Units(units.clone())),
            Self::Number { usual, .. } => Some(Value::Number(*usual)),
            Self::Option { usual, .. } => Some(Value::Option(usual.clone())),
            Self::Frontage(_) => Some(Value::Frontage(None)),
            Self::Text => Some(Value::Text(String::new())),
            Self::Unit(_) | Self::Point | Self::Path | Self::Placement(_) => None,
        }
    }

    /// Whether a value is of the right kind. Whether the rules allow it is for them to say.
    fn accepts(&self, value: &Value) -> bool {
        let is_sane = |point: &Point| point.abs().cmplt(Point::splat(1e5)).all();
        match (self, value) {
            (Self::Unit(_), Value::Unit(_)) | (Self::Frontage(_), Value::Frontage(_)) => true,
            (Self::UnitOrder(all), Value::Units(given)) => {
                all.len() == given.len() && all.iter().all(|unit| given.contains(unit))
            }
            (Self::Text, Value::Text(text)) => text.chars().count() <= LONGEST_NAME,
            (Self::Point, Value::Point(point)) => is_sane(point),
            (Self::Path, Value::Path { waypoints, .. }) => !waypoints.is_empty() && waypoints.iter().all(is_sane),
            (Self::Placement(_), Value::Placement(pose)) => is_sane(&pose.at),
            (Self::Number { min, max, .. }, Value::Number(number)) => (min..=max).contains(&number),
            (Self::Option { options, .. }, Value::Option(key)) => options.iter().any(|(option, _)| option == key),
            _ => false,
        }
    }
}
