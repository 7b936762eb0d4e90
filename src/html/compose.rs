//! Moves nodes to where a browser shows them: into the slots of a declarative shadow root, and into
//! the places that React left for the parts it streams last.

use foldhash::{HashMap, HashSet};
use memchr::memmem;

use super::writer::TreeWriter;
use super::{Document, Node, Tag};
use crate::util::limits::{Limit, NESTING_DEPTH};

/// The attribute of the elements that stand for React's comments.
const BOUNDARY: &str = "data-llmsgen-boundary";

/// The comment before a part that has yet to come.
pub(super) const PENDING: &str = "<!--$?-->";

/// React sets comments around what shows until a part has come. The tree has no comments, so they
/// become elements, which [`compose`] removes. `None` if no part is pending.
pub(super) fn with_boundaries(source: &str) -> Option<String> {
    memmem::find(source.as_bytes(), PENDING.as_bytes())?;
    let edges = [
        ("$?", "start"),
        ("$!", "start"),
        ("$", "start"),
        ("/$", "end"),
    ];
    let mark = |source: String, (comment, edge)| {
        let element = format!("<template {BOUNDARY}={edge}></template>");
        source.replace(&format!("<!--{comment}-->"), &element)
    };
    Some(edges.into_iter().fold(source.to_owned(), mark))
}

pub(super) fn compose(document: Document) -> Result<Document, Limit> {
    let root = document.root();
    let moves_nodes =
        |node| is_shadow_root(node) || is_place(node) || node.attr(BOUNDARY).is_some();
    if !root.descendants_among([Tag::Template]).any(moves_nodes) {
        return Ok(document);
    }
    let parts = streamed_parts(root);
    let mut composer = Composer {
        tree: TreeWriter::new(""),
        moved: parts.values().map(|part| part.index()).collect(),
        parts,
        hosts: Vec::new(),
        depth: 0,
    };
    composer.write(vec![root], None)?;
    Ok(composer.tree.finish())
}

/// An element with a shadow root.
struct Host<'d> {
    /// Its own children, by the name of the slot that shows them.
    slotted: HashMap<&'d str, Vec<Node<'d>>>,
    /// The host whose shadow root it stands in.
    outer: Option<usize>,
}

/// A slot or a place gives up its nodes when it is filled, so none is written twice.
struct Composer<'d> {
    tree: TreeWriter<'static>,
    /// By the id of their place.
    parts: HashMap<&'d str, Node<'d>>,
    moved: HashSet<usize>,
    hosts: Vec<Host<'d>>,
    depth: usize,
}

