//! What stands in the way of an llms.txt, and the field that can mend it.

use llmsgen::{Config, Error, ErrorKind, Plan, Reason};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    BaseUrl,
    MaxPages,
    MaxDepth,
    Robots,
    Markdown,
}

#[derive(Debug, Serialize)]
pub struct Problem {
    field: Option<Field>,
    message: String,
}

impl Problem {
    pub fn beside(field: Field, message: impl Into<String>) -> Self {
        Self {
            field: Some(field),
            message: message.into(),
        }
    }

    pub fn general(message: impl Into<String>) -> Self {
        Self {
            field: None,
            message: message.into(),
        }
    }

    /// The library's fixes name flags, so a field gets one of its own.
    pub fn of_error(error: &Error, has_new_base_url: bool) -> Self {
        const FIX: &str = "Enter the site's whole address, such as https://example.org/docs/.";
        let text = error.to_string();
        match error.kind() {
            ErrorKind::NoBaseUrl => {
                Self::beside(Field::BaseUrl, format!("No base URL was detected. {FIX}"))
            }
            ErrorKind::Config if has_new_base_url => {
                let cause = text.lines().next().unwrap_or_default();
                Self::beside(Field::BaseUrl, format!("{}. {FIX}", capitalized(cause)))
            }
            _ => Self::general(text),
        }
    }

    /// Why a plan lists nothing, if it does.
    pub fn of_empty(plan: &Plan, config: &Config) -> Option<Self> {
        if plan.indexes().len() > 0 {
            return None;
        }
        let any = |reason| plan.pages().any(|page| page.reason == Some(reason));
        Some(if any(Reason::Dropped) {
            Self::general(
                "Every page that could be listed is unticked. Tick a page or a section, or undo.",
            )
        } else if any(Reason::Blocked) {
            let message = "No page is left to list. Untick this, or change robots.txt.";
            Self::beside(Field::Robots, message)
        } else if config.max_depth.is_some() && (any(Reason::TooDeep) || any(Reason::Unlinked)) {
            let message = "No page is left to list. Raise this, or clear it.";
            Self::beside(Field::MaxDepth, message)
        } else {
            Self::general("No page is left to list. The table gives each page's reason.")
        })
    }
}

fn capitalized(text: &str) -> String {
    let mut rest = text.chars();
    let first = rest.next().into_iter().flat_map(char::to_uppercase);
    first.chain(rest).collect()
}
