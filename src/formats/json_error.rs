//! Formats a JSON error for a message that names the line itself.

const MAX_CHARACTER_COUNT: usize = 200;

/// Returns the message of `error` without its location. It can quote the input, so control characters are replaced
/// and its length is limited.
pub(super) fn format_json_error(error: &serde_json::Error) -> String {
    let (message, location) = (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    let characters = message.trim_suffix(&location).chars().take(MAX_CHARACTER_COUNT);
    characters.map(|character| if character.is_control() { char::REPLACEMENT_CHARACTER } else { character }).collect()
}
