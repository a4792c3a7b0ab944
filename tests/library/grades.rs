//! The figures of a review, and the hint's knowledge of the game that it is in.

use std::fs::File;

use blockwise::analysis::{Attempt, Grade, HintReason, Review};
use blockwise::bot::{Agent, Bot, BotKind, Effort};
use blockwise::engine::Rules;
use blockwise::evaluation::{Objective, WeightsSource};
use blockwise::formats::journal::read_game;
use blockwise::game::{Game, GameConfig, GameState, Habit, Mode};
use blockwise::search::Observation;
use blockwise::simulation::{GradeCalibration, LossSample, measure_losses, review_bot_games};
use itertools::{Itertools, iproduct};

use crate::fixtures::*;

/// The safest-looking plan clears no line, and another plan with no risk in the next tray does.
const FREE_COMBO_POSITION: &str =
    "......../..xxx.../..xxx.../......../...xxx../x..xxx../x......./xx...... x/x/x/x x/x/x/x/x xxx/x../x.. combo=10";

fn review_game_file(name: &str) -> Review {
    let file = File::open(format!("{}/tests/data/games/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let Game::Solo(game) = read_game(file).unwrap() else { panic!("{name} is not a solo game") };
    let mut review = Review::new(*game);
    review.evaluate_remaining_trays(&WeightsSource::default(), || ());
    review
}

#[test]
fn risk_that_cannot_occur_is_not_charged() {
    let versus = review_game_file("versus-last-tray.game");
    let last = versus.evaluation(versus.tray_count() - 1).unwrap();
    assert_eq!((last.survival_loss, last.risk), (0.0, 0.0));

    let guaranteed = review_game_file("full-guarantee.game");
    let completed = guaranteed.iter_evaluations().filter(|(_, evaluation)| evaluation.risk < 1.0).collect_vec();
    assert!(!completed.is_empty() && completed.iter().all(|(_, evaluation)| evaluation.survival_loss == 0.0));

    // The five trays after each of the first five are guaranteed.
    let opening = &review_bot_games(&BotKind::Greedy.into(), Rules::classic(), &[1])[0];
    let losses = opening.iter_evaluations().map(|(_, evaluation)| evaluation.survival_loss).collect_vec();
    assert!(losses[..5] == [0.0; 5] && losses[5..].iter().any(|&loss| loss > 0.0), "{losses:?}");
}

#[test]
fn game_without_moves_has_no_accuracy() {
    let start = Some(parse_position(&format!("{CHECKERBOARD} xx xx xx")));
    let mut review = Review::new(simulate_game_with_config(
        BotKind::Greedy,
        GameConfig { start, ..GameConfig::new(Mode::default(), 1) },
        0,
    ));
    review.evaluate_remaining_trays(&WeightsSource::default(), || ());
    assert_eq!((review.tray_count(), review.compute_accuracy()), (0, None));
}

#[test]
fn stated_losses_agree_with_playouts() {
    let reviews = review_bot_games(&BotKind::Greedy.into(), Rules::blind(), &(1..=12).collect_vec());
    let master = Bot { effort: Effort::Fast, ..Bot::default() };
    let samples = reviews.iter().flat_map(|review| measure_losses(review, &master));
    let pooled = GradeCalibration::from_samples(samples.map(|sample| LossSample { grade: Grade::Best, ..sample }))[0];
    assert!(pooled.stated_loss > 0.01 && (pooled.stated_loss / pooled.measured_loss - 1.0).abs() < 0.25, "{pooled:?}");
}

#[test]
fn following_a_hint_is_never_a_mistake() {
    let review = Review::new(simulate_game(BotKind::Greedy, 2, 3000));
    for (tray_index, objective) in iproduct!((0..review.tray_count()).tail(5), [Objective::Score, Objective::Survive]) {
        let mut puzzle = review.build_attempt(tray_index).unwrap().puzzle;
        puzzle.position.combo = 300;
        let bot = Bot { objective, effort: Effort::Deep, ..Bot::default() };
        let moves = bot.select_plan(&puzzle.to_observation(), &puzzle.config.rules).moves.to_vec();
        let evaluation = Attempt { puzzle, moves }.evaluate_attempt(&bot.weights);
        assert!(evaluation.is_acceptable(), "{evaluation:?}");
    }
}

#[test]
fn dropped_combo_is_graded_with_its_points_and_reason() {
    let mut attempt = Review::new(simulate_game(BotKind::Greedy, 1, 3)).build_attempt(0).unwrap();
    attempt.puzzle.position = parse_position(&format!("xxxxxxx.{} x combo=40", "/........".repeat(6) + "/x......."));
    attempt.moves = Vec::from_iter(attempt.puzzle.position.iter_legal_moves().last());
    let evaluation = attempt.evaluate_attempt(&WeightsSource::default());
    assert_eq!((evaluation.grade(), evaluation.points_lost, evaluation.dropped_combo), (Grade::Mistake, 410, 40));
    assert!(matches!(evaluation.reasons[0], HintReason::KeepsCombo(_)));
    assert_eq!((evaluation.classify_habit(), evaluation.survival_loss), (Some(Habit::DroppedCombo), 0.0));
}

#[test]
fn survival_keeps_a_combo_that_costs_no_safety() {
    for effort in [Effort::Fast, Effort::Standard, Effort::Deep] {
        let bot = Bot { objective: Objective::Survive, effort, ..Bot::default() };
        assert!(
            bot.select_plan(&parse_position(FREE_COMBO_POSITION).into(), Rules::classic()).line_count > 0,
            "{effort}"
        );
    }
}

#[test]
fn hint_for_the_last_tray_takes_the_most_points() {
    fn find_max_points(state: GameState) -> Option<u64> {
        if state.is_tray_empty() {
            return Some(state.score_state.score);
        }
        state.to_position().iter_legal_moves().filter_map(|step| find_max_points(state.apply_moves(&[step]).0)).max()
    }
    let game = simulate_game(BotKind::Planner, 3, 60);
    let bot = Bot { objective: Objective::Score, effort: Effort::Deep, ..Bot::default() };
    for state in game.player_log().iter_states_from(0).step_by(3).skip(4).filter(|state| !state.is_tray_empty()) {
        let observation: Observation = state.to_observation().with_tray_limit(Some(state.tray_count));
        let end = state.apply_moves(&bot.select_plan(&observation, Rules::classic()).moves).0;
        assert_eq!(Some(end.score_state.score), find_max_points(state), "{}", observation.position);
    }
}
