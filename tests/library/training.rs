//! Self-play training.

use blockwise::Rules;
use blockwise::engine::Bitboard;
use blockwise::evaluation::Objective;
use blockwise::training::Trainer;

use crate::fixtures::*;

#[test]
fn training_from_random_weights_learns_risk_of_crowded_board() {
    let mut trainer = Trainer::new(Objective::Survive, Rules::blind().clone(), None, 1);
    // A `progress` that is NaN or negative counts as 0.
    let metrics = [f32::NAN, -1.0, 0.4, 0.4, 0.4, 0.4].map(|progress| trainer.run_iteration(progress));
    assert!(metrics[5].moves_per_loss() > metrics[0].moves_per_loss());
    let estimates = trainer.network().evaluate_boards(&[Bitboard::EMPTY, parse_board(CHECKERBOARD)]);
    assert!(estimates[1].total_risk() > 3.0 * estimates[0].total_risk(), "{estimates:?}");
}
