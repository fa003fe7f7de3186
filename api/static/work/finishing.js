// Finish asks first, lists what is missing, and never goes ahead of an unsaved answer.

const dialog = document.querySelector("dialog");
const hindrance = document.getElementById("hindrance");
const ADVICE = { unsaved: "", unreadable: ", so that part earns nothing", blank: "", partly: "" };

const make = (tag, textContent = "") => Object.assign(document.createElement(tag), { textContent });

export const named = (sheets) =>
  `question${sheets.length > 1 ? "s" : ""} ${new Intl.ListFormat("en-GB").format(sheets.map((each) => `${each.number}`))}`;

export function listGaps(sheets) {
  if (!dialog.open) return;
  const list = make("ul");
  for (const [state, advice] of Object.entries(ADVICE)) {
    const found = sheets.filter((sheet) => sheet.state === state);
    if (!found.length) continue;
    list.append(make("li"));
    list.lastChild.append(make("strong", `${found[0].words}${advice}:`), ` ${named(found)}`);
  }
  document.getElementById("gaps").replaceChildren(list.children.length ? list : make("p", "You have answered every question."));
}

export function offerToFinish(sheets) {
  hindrance.textContent = "";
  dialog.showModal();
  listGaps(sheets);
}

/** `settle` tries to save everything, and resolves to whether the server could be reached. */
export async function finish(form, sheets, settle) {
  if (dialog.ariaBusy) return;
  const listed = document.getElementById("gaps").textContent;
  dialog.ariaBusy = "true";
  const isReached = await settle();
  dialog.ariaBusy = null;
  if (!dialog.open) return;
  const unsaved = sheets.filter((sheet) => !sheet.answers.isSaved);
  if (unsaved.length) hindrance.textContent = `You cannot finish yet: your changes to ${named(unsaved)} are not saved.`;
  else if (!isReached) hindrance.textContent = "We cannot reach the server. Your answers are saved, so try again in a moment.";
  else if (listed !== document.getElementById("gaps").textContent) hindrance.textContent = "The list above has just changed. Check it, and press Finish now again.";
  else form.submit();
}
