//! The characters that denote cells.

const FILLED_GLYPHS: &str = "xX#1█▓■▪●🟥🟧🟨🟩🟦🟪🟫";
const EMPTY_GLYPHS: &str = ".0·░□▫○";
/// Either of these can be the filled cell, depending on the background that the author assumed.
pub(super) const MONOCHROME_SQUARES: [char; 2] = ['⬛', '⬜'];
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// Maps filled cells to `x`, empty cells to `.`, and whitespace other than tabs to a space. Drops variation
/// selectors, and keeps all other characters.
pub(super) fn normalize_glyphs(text: &str) -> String {
    let characters = text.chars().filter(|character| !VARIATION_SELECTORS.contains(character));
    let normalized = characters.map(|character| match character {
        'x' | '.' | '\t' => character,
        _ if character.is_whitespace() => ' ',
        _ if FILLED_GLYPHS.contains(character) => 'x',
        _ if EMPTY_GLYPHS.contains(character) => '.',
        _ => character,
    });
    normalized.collect()
}

/// Returns whether a normalized `character` denotes a cell.
pub(super) fn is_cell(character: char) -> bool {
    matches!(character, 'x' | '.') || MONOCHROME_SQUARES.contains(&character)
}

/// Returns whether the display width of `character` depends on the editor.
pub(super) fn has_variable_width(character: char) -> bool {
    matches!(character, '\t' | '\u{3000}' | '🟥'..='🟫') || MONOCHROME_SQUARES.contains(&character)
}

/// Maps `filled_square` to `x`, and the other monochrome square to `.`.
pub(super) fn resolve_squares(text: &str, filled_square: char) -> String {
    text.replace(filled_square, "x").replace(MONOCHROME_SQUARES, ".")
}
