//! Modes, configurations and the game status.

use blockwise::bot::{SeatControllers, SharedStrategy};
use blockwise::engine::{Bitboard, Shape};
use blockwise::game::mode::{CLASSIC, DAILY, ModeError, ModeOptions, NEMESIS, SHARED, VERSUS, find_mode};
use blockwise::game::{ConfigError, Difficulty, Game, GameConfig, GameStatus, GameSummary, Mode};
use blockwise::{Position, Rules};
use jiff::Timestamp;
use jiff::civil::date;
use jiff::tz::Offset;

use crate::fixtures::*;

#[test]
fn daily_seed_is_utc_date() {
    let compute_seed = |time: &str| {
        let today = Offset::UTC.to_datetime(time.parse::<Timestamp>().unwrap()).date();
        GameConfig::new(Mode::new(&DAILY, ModeOptions { today, ..Default::default() }).unwrap(), 5).seed
    };
    assert_eq!(["2027-03-09T23:59:59Z", "2027-03-09T20:00:00-05:00"].map(compute_seed), [20270309, 20270310]);
}

#[test]
fn modes_round_trip_through_json() {
    let options = ModeOptions { today: date(2027, 3, 9), ..Default::default() };
    for (definition, options, json) in [
        (&CLASSIC, options, r#""classic""#),
        (&NEMESIS, options, r#""nemesis""#),
        (&DAILY, options, r#"{"daily":"2027-03-09"}"#),
        (
            &VERSUS,
            ModeOptions { difficulty: Some(Difficulty::Nightmare), ..options },
            r#"{"versus":{"level":"nightmare","trays":20}}"#,
        ),
        (&SHARED, ModeOptions { bot_count: Some(5), ..options }, r#"{"shared":{"bots":5,"ticks":200}}"#),
    ] {
        let mode = Mode::new(definition, options).unwrap();
        assert_eq!(serde_json::to_string(&mode).unwrap(), json);
        assert_eq!(serde_json::from_str::<Mode>(json).unwrap(), mode);
    }
}

#[test]
fn invalid_mode_json_reports_cause() {
    for (json, expected_message) in [
        (r#""chess""#, "unknown mode \"chess\""),
        (r#""versus""#, "invalid parameters for mode `versus`"),
        (r#"{"classic":"2027-03-09"}"#, "invalid parameters for mode `classic`"),
        (r#"{"versus":{"level":"expert","trays":20}}"#, "invalid mode parameters"),
        (r#"{"shared":{"bots":255,"ticks":200}}"#, "must be in 1..=5, got 255"),
        (r#"{"shared":{"bots":2,"ticks":10001}}"#, "at most 10000, got 10001"),
        (r#"{"daily":"2027-03-09","classic":null}"#, "invalid length 2, expected one mode"),
        (r#"{"daily":"2027-03-09","daily":"2027-03-10"}"#, "invalid length 2, expected one mode"),
        ("{}", "expected one mode"),
    ] {
        let error = serde_json::from_str::<Mode>(json).unwrap_err().to_string();
        assert!(error.contains(expected_message), "{json}: {error}");
    }
}

#[test]
fn inapplicable_or_out_of_range_options_are_errors() {
    let difficulty_options = ModeOptions { difficulty: Some(Difficulty::Rookie), ..Default::default() };
    let make_bot_options = |bot_count| ModeOptions { bot_count: Some(bot_count), ..Default::default() };
    for (definition, options, expected) in [
        (&CLASSIC, difficulty_options, ModeError::UnusedDifficulty("classic")),
        (&SHARED, difficulty_options, ModeError::UnusedDifficulty("shared")),
        (&VERSUS, make_bot_options(2), ModeError::UnusedBotCount("versus")),
        (&SHARED, make_bot_options(0), ModeError::InvalidBotCount(0)),
        (&SHARED, make_bot_options(6), ModeError::InvalidBotCount(6)),
    ] {
        assert_eq!(Mode::new(definition, options), Err(expected));
    }
    assert_eq!((find_mode("Daily"), find_mode("go")), (Ok(&DAILY), Err(ModeError::UnknownMode("go".into()))));
}

#[test]
fn unplayable_config_is_rejected() {
    let [classic, shared] =
        [&CLASSIC, &SHARED].map(|definition| GameConfig::new(Mode::new(definition, Default::default()).unwrap(), 1));
    let set_start = |config: &GameConfig, start| GameConfig { start: Some(start), ..config.clone() };
    for (config, expected) in [
        (
            set_start(&classic, Position::new(Bitboard::EMPTY, [Shape::SINGLE; 4]).unwrap()),
            ConfigError::TooManyPieces(4),
        ),
        (set_start(&classic, Position::new(Bitboard::FULL, []).unwrap()), ConfigError::InvalidStartPosition),
        (set_start(&classic, Position::default().with_combo(u32::MAX, false)), ConfigError::InvalidStartPosition),
        (set_start(&shared, Position::default()), ConfigError::SharedStartPosition),
        (GameConfig { rules: Rules::classic().clone(), ..shared.clone() }, ConfigError::RevivesNotAllowed("shared")),
    ] {
        assert_eq!(Game::new(make_header(config)), Err(expected));
    }
}

fn play_events(config: GameConfig, events: &[&str]) -> Game {
    let mut game = Game::new(make_header(config)).unwrap();
    events.iter().for_each(|event| game.apply_event(event.parse().unwrap()).unwrap());
    game
}

#[test]
fn classic_game_is_lost_when_no_move_or_revive_remains() {
    let start = Some(parse_position(&format!("{CHECKERBOARD} xx")));
    let config = GameConfig { start, ..GameConfig::new(Mode::default(), 1) };
    assert_eq!(play_events(config.clone(), &[]).status(), GameStatus::InProgress);
    assert_eq!(play_events(config.clone(), &["end"]).status(), GameStatus::Lost);
    let game = play_events(GameConfig { rules: Rules::blind().clone(), ..config }, &[]);
    assert_eq!((game.status(), GameSummary::from_game(&game).is_won), (GameStatus::Lost, None));
}

#[test]
fn versus_status_compares_scores_after_both_sides_finish() {
    let config = GameConfig::new(serde_json::from_str(r#"{"versus":{"level":"rookie","trays":1}}"#).unwrap(), 1);
    for (opponent_deal, expected) in [
        ("rival deal x x x", GameStatus::Won),
        ("rival deal x x xx", GameStatus::Drawn),
        ("rival deal x x xxx", GameStatus::Lost),
    ] {
        let events = ["deal x x xx", "1 a1", "2 a2", "3 a3", opponent_deal, "rival 1 a1", "rival 2 a2", "rival 3 a3"];
        assert_eq!(play_events(config.clone(), &events[..7]).status(), GameStatus::InProgress);
        let game = play_events(config.clone(), &events);
        assert_eq!(
            (game.status(), GameSummary::from_game(&game).is_won),
            (expected, Some(expected == GameStatus::Won))
        );
    }
}

#[test]
fn shared_status_compares_scores_at_tick_limit() {
    for (idle_seat, expected) in [(1, GameStatus::Won), (0, GameStatus::Lost)] {
        let (mut game, _) = create_shared_game(1, 1);
        let select_strategy = |seat| (seat != idle_seat).then_some(SharedStrategy::OwnerAware);
        let mut controllers = SeatControllers::new(game.state(), select_strategy);
        for _ in 0..200 {
            assert_eq!(game.status(), GameStatus::InProgress);
            controllers.play_tick(&mut game, None);
        }
        assert_eq!(game.status(), expected);
    }
    assert_eq!(
        play_events((*create_shared_game(1, 1).0.header().config).clone(), &["tick 200"]).status(),
        GameStatus::Drawn
    );
}
