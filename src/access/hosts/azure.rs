//! staticwebapp.config.json of Azure Static Web Apps. The first route that matches decides.

use super::condition::Condition;
use super::files::Folders;
use super::pattern::{Pattern, escape};
use super::rule::{Action, Rule, RuleList, Source};
use super::template::Template;
use super::vercel::takes_get;
use super::{Context, robots_header};
use crate::diagnostics::error::Result;
use crate::text::Literal;

pub fn read(folders: &Folders, context: &Context<'_>) -> Result<Vec<RuleList>> {
    let mut lists = Vec::new();
    for file in folders.read("staticwebapp.config.json")? {
        let config = file.json()?;
        let global = robots_header::actions(config.get("globalHeaders"), context.agents);
        let source = Source::new(&file.name, "globalHeaders");
        let mut rules = Vec::from_iter(Rule::each(global, &Condition::ALWAYS, &source));
        for (at, route) in config.get("routes").items().iter().enumerate() {
            let Some(condition) = condition(route) else {
                continue;
            };
            let actions = robots_header::actions(route.get("headers"), context.agents);
            let actions = actions.chain(answer(route)).chain([Action::Serve]);
            let source = Source::new(&file.name, format!("routes[{at}]"));
            rules.extend(Rule::each(actions, &condition, &source));
        }
        lists.push(rules.into_iter().collect());
    }
    Ok(lists)
}

fn answer(route: &Literal) -> Option<Action> {
    let roles = route.get("allowedRoles").texts();
    let is_anonymous = |role: &&str| role.eq_ignore_ascii_case("anonymous");
    let is_refused = (!roles.is_empty() && !roles.iter().any(is_anonymous))
        || route.get("statusCode").status() >= Some(400);
    let target = route.field("redirect").or(route.field("rewrite"));
    let target = target.map(|address| Template::with_placeholders(address, &[]));
    (is_refused.then_some(Action::Refuse)).or(target.map(Action::Redirect))
}

/// A route is a path, with perhaps a `*` at its end or before `.html` or `.{html,htm}`.
fn condition(route: &Literal) -> Option<Condition> {
    let path = route.field("route").filter(|_| takes_get(route))?;
    let path = path.trim_start_matches('/');
    let source = match path.split_once('*') {
        // `/a/*` covers the folder's own page, at `/a` too.
        Some((folder, "")) if folder.ends_with('/') => {
            format!("{}(?:/.*)?", escape(folder.trim_end_matches('/')))
        }
        Some((start, endings)) => {
            let endings = endings.replace(['{', '}', '*'], "").replace(',', ",.");
            let endings: Vec<String> = endings.split(',').map(escape).collect();
            format!("{}.*(?:{})", escape(start), endings.join("|"))
        }
        // A route for a folder's page holds at each of that page's addresses.
        None => {
            let route = path.strip_suffix("index.html").unwrap_or(path);
            let route = route.strip_suffix(".html").unwrap_or(route);
            format!(
                r"{}(?:\.html|/?|/?index(?:\.html)?)",
                escape(route.trim_end_matches('/'))
            )
        }
    };
    Some(Condition::path(Pattern::new(format!("^/{source}$"), true)))
}
