use super::{ModeDefinition, ModeParameters, TraySource, WinCondition};

/// One player places trays until no piece fits.
pub static CLASSIC: ModeDefinition = ModeDefinition {
    name: "classic",
    title: "Classic",
    summary: "play until nothing fits",
    description: None,
    default_parameters: ModeParameters::None,
    tray_source: TraySource::Random,
    win_condition: WinCondition::None,
    allows_revives: true,
};
