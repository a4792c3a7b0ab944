//! Loss analysis, grading and player statistics.

use blockwise::analysis::{Grade, LossAnalysis, PlayerStatistics, Review};
use blockwise::bot::{Bot, BotKind};
use blockwise::engine::Rules;
use blockwise::evaluation::{Objective, WeightsSource};
use blockwise::game::{GameConfig, GameSummary, Habit, Mode, PlayerKind};
use blockwise::search::NextTrayContext;
use blockwise::simulation::{TARGET_GAME_LENGTH, review_bot_games, summarize_accuracy};
use itertools::{Itertools, iproduct};

use crate::fixtures::*;
use crate::reference::is_solvable_brute_force;

#[test]
fn loss_analysis_matches_brute_force() {
    let mut avoidable_flags = vec![];
    for (kind, seed) in iproduct!([BotKind::Random, BotKind::Greedy], 0..40) {
        let game = simulate_game(kind, seed, 3000);
        let log = game.player_log();
        let last_tray_states =
            log.iter_states_from(0).filter(|state| state.tray_count == log.state().tray_count).collect_vec();
        let expected_state = last_tray_states
            .iter()
            .rfind(|state| is_solvable_brute_force(state.board, state.tray.into_iter().flatten()));
        avoidable_flags.push(expected_state.is_some());
        match LossAnalysis::from_log(log).unwrap() {
            LossAnalysis::Avoidable { last_solvable_state: mut state, solution } => {
                assert_eq!(Some(&*state), expected_state);
                solution.iter().for_each(|result| _ = state.apply_action(result.placement.into()).unwrap());
                assert!(state.is_tray_empty());
            }
            LossAnalysis::Unavoidable { risk, critical_move } => {
                let start = last_tray_states[0];
                assert_eq!(expected_state, None);
                assert_eq!(risk, NextTrayContext::STEADY_STATE.compute_risk(&log.config().rules, start.board));
                assert!(critical_move.is_none_or(|critical| {
                    critical.risk_after > critical.risk_before && critical.move_number <= start.move_count
                }));
            }
        }
    }
    assert!(avoidable_flags.contains(&true) && avoidable_flags.contains(&false));
}

#[test]
fn stronger_bots_have_higher_accuracy() {
    let accuracies = [(BotKind::Random, 8), (BotKind::Greedy, 4), (BotKind::Master, 1)].map(|(kind, game_count)| {
        let bot = Bot { kind, objective: Objective::Score, ..Bot::default() };
        summarize_accuracy(&review_bot_games(&bot, Rules::classic(), &(1..=game_count).collect_vec())).unwrap().mean
    });
    assert!(accuracies.is_sorted_by(|lower, higher| lower + 5.0 < *higher), "{accuracies:?}");
}

#[test]
fn avoidable_loss_is_blunder_and_unsolvable_tray_has_no_accuracy() {
    let mut has_case = [false; 2];
    for seed in 0..8 {
        let mut review = Review::new(simulate_game(BotKind::Greedy, seed, 3000));
        review.evaluate_remaining_trays(&WeightsSource::default(), || ());
        assert_eq!(review.tray_count(), review.game().player_log().deals().len());
        let last = review.evaluation(review.tray_count() - 1).unwrap();
        let is_avoidable = matches!(review.loss_analysis(), Some(LossAnalysis::Avoidable { .. }));
        assert_eq!((last.grade() == Grade::Blunder, last.compute_accuracy().is_some()), (is_avoidable, is_avoidable));
        if let Some(LossAnalysis::Avoidable { solution, .. }) = review.loss_analysis() {
            assert!(last.best_moves.ends_with(solution) && last.classify_habit() == Some(Habit::DeadEnd));
        }
        has_case[usize::from(is_avoidable)] = true;
    }
    assert_eq!(has_case, [true; 2]);
}

