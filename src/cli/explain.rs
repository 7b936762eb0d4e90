//! `llmsgen explain`.

use anyhow::{Context, Result};
use llmsgen::{PageReport, Plan};

use super::args::ExplainArgs;
use super::terminal::{Terminal, printable, to_stdout};

/// How many reasons for a page's role are shown.
const REASONS_SHOWN: usize = 3;

pub fn run(args: &ExplainArgs) -> Result<()> {
    let config = args.site.config()?;
    let terminal = Terminal::new(&config);
    let plan = Plan::with_progress(&config, |progress| terminal.progress(progress))?;
    drop(terminal);
    let page = plan.page(&args.page)?;
    let sourced = |value: Option<&str>, source: Option<&str>| {
        Some(format!("{}\n{:15}from {}", value?, "", source?))
    };
    let depth = match page.depth {
        Some(depth) => format!("{depth}: {}", plan.chain(&page.file)?.join(" → ")),
        None => "none, as no link leads to it from the home page".to_owned(),
    };
    let or_none =
        |value: Option<String>, none: &str| value.or(page.listed.then(|| none.to_owned()));
    let outcome = format!("{}. {}", page.outcome(), page.why);
    let charset = page.charset.zip(page.charset_source.as_deref());
    let charset = charset.map(|(name, source)| format!("{name} ({source})"));
    let title = sourced(page.title.as_deref(), page.title_source);
    let title = or_none(title, "none of its own, so its URL is shown");
    let description = sourced(page.description.as_deref(), page.description_source);
    let section = sourced(page.section.as_deref(), page.section_source);
    let mut left_out: Vec<String> = Vec::new();
    if page.listed {
        let texts = plan.text_left_out(&page.file)?.into_iter();
        left_out.extend(texts.map(|(why, text)| format!("{why}: {text}")));
        left_out.dedup();
    }
    let rows = [
        ("URL", Some(page.url.clone())),
        ("Source", page.source.clone()),
        ("Declared", page.declared.clone()),
        ("Outcome", Some(outcome)),
        ("Role", role(&page)),
        ("Depth", Some(depth)),
        ("Charset", charset),
        ("Language", page.language.clone()),
        ("Version", page.version.clone()),
        ("Title", title),
        ("Description", or_none(description, "none of its own")),
        ("Section", section),
        ("Index", page.index.clone()),
        ("Markdown", page.markdown.clone()),
        (
            "Not copied",
            (!left_out.is_empty()).then(|| left_out.join(&format!("\n{:15}", ""))),
        ),
    ];
    let rows: String = rows
        .into_iter()
        .filter_map(|(name, value)| Some(format!("  {name:13}{}\n", value?)))
        .collect();
    to_stdout(&printable(&format!("{}\n{rows}", page.file))).context("cannot print the explanation")
}

/// As "post, ahead of document by a margin of 4.5", and then a line for each reason.
fn role(page: &PageReport) -> Option<String> {
    let margin = f64::from(page.margin?) / 10.0;
    let verdict = format!(
        "{}, ahead of {} by a margin of {margin:.1}",
        page.role?, page.runner_up?
    );
    let reasons = page.role_reasons.iter().take(REASONS_SHOWN);
    Some(reasons.fold(verdict, |text, reason| {
        format!("{text}\n{:15}as {reason}", "")
    }))
}