impl<'d> Composer<'d> {
    fn write(&mut self, siblings: Vec<Node<'d>>, host: Option<usize>) -> Result<(), Limit> {
        self.depth += 1;
        if self.depth > NESTING_DEPTH {
            return Err(Limit::NestingDepth);
        }
        let mut next = 0;
        while let Some(&node) = siblings.get(next) {
            next += 1;
            if let Some(text) = node.as_text() {
                self.tree.text(text);
            } else if let Some(part) = self.part_for(node) {
                self.write(part.children().collect(), host)?;
                next += fallback_length(node, &siblings[next..]);
            } else if node.attr(BOUNDARY).is_none() && !self.moved.contains(&node.index()) {
                self.element(node, host)?;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn part_for(&mut self, place: Node<'d>) -> Option<Node<'d>> {
        self.parts
            .remove(place.attr("id").filter(|_| is_place(place))?)
    }

    fn element(&mut self, element: Node<'d>, host: Option<usize>) -> Result<(), Limit> {
        // A shadow root's style holds for nothing outside it.
        if host.is_some() && matches!(element.tag(), Tag::Style | Tag::Link) {
            return Ok(());
        }
        let is_slot = host.is_some() && element.name() == "slot";
        // Other attributes may hide what the slot shows.
        let is_bare_slot = is_slot
            && element.class().is_empty()
            && element.attributes().all(|(name, _)| name == "name");
        let slotted = host.filter(|_| is_slot).and_then(|host| {
            let Host { slotted, outer } = &mut self.hosts[host];
            Some((slotted.remove(element.attr("name").unwrap_or(""))?, *outer))
        });
        let (children, host) = slotted.unwrap_or_else(|| self.shown_children(element, host));
        if is_bare_slot {
            return self.write(children, host);
        }
        self.tree.open(element.tag(), element.name());
        if let Some(mut tag) = self.tree.start_tag() {
            let class = element.attr("class").map(|list| ("class", list));
            (element.attributes().chain(class)).for_each(|(name, value)| tag.add(name, value));
        }
        self.write(children, host)?;
        self.tree.close();
        Ok(())
    }

    /// Those of its shadow root, if it has one. Also gives the host that fills their slots.
    fn shown_children(
        &mut self,
        element: Node<'d>,
        outer: Option<usize>,
    ) -> (Vec<Node<'d>>, Option<usize>) {
        let Some(shadow) = element.children().find(|child| is_shadow_root(*child)) else {
            return (element.children().collect(), outer);
        };
        let mut slotted: HashMap<_, Vec<_>> = HashMap::default();
        for child in element.children().filter(|child| *child != shadow) {
            slotted
                .entry(child.attr("slot").unwrap_or(""))
                .or_default()
                .push(child);
        }
        self.hosts.push(Host { slotted, outer });
        let is_ignored = shadow.attr("data-llms-ignore").is_some();
        let shown = shadow.children().filter(|_| !is_ignored);
        (shown.collect(), Some(self.hosts.len() - 1))
    }
}

fn is_shadow_root(node: Node<'_>) -> bool {
    node.is(Tag::Template) && (node.attr("shadowrootmode").or(node.attr("shadowroot"))).is_some()
}

/// The letter and the number that end an id such as `B:1f`.
fn stream_id(node: Node<'_>) -> Option<(char, &str)> {
    let (kind, number) = node.attr("id")?.rsplit_once(':')?;
    let is_number = !number.is_empty() && number.bytes().all(|digit| digit.is_ascii_hexdigit());
    kind.chars()
        .next_back()
        .filter(|_| is_number)
        .zip(Some(number))
}

/// `B` marks a place with a fallback after it, and `P` one without.
fn is_place(node: Node<'_>) -> bool {
    node.is(Tag::Template) && matches!(stream_id(node), Some(('B' | 'P', _)))
}

/// By the id of its place, each part. A script names the two, and else their numbers agree.
fn streamed_parts<'d>(root: Node<'d>) -> HashMap<&'d str, Node<'d>> {
    let (mut by_id, mut by_number) = (HashMap::default(), HashMap::default());
    for part in root.descendants() {
        if let Some((('S', number), id)) = stream_id(part).zip(part.attr("id")) {
            by_id.insert(id, part);
            by_number.insert(number, id);
        }
    }
    let mut named = HashMap::default();
    let scripts = root.descendants_among([Tag::Script]);
    let scripts = scripts.filter_map(|script| script.first_child()?.as_text());
    for call in scripts.flat_map(|script| script.split("$R").skip(1)) {
        let mut ids = call.split('"').skip(1).step_by(2);
        if let Some((first, second)) = ids.next().zip(ids.next()) {
            named.extend([(first, second), (second, first)]);
        }
    }
    let places = root
        .descendants_among([Tag::Template])
        .filter(|node| is_place(*node));
    let pairs = places.filter_map(|place| {
        let (id, (_, number)) = place.attr("id").zip(stream_id(place))?;
        let unclaimed = || {
            by_number
                .get(number)
                .filter(|part| !named.contains_key(*part))
        };
        Some((id, by_id.remove(named.get(id).or_else(unclaimed)?)?))
    });
    pairs.collect()
}

/// How many of the nodes after a place show only until it is filled.
fn fallback_length(place: Node<'_>, after: &[Node<'_>]) -> usize {
    if !matches!(stream_id(place), Some(('B', _))) {
        return 0;
    }
    // A minifier may have removed the comments.
    if place
        .previous_sibling()
        .is_none_or(|before| before.attr(BOUNDARY).is_none())
    {
        return usize::from(after.first().is_some_and(|next| next.tag().is_block()));
    }
    let mut open = 1;
    let end = after.iter().position(|node| {
        open += node
            .attr(BOUNDARY)
            .map_or(0, |edge| if edge == "end" { -1 } else { 1 });
        open == 0
    });
    end.unwrap_or(after.len())
}

#[cfg(test)]
mod tests {
    fn shown(html: &str) -> String {
        let document = crate::html::parse(html.to_owned()).unwrap();
        let nodes = document
            .body()
            .descendants_without(|node| node.name() == "script");
        nodes.filter_map(|node| node.as_text()).collect()
    }

    #[test]
    fn a_slot_shows_its_nodes_or_else_its_own() {
        let root = "<template shadowrootmode=open>1<slot name=a>x</slot><slot></slot><slot name=b>4</slot></template>";
        assert_eq!(
            shown(&format!("<x-y>{root}3<b slot=a>2</b><i slot=c>x</i></x-y>")),
            "1234"
        );
    }

    #[test]
    fn a_slot_is_passed_on_to_an_inner_host() {
        let inner =
            "<x-b><template shadowrootmode=open>1<slot></slot>3</template><slot></slot></x-b>";
        assert_eq!(
            shown(&format!(
                "<x-a><template shadowrootmode=open>{inner}</template>2</x-a>"
            )),
            "123"
        );
    }

    #[test]
    fn a_part_replaces_its_whole_fallback() {
        let html = r#"<p>1</p><!--$?--><template id="B:0"></template>x<!--$--><b>x</b><!--/$-->x<!--/$-->4
            <div hidden id="S:2">3</div><div hidden id="S:1">2<template id="P:2"></template></div>
            <script>$RC("B:0","S:1")</script>"#;
        assert_eq!(shown(html).trim(), "1234");
    }

    #[test]
    fn a_part_that_holds_its_own_place_ends() {
        assert_eq!(
            shown("1<div hidden id=S:0>x<template id=P:0></template></div>"),
            "1"
        );
    }
}