#[test]
fn grading_conditions_risk_on_preview() {
    let rules = make_rules_with_supply("nemesis-preview");
    let config = GameConfig { rules: rules.clone(), ..GameConfig::new(Mode::default(), 3) };
    let review = Review::new(simulate_game_with_config(BotKind::Planner, config, 42));
    let mut affected_count = 0;
    // Earlier trays are followed by guaranteed ones.
    for tray_index in 9..review.tray_count() {
        let (attempt, tray) = (review.build_attempt(tray_index).unwrap(), review.replay_tray(tray_index).unwrap());
        assert!(attempt.puzzle.preview.is_some() && attempt.puzzle.preview == tray.start.preview());
        let [expected, unconditional] = [attempt.puzzle.preview, None].map(|preview| {
            NextTrayContext { preview, ..NextTrayContext::STEADY_STATE }.compute_risk(&rules, tray.end.board) as f32
        });
        let is_complete = tray.moves.len() == tray.start.to_position().pieces().len();
        assert_eq!(attempt.evaluate_attempt(&WeightsSource::default()).risk, if is_complete { expected } else { 1.0 });
        affected_count += usize::from(is_complete && expected != unconditional);
    }
    assert!(affected_count > 0);
}

fn make_summary(player: PlayerKind, score: u64, is_finished: bool) -> GameSummary {
    let base = GameSummary::from_game(&simulate_game(BotKind::Greedy, 1, 3000).into());
    GameSummary { player, score, is_finished, move_count: 200, move_count_before_revive: 70, ..base }
}

#[test]
fn records_are_separated_by_player_kind() {
    let history = [
        make_summary(PlayerKind::Unassisted, 100, true),
        make_summary(PlayerKind::Unassisted, 150, false),
        make_summary(PlayerKind::Assisted, 900, true),
        make_summary(PlayerKind::Bot, 5000, true),
    ];
    let statistics = PlayerStatistics::from_history(&history);
    let best_scores = [PlayerKind::Unassisted, PlayerKind::Assisted, PlayerKind::Bot]
        .map(|player| statistics.find_best_score(&history[0].category_key, player));
    assert_eq!(best_scores, [150, 900, 0]);
    assert_eq!((statistics.game_count, &statistics.score_trend[..]), (2, &[100][..]));
    assert_eq!((statistics.median_length_before_revive, statistics.median_length), (Some(70.0), Some(200.0)));
    assert!(TARGET_GAME_LENGTH.contains(&70.0) && *TARGET_GAME_LENGTH.end() < 200.0);
}

#[test]
fn continuation_sets_records_but_is_not_counted() {
    let original = GameSummary { is_won: Some(true), ..make_summary(PlayerKind::Unassisted, 100, true) };
    let continuation = GameSummary { score: 300, fork_move_count: Some(199), ..original.clone() };
    let statistics = PlayerStatistics::from_history(&[original, continuation]);
    let record = &statistics.records[0];
    assert_eq!((statistics.game_count, &statistics.score_trend[..]), (1, &[100][..]));
    assert_eq!((record.game_count, record.win_count, record.best_score), (1, Some(1), 300));
}

#[test]
fn costliest_habit_is_found_in_the_last_ten_reviewed_games() {
    let make_reviewed = |regrets: &[(Habit, f32)]| GameSummary {
        accuracy: Some(50.0),
        regret_by_habit: regrets.iter().copied().collect(),
        ..make_summary(PlayerKind::Unassisted, 100, true)
    };
    let mut history = vec![make_reviewed(&[(Habit::NoRoom, 50.0)])];
    history.extend(vec![make_reviewed(&[(Habit::Hole, 0.25), (Habit::DroppedCombo, 0.75)]); 10]);
    history.push(make_summary(PlayerKind::Unassisted, 100, true));
    let record = PlayerStatistics::from_history(&history).costliest_habit.unwrap();
    assert_eq!((record.habit, record.regret_fraction, record.game_count), (Habit::DroppedCombo, 0.75, 10));
    assert_eq!(PlayerStatistics::from_history(&history[11..]).costliest_habit, None);
}
