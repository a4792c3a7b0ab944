//! The text that a terminal pastes when a file is dropped on it.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;

use super::has_image_extension;

/// Accepts a plain path, one that is quoted or escaped for a shell, and a `file://` URL. Returns `None` unless `text`
/// is an absolute path or the path of an image.
pub fn parse_dropped_path(text: &str) -> Option<PathBuf> {
    let text = Some(text.trim()).filter(|text| !text.contains(['\n', '\r']))?;
    // On Windows, a backslash separates directories and escapes nothing.
    let unquoted = match shlex::split(text).as_deref() {
        Some([word]) if !cfg!(windows) => word.clone(),
        _ => text.trim_matches(['"', '\'']).to_owned(),
    };
    let path = match unquoted.strip_prefix("file://") {
        Some(url) => {
            let path = percent_decode_str(url.trim_start_matches(|character| character != '/')).decode_utf8_lossy();
            // On Windows, the drive letter follows a slash.
            PathBuf::from(if cfg!(windows) { path.trim_prefix('/') } else { &path })
        }
        None if let Some(relative) = unquoted.strip_prefix("~/") => std::env::home_dir()?.join(relative),
        None => unquoted.into(),
    };
    (path.is_absolute() || has_image_extension(&path)).then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(windows)]
    #[test]
    fn every_terminal_quoting_gives_the_same_path() {
        for text in
            [r"C:\my shots\1.png", r#""C:\my shots\1.png""#, r"'C:\my shots\1.png'", "file:///C:/my%20shots/1.png"]
        {
            assert_eq!(parse_dropped_path(text), Some(r"C:\my shots\1.png".into()), "{text}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn every_terminal_quoting_gives_the_same_path() {
        for text in [
            "/shots/Tom's phone é.png",
            r"/shots/Tom\'s\ phone\ é.png ",
            r"'/shots/Tom'\''s phone é.png' ",
            "\"/shots/Tom's phone é.png\"",
            "file:///shots/Tom%27s%20phone%20%C3%A9.png\r\n",
            "file://localhost/shots/Tom%27s%20phone%20%C3%A9.png",
        ] {
            assert_eq!(parse_dropped_path(text), Some("/shots/Tom's phone é.png".into()), "{text}");
        }
    }

    #[test]
    fn position_is_not_a_path() {
        assert_eq!(
            parse_dropped_path("xx....../......../......../......../......../......../......../........ x"),
            None
        );
    }
}
