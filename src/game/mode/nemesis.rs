use super::{ModeDefinition, ModeParameters, TraySource, WinCondition};

/// Classic against an adversarial dealer.
pub static NEMESIS: ModeDefinition = ModeDefinition {
    name: "nemesis",
    title: "Nemesis",
    summary: "the dealer is against you",
    description: Some("The dealer plays against you: of many trays, it deals one that leaves you worst off."),
    default_parameters: ModeParameters::None,
    tray_source: TraySource::Adversarial,
    win_condition: WinCondition::None,
    allows_revives: true,
};
