// Where files come from: the file picker, a folder, or a drop.
import { attempt } from "../state/messages.ts";
import { bringIn, bringInFolder } from "./opening.ts";

const MOST_FILES_IN_A_FOLDER = 2000;

const picker = document.getElementById("file") as HTMLInputElement;

export const chooseFile = () => picker.click();

const isHidden = ({ name }: { name: string }) => name.startsWith(".");

function checkCount(files: File[]) {
  if (files.length > MOST_FILES_IN_A_FOLDER)
    throw new Error(`That folder has too many files: the limit is ${MOST_FILES_IN_A_FOLDER}.`);
  return files;
}

export function chooseFolder() {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  input.onchange = () =>
    attempt(() => bringInFolder(checkCount([...(input.files ?? [])].filter((file) => !isHidden(file)))));
  input.click();
}

async function gather(entry: FileSystemEntry, files: File[]) {
  if (entry.isFile) {
    files.push(await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)));
    return void checkCount(files);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder is listed a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return;
    for (const inner of batch) if (!isHidden(inner)) await gather(inner, files);
  }
}

async function bringInDropped(dropped: DataTransfer) {
  const items = [...dropped.items].filter(({ kind }) => kind === "file");
  const text = dropped.getData("text");
  if (items.length === 0) return text && bringIn([text], "open");
  // The items last only as long as the event.
  const folders = items.map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
  const files = items.flatMap((item) => (item.webkitGetAsEntry()?.isDirectory ? [] : (item.getAsFile() ?? [])));
  const inFolders: File[] = [];
  for (const folder of folders) if (folder) await gather(folder, inFolders);
  if (folders.length > 0) await bringInFolder(inFolders);
  if (files.length > 0) await bringIn(files, "open");
}

export function listenForFiles() {
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    // Emptied, so that the same file can be chosen again.
    picker.value = "";
    if (files.length > 0) attempt(() => bringIn(files, "open"));
  };
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    const { dataTransfer: dropped, target } = event;
    const isIntoField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (!dropped || (dropped.files.length === 0 && isIntoField)) return;
    event.preventDefault();
    attempt(() => bringInDropped(dropped));
  });
}
