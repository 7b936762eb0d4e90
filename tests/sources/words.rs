//! Titles and descriptions from front matter and config, and no other text of a source.

use super::Project;
use super::common::prose;

#[test]
fn the_config_names_and_sums_up_a_site_whose_pages_do_not() {
    let Some(hugo) = Project::of("hugo") else {
        return;
    };
    hugo.write(
        "config/_default/params.json",
        r#"{"Description": "Keeping bees *together*."}"#,
    )
    .write(
        "content/_index.md",
        &format!("---\ntitle: Home\n---\n{}", prose("home")),
    )
    .write(
        "layouts/_default/baseof.html",
        "<html lang={{ .Lang }}><title>{{ .Title }}</title><main>{{ block \"main\" . }}{{ end }}</main>",
    )
    .generate(&[])
    .build(&[]);
    assert!(
        hugo.site
            .read("llms.txt")
            .starts_with("# Bee Club\n\n> Keeping bees together.\n")
    );
    assert!(
        hugo.site
            .read("fr/llms.txt")
            .starts_with("# Club des abeilles")
    );
}

#[test]
fn a_summary_describes_its_page_but_no_other_text_of_the_source_is_published() {
    let Some(hugo) = Project::of("hugo") else {
        return;
    };
    hugo.write(
        "layouts/shortcodes/staff.html",
        "{{ if false }}{{ .Inner }}{{ end }}",
    )
    .page(
        "content/guide/a.md",
        "Smoke",
        "summary: Calm them with a [cool](/x) puff.\nreviewer: Hidden",
    )
    .append(
        "content/guide/a.md",
        "<!-- Hidden -->\n{{< staff >}}Hidden{{< /staff >}}",
    )
    .page(
        "content/guide/b.md",
        "Veils",
        "summary: Wear one. <!-- Hidden -->",
    )
    .page(
        "content/guide/c.md",
        "Gloves",
        "excerpt: Wear two. {{< staff >}}Hidden{{< /staff >}}",
    )
    .page(
        "content/guide/d.md",
        "Hidden and unbuilt",
        "draft: true\nmenus: main\nllms: keep",
    )
    .generate(&[]);
    let listing = hugo.assert_unpublished("Hidden");
    assert_eq!(
        listing.get("guide/a/index.md").note,
        "Calm them with a cool puff."
    );
}

#[test]
fn the_title_in_front_matter_tells_where_the_themes_additions_begin() {
    let Some(hugo) = Project::of("hugo") else {
        return;
    };
    hugo.edit(
        "layouts/_default/baseof.html",
        "{{ .Title }} | ",
        "{{ .Title }} ({{ .WordCount }} words) | ",
    );
    assert_eq!(
        hugo.generate(&[]).build(&[]).get("guide/feeding/").title,
        "Feeding"
    );
}

#[test]
fn a_source_tells_a_line_that_the_author_repeats_from_the_themes() {
    let (ours, themes) = (
        "Have you looked into your own hives this week, and written down what you saw?",
        "The club meets in the old dairy on the first Monday of the month.",
    );
    let Some(hugo) = Project::of("hugo") else {
        return;
    };
    let layout = format!(
        "{{{{ define \"main\" }}}}<h1>{{{{ .Title }}}}</h1>{{{{ .Content }}}}<p>{themes}</p>{{{{ end }}}}"
    );
    hugo.write("layouts/notes/single.html", &layout);
    for name in (0..40).map(|number| format!("note{number}")) {
        let source = format!("---\ntitle: On {name}\n---\n{}\n\n{ours}\n", prose(&name));
        hugo.write(&format!("content/notes/{name}.md"), &source);
    }
    hugo.generate(&[]).build(&["--markdown"]);
    let copy = hugo.site.read("notes/note1/index.md");
    assert!(copy.contains(ours) && !copy.contains(themes), "{copy}");
}

#[test]
fn a_page_with_no_date_in_its_source_does_not_get_that_of_the_build() {
    let Some(jekyll) = Project::of("jekyll") else {
        return;
    };
    let stamp = "<meta property=article:published_time content=2099-01-01T10:00:01Z>";
    let html = format!(
        "<html><head><title>Hives</title>{stamp}</head><h1>Hives</h1><p>{}</p>",
        prose("hives")
    );
    jekyll
        .write(
            "hives.html",
            &format!("---\ntitle: Hives\nlayout: null\n---\n{html}"),
        )
        .generate(&[]);
    jekyll.site.configure("keep = [\"hives/*\"]");
    jekyll.build(&["--markdown"]);
    assert!(!jekyll.site.read("hives/index.md").contains("Date:"));
}
