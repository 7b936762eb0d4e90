//! The walk: sends each node to the code for its construct.

use super::containers::Container;
use super::emphasis::Stress;
use super::names::{self, Part};
use super::paragraph::Mark;
use super::{Converter, preformatted};
use crate::extract::tabs;
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag, TextKind};
use crate::text::is_phrase;
use crate::vocab::Phrase;

impl<'a> Converter<'_, 'a> {
    pub(super) fn root(&mut self) {
        let root = self.content.root;
        // A heading that stands outside the content is still the page's own text.
        if let Some(heading) = self
            .content
            .heading
            .filter(|heading| !root.contains(*heading))
        {
            self.heading(heading);
        }
        match root.tag() {
            Tag::Ul | Tag::Ol | Tag::Dl | Tag::Table | Tag::Pre => self.node(root),
            _ => self.children(root),
        }
    }

    pub(super) fn children(&mut self, parent: Node<'a>) {
        let mut before: Option<Node<'a>> = None;
        for child in parent.children() {
            let touches = self.out.inline.ends_in_word() && !child.tag().is_block();
            if touches && before.is_some_and(|before| self.content.are_apart(before, child)) {
                self.out.inline.space();
            }
            self.visit(child);
            before = Some(child)
                .filter(|child| !self.content.is_dropped(*child))
                .or(before);
        }
    }

    pub(super) fn node(&mut self, node: Node<'a>) {
        self.visit(node);
    }

    /// Most nodes take fewer steps here than a call does.
    #[inline(always)]
    fn visit(&mut self, node: Node<'a>) {
        if matches!(node.tag(), Tag::Button | Tag::Label | Tag::Other) {
            self.tabs(&tabs::in_run(node));
        }
        if self.content.is_dropped(node) {
            return self.dropped_strip(node);
        }
        if self.passed.is_some() || self.note_part(node) {
            return;
        }
        if self.replaced.touches(node) {
            return self.text(self.replaced.text_of(node).unwrap_or(""));
        }
        if node.text_kind() == TextKind::Blank {
            return self.out.inline.space();
        }
        if let Some(text) = node.as_text() {
            // What parted a dropped link from its neighbour goes with it.
            let is_stranded = || {
                node.next_sibling()
                    .is_some_and(|next| next.is(Tag::A) && self.content.is_dropped(next))
            };
            let parted = text.trim_ascii_end().strip_suffix(['·', '•', '|']);
            return self.text(parted.filter(|_| is_stranded()).unwrap_or(text));
        }
        // Whatever a script draws is known by the attributes that it reads.
        let may_be_drawn = node.is(Tag::Other) || node.has_data() || node.attr("role").is_some();
        match node.tag() {
            _ if may_be_drawn
                && (self.stated_formula(node) || self.diagram(node) || self.player(node)) => {}
            // The commonest element, which adds nothing to its text.
            Tag::Span if !node.has(ClassFlag::Part) => self.children(node),
            // With no class and no attribute, these can be nothing else.
            Tag::P | Tag::Li | Tag::Td if node.is_bare() && self.tab_labels.is_empty() => {
                self.block(node)
            }
            _ => self.construct(node),
        }
    }

    #[inline(never)]
    fn construct(&mut self, node: Node<'a>) {
        let part = node
            .has(ClassFlag::Part)
            .then(|| node.classes().find_map(names::part))
            .flatten();
        let is_container = node.tag().is_block() || node.is(Tag::Other);
        if is_container {
            self.tab_label(node);
        }
        let is_done = match part {
            Some(Part::Math) => self.math(node),
            Some(Part::Code) if self.holds_only_lines(node) => return self.code_block(node),
            Some(Part::BesideCode) => self.is_beside_code(node),
            _ => false,
        };
        if is_done || self.take_code_title(node, part) {
            return;
        }
        if is_container && (self.tabs(&tabs::in_strip(node)) || self.admonition(node)) {
            return;
        }
        self.element(node);
    }

    fn element(&mut self, node: Node<'a>) {
        use Tag::*;
        match node.tag() {
            H1 | H2 | H3 | H4 | H5 | H6 => self.heading(node),
            Pre | Listing | Xmp | Plaintext => self.code_block(node),
            Div | Code if preformatted::keeps_lines(node) => self.code_block(node),
            Div if preformatted::has_box_for_each_line(node) => self.code_block(node),
            Div if node
                .only_child()
                .and_then(Node::as_text)
                .is_some_and(preformatted::is_notebook_prompt) => {}
            Ul | Ol | Menu | Dir => self.list(node),
            Dl => self.definitions(node),
            Table => self.table(node),
            Blockquote => self.within(Container::Quote, |this| this.children(node)),
            Hr => self.out.rule(),
            Summary if is_phrase(&self.content.line(node), Phrase::TogglePrompt) => {}
            Summary | Legend => self.label(node),
            Button
                if node.attr("aria-expanded").is_some()
                    && !node
                        .ancestors()
                        .take(2)
                        .any(|outer| outer.tag().is_heading() || outer.is(Li)) =>
            {
                self.block(node)
            }
            Label if is_radio_label(node) => self.label(node),
            P if node.has_class(names::LABEL) => self.label(node),
            Section if self.heading_before_floats(node) => {}
            Article | Div if self.title_before_labels(node) => {}
            tag if tag.is_block() => self.block(node),
            _ => self.inline(node),
        }
    }

    pub(super) fn block(&mut self, node: Node<'a>) {
        self.out.end_block();
        self.children(node);
        self.out.end_block();
    }

    pub(super) fn within(&mut self, container: Container, fill: impl FnOnce(&mut Self)) {
        self.out.open(container);
        fill(self);
        self.out.close();
    }

    pub(super) fn marked(&mut self, mark: Mark, fill: impl FnOnce(&mut Self)) {
        let is_open = self.out.inline.open(mark);
        fill(self);
        if is_open {
            self.out.inline.close();
        }
    }

    /// A bold line that names what follows.
    pub(super) fn label(&mut self, node: Node<'a>) {
        if node
            .descendants()
            .take(32)
            .any(|inner| inner.tag().is_heading())
        {
            return self.block(node);
        }
        self.marked(Mark::Stress(Stress::Strong), |this| this.block(node));
    }

    pub(super) fn text_label(&mut self, text: &str) {
        self.out.end_block();
        self.marked(Mark::Stress(Stress::Strong), |this| {
            this.out.inline.text(text)
        });
        self.out.end_block();
    }
}

/// Tabs and accordions without scripts put a radio button and its label before each panel.
fn is_radio_label(label: Node<'_>) -> bool {
    let before = label.earlier_siblings();
    let input = before.take(2).find(|node| node.is(Tag::Input));
    let panel = label.later_siblings().find(|node| !node.is_blank());
    input.is_some_and(|input| input.attr("type") == Some("radio"))
        && panel.is_some_and(|panel| panel.tag().is_block())
}
