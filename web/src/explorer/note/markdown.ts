import "temml/dist/Temml-Local.css";

import { tex } from "@mdit/plugin-tex";
import MarkdownIt, { type StateInline } from "markdown-it";
import temml from "temml";

import { isWebAddress } from "../format";
import { hrefOf, type Named } from "../nodes";

/** Finds what a link names, given the text between its brackets. */
export type Resolve = (text: string) => Named | undefined;

// With html off, markdown-it escapes all that it does not make itself.
const parser = new MarkdownIt({ html: false, linkify: true, breaks: true });
const { escapeHtml } = parser.utils;
parser.use(tex, { render: renderMath });
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
parser.inline.ruler.before("link", "wikilink", readWikilink);

/** Returns HTML that is safe to show: it has no script, and loads nothing. */
export const renderMarkdown = (text: string, resolve: Resolve) => parser.render(text, { resolve });

function renderMath(source: string, displayMode: boolean): string {
  try {
    return temml.renderToString(source, { displayMode, throwOnError: true, trust: false });
  } catch {
    return `<code>${escapeHtml(source)}</code>`;
  }
}

const wikilink = /!?\[\[([^\n]+?)\]\]/y;

function readWikilink(state: StateInline, silent: boolean): boolean {
  wikilink.lastIndex = state.pos;
  const text = wikilink.exec(state.src)?.[1]?.trim();
  if (!text || wikilink.lastIndex > state.posMax) return false;
  if (!silent) state.push("wikilink", "a", 0).content = text;
  state.pos = wikilink.lastIndex;
  return true;
}

/** A link shows its |label, or for an id its node's title, or else what was written. */
function labelOf(text: string, node?: Named): string {
  if (node && (text === node.title || text === node.id)) return node.title;
  return text.slice(text.indexOf("|") + 1);
}

const openNodeLink = (node: Named) =>
  `<a class="wikilink" href="${escapeHtml(hrefOf(node))}" data-node="${escapeHtml(node.id)}" title="${escapeHtml(node.title)}">`;

/** A link leads to the web, or to a node. Any other is left without an address. */
function openLink(target: string, resolve: Resolve): string {
  if (isWebAddress(target) || target.startsWith("mailto:")) {
    return `<a href="${escapeHtml(target)}" target="_blank" rel="noreferrer">`;
  }
  const node = resolve(parser.normalizeLinkText(target));
  return node ? openNodeLink(node) : "<a>";
}

const { rules } = parser.renderer;

rules.wikilink = (tokens, i, _options, { resolve }: { resolve: Resolve }) => {
  const text = tokens[i]?.content ?? "";
  const node = resolve(text);
  const opening = node ? openNodeLink(node) : '<a class="waiting-link" title="Not in the map yet">';
  return `${opening}${escapeHtml(labelOf(text, node))}</a>`;
};

rules.link_open = (tokens, i, _options, { resolve }: { resolve: Resolve }) =>
  openLink(tokens[i]?.attrGet("href") ?? "", resolve);

// An image would tell its host who reads the note, so it is only linked to.
rules.image = (tokens, i) => {
  const link = openLink(tokens[i]?.attrGet("src") ?? "", () => undefined);
  return `${link}[image${escapeHtml(tokens[i]?.content ? `: ${tokens[i].content}` : "")}]</a>`;
};

// The page has the only h1.
rules.heading_open = rules.heading_close = (tokens, i, options, _env, renderer) => {
  const token = tokens[i];
  if (token) token.tag = `h${Math.min(Number(token.tag[1]) + 1, 6)}`;
  return renderer.renderToken(tokens, i, options);
};
