//! The built-in stages and lessons, and the bots that play them.

use blockwise::adventure::{
    ADVENTURE_COURSE, CHAPTER_LENGTH, StageBot, TUTORIAL_COURSE, list_chapters, measure_win_rate,
};
use blockwise::bot::BotKind;
use blockwise::game::GameConfig;
use blockwise::game::stage::Goal;
use itertools::Itertools;
use rayon::prelude::*;

fn measure_rates(stages: &[GameConfig], bot: BotKind, seed_count: u64) -> Vec<f64> {
    let seeds = (1..=seed_count).collect_vec();
    stages.iter().map(|config| measure_win_rate(config, &bot.into(), &seeds).unwrap().rate).collect()
}

#[test]
fn master_wins_every_stage_on_its_own_seed_in_par() {
    let stages = ADVENTURE_COURSE.iter_stages().collect_vec();
    assert_eq!(stages.len(), list_chapters().len() * CHAPTER_LENGTH as usize);
    stages.par_iter().for_each(|config| {
        let (stage, end) = (config.stage.as_ref().unwrap(), StageBot::from(BotKind::Master).play_stage(config));
        let move_count = end.has_won_stage().then_some(end.move_count);
        assert!(
            move_count.is_some() && move_count == stage.par,
            "{}: {move_count:?}; calibrate the stages",
            stage.name
        );
    });
}

#[test]
fn master_wins_every_lesson_within_its_scripted_trays() {
    for config in TUTORIAL_COURSE.iter_stages() {
        let (stage, end) = (config.stage.as_ref().unwrap(), StageBot::from(BotKind::Master).play_stage(&config));
        assert!(end.has_won_stage() && end.tray_count as usize == stage.scripted_trays.len(), "{}", stage.name);
    }
}

#[test]
fn greedy_wins_less_in_each_chapter_and_planner_still_wins_in_the_last() {
    let stages = ADVENTURE_COURSE.iter_stages().collect_vec();
    let compute_mean = |rates: &[f64]| rates.iter().sum::<f64>() / rates.len() as f64;
    let greedy = measure_rates(&stages, BotKind::Greedy, 40).chunks(10).map(compute_mean).collect_vec();
    assert!(greedy[0] >= 0.85 && greedy[5] < 0.3 && greedy.is_sorted_by(|first, second| first > second), "{greedy:?}");
    assert!(compute_mean(&measure_rates(&stages[50..], BotKind::Planner, 10)) > 1.0 / 3.0);
}

#[test]
fn each_mechanic_first_appears_at_the_start_of_its_chapter() {
    let stages = ADVENTURE_COURSE.iter_stages().map(|config| config.stage.unwrap()).collect_vec();
    let first_indices = [
        stages.iter().position(|stage| matches!(stage.goal, Goal::Gems(_))),
        stages.iter().position(|stage| stage.move_limit.is_some()),
        stages.iter().position(|stage| stage.gem_percent > 0),
        stages.iter().position(|stage| matches!(stage.goal, Goal::Combo(_))),
        stages.iter().position(|stage| !stage.layout.ice.is_empty()),
        stages.iter().position(|stage| stage.goal == Goal::EmptyBoard),
    ];
    assert_eq!(first_indices, [0, 10, 20, 30, 40, 50].map(Some));
    assert!(stages.iter().map(|stage| stage.layout.board).all_unique());
    assert!(ADVENTURE_COURSE.iter_stages().map(|config| config.seed).all_unique());
}

#[test]
fn win_rate_has_a_wilson_interval() {
    let (lesson, bot) = (TUTORIAL_COURSE.load_stage(1).unwrap(), StageBot::from(BotKind::Random));
    let rate = measure_win_rate(&lesson, &bot, &(0..20).collect_vec()).unwrap();
    assert_eq!((rate.rate, rate.ci95.map(|bound| (1000.0 * bound).round())), (1.0, [839.0, 1000.0]));
    assert_eq!(measure_win_rate(&lesson, &bot, &[]), None);
}
