//! Paths as the short text of an SVG `d` attribute.

use adelante_geometry::{Point, Segment};
use resvg::tiny_skia::{self, PathSegment};

/// Some paths in relative steps, to `places` decimal places, less the points that would not show.
pub fn path_data(paths: &[Vec<Point>], is_closed: bool, places: u32) -> String {
    let grid = f64::from(10u32.pow(places));
    let mut data = String::new();
    let mut pen = Point::ZERO;
    for path in paths {
        let mut points: Vec<Point> = thinned(path, 1.0 / grid).iter().map(|point| (*point * grid).round()).collect();
        points.dedup();
        let Some(start) = points.first().copied() else { continue };
        data.push('m');
        for point in points {
            (point - pen).to_array().into_iter().for_each(|steps| push_number(&mut data, steps / grid));
            pen = point;
        }
        if is_closed {
            data.push('z');
            pen = start;
        }
    }
    data
}

/// The outline of some lettering, curves and all.
pub fn curve_data(outline: &tiny_skia::Path) -> String {
    let command = |segment: PathSegment| match segment {
        PathSegment::MoveTo(a) => format!("M{} {}", a.x, a.y),
        PathSegment::LineTo(a) => format!("L{} {}", a.x, a.y),
        PathSegment::QuadTo(a, b) => format!("Q{} {} {} {}", a.x, a.y, b.x, b.y),
        PathSegment::CubicTo(a, b, c) => format!("C{} {} {} {} {} {}", a.x, a.y, b.x, b.y, c.x, c.y),
        PathSegment::Close => "Z".into(),
    };
    outline.segments().map(command).collect()
}

/// Adds a number with no leading zero, and with a space only where it would run into the last.
fn push_number(data: &mut String, value: f64) {
    let digits = value.abs().to_string();
    let digits = if digits.starts_with("0.") { &digits[1..] } else { &digits };
    let last_has_point = data.trim_end_matches(|letter: char| letter.is_ascii_digit()).ends_with('.');
    if value < 0.0 {
        data.push('-');
    } else if !(data.ends_with('m') || last_has_point && digits.starts_with('.')) {
        data.push(' ');
    }
    data.push_str(digits);
}

/// The points that keep a path within `tolerance` of itself, by Douglas and Peucker's method.
fn thinned(path: &[Point], tolerance: f64) -> Vec<Point> {
    let mut is_kept = vec![true; path.len()];
    let mut spans = vec![(0, path.len().saturating_sub(1))];
    while let Some((first, last)) = spans.pop() {
        let stray = |index: &usize| Segment::new(path[first], path[last]).distance_to_point(path[*index]);
        match adelante_geometry::min_by_score(first + 1..last, |index| -stray(index)) {
            Some(worst) if stray(&worst) > tolerance => spans.extend([(first, worst), (worst, last)]),
            Some(_) => is_kept[first + 1..last].fill(false),
            None => {}
        }
    }
    path.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).map(|(point, _)| *point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_relative_and_a_closed_path_ends_where_it_began() {
        let path = |points: &[(f64, f64)]| points.iter().map(|(x, y)| Point::new(*x, *y)).collect::<Vec<_>>();
        let paths = [path(&[(1.0, 1.0), (2.0, 1.001), (3.0, 1.0), (3.5, 1.25)]), path(&[(0.5, 1.0), (0.5, 12.0)])];
        assert_eq!(path_data(&paths, true, 2), "m1 1 2 0 .5.25zm-.5 0 0 11z");
        assert_eq!(path_data(&paths, false, 2), "m1 1 2 0 .5.25m-3-.25 0 11");
    }
}
