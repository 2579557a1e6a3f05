//! What the order under the cursor would do, or why it would be refused.

use adelante_art::Face;
use adelante_engine::{Distribution, Line, Preview, Refusal, words};
use bevy_egui::egui::{Align2, CursorIcon, Rect, Sense, Ui, pos2, vec2};

use super::RuleBook;
use crate::{theme, widgets};

const MOST_BARS: usize = 7;

pub fn show_card(ui: &mut Ui, verdict: &Result<Preview, Refusal>, book: &mut RuleBook) {
    theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        match verdict {
            Ok(preview) => show_preview(ui, preview, book),
            Err(refusal) => _ = ui.label(theme::plain(&refusal.0).color(theme::DANGER)),
        }
    });
}

pub fn show_preview(ui: &mut Ui, preview: &Preview, book: &mut RuleBook) {
    ui.label(theme::strong(&preview.headline));
    for (place, line) in preview.lines.iter().enumerate() {
        show_line(ui, line, place + 1 == preview.lines.len(), book);
    }
    if let Some(odds) = &preview.odds {
        let [label, chance] = [odds.label.clone(), words::percent(odds.chance)].map(theme::strong);
        widgets::row(ui, label.color(theme::GOLD), chance.color(theme::GOLD));
    }
    if let Some(distribution) = &preview.distribution {
        show_bars(ui, distribution);
    }
    for risk in &preview.risks {
        let chance = if risk.chance < 1.0 { words::percent(risk.chance) } else { String::new() };
        let [label, chance] =
            [risk.label.clone(), chance].map(|text| theme::plain(text).size(12.0).color(theme::DANGER));
        widgets::row(ui, label, chance);
    }
}

/// A row of a sum or a sheet, which opens its rule when clicked.
pub fn show_line(ui: &mut Ui, line: &Line, is_result: bool, book: &mut RuleBook) {
    let (label, value) = match is_result {
        true => (theme::strong(&line.label), theme::strong(&line.value)),
        false => (theme::muted(&line.label), theme::plain(&line.value)),
    };
    let response = widgets::row(ui, label.size(12.0), value.size(12.0));
    if let Some(rule) = &line.rule
        && response.on_hover_cursor(CursorIcon::Help).clicked()
    {
        book.open_at(rule);
    }
}

/// Each bar's label and chance. Counts too unlikely to see are gathered into the bars at the ends.
fn bars(chances: &[f64]) -> Vec<(String, f64)> {
    let (mut first, mut last) = (0, chances.iter().rposition(|chance| *chance >= 0.005).unwrap_or(0));
    let (below, above) = (|first: usize| &chances[..=first], |last: usize| &chances[last..]);
    let sum = |part: &[f64]| part.iter().sum::<f64>();
    while last - first >= MOST_BARS {
        if sum(below(first + 1)) < sum(above(last - 1)) { first += 1 } else { last -= 1 }
    }
    let bar = |count: usize| match count {
        _ if count == last && sum(above(last)) - chances[last] >= 0.005 => (format!("{count}+"), sum(above(last))),
        _ if count == first && first > 0 => (format!("0–{count}"), sum(below(first))),
        _ => (count.to_string(), chances[count]),
    };
    (first..=last).take(chances.len()).map(bar).collect()
}

fn show_bars(ui: &mut Ui, distribution: &Distribution) {
    let bars = bars(&distribution.chances);
    if bars.len() < 2 {
        return;
    }
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 78.0), Sense::hover());
    let (painter, font) = (ui.painter(), theme::font(Face::Sans, 10.5));
    let tallest = bars.iter().map(|(_, chance)| *chance).fold(0.01, f64::max);
    let (step, floor) = (rect.width() / bars.len().max(4) as f32, rect.bottom() - 15.0);
    for (place, (count, chance)) in bars.iter().enumerate() {
        let middle = rect.left() + step * (place as f32 + 0.5);
        let top = floor - ((chance / tallest) as f32 * 45.0).max(1.5);
        let bar = Rect::from_min_max(pos2(middle - step * 0.36, top), pos2(middle + step * 0.36, floor));
        painter.rect_filled(bar, 2, if count == "0" { theme::RULE } else { theme::GOLD });
        painter.text(
            pos2(middle, top - 2.0),
            Align2::CENTER_BOTTOM,
            words::percent(*chance),
            font.clone(),
            theme::TEXT,
        );
        let plural = if count == "1" { "" } else { "s" };
        let named =
            painter.layout_no_wrap(format!("{count} {}{plural}", distribution.noun), font.clone(), theme::MUTED);
        let label = if named.size().x < step { named.text() } else { count };
        painter.text(pos2(middle, floor + 2.0), Align2::CENTER_TOP, label, font.clone(), theme::MUTED);
    }
}

#[cfg(test)]
mod tests {
    use adelante_engine::chance;

    use super::*;

    #[test]
    fn the_bars_always_fit_and_leave_out_almost_nothing() {
        for (dice, each) in [(0, 0.5), (1, 0.05), (6, 0.15), (20, 0.35), (40, 0.9)] {
            let bars = bars(&chance::successes(vec![each; dice]));
            let shown: f64 = bars.iter().map(|(_, chance)| chance).sum();
            assert!(bars.len() <= MOST_BARS && (0.995..1.0001).contains(&shown), "{bars:?}");
        }
        assert!(bars(&[]).is_empty());
    }
}
