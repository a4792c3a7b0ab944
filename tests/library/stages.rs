//! The rules of stages: goals, gems, ice, move limits, stars, and their saves.

use std::assert_matches;

use blockwise::adventure::StageBot;
use blockwise::analysis::{Grade, Review};
use blockwise::bot::BotKind;
use blockwise::engine::{Bitboard, Cell};
use blockwise::formats::journal::read_game;
use blockwise::game::stage::StageFile;
use blockwise::game::{ConfigError, Game, GameConfig, GameEvent, GameStatus, IllegalActionError, Mode, SoloGame};
use itertools::Itertools;

use crate::fixtures::*;

/// `top_rows` are followed by empty rows.
fn parse_stage(top_rows: &str, keys: &str) -> GameConfig {
    let board = top_rows.split('/').pad_using(8, |_| "........").join("/");
    toml::from_str::<StageFile>(&format!("name = \"Test\"\nboard = \"{board}\"\n{keys}")).unwrap().config
}

/// Deals whenever the tray is empty, and applies each of `actions`.
fn play_actions(config: &GameConfig, actions: &[&str]) -> SoloGame {
    let mut game = create_solo_game(config.clone());
    for action in actions.iter().map(Some).chain([None]) {
        if let Some(deal) = game.player_log().compute_pending_deal() {
            game.apply_event(GameEvent::Deal(blockwise::game::Side::Player, deal)).unwrap();
        }
        action.inspect(|action| _ = game.apply_event(action.parse().unwrap()).unwrap());
    }
    game
}

#[test]
fn each_goal_is_won_by_the_first_move_that_meets_it() {
    let moves = ["1 g1", "2 g2", "3 g3"];
    for (goal, expected_move_count) in [
        ("{ gems = 3 }", 2),
        ("{ lines = 1 }", 1),
        ("{ score = 34 }", 2),
        ("{ score = 35 }", 3),
        ("{ combo = 2 }", 2),
        ("{ pieces = 1 }", 1),
        ("\"empty_board\"", 3),
    ] {
        let config = parse_stage("x*xx*x../xx*xxx../xxxxxx..", &format!("goal = {goal}\ntrays = [\"xx xx xx\"]"));
        assert_eq!(play_actions(&config, &moves[..expected_move_count - 1]).status(), GameStatus::InProgress, "{goal}");
        let mut game = play_actions(&config, &moves[..expected_move_count]);
        assert_eq!((game.status(), game.player_log().compute_pending_deal()), (GameStatus::Won, None), "{goal}");
        assert!(game.apply_event("3 a8".parse().unwrap()).is_err());
    }
}

#[test]
fn move_limit_loses_unless_the_last_move_wins() {
    let config = parse_stage("xxxxxx..", "goal = { lines = 1 }\nmoves = 2\ntrays = [\"x xx x\"]");
    assert_eq!(play_actions(&config, &["1 a8", "2 g1"]).status(), GameStatus::Won);
    assert_eq!(play_actions(&config, &["1 a8", "2 g2"]).status(), GameStatus::Lost);
    assert_eq!(play_actions(&config, &["1 a8", "2 g2", "undo"]).status(), GameStatus::InProgress);
}

#[test]
fn ice_takes_two_clears_and_holds_its_gem_until_the_second() {
    let config = parse_stage("@222*x..", "goal = { gems = 2 }\ntrays = [\"xx xxxx x\"]");
    let state = *play_actions(&config, &["1 g1"]).player_log().state();
    let stage = state.stage.unwrap();
    assert_eq!((state.board, stage.ice, stage.gems), (Bitboard(0b1111), Bitboard::EMPTY, Bitboard(1)));
    // The bonus for an empty board is not paid while ice remains.
    assert_eq!((stage.measure_progress(&state.score_state), state.score_state.score), (1, 12));
    let game = play_actions(&config, &["1 g1", "2 e1"]);
    assert_eq!((game.status(), game.player_log().state().board), (GameStatus::Won, Bitboard::EMPTY));
}

