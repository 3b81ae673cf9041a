import { useEffect, useState } from "react";

import { type NodeKind, SearchDocument, type SearchQuery } from "#api";

import { useData } from "../client";
import { dotted } from "../format";
import { Glyph, paperFacts } from "./Rows";

export type Hit = NonNullable<SearchQuery["search"]>["hits"][number];

const typingPauseMs = 120;

/** Searches as the text is typed. The last hits stay, marked as stale, until the next come. */
export function useHits(text: string, kinds?: NodeKind[]) {
  const query = text.trim();
  const [settled, setSettled] = useState(query);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(query), typingPauseMs);
    return () => clearTimeout(timer);
  }, [query]);

  const result = useData(SearchDocument, settled !== "" && { query: settled, kinds, first: 8 }, {
    keepLast: true,
  });
  return {
    hits: query && settled ? (result.data?.search?.hits ?? []) : [],
    stale: settled !== query || result.isPlaceholderData || result.isLoading,
    error: result.error,
  };
}

export function hitFacts({ node }: Hit): string {
  switch (node.__typename) {
    case "Paper":
      return paperFacts(node);
    case "Direction":
      return node.area ? dotted("Direction", node.area.title) : "Area";
    case "Note":
      return node.kind === "LINE" ? "Line of inquiry" : "Note";
  }
}

export function Highlighted({ text, words }: { text: string; words: string[] }) {
  const wanted = new Set(words.map((word) => word.toLowerCase()));
  return text
    .split(/([\p{L}\p{N}]+)/u)
    .map((part, i) => (wanted.has(part.toLowerCase()) ? <mark key={i}>{part}</mark> : part));
}

/** A hit as an option in a list that drops down. */
export function HitOption({ hit }: { hit: Hit }) {
  return (
    <>
      <Glyph kind={hit.node.__typename} />
      <div>
        <Highlighted text={hit.node.title} words={hit.matches} />
        <p className="facts">{hitFacts(hit)}</p>
      </div>
    </>
  );
}
