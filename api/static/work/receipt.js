// After an exam: owns up to anything that was typed in this browser and never saved,
// and notices when the exam is reopened or its results come out.

import { load } from "../page.js";
import { Answers, inWords } from "./answers.js";
import { between } from "./clock.js";

const list = document.querySelector(".questions");
const paper = { ...list.dataset, secondsLeft: () => 0, changed() {} };
const isAwaiting = (page) => page.querySelector("#receipt:not([data-released])");

async function check() {
  if (document.hidden) return;
  const reply = await load(paper.home).catch(() => null);
  if (reply?.response.ok && !isAwaiting(reply.page)) location.replace(paper.home);
}

if (isAwaiting(document)) {
  setInterval(check, between(20, 30));
  document.addEventListener("visibilitychange", check);
}

for (const [place, item] of [...list.children].entries()) {
  const answers = new Answers(paper, item.dataset.variant);
  // Its last save may have arrived, and only the reply been lost.
  await answers.save();
  if (answers.isSaved) continue;
  const typed = Object.values(answers.mine).map((entry) => `“${inWords(entry)}”`);
  const line = document.createElement("li");
  line.textContent = `Question ${place + 1}: ${typed.join(" and ")}`;
  document.querySelector("#lost ul").append(line);
  document.getElementById("lost").hidden = false;
}
