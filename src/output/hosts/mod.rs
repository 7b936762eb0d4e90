//! Rules that make a host serve the Markdown copies to the agents that ask for them.

mod apache;
mod caddy;
mod early_hints;
mod escape;
mod function;
mod headers;
mod layout;
pub mod limits;
mod nginx;
mod redirects;
pub(super) mod rule_files;
mod vercel;

pub use layout::Layout;

use crate::access::block;
use crate::config::Host;
use crate::diagnostics::warning::{Code, Warning};

/// Every file in the published folder that may hold a block of ours.
const RULE_FILES: [&str; 3] = [".htaccess", "_headers", "_redirects"];

/// An Accept header that lists Markdown with no `q`, or with `q=1`. Letter case does not count.
const PREFERS_MARKDOWN: &str =
    r"(?:^|,)\s*text/markdown\s*(?:;\s*(?:q=1(?:\.0*)?|[^q,;\s][^,;]*)\s*)*(?:,|$)";
const COPY_TYPE: &str = "text/markdown; charset=utf-8";
const INDEX_TYPE: &str = "text/plain; charset=utf-8";

/// What the owner installs once on a host.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct HostRules {
    /// The content of the file.
    pub text: String,
    /// Where it goes, and what to mind, for people.
    pub advice: String,
    /// What did not fit.
    pub warnings: Vec<Warning>,
}

/// The answer for a host that can follow no rule, whatever the site.
pub fn without_rules(host: Host) -> Option<HostRules> {
    matches!(host, Host::Github | Host::Gitlab).then(|| HostRules {
        text: include_str!("text/no-server.toml").into(),
        advice: advice(host),
        warnings: Vec::new(),
    })
}

pub fn to_install(host: Host, layout: &Layout) -> HostRules {
    let mut rules = match host {
        Host::Apache => apache::rules(layout),
        Host::Caddy => caddy::rules(layout),
        Host::Cloudflare => function::rules(include_str!("js/cloudflare.js"), layout),
        Host::Netlify => function::rules(include_str!("js/netlify.js"), layout),
        Host::Nginx => nginx::for_server(layout),
        Host::NginxLocation => nginx::for_location(layout),
        Host::Vercel => vercel::rules(layout),
        Host::Github | Host::Gitlab => return without_rules(host).unwrap_or_default(),
    };
    if host == Host::Apache {
        rules.text = block::printed(&rules.text);
    }
    if !matches!(host, Host::Cloudflare | Host::Netlify | Host::Vercel) {
        rules.warnings.extend(layout.sites_markdown_warning());
    }
    rules.advice = advice(host);
    rules
}

fn advice(host: Host) -> String {
    let nginx_end = include_str!("text/nginx-end.txt");
    let text = match host {
        Host::Apache => include_str!("text/apache.txt"),
        Host::Caddy => include_str!("text/caddy.txt"),
        Host::Cloudflare => include_str!("text/cloudflare.txt"),
        Host::Github => include_str!("text/github.txt"),
        Host::Gitlab => include_str!("text/gitlab.txt"),
        Host::Netlify => include_str!("text/netlify.txt"),
        Host::Nginx => &[include_str!("text/nginx.txt"), nginx_end].concat(),
        Host::NginxLocation => &[include_str!("text/nginx-location.txt"), nginx_end].concat(),
        Host::Vercel => include_str!("text/vercel.txt"),
    };
    text.trim_end().to_owned()
}

/// Our block for one of [`RULE_FILES`], in which the owner has written `owners`.
/// `indexes` are the paths of the `.txt` files that the build wrote.
fn for_file(file: &str, host: Host, layout: &Layout, indexes: &[&str], owners: &str) -> HostRules {
    match (file, host) {
        (".htaccess", Host::Apache) => apache::rules(layout),
        ("_headers", Host::Netlify | Host::Cloudflare) => {
            headers::rules(host, layout, indexes, owners)
        }
        ("_redirects", Host::Netlify | Host::Cloudflare) => redirects::rules(host, layout, owners),
        _ => HostRules::default(),
    }
}

impl HostRules {
    fn of(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    /// Adds the rules for moved copies, which come by importance, as far as there is room.
    fn add_moves<'l>(
        &mut self,
        moves: impl Iterator<Item = (&'l str, String)>,
        most_rules: usize,
        most_bytes: usize,
    ) {
        let (mut room, mut left_out) = (most_rules, Vec::new());
        for (path, rule) in moves {
            if room > 0 && rule.len() <= most_bytes {
                room -= 1;
                self.text += &rule;
            } else {
                left_out.push(path.to_owned());
            }
        }
        left_out.sort_unstable();
        left_out.dedup();
        let message = format!(
            "Left out redirects for the copies of moved pages, as the host has room for {most_rules} more, of {most_bytes} bytes each. The deepest went first. Remove old redirect pages, or rules of your own."
        );
        self.warnings
            .extend(Warning::about(Code::HostLimit, message, left_out));
    }
}

/// What an agent gets with the status 404, given the URL path of the nearest index.
fn not_found(index: &str) -> String {
    format!("# Page not found\n\nThe index lists the pages that there are: [llms.txt]({index})\n")
}

/// Puts each value in the place of its `@@name@@`. Values are not searched for further names.
fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let value = |name: &str| values.iter().find(|(known, _)| *known == name);
    let parts = template.split("@@");
    parts
        .map(|part| value(part).map_or(part, |(_, value)| value))
        .collect()
}
