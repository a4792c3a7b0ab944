//! The commands and the global flags. The doc comments are the help text.

use std::path::PathBuf;

use clap::{Parser, Subcommand, value_parser};

use super::{bench, companion, lab, play, replay, review, sim, solve, stats, train};

const EXAMPLES: &str = "\
Examples:
  blockwise                               resume your game, or start one
  blockwise play --mode versus --level planner
  blockwise play --mode adventure
  blockwise watch --goal score
  blockwise solve 'xxxxxx../......../......../......../......../......../......../........ xx xx/xx'
  blockwise sim --bot planner --rules blind --games 1000
  blockwise lab --supply v5,v7 --revives 2
  blockwise review

BLOCKWISE_HOME=DIR keeps the config and everything stored under DIR.
Exit status: 0 done, 2 bad input or usage, 1 anything else.";

/// A block puzzle for the terminal, with hints, a coach and a very strong bot.
#[derive(Parser)]
#[command(name = "blockwise", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Weights for master, made by `blockwise train`
    #[arg(long = "weights", global = true, value_name = "FILE")]
    pub weights_file: Option<PathBuf>,
    /// The most threads to compute on [default: one for each core]
    #[arg(long = "threads", global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub thread_count: Option<u16>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Play a chosen mode, seed or position; other runs stay saved
    Play(play::PlayArgs),
    /// Solve a screenshot of the phone game, and follow it tray after tray
    Companion(companion::CompanionArgs),
    /// Watch a bot play
    Watch(play::WatchArgs),
    /// Find the best order and places for any position
    Solve(solve::SolveArgs),
    /// Measure a bot over seeded games
    Sim(sim::SimArgs),
    /// Judge supply rules, and run the other bot studies
    Lab(lab::LabArgs),
    /// Say why a game was lost, and grade each tray
    Review(review::ReviewArgs),
    /// Step through a game, or export it
    Replay(replay::ReplayArgs),
    /// Show your records and trends
    Stats(stats::StatsArgs),
    /// Print speeds, and a signature that changes whenever play does
    Bench(bench::BenchArgs),
    /// Learn master's weights by self-play
    Train(train::TrainArgs),
    /// Print where files live, and the default config
    Config,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}
