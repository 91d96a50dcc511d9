//! Win rates as they are shown. A percentage is rounded from the figure in JSON, so that text and page agree.

use crate::types::Score;

/// A win rate for people. Only a forced result is shown as certain.
pub fn percentage(score: Score) -> String {
    match score {
        _ if score.is_win() => "won".to_owned(),
        _ if score.is_loss() => "lost".to_owned(),
        _ => format!("{}%", (thousandths(score) / 10.0).round().clamp(1.0, 99.0)),
    }
}

/// A win rate for JSON, to three places.
pub fn rounded_rate(score: Score) -> f64 {
    thousandths(score) / 1000.0
}

fn thousandths(score: Score) -> f64 {
    (f64::from(score.win_rate()) * 1000.0).round()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_is_what_a_reader_of_the_json_would_round_to() {
        // Exactly, these are 54.49% and 45.51%.
        let shown = [36, -36, 6000].map(Score::estimate).map(|score| (rounded_rate(score), percentage(score)));
        assert_eq!(shown, [(0.545, "55%".into()), (0.455, "46%".into()), (1.0, "99%".into())]);
    }
}
