//! Places tags in the tree as the HTML standard does, for markup that needs no repair beyond
//! implied tags. Whatever would make a browser move or clone an element is [`Unusual`].

use super::tree::Span;
use super::writer::{Open, TreeWriter};
use super::{Document, Tag, TextKind};
use crate::util::limits;

/// The page needs the standard parser.
#[derive(Debug)]
pub(super) struct Unusual;

type Placed<T = ()> = Result<T, Unusual>;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Start,
    BeforeHead,
    Head,
    Body,
}

pub(super) struct Nesting<'s> {
    tree: TreeWriter<'s>,
    stage: Stage,
    head_closed: bool,
}

impl<'s> Nesting<'s> {
    pub fn new(source: &'s str) -> Self {
        Self {
            tree: TreeWriter::new(source),
            stage: Stage::Start,
            head_closed: false,
        }
    }

    pub fn finish(&mut self) -> Document {
        self.reach(Stage::Body);
        self.tree.finish()
    }

    #[inline]
    pub fn node_count(&self) -> usize {
        self.tree.node_count()
    }

    /// Starts an element. Its attributes follow, and then [`Self::opened`].
    #[inline(always)]
    pub fn open(&mut self, mut tag: Tag, name: &str) -> Placed<Tag> {
        if !self.tree.current().context.takes(tag) {
            tag = self.prepare_for(tag)?;
        }
        if self.depth() >= limits::NESTING_DEPTH {
            return Err(Unusual);
        }
        self.tree.open(tag, name);
        Ok(tag)
    }

    /// Returns the tag that the element has where it stands.
    #[inline(never)]
    fn prepare_for(&mut self, tag: Tag) -> Placed<Tag> {
        if self.is_foreign() {
            return self.check_foreign(tag).map(|()| Tag::Other);
        }
        if self.stage == Stage::Body || self.place_before_body(tag)? {
            self.make_room_for(tag)?;
        }
        Ok(tag)
    }

