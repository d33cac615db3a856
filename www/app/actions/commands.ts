// Every command that a person can give. The buttons, the keys, Help and the list of commands all come from here.
import * as icons from "lucide-preact";
import type { Status } from "../../board/protocol.ts";
import { driver, now, playing } from "../state/board.ts";
import { returnToBoard, strip } from "../state/layout.ts";
import { attempt } from "../state/messages.ts";
import { changeSettings, chooseSpeed, look, speedIndex } from "../state/settings.ts";
import { copy, copyForForum, pasteByButton } from "./clipboard.ts";
import { copyEmbedCode } from "./embedding.ts";
import { save, saveBackup, savePng } from "./export.ts";
import { chooseFile } from "./files.ts";
import { toggleFullScreen } from "./full-screen.ts";
import {
  askForGeneration,
  atBench,
  backOut,
  canTurn,
  choosing,
  density,
  draw,
  hasSelection,
  inquiring,
  mirroring,
  openManual,
  pasteInPlace,
  pauseAnd,
  send,
  showing,
  toggleAmbient,
  toggleColourful,
  togglePlay,
  toggling,
  zooming,
} from "./handlers.ts";
import { share } from "./links.ts";
import { practise } from "./practice.ts";

export interface Action {
  label: string;
  /** More words, for the list of commands and its search. */
  about?: string;
  /** Everyday words that the search also knows it by. */
  words?: string;
  icon: icons.LucideIcon;
  /** The first is the one that is shown. "Ctrl" is also ⌘. */
  keys?: string[];
  /** Whether people press it in quick succession. Otherwise a double click presses it once. */
  repeats?: true;
  run(): unknown;
  isPossible?(status: Status): boolean;
  isOn?(status: Status): boolean;
  isExpanded?(): boolean;
}

