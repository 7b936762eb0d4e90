//! Apache's `.htaccess` files: who may fetch a file, where it redirects, and its X-Robots-Tag.

mod authorization;
mod expression;
mod parse;
mod redirects;
mod scope;

use std::slice::from_ref;

use foldhash::HashMap;

use super::Context;
use super::condition::Condition;
use super::files::Folders;
use super::folder_files;
use super::indexed::Indexed;
use super::request::Request;
use super::rule::{Effect, Finding, RuleList};
use super::template::Groups;
use super::truth::Truth;
use crate::diagnostics::error::Result;
use crate::util::paths::folders_around;
use scope::Scope;

/// A condition is unreadable past this many nested sections, `<ElseIf>`s or brackets.
const MOST_DEPTH: usize = 16;

#[derive(Debug, Default)]
pub struct Htaccess {
    /// By folder. The top folder's are those above the site too, outermost first.
    files: HashMap<String, Vec<Directives>>,
}

/// What one file says.
#[derive(Debug)]
pub struct Directives {
    scopes: Indexed<Scope>,
    /// By a variable's name in lower case, the lines that set it or, with `false`, unset it.
    variables: HashMap<String, Indexed<(Condition, bool)>>,
    redirects: RuleList,
    /// `None` if it has no line for mod_rewrite.
    rewrites: Option<RuleList>,
    /// Whether the outer folder's rewrite rules run too.
    inherits: bool,
}

impl Htaccess {
    pub fn read(files: &[String], folders: &Folders, context: &Context<'_>) -> Result<Self> {
        let mut all = Self::default();
        for (file, place) in folder_files::read(".htaccess", files, folders, context)? {
            let directives = parse::directives(&file, &place, context);
            all.files.entry(place.folder).or_default().push(directives);
        }
        Ok(all)
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn findings(&self, request: &Request<'_>) -> Vec<Finding<'_>> {
        let folders = folders_around(request.file).filter_map(|folder| self.files.get(folder));
        let mut files: Vec<&Directives> = folders.flat_map(|files| files.iter().rev()).collect();
        files.reverse();
        let is_set = |name: &str| variable(&files, name, request);

        let scopes = files
            .iter()
            .flat_map(|file| file.scopes.candidates(request.paths()));
        let mut findings = scope::findings(scopes, request, &is_set);
        // Only the innermost folder's rewrite rules run, unless it inherits. Where that lifts an
        // outer refusal, it is seldom meant to.
        let mut is_cancelled = false;
        for file in files.iter().rev() {
            findings.extend(file.redirects.findings(from_ref(request), &is_set));
            if let Some(rewrites) = &file.rewrites {
                let found = rewrites.findings(from_ref(request), &is_set).into_iter();
                findings.extend(found.filter(|it| !is_cancelled || it.effect == Effect::Refused));
                is_cancelled |= !file.inherits;
            }
        }
        findings
    }
}

/// One that no file sets may be set by the server's own configuration, as for unwanted robots.
fn variable(files: &[&Directives], name: &str, request: &Request<'_>) -> Truth {
    let mut lists = files
        .iter()
        .filter_map(|file| file.variables.get(name))
        .peekable();
    let start = if lists.peek().is_some() {
        Truth::No
    } else {
        Truth::Few
    };
    let lines = lists.flat_map(|lines| lines.candidates(request.paths()));
    lines.fold(start, |is_set, (condition, sets)| {
        let applies = condition.test(request, &|_| Truth::Maybe, &mut Groups::default());
        match sets {
            true => is_set.or(applies),
            false => is_set.and(applies.not()),
        }
    })
}
