//! Board evaluation: the heuristics that guide a search, and the value network of the `master` bot.

pub(crate) mod features;
mod heuristic;
mod line_context;
mod linear;
mod mobility;
pub(crate) mod network;
mod objective;
mod prefilter;
mod value_estimate;
mod weights;
mod weights_format_2;

pub use heuristic::{Heuristic, LinesHeuristic, RoomHeuristic};
pub use linear::LinearHeuristic;
pub use network::ValueNetwork;
pub use objective::Objective;
pub(crate) use prefilter::PrefilterHeuristic;
pub use value_estimate::ValueEstimate;
pub use weights::{Weights, WeightsError, WeightsSource};