const GROUPED = {
  Time: {
    play: {
      words: "play pause run go start stop resume",
      repeats: true,
      get label() {
        return playing.value ? "Pause" : "Play";
      },
      get icon() {
        return playing.value ? icons.Pause : icons.Play;
      },
      about: "start or stop",
      keys: ["Enter"],
      run: togglePlay,
    },
    step: {
      words: "next forward advance tick",
      repeats: true,
      label: "Step",
      about: "one generation on",
      icon: icons.StepForward,
      keys: ["Space"],
      run: pauseAnd("step"),
    },
    back: {
      words: "previous rewind",
      repeats: true,
      label: "Back",
      about: "one generation back",
      icon: icons.StepBack,
      keys: ["Backspace"],
      run: pauseAnd("back"),
      isPossible: ({ generation, first }) => generation > first,
    },
    reset: {
      words: "restart again beginning",
      label: "Reset",
      about: "back to the start",
      icon: icons.RotateCcw,
      keys: ["R"],
      run: pauseAnd("reset"),
    },
    startHere: {
      label: "Start from here",
      about: "make Reset come back to this generation",
      icon: icons.Flag,
      run: pauseAnd("startHere"),
      isPossible: ({ generation, start }) => generation > start,
    },
    lastDrawing: {
      label: "Back to my last drawing",
      about: "the generation of your latest edit",
      icon: icons.History,
      run: pauseAnd("lastDrawing"),
      isPossible: ({ lastDrawing, notice }) => lastDrawing !== undefined || notice?.offer === "droppedDrawing",
    },
    faster: {
      words: "speed up quick",
      repeats: true,
      label: "Faster",
      icon: icons.ChevronsRight,
      keys: ["+", "="],
      run: () => chooseSpeed(speedIndex.value + 1),
    },
    slower: {
      words: "speed down slow",
      repeats: true,
      label: "Slower",
      icon: icons.ChevronsLeft,
      keys: ["-"],
      run: () => chooseSpeed(speedIndex.value - 1),
    },
    goTo: { label: "Go to generation", about: "jump", icon: icons.FastForward, keys: ["G"], run: askForGeneration },
    timeline: {
      label: "Timeline",
      about: "plot the population, and rewind",
      icon: icons.ChartLine,
      ...toggling("timeline"),
    },
  },
  Drawing: {
    draw: {
      words: "pen pencil paint erase",
      label: "Draw",
      about: "press again for lines, mirrors and text",
      icon: icons.Pencil,
      keys: ["D"],
      run: draw,
      isOn: ({ tool, sketch }) => (tool === "draw" || tool === "line") && !sketch.brush,
    },
    freehand: { label: "Freehand", icon: icons.Signature, ...choosing("draw", "pens") },
    line: { label: "Line", about: "draw straight lines", icon: icons.Slash, keys: ["L"], ...choosing("line", "pens") },
    mirrorX: {
      label: "Mirror left–right",
      about: "draw on both sides at once",
      icon: icons.FlipVertical2,
      ...mirroring("leftRight"),
    },
    mirrorY: {
      label: "Mirror top–bottom",
      about: "draw above and below at once",
      icon: icons.FlipHorizontal2,
      ...mirroring("topBottom"),
    },
    text: {
      words: "name letters words write type",
      label: "Write",
      about: "your name, in cells",
      icon: icons.Type,
      keys: ["W"],
      run: () => (strip.value = "text"),
    },
    random: {
      words: "soup shuffle",
      label: "Random",
      about: "fill the board at random",
      icon: icons.Dices,
      run: () => {
        strip.value = "density";
        return driver.run({ type: "randomize", density: density() });
      },
    },
    clear: {
      words: "erase wipe delete empty new",
      label: "Clear",
      about: "empty the board",
      icon: icons.Eraser,
      run: pauseAnd("clear"),
    },
    undo: {
      repeats: true,
      label: "Undo",
      icon: icons.Undo2,
      keys: ["Ctrl+Z"],
      run: pauseAnd("undo"),
      isPossible: ({ canUndo }) => canUndo,
    },
    redo: {
      repeats: true,
      label: "Redo",
      icon: icons.Redo2,
      keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
      run: pauseAnd("redo"),
      isPossible: ({ canRedo }) => canRedo,
    },
    cursor: {
      label: "Cell cursor",
      about: "draw with the keyboard",
      icon: icons.SquareMousePointer,
      keys: ["C"],
      run: send("toggleCursor"),
    },
    toggle: { label: "Toggle the cursor’s cell", icon: icons.SquareDot, keys: ["T"], run: send("toggleCell") },
  },
  Selection: {
    select: { label: "Select", icon: icons.SquareDashed, keys: ["S"], ...choosing("select") },
    selectAll: { label: "Select all", icon: icons.Scan, keys: ["Ctrl+A"], run: send("selectAll") },
    cut: { label: "Cut", icon: icons.Scissors, keys: ["Ctrl+X"], run: () => copy(true), isPossible: hasSelection },
    copy: { label: "Copy", about: "as RLE", icon: icons.Copy, keys: ["Ctrl+C"], run: () => copy(false) },
    paste: { label: "Paste", icon: icons.ClipboardPaste, keys: ["Ctrl+V"], run: pasteByButton },
    move: {
      label: "Move",
      about: "lift the selection",
      icon: icons.Move,
      keys: ["M"],
      run: send("lift"),
      isPossible: hasSelection,
    },
    place: {
      label: "Place",
      about: "put a floating pattern down",
      icon: icons.Stamp,
      keys: ["Enter"],
      run: send("place"),
      isPossible: ({ ghost }) => ghost !== undefined,
    },
    openGhost: {
      label: "Open as a new board",
      about: "what was pasted",
      icon: icons.FilePlus,
      run: pauseAnd("openGhost"),
      isPossible: ({ ghost }) => ghost === "pasted",
    },
    delete: { label: "Delete", icon: icons.Trash2, keys: ["Delete"], run: send("delete"), isPossible: canTurn },
    rotate: {
      repeats: true,
      label: "Rotate",
      about: "clockwise",
      icon: icons.RotateCw,
      keys: [">"],
      run: send("clockwise"),
      isPossible: canTurn,
    },
    rotateBack: {
      repeats: true,
      label: "Rotate anticlockwise",
      icon: icons.RotateCcw,
      keys: ["<"],
      run: send("anticlockwise"),
      isPossible: canTurn,
    },
    flipX: {
      label: "Flip left–right",
      icon: icons.MoveHorizontal,
      keys: ["X"],
      run: send("flipX"),
      isPossible: canTurn,
    },
    flipY: {
      label: "Flip top–bottom",
      icon: icons.MoveVertical,
      keys: ["Y"],
      run: send("flipY"),
      isPossible: canTurn,
    },
    invert: { label: "Invert", icon: icons.Contrast, run: send("invert"), isPossible: hasSelection },
    fill: {
      label: "Fill",
      about: "at random",
      icon: icons.Dices,
      run: () => driver.run({ type: "fill", density: density() }),
      isPossible: hasSelection,
    },
    crop: {
      label: "Crop",
      about: "clear all outside the selection",
      icon: icons.Crop,
      run: send("crop"),
      isPossible: hasSelection,
    },
    dismiss: { label: "Deselect", about: "or cancel, or discard", icon: icons.X, keys: ["Escape"], run: backOut },
  },
  Exact: {
    bench: {
      words: "bench",
      label: "Exact tools",
      about: "positions, phases, collisions and labels",
      icon: icons.Ruler,
      keys: ["B"],
      ...toggling("bench"),
    },
    goToCell: {
      label: "Go to a position",
      about: "by its coordinates",
      icon: icons.Crosshair,
      run: atBench("position"),
    },
    selectObject: {
      label: "Select an object",
      about: "at the pointer or the cursor; or double-click it with Select",
      icon: icons.SquareDashedMousePointer,
      keys: ["O"],
      run: () => driver.run({ type: "selectObject", at: undefined }),
    },
    shrink: {
      label: "Shrink",
      about: "the selection to its cells",
      icon: icons.Shrink,
      run: send("shrink"),
      isPossible: hasSelection,
    },
    previousPhase: {
      repeats: true,
      label: "Previous phase",
      about: "step the selection or floating pattern back by itself",
      icon: icons.ChevronLeft,
      keys: [","],
      run: send("previousPhase"),
      isPossible: canTurn,
    },
    nextPhase: {
      repeats: true,
      label: "Next phase",
      about: "step the selection or floating pattern on by itself",
      icon: icons.ChevronRight,
      keys: ["."],
      run: send("nextPhase"),
      isPossible: canTurn,
    },
    pasteInPlace: {
      label: "Paste in place",
      about: "where it was copied from",
      icon: icons.ClipboardCheck,
      keys: ["Ctrl+Shift+V"],
      run: pasteInPlace,
    },
    findPlacements: {
      label: "Find placements",
      about: "for a floating pattern, by their outcome",
      icon: icons.Radar,
      run: atBench("outcome"),
      isPossible: ({ ghost }) => ghost !== undefined,
    },
    envelope: {
      words: "envelope",
      label: "Footprint",
      about: "show every cell that has been alive",
      icon: icons.Footprints,
      keys: ["V"],
      run: () => driver.run({ type: "showEnvelope", on: now().envelope === undefined }),
      isOn: ({ envelope }) => envelope !== undefined,
    },
    label: { label: "Labels", about: "add, move and remove", icon: icons.Tag, run: atBench("label") },
  },
  View: {
    pan: { label: "Pan", icon: icons.Hand, keys: ["H"], ...choosing("pan") },
    zoomIn: { repeats: true, label: "Zoom in", icon: icons.ZoomIn, keys: ["]"], run: zooming(1) },
    zoomOut: { repeats: true, label: "Zoom out", icon: icons.ZoomOut, keys: ["["], run: zooming(-1) },
    fit: {
      words: "centre center home",
      label: "Fit",
      about: "show everything",
      icon: icons.Maximize,
      keys: ["F"],
      run: send("fit"),
    },
    autoFit: {
      label: "Follow the pattern",
      about: "keep it in view as it grows or moves",
      words: "auto-fit",
      icon: icons.Focus,
      run: () => driver.run({ type: "setAutoFit", on: !now().autoFit }),
      isOn: ({ autoFit }) => autoFit,
    },
    fullScreen: {
      words: "fullscreen present show screensaver",
      label: "Full screen",
      about: "only the board",
      icon: icons.Expand,
      keys: ["Z", "F11"],
      run: toggleFullScreen,
    },
    ambient: {
      words: "screensaver endless",
      label: "Ambient",
      about: "in full screen, sow new cells whenever the board settles",
      icon: icons.Sparkles,
      run: toggleAmbient,
      isOn: ({ isAmbient }) => isAmbient,
      isPossible: ({ practice }) => !practice,
    },
    colourful: {
      label: "Colourful",
      repeats: true,
      about: "a random colour for each cell",
      icon: icons.Palette,
      run: toggleColourful,
      isOn: ({ colouring }) => colouring === "colourful",
    },
    themes: {
      words: "colours appearance",
      label: "Themes",
      about: "colours, ages and trails",
      icon: icons.SwatchBook,
      ...toggling("themes"),
    },
    dark: {
      label: "Light or dark",
      icon: icons.SunMoon,
      run: () => changeSettings({ appearance: look.value.dark ? "light" : "dark" }),
    },
  },
  Explore: {
    explain: {
      label: "Explain",
      about: "why each cell lives or dies",
      icon: icons.Lightbulb,
      keys: ["E"],
      run: () => driver.run({ type: "setExplaining", on: !now().isExplaining }),
      isOn: ({ isExplaining }) => isExplaining,
    },
    identify: {
      words: "what is this",
      label: "Identify",
      about: "name and count the objects",
      icon: icons.ScanSearch,
      keys: ["I"],
      run: inquiring("identify"),
    },
    settle: { label: "Run until settled", icon: icons.Hourglass, run: inquiring("settle") },
    search: {
      words: "soup search census",
      label: "Discover objects",
      about: "run thousands of random boards, and list what they leave",
      icon: icons.Telescope,
      ...toggling("search"),
    },
    earlier: {
      words: "predecessor parent backwards reverse before past garden of eden",
      label: "Find an earlier board",
      about: "cells that turn into yours",
      icon: icons.Rewind,
      ...toggling("earlier"),
    },
    solve: {
      words: "solver sat search complete",
      label: "Solve",
      about: "find a still life, an oscillator or a spaceship to order",
      icon: icons.Puzzle,
      ...toggling("solve"),
    },
    circuits: {
      words:
        "circuits logic gates not and or xor formula half adder binary computer calculator turing machine truth table",
      label: "Circuits",
      about: "type a formula, and watch gliders work it out",
      icon: icons.CircuitBoard,
      ...toggling("circuits"),
    },
    rule: {
      words: "surprise me explorer nearby rules worlds",
      label: "Rule",
      about: "who lives and dies",
      icon: icons.SlidersHorizontal,
      ...toggling("rules"),
    },
    grid: {
      words: "size torus resize infinite",
      label: "Grid",
      about: "its size, and what happens at its edges",
      icon: icons.Grid3x3,
      ...toggling("grids"),
    },
  },
  Files: {
    patterns: {
      words: "library examples gallery earlier boards",
      label: "Patterns",
      about: "the gallery, and your own",
      icon: icons.Shapes,
      keys: ["P"],
      ...showing("gallery"),
    },
    open: {
      words: "load import upload file",
      label: "Open",
      about: "patterns, a zip, an image or a backup",
      icon: icons.FolderOpen,
      keys: ["Ctrl+O"],
      run: chooseFile,
    },
    save: {
      words: "download file",
      label: "Save",
      about: "the board, as a file",
      icon: icons.Download,
      keys: ["Ctrl+S"],
      run: save,
    },
    share: { words: "link url send", label: "Share", about: "copy a link", icon: icons.Link, run: share },
    embed: {
      words: "share html website blog",
      label: "Copy embed code",
      about: "a live board for your own web page",
      icon: icons.CodeXml,
      run: copyEmbedCode,
    },
    post: { label: "Copy for a forum", about: "RLE in code tags", icon: icons.MessageSquareCode, run: copyForForum },
    export: {
      words: "image picture gif png svg print video record mp4 movie",
      label: "Export",
      about: "a picture, a video or another format",
      icon: icons.ImageDown,
      ...showing("export"),
    },
    png: { label: "Save a picture", about: "as PNG", icon: icons.Image, run: savePng },
    keep: {
      label: "Keep",
      about: "the board in this browser, under a name",
      words: "save my patterns store",
      icon: icons.Bookmark,
      ...showing("keep"),
    },
    backup: { label: "Back up", about: "My patterns, to one file", icon: icons.Archive, run: saveBackup },
    about: {
      label: "About this pattern",
      about: "name, author, comments and script",
      icon: icons.Info,
      ...showing("about"),
    },
  },
  Learn: {
    learn: {
      label: "Learn",
      about: "the tour, challenges and the manual",
      words: "help",
      icon: icons.GraduationCap,
      ...showing("learn"),
    },
    manual: {
      label: "Manual",
      about: "the guide, in a new tab",
      words: "help documentation docs",
      icon: icons.BookOpen,
      run: () => openManual("guide"),
    },
    glossary: { label: "Glossary", about: "what the words mean", icon: icons.BookA, run: () => openManual("glossary") },
    tour: {
      words: "tutorial lesson introduction",
      label: "Tour",
      about: "the four rules, in a minute",
      icon: icons.Signpost,
      run: () => practise(0),
    },
    challenges: {
      words: "puzzles exercises",
      label: "Challenges",
      about: "puzzles that check themselves",
      icon: icons.Trophy,
      ...showing("learn"),
    },
    welcome: {
      label: "Glider garden",
      about: "open the scene of your first visit",
      icon: icons.Sprout,
      run: pauseAnd("welcome"),
    },
    help: {
      words: "shortcuts keys keyboard help",
      label: "Keyboard shortcuts",
      icon: icons.Keyboard,
      keys: ["?"],
      ...showing("help"),
    },
    commands: { label: "All commands", icon: icons.Search, keys: ["Ctrl+K"], ...showing("commands") },
    settings: {
      label: "Settings",
      about: "the memory limit, and following the pattern",
      words: "options preferences",
      icon: icons.Settings,
      ...showing("settings"),
    },
    more: { label: "More", icon: icons.Ellipsis, ...showing("more") },
  },
} satisfies Record<string, Record<string, Action>>;

export const GROUPS: [string, Action[]][] = Object.entries(GROUPED).map(([name, group]) => [
  name,
  Object.values(group),
]);

const { Time, Drawing, Selection, Exact, View, Explore, Files, Learn } = GROUPED;
export const actions = { ...Time, ...Drawing, ...Selection, ...Exact, ...View, ...Explore, ...Files, ...Learn };

/** Runs a command, and shows its refusal. The density strip stays only until something else is done. */
export function perform(action: Action) {
  if (strip.value === "density" && action !== actions.random) strip.value = undefined;
  return attempt(action.run);
}

/** For a command that is chosen from a list, where a panel's name means that it should be open. */
export function performByName(action: Action) {
  returnToBoard();
  if (!action.isExpanded?.()) perform(action);
}
