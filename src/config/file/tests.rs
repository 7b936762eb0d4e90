use super::*;

const EXAMPLE: &str = include_str!("../../../llms.toml.example");

/// The example with its `#key = value` lines switched on.
fn whole_example() -> String {
    EXAMPLE.replace("\n# ", "\n## ").replace("\n#", "\n")
}

#[test]
fn the_example_changes_nothing_as_it_stands_and_shows_every_key() {
    assert_eq!(Config::from_toml(EXAMPLE).unwrap(), Config::default());
    let shown: Table = whole_example().parse().unwrap();
    let keys = mistakes::top_level_keys();
    assert!(keys.len() > 30);
    for key in keys {
        assert!(shown.contains_key(&key), "llms.toml.example lacks `{key}`");
    }
}

#[test]
fn writes_only_what_differs_and_reads_it_back() {
    assert_eq!(Config::default().to_toml(), "");
    let text =
        "list_unlinked = false\nfull = true\n\n[[section]]\nname = \"A\"\ninclude = [\"a/**\"]\n";
    assert_eq!(Config::from_toml(text).unwrap().to_toml(), text);

    let mut config = Config::from_toml(&whole_example()).unwrap();
    config.intro = Some("a\r\n\"\"\" '''\n\\".into());
    config.sections.push(Section::default());
    assert_eq!(Config::from_toml(&config.to_toml()).unwrap(), config);

    config.max_pages = Some(usize::MAX);
    assert!(Config::from_toml(&config.to_toml()).is_ok());
}

#[test]
fn mistakes_name_their_line_and_fix() {
    for (text, line, advice) in [
        (
            "\r\nbaseURL = 'x'",
            2,
            "unknown key `baseURL`\n  Did you mean `base_url`?",
        ),
        ("max-depth = 1", 1, "Did you mean `max_depth`?"),
        ("[[sections]]", 1, "Did you mean `section`?"),
        (
            "[[section]]\nname = 'a'\ninclde = []",
            3,
            "Did you mean `include`?",
        ),
        (
            "[[section]]\nname = 'a'\nlinks = [\n{ titel = 'b' }]",
            4,
            "Did you mean `title`?",
        ),
        (
            "[[section]]\nname = 'a'\norder = 'dates'",
            3,
            "Did you mean `date`?",
        ),
        (
            "[[section]]\nname = 'a'\nfull = true",
            3,
            "Move `full` above",
        ),
        (
            "[page.'a']\ndescripton = ''",
            2,
            "Did you mean `description`?",
        ),
        ("\n[[section]]\noptional = true", 2, "Add `name`"),
        ("[section]\nname = 'a'", 1, "Write [[section]]"),
        (
            "max_depth = '2'",
            1,
            "`max_depth = '2'`\n  Expected a whole number",
        ),
        ("max_depth = -1", 1, "Expected a whole number"),
        ("port = 70000", 1, "up to 65535"),
        ("exclude = 'a'", 1, "Expected a list"),
        ("full = 'yes'", 1, "Expected true or false"),
        ("format = 1", 1, "Expected one of its names"),
        ("\ntitle = Acme", 2, "Text needs quotes"),
        ("full = true\rtitle = Acme", 2, "Text needs quotes"),
        ("title =\u{a0}'Acme'", 1, "U+00A0"),
        ("\u{a0}title = 'Acme'", 1, "U+00A0"),
        ("```toml\nfull = true\n```", 1, "Markdown fence"),
    ] {
        let error = Config::from_toml(text).unwrap_err();
        assert_eq!(
            (error.kind(), error.line()),
            (ErrorKind::Config, Some(line)),
            "{error}"
        );
        assert!(error.to_string().contains(advice), "{error}");
    }
}

#[test]
fn loads_windows_files_with_paths_from_their_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("llms.toml");
    let text = "\u{FEFF}dir = 'public'\r\nintro = '''é\r\nb'''\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        fs::write(&path, bytes).unwrap();
        let config = Config::load(&path).unwrap();
        assert_eq!(config.dir, Some(folder.path().join("public")));
        assert_eq!(config.intro.as_deref(), Some("é\nb"));
    }
    fs::write(&path, "\nnope = 1").unwrap();
    let error = Config::load(&path).unwrap_err();
    assert_eq!((error.path(), error.line()), (Some(&*path), Some(2)));
}
