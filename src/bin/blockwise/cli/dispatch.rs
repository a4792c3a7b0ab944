//! Applies the global flags and runs the selected command.

use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use super::args::{Cli, Command};
use super::options::load_weights;
use super::printing::print_diagnostic;
use super::{bench, companion, completions, config, lab, man, play, replay, review, sim, solve, stats, train};

pub fn run_command_line(output: &mut dyn Write) -> Result<()> {
    let Cli { command, weights_file, thread_count } = Cli::parse();
    let weights_file = weights_file.as_deref();
    let weights = weights_file.map(load_weights).transpose()?.unwrap_or_default();
    if weights_file.is_some() && !command.as_ref().is_none_or(uses_weights) {
        print_diagnostic("warning: --weights has no effect, because this command does not run master");
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count.map_or_default(usize::from));
    if matches!(command, Some(Command::Solve(_))) {
        // This saves waking another thread for each batch.
        pool.use_current_thread().build_global()?;
    } else if thread_count.is_some() {
        // The main thread stays outside the pool: it runs a screen's event loop and would never take a job.
        pool.build_global()?;
    }
    match command {
        None => play::run_default(weights, output),
        Some(Command::Play(args)) => play::run_play(args, weights, output),
        Some(Command::Companion(args)) => companion::run_companion(args, weights, output),
        Some(Command::Watch(args)) => play::run_watch(args, weights, output),
        Some(Command::Solve(args)) => solve::run_solve(&args, weights, output),
        Some(Command::Sim(args)) => sim::run_sim(&args, weights, weights_file, output),
        Some(Command::Lab(args)) => lab::run_lab(&args, &weights, output),
        Some(Command::Review(args)) => review::run_review(&args, &weights, output),
        Some(Command::Replay(args)) => replay::run_replay(&args, weights, weights_file, output),
        Some(Command::Stats(args)) => stats::run_stats(&args, output),
        Some(Command::Bench(args)) => bench::run_bench(&args, &weights, output),
        Some(Command::Train(args)) => train::run_train(&args, weights, weights_file, output),
        Some(Command::Config) => config::run_config(output),
        Some(Command::Completions { shell }) => completions::run_completions(shell, Cli::command(), output),
        Some(Command::Man) => man::run_man(Cli::command(), output),
    }
}

fn uses_weights(command: &Command) -> bool {
    match command {
        Command::Solve(args) => args.uses_weights(),
        Command::Sim(args) => args.uses_weights(),
        Command::Lab(args) => args.uses_weights(),
        Command::Replay(args) => args.opens_screen(),
        Command::Play(_)
        | Command::Companion(_)
        | Command::Watch(_)
        | Command::Review(_)
        | Command::Bench(_)
        | Command::Train(_) => true,
        Command::Stats(_) | Command::Config | Command::Completions { .. } | Command::Man => false,
    }
}
