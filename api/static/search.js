// Searches the catalogue as the student types.

import { announce, debounced, load, swap } from "./page.js";

const form = document.querySelector("[role=search]");
const wanted = () => `${form.action}?${new URLSearchParams(new FormData(form))}`;

async function search() {
  const address = wanted();
  const found = await load(address).catch(() => null);
  if (!found?.response.ok || address !== wanted()) return;
  swap(found.page, "results", "views");
  history.replaceState(null, "", address);
  announce(document.getElementById("results").dataset.summary);
}

form.addEventListener("input", debounced(200, search));
