//! Choosing among things by their scores. Of equals, the earlier comes first.

use adelante_geometry::min_by_score;

/// How much better a single idea must promise to be than the best so far, to be worth measuring.
const NEAR_ENOUGH: f64 = 4.5;
/// How many ideas may turn out to be illegal without shortening the shortlist.
const SPARE_IDEAS: usize = 2;

#[derive(Clone, Copy)]
pub struct Scored<T> {
    pub item: T,
    pub score: f64,
}

pub fn best<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f64) -> Option<Scored<T>> {
    highest(items.into_iter().map(|item| Scored { score: score(&item), item }))
}

pub fn highest<T>(scored: impl IntoIterator<Item = Scored<T>>) -> Option<Scored<T>> {
    min_by_score(scored, |it| -it.score)
}

pub fn best_first<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f64) -> Vec<Scored<T>> {
    sorted(items.into_iter().map(|item| Scored { score: score(&item), item }).collect())
}

/// Best first.
pub fn sorted<T>(mut scored: Vec<Scored<T>>) -> Vec<Scored<T>> {
    scored.sort_by(|a, b| b.score.total_cmp(&a.score));
    scored
}

/// The best of some sorted ideas, once the rules have measured a `shortlist` of them. Finding a route is slow and
/// can only make an idea look worse, so it stops when the next could not do much better.
pub fn best_when_measured<Idea, Measured>(
    ideas: &[Scored<Idea>],
    shortlist: usize,
    measure: impl Fn(&Scored<Idea>) -> Option<Scored<Measured>>,
) -> Option<Measured> {
    let near_enough = NEAR_ENOUGH / shortlist as f64;
    let mut measured: Vec<Scored<Measured>> = Vec::new();
    for idea in ideas.iter().take(shortlist + SPARE_IDEAS) {
        if measured.len() == shortlist || measured.iter().any(|it| idea.score < it.score + near_enough) {
            break;
        }
        measured.extend(measure(idea));
    }
    Some(highest(measured)?.item)
}
