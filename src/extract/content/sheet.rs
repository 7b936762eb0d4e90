//! A style sheet, with its rules by what they pick.

use foldhash::HashMap;

use crate::html::{ClassHash, Node, StyleRule, StyleSheet};
use crate::text::has_word;
use crate::vocab::classes;

#[derive(Debug)]
pub struct Sheet {
    pub(super) rules: Vec<StyleRule>,
    /// The rules that hide for good, by the first name in their selector.
    pub(super) hiding: RuleIndex,
    /// Those that say how an element is laid out, likewise.
    pub(super) laying_out: RuleIndex,
    /// Those that may show an element again, by each name.
    pub(super) showing: RuleIndex,
}

/// The positions of rules.
#[derive(Debug, Default)]
pub(super) struct RuleIndex {
    /// Each with its [`StyleRule::last_class`], so that most are passed over unread.
    pub all: Vec<(usize, Option<ClassHash>)>,
    by_class: HashMap<String, Vec<usize>>,
    by_id: HashMap<String, Vec<usize>>,
    by_attribute: HashMap<String, Vec<usize>>,
    by_tag: HashMap<String, Vec<usize>>,
    for_any: Vec<usize>,
}

impl Sheet {
    pub fn new(sheet: StyleSheet) -> Self {
        let [mut hiding, mut laying_out, mut showing] = <[RuleIndex; 3]>::default();
        for (at, rule) in sheet.rules.iter().enumerate() {
            let (outline, declaration) = (&rule.outline, rule.declaration);
            let own = &outline.names;
            if declaration.hides {
                let mut names = own.iter().chain(&outline.outer_names);
                if !outline.is_conditional && !names.any(|name| has_word(name, classes::STATES)) {
                    hiding.add(own.first(), rule, at);
                }
                continue;
            }
            if !outline.is_conditional && !declaration.is_visibility {
                laying_out.add(own.first(), rule, at);
            }
            let is_for_any = own.iter().any(|name| name == "[class")
                || own.iter().all(|name| has_word(name, classes::OPEN));
            if is_for_any {
                showing.for_any.push(at);
            } else {
                own.iter()
                    .for_each(|name| showing.add(Some(name), rule, at));
            }
        }
        Self {
            rules: sheet.rules,
            hiding,
            laying_out,
            showing,
        }
    }
}

impl RuleIndex {
    fn add(&mut self, name: Option<&String>, rule: &StyleRule, at: usize) {
        let (index, key) = match name.and_then(|name| name.split_at_checked(1)) {
            Some((".", class)) => (&mut self.by_class, Some(class)),
            Some(("#", id)) => (&mut self.by_id, Some(id)),
            Some((_, attribute)) => (&mut self.by_attribute, Some(attribute)),
            None => (&mut self.by_tag, rule.outline.tag.as_deref()),
        };
        if let Some(key) = key {
            index.entry(key.to_owned()).or_default().push(at);
            self.all.push((at, rule.last_class()));
        }
    }

    /// Calls `visit` with the position of each rule that may pick an element.
    pub fn visit_candidates(&self, element: Node<'_>, visit: &mut dyn FnMut(usize)) {
        let mut look_up = |index: &HashMap<String, Vec<usize>>, key: &str| {
            index
                .get(key)
                .into_iter()
                .flatten()
                .for_each(|&at| visit(at));
        };
        if !self.by_class.is_empty() {
            element
                .classes()
                .for_each(|class| look_up(&self.by_class, class));
        }
        element.attr("id").inspect(|id| look_up(&self.by_id, id));
        if !self.by_attribute.is_empty() {
            (element.attributes()).for_each(|(name, _)| look_up(&self.by_attribute, name));
        }
        look_up(&self.by_tag, element.name());
        self.for_any.iter().for_each(|&at| visit(at));
    }
}
