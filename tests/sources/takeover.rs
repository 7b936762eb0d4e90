//! The llms.txt and Markdown pages that a theme renders.

use super::Project;

const FORMATS: &str = "
[mediaTypes.'text/markdown']
suffixes = ['md']
[outputFormats]
index = { baseName = 'llms', mediaType = 'text/plain', isPlainText = true }
whole = { baseName = 'llms-full', mediaType = 'text/plain', isPlainText = true }
raw = { mediaType = 'text/markdown', isPlainText = true }
";
const OUTPUTS: &str = "[outputFormats.html]\nnoUgly = true\n[outputs]\nhome = ['html', 'index', 'whole']\npage = ['html', 'raw']\nsection = ['html', 'raw']\n";

/// With `is_ugly` a page's Markdown is `a.md`, and else `a/index.md`.
fn themed(is_ugly: bool) -> Option<Project> {
    let hugo = Project::of("hugo")?;
    let all = "{{ range site.RegularPages }}- {{ .Title }}\n{{ .RawContent }}{{ end }}";
    let link = "{{ with .OutputFormats.Get \"raw\" }}<link rel=alternate type=text/markdown href=\"{{ .Permalink }}\">{{ end }}</head>";
    hugo.edit(
        "hugo.toml",
        "baseURL",
        &format!("theme = 'comb'\nuglyURLs = {is_ugly}\nbaseURL"),
    )
    .append("hugo.toml", OUTPUTS)
    .write("themes/comb/config.toml", FORMATS)
    .write(
        "themes/comb/layouts/index.index.txt",
        &format!("# By the theme\n{all}"),
    )
    .write("themes/comb/layouts/index.whole.txt", all)
    .write(
        "themes/comb/layouts/_default/single.raw.md",
        "# {{ .Title }}\n{{ .RawContent }}",
    )
    .write(
        "themes/comb/layouts/_default/list.raw.md",
        "{{ range .Pages }}- {{ .Title }}\n{{ end }}",
    )
    .edit("layouts/_default/baseof.html", "</head>", link)
    .page("content/guide/plans.md", "Hidden plans", "llms: exclude");
    Some(hugo)
}

#[test]
fn ours_replace_the_themes_files_under_their_names_on_every_build() {
    for (is_ugly, copy) in [(false, "guide/hives/index.md"), (true, "guide/hives.md")] {
        let Some(hugo) = themed(is_ugly) else { return };
        let flags = ["--markdown", "--full", "--inject", "--strict"];
        assert!(hugo.generate(&[]).site.read(copy).contains("{{< relref"));
        hugo.try_build(&flags).ends(0, &["Took over "]);
        for word in ["By the theme", "{{", "Hidden"] {
            hugo.assert_no_text_holds(word);
        }
        assert!(hugo.site.read(copy).contains("Face the entrance"));
        let page = hugo.site.read("guide/hives/index.html");
        assert_eq!(
            (
                page.matches("text/markdown").count(),
                page.matches("describedby").count()
            ),
            (1, 1)
        );

        let first = hugo.texts();
        assert!(
            !hugo
                .try_build(&flags)
                .ends(0, &[])
                .stderr
                .contains("Took over")
        );
        assert_eq!(hugo.texts(), first);
        hugo.generate(&[]).build(&flags);
        assert_eq!(hugo.texts(), first);
    }
}

#[test]
fn a_plain_build_removes_only_the_themes_files_that_may_show_a_held_back_page() {
    let Some(hugo) = themed(false) else { return };
    hugo.generate(&[]).try_build(&[]).ends(0, &["held back"]);
    hugo.assert_no_text_holds("Hidden");
    assert!(
        hugo.site
            .read("guide/hives/index.md")
            .contains("{{< relref")
    );
    assert!(hugo.site.has("news/index.md") && !hugo.site.has("llms-full.txt"));
}

#[test]
fn a_run_that_cannot_remove_such_a_file_says_so() {
    let Some(hugo) = themed(false) else { return };
    hugo.generate(&[]);
    hugo.try_build(&["--out", "out"])
        .ends(1, &["the generator rendered this file", "--out"]);
    hugo.try_build(&["--no-index"])
        .ends(0, &["may name pages that are held back"]);
    assert!(hugo.site.read("llms.txt").starts_with("# By the theme"));
}

#[test]
fn a_file_that_the_theme_renders_again_is_not_called_edited() {
    let Some(hugo) = themed(false) else { return };
    let all = ["--markdown", "--full"];
    hugo.generate(&[]).build(&all);
    hugo.try_build(&["--no-index", "--strict"]).ends(0, &[]);

    // Its indexes do name pages that are held back, which is all that there is to warn of.
    for (flags, warnings) in [(&["--no-index"][..], 1), (&[], 0)] {
        hugo.generate(&[]).build(&all);
        let run = hugo.generate(&[]).try_build(flags);
        let told = &run.ends(0, &[]).stderr;
        assert!(
            told.matches("warning:").count() == warnings && !told.contains("edited"),
            "{told}"
        );
        assert!(
            hugo.site
                .read("guide/hives/index.md")
                .contains("{{< relref")
        );
    }
}

#[test]
fn a_file_in_static_or_of_a_format_that_is_off_is_the_owners() {
    let Some(hugo) = themed(false) else { return };
    hugo.write("static/llms.txt", "# Mine\n").generate(&[]);
    hugo.try_build(&[]).ends(1, &["llms.txt", "--force"]);
    assert!(
        !hugo.site.has("guide/plans/index.md"),
        "even a run that fails withdraws it"
    );

    std::fs::remove_file(hugo.site.root().join("static/llms.txt")).unwrap();
    hugo.try_build(&["--no-sources"]).ends(1, &["--force"]);
    hugo.edit("hugo.toml", "'index', ", "")
        .try_build(&[])
        .ends(1, &["--force"]);
}

#[test]
fn a_themes_link_to_markdown_that_is_not_there_does_not_stand_for_ours() {
    let Some(hugo) = Project::of("hugo") else {
        return;
    };
    let link = "<link rel=alternate type=text/markdown href=raw.md></head>";
    hugo.edit("layouts/_default/baseof.html", "</head>", link)
        .generate(&[]);
    hugo.build(&["--markdown", "--inject"]);
    assert!(
        hugo.site
            .read("guide/hives/index.html")
            .contains("guide/hives/index.md\"")
    );
}
