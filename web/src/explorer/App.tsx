import type { ReactNode } from "react";

import { DirectionView } from "./direction/DirectionView";
import { HomeView } from "./home/HomeView";
import { SearchView } from "./home/SearchView";
import { DuplicatesView } from "./library/DuplicatesView";
import { NotesView } from "./library/NotesView";
import { PapersView } from "./library/PapersView";
import { SourcesView } from "./library/SourcesView";
import { AskView } from "./note/AskView";
import { EditView, WriteView } from "./note/EditView";
import { NoteView } from "./note/NoteView";
import { ChainsView } from "./paper/ChainsView";
import { PaperView } from "./paper/PaperView";
import { Missing } from "./parts/States";
import { usePath } from "./router";
import { Guard } from "./shell/Guard";
import { TopBar } from "./shell/TopBar";

/** The views by the first part of their path. server/pages.go lists the same routes. */
const views = new Map<string, (props: { id: string }) => ReactNode>([
  ["", HomeView],
  ["search", SearchView],
  ["paper", PaperView],
  ["chains", ChainsView],
  ["direction", DirectionView],
  ["note", NoteView],
  ["ask", AskView],
  ["write", WriteView],
  ["edit", EditView],
  ["papers", PapersView],
  ["notes", NotesView],
  ["sources", SourcesView],
  ["duplicates", DuplicatesView],
]);

export function App() {
  const path = usePath();
  const [, name = "", ...rest] = path.split("/");
  const id = decode(rest.join("/"));
  const View = views.get(name);
  return (
    <>
      <TopBar />
      <Guard key={path}>{View ? <View id={id} /> : <Missing what="page" id={name} />}</Guard>
    </>
  );
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // typed by hand, with a bare %
  }
}
