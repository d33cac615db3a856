// The board's circuit. The status is new in every frame, and this only when something in it has changed.
import { computed } from "@preact/signals";
import { status } from "./board.ts";

const asText = computed(() => JSON.stringify(status.value.circuit));

export const shownCircuit = computed(() => (asText.value ? status.peek().circuit : undefined));
