//! Every key and gesture, as the help lists them.

/// Some controls under a heading: what each does, and how.
pub type Group = (&'static str, &'static [(&'static str, &'static str)]);

/// Listed in place of the rest while the player is using fingers.
pub const TOUCH_CONTROLS: &[Group] = &[
    (
        "Giving orders",
        &[
            ("Select a unit", "Tap it"),
            ("Aim a move", "Drag it, or tap the ground"),
            ("Aim a shot or a charge", "Tap the enemy"),
            ("Give the order", "Confirm, or tap again"),
            ("Turn, add a waypoint", "The buttons by Confirm"),
        ],
    ),
    (
        "Looking round",
        &[
            ("Pan", "Drag, or two fingers"),
            ("Zoom", "Pinch"),
            ("What a button does", "Rest a finger on it"),
            ("Hurry the computer", "Tap the table"),
            ("Names, or the plan", "Settings, in the menu"),
        ],
    ),
    (
        "In the editor",
        &[("Pan", "Two fingers"), ("Several units", "Drag round them"), ("Right-click", "Press and hold")],
    ),
];

pub const CONTROLS: &[Group] = &[
    (
        "Giving orders",
        &[
            ("Select a unit", "Click it"),
            ("Next unit, previous", "Tab, Shift+Tab"),
            ("Select several", "Shift+click, Shift+drag"),
            ("Move a brigade", "Drag its bar"),
            ("Move", "Drag it, or click the ground"),
            ("Add a waypoint", "Space or right-click"),
            ("Turn the facing", "Q, E, or the wheel in a drag"),
            ("Narrow, widen the front", "X, C"),
            ("Turn on the spot", "T"),
            ("Fire or charge", "Click the enemy"),
            ("Fire at will, pursue", "A"),
            ("Keep firing; resume marches", "K; G"),
            ("This unit passes", "H"),
            ("Carry on, or all pass", "Enter"),
            ("Cancel", "Esc"),
            ("Undo, redo", "Ctrl+Z, Ctrl+Y"),
            ("Hint", "I"),
            ("The umpire's hand", "U"),
            ("Real dice: roll it, the rest", "N, Shift+N"),
        ],
    ),
    (
        "Looking round",
        &[
            ("Pan", "Drag, two fingers or arrows"),
            ("Zoom", "Wheel, pinch, + and −"),
            ("Fit the table", "F or Home"),
            ("Ruler", "M"),
            ("Sight tool", "V"),
            ("Name every unit, or see the plan", "L, P"),
            ("Log or armies; chat", "O; /"),
            ("See an event again", "Click it in the log"),
        ],
    ),
    (
        "The computer and replays",
        &[
            ("Skip, hurry the computer", "Click or Space"),
            ("Watching: pause, step", "Space, N"),
            ("Replay: open, play", "R, Space"),
            ("Replay: step", "← and →"),
            ("Replay: jump a turn", "PgUp, PgDn"),
        ],
    ),
    (
        "In the editor",
        &[
            ("Pan", "Right-drag"),
            ("Several units", "Drag round them, or Shift+click"),
            ("Nudge, turn", "Arrows, Q, E"),
            ("Duplicate, delete", "Ctrl+D, Delete"),
            ("Put down the tool", "Esc or right-click"),
        ],
    ),
    (
        "Anywhere",
        &[
            ("This help", "F1 or ?"),
            ("Rule book, search it", "F2, Ctrl+F"),
            ("Menu", "F10"),
            ("Settings", "Ctrl+comma"),
            ("Save, open", "Ctrl+S, Ctrl+O"),
            ("Cut, copy, paste", "Ctrl+X, Ctrl+C, Ctrl+V"),
            ("Quit", "Ctrl+Q"),
            ("Larger, smaller", "Ctrl with + or −"),
            ("Automatic scale", "Ctrl+0"),
        ],
    ),
];
