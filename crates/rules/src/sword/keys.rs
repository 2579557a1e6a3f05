//! The fixed names by which this rule set's actions, options, markers and rules are known outside it.

use crate::keyed::{keyed_enum, vocabulary};

keyed_enum! {
    /// Everything that a side can be asked to do.
    pub enum Action {
        KeepWalls = "keep-walls",
        TradeWalls = "trade-walls",
        Deploy = "deploy",
        BuildShortWall = "build-short-wall",
        BuildTallWall = "build-tall-wall",
        BuildWorks = "build-works",
        LayLargeMine = "lay-large-mine",
        LaySmallMine = "lay-small-mine",
        Promote = "promote",
        GiveMolotov = "give-molotov",
        TakeBack = "take-back",
        OrderOfMarch = "order-of-march",
        Ready = "ready",
        Move = "move",
        RollFirst = "roll-first",
        Charge = "charge",
        Pivot = "pivot",
        Climb = "climb",
        Dismount = "dismount",
        Mount = "mount",
        Withdraw = "withdraw",
        Limber = "limber",
        Unlimber = "unlimber",
        Leave = "leave",
        ClearWreck = "clear-wreck",
        BailOut = "bail-out",
        Recrew = "recrew",
        Fire = "fire",
        FireAtMove = "fire-at-move",
        Bombard = "bombard",
        FireIndirect = "fire-indirect",
        ThrowAtVehicle = "throw-at-vehicle",
        ThrowAtRoad = "throw-at-road",
        CallMine = "call-mine",
        WatchMine = "watch-mine",
        SendBomb = "send-bomb",
        WatchBomb = "watch-bomb",
        Hold = "hold",
        HoldAll = "hold-all",
        ClaimVictory = "claim-victory",
        PlayOn = "play-on",
    }
}

keyed_enum! {
    /// The two ways in which a crew moves its gun.
    pub enum Haul {
        MoveAndFire = "move-and-fire",
        MoveOnly = "move-only",
    }
}

keyed_enum! {
    /// What sets off a standing order.
    pub enum Trigger {
        Never = "never",
        Either = "either",
        Figures = "figures",
        Vehicle = "vehicle",
    }
}

keyed_enum! {
    /// The markers that a view can show on a unit.
    pub enum Marker {
        Pinned = "pinned",
        Routed = "routed",
        Remnant = "remnant",
        Leaderless = "leaderless",
        Charging = "charging",
        HasCharged = "has-charged",
        AtopWall = "atop-wall",
        Square = "square",
        Dismounted = "dismounted",
        Hauled = "hauled",
        Limbered = "limbered",
        Towing = "towing",
        Hitching = "hitching",
        Crewless = "crewless",
        Captured = "captured",
        Wrecked = "wrecked",
        Burning = "burning",
        Stunned = "stunned",
        Stalled = "stalled",
        Immobile = "immobile",
        Reversing = "reversing",
        ForwardOnly = "forward-only",
        GunJammed = "gun-jammed",
        Disarmed = "disarmed",
        Molotov = "molotov",
        Moved = "moved",
    }
}

keyed_enum! {
    /// The sections of the manual, by the anchors of their headings.
    pub enum Rule {
        Troops = "troops",
        Sequence = "sequence-of-play",
        Cards = "activation-cards",
        Measuring = "measuring",
        Sight = "line-of-sight",
        Walls = "walls",
        DefenceCards = "defence-cards",
        SettingUp = "setting-up",
        Entering = "entering-the-table",
        Reinforcements = "reinforcements",
        Replacements = "replacements",
        MovementDice = "movement-dice",
        Formations = "formations",
        Squares = "squares",
        Dismounting = "dismounting",
        GunsByHand = "moving-guns-by-hand",
        Terrain = "terrain",
        Riverbeds = "riverbeds",
        WeakBridges = "weak-bridges",
        Houses = "houses",
        Climbing = "climbing-walls",
        Leaderless = "leaderless-units",
        Vehicles = "vehicles",
        Breakdowns = "breakdowns",
        Towing = "towing",
        Wrecks = "wrecks",
        Leaving = "leaving-the-table",
        Charges = "charges",
        Storming = "storming-a-fort",
        Fire = "volleys",
        Weapons = "weapons",
        Cover = "cover",
        Spotting = "spotting",
        MovingTargets = "fire-at-a-moving-target",
        Casualties = "casualty-cards",
        Armour = "guns-against-armour",
        Damage = "damage-cards",
        Shelling = "shelling-walls-and-houses",
        Indirect = "indirect-fire",
        Blasts = "blasts",
        Mines = "mines",
        HumanBomb = "the-human-bomb",
        Molotovs = "molotovs",
        CloseAndStand = "closing-and-standing",
        Duels = "duels",
        Running = "running",
        Surrender = "surrender",
        Morale = "morale-tests",
        Capture = "capture-and-new-crews",
        Objectives = "objectives",
        LastStand = "last-stands",
        Victory = "victory",
    }
}

vocabulary!(Action, Marker, Rule);
