//! Exact search and beam search over placements, and the exact risk of a board.

mod beam;
mod clear_table;
mod exact;
mod fit_tester;
mod frontier;
mod frontier_bounds;
mod move_order;
mod node_buffer;
mod observation;
mod options;
mod oriented_piece;
mod packed_path;
mod plan;
mod risk;
mod shape_catalog;
mod shape_set;
mod solve;
mod top_k;
mod tray_value;
mod unresolved_trays;

pub(crate) use clear_table::ClearTable;
pub use observation::{NextTrayContext, Observation};
pub use options::{SearchOptions, SearchOptionsError};
pub(crate) use oriented_piece::OrientedPiece;
pub use plan::{IllegalMoveError, Plan};
pub use solve::{SearchResult, find_best_plan, is_tray_solvable, search_plans};
pub(crate) use solve::{collect_top_outcomes, collect_top_plans, run_search};
pub(crate) use tray_value::TrayValue;
