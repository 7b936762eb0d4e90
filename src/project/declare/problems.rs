//! What the owner is told about files of the project that cannot be understood.

use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::diagnostics::warning::{Code, Warning};
use crate::project::llms_keys::Mistake;
use crate::project::matching::Matches;
use crate::project::model::Project;
use crate::project::value::SyntaxError;

/// Fails where going on might publish what the owner tried to exclude.
pub fn stop_on_mistakes(project: &Project, matches: &Matches) -> Result<()> {
    let in_project = |file: &str| match project.folder.path.to_str() {
        Some(".") => file.into(),
        _ => project.folder.path.join(file),
    };
    let mut configs = project.broken.iter().filter(|it| it.may_withhold);
    if let Some((config, error)) = configs.find_map(|it| Some((it, it.error.as_ref()?))) {
        let cause = format!(
            "this file cannot be read ({}), and may hold pages back",
            error.cause
        );
        let fix = "Mend it, or pass --no-sources to go by the built pages alone.";
        let stop = Error::new(ErrorKind::Config, cause, fix);
        return Err(stop.in_file(in_project(&config.file)).at_line(error.line));
    }
    let built = matches.sources.iter().flatten();
    let mut mistakes = built.filter_map(|found| project.sources[found.source].mistake.as_deref());
    let Some(mistake) = mistakes.next() else {
        return Ok(());
    };
    let cause = format!(
        "`{}` has the unknown value \"{}\"",
        mistake.key, mistake.value
    );
    let fix = match mistake.key.eq_ignore_ascii_case("llms") {
        true => "Write exclude, optional or keep.",
        false => "Write true or false, or use `llms` with exclude, optional or keep.",
    };
    let line = line_of(
        mistake,
        &project.folder.text(&mistake.file).unwrap_or_default(),
    );
    Err(Error::new(ErrorKind::Config, cause, fix)
        .in_file(in_project(&mistake.file))
        .at_line(line))
}

/// The first line, at or after the key's, that has the value.
fn line_of(mistake: &Mistake, text: &str) -> usize {
    let lines = text
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.trim_start().starts_with("# "));
    let has_key = |line: &str| {
        let mut after = line.split(mistake.key.as_str()).skip(1);
        after.any(|rest| {
            rest.trim_start_matches(['"', '\'', ' '])
                .starts_with([':', '=', '.', ']'])
        })
    };
    let mut from_key = lines.skip_while(|(line, _)| !has_key(line));
    from_key
        .find(|(line, _)| line.contains(&mistake.value))
        .map_or(1, |(_, number)| number)
}

/// One for each broken config, and for each broken source that has a page or pages below it.
pub fn warnings(project: &Project, matches: &Matches) -> Vec<Warning> {
    let warning = |file: &str, error: &SyntaxError, outcome: &str| {
        let SyntaxError { line, cause } = error;
        let message = format!("{file}:{line} cannot be read: {cause}. {outcome}");
        Warning::new(Code::BrokenSource, message)
    };
    let configs = project.broken.iter().filter_map(|config| {
        Some(warning(
            &config.file,
            config.error.as_ref()?,
            "Mend it; its settings were not used.",
        ))
    });
    let sources = project
        .sources
        .iter()
        .zip(&matches.pages)
        .filter_map(|(source, page)| {
            let outcome = match source.withheld.is_empty() {
                true if page.is_none() => return None,
                true => "Mend it; its title and description were not used.",
                false => {
                    "It may mark its page private, so the page is held back until you mend it."
                }
            };
            Some(warning(&source.file, source.error.as_ref()?, outcome))
        });
    let message = "Did not read sources that lie outside the project or cannot be listed, so their drafts and llms keys do not count. Name any such page that is private in `exclude`.";
    let unread = Warning::about(Code::UnreadSource, message, project.folder.unread());
    configs.chain(sources).chain(unread).collect()
}
