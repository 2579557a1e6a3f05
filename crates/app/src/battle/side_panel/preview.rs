//! What the order under the cursor would do, or why it would be refused.

use adelante_art::Face;
use adelante_engine::{Distribution, Line, Preview, Refusal, words};
use adelante_ui::{theme, widgets};
use bevy_egui::egui::{Align2, Rect, RichText, Sense, Ui, pos2, vec2};

use crate::rule_book::RuleBook;

const MAX_BARS: usize = 7;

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
    let is_said_below = |line: &Line| preview.odds.as_ref().is_some_and(|odds| odds.label == line.label);
    for (place, line) in preview.lines.iter().enumerate().filter(|(_, line)| !is_said_below(line)) {
        if place + 1 == preview.lines.len() {
            show_row(ui, line, theme::strong(&line.label), theme::strong(&line.value), book);
        } else {
            show_line(ui, line, book);
        }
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

/// A row of a sum or a sheet.
pub fn show_line(ui: &mut Ui, line: &Line, book: &mut RuleBook) {
    show_row(ui, line, theme::muted(&line.label), theme::plain(&line.value), book);
}

/// It opens its rule when clicked.
fn show_row(ui: &mut Ui, line: &Line, label: RichText, value: RichText, book: &mut RuleBook) {
    let response = widgets::row(ui, label.size(12.0), value.size(12.0));
    if let Some(rule) = line.rule.as_ref().filter(|_| widgets::follows_link(ui, response)) {
        book.open_at(rule);
    }
}

/// Each bar's label and chance. A wide spread has several counts to a bar, and the end bars take in the tails.
fn bars(chances: &[f64]) -> Vec<(String, f64)> {
    let is_seen = |chance: &f64| *chance >= 0.005;
    let (Some(first), Some(last)) = (chances.iter().position(is_seen), chances.iter().rposition(is_seen)) else {
        return Vec::new();
    };
    let (width, last) = match last + 1 - first {
        // A little too wide: a longer tail reads better than pairs.
        spread if spread <= MAX_BARS + 3 => (1, last.min(first + MAX_BARS - 1)),
        spread => (spread.div_ceil(MAX_BARS), last),
    };
    let sum = |part: &[f64]| part.iter().sum::<f64>();
    let bar = |start: usize| {
        let from = if start == first { 0 } else { start };
        let to = start + width - 1;
        if to >= last {
            let has_more = width > 1 || is_seen(&sum(&chances[start + 1..]));
            return (format!("{start}{}", if has_more { "+" } else { "" }), sum(&chances[from..]));
        }
        (if from == to { to.to_string() } else { format!("{from}–{to}") }, sum(&chances[from..=to]))
    };
    (first..=last).step_by(width).map(bar).collect()
}

fn show_bars(ui: &mut Ui, distribution: &Distribution) {
    let bars = bars(&distribution.chances);
    if bars.len() < 2 {
        return;
    }
    let mean = format!("{:.1} {}s", distribution.mean(), distribution.noun);
    widgets::row(ui, theme::muted("On average").size(12.0), theme::plain(mean).size(12.0));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 66.0), Sense::hover());
    let painter = ui.painter();
    let font = theme::font(Face::Sans, 10.5);
    let tallest = bars.iter().map(|(_, chance)| *chance).fold(0.01, f64::max);
    let step = rect.width() / bars.len().max(4) as f32;
    let floor = rect.bottom() - 15.0;
    for (place, (count, chance)) in bars.iter().enumerate() {
        let middle = rect.left() + step * (place as f32 + 0.5);
        let top = floor - ((chance / tallest) as f32 * 34.0).max(1.5);
        let bar = Rect::from_min_max(pos2(middle - step * 0.36, top), pos2(middle + step * 0.36, floor));
        painter.rect_filled(bar, 2, if count == "0" { theme::RULE } else { theme::GOLD });
        painter.text(
            pos2(middle, top - 2.0),
            Align2::CENTER_BOTTOM,
            words::percent(*chance),
            font.clone(),
            theme::TEXT,
        );
        painter.text(pos2(middle, floor + 2.0), Align2::CENTER_TOP, count, font.clone(), theme::MUTED);
    }
}

#[cfg(test)]
mod tests {

    use adelante_engine::chance;

    use super::*;

    #[test]
    fn the_bars_always_fit_and_leave_out_almost_nothing() {
        for (dice, each) in [(0, 0.5), (1, 0.05), (6, 0.15), (20, 0.35), (40, 0.9), (150, 1.0 / 6.0), (900, 1.0 / 6.0)]
        {
            let bars = bars(&chance::successes(vec![each; dice]));
            let shown: f64 = bars.iter().map(|(_, chance)| chance).sum();
            assert!(bars.len() <= MAX_BARS && (0.995..1.0001).contains(&shown), "{bars:?}");
        }
        assert!(bars(&[]).is_empty());
    }

    #[test]
    fn a_bucket_of_dice_peaks_in_the_middle_and_not_in_the_tails() {
        let bars = bars(&chance::successes(vec![1.0 / 6.0; 150]));
        assert!(bars[0].1 < 0.1 && bars[bars.len() - 1].1 < 0.1, "{bars:?}");
    }
}
