//! Solves the position in the arguments, or a sample position, and prints the best plan.
//!
//!     cargo run --no-default-features --example solve_position

use std::error::Error;

use blockwise::formats::parse_single_position;
use blockwise::{Rules, Solver};

const SAMPLE_POSITION: &str =
    "xxxxxx../x......./x..xx.../x..xx.../......../......../.....xxx/xx...xxx xx xx/xx x./x./xx";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = std::env::args().skip(1).collect::<Vec<_>>().join(" ");
    let position = parse_single_position(if arguments.is_empty() { SAMPLE_POSITION } else { &arguments })?;

    let solver = Solver::new(Rules::classic());
    let plan = &solver.solve_position(&position)?.plans[0];
    for result in &plan.moves {
        println!("{} at {}: {} points", result.placement.shape, result.placement.origin, result.points);
    }
    println!("risk of the next tray: {:.2}%", 100.0 * solver.compute_risk(plan.board)?);
    Ok(())
}
