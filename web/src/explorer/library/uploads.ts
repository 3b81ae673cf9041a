import { useState } from "react";

import { UploadDocument, type UploadMutation } from "#api";

import { forgetAnswers, request } from "../client";

/** A file's fate. It has neither a report nor an error while it waits or loads. */
export interface Outcome {
  name: string;
  report?: UploadMutation["upload"];
  error?: Error;
}

export type Uploads = ReturnType<typeof useUploads>;

/** Loads files into the map one after another, and keeps what came of each. */
export function useUploads() {
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const [busy, setBusy] = useState(false);

  const load = async (files: File[]) => {
    if (busy || files.length === 0) return;
    setBusy(true);
    setOutcomes(files.map(({ name }) => ({ name })));
    for (const [i, file] of files.entries()) {
      const outcome = await request(UploadDocument, { file: null }, { file }).then(
        ({ upload }) => ({ report: upload }),
        (error: unknown) => ({ error: error as Error }),
      );
      setOutcomes((all) => all.with(i, { name: file.name, ...outcome }));
    }
    setBusy(false);
    forgetAnswers();
  };
  return { outcomes, busy, load: (files: FileList | null) => void load([...(files ?? [])]) };
}
