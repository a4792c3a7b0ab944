//! Positions, games and proptest strategies that several test modules use.

use blockwise::bot::{Bot, BotKind, SeatControllers, SharedStrategy};
use blockwise::engine::{Bitboard, Shape};
use blockwise::formats::journal;
use blockwise::game::mode::{ModeOptions, SHARED};
use blockwise::game::shared::SharedGame;
use blockwise::game::{Deal, Game, GameConfig, GameEvent, GameHeader, GameState, Mode, PlayerKind, SoloGame};
use blockwise::{Position, Rules, Simulator};
use jiff::Timestamp;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const EMPTY: &str = "......../......../......../......../......../......../......../........";
/// No two empty cells are adjacent, so only single cells and diagonals fit.
pub const CHECKERBOARD: &str = "x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x";
pub const CROWDED: &str = "xx.xxx../x.xxxx.x/..x...xx/x....xxx/x...x.x./.x..x.../xxx.x..x/.xx.xx.x";
/// The 1×4 fits only after the single cell has cleared the top row at h1.
pub const CLEAR_REQUIRED_POSITION: &str =
    "xxxxxxx./x.x.x.xx/.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x. x xxxx";
pub const BOT_KINDS: [BotKind; 4] = [BotKind::Random, BotKind::Greedy, BotKind::Planner, BotKind::Master];

pub fn parse_position(text: &str) -> Position {
    text.parse().unwrap()
}

pub fn parse_board(text: &str) -> Bitboard {
    text.parse().unwrap()
}

pub fn parse_shape(text: &str) -> Shape {
    text.parse().unwrap()
}

pub fn make_rules_with_supply(supply_name: &str) -> Rules {
    Rules::classic().with_supply(supply_name.parse().unwrap())
}

pub fn make_header(config: GameConfig) -> GameHeader {
    GameHeader::new(config, PlayerKind::Unassisted, Timestamp::from_second(1_800_000_000).unwrap())
}

pub fn create_solo_game(config: GameConfig) -> SoloGame {
    let Ok(Game::Solo(game)) = Game::new(make_header(config)) else { panic!("expected a valid solo config") };
    *game
}

/// Returns a game with the controllers of an owner-aware bot in every seat.
pub fn create_shared_game(bot_count: u8, seed: u64) -> (SharedGame, SeatControllers) {
    let mode = Mode::new(&SHARED, ModeOptions { bot_count: Some(bot_count), ..Default::default() }).unwrap();
    let Ok(Game::Shared(game)) = Game::new(make_header(GameConfig::new(mode, seed))) else {
        panic!("expected a valid shared config")
    };
    let controllers = SeatControllers::new(game.state(), |_| Some(SharedStrategy::OwnerAware));
    (*game, controllers)
}

/// Plays a classic game with both revives.
pub fn simulate_game(kind: BotKind, seed: u64, move_limit: u32) -> SoloGame {
    simulate_game_with_config(kind, GameConfig::new(Mode::default(), seed), move_limit)
}

pub fn simulate_game_with_config(kind: BotKind, config: GameConfig, move_limit: u32) -> SoloGame {
    let mut game = create_solo_game(config.clone());
    let simulator = Simulator { move_limit, revive_count: config.rules.revive_count, ..Simulator::new(&config.rules) };
    simulator.trace_game(&Bot::from(kind), config.seed, |step| _ = game.apply_event(step.event).unwrap()).unwrap();
    game
}

/// Returns each deal of a game with the state that it was dealt onto.
pub fn collect_deals(simulator: Simulator, kind: BotKind, seed: u64) -> Vec<(GameState, Deal)> {
    let (mut previous_state, mut deals) = (GameState::new(&Position::default(), simulator.revive_count), vec![]);
    let result = simulator.trace_game(&Bot::from(kind), seed, |step| {
        if let GameEvent::Deal(_, deal) = step.event {
            deals.push((previous_state, deal));
        }
        previous_state = *step.state;
    });
    result.map(|_| deals).unwrap()
}

pub fn serialize_game(game: &Game) -> String {
    let mut bytes = vec![];
    journal::write_game(game, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Encodes `text` as little-endian UTF-16 with a byte-order mark.
pub fn encode_utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The seed is fixed, so every run tests the same cases.
pub fn make_proptest_config(case_count: u32) -> ProptestConfig {
    ProptestConfig { cases: case_count, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Generates boards that are 25%, 50% or 75% filled and have no full line.
pub fn generate_board() -> impl Strategy<Value = Bitboard> {
    (any::<[u64; 2]>(), 0..3_usize).prop_map(|([first, second], density_index)| {
        Bitboard([first & second, first, first | second][density_index]).clear_lines().0
    })
}

/// Generates the shapes of the `blind` rules.
pub fn generate_standard_shape() -> impl Strategy<Value = Shape> {
    prop::sample::select(Rules::blind().iter_shapes().collect::<Vec<_>>())
}

/// Generates a shape of the `blind` rules, or arbitrary cells within 5×5.
pub fn generate_shape() -> impl Strategy<Value = Shape> {
    let arbitrary_shape = any::<[u64; 3]>().prop_filter_map("no cells", |[first, second, third]| {
        Shape::from_cells(Bitboard(first & second & third) & Bitboard::from_rectangle(5, 5))
    });
    prop_oneof![3 => generate_standard_shape(), 1 => arbitrary_shape]
}

pub fn generate_position() -> impl Strategy<Value = Position> {
    (generate_board(), prop::collection::vec(generate_shape(), 1..=3))
        .prop_map(|(board, shapes)| Position::new(board, shapes).unwrap())
}
