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
  const lines: string[] = [];
  for (const word of text.slice(0, 300).split(/\s+/)) {
    const longer = `${lines.at(-1) ?? ""} ${word}`;
    if (lines.length > 0 && widthOf(longer, weight) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  const cut = lines.length > mostLines;
  return lines.slice(0, mostLines).map((line, i) => {
    if (widthOf(line, weight) <= width && !(cut && i === mostLines - 1)) return line;
    const letters = Array.from(line.replace(/[,:;.]$/, ""));
    while (letters.length > 1 && widthOf(`${letters.join("")}…`, weight) > width) letters.pop();
    return `${letters.join("").trimEnd()}…`;
  });
}
