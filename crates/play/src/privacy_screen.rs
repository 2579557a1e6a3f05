//! Who may see what when two players share a screen.
//!
//! The screen shows only what both may know, so that it need not change hands at every card.

use adelante_engine::{PendingDecision, SideId, Viewer};

/// Why one side wants the screen to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrivacyReason {
    /// The rules ask it something in private.
    Decision,
    /// It asked, to look at its secrets or give secret orders.
    Request,
    /// It has opened a save, and the other player may be far away. This lasts into the other side's go.
    File,
}

/// What a shared screen is showing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PrivacyScreen {
    /// What both sides know.
    #[default]
    Open,
    /// Nothing, until the other player has looked away.
    HandingOver(SideId, PrivacyReason),
    /// One side's own view.
    Private(SideId, PrivacyReason),
}

impl PrivacyScreen {
    pub fn viewer(self) -> Viewer {
        match self {
            Self::Private(side, _) => Viewer::Side(side),
            Self::Open | Self::HandingOver(..) => Viewer::Public,
        }
    }

    /// What to show for the next decision, after an order that was secret or not.
    pub fn before(self, next: Option<PendingDecision>, was_secret: bool) -> Self {
        let Some(next) = next else { return Self::Open };
        match self {
            Self::Private(_, PrivacyReason::File) => self,
            Self::Private(side, _) if side == next.side && next.is_private => {
                Self::Private(side, PrivacyReason::Decision)
            }
            Self::Private(side, PrivacyReason::Request) if side == next.side && was_secret => self,
            _ if next.is_private => Self::HandingOver(next.side, PrivacyReason::Decision),
            _ => Self::Open,
        }
    }

    /// The other player has looked away.
    pub fn handed_over(self) -> Self {
        match self {
            Self::HandingOver(side, reason) => Self::Private(side, reason),
            _ => self,
        }
    }

    /// The player who asked for privacy is done. A private decision cannot be put aside.
    pub fn dismissed(self) -> Self {
        match self {
            Self::HandingOver(_, PrivacyReason::Request) | Self::Private(_, PrivacyReason::Request) => Self::Open,
            _ => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use SideId::{First, Second};

    use super::*;

    fn decision(side: SideId, is_private: bool) -> PendingDecision {
        PendingDecision { side, is_set_up: false, is_private }
    }

    #[test]
    fn open_decisions_need_no_hand_over() {
        for side in SideId::BOTH {
            assert_eq!(PrivacyScreen::Open.before(Some(decision(side, false)), false), PrivacyScreen::Open);
        }
    }

    #[test]
    fn a_run_of_private_decisions_takes_one_hand_over_and_ends_in_public() {
        let waiting = PrivacyScreen::Open.before(Some(decision(Second, true)), false);
        assert_eq!(
            (waiting, waiting.viewer()),
            (PrivacyScreen::HandingOver(Second, PrivacyReason::Decision), Viewer::Public)
        );
        let alone = waiting.handed_over().before(Some(decision(Second, true)), false);
        assert_eq!(alone.viewer(), Viewer::Side(Second));
        assert_eq!(alone.dismissed(), alone);
        assert_eq!(alone.before(Some(decision(Second, false)), true), PrivacyScreen::Open);
        assert_eq!(
            alone.before(Some(decision(First, true)), false),
            PrivacyScreen::HandingOver(First, PrivacyReason::Decision)
        );
        assert_eq!(alone.before(None, false), PrivacyScreen::Open);
    }

    #[test]
    fn private_orders_last_while_they_are_secret_and_the_go_is_the_same_sides() {
        let alone = PrivacyScreen::HandingOver(Second, PrivacyReason::Request).handed_over();
        assert_eq!(alone.before(Some(decision(Second, false)), true), alone);
        assert_eq!(alone.before(Some(decision(Second, false)), false), PrivacyScreen::Open);
        assert_eq!(alone.before(Some(decision(First, false)), true), PrivacyScreen::Open);
        assert_eq!(alone.dismissed(), PrivacyScreen::Open);
    }
}
