use super::{Difficulty, ModeDefinition, ModeParameters, TraySource, WinCondition};

/// A match over 20 trays against an opponent with the same seed.
pub static VERSUS: ModeDefinition = ModeDefinition {
    name: "versus",
    title: "Versus",
    summary: "outscore a CPU, same trays",
    description: Some("Same trays for both. The higher score wins; whoever is stuck stops scoring."),
    default_parameters: ModeParameters::Opponent { difficulty: Difficulty::Greedy, tray_limit: 20 },
    tray_source: TraySource::Random,
    win_condition: WinCondition::HighestScore,
    allows_revives: false,
};
