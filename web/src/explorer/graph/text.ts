export const labelFamily = '"Inter Variable", system-ui, sans-serif';
export const labelSize = 11.5;

export const labelFont = (weight = 400) => `${weight} ${labelSize}px ${labelFamily}`;

const ruler = document.createElement("canvas").getContext("2d");

/** The width of a text in pixels, at the size of a label. */
export function widthOf(text: string, weight = 400): number {
  if (!ruler) return text.length * labelSize * 0.55;
  ruler.font = labelFont(weight);
  return ruler.measureText(text).width;
}

/** Breaks a text into lines no wider than a width, and ends it with "…" if it needs too many. */
export function wrap(text: string, width: number, mostLines: number, weight = 400): string[] {
  const fits = (line: string) => widthOf(line.trimEnd(), weight) <= width;
  const lines: string[] = [];
  for (const word of wordsOf(text.slice(0, 300))) {
    const longer = `${lines.at(-1) ?? ""}${word}`;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.slice(0, mostLines).map((line, i) => {
    const isCut = i === mostLines - 1 && lines.length > mostLines;
    if (fits(line) && !isCut) return line.trimEnd();
    // Whole words go first, and letters only from the last that is left.
    const words = wordsOf(line);
    const parts = fits(elided(words.slice(0, 1))) ? words : Array.from(line);
    while (parts.length > 1 && !fits(elided(parts))) parts.pop();
    return elided(parts);
  });
}

/** The parts between which a line may break, each with its space or hyphen. */
export const wordsOf = (text: string) => text.replace(/\s+/g, " ").split(/(?<=[ -])/);

const elided = (parts: string[]) => `${parts.join("").replace(/[ ,:;.-]+$/, "")}…`;
