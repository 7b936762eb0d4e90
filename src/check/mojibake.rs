//! Spots text that was decoded in the wrong encoding.

use encoding_rs::WINDOWS_1252;

/// What accented Latin letters, punctuation and emoji begin with when read as Windows-1252.
const TELLING_STARTS: [char; 6] = ['Â', 'Ã', 'Ä', 'Å', 'â', 'ð'];

/// The first run of characters that holds U+FFFD, or is UTF-8 read as Windows-1252.
pub fn find(line: &str) -> Option<&str> {
    line.split(|c: char| c.is_ascii())
        .find(|run| !run.is_empty() && (run.contains('\u{fffd}') || is_misread_utf8(run)))
}

fn is_misread_utf8(run: &str) -> bool {
    let (bytes, _, has_others) = WINDOWS_1252.encode(run);
    // One character can be chance: "é", a no-break space and "»" are valid UTF-8 too.
    !has_others
        && str::from_utf8(&bytes)
            .is_ok_and(|meant| run.starts_with(TELLING_STARTS) || meant.chars().count() > 1)
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn tells_garbled_text_from_real_text() {
        for garbled in ["cafÃ©", "itâ€™s", "Ð¼Ð¸Ñ€", "caf\u{fffd}"] {
            assert!(find(garbled).is_some(), "{garbled}");
        }
        for real in [
            "SÃO PAULO",
            "«\u{a0}café\u{a0}»",
            "„Spaß“",
            "âge",
            "мир",
            "日本語",
        ] {
            assert_eq!(find(real), None, "{real}");
        }
    }
}
