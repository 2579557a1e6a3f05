//! Craters, fires and mines. The engine keeps each from whoever may not know of it.

use adelante_engine::components::Token;
use adelante_engine::{TokenKind, TokenView};
use adelante_tabletop::components::Blaze;
use adelante_tabletop::prelude::*;

use crate::charts::Charts;
use crate::rules::explosives::blast::Crater;
use crate::rules::explosives::mines::Mines;
use crate::rules::explosives::watch::men_near;
use crate::text::explosives::{blast_marks, friend_marks};

#[derive(SystemParam)]
pub struct Tokens<'w, 's> {
    charts: Res<'w, Charts>,
    craters: Query<'w, 's, (&'static Token, &'static Crater)>,
    blazes: Query<'w, 's, (&'static Token, &'static Blaze)>,
    mines: Mines<'w, 's>,
}

impl Tokens<'_, '_> {
    pub fn views(&self, table: &Table) -> Vec<TokenView> {
        let mut views = Vec::new();
        for (token, crater) in &self.craters {
            views.push(view(*token, TokenKind::Crater, crater.0, "Crater", "It has no effect on play.".into()));
        }
        for (token, blaze) in &self.blazes {
            let summary = format!("Nobody crosses it until turn {} is over.", blaze.last_turn);
            views.push(view(*token, TokenKind::Fire, blaze.radius, "Fire", summary));
        }
        views.sort_by_key(|view| (view.kind == TokenKind::Fire, view.id));

        for laid in self.mines.all() {
            let blast = laid.blast(&self.charts);
            let (kind, summary) = match laid.mine.due {
                Some(turn) => (TokenKind::LitMine, format!("It will explode at the end of turn {turn}.")),
                None => (TokenKind::Mine, format!("It {}.", laid.mine.watch)),
            };
            let mine = view(Token { id: laid.id, at: laid.at }, kind, blast.size.core, laid.mine.size.title(), summary);
            let reach = blast.size.reach();
            let mut marks = blast_marks(blast);
            marks.extend(friend_marks(&men_near(table, laid.mine.side, laid.at, reach)));
            views.push(TokenView { marks, reach, ..mine });
        }
        views
    }
}

fn view(token: Token, kind: TokenKind, radius: Inches, name: &str, summary: String) -> TokenView {
    TokenView { id: token.id, kind, at: token.at, radius, reach: radius, name: name.into(), summary, marks: Vec::new() }
}
