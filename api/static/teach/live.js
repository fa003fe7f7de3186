// Keeps the list of students up to date, and filters it as you type.

import { debounced, load, swap } from "../page.js";

const EVERY_MILLISECONDS = 5000;
const TIMEOUT_MILLISECONDS = 15000;

const filter = document.getElementById("filter");
const refreshing = document.getElementById("refreshing");
const stale = document.getElementById("stale");
const rows = () => document.getElementById("rows");

async function refresh() {
  const address = location.href;
  const loaded = await load(address, { signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS) }).catch(() => null);
  if (address !== location.href) return;
  stale.hidden = Boolean(loaded?.page.getElementById("listed"));
  if (!stale.hidden) return;
  const focused = document.activeElement.id;
  const scrolled = rows()?.scrollLeft;
  // What has not changed is left alone, so that a selection or a screen reader keeps its place.
  const isChanged = (id) => !document.getElementById(id).isEqualNode(loaded.page.getElementById(id));
  swap(loaded.page, ...["tally", "as-of", "listed"].filter(isChanged));
  rows()?.scrollTo({ left: scrolled });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function keepUp() {
  if (!document.hidden && refreshing.control.checked) await refresh();
  setTimeout(keepUp, EVERY_MILLISECONDS);
}

filter.addEventListener("input", debounced(200, () => {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(filter))}`);
  refresh();
}));
refreshing.hidden = false;
setTimeout(keepUp, EVERY_MILLISECONDS);
