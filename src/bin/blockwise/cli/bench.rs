//! `blockwise bench`: times each component on one thread, and hashes every result into a signature.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use blockwise::bot::{Bot, BotKind, Effort, Opponent, SeatControllers, SharedStrategy};
use blockwise::engine::{Bitboard, StableRng, TRAY_SIZE};
use blockwise::evaluation::{Objective, WeightsSource};
use blockwise::formats::PositionReader;
use blockwise::formats::report::{BenchmarkReport, Timing};
use blockwise::game::mode::{ModeOptions, SHARED};
use blockwise::game::{Difficulty, Game, GameConfig, GameHeader, GameState, Mode, PlayerKind, deal_tray};
use blockwise::search::{NextTrayContext, Observation, find_best_plan};
use blockwise::statistics::SummaryStatistics;
use blockwise::{Agent, Position, Rules, Simulator, detect_instruction_set};
use indicatif::{ProgressBar, ProgressFinish};
use itertools::{Itertools, iproduct};
use jiff::Timestamp;

use super::error::UsageError;
use super::printing::print_json;
use super::table::{Format, print_table};
use crate::files::open_for_streaming;
use crate::tui::benchmark::ScreenBenchmark;

const POSITION_COUNT: usize = 2000;
/// The deep search is timed on one in this many positions.
const DEEP_SEARCH_STRIDE: usize = 16;
const DEAL_COUNT: usize = 200;
const KEY_COUNT: usize = 600;
const FRAME_COUNT: usize = 600;
const STEP_LOOP_COUNT: usize = 150;

#[derive(clap::Args)]
pub struct BenchArgs {
    /// Time the search on the first 2,000 of these positions [default: positions from seeded games]
    #[arg(long, value_name = "F")]
    file: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Benchmark {
    progress: ProgressBar,
    timings: Vec<Timing>,
    signature: crc32fast::Hasher,
}

impl Benchmark {
    fn time_calls<T, R: Hash>(
        &mut self,
        name: &str,
        inputs: impl IntoIterator<Item = T>,
        mut call: impl FnMut(T) -> R,
    ) {
        self.progress.set_message(format!("timing {name}"));
        let micros = inputs.into_iter().map(|input| {
            let start_time = Instant::now();
            let result = call(input);
            let duration = start_time.elapsed();
            result.hash(&mut self.signature);
            1e6 * duration.as_secs_f64()
        });
        self.timings.extend(SummaryStatistics::from_sample(micros).map(|micros| Timing { name: name.into(), micros }));
    }

