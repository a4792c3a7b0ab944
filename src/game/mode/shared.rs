use super::{ModeDefinition, ModeParameters, TraySource, WinCondition};

/// A timed match in which the player and several bots place pieces on one board.
pub static SHARED: ModeDefinition = ModeDefinition {
    name: "shared",
    title: "Shared board",
    summary: "everyone plays at once",
    description: Some(
        "Everyone plays at once. A line pays 8 for each owner in it, to whoever completes it. Cut pieces fall.",
    ),
    default_parameters: ModeParameters::SharedBoard { bot_count: 2, tick_limit: 200 },
    tray_source: TraySource::Random,
    win_condition: WinCondition::HighestScore,
    allows_revives: false,
};
