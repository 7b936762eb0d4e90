use super::*;

impl Robots {
    fn parse(bytes: &[u8], agent: Option<&str>) -> Self {
        Self::new(&RobotsFile::parse(bytes), agent.map(product_token), &[])
    }

    fn blocking_rule(&self, path: &str) -> Option<&Rule> {
        let (verdict, rule) = self.deciding_rule(path)?;
        (*verdict == Verdict::Disallow).then_some(rule)
    }

    fn allows_explicitly(&self, path: &str) -> bool {
        matches!(self.deciding_rule(path), Some((Verdict::Allow, _)))
    }
}

fn blocking_line(file: &str, agent: Option<&str>, path: &str) -> Option<usize> {
    Robots::parse(file.as_bytes(), agent)
        .blocking_rule(path)
        .map(|rule| rule.line)
}

fn blocks(pattern: &str, path: &str) -> bool {
    blocking_line(&format!("User-agent: *\nDisallow: {pattern}"), None, path).is_some()
}

#[test]
fn only_the_chosen_groups_apply() {
    let file = "Disallow: /\nUser-agent: AhrefsBot\nDisallow: /\n\nUSER-AGENT: *\n\nuser-agent: b\n\
        disallow: /a # why\nUser-agent: free\nDisallow:\nUser-agent: *\nSitemap: /s.xml\nDisallow /c";
    assert_eq!(blocking_line(file, None, "/"), None);
    assert_eq!(blocking_line(file, None, "/a"), Some(8));
    assert_eq!(blocking_line(file, None, "/c"), Some(13));
    assert_eq!(blocking_line(file, Some("ahrefsbot/7.0"), "/a"), Some(3));
    assert_eq!(blocking_line(file, Some("Ahrefs"), "/a"), Some(8));
    assert_eq!(blocking_line(file, Some("b"), "/c"), None);
    assert_eq!(blocking_line(file, Some("free"), "/a"), None);
    assert_eq!(RobotsFile::parse(file.as_bytes()).sitemaps(), ["/s.xml"]);
}

#[test]
fn the_longest_rule_wins_and_allow_wins_a_tie() {
    let file =
        b"User-agent: *\nDisallow: /a\nAllow: /a/b\nDisallow: /a/b/c\nDisallow: /t\nAllow: /%74";
    let robots = Robots::parse(file, None);
    let rule = Rule {
        line: 4,
        text: "Disallow: /a/b/c".into(),
        pattern: "/a/b/c".into(),
    };
    assert_eq!(robots.blocking_rule("/a/b/c/"), Some(&rule));
    assert_eq!(robots.blocking_rule("/a/b/"), None);
    assert!(robots.allows_explicitly("/a/b/") && robots.allows_explicitly("/t"));
    assert!(!robots.allows_explicitly("/other"));
}

#[test]
fn patterns_match_by_the_rfc() {
    for (pattern, blocked, free) in [
        ("/$", "/", "/a"),
        ("/*.html$", "/a.html/b.html", "/a.html/b"),
        ("*/x/**y*$", "/a/x/y", "/y/x/"),
        ("/a$b", "/a$b", "/a"),
        ("/Admin", "/Admin/", "/admin/"),
        ("/ação", "/a%C3%A7%C3%A3o", "/acao"),
        ("/a%c3%a7 (b)", "/a%C3%A7%20%28b%29", "/a"),
        ("/a%2Ab", "/a*b", "/axb"),
        ("/a%2fb", "/a%2Fb", "/a/b"),
        ("/*?", "/a?b", "/what%3F.html"),
        ("/100%", "/100%25", "/100"),
    ] {
        assert!(blocks(pattern, blocked), "{pattern} {blocked}");
        assert!(!blocks(pattern, free), "{pattern} {free}");
    }
}

#[test]
fn reads_any_charset_and_line_end() {
    let file = "\u{FEFF}User-agent: *\r\n\rDisallow: /é\r";
    let utf16: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [file.as_bytes(), &utf16, b"User-agent: *\n\nDisallow: /\xE9"] {
        let robots = Robots::parse(bytes, None);
        assert_eq!(
            robots.blocking_rule("/%C3%A9").map(|rule| rule.line),
            Some(3)
        );
    }
}

#[test]
fn a_long_file_is_cut_between_lines() {
    let start = "User-agent: *\nDisallow: /a\n#";
    let padding = "x".repeat(ROBOTS_BYTES - start.len() - "\nDisallow: /".len());
    let robots = Robots::parse(format!("{start}{padding}\nDisallow: /b\n").as_bytes(), None);
    assert_eq!(robots.warnings()[0].code, "limit");
    assert!(robots.blocking_rule("/a").is_some());
    assert_eq!(robots.blocking_rule("/c"), None);
}

#[test]
fn a_file_full_of_wildcards_stays_quick() {
    let mut file = format!("User-agent: *\nDisallow: /{}b\n", "*a".repeat(5000));
    file.extend((0..18_000).map(|n| format!("Disallow: /*a*a*-{n}-*$\n")));
    let robots = Robots::parse(file.as_bytes(), None);
    let blocked = (16_000..20_000).filter(|n| {
        robots
            .blocking_rule(&format!("/aaaaaaaaaaaa-{n}-/"))
            .is_some()
    });
    assert_eq!(blocked.count(), 2000);
}
