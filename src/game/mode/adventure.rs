use super::{ModeDefinition, ModeParameters, TraySource, WinCondition};

/// A sequence of stages, each with a starting board and a goal.
pub static ADVENTURE: ModeDefinition = ModeDefinition {
    name: "adventure",
    title: "Adventure",
    summary: "60 stages with goals",
    description: None,
    default_parameters: ModeParameters::Stage { number: None },
    tray_source: TraySource::Random,
    win_condition: WinCondition::StageGoal,
    allows_revives: true,
};