    fn into_report(self, step_bytes: Option<SummaryStatistics>) -> BenchmarkReport {
        let signature = format!("{:08x}", self.signature.finish());
        BenchmarkReport { instruction_set: detect_instruction_set(), signature, timings: self.timings, step_bytes }
    }
}

pub fn run_bench(args: &BenchArgs, weights: &WeightsSource, output: &mut dyn Write) -> Result<()> {
    let positions = match &args.file {
        Some(path) => read_positions(path)?,
        None => {
            let states = collect_dealt_states(Rules::blind(), BotKind::Planner, POSITION_COUNT)?;
            states.iter().map(GameState::to_position).collect()
        }
    };
    let observations = positions.iter().cloned().map(Observation::from).collect_vec();
    let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let mut benchmark = Benchmark { progress, timings: vec![], signature: crc32fast::Hasher::new() };
    time_search(&mut benchmark, &positions);
    time_master(&mut benchmark, &observations, weights);
    time_opponents(&mut benchmark, &observations, weights);
    time_shared_board(&mut benchmark)?;
    time_dealers(&mut benchmark)?;
    time_screen(&mut benchmark)?;
    let step_sizes = ScreenBenchmark::new(80, 24)?.measure_step_sizes(STEP_LOOP_COUNT)?;

    let report = benchmark.into_report(SummaryStatistics::from_sample(step_sizes.into_iter().map(|size| size as f64)));
    if args.json {
        return Ok(print_json(output, &report)?);
    }
    let rows = report.timings.iter().map(|Timing { name, micros }| {
        let [mean, p99] = [micros.mean, micros.p99].map(|value| format!("{value:>9.1}"));
        vec![("one thread", name.clone()), ("  mean µs", mean), ("   p99 µs", p99)]
    });
    print_table(&rows.collect_vec(), &report, Format::Text, output)?;
    if let Some(SummaryStatistics { mean, p99, .. }) = report.step_bytes {
        writeln!(output, "\nbytes for one step of a piece, 80x24: mean {mean:.0}, p99 {p99:.0}")?;
    }
    Ok(writeln!(output, "\ninstructions: {}\nsignature: {}", report.instruction_set, report.signature)?)
}

/// Only the first two sizes contribute to the signature.
fn time_screen(benchmark: &mut Benchmark) -> Result<()> {
    for (width, height) in [(80, 24), (200, 60)] {
        let mut screen = ScreenBenchmark::new(width, height)?;
        benchmark.time_calls(&format!("key to frame, {width}x{height}"), 0..KEY_COUNT, |_| screen.process_next_key());
    }
    let mut screen = ScreenBenchmark::new(240, 70)?;
    benchmark.time_calls("key to frame, 240x70", 0..KEY_COUNT, |_| _ = screen.process_next_key());
    for (width, height) in [(80, 24), (240, 70)] {
        let screen = RefCell::new(ScreenBenchmark::new(width, height)?);
        screen.borrow_mut().press_key("p")?;
        // The iterator runs the bot's jobs between the timed calls.
        let frames = (0..FRAME_COUNT).map(|_| screen.borrow_mut().run_pending_jobs());
        let name = format!("autoplay frame, {width}x{height}");
        benchmark.time_calls(&name, frames, |_| _ = screen.borrow_mut().process_next_tick());
    }
    Ok(())
}

fn read_positions(path: &Path) -> Result<Vec<Position>> {
    let positions = PositionReader::new(open_for_streaming(path)?).take(POSITION_COUNT);
    let positions = positions.collect::<Result<Vec<_>, _>>().with_context(|| path.display().to_string())?;
    match positions.iter().map(|position| position.pieces().len()).max() {
        Some(piece_count) if piece_count > TRAY_SIZE => bail!(UsageError::TooManyPieces(piece_count)),
        _ => Ok(positions),
    }
}

/// Returns the state after each of the first `state_count` deals of the games from seed 1.
fn collect_dealt_states(rules: &Rules, bot: BotKind, state_count: usize) -> Result<Vec<GameState>> {
    let simulator = Simulator { move_limit: 300, ..Simulator::new(rules) };
    let (mut states, mut seed) = (vec![], 0);
    while states.len() < state_count {
        seed += 1;
        simulator.trace_game(&Bot::from(bot), seed, |step| states.extend(step.deal.map(|_| *step.state)))?;
    }
    states.truncate(state_count);
    Ok(states)
}

fn time_search(benchmark: &mut Benchmark, positions: &[Position]) {
    let mut rng = StableRng::new(1, 0);
    let (mut empty_positions, mut crowded_positions) = (positions.to_vec(), positions.to_vec());
    empty_positions.iter_mut().for_each(|position| position.board = Bitboard::EMPTY);
    for position in &mut crowded_positions {
        position.board = (position.board | Bitboard(rng.next_u64() & rng.next_u64())).clear_lines().0;
    }
    for (name, positions) in [
        ("planner", positions),
        ("planner, empty boards", &empty_positions),
        ("planner, crowded boards", &crowded_positions),
    ] {
        benchmark.time_calls(name, positions, |position| find_best_plan(position).moves);
    }
    for rules in [Rules::classic(), Rules::blind()] {
        benchmark.time_calls(&format!("risk, {}", rules.name), positions, |position| {
            NextTrayContext::STEADY_STATE.compute_risk(rules, position.board).to_bits()
        });
    }
}

fn time_master(benchmark: &mut Benchmark, observations: &[Observation], weights: &WeightsSource) {
    // Decodes the embedded weights outside the measurement.
    weights.weights();
    let efforts = [("", Effort::Standard, 1), (", as a hint", Effort::Deep, DEEP_SEARCH_STRIDE)];
    for ((label, effort, stride), objective) in iproduct!(efforts, [Objective::Survive, Objective::Score]) {
        let bot = Bot { kind: BotKind::Master, objective, effort, weights: weights.clone() };
        let sample = observations.iter().step_by(stride);
        benchmark.time_calls(&format!("master to {objective}{label}"), sample, |observation| {
            bot.select_plan(observation, Rules::blind()).moves
        });
    }
}

fn time_opponents(benchmark: &mut Benchmark, observations: &[Observation], weights: &WeightsSource) {
    for difficulty in [Difficulty::Rookie, Difficulty::Greedy] {
        let opponent = Opponent { difficulty, weights: weights.clone() };
        benchmark.time_calls(&difficulty.to_string(), observations, |observation| {
            opponent.select_plan(observation, Rules::classic()).moves
        });
    }
}

fn time_shared_board(benchmark: &mut Benchmark) -> Result<()> {
    let mode = Mode::new(&SHARED, ModeOptions { bot_count: Some(5), ..ModeOptions::default() })?;
    let header = GameHeader::new(GameConfig::new(mode, 1), PlayerKind::Bot, Timestamp::UNIX_EPOCH);
    let Game::Shared(mut game) = Game::new(header)? else { bail!("mode `shared` has no shared board") };
    let mut controllers = SeatControllers::new(game.state(), |_| Some(SharedStrategy::OwnerAware));
    benchmark.time_calls("tick of six bots", 0..game.count_remaining_ticks(), |_| {
        controllers.play_tick(&mut game, None);
        game.state().board().to_bitboard()
    });
    Ok(())
}

fn time_dealers(benchmark: &mut Benchmark) -> Result<()> {
    for supply in ["v7", "nemesis", "nemesis-preview"] {
        let rules = Rules::classic().with_supply(supply.parse()?);
        let states = collect_dealt_states(&rules, BotKind::Greedy, DEAL_COUNT)?;
        benchmark.time_calls(&format!("deal, {supply}"), &states, |state| deal_tray(&rules, 1, state).deal.shapes);
    }
    Ok(())
}
