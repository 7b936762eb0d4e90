//! Reads the code blocks of the manual. docs/testing.md says what the words on their fences mean.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

pub const TOP: &str = env!("CARGO_MANIFEST_DIR");
/// They describe the code and its benchmark, not how to use it.
const NOT_THE_MANUAL: [&str; 2] = ["architecture.md", "performance.md"];

#[derive(Debug)]
pub struct Block {
    /// As `guide.md:12`.
    pub place: String,
    /// The words on its opening fence.
    pub info: String,
    pub text: String,
}

impl Block {
    pub fn language(&self) -> &str {
        self.info.split(' ').next().unwrap()
    }

    /// The value of `key=value` on its fence, which is empty for a bare `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        let words = self.info.split(' ').skip(1);
        let mut pairs = words.map(|word| word.split_once('=').unwrap_or((word, "")));
        pairs.find(|pair| pair.0 == key).map(|pair| pair.1)
    }
}

/// The README, the changelog and all of `docs`.
pub fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir(Path::new(TOP).join("docs")).unwrap();
    let docs = docs.map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let others = ["README.md", "CHANGELOG.md"].map(|name| Path::new(TOP).join(name));
    docs.chain(others).collect()
}

/// The blocks under each heading.
pub fn sections() -> Vec<Vec<Block>> {
    let is_manual = |page: &PathBuf| !NOT_THE_MANUAL.iter().any(|name| page.ends_with(name));
    let pages = pages().into_iter().filter(is_manual);
    pages.flat_map(|page| sections_of(&page)).collect()
}

fn sections_of(page: &Path) -> Vec<Vec<Block>> {
    let text = std::fs::read_to_string(page).unwrap().replace('\r', "");
    let (mut sections, mut open) = (vec![Vec::new()], None);
    for (event, span) in Parser::new(&text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::Heading { .. }), _) => sections.push(Vec::new()),
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let line = text[..span.start].matches('\n').count() + 1;
                open = Some(Block {
                    place: format!("{}:{line}", page.file_name().unwrap().display()),
                    info: match kind {
                        CodeBlockKind::Fenced(info) => info.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    },
                    text: String::new(),
                });
            }
            (Event::Text(more), Some(block)) => block.text += &more,
            (Event::End(TagEnd::CodeBlock), _) => sections.last_mut().unwrap().extend(open.take()),
            _ => {}
        }
    }
    sections
}

/// The text of the one block that has `test=name` on its fence.
pub fn manual_block(name: &str) -> String {
    let blocks = sections().into_iter().flatten();
    let named = Vec::from_iter(blocks.filter(|block| block.get("test") == Some(name)));
    let [block] = <[Block; 1]>::try_from(named).expect(name);
    block.text
}