    /// For the attributes of the element just opened.
    #[inline]
    pub fn tree(&mut self) -> &mut TreeWriter<'s> {
        &mut self.tree
    }

    /// Needed only if the tag closes itself or [`Tag::opens_oddly`].
    pub fn opened(&mut self, self_closing: bool) {
        if self.current().is_void() || (self_closing && self.is_foreign()) {
            self.tree.close();
        }
    }

    /// Fills and closes the element just opened.
    pub fn raw_text(&mut self, text: &str) {
        self.tree.text(text);
        self.tree.close();
    }

    /// As [`Self::text`], for a part of the source that is not empty.
    #[inline(always)]
    pub fn text_at(&mut self, span: Span, kind: TextKind) -> Placed {
        if !self.tree.current().context.takes_text() {
            return self.text(&self.tree.strings.source[span.range()]);
        }
        self.tree.text_at(span, kind);
        Ok(())
    }

    #[inline(never)]
    pub fn text(&mut self, mut text: &str) -> Placed {
        if self.stage != Stage::Body {
            text = text.trim_ascii_start();
            if text.is_empty() {
                return Ok(());
            }
            self.leave_head()?;
        }
        if self.current().is_table_frame() && !text.trim_ascii().is_empty() {
            return Err(Unusual);
        }
        self.tree.text(text);
        Ok(())
    }

    #[inline]
    pub fn close(&mut self, name: &str) -> Placed {
        let is_current = match self.current() {
            Tag::Other => self.tree.current_name() == name,
            Tag::Html | Tag::Head | Tag::Body => false,
            tag => tag.name() == name,
        };
        if is_current {
            self.tree.close();
            Ok(())
        } else {
            self.close_outer(Tag::from_name(name))
        }
    }

    /// Closes `<small><i>` for `</small></i>`, as a browser does. Returns whether it applied.
    pub fn close_crossed(&mut self, first: &str, second: &str) -> bool {
        let is_named = |tag: Tag, name| tag.is_formatting() && tag.name() == name;
        let is_crossed =
            is_named(self.parent(), first) && is_named(self.current(), second) && first != second;
        if is_crossed {
            self.tree.close();
            self.tree.close();
        }
        is_crossed
    }

    /// Closes the innermost element if `markup` starts with its end tag, and returns that tag's
    /// length. Nearly every end tag is of this kind.
    #[inline(always)]
    pub fn close_current(&mut self, markup: &[u8]) -> Option<usize> {
        let length = self
            .current()
            .end_tag_length(markup)
            .filter(|_| self.depth() > 2)?;
        self.tree.close();
        Some(length)
    }

    /// An end tag that is not the innermost element's.
    fn close_outer(&mut self, tag: Tag) -> Placed {
        use Tag::*;
        if self.is_foreign() || self.current() == Template || matches!(tag, Form | Template) {
            return Err(Unusual);
        }
        if tag == Br {
            return self.open(Br, "").map(|_| self.tree.close());
        }
        if self.stage != Stage::Body {
            return match tag {
                Head if self.depth() <= 2 => {
                    self.reach(Stage::Head);
                    self.head_closed = true;
                    Ok(())
                }
                Body | Html => self.leave_head(),
                _ => Ok(()),
            };
        }
        let found = match tag {
            Body | Html | Head => return Ok(()),
            P => self.find(
                |open| open == P,
                |open| open == Button || open.bounds_scope(),
            ),
            Li => self.find(
                |open| open == Li,
                |open| matches!(open, Ul | Ol) || open.bounds_scope(),
            ),
            _ if tag.is_heading() => self.find(Tag::is_heading, Tag::bounds_scope),
            _ if tag == Table || tag.is_table_part() => {
                self.find(|open| open == tag, |open| matches!(open, Table | Template))
            }
            _ if tag.is_block() || tag.bounds_scope() || tag == Button => {
                self.find(|open| open == tag, Tag::bounds_scope)
            }
            _ if tag.is_formatting() || tag == Other => {
                return self
                    .find(|open| open == tag, |_| false)
                    .map_or(Ok(()), |_| Err(Unusual));
            }
            _ => self.find(|open| open == tag, Tag::is_special),
        };
        match found {
            Some(depth) => self.pop_to(depth),
            None if self.current().is_table_frame() => Err(Unusual),
            None if tag == P => {
                self.tree.open(P, "");
                self.tree.close();
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// Opens the implied `html`, `head` and `body`. Returns whether `tag` goes inside the body.
    fn place_before_body(&mut self, tag: Tag) -> Placed<bool> {
        match (tag, self.stage) {
            (Tag::Html, Stage::Start) => self.stage = Stage::BeforeHead,
            (Tag::Head, Stage::Start | Stage::BeforeHead) => {
                self.reach(Stage::BeforeHead);
                self.stage = Stage::Head;
            }
            (Tag::Body, _) if self.depth() <= 2 => {
                self.reach(Stage::Head);
                self.tree.close();
                self.stage = Stage::Body;
            }
            (Tag::Link | Tag::Meta | Tag::Style, _) => self.reach(Stage::Head),
            (Tag::Noscript, _) if self.head_closed => return self.leave_head().map(|()| true),
            (Tag::Template, _) => return Err(Unusual),
            _ if tag.belongs_in_head() && self.depth() <= 2 => self.reach(Stage::Head),
            _ => return self.leave_head().map(|()| true),
        }
        Ok(false)
    }

    fn leave_head(&mut self) -> Placed {
        if self.depth() > 2 {
            return Err(Unusual);
        }
        self.reach(Stage::Body);
        Ok(())
    }

    fn reach(&mut self, goal: Stage) {
        for (stage, tag) in [
            (Stage::BeforeHead, Tag::Html),
            (Stage::Head, Tag::Head),
            (Stage::Body, Tag::Body),
        ] {
            if self.stage < stage && stage <= goal {
                while self.depth() > 1 {
                    self.tree.close();
                }
                self.tree.open(tag, "");
                self.stage = stage;
            }
        }
    }

    /// Closes the elements whose end tags `tag` implies. [`super::context`] knows when there are none.
    fn make_room_for(&mut self, tag: Tag) -> Placed {
        use Tag::*;
        if tag.is_table_part() {
            return self.make_room_in_table(tag);
        }
        let in_choices = self.current().holds_choices();
        if self.current().is_table_frame() || (in_choices && !matches!(tag, Optgroup | Option)) {
            return Err(Unusual);
        }
        let sibling = match tag {
            Html | Head | Body | Frame | Frameset | Image | Plaintext | Rb | Rtc => {
                return Err(Unusual);
            }
            // Hand-written pages set a link right inside an anchor.
            A if self.current() == A => {
                self.tree.close();
                None
            }
            A | Button | Form | Nobr | Select => {
                return match self.find(|open| open == tag, |_| false) {
                    Some(_) => Err(Unusual),
                    None if tag == Form => self.close_paragraph(),
                    None => Ok(()),
                };
            }
            Li => self.find(|open| open == Li, Tag::bounds_items),
            Dd | Dt => self.find(|open| matches!(open, Dd | Dt), Tag::bounds_items),
            Option | Optgroup if self.current() == Option => Some(self.depth() - 1),
            Rp | Rt => match (self.parent(), self.current()) {
                (_, Ruby) => None,
                (Ruby, Rp | Rt) => Some(self.depth() - 1),
                _ => return Err(Unusual),
            },
            _ => None,
        };
        if let Some(depth) = sibling {
            self.pop_to(depth)?;
        }
        if tag.closes_paragraph() {
            self.close_paragraph()?;
        }
        let current = self.current();
        let ends_group = tag == Optgroup && (self.parent(), current) == (Select, Optgroup);
        if ends_group || (tag.is_heading() && current.is_heading()) {
            self.tree.close();
        }
        Ok(())
    }

    fn close_paragraph(&mut self) -> Placed {
        if !self.tree.current().context.is_in_paragraph() {
            return Ok(());
        }
        self.find(
            |open| open == Tag::P,
            |open| open == Tag::Button || open.bounds_scope(),
        )
        .map_or(Ok(()), |depth| self.pop_to(depth))
    }

    fn make_room_in_table(&mut self, tag: Tag) -> Placed {
        use Tag::*;
        let holds = |open: Tag| match open {
            Table => true,
            Tbody | Thead | Tfoot => matches!(tag, Tr | Td | Th),
            Tr => matches!(tag, Td | Th),
            Colgroup => tag == Col,
            _ => false,
        };
        let holder = self.find(holds, |open| open == Template).ok_or(Unusual)?;
        self.pop_to(holder + 1)?;
        match (self.current(), tag) {
            (Table, Col) => self.tree.open(Colgroup, ""),
            (Table, Tr | Td | Th) => self.tree.open(Tbody, ""),
            _ => {}
        }
        if matches!(tag, Td | Th) && self.current() != Tr {
            self.tree.open(Tr, "");
        }
        Ok(())
    }

    /// Inside `<svg>` or `<math>`, only their own elements are usual.
    fn check_foreign(&self, tag: Tag) -> Placed {
        use Tag::*;
        let holds_html = matches!(
            self.tree.current_name(),
            "annotation-xml"
                | "desc"
                | "foreignobject"
                | "title"
                | "mi"
                | "mn"
                | "mo"
                | "ms"
                | "mtext"
        );
        match tag {
            Other | A | Image | Style | Svg | Title if !holds_html => Ok(()),
            _ => Err(Unusual),
        }
    }

    /// The depth of the innermost `wanted` element, unless a `barrier` is open inside it.
    #[inline]
    fn find(&self, wanted: impl Fn(Tag) -> bool, barrier: impl Fn(Tag) -> bool) -> Option<usize> {
        let open = self.tree.open_elements();
        let depth = open
            .iter()
            .rposition(|&Open { tag, .. }| wanted(tag) || barrier(tag))?;
        wanted(open[depth].tag).then_some(depth)
    }

    /// Closes the element at `depth` and all inside it.
    fn pop_to(&mut self, depth: usize) -> Placed {
        // A browser reopens formatting elements afterwards, unless they were inside a cell.
        let closed = self
            .tree
            .open_elements()
            .iter()
            .skip(depth)
            .map(|open| open.tag);
        let mut outside_cells = closed.take_while(|tag| !matches!(tag, Tag::Td | Tag::Th));
        if outside_cells.any(Tag::is_formatting) {
            return Err(Unusual);
        }
        while self.depth() > depth {
            self.tree.close();
        }
        Ok(())
    }

    #[inline]
    fn depth(&self) -> usize {
        self.tree.depth()
    }

    #[inline]
    fn current(&self) -> Tag {
        self.tree.current().tag
    }

    /// The element around the innermost.
    fn parent(&self) -> Tag {
        let mut outwards = self.tree.open_elements().iter().rev();
        outwards.nth(1).map_or(Tag::Html, |open| open.tag)
    }

    fn is_foreign(&self) -> bool {
        self.tree.current().context.is_foreign()
    }
}