#[test]
fn gem_of_a_piece_lands_on_the_board_and_is_collected() {
    let config = parse_stage("xxxxx...", "goal = { gems = 2 }\ngem_percent = 100\ntrays = [\"x xx x\"]");
    let stage = play_actions(&config, &["1 f1"]).player_log().state().stage.unwrap();
    assert_eq!(stage.gems, "f1".parse::<Cell>().unwrap().into());
    assert_eq!(play_actions(&config, &["1 f1", "2 g1"]).status(), GameStatus::Won);
}

#[test]
fn revive_leaves_gems_and_ice() {
    let keys = "goal = { gems = 1 }\nrules = \"classic\"\ntrays = [\"xx xx xx\"]";
    let config = parse_stage(&format!("*.2.x.x.{}", &CHECKERBOARD[8..]), keys);
    let state = *play_actions(&config, &["revive"]).player_log().state();
    assert_eq!((state.board & Bitboard::from_row(0), state.has_won_stage()), (Bitboard(0b101), false));
}

#[test]
fn full_guarantee_accounts_for_ice() {
    // A single cell clears the top row, which makes room for a bar only if the row is not ice.
    let config = parse_stage(&format!("2222222./x.x.x.xx{}", &CHECKERBOARD[8..62]), "goal = { pieces = 3 }");
    for seed in 0..100 {
        let end = StageBot::from(BotKind::Planner).play_stage(&GameConfig { seed, ..config.clone() });
        assert!(end.has_won_stage(), "seed {seed}");
    }
}

#[test]
fn stars_divide_the_moves_between_par_and_the_limit() {
    let count_stars = |keys: &str, move_counts: [u32; 5]| {
        let stage = parse_stage("x.......", &format!("goal = {{ lines = 9 }}\n{keys}")).stage.unwrap();
        move_counts.map(|move_count| stage.count_stars(move_count))
    };
    assert_eq!(count_stars("par = 20\nmoves = 28", [5, 22, 23, 24, 25]), [3, 3, 2, 2, 1].map(Some));
    assert_eq!(count_stars("par = 10", [10, 15, 16, 20, 21]), [3, 3, 2, 2, 1].map(Some));
    assert_eq!(count_stars("", [1; 5]), [None; 5]);
}

#[test]
fn stage_round_trips_through_format_2_and_other_games_stay_in_format_1() {
    let config = parse_stage("@2*ocg../bvypx...", "goal = { gems = 9 }\ngem_percent = 100\ntrays = [\"x xxxxx x\"]");
    let game: Game = play_actions(&config, &["1 a8", "2 a7", "3 h8"]).into();
    let text = serialize_game(&game);
    assert!(text.starts_with("blockwise 2\n") && text.contains("deal x xxxxx x gems a1 "), "{text}");
    assert_eq!(read_game(text.as_bytes()).unwrap(), game);
    assert!(serialize_game(&create_solo_game(GameConfig::new(Mode::default(), 1)).into()).starts_with("blockwise 1\n"));
}

#[test]
fn misplaced_gems_and_stages_are_rejected() {
    let classic = GameConfig::new(Mode::default(), 1);
    let stage = parse_stage("x.......", "goal = { gems = 1 }\ngem_percent = 50");
    for (config, deal) in [(&classic, "deal x x x gems a1 - -"), (&stage, "deal x x x gems - h8 -")] {
        let result = create_solo_game(config.clone()).apply_event(deal.parse().unwrap());
        assert_matches!(result, Err(IllegalActionError::MisplacedGem(_)));
    }
    assert_eq!(
        GameConfig { stage: None, ..stage.clone() }.validate_config(),
        Err(ConfigError::MissingStage("adventure"))
    );
    assert_eq!(
        GameConfig { stage: stage.stage, ..classic }.validate_config(),
        Err(ConfigError::UnusedStage("classic"))
    );
}

#[test]
fn review_grades_a_stage_by_its_goal() {
    let config = parse_stage("*xxxxx../xxxxxx..", "goal = { gems = 1 }\nmoves = 1\ntrays = [\"xx x x\"]");
    // Both moves clear a line, and leave equally safe boards.
    for (action, expected) in [("1 g1", Grade::Best), ("1 g2", Grade::Blunder)] {
        let mut review = Review::new(play_actions(&config, &[action]));
        review.evaluate_remaining_trays(&Default::default(), || ());
        assert_eq!(review.evaluation(0).unwrap().grade(), expected);
    }
}
