//! What the `X-Robots-Tag` header says.

use super::rule::Action;
use crate::access::agents::Agents;
use crate::extract::Refusal;
use crate::text::Literal;

/// The directives that have a colon, as the name of an agent has.
const DIRECTIVES_WITH_VALUES: [&str; 2] = ["max-", "unavailable_after"];

/// The strongest refusal in a value such as `nofollow, somebot: noindex`.
pub fn refusal(value: &str, agents: &Agents) -> Option<Refusal> {
    let is_agent = |name: &str| {
        let is_directive = |start: &&str| name.starts_with(start);
        !name.contains(' ') && !DIRECTIVES_WITH_VALUES.iter().any(is_directive)
    };
    let (value, mut agent) = (value.to_ascii_lowercase(), "*");
    let refusals = value.split(',').filter_map(|mut directive| {
        if let Some((name, rest)) = directive.split_once(':')
            && is_agent(name.trim())
        {
            (agent, directive) = (name.trim(), rest);
        }
        agents.refusal(agent, Refusal::of(directive)?)
    });
    refusals.max()
}

/// What it does to a page that a rule sets this header.
pub fn action(name: &str, value: &str, agents: &Agents) -> Option<Action> {
    match name.replace(' ', "").to_ascii_lowercase().as_str() {
        "x-robots-tag" => refusal(value, agents).map(Action::Header),
        _ => None,
    }
}

/// The same for a table or a list of headers in a JSON file.
pub fn actions(headers: &Literal, agents: &Agents) -> impl Iterator<Item = Action> {
    (headers.pairs()).filter_map(|(name, value)| action(name, value, agents))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_directive_holds_for_the_agent_named_before_it() {
        for (value, expected) in [
            ("max-snippet: 5, noindex", Some(Refusal::Noindex)),
            ("noimageai, noai", Some(Refusal::Noai)),
            ("otherbot: nofollow, noindex", None),
            ("nofollow, GPTBot: none", Some(Refusal::Noai)),
            ("kilnbot: noindex", Some(Refusal::Noai)),
            ("max-image-preview: none", None),
        ] {
            let agents = Agents::new(Some("KilnBot/2"));
            assert_eq!(refusal(value, &agents), expected, "{value}");
        }
    }
}
