// What the fuzzer starts from, by parser. src/fuzzing.rs says what is done with each input.
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";

/** @param {string} name */
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

/** @type {Record<string, (string | Buffer)[]>} */
export const SEEDS = {
  patterns: [
    ...["export.rle", "export.cells", "export.lif", "export.mc", "glider.rle.gz", "patterns.zip"].map(fixture),
    "> [code]x = 3, y = 1, rule = LifeHistory\r\n.A$2BpA![/code]",
    "#MCell 4\n#GAME Generations\n#RULE /2/30\n#BOARD 9x9\n#WRAP 1\n#L .A$2aB",
    "#Life 1.05\n#R 23/3\n#P -1 -1\n.*\n",
    "[M2]\n#R /2/3\n1 0 1 2 0\n2 1 0 0 1",
    "xq4_153/b3s23",
    "Try this, in B36/S23:\n\n⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛\n\nand\n```\n # \n  #\n###\n```",
    "cells = np.array([[0., 1.],\n  [1., 1.]])",
    "y,x\n-1,4\n2,7\n[(0, 1), (5, -2)]",
    '{"rle": "x = 3, y = 1\\n3o!", "rule": "23/3"} ?rle=2o%242o!&rule=B3%2FS23\n{{Pattern|rle = 3o!}}',
    "2.3O\n4.O\n",
  ],
  rules: [
    "B3/S23:T8+2,6",
    "b2-a3ik/s12:K8*+1,6",
    "345/2/4H:S5",
    "MAPAAD//w/3:C4,4",
    "Day & NightHistory",
    "B03/S23V:P3,3",
    "B2o/S2m34HSuper:T0,9",
    "W110",
  ],
  ranges: [
    "R5,C0,M1,S34..58,B34..45,NM:T20,20",
    "R2,C3,S6-9,11,B7-8,NN:P9,0",
    "5,34,45,34,58",
    "R1,C0,S2,B2,N@DBH",
    "R1,C3,S2,B2,NW1111A1111,012",
    "R3,C0,S2,B3,NG",
  ],
  "rule-files": [
    readFileSync(new URL("../../src/rule/file/rules/WireWorld.rule", import.meta.url)),
    "@RULE A\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4reflect\nvar a={0,1,2}\nvar b={a}\n0,1,a,b,0,2\n210001\n@COLORS\n1 2 3 4\n0 0 0 9 9 9\n@NAMES\n1 on",
    "@RULE B\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3",
    '@RULE C\n@TABLE\nn_states:2\nneighborhood:hexagonal\nsymmetries:permute\n01100001\n@ICONS\nXPM\n"7 7 2 1"\n". c #000000"\n"A c #FFFFFF"\n' +
      '"A.A.A.A"\n'.repeat(7),
  ],
  scripts: [
    "ZOOM 8 X -2.5 Y 3 GPS 20 STEP 2 THEME Fire AUTOSTART STOP 3 LOOP 5",
    'TRACK 1/4 -1/4 TRACKLOOP 4 0.25 0 AUTOFIT LABELSIZE 20 LABELT 1 4 2 LABEL 1 2 4 "a\\n\\"b" T 9 Z 2 PASTE 3o! 1 1',
  ],
  images: [Buffer.from([8, ...Array.from({ length: 192 }, (_, index) => (index % 4 && index & 32 ? 0 : 255))])],
  links: ["link-v1.txt", "link-v2.txt"].flatMap((name) => [
    fixture(name),
    inflateSync(Buffer.from(`${fixture(name)}`.slice(3), "base64url")),
  ]),
  stored: [1, 2, 3].map((version) => fixture(`board-v${version}.bin`).subarray(0, -4)),
};
