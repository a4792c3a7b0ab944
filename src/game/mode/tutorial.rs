use super::{ModeDefinition, ModeParameters, TraySource, WinCondition};

/// Short stages with scripted trays, each of which teaches one rule.
pub static TUTORIAL: ModeDefinition = ModeDefinition {
    name: "tutorial",
    title: "Tutorial",
    summary: "learn by playing",
    description: None,
    default_parameters: ModeParameters::Stage { number: None },
    tray_source: TraySource::Random,
    win_condition: WinCondition::StageGoal,
    allows_revives: true,
};
