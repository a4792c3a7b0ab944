//! The last pass of ASCII mode. It visits every cell, so no screen can emit another character.

use ratatui::buffer::Buffer;

const ASCII_FALLBACKS: [(&str, char); 18] = [
    ("─–", '-'),
    ("━", '='),
    ("±", '~'),
    ("│", '|'),
    ("╭╮╰╯", '+'),
    ("█▇▆▅▓■┃┏┓┗┛", '#'),
    ("▀", '"'),
    ("▄▃", 'o'),
    ("▂▁", '_'),
    ("·…░", '.'),
    ("×", 'x'),
    ("←◀", '<'),
    ("→▶", '>'),
    ("↑▲", '^'),
    ("↓", 'v'),
    ("♥●◆★", '*'),
    ("◇", '@'),
    ("♡○☆", '-'),
];

pub fn convert_to_ascii(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let fallback = ASCII_FALLBACKS.iter().find(|(symbols, _)| symbols.contains(cell.symbol()));
        cell.set_char(fallback.map_or('?', |&(_, character)| character));
    }
}
