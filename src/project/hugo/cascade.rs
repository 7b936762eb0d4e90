//! Hugo's `cascade`: keys that a section or the config gives to the pages below it.

use globset::{GlobBuilder, GlobMatcher};

use crate::project::value::Value;

pub struct Cascade<'c> {
    pub file: &'c str,
    pub keys: &'c Value,
    pub target: Target,
}

/// The pages that a cascade or a permalink is for. An absent glob matches all.
pub struct Target {
    path: Option<GlobMatcher>,
    kind: Option<GlobMatcher>,
    languages: Vec<GlobMatcher>,
    is_for_this_build: bool,
}

impl<'c> Cascade<'c> {
    /// `cascade` is one table or a list of them.
    pub fn all(file: &'c str, cascade: &'c Value, environment: &str) -> Vec<Self> {
        let read = |keys: &'c Value| Self {
            file,
            keys,
            target: Target::new(keys.first(&["target", "_target"]), environment),
        };
        cascade.items().iter().map(read).collect()
    }
}

impl Target {
    pub fn new(target: &Value, environment: &str) -> Self {
        let of = |key: &str| glob(target.get(key).text()?);
        let matrix = target.get("sites").get("matrix").get("languages");
        let languages = target.get("lang").texts().chain(matrix.texts());
        Self {
            path: of("path"),
            kind: of("kind"),
            languages: languages.filter_map(glob).collect(),
            is_for_this_build: of("environment").is_none_or(|it| it.is_match(environment)),
        }
    }

    /// `path` is a page's in the content tree. Older versions match it with its file's ending.
    pub fn matches(&self, path: &str, kind: &str, language: &str) -> bool {
        let index = if kind == "page" { "index" } else { "_index" };
        let has_path = |glob: &GlobMatcher| {
            let endings = ["", ".md", &format!("/{index}.md")];
            (endings.iter()).any(|ending| glob.is_match(format!("/{path}{ending}")))
        };
        self.is_for_this_build
            && self.kind.as_ref().is_none_or(|glob| glob.is_match(kind))
            && (self.languages.is_empty() || self.languages.iter().any(|it| it.is_match(language)))
            && self.path.as_ref().is_none_or(has_path)
    }
}

/// In Hugo's globs `**` crosses folders wherever it stands, as in `/docs**`.
fn glob(pattern: &str) -> Option<GlobMatcher> {
    let is_deep = pattern.contains("**");
    let pattern = pattern.replace("**", "*");
    let mut builder = GlobBuilder::new(&pattern);
    builder.literal_separator(!is_deep).case_insensitive(true);
    let glob = builder.empty_alternates(true).build().ok()?;
    Some(glob.compile_matcher())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::value::Format;

    #[test]
    fn a_target_narrows_by_path_kind_language_and_environment() {
        for (target, matches) in [
            ("{}", true),
            ("path: /Docs/**", true),
            ("path: '{/docs,/docs/**}'", true),
            ("path: /docs**", true),
            ("path: /docs/old/*.md", true),
            ("path: /docs/*", false),
            ("path: /docs/older/**", false),
            ("kind: '{home,section}'", false),
            ("lang: fr", false),
            ("sites: {matrix: {languages: [fr, en]}}", true),
            ("environment: development", false),
        ] {
            let read = Target::new(&Format::Yaml.parse(target).unwrap(), "production");
            assert_eq!(
                read.matches("docs/old/wheel", "page", "en"),
                matches,
                "{target}"
            );
        }
    }
}
