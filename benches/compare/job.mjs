// Has mdream write what `llmsgen build --markdown --full` does. Arguments: SITE BASE OUT
import fs from "node:fs";
import path from "node:path";
import { generateLlmsTxtArtifacts } from "@mdream/js/llms-txt";
import { htmlToMarkdown } from "mdream";

const [site = "", base = "", out = ""] = process.argv.slice(2);
const origin = new URL(base).origin;

/** @type {import("@mdream/js/llms-txt").Page[]} */
const pages = [];
for (const entry of fs.readdirSync(site, { recursive: true, withFileTypes: true })) {
  if (!entry.isFile() || path.extname(entry.name) !== ".html") continue;
  const source = path.join(entry.parentPath, entry.name);
  const url = `/${path.relative(site, source)}`;
  /** @type {Record<string, string>} */
  let metadata = {};
  const content = htmlToMarkdown(fs.readFileSync(source, "utf8"), {
    minimal: true,
    origin,
    frontmatter(head) {
      metadata = head;
    },
  });
  const copy = path.join(out, `${url.slice(0, -".html".length)}.md`);
  fs.mkdirSync(path.dirname(copy), { recursive: true });
  fs.writeFileSync(copy, content);
  pages.push({ url, title: metadata.title ?? url, content, metadata });
}

const made = await generateLlmsTxtArtifacts({ origin, generateFull: true, files: pages });
fs.writeFileSync(path.join(out, "llms.txt"), made.llmsTxt);
fs.writeFileSync(path.join(out, "llms-full.txt"), made.llmsFullTxt);
