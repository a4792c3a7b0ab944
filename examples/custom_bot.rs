//! Runs a custom agent and the built-in `greedy` bot on the same seeds, and prints their mean results.
//!
//!     cargo run --no-default-features --example custom_bot

use std::error::Error;

use blockwise::bot::{Bot, BotKind};
use blockwise::search::{Observation, Plan};
use blockwise::simulation::SimulationSummary;
use blockwise::{Agent, Rules, Simulator};

/// Plays the move that leaves the empty cells with the shortest perimeter.
struct MinPerimeterAgent;

impl Agent for MinPerimeterAgent {
    fn select_plan(&self, observation: &Observation, _rules: &Rules) -> Plan {
        let empty_plan = Plan::from_board(observation.position.board);
        let plans = observation.position.iter_legal_moves().filter_map(|placement| {
            let mut plan = empty_plan.clone();
            plan.push_move(placement).ok().map(|()| plan)
        });
        plans.min_by_key(|plan| (!plan.board).compute_perimeter()).unwrap_or(empty_plan)
    }
}

fn print_results(name: &str, agent: &(impl Agent + Sync)) -> Result<(), Box<dyn Error>> {
    let games = Simulator::new(Rules::classic()).play_games(agent, 1..=200)?;
    let summary = SimulationSummary::from_games(&games).ok_or("no game was played")?;
    println!("{name}: {:.1} moves, {:.0} points", summary.move_count.mean, summary.score.mean);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    print_results("custom", &MinPerimeterAgent)?;
    print_results("greedy", &Bot::from(BotKind::Greedy))
}
